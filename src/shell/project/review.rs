//! Reviewing a change to many files, and then making it.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use egui::Context;

use crate::document::Severity;
use crate::document::difference::{Difference, Mark};
use crate::document::disk::file_name;
use crate::document::job::{Cancellation, Job};
use crate::document::project::Project;
use crate::project::moving::Move;
use crate::project::plan::{Drafts, FileChange, Plan, Rewrite};
use crate::shell::dialogs::Dialog;
use crate::shell::tab::TabId;
use crate::shell::{App, difference_view};
use crate::tr;
use crate::widgets::dialog::{Outcome, buttons_ui, modal, title_ui};
use crate::widgets::theme::Theme;

const MOST_ROWS: usize = 6000;

/// Shows what a replace or a move would change.
pub struct Review {
    moving: Option<Move>,
    planning: Option<Job<Result<Plan, String>>>,
    plan: Plan,
    /// Whether there is no plan, but only the reason for that.
    is_refused: bool,
    rows: Difference,
    root: Project,
    /// The tab and the version of each open document when planning began.
    versions: HashMap<PathBuf, (TabId, u64)>,
}

impl Review {
    pub fn start(
        app: &App,
        moving: Option<Move>,
        plan: impl FnOnce(Drafts, &Cancellation) -> Result<Plan, String> + Send + 'static,
    ) -> Self {
        let open = || {
            app.workspace.tabs.values().filter_map(|tab| {
                Some((tab.path.clone()?, tab.id, tab.document()?.editor.document()))
            })
        };
        let drafts = open()
            .map(|(path, _, document)| (path, document.fork()))
            .collect();
        Self {
            moving,
            planning: Some(Job::spawn(
                &app.workspace.services.waker,
                move |cancellation| plan(drafts, cancellation),
            )),
            plan: Plan::default(),
            is_refused: false,
            rows: Difference::default(),
            root: Project {
                root: app.tree_root().map(Path::to_owned).unwrap_or_default(),
                ..Project::default()
            },
            versions: open()
                .map(|(path, tab, document)| (path, (tab, document.version())))
                .collect(),
        }
    }

    pub fn is_busy(&self) -> bool {
        self.planning.is_some()
    }

    fn take_plan(&mut self, plan: Result<Plan, String>) {
        self.is_refused = plan.is_err();
        self.plan = plan.unwrap_or_else(|cause| Plan {
            remarks: vec![(self.root.root.clone(), cause)],
            ..Plan::default()
        });
        let rows = self
            .plan
            .changes
            .iter()
            .flat_map(|FileChange { path, lines, .. }| {
                let lines = lines
                    .iter()
                    .flat_map(|[old, new]| [(Mark::OnlyOld, old), (Mark::OnlyNew, new)]);
                let lines = lines.map(|(mark, text)| {
                    (
                        mark,
                        text[..text.floor_char_boundary(400)].replace('\n', " "),
                    )
                });
                std::iter::once((Mark::Heading, self.root.name_of(path))).chain(lines)
            });
        self.rows.rows = rows.take(MOST_ROWS).collect();
        self.rows.rows.extend(
            (self.rows.rows.len() == MOST_ROWS).then(|| (Mark::Heading, tr!("difference-more"))),
        );
    }

    /// Gives whether to change the files too.
    pub fn show(&mut self, context: &Context) -> Outcome<bool> {
        if let Some(plan) = Job::take_finished(&mut self.planning) {
            self.take_plan(plan.unwrap_or_else(|crash| Err(crash.message)));
            if self.moving.is_some() && self.plan.changes.is_empty() && self.plan.remarks.is_empty()
            {
                return Outcome::Chosen(true);
            }
        }
        modal(context, "review", 620.0, |ui| {
            let (count, cancel) = (self.plan.changes.len(), (tr!("cancel"), Outcome::Cancelled));
            if self.is_busy() {
                title_ui(ui, &tr!("review-looking"));
                ui.spinner();
                return buttons_ui(ui, [cancel]);
            }
            title_ui(
                ui,
                &match &self.moving {
                    Some(Move { from, to }) => {
                        tr!(
                            "review-move-title",
                            from = self.root.name_of(from),
                            to = self.root.name_of(to)
                        )
                    }
                    None => tr!("review-replace-title", count = count),
                },
            );
            for (path, remark) in self.plan.remarks.iter().take(5) {
                let file = self.root.name_of(path);
                let text = if file.is_empty() {
                    remark.clone()
                } else {
                    format!("{file}: {remark}")
                };
                ui.colored_label(Theme::of(ui).severity(Severity::Warning).1, text);
            }
            (self.plan.remarks.len() > 5).then(|| {
                ui.weak(tr!(
                    "review-more-remarks",
                    count = self.plan.remarks.len() - 5
                ))
            });
            if count > 0 {
                ui.weak(tr!("review-advice"));
                difference_view::show(
                    ui,
                    &self.rows,
                    [&tr!("review-now"), &tr!("review-after")],
                    ui.content_rect().height() * 0.4,
                );
            }
            let answers = match (&self.moving, count) {
                _ if self.is_refused => vec![],
                (None, 0) => vec![],
                (None, _) => vec![(tr!("review-replace"), true)],
                (Some(_), 0) => vec![(tr!("files-rename-button"), false)],
                (Some(_), _) => vec![
                    (tr!("review-move", count = count), true),
                    (tr!("review-move-only"), false),
                ],
            };
            buttons_ui(
                ui,
                answers
                    .into_iter()
                    .map(|(label, answer)| (label, Outcome::Chosen(answer)))
                    .chain([cancel]),
            )
        })
    }
}

