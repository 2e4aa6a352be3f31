//! What the engine reads of the selected object, or else of the level and its layers.

use egui::Ui;
use glam::Vec2;

use super::state::ViewerState;
use crate::document::Action;
use crate::stage::level::{Content, Layer, LevelOptions, Object, Properties};
use crate::tr;
use crate::widgets::controls::{self, ListRow};
use crate::widgets::theme::Theme;
use crate::widgets::{icons, property};

pub(super) fn ui(ui: &mut Ui, state: &mut ViewerState) {
    let Some(level) = state.level().cloned() else {
        return;
    };
    if let Some(object) = state.selected_object() {
        return object_ui(ui, object);
    }
    if let Some(first) = level.names.first() {
        let shown = if state.level_name.is_empty() {
            first
        } else {
            &state.level_name
        };
        let names = level.names.iter().cloned();
        if let Some(Action::Apply(name)) =
            property::choice(ui, &tr!("map-level"), shown, names, String::clone)
        {
            state.level_name = name;
        }
    }
    property::read_only(ui, &tr!("map-size"), &spell_size(level.size));
    properties_ui(ui, &level.properties);
    controls::section_heading(ui, &tr!("map-layers"));
    let layers = &level.layers;
    controls::visible_rows(ui, layers.len(), |ui, row| {
        layer_ui(ui, &layers[layers.len() - 1 - row]);
    });
    let objects: Vec<&Object> = level.objects().collect();
    if !objects.is_empty() {
        controls::section_heading(ui, &tr!("map-objects"));
    }
    controls::visible_rows(ui, objects.len(), |ui, index| {
        let object = objects[index];
        let position = object.transform.position;
        let detail = if object.label() == object.type_name {
            format!("{:.0}, {:.0}", position.x, position.y)
        } else {
            object.type_name.clone()
        };
        let row = ListRow {
            label: object.label(),
            detail: &detail,
            ..ListRow::default()
        };
        if row.show_with_whole_detail(ui).clicked() {
            state.selected = Some(object.id.clone());
            state.point_to_show = Some(position);
        }
    });
}

fn spell_size(size: Vec2) -> String {
    format!("{} × {} px", size.x, size.y)
}

fn layer_ui(ui: &mut Ui, layer: &Layer) {
    let icon = match layer.content {
        Content::Tiles(_) => icons::ICON_GRID_ON,
        Content::Objects(_) => icons::ICON_LABEL,
        Content::Picture(..) => icons::ICON_IMAGE,
    };
    let is_solid =
        layer.is_solid(&LevelOptions::default()) && !matches!(layer.content, Content::Picture(..));
    let row = ListRow {
        label: &layer.name,
        icon: Some((icon.codepoint, Theme::of(ui).text_weak)),
        detail: &if is_solid {
            tr!("map-solid")
        } else {
            String::new()
        },
        ..ListRow::default()
    };
    row.show_with_whole_detail(ui);
}

fn object_ui(ui: &mut Ui, object: &Object) {
    let position = object.transform.position;
    property::read_only(ui, &tr!("map-name"), &object.name);
    property::read_only(ui, &tr!("map-type"), &object.type_name);
    property::read_only(
        ui,
        &tr!("map-position"),
        &format!("{}, {}", position.x, position.y),
    );
    if object.size != Vec2::ZERO {
        property::read_only(ui, &tr!("map-size"), &spell_size(object.size));
    }
    properties_ui(ui, &object.properties);
}

fn properties_ui(ui: &mut Ui, properties: &Properties) {
    if !properties.is_empty() {
        controls::section_heading(ui, &tr!("map-properties"));
    }
    for (name, value) in properties {
        let text = match value.as_f64() {
            Some(number) => number.to_string(),
            None => value
                .as_str()
                .map_or_else(|| value.to_string(), str::to_owned),
        };
        property::read_only(ui, name, &text);
    }
}
