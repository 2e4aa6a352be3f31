//! Named beats. They count the chart's beats, whatever the current line's BPM factor.

use super::ChartState;
use crate::chart::edit::Edit;
use crate::chart::model::{Beat, Bookmark};
use crate::tr;

/// A bookmark within this many seconds of the playhead is at it.
const NEAR_SECONDS: f64 = 1e-3;

impl ChartState {
    pub(crate) fn bookmark_seconds(&self, bookmark: &Bookmark) -> f64 {
        self.playback().tempo().seconds(bookmark.beat)
    }

    pub(crate) fn bookmark_at_playhead(&self) -> Option<&Bookmark> {
        let beat = self.chart_beat_at_playhead();
        self.chart().bookmarks.iter().find(|bookmark| {
            self.seconds_until(bookmark).abs() <= NEAR_SECONDS || bookmark.beat == beat
        })
    }

    pub(crate) fn previous_bookmark(&self) -> Option<&Bookmark> {
        let mut bookmarks = self.chart().bookmarks.iter();
        bookmarks.rfind(|bookmark| self.seconds_until(bookmark) < -NEAR_SECONDS)
    }

    pub(crate) fn next_bookmark(&self) -> Option<&Bookmark> {
        let mut bookmarks = self.chart().bookmarks.iter();
        bookmarks.find(|bookmark| self.seconds_until(bookmark) > NEAR_SECONDS)
    }

    /// Adds or renames the bookmark at this beat or, with no name, deletes it.
    pub(crate) fn set_bookmark(&mut self, beat: Beat, name: Option<&str>) {
        let mut bookmarks = self.chart().bookmarks.clone();
        bookmarks.retain(|bookmark| bookmark.beat != beat);
        if let Some(name) = name {
            let name = name.to_owned();
            bookmarks.push(Bookmark { beat, name });
        }
        bookmarks.sort_by_key(|bookmark| bookmark.beat);
        if bookmarks != self.chart().bookmarks {
            self.apply(tr!("chart-step-bookmarks"), Edit::Bookmarks(bookmarks));
        }
    }

    fn seconds_until(&self, bookmark: &Bookmark) -> f64 {
        self.bookmark_seconds(bookmark) - self.player.seconds()
    }
}
