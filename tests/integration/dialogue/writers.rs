//! Speakers, spelling and sounds.

use egui::PointerButton;
use egui_kittest::kittest::Queryable;
use trowel::document::Severity;

use super::find;
use super::moving_rows::{click_row, enter};
use super::window::{editor, open, outline, row};
use crate::support::{Scratch, Window, read};

const SCENE: &str = r#"let name: String

node Start {
    text: "Mara: The boat is late."
    text: $"Tom: The baot is here, {name}."
    text: "Mara：好的"
    text: "The Zorblat is late."
    choice: ["The boat" -> return]
}
"#;

/// A scene in an English folder, and a state folder with a tiny dictionary saved on Windows.
fn with_dictionary() -> (Scratch, Window) {
    let scratch = Scratch::default();
    scratch.write(
        "state/dictionaries/en_GB.aff",
        "\u{feff}SET UTF-8\r\nTRY abot\r\n",
    );
    scratch.write(
        "state/dictionaries/en_GB.dic",
        "\u{feff}5\r\nthe\r\nboat\r\nis\r\nlate\r\nhere",
    );
    let path = scratch.write("game/en/a.mortar", SCENE);
    let window = Window::with_state_in(&scratch.path("state"), &[&path]);
    (scratch, window)
}

#[test]
fn speakers_have_word_counts_and_lists_of_their_lines() {
    let (_scratch, _, mut window) = open("a.mortar", SCENE);
    window.press("Ctrl+5");
    assert!(window.shows("16 words, 2 of them in options"));
    window.click("Mara");
    assert!(window.shows("2 texts"));
    window.click("好的");
    let (_, line) = find(outline(&window), "Mara：好的");
    let selected = editor(&window).state().selection().part();
    assert_eq!(selected.unwrap().element, Some(line));
}

#[test]
fn misspelt_words_are_listed_as_they_are_typed_and_put_right() {
    let (_scratch, mut window) = with_dictionary();
    window.press("F7");
    assert!(window.shows("2 unknown words"));
    click_row(&mut window, "The boat");
    enter(&mut window, "Enter", " is hre");
    window.settle();
    assert!(window.shows("3 unknown words"));

    window.click("baot");
    window.settle();
    window.click("boat");
    assert!(
        window
            .text()
            .contains("$\"Tom: The boat is here, {name}.\"")
    );
}

#[test]
fn a_word_is_added_to_the_list_that_all_languages_share() {
    let (scratch, mut window) = with_dictionary();
    window.click_with(
        PointerButton::Secondary,
        row(&window, "The Zorblat is late.").center(),
    );
    let submenu = window
        .harness
        .get_by_label_contains("Spelling of “Zorblat”")
        .rect();
    window.click_at(submenu.center());
    window.settle();
    window.click("Add to Word List");
    window.settle();
    assert!(read(&scratch.path("game/word-list.trowel-data")).contains("Zorblat"));
    window.press("F7");
    assert!(window.shows("1 unknown word"));
    window.click("Remove from Word List");
    window.settle();
    assert!(window.shows("2 unknown words"));
}

#[test]
fn a_picked_dictionary_is_read_in_its_encoding_and_remembered() {
    let scratch = Scratch::default();
    let path = scratch.write("de/a.mortar", "node A {\n    text: \"Tür Tor\"\n}\n");
    let lonely = scratch.write("lonely.dic", "1\nTor\n");
    scratch.write("mine.aff", "SET ISO8859-1\n");
    let picked = scratch.write("mine.dic", b"1\nT\xfcr\n");
    let mut window = Window::with_state_in(&scratch.path("state"), &[&path]);
    window.press("F7");
    assert!(window.shows("Spelling is not being checked"));
    window.click("Pick a Dictionary…");
    window.enter_path(&lonely);
    assert!(window.shows("lonely.aff: "));
    window.click("Pick a Dictionary…");
    window.enter_path(&picked);
    drop(window);
    let mut window = Window::with_state_in(&scratch.path("state"), &[&path]);
    window.press("F7");
    assert!(window.shows("1 unknown word") && window.shows("Tor"));
}

