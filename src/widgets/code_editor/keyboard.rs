//! Keys, the clipboard and input methods.

use egui::os::OperatingSystem;
use egui::{Event, ImeEvent, Key, Modifiers, Ui};

use super::buffer::{Reveal, Run};
use super::commands::{CodeCommand, SelectionCommand};
use super::geometry::LINE_HEIGHT;
use super::motion::Navigate;
use super::{CodeEditor, commands};

impl CodeEditor {
    pub(super) fn handle_keyboard(&mut self, ui: &Ui, page_lines: usize) {
        for event in ui.input(|input| input.events.clone()) {
            if matches!(
                event,
                Event::Text(_)
                    | Event::Paste(_)
                    | Event::Key {
                        key: Key::Backspace | Key::Delete,
                        ..
                    }
            ) {
                // A button that is still down would select again over the edit.
                self.cancel_gesture();
            }
            match event {
                Event::Ime(event) => self.handle_ime(event),
                // While it composes, the keys are the input method's.
                _ if !self.preedit.is_empty() => {}
                Event::Key {
                    key,
                    modifiers,
                    pressed: true,
                    ..
                } if self.completion_takes(key, modifiers) => {}
                Event::Text(text) => {
                    self.buffer.type_text(&text);
                    self.begin_completing(false);
                    self.typed_at = Some((self.buffer.revision, self.caret()));
                }
                Event::Paste(text) => self.buffer.paste(&text),
                Event::Copy => self.run(CodeCommand::Selection(SelectionCommand::Copy), ui),
                Event::Cut => self.run(CodeCommand::Selection(SelectionCommand::Cut), ui),
                Event::Key {
                    key,
                    modifiers,
                    pressed: true,
                    ..
                } => match commands::for_key(ui, key, modifiers) {
                    Some(command) => self.run(command, ui),
                    None => self.handle_key(ui, key, modifiers, page_lines as isize),
                },
                _ => {}
            }
        }
    }

    fn handle_ime(&mut self, event: ImeEvent) {
        match event {
            ImeEvent::Preedit { text, .. } => {
                self.preedit = text.replace(['\r', '\n'], "");
                if !self.preedit.is_empty() {
                    self.buffer.reveal = Some(Reveal::Nearest);
                }
            }
            ImeEvent::Commit(text) => {
                self.preedit.clear();
                // Some systems commit the Enter key as well as reporting it.
                if !matches!(text.as_str(), "" | "\n" | "\r") {
                    self.buffer.type_text(&text);
                }
            }
            // Vietnamese input methods rewrite the letters just typed.
            ImeEvent::DeleteSurrounding {
                before_chars,
                after_chars,
            } => {
                let rope = self.buffer.rope();
                let selected = self.selection();
                let start = selected.start
                    - rope
                        .before(selected.start)
                        .take(before_chars)
                        .map(char::len_utf8)
                        .sum::<usize>();
                let end = selected.end
                    + rope
                        .after(selected.end)
                        .take(after_chars)
                        .map(char::len_utf8)
                        .sum::<usize>();
                self.buffer
                    .replace(rope.snap(start)..rope.snap(end), "", Some(Run::Typing));
            }
            _ => {}
        }
    }

    fn handle_key(&mut self, ui: &Ui, key: Key, modifiers: Modifiers, page_lines: isize) {
        let rope = self.buffer.rope().clone();
        let caret = self.caret();
        let selected = self.selection();
        let line = rope.byte_to_line(caret);
        let by_word = if ui.os() == OperatingSystem::Mac {
            modifiers.alt
        } else {
            modifiers.ctrl
        };
        let collapses = !selected.is_empty() && !modifiers.shift;
        let home = || {
            let indentation = rope.indentation(line);
            if caret == indentation.end {
                indentation.start
            } else {
                indentation.end
            }
        };
        let target = match key {
            Key::ArrowLeft if modifiers.mac_cmd => home(),
            Key::ArrowRight if modifiers.mac_cmd => rope.line_range(line).end,
            Key::ArrowUp if modifiers.mac_cmd => 0,
            Key::ArrowDown if modifiers.mac_cmd => rope.len_bytes(),
            Key::ArrowLeft if by_word => rope.previous_word(caret),
            Key::ArrowRight if by_word => rope.next_word(caret),
            Key::ArrowLeft if collapses => selected.start,
            Key::ArrowRight if collapses => selected.end,
            Key::ArrowLeft => rope.previous_grapheme(caret),
            Key::ArrowRight => rope.next_grapheme(caret),
            Key::Home if modifiers.command => 0,
            Key::End if modifiers.command => rope.len_bytes(),
            Key::Home => home(),
            Key::End => rope.line_range(line).end,
            Key::ArrowUp => return self.buffer.move_by_lines(-1, modifiers.shift),
            Key::ArrowDown => return self.buffer.move_by_lines(1, modifiers.shift),
            Key::PageUp | Key::PageDown => {
                let lines = if key == Key::PageUp {
                    -page_lines
                } else {
                    page_lines
                };
                self.scroll.y += lines as f32 * LINE_HEIGHT;
                return self.buffer.move_by_lines(lines, modifiers.shift);
            }
            Key::Backspace if by_word => {
                return self.buffer.delete_towards(rope.previous_word(caret));
            }
            Key::Delete if by_word => return self.buffer.delete_towards(rope.next_word(caret)),
            Key::Backspace => return self.buffer.backspace(),
            Key::Delete => return self.buffer.delete_towards(rope.next_grapheme(caret)),
            Key::Enter if !modifiers.command => return self.buffer.break_line(),
            Key::Tab if modifiers.is_none() => return self.buffer.tab(),
            Key::Tab if modifiers.shift_only() => return self.buffer.outdent(),
            Key::Escape if egui::Popup::is_any_open(ui) => return,
            Key::Escape if self.bar.is_open() => return self.close_bar(),
            Key::Escape if collapses => caret,
            _ => return,
        };
        self.buffer.move_to(target, modifiers.shift);
    }
}
