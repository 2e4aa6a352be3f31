//! The geometry of painting on a grid, for levels and for the tilemaps of scenes: cells, lines,
//! rectangles, ellipses, flood fill and the tiling of stamps. It knows nothing of what a cell holds.

mod cell;
mod region;

pub use self::cell::{Area, Cell, MAX_SIDE};
pub use self::region::Region;
pub(crate) use self::region::{BITS, below};
