//! What the screen shows at one moment, in drawing order. The play area is 900 units high about the
//! origin, with y up.

use std::sync::Arc;

use glam::DVec2;

use super::field::Field;
use super::{EFFECT_SECONDS, HitEffect, Playback, PlayedLine, Pose, Score};
use crate::chart::model::{Lane, LineSettings, NoteKind, PhiraSettings, Property, Rgb, Value};
use crate::document::ObjectId;

/// The 3:2 screen that charts are written for.
pub(crate) const SCREEN: DVec2 = DVec2::new(1350.0, 900.0);
const LINE_THICKNESS: f64 = 5.13;
/// Phira draws a line thicker while its scale events give it a height of exactly 1.
const UNSCALED_LINE_THICKNESS: f64 = 6.75;
/// On one screen. Only a line that has stopped with a whole chart on it comes near this.
const MOST_NOTES: usize = 10_000;
/// Players stamp paint once a frame.
const STAMPS_PER_SECOND: f64 = 60.0;
/// Shared by all lines that paint; the oldest dots are left out.
const MOST_DOTS: usize = 4096;
/// A dot that fills the screen counts as this many, or a huge brush would stall the graphics
/// device.
const DOTS_PER_SCREEN: f64 = 64.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Scene {
    /// The size of the play area, outside which only the background shows.
    pub size: DVec2,
    /// The size of the whole screen, which has the play area at its centre.
    pub screen_size: DVec2,
    pub lines: Vec<LineSprite>,
    pub notes: Vec<NoteSprite>,
    pub hit_effects: Vec<HitEffect>,
    pub score: Score,
    pub points: u32,
    pub streak: Streak,
}

/// How well the notes so far were played, which lines with no colour of their own show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Streak {
    AllPerfect,
    FullCombo,
    Broken,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Look {
    /// The built-in line, with its length and thickness before it is scaled.
    Plain(DVec2),
    Text(Arc<String>),
    Texture(String, GifTime),
    /// What it has painted since the canvas was last wiped, the oldest first.
    Paint(Vec<Dot>),
    /// It moves this part of the HUD and is not drawn itself. The part takes the line's own
    /// rotation, without its father's.
    Attached {
        element: String,
        degrees: f64,
    },
}

/// Which frame of a texture shows, if it has several.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GifTime {
    /// The GIF stands this far through its frames, from 0 to 1.
    Share(f64),
    /// It has been looping for `seconds`, from `share` of the way through.
    Looping { share: f64, seconds: f64 },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Dot {
    pub position: DVec2,
    pub radius: f64,
    pub opacity: f64,
    pub colour: Option<Rgb>,
}

/// Every line that is shown has one, also when it is transparent.
#[derive(Clone, Debug, PartialEq)]
pub struct LineSprite {
    pub id: ObjectId,
    pub pose: Pose,
    pub look: Look,
    pub opacity: f64,
    pub scale: DVec2,
    pub anchor: DVec2,
    /// `None` leaves it the player's own.
    pub colour: Option<Rgb>,
    /// Of its text. If it is empty, the player uses its own.
    pub font: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct NoteSprite {
    pub id: ObjectId,
    pub line: ObjectId,
    pub kind: NoteKind,
    /// Of its head. It is turned half round at the back of the line.
    pub pose: Pose,
    pub width: f64,
    /// The distance from the head to a hold's tail, upwards in `pose`.
    pub length: f64,
    /// How much farther the tail really is, where `length` ends beyond the screen.
    pub length_out_of_sight: f64,
    /// Multiplies its thickness.
    pub scale: f64,
    pub skew: f64,
    pub opacity: f64,
    pub tint: Option<Rgb>,
    pub is_held: bool,
    /// In chart seconds.
    pub hit: f64,
    /// Another note, on any line, is hit at the same time.
    pub is_multi_hit: bool,
}

impl Scene {
    /// `aspect` is the screen's width over its height.
    pub fn at(playback: &Playback, seconds: f64, aspect: f64) -> Self {
        Self::showing(playback, seconds, aspect, EFFECT_SECONDS, |_| true)
    }

    /// The size of the play area on a screen of this aspect.
    pub(crate) fn play_size(phira: &PhiraSettings, aspect: f64) -> DVec2 {
        // An info file can ask for any shape.
        let wanted = if phira.aspect_ratio > 0.0 {
            phira.aspect_ratio.clamp(0.1, 10.0)
        } else {
            aspect
        };
        let played = if phira.forces_aspect_ratio {
            wanted
        } else {
            wanted.min(aspect)
        };
        DVec2::new(SCREEN.y * played, SCREEN.y)
    }

    /// The size of that screen itself.
    pub fn screen_size(phira: &PhiraSettings, aspect: f64) -> DVec2 {
        let play = Self::play_size(phira, aspect);
        play.max(DVec2::new(play.y * aspect, play.x / aspect))
    }

