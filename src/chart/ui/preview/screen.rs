//! Draws a [`Scene`]. The game's screen is dark whatever the theme.

use std::sync::Arc;

use egui::{
    Align2, Color32, FontId, Painter, Pos2, Rect, Role, Sense, Shape, Stroke, StrokeKind, Ui, WidgetInfo, vec2,
};
use glam::{DVec2, dvec2};

use crate::chart::model::{NoteKind, Rgb};
use crate::chart::playback::Pose;
use crate::chart::playback::scene::{LINE_SIZE, LineSprite, Look, NoteSprite, Scene};
use crate::document::ObjectId;
use crate::tr;
use crate::widgets::theme::{self, DARK, Hue, Theme};

/// In chart units.
const TEXT_HEIGHT: f64 = 48.0;
const NOTE_THICKNESS: f64 = 22.0;
const TEXTURE_MARK_SIZE: f64 = 48.0;

pub fn note_hue(kind: NoteKind) -> Hue {
    match kind {
        NoteKind::Tap | NoteKind::Unknown(_) => Hue::Blue,
        NoteKind::Hold => Hue::Teal,
        NoteKind::Flick => Hue::Red,
        NoteKind::Drag => Hue::Yellow,
    }
}

pub fn colour_of(colour: Rgb) -> Color32 {
    let [red, green, blue] = colour.map(|channel| channel.clamp(0, 255) as u8);
    Color32::from_rgb(red, green, blue)
}

/// Marks the anchor of `current_line`, which may be invisible.
pub fn show(ui: &mut Ui, scene: &Scene, current_line: Option<ObjectId>) {
    let (room, response) = ui.allocate_exact_size(ui.available_size(), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, tr!("chart-screen")));
    let size = vec2(scene.size.x as f32, scene.size.y as f32);
    let scale = (room.shrink(4.0).size() / size).min_elem();
    if scale <= 0.0 {
        return;
    }
    let rect = Align2::CENTER_CENTER.align_size_within_rect(size * scale, room);
    let screen = Screen { painter: ui.painter_at(rect), centre: rect.center(), scale: scale.into() };
    screen.painter.rect_filled(rect, 0, DARK.chrome);
    // Values near the limit of a float overflow on the way here.
    let is_drawable = |line: &&LineSprite| line.opacity > 0.0 && line.pose.place(line.scale).is_finite();
    scene.lines.iter().filter(is_drawable).for_each(|line| screen.line(line));
    scene.notes.iter().for_each(|note| screen.note(note));
    if let Some(line) = scene.lines.iter().find(|line| Some(line.id) == current_line) {
        let (anchor, stroke) = (screen.point(line.pose, DVec2::ZERO), Stroke::new(1.5, theme::accent(ui)));
        let up = (screen.point(line.pose, dvec2(0.0, 100.0)) - anchor).normalized();
        screen.painter.circle_stroke(anchor, 4.0, stroke);
        screen.painter.line_segment([anchor + up * 4.0, anchor + up * 11.0], stroke);
    }
    ui.painter().rect_stroke(rect, 0, (1.0, Theme::of(ui).border), StrokeKind::Outside);
}

struct Screen {
    painter: Painter,
    centre: Pos2,
    /// Points in a chart unit.
    scale: f64,
}

impl Screen {
    fn point(&self, pose: Pose, local: DVec2) -> Pos2 {
        let offset = (pose.place(local) * self.scale).clamp(DVec2::splat(-1e6), DVec2::splat(1e6));
        self.centre + vec2(offset.x as f32, -offset.y as f32)
    }

    /// Of a convex outline. egui smooths the edges only of one that runs clockwise.
    fn fill(&self, pose: Pose, outline: &[DVec2], colour: Color32) {
        let mut points: Vec<Pos2> = outline.iter().map(|&corner| self.point(pose, corner)).collect();
        let bounds = Rect::from_points(&points);
        if bounds.is_finite() && bounds.intersects(self.painter.clip_rect()) {
            let turn = (points[1] - points[0]).rot90().dot(points[2] - points[1]);
            if turn > 0.0 {
                points.reverse();
            }
            self.painter.add(Shape::convex_polygon(points, colour, Stroke::NONE));
        }
    }

