//! The order in which a block's items take effect once they are compiled.

use crate::dialogue::model::outline::{Item, ItemKind};

/// An assignment waits for the next text of its block, and is lost if none comes. An `if` with no
/// text of its own gets an empty one at its end, and loses its choices, runs and branches.
pub(crate) fn as_compiled(items: &[Item], is_outermost: bool) -> Vec<&Item> {
    let mut order = Vec::with_capacity(items.len());
    let mut waiting = Vec::new();
    let mut has_text = false;
    for item in items {
        match item.kind {
            ItemKind::Assign { .. } => waiting.push(item),
            ItemKind::Speech(_) => {
                has_text = true;
                order.append(&mut waiting);
                order.push(item);
            }
            _ if !is_outermost && item.needs_outermost_block() => {}
            _ => order.push(item),
        }
    }
    if !is_outermost && !has_text {
        order.append(&mut waiting);
    }
    order
}
