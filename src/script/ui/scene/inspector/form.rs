//! Rows for any part of a scene. Each widget is chosen by the description of its field, and
//! labelled with the field's key in the file.

use egui::{Id, Role, Ui, WidgetInfo};
use serde_json::{Map, Value};

use super::FileCommand;
use super::heading::heading_ui;
use super::{lua_values, numbers};
use crate::document::Action;
use crate::document::json::Change;
use crate::script::editing::SceneState;
use crate::script::model::edits::set;
use crate::stage::fields::{Field, FileKind, Kind, Named};
use crate::stage::spatial::model;
use crate::tr;
use crate::widgets::controls::{self, icon_clicked};
use crate::widgets::editor::PICTURE_EXTENSIONS;
use crate::widgets::icons;
use crate::widgets::property::{self, FileAnswer, Lines};

pub(super) struct Edit {
    /// The key that was changed, for the name of the undo step.
    pub key: String,
    pub action: Action<Vec<Change>>,
}

/// A wish to choose the file that a field names.
pub(super) struct Browse {
    pub path: Vec<String>,
    pub extensions: &'static [&'static str],
}

/// Lasts for one frame, and gathers what the user asks for in it.
pub(super) struct Form<'a> {
    pub state: &'a SceneState,
    /// The name of the entry, or the key of the component, to bring into view.
    to_show: Option<String>,
    pub edit: Option<Edit>,
    pub browse: Option<Browse>,
    pub refusal: Option<String>,
}

fn below(path: &[String], step: &str) -> Vec<String> {
    [path, &[step.to_owned()]].concat()
}

fn read_blank(json: &str) -> Value {
    serde_json::from_str(json).expect("the blank item of a description is JSON")
}

fn extensions_of(kind: FileKind) -> &'static [&'static str] {
    match kind {
        FileKind::Picture => PICTURE_EXTENSIONS,
        FileKind::Model => model::EXTENSIONS,
        FileKind::Json => &["json"],
        FileKind::Lua => &["lua"],
    }
}

impl<'a> Form<'a> {
    pub fn new(state: &'a SceneState, to_show: Option<String>) -> Self {
        Self {
            state,
            to_show,
            edit: None,
            browse: None,
            refusal: None,
        }
    }

    /// True once, if this is the entry or the component to bring into view.
    pub(crate) fn should_show(&mut self, name: &str) -> bool {
        self.to_show.take_if(|sought| sought == name).is_some()
    }

    pub fn perform(&mut self, key: &str, action: Action<Vec<Change>>) {
        self.edit = Some(Edit {
            key: key.to_owned(),
            action,
        });
    }

    pub fn apply(&mut self, key: &str, change: Change) {
        self.perform(key, Action::Apply(vec![change]));
    }

    fn set(&mut self, key: &str, path: &[String], action: Option<Action<impl Into<Value>>>) {
        if let Some(action) = action {
            self.perform(key, action.map(|value| vec![set(path.to_vec(), value)]));
        }
    }

    /// The rows of a group, which lies at `path` and holds `values`.
    pub(crate) fn fields_ui(
        &mut self,
        ui: &mut Ui,
        path: &[String],
        fields: &[Field],
        values: &Value,
    ) {
        for field in fields {
            self.field_ui(ui, &below(path, field.key()), field, &values[field.key()]);
        }
    }

