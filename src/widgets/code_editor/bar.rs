//! The bar above the text: find, replace, or go to a line.

use egui::{
    Align, Button, Context, EventFilter, FocusDirection, Frame, Id, Key, Layout, Margin, Modifiers,
    Panel, Response, TextEdit, Ui, vec2,
};

use super::CodeEditor;
use super::buffer::Reveal;
use super::commands::NavigationCommand::{FindNext, FindPrevious};
use super::motion::Navigate;
use crate::commands::CommandState;
use crate::tr;
use crate::widgets::theme::{ROW_HEIGHT, Theme};
use crate::widgets::{controls, icons, property, shortcut};

/// A selection up to this long becomes the query when the bar opens.
const SEED_BYTES: usize = 200;
const FIELD_WIDTHS: std::ops::RangeInclusive<f32> = 60.0..=280.0;
/// What the find field leaves for the count and the buttons on its right.
const CONTROLS_WIDTH: f32 = 216.0;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Mode {
    #[default]
    Closed,
    Find,
    Replace,
    GoToLine,
}

#[derive(Default)]
pub struct Bar {
    mode: Mode,
    /// The first field takes the keyboard at the next frame, with its text selected.
    wants_focus: bool,
    line: String,
}

impl Bar {
    pub fn is_open(&self) -> bool {
        self.mode != Mode::Closed
    }

    pub(crate) fn is_finding(&self) -> bool {
        matches!(self.mode, Mode::Find | Mode::Replace)
    }
}

/// A one-line field that keeps the keyboard on Enter and Escape, which the bar acts on.
fn field(
    ui: &mut Ui,
    id: Id,
    text: &mut String,
    name: &str,
    width: f32,
    takes_focus: bool,
) -> Response {
    if takes_focus {
        property::select_all(ui, id, text);
        ui.memory_mut(|memory| memory.request_focus(id));
    }
    let edit = TextEdit::singleline(text)
        .id(id)
        .hint_text(name)
        .return_key(None)
        .align(egui::Align2::LEFT_CENTER);
    let response = ui.add_sized(vec2(width, ROW_HEIGHT), edit);
    if takes_focus {
        // Ask again, since a click elsewhere in this frame has taken the focus away.
        response.request_focus();
        ui.request_repaint();
    }
    ui.accesskit_node_builder(id, |node| node.set_label(name));
    let keys = EventFilter {
        tab: false,
        horizontal_arrows: true,
        vertical_arrows: true,
        escape: true,
    };
    ui.memory_mut(|memory| memory.set_focus_lock_filter(id, keys));
    response
}

/// Takes a key that was pressed in this field, unless an input method is using it.
fn takes_key(field: &Response, modifiers: Modifiers, key: Key) -> bool {
    field.has_focus()
        && !shortcut::is_composing(&field.ctx)
        && field
            .ctx
            .input_mut(|input| input.consume_key(modifiers, key))
}

/// Reads `12` or `12:5`, counted from 1.
fn parse_place(text: &str) -> Option<(usize, Option<usize>)> {
    let mut numbers = text
        .splitn(2, [':', '：'])
        .map(|part| part.trim().parse::<usize>().ok());
    Some((
        numbers.next()??.saturating_sub(1),
        numbers
            .next()
            .flatten()
            .map(|column| column.saturating_sub(1)),
    ))
}

impl CodeEditor {
    fn field_ids(&self) -> [Id; 2] {
        [self.id.with("first field"), self.id.with("replacement")]
    }

    pub(super) fn bar_has_focus(&self, context: &Context) -> bool {
        self.bar.is_open()
            && context.memory(|memory| self.field_ids().iter().any(|&id| memory.has_focus(id)))
    }

    fn open_bar(&mut self, mode: Mode) {
        self.bar = Bar {
            mode,
            wants_focus: true,
            line: String::new(),
        };
        self.wants_focus = false;
    }

    pub(super) fn close_bar(&mut self) {
        self.bar.mode = Mode::Closed;
        self.wants_focus = true;
    }

