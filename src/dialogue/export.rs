//! Writing the `.mortared` beside a source file, without ever replacing one that somebody has
//! edited.

use std::path::{Path, PathBuf};

use crate::dialogue::COMPILED;
use crate::dialogue::file::compiler;
use crate::dialogue::file::decompile::say_the_same;
use crate::document::text::Text;
use crate::document::versions::Versions;
use crate::document::writing::{Batch, Cause, Replacing, WriteError};
use crate::document::{Problem, Severity, disk};

pub enum Exported {
    /// Or it was up to date. Holds a warning if the old file could not be kept as an earlier
    /// version.
    Written(Option<String>),
    /// The file there was not compiled from this source. Holds the JSON that was to replace it.
    Withheld(String),
}

pub(crate) fn path_beside(source: &Path) -> PathBuf {
    source.with_extension(COMPILED.extension)
}

/// Whether `file` says the same as the compiled `json`, whatever its layout and time stamp.
pub fn holds(file: &Path, json: &[u8]) -> bool {
    str::from_utf8(json)
        .is_ok_and(|json| disk::read_source(file).is_ok_and(|old| say_the_same(&old, json)))
}

/// Compiles `source`, the text of the file at `path`. `earlier` is that text as it was when the
/// compiled file was last known to match it.
pub(crate) fn over_own_output(
    source: &Text,
    earlier: &Text,
    path: &Path,
    versions: &Versions,
) -> Result<Exported, Problem> {
    let compilation = compiler::export(source);
    let Some(json) = compilation.json else {
        let error = compilation
            .problems
            .into_iter()
            .find(|problem| problem.severity == Severity::Error);
        return Err(error.unwrap_or_else(Problem::empty_file));
    };
    let target = path_beside(path);
    disk::require_within(target.parent().unwrap_or(&target), &target)?;
    if holds(&target, json.as_bytes()) {
        return Ok(Exported::Written(None));
    }
    let is_of_earlier = target.exists()
        && compiler::compile(earlier)
            .json
            .is_some_and(|json| holds(&target, json.as_bytes()));
    match write(
        path,
        &json,
        if is_of_earlier {
            Replacing::Chosen
        } else {
            Replacing::OwnOutput
        },
        versions,
    ) {
        Ok(warning) => Ok(Exported::Written(warning)),
        Err(WriteError {
            cause: Cause::Unrelated,
            ..
        }) => Ok(Exported::Withheld(json)),
        Err(error) => Err(error.into_problem_of(&target)),
    }
}

/// Writes `json` beside the source file at `path`.
pub fn write(
    path: &Path,
    json: &str,
    replacing: Replacing,
    versions: &Versions,
) -> Result<Option<String>, WriteError> {
    let mut batch = Batch::new(versions).made_from(path);
    batch.add_file(&path_beside(path), json.into(), replacing)?;
    batch.write()
}
