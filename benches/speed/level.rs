//! Noisy levels, in the window and on the command line.

use std::time::Instant;

use egui::{Event, Pos2, vec2};
use fastrand::Rng;
use serde_json::json;
use trowel::level::ui::LevelEditor;
use trowel::level::{Cell, SAMPLES};

use crate::command_line::{Folder, TROWEL};
use crate::driver::Driver;
use crate::frames::BulkGestures;
use crate::inputs::level::Grids;
use crate::row::{Figure, Row, skip};
use crate::{Case, Size};

pub static CASES: &[Case] = &[
    Case {
        name: "level/files",
        inputs: &["1024x1024, two noisy layers", "4096x4096"],
        run: files,
    },
    Case {
        name: "level/window",
        inputs: &["128x128", "4096x4096"],
        run: window,
    },
    Case {
        name: "level/tools",
        inputs: &["100,000 cells", "1,000,000"],
        run: tools,
    },
    Case {
        name: "level/shapes",
        inputs: &["a row of 819 cells; 500 switches", "8,190; 5,000"],
        run: shapes,
    },
    Case {
        name: "level/pack",
        inputs: &["50 small levels", "500"],
        run: pack,
    },
];

/// Shapes on which a step for each row, or for each switch, can cost as much as the whole level.
fn shapes(_: &mut Rng, size: Size) {
    let folder = Folder::new();
    let write_switches = |name: &str, width: usize, height: usize| {
        let corners = json!({"ax": 0, "ay": 0, "bx": width - 1, "by": height - 1});
        let actions = json!([{"type": "hologram", "data": corners}]);
        let switch = json!({"actions": actions, "group": [1, true]});
        let mut map = vec![vec![9; width]; height];
        let mut data = vec![vec![Some(&switch); width]; height];
        for (x, y, tile) in [(0, 0, 1), (width - 2, 0, 21), (width - 1, height - 1, 10)] {
            map[y][x] = tile;
            data[y][x] = None;
        }
        let players = json!([{"x": 0, "y": 0}]);
        let level = json!({"levelname": "", "map": map, "data": data, "players": players});
        folder.write(name, level.to_string());
    };
    write_switches("row.json", size.pick(819, 8190), 1);
    write_switches("switches.json", 100, size.pick(5, 50));
    let time = |work: &str, arguments: &[&str]| {
        let runs = (0..3).filter_map(|_| folder.run(TROWEL, arguments));
        Row::of_runs(work, runs.collect())
            .growing_at_most(Figure::P50, 20.0)
            .report();
    };
    let turn = "level:turn('clockwise')";
    time(
        "`edit`: turn the row",
        &["edit", "row.json", "-e", turn, "-o", "column.json"],
    );
    time(
        "`solve`: switches that each act on the whole map",
        &["solve", "switches.json"],
    );
}

fn pack(_: &mut Rng, size: Size) {
    let (count, folder) = (size.pick(50, 500), Folder::new());
    for number in 0..count {
        let (_, bytes) = SAMPLES[number % SAMPLES.len()];
        // No two have the same text, so that each is rated.
        let text = [bytes, " ".repeat(number).as_bytes()].concat();
        folder.write(&format!("{number:03}-level.json"), text);
    }
    let driver = &mut Driver::new(size);
    driver.open::<LevelEditor>(&folder.path().join("000-level.json"));
    driver.settle();
    for (work, keys) in [
        ("Show and rate the pack", "Ctrl+L"),
        ("Swap two levels", "Ctrl+ArrowRight"),
        ("Duplicate one, which renumbers the rest", "Ctrl+D"),
    ] {
        let began = Instant::now();
        let longest_frame = driver.longest_frame(|driver| {
            driver.press(keys);
            driver.settle();
        });
        Row::of_times(work, vec![began.elapsed()]).report();
        Row::of_times(&format!("{work}: longest frame"), vec![longest_frame]).report();
    }
    Row::sampled("Select the next card", 40, |_| driver.press("ArrowRight")).report();
}

