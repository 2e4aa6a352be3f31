//! The frames of the panels and overlays that the editors' own cases do not open.

use egui::{Event, vec2};
use fastrand::Rng;
use serde_json::{Value, json};
use trowel::chart::ui::ChartEditor;
use trowel::dialogue::ui::DialogueEditor;
use trowel::level::ui::LevelEditor;
use trowel::level::{Cell, SAMPLES};
use trowel::script::ui::ScriptEditor;
use trowel::script::ui::level::LevelViewer;

use crate::driver::{Driver, FRAME_TIME, key};
use crate::inputs::chart::chart;
use crate::inputs::dialogue::story;
use crate::inputs::script::{long_script, tiled_maps};
use crate::{Case, Size};

pub static CASES: &[Case] = &[
    Case {
        name: "views/problems",
        inputs: &["10,000 problems", "100,000"],
        run: problems,
    },
    Case {
        name: "views/lists",
        inputs: &["500 files and undo steps", "5,000"],
        run: lists,
    },
    Case {
        name: "views/replace",
        inputs: &["2,000 lines", "20,000"],
        run: replace,
    },
    Case {
        name: "views/debugger",
        inputs: &["20 globals, locals and fields", "200"],
        run: debugger,
    },
    Case {
        name: "views/tiled",
        inputs: &["256x256 with 500 objects", "810x810 with 5,000"],
        run: tiled,
    },
    Case {
        name: "views/words",
        inputs: &["1,000 nodes in three languages", "10,000"],
        run: words,
    },
    Case {
        name: "views/wiring",
        inputs: &["40x30 with 90 switches", "126x95 with 900"],
        run: wiring,
    },
    Case {
        name: "views/pack",
        inputs: &["50 small levels", "500"],
        run: pack,
    },
    Case {
        name: "views/playability",
        inputs: &["10,000 notes on 10 lines", "100,000 on 100"],
        run: playability,
    },
];

const IN_CODE: egui::Pos2 = egui::pos2(900.0, 400.0);
const DOWN: egui::Vec2 = vec2(0.0, -60.0);

fn run_from_palette(driver: &mut Driver, label: &str) {
    driver.press("Ctrl+P");
    driver.settle();
    driver.act(vec![Event::Text(label.to_owned())]);
    driver.press("Enter");
    driver.settle();
}

fn problems(random: &mut Rng, size: Size) {
    let count = size.pick(10_000, 100_000);
    let mut option = |_| format!("\"Go\" -> Lost{}", random.u32(..));
    let mut node = |number: usize| {
        let options = Vec::from_iter((0..10).map(&mut option)).join(",\n        ");
        format!(
            "node N{number} {{\n    text: \"Where to?\"\n    choice: [\n        {options}\n    ]\n}}\n"
        )
    };
    let text: String = (0..count / 10).map(&mut node).collect();
    let (driver, _) = &mut Driver::showing::<DialogueEditor>(size, "lost.mortar", &text);
    assert!(driver.app.problems().len() >= count);
    driver.press("Ctrl+Alt+P");
    driver.settle();
    let code = driver.app.problems()[0].code;
    let list = driver.position_of_text(code);
    driver.measure_pan("Scroll the list", list, DOWN);
    driver.press("Ctrl+E");
    driver.settle();
    let source = driver.editor::<DialogueEditor>().viewport().right_center() + vec2(400.0, 0.0);
    driver.click(source);
    let version = driver.version();
    driver.measure_typing("Type in the source", "north ");
    assert!(driver.version() > version);
}

fn lists(_: &mut Rng, size: Size) {
    let (driver, count) = (&mut Driver::new(size), size.pick(500, 5000));
    for number in 0..count {
        driver.folder.write(&format!("note{number}.txt"), "A note");
    }
    let path = driver.folder.write("level.json", SAMPLES[0].1);
    driver.open::<LevelEditor>(&path);
    driver.press("Ctrl+A");
    for _ in 0..count {
        driver.frame(key("X"));
        driver.frame(key("Ctrl+A"));
    }
    let steps = driver.app.document().map(|document| document.step_count());
    assert!(steps >= Some(count / 2));
    driver.press("Ctrl+Alt+H");
    driver.settle();
    let history = driver.position_of_text("Flip");
    driver.measure_pan("Scroll the history", history, DOWN);
    if !driver.shows_text("note0.txt") {
        driver.press("Ctrl+B");
    }
    let tree = driver.position_of_text("note0.txt");
    driver.measure_pan("Scroll the files", tree, DOWN);
    driver.press("Ctrl+P");
    driver.settle();
    driver.measure_typing("Type in the palette", "note 12");
}

