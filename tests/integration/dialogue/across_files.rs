//! Work that reaches several files or tabs of a translated story.

use std::sync::mpsc;

use egui::Event;
use egui_kittest::kittest::Queryable;
use trowel::dialogue::locale::table::{Export, Import, Watch, export};
use trowel::dialogue::locale::{Project, Story};
use trowel::document::job::{Job, Waker};
use trowel::project::moving::Move;

use super::languages::{Folder, open_file, texts};
use super::moving_rows::click_row;
use super::node;
use super::translating::{click_cell, enter, languages_of};
use super::window::{editor, title};
use crate::project::files::from_menu;
use crate::support::Window;

const GATE: &str = r#"fn bell()

node Gate {
    text: "Who goes there?"
    with events: [4, bell()]
    text: "Pass."
}

node Wall {
    text: "Stones."
}
"#;

const TOR: &str = r#"fn bell()

node Gate {
    text: "Wer da?"
    with events: [6, bell()]
    text: "Passiert."
}

node Wall {
    text: "Steine."
}
"#;

fn two_files() -> Folder {
    Folder::exported(&[
        ("en/a.mortar", GATE),
        ("de/a.mortar", TOR),
        ("en/b.mortar", &texts(&["Morning."])),
        ("de/b.mortar", &texts(&["Morgen."])),
    ])
}

/// The last is in front.
fn tabs(folder: &Folder, names: [&str; 2]) -> Window {
    let [first, second] = names.map(|name| folder.scratch.path(name));
    Window::open(&[&first, &second])
}

fn go_to(window: &mut Window, tab: &str) {
    let label = window
        .harness
        .get_by_label_contains(&format!("{tab} tab"))
        .rect();
    window.click_at(label.center());
    window.settle();
}

fn story_of(folder: &Folder, name: &str) -> Story {
    Story::read(&Project::around(&folder.source), name.as_ref()).unwrap()
}

fn cut(window: &mut Window) -> String {
    let copied = editor(window).state().copy().unwrap();
    window.send(Event::Cut);
    window.frames(2);
    copied
}

fn import(window: &mut Window, folder: &Folder, button: &str) {
    window.run_from_palette("Import Lines");
    window.enter_path(&folder.table);
    window.click(button);
    window.settle();
}

fn all_files(folder: &Folder) -> [String; 4] {
    ["en/a", "de/a", "en/b", "de/b"].map(|name| folder.read(&format!("{name}.mortar")))
}

#[test]
fn a_row_takes_its_translation_cues_and_notes_into_another_file_in_one_step() {
    let folder = two_files();
    let commented = "// barsch\n    text: \"Wer da?\"";
    folder.replace("de/a.mortar", "text: \"Wer da?\"", commented);
    folder.fill("notes", &[("Who goes there?", "Gruff")]);
    folder.import();
    let mut window = tabs(&folder, ["en/b.mortar", "en/a.mortar"]);
    click_row(&mut window, "Who goes there?");
    let copied = cut(&mut window);
    window.save();
    go_to(&mut window, "b.mortar");
    click_row(&mut window, "Morning.");
    window.send(Event::Paste(copied));
    assert_eq!(window.document().step_count(), 1);
    window.save();
    let german = folder.read("de/b.mortar");
    assert!(
        german.contains("\"Wer da?\"\n    with events: [6, bell()]"),
        "{german}"
    );
    assert!(german.contains(commented), "{german}");
    assert!(!folder.read("de/a.mortar").contains("barsch"));
    let story = story_of(&folder, "b.mortar");
    let pasted = &story.source.all[1];
    assert_eq!(story.translations[0].state(pasted).word(), "done");
    assert_eq!(story.notes[&pasted.id]["notes"], "Gruff");
    window.press("Ctrl+Z");
    window.save();
    assert_eq!(folder.read("de/b.mortar"), texts(&["Morgen."]));
}

