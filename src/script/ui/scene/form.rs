//! Fields for any part of a scene, chosen by the kind of its value and labelled with the file's own
//! keys.

use egui::Ui;
use serde_json::{Value, json};

use super::units::unit_of;
use crate::document::Action;
use crate::document::json::Change;
use crate::script::model::edits::{set, short};
use crate::script::model::{ENTITIES, SceneFile};
use crate::stage::scene::{REFERENCE_KEY, REFERENCE_KEYS, is_3d, reference_in};
use crate::stage::spatial::model;
use crate::stage::spatial::sky::WEATHERS;
use crate::tr;
use crate::widgets::controls::{ListRow, icon_clicked};
use crate::widgets::editor::PICTURE_EXTENSIONS;
use crate::widgets::property::{self, Lines};
use crate::widgets::theme::{ROW_HEIGHT, Theme};
use crate::widgets::{controls, icons};

/// Of a collider's 32 layers. The rest are set in the file.
const SHOWN_BITS: u32 = 8;
/// In points.
const UNIT_WIDTH: f32 = 32.0;

pub struct Form<'a> {
    pub file: &'a SceneFile,
    /// Of the entity's model.
    pub clips: Vec<String>,
    /// With the key that was changed.
    pub action: Option<(String, Action<Vec<Change>>)>,
    /// A file is wanted for this value, with one of these extensions.
    pub browse: Option<(Vec<String>, &'static [&'static str])>,
    /// The entry or the component to bring into view.
    pub sought: Option<String>,
}

fn below(path: &[String], step: &str) -> Vec<String> {
    [path, &[step.to_owned()]].concat()
}

/// Empty outside an entity.
fn component_of(path: &[String]) -> &str {
    path.get(2)
        .filter(|_| path[0] == ENTITIES)
        .map_or("", String::as_str)
}

fn extensions_for(key: &str) -> Option<&'static [&'static str]> {
    match key {
        "texture" | "tileset" => Some(PICTURE_EXTENSIONS),
        "model" => Some(model::EXTENSIONS),
        "sheet" | "languages" => Some(&["json"]),
        "path" | "run_at_start" => Some(&["lua"]),
        _ => None,
    }
}

fn new_item(list: &str) -> Value {
    match list {
        "clips" | "states" => json!({"name": "new"}),
        "transitions" => json!({}),
        "points" => json!([0, 0]),
        "scenes" => json!("new"),
        "globals" | "fields" => json!(0),
        "host_functions" => json!(["function()", "end"]),
        _ => json!(""),
    }
}

/// As Lua would, but with `@name` for an entity, and `agent(name)` or `navmesh(name)` for their
/// handles.
fn spell(value: &Value) -> String {
    let vector = |kind: &str| {
        let parts: Vec<String> = value
            .get(format!("${kind}"))?
            .as_array()?
            .iter()
            .map(Value::to_string)
            .collect();
        Some(format!("{kind}({})", parts.join(", ")))
    };
    let entity = || match reference_in(value)? {
        (REFERENCE_KEY, name) => Some(format!("@{name}")),
        (key, name) => Some(format!("{}({name})", &key[1..])),
    };
    vector("vec2")
        .or_else(|| vector("vec3"))
        .or_else(entity)
        .unwrap_or_else(|| value.to_string())
}

/// What is none of those is a text.
fn read(typed: &str) -> Value {
    let vector = |kind: &str| {
        let parts = typed
            .strip_prefix(kind)?
            .strip_prefix('(')?
            .strip_suffix(')')?
            .split(',')
            .map(|own| own.trim().parse::<f64>().ok());
        Some(json!({ format!("${kind}"): parts.collect::<Option<Vec<_>>>()? }))
    };
    let handle = |key: &str| {
        Some(
            json!({ key: typed.strip_prefix(&key[1..])?.strip_prefix('(')?.strip_suffix(')')?.trim() }),
        )
    };
    let entity = || {
        typed
            .strip_prefix('@')
            .map(|name| json!({ REFERENCE_KEY: name }))
            .or_else(|| REFERENCE_KEYS.into_iter().find_map(handle))
    };
    vector("vec2")
        .or_else(|| vector("vec3"))
        .or_else(entity)
        .or_else(|| serde_json::from_str(typed).ok())
        .unwrap_or_else(|| typed.into())
}

