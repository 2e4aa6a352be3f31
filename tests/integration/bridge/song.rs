//! The song of a chart that a script plays keeps to that chart's clock.

use std::time::{Duration, Instant};

use trowel::audio::{Capture, Output};
use trowel::script::model::Starter;
use trowel::stage::scene::Scene;
use trowel::stage::{Setup, Stage};

use super::Game;
use crate::chart::parcel::{Parcel, zip};
use crate::stage::restarting::rising_song;
use crate::support::Scratch;

const FRAME: Duration = Duration::from_millis(20);
const SAMPLES_PER_FRAME: usize = 160;

struct Listener {
    game: Game,
    output: Capture,
    now: Instant,
    /// The song's level after one second.
    level_per_second: f32,
}

impl Listener {
    /// The song has played for a second. `callback` gives the chart `step(dt)` seconds at a time.
    fn new(callback: &str) -> Self {
        let (output, scratch) = (Capture::new(8000), Scratch::default());
        let parcel = Parcel::playable().with("s.wav", rising_song());
        scratch.write("a.pez", zip(&parcel.0));
        let setup = Setup {
            asset_root: Some(scratch.path("")),
            extension: trowel::bridge::extension(),
            sound: Output::Capture(output.clone()),
            ..Setup::default()
        };
        let code = format!(
            "song = require('trowel').chart('a.pez') song:play()
            function step(dt) return dt end
            return {{ {callback} = function(_, dt) song:update(step(dt)) end }}"
        );
        let mut game = Game(Stage::new(setup).unwrap(), scratch);
        game.0.set_draft("game.lua", Some(&code));
        // Started by hand, so that the time which loading takes does not count as heard.
        game.0.probe().hold_sounds(true);
        (game.0).set_scene(Scene::clone(Starter::Empty.scene("game.lua").scene()));
        game.0.probe().hold_sounds(false);
        let mut listener = Self {
            game,
            output,
            now: Instant::now(),
            level_per_second: 1.0,
        };
        listener.level_per_second = *listener.listen(50).last().unwrap();
        listener
    }

    /// The place in the song of each sample that so many frames give.
    fn listen(&mut self, frames: usize) -> Vec<f32> {
        let mut heard = Vec::new();
        for _ in 0..frames {
            let samples = self.output.render(SAMPLES_PER_FRAME).unwrap();
            heard.extend(samples.iter().map(|it| it[0] / self.level_per_second));
            self.now += FRAME;
            self.game.0.advance(FRAME.as_secs_f32());
            self.game.0.probe().pace_sounds(1.0, self.now);
        }
        heard
    }

    /// Half a second after `code` the song is at `seconds`, or silent for 0, and is not skipping.
    #[track_caller]
    fn assert_reaches(&mut self, code: &str, seconds: f32) {
        self.game.run(code);
        self.listen(8);
        let heard = self.listen(17);
        let last = *heard.last().unwrap();
        assert!((last - seconds).abs() < 0.085, "{code}: {last}");
        let is_even = |pair: &[f32]| (-1e-4..1e-3).contains(&(pair[1] - pair[0]));
        assert!(heard.windows(2).all(is_even), "{code}: it skips");
    }
}

#[test]
fn a_charts_song_follows_the_time_scale_and_waits_while_that_is_zero() {
    for callback in ["on_update", "on_fixed_update"] {
        let mut listener = Listener::new(callback);
        listener.assert_reaches("njin.set_time_scale(0.5)", 1.25);
        listener.assert_reaches("njin.set_time_scale(2)", 2.25);
        listener.assert_reaches("njin.set_time_scale(0)", 0.0);
        listener.assert_reaches("njin.set_time_scale(1)", 2.75);
        listener.assert_reaches("njin.set_time_scale(1e9)", 0.0);
    }
}

#[test]
fn a_charts_song_goes_where_its_clock_is_set_until_it_is_stopped() {
    let mut listener = Listener::new("on_update");
    listener.assert_reaches("song.seconds = 3", 3.5);
    listener.assert_reaches("song.seconds = 9", 0.0);
    listener.assert_reaches("song.seconds = -0.55", 0.0);
    listener.assert_reaches("", 0.45);
    listener.assert_reaches("song:stop() song.seconds = 1", 0.0);
}

#[test]
fn a_charts_song_follows_a_rate_of_the_scripts_own() {
    let mut listener = Listener::new("on_update");
    listener.assert_reaches("function step(dt) return dt / 2 end", 1.25);
    let unscaled = "njin.set_time_scale(0) function step() return 0.02 end";
    listener.assert_reaches(unscaled, 1.75);
    listener.assert_reaches("function step() return -0.02 end", 0.0);
}
