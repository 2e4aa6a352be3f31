//! The edits that both formats can make.

use std::collections::{HashMap, HashSet};

use crate::dialogue::model::content::Content;
use crate::dialogue::model::outline::{Definition, Node, Target};
use crate::dialogue::model::wording::Wording;
use crate::document::ObjectId;

/// The steps that every `Change` is made of, in terms of one format. Each gives `None` if it
/// cannot be done.
pub(crate) trait Editable: Content {
    fn append_source(&self, source: &str) -> Option<Self::Edit>;
    /// Adds them at the end, where they shift nothing that is there.
    fn add_nodes(&self, nodes: &[&Node]) -> Option<Self::Edit>;
    fn add_node_after(&self, above: ObjectId, new: &Node) -> Option<Self::Edit>;
    /// Adds them ahead of the node `next`.
    fn add_nodes_before(&self, nodes: &[&Node], next: ObjectId) -> Option<Self::Edit>;
    fn revise_node(&self, old: &Node, new: &Node) -> Option<Self::Edit>;
    /// Writes the node afresh, for when it cannot be revised in its author's own layout.
    fn replace_node(&self, _new: &Node) -> Option<Self::Edit> {
        None
    }
    fn add_definition(&self, definition: &Definition) -> Option<Self::Edit>;
    fn revise_definition(&self, old: &Definition, new: &Definition) -> Option<Self::Edit>;
    fn remove_declarations(&self, ids: &HashSet<ObjectId>) -> Option<Self::Edit>;
    fn set_name(&self, node: ObjectId, name: &str) -> Option<Self::Edit>;
    fn set_target(&self, node: ObjectId, exit: ObjectId, target: &Target) -> Option<Self::Edit>;
    fn add_text(&self, node: ObjectId, slot: Slot, text: &str) -> Option<Self::Edit>;
    fn add_choice(&self, node: ObjectId, text: &str) -> Option<Self::Edit>;
    fn add_option(&self, node: ObjectId, after: ObjectId, text: &str) -> Option<Self::Edit>;
    fn nest(&self, node: ObjectId, option: ObjectId, text: &str) -> Option<Self::Edit>;
    fn set_speech(
        &self,
        node: ObjectId,
        item: ObjectId,
        old: &Wording,
        new: &Wording,
    ) -> Option<Self::Edit>;
    fn set_option_text(&self, node: ObjectId, option: ObjectId, text: &str) -> Option<Self::Edit>;
    fn remove(&self, node: ObjectId, element: ObjectId) -> Option<Self::Edit>;
    fn swap(&self, node: ObjectId, first: ObjectId, second: ObjectId) -> Option<Self::Edit>;
    /// Adds an edit that was planned on the result of `edit`.
    fn chain(edit: &mut Self::Edit, then: Self::Edit);
    /// One edit from several, which were all planned on this model and touch different things.
    fn join(edits: Vec<Self::Edit>) -> Self::Edit;
}

/// Where a new item goes.
#[derive(Clone, Copy)]
pub(crate) enum Slot {
    Before(ObjectId),
    After(ObjectId),
    Last,
}

/// Nodes as they should be once rows have left, arrived or changed places. A row that stays, or
/// that changes places, says what it said before.
#[derive(Default)]
pub(crate) struct Rearrangement {
    pub nodes: Vec<Node>,
    /// The items and options that change places.
    pub moved: HashSet<ObjectId>,
    /// Comments on what is gone, each by the arriving row that takes it over.
    pub inherited_comments: HashMap<ObjectId, String>,
}
