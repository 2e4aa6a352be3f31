//! Lua values as rows. A click opens a table or begins typing, and a drag changes a number.

use egui::{Align2, Id, Rect, Response, RichText, Role, Sense, Ui, WidgetInfo, vec2};

use crate::script::check::analysis::help::is_name;
use crate::script::editing::GameState;
use crate::stage::debugger::Scope;
use crate::stage::{Field, FieldKind, Section};
use crate::tr;
use crate::widgets::code_editor::Token;
use crate::widgets::theme::{ICON_SIZE, RADIUS, Theme};
use crate::widgets::{controls, fonts, icons, property};

const FIELD_HEIGHT: f32 = 20.0;
const INDENT: f32 = 12.0;
/// The width of a letter in the monospace font of a row.
const LETTER_WIDTH: f32 = 7.3;

/// For rows, which have no gaps between them.
pub(super) fn tightly(ui: &mut Ui, rows: impl FnOnce(&mut Ui)) {
    let gap = std::mem::take(&mut ui.spacing_mut().item_spacing.y);
    rows(ui);
    ui.spacing_mut().item_spacing.y = gap;
}

pub(super) fn has_rows(field: &Field) -> bool {
    matches!(&field.kind, FieldKind::Table { fields, has_more } if *has_more || !fields.is_empty())
}

/// A value that is in no table. Returns Lua for a new one.
pub(super) fn single_ui(ui: &mut Ui, field: &Field) -> Option<String> {
    let row = Row {
        field,
        depth: 0,
        is_open: false,
        is_editable: true,
    };
    row.ui(ui, ui.scope_id().with(&field.name)).1
}

/// The rows of one part of the inspector.
pub(super) struct Values<'a> {
    pub section: Section,
    /// Where an assignment to one of them runs.
    pub scope: Scope,
    /// Lua for the table that holds them, which is empty for variables. With none, they cannot be
    /// edited.
    pub table: Option<&'a str>,
}

impl<'a> Values<'a> {
    pub fn in_table(section: Section, scope: Scope, table: &'a str) -> Self {
        Self {
            section,
            scope,
            table: Some(table),
        }
    }

    pub fn ui(&self, ui: &mut Ui, state: &mut GameState, fields: &[Field]) {
        tightly(ui, |ui| {
            for field in fields {
                self.row_ui(ui, state, field, |_| {});
            }
        });
    }

    /// One row, and those of its table if that is open. `menu_ui` adds to its context menu.
    pub fn row_ui(
        &self,
        ui: &mut Ui,
        state: &mut GameState,
        field: &Field,
        menu_ui: impl FnOnce(&mut Ui),
    ) -> Response {
        let names = vec![field.name.clone()];
        let (response, place) = self.nested_ui(ui, state, field, names, self.table);
        self.offer_menu(&response, state, field, place, menu_ui);
        response
    }

    /// `names` lead to the row. Gives also Lua for the field, if that can be spelt.
    fn nested_ui(
        &self,
        ui: &mut Ui,
        state: &mut GameState,
        field: &Field,
        names: Vec<String>,
        table: Option<&str>,
    ) -> (Response, Option<String>) {
        let place = table.and_then(|table| place_of(field, table));
        let depth = names.len() - 1;
        let address = (self.section, names);
        let row = Row {
            field,
            depth,
            is_open: state.session().questions().opened.contains(&address),
            is_editable: place.is_some() && field.is_literal,
        };
        let (response, value) = row.ui(ui, ui.scope_id().with(&address));
        if let (Some(place), Some(value)) = (&place, value) {
            let assignment = format!("{place} = {value}");
            state.session_mut().evaluate(assignment, self.scope, false);
        }
        if response.clicked() && has_rows(field) {
            state.session_mut().ask(|questions| {
                if !questions.opened.remove(&address) {
                    questions.opened.insert(address.clone());
                }
            });
        }
        if let (FieldKind::Table { fields, has_more }, true) = (&field.kind, row.is_open) {
            for inner in fields {
                let names = [&address.1[..], std::slice::from_ref(&inner.name)].concat();
                let (response, place) = self.nested_ui(ui, state, inner, names, place.as_deref());
                self.offer_menu(&response, state, inner, place, |_| {});
            }
            if *has_more && !fields.is_empty() {
                ui.weak(tr!("script-inspector-more"));
            }
        }
        (response, place)
    }

    fn offer_menu(
        &self,
        row: &Response,
        state: &mut GameState,
        field: &Field,
        place: Option<String>,
        menu_ui: impl FnOnce(&mut Ui),
    ) {
        row.context_menu(|ui| {
            if ui.button(tr!("script-copy-value")).clicked() {
                ui.copy_text(field.value.clone());
            }
            // A watch would not see the variables of another file.
            if let Some(place) = place.filter(|_| self.section != Section::Files)
                && ui.button(tr!("script-add-watch")).clicked()
            {
                state.add_watch(&place);
            }
            menu_ui(ui);
        });
    }
}

