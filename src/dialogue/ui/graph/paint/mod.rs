//! Draws the cards and edges that are in view, with less detail the further out the camera is.

mod card;
mod lettering;
mod regions;
mod wires;

use std::collections::HashSet;
use std::sync::Arc;

use egui::emath::TSTransform;
use egui::text::{LayoutJob, TextWrapping};
use egui::{Color32, FontId, Mesh, Painter, Pos2, Rect, Stroke, StrokeKind, Ui, pos2, vec2};

pub(super) use self::lettering::Lettering;
pub(super) use self::regions::title_strip;
use super::folds::Folds;
use crate::dialogue::board::atlas::Area;
use crate::dialogue::board::card::{HEADER_HEIGHT, LINE_HEIGHT, Row, WIDTH};
use crate::dialogue::board::{Board, Placed};
use crate::dialogue::editing::survey::{Speaker, Survey};
use crate::dialogue::editing::{NodePart, Selection};
use crate::dialogue::model::side::{Patch, PatchKind, Side};
use crate::dialogue::ui::look;
use crate::document::ObjectId;
use crate::tr;
use crate::widgets::canvas::Camera;
use crate::widgets::rough::{add_line, reserve_rects};
use crate::widgets::theme::{self, Theme};

/// From this zoom on, cards show their rows and ports.
pub(super) const DETAIL_ZOOM: f32 = 0.55;
/// Below this zoom, cards are plain blocks and edges straight lines.
const TITLE_ZOOM: f32 = 0.2;

/// From this zoom on, blocks have names.
const NAME_ZOOM: f32 = 0.125;
/// Of the blocks in view, only so many are named.
const MAX_NAMED_BLOCKS: usize = 400;
/// Below this zoom, edges would only hide the cards.
const EDGE_ZOOM: f32 = 0.02;
/// More than the longest row can show.
const MAX_CHARACTERS: usize = 400;

pub(super) struct Marks<'a> {
    pub selection: &'a Selection,
    /// The selected items and options.
    pub rows: &'a HashSet<ObjectId>,
    pub hovered: Option<NodePart>,
    pub playing: Option<NodePart>,
    /// The nodes that the preview has entered, and the ways out that it has taken.
    pub path: &'a HashSet<ObjectId>,
    pub exits: &'a [ObjectId],
    /// The nodes that the search has found.
    pub found: &'a HashSet<ObjectId>,
    /// The nodes, items and options that have an error.
    pub faults: &'a HashSet<ObjectId>,
    /// The items and options that have a warning.
    pub warned: &'a HashSet<ObjectId>,
    /// It tells which ports lead somewhere, where a focus shows only some of the wires.
    pub whole_board: &'a Board,
    pub side: &'a Side,
    /// The groups and notes to draw.
    pub patches: &'a [Arc<Patch>],
    pub survey: &'a Survey,
    pub misspelt: &'a HashSet<String>,
    /// All that this speaker does not say is dimmed.
    pub speaker: Option<&'a Speaker>,
}

pub(super) struct Canvas {
    painter: Painter,
    camera: Camera,
    viewport: Rect,
    theme: &'static Theme,
    accent: Color32,
    folds: Folds,
}

fn point(world: glam::Vec2) -> Pos2 {
    pos2(world.x, world.y)
}

pub(super) fn rect_of(area: Area) -> Rect {
    Rect::from_min_max(point(area.min), point(area.max))
}

fn area_of(rect: Rect) -> Area {
    let [min, max] = [rect.min, rect.max].map(|corner| glam::vec2(corner.x, corner.y));
    Area { min, max }
}

pub(super) fn bounds(placed: &Placed) -> Rect {
    rect_of(Area::of(placed))
}

/// The cards that touch this rectangle of the world, the one at the back first.
pub(super) fn cards_in(board: &Board, world: Rect) -> impl DoubleEndedIterator<Item = &Placed> {
    let (all, world) = (board.cards.iter().zip(&board.atlas().cards), area_of(world));
    all.filter_map(move |(placed, area)| area.meets(world).then_some(placed))
}

/// The world rectangle of one of a card's rows, or else of its title.
pub(super) fn row_bounds(placed: &Placed, row: Option<ObjectId>) -> Rect {
    match row.and_then(|id| placed.card.row(id)) {
        Some(row) => bounds_of_row(placed, row),
        None => Rect::from_min_size(bounds(placed).min, vec2(WIDTH, HEADER_HEIGHT)),
    }
}

pub(super) fn bounds_of_row(placed: &Placed, row: &Row) -> Rect {
    Rect::from_min_size(
        bounds(placed).min + vec2(0.0, row.top),
        vec2(WIDTH, row.height()),
    )
}

