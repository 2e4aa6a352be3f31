//! Definitions that were made up so that a new row is valid as it stands, such as the `flag` of a
//! new assignment. One goes again when the writer picks another name in its place.

use super::{DialogueState, Draft};
use crate::dialogue::Change;
use crate::dialogue::model::symbols::Symbol;
use crate::document::Action;

#[derive(Clone, Default)]
pub(super) struct StandIns(Vec<Symbol>);

/// The change that stores a draft.
pub(crate) fn adopt(state: &mut DialogueState, draft: Draft) -> Change {
    state.stand_ins.0.extend(draft.made_up);
    Change::Revise(draft.revision)
}

/// Stores a draft, and in the same undo step removes the stand-ins whose last use it has replaced.
pub(crate) fn submit(state: &mut DialogueState, draft: Draft, action: Action<()>) {
    let change = adopt(state, draft);
    if action != Action::Apply(()) {
        state.perform(action.map(|()| &change));
        return;
    }
    let before = state.outline.clone();
    let run = state.new_run();
    state.change(&change, Some(run));
    let after = state.outline.clone();
    let is_replaced =
        |symbol: &mut Symbol| symbol.uses(&after).is_empty() && !symbol.uses(&before).is_empty();
    let replaced: Vec<Symbol> = state.stand_ins.0.extract_if(.., is_replaced).collect();
    let unused = after.definitions.iter();
    let unused: Vec<_> = unused
        .filter(|definition| replaced.contains(&definition.symbol()))
        .map(|definition| definition.id)
        .collect();
    if !unused.is_empty() {
        state.change(&Change::RemoveAll(unused), Some(run));
    }
}
