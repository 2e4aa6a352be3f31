//! What a click or a release would do, drawn over the map.

use egui::emath::GuiRounding;
use egui::{Color32, CursorIcon, Painter, Rect, Stroke, Ui};

use super::gesture::{Gesture, figure, line_start};
use crate::document::job::{Job, Waker};
use crate::document::{AnyDocument, ObjectId};
use crate::level::editing::{CellSet, LevelState, Tool, WireKind};
use crate::level::model::wiring::Group;
use crate::level::model::{Area, Brush, Cell, Clip, Layer, Shape, Transform};
use crate::level::ui::drawing::art::Sprite;
use crate::level::ui::drawing::mask::Mask;
use crate::level::ui::drawing::sprites::{self, Sprites};
use crate::level::ui::drawing::view::View;
use crate::level::ui::drawing::{add_grouped, overlay, paint_clip};
use crate::tr;
use crate::widgets::theme::{self, Hue, Theme};

/// In points. On smaller cells, what would be painted is shown as a tint and not as tiles.
const SMALLEST_GHOST_TILE: f32 = 12.0;

/// What the cells of a fill depend on, besides the pointer.
#[derive(Clone, Copy, PartialEq)]
struct FillInputs {
    document_version: u64,
    tool: Tool,
    layer: Layer,
    /// The selection that the fill stays inside.
    limit: Option<ObjectId>,
}

/// The cells that a fill at the pointer would paint. They are found in the background, since they
/// may be millions.
#[derive(Default)]
struct FillPreview {
    inputs: Option<FillInputs>,
    job: Option<Job<Option<CellSet>>>,
    cells: Option<CellSet>,
}

impl FillPreview {
    fn around(&self, cell: Cell) -> Option<&CellSet> {
        self.cells
            .as_ref()
            .filter(|found| found.cells.contains(cell))
    }
}

#[derive(Default)]
pub(super) struct Cursor {
    fill: FillPreview,
    mask: Mask,
}

impl Cursor {
    pub(crate) fn update_fill_preview(
        &mut self,
        state: &LevelState,
        gesture: &Gesture,
        waker: &Waker,
    ) {
        let tool = state.tool();
        let layer = state.brush().layer;
        let limit = state.hovered.and_then(|cell| state.limit_of_fill(cell));
        let inputs = Some(FillInputs {
            document_version: state.document.version(),
            tool,
            layer,
            limit: limit.map(|limit| limit.id),
        });
        if self.fill.inputs != inputs {
            self.fill = FillPreview {
                inputs,
                ..FillPreview::default()
            };
        }
        if let Some(Ok(cells)) = Job::take_finished(&mut self.fill.job) {
            self.fill.cells = cells;
        }
        let Some(cell) = state.hovered else { return };
        let shape = match tool {
            Tool::Fill => Shape::Flood(cell),
            Tool::Replace => Shape::Alike(cell),
            _ => return,
        };
        let fillable = match layer {
            Layer::Map => state.level().map.area(),
            Layer::Decoration => state.level().extent(),
        };
        if gesture.is_idle()
            && fillable.contains(cell)
            && self.fill.job.is_none()
            && self.fill.around(cell).is_none()
        {
            let (level, limit) = (state.level().clone(), limit.cloned());
            self.fill.job = Some(Job::spawn(waker, move |_| {
                let cells = level.region(layer, &shape);
                CellSet::of(match limit {
                    Some(limit) => cells.intersection(&limit.cells),
                    None => cells,
                })
            }));
        }
    }

    pub fn paint(
        &mut self,
        ui: &Ui,
        painter: &Painter,
        view: View,
        state: &LevelState,
        gesture: &Gesture,
        sprites: &mut Sprites,
    ) {
        let theme = Theme::of(ui);
        let mut ghost = Ghost {
            ui,
            painter,
            view,
            sprites,
            brush: state.brush(),
            group: state.brush_group(),
            is_opaque: state.is_opaque(),
        };
        match *gesture {
            Gesture::Figure {
                anchor,
                corner,
                is_hollow,
            } => {
                let area = Area::between(anchor, corner);
                match figure(state.tool(), anchor, corner, is_hollow) {
                    Shape::Rectangle(_) => ghost.paint_cells(&mut self.mask, area, |_| true),
                    shape => {
                        let cells = state.level().region(state.brush().layer, &shape);
                        ghost.paint_cells(&mut self.mask, area, |cell| cells.contains(cell));
                    }
                }
                ghost.paint_measured(area, corner);
            }
            Gesture::Marquee { anchor, corner, .. } if anchor != corner => {
                ghost.paint_measured(Area::between(anchor, corner), corner);
            }
            Gesture::Capture { anchor, corner } => {
                ghost.paint_measured(Area::between(anchor, corner), corner);
            }
            Gesture::Pan => {}
            Gesture::Resize { area, .. } => {
                let pointer = ui.input(|input| input.pointer.latest_pos().unwrap_or_default());
                ghost.paint_measured(area, area.nearest(view.cell_at(pointer)));
            }
            Gesture::Carry {
                ref clip,
                placing,
                from,
                at,
            } => {
                ghost.paint_clip(clip, placing.shifted(at.x - from.x, at.y - from.y));
            }
            Gesture::Wire { from, at } if from != at => {
                let effect = state.wire_kind_for(from, at).effect_at(state.level(), at);
                overlay::paint_new_wire(painter, view, theme, from, &effect, effect.label());
            }
            Gesture::Aim { field, .. } => {
                let effect =
                    WireKind::Move.effect_at(state.level(), state.hovered.unwrap_or(field));
                overlay::paint_new_wire(
                    painter,
                    view,
                    theme,
                    field,
                    &effect,
                    tr!("level-wire-aim"),
                );
            }
            _ => {
                if let Some(cell) = state.hovered {
                    self.paint_hover(ghost, state, cell);
                }
            }
        }
    }

