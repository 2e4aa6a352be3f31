//! Writing the `.mortared` beside a source file, without ever replacing one that somebody has edited.

use std::path::{Path, PathBuf};

use super::decompile::say_the_same;
use super::{COMPILED, compiler};
use crate::document::text::Text;
use crate::document::{Problem, Severity, disk};

pub enum Exported {
    /// Or it was up to date.
    Written,
    /// The file there is not what the earlier source compiles to. Holds the JSON that was to replace it.
    Withheld(String),
}

pub fn path_beside(source: &Path) -> PathBuf {
    source.with_extension(COMPILED.extension)
}

/// `earlier` is the source as it was when `target` was last known to match it.
pub fn over_own_output(source: &Text, earlier: &Text, target: &Path) -> Result<Exported, Problem> {
    let compilation = compiler::export(source);
    let Some(json) = compilation.json else {
        let error = compilation.problems.into_iter().find(|problem| problem.severity == Severity::Error);
        return Err(error.unwrap_or_else(Problem::empty_file));
    };
    disk::require_within(target.parent().unwrap_or(target), target)?;
    if target.exists() {
        let is_output_of = |json: &str| disk::read_source(target).is_ok_and(|old| say_the_same(&old, json));
        if is_output_of(&json) {
            return Ok(Exported::Written);
        }
        if !compiler::compile(earlier).json.is_some_and(|json| is_output_of(&json)) {
            return Ok(Exported::Withheld(json));
        }
    }
    disk::save(target, json.as_bytes()).map(|()| Exported::Written)
}
