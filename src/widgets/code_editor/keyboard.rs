//! The keys that move carets and delete, and input methods.

use egui::os::OperatingSystem;
use egui::{ImeEvent, Key, Modifiers, vec2};
use ropey::Rope;

use super::buffer::{Buffer, Reveal};
use super::geometry::Frame;
use super::motion::Navigate;
use super::selections::Selection;
use super::view::View;
use super::{carets, lines, typing};

/// `preedit` is what the input method has composed and not yet committed.
pub fn handle_ime(event: ImeEvent, preedit: &mut String, buffer: &mut Buffer) {
    match event {
        ImeEvent::Preedit { text, .. } => {
            *preedit = text.replace(['\r', '\n'], "");
            if !preedit.is_empty() {
                buffer.reveal = Some(Reveal::Nearest);
            }
        }
        ImeEvent::Commit(text) => {
            preedit.clear();
            // Some systems commit the Enter key as well as reporting it.
            if !matches!(text.as_str(), "" | "\n" | "\r") {
                buffer.operate_on_selection(move |buffer| typing::type_text(buffer, &text));
            }
        }
        ImeEvent::DeleteSurrounding {
            before_chars,
            after_chars,
        } => typing::delete_surrounding(buffer, before_chars, after_chars),
        _ => {}
    }
}

/// A key that is no command.
pub struct Stroke {
    key: Key,
    modifiers: Modifiers,
    goes_by_words: bool,
}

impl Stroke {
    pub fn new(key: Key, modifiers: Modifiers, system: OperatingSystem) -> Self {
        let is_mac = system == OperatingSystem::Mac;
        Self {
            key,
            modifiers,
            goes_by_words: if is_mac {
                modifiers.alt
            } else {
                modifiers.ctrl
            },
        }
    }

    pub fn apply(self, buffer: &mut Buffer, view: &mut View, frame: &Frame) {
        let page_rows = match self.key {
            Key::PageUp => -(frame.page_rows() as isize),
            Key::PageDown => frame.page_rows() as isize,
            _ => 0,
        };
        if page_rows != 0 {
            let distance = vec2(0.0, page_rows as f32 * frame.row_height);
            view.scroll_by(frame, buffer, distance);
        }
        let size = match self.key {
            Key::Backspace | Key::Delete | Key::Enter | Key::Tab => buffer.selection_size(),
            Key::ArrowLeft
            | Key::ArrowRight
            | Key::ArrowUp
            | Key::ArrowDown
            | Key::Home
            | Key::End
            | Key::PageUp
            | Key::PageDown => buffer.selections().all().len(),
            _ => 0,
        };
        buffer.operate(size, move |buffer| self.act_at_carets(buffer, page_rows));
    }

    fn act_at_carets(&self, buffer: &mut Buffer, page_rows: isize) {
        let modifiers = self.modifiers;
        let rope = buffer.rope().clone();
        if self.target(&rope, buffer.selection()).is_some() {
            return carets::move_each(buffer, modifiers.shift, |selection| {
                self.target(&rope, selection).unwrap_or(selection.caret)
            });
        }
        match self.key {
            Key::ArrowUp => carets::move_by_rows(buffer, -1, modifiers.shift),
            Key::ArrowDown => carets::move_by_rows(buffer, 1, modifiers.shift),
            Key::PageUp | Key::PageDown => carets::move_by_rows(buffer, page_rows, modifiers.shift),
            Key::Backspace if self.goes_by_words => {
                typing::delete_towards(buffer, Rope::previous_word);
            }
            Key::Delete if self.goes_by_words => typing::delete_towards(buffer, Rope::next_word),
            Key::Backspace => typing::backspace(buffer),
            Key::Delete => typing::delete_towards(buffer, Rope::next_grapheme),
            Key::Enter if !modifiers.command => typing::break_lines(buffer),
            Key::Tab if modifiers.is_none() => typing::tab(buffer),
            Key::Tab if modifiers.shift_only() => lines::outdent(buffer),
            Key::Escape if buffer.selections().are_several() => buffer.select(buffer.selection()),
            Key::Escape if !buffer.selection().is_empty() => {
                buffer.move_to(buffer.selection().caret, false);
            }
            _ => {}
        }
    }

    /// Where it takes a caret, if it is a key that goes by the text and not by rows.
    fn target(&self, rope: &Rope, selection: Selection) -> Option<usize> {
        let modifiers = self.modifiers;
        let caret = selection.caret;
        let line = rope.byte_to_line(caret);
        let collapses = !selection.is_empty() && !modifiers.shift;
        let home = || {
            let indentation = rope.indentation(line);
            if caret == indentation.end {
                indentation.start
            } else {
                indentation.end
            }
        };
        Some(match self.key {
            Key::ArrowLeft if modifiers.mac_cmd => home(),
            Key::ArrowRight if modifiers.mac_cmd => rope.line_range(line).end,
            Key::ArrowUp if modifiers.mac_cmd => 0,
            Key::ArrowDown if modifiers.mac_cmd => rope.len_bytes(),
            Key::ArrowLeft if self.goes_by_words => rope.previous_word(caret),
            Key::ArrowRight if self.goes_by_words => rope.next_word(caret),
            Key::ArrowLeft if collapses => selection.range().start,
            Key::ArrowRight if collapses => selection.range().end,
            Key::ArrowLeft => rope.previous_grapheme(caret),
            Key::ArrowRight => rope.next_grapheme(caret),
            Key::Home if modifiers.command => 0,
            Key::End if modifiers.command => rope.len_bytes(),
            Key::Home => home(),
            Key::End => rope.line_range(line).end,
            _ => return None,
        })
    }
}
