//! Importing a baked official chart, beside parsing it into plain derived structs.

#![expect(dead_code, reason = "the peer's structs are only filled")]

use std::fs;
use std::path::Path;

use fastrand::Rng;
use serde::Deserialize;
use trowel::formats;

use crate::command_line::{Folder, TROWEL};
use crate::inputs::chart::chart;
use crate::process::MEBIBYTE;
use crate::row::{Figure, Row, Run};
use crate::{Case, Size};

pub static CASES: &[Case] = &[Case {
    name: "chart/import",
    inputs: &["1,000 notes and 10,000 events, baked", "ten times that"],
    run,
}];

const RUNS: usize = 5;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Plain {
    format_version: i32,
    offset: f64,
    judge_line_list: Vec<Line>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Line {
    bpm: f64,
    notes_above: Vec<Note>,
    notes_below: Vec<Note>,
    speed_events: Vec<Speed>,
    judge_line_move_events: Vec<Event>,
    judge_line_rotate_events: Vec<Event>,
    judge_line_disappear_events: Vec<Event>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Note {
    r#type: u8,
    time: f64,
    position_x: f64,
    hold_time: f64,
    speed: f64,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Speed {
    start_time: f64,
    end_time: f64,
    value: f64,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Event {
    start_time: f64,
    end_time: f64,
    start: f64,
    end: f64,
    start2: f64,
    end2: f64,
}

fn read_plainly(path: &Path) -> Plain {
    serde_json::from_str(&fs::read_to_string(path).expect("it was just written")).expect("a chart")
}

fn run(random: &mut Rng, size: Size) {
    let folder = Folder::new();
    folder.write("chart.json", chart(random, 20, size.pick(1000, 10_000)));
    let baking = ["convert", "chart.json", "official.json", "--to", "phigros"];
    folder.run(TROWEL, &baking).expect("it has been built");
    let [official, imported] = ["official.json", "rpe.json"].map(|name| folder.path().join(name));
    let mebibytes = |path: &Path| path.metadata().expect("it is there").len() as f64 / MEBIBYTE;

    let (mut peer, mut opened, mut converted) = (Vec::new(), Vec::new(), Vec::new());
    for _ in 0..RUNS {
        let _ = fs::remove_file(&imported);
        peer.push(Run::of(|| read_plainly(&official)));
        opened.push(Run::of(|| formats::open(&official).expect("a chart")));
        converted.extend(folder.run(TROWEL, &["convert", "official.json", "rpe.json"]));
    }
    let peer = Row::of_runs("Peer: read into derived structs", peer)
        .remark(format!("{:.0} MiB of text", mebibytes(&official)));
    let targets = |row: Row| {
        // At most three times as long.
        row.better_than(&peer, Figure::P50, 0.333)
            .at_most(Figure::Memory, 3.0 * mebibytes(&official))
    };
    Row::of_runs("Import", opened)
        .when(size == Size::Large, targets)
        .report();
    Row::of_runs("`convert`: import it and save the result", converted)
        .remark(format!("writes {:.0} MiB", mebibytes(&imported)))
        .when(size == Size::Large, targets)
        .report();
    peer.report();
}
