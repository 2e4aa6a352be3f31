//! Rows for any part of a scene. Each widget is chosen by the description of its field, and
//! labelled with the field's key in the file.

use egui::{Button, Id, Rect, RichText, Role, Ui, WidgetInfo, vec2};
use serde_json::{Map, Value, json};

use super::FileCommand;
use super::heading::heading_ui;
use super::lua_values;
use super::numbers::{self, NewValue};
use crate::document::Action;
use crate::document::json::Change;
use crate::script::editing::SceneState;
use crate::script::editing::scene::assets::{extensions_of, is_of_kind};
use crate::script::model::edits::set;
use crate::script::ui::scene::drops::{entities_over, held_over, paint_target, show_outlook};
use crate::stage::fields::{Field, FileKind, Kind, Named};
use crate::stage::scene::REFERENCE_KEY;
use crate::tr;
use crate::widgets::controls::{self, icon_clicked};
use crate::widgets::editor::DraggedFile;
use crate::widgets::icons;
use crate::widgets::property::{self, FileAnswer};
use crate::widgets::theme::ROW_HEIGHT;

/// What the user asks for. `key` is what was changed, for the name of the undo step.
pub(super) enum Wish {
    /// In an entity, it is for all that are selected.
    Field {
        key: String,
        action: Action<Change>,
        /// The one part of a vector that has changed.
        part: Option<usize>,
    },
    /// To be made as they are.
    Changes {
        key: String,
        changes: Vec<Change>,
    },
    Rename(usize, String),
    /// To choose the file that the field at this path names.
    Browse(Vec<String>, FileKind),
    OpenHostFunction(String),
    Refuse(String),
}

/// Lasts for one frame, and gathers what the user asks for in it.
pub(super) struct Form<'a> {
    pub state: &'a SceneState,
    /// The indices of the selected entities.
    pub entities: Vec<usize>,
    /// The name of the entry, or the key of the component, to bring into view.
    to_show: Option<String>,
    pub wishes: Vec<Wish>,
}

fn below(path: &[String], step: &str) -> Vec<String> {
    [path, &[step.to_owned()]].concat()
}

fn read_blank(json: &str) -> Value {
    serde_json::from_str(json).expect("the blank item of a description is JSON")
}

impl<'a> Form<'a> {
    pub fn new(state: &'a SceneState, to_show: Option<String>) -> Self {
        Self {
            state,
            to_show,
            entities: state.selected_indices(),
            wishes: Vec::new(),
        }
    }

    /// True once, if this is the entry or the component to bring into view.
    pub(crate) fn should_show(&mut self, name: &str) -> bool {
        self.to_show.take_if(|sought| sought == name).is_some()
    }

    pub fn is_for_several(&self) -> bool {
        self.entities.len() > 1
    }

    pub fn is_mixed(&self, path: &[String], part: Option<usize>) -> bool {
        self.state.is_mixed(path, part)
    }

    pub fn all_have(&self, component: &str) -> bool {
        self.state.all_selected_have(component)
    }

    pub fn apply(&mut self, key: &str, change: Change) {
        self.wishes.push(Wish::Field {
            key: key.to_owned(),
            action: Action::Apply(change),
            part: None,
        });
    }

    pub fn apply_together(&mut self, key: &str, changes: Vec<Change>) {
        let key = key.to_owned();
        self.wishes.push(Wish::Changes { key, changes });
    }

