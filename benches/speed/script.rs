//! Scripts and scenes, in the window and on the command line.

use std::time::Instant;

use egui::{Event, pos2, vec2};
use fastrand::Rng;
use serde_json::json;
use trowel::script::ui::{SceneEditor, ScriptEditor};
use trowel::widgets::editor::Editor;

use crate::command_line::Folder;
use crate::driver::{Driver, FRAME_TIME};
use crate::frames::BulkGestures;
use crate::inputs::script::{BOUNCING, crowd, long_script, module};
use crate::row::{Figure, Row};
use crate::{Case, Size};

pub static CASES: &[Case] = &[
    Case {
        name: "script/code",
        inputs: &["200 lines", "20,000"],
        run: code,
    },
    Case {
        name: "script/project",
        inputs: &["20 files of 100 lines", "200"],
        run: project,
    },
    Case {
        name: "script/scene",
        inputs: &["100 entities", "1,000"],
        run: scene,
    },
    Case {
        name: "script/tilemap",
        inputs: &["100x100 tiles", "500x500"],
        run: tilemap,
    },
    Case {
        name: "script/live",
        inputs: &["a short script"],
        run: live,
    },
    Case {
        name: "script/tools",
        inputs: &["2,000 lines, 1,000 entities", "ten times that"],
        run: tools,
    },
];

fn code(random: &mut Rng, size: Size) {
    let (driver, _) = &mut Driver::showing::<ScriptEditor>(
        size,
        "long.lua",
        &long_script(random, size.pick(200, 20_000)),
    );
    driver.click(pos2(1100.0, 400.0));
    driver.measure_bulk(BulkGestures {
        shift: &|driver| _ = driver.press("Tab"),
        paste: &Driver::paste,
    });
    driver.press("Ctrl+Home");
    driver.measure_pan("Scroll", pos2(700.0, 400.0), vec2(0.0, -400.0));
    driver.click(pos2(1100.0, 400.0));
    let version = driver.version();
    let typing = |swing: f32| vec![Event::Text(if swing > 0.9 { " " } else { "a" }.to_owned())];
    driver.measure("Type", typing);
    driver.press("Alt+Z");
    driver.measure("Type, wrapped", typing);
    driver.measure_pan("Scroll, wrapped", pos2(700.0, 400.0), vec2(0.0, -400.0));
    driver.press("Ctrl+Home");
    for _ in 0..19 {
        driver.press("Ctrl+Alt+ArrowDown");
    }
    driver.measure("Type at 20 carets", typing);
    assert!(driver.version() > version);
}

fn project(random: &mut Rng, size: Size) {
    let driver = &mut Driver::new(size);
    let count = size.pick(20, 200);
    for number in 0..count {
        driver
            .folder
            .write(&format!("scripts/unit{number}.lua"), module(random, number));
    }
    let head = format!(
        "local Unit = require('unit{}')\nlocal M = {{}}\nfunction M:on_start()\n",
        count - 1
    );
    let path = driver
        .folder
        .write("scripts/main.lua", head + "\nend\nreturn M\n");
    Row::of_runs(
        "Open (wall time)",
        vec![driver.open::<ScriptEditor>(&path).loaded],
    )
    .report();
    driver.click(pos2(1100.0, 400.0));
    for keys in ["Ctrl+Home", "ArrowDown", "ArrowDown", "ArrowDown"] {
        driver.press(keys);
    }
    // Gives the time until the list shows a member that only other files name.
    let complete = |driver: &mut Driver, prepared: &str, typed: &str| {
        driver.paste_text(prepared.to_owned());
        driver.settle();
        let began = Instant::now();
        driver.frame(vec![Event::Text(typed.to_owned())]);
        driver.wait_for_text("advance0");
        let time = began.elapsed();
        for keys in ["Escape", "Shift+Home", "Backspace"] {
            driver.press(keys);
        }
        driver.settle();
        time
    };
    for (work, prepared, typed) in [
        ("Complete a module's members (wall time)", "Unit", "."),
        (
            "Complete those of a local that is not yet analysed (wall time)",
            " ",
            "local u = Unit.new{} u:",
        ),
    ] {
        let row = Row::sampled(work, 20, |_| complete(driver, prepared, typed));
        row.at_most(Figure::P99, 50.0).report();
    }
    let mut keys = "Unit.advance ".chars().cycle();
    let typing = Row::sampled("Type, with the list open", 300, |_| {
        std::thread::sleep(FRAME_TIME);
        driver.act(Vec::from_iter(
            keys.next().map(|key| Event::Text(key.into())),
        ))
    });
    driver.report_frames(typing);
    driver.folder.time("the project", &["check", "scripts"]);
}

