//! Dialogue, as source and compiled, in the window and on the command line.

use std::time::Instant;

use egui::{Event, Pos2, vec2};
use fastrand::Rng;
use mortar_compiler::{ParseHandler, Serializer};
use trowel::dialogue::board::Board;
use trowel::dialogue::board::card::WIDTH;
use trowel::dialogue::check::explore;
use trowel::dialogue::file::source::Script;
use trowel::dialogue::model::names::Names;
use trowel::dialogue::ui::DialogueEditor;
use trowel::document::Model;

use crate::command_line::Folder;
use crate::driver::Driver;
use crate::frames::BulkGestures;
use crate::inputs::dialogue::{compiled, monologue, story};
use crate::row::{Figure, Row};
use crate::{Case, Size};

pub static CASES: &[Case] = &[
    Case {
        name: "dialogue/source",
        inputs: &["100 nodes", "10,000"],
        run: |random, size| window(random, size, true),
    },
    Case {
        name: "dialogue/compiled",
        inputs: &["100 nodes", "10,000"],
        run: |random, size| window(random, size, false),
    },
    Case {
        name: "dialogue/one-node",
        inputs: &["100 Chinese texts", "1,000"],
        run: one_node,
    },
    Case {
        name: "dialogue/languages",
        inputs: &["100 nodes in three languages", "1,000"],
        run: languages,
    },
    Case {
        name: "dialogue/tools",
        inputs: &["1,000 nodes", "10,000"],
        run: tools,
    },
];

fn title_of_first(driver: &Driver) -> Pos2 {
    let editor = driver.editor::<DialogueEditor>();
    editor
        .screen_rect(editor.state().outline().nodes[0].id, None)
        .expect("it has a card")
        .center()
}

fn window(random: &mut Rng, size: Size, is_source: bool) {
    let source = story(random, size.pick(100, 10_000));
    let peer = Row::timed("Peer: a full `mortar_compiler` run", 5, || {
        let (program, _) =
            ParseHandler::parse_source_code_with_diagnostics(&source, String::new(), false);
        Serializer::serialize_to_json(&program.expect("it parses"), false)
    });
    let (name, text) = if is_source {
        ("story.mortar", source)
    } else {
        ("story.mortared", compiled(&source))
    };
    let (driver, _) = &mut Driver::showing::<DialogueEditor>(size, name, &text);
    looking_around(driver);

    driver.press("ArrowDown");
    driver.press("Shift+F");
    assert!(driver.measure_drag("Drag a card", title_of_first(driver), vec2(60.0, 40.0)));
    driver.press("Ctrl+A");
    assert!(driver.measure_drag("Drag all cards", title_of_first(driver), vec2(60.0, 40.0)));
    let sooner = |row: Row| {
        row.when(size == Size::Large, |row| {
            row.better_than(&peer, Figure::P50, 20.0)
        })
        .report();
    };
    sooner(typing_on_a_card(driver));
    if is_source {
        driver.press("Ctrl+E");
        driver
            .click(driver.editor::<DialogueEditor>().viewport().right_center() + vec2(200.0, 0.0));
        sooner(typing(driver, "in the source"));
        driver.press("Ctrl+Z");
        driver.press("Ctrl+E");
    }
    peer.report();
    searching(driver);
    revising(driver);

    driver.press("F");
    let shift = |driver: &mut Driver| {
        driver.drag(
            title_of_first(driver),
            title_of_first(driver) + vec2(60.0, 40.0),
        );
    };
    driver.measure_bulk(BulkGestures {
        shift: &shift,
        paste: &Driver::paste,
    });
    driver.press("Ctrl+A");
    let beside = driver.time_edit(Driver::paste);
    driver.report_command("Paste all beside the originals", &[beside]);
}

/// Leaves the document and the view as they were.
fn revising(driver: &mut Driver) {
    driver.press("F");
    driver.click(title_of_first(driver));
    for key in ["Shift+F", "ArrowDown", "Shift+ArrowDown"] {
        driver.press(key);
    }
    let moving = driver.longest_frame_of_edit(|driver| _ = driver.press("Alt+ArrowDown"));
    driver.report_longest_frames("Move two rows", vec![moving]);
    driver.press("Ctrl+Z");
    driver.press("ArrowUp");
    let centre = driver.editor::<DialogueEditor>().viewport().center();
    for (work, keys) in [
        ("Pan, in focus", "Z"),
        ("Pan, beside the speakers", "Ctrl+5"),
    ] {
        driver.press(keys);
        driver.measure_pan(work, centre, vec2(3.0, 1.0));
        driver.press(keys);
    }
    driver.press("Ctrl+4");
}

