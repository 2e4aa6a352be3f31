//! Where a line's notes are at one moment, as Phira places them.

use glam::{DVec2, dvec2};

use super::notes::Sight;
use super::scene::{NoteSprite, SCREEN, Scene};
use super::{Playback, PlayedLine, Pose, TimedNote, UNITS_PER_FLOOR};
use crate::chart::model::{Control, Note, PhiraSettings, Property};

/// Of a note of size 1 on a 3:2 screen, in chart units.
pub const NOTE_WIDTH: f64 = 178.0;
/// How far behind a cover line a note still shows, which keeps one that rests there from flickering
/// with rounding.
const COVER_MARGIN: f64 = 0.675;
/// Phira draws the notes that seem to it to lie in a box of this size about the centre, in half
/// widths of the screen.
const CULLING_BOX: DVec2 = dvec2(1.1, 1.0);
/// A note that is fainter or narrower than this cannot be made out.
const LEAST_SEEN_OPACITY: f64 = 0.05;
const LEAST_SEEN_HALF_WIDTH: f64 = 2.0;
/// A note is looked for this long before its hit, and then at ever greater leads.
const LEAST_PROBED_LEAD_SECONDS: f64 = 0.03;
const PROBED_LEAD_GROWTH: f64 = 1.25;
const PROBED_LEADS: i32 = 40;
/// Of one line. Real charts have far fewer notes that could be culled.
const MOST_PROBED_NOTES: usize = 2000;

/// One line at one moment, as its notes see it.
pub(super) struct Field<'a> {
    played: &'a PlayedLine,
    phira: &'a PhiraSettings,
    pose: Pose,
    seconds: f64,
    floor: f64,
    /// The sine of the angle.
    incline: f64,
    /// The size of the play area.
    size: DVec2,
    /// Nothing farther from the line than this is on the screen.
    reach: f64,
}

impl<'a> Field<'a> {
    /// `None` while the line shows no notes. One that carries a part of the HUD never does.
    pub fn of(
        played: &'a PlayedLine,
        phira: &'a PhiraSettings,
        pose: Pose,
        seconds: f64,
        size: DVec2,
    ) -> Option<Self> {
        let has_notes =
            !played.notes.timed().is_empty() && played.line.settings.hud_element().is_none();
        if !has_notes || played.sum(Property::Alpha, seconds) < 0.0 {
            return None;
        }
        let incline = played
            .extended(Property::Incline, seconds)
            .map_or(0.0, |degrees| degrees.number());
        Some(Self {
            played,
            phira,
            pose,
            seconds,
            floor: played.floor(seconds),
            incline: incline.to_radians().sin(),
            size,
            reach: pose.position.length() + size.length() / 2.0 + NOTE_WIDTH,
        })
    }

    pub fn sprites(&self) -> impl Iterator<Item = NoteSprite> {
        let sight = Sight {
            seconds: self.seconds,
            floor: self.floor,
            reach: self.reach,
            distance_control: &self.played.controls[Control::Distance as usize],
            keeps_fakes: self.played.line.settings.cover != 1,
            scales_holds: self.phira.scales_notes_uniformly,
        };
        self.played
            .notes
            .near(sight)
            .filter_map(|timed| self.sprite(&timed))
    }

    /// How far the line has yet to scroll until the note's head and its tail arrive, in chart
    /// units.
    fn travel(&self, timed: &TimedNote) -> [f64; 2] {
        timed
            .floors
            .map(|floor| UNITS_PER_FLOOR * (floor - self.floor))
    }

    fn sprite(&self, timed: &TimedNote) -> Option<NoteSprite> {
        let note = self.played.notes.note(timed);
        if self.seconds < timed.hit - note.visible_seconds {
            return None;
        }
        let [head, tail] = self.travel(timed);
        // The controls go by a distance without the note's own speed. A note with none takes their
        // last keys.
        let distance = if note.speed == 0.0 {
            f64::INFINITY
        } else {
            head + note.y_offset
        };
        let control = |control: Control| match control {
            Control::Position | Control::Skew if note.is_hold() => control.neutral(),
            _ => self.played.controls[control as usize].at(distance),
        };
        let pace = note.speed * control(Control::Distance);
        let stretch = self.size.x / SCREEN.x;
        let is_coming = self.seconds < timed.hit;
        let covered_end = pace
            * if self.phira.covers_holds_by_tail {
                tail
            } else {
                head
            };
        if self.played.line.settings.cover == 1
            && is_coming
            && covered_end <= -COVER_MARGIN * stretch
        {
            return None;
        }

        let size = note.size * control(Control::Size);
        let scale = if self.phira.scales_notes_uniformly {
            size
        } else {
            1.0
        };
        let is_held = note.is_hold() && !is_coming;
        let head = if is_held { 0.0 } else { head };
        // A hold is scaled as a whole about its line, so its height takes its distance along.
        let pace = if note.is_hold() { pace * scale } else { pace };
        let [head, tail] = [head, tail].map(|travel| pace * travel + note.speed * note.y_offset);
        // A hold whose tail is nearer than its head has no body.
        let tail = tail.max(head);
        if head > self.reach || tail < -self.reach {
            return None;
        }
        let length_out_of_sight = (tail - self.reach).max(0.0);
        let [head, tail] = [head, tail].map(|end| end.max(-self.reach).min(self.reach));
        let tilt = if note.is_hold() {
            1.0
        } else {
            1.0 - self.incline * head / 360.0
        };
        let x = note.x * control(Control::Position) * tilt * stretch;
        let (y, turn) = if note.is_in_front() {
            (head, 0.0)
        } else {
            (-head, 180.0)
        };
        Some(NoteSprite {
            id: note.origin.id,
            line: self.played.line.id(),
            kind: note.kind,
            pose: Pose {
                position: self.pose.place(dvec2(x, y)),
                degrees: self.pose.degrees + turn,
            },
            width: NOTE_WIDTH * size * stretch,
            length: tail - head,
            length_out_of_sight,
            scale,
            skew: control(Control::Skew),
            opacity: (f64::from(note.alpha.clamp(0, 255)) / 255.0 * control(Control::Alpha))
                .clamp(0.0, 1.0),
            tint: note.tint.or(note.early_tint),
            is_held,
            hit: timed.hit,
            is_multi_hit: false,
        })
    }

