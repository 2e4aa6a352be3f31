//! The files of a folder. Only expanded folders are read, in the background, and only visible rows
//! are drawn.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use egui::{Color32, Frame, Response, ScrollArea, Sense, Ui};

use super::header_ui;
use crate::commands::{Command, CommandState};
use crate::document::Place;
use crate::document::disk::file_name;
use crate::document::job::{Derived, Waker};
use crate::document::watch::Changes;
use crate::project::moving::Move;
use crate::project::{is_document, is_side_file};
use crate::shell::commands::OPEN_FOLDER;
use crate::shell::project::{NEW_FILE, NEW_FOLDER, RENAME, TRASH};
use crate::shell::{App, automation, kinds, media};
use crate::widgets::controls::{self, ListRow};
use crate::widgets::editor::Request;
use crate::widgets::icons;
use crate::widgets::theme::{ROW_HEIGHT, Theme};
use crate::{formats, tr};

pub struct Entry {
    pub path: PathBuf,
    pub name: String,
    pub is_folder: bool,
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
        path,
    });
    let mut entries: Vec<Entry> = entries
        .filter(|entry| !entry.name.starts_with('.') && !is_side_file(&entry.path))
        .collect();
    entries.sort_by_cached_key(|entry| (!entry.is_folder, entry.name.to_lowercase()));
    entries
}