fn number_ui(
    ui: &mut Ui,
    label: egui::Id,
    width: f32,
    path: &[String],
    key: &str,
    value: &Value,
) -> Option<Action<Value>> {
    let Some(whole) = value.as_i64() else {
        let shown = short(value.as_f64().unwrap_or_default() as f32)
            .as_f64()
            .unwrap_or_default();
        let is_fine = is_3d(component_of(path)) && unit_of(component_of(path), key) != Some("°")
            || shown.abs() < 4.0
                && ![
                    "position", "offset", "rotation", "angle", "points", "source", "bounds",
                ]
                .contains(&key);
        let action = property::number_field(
            ui,
            label,
            width,
            shown,
            if is_fine { 0.01 } else { 0.5 },
            -1e9..=1e9,
        )?;
        return Some(action.map(|number| short(number as f32)));
    };
    let least = if ["layer", "repeat"].contains(&key) {
        i64::from(i32::MIN)
    } else {
        0
    };
    Some(
        property::number_field(ui, label, width, whole, 0.1, least..=i32::MAX.into())?
            .map(Value::from),
    )
}

/// The fields of all rows end at one edge, so it is kept free even without a unit.
fn with_unit<R>(ui: &mut Ui, unit: Option<&str>, fields: impl FnOnce(&mut Ui) -> R) -> R {
    let size = egui::vec2((ui.available_width() - UNIT_WIDTH).max(0.0), ROW_HEIGHT);
    let start = ui.cursor().min + egui::vec2(size.x + 4.0, ROW_HEIGHT / 2.0);
    let (font, colour) = (
        egui::TextStyle::Small.resolve(ui.style()),
        Theme::of(ui).text_weak,
    );
    ui.painter().text(
        start,
        egui::Align2::LEFT_CENTER,
        unit.unwrap_or_default(),
        font,
        colour,
    );
    ui.allocate_ui(size, fields).inner
}

/// A heading that folds its section, with a button at its right. Returns whether the section is
/// open, and whether the button was clicked, which opens it.
pub fn heading(
    ui: &mut Ui,
    title: &str,
    is_open_at_first: bool,
    [icon, label]: [&str; 2],
) -> (bool, bool) {
    let id = ui.scope_id().with("is open");
    let is_open = ui
        .data(|data| data.get_temp(id))
        .unwrap_or(is_open_at_first);
    let arrow = if is_open {
        icons::ICON_ARROW_DROP_DOWN
    } else {
        icons::ICON_ARROW_RIGHT
    }
    .codepoint;
    let row = ListRow {
        label: title,
        icon: Some((arrow, Theme::of(ui).text_weak)),
        ..ListRow::default()
    };
    let size = egui::vec2(
        ui.available_width() - ROW_HEIGHT - ui.spacing().item_spacing.x,
        ROW_HEIGHT,
    );
    let (is_toggled, is_clicked) = ui
        .horizontal(|ui| {
            (
                ui.allocate_ui(size, |ui| row.show(ui)).inner.clicked(),
                icon_clicked(ui, icon, label),
            )
        })
        .inner;
    let is_open = (is_open ^ is_toggled) || is_clicked;
    ui.data_mut(|data| data.insert_temp(id, is_open));
    (is_open, is_clicked)
}

