//! Commands on scripts, scenes and dialogue, on documents ten times the large ones of other cases.

use egui::{Event, pos2, vec2};
use fastrand::Rng;
use serde_json::json;
use trowel::dialogue::ui::DialogueEditor;
use trowel::script::ui::{SceneEditor, ScriptEditor};

use crate::command_line::TROWEL;
use crate::driver::Driver;
use crate::frames::BulkGestures;
use crate::inputs::dialogue::story;
use crate::inputs::script::{crowd, long_script};
use crate::{Case, Size};

pub static CASES: &[Case] = &[
    Case {
        name: "commands/code",
        inputs: &["20,000 lines", "200,000"],
        run: code,
    },
    Case {
        name: "commands/scene",
        inputs: &["1,000 entities", "10,000"],
        run: scene,
    },
    Case {
        name: "commands/tiles",
        inputs: &["500x500 tiles", "1,580x1,580"],
        run: tiles,
    },
    Case {
        name: "commands/renames",
        inputs: &["10,000 nodes", "100,000"],
        run: renames,
    },
    Case {
        name: "commands/table",
        inputs: &["1,000 nodes in three languages", "10,000"],
        run: table,
    },
];

fn pressing(keys: &str) -> impl Fn(&mut Driver) {
    move |driver| _ = driver.press(keys)
}

fn type_text(driver: &mut Driver, text: &str) {
    driver.act(vec![Event::Text(text.to_owned())]);
}

/// Replaces what the focused field holds.
fn enter(driver: &mut Driver, text: &str) {
    driver.press("Ctrl+A");
    type_text(driver, text);
    driver.settle();
    driver.press("Enter");
}

fn report(driver: &mut Driver, work: &str, command: impl FnOnce(&mut Driver)) {
    let time = driver.time_command(command);
    driver.report_command(work, &[time]);
}

/// Reports an edit and its undo, so it leaves the document as it was.
#[track_caller]
fn report_edit(driver: &mut Driver, work: &str, edit: impl FnOnce(&mut Driver)) {
    let done = driver.time_edit(edit);
    let undone = driver.time_edit(pressing("Ctrl+Z"));
    driver.report_command(&format!("{work}, or undo that"), &[done, undone]);
}

fn code(random: &mut Rng, size: Size) {
    let script = long_script(random, size.pick(20_000, 200_000));
    let (driver, _) = &mut Driver::showing::<ScriptEditor>(size, "long.lua", &script);
    driver.click(pos2(1100.0, 400.0));
    driver.measure_bulk(BulkGestures {
        shift: &pressing("Tab"),
        paste: &Driver::paste,
    });
    driver.press("Ctrl+A");
    report_edit(driver, "Comment all out", pressing("Ctrl+Slash"));
    report(driver, "Put a caret on each line", pressing("Alt+Shift+I"));
    report_edit(driver, "Type at those", |driver| type_text(driver, ";"));
    driver.press("Escape");
    // The large script is past the size up to which names are followed.
    if size == Size::Usual {
        driver.press("Ctrl+Home");
        for _ in "local M".chars() {
            driver.press("ArrowRight");
        }
        report_edit(driver, "Rename a name in every function", |driver| {
            driver.press("F2");
            driver.wait_for_text("Rename M");
            driver.settle();
            enter(driver, "Module");
        });
    }
    driver.press("Ctrl+Home");
    report(driver, "Fold all", pressing("Ctrl+K"));
    report_edit(driver, "Type with all folded", |driver| {
        type_text(driver, " ");
    });
    driver.press("Ctrl+K");
    driver.press("Ctrl+H");
    driver.settle();
    report(driver, "Find a word in every function", |driver| {
        type_text(driver, "njin");
    });
    driver.press("Tab");
    type_text(driver, "engine");
    let replaced = driver.time_edit(pressing("Ctrl+Enter"));
    driver.report_command("Replace all", &[replaced]);
}

