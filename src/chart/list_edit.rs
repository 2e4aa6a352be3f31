//! The list edits, under the names that the chart uses.

pub use crate::document::list_edit::{Identified, ListEdit, Ordered as Timed, Splice};
