//! Notes and hit effects in the pictures of a resource pack, at the sizes that Phira gives them.

use std::sync::Arc;

use egui::{Color32, Rect, TextureId, pos2};
use glam::{DVec2, dvec2};
use image::imageops;

use super::art;
use super::canvas::{Canvas, Placement, SmoothEdges};
use super::gallery::image_of;
use super::texture::Texture;
use crate::chart::model::NoteKind;
use crate::chart::playback::scene::{NoteSprite, SCREEN};
use crate::chart::playback::{EFFECT_SECONDS, HitEffect, NOTE_WIDTH, Pose};
use crate::chart::resource_pack::{PackColour, Part, ResourcePack};
use crate::chart::ui::colours::colour_of;

/// Each picture is also kept at a half, a quarter and an eighth of its size. The graphics device
/// blends only four pixels, so a small note drawn from a large picture would shimmer.
const SIZES_KEPT: usize = 4;
/// These are in chart units on a 3:2 screen, before the pack's own scale.
const EFFECT_SIDE: f64 = SCREEN.x / 5.0;
const PARTICLE_SIDE: f64 = SCREEN.x / 44.0;
/// In chart units a second, which falls to `1 / e` in `1 / PARTICLE_DRAG` seconds.
const PARTICLE_SPEED: f64 = SCREEN.x * 1.25;
const PARTICLE_DRAG: f64 = 6.0;
/// A body that would take more tiles than this is stretched, as they could not be told apart.
const MOST_TILES: f64 = 256.0;

/// A pack with its textures.
pub(crate) struct Skin {
    pack: Arc<ResourcePack>,
    textures: [[Texture; SIZES_KEPT]; Part::COUNT],
}

fn pack_colour(colour: PackColour) -> Color32 {
    let [red, green, blue, alpha] = colour.rgba();
    Color32::from_rgba_unmultiplied(red, green, blue, alpha)
}

/// How long a hit effect lasts.
pub(super) fn effect_seconds(skin: Option<&Skin>) -> f64 {
    skin.map_or(EFFECT_SECONDS, |skin| skin.pack.style.effect_seconds)
}

impl Skin {
    pub(crate) fn new(pack: Arc<ResourcePack>) -> Self {
        Self {
            pack,
            textures: Default::default(),
        }
    }

    pub(crate) fn pack(&self) -> &Arc<ResourcePack> {
        &self.pack
    }

    pub(super) fn perfect_colour(&self) -> Color32 {
        pack_colour(self.pack.style.perfect_colour)
    }

    pub(super) fn good_colour(&self) -> Color32 {
        pack_colour(self.pack.style.good_colour)
    }

    /// `width` is what the whole picture would cover on the canvas, in chart units.
    fn texture(&self, canvas: &Canvas, part: Part, width: f64) -> TextureId {
        let full = &self.pack.picture(part).frames[0];
        let pixels = canvas.view.length(width) * canvas.painter.pixels_per_point();
        let halvings = ((full.width() as f32 / pixels).log2() as usize).min(SIZES_KEPT - 1);
        let make = || {
            if halvings == 0 {
                return image_of(full);
            }
            let [width, height] =
                [full.width(), full.height()].map(|side| (side >> halvings).max(1));
            image_of(&imageops::thumbnail(full, width, height))
        };
        self.textures[part.index()][halvings].id(canvas.painter.ctx(), make)
    }

    /// `stretch` is how much wider the play area is than one of 3:2.
    pub(super) fn note(&self, canvas: &Canvas, note: &NoteSprite, stretch: f64) {
        let part = Part::Note {
            kind: note.kind,
            is_multi_hit: note.is_multi_hit,
        };
        let widening = if note.is_multi_hit {
            self.pack.multi_hit_widening()
        } else {
            1.0
        };
        let [file_width, file_height] = self.pack.picture(part).size.map(f64::from);
        let usual_width = NOTE_WIDTH * stretch * widening;
        let strips = Strips {
            canvas,
            note,
            half_width: note.width * widening / 2.0,
            texture: self.texture(canvas, part, usual_width),
            file_height,
            // A note's size widens it and leaves its height alone.
            row_height: usual_width / file_width * note.scale,
        };
        if note.kind == NoteKind::Hold {
            self.hold(&strips);
        } else {
            strips.whole(-file_height * strips.row_height / 2.0, [0.0, file_height]);
        }
    }