    /// Lines that are not shown still carry their children, and their notes still count. A hit
    /// effect lasts `effect_seconds`.
    pub fn showing(
        playback: &Playback,
        seconds: f64,
        aspect: f64,
        effect_seconds: f64,
        is_shown: impl Fn(ObjectId) -> bool,
    ) -> Self {
        let phira = &playback.phira;
        let size = Self::play_size(phira, aspect);
        let (lines, stretch) = (playback.lines(), size.x / SCREEN.x);
        let mut shown: Vec<usize> = (0..lines.len())
            .filter(|&index| is_shown(lines[index].line.id()))
            .collect();
        shown.sort_by_key(|&index| lines[index].line.settings.z_order);
        let score = playback.score(seconds);
        let mut scene = Self {
            size,
            screen_size: Self::screen_size(phira, aspect),
            lines: Vec::new(),
            notes: Vec::new(),
            hit_effects: playback.hit_effects(&shown, seconds, stretch, effect_seconds),
            score,
            points: score.points(),
            streak: Streak::AllPerfect,
        };
        // While the song plays up to the chart's offset, Phira shows the chart's first moment.
        let seconds = seconds.max(0.0);
        let poses = playback.poses(seconds, stretch);
        let mut dots_left = MOST_DOTS;
        for index in shown {
            let played = &lines[index];
            let mut sprite = line_sprite(played, poses[index], seconds);
            match &mut sprite.look {
                Look::Paint(dots) => {
                    *dots = paint(playback, index, seconds, stretch, &mut dots_left);
                }
                Look::Plain(size) => *size *= DVec2::new(phira.line_length, 1.0) * stretch,
                _ => {}
            }
            scene.lines.push(sprite);
            if let Some(field) = Field::of(played, phira, poses[index], seconds, size) {
                let room = MOST_NOTES - scene.notes.len();
                scene.notes.extend(field.sprites().take(room));
            }
        }
        playback.mark_multi_hits(&mut scene.notes);
        scene.notes.sort_by_key(|note| match note.kind {
            NoteKind::Hold => 0,
            NoteKind::Drag => 1,
            NoteKind::Tap | NoteKind::Unknown(_) => 2,
            NoteKind::Flick => 3,
        });
        scene
    }
}

/// Goes back through fixed moments to the last wipe, so that a seek shows what playing would have
/// left.
fn paint(
    playback: &Playback,
    index: usize,
    seconds: f64,
    stretch: f64,
    dots_left: &mut usize,
) -> Vec<Dot> {
    let (played, lineage) = (&playback.lines()[index], playback.lineage(index));
    let frames = (0..=(seconds * STAMPS_PER_SECOND).floor() as i64).rev();
    let moments =
        std::iter::once(seconds).chain(frames.map(|frame| frame as f64 / STAMPS_PER_SECOND));
    let stamp = |seconds| {
        let radius = played.extended(Property::Paint, seconds)?.number();
        (radius > 0.0).then(|| Dot {
            position: lineage.pose(seconds, stretch).position,
            radius,
            opacity: opacity(played.sum(Property::Alpha, seconds)),
            colour: played
                .extended(Property::Colour, seconds)
                .map(|colour| colour.colour()),
        })
    };
    let is_affordable = |dot: &Dot| {
        let screens =
            (std::f64::consts::PI * dot.radius.powi(2) / SCREEN.element_product()).min(1.0);
        let left = dots_left.checked_sub(lineage.len() + (screens * DOTS_PER_SCREEN) as usize);
        *dots_left = left.unwrap_or(0);
        left.is_some()
    };
    let mut dots: Vec<Dot> = moments.map_while(stamp).take_while(is_affordable).collect();
    dots.reverse();
    dots
}

fn opacity(alpha: f64) -> f64 {
    (alpha / 255.0).clamp(0.0, 1.0)
}

fn gif_time(played: &PlayedLine, seconds: f64) -> GifTime {
    // With no gif events, Phira loads only the first frame.
    let Some(track) = played.track(Lane::new(0, Property::Gif)) else {
        return GifTime::Share(0.0);
    };
    let segment = track.segments()[track.index_at(seconds)];
    if seconds >= segment.end {
        GifTime::Looping {
            share: track.number(seconds),
            seconds: seconds - segment.end,
        }
    } else if seconds >= segment.start {
        GifTime::Share(track.number(seconds))
    } else {
        GifTime::Looping {
            share: 0.0,
            seconds,
        }
    }
}

/// A plain line has the size that it has on a 3:2 screen with a `lineLength` of 1.
fn look_of(played: &PlayedLine, seconds: f64) -> Look {
    let settings = &played.line.settings;
    let has = |property| played.track(Lane::new(0, property)).is_some();
    if let Some(element) = settings.hud_element() {
        Look::Attached {
            element: element.to_owned(),
            degrees: played.sum(Property::Rotate, seconds),
        }
    } else if settings.texture != LineSettings::PLAIN_TEXTURE {
        Look::Texture(settings.texture.clone(), gif_time(played, seconds))
    } else if has(Property::Paint) {
        Look::Paint(Vec::new())
    } else if let Some(Value::Text(text)) = played.extended(Property::Text, seconds) {
        Look::Text(text)
    } else {
        let height = played.extended(Property::ScaleY, seconds);
        let is_unscaled = height.is_some_and(|height| (height.number() - 1.0).abs() <= 1e-4);
        Look::Plain(DVec2::new(
            if has(Property::ScaleX) {
                SCREEN.x / 2.0
            } else {
                SCREEN.x
            },
            if is_unscaled {
                UNSCALED_LINE_THICKNESS
            } else {
                LINE_THICKNESS
            },
        ))
    }
}

fn line_sprite(played: &PlayedLine, pose: Pose, seconds: f64) -> LineSprite {
    let scale = |property| {
        played
            .extended(property, seconds)
            .map_or(1.0, |scale| scale.number())
    };
    let look = look_of(played, seconds);
    LineSprite {
        id: played.line.id(),
        pose,
        opacity: opacity(played.sum(Property::Alpha, seconds)),
        scale: DVec2::new(scale(Property::ScaleX), scale(Property::ScaleY)),
        anchor: if let Look::Plain(_) = look {
            DVec2::splat(0.5)
        } else {
            played.line.settings.anchor.into()
        },
        colour: played
            .extended(Property::Colour, seconds)
            .map(|colour| colour.colour()),
        font: played
            .track(Lane::new(0, Property::Text))
            .map_or_else(String::new, |track| {
                let segment = &track.segments()[track.index_at(seconds)];
                track.event(segment).details().font.clone()
            }),
        look,
    }
}