pub(super) fn patch_bounds(patch: &Patch) -> Rect {
    Rect::from_min_size(
        pos2(patch.look.x as f32, patch.look.y as f32),
        vec2(patch.width as f32, patch.height as f32),
    )
}

pub(super) fn everything(board: &Board, patches: &[Arc<Patch>]) -> Rect {
    let patches = patches.iter().map(|patch| patch_bounds(patch));
    patches.fold(rect_of(board.whole_area()), Rect::union)
}

/// As much of a text as a row can show.
fn abridged(text: &str) -> &str {
    let end = text.char_indices().nth(MAX_CHARACTERS);
    end.map_or(text, |(end, _)| &text[..end]).trim_end()
}

impl Canvas {
    pub fn new(ui: &Ui, camera: Camera, viewport: Rect, folds: Folds) -> Self {
        Self {
            painter: ui.painter_at(viewport),
            camera,
            viewport,
            theme: Theme::of(ui),
            accent: theme::accent(ui),
            folds,
        }
    }

    pub fn board(&self, board: &Board, marks: &Marks, lettering: &mut Lettering) {
        self.grid();
        let view = self.camera.visible(self.viewport).expand(64.0);
        let mut labels = self.chapters(board, marks, view);
        let in_view = |kind: PatchKind| {
            let all = marks.patches.iter().enumerate();
            all.filter(move |(index, patch)| {
                let place = self.folds.patch_place(*index, patch);
                patch.kind == kind && place.is_some_and(|place| place.intersects(view))
            })
        };
        let is_selected = |index| marks.selection.patch() == Some(index);
        for (index, group) in in_view(PatchKind::Group) {
            if self.folds.of_group(index).is_none() {
                self.patch(group, is_selected(index));
                labels.push(self.group_label(group));
            }
        }
        if self.camera.zoom >= EDGE_ZOOM {
            self.edges(board, view, marks);
        }
        // Whatever is too small for its edges to be seen goes into one mesh.
        let mut small = Mesh::default();
        let mut named = Vec::new();
        if self.camera.zoom < TITLE_ZOOM {
            named = self.blocks(board, view, marks, &mut small);
        } else {
            for placed in cards_in(board, view).filter(|placed| self.folds.hiding(placed).is_none())
            {
                self.card(placed, marks, lettering, &mut small);
            }
        }
        self.painter.add(small);
        for placed in named {
            self.block_name(placed);
        }
        for (index, group) in in_view(PatchKind::Group) {
            if let Some(fold) = self.folds.of_group(index) {
                self.tile(fold, group, board, is_selected(index));
            }
        }
        for (index, note) in in_view(PatchKind::Note) {
            self.patch(note, is_selected(index));
        }
        self.labels(labels);
        self.labels(self.node_labels(board, marks));
    }

    fn patch(&self, patch: &Patch, is_selected: bool) {
        let theme = self.theme;
        let zoom = self.camera.zoom;
        let is_note = patch.kind == PatchKind::Note;
        let rect = self
            .camera
            .rect_to_screen(self.viewport, patch_bounds(patch));
        let hue = patch
            .look
            .colour
            .map_or(theme.text_weak, |chosen| look::colour(chosen, theme));
        let fill = if is_note {
            theme.raised.lerp_to_gamma(hue, 0.25)
        } else {
            hue.gamma_multiply(0.08)
        };
        let outline = if is_selected {
            Stroke::new(2.0, self.accent)
        } else {
            Stroke::new(1.0, hue.gamma_multiply(0.5))
        };
        self.painter
            .rect(rect, 6.0 * zoom, fill, outline, StrokeKind::Outside);
        let inner = rect.shrink2(vec2(10.0, 6.0) * zoom);
        if is_note && zoom >= TITLE_ZOOM {
            let lines = ((inner.height() / (LINE_HEIGHT * zoom)) as usize).max(1);
            self.text(
                inner.with_max_y(inner.top() + lines as f32 * LINE_HEIGHT * zoom),
                &patch.text,
                FontId::proportional(self.font_size(12.0)),
                theme.text_strong,
                lines,
            );
        }
        for reach in [4.0, 8.0].into_iter().filter(|_| zoom >= TITLE_ZOOM) {
            self.painter.line_segment(
                [
                    rect.max - vec2(reach + 3.0, 3.0),
                    rect.max - vec2(3.0, reach + 3.0),
                ],
                outline,
            );
        }
    }

    /// `from` is in the world, and `pointer` on the screen.
    pub(crate) fn selection_box(&self, from: Pos2, pointer: Pos2) {
        self.painter.rect(
            Rect::from_two_pos(self.screen(from), pointer),
            0.0,
            self.accent.gamma_multiply(0.1),
            (1.0, self.accent),
            StrokeKind::Inside,
        );
    }