fn files(random: &mut Rng, size: Size) {
    const PEER: &str = "Peer: `tiled --export-map json`";
    let (grids, folder) = (Grids::noisy(random, size.pick(1024, 4096)), Folder::new());
    folder.write("level.json", grids.level());
    let tiled_map = (size == Size::Usual).then(|| folder.write("map.tmj", grids.tiled_map()));
    let (mut ours, mut peer) = (Vec::new(), Vec::new());
    for _ in 0..5 {
        ours.extend(folder.run(TROWEL, &["convert", "level.json", "copy.json"]));
        peer.extend(
            tiled_map.iter().flat_map(|_| {
                folder.run("tiled", &["--export-map", "json", "map.tmj", "copy.tmj"])
            }),
        );
    }
    let ours = Row::of_runs("`convert`: load and save", ours).growing_at_most(Figure::P50, 20.0);
    if peer.is_empty() {
        ours.report();
        return tiled_map
            .iter()
            .for_each(|_| skip(PEER, "`tiled` is not installed"));
    }
    let peer = Row::of_runs(PEER, peer);
    ours.better_than(&peer, Figure::P50, 20.0)
        .better_than(&peer, Figure::Memory, 4.0)
        .report();
    peer.report();
}

fn window(random: &mut Rng, size: Size) {
    let side = size.pick(128, 4096);
    let (driver, _) = &mut Driver::showing::<LevelEditor>(
        size,
        "level.json",
        &Grids::noisy(random, side as usize).level(),
    );
    let position = |driver: &Driver, x, y| {
        driver
            .editor::<LevelEditor>()
            .position_of(Cell::new(x, y))
            .expect("it has been drawn")
    };
    let cell_size =
        |driver: &Driver| (position(driver, side, 0).x - position(driver, 0, 0).x) / side as f32;
    let centre = position(driver, side / 2, side / 2);

    driver.press("V");
    let paste = |driver: &mut Driver| {
        driver.paste();
        driver.click(centre + vec2(20.0, 20.0));
    };
    driver.measure_bulk(BulkGestures {
        shift: &|driver| driver.drag(centre, centre + vec2(30.0, 20.0)),
        paste: &paste,
    });
    driver.press("Ctrl+D");
    filling(driver, centre);

    driver.press("B");
    // The last of these is the most work: the smallest cells that are still drawn as sprites.
    for (zoom, points) in [
        ("whole map", cell_size(driver)),
        ("48 points a cell", 48.0),
        ("8 points a cell", 8.0),
    ] {
        let factor = points / cell_size(driver);
        driver.act(vec![Event::PointerMoved(centre), Event::Zoom(factor)]);
        driver.press("Period");
        assert!(driver.measure_drag(&format!("Paint, {zoom}"), centre, vec2(300.0, 140.0)));
        driver.measure_pan(&format!("Pan, {zoom}"), centre, vec2(6.0, 3.0));
    }
    let factor = 64.0 / cell_size(driver);
    driver.act(vec![Event::PointerMoved(centre), Event::Zoom(factor)]);
    driver.measure_zoom("Zoom", centre, 300.0);
}

fn filling(driver: &mut Driver, centre: Pos2) {
    driver.press("Period");
    driver.press("G");
    driver.measure("Hover the fill tool", |swing| {
        vec![Event::PointerMoved(centre + vec2(200.0, 90.0) * swing)]
    });
    let round = |_| {
        let fill = driver.time_edit(|driver| driver.click(centre));
        fill.max(driver.time_edit(|driver| _ = driver.press("Ctrl+Z")))
    };
    let times = Vec::from_iter((0..3).map(round));
    driver.report_command("Fill the map, and undo", &times);
}

fn tools(random: &mut Rng, size: Size) {
    let (side, folder) = (size.pick(316, 1000), Folder::new());
    folder.write("level.json", Grids::noisy(random, side).level());
    folder.time("all rules", &["check", "level.json"]);
    folder.time("the map", &["render", "level.json", "-o", "level.png"]);
    let stripes = format!(
        "for y = 0, {0}, 4 do for x = 0, {0} do level:set(x, y, 2) end end",
        side - 1
    );
    folder.time(
        "set a quarter of the cells, one by one",
        &["edit", "level.json", "-e", &stripes, "-o", "edited.json"],
    );
}
