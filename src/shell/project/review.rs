//! Reviewing a change to many files, and then making it.

use std::collections::HashMap;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use egui::Context;

use super::TabVersion;
use super::opening::{bare_project, read_project};
use crate::document::difference::{Difference, Mark};
use crate::document::disk::file_name;
use crate::document::job::{Cancellation, Job};
use crate::document::project::Project;
use crate::document::spot::Rewriting;
use crate::document::{Severity, StateId};
use crate::project::moving::{Move, Moves};
use crate::project::plan::{Drafts, FileChange, Plan, Rewrite};
use crate::shell::dialogs::{Dialog, Dialogs};
use crate::shell::difference_view;
use crate::shell::saving::SaveQueue;
use crate::shell::tab::{Tab, TabId};
use crate::shell::workspace::Workspace;
use crate::tr;
use crate::widgets::dialog::{Outcome, buttons_ui, modal, title_ui};
use crate::widgets::theme::Theme;

const MOST_ROWS: usize = 6000;
const MOST_REMARKS: usize = 5;
/// Most moves are planned sooner than this and need no answer. Their dialog would only flash.
const UNSEEN_PLANNING: Duration = Duration::from_millis(300);

/// Shows what a replace, a rename or a move would change.
pub struct Review {
    moving: Option<Moves>,
    /// That of a rename in code.
    title: Option<String>,
    planning: Option<Job<Result<Plan, String>>>,
    began: Instant,
    plan: Plan,
    /// Whether there is no plan, but only the reason for that.
    is_refused: bool,
    rows: Difference,
    root: Project,
    /// The open documents as they were when planning began.
    versions: HashMap<PathBuf, TabVersion>,
}

