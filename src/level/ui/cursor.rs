//! The selection, and what a click or a release would do, drawn over the map.

use egui::emath::GuiRounding;
use egui::{Color32, CursorIcon, Painter, Rect, Stroke, StrokeKind, Ui, Vec2};

use super::board::View;
use super::mask::Mask;
use super::selecting::Selected;
use super::tools::{Gesture, Tool};
use super::wires::Grip;
use super::{LevelEditor, overlay, sprites};
use crate::document::job::Job;
use crate::document::{AnyDocument, ObjectId};
use crate::level::art::Sprite;
use crate::level::sides::Direction;
use crate::level::{Area, Cell, Clip, Layer, Shape, Transform};
use crate::tr;
use crate::widgets::editor::Host;
use crate::widgets::theme::{self, Hue, Theme};

/// In points; a region is not outlined on smaller cells.
const SMALLEST_OUTLINED: f32 = 12.0;

/// The cells that a fill at the pointer would paint. They are found in the background, since they
/// may be millions.
#[derive(Default)]
pub struct FillPreview {
    /// The document's version, the tool and the layer that these are for.
    made_for: Option<(u64, Tool, Layer)>,
    job: Option<Job<Option<Selected>>>,
    cells: Option<Selected>,
}

#[derive(Default)]
pub struct Masks {
    region: Mask,
    ghost: Mask,
    pub unreached: Mask,
}

fn outline(painter: &Painter, view: View, theme: &Theme, area: Area, stroke: Stroke) {
    let rect = view.area_rect(area).intersect(view.viewport.expand(8.0));
    painter.rect_stroke(
        rect,
        2.0,
        (stroke.width + 2.0, theme.canvas),
        StrokeKind::Outside,
    );
    painter.rect_stroke(rect.expand(1.0), 2.0, stroke, StrokeKind::Outside);
}

impl LevelEditor {
    pub(super) fn update_fill_preview(&mut self, host: &Host) {
        let (preview, key) = (
            &mut self.fill_preview,
            Some((self.document.version(), self.tool, self.brush.layer)),
        );
        if preview.made_for != key {
            *preview = FillPreview {
                made_for: key,
                ..FillPreview::default()
            };
        }
        if let Some(Ok(cells)) = Job::take_finished(&mut preview.job) {
            preview.cells = cells;
        }
        let is_new = |cell: &Cell| {
            self.document.model().extent().contains(*cell)
                && !preview
                    .cells
                    .as_ref()
                    .is_some_and(|own| own.cells.contains(*cell))
        };
        let is_filling = matches!(
            (self.tool, &self.gesture),
            (Tool::Fill | Tool::Replace, Gesture::Idle)
        );
        let is_fillable = |cell: &Cell| {
            self.brush.layer == Layer::Decoration
                || self.document.model().map.area().contains(*cell)
        };
        if let Some(cell) = self
            .hovered
            .filter(is_new)
            .filter(is_fillable)
            .filter(|_| is_filling && preview.job.is_none())
        {
            let (level, layer) = (self.document.model().clone(), self.brush.layer);
            let shape = if self.tool == Tool::Fill {
                Shape::Flood(cell)
            } else {
                Shape::Alike(cell)
            };
            preview.job = Some(Job::spawn(host.waker, move |_| {
                Selected::of(level.region(layer, &shape))
            }));
        }
    }