    pub(crate) fn field_ui(&mut self, ui: &mut Ui, path: &[String], field: &Field, value: &Value) {
        let key = field.key();
        let text = value.as_str().unwrap_or_default().to_owned();
        match field.kind {
            // The canvas and the list of entities change these.
            Kind::Painted | Kind::Entities => {}
            Kind::Flag => self.set(key, path, property::toggle(ui, key, value == true)),
            Kind::Word(words) => {
                let words = words().into_iter().map(str::to_owned);
                self.set(
                    key,
                    path,
                    property::choice(ui, key, &text, words, String::clone),
                );
            }
            Kind::Name(named) if let Some(names) = self.names_of(named) => {
                let unnamed = if named == Named::Navmesh {
                    "scene-first"
                } else {
                    "scene-none"
                };
                let label = |name: &String| {
                    if name.is_empty() {
                        tr!(unnamed)
                    } else {
                        name.clone()
                    }
                };
                let options = [String::new()].into_iter().chain(names);
                self.set(key, path, property::choice(ui, key, &text, options, label));
            }
            Kind::Group(fields) | Kind::Component(fields, _) => {
                controls::section_heading(ui, key);
                self.fields_ui(ui, path, fields, value);
            }
            Kind::List { item, blank } => {
                let items = value.as_array().map_or(&[][..], Vec::as_slice);
                ui.push_id(key, |ui| self.list_ui(ui, path, key, *item, blank, items));
            }
            Kind::Table { item, blank } => {
                if let Value::Object(entries) = value {
                    ui.push_id(key, |ui| {
                        self.table_ui(ui, path, key, *item, blank, entries);
                    });
                }
            }
            Kind::Text
            | Kind::Name(_)
            | Kind::File(_)
            | Kind::Lua
            | Kind::Code
            | Kind::Number { .. }
            | Kind::Whole { .. }
            | Kind::Colour
            | Kind::Bits => {
                let action = property::row(ui, key, |ui, label| {
                    self.value_ui(ui, label, path, field.kind, value)
                });
                self.set(key, path, action);
            }
        }
    }

    /// What a field of this kind can name. `None` if that is not known, and the name must be typed.
    fn names_of(&self, named: Named) -> Option<Vec<String>> {
        let scene = self.state.scene();
        let entities = scene
            .entities
            .iter()
            .filter(|entity| !entity.name.is_empty());
        Some(match named {
            Named::Entity => entities.map(|entity| entity.name.clone()).collect(),
            Named::Navmesh => {
                let meshes = entities.filter(|entity| entity.navmesh.is_some());
                meshes.map(|entity| entity.name.clone()).collect()
            }
            Named::Scene => scene.scenes.clone(),
            Named::Axis => scene.axes.keys().cloned().collect(),
            Named::Action => scene.actions.keys().cloned().collect(),
            Named::Clip => {
                let clips = self.state.world()?.clips(self.state.selected_index()?);
                return Some(clips).filter(|clips| !clips.is_empty());
            }
        })
    }

    /// Fills the rest of a row with the widget for one value, if its kind has one.
    fn value_ui(
        &mut self,
        ui: &mut Ui,
        label: Id,
        path: &[String],
        kind: Kind,
        value: &Value,
    ) -> Option<Action<Value>> {
        let text = value.as_str().unwrap_or_default();
        match kind {
            Kind::Text | Kind::Name(_) | Kind::Word(_) => {
                typed_ui(ui, label, text, |typed| typed.into())
            }
            Kind::File(file_kind) => {
                let browse = FileCommand::Browse.command().label();
                match property::file_field(ui, label, text, &browse)? {
                    FileAnswer::Typed(name) => Some(Action::Apply(name.trim().into())),
                    FileAnswer::Browse => {
                        self.browse = Some(Browse {
                            path: path.to_vec(),
                            extensions: extensions_of(file_kind),
                        });
                        None
                    }
                }
            }
            Kind::Lua => typed_ui(ui, label, &lua_values::spell(value), lua_values::read),
            Kind::Number { unit, step } => numbers::real_ui(ui, label, value, unit, step),
            Kind::Whole { unit, least, most } => {
                numbers::whole_ui(ui, label, value, unit, least..=most)
            }
            Kind::Colour => numbers::colour_ui(ui, label, value),
            Kind::Bits => numbers::bits_ui(ui, value),
            // These take whole rows.
            Kind::Flag
            | Kind::Code
            | Kind::Painted
            | Kind::Group(_)
            | Kind::Component(..)
            | Kind::List { .. }
            | Kind::Table { .. }
            | Kind::Entities => None,
        }
    }

