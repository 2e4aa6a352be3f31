//! 100,000 notes and 1,000,000 events, spread over many lines and all on one.

use std::fmt::Write;

use egui::vec2;
use fastrand::Rng;
use trowel::chart::model::Property;
use trowel::chart::ui::ChartEditor;

use crate::driver::Driver;

const NOTES: usize = 100_000;
const EVENTS: usize = 1_000_000;
/// Twenty minutes at 150 BPM: 83 notes and 833 events a second.
const BEATS: usize = 3000;
/// The dense part starts here. Before it each list has one plain event, and each line one note, to take hold of.
const FIRST_DENSE_BEAT: usize = 4;

fn beat(index: usize, count: usize) -> String {
    format!("[{},{},{count}]", FIRST_DENSE_BEAT + index * BEATS / count, index * BEATS % count)
}

fn line(random: &mut Rng, index: usize, lines: usize) -> String {
    let lists = [
        ("moveX", -500.0, 500.0),
        ("moveY", -350.0, 0.0),
        ("rotate", -20.0, 20.0),
        ("alpha", 100.0, 255.0),
        ("speed", 6.0, 14.0),
    ];
    let mut text = format!(
        r#"{{"Name":"L{index}","Texture":"line.png","isCover":1,"father":{},"eventLayers":[{{"#,
        if index % 10 == 9 { 0 } else { -1 }
    );
    let count = EVENTS / lines / lists.len();
    for (name, low, high) in lists {
        let mut value: f64 = if name == "moveX" || name == "rotate" { 0.0 } else { high };
        let _ =
            write!(text, r#""{name}Events":[{{"startTime":[0,0,1],"endTime":[2,0,1],"start":{value},"end":{value}}}"#);
        for step in 0..count - 1 {
            let (start, end, easing) = (beat(step, count), beat(step + 1, count), random.u8(1..=22));
            let from = std::mem::replace(&mut value, (low + (high - low) * random.f64()).round());
            let _ = write!(
                text,
                r#",{{"startTime":{start},"endTime":{end},"start":{from},"end":{value},"easingType":{easing}}}"#
            );
        }
        text += if name == "speed" { "]" } else { "]," };
    }
    let count = NOTES / lines;
    let note = |kind: u8, start: &str, end: &str, x: i32| {
        format!(
            r#"{{"type":{kind},"startTime":{start},"endTime":{end},"positionX":{x},"above":1,"alpha":255,"isFake":0,"size":1.0,"speed":1.0,"visibleTime":999999.0,"yOffset":0.0}}"#
        )
    };
    text += &format!(r#"}}],"notes":[{}"#, note(1, "[1,0,1]", "[1,0,1]", 0));
    for step in 1..count {
        let kind = random.choice([1, 1, 1, 3, 4, 4, 4, 2]).unwrap_or(1);
        let [start, end] = [0, if kind == 2 { count / BEATS + 1 } else { 0 }]
            .map(|later| beat(step * lines + index + later * lines, NOTES));
        text += &format!(",{}", note(kind, &start, &end, random.i32(-600..=600)));
    }
    text + "]}"
}

pub fn run(seed: u64) {
    for (subject, lines) in [("Chart, 100 lines", 100), ("Chart, one line", 1)] {
        let random = &mut Rng::with_seed(seed);
        let lines: Vec<String> = (0..lines).map(|index| line(random, index, lines)).collect();
        let head =
            r#"{"BPMList":[{"bpm":150.0,"startTime":[0,0,1]}],"META":{"RPEVersion":150,"offset":0},"judgeLineList":"#;
        measure(&mut Driver::open(subject, "large.json", format!("{head}[{}]}}", lines.join(",")).as_bytes()));
    }
}

fn measure(driver: &mut Driver) {
    driver.run_command("notes and curves");
    let editor = |driver: &Driver, point: &dyn Fn(&ChartEditor) -> Option<egui::Pos2>| {
        point(driver.editor()).expect("it is in view")
    };

    let note = editor(driver, &|editor| Some(editor.field_point(0.0, 1.0)));
    assert!(driver.measure_drag("drag a note", note, vec2(120.0, -40.0)));
    for (work, property, value) in
        [("drag an X event", Property::MoveX, 0.0), ("drag a speed event", Property::Speed, 14.0)]
    {
        let handle = editor(driver, &|editor| editor.lane_point(property, 2.0, value));
        assert!(driver.measure_drag(work, handle, vec2(0.0, 30.0)));
    }

    let ruler = editor(driver, &|editor| Some(editor.ruler_point(8.0)));
    driver.measure_drag("scrub", ruler, vec2(100.0, 0.0));
    driver.press("Space");
    let before = driver.editor::<ChartEditor>().player().seconds();
    driver.measure("play", |_| Vec::new());
    assert!(driver.editor::<ChartEditor>().player().seconds() > before + 3.0);
    driver.press("Space");
    driver.measure_zoom("zoom the curves", ruler + vec2(0.0, 200.0), 1000.0);
    driver.measure_zoom("zoom the notes", note, 1000.0);
    driver.measure_pan("scroll the curves", ruler + vec2(0.0, 200.0), vec2(-60.0, 0.0));
}