impl Review {
    pub fn start(
        workspace: &Workspace,
        moving: Option<Moves>,
        plan: impl FnOnce(Drafts, &Cancellation) -> Result<Plan, String> + Send + 'static,
    ) -> Self {
        let tabs = workspace.tabs.values();
        let drafts = tabs
            .clone()
            .filter_map(|tab| Some((tab.path.clone()?, tab.document()?.editor.document().fork())))
            .collect();
        let planning = Job::spawn(&workspace.services.waker, move |cancellation| {
            plan(drafts, cancellation)
        });
        Self {
            moving,
            title: None,
            planning: Some(planning),
            began: Instant::now(),
            plan: Plan::default(),
            is_refused: false,
            rows: Difference::default(),
            root: bare_project(workspace),
            versions: tabs
                .filter_map(|tab| Some((tab.path.clone()?, TabVersion::of(tab)?)))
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
        if self.rows.rows.len() == MOST_ROWS {
            self.rows.rows.push((Mark::Heading, tr!("difference-more")));
        }
    }

    pub fn show(&mut self, context: &Context) -> Outcome<Approved> {
        self.ask(context).map(|changes_files| Approved {
            moving: self.moving.take(),
            title: self.title.take(),
            changes: if changes_files {
                std::mem::take(&mut self.plan.changes)
            } else {
                Vec::new()
            },
            versions: std::mem::take(&mut self.versions),
        })
    }

    /// Gives whether to make the changes in files, and not only the move.
    fn ask(&mut self, context: &Context) -> Outcome<bool> {
        if let Some(plan) = Job::take_finished(&mut self.planning) {
            self.take_plan(plan.unwrap_or_else(|crash| Err(crash.message)));
            if self.moving.is_some() && self.plan.changes.is_empty() && self.plan.remarks.is_empty()
            {
                return Outcome::Chosen(true);
            }
        }
        if self.is_busy() && self.moving.is_some() && self.began.elapsed() < UNSEEN_PLANNING {
            context.request_repaint_after(UNSEEN_PLANNING);
            return Outcome::StillOpen;
        }
        modal(context, "review", 620.0, |ui| {
            let count = self.plan.changes.len();
            let cancel = (tr!("cancel"), Outcome::Cancelled);
            if self.is_busy() {
                title_ui(ui, &tr!("review-looking"));
                ui.spinner();
                return buttons_ui(ui, [cancel]);
            }
            title_ui(
                ui,
                &match self.moving.as_ref().map(|moves| &moves.0[..]) {
                    Some([Move { from, to }]) => {
                        tr!(
                            "review-move-title",
                            from = self.root.name_of(from),
                            to = self.root.name_of(to)
                        )
                    }
                    Some(moves) => tr!("review-moves-title", count = moves.len()),
                    None => self
                        .title
                        .clone()
                        .unwrap_or_else(|| tr!("review-replace-title", count = count)),
                },
            );
            for (path, remark) in self.plan.remarks.iter().take(MOST_REMARKS) {
                let file = self.root.name_of(path);
                let text = if file.is_empty() {
                    remark.clone()
                } else {
                    format!("{file}: {remark}")
                };
                ui.colored_label(Theme::of(ui).severity_colour(Severity::Warning), text);
            }
            if self.plan.remarks.len() > MOST_REMARKS {
                let more = self.plan.remarks.len() - MOST_REMARKS;
                ui.weak(tr!("review-more-remarks", count = more));
            }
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
                (None, _) if self.title.is_some() => vec![(tr!("files-rename-button"), true)],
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

/// Shows what refers to a file or a folder before it is moved.
pub fn review_move(moving: Move, workspace: &mut Workspace, dialogs: &mut Dialogs) {
    if let Some(refusal) = moving.refusal() {
        let message = format!("{}: {refusal}", file_name(&moving.to));
        workspace.services.toast(Severity::Error, message);
        return;
    }
    review_moves(Moves(vec![moving]), workspace, dialogs);
}

pub fn review_moves(moving: Moves, workspace: &mut Workspace, dialogs: &mut Dialogs) {
    let Some(project) = read_project(workspace) else {
        return;
    };
    workspace.session.folder = Some(project.root.clone());
    let planned = moving.clone();
    let review = Review::start(workspace, Some(moving), move |drafts, cancellation| {
        planned.plan(&project, drafts, cancellation)
    });
    dialogs.open(Dialog::Review(Box::new(review)));
}

/// Shows the edits that an editor has worked out for several files.
pub fn review_rewriting(rewriting: Rewriting, workspace: &Workspace, dialogs: &mut Dialogs) {
    let title = Some(rewriting.title.clone());
    let review = Review::start(workspace, None, |drafts, _| {
        crate::project::rewriting::plan(rewriting, drafts)
    });
    dialogs.open(Dialog::Review(Box::new(Review { title, ..review })));
}

/// What the user has agreed to in a [`Review`].
pub struct Approved {
    moving: Option<Moves>,
    title: Option<String>,
    changes: Vec<FileChange>,
    /// The open documents as they were when planning began.
    versions: HashMap<PathBuf, TabVersion>,
}

impl Approved {
    /// If it moves a file or a folder, gives its new path.
    pub(crate) fn carry_out(
        mut self,
        workspace: &mut Workspace,
        rewritten: &mut RewrittenTabs,
    ) -> Option<PathBuf> {
        let is_current = |FileChange { path, .. }: &FileChange| {
            workspace.tab_at(path).and_then(TabVersion::of) == self.versions.get(path).copied()
        };
        if !self.changes.iter().all(is_current) || workspace.is_saving() {
            workspace
                .services
                .toast(Severity::Error, tr!("review-overtaken"));
            return None;
        }
        let label = match &self.moving {
            Some(moving) => {
                let steps = match moving.make() {
                    Ok(steps) => steps,
                    Err(message) => {
                        workspace.services.toast(Severity::Error, message);
                        return None;
                    }
                };
                for moves in steps {
                    for one in &moves.0 {
                        workspace.services.versions().follow(&one.from, &one.to);
                        workspace.follow_move(one);
                    }
                    for change in &mut self.changes {
                        change.path = moves.applied_to(&change.path);
                    }
                    let languages = moves.languages().join(", ");
                    if !languages.is_empty() {
                        let message = tr!("files-languages-followed", languages = languages);
                        workspace.services.toast(Severity::Note, message);
                    }
                }
                tr!("review-step-move")
            }
            None => self.title.unwrap_or_else(|| tr!("review-step-replace")),
        };
        rewrite(self.changes, &label, workspace, rewritten);
        Some(self.moving?.0.pop()?.to)
    }
}

/// Changes open documents as a step named `label`, and writes the other files in the background.
fn rewrite(
    mut changes: Vec<FileChange>,
    label: &str,
    workspace: &mut Workspace,
    rewritten: &mut RewrittenTabs,
) {
    // A chart's save brings its info file up to date too, so the files that are no documents come
    // after it.
    changes.sort_by_key(|change| matches!(change.rewrite, Rewrite::Asset(_)));
    let mut closed = Vec::new();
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
        let Some(tab) = workspace.tab_at_mut(&path) else {
            continue;
        };
        let id = tab.id;
        let was_clean = !tab.is_dirty();
        let Some(open) = tab.document_mut() else {
            continue;
        };
        open.editor
            .document_mut()
            .absorb(label.to_owned(), document);
        // A clean tab is saved, as its file would have been. The user's own work is theirs to save.
        if was_clean {
            rewritten.0.push((id, open.editor.document().state()));
        }
    }
    let versions = workspace.services.versions();
    workspace.services.write_in_turn(move || {
        let mut failures: Vec<String> = closed
            .iter()
            .filter_map(|change| change.write(&versions).err())
            .collect();
        failures.truncate(MOST_REMARKS);
        (!failures.is_empty()).then(|| failures.join("\n"))
    });
}

/// The tabs that a review has changed and is yet to save, each with the state that it left them in.
#[derive(Default)]
pub struct RewrittenTabs(Vec<(TabId, StateId)>);

impl RewrittenTabs {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Waits until the review's other files are written, because a chart's save may write one of
    /// those too. A tab that the user has edited meanwhile is theirs to save.
    pub(crate) fn save_when_ready(&mut self, workspace: &Workspace, saves: &mut SaveQueue) {
        if workspace.services.is_writing() {
            return;
        }
        for (id, state) in self.0.drain(..) {
            let open = workspace.tabs.get(&id).and_then(Tab::document);
            if open.is_some_and(|open| open.editor.document().state() == state) {
                saves.add([id]);
            }
        }
    }
}
