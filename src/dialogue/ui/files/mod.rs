//! Work on the files around this one: its `.mortared`, its source, and the table of lines.

mod dialogs;
mod review;
mod tables;
mod unsaved;

use std::path::{Path, PathBuf};

use egui::{Context, Frame, Ui};

use self::tables::Tables;
use self::unsaved::Announcement;
use crate::commands::CommandState;
use crate::dialogue::editing::{DialogueState, View};
use crate::dialogue::export::{self, Exported};
use crate::dialogue::locale::Project;
use crate::dialogue::{COMPILED, SOURCE};
use crate::document::Severity;
use crate::document::disk::file_name;
use crate::document::job::Job;
use crate::document::text::Text;
use crate::document::writing::{Batch, Replacing};
use crate::tr;
use crate::widgets::controls;
use crate::widgets::dialog::Outcome;
use crate::widgets::editor::{Host, Request};
use crate::widgets::theme::{Hue, Theme};

crate::commands! {
    pub(super) enum FileCommand {
        [
            Export = ("dialogue-export", [], ICON_FILE_EXPORT),
            ExportOnSave = ("dialogue-export-on-save", [], ICON_SYNC),
            ToSource = ("dialogue-to-source", [], ICON_CODE),
            ToNjin = ("dialogue-to-njin", [], ICON_SPORTS_ESPORTS),
            AddLanguage = ("locale-add", [], ICON_TRANSLATE),
            ExportLines = ("locale-export", [], ICON_UPLOAD),
            ImportLines = ("locale-import", [], ICON_DOWNLOAD),
        ],
    }
}

impl FileCommand {
    pub fn state(self, state: &DialogueState) -> CommandState {
        match self {
            Self::ExportOnSave if state.is_source() => {
                CommandState::Toggle(state.side().export.on_save)
            }
            Self::Export | Self::ExportOnSave => CommandState::enabled_if(state.is_source()),
            Self::ToSource => CommandState::enabled_if(!state.is_source()),
            Self::ToNjin | Self::AddLanguage | Self::ExportLines | Self::ImportLines => {
                CommandState::Enabled
            }
        }
    }
}

/// Work that reads the files from the disk, and so has their tabs saved first.
pub(super) enum Work {
    /// An untitled dialogue needs a folder before a table can be looked for beside it.
    AskForTable(FileCommand),
    Export(PathBuf),
    Import(PathBuf),
    /// The first language to be added is that of the dialogue itself, which moves into its folder.
    AddLanguage(String),
    NameSource(String),
    RemoveBom,
}

/// A bar across the top of the tab.
fn banner_ui(ui: &mut Ui, content: impl FnOnce(&mut Ui)) {
    let fill = Theme::of(ui).hue(Hue::Yellow).gamma_multiply(0.15);
    Frame::new().fill(fill).inner_margin(8).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.horizontal_wrapped(content);
    });
}

fn not_exported(target: &Path, cause: String) -> String {
    tr!(
        "dialogue-not-exported",
        file = file_name(target),
        cause = cause
    )
}

/// What background work on files comes back with.
enum Done {
    Say(String),
    /// The source that the `.mortared` now matches, and any warning from writing it.
    Compiled(Text, Option<String>),
    Ask(Question),
}

/// Whether to replace the `.mortared` beside the source file at `path`.
struct Question {
    path: PathBuf,
    json: String,
    source: Text,
}

pub(super) struct Files {
    jobs: Vec<Job<Result<Done, String>>>,
    question: Option<Question>,
    tables: Tables,
    announcement: Announcement,
    /// It goes on once the saves have ended.
    waiting: Option<Work>,
    /// The source as it was opened, or last compiled on saving.
    compiled_from: Option<Text>,
    /// A save has come while the one before was still being compiled.
    is_compile_due: bool,
    /// This is a `.mortared`, and nobody has looked yet whether its source lies beside it.
    is_to_look_for_source: bool,
    /// That source, until the user has answered.
    offered_source: Option<PathBuf>,
}

