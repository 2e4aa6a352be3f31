//! What is selected in a scene.

use super::EditedScene;
use crate::document::ObjectId;
use crate::stage::scene::Blueprint;

/// An undo may take away what is selected. The settings then count as selected until it is back.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Selection {
    /// The scene's own settings.
    Settings,
    /// In the order in which they were chosen. The last leads: it has the handles, and the inspector
    /// shows its values.
    Entities(Vec<ObjectId>),
    /// Its code shows in place of the canvas.
    HostFunction(String),
}

#[derive(Clone, Copy)]
pub(crate) struct Selected<'a> {
    pub index: usize,
    pub entity: &'a Blueprint,
}

impl EditedScene {
    pub(super) fn selected_ids(&self) -> &[ObjectId] {
        match &self.selection {
            Selection::Entities(ids) => ids,
            Selection::Settings | Selection::HostFunction(_) => &[],
        }
    }

    /// Grows each time that something else is selected.
    pub(crate) fn selection_version(&self) -> u64 {
        self.selection_version
    }

    /// The entity that leads the selection.
    pub fn selected(&self) -> Option<Selected<'_>> {
        let ids = self.selected_ids().iter();
        let index = ids.rev().find_map(|id| self.file().index_of(*id))?;
        Some(Selected {
            index,
            entity: self.scene().entities.get(index)?,
        })
    }

    pub(crate) fn selected_index(&self) -> Option<usize> {
        Some(self.selected()?.index)
    }

    /// In the order of the file.
    pub(crate) fn selected_indices(&self) -> Vec<usize> {
        self.selection_facts().indices.clone()
    }

    /// The selected entities that are below no other of them, which carry the rest along.
    pub(crate) fn selected_heads(&self) -> Vec<usize> {
        self.file().hierarchy().heads(&self.selected_indices())
    }

    pub(crate) fn is_selected(&self, index: usize) -> bool {
        (self.file().id_of(index)).is_some_and(|id| self.selected_ids().contains(&id))
    }

    pub(crate) fn has_tilemap_selected(&self) -> bool {
        self.selected()
            .is_some_and(|selected| selected.entity.tilemap.is_some())
    }

    pub(super) fn set_selection(&mut self, selection: Selection) {
        self.selection_version += u64::from(selection != self.selection);
        self.selection = selection;
    }

    /// Selects an entity, or with `None` the settings.
    pub fn select(&mut self, index: Option<usize>) {
        self.select_each(index.as_slice());
    }

    /// The canvas turns to the scene of the last of them, and to 2D or 3D as suits that.
    pub(crate) fn select_each(&mut self, indices: &[usize]) {
        let ids = self.file().ids_of(indices);
        self.set_selection(if ids.is_empty() {
            Selection::Settings
        } else {
            Selection::Entities(ids)
        });
        let Some(Selected { entity, .. }) = self.selected() else {
            return;
        };
        let owner = entity.scene.clone();
        self.is_spatial = entity.is_spatial().unwrap_or(self.is_spatial);
        if !owner.is_empty() {
            self.showing = owner;
        }
    }

    pub(crate) fn select_also(&mut self, indices: &[usize]) {
        let mut added = indices.to_vec();
        added.sort_unstable();
        let mut all = self.file().indices_of(self.selected_ids());
        all.retain(|index| added.binary_search(index).is_err());
        all.extend(indices);
        self.select_each(&all);
    }

    pub(crate) fn toggle_selected(&mut self, index: usize) {
        if !self.is_selected(index) {
            return self.select_also(&[index]);
        }
        let mut rest = self.file().indices_of(self.selected_ids());
        rest.retain(|other| *other != index);
        self.select_each(&rest);
    }

    /// For a right click, whose menu is for the whole selection if it is on a part of that.
    pub(crate) fn select_for_menu(&mut self, index: Option<usize>) {
        match index {
            Some(index) if self.is_selected(index) => self.select_also(&[index]),
            _ => self.select(index),
        }
    }

    /// Selects the entities of the scene and the world that are on the canvas.
    pub(crate) fn select_all(&mut self) {
        let is_shown = |entity: &Blueprint| {
            entity.is_in(&self.showing) && entity.is_spatial() != Some(!self.is_spatial)
        };
        let entities = &self.scene().entities;
        let shown: Vec<usize> = (0..entities.len())
            .filter(|index| is_shown(&entities[*index]))
            .collect();
        self.select_each(&shown);
    }

    /// Selects an entity, and has it brought into view.
    pub fn reveal(&mut self, index: usize) {
        self.select(Some(index));
        self.entity_to_show = Some(index);
    }

    pub(crate) fn take_entity_to_show(&mut self) -> Option<usize> {
        self.entity_to_show.take()
    }
}
