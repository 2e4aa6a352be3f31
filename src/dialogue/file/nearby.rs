//! Finding a declaration by its id, in either format.

use std::cell::Cell;

/// The one of `count` indices that `has_it` holds for. Long edits work through the declarations in
/// order, so the search spreads out from the last find.
pub(super) fn find_near_last(count: usize, has_it: impl Fn(usize) -> bool) -> Option<usize> {
    thread_local!(static LAST_FOUND: Cell<usize> = const { Cell::new(0) });
    let from = LAST_FOUND.get().min(count);
    (0..from.max(count - from))
        .flat_map(|step| [from + step, from.wrapping_sub(step + 1)])
        .find(|&index| index < count && has_it(index))
        .inspect(|&index| LAST_FOUND.set(index))
}