    fn line(&self, line: &LineSprite) {
        let colour = line.colour.map_or(DARK.text_strong, colour_of).gamma_multiply(line.opacity as f32);
        let corner =
            |size: DVec2, x: f64, y: f64| self.point(line.pose, (dvec2(x, y) - line.anchor) * size * line.scale);
        match &line.look {
            Look::Plain => {
                let thickness = (LINE_SIZE.y * line.scale.y.abs() * self.scale).min(1e5) as f32;
                self.painter
                    .line_segment([corner(LINE_SIZE, 0.0, 0.5), corner(LINE_SIZE, 1.0, 0.5)], (thickness, colour));
            }
            Look::Texture(_) => {
                let outline = [(0.0, 0.0), (0.0, 1.0), (1.0, 1.0), (1.0, 0.0)];
                let points = outline.map(|(x, y)| corner(DVec2::splat(TEXTURE_MARK_SIZE), x, y));
                self.painter.add(Shape::closed_line(points.to_vec(), (1.0, colour)));
            }
            Look::Text(text) => self.text(line, text, colour),
            Look::Attached(_) => {}
        }
    }

    fn text(&self, line: &LineSprite, text: &str, colour: Color32) {
        // Glyphs are drawn at one of a few sizes and then stretched, or an animated scale would fill the font atlas.
        let wanted = TEXT_HEIGHT * line.scale.abs().max_element() * self.scale;
        let font_size = (wanted.log2() * 2.0).ceil().clamp(6.0, 14.0) / 2.0;
        let font_size = font_size.exp2().round();
        let mut galley =
            self.painter.layout_no_wrap(text.to_owned(), FontId::proportional(font_size as f32), Color32::PLACEHOLDER);
        let size = dvec2(galley.size().x.into(), galley.size().y.into());
        let place = |point: Pos2| {
            let from_anchor = dvec2(point.x.into(), size.y - f64::from(point.y)) - line.anchor * size;
            self.point(line.pose, from_anchor * line.scale * TEXT_HEIGHT / font_size)
        };
        let moved = Arc::make_mut(&mut galley);
        moved.mesh_bounds = Rect::NOTHING;
        for placed in &mut moved.rows {
            let offset = std::mem::take(&mut placed.pos).to_vec2();
            let visuals = &mut Arc::make_mut(&mut placed.row).visuals;
            visuals.mesh.vertices.iter_mut().for_each(|vertex| vertex.pos = place(vertex.pos + offset));
            visuals.mesh_bounds = visuals.mesh.calc_bounds();
            moved.mesh_bounds |= visuals.mesh_bounds;
        }
        self.painter.galley(Pos2::ZERO, galley, colour);
    }

    /// Each kind has a shape of its own as well as a colour.
    fn note(&self, note: &NoteSprite) {
        let tinted = |colour: Color32| {
            (colour * note.tint.map_or(Color32::WHITE, colour_of)).gamma_multiply(note.opacity as f32)
        };
        let (colour, light) = (tinted(DARK.hue(note_hue(note.kind))), tinted(DARK.text_strong));
        let (half, thickness) = (note.width.abs() / 2.0, NOTE_THICKNESS * note.scale);
        let shear = note.skew.to_radians().tan();
        let fill = |outline: &[(f64, f64)], colour| {
            self.fill(note.pose, &outline.iter().map(|&(x, y)| dvec2(x + y * shear, y)).collect::<Vec<_>>(), colour);
        };
        let bar = |half: f64, thickness: f64, colour| {
            let (inner, top) = ((half - thickness * 0.6).max(half / 2.0), thickness / 2.0);
            fill(&[(-half, 0.0), (-inner, top), (inner, top), (half, 0.0), (inner, -top), (-inner, -top)], colour);
        };
        match note.kind {
            NoteKind::Drag => return bar(half, thickness * 0.6, colour),
            NoteKind::Hold => {
                let (side, body) = (half * 0.86, colour.gamma_multiply(if note.is_held { 0.7 } else { 0.42 }));
                fill(&[(-side, 0.0), (-side, note.length), (side, note.length), (side, 0.0)], body);
            }
            NoteKind::Flick => fill(&[(-thickness * 1.4, 0.0), (0.0, thickness * 1.7), (thickness * 1.4, 0.0)], colour),
            NoteKind::Tap | NoteKind::Unknown(_) => {}
        }
        bar(half, thickness, colour);
        bar(half * 0.6, thickness * 0.3, light);
    }
}
