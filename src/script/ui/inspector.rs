//! The running game: its stack, its entities' `self` tables and where its time goes.

use egui::{Align2, Id, RichText, Role, Sense, Ui, WidgetInfo, vec2};

use super::game::GamePanel;
use crate::document::Action;
use crate::stage::debugger::Scope;
use crate::stage::{Field, FieldKind};
use crate::tr;
use crate::widgets::code_editor::Token;
use crate::widgets::controls::{self, ListRow};
use crate::widgets::theme::{ICON_SIZE, RADIUS, Theme};
use crate::widgets::{fonts, icons, property};

const FIELD_HEIGHT: f32 = 20.0;
const INDENT: f32 = 12.0;
/// Of the monospace font in a row.
const LETTER_WIDTH: f32 = 7.3;
const MOST_TIMINGS: usize = 12;

impl GamePanel {
    pub fn stack_ui(&mut self, ui: &mut Ui) {
        let (stack, chosen) = (self.session().stack.clone(), self.frame());
        let Some(frame) = stack.get(chosen) else {
            return;
        };
        std::mem::take(&mut self.has_new_stack)
            .then(|| ui.scroll_to_cursor(Some(egui::Align::Min)));
        controls::section_heading(ui, &tr!("script-section-stack"));
        for (index, own) in stack.iter().enumerate() {
            let label = if own.name.is_empty() {
                "function"
            } else {
                &own.name
            };
            if (ListRow {
                label,
                detail: &own.place.to_string(),
                is_selected: index == chosen,
                ..ListRow::default()
            })
            .show(ui)
            .clicked()
            {
                self.choose_frame(index);
            }
        }
        controls::section_heading(ui, &tr!("script-section-variables"));
        self.table_ui(ui, "", &frame.variables, Scope::Frame(chosen));
    }

    pub fn entities_ui(&mut self, ui: &mut Ui) {
        let inspection = self.session().inspection.clone();
        let Some(entity) = inspection
            .chosen
            .as_ref()
            .filter(|_| self.session().stack.is_empty())
        else {
            return;
        };
        let is_own = |(_, _, script): &&(i64, String, String)| *script == self.setting.path;
        // A script's tab begins with an entity of its own.
        let shown = inspection
            .entities
            .iter()
            .find(|own| own.0 == entity.number);
        if let Some(own) = inspection.entities.iter().find(is_own).filter(|_| {
            self.wanted_entity != Some(entity.number) && !shown.is_some_and(|own| is_own(&own))
        }) {
            self.game_mut().session.viewing.entity = Some(
                self.wanted_entity
                    .filter(|wanted| inspection.entities.iter().any(|own| own.0 == *wanted))
                    .unwrap_or(own.0),
            );
        }
        controls::section_heading(ui, &tr!("script-inspector-self"));
        let name = |number: &i64| {
            let entry = inspection.entities.iter().find(|own| own.0 == *number);
            format!(
                "{number}  {}",
                entry.map_or("", |(_, name, script)| if name.is_empty() {
                    script
                } else {
                    name
                })
            )
        };
        if inspection.entities.len() > 1
            && let Some(Action::Apply(number)) = property::choice(
                ui,
                &tr!("script-entity"),
                &entity.number,
                inspection.entities.iter().map(|own| own.0),
                name,
            )
        {
            self.wanted_entity = Some(number);
            self.game_mut().session.viewing.entity = Some(number);
        }
        self.table_ui(ui, "self", &entity.fields, Scope::Entity(entity.number));
        (!entity.transform.is_empty())
            .then(|| controls::section_heading(ui, &tr!("script-inspector-transform")));
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for field in &entity.transform {
                if let Some(value) = row_ui(ui, ui.scope_id().with(&field.name), field, 0, true) {
                    let code = format!("njin.set_{}(self.entity, {value})", field.name);
                    self.game_mut()
                        .session
                        .evaluate(code, Scope::Entity(entity.number), false);
                }
            }
        });
    }

    fn table_ui(&self, ui: &mut Ui, table: &str, fields: &[Field], scope: Scope) {
        let rows = |ui: &mut Ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            fields_ui(
                ui,
                Id::unique(("game fields", table)),
                Some(table),
                fields,
                0,
            )
        };
        if let Some(assignment) = ui.scope(rows).inner {
            self.game_mut().session.evaluate(assignment, scope, false);
        }
    }

    pub fn timings_ui(&self, ui: &mut Ui) {
        for (index, own) in self.session().timings.iter().take(MOST_TIMINGS).enumerate() {
            (index == 0).then(|| controls::section_heading(ui, &tr!("script-section-time")));
            let label = format!(
                "{}  {}",
                own.script.rsplit('/').next().unwrap_or_default(),
                own.callback
            );
            let detail = tr!(
                "script-milliseconds",
                count = format!("{:.3}", own.spent.as_secs_f64() * 1000.0)
            );
            ListRow {
                label: &label,
                detail: &detail,
                ..ListRow::default()
            }
            .show(ui);
        }
    }
}

/// `table` is Lua for the table that holds them, if there is any. Returns an assignment that the
/// user has made.
fn fields_ui(
    ui: &mut Ui,
    parent: Id,
    table: Option<&str>,
    fields: &[Field],
    depth: usize,
) -> Option<String> {
    let mut assignment = None;
    for field in fields {
        let (id, place) = (
            parent.with(&field.name),
            table
                .zip(field.key.as_ref())
                .map(|(table, key)| format!("{table}{key}")),
        );
        let value = row_ui(ui, id, field, depth, place.is_some() && field.is_literal);
        assignment = assignment.or(place
            .as_ref()
            .zip(value)
            .map(|(place, value)| format!("{place} = {value}")));
        if let (FieldKind::Table { fields, has_more }, Some(true)) =
            (&field.kind, ui.data(|data| data.get_temp(id)))
        {
            assignment = assignment.or(fields_ui(ui, id, place.as_deref(), fields, depth + 1));
            has_more.then(|| ui.weak(tr!("script-inspector-more")));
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
    let (theme, has_rows) = (
        Theme::of(ui),
        matches!(&field.kind, FieldKind::Table { fields, .. } if !fields.is_empty()),
    );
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
    (name.min.x, name.max.x) = (name.min.x + ICON_SIZE, name.max.x - 8.0);
    let cell = |ui: &Ui, rect, text: &str, colour| {
        controls::paint_truncated(
            ui,
            rect,
            Align2::LEFT_CENTER,
            RichText::new(text).monospace().size(12.0),
            colour,
        )
        .1
    };
    let is_cut = cell(ui, name, &field.name, theme.text);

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
        response.clicked().then(|| property::begin_entry(&field));
        return typed;
    }
    let dragged = response
        .total_drag_delta()
        .filter(|_| is_editable && response.drag_delta().x != 0.0)
        .and_then(|moved| {
            let (original, steps) = (original(), f64::from(moved.x / 4.0).trunc());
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
    (cell(ui, value, &field.value, token.colour(theme)) | is_cut)
        .then(|| response.on_hover_text(whole()));
    dragged.map(|number| number.to_string())
}
