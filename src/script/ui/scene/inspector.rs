//! The selected entity's components, or else the settings of the scene.

use egui::Ui;
use serde_json::{Value, json};

use super::SceneEditor;
use super::commands::BROWSE;
use super::form::{Form, heading};
use crate::document::Action;
use crate::document::json::Change;
use crate::script::model::edits::{in_entity, path, set};
use crate::script::model::{ENTITIES, Starter};
use crate::stage::scene::{Blueprint, Scene, is_3d};
use crate::tr;
use crate::widgets::editor::{Host, Request, Wanted};
use crate::widgets::{controls, icons, property};

/// The keys of an entity that are not components.
const OWN_KEYS: [&str; 4] = ["name", "scene", "template", "parent"];

fn component_name(key: &str) -> String {
    tr!(&format!("scene-component-{key}"))
}

fn offer_components(ui: &mut Ui, form: &mut Form, index: usize, entity: &Blueprint, keys: &[&str]) {
    for &key in keys
        .iter()
        .filter(|key| ui.button(component_name(key)).clicked())
    {
        let needs_place = serde_json::from_value(json!({ key: {} }))
            .is_ok_and(|own: Blueprint| own.needs_transform3d());
        let added = (needs_place && entity.transform3d.is_none())
            .then_some("transform3d")
            .into_iter()
            .chain([key]);
        let changes = added
            .map(|key| set(in_entity(index, [key]), json!({})))
            .collect();
        (form.action, form.sought) = (
            Some((key.to_owned(), Action::Apply(changes))),
            Some(key.to_owned()),
        );
    }
}

fn entity_ui(ui: &mut Ui, form: &mut Form, index: usize, entity: &Blueprint) -> Option<String> {
    let (mut refusal, values) = (None, serde_json::to_value(entity).unwrap_or_default());
    property::row(ui, "name", |ui, label| {
        let (response, typed) = property::entry_field(ui, ui.scope_id().with("name"), &entity.name);
        response.labelled_by(label);
        match typed
            .as_deref()
            .map(str::trim)
            .filter(|name| *name != entity.name)
        {
            Some(name) if name.is_empty() || form.file.scene().named(name).is_some() => {
                refusal = Some(tr!("scene-name-taken"))
            }
            Some(name) => {
                form.action = Some((
                    "name".to_owned(),
                    Action::Apply(form.file.renaming(index, name)),
                ))
            }
            None => {}
        }
    });
    OWN_KEYS[1..]
        .iter()
        .for_each(|key| form.field(ui, &in_entity(index, [key]), key, &values[key]));
    let components = || {
        values
            .as_object()
            .into_iter()
            .flatten()
            .filter(|(key, _)| !OWN_KEYS.contains(&key.as_str()))
    };
    ui.menu_button(tr!("scene-add-component"), |ui| {
        let is_spatial = entity.is_spatial().unwrap_or(false);
        let (fitting, others): (Vec<&str>, Vec<&str>) = components()
            .filter_map(|(key, value)| value.is_null().then_some(key.as_str()))
            .partition(|key| *key == "script" || is_3d(key) == is_spatial);
        offer_components(ui, form, index, entity, &fitting);
        ui.separator();
        ui.menu_button(
            tr!(if is_spatial {
                "scene-presets-2d"
            } else {
                "scene-presets-3d"
            }),
            |ui| offer_components(ui, form, index, entity, &others),
        );
    });
    for (key, value) in components().filter(|(_, value)| !value.is_null()) {
        ui.separator();
        let (title, top) = (component_name(key), ui.cursor());
        ui.push_id(key, |ui| {
            let (is_open, removes) = heading(
                ui,
                &title,
                true,
                [
                    icons::ICON_DELETE.codepoint,
                    &tr!("scene-remove", name = &title),
                ],
            );
            removes.then(|| form.apply(key, Change::Remove(in_entity(index, [key]))));
            is_open.then(|| form.fields(ui, &in_entity(index, [key]), value));
        });
        if form.sought.take_if(|own| own == key).is_some() {
            ui.scroll_to_rect(top.with_max_y(top.top() + 1.0), Some(egui::Align::Min));
        }
    }
    refusal
}

fn settings_ui(ui: &mut Ui, form: &mut Form) {
    controls::section_heading(ui, &tr!("scene-settings"));
    let settings = serde_json::to_value(Scene {
        entities: Vec::new(),
        ..Scene::clone(form.file.scene())
    })
    .unwrap_or(Value::Null);
    for (key, value) in settings
        .as_object()
        .into_iter()
        .flatten()
        .filter(|(key, _)| *key != ENTITIES)
    {
        form.field(ui, &path([key]), key, value);
    }
}

impl SceneEditor {
    pub(super) fn properties_ui(&mut self, ui: &mut Ui, host: &mut Host) {
        let clips = self
            .selected()
            .zip(self.still.as_ref())
            .map(|((index, _), still)| still.clips(index))
            .unwrap_or_default();
        let mut form = Form {
            clips,
            sought: self.sought.take(),
            file: self.document.model(),
            action: None,
            browse: None,
        };
        let refusal = ui.push_id(self.selection, |ui| match self.selected() {
            Some((index, entity)) => entity_ui(ui, &mut form, index, entity),
            None => {
                settings_ui(ui, &mut form);
                None
            }
        });
        let Form {
            action,
            browse,
            sought,
            ..
        } = form;
        // A component that is being added shows from the next frame.
        self.sought = sought.filter(|_| action.is_some());
        self.notices.extend(refusal.inner);
        if let Some((key, action)) = action {
            self.perform(tr!("scene-step-change", name = key), action);
            ui.request_repaint();
        }
        if let Some((path, extensions)) = browse {
            self.browsing_for = path;
            host.requests
                .push(Request::Path(&BROWSE, Wanted::File(extensions.to_vec())));
        }
        if self.selected().is_none() {
            self.panel.stage_ui(ui, host, Starter::Empty);
            self.panel.entities_ui(ui);
            self.panel.timings_ui(ui);
        }
    }
}
