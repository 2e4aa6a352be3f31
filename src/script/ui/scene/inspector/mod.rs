//! The selected entity's components, or else the settings of the scene.

mod form;
mod heading;
mod lua_values;
mod numbers;

use std::path::Path;

use egui::Ui;
use serde_json::{Value, json};

use self::form::Form;
use self::heading::heading_ui;
use crate::document::json::Change;
use crate::document::{Action, Severity};
use crate::script::editing::SceneState;
use crate::script::editing::scene::Selected;
use crate::script::model::edits::{in_entity, set};
use crate::stage::fields::{Field, Fields, Kind, Realm};
use crate::stage::scene::{Blueprint, Scene};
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
}

impl Inspector {
    pub fn ui(&mut self, ui: &mut Ui, state: &mut SceneState, host: &mut Host) {
        let to_show = state.take_entry_to_show().or(self.added_component.take());
        let mut form = Form::new(state, to_show);
        ui.push_id(state.selection(), |ui| match state.selected() {
            Some(selected) => self.entity_ui(ui, &mut form, selected),
            None => settings_ui(ui, &mut form),
        });
        let Form {
            edit,
            browse,
            refusal,
            ..
        } = form;
        if let Some(cause) = refusal {
            state.refuse(cause);
        }
        if let Some(edit) = edit {
            state.perform(tr!("scene-step-change", name = edit.key), edit.action);
            ui.request_repaint();
        }
        if let Some(browse) = browse {
            self.browsing_for = browse.path;
            let wanted = Wanted::File(browse.extensions.to_vec());
            host.requests
                .push(Request::Path(FileCommand::Browse.command(), wanted));
        }
    }

    pub(crate) fn file_chosen(&self, file: &Path, state: &mut SceneState, host: &mut Host) {
        if let Err(cause) = state.set_file(self.browsing_for.clone(), file) {
            host.toast(Severity::Error, cause);
        }
    }

    fn entity_ui(&mut self, ui: &mut Ui, form: &mut Form, selected: Selected) {
        let values = serde_json::to_value(selected.entity).unwrap_or_default();
        name_ui(ui, form, selected);
        for field in Blueprint::FIELDS {
            let key = field.key();
            if key != "name" && realm_of(field).is_none() {
                form.field_ui(ui, &in_entity(selected.index, [key]), field, &values[key]);
            }
        }
        ui.menu_button(tr!("scene-add-component"), |ui| {
            self.add_menu_ui(ui, form, selected, &values);
        });
        for field in Blueprint::FIELDS {
            let key = field.key();
            if let Kind::Component(fields, _) = field.kind
                && !values[key].is_null()
            {
                component_ui(ui, form, selected.index, key, fields, &values[key]);
            }
        }
    }

    /// Offers the components that the entity lacks, those of its own world first.
    fn add_menu_ui(&mut self, ui: &mut Ui, form: &mut Form, selected: Selected, values: &Value) {
        let (foreign_realm, foreign_title) = if selected.entity.is_spatial() == Some(true) {
            (Realm::Flat, "scene-presets-2d")
        } else {
            (Realm::Spatial, "scene-presets-3d")
        };
        let (foreign, fitting): (Vec<&Field>, Vec<&Field>) = Blueprint::FIELDS
            .iter()
            .filter(|field| realm_of(field).is_some() && values[field.key()].is_null())
            .partition(|field| realm_of(field) == Some(foreign_realm));
        self.offers_ui(ui, form, selected, &fitting);
        ui.separator();
        ui.menu_button(tr!(foreign_title), |ui| {
            self.offers_ui(ui, form, selected, &foreign);
        });
    }

    fn offers_ui(&mut self, ui: &mut Ui, form: &mut Form, selected: Selected, offered: &[&Field]) {
        for key in offered.iter().map(|field| field.key()) {
            if ui.button(component_name(key)).clicked() {
                form.perform(key, Action::Apply(adding_component(selected, key)));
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

/// Also adds a 3D transform, if the component needs one and the entity has none.
fn adding_component(Selected { index, entity }: Selected, key: &str) -> Vec<Change> {
    let needs_transform = serde_json::from_value(json!({ key: {} }))
        .is_ok_and(|alone: Blueprint| alone.needs_transform3d());
    let mut changes = Vec::new();
    if needs_transform && entity.transform3d.is_none() {
        changes.push(set(in_entity(index, ["transform3d"]), json!({})));
    }
    changes.push(set(in_entity(index, [key]), json!({})));
    changes
}

/// The name has a row of its own kind, because references to the entity follow it.
fn name_ui(ui: &mut Ui, form: &mut Form, Selected { index, entity }: Selected) {
    let typed = property::row(ui, "name", |ui, label| {
        let (response, typed) = property::entry_field(ui, ui.scope_id().with("name"), &entity.name);
        response.labelled_by(label);
        typed
    });
    let Some(name) = typed
        .as_deref()
        .map(str::trim)
        .filter(|name| *name != entity.name)
    else {
        return;
    };
    let file = form.state.file();
    if name.is_empty() || file.scene().named(name).is_some() {
        form.refusal = Some(tr!("scene-name-taken"));
    } else {
        form.perform("name", Action::Apply(file.renaming(index, name)));
    }
}

fn component_ui(
    ui: &mut Ui,
    form: &mut Form,
    index: usize,
    key: &str,
    fields: &[Field],
    values: &Value,
) {
    ui.separator();
    let top = ui.cursor();
    ui.push_id(key, |ui| {
        let title = component_name(key);
        let removal = tr!("scene-remove", name = &title);
        let heading = heading_ui(ui, &title, true, icons::ICON_DELETE.codepoint, &removal);
        let path = in_entity(index, [key]);
        if heading.is_button_clicked {
            form.apply(key, Change::Remove(path.clone()));
        }
        if heading.is_open {
            form.fields_ui(ui, &path, fields, values);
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