fn scene(random: &mut Rng, size: Size) {
    let mut scene = crowd(random, size.pick(100, 1000), "");
    scene["entities"][0]["transform"]["position"] = json!([640, -40]);
    let (driver, _) =
        &mut Driver::showing::<SceneEditor>(size, "crowd.scene", &format!("{scene:#}"));
    let at = driver
        .editor::<SceneEditor>()
        .position_of(glam::vec2(640.0, -40.0))
        .expect("it has been drawn");
    assert!(driver.measure_drag("Drag an entity", at, vec2(200.0, 90.0)));
    driver.measure_pan("Pan", at, vec2(6.0, 3.0));
    driver.measure_bulk(BulkGestures {
        shift: &|driver| _ = driver.press("ArrowRight"),
        paste: &Driver::paste,
    });
}

fn tilemap(_: &mut Rng, size: Size) {
    let side = size.pick(100, 500);
    let rows = vec!["0 1 2 4 ".repeat(side / 4); side];
    let shapes = json!({"2": "slope_r", "4": "one_way"});
    let map = json!({"tileset": "trowel:tiles.png", "shapes": shapes, "rows": rows});
    let entity = json!({"transform": {}, "collider": {"shape": "tiles"}, "tilemap": map});
    let scene = json!({"trowel_scene": 1, "entities": [entity]});
    let (driver, _) = &mut Driver::showing::<SceneEditor>(size, "map.scene", &format!("{scene:#}"));
    let at = driver
        .editor::<SceneEditor>()
        .position_of(glam::Vec2::splat(side as f32 * 8.0))
        .expect("it has been drawn");
    driver.press("B");
    assert!(driver.measure_drag("Paint", at, vec2(120.0, 90.0)));
    let stroke = Row::sampled(
        "From a click until the map shows it (wall time)",
        10,
        |round| {
            let began = Instant::now();
            driver.click(at + vec2(-150.0, 20.0 * round as f32));
            driver.wait_until(|driver| !driver.editor::<SceneEditor>().is_busy());
            began.elapsed()
        },
    );
    stroke.report();
    driver.press("U");
    assert!(driver.measure_drag("Drag a rectangle", at, vec2(120.0, 90.0)));
    driver.measure_pan("Pan", at, vec2(6.0, 3.0));
    driver.act(vec![
        Event::PointerMoved(at),
        Event::Zoom(size.pick(10.0, 50.0)),
    ]);
    driver.measure_zoom("Zoom", at, 50.0);
}

fn live(_: &mut Rng, size: Size) {
    let code = |number: usize| {
        format!(
            "return {{ on_render = function(self) self.a = {number} njin.draw_rect(0, 0, 99, 99, 1, 0, 0) end }}"
        )
    };
    let (driver, path) = &mut Driver::showing::<ScriptEditor>(size, "small.lua", &code(0));
    let saving = Row::sampled(
        "From another editor's save to the new picture (wall time)",
        20,
        |round| {
            let (began, number) = (Instant::now(), round + 1);
            std::fs::write(&*path, code(number)).expect("room for it");
            driver.wait_until(|driver| {
                let session = driver.editor::<ScriptEditor>().session();
                session
                    .inspection
                    .chosen
                    .as_ref()
                    .is_some_and(|chosen| chosen.fields[0].value == number.to_string())
            });
            began.elapsed()
        },
    );
    saving.report();
    let playing = Row::sampled("A frame while the game plays", 300, |_| {
        std::thread::sleep(FRAME_TIME);
        driver.frame(Vec::new())
    });
    playing.report();
}

fn tools(random: &mut Rng, size: Size) {
    let folder = Folder::new();
    folder.write("long.lua", long_script(random, size.pick(2000, 20_000)));
    folder.time("a script", &["check", "long.lua"]);
    folder.write("a.lua", BOUNCING);
    folder.write(
        "crowd.scene",
        crowd(random, size.pick(1000, 10_000), "a.lua").to_string(),
    );
    folder.time("a scene", &["check", "crowd.scene"]);
    folder.time("60 frames of it", &["run", "crowd.scene", "--frames", "60"]);
}
