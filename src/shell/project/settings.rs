//! The tab of a project file.

use std::path::PathBuf;

use egui::{Context, Frame, ScrollArea, Ui};
use serde_json::{Value, json};

use super::{ExportCommand, ProjectCommand};
use crate::chart::EXPORT_FORMATS;
use crate::commands::Command;
use crate::document::json::Change;
use crate::document::project::{FORMAT, Project, ProjectFile};
use crate::document::{Action, AnyDocument, Document, Severity, disk};
use crate::level::model::rules::Rules;
use crate::level::ui::rules_form;
use crate::shell::commands::FileCommand;
use crate::widgets::editor::{Editor, EditorKind, Host, Request, Wanted};
use crate::widgets::theme::Hue;
use crate::widgets::{controls, icons, property};
use crate::{formats, tr};

crate::commands! {
    enum SettingsCommand {
        [PickScene = ("project-pick-scene", [], ICON_FOLDER_OPEN)],
    }
}

pub static KIND: EditorKind = EditorKind {
    formats: &[&FORMAT],
    name: "format-project",
    summary: "project-inspector",
    manual_page: "projects.md",
    sample_picture: &[],
    icon: icons::ICON_FOLDER_SPECIAL.codepoint,
    accent: Hue::Orange,
    new_command: FileCommand::New.command(),
    new_from_file: None,
    menus: &[],
    blank: "",
    sample: &[],
    side_fraction: 0.2,
    is_in_subfolder: |_| false,
    create: |document| {
        Box::new(SettingsEditor(
            document
                .into_typed()
                .ok()
                .expect("the shell gives us a project file"),
        ))
    },
};

struct SettingsEditor(Document<ProjectFile>);

impl SettingsEditor {
    fn set<T: Into<Value>>(&mut self, label: &str, path: &[&str], action: Option<Action<T>>) {
        let change = |value: T| {
            vec![Change::Set(
                path.iter().map(|step| (*step).to_owned()).collect(),
                value.into().into(),
            )]
        };
        if let Some(action) = action {
            self.0.perform(label.to_owned(), action.map(change));
        }
    }

    /// Typed with commas between the items.
    fn list_ui(&mut self, ui: &mut Ui, key: &str, items: &[String]) {
        let label = tr!(&format!("project-{key}"));
        let typed = property::row(ui, &label, |ui, name| {
            let (response, typed) =
                property::entry_field(ui, ui.scope_id().with(key), &items.join(", "));
            response.labelled_by(name);
            typed
        });
        let list = |typed: String| {
            Action::Apply(json!(Vec::from_iter(
                typed
                    .split([',', '，'])
                    .map(str::trim)
                    .filter(|item| !item.is_empty())
            )))
        };
        self.set(&label, &[key], typed.map(list));
    }

    fn text_ui(&mut self, ui: &mut Ui, label: String, path: &[&str], value: &str) {
        let action = property::text(ui, &label, value);
        self.set(&label, path, action);
    }

    fn form_ui(&mut self, ui: &mut Ui, host: &mut Host) {
        let settings = self.0.model().settings().clone();
        let section = |ui: &mut Ui, title: String, advice: String| {
            ui.add_space(12.0);
            ui.heading(title);
            ui.weak(advice);
        };
        section(ui, tr!("project-game"), tr!("project-game-advice"));
        self.text_ui(
            ui,
            tr!("project-start-scene"),
            &["start_scene"],
            &settings.start_scene,
        );
        let pick_scene = SettingsCommand::PickScene.command();
        if property::row(ui, "", |ui, _| ui.button(pick_scene.label()).clicked()) {
            host.requests.push(Request::Path(
                pick_scene,
                Wanted::File(vec![crate::script::SCENE.extension]),
            ));
        }
        self.text_ui(
            ui,
            tr!("project-asset-root"),
            &["asset_root"],
            &settings.asset_root,
        );

        section(ui, tr!("project-content"), tr!("project-content-advice"));
        self.list_ui(ui, "locales", &settings.locales);
        let label = tr!("project-source-locale");
        self.text_ui(ui, label, &["source_locale"], &settings.source_locale);
        self.list_ui(ui, "exclude", &settings.exclude);

        section(
            ui,
            tr!("project-export-title"),
            tr!("project-export-advice"),
        );
        self.text_ui(
            ui,
            tr!("project-export-folder"),
            &["export", "folder"],
            &settings.export.folder,
        );
        let label = tr!("project-export-charts");
        let ids = EXPORT_FORMATS.map(|format| format.id);
        let name = |id: &&str| formats::by_id(id).map_or((*id).to_owned(), |format| format.name());
        let chosen = property::choice(ui, &label, &settings.export.charts.as_str(), ids, name);
        self.set(&label, &["export", "charts"], chosen);
        let label = tr!("project-export-others");
        let copies = property::toggle(ui, &label, settings.exports_other_files());
        self.set(&label, &["export", "other_files"], copies);

        section(ui, tr!("project-rules"), tr!("project-rules-advice"));
        let chosen = rules_form(
            ui,
            Rules::from_settings(&settings.rules).unwrap_or_default(),
        );
        self.set(
            &tr!("project-rules"),
            &["rules"],
            chosen.map(|action| action.map(|rules| json!(rules))),
        );
    }
}

impl Editor for SettingsEditor {
    fn document(&self) -> &dyn AnyDocument {
        &self.0
    }

    fn document_mut(&mut self) -> &mut dyn AnyDocument {
        &mut self.0
    }

    fn update(&mut self, _: &Context, _: &mut Host) {}

    fn main_ui(&mut self, ui: &mut Ui, host: &mut Host) {
        controls::toolbar(ui, |ui| {
            for (command, is_enabled) in [
                (
                    ProjectCommand::Start.command(),
                    !self.0.model().settings().start_scene.is_empty(),
                ),
                (ProjectCommand::Problems.command(), true),
                (ExportCommand::Export.command(), true),
            ] {
                let button = egui::Button::new((controls::icon(command.icon), command.label()))
                    .frame_when_inactive(false);
                if ui.add_enabled(is_enabled, button).clicked() {
                    host.run(command);
                }
            }
        });
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            Frame::new()
                .inner_margin(egui::Margin::symmetric(24, 4))
                .show(ui, |ui| {
                    ui.set_max_width(ui.available_width().min(520.0));
                    self.form_ui(ui, host);
                    ui.add_space(16.0);
                });
            controls::reveal_focus(ui);
        });
    }

    fn has_preview(&self) -> bool {
        false
    }

    fn preview_ui(&mut self, ui: &mut Ui, _: &mut Host) {
        controls::empty_state(
            ui,
            icons::ICON_PLAY_CIRCLE.codepoint,
            &tr!("project-preview"),
        );
    }

    fn inspector_ui(&mut self, ui: &mut Ui, _: &mut Host) {
        ui.weak(tr!("project-inspector"));
    }

    fn path_chosen(&mut self, _: &Command, path: PathBuf, host: &mut Host) {
        let Some(root) = host.path.and_then(|file| file.parent()) else {
            return;
        };
        let project = Project {
            root: root.to_owned(),
            ..Project::default()
        };
        let name = project.name_of(&disk::resolve(&path));
        match project.path(&name) {
            Ok(_) => self.set(
                &tr!("project-start-scene"),
                &["start_scene"],
                Some(Action::Apply(name)),
            ),
            Err(outside) => host.toast(Severity::Error, outside.message),
        }
    }
}