fn scene(random: &mut Rng, size: Size) {
    let mut scene = crowd(random, size.pick(1000, 10_000), "");
    scene["entities"][0]["transform"]["position"] = json!([640, -40]);
    let (driver, _) =
        &mut Driver::showing::<SceneEditor>(size, "crowd.scene", &format!("{scene:#}"));
    let editor = driver.editor::<SceneEditor>();
    let first = (editor.position_of(glam::vec2(640.0, -40.0))).expect("it has been drawn");
    driver.click(first);
    report_edit(driver, "Duplicate one", pressing("Ctrl+D"));
    driver.click(first);
    report_edit(driver, "Group one", pressing("P"));
    report_edit(driver, "Rename one", |driver| {
        driver.click(first);
        driver.press("N");
        driver.settle();
        enter(driver, "first");
    });
    driver.measure_bulk(BulkGestures {
        shift: &pressing("ArrowRight"),
        paste: &Driver::paste,
    });
    driver.press("Ctrl+A");
    report_edit(driver, "Drag all", |driver| {
        driver.drag(first, first + vec2(80.0, 40.0));
    });
    report_edit(driver, "Group all", pressing("P"));
    driver.press("Ctrl+A");
    report_edit(driver, "Duplicate all", pressing("Ctrl+D"));
}

fn tiles(_: &mut Rng, size: Size) {
    let side = size.pick(500, 1580);
    let map = json!({"tileset": "trowel:tiles.png", "rows": vec!["3 ".repeat(side); side]});
    let scene = json!({"trowel_scene": 1, "entities": [{"transform": {}, "tilemap": map}]});
    let (driver, _) = &mut Driver::showing::<SceneEditor>(size, "map.scene", &format!("{scene:#}"));
    let [near, far] = [0.2, 0.8].map(|share| {
        let point = glam::Vec2::splat(side as f32 * 16.0 * share);
        let editor = driver.editor::<SceneEditor>();
        editor.position_of(point).expect("it has been drawn")
    });
    driver.press("B");
    report_edit(driver, "Paint a stroke", |driver| driver.drag(near, far));
    driver.press("U");
    report_edit(driver, "Drag a rectangle over a third", |driver| {
        driver.drag(near, far);
    });
    driver.press("G");
    report_edit(driver, "Fill all", |driver| driver.click(near));
}

fn renames(random: &mut Rng, size: Size) {
    let source = story(random, size.pick(10_000, 100_000));
    let (driver, _) = &mut Driver::showing::<DialogueEditor>(size, "story.mortar", &source);
    driver.press("ArrowDown");
    driver.press("Shift+F");
    driver.settle();
    report_edit(driver, "Rename a node", |driver| {
        driver.press("F2");
        driver.settle();
        enter(driver, "Opening");
    });
    driver.press("Ctrl+2");
    driver.settle();
    report_edit(
        driver,
        "Rename a function that every node calls",
        |driver| {
            let field = driver.position_of_text("shake");
            driver.click(field);
            enter(driver, "rumble");
        },
    );
}

/// Every German text changes, in the German file's own tab.
fn table(random: &mut Rng, size: Size) {
    let driver = &mut Driver::new(size);
    let source = story(random, size.pick(1000, 10_000));
    driver.folder.write("story/en/story.mortar", &source);
    let [german, _] = ["de", "fr"].map(|locale| {
        let translated = source.replace("text: \"", &format!("text: \"({locale}) "));
        driver
            .folder
            .write(&format!("story/{locale}/story.mortar"), translated)
    });
    let export = [
        "lines",
        "export",
        "story",
        "-o",
        "lines.csv",
        "--source",
        "en",
    ];
    driver.folder.run(TROWEL, &export);
    let exported = std::fs::read_to_string(driver.folder.path().join("lines.csv"));
    let edited = exported.expect("the table").replace("(de) ", "(neu) ");
    let table = driver.folder.write("lines.csv", edited);
    driver.open::<DialogueEditor>(&german);
    report(driver, "Read a table, until its review shows", |driver| {
        driver.press("Ctrl+P");
        driver.settle();
        enter(driver, "Import Lines");
        driver.settle();
        enter(driver, &table.display().to_string());
        driver.wait_for_text("lines will change");
    });
    // The dialog takes some frames to find its size, and its buttons move meanwhile.
    for _ in 0..30 {
        driver.frame(Vec::new());
    }
    report_edit(driver, "Import it", |driver| {
        let button = driver.position_of_text("Import ");
        driver.click(button);
    });
}
