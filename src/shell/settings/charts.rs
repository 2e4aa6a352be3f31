//! The resource pack that charts are drawn with, and where FFmpeg is.

use std::path::{Path, PathBuf};

use egui::{Label, RichText, Ui, vec2};

use super::Page;
use super::general::advice_ui;
use crate::chart::ui::ChosenPack;
use crate::commands::CommandState;
use crate::ffmpeg::{Ffmpeg, FfmpegError};
use crate::settings::Settings;
use crate::shell::tab::Services;
use crate::tr;
use crate::widgets::editor::Wanted;
use crate::widgets::theme::ROW_HEIGHT;
use crate::widgets::{controls, icons, property};

/// A path that the user can pick for a setting.
#[derive(Clone, Copy)]
pub enum PathSetting {
    PackZip,
    PackFolder,
    FfmpegFolder,
    ExternalEditor,
}

impl PathSetting {
    pub fn title(self) -> String {
        match self {
            Self::PackZip => tr!("settings-pack-zip"),
            Self::PackFolder => tr!("settings-pack-folder"),
            Self::FfmpegFolder => tr!("settings-ffmpeg-folder"),
            Self::ExternalEditor => tr!("settings-editor-pick"),
        }
    }

    pub fn wanted(self) -> Wanted {
        match self {
            Self::PackZip => Wanted::File(vec!["zip"]),
            Self::PackFolder | Self::FfmpegFolder => Wanted::Folder,
            Self::ExternalEditor => Wanted::File(Vec::new()),
        }
    }

    pub fn page(self) -> Page {
        match self {
            Self::PackZip | Self::PackFolder | Self::FfmpegFolder => Page::General,
            Self::ExternalEditor => Page::Code,
        }
    }

    fn icon(self) -> &'static str {
        match self {
            Self::PackZip => icons::ICON_FOLDER_ZIP.codepoint,
            Self::PackFolder | Self::FfmpegFolder | Self::ExternalEditor => {
                icons::ICON_FOLDER_OPEN.codepoint
            }
        }
    }

    /// A pack that is picked again is read again, since it may have been mended.
    pub fn set(self, path: PathBuf, settings: &mut Settings, services: &mut Services) {
        match self {
            Self::PackZip | Self::PackFolder => {
                settings.resource_pack = Some(path);
                services.shared.get::<ChosenPack>().forget();
            }
            Self::FfmpegFolder => settings.ffmpeg = Some(path),
            Self::ExternalEditor => settings.external_editor = Some(path),
        }
    }
}

#[derive(Default)]
pub(super) struct ChartSection {
    search: Option<Search>,
}

/// Where FFmpeg was last looked for, and what came of it.
struct Search {
    named: Option<PathBuf>,
    found: Result<Ffmpeg, FfmpegError>,
}

impl ChartSection {
    /// Gives the path that the user wants to pick, if any.
    pub(super) fn ui(
        &mut self,
        ui: &mut Ui,
        settings: &mut Settings,
        services: &mut Services,
    ) -> Option<PathSetting> {
        let pack = pack_ui(ui, &mut settings.resource_pack, services);
        let ffmpeg = self.ffmpeg_ui(ui, &mut settings.ffmpeg);
        pack.or(ffmpeg)
    }

    fn ffmpeg_ui(&mut self, ui: &mut Ui, named: &mut Option<PathBuf>) -> Option<PathSetting> {
        let pickers = [PathSetting::FfmpegFolder];
        let asked = path_ui(
            ui,
            "settings-ffmpeg",
            named,
            &pickers,
            "settings-ffmpeg-reset",
        );
        self.search.take_if(|search| search.named != *named);
        let search = self.search.get_or_insert_with(|| Search {
            named: named.clone(),
            found: Ffmpeg::find(named.as_deref()),
        });
        match &search.found {
            Ok(ffmpeg) => {
                let file = ffmpeg.program().display().to_string();
                advice_ui(ui, tr!("settings-ffmpeg-found", file = file));
            }
            Err(error) => complaint_ui(ui, &error.to_string()),
        }
        asked
    }
}

fn pack_ui(
    ui: &mut Ui,
    path: &mut Option<PathBuf>,
    services: &mut Services,
) -> Option<PathSetting> {
    let pickers = [PathSetting::PackZip, PathSetting::PackFolder];
    let asked = path_ui(ui, "settings-pack", path, &pickers, "settings-pack-reset");
    let chosen = services.shared.get::<ChosenPack>();
    chosen.follow(path.as_deref(), &services.waker);
    match (chosen.pack(), chosen.problem()) {
        (_, Some(problem)) => complaint_ui(ui, &problem.message),
        (Some(pack), None) => {
            let [name, author] = [&pack.info.name, &pack.info.author].map(String::as_str);
            advice_ui(
                ui,
                tr!("settings-pack-in-use", name = name, author = author),
            );
        }
        (None, None) if chosen.is_reading() => advice_ui(ui, tr!("settings-pack-reading")),
        (None, None) => advice_ui(ui, tr!("settings-pack-advice")),
    }
    asked
}

/// A field to type the path in, a button for each way to pick it, and one to go without it.
/// `label` and `reset` are Fluent keys.
pub(super) fn path_ui(
    ui: &mut Ui,
    label: &str,
    path: &mut Option<PathBuf>,
    pickers: &[PathSetting],
    reset: &str,
) -> Option<PathSetting> {
    property::row(ui, &tr!(label), |ui, label| {
        let buttons = (pickers.len() + 1) as f32 * (ROW_HEIGHT + ui.spacing().item_spacing.x);
        let size = vec2((ui.available_width() - buttons).max(40.0), ROW_HEIGHT);
        let shown = path
            .as_deref()
            .map(Path::to_string_lossy)
            .unwrap_or_default();
        let typed = ui.allocate_ui(size, |ui| property::entry(ui, label, &shown));
        if let Some(typed) = typed.inner {
            // A file manager copies a path with quotes round it.
            let typed = typed.trim().trim_matches('"');
            *path = (!typed.is_empty()).then(|| typed.into());
        }
        let mut asked = None;
        for &picker in pickers {
            if controls::icon_clicked(ui, picker.icon(), &picker.title()) {
                asked = Some(picker);
            }
        }
        let state = CommandState::enabled_if(path.is_some());
        if controls::icon_button(ui, icons::ICON_CLOSE.codepoint, &tr!(reset), state).clicked() {
            *path = None;
        }
        asked
    })
}

fn complaint_ui(ui: &mut Ui, complaint: &str) {
    property::row(ui, "", |ui, _| {
        let text = RichText::new(complaint)
            .small()
            .color(ui.visuals().warn_fg_color);
        ui.add(Label::new(text).wrap())
    });
}
