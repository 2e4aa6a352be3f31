//! The bar above the text: find, replace, or go to a line.

use std::ops::Range;

use egui::{
    Align, Button, Context, EventFilter, FocusDirection, Frame, Id, Key, Label, Layout, Margin,
    Modifiers, Panel, Response, RichText, TextEdit, Ui, vec2,
};

use super::buffer::{Buffer, Reveal};
use super::carets;
use super::commands::NavigationCommand::{FindNext, FindPrevious};
use super::motion::Navigate;
use super::search::Search;
use crate::commands::CommandState;
use crate::tr;
use crate::widgets::theme::{ROW_HEIGHT, Theme};
use crate::widgets::{controls, icons, property, shortcut};

/// A selection up to this long becomes the query when the bar opens.
const SEED_BYTES: usize = 200;
const FIELD_WIDTHS: std::ops::RangeInclusive<f32> = 60.0..=280.0;
/// What the find field leaves for the count and the buttons on its right.
const CONTROLS_WIDTH: f32 = 268.0;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Closed,
    Find,
    Replace,
    GoToLine,
}

pub struct Bar {
    id: Id,
    mode: Mode,
    /// The first field takes the keyboard at the next frame, with its text selected.
    wants_focus: bool,
    line: String,
    search: Search,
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

impl Bar {
    /// `id` is the editor's.
    pub fn new(id: Id) -> Self {
        Self {
            id,
            mode: Mode::Closed,
            wants_focus: false,
            line: String::new(),
            search: Search::default(),
        }
    }

    pub fn is_open(&self) -> bool {
        self.mode != Mode::Closed
    }

    /// What is to be marked in the text, in order.
    pub fn matches(&mut self, buffer: &Buffer) -> &[Range<usize>] {
        match self.mode {
            Mode::Find | Mode::Replace => self.search.matches(buffer),
            Mode::Closed | Mode::GoToLine => &[],
        }
    }

    fn field_ids(&self) -> [Id; 2] {
        [self.id.with("first field"), self.id.with("replacement")]
    }

    pub fn has_focus(&self, context: &Context) -> bool {
        self.is_open()
            && context.memory(|memory| self.field_ids().iter().any(|&id| memory.has_focus(id)))
    }

    /// Whether it has the keyboard, or is about to take it.
    pub fn claims_focus(&self, context: &Context) -> bool {
        self.wants_focus || self.has_focus(context)
    }

    fn open(&mut self, mode: Mode) {
        self.mode = mode;
        self.wants_focus = true;
        self.line.clear();
    }

    pub fn close(&mut self) {
        self.mode = Mode::Closed;
        self.wants_focus = false;
    }

    pub fn open_find(&mut self, buffer: &Buffer, replaces: bool) {
        let selected = buffer.selection().range();
        // A match that is selected must not take the place of the pattern that found it.
        if (1..=SEED_BYTES).contains(&selected.len()) && self.search.current(buffer).is_none() {
            let selected = buffer.rope().text(selected);
            let query = &mut self.search.query;
            if !selected.contains(['\r', '\n']) {
                query.text = if query.is_pattern {
                    regex::escape(&selected)
                } else {
                    selected.into_owned()
                };
            }
        }
        self.open(if replaces { Mode::Replace } else { Mode::Find });
    }

    pub fn find_again(&mut self, buffer: &mut Buffer, forwards: bool) {
        if self.search.query.text.is_empty() {
            self.open_find(buffer, false);
        }
        self.search.step(buffer, forwards);
    }

    pub fn open_go_to_line(&mut self) {
        self.open(Mode::GoToLine);
    }

    /// Returns whether it has just closed, so that the text should take the keyboard.
    pub fn ui(&mut self, ui: &mut Ui, buffer: &mut Buffer) -> bool {
        if !self.is_open() {
            return false;
        }
        let rows = if self.mode == Mode::Replace { 2.0 } else { 1.0 };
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
            let takes_focus = std::mem::take(&mut self.wants_focus);
            let mode = self.mode;
            if mode == Mode::Replace {
                self.tab_between_fields(ui);
            }
            ui.horizontal(|ui| match mode {
                Mode::GoToLine => self.go_to_line_ui(ui, buffer, takes_focus),
                _ => self.find_ui(ui, buffer, width, takes_focus),
            });
            if mode == Mode::Replace {
                ui.horizontal(|ui| self.replace_ui(ui, buffer, width));
            }
            // Enter and Escape go on working after a click on one of the buttons.
            let is_clicked = ui.input(|input| input.pointer.any_click())
                && ui.rect_contains_pointer(ui.max_rect());
            if is_clicked && self.is_open() && !self.has_focus(ui) {
                ui.memory_mut(|memory| memory.request_focus(self.field_ids()[0]));
            }
        });
        !self.is_open()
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

