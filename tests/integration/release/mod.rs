//! What each release stored, in a folder named for it, must open whole.
//!
//! | Folder | Holds |
//! |---|---|
//! | `state/` | Each file of the state folder, and earlier versions of a text file and a package |
//! | `documents/` | A project, a scene, and a document with each kind of side file |
//! | `recovery/` | A journal for each format, and for each kind of import |
//! | `results/` | What the release made of each document, and of each undo step of each journal |
//!
//! Users have such files, so neither they nor their results are ever rewritten. A failure here asks
//! for a `serde` default or alias, or for a migration.
//!
//! An import's journal begins with the original file, and its edits name the converted objects by
//! ids that count them. Those objects must therefore never change in number or order: mend a
//! conversion in the model afterwards, as `chart/convert/pec/as_in_phira.rs` does.
//!
//! To add a release, write a throwaway program against its tag that has the library store all of
//! the above:
//!
//! 1. Use the file names and values of the last release, and paths below `/home/user/game`.
//! 2. In each journal, use every kind of record and every variant of the format's `Edit` and of the
//!    enums in it. Apply inverses too, to reach the variants that only undo makes. Give every field
//!    a value other than its default.
//! 3. Write the results with `history` and `content` from `results.rs`, a value to a line.

mod documents;
mod journals;
mod results;
mod state;

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::support::{Scratch, read};

/// Where the stored files say that the user's documents are.
const GAME_FOLDER: &str = "/home/user/game";

fn entries_of(folder: &Path) -> Vec<PathBuf> {
    let mut entries: Vec<PathBuf> = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    entries.sort();
    entries
}

/// Earliest first.
fn releases() -> Vec<PathBuf> {
    let mut folders =
        entries_of(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/integration/release"));
    folders.retain(|path| path.is_dir());
    folders
}

/// Trowel tidies what it has read, so it is never given the stored files themselves.
fn copy_folder(from: &Path, scratch: &Scratch, to: &str) -> PathBuf {
    for entry in entries_of(from) {
        let name = format!("{to}/{}", entry.file_name().unwrap().to_str().unwrap());
        if entry.is_dir() {
            copy_folder(&entry, scratch, &name);
        } else {
            scratch.write(&name, fs::read(&entry).unwrap());
        }
    }
    scratch.path(to)
}

/// What the release made of one of its documents or journals, a value to a line.
fn results_of(stored: &Path, extension: &str) -> Vec<Value> {
    let release = stored.ancestors().nth(2).unwrap();
    let file = release
        .join("results")
        .join(stored.file_name().unwrap())
        .with_added_extension(extension);
    read(&file)
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

/// Names the first place at which the two differ, as whole charts are too long to compare by eye.
#[track_caller]
fn assert_same(now: &Value, released: &Value, place: &str) {
    match (now, released) {
        (Value::Object(now), Value::Object(released)) => {
            for key in released
                .keys()
                .chain(now.keys().filter(|key| !released.contains_key(*key)))
            {
                match (now.get(key), released.get(key)) {
                    (Some(now), Some(released)) => {
                        assert_same(now, released, &format!("{place}/{key}"));
                    }
                    (now, released) => {
                        panic!("{place}/{key} is {now:?}, and was {released:?} in the release")
                    }
                }
            }
        }
        (Value::Array(now), Value::Array(released)) => {
            for (index, (now, released)) in now.iter().zip(released).enumerate() {
                assert_same(now, released, &format!("{place}/{index}"));
            }
            assert_eq!(
                now.len(),
                released.len(),
                "the length of {place}, now and in the release"
            );
        }
        (Value::Number(now), Value::Number(released)) => {
            assert_eq!(
                now.as_f64(),
                released.as_f64(),
                "{place}, now and in the release"
            );
        }
        (Value::String(now), Value::String(released)) if place.contains("/entries/info.") => {
            // A package's info file may come to say more, or to fill in what was blank.
            for line in released
                .lines()
                .filter(|line| !line.trim_end().ends_with(':'))
            {
                assert!(
                    now.lines().any(|kept| kept == line),
                    "{place} has lost `{line}`:\n{now}"
                );
            }
        }
        _ => assert_eq!(now, released, "{place}, now and in the release"),
    }
}
