//! Work on the files around this one: its `.mortared`, its source, and the table of lines.

mod dialogs;
mod review;

use std::path::{Path, PathBuf};

use egui::{Context, Frame, Ui};

use self::review::Review;
use crate::commands::CommandState;
use crate::dialogue::editing::{DialogueState, View};
use crate::dialogue::export::{self, Exported};
use crate::dialogue::locale::Project;
use crate::dialogue::locale::table::{self, Export, Import};
use crate::dialogue::{COMPILED, SOURCE};
use crate::document::Severity;
use crate::document::disk::file_name;
use crate::document::job::Job;
use crate::document::text::Text;
use crate::document::writing::{Batch, Replacing};
use crate::tr;
use crate::widgets::controls;
use crate::widgets::dialog::Outcome;
use crate::widgets::editor::{Host, Request, Wanted};
use crate::widgets::theme::{Hue, Theme};

crate::commands! {
    pub(super) enum FileCommand {
        [
            Export = ("dialogue-export", [], ICON_FILE_EXPORT),
            ExportOnSave = ("dialogue-export-on-save", [], ICON_SYNC),
            ToSource = ("dialogue-to-source", [], ICON_CODE),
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
            Self::AddLanguage | Self::ExportLines | Self::ImportLines => CommandState::Enabled,
        }
    }

    pub fn run(self, state: &mut DialogueState, host: &mut Host) {
        match self {
            Self::Export => host.requests.push(Request::Export(&COMPILED)),
            Self::ExportOnSave => state.toggle_export_on_save(),
            Self::ToSource => host.requests.push(Request::Export(&SOURCE)),
            Self::AddLanguage => {
                state.attention.view = Some(View::Languages);
                state.attention.is_adding_language = true;
            }
            Self::ExportLines => {
                let table = Wanted::NewFile {
                    name: format!("lines.{}", table::EXTENSIONS[0]),
                    extension: table::EXTENSIONS[0],
                };
                self.ask_for(table, state, host);
            }
            Self::ImportLines => {
                self.ask_for(Wanted::File(vec!["xlsx", "csv", "tsv", "txt"]), state, host);
            }
        }
    }

    fn ask_for(self, table: Wanted, state: &DialogueState, host: &mut Host) {
        if saved_path(state, host).is_some() {
            host.requests.push(Request::Path(self.command(), table));
        }
    }
}

/// Work on translations reads the file from the disk. If that is behind, the user is told to save.
fn saved_path<'a>(state: &DialogueState, host: &mut Host<'a>) -> Option<&'a Path> {
    let path = host.path.filter(|_| !state.document().is_dirty());
    if path.is_none() {
        host.toast(Severity::Note, tr!("locale-save-first"));
    }
    path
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

enum Question {
    /// Whether to replace the `.mortared` beside the source file at `path`.
    Replace {
        path: PathBuf,
        json: String,
        source: Text,
    },
    Import(Box<Review>),
}

