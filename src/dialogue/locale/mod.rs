//! Translations: one file for each language, at the same path below sibling folders such as `en`
//! and `zh-Hans`. One language is the source, whose structure the others follow.

mod carrying;
mod comments;
mod comparison;
mod differences;
pub(super) mod findings;
mod identity;
mod language;
mod ledger;
pub mod lines;
mod merge;
mod ordering;
mod pairing;
mod project;
mod renames;
mod signs;
mod story;
pub mod table;
mod version;

use std::path::Path;

pub(crate) use self::carrying::Carried;
pub use self::comparison::{Comparison, LanguageDifference};
pub use self::differences::Difference;
pub use self::language::{Language, State};
pub use self::project::Project;
pub(crate) use self::project::{is_locale, is_pin, language_folder};
pub(super) use self::story::saved_with;
pub use self::story::{Draft, Story};
pub use self::version::Body;
use crate::document::writing::{Batch, LinkedFile};

fn in_file(path: &Path, problem: impl std::fmt::Display) -> String {
    format!("{}: {problem}", path.display())
}

/// The files are written even if their earlier versions cannot be kept, but the user has to hear of
/// that.
fn write(mut batch: Batch, files: Vec<LinkedFile>) -> Result<(), String> {
    let written = batch.add_linked(files).and_then(|()| batch.write());
    written
        .map_err(|error| error.to_string())?
        .map_or(Ok(()), Err)
}
