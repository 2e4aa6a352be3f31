//! The components of the selected entities, or else the settings of the scene.

mod form;
mod frames;
mod heading;
mod lua_values;
mod numbers;

use std::path::Path;

use egui::Ui;

use self::form::{Form, Wish};
use self::frames::FramePicker;
use self::heading::heading_ui;
use crate::document::Action;
use crate::document::json::Change;
use crate::script::editing::SceneState;
use crate::script::editing::scene::Selected;
use crate::script::editing::scene::assets::extensions_of;
use crate::script::model::edits::{in_entity, set};
use crate::stage::fields::{Field, Fields, Kind, Realm};
use crate::stage::scene::{Blueprint, Scene};
use crate::stage::world::SpriteSheet;
use crate::tr;
use crate::widgets::editor::{Host, Request, Wanted};
use crate::widgets::{controls, icons, property};

crate::commands! {
    /// In no menu: it only names the inspector's request for a file.
    pub(super) enum FileCommand {
        [Browse = ("scene-browse", [], ICON_FOLDER_OPEN)],
    }
}

#[derive(Default)]
pub(super) struct Inspector {
    /// The path of the field that a chosen file goes to.
    browsing_for: Vec<String>,
    /// The key of a component that has just been added, and is to be brought into view.
    added_component: Option<String>,
    frames: FramePicker,
    /// The latest move of a dragged number. The field shows it even while the scene holds it back.
    dragged: Option<Change>,
}

impl Inspector {
    pub fn cancel_gesture(&mut self) {
        self.frames.cancel_gesture();
    }

    pub fn ui(&mut self, ui: &mut Ui, state: &mut SceneState, host: &mut Host) {
        let to_show = state.take_entry_to_show().or(self.added_component.take());
        let index = state.selected_index();
        let picture = index.and_then(|index| state.world_mut()?.sprite_sheet(index));
        let mut form = Form::new(state, to_show);
        let id = index.and_then(|index| state.file().id_of(index));
        ui.push_id(id, |ui| match state.selected() {
            Some(selected) => self.entity_ui(ui, &mut form, selected, picture.as_ref()),
            None => settings_ui(ui, &mut form),
        });
        for wish in form.wishes {
            self.grant(wish, state, host);
            ui.request_repaint();
        }
    }

    fn grant(&mut self, wish: Wish, state: &mut SceneState, host: &mut Host) {
        let label = |key: String| tr!("scene-step-change", name = key);
        match wish {
            Wish::Field { key, action, part } => {
                self.dragged = match &action {
                    Action::Preview(change) => Some(change.clone()),
                    _ => None,
                };
                state.change_field(label(key), action, part);
            }
            Wish::Changes { key, changes } => state.apply_to_each(label(key), changes),
            Wish::Rename(index, name) => state.rename(index, &name),
            Wish::OpenHostFunction(name) => state.open_host_function(&name, None),
            Wish::Refuse(cause) => state.refuse(cause),
            Wish::Browse(path, kind) => {
                self.browsing_for = path;
                let wanted = Wanted::File(extensions_of(kind).to_vec());
                host.requests
                    .push(Request::Path(FileCommand::Browse.command(), wanted));
            }
        }
    }

    pub(crate) fn file_chosen(&self, file: &Path, state: &mut SceneState) {
        match state.path_in_game(file) {
            Ok(name) => {
                let change = set(self.browsing_for.clone(), name);
                state.change_field(tr!("scene-step-file"), Action::Apply(change), None);
            }
            Err(cause) => state.refuse(cause),
        }
    }

