//! Writing a document with its side file and its companions: all of them, or none.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use trowel::document::disk::Fingerprint;
use trowel::document::stored::ReadError;
use trowel::document::writing::{Batch, Cause, Replacing, WriteError};
use trowel::document::{Companion, Model, Problem, Source};

use crate::support::{Scratch, read};

/// A document that writes what a test gives it. It takes any side file that begins with "side".
#[derive(Clone, Default)]
struct Parcel {
    side: Option<&'static str>,
    copies: Vec<String>,
    updates: Vec<String>,
}

impl Model for Parcel {
    type Edit = ();

    fn parse(_: Source) -> Result<Self, Problem> {
        Ok(Self::default())
    }

    fn apply(&mut self, (): ()) {}

    fn write(&self) -> Result<String, Problem> {
        Ok("new".to_owned())
    }

    fn check(&self, _: Option<&Path>) -> Vec<Problem> {
        Vec::new()
    }

    fn read_side(&mut self, bytes: &[u8]) -> Option<Result<(), ReadError>> {
        Some(if bytes.starts_with(b"side") {
            Ok(())
        } else {
            Err(ReadError::Newer(9))
        })
    }

    fn write_side(&self) -> Option<Vec<u8>> {
        self.side.map(Into::into)
    }

    fn companions(&self, _: Option<&Path>, _: &Path) -> Result<Vec<Companion>, Problem> {
        let companion = |is_update| {
            move |name: &String| Companion {
                name: name.clone(),
                bytes: "new".into(),
                is_update,
            }
        };
        Ok(self
            .copies
            .iter()
            .map(companion(false))
            .chain(self.updates.iter().map(companion(true)))
            .collect())
    }
}

fn parcel(copies: &[&str], updates: &[&str]) -> Parcel {
    let owned = |names: &[&str]| names.iter().map(|name| name.to_string()).collect();
    Parcel {
        side: Some("side new"),
        copies: owned(copies),
        updates: owned(updates),
    }
}

fn batch_of(scratch: &Scratch, parcel: &Parcel, replacing: Replacing) -> Result<Batch, WriteError> {
    let mut batch = Batch::new(&scratch.versions());
    batch.add_document(parcel, None, &scratch.path("work/a"), replacing)?;
    Ok(batch)
}

fn save(scratch: &Scratch, parcel: &Parcel, replacing: Replacing) -> Result<(), WriteError> {
    assert_eq!(batch_of(scratch, parcel, replacing)?.write()?, None);
    Ok(())
}

/// Everything below `work`, with the text of each file.
fn tree(scratch: &Scratch) -> BTreeMap<String, Option<String>> {
    let root = scratch.path("work");
    let paths = walkdir::WalkDir::new(&root)
        .min_depth(1)
        .into_iter()
        .map(|entry| entry.unwrap().into_path());
    paths
        .map(|path| {
            (
                path.strip_prefix(&root).unwrap().display().to_string(),
                fs::read_to_string(path).ok(),
            )
        })
        .collect()
}

fn with_old_document() -> Scratch {
    let scratch = Scratch::default();
    scratch.write("work/a", "old");
    scratch.write("work/a.trowel-data", "side old");
    scratch.write("work/info", "old");
    scratch
}

#[test]
fn a_save_refuses_a_file_that_changed_since_it_was_read_or_while_it_was_being_written() {
    let scratch = Scratch::default();
    let path = scratch.write("work/a", "original");
    let as_read = Replacing::Unchanged(Fingerprint::of(b"original"));
    let under_way = batch_of(&scratch, &parcel(&[], &[]), as_read).unwrap();
    scratch.write("work/a", "by other");
    for outcome in [
        under_way.write().map(drop),
        save(&scratch, &parcel(&[], &[]), as_read),
    ] {
        assert!(matches!(outcome.unwrap_err().cause, Cause::ChangedOnDisk));
    }
    assert_eq!(
        (read(&path).as_str(), tree(&scratch).len()),
        ("by other", 1)
    );
}

#[test]
fn companions_are_written_with_the_document_and_what_they_replace_is_kept() {
    let scratch = with_old_document();
    scratch.write("work/there", "new");
    let mut batch = Batch::new(&scratch.versions());
    let parcel = parcel(&["art/deep/picture", "there"], &["info"]);
    let added = batch
        .add_document(&parcel, None, &scratch.path("work/a"), Replacing::Chosen)
        .unwrap();
    batch.write().unwrap();
    assert_eq!(added.copied, ["art/deep/picture"]);
    assert_eq!(
        ["work/a", "work/art/deep/picture", "work/info"].map(|name| read(&scratch.path(name))),
        ["new"; 3]
    );
    let oldest = |name| {
        scratch
            .versions()
            .of(&scratch.path(name))
            .last()
            .map(|version| version.read().unwrap())
    };
    assert_eq!(
        oldest("work/a"),
        Some(("old".into(), Some("side old".into())))
    );
    assert_eq!(oldest("work/info"), Some(("old".into(), None)));
    assert_eq!(oldest("work/there"), None);
}

