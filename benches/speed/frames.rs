//! What every editor is put through: gestures that last many frames, and commands on everything at
//! once.

use std::time::{Duration, Instant};

use egui::{Event, Modifiers, MouseWheelUnit, Pos2, TouchPhase, Vec2};

use crate::Size;
use crate::driver::{CommandTime, Driver};
use crate::row::{Figure, Row};

const FRAMES: usize = 300;
const ROUNDS: usize = 3;
/// No further round begins after this.
const TIME_FOR_ROUNDS: Duration = Duration::from_secs(8);

/// How an editor moves what is selected, and how it pastes the clipboard.
pub struct BulkGestures<'a> {
    pub shift: &'a dyn Fn(&mut Driver),
    pub paste: &'a dyn Fn(&mut Driver),
}

impl Driver {
    /// `events` gets a number that swings between -1 and 1 about once a second.
    pub fn measure(&mut self, work: &str, mut events: impl FnMut(f32) -> Vec<Event>) {
        let row = Row::sampled(work, FRAMES, |frame| {
            self.frame(events(((frame + 1) as f32 * 0.05).sin()))
        });
        self.report_frames(row);
    }

    pub fn report_frames(&self, row: Row) {
        row.when(self.size == Size::Large, |row| {
            row.at_most(Figure::P99, 4.0)
                .growing_at_most(Figure::P99, 3.0)
        })
        .report();
    }

    /// Holds the button from `from` while the pointer swings by `reach`. Returns whether that
    /// changed the document.
    pub fn measure_drag(&mut self, work: &str, from: Pos2, reach: Vec2) -> bool {
        let version = self.version();
        self.button(from, true);
        self.measure(work, |swing| {
            vec![Event::PointerMoved(from + reach * swing)]
        });
        self.button(from + reach, false);
        self.settle();
        self.version() != version
    }

    pub fn measure_pan(&mut self, work: &str, at: Pos2, step: Vec2) {
        let wheel = |delta| Event::MouseWheel {
            unit: MouseWheelUnit::Point,
            delta,
            phase: TouchPhase::Move,
            source: egui::MouseWheelSource::Unknown,
            modifiers: Modifiers::NONE,
        };
        self.measure(work, |swing| {
            vec![Event::PointerMoved(at), wheel(step * swing)]
        });
    }

    /// Types the words over and over, a key in every other frame, and rubs them out in between.
    pub fn measure_typing(&mut self, work: &str, words: &str) {
        let letters = words.chars().map(|letter| vec![Event::Text(letter.into())]);
        let keys = letters.chain(words.chars().map(|_| crate::driver::key("Backspace")));
        let mut frames = keys.flat_map(|key| [key, Vec::new()]).cycle();
        self.measure(work, |_| {
            // The searches and checks that it sets off get time to come back.
            std::thread::sleep(crate::driver::FRAME_TIME);
            frames.next().unwrap_or_default()
        });
    }

    /// Out by a factor of about `range` and back, over and over.
    pub fn measure_zoom(&mut self, work: &str, at: Pos2, range: f32) {
        self.measure(work, |swing| {
            vec![
                Event::PointerMoved(at),
                Event::Zoom(range.powf(-swing / 40.0)),
            ]
        });
    }

    /// Times a command, which must change the document.
    #[track_caller]
    pub fn time_edit(&mut self, edit: impl FnOnce(&mut Self)) -> CommandTime {
        let (version, time) = (self.version(), self.time_command(edit));
        assert!(self.version() > version, "the edit did nothing");
        time
    }

    /// The longest frame of an edit, which must change the document.
    #[track_caller]
    pub fn longest_frame_of_edit(&mut self, edit: impl FnOnce(&mut Self)) -> Duration {
        self.time_edit(edit).longest_frame
    }

    pub fn report_longest_frames(&self, work: &str, times: Vec<Duration>) {
        let row = Row::of_times(&format!("{work} (longest frame)"), times);
        row.when(self.size == Size::Large, |row| {
            row.at_most(Figure::P99, 50.0)
        })
        .report();
    }

    pub fn report_command(&self, work: &str, times: &[CommandTime]) {
        let frames = times.iter().map(|time| time.longest_frame);
        self.report_longest_frames(work, frames.collect());
        let totals = times.iter().map(|time| time.total);
        Row::of_times(&format!("{work} (total, wall time)"), totals.collect()).report();
    }

    /// Leaves the document as it was.
    pub fn measure_bulk(&mut self, gestures: BulkGestures) {
        let press = |keys| move |driver: &mut Self| _ = driver.press(keys);
        let round = |_| {
            let select = self.time_command(press("Ctrl+A"));
            let copy = self.time_command(|driver| _ = driver.act(vec![Event::Copy]));
            let shift = self.time_edit(gestures.shift);
            let mut undo = self.time_edit(press("Ctrl+Z"));
            self.press("Ctrl+A");
            self.settle();
            let delete = self.time_edit(press("Delete"));
            let paste = self.time_edit(gestures.paste);
            for _ in 0..2 {
                undo = undo.max(self.time_edit(press("Ctrl+Z")));
            }
            [select, shift, copy, delete, paste, undo]
        };
        let began = Instant::now();
        let is_wanted = |&number: &usize| number == 0 || began.elapsed() < TIME_FOR_ROUNDS;
        let rounds: Vec<[CommandTime; 6]> = (0..ROUNDS).take_while(is_wanted).map(round).collect();
        let works = [
            "Select all",
            "Move all",
            "Copy all",
            "Delete all",
            "Paste all",
            "Undo any of those",
        ];
        for (index, work) in works.into_iter().enumerate() {
            self.report_command(
                work,
                &Vec::from_iter(rounds.iter().map(|round| round[index])),
            );
        }
    }
}