impl Form<'_> {
    pub fn apply(&mut self, key: &str, change: Change) {
        self.action = Some((key.to_owned(), Action::Apply(vec![change])));
    }

    fn set(&mut self, key: &str, path: &[String], action: Option<Action<Value>>) {
        action.into_iter().for_each(|own| {
            self.action = Some((
                key.to_owned(),
                own.map(|value| vec![set(path.to_vec(), value)]),
            ))
        });
    }

    fn choices(&self, path: &[String], key: &str) -> Option<Vec<String>> {
        let scene = self.file.scene();
        let fixed = |names: &str| Some(names.split(' ').map(str::to_owned).collect());
        let or_none = |names: &mut dyn Iterator<Item = &String>| {
            Some([String::new()].into_iter().chain(names.cloned()).collect())
        };
        let component = component_of(path);
        match key {
            "shape" if component == "body3d" => fixed("box sphere capsule cylinder mesh"),
            "kind" if component == "shape3d" => fixed("box sphere capsule cylinder torus plane"),
            "kind" if component == "light3d" => fixed("point spot"),
            "motion" => fixed("static kinematic dynamic"),
            "weather" => Some(
                WEATHERS
                    .iter()
                    .map(|(name, _)| (*name).to_owned())
                    .collect(),
            ),
            "anim" if !self.clips.is_empty() => or_none(&mut self.clips.iter()),
            "navmesh" => or_none(
                &mut scene
                    .entities
                    .iter()
                    .filter(|own| own.navmesh.is_some())
                    .map(|own| &own.name),
            ),
            "shape" => fixed("box circle tiles"),
            "kind" => fixed("point spot directional"),
            "particle" => fixed("circle square"),
            "direction" => fixed("forward reverse pingpong pingpong_reverse"),
            "parent" | "target" => or_none(
                &mut scene
                    .entities
                    .iter()
                    .map(|own| &own.name)
                    .filter(|name| !name.is_empty()),
            ),
            "scene" => or_none(&mut scene.scenes.iter()),
            _ if key.ends_with("_axis") => or_none(&mut scene.axes.keys()),
            _ if key.ends_with("_action") => or_none(&mut scene.actions.keys()),
            _ => None,
        }
    }

    /// Every key of an object.
    pub fn fields(&mut self, ui: &mut Ui, path: &[String], object: &Value) {
        // The canvas paints a map's cells.
        let is_painted = |key: &str| ["rows", "first_cell", "shapes"].contains(&key);
        for (key, value) in object
            .as_object()
            .into_iter()
            .flatten()
            .filter(|(key, _)| !is_painted(key))
        {
            self.field(ui, &below(path, key), key, value);
        }
    }

    pub fn field(&mut self, ui: &mut Ui, path: &[String], key: &str, value: &Value) {
        let is_list = [
            "clips",
            "states",
            "transitions",
            "points",
            "scenes",
            "languages",
            "run_at_start",
        ]
        .contains(&key);
        match value {
            Value::Array(items) if is_list => {
                _ = ui.push_id(key, |ui| self.list(ui, path, key, items))
            }
            Value::Object(_) if ["lighting", "material"].contains(&key) => {
                controls::section_heading(ui, key);
                self.fields(ui, path, value);
            }
            Value::Object(entries) => {
                _ = ui.push_id(key, |ui| self.entries(ui, path, key, entries))
            }
            Value::Bool(flag) => self.set(
                key,
                path,
                property::toggle(ui, key, *flag).map(|own| own.map(Value::from)),
            ),
            Value::String(text) if let Some(choices) = self.choices(path, key) => {
                let unnamed = if key == "navmesh" {
                    "scene-first"
                } else {
                    "scene-none"
                };
                let name = |own: &String| {
                    if own.is_empty() {
                        tr!(unnamed)
                    } else {
                        own.clone()
                    }
                };
                self.set(
                    key,
                    path,
                    property::choice(ui, key, text, choices, name).map(|own| own.map(Value::from)),
                );
            }
            _ => property::row(ui, key, |ui, label| self.plain(ui, label, path, key, value)),
        }
    }

    /// A text, a number or several numbers, in the rest of a row.
    fn plain(&mut self, ui: &mut Ui, label: egui::Id, path: &[String], key: &str, value: &Value) {
        let action = match value {
            Value::String(text) => {
                if let Some(extensions) = extensions_for(key)
                    .filter(|_| icon_clicked(ui, super::BROWSE.icon, &super::BROWSE.label()))
                {
                    self.browse = Some((path.to_vec(), extensions));
                }
                let (response, typed) = property::entry_field(ui, ui.scope_id().with("text"), text);
                response.labelled_by(label);
                typed.map(|own| Action::Apply(own.trim().into()))
            }
            Value::Number(bits)
                if path.iter().any(|own| own == "collider") && ["layer", "mask"].contains(&key) =>
            {
                let bits = bits.as_u64().unwrap_or_default();
                ui.spacing_mut().item_spacing.x = 2.0;
                ui.spacing_mut().button_padding.x = 5.0;
                let toggled: Vec<u32> = (0..SHOWN_BITS)
                    .filter(|bit| {
                        ui.selectable_label(bits >> bit & 1 == 1, bit.to_string())
                            .clicked()
                    })
                    .collect();
                toggled
                    .first()
                    .map(|bit| Action::Apply((bits ^ 1 << bit).into()))
            }
            _ => with_unit(ui, unit_of(component_of(path), key), |ui| match value {
                Value::Array(parts) => self.numbers(ui, label, path, key, parts),
                _ => number_ui(ui, label, ui.available_width(), path, key, value),
            }),
        };
        self.set(key, path, action);
    }

    fn numbers(
        &mut self,
        ui: &mut Ui,
        label: egui::Id,
        path: &[String],
        key: &str,
        parts: &[Value],
    ) -> Option<Action<Value>> {
        let mut parts: Vec<Value> = parts
            .iter()
            .map(|own| {
                if own.is_f64() {
                    short(own.as_f64().unwrap_or_default() as f32)
                } else {
                    own.clone()
                }
            })
            .collect();
        if parts.len() == 4
            && (["color", "tint", "ambient", "emission"]
                .iter()
                .any(|word| key.contains(word))
                || key == "rim")
        {
            let mut bytes = [0, 1, 2, 3]
                .map(|index| (parts[index].as_f64().unwrap_or_default() * 255.0).round() as u8);
            ui.spacing_mut().interact_size.x = ui.available_width();
            let swatch = ui
                .color_edit_button_srgba_unmultiplied(&mut bytes)
                .labelled_by(label);
            return swatch.changed().then(|| {
                Action::Merge(
                    swatch.id.value(),
                    json!(bytes.map(|own| (f64::from(own) / 2.55).round() / 100.0)),
                )
            });
        }
        ui.spacing_mut().item_spacing.x = 4.0;
        let width = (ui.available_width() + 4.0) / parts.len() as f32 - 4.0;
        let edited: Vec<_> = parts
            .iter()
            .enumerate()
            .filter_map(|(index, own)| Some((index, number_ui(ui, label, width, path, key, own)?)))
            .collect();
        let (index, action) = edited.into_iter().next()?;
        Some(action.map(|number| {
            parts[index] = number;
            parts.into()
        }))
    }

    fn list(&mut self, ui: &mut Ui, path: &[String], key: &str, items: &[Value]) {
        let (title, is_short) = (
            format!("{key} ({})", items.len()),
            items.iter().all(|own| !own.is_object()),
        );
        let (is_open, adds) = heading(
            ui,
            &title,
            is_short,
            [icons::ICON_ADD.codepoint, &tr!("scene-add-to", name = key)],
        );
        if adds {
            self.apply(key, self.file.append(path.to_vec(), new_item(key).into()));
        }
        for (index, item) in items.iter().enumerate().filter(|_| is_open) {
            let (path, number) = (below(path, &index.to_string()), (index + 1).to_string());
            property::row(ui, &number, |ui, label| {
                if icon_clicked(
                    ui,
                    icons::ICON_CLOSE.codepoint,
                    &tr!("scene-remove", name = format!("{key} {number}")),
                ) {
                    self.apply(key, Change::Remove(path.clone()));
                }
                (!item.is_object()).then(|| self.plain(ui, label, &path, key, item));
            });
            item.is_object()
                .then(|| ui.indent(index, |ui| self.fields(ui, &path, item)));
        }
    }

    /// Names that the user chooses, each with a value.
    fn entries(
        &mut self,
        ui: &mut Ui,
        path: &[String],
        key: &str,
        entries: &serde_json::Map<String, Value>,
    ) {
        controls::section_heading(ui, key);
        if ["globals", "fields"].contains(&key) && !entries.is_empty() {
            ui.label(egui::RichText::new(tr!("scene-value-hint")).small().weak());
        }
        for (name, value) in entries {
            let path = below(path, name);
            let top = ui.cursor();
            property::row(ui, name, |ui, label| {
                if icon_clicked(
                    ui,
                    icons::ICON_CLOSE.codepoint,
                    &tr!("scene-remove", name = name),
                ) {
                    self.apply(key, Change::Remove(path.clone()));
                }
                if ["globals", "fields"].contains(&key) {
                    let (response, typed) =
                        property::entry_field(ui, ui.scope_id().with("value"), &spell(value));
                    response.labelled_by(label);
                    self.set(
                        name,
                        &path,
                        typed.map(|own| Action::Apply(read(own.trim()))),
                    );
                } else if value.is_string() {
                    self.plain(ui, label, &path, key, value);
                }
            });
            if let Some(lines) = value.as_array().filter(|_| key == "host_functions") {
                let code = lines
                    .iter()
                    .filter_map(Value::as_str)
                    .collect::<Vec<_>>()
                    .join("\n");
                ui.style_mut().override_text_style = Some(egui::TextStyle::Monospace);
                let (response, typed) = property::text_field(
                    ui,
                    ui.scope_id().with(("code", name)),
                    &code,
                    Lines::Code,
                );
                ui.style_mut().override_text_style = None;
                response.widget_info(|| {
                    egui::WidgetInfo::labeled(
                        egui::Role::MultilineTextInput,
                        true,
                        tr!("scene-code-of", name = name),
                    )
                });
                self.set(
                    name,
                    &path,
                    typed.map(|own| own.map(|code| code.split('\n').collect())),
                );
            }
            if self.sought.take_if(|own| own == name).is_some() {
                ui.scroll_to_rect(top.with_max_y(ui.cursor().top()), Some(egui::Align::Center));
            }
        }
        property::row(ui, &tr!("scene-new-name"), |ui, _| {
            let (response, typed) = property::entry_field(ui, ui.scope_id().with("new"), "");
            response
                .on_hover_text(tr!(&format!("scene-hint-{key}")))
                .widget_info(|| {
                    egui::WidgetInfo::labeled(
                        egui::Role::TextInput,
                        true,
                        tr!("scene-add-to", name = key),
                    )
                });
            if let Some(name) =
                typed.filter(|own| !own.trim().is_empty() && !entries.contains_key(own.trim()))
            {
                self.apply(key, set(below(path, name.trim()), new_item(key)));
            }
        });
    }
}