    /// `mark` is the world line at which they would arrive, and `pointer` is on the screen.
    pub(crate) fn rows_on_their_way(&self, count: usize, pointer: Pos2, mark: Option<[Pos2; 2]>) {
        if let Some(mark) = mark {
            let ends = mark.map(|end| self.screen(end));
            self.painter.line_segment(ends, (2.0, self.accent));
            self.painter.circle_filled(ends[0], 3.5, self.accent);
        }
        let text = tr!("dialogue-rows-dragged", count = count);
        let colour = self.theme.text_on_hue;
        let galley = self
            .painter
            .layout_no_wrap(text, FontId::proportional(11.0), colour);
        let place = Rect::from_min_size(pointer + vec2(18.0, 14.0), galley.size());
        self.painter
            .rect_filled(place.expand2(vec2(6.0, 3.0)), 4.0, self.accent);
        self.painter.galley(place.min, galley, colour);
    }

    /// Lets `draw` paint as if the zoom were `zoom`, and stretches the result about `corner` to the
    /// real one.
    fn stretched(&self, zoom: f32, corner: Pos2, draw: impl FnOnce(&Self)) {
        if zoom == self.camera.zoom {
            return draw(self);
        }
        let scaling = self.camera.zoom / zoom;
        let transform = TSTransform::new(corner.to_vec2() * (1.0 - scaling), scaling);
        let mut painter = self.painter.clone();
        painter.set_clip_rect(transform.inverse() * self.painter.clip_rect());
        let (context, layer) = (self.painter.ctx(), self.painter.layer_id());
        let first = context.graphics_mut(|layers| layers.entry(layer).next_idx());
        draw(&Self {
            painter,
            camera: Camera {
                zoom,
                ..self.camera
            },
            folds: Folds::default(),
            ..*self
        });
        context.graphics_mut(|layers| {
            let shapes = layers.entry(layer);
            shapes.transform_range(first, shapes.next_idx(), transform);
        });
    }

    fn screen(&self, world: Pos2) -> Pos2 {
        self.camera.to_screen(self.viewport, world)
    }

    /// In half points, so that zooming does not fill the font atlas with sizes.
    fn font_size(&self, size: f32) -> f32 {
        (size * self.camera.zoom * 2.0).floor() / 2.0
    }

    fn grid(&self) {
        let step = 24.0 * self.camera.zoom / self.camera.zoom.log2().floor().exp2();
        let origin = self.screen(Pos2::ZERO);
        let lines = |from: f32, to: f32, origin: f32| {
            let first = from + (origin - from).rem_euclid(step);
            let indices = 0..=((to - from) / step) as usize;
            Vec::from_iter(indices.map(|index| (first + index as f32 * step).round()))
        };
        let xs = lines(self.viewport.left(), self.viewport.right(), origin.x);
        let ys = lines(self.viewport.top(), self.viewport.bottom(), origin.y);
        let mut dots = Mesh::default();
        reserve_rects(&mut dots, xs.len() * ys.len());
        for &x in &xs {
            for &y in &ys {
                let dot = Rect::from_min_size(pos2(x, y), vec2(1.0, 1.0));
                dots.add_colored_rect(dot, self.theme.grid_strong);
            }
        }
        self.painter.add(dots);
    }

    /// Wrapped to at most `lines` lines, and cut with an ellipsis beyond that.
    fn text(&self, area: Rect, text: &str, font: FontId, colour: Color32, lines: usize) {
        let (origin, galley) = self.lay_out(area, text, font, colour, lines);
        self.painter.galley(origin, galley, colour);
    }

    fn lay_out(
        &self,
        area: Rect,
        text: &str,
        font: FontId,
        colour: Color32,
        lines: usize,
    ) -> (Pos2, Arc<egui::Galley>) {
        let job = LayoutJob::simple(abridged(text).to_owned(), font, colour, 0.0);
        self.lay_out_job(area, job, lines)
    }

    fn lay_out_job(
        &self,
        area: Rect,
        mut job: LayoutJob,
        lines: usize,
    ) -> (Pos2, Arc<egui::Galley>) {
        // In steps, so that a zoom finds most texts laid out already.
        let width = (area.width() / 2.0).ceil() * 2.0;
        job.wrap = TextWrapping {
            max_width: width,
            max_rows: lines,
            break_anywhere: lines == 1,
            ..job.wrap
        };
        let galley = self.painter.layout_job(job);
        let spare =
            area.height() / lines as f32 - galley.size().y / galley.rows.len().max(1) as f32;
        (area.min + vec2(0.0, spare / 2.0), galley)
    }
}
