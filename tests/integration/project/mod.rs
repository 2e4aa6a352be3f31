//! Projects and folders.

mod checking;
mod command_line;
mod exporting;
pub mod files;
mod listing;
mod renaming;
pub mod window;

use std::path::PathBuf;

use trowel::project::templates::GAME;

use crate::support::Scratch;

/// The showcase, in the folder `game`.
pub fn showcase(scratch: &Scratch) -> PathBuf {
    GAME.create(&scratch.path("game/Game.trowel")).unwrap()
}

fn with_settings(scratch: &Scratch, settings: &str) -> PathBuf {
    scratch.write(
        "game/Game.trowel",
        format!(r#"{{"trowel_project": 1, {settings}}}"#),
    )
}

/// Without the records that export keeps, whose names depend on where the project is.
fn files_in(scratch: &Scratch, folder: &str) -> Vec<String> {
    let entries = walkdir::WalkDir::new(scratch.path(folder))
        .sort_by_file_name()
        .into_iter()
        .flatten();
    let name = |entry: walkdir::DirEntry| {
        entry
            .path()
            .strip_prefix(scratch.path(folder))
            .unwrap()
            .to_str()
            .unwrap()
            .replace('\\', "/")
    };
    entries
        .filter(|entry| entry.file_type().is_file())
        .map(name)
        .filter(|name| !name.starts_with(".trowel-export-"))
        .collect()
}
