//! Making, moving and trashing files, and reviewing a change to many before it is made.

use std::collections::HashMap;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use egui::{Context, Id, Key, TextEdit, Ui};

use super::{NEW_FILE, NEW_FOLDER, RENAME};
use crate::commands::Command;
use crate::document::difference::{Difference, Mark};
use crate::document::job::{Cancellation, Job};
use crate::document::project::Project;
use crate::document::versions::Versions;
use crate::document::{Severity, side_path};
use crate::project::moving::{Move, send_to_trash};
use crate::project::plan::{Drafts, FileChange, Plan};
use crate::shell::dialogs::{Dialog, keep_focus};
use crate::shell::tab::{TabId, file_name};
use crate::shell::{App, difference_view, kinds};
use crate::tr;
use crate::widgets::dialog::{Outcome, buttons_ui, is_pressed, modal, title_ui};
use crate::widgets::editor::EditorKind;
use crate::widgets::property;
use crate::widgets::theme::Theme;

const MOST_ROWS: usize = 6000;

pub enum Naming {
    File(&'static EditorKind),
    Folder,
    Move(PathBuf),
}

/// Asks for a path within the tree.
pub struct NameDialog {
    naming: Naming,
    root: Project,
    typed: String,
    is_new: bool,
}

impl NameDialog {
    fn target(&self) -> Result<PathBuf, String> {
        let typed = self.typed.trim();
        let name = typed.rsplit(['/', '\\']).next().unwrap_or_default();
        // The project may be checked out on Windows.
        if name.is_empty()
            || name.ends_with('.')
            || typed.contains(|own: char| own.is_control() || "<>:\"|?*".contains(own))
        {
            return Err(tr!("files-bad-name"));
        }
        let mut path =
            self.root.path(&typed[..typed.len() - name.len()]).map_err(|problem| problem.message)?.join(name);
        match &self.naming {
            Naming::File(kind) if path.extension().is_none() => drop(path.set_extension(kind.formats[0].extension)),
            Naming::Move(from) => return Move { from: from.clone(), to: path.clone() }.refusal().map_or(Ok(path), Err),
            _ => {}
        }
        path.symlink_metadata().map_or(Ok(path), |_| Err(tr!("files-name-taken")))
    }

    pub fn show(&mut self, context: &Context) -> Outcome<PathBuf> {
        modal(context, "name", 460.0, |ui| {
            title_ui(
                ui,
                &match &self.naming {
                    Naming::File(_) => tr!("files-new-file-title"),
                    Naming::Folder => tr!("files-new-folder-title"),
                    Naming::Move(from) => tr!("files-rename-title", name = file_name(from)),
                },
            );
            if let Naming::File(chosen) = &mut self.naming {
                ui.horizontal(|ui| {
                    for kind in kinds::all() {
                        ui.selectable_label(kind.name == chosen.name, tr!(kind.name)).clicked().then(|| *chosen = kind);
                    }
                });
            }
            let is_entered =
                ui.memory(|memory| memory.has_focus(Id::unique("file name"))) && is_pressed(ui, Key::Enter);
            let is_untouched = self.field_ui(ui);
            let target = self.target();
            match &target {
                Err(cause) if !is_untouched => ui.colored_label(Theme::of(ui).severity(Severity::Error).1, cause),
                _ => ui.weak(tr!("files-name-advice", folder = file_name(&self.root.root))),
            };
            let label =
                if matches!(self.naming, Naming::Move(_)) { tr!("files-rename-button") } else { tr!("files-create") };
            let answer = || target.clone().map_or(Outcome::StillOpen, Outcome::Chosen);
            let outcome = buttons_ui(ui, [(label, answer()), (tr!("cancel"), Outcome::Cancelled)]);
            if is_entered { answer() } else { outcome }
        })
    }