#[test]
fn a_sound_is_picked_from_a_file_and_a_missing_one_is_reported() {
    let (scratch, path, mut window) = open("game/a.mortar", "node A {\n    text: \"a\"\n}\n");
    let [bell, gong, outside] = ["game/assets/sfx/bell.ogg", "game/gong.wav", "other.ogg"]
        .map(|name| scratch.write(name, ""));
    click_row(&mut window, "a");
    window.press("Shift+K");
    window.enter_path(&outside);
    assert!(window.shows("Copy it there first") && !window.document().is_dirty());
    window.press("Shift+K");
    window.enter_path(&bell);
    assert!(window.text().contains("0, play_sound(\"sfx/bell.ogg\")"));
    window.node("Pick a Sound File…").click_accesskit();
    window.frames(3);
    window.enter_path(&gong);
    assert!(window.text().contains("0, play_sound(\"gong.wav\")"));

    window.press("Shift+K");
    window.enter_path(&bell);
    let missing = |window: &Window| {
        let mut problems = window.document().snapshot().problems(Some(&path));
        problems.retain(|problem| problem.code == "mortar-missing-sound");
        problems
    };
    assert_eq!(missing(&window), []);
    std::fs::remove_file(gong).unwrap();
    let [problem] = &missing(&window)[..] else {
        panic!("one sound is missing");
    };
    assert_eq!(problem.severity, Severity::Warning);
    assert!(problem.message.starts_with("In A: The sound “gong.wav”"));
}

#[test]
fn a_phrase_before_a_colon_is_a_speaker_only_if_it_speaks_again() {
    let story = super::languages::texts(&[
        "Behind the cat: a can of oil.",
        "Hinter der Katze: Öl.",
        "猫的身后：一罐灯油。",
        "Old man: Who is it?",
        "Old man: Go away.",
        "Old Tom: Evening.",
    ]);
    let folder = super::languages::Folder::exported(&[("s.mortar", &story)]);
    assert_eq!(
        folder.column("speaker"),
        ["", "", "", "Old man", "Old man", "Old Tom"]
    );
    let (_scratch, _, mut window) = open("a.mortar", super::ENGLISH);
    window.press("Ctrl+5");
    window.settle();
    assert!(!window.shows("Behind the cat"));
}

#[test]
fn languages_and_speakers_count_the_same_words() {
    let story = format!("pub const TITLE: String = \"The Late Boat\"\n{SCENE}");
    let (_scratch, _, mut window) = open("a.mortar", &story);
    window.press("Ctrl+5");
    window.settle();
    assert!(window.shows("19 words, 2 of them in options and 3 in constants and branches"));
    window.press("Ctrl+3");
    window.settle();
    assert!(window.harness.query_by_label("19 words").is_some());
}

#[test]
fn each_column_of_the_languages_view_is_checked_in_its_own_language() {
    let folder = super::languages::Folder::with(&[
        ("en/s.mortar", &super::languages::texts(&["Teh boat"])),
        ("de/s.mortar", &super::languages::texts(&["das Bot"])),
        ("state/dictionaries/en_GB.aff", "TRY adtm\n"),
        (
            "state/dictionaries/en_GB.dic",
            "9\nthe\nboat\neh\nTh\nTe\nTet\nTed\nmeh\ntea\n",
        ),
        ("state/dictionaries/de_DE.aff", "TRY o\n"),
        ("state/dictionaries/de_DE.dic", "2\ndas\nBoot\n"),
    ]);
    let mut window = Window::with_state_in(&folder.scratch.path("state"), &[&folder.source]);
    window.press("Ctrl+3");
    window.settle();
    let id = folder.story().source.all[0].id.clone();
    for (locale, wrong, right) in [("en", "Teh", "The"), ("de", "Bot", "Boot")] {
        let field = window.node(&format!("{locale} {id}")).rect();
        window.click_with(PointerButton::Secondary, field.center());
        let submenu = window.harness.get_by_label_contains("Spelling of");
        let submenu = submenu.rect();
        assert!(window.shows(&format!("Spelling of “{wrong}”")));
        window.click_at(submenu.center());
        window.settle();
        window.click(right);
        window.settle();
    }
    window.save();
    assert!(folder.read("en/s.mortar").contains("The boat"));
    assert!(folder.read("de/s.mortar").contains("das Boot"));
    assert_eq!(folder.states(), ["outdated"]);
}
