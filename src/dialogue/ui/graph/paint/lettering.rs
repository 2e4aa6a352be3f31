//! Spreads the cost of a new zoom over several frames.
//!
//! Text at a new size has to be laid out and its glyphs drawn again, which for a screen of Chinese
//! takes longer than a frame. So a row is stretched from the size that it had until its turn comes.

use foldhash::HashMap;

use crate::dialogue::board::card::Row;
use crate::document::ObjectId;

/// How much one frame sets at a new size, counted in Latin letters.
const LETTERS_A_FRAME: usize = 2000;
/// Other characters seldom share a glyph, so each counts as this many.
const WEIGHT_OF_OTHERS: usize = 12;
/// While the zoom is changing, a row that is stretched or shrunk by less than this stays as it is.
const MOST_STRETCH: f32 = 1.4;
/// For so long after a change of zoom, another is expected.
const SETTLING_SECONDS: f64 = 0.1;

/// A node, and the index of one of its card's rows.
type RowKey = (ObjectId, usize);

#[derive(Default)]
pub(in crate::dialogue::ui::graph) struct Lettering {
    /// The zoom at which each row was set, in the last frame and in this one. egui keeps the
    /// layouts of the last frame.
    earlier: HashMap<RowKey, f32>,
    current: HashMap<RowKey, f32>,
    zoom: f32,
    /// When the zoom last changed, on the window's clock.
    zoomed_at: Option<f64>,
    /// Whether the zoom is changing step by step, as under a wheel, and has not merely jumped.
    is_gliding: bool,
    /// `None` for a picture, which has all the time that it needs.
    letters_left: Option<usize>,
    is_behind: bool,
}

impl Lettering {
    pub fn begin_frame(&mut self, zoom: f32, now: f64) {
        let was_settling = self
            .zoomed_at
            .is_some_and(|time| now - time < SETTLING_SECONDS);
        let has_zoomed = std::mem::replace(&mut self.zoom, zoom) != zoom;
        if has_zoomed {
            self.zoomed_at = Some(now);
        }
        self.is_gliding = was_settling && (has_zoomed || self.is_gliding);
        self.earlier = std::mem::take(&mut self.current);
        self.letters_left = Some(LETTERS_A_FRAME);
    }

    /// Call before each frame, also if the graph is hidden and so has nothing to catch up with.
    pub fn reset_progress(&mut self) {
        self.is_behind = false;
    }

    /// Whether some row is not yet as it should be, so that another frame is needed.
    pub fn is_behind(&self) -> bool {
        self.is_behind
    }

    /// The zoom at which to set a row in this frame. `None` if it has yet to have its first turn.
    pub(super) fn zoom_for(&mut self, key: RowKey, row: &Row, wanted: f32) -> Option<f32> {
        let Some(letters_left) = &mut self.letters_left else {
            return Some(wanted);
        };
        let earlier = self.earlier.get(&key).copied();
        let can_wait = match earlier {
            Some(zoom) => {
                let stretch = (zoom / wanted).max(wanted / zoom);
                zoom == wanted || *letters_left == 0 || self.is_gliding && stretch < MOST_STRETCH
            }
            None => *letters_left == 0 && self.is_gliding,
        };
        let zoom = if can_wait {
            earlier
        } else {
            let weights = super::abridged(&row.text).chars();
            let weights = weights.map(|letter| {
                if letter.is_ascii() {
                    1
                } else {
                    WEIGHT_OF_OTHERS
                }
            });
            *letters_left = letters_left.saturating_sub(weights.sum());
            Some(wanted)
        };
        self.is_behind |= zoom != Some(wanted);
        self.current.extend(zoom.map(|zoom| (key, zoom)));
        zoom
    }
}