/// By the name alone, which cannot tell a chart from a level.
pub fn file_icon(path: &Path, theme: &Theme) -> (&'static str, Color32) {
    let mut kinds: Vec<_> = formats::with_extension_of(path).map(kinds::of).collect();
    kinds.retain(|kind| kind.name != automation::KIND.name);
    kinds.dedup_by_key(|kind| kind.name);
    match kinds[..] {
        [] => media::icon(path)
            .map_or((icons::ICON_DRAFT.codepoint, theme.border_strong), |icon| {
                (icon, theme.text_weak)
            }),
        [kind] => (kind.icon, theme.hue(kind.accent)),
        _ => (icons::ICON_DATA_OBJECT.codepoint, theme.text_weak),
    }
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

    pub fn notice(&mut self, changes: &Changes) {
        let touched = self
            .listings
            .iter_mut()
            .filter(|(folder, _)| changes.touch_entries_of(folder));
        touched.for_each(|(_, listing)| listing.invalidate());
    }

    pub fn unfold_to(&mut self, path: &Path) {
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
}

struct Dragged(PathBuf);

enum Asked {
    /// And whether it is a folder.
    Open(PathBuf, bool),
    Run(&'static Command, PathBuf),
    Move(Move),
}

/// What is dropped on a file goes into its folder.
fn asked_of(
    row: &Response,
    path: &Path,
    is_folder: bool,
    menu: &[&'static Command],
) -> Option<Asked> {
    let mut asked = row
        .clicked()
        .then(|| Asked::Open(path.to_owned(), is_folder));
    row.context_menu(|ui| {
        for command in menu.iter().filter(|command| {
            controls::command_menu_item(ui, command, CommandState::Enabled).clicked()
        }) {
            asked = Some(Asked::Run(command, path.to_owned()));
        }
    });
    let folder = if is_folder { path } else { path.parent()? };
    let moving = row.dnd_hover_payload::<Dragged>().and_then(|dragged| {
        Some(Move {
            to: folder.join(dragged.0.file_name()?),
            from: dragged.0.clone(),
        })
        .filter(|own| !own.to.starts_with(&own.from))
    });
    if moving.is_some() {
        let stroke = row.ctx.global_style().visuals.selection.stroke;
        row.ctx.layer_painter(row.layer_id).rect_stroke(
            row.rect,
            4,
            stroke,
            egui::StrokeKind::Inside,
        );
    }
    moving
        .filter(|_| row.dnd_release_payload::<Dragged>().is_some())
        .map(Asked::Move)
        .or(asked)
}

impl App {
    pub(super) fn files_ui(&mut self, ui: &mut Ui) {
        let has_root = self.tree_root().is_some();
        let header = &mut header_ui(
            ui,
            &if has_root {
                file_name(&self.file_tree.root)
            } else {
                tr!("panel-files")
            },
        );
        if controls::command_icon_button(header, &OPEN_FOLDER, CommandState::Enabled).clicked() {
            self.workspace
                .services
                .requests
                .push(Request::Run(&OPEN_FOLDER));
        }
        let (mut rows, mut asked) = (Vec::new(), None);
        self.file_tree.add_rows(&self.file_tree.root, 0, &mut rows);
        if has_root {
            let below = ui
                .available_rect_before_wrap()
                .with_min_y(ui.cursor().top() + 4.0 + rows.len() as f32 * ROW_HEIGHT);
            let behind = ui.interact(below, ui.scope_id().with("root"), Sense::click());
            behind.widget_info(|| {
                egui::WidgetInfo::labeled(egui::Role::Group, true, tr!("panel-files"))
            });
            asked = asked_of(
                &behind,
                &self.file_tree.root,
                true,
                &[&NEW_FILE, &NEW_FOLDER],
            )
            .filter(|own| !matches!(own, Asked::Open(..)));
            if controls::command_icon_button(header, &NEW_FILE, CommandState::Enabled).clicked() {
                self.workspace
                    .services
                    .requests
                    .push(Request::Run(&NEW_FILE));
            }
        }
        if rows.is_empty() && !self.file_tree.is_busy() {
            let advice = tr!(if has_root {
                "folder-empty"
            } else {
                "folder-none"
            });
            controls::empty_state(ui, icons::ICON_FOLDER_OPEN.codepoint, &advice);
        }
        Frame::new().inner_margin(4).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ScrollArea::vertical().auto_shrink([false, true]).show_rows(
                ui,
                ROW_HEIGHT,
                rows.len(),
                |ui, visible| {
                    for &(depth, entry) in &rows[visible] {
                        let row = self.file_row_ui(ui, depth, entry).interact(Sense::drag());
                        row.dnd_set_drag_payload(Dragged(entry.path.clone()));
                        asked = asked_of(
                            &row,
                            &entry.path,
                            entry.is_folder,
                            &[&NEW_FILE, &NEW_FOLDER, &RENAME, &TRASH],
                        )
                        .or(asked.take());
                    }
                },
            );
        });
        match asked {
            Some(Asked::Open(folder, true)) if !self.file_tree.expanded.remove(&folder) => {
                self.file_tree.expanded.insert(folder);
            }
            Some(Asked::Open(file, false)) => {
                // Browsing a folder chooses it; otherwise the tree would follow the file into a
                // subfolder.
                self.session.folder = Some(self.file_tree.root.clone());
                let request = if media::is_sound(&file) {
                    Request::Reveal(file, Place::WholeFile)
                } else {
                    Request::Open(file)
                };
                self.workspace.services.requests.push(request);
            }
            Some(Asked::Run(command, path)) => self.run_file_command(command, &path),
            Some(Asked::Move(moving)) => self.review_move(moving),
            _ => {}
        }
    }

    fn file_row_ui(&self, ui: &mut Ui, depth: usize, entry: &Entry) -> Response {
        let theme = Theme::of(ui);
        let tab = self
            .workspace
            .tab_of(&entry.path)
            .and_then(|id| self.workspace.tabs.get(&id));
        let icon = match (entry.is_folder, tab) {
            (true, _) if self.file_tree.expanded.contains(&entry.path) => {
                (icons::ICON_EXPAND_MORE.codepoint, theme.text_weak)
            }
            (true, _) => (icons::ICON_CHEVRON_RIGHT.codepoint, theme.text_weak),
            (false, Some(tab)) => tab.icon(theme),
            (false, None) => file_icon(&entry.path, theme),
        };
        let row = ListRow {
            label: &entry.name,
            icon: Some(icon),
            detail: "",
            depth,
            is_selected: tab.is_some_and(|tab| Some(tab.id) == self.workspace.services.active_tab),
            is_dimmed: !entry.is_folder
                && !is_document(&entry.path)
                && media::icon(&entry.path).is_none(),
        };
        row.show(ui)
    }
}
