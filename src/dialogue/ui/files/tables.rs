//! Exports and imports the table of lines, in the background with progress and Cancel.

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, TryRecvError};

use egui::Context;

use super::review::Review;
use crate::dialogue::editing::DialogueState;
use crate::dialogue::locale::Project;
use crate::dialogue::locale::table::{self, Export, Import, Imported, Watch};
use crate::document::Severity;
use crate::document::disk::file_name;
use crate::document::job::{Job, discard};
use crate::document::operation::Operable;
use crate::document::progress::Progress;
use crate::document::writing::Batch;
use crate::tr;
use crate::widgets::dialog::Outcome;
use crate::widgets::editor::{Host, Request, Wanted};
use crate::widgets::long_tasks::{LongTask, LongTasks};

enum Done {
    Exported(String),
    Read(Box<Import>),
    /// With the number of its lines.
    Ready(Imported, usize),
}

#[derive(Default)]
pub(super) struct Tables {
    running: Vec<Receiver<Done>>,
    review: Option<Review>,
    /// The name of the table that is being imported.
    table: String,
    /// The version of the document that it was compared with.
    compared_with: u64,
}

/// The table is for all languages, so it is offered beside their folders.
pub(super) fn to_write(project: &Project) -> Wanted {
    let extension = table::EXTENSIONS[0];
    let path = project.root().join("lines");
    Wanted::NewFile {
        name: path.with_extension(extension).display().to_string(),
        extension,
    }
}

pub(super) fn to_read(project: &Project) -> Wanted {
    let folder = project.root().to_owned();
    Wanted::FileIn(folder, vec!["xlsx", "csv", "tsv", "txt"])
}

impl Tables {
    pub fn is_busy(&self) -> bool {
        !self.running.is_empty()
    }

    fn start(
        &mut self,
        title: String,
        host: &mut Host,
        work: impl FnOnce(&Watch) -> Result<Done, String> + Send + 'static,
    ) {
        let (sender, receiver) = mpsc::channel();
        let progress = Progress::default();
        let reported = progress.clone();
        let job = Job::spawn(host.waker, move |cancellation| {
            let watch = Watch {
                progress: reported,
                cancellation: cancellation.clone(),
            };
            match work(&watch) {
                Err(cause) => return vec![(Severity::Error, cause)],
                Ok(_) if cancellation.is_requested() => {}
                Ok(done) => drop(sender.send(done)),
            }
            Vec::new()
        });
        self.running.push(receiver);
        host.shared.get::<LongTasks>().add(LongTask {
            title,
            progress,
            job,
        });
    }

    pub fn export(&mut self, project: Project, table: PathBuf, host: &mut Host) {
        let (file, versions) = (file_name(&table), host.versions());
        self.start(tr!("locale-exporting", file = &file), host, move |watch| {
            let wanted = Export {
                table: &table,
                first: None,
                may_replace: true,
            };
            let count = table::export(&project, &wanted, Batch::new(&versions), watch)?;
            Ok(Done::Exported(tr!(
                "locale-exported",
                count = count,
                file = file
            )))
        });
    }

    pub fn import(
        &mut self,
        project: Project,
        table: PathBuf,
        state: &DialogueState,
        host: &mut Host,
    ) {
        self.table = file_name(&table);
        self.compared_with = state.document().version();
        self.start(
            tr!("locale-importing", file = &self.table),
            host,
            move |watch| {
                Import::plan(&project, &table, watch).map(|import| Done::Read(import.into()))
            },
        );
    }

    /// Returns whether some work has ended.
    pub fn update(&mut self, state: &mut DialogueState, host: &mut Host) -> bool {
        let count = self.running.len();
        let mut results = Vec::new();
        self.running.retain(|receiver| {
            let received = receiver.try_recv();
            let is_running = matches!(received, Err(TryRecvError::Empty));
            results.extend(received);
            is_running
        });
        for done in results {
            match done {
                Done::Exported(message) => host.toast(Severity::Note, message),
                Done::Read(import) => self.review = Some(Review::new(*import)),
                Done::Ready(..) if state.document().version() != self.compared_with => {
                    host.toast(Severity::Warning, tr!("locale-import-overtaken"));
                }
                Done::Ready(imported, count) => {
                    let title = tr!("locale-importing", file = &self.table);
                    state.operate(title, state.whole_size().max(count), move |state| {
                        if state.import(imported) {
                            let message = tr!("locale-imported", count = count);
                            state.attention.tell(Severity::Note, message);
                            state.attention.wants_save = true;
                        }
                    });
                }
            }
        }
        if std::mem::take(&mut state.attention.wants_save) {
            let this_tab = Vec::from_iter(host.path.map(PathBuf::from));
            host.requests.push(Request::Save(this_tab));
        }
        self.running.len() < count
    }

    pub fn review_ui(&mut self, context: &Context, state: &DialogueState, host: &mut Host) {
        let Some(mut review) = self.review.take() else {
            return;
        };
        match review.show(context) {
            Outcome::StillOpen => self.review = Some(review),
            Outcome::Cancelled => discard(review),
            Outcome::Chosen(()) => {
                let (draft, versions) = (state.for_comparing(), host.versions());
                self.start(
                    tr!("locale-importing", file = &self.table),
                    host,
                    move |watch| {
                        let imported =
                            review
                                .import
                                .as_edit(&draft, Batch::new(&versions), watch)?;
                        Ok(Done::Ready(imported, review.import.ticked().count()))
                    },
                );
            }
        }
    }
}
