//! A picture that is cut into frames or tiles, from which some are picked with a click or a drag.

use egui::{
    Color32, Painter, Pos2, Rect, Role, ScrollArea, Sense, StrokeKind, TextureId, Ui, Vec2,
    WidgetInfo, pos2, vec2,
};

use crate::cells::{Area, Cell};
use crate::stage::world::tilemap::Tilemap;
use crate::tr;
use crate::widgets::theme::{self, DARK, Theme};

/// The picture is as wide as there is room for, as long as a frame's side stays within these, in
/// points. Zooming goes further.
const FITTED_SIDE: [f32; 2] = [18.0, 44.0];
const ZOOMED_SIDE: [f32; 2] = [10.0, 160.0];

/// How a picture is cut. Lengths are in its pixels, and frames are numbered by rows from 0.
#[derive(Clone, Copy)]
pub(super) enum Cutting<'a> {
    Grid {
        first: Rect,
        pitch: Vec2,
        columns: usize,
        rows: usize,
    },
    /// Each frame's left, top, width and height, with its duration.
    Listed(&'a [([f32; 4], f32)]),
}

fn rect_of([left, top, width, height]: [f32; 4]) -> Rect {
    Rect::from_min_size(pos2(left, top), vec2(width, height))
}

impl Cutting<'_> {
    pub fn of_tileset(map: &Tilemap, picture_size: glam::Vec2) -> Self {
        let first = rect_of(map.source_of(0, picture_size));
        let counts = map.grid_in(picture_size);
        Self::Grid {
            first,
            pitch: (first.size() + Vec2::splat(map.spacing)).max(Vec2::splat(1.0)),
            columns: counts.x as usize,
            rows: counts.y as usize,
        }
    }

    pub fn into_frames_of(frame_size: glam::Vec2, picture_size: glam::Vec2) -> Self {
        let map = Tilemap {
            tile_size: frame_size,
            ..Tilemap::default()
        };
        Self::of_tileset(&map, picture_size)
    }

    pub fn rect_of(self, frame: usize) -> Rect {
        match self {
            Self::Grid { first, pitch, .. } => {
                let cell = self.cell_of(frame);
                first.translate(vec2(cell.x as f32, cell.y as f32) * pitch)
            }
            Self::Listed(frames) => rect_of(frames.get(frame).map_or([0.0; 4], |frame| frame.0)),
        }
    }

    /// Listed frames count as one row.
    fn columns(self) -> usize {
        match self {
            Self::Grid { columns, .. } => columns,
            Self::Listed(frames) => frames.len().max(1),
        }
    }

    fn cell_of(self, frame: usize) -> Cell {
        Cell::new(
            (frame % self.columns()) as i32,
            (frame / self.columns()) as i32,
        )
    }

    pub fn frame_in(self, cell: Cell) -> usize {
        cell.y as usize * self.columns() + cell.x as usize
    }

    /// The cells that have these frames at opposite corners.
    pub fn block(self, ends: [usize; 2]) -> Area {
        Area::between(self.cell_of(ends[0]), self.cell_of(ends[1]))
    }

    fn nearest_cell(self, point: Pos2) -> Cell {
        match self {
            Self::Grid {
                first,
                pitch,
                columns,
                rows,
            } => {
                let steps = (point - first.min) / pitch;
                let cell = Cell::new(steps.x as i32, steps.y as i32);
                Area::of_size(columns as i32, rows as i32).nearest(cell)
            }
            Self::Listed(frames) => {
                let distance = |frame: &usize| self.rect_of(*frame).distance_sq_to_pos(point);
                let nearest = (0..frames.len()).min_by(|a, b| distance(a).total_cmp(&distance(b)));
                self.cell_of(nearest.unwrap_or(0))
            }
        }
    }

    fn frames_within(self, part: Rect) -> Vec<usize> {
        match self {
            Self::Grid { .. } => {
                let cells = Area::between(self.nearest_cell(part.min), self.nearest_cell(part.max));
                cells.cells().map(|cell| self.frame_in(cell)).collect()
            }
            Self::Listed(frames) => (0..frames.len())
                .filter(|frame| self.rect_of(*frame).intersects(part))
                .collect(),
        }
    }
}

/// Which frames lie between the two ends of a drag.
#[derive(Clone, Copy)]
pub(super) enum Span {
    Block,
    /// Those whose numbers do.
    Run,
}

pub(super) struct Sheet<'a> {
    pub texture: TextureId,
    /// In pixels.
    pub size: glam::Vec2,
    pub cutting: Cutting<'a>,
    pub span: Span,
    /// The Fluent key of a frame's name, which is given its `number`.
    pub label: &'static str,
    pub is_chosen: &'a dyn Fn(usize) -> bool,
    /// Paints over a frame, given where it is on the screen.
    pub decorate: &'a dyn Fn(&Painter, usize, Rect),
}