    fn paint_hover(&mut self, mut ghost: Ghost, state: &LevelState, cell: Cell) {
        let Ghost {
            ui, painter, view, ..
        } = ghost;
        if let Some(start) = line_start(state, ui.input(|input| input.modifiers)) {
            if state.tool() == Tool::Brush && view.cell_size() >= SMALLEST_GHOST_TILE {
                let visible = view.visible();
                ghost.paint_tiles(start.line_to(cell).filter(|&cell| visible.contains(cell)));
            }
            let ends = [start, cell].map(|end| view.cell_rect(end).center());
            painter.line_segment(ends, (1.5, theme::accent(ui)));
        }
        if let Some(stamp) = state.stamp_in_hand() {
            ghost.paint_clip(&stamp.clip, stamp.transform_at(cell));
            return;
        }
        match state.tool() {
            tool if tool.selects() && state.selection().region_contains(cell) => {
                ui.set_cursor_icon(CursorIcon::Move);
            }
            Tool::Select | Tool::Player if state.level().player_at(cell).is_some() => {
                ui.set_cursor_icon(CursorIcon::Grab);
            }
            Tool::Player if state.level().map.area().contains(cell) => {
                let mut batch = ghost.sprites.batch(painter, view.cell_size());
                batch.add(view.cell_rect(cell), Sprite::Player);
                batch.paint_faded(0.6);
            }
            Tool::Fill | Tool::Replace if let Some(found) = self.fill.around(cell) => {
                let tint = ghost
                    .tint()
                    .to_opaque()
                    .lerp_to_gamma(Color32::WHITE, 0.3)
                    .gamma_multiply(0.55);
                self.mask
                    .tint(painter, view, (found.id, found.bounds), tint, |cell| {
                        found.cells.contains(cell)
                    });
                ghost.paint_tiles([cell]);
            }
            Tool::Picker | Tool::Wire => ui.set_cursor_icon(CursorIcon::Crosshair),
            // In play, a tile under the resting pointer would be taken for a part of the level.
            tool if tool.uses_the_chosen_tile() && !state.is_playing() => ghost.paint_tiles([cell]),
            _ => {}
        }
        let theme = Theme::of(ui);
        let colour = if state.tool() == Tool::Eraser {
            theme.hue(Hue::Red)
        } else {
            theme.text
        };
        overlay::paint_outline(
            painter,
            view,
            theme,
            Area::of_cell(cell),
            Stroke::new(1.0, colour),
        );
    }
}

/// Draws, faintly, what is not in the level yet.
struct Ghost<'a> {
    ui: &'a Ui,
    painter: &'a Painter,
    view: View,
    sprites: &'a mut Sprites,
    brush: Brush,
    group: Option<Group>,
    is_opaque: bool,
}

fn tile_rect(painter: &Painter, view: View, cell: Cell) -> Rect {
    view.cell_rect(cell)
        .round_to_pixels(painter.pixels_per_point())
}

impl Ghost<'_> {
    fn tint(&self) -> Color32 {
        sprites::colour(Sprite::of(self.brush.layer, self.brush.id).tint())
    }

    fn paint_outline(&self, area: Area) {
        let stroke = Stroke::new(1.0, theme::accent(self.ui));
        overlay::paint_outline(self.painter, self.view, Theme::of(self.ui), area, stroke);
    }

    /// An outline of the area, with its size above the cell `label_at`.
    fn paint_measured(&self, area: Area, label_at: Cell) {
        self.paint_outline(area);
        let [width, height] = area.size();
        let anchor = self.view.cell_rect(label_at).center_top();
        overlay::paint_label(
            self.painter,
            Theme::of(self.ui),
            anchor,
            tr!("level-size", width = width, height = height),
        );
    }

    fn paint_cells(&mut self, mask: &mut Mask, area: Area, contains: impl Fn(Cell) -> bool) {
        if self.view.cell_size() >= SMALLEST_GHOST_TILE {
            let in_view = area.intersection(self.view.visible());
            self.paint_tiles(in_view.cells().filter(|&cell| contains(cell)));
        } else {
            mask.tint(
                self.painter,
                self.view,
                (ObjectId::fresh(), area),
                self.tint().gamma_multiply(0.7),
                contains,
            );
        }
    }

    fn paint_tiles(&mut self, cells: impl IntoIterator<Item = Cell>) {
        let mut batch = self.sprites.batch(self.painter, self.view.cell_size());
        for cell in cells {
            let rect = tile_rect(self.painter, self.view, cell);
            add_grouped(&mut batch, rect, self.brush.layer, self.brush.id, || {
                self.group
            });
        }
        batch.paint_faded(0.7);
    }

    fn paint_clip(&mut self, clip: &Clip, transform: Transform) {
        let Self { painter, view, .. } = *self;
        let landing = transform.area(clip.bounds);
        if view.cell_size() >= SMALLEST_GHOST_TILE {
            if self.is_opaque {
                let void = Theme::of(self.ui).canvas.gamma_multiply(0.8);
                let back = transform.inverse();
                let shown = landing.intersection(view.visible()).cells();
                let mut ground = egui::Mesh::default();
                for cell in shown.filter(|&cell| clip.region.contains(back.cell(cell))) {
                    ground.add_colored_rect(tile_rect(painter, view, cell), void);
                }
                painter.add(ground);
            }
            paint_clip(painter, view, self.sprites, clip, transform, 0.8);
        }
        self.paint_outline(landing);
    }
}
