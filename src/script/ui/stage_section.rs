//! Choosing a game's stage and asset root, and what it may do there.

use std::path::{Path, PathBuf};

use egui::Ui;

use super::commands::*;
use super::game::{GamePanel, SETTINGS_VERSION};
use crate::commands::Command;
use crate::document::writing::{Batch, Replacing};
use crate::document::{Model, Severity, disk};
use crate::script::SCENE;
use crate::script::model::{Starter, edits};
use crate::script::playback::drafts::Content;
use crate::script::playback::setting::{Choice, Preferences, Setting, scenes_in};
use crate::stage::files::path_within;
use crate::stage::{asset_root_of, reference};
use crate::tr;
use crate::widgets::editor::{Host, Request, Wanted};
use crate::widgets::{controls, property};

fn change_preferences(host: &mut Host, change: impl FnOnce(&mut Preferences)) {
    if let Err(error) = Preferences::change(&host.environment.state_folder, change) {
        host.toast(
            Severity::Error,
            tr!("script-choice-not-kept", cause = error.to_string()),
        );
    }
    SETTINGS_VERSION.set(SETTINGS_VERSION.get() + 1);
}

impl GamePanel {
    pub fn stage_ui(&mut self, ui: &mut Ui, host: &mut Host, fitting: Starter) {
        controls::section_heading(ui, &tr!("script-section-stage"));
        if matches!(self.draft.borrow().content(), Content::Code(_)) {
            let name = |choice: &Choice| match choice {
                Choice::Fitting => tr!("script-starter-fitting", name = fitting.name()),
                Choice::Starter(starter) => starter.name(),
                Choice::Scene(path) => path.clone(),
            };
            // The folder is read only while the list is open.
            let scenes = self
                .setting
                .root
                .iter()
                .flat_map(|root| scenes_in(root))
                .map(Choice::Scene);
            let choices = [Choice::Fitting]
                .into_iter()
                .chain(Starter::ALL.map(Choice::Starter))
                .chain(scenes);
            if let Some(crate::document::Action::Apply(choice)) = property::choice(
                ui,
                &tr!("script-runs-in"),
                &self.setting.choice,
                choices,
                name,
            ) {
                match host.path.map(disk::resolve) {
                    Some(file) => {
                        change_preferences(host, |all| _ = all.stages.insert(file, choice))
                    }
                    None => self.move_to(
                        Setting {
                            choice,
                            ..Setting::default()
                        },
                        host.waker,
                    ),
                }
            }
            let command = if self.game().scene_path().is_some() {
                &OPEN_SCENE
            } else {
                &SAVE_STAGE
            };
            if property::row(ui, "", |ui, _| ui.button(command.label()).clicked()) {
                host.run(command);
            }
        }
        let Some(root) = &self.setting.root else {
            return property::read_only(ui, &tr!("script-root"), &tr!("script-no-root"));
        };
        property::row(ui, &tr!("script-root"), |ui, _| {
            self.buttons(ui, host, &[&CHOOSE_ROOT]);
            let name = egui::Label::new(root.display().to_string()).truncate();
            ui.horizontal(|ui| ui.add(name));
        });
        if property::toggle(ui, &tr!("script-io"), self.setting.allows_io).is_some() {
            host.run(&ALLOW_IO);
        }
    }

    pub(super) fn run_stage_command(&self, command: &Command, host: &mut Host) {
        let stem = Path::new(&self.setting.path)
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy();
        let request = match (command, &self.setting.root) {
            _ if command == &EXPORT_DEFINITIONS => Request::Path(
                &EXPORT_DEFINITIONS,
                Wanted::NewFile {
                    name: "njin.d.lua".into(),
                    extension: "lua",
                },
            ),
            (_, None) if command == &SAVE_STAGE => {
                Request::Toast(Severity::Warning, tr!("script-save-first"))
            }
            (_, Some(root)) if command == &SAVE_STAGE => {
                let name = root
                    .join(format!("{stem}.{}", SCENE.extension))
                    .display()
                    .to_string();
                Request::Path(
                    &SAVE_STAGE,
                    Wanted::NewFile {
                        name,
                        extension: SCENE.extension,
                    },
                )
            }
            (_, Some(root)) if command == &OPEN_SCENE => {
                Request::Open(root.join(self.game().scene_path().unwrap_or_default()))
            }
            _ if command == &CHOOSE_ROOT => Request::Path(&CHOOSE_ROOT, Wanted::Folder),
            (_, Some(root)) if command == &ALLOW_IO => {
                return change_preferences(host, |all| {
                    _ = all.roots_with_io.remove(root) || all.roots_with_io.insert(root.clone())
                });
            }
            _ => return,
        };
        host.requests.push(request);
    }

    pub fn path_chosen(&self, command: &Command, chosen: PathBuf, host: &mut Host) {
        let (chosen, own) = (
            disk::resolve(&chosen),
            host.path.map(disk::resolve).unwrap_or_default(),
        );
        let outcome = match command {
            _ if command == &SAVE_STAGE => self.save_stage(chosen, own, host),
            _ if command == &CHOOSE_ROOT && own.starts_with(&chosen) => {
                change_preferences(host, |all| {
                    _ = all.roots.insert(asset_root_of(&own), chosen)
                });
                Ok(())
            }
            _ if command == &CHOOSE_ROOT => Err(tr!("script-root-elsewhere")),
            _ => write_chosen(
                &chosen,
                reference::njin().lua_definitions().into_bytes(),
                host,
            ),
        };
        outcome.unwrap_or_else(|cause| host.toast(Severity::Error, cause));
    }

    fn save_stage(&self, file: PathBuf, script: PathBuf, host: &mut Host) -> Result<(), String> {
        let theirs = Setting::of_scene(&file, &Preferences::read(&host.environment.state_folder));
        let (root, mut scene) = self
            .setting
            .root
            .as_ref()
            .zip(self.game().scene().cloned())
            .ok_or_else(|| tr!("script-save-first"))?;
        let path = path_within(root, &script)
            .filter(|_| theirs.root.as_ref() == Some(root) && file != script);
        let path = path.ok_or_else(|| {
            tr!(
                "script-scene-elsewhere",
                folder = root.display().to_string()
            )
        })?;
        scene.apply(vec![edits::set(
            edits::in_entity(0, ["script", "path"]),
            path,
        )]);
        write_chosen(
            &file,
            scene.write_bytes().map_err(|problem| problem.message)?,
            host,
        )?;
        change_preferences(host, |all| _ = all.stages.insert(script, theirs.choice));
        host.requests.push(Request::Open(file));
        Ok(())
    }
}

/// The dialog has already asked about replacing a file that is there.
fn write_chosen(file: &Path, bytes: Vec<u8>, host: &mut Host) -> Result<(), String> {
    let mut batch = Batch::new(&host.versions());
    let written = batch
        .add_file(file, bytes, Replacing::Chosen)
        .and_then(|()| batch.write());
    if let Some(warning) = written.map_err(|error| error.to_string())? {
        host.toast(Severity::Error, warning);
    }
    Ok(())
}