    pub(super) fn paint_selection(&mut self, ui: &Ui, painter: &Painter, view: View) {
        let (theme, accent) = (Theme::of(ui), theme::accent(ui));
        self.selected_cell().into_iter().for_each(|cell| {
            outline(
                painter,
                view,
                theme,
                Area::of_cell(cell),
                Stroke::new(2.0, accent),
            )
        });
        if let Some(Selected { cells, bounds, id }) = &self.region {
            self.masks.region.tint(
                painter,
                view,
                (*id, *bounds),
                accent.gamma_multiply(0.25),
                |cell| cells.contains(cell),
            );
            let in_view = view
                .visible()
                .intersection(*bounds)
                .cells()
                .take_while(|_| view.cell_size() >= SMALLEST_OUTLINED);
            let mut edges = egui::Mesh::default();
            for cell in in_view.filter(|&cell| cells.contains(cell)) {
                let rect = view.cell_rect(cell);
                let sides = [
                    rect.with_max_y(rect.top()),
                    rect.with_min_x(rect.right()),
                    rect.with_min_y(rect.bottom()),
                    rect.with_max_x(rect.left()),
                ];
                let outer = Direction::ALL
                    .into_iter()
                    .zip(sides)
                    .filter(|(way, _)| !cells.contains(way.step(cell)));
                outer.for_each(|(_, side)| edges.add_colored_rect(side.expand(1.0), accent));
            }
            painter.add(edges);
        }
        for (handle, place, effect) in self.handles(view) {
            let radius = if matches!(handle.grip, Grip::Corner(_)) {
                1.0
            } else {
                5.0
            };
            let edge = (2.0, theme.hue(overlay::hue_of(&effect)));
            painter.rect(
                Rect::from_center_size(place, Vec2::splat(9.0)),
                radius,
                Color32::WHITE,
                edge,
                StrokeKind::Middle,
            );
        }
    }

    pub(super) fn paint_cursor(&mut self, ui: &Ui, painter: &Painter, view: View) {
        let (theme, accent) = (Theme::of(ui), Stroke::new(1.0, theme::accent(ui)));
        let measured = |area: Area, at: Cell| {
            outline(painter, view, theme, area, accent);
            let [width, height] = area.size();
            overlay::paint_label(
                painter,
                theme,
                view.cell_rect(at).center_top(),
                tr!("level-size", width = width, height = height),
            );
        };
        match self.gesture.clone() {
            Gesture::Figure {
                anchor,
                corner,
                is_hollow,
            } => {
                let area = Area::between(anchor, corner);
                match self.figure(anchor, corner, is_hollow) {
                    Shape::Rectangle(_) => {
                        self.paint_ghost(painter, view, (ObjectId::fresh(), area), |_| true)
                    }
                    shape => {
                        let cells = self.level().region(self.brush.layer, &shape);
                        self.paint_ghost(painter, view, (ObjectId::fresh(), area), |cell| {
                            cells.contains(cell)
                        });
                    }
                }
                return measured(area, corner);
            }
            Gesture::Marquee { anchor, corner, .. } if anchor != corner => {
                return measured(Area::between(anchor, corner), corner);
            }
            Gesture::Resize { area, .. } => {
                return measured(
                    area,
                    area.nearest(
                        view.cell_at(
                            ui.input(|input| input.pointer.latest_pos().unwrap_or_default()),
                        ),
                    ),
                );
            }
            Gesture::Carry { clip, from, at } => {
                return self.paint_clip(
                    ui,
                    painter,
                    view,
                    &clip,
                    Transform::IDENTITY.shifted(at.x - from.x, at.y - from.y),
                );
            }
            Gesture::Wire { from, at } if from != at => {
                let effect = self.wire_kind_for(from, at).effect_at(self.level(), at);
                return overlay::paint_new_wire(
                    painter,
                    view,
                    theme,
                    from,
                    &effect,
                    effect.label(),
                );
            }
            Gesture::Aim { field, .. } => {
                let effect =
                    super::wires::Kind::Move.effect_at(self.level(), self.hovered.unwrap_or(field));
                return overlay::paint_new_wire(
                    painter,
                    view,
                    theme,
                    field,
                    &effect,
                    tr!("level-wire-aim"),
                );
            }
            _ => {}
        }
        let Some(cell) = self.hovered else { return };
        let is_on_player = self.level().player_at(cell).is_some();
        let is_in_region = self
            .region
            .as_ref()
            .is_some_and(|own| own.cells.contains(cell));
        match (
            self.tool,
            self.stamp.clone(),
            self.fill_preview
                .cells
                .clone()
                .filter(|own| own.cells.contains(cell)),
        ) {
            (Tool::Select | Tool::Wand | Tool::SelectAlike, ..) if is_in_region => {
                ui.set_cursor_icon(CursorIcon::Move)
            }
            (Tool::Select | Tool::Player, ..) if is_on_player => {
                ui.set_cursor_icon(CursorIcon::Grab)
            }
            (Tool::Player, ..) if self.level().map.area().contains(cell) => {
                let mut batch = self.sprites.batch(painter, view.cell_size());
                batch.add(view.cell_rect(cell), Sprite::Player);
                batch.paint_faded(0.6);
            }
            (Tool::Stamp, Some(stamp), _) => {
                return self.paint_clip(ui, painter, view, &stamp.clip, stamp.transform_at(cell));
            }
            (Tool::Fill | Tool::Replace, _, Some(Selected { cells, bounds, id })) => {
                let tint = sprites::colour(Sprite::of(self.brush.layer, self.brush.id).tint())
                    .to_opaque()
                    .lerp_to_gamma(Color32::WHITE, 0.3);
                self.masks.ghost.tint(
                    painter,
                    view,
                    (id, bounds),
                    tint.gamma_multiply(0.55),
                    |cell| cells.contains(cell),
                );
                self.paint_ghost_sprites(painter, view, [cell].into_iter());
            }
            (tool, ..) if tool.uses_the_chosen_tile() => {
                self.paint_ghost_sprites(painter, view, [cell].into_iter())
            }
            (Tool::Picker | Tool::Wire, ..) => ui.set_cursor_icon(CursorIcon::Crosshair),
            _ => {}
        }
        let colour = if self.tool == Tool::Eraser {
            theme.hue(Hue::Red)
        } else {
            theme.text
        };
        outline(
            painter,
            view,
            theme,
            Area::of_cell(cell),
            Stroke::new(1.0, colour),
        );
    }

