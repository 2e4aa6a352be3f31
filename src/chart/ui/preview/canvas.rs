//! Painting in chart units, with y up.

use std::sync::Arc;

use egui::text::{LayoutJob, TextWrapping};
use egui::{
    Align2, Color32, FontFamily, FontId, Mesh, Painter, Pos2, Rect, Shape, Stroke, TextureId, Ui,
    pos2, vec2,
};
use glam::{DVec2, dvec2};

use crate::chart::playback::Pose;

/// The measures of the Inter font, as shares of its size.
const FONT_ASCENT: f64 = 0.968_75;
const FONT_HEIGHT: f64 = 1.21;

/// Where the game's screen lies in the window.
#[derive(Clone, Copy)]
pub(crate) struct View {
    pub rect: Rect,
    /// Points in a chart unit.
    pub scale: f64,
}

impl View {
    /// As large as fits. `None` if there is no room.
    pub(crate) fn fitting(size: DVec2, room: Rect) -> Option<Self> {
        let size = vec2(size.x as f32, size.y as f32);
        let scale = (room.size() / size).min_elem();
        let rect = Align2::CENTER_CENTER.align_size_within_rect(size * scale, room);
        (scale > 0.0).then_some(Self {
            rect,
            scale: scale.into(),
        })
    }

    pub(crate) fn point(self, place: DVec2) -> Pos2 {
        let offset = place * self.scale;
        self.rect.center()
            + vec2(
                offset.x.clamp(-1e6, 1e6) as f32,
                -offset.y.clamp(-1e6, 1e6) as f32,
            )
    }

    pub(crate) fn place(self, point: Pos2) -> DVec2 {
        let offset = point - self.rect.center();
        dvec2(offset.x.into(), (-offset.y).into()) / self.scale
    }

    pub(crate) fn length(self, units: f64) -> f32 {
        (units.abs() * self.scale).min(1e5) as f32
    }
}

/// How something with a size of its own is put on the screen.
#[derive(Clone, Copy)]
pub(crate) struct Placement {
    pub pose: Pose,
    pub scale: DVec2,
    /// The point of it that lies at the pose; (0, 0) is its bottom left.
    pub anchor: DVec2,
    /// The point of it that scaling leaves in place.
    pub scale_origin: DVec2,
}

impl Placement {
    /// It scales about its anchor.
    pub(crate) fn new(pose: Pose, scale: DVec2, anchor: DVec2) -> Self {
        Self {
            pose,
            scale,
            anchor,
            scale_origin: anchor,
        }
    }

    /// `share` runs from (0, 0) at the bottom left to (1, 1).
    pub(crate) fn at(self, size: DVec2, share: DVec2) -> DVec2 {
        self.pose.place(
            ((share - self.scale_origin) * self.scale + self.scale_origin - self.anchor) * size,
        )
    }

    /// Clockwise from the top left.
    pub(crate) fn corners(self, size: DVec2) -> [DVec2; 4] {
        [dvec2(0.0, 1.0), DVec2::ONE, dvec2(1.0, 0.0), DVec2::ZERO]
            .map(|share| self.at(size, share))
    }

    pub(crate) fn contains(self, size: DVec2, place: DVec2) -> bool {
        let share = (self.pose.local(place) / size + self.anchor - self.scale_origin) / self.scale
            + self.scale_origin;
        share.cmpge(DVec2::ZERO).all() && share.cmple(DVec2::ONE).all()
    }
}

/// How a text is set. Its sizes are in chart units.
pub(crate) struct Lettering {
    pub family: FontFamily,
    /// From the font's ascent to its descent, which is also the step from one row to the next.
    pub height: f64,
    /// A longer text ends in an ellipsis.
    pub most_width: Option<f64>,
}

