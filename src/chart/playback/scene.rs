//! What the screen shows at one moment, in drawing order. The screen is 900 units high about the origin, with y up.

use std::sync::Arc;

use glam::DVec2;

use super::{HitEffect, Playback, PlayedLine, Pose, Score, TimedNote, UNITS_PER_FLOOR};
use crate::chart::model::{Control, Lane, LineSettings, NoteKind, Property, Rgb, Value};
use crate::document::ObjectId;

/// The 3:2 screen that charts are written for.
pub const SCREEN: DVec2 = DVec2::new(1350.0, 900.0);
pub const LINE_SIZE: DVec2 = DVec2::new(4000.0, 5.0);
const NOTE_WIDTH: f64 = 180.0;
/// On one screen. Only a line that has stopped with a whole chart on it comes near this.
const MOST_NOTES: usize = 10_000;
/// Players stamp paint once a frame.
const STAMPS_PER_SECOND: f64 = 60.0;
/// Shared by all lines that paint; the oldest dots are left out.
const MOST_DOTS: usize = 4096;
/// A dot that fills the screen counts as this many, or a huge brush would stall the graphics device.
const DOTS_PER_SCREEN: f64 = 64.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Scene {
    pub size: DVec2,
    pub lines: Vec<LineSprite>,
    pub notes: Vec<NoteSprite>,
    pub hit_effects: Vec<HitEffect>,
    pub score: Score,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Look {
    Plain,
    Text(Arc<String>),
    Texture(String, GifTime),
    /// What it has painted since the canvas was last wiped, the oldest first.
    Paint(Vec<Dot>),
    /// It moves this part of the HUD and is not drawn itself.
    Attached(String),
}

/// Which frame of a texture shows, if it has several.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GifTime {
    /// So far through it, from 0 to 1.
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
}