fn replace(random: &mut Rng, size: Size) {
    let text = long_script(random, size.pick(2000, 20_000));
    let (driver, _) = &mut Driver::showing::<ScriptEditor>(size, "long.lua", &text);
    driver.click(IN_CODE);
    driver.press("Ctrl+H");
    driver.settle();
    driver.measure_typing("Type what to find", "entity");
    driver.measure_pan("Scroll among the matches", IN_CODE, DOWN);
}

fn debugger(_: &mut Rng, size: Size) {
    let each =
        |line: &dyn Fn(usize) -> String| String::from_iter((0..size.pick(20, 190)).map(line));
    let text = format!(
        "local M = {{}}\n{}function M:on_update(dt)\n{}{}self.last = dt\nend\nreturn M",
        each(&|n| format!("global{n} = {{ {n} }}\n")),
        each(&|n| format!("self.field{n} = njin.elapsed() * {n}\n")),
        each(&|n| format!("local value{n} = dt + {n}\n")),
    );
    let (driver, _) = &mut Driver::showing::<ScriptEditor>(size, "values.lua", &text);
    for number in 0..size.pick(2, 20) {
        driver.click(IN_CODE);
        run_from_palette(driver, "Add Watch");
        driver.press("Ctrl+A");
        driver.act(vec![Event::Text(format!("self.field{number} + 1"))]);
        driver.press("Enter");
    }
    driver.wait_until(|driver| {
        let session = driver.editor::<ScriptEditor>().session();
        !session.inspection.watches.is_empty()
    });
    driver.measure("Watch values while the game runs", |_| {
        std::thread::sleep(FRAME_TIME);
        Vec::new()
    });
    driver.click(IN_CODE);
    for keys in ["Ctrl+End", "ArrowUp", "ArrowUp", "F9"] {
        driver.press(keys);
    }
    driver.wait_until(|driver| !driver.editor::<ScriptEditor>().session().stack.is_empty());
    let stack = driver.position_of_text(&trowel::tr!("script-section-variables"));
    driver.measure_pan("Scroll the variables at a breakpoint", stack, DOWN);
}

fn tiled(random: &mut Rng, size: Size) {
    let side = size.pick(256, 810);
    let map = tiled_maps(random, side, size.pick(500, 5000))(1);
    let (driver, _) = &mut Driver::showing::<LevelViewer>(size, "map.tmx", &map);
    let middle = glam::Vec2::splat(side as f32 * 8.0);
    let at = driver.editor::<LevelViewer>().position_of(middle);
    let at = at.expect("it has been drawn");
    driver.measure_pan("Pan, all in view", at, vec2(6.0, 3.0));
    driver.press("C");
    driver.act(vec![
        Event::PointerMoved(at),
        Event::Zoom(size.pick(15.0, 50.0)),
    ]);
    driver.measure_zoom("Zoom, with what blocks", at, 30.0);
}

fn words(random: &mut Rng, size: Size) {
    let story = story(random, size.pick(1000, 10_000));
    let mut misspelt =
        |part: &str| part.to_owned() + &String::from_iter((0..7).map(|_| random.lowercase()));
    let mut parts = Vec::from_iter(story.split("harbour"));
    let last = parts.pop().unwrap_or_default();
    let source = String::from_iter(parts.into_iter().map(&mut misspelt)) + last;
    let driver = &mut Driver::new(size);
    let known = "7\nthe\nkeeper\nsays\nstorm\nis\nnear\ntonight\n";
    driver.folder.write(".state/dictionaries/en_US.dic", known);
    driver
        .folder
        .write(".state/dictionaries/en_US.aff", "SET UTF-8\n");
    for locale in ["de", "fr"] {
        let translated = source.replace("text: \"", &format!("text: \"{locale} "));
        driver
            .folder
            .write(&format!("{locale}/story.mortar"), translated);
    }
    let path = driver.folder.write("en/story.mortar", &source);
    driver.open::<DialogueEditor>(&path);
    let graph = driver.editor::<DialogueEditor>().viewport();
    driver.press("F7");
    driver.settle();
    let beside = graph.left_center() - vec2(80.0, 0.0);
    driver.measure_pan("Scroll the misspelt words", beside, DOWN);
    driver.press("Ctrl+F");
    driver.settle();
    driver.measure_typing("Type a search", "storm");
    driver.press("Escape");
    driver.press("Ctrl+3");
    driver.settle();
    driver.measure_pan("Scroll the languages", graph.center(), DOWN);
    driver.settle();
    let translation = driver.position_of_text("fr ");
    driver.click(translation);
    let version = driver.version();
    driver.measure_typing("Type a translation", "phare ");
    assert!(driver.version() > version);
}

