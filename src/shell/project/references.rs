//! The page of the bottom panel that lists where a name is used.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};

use egui::{ScrollArea, Ui};

use super::opening::bare_project;
use super::pages::hit_ui;
use crate::document::spot::Spot;
use crate::document::{Place, Source, disk};
use crate::project::search::Hit;
use crate::shell::panels::bottom::rows_ui;
use crate::shell::tab::TabId;
use crate::shell::workspace::Workspace;
use crate::tr;
use crate::widgets::controls;

struct Reference {
    /// `None` in the untitled tab that was asked.
    file: Option<PathBuf>,
    spot: Spot,
    /// Worked out when its row first shows.
    hit: OnceCell<Hit>,
}

pub struct ReferencesPage {
    title: String,
    references: Vec<Reference>,
    asked_tab: Option<TabId>,
    is_new: bool,
}

impl ReferencesPage {
    pub fn new(name: &str, places: Vec<(Option<PathBuf>, Spot)>, workspace: &Workspace) -> Self {
        let files = places.chunk_by(|(one, _), (other, _)| one == other).count();
        let reference = |(file, spot)| Reference {
            file,
            spot,
            hit: OnceCell::new(),
        };
        Self {
            title: tr!(
                "references-title",
                name = name,
                count = places.len(),
                files = files
            ),
            references: places.into_iter().map(reference).collect(),
            asked_tab: workspace.services.active_tab,
            is_new: true,
        }
    }

    pub fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        controls::toolbar(ui, |ui| {
            ui.add_space(8.0);
            ui.weak(&self.title)
        });
        let is_new = std::mem::take(&mut self.is_new);
        let mut area = ScrollArea::vertical().id_salt("references");
        if is_new {
            area = area.vertical_scroll_offset(0.0);
        }
        let root = bare_project(workspace);
        let asked_tab = self.asked_tab.and_then(|id| workspace.tabs.get(&id));
        let untitled = asked_tab.map(|tab| tab.title.clone()).unwrap_or_default();
        let mut chosen = None;
        rows_ui(ui, area, self.references.len(), |ui, index| {
            let Reference { file, spot, hit } = &self.references[index];
            let hit = hit.get_or_init(|| {
                Hit::in_text(
                    file.clone().unwrap_or_default(),
                    &spot.text,
                    spot.bytes.clone(),
                )
            });
            let name = file
                .as_ref()
                .map_or_else(|| untitled.clone(), |file| root.name_of(file));
            let row = hit_ui(ui, hit, &name);
            if is_new && index == 0 {
                row.request_focus();
            }
            if row.clicked() {
                chosen = Some(index);
            }
        });
        if let Some(Reference { file, spot, .. }) = chosen.map(|index| &self.references[index]) {
            match (file, self.asked_tab) {
                (Some(file), _) => show_spot(workspace, file, spot),
                (None, Some(tab)) => show_in_tab(workspace, tab, spot),
                (None, None) => {}
            }
            ui.request_repaint();
        }
    }
}

fn place_in(source: &Source, spot: &Spot) -> Place {
    let text = source.without_bom();
    Place::in_text(text, spot.bytes_in(text))
}

fn show_in_tab(workspace: &mut Workspace, id: TabId, spot: &Spot) {
    let Some(tab) = workspace.tabs.get_mut(&id) else {
        return;
    };
    let text = tab
        .document()
        .and_then(|open| open.editor.document().snapshot().text().ok());
    tab.wanted_place = Some(place_in(
        &text.map_or_else(|| Source::from(&*spot.text), Source::from),
        spot,
    ));
    workspace.activate(id);
}

/// Opens the file, and goes to where the spot is now.
pub fn show_spot(workspace: &mut Workspace, file: &Path, spot: &Spot) {
    match workspace.tab_of(&disk::resolve(file)) {
        Some(tab) => show_in_tab(workspace, tab, spot),
        None => {
            let on_disk = disk::read_source(file).map(|source| place_in(&source, spot));
            workspace.reveal(file, on_disk.unwrap_or(Place::WholeFile));
        }
    }
}
