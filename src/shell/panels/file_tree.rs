//! The files of a folder. Only expanded folders are read, in the background, and only visible rows
//! are drawn.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use egui::{Color32, Frame, Response, ScrollArea, Sense, Ui};

use super::{PanelRequest, header_ui};
use crate::commands::CommandState;
use crate::document::disk::{self, file_name};
use crate::document::job::{Derived, Waker};
use crate::document::watch::Changes;
use crate::document::{Format, Place, file_order};
use crate::level::ui::PlayThroughCommand;
use crate::project::moving::Move;
use crate::project::{is_document, is_side_file};
use crate::shell::commands::FileCommand;
use crate::shell::project::TreeCommand;
use crate::shell::workspace::Workspace;
use crate::shell::{file_icon, media, text_file};
use crate::widgets::controls::{self, ListRow};
use crate::widgets::editor::{DraggedFile, Request};
use crate::widgets::icons;
use crate::widgets::theme::{ROW_HEIGHT, Theme};
use crate::{formats, tr};

const ROOT_MENU: [TreeCommand; 2] = [TreeCommand::NewFile, TreeCommand::NewFolder];
const ENTRY_MENU: [TreeCommand; 5] = [
    TreeCommand::OpenExternally,
    TreeCommand::NewFile,
    TreeCommand::NewFolder,
    TreeCommand::Rename,
    TreeCommand::Trash,
];

#[derive(Clone)]
pub struct Entry {
    pub path: PathBuf,
    pub name: String,
    pub is_folder: bool,
    /// What the file seems to be.
    pub format: Option<&'static Format>,
}

impl Entry {
    pub(crate) fn file_icon(&self, theme: &Theme) -> (&'static str, Color32) {
        file_icon::of_guess(&self.path, self.format, theme)
    }
}

/// Folders first, then by name. Hidden entries are left out, and a folder that cannot be read is
/// empty.
pub fn list(folder: &Path) -> Vec<Entry> {
    let paths = std::fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path());
    let entries = paths.map(|path| Entry {
        name: file_name(&path),
        is_folder: path.is_dir(),
        format: formats::guess(&path),
        path,
    });
    let mut entries: Vec<Entry> = entries
        .filter(|entry| !entry.name.starts_with('.') && !is_side_file(&entry.path))
        .collect();
    entries.sort_by(|one, other| {
        (other.is_folder.cmp(&one.is_folder))
            .then_with(|| file_order::compare(&one.path, &other.path))
    });
    entries
}

#[derive(Default)]
pub struct FileTree {
    root: PathBuf,
    expanded: BTreeSet<PathBuf>,
    /// Of the root and the expanded folders.
    listings: BTreeMap<PathBuf, Derived<Vec<Entry>>>,
}

impl FileTree {
    pub fn folders(&self) -> impl Iterator<Item = &Path> {
        self.listings.keys().map(PathBuf::as_path)
    }

    pub(crate) fn notice(&mut self, changes: &Changes) {
        for (folder, listing) in &mut self.listings {
            if changes.touch_entries_of(folder) {
                listing.invalidate();
            }
        }
    }

    pub(crate) fn unfold_to(&mut self, path: &Path) {
        self.expanded.extend(
            path.ancestors()
                .skip(1)
                .take_while(|folder| folder.starts_with(&self.root))
                .map(Path::to_owned),
        );
    }

    pub fn is_busy(&self) -> bool {
        self.listings.values().any(Derived::is_working)
    }

    /// With no root, nothing is listed or watched.
    pub fn update(&mut self, root: Option<&Path>, waker: &Waker) {
        let Some(root) = root else {
            return self.listings.clear();
        };
        root.clone_into(&mut self.root);
        let is_wanted = |folder: &Path| {
            folder == root || (folder.starts_with(root) && self.expanded.contains(folder))
        };
        self.listings.retain(|folder, _| is_wanted(folder));
        for folder in self
            .expanded
            .iter()
            .chain([&self.root])
            .filter(|folder| is_wanted(folder))
        {
            self.listings
                .entry(folder.clone())
                .or_default()
                .update(0, waker, || {
                    let folder = folder.clone();
                    move || list(&folder)
                });
        }
    }

    fn add_rows<'a>(&'a self, folder: &Path, depth: usize, rows: &mut Vec<(usize, &'a Entry)>) {
        for entry in self
            .listings
            .get(folder)
            .and_then(|listing| listing.latest()?.ok())
            .into_iter()
            .flatten()
        {
            rows.push((depth, entry));
            if entry.is_folder {
                self.add_rows(&entry.path, depth + 1, rows);
            }
        }
    }