impl Lettering {
    pub(crate) fn plain(height: f64) -> Self {
        Self {
            family: FontFamily::Proportional,
            height,
            most_width: None,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum SmoothEdges {
    None,
    LeftAndRight,
    All,
}

pub(crate) struct Canvas {
    pub painter: Painter,
    pub view: View,
}

impl Canvas {
    pub(crate) fn new(ui: &Ui, view: View) -> Self {
        Self {
            painter: ui.painter_at(view.rect),
            view,
        }
    }

    /// Paints only within this much about the centre.
    pub(crate) fn clipped_to(&self, size: DVec2) -> Self {
        let area = Rect::from_two_pos(self.view.point(-size / 2.0), self.view.point(size / 2.0));
        Self {
            painter: self.painter.with_clip_rect(area),
            view: self.view,
        }
    }

    /// `None` if the outline is off the screen, or its numbers overflowed on the way here.
    fn points(&self, outline: impl IntoIterator<Item = DVec2>) -> Option<Vec<Pos2>> {
        let points: Vec<Pos2> = outline
            .into_iter()
            .map(|place| self.view.point(place))
            .collect();
        let is_seen = Rect::from_points(&points)
            .expand(8.0)
            .intersects(self.view.rect);
        (is_seen && points.iter().all(|point| point.is_finite())).then_some(points)
    }

    /// The outline must be convex. egui smooths the edges only of one that runs clockwise.
    pub(crate) fn fill(&self, outline: impl IntoIterator<Item = DVec2>, colour: Color32) {
        let Some(mut points) = self.points(outline) else {
            return;
        };
        let turn = (points[1] - points[0]).rot90().dot(points[2] - points[1]);
        if turn > 0.0 {
            points.reverse();
        }
        if turn != 0.0 {
            self.painter
                .add(Shape::convex_polygon(points, colour, Stroke::NONE));
        }
    }

    pub(crate) fn outline(
        &self,
        outline: impl IntoIterator<Item = DVec2>,
        stroke: impl Into<Stroke>,
    ) {
        self.painter.extend(
            self.points(outline)
                .map(|points| Shape::closed_line(points, stroke.into())),
        );
    }

    /// `thickness` is in chart units.
    pub(crate) fn segment(&self, ends: [DVec2; 2], thickness: f64, colour: Color32) {
        let ends = ends.map(|end| self.view.point(end));
        if ends.iter().all(|end| end.is_finite()) {
            self.painter
                .line_segment(ends, (self.view.length(thickness), colour));
        }
    }

    /// With a colour for each corner, in the order of [`Placement::corners`].
    pub(crate) fn quad(
        &self,
        corners: [DVec2; 4],
        colours: [Color32; 4],
        texture: Option<TextureId>,
    ) {
        let Some(points) = self.points(corners) else {
            return;
        };
        let mut mesh = Mesh::with_texture(texture.unwrap_or_default());
        let uvs = [
            pos2(0.0, 0.0),
            pos2(1.0, 0.0),
            pos2(1.0, 1.0),
            pos2(0.0, 1.0),
        ];
        let uvs = if texture.is_some() {
            uvs
        } else {
            [egui::epaint::WHITE_UV; 4]
        };
        mesh.vertices.extend((0..4).map(|at| egui::epaint::Vertex {
            pos: points[at],
            uv: uvs[at],
            color: colours[at],
        }));
        mesh.indices.extend([0, 1, 2, 0, 2, 3]);
        self.painter.add(mesh);
    }

    /// `part` is in shares of the texture, from its top left. An edge that is smooth fades out over
    /// one pixel, so that it has no steps when it is turned; one that meets another picture must
    /// not.
    pub(crate) fn picture(
        &self,
        corners: [DVec2; 4],
        texture: TextureId,
        part: Rect,
        tint: Color32,
        smooth: SmoothEdges,
    ) {
        let Some(points) = self.points(corners) else {
            return;
        };
        let origin = points[0];
        let [across, down] = [points[1] - origin, points[3] - origin];
        // The first and the last of the four stops on each axis lie outside the picture.
        let stops = |side: egui::Vec2, is_smooth: bool| {
            let pixels = side.length() * self.painter.pixels_per_point();
            let fringe = if is_smooth {
                0.5 / pixels.max(1.0)
            } else {
                0.0
            };
            [-fringe, fringe, 1.0 - fringe, 1.0 + fringe]
        };
        let mut mesh = Mesh::with_texture(texture);
        for y in stops(down, smooth == SmoothEdges::All) {
            for x in stops(across, smooth != SmoothEdges::None) {
                let within = vec2(x, y).clamp(egui::Vec2::ZERO, egui::Vec2::ONE);
                let is_inside = within == vec2(x, y);
                mesh.vertices.push(egui::epaint::Vertex {
                    pos: origin + across * x + down * y,
                    uv: part.lerp_inside(within),
                    color: if is_inside {
                        tint
                    } else {
                        Color32::TRANSPARENT
                    },
                });
            }
        }
        for cell in [0, 1, 2, 4, 5, 6, 8, 9, 10] {
            mesh.indices
                .extend([0, 1, 5, 0, 5, 4].map(|corner| cell + corner));
        }
        self.painter.add(mesh);
    }

    /// As in Phira, a text reaches from the ascent of its first row to the baseline of its last.
    /// Returns that size, before `placement` scales it.
    pub(crate) fn text(
        &self,
        text: &str,
        lettering: Lettering,
        placement: Placement,
        colour: Color32,
    ) -> DVec2 {
        let em = lettering.height / FONT_HEIGHT;
        // Glyphs are drawn at one of a few sizes and then stretched, or an animated scale would
        // fill the font atlas.
        let wanted = (em * placement.scale.abs().max_element() * self.view.scale).max(1.0);
        let font_size = ((wanted.log2() * 4.0).ceil().clamp(10.0, 28.0) / 4.0)
            .exp2()
            .round();
        let font = FontId::new(font_size as f32, lettering.family);
        // Charts are fond of rare symbols, and egui's own stand-in for one looks like a fault.
        let text = self.painter.fonts_mut(|fonts| {
            text.chars()
                .map(|letter| {
                    if letter.is_ascii() || fonts.has_glyph(&font, letter) {
                        letter
                    } else {
                        '□'
                    }
                })
                .collect()
        });
        let units_per_point = em / font_size;
        let mut job = LayoutJob::simple(text, font, Color32::PLACEHOLDER, f32::INFINITY);
        if let Some(width) = lettering.most_width {
            job.wrap = TextWrapping::truncate_at_width((width / units_per_point) as f32);
        }
        let mut galley = self.painter.layout_job(job);
        let depth_of = |row: usize| em * FONT_ASCENT + row as f64 * lettering.height;
        let size = dvec2(
            f64::from(galley.size().x) * units_per_point,
            depth_of(galley.rows.len().saturating_sub(1)),
        );
        if self.points(placement.corners(size)).is_none() {
            return size;
        }
        let moved = Arc::make_mut(&mut galley);
        moved.mesh_bounds = Rect::NOTHING;
        for (index, placed) in moved.rows.iter_mut().enumerate() {
            let left = std::mem::take(&mut placed.pos).x;
            // egui rounds its rows to whole pixels, which would be coarse once stretched, so each
            // is placed here.
            let baseline = placed.row.glyphs.first().map_or(0.0, |glyph| glyph.pos.y);
            let visuals = &mut Arc::make_mut(&mut placed.row).visuals;
            for vertex in &mut visuals.mesh.vertices {
                let offset = dvec2(
                    (left + vertex.pos.x).into(),
                    (baseline - vertex.pos.y).into(),
                ) * units_per_point;
                let share =
                    (offset + dvec2(0.0, size.y - depth_of(index))) / size.max(DVec2::splat(1e-9));
                vertex.pos = self.view.point(placement.at(size, share));
            }
            visuals.mesh_bounds = visuals.mesh.calc_bounds();
            moved.mesh_bounds |= visuals.mesh_bounds;
        }
        self.painter.galley(Pos2::ZERO, galley, colour);
        size
    }
}