    fn set(&mut self, key: &str, path: &[String], action: Option<Action<NewValue>>) {
        let Some(action) = action else { return };
        let mut part = None;
        let action = action.map(|new| {
            part = new.part;
            set(path.to_vec(), new.whole)
        });
        let key = key.to_owned();
        self.wishes.push(Wish::Field { key, action, part });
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
        match field.kind {
            // The canvas and the list of entities change these.
            Kind::Painted | Kind::Entities => {}
            Kind::Group(fields) | Kind::Component(fields, _) => {
                controls::section_heading(ui, key);
                self.fields_ui(ui, path, fields, value);
            }
            // The items of one entity's list have no counterparts in another's.
            Kind::List { .. } if self.is_for_several() => {}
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
            Kind::Flag
            | Kind::Word(_)
            | Kind::Text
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
    ) -> Option<Action<NewValue>> {
        let room = Rect::from_min_size(ui.cursor().min, vec2(ui.available_width(), ROW_HEIGHT));
        let is_mixed = |part| self.is_mixed(path, part);
        let action = match kind {
            Kind::Number { unit, step } => {
                return numbers::real_ui(ui, label, value, unit, step, &is_mixed);
            }
            Kind::Whole { unit, least, most } => {
                return numbers::whole_ui(ui, label, value, unit, least..=most, &is_mixed);
            }
            _ => self.whole_value_ui(ui, label, path, kind, value),
        };
        let dropped = self.dropped_on(ui, room, kind).map(Action::Apply);
        Some(dropped.or(action)?.map(NewValue::from))
    }

    /// For the kinds that have no parts.
    fn whole_value_ui(
        &mut self,
        ui: &mut Ui,
        label: Id,
        path: &[String],
        kind: Kind,
        value: &Value,
    ) -> Option<Action<Value>> {
        let is_mixed = self.is_mixed(path, None);
        let shown = |text: &str| {
            if is_mixed {
                tr!("field-mixed")
            } else {
                text.to_owned()
            }
        };
        let text = value.as_str().unwrap_or_default();
        let chosen = (!is_mixed).then_some(text);
        match kind {
            Kind::Flag => property::tick(ui, label, value == true, is_mixed)
                .map(|is_on| Action::Apply(is_on.into())),
            Kind::Word(words) => choice_ui(ui, label, chosen, words(), "scene-none"),
            Kind::Name(named) if let Some(names) = self.names_of(named) => {
                let unnamed = if named == Named::Navmesh {
                    "scene-first"
                } else {
                    "scene-none"
                };
                let options = [""].into_iter().chain(names.iter().map(String::as_str));
                choice_ui(ui, label, chosen, options, unnamed)
            }
            Kind::Text | Kind::Name(_) => typed_ui(ui, label, &shown(text), |typed| typed.into()),
            Kind::File(file_kind) => {
                let browse = FileCommand::Browse.command().label();
                match property::file_field(ui, label, &shown(text), &browse)? {
                    FileAnswer::Typed(name) => Some(Action::Apply(name.trim().into())),
                    FileAnswer::Browse => {
                        self.wishes.push(Wish::Browse(path.to_vec(), file_kind));
                        None
                    }
                }
            }
            Kind::Lua => typed_ui(
                ui,
                label,
                &shown(&lua_values::spell(value)),
                lua_values::read,
            ),
            Kind::Colour | Kind::Bits => {
                let action = match kind {
                    Kind::Colour => numbers::colour_ui(ui, label, value),
                    _ => numbers::bits_ui(ui, value),
                };
                if is_mixed {
                    numbers::mixed_mark_ui(ui);
                }
                action
            }
            Kind::Code => {
                let name = path.last()?;
                if code_button_ui(ui, name, value) {
                    self.wishes.push(Wish::OpenHostFunction(name.clone()));
                }
                None
            }
            // These have parts, or take whole rows.
            Kind::Number { .. }
            | Kind::Whole { .. }
            | Kind::Painted
            | Kind::Group(_)
            | Kind::Component(..)
            | Kind::List { .. }
            | Kind::Table { .. }
            | Kind::Entities => None,
        }
    }

    /// The value that a field of this kind gets from a file or an entity that is let go over it.
    fn dropped_on(&mut self, ui: &Ui, room: Rect, kind: Kind) -> Option<Value> {
        let (value, at, is_released) = match kind {
            Kind::File(_) | Kind::Lua if let Some(held) = held_over::<DraggedFile>(ui, room) => {
                let DraggedFile(file) = &*held.payload;
                let name = match kind {
                    Kind::File(wanted) if !is_of_kind(file, wanted) => Err(tr!(
                        "scene-drop-wrong-kind",
                        kinds = extensions_of(wanted).join(", ")
                    )),
                    _ => self.state.path_in_game(file),
                };
                (name.map(Value::from), held.at, held.is_released)
            }
            Kind::Name(Named::Entity | Named::Navmesh) | Kind::Lua => {
                let held = entities_over(ui, room, self.state)?;
                let name = &self.state.scene().entities[*held.payload.last()?].name;
                let value = match kind {
                    _ if name.is_empty() => Err(tr!("scene-name-taken")),
                    Kind::Lua => Ok(json!({ REFERENCE_KEY: name })),
                    _ => Ok(json!(name)),
                };
                (value, held.at, held.is_released)
            }
            _ => return None,
        };
        match value {
            Ok(value) if is_released => return Some(value),
            Err(cause) if is_released => self.wishes.push(Wish::Refuse(cause)),
            Ok(value) => {
                paint_target(ui, room);
                show_outlook(ui, at, Ok(&lua_values::spell(&value)));
            }
            Err(cause) => show_outlook(ui, at, Err(&cause)),
        }
        None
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
        let added = (heading.is_button_clicked.then(|| read_blank(blank)))
            .or_else(|| self.dropped_on(ui, heading.rect, kind));
        if let Some(item) = added {
            self.apply(key, self.state.file().append(path.to_vec(), item.into()));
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
            ui.label(RichText::new(tr!("scene-value-hint")).small().weak());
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
            if matches!(kind, Kind::Code) {
                self.wishes.push(Wish::OpenHostFunction(name.to_owned()));
            }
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

/// `chosen` is `None` if it is mixed. `unnamed` is the Fluent key of what the empty option is called.
fn choice_ui<'a>(
    ui: &mut Ui,
    label: Id,
    chosen: Option<&'a str>,
    options: impl IntoIterator<Item = &'a str>,
    unnamed: &str,
) -> Option<Action<Value>> {
    let name = |option: &Option<&str>| match *option {
        None => tr!("field-mixed"),
        Some("") => tr!(unnamed),
        Some(name) => name.to_owned(),
    };
    let options = options.into_iter().map(Some);
    Some(property::choice_field(ui, label, &chosen, options, name)?.map(Value::from))
}

/// Shows how a host function begins. Returns whether it was clicked.
fn code_button_ui(ui: &mut Ui, name: &str, lines: &Value) -> bool {
    let beginning = RichText::new(lines[0].as_str().unwrap_or_default()).monospace();
    let button = Button::new((beginning, egui::Atom::grow())).truncate();
    let response = ui.add_sized(vec2(ui.available_width(), ROW_HEIGHT), button);
    let label = tr!("scene-edit-code", name = name);
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &label));
    response.on_hover_text(label).clicked()
}
