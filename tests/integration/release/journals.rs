use std::path::Path;

use serde_json::Value;
use trowel::document::disk::file_name;
use trowel::document::journal::Recovered;
use trowel::shell::recovery::restore;

use super::{assert_same, copy_folder, entries_of, releases, results, results_of};
use crate::support::{Scratch, Window, eventually, read};

/// Twice, because recovered work gets a journal of today's format, which must survive a second
/// crash.
fn assert_recovers_whole(journal: &Path) {
    let (scratch, name) = (Scratch::default(), file_name(journal));
    copy_folder(journal, &scratch, "recovery/document-1");
    let root = scratch.path("recovery");
    for crash in ["first", "second"] {
        let recovered = eventually("the work is offered", || Recovered::find_all(&root).pop());
        let mut restored =
            restore(recovered, &root).unwrap_or_else(|problem| panic!("{name}: {problem}"));
        assert_eq!(restored.damage, None, "{name}");
        let document = &mut *restored.document;
        assert!(document.is_dirty(), "{name}");
        let place = format!("{name} after the {crash} crash: ");
        let mut now = results::history(document).into();
        let mut released = results_of(journal, "jsonl").into();
        if name == "level" {
            order_corners(&mut now);
            order_corners(&mut released);
        }
        if name.starts_with("imported-pec") {
            undo_pec_corrections(&mut now, &released, "");
        }
        assert_same(&now, &released, &place);
        assert!(document.journal().flush());
    }
}

/// A flipped range comes back over the same cells, but with its lesser corner first.
fn order_corners(value: &mut Value) {
    for [first, last] in [["ax", "bx"], ["ay", "by"]] {
        if value[first].as_i64() > value[last].as_i64() {
            let greater = value[first].take();
            value[first] = std::mem::replace(&mut value[last], greater);
        }
    }
    match value {
        Value::Object(members) => members.values_mut().for_each(order_corners),
        Value::Array(items) => items.iter_mut().for_each(order_corners),
        _ => {}
    }
}

/// What the user had not edited of a PEC comes back as Phira plays it: 25 ms later, 0.5% slower,
/// and with its fades from a negative alpha mended. This takes those changes back, and no others.
fn undo_pec_corrections(now: &mut Value, released: &Value, place: &str) {
    let numbers = now.as_f64().zip(released.as_f64());
    let is_corrected = match numbers {
        Some((now, released)) if place.ends_with("/META/offset") => now == released + 25.0,
        Some((now, released)) => {
            place.contains("/speedEvents/") && (now / released - 0.99526).abs() < 1e-5
        }
        None => {
            place.ends_with("/alphaEvents")
                && released[0]["start"] == -1
                && released[0]["end"] == -1
        }
    };
    match now {
        _ if is_corrected => *now = released.clone(),
        Value::Object(members) => {
            for (key, member) in members {
                undo_pec_corrections(member, &released[key], &format!("{place}/{key}"));
            }
        }
        Value::Array(items) => {
            for (index, item) in items.iter_mut().enumerate() {
                undo_pec_corrections(item, &released[index], &format!("{place}/{index}"));
            }
        }
        _ => {}
    }
}

/// An import's edits name the converted objects by their ids, so it needs the conversion of its own
/// release.
fn is_of_import(journal: &Path) -> bool {
    read(&journal.join("unsaved.json")).contains(r#""path": null"#)
}

#[test]
fn unsaved_edits_to_a_file_come_back_with_every_undo_step() {
    for release in releases() {
        for journal in entries_of(&release.join("recovery"))
            .iter()
            .filter(|journal| !is_of_import(journal))
        {
            assert_recovers_whole(journal);
        }
    }
}

#[test]
fn unsaved_edits_to_an_import_come_back_with_every_undo_step() {
    for release in releases() {
        for journal in entries_of(&release.join("recovery"))
            .iter()
            .filter(|journal| is_of_import(journal))
        {
            assert_recovers_whole(journal);
        }
    }
}

#[test]
fn the_window_offers_and_shows_all_of_a_releases_unsaved_work() {
    for journal in releases()
        .iter()
        .flat_map(|release| entries_of(&release.join("recovery")))
    {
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