pub(super) struct Files {
    jobs: Vec<Job<Result<Done, String>>>,
    question: Option<Question>,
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
            compiled_from: state.script().map(|script| script.text().clone()),
            is_compile_due: false,
            is_to_look_for_source: !state.is_source(),
            offered_source: None,
        }
    }

    pub fn is_busy(&self) -> bool {
        !self.jobs.is_empty()
    }

    fn start(&mut self, host: &Host, work: impl FnOnce() -> Result<Done, String> + Send + 'static) {
        self.jobs.push(Job::spawn(host.waker, |_| work()));
    }

    /// Returns whether some work has ended, which may have changed a translation.
    pub fn update(&mut self, state: &DialogueState, host: &mut Host) -> bool {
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
        has_ended
    }

    pub(crate) fn compile_after_save(&mut self, state: &DialogueState, host: &Host) {
        let (Some(script), Some(path)) = (state.script(), host.path) else {
            return;
        };
        let is_wanted = state.side().export.on_save;
        let target = export::path_beside(path);
        self.is_compile_due = is_wanted && self.is_busy();
        if !is_wanted || self.is_busy() || target == path {
            return;
        }
        let source = script.text().clone();
        let earlier = self.compiled_from.as_ref().unwrap_or(&source).clone();
        let path = path.to_owned();
        let versions = host.versions();
        self.start(host, move || {
            match export::over_own_output(&source, &earlier, &path, &versions) {
                Ok(Exported::Written(warning)) => Ok(Done::Compiled(source, warning)),
                Ok(Exported::Withheld(json)) => {
                    Ok(Done::Ask(Question::Replace { path, json, source }))
                }
                Err(problem) => Err(not_exported(&target, problem.to_string())),
            }
        });
    }

    /// The first language to be added is that of the dialogue itself, which moves into its folder.
    pub fn add_language(&mut self, locale: String, state: &DialogueState, host: &mut Host) {
        let Some(path) = saved_path(state, host) else {
            return;
        };
        let project = Project::around(path);
        if project.has_languages() {
            let versions = host.versions();
            self.start(host, move || {
                project.add_language(&locale, Batch::new(&versions))?;
                Ok(Done::Say(tr!("locale-added", locale = locale)))
            });
        } else {
            host.requests
                .push(Request::Move(project.own_file_in(&locale)));
        }
    }

    pub fn name_source(&mut self, locale: String, state: &DialogueState, host: &mut Host) {
        let Some(path) = saved_path(state, host).map(Path::to_owned) else {
            return;
        };
        let versions = host.versions();
        self.start(host, move || {
            Project::around(&path).name_source(&locale, Batch::new(&versions))?;
            Ok(Done::Say(tr!("locale-source-named", locale = locale)))
        });
    }

    /// Goes on with the command that asked the user for a table.
    pub(crate) fn use_table(&mut self, command: FileCommand, table: PathBuf, host: &Host) {
        let Some(path) = host.path.map(Path::to_owned) else {
            return;
        };
        let versions = host.versions();
        match command {
            FileCommand::ImportLines => self.start(host, move || {
                let import = Import::plan(&Project::around(&path), &table)?;
                Ok(Done::Ask(Question::Import(Review::new(import).into())))
            }),
            FileCommand::ExportLines => self.start(host, move || {
                let wanted = Export {
                    table: &table,
                    first: None,
                    may_replace: true,
                };
                let count = table::export(&Project::around(&path), &wanted, Batch::new(&versions))?;
                Ok(Done::Say(tr!(
                    "locale-exported",
                    count = count,
                    file = file_name(&table)
                )))
            }),
            FileCommand::Export
            | FileCommand::ExportOnSave
            | FileCommand::ToSource
            | FileCommand::AddLanguage => {}
        }
    }

    pub(crate) fn question_ui(&mut self, context: &Context, host: &Host) {
        let Some(mut question) = self.question.take() else {
            return;
        };
        let outcome = match &mut question {
            Question::Import(review) => review.show(context),
            Question::Replace { path, .. } => dialogs::replace(context, &export::path_beside(path)),
        };
        let versions = host.versions();
        match (outcome, question) {
            (Outcome::StillOpen, question) => self.question = Some(question),
            (Outcome::Cancelled, _) => {}
            (Outcome::Chosen(()), Question::Import(review)) => self.start(host, move || {
                review.import.apply(Batch::new(&versions))?;
                Ok(Done::Say(tr!(
                    "locale-imported",
                    count = review.import.ticked().count()
                )))
            }),
            (Outcome::Chosen(()), Question::Replace { path, json, source }) => {
                self.start(host, move || {
                    let target = export::path_beside(&path);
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

    pub(crate) fn source_offer_ui(&mut self, ui: &mut Ui, host: &mut Host) {
        let Some(source) = self.offered_source.clone() else {
            return;
        };
        let fill = Theme::of(ui).hue(Hue::Yellow).gamma_multiply(0.15);
        Frame::new().fill(fill).inner_margin(8).show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.horizontal_wrapped(|ui| {
                ui.label(tr!("dialogue-has-source", file = file_name(&source)));
                if controls::primary_button(ui, &tr!("dialogue-open-source")).clicked() {
                    host.requests.push(Request::Open(source));
                }
                if ui.button(tr!("dialogue-edit-compiled")).clicked() {
                    self.offered_source = None;
                }
            });
        });
    }
}