    fn paint_ghost(
        &mut self,
        painter: &Painter,
        view: View,
        cells: (ObjectId, Area),
        contains: impl Fn(Cell) -> bool,
    ) {
        if view.cell_size() >= SMALLEST_OUTLINED {
            self.paint_ghost_sprites(
                painter,
                view,
                cells
                    .1
                    .intersection(view.visible())
                    .cells()
                    .filter(|&cell| contains(cell)),
            );
        } else {
            let tint = sprites::colour(Sprite::of(self.brush.layer, self.brush.id).tint());
            self.masks
                .ghost
                .tint(painter, view, cells, tint.gamma_multiply(0.7), contains);
        }
    }

    fn paint_ghost_sprites(
        &mut self,
        painter: &Painter,
        view: View,
        cells: impl Iterator<Item = Cell>,
    ) {
        let mut batch = self.sprites.batch(painter, view.cell_size());
        cells.for_each(|cell| {
            batch.add_tile(
                view.cell_rect(cell)
                    .round_to_pixels(painter.pixels_per_point()),
                self.brush.layer,
                self.brush.id,
            )
        });
        batch.paint_faded(0.7);
    }

    fn paint_clip(
        &mut self,
        ui: &Ui,
        painter: &Painter,
        view: View,
        clip: &Clip,
        transform: Transform,
    ) {
        let (landing, back) = (transform.area(clip.bounds), transform.inverse());
        let shown = landing.intersection(view.visible());
        if view.cell_size() >= SMALLEST_OUTLINED {
            let mut batch = self.sprites.batch(painter, view.cell_size());
            // Not `Area::cells`, since a clip may hang over the top or the left edge.
            for cell in (shown.first.y..=shown.last.y)
                .flat_map(|y| (shown.first.x..=shown.last.x).map(move |x| Cell::new(x, y)))
            {
                let (rect, source) = (
                    view.cell_rect(cell)
                        .round_to_pixels(painter.pixels_per_point()),
                    back.cell(cell),
                );
                for (layer, grid) in [
                    (Layer::Map, &clip.contents.map),
                    (Layer::Decoration, &clip.contents.decoration),
                ] {
                    let tile = grid.get(source.offset(-clip.bounds.first.x, -clip.bounds.first.y));
                    tile.ids()
                        .iter()
                        .for_each(|&id| batch.add_tile(rect, layer, transform.id(layer, id)));
                }
            }
            clip.contents.players.iter().for_each(|player| {
                batch.add(
                    view.cell_rect(transform.cell(player.cell())),
                    Sprite::Player,
                )
            });
            batch.paint_faded(0.8);
        }
        outline(
            painter,
            view,
            Theme::of(ui),
            landing,
            Stroke::new(1.0, theme::accent(ui)),
        );
    }
}
