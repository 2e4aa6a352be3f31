use std::path::Path;

use trowel::document::disk::file_name;
use trowel::document::journal::Recovered;
use trowel::shell::recovery::restore;

use super::{assert_same, copy_folder, entries_of, releases, results, results_of};
use crate::support::{Scratch, Window, eventually, read};

/// Twice, because recovered work gets a journal of today's format, which must survive a second crash.
fn assert_recovers_whole(journal: &Path) {
    let (scratch, name) = (Scratch::default(), file_name(journal));
    copy_folder(journal, &scratch, "recovery/document-1");
    let root = scratch.path("recovery");
    for crash in ["first", "second"] {
        let recovered = eventually("the work is offered", || Recovered::find_all(&root).pop());
        let mut restored = restore(recovered, &root).unwrap_or_else(|problem| panic!("{name}: {problem}"));
        assert_eq!(restored.damage, None, "{name}");
        let document = &mut *restored.document;
        assert!(document.is_dirty(), "{name}");
        let place = format!("{name} after the {crash} crash: ");
        assert_same(&results::history(document).into(), &results_of(journal, "jsonl").into(), &place);
        assert!(document.journal().flush());
    }
}

/// An import's edits name objects and bytes of the converted text, so it needs the conversion of its own release.
fn is_of_import(journal: &Path) -> bool {
    read(&journal.join("unsaved.json")).contains(r#""path": null"#)
}

#[test]
fn unsaved_edits_to_a_file_come_back_with_every_undo_step() {
    for release in releases() {
        for journal in entries_of(&release.join("recovery")).iter().filter(|journal| !is_of_import(journal)) {
            assert_recovers_whole(journal);
        }
    }
}

#[test]
fn unsaved_edits_to_an_import_come_back_with_every_undo_step() {
    for release in releases() {
        for journal in entries_of(&release.join("recovery")).iter().filter(|journal| is_of_import(journal)) {
            assert_recovers_whole(journal);
        }
    }
}

#[test]
fn the_window_offers_and_shows_all_of_a_releases_unsaved_work() {
    for journal in releases().iter().flat_map(|release| entries_of(&release.join("recovery"))) {
        let scratch = Scratch::default();
        copy_folder(&journal, &scratch, "state/recovery/document-1");
        let header: serde_json::Value = read(&journal.join("unsaved.json")).parse().unwrap();
        let title = header["title"].as_str().unwrap();
        let mut window = Window::restarted_with_recovery(&scratch.path("state"));
        window.press("Enter");
        window.settle();
        assert!(window.shows(&format!("{title} tab, unsaved")), "{title}");
    }
}
