//! Our own notes and hit effects. Each kind of note has a shape of its own as well as a colour.

use std::f64::consts::TAU;

use egui::Color32;
use glam::{DVec2, dvec2};

use super::canvas::Canvas;
use crate::chart::model::NoteKind;
use crate::chart::playback::HitEffect;
use crate::chart::playback::scene::NoteSprite;
use crate::chart::ui::colours::{colour_of, note_hue};
use crate::easing::{Easing, Family};
use crate::widgets::theme::DARK;

/// In chart units.
const NOTE_THICKNESS: f64 = 22.0;
const EFFECT_RADIUS: f64 = 105.0;
/// The colour that players give lines, highlights and hit effects while nothing has been missed.
pub(crate) const PERFECT: Color32 = Color32::from_rgb(255, 240, 180);
/// The same once there has been a Good.
pub(crate) const GOOD: Color32 = Color32::from_rgb(180, 225, 255);

/// The least and greatest corner of what a note covers, in its own pose, with `margin` all round.
pub(crate) fn note_bounds(note: &NoteSprite, margin: f64) -> [DVec2; 2] {
    let half = dvec2(note.width, NOTE_THICKNESS * note.scale).abs() / 2.0 + margin;
    [
        dvec2(0.0, note.length.min(0.0)) - half,
        dvec2(0.0, note.length.max(0.0)) + half,
    ]
}

/// A colour under the note's tint and opacity.
pub(super) fn tinted(note: &NoteSprite, colour: Color32) -> Color32 {
    (colour * note.tint.map_or(Color32::WHITE, colour_of)).gamma_multiply(note.opacity as f32)
}

/// Gives where a point lies that is given from the note's head, with its turn and its skew.
pub(super) fn placer(note: &NoteSprite) -> impl Fn(DVec2) -> DVec2 + Copy {
    let shear = note.skew.to_radians().tan();
    let turn = DVec2::from_angle(-note.pose.degrees.to_radians());
    move |point| note.pose.position + turn.rotate(dvec2(point.x + point.y * shear, point.y))
}

/// Without `is_detailed` it has no trim, which could not be made out in a crowd.
pub(crate) fn note(canvas: &Canvas, note: &NoteSprite, is_detailed: bool) {
    let tinted = |colour: Color32| tinted(note, colour);
    let colour = tinted(DARK.hue(note_hue(note.kind)));
    let light = tinted(Color32::WHITE);
    let half = note.width.abs() / 2.0;
    let thickness = NOTE_THICKNESS * note.scale.abs();
    let placed = placer(note);
    let place = |(x, y): (f64, f64)| placed(dvec2(x, y));
    let bar = |half: f64, thickness: f64, colour| {
        let inner = (half - thickness * 0.6).max(half / 2.0);
        let top = thickness / 2.0;
        let outline = [
            (-half, 0.0),
            (-inner, top),
            (inner, top),
            (half, 0.0),
            (inner, -top),
            (-inner, -top),
        ];
        canvas.fill(outline.map(place), colour);
    };
    let arrow = |size: f64, colour| {
        canvas.fill(
            [(-size, 0.0), (0.0, size * 1.2), (size, 0.0)].map(place),
            colour,
        );
    };
    if note.kind == NoteKind::Hold {
        let side = half * 0.86;
        let length = note.length;
        let [near, far] = if note.is_held { [0.9, 0.3] } else { [0.6, 0.2] }
            .map(|share| colour.gamma_multiply(share));
        canvas.quad(
            [(-side, length), (side, length), (side, 0.0), (-side, 0.0)].map(place),
            [far, far, near, near],
            None,
        );
        let edge = if note.is_multi_hit {
            tinted(PERFECT)
        } else {
            colour
        };
        for ends in [
            [(-side, 0.0), (-side, length)],
            [(side, 0.0), (side, length)],
            [(-side, length), (side, length)],
        ] {
            canvas.segment(ends.map(place), 3.0, edge);
        }
    }
    let body = if note.kind == NoteKind::Drag {
        thickness * 0.6
    } else {
        thickness
    };
    if note.is_multi_hit {
        if is_detailed {
            bar(
                half + 18.0,
                body + 26.0,
                tinted(PERFECT).gamma_multiply(0.2),
            );
        }
        bar(half + 8.0, body + 10.0, tinted(PERFECT));
    }
    if note.kind == NoteKind::Flick {
        arrow(thickness * 1.5, colour);
    }
    bar(half, body, colour);
    match note.kind {
        NoteKind::Flick if is_detailed => arrow(thickness * 0.75, light),
        NoteKind::Tap | NoteKind::Hold | NoteKind::Unknown(_) if is_detailed => {
            bar(half * 0.6, thickness * 0.3, light);
        }
        NoteKind::Tap
        | NoteKind::Hold
        | NoteKind::Flick
        | NoteKind::Drag
        | NoteKind::Unknown(_) => {}
    }
}

/// A ring and a diamond that spread and fade, and a few sparks.
pub(crate) fn hit_effect(canvas: &Canvas, effect: &HitEffect) {
    let spread = Easing::Out(Family::Cubic).at(effect.progress);
    let left = 1.0 - effect.progress;
    let colour = effect
        .tint
        .map_or(if effect.is_good { GOOD } else { PERFECT }, colour_of)
        .gamma_multiply(left as f32);
    let view = canvas.view;
    let radius = EFFECT_RADIUS * (0.35 + 0.65 * spread);
    let centre = view.point(effect.position);
    if !view
        .rect
        .expand(view.length(2.0 * EFFECT_RADIUS))
        .contains(centre)
    {
        return;
    }
    let diamond = |centre: DVec2, radius: f64| {
        [DVec2::X, DVec2::Y, -DVec2::X, -DVec2::Y].map(|way| centre + way * radius)
    };
    let glow = colour.gamma_multiply(0.35 * left as f32);
    canvas.painter.circle(
        centre,
        view.length(radius * 0.62),
        glow,
        (view.length(2.0 + 8.0 * left), colour),
    );
    canvas.outline(diamond(effect.position, radius), (view.length(4.0), colour));
    for spark in sparks(effect) {
        let flown = spark.direction * EFFECT_RADIUS * (0.9 + 0.7 * spark.chance) * spread;
        canvas.fill(diamond(effect.position + flown, 5.0 + 8.0 * left), colour);
    }
}

pub(super) struct Spark {
    pub direction: DVec2,
    /// From 0 to 1, to make it differ from the others.
    pub chance: f64,
}

/// They are the same each time that a hit is played.
pub(super) fn sparks(effect: &HitEffect) -> [Spark; 4] {
    let bytes = xxhash_rust::xxh3::xxh3_64(&effect.seed.to_le_bytes()).to_le_bytes();
    let chance = |at: usize| f64::from(bytes[at]) / 256.0;
    std::array::from_fn(|index| Spark {
        direction: DVec2::from_angle(chance(2 * index) * TAU),
        chance: chance(2 * index + 1),
    })
}
