//! Opening and saving a real chart, beside plain derived structs such as phichain has.

#![expect(dead_code, reason = "the peer's structs are only filled")]

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use fastrand::Rng;
use serde::Deserialize;
use trowel::chart::ui::ChartEditor;

use crate::command_line::Folder;
use crate::driver::Driver;
use crate::process::MEBIBYTE;
use crate::row::{Figure, Row, Run, skip};
use crate::{Case, Size};

pub static CASES: &[Case] = &[Case {
    name: "chart/real",
    inputs: &["`gvn-v140.json`, 3.4 MB", "its lines ten times, 34 MB"],
    run,
}];

const RUNS: usize = 9;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Plain {
    #[serde(rename = "BPMList")]
    tempos: serde_json::Value,
    #[serde(rename = "META")]
    meta: serde_json::Value,
    judge_line_list: Vec<Line>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Line {
    #[serde(rename = "Name")]
    name: String,
    father: i32,
    event_layers: Vec<Option<Layer>>,
    #[serde(default)]
    notes: Vec<Note>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Layer {
    move_x_events: Vec<Event>,
    move_y_events: Vec<Event>,
    rotate_events: Vec<Event>,
    alpha_events: Vec<Event>,
    speed_events: Vec<Event>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Event {
    bezier: i32,
    bezier_points: [f32; 4],
    easing_type: i32,
    start: f32,
    end: f32,
    start_time: [i32; 3],
    end_time: [i32; 3],
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Note {
    above: i32,
    start_time: [i32; 3],
    end_time: [i32; 3],
    position_x: f32,
    size: f32,
    speed: f32,
    #[serde(rename = "type")]
    kind: i32,
    visible_time: f32,
}

fn read_plainly(path: &Path) -> Plain {
    serde_json::from_str(&fs::read_to_string(path).expect("it was just written")).expect("a chart")
}

fn with_lines_repeated(text: &str, times: usize) -> Option<String> {
    let key = text.find("\"judgeLineList\"")?;
    let lines = key + text[key..].find('[')? + 1..text[..text.rfind(']')?].rfind('}')? + 1;
    Some(
        [
            &text[..lines.start],
            &vec![&text[lines.clone()]; times].join(","),
            &text[lines.end..],
        ]
        .concat(),
    )
}

fn run(_: &mut Rng, size: Size) {
    let corpus = std::env::var_os("TROWEL_CORPUS");
    let Some(text) = corpus
        .and_then(|folder| fs::read_to_string(Path::new(&folder).join("rpe/gvn-v140.json")).ok())
    else {
        return skip(
            "Open and save",
            "TROWEL_CORPUS names no folder with `rpe/gvn-v140.json`",
        );
    };
    let (text, folder) = (
        with_lines_repeated(&text, size.pick(1, 10)).expect("it has lines"),
        Folder::new(),
    );
    let path = folder.write("chart.json", &text);
    opening(&path, text.len(), size);
    folder.time("load and save", &["convert", "chart.json", "copy.json"]);
    folder.time("all rules", &["check", "chart.json"]);
    saving(&path, &text, size);
}

fn opening(path: &Path, bytes: usize, size: Size) {
    let (mut peer, mut on_screen, mut loaded) = (Vec::new(), Vec::new(), Vec::new());
    for _ in 0..RUNS {
        peer.push(Run::of(|| read_plainly(path)));
        let opening = Driver::new(size).open::<ChartEditor>(path);
        on_screen.push(opening.on_screen);
        loaded.push(opening.loaded);
    }
    let (peer, is_large) = (
        Row::of_runs("Peer: read into derived structs", peer),
        size == Size::Large,
    );
    Row::of_runs("Open, until on screen", on_screen)
        .when(is_large, |row| row.better_than(&peer, Figure::P50, 3.0))
        .report();
    let targets = |row: Row| {
        row.better_than(&peer, Figure::P50, 1.0)
            .at_most(Figure::Memory, 2.0 * bytes as f64 / MEBIBYTE)
    };
    Row::of_runs("Open, until fully loaded", loaded)
        .when(is_large, targets)
        .report();
    peer.report();
}

/// An atomic write with nothing but the standard library.
fn write_synced(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let aside = path.with_extension("new");
    let mut file = File::create(&aside)?;
    file.write_all(bytes)?;
    file.sync_all()?;
    fs::rename(aside, path)
}

fn saving(path: &Path, text: &str, size: Size) {
    let (mut driver, other) = (Driver::new(size), path.with_file_name("other.json"));
    driver.open::<ChartEditor>(path);
    let (mut floor, mut ours) = (Vec::new(), Vec::new());
    for _ in 0..RUNS {
        floor.push(Run::of(|| {
            write_synced(&other, text.as_bytes()).expect("room for it");
        }));
        fs::remove_file(&other).expect("it was just written");

        driver.press("ArrowRight");
        driver.longest_frame_of_edit(|driver| _ = driver.press("Q"));
        ours.push(driver.measure_save());
    }
    let floor = Row::of_runs("Baseline: write, sync and rename the file's bytes", floor);
    Row::of_runs("Save after one edit", ours)
        // At most 1.5 times as long.
        .when(size == Size::Large, |row| {
            row.better_than(&floor, Figure::P50, 0.67)
        })
        .report();
    floor.report();
}