#[test]
fn a_node_takes_along_translations_that_are_unsaved_or_outdated() {
    let folder = two_files();
    let mut window = tabs(&folder, ["en/b.mortar", "en/a.mortar"]);
    window.press("Ctrl+3");
    window.settle();
    click_cell(&mut window, &folder, "de", "Who goes there?");
    enter(&mut window, "Halt!");
    click_cell(&mut window, &folder, "en", "Pass.");
    enter(&mut window, "Pass, friend.");
    window.press("Escape");
    window.press("Ctrl+1");
    window.click_at(title(&window, "Gate"));
    let copied = cut(&mut window);
    go_to(&mut window, "b.mortar");
    window.send(Event::Paste(copied));
    window.save();
    let story = story_of(&folder, "b.mortar");
    let german = &story.translations[0];
    let lines = story.source.all.iter();
    let lines = lines.map(|line| (german.text_for(line), german.state(line).word()));
    assert_eq!(
        Vec::from_iter(lines),
        [
            ("Morgen.", "done"),
            ("Halt!", "done"),
            ("Passiert.", "outdated")
        ]
    );
}

#[test]
fn source_text_takes_its_translations_into_another_file() {
    let folder = two_files();
    let mut window = tabs(&folder, ["en/b.mortar", "en/a.mortar"]);
    let type_in_source = |window: &mut Window, keys: &str, event: Event| {
        window.press("Ctrl+E");
        window.click("Mortar source");
        window.press(keys);
        window.send(event);
        window.settle();
    };
    type_in_source(&mut window, "Ctrl+A", Event::Copy);
    go_to(&mut window, "b.mortar");
    type_in_source(&mut window, "Ctrl+End", Event::Paste(GATE.into()));
    assert_eq!(window.document().step_count(), 1);
    window.save();
    let german = folder.read("de/b.mortar");
    assert!(
        german.contains("Wer da?") && german.contains("Steine."),
        "{german}"
    );
}

#[test]
fn an_import_is_one_undo_step_for_all_files_from_the_tab_of_any_language() {
    for name in ["en/a.mortar", "de/a.mortar"] {
        let folder = two_files();
        let before = all_files(&folder);
        folder.fill("de", &[("Who goes there?", "Na?"), ("Morning.", "Moin.")]);
        folder.fill("notes", &[("Morning.", "Northern")]);
        folder.fill(
            "en",
            &[("Stones.", "Old stones."), ("Morning.", "Good morning.")],
        );
        let mut window = Window::open(&[&folder.scratch.path(name)]);
        import(&mut window, &folder, "Import 4 Lines");
        let after = all_files(&folder);
        for (file, words) in after
            .iter()
            .zip(["Old stones.", "Na?", "Good morning.", "Moin."])
        {
            assert!(file.contains(words), "{name}: {file}");
        }
        assert_eq!(folder.states(), ["done", "done", "outdated"]);
        assert_eq!(story_of(&folder, "b.mortar").notes.len(), 1);
        assert_eq!(window.document().step_count(), 1);

        window.press("Ctrl+Z");
        window.save();
        assert_eq!(all_files(&folder), before, "{name}");
        assert_eq!(folder.states(), ["done"; 3]);
        assert_eq!(story_of(&folder, "b.mortar").notes.len(), 0);
        window.press("Ctrl+Shift+Z");
        window.save();
        assert_eq!(all_files(&folder), after, "{name}");
    }
}

#[test]
fn an_import_in_the_window_makes_a_new_language() {
    let folder = two_files();
    folder.fill("vi", &[("Pass.", "Qua đi."), ("Morning.", "Chào.")]);
    let mut window = Window::open(&[&folder.source]);
    import(&mut window, &folder, "Import 2 Lines");
    assert_eq!(folder.read("vi/a.mortar"), GATE.replace("Pass.", "Qua đi."));
    assert_eq!(folder.read("vi/b.mortar"), texts(&["Chào."]));
}