    pub fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) -> Option<PanelRequest> {
        let has_root = workspace.tree_root().is_some();
        let title = if has_root {
            file_name(&self.root)
        } else {
            tr!("panel-files")
        };
        let header = &mut header_ui(ui, &title);
        let mut header_button = |command| {
            if controls::command_icon_button(header, command, CommandState::Enabled).clicked() {
                workspace.services.run(command);
            }
        };
        header_button(FileCommand::OpenFolder.command());
        let mut rows = Vec::new();
        self.add_rows(&self.root, 0, &mut rows);
        let mut request = None;
        if has_root {
            request = self.empty_space_ui(ui, rows.len());
            header_button(TreeCommand::NewFile.command());
        }
        if rows.is_empty() && !self.is_busy() {
            let advice = tr!(if has_root {
                "folder-empty"
            } else {
                "folder-none"
            });
            controls::empty_state(ui, icons::ICON_FOLDER_OPEN.codepoint, &advice);
        }
        let mut clicked = None;
        Frame::new().inner_margin(4).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            let area = ScrollArea::vertical().auto_shrink([false, true]);
            area.show_rows(ui, ROW_HEIGHT, rows.len(), |ui, visible| {
                for &(depth, entry) in &rows[visible] {
                    let row = self
                        .row_ui(ui, depth, entry, workspace)
                        .interact(Sense::drag());
                    row.dnd_set_drag_payload(DraggedFile(entry.path.clone()));
                    if row.clicked() {
                        clicked = Some(entry.clone());
                    }
                    request = menu_or_drop(&row, &entry.path, entry.is_folder, &ENTRY_MENU)
                        .or(request.take());
                }
            });
        });
        if let Some(entry) = clicked {
            self.open(entry, workspace);
        }
        request
    }

    /// The space below the rows stands for the root folder.
    fn empty_space_ui(&self, ui: &Ui, row_count: usize) -> Option<PanelRequest> {
        let top = ui.cursor().top() + 4.0 + row_count as f32 * ROW_HEIGHT;
        let rect = ui.available_rect_before_wrap().with_min_y(top);
        let space = ui.interact(rect, ui.scope_id().with("root"), Sense::click());
        space
            .widget_info(|| egui::WidgetInfo::labeled(egui::Role::Group, true, tr!("panel-files")));
        menu_or_drop(&space, &self.root, true, &ROOT_MENU)
    }

    /// Folds or unfolds a folder, or opens a file.
    fn open(&mut self, entry: Entry, workspace: &mut Workspace) {
        if entry.is_folder {
            if !self.expanded.remove(&entry.path) {
                self.expanded.insert(entry.path);
            }
            return;
        }
        // Browsing a folder chooses it; otherwise the tree would follow the file into a subfolder.
        workspace.session.folder = Some(self.root.clone());
        workspace
            .services
            .requests
            .push(if media::is_sound(&entry.path) {
                Request::Reveal(entry.path, Place::WholeFile)
            } else {
                Request::Open(entry.path)
            });
    }

    fn row_ui(&self, ui: &mut Ui, depth: usize, entry: &Entry, workspace: &Workspace) -> Response {
        let theme = Theme::of(ui);
        let tab = workspace.tab_at(&entry.path);
        let icon = match (entry.is_folder, tab) {
            (true, _) if self.expanded.contains(&entry.path) => {
                (icons::ICON_EXPAND_MORE.codepoint, theme.text_weak)
            }
            (true, _) => (icons::ICON_CHEVRON_RIGHT.codepoint, theme.text_weak),
            (false, Some(tab)) => tab.icon(theme),
            (false, None) => entry.file_icon(theme),
        };
        let row = ListRow {
            label: &entry.name,
            icon: Some(icon),
            detail: "",
            depth,
            is_selected: tab.is_some_and(|tab| Some(tab.id) == workspace.services.active_tab),
            is_dimmed: !entry.is_folder
                && !is_document(&entry.path)
                && !text_file::has_known_extension(&entry.path)
                && media::icon(&entry.path).is_none(),
        };
        row.show(ui)
    }
}

/// Whether it is a file that could be a level, or a folder that holds one.
fn may_be_of_pack(path: &Path) -> bool {
    let is_json = |path: &Path| disk::path_has_extension(path, &["json"]);
    let mut entries = path.read_dir().into_iter().flatten().flatten();
    is_json(path) || entries.any(|entry| is_json(&entry.path()))
}

/// What was chosen from the row's context menu, or dropped on it. What is dropped on a file goes
/// into its folder.
fn menu_or_drop(
    row: &Response,
    path: &Path,
    is_folder: bool,
    menu: &[TreeCommand],
) -> Option<PanelRequest> {
    let mut request = None;
    row.context_menu(|ui| {
        for &command in menu {
            if controls::command_menu_item(ui, command.command(), CommandState::Enabled).clicked() {
                request = Some(PanelRequest::OnFile(command, path.to_owned()));
            }
        }
        let show_pack = PlayThroughCommand::ShowPack.command();
        if may_be_of_pack(path)
            && controls::command_menu_item(ui, show_pack, CommandState::Enabled).clicked()
        {
            request = Some(PanelRequest::ShowPack(path.to_owned()));
        }
    });
    let folder = if is_folder { path } else { path.parent()? };
    if let Some(DraggedFile(from)) = row.dnd_hover_payload::<DraggedFile>().as_deref()
        && let Some(to) = from.file_name().map(|name| folder.join(name))
        && !to.starts_with(from)
    {
        let stroke = row.ctx.global_style().visuals.selection.stroke;
        let painter = row.ctx.layer_painter(row.layer_id);
        painter.rect_stroke(row.rect, 4, stroke, egui::StrokeKind::Inside);
        if row.dnd_release_payload::<DraggedFile>().is_some() {
            let from = from.clone();
            request = Some(PanelRequest::Move(Move { from, to }));
        }
    }
    request
}
