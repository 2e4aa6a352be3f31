//! What the screen shows at one moment, in drawing order. The screen is 900 units high about the origin, with y up.

use std::sync::Arc;

use glam::DVec2;

use super::{Playback, PlayedLine, Pose, TimedNote, UNITS_PER_FLOOR};
use crate::chart::model::{Control, LineSettings, NoteKind, Property, Rgb, Value};
use crate::document::ObjectId;

/// The 3:2 screen that charts are written for.
pub const SCREEN: DVec2 = DVec2::new(1350.0, 900.0);
pub const LINE_SIZE: DVec2 = DVec2::new(4000.0, 5.0);
const NOTE_WIDTH: f64 = 180.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Scene {
    pub size: DVec2,
    pub lines: Vec<LineSprite>,
    pub notes: Vec<NoteSprite>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Look {
    Plain,
    Text(Arc<String>),
    Texture(String),
    /// It moves this part of the HUD and is not drawn itself.
    Attached(String),
}

/// Every line has one, also when it cannot be seen.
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
}

impl Scene {
    /// `aspect` is the screen's width over its height.
    pub fn at(playback: &Playback, seconds: f64, aspect: f64) -> Self {
        let size = DVec2::new(SCREEN.y * aspect, SCREEN.y);
        let poses = playback.poses(seconds, size.x / SCREEN.x);
        let mut lines: Vec<_> = playback.lines().iter().zip(poses).collect();
        lines.sort_by_key(|(played, _)| played.line.settings.z_order);
        let mut scene = Self { size, lines: Vec::new(), notes: Vec::new() };
        for (played, pose) in lines {
            let alpha = played.sum(Property::Alpha, seconds);
            scene.lines.push(line_sprite(played, pose, alpha, seconds));
            if alpha >= 0.0 && !played.notes.timed().is_empty() {
                scene.add_notes(played, pose, seconds);
            }
        }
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
        let reach = field.reach / played.controls[Control::Distance as usize].lower_bound();
        self.notes.extend(played.notes.near(seconds, field.floor, reach).filter_map(|timed| field.sprite(timed)));
    }
}

fn line_sprite(played: &PlayedLine, pose: Pose, alpha: f64, seconds: f64) -> LineSprite {
    let settings = &played.line.settings;
    let scale = |property| played.extended(property, seconds).map_or(1.0, |scale| scale.number());
    let look = match (&settings.attached_ui, played.extended(Property::Text, seconds)) {
        (Some(element), _) => Look::Attached(element.clone()),
        (None, Some(Value::Text(text))) => Look::Text(text),
        _ if settings.texture == LineSettings::PLAIN_TEXTURE => Look::Plain,
        _ => Look::Texture(settings.texture.clone()),
    };
    LineSprite {
        id: played.line.id(),
        pose,
        look,
        opacity: (alpha / 255.0).clamp(0.0, 1.0),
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
        })
    }
}
