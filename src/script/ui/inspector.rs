//! The running entities: their transforms and `self` tables.

use egui::{Align2, Id, RichText, Role, Sense, Ui, WidgetInfo, vec2};

use crate::script::session::Session;
use crate::stage::{Field, FieldKind};
use crate::tr;
use crate::widgets::code_editor::Token;
use crate::widgets::theme::{ICON_SIZE, RADIUS, Theme};
use crate::widgets::{controls, fonts, icons};

const ROW_HEIGHT: f32 = 20.0;
const INDENT: f32 = 12.0;

pub fn show(ui: &mut Ui, session: &Session) {
    if session.entities().is_empty() {
        return controls::empty_state(ui, icons::ICON_DATA_OBJECT.codepoint, &tr!("script-inspector-empty"));
    }
    for entity in session.entities() {
        let id = ui.scope_id().with(entity.number);
        let sections = [
            (tr!("script-inspector-self"), &entity.fields),
            (tr!("script-inspector-transform", entity = entity.number), &entity.transform),
        ];
        for (title, fields) in sections.into_iter().filter(|(_, fields)| !fields.is_empty()) {
            controls::section_heading(ui, &title);
            ui.scope(|ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                fields_ui(ui, id.with(&title), fields, 0);
            });
        }
    }
    controls::section_heading(ui, &tr!("script-inspector-root"));
    let root = session.origin().asset_root.as_ref();
    let root = root.map_or_else(|| tr!("script-inspector-no-root"), |root| root.display().to_string());
    ui.add(egui::Label::new(RichText::new(root).weak()).wrap());
}

fn fields_ui(ui: &mut Ui, parent: Id, fields: &[Field], depth: usize) {
    for field in fields {
        let id = parent.with(&field.name);
        let is_open = ui.data(|data| data.get_temp(id)).unwrap_or(false);
        let table = match &field.kind {
            FieldKind::Table { fields, has_more } if !fields.is_empty() => Some((fields, *has_more)),
            _ => None,
        };
        if row_ui(ui, field, depth, table.map(|_| is_open)) {
            ui.data_mut(|data| data.insert_temp(id, !is_open));
        }
        if let Some((fields, has_more)) = table.filter(|_| is_open) {
            fields_ui(ui, id, fields, depth + 1);
            if has_more {
                let rest = Field { name: tr!("script-inspector-more"), value: String::new(), kind: FieldKind::Other };
                row_ui(ui, &rest, depth + 1, None);
            }
        }
    }
}

/// `is_open` is `None` for a row with nothing under it. Returns whether it was clicked.
fn row_ui(ui: &mut Ui, field: &Field, depth: usize, is_open: Option<bool>) -> bool {
    let sense = if is_open.is_some() { Sense::click() } else { Sense::hover() };
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), sense);
    let whole = || format!("{} = {}", field.name, field.value);
    response.widget_info(|| WidgetInfo::labeled(Role::TreeItem, true, whole()));
    if !ui.is_rect_visible(rect) {
        return false;
    }
    let theme = Theme::of(ui);
    let (mut name, value) = rect.split_left_right_at_fraction(0.42);
    name.min.x += INDENT * depth as f32;
    if let Some(is_open) = is_open {
        if response.hovered() || response.has_focus() {
            ui.painter().rect_filled(rect, RADIUS, theme.hover.gamma_multiply(0.6));
        }
        let arrow = if is_open { icons::ICON_ARROW_DROP_DOWN } else { icons::ICON_ARROW_RIGHT }.codepoint;
        ui.painter().text(name.left_center(), Align2::LEFT_CENTER, arrow, fonts::icon(ICON_SIZE), theme.text_weak);
    }
    name.min.x += ICON_SIZE;
    name.max.x -= 8.0;
    let token = match field.kind {
        FieldKind::Number => Token::Number,
        FieldKind::Text => Token::String,
        FieldKind::Other => Token::Keyword,
        FieldKind::Table { .. } => Token::Punctuation,
    };
    let cell = |rect, text: &str, colour| {
        controls::paint_truncated(ui, rect, Align2::LEFT_CENTER, RichText::new(text).monospace().size(12.0), colour).1
    };
    let is_cut = cell(name, &field.name, theme.text) | cell(value, &field.value, token.colour(theme));
    if is_cut { response.on_hover_text(whole()) } else { response }.clicked()
}
