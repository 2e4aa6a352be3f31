//! Work on the files around this one: its `.mortared`, its source, and the table of lines.

use std::path::{Path, PathBuf};

use egui::{Context, Frame, RichText, ScrollArea, Ui};

use super::preview::remark;
use super::{DialogueEditor, commands};
use crate::commands::Command;
use crate::dialogue::export::{self, Exported};
use crate::dialogue::locale::Project;
use crate::dialogue::locale::import::Import;
use crate::dialogue::{Dialogue, SOURCE};
use crate::document::Severity;
use crate::document::disk::file_name;
use crate::document::job::Job;
use crate::document::text::Text;
use crate::document::writing::Replacing;
use crate::tr;
use crate::widgets::dialog::{self, Outcome};
use crate::widgets::editor::{Host, Request, Wanted};
use crate::widgets::theme::{Hue, Theme};

/// Changes and notices that the import dialog lays out. A count stands for the rest.
const MAX_LISTED: usize = 300;

/// What background work on files comes back with.
enum Done {
    Open(PathBuf),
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
    Import(Import),
}

#[derive(Default)]
pub(super) struct Files {
    jobs: Vec<Job<Result<Done, String>>>,
    question: Option<Question>,
    /// The source as it was opened, or last compiled on saving.
    pub compiled_from: Option<Text>,
    /// A save has come while the one before was still being compiled.
    is_compile_due: bool,
    /// The source beside an open `.mortared`, until the user has answered.
    pub offered_source: Option<PathBuf>,
}

impl Files {
    pub fn is_busy(&self) -> bool {
        !self.jobs.is_empty()
    }

    fn start(&mut self, host: &Host, work: impl FnOnce() -> Result<Done, String> + Send + 'static) {
        self.jobs.push(Job::spawn(host.waker, |_| work()));
    }
}

impl DialogueEditor {
    pub(super) fn look_around(&mut self, host: &Host) {
        match &self.dialogue {
            Dialogue::Source(document) => {
                self.files.compiled_from = Some(document.model().text().clone())
            }
            Dialogue::Compiled(_) => {
                self.files.offered_source = host
                    .path
                    .map(|path| path.with_extension(SOURCE.extension))
                    .filter(|path| Some(&**path) != host.path && path.is_file())
            }
        }
    }

    pub(super) fn compile_after_save(&mut self, host: &Host) {
        let (Dialogue::Source(document), Some(path)) = (&self.dialogue, host.path) else {
            return;
        };
        let (source, target) = (document.model().text().clone(), export::path_beside(path));
        self.files.is_compile_due = self.dialogue.side().export.on_save && self.files.is_busy();
        if !self.dialogue.side().export.on_save || self.files.is_busy() || target == path {
            return;
        }
        let earlier = self
            .files
            .compiled_from
            .clone()
            .unwrap_or_else(|| source.clone());
        let path = path.to_owned();
        let versions = host.versions();
        self.files.start(host, move || {
            match export::over_own_output(&source, &earlier, &path, &versions) {
                Ok(Exported::Written(warning)) => Ok(Done::Compiled(source, warning)),
                Ok(Exported::Withheld(json)) => {
                    Ok(Done::Ask(Question::Replace { path, json, source }))
                }
                Err(problem) => Err(tr!(
                    "dialogue-not-exported",
                    file = file_name(&target),
                    cause = problem.to_string()
                )),
            }
        });
    }

    pub(super) fn ask_for_table(&mut self, command: &'static Command, host: &mut Host) {
        let wanted = match host.path.filter(|_| !self.dialogue.document().is_dirty()) {
            None => return host.toast(Severity::Note, tr!("locale-save-first")),
            Some(_) if *command == commands::IMPORT_LINES => {
                Wanted::File(vec!["csv", "tsv", "txt"])
            }
            Some(_) => Wanted::NewFile {
                name: "lines.csv".to_owned(),
                extension: "csv",
            },
        };
        host.requests.push(Request::Path(command, wanted));
    }

    /// The first language is the dialogue's own, whose folder it moves into.
    pub(super) fn add_language(&mut self, locale: String, host: &mut Host) {
        let Some(path) = host.path.filter(|_| !self.dialogue.document().is_dirty()) else {
            return host.toast(Severity::Note, tr!("locale-save-first"));
        };
        match Project::around(path) {
            project if project.has_languages() => {
                let versions = host.versions();
                self.files.start(host, move || {
                    project.add_language(&locale, &versions).map(Done::Open)
                })
            }
            project => host
                .requests
                .push(Request::Move(project.own_file_in(&locale))),
        }
    }

    pub(super) fn use_table(&mut self, command: &Command, table: PathBuf, host: &Host) {
        let (Some(path), is_import) = (
            host.path.map(Path::to_owned),
            *command == commands::IMPORT_LINES,
        ) else {
            return;
        };
        let versions = host.versions();
        self.files
            .start(host, move || match Project::around(&path) {
                project if is_import => {
                    Import::plan(&project, &table).map(|import| Done::Ask(Question::Import(import)))
                }
                project => project.export(&table, &versions).map(|count| {
                    Done::Say(tr!(
                        "locale-exported",
                        count = count,
                        file = file_name(&table)
                    ))
                }),
            });
    }