#[test]
fn export_and_import_save_the_open_files_first_and_start_beside_the_languages() {
    let folder = two_files();
    let mut window = tabs(&folder, ["en/b.mortar", "en/a.mortar"]);
    let add_to = |window: &mut Window, row: &str, words: &str| {
        click_row(window, row);
        super::moving_rows::enter(window, "Enter", words);
    };
    add_to(&mut window, "Stones.", " Moss.");
    go_to(&mut window, "b.mortar");
    add_to(&mut window, "Morning.", " Fog.");
    std::fs::remove_file(&folder.table).unwrap();
    window.run_from_palette("Export Lines");
    window.settle();
    window.type_text("lines.csv");
    window.press("Enter");
    window.settle();
    assert_eq!(folder.column("en")[2..], ["Stones. Moss.", "Morning. Fog."]);

    folder.fill("de", &[("Pass.", "Weiter.")]);
    add_to(&mut window, "Morning. Fog.", " Rain.");
    window.run_from_palette("Import Lines");
    window.settle();
    window.type_text("lines.csv");
    window.press("Enter");
    window.settle();
    window.click("Import 1 Line");
    window.settle();
    assert!(folder.read("de/a.mortar").contains("Weiter."));
    assert_eq!(folder.read("en/b.mortar"), texts(&["Morning. Fog. Rain."]));
}

#[test]
fn a_cancelled_export_or_import_writes_nothing() {
    let folder = two_files();
    let (project, batch) = (folder.project(), folder.batch());
    let (old, new) = (folder.table.clone(), folder.scratch.path("new.xlsx"));
    let (start, started) = mpsc::channel();
    let (end, ended) = mpsc::channel();
    drop(Job::spawn(&Waker::none(), move |cancellation| {
        started.recv().unwrap();
        let watch = Watch {
            cancellation: cancellation.clone(),
            ..Watch::default()
        };
        let wanted = Export {
            table: &new,
            first: None,
            may_replace: true,
        };
        let exported = export(&project, &wanted, batch, &watch).err();
        end.send([exported, Import::plan(&project, &old, &watch).err()])
            .unwrap();
    }));
    start.send(()).unwrap();
    for refusal in ended.recv().unwrap() {
        assert!(refusal.unwrap().contains("cancelled"));
    }
    assert!(!folder.scratch.path("new.xlsx").exists());
}

#[test]
fn a_csv_guards_texts_and_only_those_names_that_look_like_dates() {
    let source = "node N1 { text: \"1-2\" text: \"=A1\" }\nnode May1 { text: \"Go on\" }\n";
    let folder = Folder::exported(&[("en/s.mortar", source), ("de/s.mortar", source)]);
    assert_eq!(folder.column("node"), ["N1", "N1", "'May1"]);
    assert_eq!(folder.column("en"), ["'1-2", "'=A1", "Go on"]);
    let ids = folder.column("line id");
    assert!(ids[..2].iter().all(|id| id.starts_with("N1-")), "{ids:?}");

    // Earlier tables guard every id that has few letters.
    folder.fill("de", &[("'1-2", "'1 bis 2")]);
    let mut rows = folder.cells();
    rows[1][0].insert(0, '\'');
    rows[1][2].insert(0, '\'');
    folder.store(&rows, b',');
    let offers = folder.plan().offers;
    assert_eq!((&*offers[0].id, &*offers[0].new), (&*ids[0], "1 bis 2"));
}

#[test]
fn entry_marks_reach_the_other_languages_and_leave_them() {
    let folder = two_files();
    let mut window = Window::open(&[&folder.source]);
    let unreached_in_german = || {
        let path = folder.scratch.path("de/a.mortar");
        let problems = open_file(&path).document().snapshot().problems_alone(&path);
        let unreached = problems
            .into_iter()
            .filter(|found| found.code == "mortar-no-entry");
        Vec::from_iter(unreached.map(|found| found.message[..7].to_owned()))
    };
    window.click_at(title(&window, "Gate"));
    window.press("E");
    window.save();
    assert_eq!(unreached_in_german(), ["In Wall"]);
    assert_eq!(folder.read("de/a.mortar"), TOR);
    window.press("Ctrl+Z");
    window.save();
    assert_eq!(unreached_in_german(), [""; 0]);
}

