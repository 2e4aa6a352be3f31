//! How this user likes to hear and see a song. All charts share it, and it lasts from one run to
//! the next.

use std::io;
use std::path::PathBuf;

use egui::{Context, Id};
use serde::{Deserialize, Serialize};

use crate::audio::Bus;
use crate::document::job::Job;
use crate::document::stored::{self, ReadError};
use crate::widgets::editor::Host;

const FORMAT_VERSION: u32 = 1;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Preferences {
    song_percent: u8,
    hits_percent: u8,
    metronome_percent: u8,
    pub is_scrub_audible: bool,
    pub shows_spectrogram: bool,
}

impl Default for Preferences {
    /// A loud song leaves room for the hits.
    fn default() -> Self {
        Self {
            song_percent: 75,
            hits_percent: 75,
            metronome_percent: 75,
            is_scrub_audible: true,
            shows_spectrogram: false,
        }
    }
}

impl Preferences {
    pub(crate) fn percent(&mut self, bus: Bus) -> &mut u8 {
        match bus {
            Bus::Song => &mut self.song_percent,
            Bus::Hits => &mut self.hits_percent,
            Bus::Metronome => &mut self.metronome_percent,
        }
    }

    /// Squared, so that equal steps of a slider sound about equal.
    pub(crate) fn volume(mut self, bus: Bus) -> f32 {
        (f32::from(*self.percent(bus)) / 100.0).min(1.0).powi(2)
    }
}

/// One editor's copy of the preferences, kept in step with those of the other editors.
#[derive(Default)]
pub(crate) struct SharedPreferences {
    pub wanted: Preferences,
    /// As last taken from the other editors or given to them.
    agreed: Preferences,
    writing: Option<Job<io::Result<()>>>,
}

impl SharedPreferences {
    /// Once a frame: hands on a change made here, or takes up one made elsewhere.
    pub(crate) fn update(&mut self, context: &Context, host: &Host) {
        let id = Id::unique("chart sound");
        let path = || host.environment.state_folder.join("sound.json");
        // Nothing of the user's work is in the file, so a failure only means the defaults next
        // time.
        Job::take_finished(&mut self.writing);
        if self.wanted == self.agreed {
            let read = || stored::read(&path(), FORMAT_VERSION).unwrap_or_default();
            self.wanted =
                context.data_mut(|data| *data.get_temp_mut_or_insert_with::<Preferences>(id, read));
            self.agreed = self.wanted;
        } else if self.writing.is_none() && !context.input(|input| input.pointer.any_down()) {
            let wanted = self.wanted;
            let path = path();
            context.data_mut(|data| data.insert_temp(id, wanted));
            self.agreed = wanted;
            self.writing = Some(Job::spawn(host.waker, move |_| write(path, wanted)));
        }
    }

    pub(crate) fn is_writing(&self) -> bool {
        self.writing.is_some() || self.wanted != self.agreed
    }
}

/// A later release's file is left alone.
fn write(path: PathBuf, preferences: Preferences) -> io::Result<()> {
    match stored::read::<Preferences>(&path, FORMAT_VERSION) {
        Err(ReadError::Newer(_)) => Ok(()),
        _ => stored::write(&path, FORMAT_VERSION, &preferences),
    }
}
