//! A noisy map of 4096 by 4096 cells, a fifth of them something other than floor.

use egui::{Event, vec2};
use fastrand::Rng;
use trowel::level::Cell;
use trowel::level::ui::LevelEditor;

use crate::driver::Driver;

const SIDE: i32 = 4096;

pub fn run(seed: u64) {
    let random = &mut Rng::with_seed(seed);
    let others = ["0", "2", "3", "4", "5", "8", "12", "15", "18", "21", "23", "26"];
    let mut row = |y: i32| {
        let mut tile = |x: i32| {
            if random.u8(..5) == 0 && x.abs_diff(SIDE / 2) + y.abs_diff(SIDE / 2) > 24 {
                others[random.usize(..others.len())]
            } else {
                "1"
            }
        };
        format!("[{}]", (0..SIDE).map(&mut tile).collect::<Vec<_>>().join(","))
    };
    let map = (0..SIDE).map(&mut row).collect::<Vec<_>>().join(",");
    let text = format!(r#"{{"levelauthor":"","levelname":"","map":[{map}],"players":[{{"x":2048,"y":2040}}]}}"#);
    let driver = &mut Driver::open("Level", "large.json", text.as_bytes());
    let centre = driver.editor::<LevelEditor>().position_of(Cell::new(SIDE / 2, SIDE / 2)).expect("it has been drawn");
    let cell_size = |driver: &Driver| {
        let [left, right] =
            [0, SIDE].map(|x| driver.editor::<LevelEditor>().position_of(Cell::new(x, 0)).expect("it has been drawn"));
        (right.x - left.x) / SIDE as f32
    };

    driver.press("Period");
    driver.press("G");
    driver.measure("hover the fill tool", |swing| vec![Event::PointerMoved(centre + vec2(200.0, 90.0) * swing)]);
    let version = driver.version();
    let fill = driver.button(centre, true) + driver.button(centre, false);
    assert!(driver.version() > version);
    driver.print("fill the whole map", &mut [fill]);
    let undo = driver.press("Ctrl+Z");
    driver.print("undo that", &mut [undo]);

    driver.press("B");
    // The last of these is the most work: the smallest cells that are still drawn as sprites.
    for (zoom, points) in [
        ("whole map", cell_size(driver)),
        ("1.5 points a cell", 1.5),
        ("48 points a cell", 48.0),
        ("8 points a cell", 8.0),
    ] {
        let factor = points / cell_size(driver);
        driver.act(vec![Event::PointerMoved(centre), Event::Zoom(factor)]);
        driver.press("Period");
        assert!(driver.measure_drag(&format!("paint, {zoom}"), centre, vec2(300.0, 140.0)));
        driver.measure_pan(&format!("pan, {zoom}"), centre, vec2(6.0, 3.0));
    }
    let factor = 64.0 / cell_size(driver);
    driver.act(vec![Event::PointerMoved(centre), Event::Zoom(factor)]);
    driver.measure_zoom("zoom", centre, 300.0);
}