impl Sheet<'_> {
    fn pixels(&self) -> Vec2 {
        vec2(self.size.x, self.size.y)
    }

    /// Paints one frame, as large as fits into `room`.
    pub fn paint_frame(&self, painter: &Painter, frame: usize, room: Rect) {
        let source = self.cutting.rect_of(frame);
        let size = source.size() * (room.size() / source.size()).min_elem();
        let uv = Rect::from_min_size(
            (source.min.to_vec2() / self.pixels()).to_pos2(),
            source.size() / self.pixels(),
        );
        if size.is_finite() {
            let rect = Rect::from_center_size(room.center(), size);
            painter.image(self.texture, rect, uv, Color32::WHITE);
        }
    }
}

#[derive(Default)]
pub(super) struct SheetView {
    /// Points for each pixel, once the user has zoomed.
    scale: Option<f32>,
    /// The frames at which a drag under way began and now is.
    drag: Option<[usize; 2]>,
}

impl SheetView {
    pub fn cancel_gesture(&mut self) {
        self.drag = None;
    }

    /// Returns the frames at which a click or a drag began and ended.
    pub fn ui(&mut self, ui: &mut Ui, sheet: &Sheet, most_height: f32) -> Option<[usize; 2]> {
        let side = sheet.cutting.rect_of(0).size().min_elem().max(1.0);
        let within = |scale: f32, [least, most]: [f32; 2]| scale.clamp(least / side, most / side);
        let fitted = within((ui.available_width() - 1.0) / sheet.size.x, FITTED_SIDE);
        let scale = within(self.scale.unwrap_or(fitted), ZOOMED_SIDE);
        let area = ScrollArea::both()
            .id_salt(sheet.label)
            .max_height(most_height)
            .min_scrolled_height(most_height)
            .auto_shrink([false, true]);
        let shown = area.show(ui, |ui| self.frames_ui(ui, sheet, scale));
        let zoom = ui.input(egui::InputState::zoom_delta);
        if zoom != 1.0 && ui.rect_contains_pointer(shown.inner_rect) {
            self.scale = Some(scale * zoom);
        }
        shown.inner
    }

    fn frames_ui(&mut self, ui: &mut Ui, sheet: &Sheet, scale: f32) -> Option<[usize; 2]> {
        let (_, whole) = ui.allocate_space(sheet.pixels() * scale);
        let to_pixels = |at: Pos2| ((at - whole.min) / scale).to_pos2();
        let visible = whole.intersect(ui.clip_rect());
        let (painter, cutting) = (ui.painter().clone(), sheet.cutting);
        painter.rect_filled(whole, 0, Theme::of(ui).border_strong);
        let all = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
        painter.image(sheet.texture, whole, all, Color32::WHITE);

        let pointer = ui.input(|input| input.pointer.clone());
        if let (Some([_, end]), Some(at)) = (&mut self.drag, pointer.interact_pos()) {
            *end = cutting.frame_in(cutting.nearest_cell(to_pixels(at)));
        }
        let is_marked = |drag: Option<[usize; 2]>, frame: usize| match (drag, sheet.span) {
            (Some(ends), Span::Block) => cutting.block(ends).contains(cutting.cell_of(frame)),
            (Some([a, b]), Span::Run) => (a.min(b)..=a.max(b)).contains(&frame),
            (None, _) => (sheet.is_chosen)(frame),
        };
        let mut picked = None;
        let part = Rect::from_min_max(to_pixels(visible.min), to_pixels(visible.max));
        for frame in cutting.frames_within(part) {
            let rect = (cutting.rect_of(frame) * scale).translate(whole.min.to_vec2());
            let id = ui.scope_id().with(frame);
            let response = ui.interact(rect, id, Sense::click_and_drag());
            if response.is_pointer_button_down_on() && pointer.primary_pressed() {
                self.drag = Some([frame; 2]);
            } else if response.clicked() {
                picked = Some([frame; 2]);
            }
            let is_marked = is_marked(self.drag, frame);
            let lines = DARK.canvas.gamma_multiply(0.35);
            painter.rect_stroke(rect, 0, (0.5, lines), StrokeKind::Inside);
            (sheet.decorate)(&painter, frame, rect);
            if is_marked || response.has_focus() {
                painter.rect_stroke(rect, 0, (3.0, DARK.canvas), StrokeKind::Inside);
                painter.rect_stroke(rect, 0, (2.0, theme::accent(ui)), StrokeKind::Inside);
            }
            let label = || tr!(sheet.label, number = frame);
            response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_marked, label()));
            if response.hovered() {
                response.on_hover_text(label());
            }
        }
        self.drag.take_if(|_| !pointer.primary_down()).or(picked)
    }
}
