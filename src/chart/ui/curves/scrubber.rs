//! The playhead and the loop on a ruler along which time runs to the right.

use egui::Response;

use super::axis::TimeAxis;
use crate::chart::editing::ChartState;

#[derive(Clone, Copy)]
enum Gesture {
    Scrub,
    /// Sets the loop from this time to the pointer's.
    Loop(f64),
}

#[derive(Default)]
pub(crate) struct Scrubber {
    gesture: Option<Gesture>,
    /// Where the playhead was when last followed or moved from here, in seconds.
    last_playhead: f64,
    /// How many of the playhead's jumps have been brought into view.
    shown_jumps: u64,
}

impl Scrubber {
    pub(crate) fn drop_drag(&mut self) {
        self.gesture = None;
    }

    pub(crate) fn has_missed_a_jump(&self, state: &ChartState) -> bool {
        self.shown_jumps != state.player.jumps()
    }

    /// The jumps that the playhead has made so far will not be brought into view.
    pub(crate) fn pass_over_jumps(&mut self, state: &ChartState) {
        self.shown_jumps = state.player.jumps();
    }

    /// For when the view itself has moved the playhead, and so need not follow it.
    pub(crate) fn notice_playhead(&mut self, state: &ChartState) {
        self.last_playhead = state.player.seconds();
    }

    /// Shows a playhead that has jumped. If the view `is_idle`, scrolls with one that has played
    /// two thirds of the way across, unless the user is looking elsewhere.
    pub(crate) fn follow_playhead(
        &mut self,
        axis: &mut TimeAxis,
        state: &ChartState,
        is_idle: bool,
    ) {
        let now = state.player.seconds();
        let before = std::mem::replace(&mut self.last_playhead, now);
        let is_playing = state.player.transport.is_playing();
        if self.has_missed_a_jump(state) || is_playing && now < before {
            self.shown_jumps = state.player.jumps();
            return axis.show(now);
        }
        let span = axis.span;
        let was_at = axis.x(before);
        let rest = span.min + span.span() * 2.0 / 3.0;
        if is_playing
            && is_idle
            && self.gesture.is_none()
            && span.contains(was_at)
            && axis.x(now) > rest
        {
            axis.place(now, was_at.max(rest));
        }
    }

    pub(crate) fn handle(&mut self, ruler: &Response, axis: &TimeAxis, state: &mut ChartState) {
        if let Some(pointer) = ruler.interact_pointer_pos() {
            let modifiers = ruler.ctx.input(|input| input.modifiers);
            let free = axis.seconds(axis.span.clamp(pointer.x));
            let snapped = state
                .lane_tempo()
                .seconds(state.snap_in_lanes(free))
                .max(state.player.start());
            let is_pressed = ruler.is_pointer_button_down_on()
                && ruler.ctx.input(|input| input.pointer.primary_pressed());
            if self.gesture.is_none() && (is_pressed || ruler.clicked()) {
                self.gesture = Some(if modifiers.shift {
                    Gesture::Loop(snapped)
                } else {
                    Gesture::Scrub
                });
            }
            match self.gesture {
                Some(Gesture::Scrub) if modifiers.command => state.player.scrub_to(snapped),
                Some(Gesture::Scrub) => state.player.scrub_to(free),
                Some(Gesture::Loop(anchor)) => state.player.set_loop_range(Some([anchor, snapped])),
                None => {}
            }
        }
        if !ruler.is_pointer_button_down_on() {
            self.gesture = None;
        }
    }
}