#[derive(Clone, Debug, PartialEq)]
pub struct NoteSprite {
    pub id: ObjectId,
    pub line: ObjectId,
    pub kind: NoteKind,
    /// Of its head. It is turned half round at the back of the line.
    pub pose: Pose,
    pub width: f64,
    /// From the head to a hold's tail, upwards in `pose`.
    pub length: f64,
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
        Self::showing(playback, seconds, aspect, |_| true)
    }

    /// Lines that are not shown still carry their children, and their notes still count.
    pub fn showing(playback: &Playback, seconds: f64, aspect: f64, is_shown: impl Fn(ObjectId) -> bool) -> Self {
        let size = DVec2::new(SCREEN.y * aspect, SCREEN.y);
        let (lines, stretch) = (playback.lines(), size.x / SCREEN.x);
        let poses = playback.poses(seconds, stretch);
        let mut shown: Vec<usize> = (0..lines.len()).filter(|&index| is_shown(lines[index].line.id())).collect();
        shown.sort_by_key(|&index| lines[index].line.settings.z_order);
        let (hit_effects, score) = (playback.hit_effects(&shown, seconds, stretch), playback.score(seconds));
        let mut scene = Self { size, lines: Vec::new(), notes: Vec::new(), hit_effects, score };
        let mut dots_left = MOST_DOTS;
        for index in shown {
            let played = &lines[index];
            let alpha = played.sum(Property::Alpha, seconds);
            let mut sprite = line_sprite(played, poses[index], alpha, seconds);
            if let Look::Paint(dots) = &mut sprite.look {
                *dots = paint(playback, index, seconds, stretch, &mut dots_left);
            }
            scene.lines.push(sprite);
            if alpha >= 0.0 && !played.notes.timed().is_empty() {
                scene.add_notes(played, poses[index], seconds);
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

    fn add_notes(&mut self, played: &PlayedLine, pose: Pose, seconds: f64) {
        let field = Field {
            played,
            pose,
            seconds,
            floor: played.floor(seconds),
            incline: played
                .extended(Property::Incline, seconds)
                .map_or(0.0, |degrees| degrees.number().to_radians().sin()),
            stretch: self.size.x / SCREEN.x,
            reach: pose.position.length() + self.size.length() / 2.0 + NOTE_WIDTH,
        };
        let reach = played.controls[Control::Distance as usize].farthest_within(field.reach);
        let room = MOST_NOTES - self.notes.len();
        let sprites = played.notes.near(seconds, field.floor, reach).filter_map(|timed| field.sprite(timed));
        self.notes.extend(sprites.take(room));
    }
}

/// Goes back through fixed moments to the last wipe, so that a seek shows what playing would have left.
fn paint(playback: &Playback, index: usize, seconds: f64, stretch: f64, dots_left: &mut usize) -> Vec<Dot> {
    let (played, lineage) = (&playback.lines()[index], playback.lineage(index));
    let frames = (0..=(seconds * STAMPS_PER_SECOND).floor() as i64).rev();
    let moments = std::iter::once(seconds).chain(frames.map(|frame| frame as f64 / STAMPS_PER_SECOND));
    let stamp = |seconds| {
        let radius = played.extended(Property::Paint, seconds)?.number();
        (radius > 0.0).then(|| Dot {
            position: lineage.pose(seconds, stretch).position,
            radius,
            opacity: opacity(played.sum(Property::Alpha, seconds)),
            colour: played.extended(Property::Colour, seconds).map(|colour| colour.colour()),
        })
    };
    let is_affordable = |dot: &Dot| {
        let screens = (std::f64::consts::PI * dot.radius.powi(2) / SCREEN.element_product()).min(1.0);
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
    let track = played.track(Lane::new(0, Property::Gif));
    match track.map(|track| (track.segments()[track.index_at(seconds)], track.number(seconds))) {
        Some((last, share)) if seconds >= last.end => GifTime::Looping { share, seconds: seconds - last.end },
        Some((current, share)) if seconds >= current.start => GifTime::Share(share),
        _ => GifTime::Looping { share: 0.0, seconds },
    }
}

fn line_sprite(played: &PlayedLine, pose: Pose, alpha: f64, seconds: f64) -> LineSprite {
    let settings = &played.line.settings;
    let scale = |property| played.extended(property, seconds).map_or(1.0, |scale| scale.number());
    let look = match (&settings.attached_ui, played.extended(Property::Text, seconds)) {
        (Some(element), _) => Look::Attached(element.clone()),
        (None, Some(Value::Text(text))) => Look::Text(text),
        _ if settings.texture != LineSettings::PLAIN_TEXTURE => {
            Look::Texture(settings.texture.clone(), gif_time(played, seconds))
        }
        _ if played.track(Lane::new(0, Property::Paint)).is_some() => Look::Paint(Vec::new()),
        _ => Look::Plain,
    };
    LineSprite {
        id: played.line.id(),
        pose,
        look,
        opacity: opacity(alpha),
        scale: DVec2::new(scale(Property::ScaleX), scale(Property::ScaleY)),
        anchor: settings.anchor.into(),
        colour: played.extended(Property::Colour, seconds).map(|colour| colour.colour()),
    }
}

/// One line at one moment, as its notes see it.
struct Field<'a> {
    played: &'a PlayedLine,
    pose: Pose,
    seconds: f64,
    floor: f64,
    /// The sine of the angle.
    incline: f64,
    stretch: f64,
    /// Nothing farther from the line than this is on the screen.
    reach: f64,
}

impl Field<'_> {
    fn sprite(&self, timed: &TimedNote) -> Option<NoteSprite> {
        let note = self.played.notes.note(timed);
        let is_held = self.seconds >= timed.hit;
        let [head, tail] = timed.floors.map(|floor| note.speed * UNITS_PER_FLOOR * (floor - self.floor));
        let is_covering = self.played.line.settings.cover == 1 && !is_held;
        // The margin keeps a note that rests on a stopped line from flickering with rounding.
        if self.seconds < timed.hit - note.visible_seconds || is_covering && tail < -1e-6 {
            return None;
        }
        let head = if is_held || is_covering && head < 0.0 { 0.0 } else { head };
        let [distance, tail] = [head, tail].map(|travel| travel + note.speed * note.y_offset);
        let control = |control: Control| match control {
            Control::Position | Control::Size | Control::Skew if note.is_hold() => control.neutral(),
            _ => self.played.controls[control as usize].at(distance),
        };
        let [head, tail] = [distance, tail].map(|end| end * control(Control::Distance));
        if head.min(tail) > self.reach || head.max(tail) < -self.reach {
            return None;
        }
        let [head, tail] = [head, tail].map(|end| end.max(-self.reach).min(self.reach));
        let tilt = if note.is_hold() { 1.0 } else { 1.0 - self.incline * distance / 360.0 };
        let x = note.x * control(Control::Position) * tilt * self.stretch;
        let (y, turn) = if note.is_in_front() { (head, 0.0) } else { (-head, 180.0) };
        Some(NoteSprite {
            id: note.origin.id,
            line: self.played.line.id(),
            kind: note.kind,
            pose: Pose { position: self.pose.place(DVec2::new(x, y)), degrees: self.pose.degrees + turn },
            width: NOTE_WIDTH * note.size * control(Control::Size) * self.stretch,
            length: tail - head,
            scale: control(Control::Size),
            skew: control(Control::Skew),
            opacity: (f64::from(note.alpha.clamp(0, 255)) / 255.0 * control(Control::Alpha)).clamp(0.0, 1.0),
            tint: note.tint.or(note.early_tint),
            is_held,
            hit: timed.hit,
            is_multi_hit: false,
        })
    }
}