    fn hold(&self, strips: &Strips) {
        let Strips { note, .. } = strips;
        let style = &self.pack.style;
        let [tail_rows, head_rows] = self.pack.hold_caps(note.is_multi_hit).map(f64::from);
        let head_start = strips.file_height - head_rows;
        let body = [tail_rows, head_start];
        let tile = (head_start - tail_rows) * strips.row_height;
        if style.repeats_hold_body && tile > 0.0 && note.length / tile <= MOST_TILES {
            strips.tiles(tile, body);
        } else {
            strips.stretched([0.0, note.length], body);
        }
        let outside = if style.centres_hold_caps { 0.5 } else { 1.0 };
        if !note.is_held || style.keeps_hold_head {
            let bottom = -outside * head_rows * strips.row_height;
            strips.whole(bottom, [head_start, strips.file_height]);
        }
        let bottom = note.length - (1.0 - outside) * tail_rows * strips.row_height;
        strips.whole(bottom, [0.0, tail_rows]);
    }

    /// One frame of the pack's animation, and four squares that fly apart.
    pub(super) fn hit_effect(&self, canvas: &Canvas, effect: &HitEffect, stretch: f64) {
        let style = &self.pack.style;
        let untinted = match (style.tints_effects, effect.is_good) {
            (false, _) => Color32::WHITE,
            (true, false) => self.perfect_colour(),
            (true, true) => self.good_colour(),
        };
        // It fades to 70% in its first half, and to nothing in its second.
        let opacity = (1.0 - 0.6 * effect.progress).min(1.4 * (1.0 - effect.progress));
        let colour = effect
            .tint
            .map_or(untinted, colour_of)
            .gamma_multiply(opacity as f32);
        let scale = style.effect_scale * stretch;
        let square = |position: DVec2, degrees: f64, side: f64| {
            let pose = Pose { position, degrees };
            Placement::new(pose, DVec2::ONE, DVec2::splat(0.5)).corners(DVec2::splat(side * scale))
        };

        let [columns, rows] = self.pack.info.effect_grid;
        let frame = ((effect.progress * f64::from(columns * rows)) as u32).min(columns * rows - 1);
        let cell = egui::vec2(1.0 / columns as f32, 1.0 / rows as f32);
        let corner = egui::vec2((frame % columns) as f32, (frame / columns) as f32) * cell;
        let degrees = if style.turns_effects {
            effect.degrees
        } else {
            0.0
        };
        let whole_width = EFFECT_SIDE * scale * f64::from(columns);
        canvas.picture(
            square(effect.position, degrees, EFFECT_SIDE),
            self.texture(canvas, Part::HitEffect, whole_width),
            Rect::from_min_size(corner.to_pos2(), cell),
            colour,
            SmoothEdges::None,
        );

        if style.hides_particles {
            return;
        }
        let seconds = effect.progress * style.effect_seconds;
        let slowed = 1.0 - (-PARTICLE_DRAG * seconds).exp();
        let flown = PARTICLE_SPEED / PARTICLE_DRAG * slowed * stretch;
        for spark in art::sparks(effect) {
            let position = effect.position + spark.direction * flown * (1.0 - 0.1 * spark.chance);
            let side = PARTICLE_SIDE * (1.0 - 0.3 * spark.chance);
            canvas.fill(square(position, 0.0, side), colour);
        }
    }
}

/// Draws bands of rows from a note's picture. Heights are in chart units above the note's head, and
/// rows are in the pixels of the file, from its top.
struct Strips<'a> {
    canvas: &'a Canvas,
    note: &'a NoteSprite,
    half_width: f64,
    texture: TextureId,
    file_height: f64,
    /// In chart units.
    row_height: f64,
}

impl Strips<'_> {
    fn stretched(&self, [bottom, top]: [f64; 2], rows: [f64; 2]) {
        let half = self.half_width;
        let corners = [
            dvec2(-half, top),
            dvec2(half, top),
            dvec2(half, bottom),
            dvec2(-half, bottom),
        ];
        let [first, last] = rows.map(|row| (row / self.file_height) as f32);
        self.canvas.picture(
            corners.map(art::placer(self.note)),
            self.texture,
            Rect::from_min_max(pos2(0.0, first), pos2(1.0, last)),
            art::tinted(self.note, Color32::WHITE),
            if self.note.kind == NoteKind::Hold {
                SmoothEdges::LeftAndRight
            } else {
                SmoothEdges::All
            },
        );
    }

    /// In the picture's own proportions.
    fn whole(&self, bottom: f64, [first, last]: [f64; 2]) {
        let top = bottom + (last - first) * self.row_height;
        self.stretched([bottom, top], [first, last]);
    }

    /// They hang from the tail, so that they fall with it while the hold is held.
    fn tiles(&self, tile_height: f64, [first, _]: [f64; 2]) {
        let length = self.note.length;
        let start = length + self.note.length_out_of_sight % tile_height;
        let tops = (0..=MOST_TILES as u32 + 1).map(|index| start - f64::from(index) * tile_height);
        for top in tops.take_while(|top| *top > 0.0) {
            let shown = [(top - tile_height).max(0.0), top.min(length)];
            let [last_row, first_row] =
                shown.map(|height| first + (top - height) / self.row_height);
            self.stretched(shown, [first_row, last_row]);
        }
    }
}