/// Lua for a field of `table`, as a programmer would write it.
fn place_of(field: &Field, table: &str) -> Option<String> {
    let key = field.key.as_ref()?;
    Some(match key.starts_with('[') && is_name(&field.name) {
        true => format!("{table}.{}", field.name),
        false => format!("{table}{key}"),
    })
}

struct Row<'a> {
    field: &'a Field,
    depth: usize,
    is_open: bool,
    is_editable: bool,
}

impl Row<'_> {
    /// Gives also Lua for a new value.
    fn ui(&self, ui: &mut Ui, id: Id) -> (Response, Option<String>) {
        let field = self.field;
        let (_, rect) = ui.allocate_space(vec2(ui.available_width(), FIELD_HEIGHT));
        let response = ui.interact(rect, id, Sense::click_and_drag());
        let whole = || match field.value.is_empty() {
            true => field.name.clone(),
            false => format!("{} = {}", field.name, field.value),
        };
        response.widget_info(|| WidgetInfo::labeled(Role::TreeItem, true, whole()));
        if !ui.is_rect_visible(rect) {
            return (response, None);
        }
        let theme = Theme::of(ui);
        if (has_rows(field) || self.is_editable) && (response.hovered() || response.has_focus()) {
            let highlight = theme.hover.gamma_multiply(0.6);
            ui.painter().rect_filled(rect, RADIUS, highlight);
        }
        let [arrow, name, value] = self.columns(rect);
        if has_rows(field) {
            let icon = match self.is_open {
                true => icons::ICON_ARROW_DROP_DOWN,
                false => icons::ICON_ARROW_RIGHT,
            };
            let (at, font) = (arrow.left_center(), fonts::icon(ICON_SIZE));
            (ui.painter()).text(
                at,
                Align2::LEFT_CENTER,
                icon.codepoint,
                font,
                theme.text_weak,
            );
        }
        let cell = |ui: &Ui, rect, text: &str, colour| {
            let text = RichText::new(text).monospace().size(12.0);
            controls::paint_truncated(ui, rect, Align2::LEFT_CENTER, text, colour).1
        };
        let is_name_cut = cell(ui, name, &field.name, theme.text);

        let entry = id.with("entry");
        let is_typed = response.clicked()
            || ui.memory(|memory| memory.has_focus(entry) || memory.had_focus_last_frame(entry));
        if self.is_editable && is_typed {
            let original = self.original(ui, &response);
            let room = egui::UiBuilder::new().max_rect(value.expand2(vec2(0.0, 2.0)));
            let (entry, typed) = property::entry_field(&mut ui.new_child(room), entry, &original);
            if response.clicked() {
                property::begin_entry(&entry);
            }
            return (response, typed);
        }
        let colour = match field.kind {
            FieldKind::Number => Token::Number.colour(theme),
            FieldKind::Text => Token::String.colour(theme),
            FieldKind::Other => Token::Keyword.colour(theme),
            FieldKind::Table { .. } => Token::Punctuation.colour(theme),
            FieldKind::Failure => theme.text_weak,
        };
        let is_value_cut = cell(ui, value, &field.value, colour);
        let dragged = self.dragged_number(ui, &response);
        match is_name_cut || is_value_cut {
            true => (response.on_hover_text(whole()), dragged),
            false => (response, dragged),
        }
    }

    /// For the arrow, the name and the value. A long name or value takes the room that the other
    /// does not need.
    fn columns(&self, rect: Rect) -> [Rect; 3] {
        let width_of = |text: &str| text.chars().count() as f32 * LETTER_WIDTH;
        let indented = rect.with_min_x(rect.left() + INDENT * self.depth as f32);
        let (arrow, rest) = indented.split_left_right_at_x(indented.left() + ICON_SIZE);
        let name_end = rest.left() + width_of(&self.field.name) + 10.0;
        let value_start = rect.right() - width_of(&self.field.value);
        let usual = rect.left() + rect.width() * 0.42;
        let split = usual.clamp(name_end.min(value_start), name_end.max(value_start));
        let (name, value) = rest.split_left_right_at_x(split);
        [arrow, name.with_max_x(split - 8.0), value]
    }

    /// While it is typed or dragged, the value stays as it was, though the game moves on.
    fn original(&self, ui: &Ui, response: &Response) -> String {
        let id = response.id.with("original");
        let begins = response.clicked() || response.drag_started();
        ui.data_mut(|data| {
            if begins {
                data.insert_temp(id, self.field.value.clone());
            }
            data.get_temp(id).unwrap_or_default()
        })
    }

    fn dragged_number(&self, ui: &Ui, response: &Response) -> Option<String> {
        let moved = response.total_drag_delta().filter(|_| self.is_editable)?;
        let original = self.original(ui, response);
        let step = if original.contains('.') { 0.01 } else { 1.0 };
        let number = original.parse::<f64>().ok()? + f64::from(moved.x / 4.0).trunc() * step;
        (response.drag_delta().x != 0.0).then(|| number.to_string())
    }
}