    fn list_ui(
        &mut self,
        ui: &mut Ui,
        path: &[String],
        key: &str,
        kind: Kind,
        blank: &str,
        items: &[Value],
    ) {
        let title = format!("{key} ({})", items.len());
        let is_short = items.is_empty() || !matches!(kind, Kind::Group(_));
        let adding = tr!("scene-add-to", name = key);
        let heading = heading_ui(ui, &title, is_short, icons::ICON_ADD.codepoint, &adding);
        if heading.is_button_clicked {
            self.apply(
                key,
                self.state
                    .file()
                    .append(path.to_vec(), read_blank(blank).into()),
            );
        }
        if !heading.is_open {
            return;
        }
        for (index, item) in items.iter().enumerate() {
            let path = below(path, &index.to_string());
            let number = (index + 1).to_string();
            let action = property::row(ui, &number, |ui, label| {
                self.remove_button_ui(ui, &path, key, &format!("{key} {number}"));
                self.value_ui(ui, label, &path, kind, item)
            });
            self.set(key, &path, action);
            if let Kind::Group(fields) = kind {
                ui.indent(index, |ui| self.fields_ui(ui, &path, fields, item));
            }
        }
    }

    fn table_ui(
        &mut self,
        ui: &mut Ui,
        path: &[String],
        key: &str,
        kind: Kind,
        blank: &str,
        entries: &Map<String, Value>,
    ) {
        controls::section_heading(ui, key);
        if matches!(kind, Kind::Lua) && !entries.is_empty() {
            ui.label(egui::RichText::new(tr!("scene-value-hint")).small().weak());
        }
        for (name, value) in entries {
            let path = below(path, name);
            let top = ui.cursor();
            let action = property::row(ui, name, |ui, label| {
                self.remove_button_ui(ui, &path, key, name);
                self.value_ui(ui, label, &path, kind, value)
            });
            // The undo step is named for a global or a field, and else for the table.
            self.set(
                if matches!(kind, Kind::Lua) { name } else { key },
                &path,
                action,
            );
            if matches!(kind, Kind::Code) {
                self.set(name, &path, code_ui(ui, name, value));
            }
            if self.should_show(name) {
                ui.scroll_to_rect(top.with_max_y(ui.cursor().top()), Some(egui::Align::Center));
            }
        }
        let typed = property::row(ui, &tr!("scene-new-name"), |ui, _| {
            let (response, typed) = property::entry_field(ui, ui.scope_id().with("new"), "");
            response
                .on_hover_text(tr!(&format!("scene-hint-{key}")))
                .widget_info(|| {
                    WidgetInfo::labeled(Role::TextInput, true, tr!("scene-add-to", name = key))
                });
            typed
        });
        if let Some(name) = typed.as_deref().map(str::trim)
            && !name.is_empty()
            && !entries.contains_key(name)
        {
            self.apply(key, set(below(path, name), read_blank(blank)));
        }
    }

    fn remove_button_ui(&mut self, ui: &mut Ui, path: &[String], key: &str, name: &str) {
        if icon_clicked(
            ui,
            icons::ICON_CLOSE.codepoint,
            &tr!("scene-remove", name = name),
        ) {
            self.apply(key, Change::Remove(path.to_vec()));
        }
    }
}

fn typed_ui(ui: &mut Ui, label: Id, shown: &str, read: fn(&str) -> Value) -> Option<Action<Value>> {
    Some(Action::Apply(read(
        property::entry(ui, label, shown)?.trim(),
    )))
}

/// The body of a host function, which the file holds as a list of lines.
fn code_ui(ui: &mut Ui, name: &str, lines: &Value) -> Option<Action<Value>> {
    let lines: Vec<&str> = lines.as_array()?.iter().filter_map(Value::as_str).collect();
    let id = ui.scope_id().with(("code", name));
    ui.style_mut().override_text_style = Some(egui::TextStyle::Monospace);
    let (response, typed) = property::text_field(ui, id, &lines.join("\n"), Lines::Code);
    ui.style_mut().override_text_style = None;
    response.widget_info(|| {
        WidgetInfo::labeled(
            Role::MultilineTextInput,
            true,
            tr!("scene-code-of", name = name),
        )
    });
    Some(typed?.map(|code| code.split('\n').collect()))
}