    /// Returns whether it still holds what it began with.
    fn field_ui(&mut self, ui: &mut Ui) -> bool {
        let id = Id::unique("file name");
        let had_focus = ui.memory(|memory| memory.has_focus(id));
        let field = ui.add(TextEdit::singleline(&mut self.typed).id(id).margin(6).desired_width(f32::INFINITY));
        keep_focus(ui, &field, &tr!("files-path"));
        if self.is_new && !had_focus {
            // The name without its folder and its extension, to be typed over.
            let start = self.typed.rfind('/').map_or(0, |slash| slash + 1);
            let end = self.typed[start..].rfind('.').map_or(self.typed.len(), |dot| start + dot);
            let [start, end] = [start, end].map(|byte| self.typed[..byte].chars().count());
            property::select(ui, id, start..end);
        }
        self.is_new &= !field.changed();
        self.is_new
    }
}

/// Shows what a replace or a move would change.
pub struct Review {
    moving: Option<Move>,
    planning: Option<Job<Result<Plan, String>>>,
    plan: Plan,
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
            app.workspace
                .tabs
                .values()
                .filter_map(|tab| Some((tab.path.clone()?, tab.id, tab.document()?.editor.document())))
        };
        let drafts = open().map(|(path, _, document)| (path, document.fork())).collect();
        Self {
            moving,
            planning: Some(Job::spawn(&app.workspace.services.waker, move |cancellation| plan(drafts, cancellation))),
            plan: Plan::default(),
            rows: Difference::default(),
            root: Project { root: app.tree_root().map(Path::to_owned).unwrap_or_default(), ..Project::default() },
            versions: open().map(|(path, tab, document)| (path, (tab, document.version()))).collect(),
        }
    }

    pub fn is_busy(&self) -> bool {
        self.planning.is_some()
    }

    fn take_plan(&mut self, plan: Result<Plan, String>) {
        self.plan =
            plan.unwrap_or_else(|cause| Plan { remarks: vec![(self.root.root.clone(), cause)], ..Plan::default() });
        let rows = self.plan.changes.iter().flat_map(|FileChange { path, lines, .. }| {
            let lines = lines.iter().flat_map(|[old, new]| [(Mark::OnlyOld, old), (Mark::OnlyNew, new)]);
            let lines = lines.map(|(mark, text)| (mark, text[..text.floor_char_boundary(400)].replace('\n', " ")));
            std::iter::once((Mark::Heading, self.root.name_of(path))).chain(lines)
        });
        self.rows.rows = rows.take(MOST_ROWS).collect();
        self.rows.rows.extend((self.rows.rows.len() == MOST_ROWS).then(|| (Mark::Heading, tr!("difference-more"))));
    }

    /// Gives whether to change the files too.
    pub fn show(&mut self, context: &Context) -> Outcome<bool> {
        if let Some(plan) = Job::take_finished(&mut self.planning) {
            self.take_plan(plan.unwrap_or_else(|crash| Err(crash.message)));
            if self.moving.is_some() && self.plan.changes.is_empty() && self.plan.remarks.is_empty() {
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
                        tr!("review-move-title", from = self.root.name_of(from), to = self.root.name_of(to))
                    }
                    None => tr!("review-replace-title", count = count),
                },
            );
            for (path, remark) in self.plan.remarks.iter().take(5) {
                ui.colored_label(
                    Theme::of(ui).severity(Severity::Warning).1,
                    format!("{}: {remark}", self.root.name_of(path)),
                );
            }
            (self.plan.remarks.len() > 5)
                .then(|| ui.weak(tr!("review-more-remarks", count = self.plan.remarks.len() - 5)));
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
                (None, 0) => vec![],
                (None, _) => vec![(tr!("review-replace"), true)],
                (Some(_), 0) => vec![(tr!("files-rename-button"), false)],
                (Some(_), _) => vec![(tr!("review-move", count = count), true), (tr!("review-move-only"), false)],
            };
            buttons_ui(ui, answers.into_iter().map(|(label, answer)| (label, Outcome::Chosen(answer))).chain([cancel]))
        })
    }
}

pub fn trash_ui(context: &Context, path: &Path) -> Outcome<()> {
    modal(context, "trash", 420.0, |ui| {
        title_ui(ui, &tr!("files-trash-title", name = file_name(path)));
        ui.label(tr!("files-trash-advice"));
        buttons_ui(ui, [(tr!("files-trash-button"), Outcome::Chosen(())), (tr!("cancel"), Outcome::Cancelled)])
    })
}

impl App {
    /// `path` is a file or a folder in the tree.
    pub(in crate::shell) fn run_file_command(&mut self, command: &Command, path: &Path) {
        let root = Project { root: self.tree_root().map(Path::to_owned).unwrap_or_default(), ..Project::default() };
        let folder = root.name_of(if path.is_dir() { path } else { path.parent().unwrap_or(path) });
        let inside = if folder.is_empty() { folder } else { folder + "/" };
        let kind =
            self.active_kind().and_then(|own| kinds::all().find(|kind| kind.name == own.name)).or(kinds::all().next());
        let (naming, typed) = match kind {
            Some(kind) if *command == NEW_FILE => (Naming::File(kind), inside),
            _ if *command == NEW_FOLDER => (Naming::Folder, inside),
            _ if *command == RENAME => (Naming::Move(path.to_owned()), root.name_of(path)),
            _ => return self.dialog = Some(Dialog::Trash(path.to_owned())),
        };
        self.session.folder = Some(root.root.clone());
        self.dialog = Some(Dialog::Name(Box::new(NameDialog { naming, root, typed, is_new: true })));
    }