    /// Whether the note is on the screen while Phira reckons that it is too far to draw. That
    /// reckoning leaves out the control of distance, applies the note's speed twice to its offset,
    /// and takes the speed to be positive.
    fn is_wrongly_culled(&self, timed: &TimedNote) -> bool {
        let note = self.played.notes.note(timed);
        let side = if note.is_in_front() { 1.0 } else { -1.0 };
        let corners = [
            dvec2(1.0, 1.0),
            dvec2(1.0, -1.0),
            dvec2(-1.0, 1.0),
            dvec2(-1.0, -1.0),
        ];
        let heights = corners
            .map(|corner| side * self.pose.local(corner * CULLING_BOX * self.size.x / 2.0).y);
        let limit = heights.into_iter().fold(f64::MIN, f64::max) / note.speed;
        let is_seen = |sprite: NoteSprite| {
            sprite.opacity > 0.0 && sprite.pose.position.abs().cmplt(self.size / 2.0).all()
        };
        self.travel(timed)[0] + note.speed * note.y_offset > limit
            && self.sprite(timed).is_some_and(is_seen)
    }
}

impl Playback {
    /// One note of the line with this index, also after its time. `size` is that of the play area.
    pub(crate) fn note_sprite(
        &self,
        index: usize,
        timed: &TimedNote,
        seconds: f64,
        size: DVec2,
    ) -> Option<NoteSprite> {
        let seconds = seconds.max(0.0);
        let pose = self.lineage(index).pose(seconds, size.x / SCREEN.x);
        let field = Field::of(&self.lines[index], &self.phira, pose, seconds, size)?;
        let mut sprite = field.sprite(timed)?;
        self.mark_multi_hits(std::slice::from_mut(&mut sprite));
        Some(sprite)
    }

    /// Where the head of one of this line's notes is drawn, if a player can make it out there.
    /// `pose` is the line's at that time, on a 3:2 screen.
    pub(crate) fn where_seen(
        &self,
        index: usize,
        timed: &TimedNote,
        pose: Pose,
        seconds: f64,
    ) -> Option<DVec2> {
        let sprite =
            Field::of(&self.lines[index], &self.phira, pose, seconds, SCREEN)?.sprite(timed)?;
        let half_width = sprite.width.abs() / 2.0;
        let is_seen = sprite.opacity >= LEAST_SEEN_OPACITY
            && half_width >= LEAST_SEEN_HALF_WIDTH
            && sprite
                .pose
                .position
                .abs()
                .cmplt(SCREEN / 2.0 + half_width)
                .all();
        is_seen.then_some(sprite.pose.position)
    }

    /// The notes of this line that the preview shows at some time when Phira, by default, leaves
    /// them out.
    pub(crate) fn notes_culled_in_phira(&self, index: usize) -> Vec<&Note> {
        let played = &*self.lines[index];
        let has_control = played.line.uses(Control::Distance);
        let is_suspect = |timed: &&TimedNote| {
            let note = played.notes.note(timed);
            let is_unusual =
                has_control || note.speed < 0.0 || note.speed != 1.0 && note.y_offset != 0.0;
            note.fake == 0 && !note.is_hold() && is_unusual
        };
        let lineage = self.lineage(index);
        let size = Scene::play_size(&self.phira, SCREEN.x / SCREEN.y);
        let is_culled = |timed: &&TimedNote| {
            let leads = (0..PROBED_LEADS)
                .map(|step| LEAST_PROBED_LEAD_SECONDS * PROBED_LEAD_GROWTH.powi(step));
            leads
                .map(|lead| timed.hit - lead)
                .take_while(|seconds| *seconds >= 0.0)
                .any(|seconds| {
                    let pose = lineage.pose(seconds, size.x / SCREEN.x);
                    Field::of(played, &self.phira, pose, seconds, size)
                        .is_some_and(|field| field.is_wrongly_culled(timed))
                })
        };
        let suspects = played
            .notes
            .timed()
            .iter()
            .filter(is_suspect)
            .take(MOST_PROBED_NOTES);
        suspects
            .filter(is_culled)
            .map(|timed| played.notes.note(timed))
            .collect()
    }
}
