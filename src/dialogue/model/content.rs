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

    /// Brings an empty outline, or an earlier one of this content, up to date. The nodes that it has already cost next to nothing.
    fn write_outline(&self, outline: &mut Outline);

    fn outline(&self) -> Outline {
        let mut outline = Outline::default();
        self.write_outline(&mut outline);
        outline
    }

    /// Where each node, item, option and definition is. Empty where they are known only by their
    /// ids.
    fn extents(&self) -> HashMap<ObjectId, Range<usize>> {
        HashMap::new()
    }

    fn text(&self) -> Option<&Text> {
        None
    }
}
