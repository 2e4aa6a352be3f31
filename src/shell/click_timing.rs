//! Makes clicks and double clicks count at any frame rate.
//!
//! Events carry no time, so egui times a click by the frame that handles it. One slow frame would
//! then lose a click, or make two single ones of a double click. Here a press continues a double
//! click if it *may* have been made in time, and egui is only left to count.

use egui::{Context, Event, InputOptions, PointerButton, Pos2, RawInput};

/// egui draws this many frames without a pause after one that had events.
const FRAMES_AFTER_EVENTS: u8 = 2;
/// Whoever clicks again during a longer frame is more likely to have run out of patience.
const LONGEST_FORGIVEN_SECONDS: f64 = 2.0;

/// A button going down or up.
#[derive(Clone, Copy)]
struct Change {
    button: PointerButton,
    position: Pos2,
    /// When its frame began.
    seconds: f64,
}

impl Change {
    fn is_in_place_of(&self, other: &Self) -> bool {
        let radius = InputOptions::default().max_click_dist;
        self.button == other.button && self.position.distance(other.position) < radius
    }
}

#[derive(Default)]
pub(super) struct ClickTiming {
    /// How many of the coming frames are known to follow the one before them without a pause.
    prompt_frames: u8,
    /// How long a frame took when that could last be told.
    frame_seconds: f64,
    press: Option<Change>,
    /// The latest release, if it ended a click.
    click: Option<Change>,
}

impl ClickTiming {
    /// Call before each frame, with the input that it is about to get.
    pub(super) fn prepare(&mut self, context: &Context, input: &RawInput) {
        let before = context.input(|input| input.time);
        let now = input.time.unwrap_or(before);
        if self.prompt_frames > 0 {
            self.frame_seconds = (now - before).min(LONGEST_FORGIVEN_SECONDS);
        }
        self.prompt_frames = if input.events.is_empty() {
            self.prompt_frames.saturating_sub(1)
        } else {
            FRAMES_AFTER_EVENTS
        };
        // These events may have come at any moment of the last frame.
        let earliest = (now - self.frame_seconds).max(before);
        for event in &input.events {
            let &Event::PointerButton {
                pos: position,
                button,
                pressed,
                ..
            } = event
            else {
                continue;
            };
            let change = Change {
                button,
                position,
                seconds: now,
            };
            if pressed {
                self.take_press(context, change, earliest);
            } else {
                let press = self.press.take();
                self.click =
                    press.and_then(|press| press.is_in_place_of(&change).then_some(change));
            }
            set_double_click_seconds(context, f64::INFINITY);
        }
    }

    fn take_press(&mut self, context: &Context, press: Change, earliest_seconds: f64) {
        self.press = Some(press);
        let limit = InputOptions::default().max_double_click_delay;
        let continues = self.click.is_some_and(|click| {
            click.is_in_place_of(&press) && earliest_seconds - click.seconds < limit
        });
        context.input_mut(|input| {
            if !continues && !input.pointer.any_down() {
                // This makes egui forget the earlier clicks. The press tells it the rest again.
                input.pointer = Default::default();
            }
        });
    }
}

fn set_double_click_seconds(context: &Context, seconds: f64) {
    context.options_mut(|options| options.input_options.max_double_click_delay = seconds);
}

/// Call in each frame, to set the limits for input that [`ClickTiming`] does not see, such as
/// that of another window. A click may take any time, except by a finger, since a long touch opens
/// the context menu.
pub(super) fn set_usual_limits(context: &Context) {
    let usual = InputOptions::default();
    let longest_seconds = if context.input(|input| input.any_touches()) {
        usual.max_click_duration
    } else {
        f64::INFINITY
    };
    context.options_mut(|options| options.input_options.max_click_duration = longest_seconds);
    set_double_click_seconds(context, usual.max_double_click_delay);
}
