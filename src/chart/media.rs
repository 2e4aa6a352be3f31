//! Whether Phira can decode a chart's sounds and pictures. Finding out is slow, so each answer is
//! kept.

use super::assets::Assets;
use super::model::{Answers, MediaFacts};
use super::pictures::{self, PictureKind};
use crate::audio;
use crate::document::Problem;
use crate::document::locking::lock;

impl MediaFacts {
    pub fn song_seconds(&self, assets: &Assets, name: &str) -> Result<f64, Problem> {
        answer(&self.sounds, assets, name, |bytes| {
            audio::seconds_in_phira(name, bytes)
        })
    }

    /// An error if it is no picture at all.
    pub(crate) fn is_gif(&self, assets: &Assets, name: &str) -> Result<bool, Problem> {
        answer(&self.gifs, assets, name, |bytes| {
            Ok(pictures::inspect(name, bytes)? == PictureKind::Gif)
        })
    }
}

fn answer<T: Clone>(
    answers: &Answers<T>,
    assets: &Assets,
    name: &str,
    work_out: impl FnOnce(&[u8]) -> Result<T, Problem>,
) -> Result<T, Problem> {
    let Some(stamp) = assets.stamp(name) else {
        return work_out(&assets.read(name)?);
    };
    // The lock is held throughout, so that a second check waits for the answer and does not decode
    // the song again.
    let mut answers = lock(answers);
    if let Some((_, known)) = answers
        .get(name)
        .filter(|(known_stamp, _)| *known_stamp == stamp)
    {
        return known.clone();
    }
    let answer = work_out(&assets.read(name)?);
    answers.insert(name.to_owned(), (stamp, answer.clone()));
    answer
}