    fn find_ui(&mut self, ui: &mut Ui, buffer: &mut Buffer, width: f32, takes_focus: bool) {
        let state = CommandState::Toggle(self.mode == Mode::Replace);
        let icon = icons::ICON_FIND_REPLACE.codepoint;
        if controls::icon_button(ui, icon, &tr!("code-show-replace"), state).clicked() {
            self.open(if state.is_on() {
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
        let mut has_changed = field.changed() && !shortcut::is_composing(ui);
        for (icon, label, is_on) in [
            (
                icons::ICON_MATCH_CASE,
                tr!("code-match-case"),
                &mut query.matches_case,
            ),
            (
                icons::ICON_MATCH_WORD,
                tr!("code-whole-word"),
                &mut query.is_whole_word,
            ),
            (
                icons::ICON_REGULAR_EXPRESSION,
                tr!("search-pattern"),
                &mut query.is_pattern,
            ),
        ] {
            has_changed |= controls::icon_switch(ui, icon.codepoint, &label, is_on);
        }
        if has_changed {
            let start = buffer.selection().range().start;
            self.search.select_from(buffer, start, true);
        }
        self.match_buttons_ui(ui, buffer, &field);
        let count = self.search.matches(buffer).len();
        let note = match (self.search.current(buffer), self.search.fault()) {
            (_, Some(cause)) => RichText::new(tr!("code-bad-pattern", cause = cause))
                .color(ui.visuals().error_fg_color),
            _ if self.search.query.text.is_empty() => RichText::default(),
            (Some(index), None) => {
                RichText::new(tr!("code-match-of", index = index + 1, count = count)).weak()
            }
            (None, None) => RichText::new(tr!("code-matches", count = count)).weak(),
        };
        self.end_of_row_ui(ui, &field, note);
    }

    /// All matches, the previous one and the next.
    fn match_buttons_ui(&mut self, ui: &mut Ui, buffer: &mut Buffer, field: &Response) {
        let has_matches = !self.search.matches(buffer).is_empty();
        let state = CommandState::enabled_if(has_matches);
        let icon = icons::ICON_DONE_ALL.codepoint;
        if controls::icon_button(ui, icon, &tr!("code-select-matches"), state).clicked()
            || has_matches && takes_key(field, Modifiers::ALT, Key::Enter)
        {
            let matches = self.search.matches(buffer).to_vec();
            buffer.operate(matches.len(), move |buffer| {
                carets::select_ranges(buffer, &matches);
            });
            self.close();
        }
        for (command, modifiers) in [
            (FindPrevious, Modifiers::SHIFT),
            (FindNext, Modifiers::NONE),
        ] {
            if controls::command_icon_button(ui, command.command(), state).clicked()
                || takes_key(field, modifiers, Key::Enter)
            {
                self.search.step(buffer, command == FindNext);
            }
        }
    }

    fn replace_ui(&mut self, ui: &mut Ui, buffer: &mut Buffer, width: f32) {
        ui.add_space(ROW_HEIGHT + ui.spacing().item_spacing.x);
        ui.spacing_mut().item_spacing.x = 4.0;
        let id = self.field_ids()[1];
        let name = tr!("code-replace-field");
        let field = field(ui, id, &mut self.search.replacement, &name, width, false);
        let has_matches = !self.search.matches(buffer).is_empty();
        let [one, all] = ["code-replace-one", "code-replace-all"]
            .map(|key| ui.add_enabled(has_matches, Button::new(tr!(key))));
        if self.search.query.is_pattern {
            ui.add(Label::new(RichText::new(tr!("code-groups-advice")).weak()).truncate());
        }
        if all.clicked() || takes_key(&field, Modifiers::COMMAND, Key::Enter) {
            self.search.replace_all(buffer);
        } else if one.clicked() || takes_key(&field, Modifiers::NONE, Key::Enter) {
            self.search.replace_current(buffer);
        } else if takes_key(&field, Modifiers::NONE, Key::Escape) {
            self.close();
        }
    }

    fn go_to_line_ui(&mut self, ui: &mut Ui, buffer: &mut Buffer, takes_focus: bool) {
        let id = self.field_ids()[0];
        let rope = buffer.rope().clone();
        let field = field(
            ui,
            id,
            &mut self.line,
            &tr!("code-line-field"),
            120.0,
            takes_focus,
        );
        let place = parse_place(&self.line);
        ui.add_space(2.0);
        let is_clicked = ui
            .add_enabled(place.is_some(), Button::new(tr!("code-go")))
            .clicked();
        if let Some((line, column)) = place
            && (is_clicked || takes_key(&field, Modifiers::NONE, Key::Enter))
        {
            let line = line.min(rope.len_lines() - 1);
            let bytes = rope.line_range(line);
            let at_column = |column| {
                let before = rope.after(bytes.start).take(column).map(char::len_utf8);
                bytes.end.min(bytes.start + before.sum::<usize>())
            };
            buffer.move_to(column.map_or(rope.indentation(line).end, at_column), false);
            buffer.reveal = Some(Reveal::Centred);
            self.close();
        }
        let advice = RichText::new(tr!("code-line-advice", count = rope.len_lines()));
        self.end_of_row_ui(ui, &field, advice.weak());
    }

    /// A note, cut short if need be, and the close button.
    fn end_of_row_ui(&mut self, ui: &mut Ui, field: &Response, note: RichText) {
        ui.add_space(4.0);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let close = controls::icon_button(
                ui,
                icons::ICON_CLOSE.codepoint,
                &tr!("code-close-bar"),
                CommandState::Enabled,
            );
            if close.clicked() || takes_key(field, Modifiers::NONE, Key::Escape) {
                self.close();
            }
            let label = Label::new(note).truncate();
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(label));
        });
    }
}