impl Files {
    pub fn new(state: &DialogueState) -> Self {
        Self {
            jobs: Vec::new(),
            question: None,
            tables: Tables::default(),
            announcement: Announcement::default(),
            waiting: None,
            compiled_from: state.script().map(|script| script.text().clone()),
            is_compile_due: false,
            is_to_look_for_source: !state.is_source(),
            offered_source: None,
        }
    }

    pub fn is_busy(&self) -> bool {
        !self.jobs.is_empty() || self.tables.is_busy()
    }

    fn start(&mut self, host: &Host, work: impl FnOnce() -> Result<Done, String> + Send + 'static) {
        self.jobs.push(Job::spawn(host.waker, |_| work()));
    }

    /// Returns whether some work has ended, which may have changed a translation.
    pub fn update(&mut self, state: &mut DialogueState, host: &mut Host) -> bool {
        let has_table_ended = self.tables.update(state, host);
        self.announcement.update(state, host);
        if std::mem::take(&mut self.is_to_look_for_source)
            && let Some(path) = host.path
        {
            let source = path.with_extension(SOURCE.extension);
            self.offered_source = (source != path && source.is_file()).then_some(source);
        }
        let mut results = Vec::new();
        self.jobs.retain(|job| {
            let result = job.poll();
            let is_running = result.is_none();
            results.extend(result);
            is_running
        });
        let has_ended = !results.is_empty();
        for result in results {
            match result.unwrap_or_else(|crash| Err(crash.message)) {
                Ok(Done::Say(message)) => host.toast(Severity::Note, message),
                Ok(Done::Compiled(source, warning)) => {
                    self.compiled_from = Some(source);
                    if let Some(warning) = warning {
                        host.toast(Severity::Error, warning);
                    }
                }
                Ok(Done::Ask(question)) => self.question = Some(question),
                Err(cause) => host.toast(Severity::Error, cause),
            }
            if self.is_compile_due {
                self.compile_after_save(state, host);
            }
        }
        has_ended || has_table_ended
    }

    pub(crate) fn compile_after_save(&mut self, state: &DialogueState, host: &Host) {
        let (Some(script), Some(path)) = (state.script(), host.path) else {
            return;
        };
        let is_wanted = state.side().export.on_save;
        let target = export::path_beside(path);
        self.is_compile_due = is_wanted && !self.jobs.is_empty();
        if !is_wanted || self.is_compile_due || target == path {
            return;
        }
        let source = script.text().clone();
        let earlier = self.compiled_from.as_ref().unwrap_or(&source).clone();
        let path = path.to_owned();
        let versions = host.versions();
        self.start(host, move || {
            match export::over_own_output(&source, &earlier, &path, &versions) {
                Ok(Exported::Written(warning)) => Ok(Done::Compiled(source, warning)),
                Ok(Exported::Withheld(json)) => Ok(Done::Ask(Question { path, json, source })),
                Err(problem) => Err(not_exported(&target, problem.to_string())),
            }
        });
    }

    pub fn run(&mut self, command: FileCommand, state: &mut DialogueState, host: &mut Host) {
        match command {
            FileCommand::Export => host.requests.push(Request::Export(&COMPILED)),
            FileCommand::ExportOnSave => state.toggle_export_on_save(),
            FileCommand::ToSource => host.requests.push(Request::Export(&SOURCE)),
            FileCommand::ToNjin => host
                .requests
                .push(Request::Export(&crate::dialogue::NJIN_DIALOG)),
            FileCommand::AddLanguage => {
                state.attention.view = Some(View::Languages);
                state.attention.is_adding_language = true;
            }
            FileCommand::ExportLines | FileCommand::ImportLines => match host.path {
                Some(path) => self.carry_out(Work::AskForTable(command), path, state, host),
                None => self.begin(Work::AskForTable(command), state, host),
            },
        }
    }

