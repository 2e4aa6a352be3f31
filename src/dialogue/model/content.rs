//! What the checks and the editor ask of either format.

use std::collections::HashMap;
use std::ops::Range;

use super::outline::Outline;
use crate::document::text::Text;
use crate::document::{Model, ObjectId};

/// A dialogue format.
pub trait Content: Model {
    /// Source goes through the compiler, which discards some of what it can say.
    const IS_SOURCE: bool;

    /// It costs a pointer for each definition, and next to nothing for the nodes.
    fn outline(&self) -> Outline;

    /// Where each node, item, option and definition is. Empty where they are known only by their
    /// ids.
    fn extents(&self) -> HashMap<ObjectId, Range<usize>> {
        HashMap::new()
    }

    fn text(&self) -> Option<&Text> {
        None
    }
}
