//! Playing, and moving the playhead and the loop along the grid.

use super::ChartState;
use crate::audio::tempo::BEATS_PER_BAR;
use crate::chart::model::Beat;

/// How far playback runs past the end of the song and the chart.
const RUN_OUT_SECONDS: f64 = 2.0;
/// A view of the whole chart is at least this long.
const SHORTEST_WHOLE_SECONDS: f64 = 4.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum LoopEnd {
    Start,
    End,
}

impl ChartState {
    /// When the song or the chart ends, whichever is later.
    pub(crate) fn end_seconds(&self) -> f64 {
        let song_end = self.player.song_end().unwrap_or_default();
        song_end.max(self.playback().end())
    }

    /// The seconds that a view of everything shows.
    pub(crate) fn whole_span(&self) -> [f64; 2] {
        let end = self.end_seconds().max(SHORTEST_WHOLE_SECONDS);
        [self.player.start(), end]
    }

    /// The nearest beat on the grid by the chart's own tempo, which has no line's BPM factor.
    pub(crate) fn chart_beat_at_playhead(&self) -> Beat {
        let beat = self.playback().tempo().beat_at(self.player.seconds());
        Beat::nearest(beat.max(0.0), self.grid.division)
    }

    /// Moves the playhead to this beat of the current line.
    pub(crate) fn go_to_beat(&mut self, beat: Beat) {
        let seconds = self.tempo().seconds(beat);
        self.player.go_to(seconds);
    }

    /// Moves the playhead to the next line of the grid, later for 1 and earlier for -1.
    pub(crate) fn step_playhead(&mut self, direction: f64) {
        let division = f64::from(self.grid.division);
        let beat = self.tempo().beat_at(self.player.seconds());
        let steps = (beat * division + direction * 0.501).round();
        let beat = Beat::nearest(steps / division, self.grid.division);
        let seconds = self.tempo().seconds(beat);
        self.player.scrub_in_view(seconds);
    }

    /// Playing from the end of the loop or the song starts it again. `now` is the window's clock.
    pub(crate) fn play_or_pause(&mut self, now: f64) {
        if self.player.transport.is_playing() {
            return self.player.pause();
        }
        let has_reached = |end: f64| self.player.seconds() >= end - 1e-6;
        let again_from = match self.player.loop_range() {
            Some([start, end]) if has_reached(end) => Some(start),
            None if self.player.song_end().is_some() && has_reached(self.end_seconds()) => {
                Some(self.player.start())
            }
            Some(_) | None => None,
        };
        if let Some(start) = again_from {
            self.player.seek(start);
        }
        self.player.bring_into_view();
        self.player.played_from = self.player.seconds();
        self.player.transport.play(now);
    }

    /// Whether playback should stop by itself. With no song it never does, since a chart that is
    /// still being written has no end.
    pub(crate) fn has_played_out(&self) -> bool {
        let seconds = self.player.seconds();
        let is_looping = self
            .player
            .loop_range()
            .is_some_and(|[_, end]| seconds < end);
        !is_looping
            && self.player.song_end().is_some()
            && seconds >= self.end_seconds() + RUN_OUT_SECONDS
    }

    /// Switching on brings back the last loop if the playhead is still in it, and otherwise loops
    /// the bar at the playhead.
    pub(crate) fn switch_loop(&mut self) {
        if self.player.loop_range().is_some() {
            return self.player.set_loop_range(None);
        }
        let seconds = self.player.seconds();
        let bar_beats = BEATS_PER_BAR as f64;
        let bars = ((self.tempo().beat_at(seconds) + 1e-6) / bar_beats).floor();
        let first = bars.max(0.0) * bar_beats;
        let bar = [first, first + bar_beats].map(|beat| self.tempo().seconds_at(beat));
        let last = self
            .player
            .last_loop()
            .filter(|[start, end]| (start - 1e-6..=end + 1e-6).contains(&seconds));
        self.player.set_loop_range(Some(last.unwrap_or(bar)));
    }

    /// Puts one end of the loop on the grid at the playhead. The other stays where it is, if that
    /// is still on its side.
    pub(crate) fn move_loop_end(&mut self, moved: LoopEnd) {
        let beat = self.snap(self.player.seconds());
        let here = self.tempo().seconds(beat);
        let range = self.player.loop_range();
        let (other, towards_other) = match moved {
            LoopEnd::Start => (range.map(|[_, end]| end), 1.0),
            LoopEnd::End => (range.map(|[start, _]| start), -1.0),
        };
        let is_playing = self.player.transport.is_playing();
        let other = match other.filter(|other| (other - here) * towards_other > 1e-6) {
            Some(other) => other,
            // While playing, a new loop stays open until its end is set too.
            None if moved == LoopEnd::Start && is_playing && self.end_seconds() > here => {
                self.end_seconds()
            }
            None => {
                let a_bar_away = beat.to_f64() + towards_other * BEATS_PER_BAR as f64;
                self.tempo().seconds_at(a_bar_away).max(self.player.start())
            }
        };
        self.player.set_loop_range(Some([here, other]));
        // The grid line may be just behind the playhead, and then playback would never meet it.
        if let Some([start, end]) = self.player.loop_range()
            && is_playing
            && self.player.seconds() >= end - 0.05
        {
            self.player.seek(start);
        }
    }
}
