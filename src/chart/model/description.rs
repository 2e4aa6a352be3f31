//! The one description of each field of a note, a line and an event.
//!
//! Each `with_…_fields!` hands its rows to the macro `$then`. The structs, the file format, edit
//! scripts and their reference, the inspector, batch edits and the list of what the official format
//! loses all come from these rows. A row has these parts:
//!
//! 1. A doc comment, which is also what the reference of edit scripts says of the field.
//! 2. `name: type = default, "RPE's key", when the key is written`: `required`, `standard` or
//!    `optional`, as the functions of those names in `document/json/object.rs` explain.
//! 3. If the official format has no place for a note's field, the message that reports it. Without
//!    one, an export says nothing of the field.
//! 4. After `=>`, how the user edits it, in the terms of `editing/fields`: `number(label, change
//!    for each point dragged, range)`, `switch(label)`, `text(label)`, `colour(label)`, or
//!    `special(…)` for fields that are written out there because they affect others. The range
//!    binds only what the user types or drags. Files and scripts may hold any value.
//!
//! The inspector shows the fields in the order of the rows.
//!
//! An event's rows feed only edit scripts and batch edits. Its layout and its reader are tuned for
//! a million events, and its page in the inspector has a form of its own.

macro_rules! with_note_fields {
    ($then:ident) => {
        $then! {
            Note;
            /// 1 tap, 2 hold, 3 flick, 4 drag.
            kind: NoteKind = NoteKind::Tap, "type", standard => special(NOTE_KIND);
            /// When it is hit.
            start_time: Beat = Beat::ZERO, "startTime", required => special(HIT_BEAT);
            /// Of a hold. For the others it follows `startTime`.
            end_time: Beat = Beat::ZERO, "endTime", required => special(BEATS_HELD);
            /// Along the line from its anchor, in chart units.
            x: f64 = 0.0, "positionX", required => number("chart-note-x", 1.0, ANY);
            /// 1 is the front of the line. For the back RPE writes 0 on holds and 2 on the rest.
            above: i32 = 1, "above", standard => special(SIDE);
            /// If not 0, the note is drawn but not played.
            fake: i32 = 0, "isFake", standard => switch("chart-note-fake");
            /// Multiplies its distance from the line.
            speed: f64 = 1.0, "speed", standard => number("chart-note-speed", 0.01, ANY);
            /// Multiplies its width.
            size: f64 = 1.0, "size", standard, "chart-loss-size"
                => number("chart-note-size", 0.01, ANY);
            /// From the line, in chart units.
            y_offset: f64 = 0.0, "yOffset", standard, "chart-loss-y-offset"
                => number("chart-note-y-offset", 1.0, ANY);
            /// From 0 to 255.
            alpha: i32 = 255, "alpha", standard, "chart-loss-alpha"
                => number("chart-note-alpha", 1.0, [0.0, 255.0]);
            /// Seconds before its hit at which it appears.
            visible_seconds: f64 = Note::ALWAYS_VISIBLE, "visibleTime", standard,
                "chart-loss-visible-time" => number("chart-note-visible", 0.05, NOT_NEGATIVE);
            /// Multiplies the width that takes a touch.
            judge_area: f64 = 1.0, "judgeArea", optional, "chart-loss-size"
                => number("chart-note-judge-area", 0.01, NOT_NEGATIVE);
            /// Three numbers from 0 to 255, if it has a tint.
            tint: Option<Rgb> = None, "tint", optional, "chart-loss-alpha" => special(TINT);
            /// What early builds of RPE 1.7 wrote for `tint`.
            early_tint: Option<Rgb> = None, "color", optional, "chart-loss-alpha" => special();
            /// Three numbers from 0 to 255, if its hit effect has a tint.
            hit_effect_tint: Option<Rgb> = None, "tintHitEffects", optional, "chart-loss-alpha"
                => colour("chart-note-effect-tint");
            /// A path, if it has a sound of its own.
            hit_sound: Option<String> = None, "hitsound", optional, "chart-loss-hit-sound"
                => special(HIT_SOUND);
        }
    };
}

/// A line's father and group are not among these rows, because the file holds them as indices.
macro_rules! with_line_fields {
    ($then:ident) => {
        $then! {
            LineSettings;
            /// What it is called.
            name: String = "Untitled".to_owned(), "Name", standard => text("chart-name");
            /// Whether its father's rotation is added to its own.
            rotates_with_father: bool = false, "rotateWithFather", optional
                => switch("chart-turns-with-father");
            /// 1 hides notes that are on the wrong side of the line.
            cover: i32 = 1, "isCover", standard => special(COVER);
            /// Higher is in front.
            z_order: i32 = 0, "zOrder", standard => number("chart-z-order", 0.1, ANY);
            /// A path, or `line.png`.
            texture: String = LineSettings::PLAIN_TEXTURE.to_owned(), "Texture", standard
                => special(TEXTURE);
            /// Whether its texture is a GIF.
            is_gif: bool = false, "isGif", standard => switch("chart-is-gif");
            /// The pivot of its texture or text, as two shares from the bottom left.
            anchor: [f64; 2] = [0.5; 2], "anchor", standard => special(ANCHOR_X, ANCHOR_Y);
            /// The part of the HUD that it moves in place of being drawn, if any.
            attached_ui: Option<String> = None, "attachUI", optional => special(ATTACHED_UI);
            /// Divides the chart's BPM for this line.
            bpm_factor: f64 = 1.0, "bpmfactor", standard
                => number("chart-bpm-factor", 0.01, [0.01, 1e15]);
        }
    };
}

/// An event is laid out, read and written by hand, because a chart may hold a million of them. So
/// its rows have only the name and the key. Those after `details:` are in [`super::Details`].
macro_rules! with_event_fields {
    ($then:ident) => {
        $then! {
            Event;
            /// A new event needs this and the next three.
            start_time, "startTime" => special(EVENT_TIME, START_BEAT);
            /// A time.
            end_time, "endTime" => special(END_BEAT);
            /// The value at its start.
            start, "start" => special();
            /// The value at its end. `end` is a Lua keyword, so write `event["end"]`.
            end, "end" => special();
            /// From 1, linear, to 29.
            easing, "easingType" => special(EASING);
            /// When the script ends, the rest of a group follows the first event of it that was
            /// changed. An event that joins takes its values.
            link_group, "linkgroup" => special();
            details:
            /// Where the used part of the easing begins.
            cut[0], "easingLeft" => number("chart-cut-from", 0.01, [0.0, 1.0]);
            /// Where it ends.
            cut[1], "easingRight" => number("chart-cut-to", 0.01, [0.0, 1.0]);
            /// 1 uses `bezierPoints` in place of the easing.
            bezier, "bezier" => special();
            /// Four numbers.
            bezier_points, "bezierPoints" => special();
            /// Of a text event.
            font, "font" => special(FONT);
        }
    };
}

pub(in crate::chart) use {with_event_fields, with_line_fields, with_note_fields};
