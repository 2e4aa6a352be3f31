use std::io::Write;
use std::path::Path;

use fastrand::Rng;
use trowel::document::journal::{Header, Recovered};
use trowel::document::{AnyDocument, Document};

use super::shelf::{Shelf, add, append, open, text, titles};
use crate::support::{Scratch, eventually};

fn journalled(root: &Path) -> Document<Shelf> {
    let mut document = open(r#"{ "books": [ {"title": "0", "x": 1.0} ] }"#);
    document.journal().keep_in(
        root,
        Header {
            format: "shelf".into(),
            title: "t".into(),
            path: None,
            fingerprint: None,
        },
    );
    document
}

fn crash(mut document: Document<Shelf>, root: &Path) -> Recovered {
    assert!(document.journal().flush());
    drop(document);
    eventually("the journal is let go", || Recovered::find_all(root).pop())
}

fn replay(recovered: &Recovered) -> Document<Shelf> {
    let mut document = Document::load(recovered.base(0).unwrap()).unwrap();
    document.replay(recovered).unwrap();
    document
}

#[test]
fn a_crash_brings_back_the_content_and_the_history() {
    for seed in 0..20 {
        let (scratch, random) = (Scratch::default(), &mut Rng::with_seed(seed));
        let mut document = journalled(&scratch.path(""));
        for step in 0..30 {
            match random.u8(..8) {
                0 | 1 => document.undo(),
                2 => document.redo(),
                3 => document.mark_saved(Some(document.state())),
                4 => document.reload(Box::new(open(&format!(
                    r#"{{"books":[{{"title":"r{step}"}}]}}"#
                )))),
                6 if random.bool() => {
                    document.restore(Box::new(open(r#"{"books":[{"title":"earlier"}]}"#)));
                }
                7 if random.bool() => {
                    for _ in 0..2 {
                        document.extend("Stroke".into(), append(&document, "s"));
                        document.keep_gesture();
                    }
                    if random.bool() {
                        document.commit();
                    } else {
                        document.cancel();
                    }
                }
                5 => add(&mut document, "a"),
                _ => document.apply_merging("Type".into(), random.u64(..2), append(&document, "m")),
            }
        }
        add(&mut document, "!");
        let walk_back = |document: &mut Document<Shelf>| {
            let texts = (0..document.steps_done())
                .map(|_| (text(document), document.undo()))
                .collect::<Vec<_>>();
            for _ in texts.iter() {
                document.redo();
            }
            texts
        };
        let expected = walk_back(&mut document);
        let mut restored = replay(&crash(document, &scratch.path("")));
        assert!(restored.is_dirty());
        assert_eq!(walk_back(&mut restored), expected, "seed {seed}");
    }
}

#[test]
fn a_running_windows_work_is_not_offered_and_saved_work_is_cleared_away() {
    let scratch = Scratch::default();
    let root = scratch.path("");
    let mut document = journalled(&root);
    assert_eq!(
        root.read_dir().unwrap().count(),
        0,
        "an unedited document costs no writing"
    );
    add(&mut document, "a");
    assert!(document.journal().flush());
    assert!(Recovered::find_all(&root).is_empty());

    document.mark_saved(Some(document.state()));
    assert!(document.journal().flush());
    drop(document);
    eventually("the folder is cleared", || {
        assert!(Recovered::find_all(&root).is_empty());
        (root.read_dir().unwrap().count() == 0).then_some(())
    });
}

#[test]
fn a_record_that_the_crash_cut_short_is_left_out() {
    let scratch = Scratch::default();
    let mut document = journalled(&scratch.path(""));
    add(&mut document, "a");
    let records = crash(document, &scratch.path(""))
        .folder
        .join("journal.jsonl");
    std::fs::File::options()
        .append(true)
        .open(records)
        .unwrap()
        .write_all(br#"{"step":{"lab"#)
        .unwrap();
    let recovered = eventually("it is offered again", || {
        Recovered::find_all(&scratch.path("")).pop()
    });
    assert_eq!(titles(&replay(&recovered)), "0a");
}

#[test]
fn a_newer_trowels_journal_is_named_and_left_alone() {
    let scratch = Scratch::default();
    scratch.write("document-1/journal.jsonl", "");
    let header = scratch.write("document-1/unsaved.json", r#"{"version": 99}"#);
    let found = Recovered::find_all(&scratch.path(""));
    assert!(
        found[0]
            .header
            .as_ref()
            .unwrap_err()
            .message
            .contains("newer Trowel")
    );
    assert!(header.exists());
}

#[test]
fn an_unfinished_gesture_comes_back_as_it_last_stood_unless_it_was_cancelled() {
    for (is_cancelled, expected) in [(false, "0acd"), (true, "0a")] {
        let scratch = Scratch::default();
        let mut document = journalled(&scratch.path(""));
        add(&mut document, "a");
        for title in ["b", "c", "d"] {
            if title == "c" {
                document.cancel();
            }
            document.extend("Stroke".into(), append(&document, title));
            document.keep_gesture();
        }
        if is_cancelled {
            document.cancel();
            assert!(document.has_unkept_gesture());
            document.keep_gesture();
        }
        assert!(!document.has_unkept_gesture());
        assert_eq!(
            titles(&replay(&crash(document, &scratch.path("")))),
            expected
        );
    }
}

#[test]
fn a_journal_that_cannot_be_written_says_so_and_catches_up_later() {
    let scratch = Scratch::default();
    let root = scratch.write("recovery", "a file where the folder should be");
    let mut document = journalled(&root);
    add(&mut document, "a");
    assert!(!document.journal().flush() && document.journal().take_failure().is_some());
    add(&mut document, "b");
    std::fs::remove_file(&root).unwrap();
    assert_eq!(titles(&replay(&crash(document, &root))), "0ab");
}

#[test]
fn a_journal_of_a_format_that_was_never_released_is_named_and_left_alone() {
    let scratch = Scratch::default();
    scratch.write("document-1/journal.jsonl", "");
    let header = r#"{"version":1,"format":"lua","title":"a","path":null,"fingerprint":7}"#;
    let header = scratch.write("document-1/unsaved.json", header);
    let found = Recovered::find_all(&scratch.path(""));
    assert!(
        found[0]
            .header
            .as_ref()
            .unwrap_err()
            .message
            .contains("format version 1")
    );
    assert!(header.exists());
}

#[test]
fn a_damaged_journal_is_replayed_up_to_the_damage() {
    let scratch = Scratch::default();
    let step = r#"{"step":{"label":"Type","edits":[[{"bytes":{"start":2,"end":2},"text":"好"}]],"merges":false}}"#;
    scratch.write(
        "document-1/journal.jsonl",
        format!("{step}\n{step}\n\"undo\"\n\0\0\n{step}\n"),
    );
    scratch.write("document-1/0.text", "--");
    scratch.write(
        "document-1/unsaved.json",
        r#"{"version":2,"format":"lua","title":"a","path":null,"fingerprint":7}"#,
    );
    let recovered = Recovered::find_all(&scratch.path("")).pop().unwrap();
    let mut document = (trowel::script::LUA.open)(recovered.base(0).unwrap()).unwrap();
    assert!(recovered.header.is_ok() && document.replay(&recovered).is_err());
    assert_eq!(
        (document.snapshot().text().unwrap(), document.step_count()),
        ("--好".into(), 2)
    );
}
