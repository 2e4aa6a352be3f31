//! The list of entities.

use std::collections::HashMap;

use egui::{ScrollArea, Ui};

use super::commands::EntityCommand;
use super::icon::icon_of;
use crate::script::editing::SceneState;
use crate::stage::scene::Scene;
use crate::tr;
use crate::widgets::controls::{self, ListRow};
use crate::widgets::editor::Host;
use crate::widgets::icons;
use crate::widgets::theme::{ROW_HEIGHT, Theme};

#[derive(Clone, Copy)]
struct Row {
    index: usize,
    depth: usize,
}

/// Children follow their parents. Entities in a loop of parents come last.
fn rows_of(scene: &Scene) -> Vec<Row> {
    let entities = &scene.entities;
    let (roots, others): (Vec<_>, Vec<_>) =
        (0..entities.len()).partition(|index| entities[*index].parent.is_empty());
    let mut children = HashMap::<&str, Vec<usize>>::new();
    for &index in &others {
        children
            .entry(&entities[index].parent)
            .or_default()
            .push(index);
    }
    let tops = roots.into_iter().chain(others).rev();
    let mut waiting: Vec<Row> = tops.map(|index| Row { index, depth: 0 }).collect();
    let mut rows = Vec::with_capacity(entities.len());
    let mut is_listed = vec![false; entities.len()];
    while let Some(row) = waiting.pop() {
        if is_listed[row.index] {
            continue;
        }
        is_listed[row.index] = true;
        rows.push(row);
        let below = children
            .remove(&*entities[row.index].name)
            .unwrap_or_default();
        let depth = row.depth + 1;
        waiting.extend(below.into_iter().rev().map(|index| Row { index, depth }));
    }
    rows
}

pub(super) fn ui(ui: &mut Ui, state: &mut SceneState, host: &mut Host) {
    ui.spacing_mut().item_spacing.y = 0.0;
    let selected = state.selected_index();
    let settings = ListRow {
        label: &tr!("scene-settings"),
        icon: Some((icons::ICON_SETTINGS.codepoint, Theme::of(ui).text_weak)),
        is_selected: selected.is_none(),
        ..ListRow::default()
    };
    if settings.show(ui).clicked() {
        state.select(None);
    }
    let rows = rows_of(state.scene());
    ScrollArea::vertical().auto_shrink(false).show_rows(
        ui,
        ROW_HEIGHT,
        rows.len(),
        |ui, visible| {
            for &row in &rows[visible] {
                row_ui(ui, state, host, row, selected == Some(row.index));
            }
        },
    );
}

fn row_ui(ui: &mut Ui, state: &mut SceneState, host: &mut Host, row: Row, is_selected: bool) {
    let entity = &state.scene().entities[row.index];
    let label = if entity.name.is_empty() {
        tr!("scene-unnamed")
    } else {
        entity.name.clone()
    };
    let detail = if entity.template {
        tr!("scene-template")
    } else {
        entity.scene.clone()
    };
    let list_row = ListRow {
        label: &label,
        icon: Some((icon_of(entity), Theme::of(ui).text_weak)),
        detail: &detail,
        depth: row.depth,
        is_selected,
        is_dimmed: !entity.is_in(state.showing()),
    };
    let response = ui.push_id(row.index, |ui| list_row.show(ui)).inner;
    if response.clicked() || response.secondary_clicked() {
        state.reveal(row.index);
    }
    if response.double_clicked() {
        host.run(EntityCommand::OpenScript);
    }
    response.context_menu(|ui| {
        controls::menu_items_for(ui, host, EntityCommand::ALL, |command| command.state(state));
    });
}
