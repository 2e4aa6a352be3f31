//! Lines up two sequences that are mostly the same.

use std::hash::Hash;
use std::time::Instant;

use foldhash::HashMap;
use similar::{Algorithm, DiffOp};

/// The runs of items that are kept, removed and added, in order. After `deadline` they are still
/// right, but may keep less than they could.
pub(crate) fn align<T: Eq + Hash>(old: &[T], new: &[T], deadline: Option<Instant>) -> Vec<DiffOp> {
    // Numbers compare quickly, and the library's large search is then compiled only once.
    let mut numbers = HashMap::default();
    let [old, new] = [old, new].map(|items| {
        Vec::from_iter(items.iter().map(|item| {
            let next = numbers.len();
            *numbers.entry(item).or_insert(next)
        }))
    });
    similar::capture_diff_slices_deadline::<usize>(Algorithm::Myers, &old, &new, deadline)
}
