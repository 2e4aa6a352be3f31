mod arrangement;
mod as_in_phira;
mod bad_input;
mod batch_window;
mod batches;
mod checks;
mod conversions;
mod dragging_lines;
mod edits;
mod effect_track;
mod effects;
mod event_tools;
mod extra;
mod finding_the_way;
mod hand_play;
mod judging;
mod lanes;
mod large;
mod large_files;
mod looks;
mod mending;
mod notes;
mod packages;
pub mod parcel;
mod passage_properties;
mod passages;
mod pictures;
mod playability;
mod playback;
mod preview;
mod refusals;
mod render;
mod resource_packs;
mod rpe_keys;
mod several_lines;
mod shaders;
mod sound;
mod state;
mod surroundings;
mod tapping;
mod tempo;
mod video;
mod window;
mod writing_events;

use std::path::PathBuf;

use serde_json::{Value, json};
use trowel::chart::model::Chart;
use trowel::document::Model;

use crate::support::{corpus, files_below};

fn sample_text() -> &'static str {
    std::str::from_utf8(trowel::chart::ui::KIND.sample[0].1).unwrap()
}

/// The eight RPE charts of the corpus.
fn real_charts() -> Vec<PathBuf> {
    let folder = corpus().join("rpe");
    let mut charts = files_below(&folder, "json");
    charts.retain(|path| {
        path.parent() == Some(&folder) && !path.ends_with("spasmodic-official-v3.json")
    });
    assert_eq!(charts.len(), 8);
    charts
}

/// An event that makes notes fall 120 units a second, or with a negative `sign` rise.
fn round_speed(beats: [i32; 2], sign: f64) -> Value {
    event(beats, json!([0.9981 * sign, 0.9981 * sign]), 1)
}

/// At 60 BPM, so that a beat is a second.
fn chart_json(lines: Value) -> Value {
    json!({ "BPMList": [{ "bpm": 60, "startTime": [0, 0, 1] }], "META": { "RPEVersion": 170 }, "judgeLineList": lines })
}

fn event(beats: [i32; 2], values: Value, easing: i32) -> Value {
    let [start, end] = beats.map(|beat| [beat, 0, 1]);
    json!({ "startTime": start, "endTime": end, "start": values[0], "end": values[1], "easingType": easing })
}

fn note(kind: i32, beats: [i32; 2]) -> Value {
    json!({ "type": kind, "startTime": [beats[0], 0, 1], "endTime": [beats[1], 0, 1], "positionX": 0 })
}

fn parse(text: impl ToString) -> Chart {
    Chart::parse(text.to_string().into()).unwrap()
}