    /// Goes on with the command that asked the user for a table.
    pub(crate) fn use_table(
        &mut self,
        command: FileCommand,
        table: PathBuf,
        state: &mut DialogueState,
        host: &mut Host,
    ) {
        let work = match command == FileCommand::ExportLines {
            true => Work::Export(table),
            false => Work::Import(table),
        };
        self.begin(work, state, host);
    }

    /// Saves what `work` reads, and then does it.
    pub fn begin(&mut self, work: Work, state: &mut DialogueState, host: &mut Host) {
        let unsaved = host
            .path
            .map(|path| (path, unsaved::around(path, state, host)));
        match unsaved {
            Some((path, files)) if files.is_empty() => self.carry_out(work, path, state, host),
            _ => {
                self.waiting = Some(work);
                let files = unsaved.map(|(_, files)| files).unwrap_or_default();
                host.requests.push(Request::Save(files));
            }
        }
    }

    pub(crate) fn saves_ended(&mut self, state: &mut DialogueState, host: &mut Host) {
        let Some((work, path)) = self.waiting.take().zip(host.path) else {
            return;
        };
        match unsaved::around(path, state, host).first() {
            None => self.carry_out(work, path, state, host),
            Some(file) => {
                let message = tr!("locale-stopped-unsaved", file = file_name(file));
                host.toast(Severity::Warning, message);
            }
        }
    }

    fn carry_out(&mut self, work: Work, path: &Path, state: &mut DialogueState, host: &mut Host) {
        let (project, versions) = (Project::around(path), host.versions());
        match work {
            Work::AskForTable(command) => {
                let table = match command == FileCommand::ExportLines {
                    true => tables::to_write(&project),
                    false => tables::to_read(&project),
                };
                host.requests.push(Request::Path(command.command(), table));
            }
            Work::Export(table) => self.tables.export(project, table, host),
            Work::Import(table) => self.tables.import(project, table, state, host),
            Work::AddLanguage(locale) if !project.has_languages() => {
                let moved = project.own_file_in(&locale);
                host.requests.push(Request::Move(moved));
            }
            Work::AddLanguage(locale) => self.start(host, move || {
                project.add_language(&locale, Batch::new(&versions))?;
                Ok(Done::Say(tr!("locale-added", locale = locale)))
            }),
            Work::NameSource(locale) => self.start(host, move || {
                project.name_source(&locale, Batch::new(&versions))?;
                Ok(Done::Say(tr!("locale-source-named", locale = locale)))
            }),
            Work::RemoveBom => state.remove_bom(),
        }
    }

    pub(crate) fn question_ui(
        &mut self,
        context: &Context,
        state: &DialogueState,
        host: &mut Host,
    ) {
        self.tables.review_ui(context, state, host);
        let Some(question) = self.question.take() else {
            return;
        };
        let target = export::path_beside(&question.path);
        match dialogs::replace(context, &target) {
            Outcome::StillOpen => self.question = Some(question),
            Outcome::Cancelled => {}
            Outcome::Chosen(()) => {
                let (Question { path, json, source }, versions) = (question, host.versions());
                self.start(host, move || {
                    match export::write(&path, &json, Replacing::Chosen, &versions) {
                        Ok(warning) => Ok(Done::Compiled(source, warning)),
                        Err(error) => Err(not_exported(
                            &target,
                            error.into_problem_of(&target).message,
                        )),
                    }
                });
            }
        }
    }

    /// `shows_all` says whether the other languages are in view.
    pub(crate) fn banners_ui(
        &mut self,
        ui: &mut Ui,
        shows_all: bool,
        state: &DialogueState,
        host: &mut Host,
    ) {
        unsaved::other_languages_ui(ui, shows_all, state, host);
        let Some(source) = self.offered_source.clone() else {
            return;
        };
        banner_ui(ui, |ui| {
            ui.label(tr!("dialogue-has-source", file = file_name(&source)));
            if controls::primary_button(ui, &tr!("dialogue-open-source")).clicked() {
                host.requests.push(Request::Open(source));
            }
            if ui.button(tr!("dialogue-edit-compiled")).clicked() {
                self.offered_source = None;
            }
        });
    }
}