    pub(super) fn open_find(&mut self, replaces: bool) {
        if (1..=SEED_BYTES).contains(&self.selection().len()) {
            let selected = self.buffer.rope().text(self.selection());
            if !selected.contains(['\r', '\n']) {
                self.search.query.text = selected.into_owned();
            }
        }
        self.open_bar(if replaces { Mode::Replace } else { Mode::Find });
    }

    pub(super) fn find_again(&mut self, forwards: bool) {
        if self.search.query.text.is_empty() {
            self.open_find(false);
        }
        self.search.step(&mut self.buffer, forwards);
    }

    pub(super) fn open_go_to_line(&mut self) {
        self.open_bar(Mode::GoToLine);
    }

    pub(super) fn bar_ui(&mut self, ui: &mut Ui) {
        if !self.bar.is_open() {
            return;
        }
        let rows = if self.bar.mode == Mode::Replace {
            2.0
        } else {
            1.0
        };
        let frame = Frame::new()
            .fill(Theme::of(ui).panel)
            .inner_margin(Margin::same(4));
        let panel = Panel::top("find bar")
            .exact_size(rows * (ROW_HEIGHT + 4.0) + 5.0)
            .resizable(false)
            .frame(frame);
        panel.show(ui, |ui| {
            ui.spacing_mut().item_spacing = vec2(2.0, 4.0);
            let free = ui.available_width() - ROW_HEIGHT - CONTROLS_WIDTH;
            let width = free.clamp(*FIELD_WIDTHS.start(), *FIELD_WIDTHS.end());
            let takes_focus = std::mem::take(&mut self.bar.wants_focus);
            let mode = self.bar.mode;
            if mode == Mode::Replace {
                self.tab_between_fields(ui);
            }
            ui.horizontal(|ui| match mode {
                Mode::GoToLine => self.go_to_line_ui(ui, takes_focus),
                _ => self.find_ui(ui, width, takes_focus),
            });
            if mode == Mode::Replace {
                ui.horizontal(|ui| self.replace_ui(ui, width));
            }
            // Enter and Escape go on working after a click on one of the buttons.
            let is_clicked = ui.input(|input| input.pointer.any_click())
                && ui.rect_contains_pointer(ui.max_rect());
            if is_clicked && self.bar.is_open() && !self.bar_has_focus(ui) {
                ui.memory_mut(|memory| memory.request_focus(self.field_ids()[0]));
            }
        });
    }

    /// Tab goes straight from the query to its replacement and back, past the buttons that lie
    /// between them.
    fn tab_between_fields(&self, ui: &Ui) {
        let [query, replacement] = self.field_ids();
        for (from, modifiers, to) in [
            (query, Modifiers::NONE, replacement),
            (replacement, Modifiers::SHIFT, query),
        ] {
            let is_pressed = ui.memory(|memory| memory.has_focus(from))
                && ui.input(|input| input.modifiers.shift == modifiers.shift)
                && ui.input_mut(|input| input.consume_key(modifiers, Key::Tab));
            if is_pressed {
                return ui.memory_mut(|memory| {
                    memory.move_focus(FocusDirection::None);
                    memory.request_focus(to);
                });
            }
        }
    }