#[test]
fn a_different_file_in_the_place_of_a_copy_stops_the_whole_write_unless_it_is_forced() {
    let scratch = with_old_document();
    let song = scratch.write("work/song", "theirs");
    let before = tree(&scratch);
    let parcel = parcel(&["picture", "song"], &["info"]);
    let refusal = save(&scratch, &parcel, Replacing::Chosen).unwrap_err();
    assert!(refusal.path == song && matches!(refusal.cause, Cause::Unrelated));
    assert_eq!(tree(&scratch), before);

    save(&scratch, &parcel, Replacing::Anything).unwrap();
    assert_eq!(
        (
            read(&song).as_str(),
            scratch.versions().of(&song)[0].read().unwrap().0
        ),
        ("new", "theirs".into())
    );
}

#[cfg(unix)]
#[test]
fn no_companion_lands_outside_the_folder_or_on_the_side_file() {
    let scratch = with_old_document();
    let outside = scratch.write("elsewhere/kept", "theirs");
    std::os::unix::fs::symlink("../elsewhere", scratch.path("work/link")).unwrap();
    let before = tree(&scratch);
    for name in [
        "../elsewhere/kept",
        "link/kept",
        "link/other",
        outside.to_str().unwrap(),
        "a.trowel-data",
    ] {
        assert!(
            save(&scratch, &parcel(&[], &[name]), Replacing::Anything).is_err(),
            "{name}"
        );
    }
    assert_eq!(
        (tree(&scratch), read(&outside).as_str()),
        (before, "theirs")
    );
    assert!(!scratch.path("elsewhere/other").exists());
}

#[test]
fn a_failure_after_some_files_are_in_place_puts_them_all_back() {
    let scratch = with_old_document();
    scratch.write("work/a.trowel-data", "from a newer Trowel");
    // The old side file cannot be set aside, which shows only once the companions have been
    // written.
    scratch.write("work/a.trowel-data.unreadable/in the way", "");
    let before = tree(&scratch);
    let refusal = save(
        &scratch,
        &parcel(&["art/picture"], &["info"]),
        Replacing::Chosen,
    )
    .unwrap_err();
    assert_eq!(
        (refusal.path, tree(&scratch)),
        (scratch.path("work/a.trowel-data"), before)
    );

    fs::remove_dir_all(scratch.path("work/a.trowel-data.unreadable")).unwrap();
    save(&scratch, &parcel(&[], &[]), Replacing::Chosen).unwrap();
    let sides = ["work/a.trowel-data", "work/a.trowel-data.unreadable"]
        .map(|name| read(&scratch.path(name)));
    assert_eq!(sides, ["side new", "from a newer Trowel"]);
}

#[cfg(unix)]
#[test]
fn more_companions_than_a_process_may_have_open_are_all_written() {
    crate::support::confined("ulimit -n 128; exec", || {
        let scratch = with_old_document();
        let copies = (0..150).map(|number| format!("texture{number}")).collect();
        save(
            &scratch,
            &Parcel {
                copies,
                ..Parcel::default()
            },
            Replacing::Chosen,
        )
        .unwrap();
        assert_eq!(
            tree(&scratch).len(),
            152,
            "the side file, which has nothing to keep, is gone"
        );
    });
}

#[test]
fn a_state_folder_that_cannot_be_written_gives_a_warning_and_does_not_stop_the_write() {
    let scratch = with_old_document();
    scratch.write("state", "a file, not a folder");
    let warning = batch_of(&scratch, &parcel(&[], &[]), Replacing::Chosen)
        .unwrap()
        .write()
        .unwrap();
    assert!(warning.unwrap().contains("no copy could be kept"));
    assert_eq!(read(&scratch.path("work/a")), "new");
}

#[cfg(unix)]
#[test]
fn extended_attributes_survive_a_save() {
    let scratch = with_old_document();
    let files = ["work/a", "work/a.trowel-data", "work/info"].map(|name| scratch.path(name));
    for file in &files {
        xattr::set(file, "user.xdg.tags", b"urgent")
            .expect("the folder for temporary files takes attributes");
    }
    save(&scratch, &parcel(&[], &["info"]), Replacing::Chosen).unwrap();
    for file in &files {
        assert!(read(file).ends_with("new"));
        assert_eq!(
            xattr::get(file, "user.xdg.tags").unwrap(),
            Some("urgent".into())
        );
    }
}
