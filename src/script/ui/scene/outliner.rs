//! The list of entities, and the tiles to paint with.

use std::collections::HashMap;

use egui::{
    Color32, Frame, Panel, Rect, Role, ScrollArea, Sense, StrokeKind, Ui, WidgetInfo, pos2, vec2,
};

use super::commands::{ON_ENTITY, OPEN_SCRIPT};
use super::{SceneEditor, Tool};
use crate::document::Action;
use crate::script::model::edits::{in_entity, set};
use crate::stage::scene::{Blueprint, Scene};
use crate::stage::world::tilemap::NUMBER;
use crate::tr;
use crate::widgets::controls::{self, ListRow};
use crate::widgets::editor::Host;
use crate::widgets::theme::{self, ROW_HEIGHT, Theme};
use crate::widgets::{icons, property};

const SWATCH: f32 = 28.0;
const TILE_SHAPES: [&str; 9] = [
    "solid",
    "none",
    "one_way",
    "slope_r",
    "slope_l",
    "slope_r_low",
    "slope_r_high",
    "slope_l_low",
    "slope_l_high",
];

pub fn icon_of(entity: &Blueprint) -> &'static str {
    let kinds = [
        (entity.tilemap.is_some(), icons::ICON_GRID_VIEW),
        (
            entity.camera.is_some() || entity.camera3d.is_some(),
            icons::ICON_VIDEOCAM,
        ),
        (
            entity.platformer.is_some() || entity.topdown.is_some(),
            icons::ICON_DIRECTIONS_RUN,
        ),
        (
            entity.character3d.is_some() || entity.nav_agent.is_some(),
            icons::ICON_DIRECTIONS_WALK,
        ),
        (entity.navmesh.is_some(), icons::ICON_POLYLINE),
        (entity.nav_link.is_some(), icons::ICON_ROUTE),
        (
            entity.model3d.is_some() || entity.shape3d.is_some(),
            icons::ICON_DEPLOYED_CODE,
        ),
        (entity.sprite.is_some(), icons::ICON_IMAGE),
        (
            entity.light.is_some() || entity.light3d.is_some(),
            icons::ICON_LIGHTBULB,
        ),
        (entity.emitter.is_some(), icons::ICON_GRAIN),
        (
            entity.collider.is_some() || entity.body3d.is_some(),
            icons::ICON_SELECT,
        ),
        (entity.script.is_some(), icons::ICON_CODE),
    ];
    kinds
        .into_iter()
        .find(|own| own.0)
        .map_or(icons::ICON_CIRCLE, |own| own.1)
        .codepoint
}

/// Each index with its depth, children after their parents. Those in a loop of parents come last.
fn tree_order(scene: &Scene) -> Vec<(usize, usize)> {
    let (entities, mut children) = (&scene.entities, HashMap::<&str, Vec<usize>>::new());
    let (roots, others): (Vec<_>, Vec<_>) =
        (0..entities.len()).partition(|index| entities[*index].parent.is_empty());
    others.iter().for_each(|&index| {
        children
            .entry(&entities[index].parent)
            .or_default()
            .push(index)
    });
    let mut waiting: Vec<_> = roots
        .into_iter()
        .chain(others)
        .rev()
        .map(|index| (index, 0))
        .collect();
    let (mut order, mut is_listed) = (
        Vec::with_capacity(entities.len()),
        vec![false; entities.len()],
    );
    while let Some((index, depth)) = waiting.pop() {
        if !std::mem::replace(&mut is_listed[index], true) {
            order.push((index, depth));
            let below = children.remove(&*entities[index].name).unwrap_or_default();
            waiting.extend(below.into_iter().rev().map(|child| (child, depth + 1)));
        }
    }
    order
}