    pub(in crate::shell) fn use_name(&mut self, dialog: &NameDialog, path: PathBuf) {
        let create = |kind: &EditorKind| {
            path.parent().map(fs::create_dir_all).transpose()?;
            fs::File::create_new(&path)?.write_all(kind.blank.as_bytes())
        };
        let named = || {
            kinds::all()
                .find(|kind| path.extension().is_some_and(|own| own != "json" && own == kind.formats[0].extension))
        };
        let made: io::Result<()> = match &dialog.naming {
            Naming::Move(from) => return self.review_move(Move { from: from.clone(), to: path }),
            Naming::Folder => fs::create_dir_all(&path),
            Naming::File(kind) => create(named().unwrap_or(kind)).map(|()| self.workspace.open(&path)),
        };
        self.file_tree.unfold_to(&path);
        made.unwrap_or_else(|error| self.toasts.add(Severity::Error, format!("{}: {error}", file_name(&path))));
    }

    pub(in crate::shell) fn review_move(&mut self, moving: Move) {
        if let Some(refusal) = moving.refusal() {
            return self.toasts.add(Severity::Error, format!("{}: {refusal}", file_name(&moving.to)));
        }
        let Some(project) = self.read_project() else { return };
        self.session.folder = Some(project.root.clone());
        let own = moving.clone();
        let review =
            Review::start(self, Some(moving), move |drafts, cancellation| Ok(own.plan(&project, drafts, cancellation)));
        self.dialog = Some(Dialog::Review(Box::new(review)));
    }

    pub(in crate::shell) fn carry_out(&mut self, review: &mut Review, changes_files: bool) {
        let mut changes = std::mem::take(&mut review.plan.changes);
        changes.retain(|_| changes_files);
        let is_current = |path: &PathBuf| {
            let tab = self.workspace.tab_of(path).and_then(|id| self.workspace.tabs.get(&id));
            tab.and_then(|tab| Some((tab.id, tab.document()?.editor.document().version())))
                == review.versions.get(path).copied()
        };
        if !changes.iter().all(|change| is_current(&change.path))
            || self.workspace.tabs.values().any(|tab| tab.is_saving())
        {
            return self.toasts.add(Severity::Error, tr!("review-overtaken"));
        }
        let versions = Versions::in_state_folder(&self.workspace.services.environment.state_folder);
        if let Some(moving) = &review.moving {
            if let Err(error) = moving.make() {
                return self.toasts.add(Severity::Error, format!("{}: {error}", file_name(&moving.from)));
            }
            versions.follow(&moving.from, &moving.to);
            self.workspace.follow_move(moving);
            self.file_tree.unfold_to(&moving.to);
            changes.iter_mut().for_each(|change| change.path = moving.applied_to(&change.path));
        }
        let (open, closed): (Vec<_>, Vec<_>) = changes.into_iter().partition(|change| change.fingerprint.is_none());
        let label = if review.moving.is_some() { tr!("review-step-move") } else { tr!("review-step-replace") };
        for FileChange { path, document, .. } in open {
            let Some(tab) = self.workspace.tab_of(&path).and_then(|id| self.workspace.tabs.get_mut(&id)) else {
                continue;
            };
            let (id, was_clean) = (tab.id, !tab.is_dirty());
            if let Some(own) = tab.document_mut() {
                own.editor.document_mut().absorb(label.clone(), document);
            }
            // As if it had not been open. Work of the user's own is theirs to save.
            self.save_tabs(was_clean.then_some(id));
        }
        self.workspace.services.write_in_turn(move || {
            let failures: Vec<String> = closed.iter().filter_map(|change| change.write(&versions).err()).collect();
            (!failures.is_empty()).then(|| failures[..failures.len().min(5)].join("\n"))
        });
    }

    /// Tabs with unsaved work stay, and say that their file is gone.
    pub(in crate::shell) fn trash(&mut self, path: PathBuf) {
        self.session.folder = self.tree_root().map(Path::to_owned);
        self.workspace.close_saved(|own| own.starts_with(&path) || side_path(own) == path);
        self.workspace
            .services
            .write_in_turn(move || send_to_trash(&path).err().map(|cause| format!("{}: {cause}", file_name(&path))));
    }
}