impl App {
    pub(in crate::shell) fn review_move(&mut self, moving: Move) {
        if let Some(refusal) = moving.refusal() {
            return self.toasts.add(
                Severity::Error,
                format!("{}: {refusal}", file_name(&moving.to)),
            );
        }
        let Some(project) = self.read_project() else {
            return;
        };
        self.session.folder = Some(project.root.clone());
        let planned = moving.clone();
        let review = Review::start(self, Some(moving), move |drafts, cancellation| {
            planned.plan(&project, drafts, cancellation)
        });
        self.dialog = Some(Dialog::Review(Box::new(review)));
    }

    pub(in crate::shell) fn carry_out(&mut self, review: &mut Review, changes_files: bool) {
        let mut changes = std::mem::take(&mut review.plan.changes);
        changes.retain(|_| changes_files);
        let is_current = |path: &PathBuf| {
            let tab = self
                .workspace
                .tab_of(path)
                .and_then(|id| self.workspace.tabs.get(&id));
            tab.and_then(|tab| Some((tab.id, tab.document()?.editor.document().version())))
                == review.versions.get(path).copied()
        };
        if !changes.iter().all(|change| is_current(&change.path))
            || self.workspace.tabs.values().any(|tab| tab.is_saving())
        {
            return self.toasts.add(Severity::Error, tr!("review-overtaken"));
        }
        let versions = self.workspace.services.versions();
        if let Some(moving) = &review.moving {
            if let Err(error) = moving.make() {
                return self.toasts.add(
                    Severity::Error,
                    format!("{}: {error}", file_name(&moving.from)),
                );
            }
            versions.follow(&moving.from, &moving.to);
            self.workspace.follow_move(moving);
            self.file_tree.unfold_to(&moving.to);
            changes
                .iter_mut()
                .for_each(|change| change.path = moving.applied_to(&change.path));
        }
        // A chart's save brings its info file up to date too, so the files that are no documents
        // come after it.
        changes.sort_by_key(|change| matches!(change.rewrite, Rewrite::Asset(_)));
        let mut closed = Vec::new();
        let label = if review.moving.is_some() {
            tr!("review-step-move")
        } else {
            tr!("review-step-replace")
        };
        for change in changes {
            let FileChange {
                path,
                rewrite: Rewrite::Open(document),
                ..
            } = change
            else {
                closed.push(change);
                continue;
            };
            let Some(tab) = self
                .workspace
                .tab_of(&path)
                .and_then(|id| self.workspace.tabs.get_mut(&id))
            else {
                continue;
            };
            let (id, was_clean) = (tab.id, !tab.is_dirty());
            let Some(open) = tab.document_mut() else {
                continue;
            };
            open.editor.document_mut().absorb(label.clone(), document);
            // As if it had not been open. Work of the user's own is theirs to save.
            if was_clean {
                self.project
                    .rewritten_tabs
                    .push((id, open.editor.document().state()));
            }
        }
        self.workspace.services.write_in_turn(move || {
            let failures: Vec<String> = closed
                .iter()
                .filter_map(|change| change.write(&versions).err())
                .collect();
            (!failures.is_empty()).then(|| failures[..failures.len().min(5)].join("\n"))
        });
    }

    /// Saves the tabs that a review has changed once its other files are written, because a chart's
    /// save may write one of those too. A tab that the user has edited meanwhile is theirs to save.
    pub(super) fn save_rewritten_tabs(&mut self) {
        if self.workspace.services.writing.is_some() {
            return;
        }
        for (id, state) in std::mem::take(&mut self.project.rewritten_tabs) {
            let open = self.workspace.tabs.get(&id).and_then(|tab| tab.document());
            if open.is_some_and(|open| open.editor.document().state() == state) {
                self.save_tabs([id]);
            }
        }
    }
}