impl SceneEditor {
    pub(super) fn outliner_ui(&mut self, ui: &mut Ui, host: &mut Host) {
        let frame = Frame::new().fill(Theme::of(ui).panel).inner_margin(4);
        Panel::left("scene outliner")
            .default_size(196.0)
            .size_range(140.0..=360.0)
            .frame(frame)
            .show(ui, |ui| {
                if self
                    .selected()
                    .is_some_and(|(_, own)| own.tilemap.is_some())
                {
                    let tiles = Panel::bottom("scene tiles")
                        .exact_size((ui.available_height() * 0.5).min(260.0))
                        .resizable(false);
                    tiles.frame(Frame::new()).show(ui, |ui| self.tiles_ui(ui));
                }
                ui.spacing_mut().item_spacing.y = 0.0;
                let (weak, scene, selected) = (
                    Theme::of(ui).text_weak,
                    self.file().scene().clone(),
                    self.selected().map(|own| own.0),
                );
                let icon = Some((icons::ICON_SETTINGS.codepoint, weak));
                if (ListRow {
                    label: &tr!("scene-settings"),
                    icon,
                    is_selected: selected.is_none(),
                    ..ListRow::default()
                })
                .show(ui)
                .clicked()
                {
                    self.select(None);
                }
                let order = tree_order(&scene);
                ScrollArea::vertical().auto_shrink(false).show_rows(
                    ui,
                    ROW_HEIGHT,
                    order.len(),
                    |ui, rows| {
                        for &(index, depth) in &order[rows] {
                            let own = &scene.entities[index];
                            let row = ListRow {
                                label: &if own.name.is_empty() {
                                    tr!("scene-unnamed")
                                } else {
                                    own.name.clone()
                                },
                                icon: Some((icon_of(own), weak)),
                                detail: &if own.template {
                                    tr!("scene-template")
                                } else {
                                    own.scene.clone()
                                },
                                depth,
                                is_selected: selected == Some(index),
                                is_dimmed: !own.is_in(&self.showing),
                            };
                            let row = ui.push_id(index, |ui| row.show(ui)).inner;
                            if row.clicked() || row.secondary_clicked() {
                                self.select(Some(index));
                                self.bring_into_view(index);
                            }
                            row.double_clicked().then(|| host.run(&OPEN_SCRIPT));
                            row.context_menu(|ui| {
                                controls::command_menu_items(ui, host, self, ON_ENTITY)
                            });
                        }
                    },
                );
            });
    }

    fn tiles_ui(&mut self, ui: &mut Ui) -> Option<()> {
        let (index, own) = self.selected()?;
        let (map, number) = (own.tilemap.clone()?, self.tile & NUMBER);
        controls::section_heading(ui, &tr!("scene-tile", number = number));
        let shape = serde_json::to_value(map.shape_of(number)).unwrap_or_default();
        let name = |shape: &&str| tr!(&format!("scene-shape-{shape}"));
        if let Some(action) = property::choice(
            ui,
            &tr!("scene-tile-shape"),
            &shape.as_str()?,
            TILE_SHAPES,
            name,
        ) {
            let change = |shape: &str| {
                vec![set(
                    in_entity(index, ["tilemap", "shapes", &number.to_string()]),
                    shape,
                )]
            };
            self.perform(tr!("scene-tile-shape"), Action::map(action, change));
        }
        let Some((art, size)) = self.still.as_ref()?.tileset(index) else {
            return Some(_ = ui.weak(tr!("scene-no-tileset")));
        };
        let texture = self
            .textures
            .id(ui, &self.still.as_ref()?.assets().images(), art);
        let (count, columns) = (
            map.grid_in(size).element_product() as usize,
            ((ui.available_width() / SWATCH) as usize).max(1),
        );
        ui.spacing_mut().item_spacing = egui::Vec2::ZERO;
        ScrollArea::vertical()
            .id_salt("tiles")
            .auto_shrink(false)
            .show_rows(ui, SWATCH, count.div_ceil(columns), |ui, rows| {
                for row in rows {
                    ui.horizontal(|ui| {
                        for tile in
                            (row * columns..count.min((row + 1) * columns)).map(|own| own as i32)
                        {
                            let (rect, response) =
                                ui.allocate_exact_size(egui::Vec2::splat(SWATCH), Sense::click());
                            let ([left, top, width, height], label) =
                                (map.source_of(tile, size), tr!("scene-tile", number = tile));
                            let uv = Rect::from_min_size(
                                pos2(left / size.x, top / size.y),
                                vec2(width / size.x, height / size.y),
                            );
                            ui.painter()
                                .rect_filled(rect.shrink(2.0), 0, Theme::of(ui).control);
                            ui.painter()
                                .image(texture, rect.shrink(2.0), uv, Color32::WHITE);
                            if tile == number || response.has_focus() {
                                ui.painter().rect_stroke(
                                    rect,
                                    2,
                                    (2.0, theme::accent(ui)),
                                    StrokeKind::Inside,
                                );
                            }
                            response.widget_info(|| {
                                WidgetInfo::selected(Role::Button, true, tile == number, &label)
                            });
                            if response.on_hover_text(label).clicked() {
                                (self.tile, self.tool) = (tile, Tool::Paint);
                            }
                        }
                    });
                }
            });
        Some(())
    }
}
