//! What the checks and the editor ask of either format.

use std::ops::Range;

use foldhash::HashMap;

use super::outline::Outline;
use crate::document::text::Text;
use crate::document::{Model, ObjectId};

/// The bytes of each node, item, option and definition.
pub type Extents = HashMap<ObjectId, Range<usize>>;

/// A dialogue format.
pub trait Content: Model {
    /// Source goes through the compiler, which discards some of what it can say.
    const IS_SOURCE: bool;

    /// It costs a pointer for each definition, and next to nothing for the nodes.
    fn outline(&self) -> Outline;

    /// Empty where things are known only by their ids.
    fn extents(&self) -> Extents {
        HashMap::default()
    }

    fn text(&self) -> Option<&Text> {
        None
    }
}
