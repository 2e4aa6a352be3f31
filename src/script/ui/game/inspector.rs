//! The running game: its stack, its entities' `self` tables and where its time goes.

use egui::{Align2, Id, RichText, Role, Sense, Ui, WidgetInfo, vec2};

use crate::document::Action;
use crate::script::editing::GameState;
use crate::stage::debugger::Scope;
use crate::stage::{Field, FieldKind, Inspection};
use crate::tr;
use crate::widgets::code_editor::Token;
use crate::widgets::controls::{self, ListRow};
use crate::widgets::theme::{ICON_SIZE, RADIUS, Theme};
use crate::widgets::{fonts, icons, property};

const FIELD_HEIGHT: f32 = 20.0;
const INDENT: f32 = 12.0;
/// The width of a letter in the monospace font of a row.
const LETTER_WIDTH: f32 = 7.3;
const MOST_TIMINGS: usize = 12;

#[derive(Default)]
pub(crate) struct RunInspector {
    /// The number of the entity that the user has chosen to inspect.
    wanted_entity: Option<i64>,
}

impl RunInspector {
    /// The calls on the stack and the variables of one, while the game stands at a breakpoint.
    pub(crate) fn stack_ui(ui: &mut Ui, state: &mut GameState) {
        let stack = state.session().stack.clone();
        let chosen = state.session().chosen_call;
        let Some(chosen_call) = stack.get(chosen) else {
            return;
        };
        if state.take_unseen_stack() {
            ui.scroll_to_cursor(Some(egui::Align::Min));
        }
        controls::section_heading(ui, &tr!("script-section-stack"));
        for (index, call) in stack.iter().enumerate() {
            let row = ListRow {
                label: if call.name.is_empty() {
                    "function"
                } else {
                    &call.name
                },
                detail: &call.place.to_string(),
                is_selected: index == chosen,
                ..ListRow::default()
            };
            if row.show(ui).clicked() {
                state.choose_call(index);
            }
        }
        controls::section_heading(ui, &tr!("script-section-variables"));
        table_ui(ui, state, "", &chosen_call.variables, Scope::Frame(chosen));
    }

    /// The `self` table and the transform of one scripted entity.
    pub(crate) fn entities_ui(&mut self, ui: &mut Ui, state: &mut GameState) {
        let inspection = state.session().inspection.clone();
        let is_at_breakpoint = !state.session().stack.is_empty();
        let Some(entity) = inspection.chosen.as_ref().filter(|_| !is_at_breakpoint) else {
            return;
        };
        if let Some(number) = self.better_entity(&inspection, entity.number, &state.setting().path)
        {
            state.session_mut().viewing.entity = Some(number);
        }
        controls::section_heading(ui, &tr!("script-inspector-self"));
        if let Some(number) = choice_ui(ui, &inspection, entity.number) {
            self.wanted_entity = Some(number);
            state.session_mut().viewing.entity = Some(number);
        }
        let scope = Scope::Entity(entity.number);
        table_ui(ui, state, "self", &entity.fields, scope);
        if !entity.transform.is_empty() {
            controls::section_heading(ui, &tr!("script-inspector-transform"));
        }
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for field in &entity.transform {
                if let Some(value) = row_ui(ui, ui.scope_id().with(&field.name), field, 0, true) {
                    let code = format!("njin.set_{}(self.entity, {value})", field.name);
                    state.session_mut().evaluate(code, scope, false);
                }
            }
        });
    }

    /// A script's tab shows an entity that runs the script, unless the user has chosen another.
    /// Returns the entity to turn to, if `shown` is neither.
    fn better_entity(&self, inspection: &Inspection, shown: i64, path: &str) -> Option<i64> {
        let entities = &inspection.entities;
        let mut running_it = entities
            .iter()
            .filter(|(_, _, script)| script == path)
            .map(|(number, ..)| *number);
        let first = running_it.clone().next()?;
        if self.wanted_entity == Some(shown) || running_it.any(|number| number == shown) {
            return None;
        }
        let exists = |wanted: &i64| entities.iter().any(|(number, ..)| number == wanted);
        Some(self.wanted_entity.filter(exists).unwrap_or(first))
    }

    pub(crate) fn timings_ui(ui: &mut Ui, state: &GameState) {
        let session = state.session();
        if !session.timings.is_empty() {
            controls::section_heading(ui, &tr!("script-section-time"));
        }
        for timing in session.timings.iter().take(MOST_TIMINGS) {
            let file_name = timing.script.rsplit('/').next().unwrap_or_default();
            let milliseconds = format!("{:.3}", timing.spent.as_secs_f64() * 1000.0);
            let row = ListRow {
                label: &format!("{file_name}  {}", timing.callback),
                detail: &tr!("script-milliseconds", count = milliseconds),
                ..ListRow::default()
            };
            row.show(ui);
        }
    }
}

/// The list of scripted entities, if there are several. Returns the one that was chosen.
fn choice_ui(ui: &mut Ui, inspection: &Inspection, shown: i64) -> Option<i64> {
    let entities = &inspection.entities;
    if entities.len() < 2 {
        return None;
    }
    let label = |wanted: &i64| {
        let entry = entities.iter().find(|(number, ..)| number == wanted);
        let name = entry.map_or(
            "",
            |(_, name, script)| if name.is_empty() { script } else { name },
        );
        format!("{wanted}  {name}")
    };
    let numbers = entities.iter().map(|(number, ..)| *number);
    match property::choice(ui, &tr!("script-entity"), &shown, numbers, label) {
        Some(Action::Apply(number)) => Some(number),
        _ => None,
    }
}

