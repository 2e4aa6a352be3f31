//! Choosing a chart's song, pictures and sounds, and exporting it.

use std::path::PathBuf;

use super::ChartEditor;
use crate::audio::SONG_EXTENSIONS;
use crate::chart::assets::{self, Assets};
use crate::chart::edit::Edit;
use crate::chart::editing::picked::Picked;
use crate::chart::{OFFICIAL, PEZ, RPE, check};
use crate::commands::{Command, CommandState};
use crate::document::AnyDocument as _;
use crate::document::job::Job;
use crate::document::{Action, Problem, Severity};
use crate::tr;
use crate::widgets::editor::{Host, PICTURE_EXTENSIONS, Request, Wanted};
use crate::widgets::icons;

pub static NEW_FROM_SONG: Command =
    Command::new("chart-new-from-song", icons::ICON_MUSIC_NOTE.codepoint, &[]);
pub static CHOOSE_SONG: Command =
    Command::new("chart-pick-song", icons::ICON_AUDIO_FILE.codepoint, &[]);
pub static CHOOSE_BACKGROUND: Command =
    Command::new("chart-pick-background", icons::ICON_IMAGE.codepoint, &[]);
/// For the current line.
pub static CHOOSE_TEXTURE: Command =
    Command::new("chart-pick-texture", icons::ICON_TEXTURE.codepoint, &[]);
/// For the selected notes.
pub static CHOOSE_HIT_SOUND: Command = Command::new(
    "chart-pick-hit-sound",
    icons::ICON_AUDIO_FILE.codepoint,
    &[],
);
static OPEN_NEXT_CHART: Command =
    Command::new("chart-open-next", icons::ICON_SWAP_HORIZ.codepoint, &[]);
static EXPORT_PACKAGE: Command = Command::new(
    "chart-export-pez",
    icons::ICON_FOLDER_ZIP.codepoint,
    &["Ctrl+E"],
);
static EXPORT_JSON: Command =
    Command::new("chart-export-rpe", icons::ICON_DATA_OBJECT.codepoint, &[]);
static EXPORT_OFFICIAL: Command = Command::new(
    "chart-export-official",
    icons::ICON_IOS_SHARE.codepoint,
    &[],
);

pub static COMMANDS: &[&Command] = &[
    &OPEN_NEXT_CHART,
    &CHOOSE_SONG,
    &CHOOSE_BACKGROUND,
    &CHOOSE_TEXTURE,
    &CHOOSE_HIT_SOUND,
    &EXPORT_PACKAGE,
    &EXPORT_JSON,
    &EXPORT_OFFICIAL,
];

/// A chosen file on its way into the chart's folder or package.
pub struct Adoption {
    command: &'static Command,
    job: Job<Result<(String, Edit), Problem>>,
}

impl ChartEditor {
    pub(super) fn file_command_state(&self, command: &Command) -> CommandState {
        CommandState::enabled_if(match command {
            _ if *command == CHOOSE_TEXTURE => self.line.is_some(),
            _ if *command == CHOOSE_HIT_SOUND => self.selection.note_count() > 0,
            _ if *command == OPEN_NEXT_CHART => self.chart().may_share_files(),
            _ => true,
        })
    }

    pub(super) fn run_file_command(&mut self, command: &Command, host: &mut Host) {
        let Some(&command) = COMMANDS.iter().find(|own| **own == command) else {
            return;
        };
        if *command == OPEN_NEXT_CHART {
            return self.open_next_chart(host);
        }
        host.requests.push(match command {
            _ if *command == EXPORT_PACKAGE => Request::Export(&PEZ),
            _ if *command == EXPORT_JSON => Request::Export(&RPE),
            _ if *command == EXPORT_OFFICIAL => Request::Export(&OFFICIAL),
            // A chart that has only just been made has nothing to lose by starting again from its
            // song.
            _ if *command == CHOOSE_SONG
                && host.path.is_none()
                && self.document.step_count() == 0
                && self.chart().meta.song.is_empty() =>
            {
                Request::Run(&NEW_FROM_SONG)
            }
            _ if Assets::of(self.chart(), host.path) == Assets::Nowhere => {
                Request::Toast(Severity::Note, tr!("chart-adopt-unsaved"))
            }
            _ if [&CHOOSE_SONG, &CHOOSE_HIT_SOUND].contains(&command) => {
                Request::Path(command, Wanted::File(SONG_EXTENSIONS.to_vec()))
            }
            _ => Request::Path(command, Wanted::File(PICTURE_EXTENSIONS.to_vec())),
        });
    }

    pub(super) fn adopt_file(&mut self, command: &Command, file: PathBuf, host: &Host) {
        let assets = Assets::of(self.chart(), host.path);
        let command = COMMANDS.iter().copied().find(|own| *own == command);
        self.adoption = command.map(|command| Adoption {
            command,
            job: Job::spawn(host.waker, move |_| assets.adopt(&file)),
        });
    }

    pub(super) fn update_files(&mut self, host: &mut Host) {
        let Some((command, outcome)) = self
            .adoption
            .as_ref()
            .and_then(|adoption| Some((adoption.command, adoption.job.poll()?)))
        else {
            return;
        };
        self.adoption = None;
        match outcome.flatten() {
            Ok((name, addition)) => {
                let label = tr!("chart-step-use-file", name = &name);
                let edit = self.without_replaced_entry(
                    command,
                    &name,
                    Edit::Batch(vec![addition, self.use_file(command, name.clone())]),
                );
                self.perform(label, Action::Apply(edit));
            }
            Err(problem) => host.toast(Severity::Error, problem.message),
        }
    }

    fn use_file(&self, command: &Command, name: String) -> Edit {
        let mut meta = Box::new(self.chart().meta.clone());
        match (command, self.line.and_then(|(id, _)| self.chart().line(id))) {
            _ if *command == CHOOSE_SONG => meta.song = name,
            _ if *command == CHOOSE_BACKGROUND => meta.background = name,
            (_, Some(line)) if *command == CHOOSE_TEXTURE => {
                let mut settings = Box::new(line.settings.clone());
                (settings.is_gif, settings.texture) = (name.to_lowercase().ends_with(".gif"), name);
                return Edit::LineSettings {
                    line: line.id(),
                    settings,
                };
            }
            _ => {
                let mut picked = Picked::notes_of(&self.selection, self.chart());
                picked
                    .notes_mut()
                    .for_each(|note| note.hit_sound = Some(name.clone()));
                return picked.into_edit();
            }
        }
        Edit::Meta(meta)
    }

    /// A package would otherwise carry every song and background that was ever tried.
    fn without_replaced_entry(&self, command: &Command, name: &str, edit: Edit) -> Edit {
        let chart = self.chart();
        let old = match command {
            _ if *command == CHOOSE_SONG => &chart.meta.song,
            _ if *command == CHOOSE_BACKGROUND => &chart.meta.background,
            _ => return edit,
        };
        let mut after = chart.clone();
        crate::document::Model::apply(&mut after, self.use_file(command, name.to_owned()));
        let entry = assets::entry_name(old);
        let is_still_named = assets::named_by(&after)
            .keys()
            .any(|name| assets::entry_name(name) == entry);
        if chart.package.is_none()
            || !Assets::of(chart, None).has(old)
            || is_still_named
            || chart.may_share_files()
        {
            return edit;
        }
        Edit::Batch(vec![edit, Edit::put_entry(entry, None)])
    }

    pub(super) fn quick_fix(&mut self, problem: &Problem) {
        if let Some((label, edit)) = problem.fix.clone().zip(check::fix(self.chart(), problem)) {
            self.perform(label, Action::Apply(edit));
        }
    }
}
