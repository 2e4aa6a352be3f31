//! Makes room for a new card between the one that leads to it and those that it leads to.

use std::ops::Range;

use glam::vec2;

use super::Board;
use super::card::WIDTH;
use super::layout::COLUMN_GAP;

/// Rows of chapters lie further apart than this, and so stay where they are.
const LEAST_GAP_BETWEEN_BANDS: f32 = 200.0;

/// Whatever lay in a band of the board from `x` on has moved `width` to the right.
pub(crate) struct Opening {
    pub x: f32,
    pub band: Range<f32>,
    pub width: f32,
}

impl Board {
    /// `from` and `new` are indices into the cards. Gives `None` if there was room already.
    pub(crate) fn put_between(&mut self, from: usize, new: usize) -> Option<Opening> {
        let corner = self.cards[from].position;
        let x = corner.x + WIDTH;
        let place = match self.edges_from(from) {
            [_] => vec2(x + COLUMN_GAP, corner.y),
            _ => self.place_beside_source(new)?,
        };
        let onward = self
            .edges_from(new)
            .iter()
            .filter(|edge| !edge.is_between_chapters);
        let lefts = onward.map(|edge| self.cards[edge.to].position.x);
        let nearest = lefts.filter(|&left| left >= x).fold(f32::MAX, f32::min);
        let opening = Opening {
            x,
            band: self.band_around(corner.y, new),
            width: place.x + WIDTH + COLUMN_GAP - nearest,
        };
        let opening = Some(opening).filter(|opening| opening.width > 0.0);
        if let Some(Opening { band, width, .. }) = &opening {
            for placed in self.cards.iter_mut() {
                if placed.position.x >= x && band.contains(&placed.position.y) {
                    placed.position.x += width;
                }
            }
        }
        self.settle(new, place);
        opening
    }

    /// The stretch of heights around `y` that cards other than `except` cover with no wide gap.
    fn band_around(&self, y: f32, except: usize) -> Range<f32> {
        let mut band = f32::MIN..f32::MIN;
        for index in self.top_to_bottom().into_iter().filter(|&at| at != except) {
            let top = self.cards[index].position.y;
            if top > band.end + LEAST_GAP_BETWEEN_BANDS {
                if band.contains(&y) {
                    break;
                }
                band.start = top;
            }
            band.end = band.end.max(top + self.cards[index].height);
        }
        band
    }
}