fn looking_around(driver: &mut Driver) {
    let centre = driver.editor::<DialogueEditor>().viewport().center();
    driver.measure_pan("Pan, all in view", centre, vec2(3.0, 1.0));
    for (work, range) in [("Pan, close", None), ("Zoom", Some(300.0))] {
        // Among the cards in the middle of the story, where they lie thickest.
        driver.press("F");
        let editor = driver.editor::<DialogueEditor>();
        let nodes = &editor.state().outline().nodes;
        let card = editor
            .screen_rect(nodes[nodes.len() / 2].id, None)
            .expect("it has a card");
        driver.act(vec![
            Event::PointerMoved(card.center()),
            Event::Zoom(WIDTH / card.width()),
        ]);
        match range {
            None => driver.measure_pan(work, card.center(), vec2(-30.0, -10.0)),
            Some(range) => driver.measure_zoom(work, card.center(), range),
        }
    }
}

fn typing_on_a_card(driver: &mut Driver) -> Row {
    for keys in ["ArrowDown", "ArrowDown", "Enter"] {
        driver.press(keys);
    }
    let row = typing(driver, "on a card");
    assert!(
        driver
            .editor::<DialogueEditor>()
            .state()
            .scene()
            .page()
            .is_some_and(|page| page.ends_with("xxx"))
    );
    driver.press("Enter");
    row
}

/// The frame that takes the key, and the next, by which graph and preview both show it.
fn typing(driver: &mut Driver, place: &str) -> Row {
    let (version, mut frames) = (driver.version(), Vec::new());
    let row = Row::sampled(
        &format!("Keystroke {place}, until graph and preview show it"),
        100,
        |_| {
            let both = [
                driver.frame(vec![Event::Text("x".into())]),
                driver.frame(Vec::new()),
            ];
            frames.extend(both);
            both[0] + both[1]
        },
    );
    assert!(driver.version() >= version + 100);
    driver.report_frames(Row::of_times(&format!("Type {place}"), frames));
    row
}

fn searching(driver: &mut Driver) {
    driver.press("Ctrl+F");
    driver.settle();
    let row = Row::sampled("Search (wall time)", 5, |letter| {
        let began = Instant::now();
        driver.act(vec![Event::Text("storm"[letter..=letter].to_owned())]);
        driver.wait_until(|driver| !driver.app.is_busy());
        began.elapsed()
    });
    row.report();
    driver.press("Escape");
    driver.settle();
}

fn one_node(random: &mut Rng, size: Size) {
    let text = monologue(random, size.pick(100, 1000));
    let (driver, _) = &mut Driver::showing::<DialogueEditor>(size, "monologue.mortar", &text);
    typing_on_a_card(driver).report();
    let centre = driver.editor::<DialogueEditor>().viewport().center();
    driver.measure_pan("Pan along the card", centre, vec2(0.0, -60.0));
    driver.measure_zoom("Zoom", centre, 30.0);
}

fn languages(random: &mut Rng, size: Size) {
    let source = story(random, size.pick(100, 1000));
    let (driver, path) = &mut Driver::showing::<DialogueEditor>(size, "en/story.mortar", &source);
    let folder = Folder::new();
    folder.write("en/story.mortar", &source);
    for locale in ["de", "fr"] {
        let name = format!("{locale}/story.mortar");
        let translated = source.replace("text: \"", &format!("text: \"{locale} "));
        let beside = path
            .ancestors()
            .nth(2)
            .expect("it is in a folder")
            .join(locale);
        std::fs::create_dir(&beside).expect("room for the input");
        std::fs::write(beside.join("story.mortar"), &translated).expect("room for the input");
        folder.write(&name, translated);
    }
    let centre = driver.editor::<DialogueEditor>().viewport().center();
    driver.press("Ctrl+3");
    driver.settle();
    driver.measure_pan("Scroll the languages", centre, vec2(0.0, -60.0));
    folder.time("three languages", &["check", "."]);
    folder.time(
        "export a workbook",
        &["lines", "export", ".", "-o", "lines.xlsx"],
    );
    folder.time("import it", &["lines", "import", ".", "lines.xlsx"]);
}

fn tools(random: &mut Rng, size: Size) {
    let (source, folder) = (story(random, size.pick(1000, 10_000)), Folder::new());
    let outline = Script::parse(source.as_str().into())
        .expect("source always opens")
        .outline();
    Row::timed("Lay out the graph", 5, || Board::arranged(&outline)).report();
    Row::timed("Explore every path", 5, || {
        explore::all_paths(&Names::of(&outline))
    })
    .report();
    folder.write("story.mortar", source);
    folder.time("all rules", &["check", "story.mortar"]);
    folder.time(
        "export compiled",
        &["convert", "story.mortar", "story.mortared"],
    );
    folder.time(
        "import that as source",
        &["convert", "story.mortared", "again.mortar", "--force"],
    );
    folder.time(
        "five choices",
        &[
            "play",
            "story.mortar",
            "--start",
            "N0",
            "--choose",
            "1,2,1,2,1",
        ],
    );
    let renames = r#"for n = 1, 20 do dialogue:rename("N" .. n, "Scene" .. n) end"#;
    folder.time(
        "rename 20 nodes",
        &["edit", "story.mortar", "-e", renames, "-o", "edited.mortar"],
    );
}