    fn find_ui(&mut self, ui: &mut Ui, width: f32, takes_focus: bool) {
        let state = CommandState::Toggle(self.bar.mode == Mode::Replace);
        if controls::icon_button(
            ui,
            icons::ICON_FIND_REPLACE.codepoint,
            &tr!("code-show-replace"),
            state,
        )
        .clicked()
        {
            self.open_bar(if state.is_on() {
                Mode::Find
            } else {
                Mode::Replace
            });
        }
        let id = self.field_ids()[0];
        let query = &mut self.search.query;
        let field = field(
            ui,
            id,
            &mut query.text,
            &tr!("code-find-field"),
            width,
            takes_focus,
        );
        let is_switched = controls::icon_switch(
            ui,
            icons::ICON_MATCH_CASE.codepoint,
            &tr!("code-match-case"),
            &mut query.matches_case,
        ) | controls::icon_switch(
            ui,
            icons::ICON_MATCH_WORD.codepoint,
            &tr!("code-whole-word"),
            &mut query.is_whole_word,
        );
        if is_switched || (field.changed() && !shortcut::is_composing(ui)) {
            let start = self.selection().start;
            self.search.select_from(&mut self.buffer, start, true);
        }
        let state = CommandState::enabled_if(!self.search.matches(&self.buffer).is_empty());
        for (command, modifiers) in [
            (FindPrevious.command(), Modifiers::SHIFT),
            (FindNext.command(), Modifiers::NONE),
        ] {
            if controls::command_icon_button(ui, command, state).clicked()
                || takes_key(&field, modifiers, Key::Enter)
            {
                self.search
                    .step(&mut self.buffer, command == FindNext.command());
            }
        }
        let note = match (
            self.search.current(&self.buffer),
            self.search.matches(&self.buffer).len(),
        ) {
            _ if self.search.query.text.is_empty() => String::new(),
            (Some(index), count) => tr!("code-match-of", index = index + 1, count = count),
            (None, count) => tr!("code-matches", count = count),
        };
        self.end_of_row_ui(ui, &field, note);
    }

    fn replace_ui(&mut self, ui: &mut Ui, width: f32) {
        ui.add_space(ROW_HEIGHT + ui.spacing().item_spacing.x);
        ui.spacing_mut().item_spacing.x = 4.0;
        let id = self.field_ids()[1];
        let field = field(
            ui,
            id,
            &mut self.search.replacement,
            &tr!("code-replace-field"),
            width,
            false,
        );
        let has_matches = !self.search.matches(&self.buffer).is_empty();
        let [one, all] = ["code-replace-one", "code-replace-all"]
            .map(|key| ui.add_enabled(has_matches, Button::new(tr!(key))));
        if all.clicked() || takes_key(&field, Modifiers::COMMAND, Key::Enter) {
            self.search.replace_all(&mut self.buffer);
        } else if one.clicked() || takes_key(&field, Modifiers::NONE, Key::Enter) {
            self.search.replace_current(&mut self.buffer);
        } else if takes_key(&field, Modifiers::NONE, Key::Escape) {
            self.close_bar();
        }
    }

    fn go_to_line_ui(&mut self, ui: &mut Ui, takes_focus: bool) {
        let id = self.field_ids()[0];
        let rope = self.buffer.rope().clone();
        let field = field(
            ui,
            id,
            &mut self.bar.line,
            &tr!("code-line-field"),
            120.0,
            takes_focus,
        );
        let place = parse_place(&self.bar.line);
        ui.add_space(2.0);
        let is_clicked = ui
            .add_enabled(place.is_some(), Button::new(tr!("code-go")))
            .clicked();
        if let Some((line, column)) = place
            && (is_clicked || takes_key(&field, Modifiers::NONE, Key::Enter))
        {
            let line = line.min(rope.len_lines() - 1);
            let at_column = |column| {
                let bytes = rope.line_range(line);
                bytes.end.min(
                    bytes.start
                        + rope
                            .after(bytes.start)
                            .take(column)
                            .map(char::len_utf8)
                            .sum::<usize>(),
                )
            };
            self.buffer
                .move_to(column.map_or(rope.indentation(line).end, at_column), false);
            self.buffer.reveal = Some(Reveal::Centred);
            self.close_bar();
        }
        self.end_of_row_ui(
            ui,
            &field,
            tr!("code-line-advice", count = rope.len_lines()),
        );
    }

    /// A note, cut short if need be, and the close button.
    fn end_of_row_ui(&mut self, ui: &mut Ui, field: &Response, note: String) {
        ui.add_space(4.0);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let close = controls::icon_button(
                ui,
                icons::ICON_CLOSE.codepoint,
                &tr!("code-close-bar"),
                CommandState::Enabled,
            );
            if close.clicked() || takes_key(field, Modifiers::NONE, Key::Escape) {
                self.close_bar();
            }
            let label = egui::Label::new(egui::RichText::new(note).weak()).truncate();
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(label));
        });
    }
}