    /// Of several entities, it shows the components that all of them have.
    fn entity_ui(
        &mut self,
        ui: &mut Ui,
        form: &mut Form,
        selected: Selected,
        picture: Option<&SpriteSheet>,
    ) {
        let mut values = serde_json::to_value(selected.entity).unwrap_or_default();
        if form.state.is_holding_back()
            && let Some(Change::Set(path, dragged)) = &self.dragged
            && let [_, _, steps @ ..] = &path[..]
            && let Some(shown) = values.pointer_mut(&format!("/{}", steps.join("/")))
        {
            *shown = dragged.to_value();
        }
        if form.is_for_several() {
            let count = form.entities.len();
            controls::section_heading(ui, &tr!("scene-editing-several", count = count));
        } else {
            name_ui(ui, form, selected);
        }
        for field in Blueprint::FIELDS {
            let key = field.key();
            if key != "name" && realm_of(field).is_none() {
                form.field_ui(ui, &in_entity(selected.index, [key]), field, &values[key]);
            }
        }
        ui.menu_button(tr!("scene-add-component"), |ui| {
            self.add_menu_ui(ui, form, selected);
        });
        for field in Blueprint::FIELDS {
            let key = field.key();
            if let Kind::Component(fields, _) = field.kind
                && form.all_have(key)
            {
                let path = in_entity(selected.index, [key]);
                component_ui(ui, form, &path, key, |ui, form| {
                    if let Some(picture) = picture {
                        self.frames.ui(ui, form, selected, key, picture);
                    }
                    form.fields_ui(ui, &path, fields, &values[key]);
                });
            }
        }
    }

    /// Offers the components that any of the entities lacks, those of their own world first.
    fn add_menu_ui(&mut self, ui: &mut Ui, form: &mut Form, selected: Selected) {
        let (foreign_realm, foreign_title) = if selected.entity.is_spatial() == Some(true) {
            (Realm::Flat, "scene-presets-2d")
        } else {
            (Realm::Spatial, "scene-presets-3d")
        };
        let (foreign, fitting): (Vec<&Field>, Vec<&Field>) = Blueprint::FIELDS
            .iter()
            .filter(|field| realm_of(field).is_some() && !form.all_have(field.key()))
            .partition(|field| realm_of(field) == Some(foreign_realm));
        self.offers_ui(ui, form, &fitting);
        ui.separator();
        ui.menu_button(tr!(foreign_title), |ui| self.offers_ui(ui, form, &foreign));
    }

    fn offers_ui(&mut self, ui: &mut Ui, form: &mut Form, offered: &[&Field]) {
        for key in offered.iter().map(|field| field.key()) {
            if ui.button(component_name(key)).clicked() {
                form.apply_together(key, form.state.adding_component(key));
                self.added_component = Some(key.to_owned());
            }
        }
    }
}

/// `None` for a field that is not a component.
fn realm_of(field: &Field) -> Option<Realm> {
    if let Kind::Component(_, realm) = field.kind {
        Some(realm)
    } else {
        None
    }
}

fn component_name(key: &str) -> String {
    tr!(&format!("scene-component-{key}"))
}

/// The name has a row of its own kind, because references to the entity follow it.
fn name_ui(ui: &mut Ui, form: &mut Form, Selected { index, entity }: Selected) {
    let typed = property::row(ui, "name", |ui, label| {
        let (response, typed) = property::entry_field(ui, ui.scope_id().with("name"), &entity.name);
        response.labelled_by(label);
        typed
    });
    form.wishes
        .extend(typed.map(|name| Wish::Rename(index, name)));
}

fn component_ui(
    ui: &mut Ui,
    form: &mut Form,
    path: &[String],
    key: &str,
    body_ui: impl FnOnce(&mut Ui, &mut Form),
) {
    ui.separator();
    let top = ui.cursor();
    ui.push_id(key, |ui| {
        let title = component_name(key);
        let removal = tr!("scene-remove", name = &title);
        let heading = heading_ui(ui, &title, true, icons::ICON_DELETE.codepoint, &removal);
        if heading.is_button_clicked {
            form.apply(key, Change::Remove(path.to_vec()));
        }
        if heading.is_open {
            body_ui(ui, form);
        }
    });
    if form.should_show(key) {
        ui.scroll_to_rect(top.with_max_y(top.top() + 1.0), Some(egui::Align::Min));
    }
}

fn settings_ui(ui: &mut Ui, form: &mut Form) {
    controls::section_heading(ui, &tr!("scene-settings"));
    let settings = Scene {
        entities: Vec::new(),
        ..Scene::clone(form.state.scene())
    };
    let values = serde_json::to_value(settings).unwrap_or_default();
    form.fields_ui(ui, &[], Scene::FIELDS, &values);
}