/// Open ground with gems, and switches that each act on a few cells nearby.
fn wired_level(random: &mut Rng, [width, height]: [usize; 2], switches: usize) -> String {
    let mut map = vec![vec![1; width]; height];
    let mut data = vec![vec![Value::Null; width]; height];
    for _ in 0..switches {
        let [x, y] = [random.usize(4..width - 5), random.usize(4..height - 5)];
        let [ax, ay] = [x + random.usize(..8) - 4, y + random.usize(..8) - 4];
        let corners = json!({"ax": ax, "ay": ay, "bx": ax + 1, "by": ay + 1});
        let actions = json!([{"type": "hologram", "data": corners}]);
        map[y][x] = 9;
        data[y][x] = json!({"actions": actions, "group": [random.u8(..9), true]});
    }
    for _ in 0..12 {
        map[random.usize(1..height)][random.usize(..3)] = 2;
    }
    map[height - 1][width - 1] = 10;
    json!({"levelname": "", "map": map, "data": data, "players": [{"x": 0, "y": 0}]}).to_string()
}

fn wiring(random: &mut Rng, size: Size) {
    let [width, height] = size.pick([40, 30], [126, 95]);
    let text = wired_level(random, [width, height], size.pick(90, 900));
    let (driver, _) = &mut Driver::showing::<LevelEditor>(size, "level.json", &text);
    let position = |driver: &Driver, x: usize, y: usize| {
        let editor = driver.editor::<LevelEditor>();
        (editor.position_of(Cell::new(x as i32, y as i32))).expect("it has been drawn")
    };
    let centre = position(driver, width / 2, height / 2);
    driver.measure_pan("Pan", centre, vec2(3.0, 1.0));
    driver.press("F");
    driver.press("V");
    driver.drag(
        position(driver, width / 4, height / 4),
        position(driver, width * 3 / 4, height * 3 / 4),
    );
    assert!(driver.measure_drag("Drag a quarter of it", centre, vec2(90.0, 60.0)));
    let version = driver.version();
    let mut turns = ["X", "Y", "Z"].into_iter().cycle();
    driver.measure("Flip and turn that while it floats", |_| {
        turns.next().map(key).unwrap_or_default()
    });
    assert!(driver.version() > version);
    for keys in ["Ctrl+Z", "Ctrl+D", "K", "Space"] {
        driver.press(keys);
        driver.settle();
    }
    assert!(driver.editor::<LevelEditor>().session().is_some());
    let mut steps = ["ArrowRight", "ArrowLeft"].into_iter().cycle();
    driver.measure("Play, with the solution shown", |_| {
        std::thread::sleep(FRAME_TIME);
        steps.next().map(key).unwrap_or_default()
    });
    driver.act(vec![Event::PointerMoved(centre), Event::Zoom(8.0)]);
    driver.measure_zoom("Zoom", centre, 10.0);
}

fn pack(_: &mut Rng, size: Size) {
    let driver = &mut Driver::new(size);
    let write = |number: usize| {
        let (_, bytes) = SAMPLES[number % SAMPLES.len()];
        let text = [bytes, " ".repeat(number).as_bytes()].concat();
        driver
            .folder
            .write(&format!("pack/{number:03}-level.json"), text)
    };
    let paths = Vec::from_iter((0..size.pick(50, 500)).map(write));
    driver.open::<LevelEditor>(&paths[0]);
    driver.press("Ctrl+L");
    driver.settle();
    let among_cards = egui::pos2(900.0, 400.0);
    driver.measure_pan("Scroll the cards", among_cards, DOWN);
    driver.measure_drag("Drag a card", among_cards, vec2(300.0, 200.0));
}

fn playability(random: &mut Rng, size: Size) {
    let text = chart(random, size.pick(10, 100), size.pick(10_000, 100_000));
    let (driver, _) = &mut Driver::showing::<ChartEditor>(size, "chart.json", &text);
    run_from_palette(driver, &trowel::tr!("chart-show-totals"));
    driver.wait_for_text(&trowel::tr!("chart-totals"));
    driver.press("Space");
    driver.measure("Play beside the findings", |_| Vec::new());
}
