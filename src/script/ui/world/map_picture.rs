//! A picture of a map's tiles or of their outlines, for a view that holds too many to draw one by
//! one. It is drawn in the background and reaches past the view, so that panning only moves it.

use std::sync::{Arc, Weak};

use egui::{Color32, ColorImage, Context, Pos2, Rect, TextureHandle, TextureOptions, pos2};
use foldhash::HashMap;
use glam::Vec2;

use crate::document::job::{Job, Waker};
use crate::script::ui::points::{rect_of, to_egui};
use crate::script::ui::tile_shapes::lines_of;
use crate::stage::render::pixels_of;
use crate::stage::world::collision::Bounds;
use crate::stage::world::{StaticMap, TileOutline};
use crate::widgets::raster::{self, Stamp};

/// How far a picture reaches past each edge of the view, as a share of the view.
const MARGIN: f32 = 0.25;
/// The next picture is begun when less than this is left.
const LEAST_MARGIN: f32 = 0.15;
/// How far an outline sticks out of its tile, in points.
const OVERHANG: f32 = 3.0;
/// In pixels.
const LARGEST_OUTLINE: f32 = 1024.0;
pub(super) const WHOLE: Rect = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Subject {
    /// Without the map's tint.
    Tiles,
    Outlines,
}

/// What of the world a canvas shows.
#[derive(Clone, Copy)]
pub(super) struct Sight {
    pub visible: Bounds,
    /// Points to a pixel of the world.
    pub zoom: f32,
}

/// How the world lies in a picture.
#[derive(Clone, Copy)]
struct Framing {
    area: Bounds,
    /// Texels to a pixel of the world.
    scale: f32,
    pixels_per_point: f32,
}

struct Order {
    /// Each edit makes the map anew.
    map: Weak<StaticMap>,
    framing: Framing,
}

#[derive(Default)]
pub(super) struct MapPicture {
    latest: Option<(TextureHandle, Bounds)>,
    order: Option<Order>,
    job: Option<Job<(ColorImage, Bounds)>>,
}

impl MapPicture {
    /// With the part of the world that it covers. It may be a little out of date.
    pub fn latest(&self) -> Option<&(TextureHandle, Bounds)> {
        self.latest.as_ref()
    }

    pub fn is_drawing(&self) -> bool {
        self.job.is_some()
    }

    pub fn collect(&mut self, context: &Context) {
        if let Some(Ok((image, area))) = Job::take_finished(&mut self.job) {
            self.latest = Some((
                context.load_texture("map", image, TextureOptions::NEAREST),
                area,
            ));
        }
    }

    pub fn keep_current(
        &mut self,
        context: &Context,
        waker: &Waker,
        map: &Arc<StaticMap>,
        subject: Subject,
        Sight { visible, zoom }: Sight,
    ) {
        let reaching = |margin: f32| Bounds {
            min: (visible.min - visible.size() * margin).max(map.bounds.min - OVERHANG / zoom),
            max: (visible.max + visible.size() * margin).min(map.bounds.max + OVERHANG / zoom),
        };
        let most_texels = context.input(|input| input.max_texture_side) as f32 - 4.0;
        let pixels_per_point = context.pixels_per_point();
        let longest = context.content_rect().size().max_elem() * (1.0 + 2.0 * MARGIN);
        let pixels_per_point = pixels_per_point.min(most_texels / longest);
        let scale = zoom * pixels_per_point;
        let needed = reaching(LEAST_MARGIN);
        let is_enough = |Order {
                             map: drawn,
                             framing,
                         }: &Order| {
            drawn.as_ptr() == Arc::as_ptr(map)
                && framing.scale == scale
                && framing.area.union(needed) == framing.area
        };
        if self.job.is_some() || self.order.as_ref().is_some_and(is_enough) {
            return;
        }
        // With its corners on whole texels, one picture gives way to the next unseen. The spare texel
        // makes up for rounding.
        let wanted = reaching(MARGIN);
        let area = Bounds {
            min: ((wanted.min * scale).floor() - 1.0) / scale,
            max: ((wanted.max * scale).ceil() + 1.0) / scale,
        };
        let framing = Framing {
            area: area.union(wanted),
            scale,
            pixels_per_point,
        };
        self.order = Some(Order {
            map: Arc::downgrade(map),
            framing,
        });
        let map = map.clone();
        self.job = Some(Job::spawn(waker, move |_| {
            let size = (framing.area.size() * scale)
                .round()
                .clamp(Vec2::ONE, Vec2::splat(most_texels + 4.0));
            let size = size.to_array().map(|side| side as usize);
            let mut image = ColorImage::filled(size, Color32::TRANSPARENT);
            match subject {
                Subject::Tiles => framing.draw_tiles(&map, &mut image),
                Subject::Outlines => framing.draw_outlines(&map, &mut image),
            }
            (image, framing.area)
        }));
    }
}

impl Framing {
    fn texel_at(self, point: Vec2) -> Pos2 {
        to_egui((point - self.area.min) * self.scale)
    }

    fn draw_tiles(self, map: &StaticMap, image: &mut ColorImage) {
        let (art, pixels) = map.tileset();
        let mut tileset = Stamp::new(pixels_of(art, pixels));
        map.visit_quads(self.area, |quad| {
            let [first, _, last, _] = quad.corners;
            let rect = Rect::from_min_max(self.texel_at(first), self.texel_at(last));
            let [min, max] = quad.uv;
            tileset.press(image, rect, rect_of(Bounds { min, max }));
        });
    }

    /// There are few kinds of outline, so each is drawn once and then copied.
    fn draw_outlines(self, map: &StaticMap, image: &mut ColorImage) {
        let tile = (map.spec().size() * self.scale)
            .ceil()
            .min(Vec2::splat(LARGEST_OUTLINE));
        let overhang = (OVERHANG * self.pixels_per_point).ceil();
        let size = tile + 2.0 * overhang;
        let stamp_for = |outline: TileOutline| {
            let within = rect_of(Bounds::around(size / 2.0, tile / 2.0));
            let lines = lines_of(within / self.pixels_per_point, outline, map.blocks);
            let sides = size.to_array().map(|side| side as usize);
            Stamp::new(raster::image_of(lines, sides, self.pixels_per_point))
        };
        let mut stamps = HashMap::default();
        map.visit_outlines(self.area, |bounds, outline| {
            let kind = (
                outline.heights.map(f32::to_bits),
                outline.is_one_way,
                outline.open_sides,
            );
            let stamp = stamps.entry(kind).or_insert_with(|| stamp_for(outline));
            let corner = self.texel_at(bounds.min).round() - egui::Vec2::splat(overhang);
            stamp.press(
                image,
                Rect::from_min_size(corner, to_egui(size).to_vec2()),
                WHOLE,
            );
        });
    }
}
