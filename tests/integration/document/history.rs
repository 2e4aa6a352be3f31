use trowel::document::AnyDocument;

use super::shelf::{add, append, open, text, titles};

const EMPTY: &str = r#"{"books":[]}"#;

#[test]
fn undo_with_nothing_to_undo_changes_nothing() {
    let mut document = open(EMPTY);
    for _ in 0..5 {
        document.undo();
    }
    assert_eq!(
        (text(&document).as_str(), document.is_dirty()),
        (EMPTY, false)
    );
}

#[test]
fn a_gesture_is_one_step_and_a_cancelled_one_is_none() {
    let mut document = open(EMPTY);
    for title in ["a", "b"] {
        document.extend("Stroke".into(), append(&document, title));
    }
    document.commit();
    let edit = append(&document, "c");
    document.preview("Drag".into(), edit.clone());
    document.preview("Drag".into(), edit);
    assert_eq!(titles(&document), "abc");
    document.cancel();
    assert_eq!(
        (titles(&document).as_str(), document.step_count()),
        ("ab", 1)
    );
    document.undo();
    assert_eq!(titles(&document), "");
    document.redo();
    assert_eq!(titles(&document), "ab");
}

#[test]
fn a_run_of_typing_is_one_step_until_a_save_or_another_run() {
    let mut document = open(EMPTY);
    for (run, title) in [(1, "a"), (1, "b"), (2, "c")] {
        document.apply_merging("Type".into(), run, append(&document, title));
    }
    let (_, state) = document.begin_save();
    document.apply_merging("Type".into(), 2, append(&document, "d"));
    document.mark_saved(Some(state));
    assert!(
        document.is_dirty(),
        "what was typed during the save is not in the file"
    );
    document.undo();
    assert_eq!(
        (titles(&document).as_str(), document.is_dirty()),
        ("abc", false)
    );
    document.undo();
    document.undo();
    assert_eq!(titles(&document), "");
}

#[test]
fn a_new_edit_after_undo_is_not_mistaken_for_the_saved_state() {
    let mut document = open(EMPTY);
    add(&mut document, "a");
    document.mark_saved(Some(document.state()));
    document.undo();
    add(&mut document, "b");
    assert!(document.is_dirty());
    document.redo();
    assert_eq!(titles(&document), "b");
}

#[test]
fn reloads_in_a_row_are_one_step_that_undo_takes_back() {
    let mut document = open(EMPTY);
    add(&mut document, "a");
    for title in ["x", "y", "z"] {
        document.reload(Box::new(open(&format!(
            r#"{{"books":[{{"title":"{title}"}}]}}"#
        ))));
    }
    assert_eq!(
        (
            titles(&document).as_str(),
            document.is_dirty(),
            document.step_count()
        ),
        ("z", false, 2)
    );
    document.undo();
    assert_eq!(
        (titles(&document).as_str(), document.is_dirty()),
        ("a", true)
    );
    document.undo();
    assert_eq!(text(&document), EMPTY);
}