    pub(super) fn poll_files(&mut self, host: &mut Host) {
        let mut results = Vec::new();
        self.files
            .jobs
            .retain(|job| job.poll().map(|result| results.push(result)).is_none());
        for result in results {
            self.languages.comparison.invalidate();
            match result.unwrap_or_else(|crash| Err(crash.message)) {
                Ok(Done::Open(path)) => host.requests.push(Request::Open(path)),
                Ok(Done::Say(message)) => host.toast(Severity::Note, message),
                Ok(Done::Compiled(source, warning)) => {
                    self.files.compiled_from = Some(source);
                    if let Some(warning) = warning {
                        host.toast(Severity::Error, warning);
                    }
                }
                Ok(Done::Ask(question)) => self.files.question = Some(question),
                Err(cause) => host.toast(Severity::Error, cause),
            }
            if self.files.is_compile_due {
                self.compile_after_save(host);
            }
        }
    }

    pub(super) fn question_ui(&mut self, context: &Context, host: &mut Host) {
        let Some(question) = self.files.question.take() else {
            return;
        };
        let outcome = match &question {
            Question::Import(import) => {
                dialog::modal(context, "import lines", 620.0, |ui| import_ui(ui, import))
            }
            Question::Replace { path, .. } => {
                dialog::modal(context, "replace compiled", 420.0, |ui| {
                    dialog::title_ui(
                        ui,
                        &tr!(
                            "dialogue-replace-title",
                            file = file_name(&export::path_beside(path))
                        ),
                    );
                    ui.label(tr!("dialogue-replace-text"));
                    dialog::buttons_ui(
                        ui,
                        [
                            (tr!("dialogue-replace-keep"), Outcome::Cancelled),
                            (tr!("dialogue-replace"), Outcome::Chosen(())),
                        ],
                    )
                })
            }
        };
        let versions = host.versions();
        match (outcome, question) {
            (Outcome::StillOpen, question) => self.files.question = Some(question),
            (Outcome::Cancelled, _) => {}
            (Outcome::Chosen(()), Question::Import(import)) => {
                self.files.start(host, move || {
                    import
                        .apply(&versions)
                        .map(|()| Done::Say(tr!("locale-imported", count = import.changes.len())))
                });
            }
            (Outcome::Chosen(()), Question::Replace { path, json, source }) => {
                self.files.start(host, move || {
                    let target = export::path_beside(&path);
                    match export::write(&path, &json, Replacing::Chosen, &versions) {
                        Ok(warning) => Ok(Done::Compiled(source, warning)),
                        Err(error) => {
                            let cause = error.into_problem_of(&target).message;
                            Err(tr!(
                                "dialogue-not-exported",
                                file = file_name(&target),
                                cause = cause
                            ))
                        }
                    }
                })
            }
        }
    }

    pub(super) fn source_offer_ui(&mut self, ui: &mut Ui, host: &mut Host) {
        let Some(source) = self.files.offered_source.clone() else {
            return;
        };
        Frame::new()
            .fill(Theme::of(ui).hue(Hue::Yellow).gamma_multiply(0.15))
            .inner_margin(8)
            .show(ui, |ui| {
                ui.set_width(ui.available_width());
                ui.horizontal_wrapped(|ui| {
                    ui.label(tr!("dialogue-has-source", file = file_name(&source)));
                    if crate::widgets::controls::primary_button(ui, &tr!("dialogue-open-source"))
                        .clicked()
                    {
                        host.requests.push(Request::Open(source));
                    }
                    self.files
                        .offered_source
                        .take_if(|_| ui.button(tr!("dialogue-edit-compiled")).clicked());
                });
            });
    }
}

fn import_ui(ui: &mut Ui, import: &Import) -> Outcome<()> {
    let theme = Theme::of(ui);
    dialog::title_ui(
        ui,
        &tr!("locale-import-title", count = import.changes.len()),
    );
    ScrollArea::vertical()
        .max_height(ui.content_rect().height() * 0.6)
        .auto_shrink([false, true])
        .show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            import
                .notices
                .iter()
                .take(MAX_LISTED)
                .for_each(|notice| remark(ui, theme.severity(Severity::Warning), notice));
            for change in import.changes.iter().take(MAX_LISTED) {
                ui.add_space(6.0);
                ui.label(
                    RichText::new(format!("{}  {}", change.file, change.id))
                        .small()
                        .color(theme.text_weak),
                );
                if !change.old.is_empty() {
                    ui.label(
                        RichText::new(&change.old)
                            .strikethrough()
                            .color(theme.text_weak),
                    );
                }
                ui.label(RichText::new(&change.new).color(theme.hue(Hue::Green)));
                change
                    .flags
                    .iter()
                    .for_each(|flag| remark(ui, theme.severity(Severity::Warning), flag));
            }
            let rest: usize = [import.notices.len(), import.changes.len()]
                .iter()
                .map(|count| count.saturating_sub(MAX_LISTED))
                .sum();
            if rest > 0 {
                ui.weak(tr!("locale-import-more", count = rest));
            }
        });
    match import.file_count() {
        0 => dialog::buttons_ui(ui, [(tr!("locale-import-close"), Outcome::Cancelled)]),
        count => dialog::buttons_ui(
            ui,
            [
                (
                    tr!("locale-import-apply", count = count),
                    Outcome::Chosen(()),
                ),
                (tr!("cancel"), Outcome::Cancelled),
            ],
        ),
    }
}
