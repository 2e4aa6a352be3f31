//! The answers that [`crate::chart::media`] keeps about a chart's sounds and pictures.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use crate::document::Problem;

/// By file name, with the stamp of the file that the answer is for.
pub type Answers<T> = Arc<Mutex<HashMap<String, (u64, Result<T, Problem>)>>>;

/// Clones share what they learn. All of it blocks.
#[derive(Clone, Debug, Default)]
pub struct MediaFacts {
    pub(in crate::chart) sounds: Answers<f64>,
    pub(in crate::chart) gifs: Answers<bool>,
}