/// `table` is Lua for the table that holds the fields, or empty for variables.
fn table_ui(ui: &mut Ui, state: &mut GameState, table: &str, fields: &[Field], scope: Scope) {
    let rows = ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        fields_ui(
            ui,
            Id::unique(("game fields", table)),
            Some(table),
            fields,
            0,
        )
    });
    if let Some(assignment) = rows.inner {
        state.session_mut().evaluate(assignment, scope, false);
    }
}

/// `table` is Lua for the table that holds the fields, if that can be spelt. Returns an assignment
/// that the user has made.
fn fields_ui(
    ui: &mut Ui,
    parent: Id,
    table: Option<&str>,
    fields: &[Field],
    depth: usize,
) -> Option<String> {
    let mut assignment = None;
    for field in fields {
        let id = parent.with(&field.name);
        let place = table
            .zip(field.key.as_ref())
            .map(|(table, key)| format!("{table}{key}"));
        let value = row_ui(ui, id, field, depth, place.is_some() && field.is_literal);
        if let (Some(place), Some(value)) = (&place, value) {
            assignment.get_or_insert(format!("{place} = {value}"));
        }
        if let FieldKind::Table { fields, has_more } = &field.kind
            && ui.data(|data| data.get_temp(id)) == Some(true)
        {
            assignment = assignment.or(fields_ui(ui, id, place.as_deref(), fields, depth + 1));
            if *has_more {
                ui.weak(tr!("script-inspector-more"));
            }
        }
    }
    assignment
}

/// A click opens a table or begins typing, and a drag changes a number. Returns Lua for a new
/// value.
fn row_ui(ui: &mut Ui, id: Id, field: &Field, depth: usize, is_editable: bool) -> Option<String> {
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), FIELD_HEIGHT));
    let response = ui.interact(rect, id, Sense::click_and_drag());
    let whole = || format!("{} = {}", field.name, field.value);
    response.widget_info(|| WidgetInfo::labeled(Role::TreeItem, true, whole()));
    if !ui.is_rect_visible(rect) {
        return None;
    }
    let theme = Theme::of(ui);
    let has_rows = matches!(&field.kind, FieldKind::Table { fields, .. } if !fields.is_empty());
    // A long value takes the room that its name does not need.
    let width_of = |text: &str| text.chars().count() as f32 * LETTER_WIDTH;
    let name_end = rect.left() + INDENT * depth as f32 + ICON_SIZE + width_of(&field.name) + 10.0;
    let split = (rect.right() - width_of(&field.value))
        .max(name_end)
        .min(rect.left() + rect.width() * 0.42);
    let (mut name, value) = rect.split_left_right_at_x(split);
    name.min.x += INDENT * depth as f32;
    if (has_rows || is_editable) && (response.hovered() || response.has_focus()) {
        ui.painter()
            .rect_filled(rect, RADIUS, theme.hover.gamma_multiply(0.6));
    }
    if has_rows {
        let is_clicked = response.clicked();
        let is_open = ui.data_mut(|data| {
            let is_open = data.get_temp_mut_or_default::<bool>(id);
            *is_open ^= is_clicked;
            *is_open
        });
        let arrow = if is_open {
            icons::ICON_ARROW_DROP_DOWN
        } else {
            icons::ICON_ARROW_RIGHT
        }
        .codepoint;
        ui.painter().text(
            name.left_center(),
            Align2::LEFT_CENTER,
            arrow,
            fonts::icon(ICON_SIZE),
            theme.text_weak,
        );
    }
    name.min.x += ICON_SIZE;
    name.max.x -= 8.0;
    let cell = |ui: &Ui, rect, text: &str, colour| {
        let text = RichText::new(text).monospace().size(12.0);
        let (_, is_cut) = controls::paint_truncated(ui, rect, Align2::LEFT_CENTER, text, colour);
        is_cut
    };
    let is_name_cut = cell(ui, name, &field.name, theme.text);

    // While it is typed or dragged, the value stays as it was, though the game moves on.
    let entry = id.with("entry");
    if is_editable && (response.clicked() || response.drag_started()) {
        ui.data_mut(|data| data.insert_temp(entry.with("from"), field.value.clone()));
    }
    let original = || {
        ui.data(|data| data.get_temp::<String>(entry.with("from")))
            .unwrap_or_default()
    };
    if is_editable
        && (response.clicked()
            || ui.memory(|memory| memory.has_focus(entry) || memory.had_focus_last_frame(entry)))
    {
        let original = original();
        let (field, typed) = property::entry_field(
            &mut ui.new_child(egui::UiBuilder::new().max_rect(value.expand2(vec2(0.0, 2.0)))),
            entry,
            &original,
        );
        if response.clicked() {
            property::begin_entry(&field);
        }
        return typed;
    }
    let dragged = response
        .total_drag_delta()
        .filter(|_| is_editable && response.drag_delta().x != 0.0)
        .and_then(|moved| {
            let original = original();
            let steps = f64::from(moved.x / 4.0).trunc();
            Some(
                original.parse::<f64>().ok()?
                    + steps * if original.contains('.') { 0.01 } else { 1.0 },
            )
        });
    let token = match field.kind {
        FieldKind::Number => Token::Number,
        FieldKind::Text => Token::String,
        FieldKind::Other => Token::Keyword,
        FieldKind::Table { .. } => Token::Punctuation,
    };
    let is_value_cut = cell(ui, value, &field.value, token.colour(theme));
    if is_name_cut || is_value_cut {
        response.on_hover_text(whole());
    }
    dragged.map(|number| number.to_string())
}