#[test]
fn renaming_the_sources_file_renames_its_translations_and_their_tabs() {
    let folder = two_files();
    folder
        .scratch
        .write("de/taken.mortar", texts(&["Besetzt."]));
    let mut window = tabs(&folder, ["de/a.mortar", "en/a.mortar"]);
    let rename = |window: &mut Window, name: &str| {
        window.run_from_palette("Rename or Move File");
        window.settle();
        enter(window, name);
    };
    rename(&mut window, "taken");
    assert!(window.shows("The language de could not follow"));
    window.click("Cancel");
    rename(&mut window, "gate");
    assert_eq!(folder.read("de/gate.mortar"), TOR);
    assert!(!folder.scratch.path("de/a.mortar").exists());
    assert!(folder.scratch.path("de/gate.mortar.trowel-lines").exists());
    assert!(window.shows("Renamed in the other languages too: de"));

    // A translator's rename is their own.
    go_to(&mut window, "de/gate.mortar");
    rename(&mut window, "old");
    assert_eq!(folder.read("de/old.mortar"), TOR);
    assert_eq!(folder.read("en/gate.mortar"), GATE);
}

#[test]
fn a_file_that_is_renamed_while_the_table_is_out_gets_its_translations() {
    let folder = two_files();
    folder.fill("de", &[("Morning.", "Moin.")]);
    let [from, to] = ["en/b.mortar", "en/dawn.mortar"].map(|name| folder.scratch.path(name));
    Move { from, to }.make().unwrap();

    // While two files could be the one, neither is taken for it.
    let copy = folder
        .scratch
        .write("en/copy.mortar", folder.read("en/dawn.mortar"));
    let import = folder.plan();
    assert!(import.offers.is_empty() && import.left_out[0].contains("no file"));
    std::fs::remove_file(copy).unwrap();
    assert!(folder.import().left_out.is_empty());
    assert_eq!(folder.read("de/dawn.mortar"), texts(&["Moin."]));
}

#[test]
fn a_row_that_is_moved_to_another_file_while_the_table_is_out_gets_its_translation_and_notes() {
    let folder = two_files();
    folder.fill("de", &[("Who goes there?", "Halt, wer da?")]);
    folder.fill("notes", &[("Who goes there?", "Gruff")]);
    let mut window = tabs(&folder, ["en/b.mortar", "en/a.mortar"]);
    click_row(&mut window, "Who goes there?");
    let copied = cut(&mut window);
    window.save();
    go_to(&mut window, "b.mortar");
    click_row(&mut window, "Morning.");
    window.send(Event::Paste(copied));
    window.save();
    drop(window);

    let import = folder.import();
    assert!(import.left_out.is_empty(), "{:?}", import.left_out);
    assert!(import.offers[0].remarks[0].contains("a.mortar"));
    assert!(folder.read("de/b.mortar").contains("Halt, wer da?"));
    assert!(!folder.read("de/a.mortar").contains("da?"));
    let notes = story_of(&folder, "b.mortar").notes;
    assert_eq!(notes.values().next().unwrap()["notes"], "Gruff");
}

#[test]
fn a_moved_row_is_followed_into_a_new_file_unless_its_words_could_be_another_line() {
    let said = ["Stay here.", "Come with me.", "Yes.", "Good night."];
    let folder = Folder::exported(&[
        ("en/a.mortar", &texts(&said)),
        ("de/a.mortar", &texts(&said)),
        ("en/b.mortar", &texts(&["Come with me."])),
    ]);
    let german = [
        ("Come with me.", "Komm mit."),
        ("Yes.", "Ja."),
        ("Good night.", "Gute Nacht."),
    ];
    folder.fill("de", &german);
    folder.scratch.write("en/a.mortar", texts(&said[..1]));
    let moved = "node Later {\n    text: \"Come with me.\"\n    text: \"Yes.\"\n}\n";
    folder.scratch.write("en/c.mortar", moved);
    let twice = "node Bed {\n    text: \"Good night.\"\n    text: \"Good night.\"\n}\n";
    folder.scratch.write("en/d.mortar", twice);

    let import = folder.import();
    let offers = import.offers.iter();
    assert_eq!(
        Vec::from_iter(offers.map(|offer| (&*offer.file, &*offer.new, offer.is_ticked))),
        [
            ("de/c.mortar", "Komm mit.", true),
            ("de/c.mortar", "Ja.", false)
        ]
    );
    assert!(matches!(&import.left_out[..], [only] if only.contains("Good night.")));
    assert!(folder.read("de/c.mortar").contains("Komm mit."));
}

