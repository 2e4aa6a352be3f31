//! Draws a 2D world at rest, for the canvases of scenes and of levels. A frame costs about the same
//! however many tiles are in view.

mod map_picture;

use std::sync::Arc;

use egui::{Color32, Context, Painter, Rect, TextureId};
use foldhash::HashMap;

use self::map_picture::{MapPicture, Sight, Subject, WHOLE};
use super::points::{from_egui, rect_of};
use super::tile_shapes::lines_of;
use crate::document::job::Waker;
use crate::stage::draw::{Art, Quad, View};
use crate::stage::render::{self, Textures};
use crate::stage::world::collision::Bounds;
use crate::stage::world::{Entity, Overlays, PicturedMaps, StaticMap, StaticScene};
use crate::widgets::canvas::Camera;

/// With more tiles of one map in view, a picture takes their place.
const MOST_TILES: usize = 4000;
const MOST_OUTLINES: usize = 800;
/// While the first picture is being drawn, up to so many times that are still drawn one by one.
const LEEWAY: usize = 2;

/// Where and how a canvas shows the world.
#[derive(Clone, Copy)]
pub(super) struct Easel<'a> {
    /// It is clipped to the viewport.
    pub painter: &'a Painter,
    pub viewport: Rect,
    pub camera: Camera,
    pub waker: &'a Waker,
}

impl Easel<'_> {
    fn sight(self) -> Sight {
        let visible = self.camera.visible(self.viewport);
        Sight {
            visible: Bounds::between(from_egui(visible.min), from_egui(visible.max)),
            zoom: self.camera.zoom,
        }
    }

    fn on_screen(self, bounds: Bounds) -> Rect {
        self.camera.rect_to_screen(self.viewport, rect_of(bounds))
    }
}

type Pictures = HashMap<(Entity, Subject), MapPicture>;

#[derive(Default)]
pub(super) struct WorldPainter {
    textures: Textures,
    pictures: Pictures,
}

impl WorldPainter {
    pub fn is_drawing(&self) -> bool {
        self.pictures.values().any(MapPicture::is_drawing)
    }

    /// Call in each frame, also when the canvas is hidden.
    pub fn update(&mut self, context: &Context) {
        for picture in self.pictures.values_mut() {
            picture.collect(context);
        }
    }

    pub fn texture_of(&mut self, context: &Context, world: &StaticScene, art: Art) -> TextureId {
        self.textures.id(context, &world.assets().images(), art)
    }

    /// The tiles of the maps that `is_outlined` get the edges that a body can meet.
    pub fn paint(
        &mut self,
        easel: Easel,
        world: &mut StaticScene,
        overlays: Overlays,
        is_outlined: impl Fn(&StaticMap) -> bool,
    ) {
        let Easel {
            painter,
            viewport,
            camera,
            ..
        } = easel;
        // Those that this frame does not take up again are dropped.
        let mut earlier = std::mem::take(&mut self.pictures);
        let (mut pictured, mut textures) = (PicturedMaps::new(), Vec::new());
        for map in world.maps().iter().filter(|map| map.spec().visible) {
            if let Some(picture) = self.picture_for(easel, map, Subject::Tiles, &mut earlier) {
                let quad = picture.latest().map(|(texture, area)| {
                    textures.push(texture.clone());
                    Quad::upright(Art::Map(textures.len() - 1), *area, map.spec().tint)
                });
                pictured.insert(map.entity, quad);
            }
        }
        self.textures.set_maps(textures);

        let view = View {
            centre: from_egui(camera.centre),
            zoom: camera.zoom,
        };
        let size = from_egui(viewport.size().to_pos2());
        let drawing = world.draw(view, size, overlays, Some(&pictured));
        render::paint_world(painter, viewport, drawing, &mut self.textures);
        render::paint_guides(painter, viewport, drawing);

        for map in world.maps().iter().filter(|map| is_outlined(map)) {
            match self.picture_for(easel, map, Subject::Outlines, &mut earlier) {
                Some(picture) => {
                    if let Some((texture, area)) = picture.latest() {
                        painter.image(texture.id(), easel.on_screen(*area), WHOLE, Color32::WHITE);
                    }
                }
                None => map.visit_outlines(easel.sight().visible, |bounds, outline| {
                    painter.extend(lines_of(easel.on_screen(bounds), outline, map.blocks));
                }),
            }
        }
    }

    /// `None` if the map is to be drawn tile by tile.
    fn picture_for(
        &mut self,
        easel: Easel,
        map: &Arc<StaticMap>,
        subject: Subject,
        earlier: &mut Pictures,
    ) -> Option<&MapPicture> {
        let most = match subject {
            Subject::Tiles => MOST_TILES,
            Subject::Outlines => MOST_OUTLINES,
        };
        let sight = easel.sight();
        let count = map.count_in(sight.visible);
        if count <= most {
            return None;
        }
        let key = (map.entity, subject);
        let picture =
            (self.pictures.entry(key)).or_insert(earlier.remove(&key).unwrap_or_default());
        picture.keep_current(easel.painter.ctx(), easel.waker, map, subject, sight);
        (picture.latest().is_some() || count > LEEWAY * most).then_some(&*picture)
    }
}