#[test]
fn a_sound_that_each_language_has_is_renamed_in_each_with_its_cues() {
    let story =
        "fn play(file: String)\nnode A { text: \"Hm.\" with events: [0, play(\"wind.ogg\")] }\n";
    let files = [
        ("en/s.mortar", story),
        ("de/s.mortar", story),
        ("en/wind.ogg", ""),
        ("de/wind.ogg", ""),
    ];
    let folder = Folder::with(&files);
    let mut window = Window::open(&[&folder.source]);
    window.press("Ctrl+B");
    window.settle();
    let in_tree = window.harness.query_all_by_label("en");
    let in_tree = in_tree
        .map(|node| node.rect())
        .min_by_key(|row| row.left() as i32);
    window.click_at(in_tree.unwrap().center());
    window.settle();
    from_menu(&mut window, "wind.ogg", "Rename or Move File…");
    enter(&mut window, "gust");
    window.press("Enter");
    window.settle();
    for locale in ["en", "de"] {
        assert!(folder.scratch.path(&format!("{locale}/gust.ogg")).exists());
        assert_eq!(
            folder.read(&format!("{locale}/s.mortar")),
            story.replace("wind", "gust")
        );
    }
}

#[test]
fn a_translations_tab_says_that_it_is_behind_and_follows_with_its_own_edits() {
    let folder = two_files();
    let mut window = tabs(&folder, ["de/a.mortar", "en/a.mortar"]);
    let from = title(&window, "Wall");
    window.drag(from, from + egui::vec2(0.0, 40.0));
    go_to(&mut window, "de/a.mortar");
    assert!(
        !window.shows("has unsaved changes"),
        "only a card has moved"
    );

    // The translator rewords the very row that the writer moves, and both have side data.
    click_row(&mut window, "Passiert.");
    super::moving_rows::enter(&mut window, "Enter", " Rasch!");
    let from = title(&window, "Gate");
    window.drag(from, from + egui::vec2(0.0, -30.0));
    go_to(&mut window, "en/a.mortar");
    click_row(&mut window, "Pass.");
    super::moving_rows::enter(&mut window, "S", "Yard");
    go_to(&mut window, "de/a.mortar");
    assert!(window.shows("en/a.mortar has unsaved changes"));
    window.click("Save It and Follow");
    window.wait_until("the tab follows", |window| {
        window
            .text()
            .contains("node Yard {\n    text: \"Passiert. Rasch!\"")
    });
    window.settle();
    assert!(!window.document().is_dirty() && !window.shows("has unsaved changes"));
    assert_eq!(folder.problems("de/a.mortar"), []);
    let german = open_file(&folder.scratch.path("de/a.mortar"));
    assert!(
        german
            .side()
            .cards
            .get(node(&german.outline(), "Gate"))
            .is_some()
    );
}

#[test]
fn the_languages_view_says_that_a_translation_has_unsaved_changes_in_its_tab() {
    let folder = two_files();
    let mut window = languages_of(&folder, "de/a.mortar");
    click_cell(&mut window, &folder, "de", "Pass.");
    enter(&mut window, "Weiter.");
    window.press("Escape");
    window.press("Ctrl+O");
    window.enter_path(&folder.source);
    assert!(!window.shows("has unsaved changes"));
    window.press("Ctrl+3");
    window.settle();
    assert!(window.shows("de/a.mortar has unsaved changes"));
    window.click("Save It");
    window.settle();
    assert_eq!(
        folder.read("de/a.mortar"),
        TOR.replace("Passiert.", "Weiter.")
    );
    assert!(!window.shows("has unsaved changes"));
}
