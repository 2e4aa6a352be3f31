//! Charts with ten eased events for each note.

use std::fmt::Write;

use fastrand::Rng;
use serde_json::json;

const EVENTS_PER_NOTE: usize = 10;
/// The dense part starts here. Before it each list has one plain event, and each line one note, to
/// take hold of.
const FIRST_DENSE_BEAT: usize = 4;

fn line(random: &mut Rng, index: usize, lines: usize, notes: usize) -> String {
    // At 150 BPM: from two minutes to twenty, which for 100,000 notes is 83 a second.
    let beats = (notes * 3 / 100).max(300);
    let beat = |index: usize, count: usize| {
        format!(
            "[{},{},{count}]",
            FIRST_DENSE_BEAT + index * beats / count,
            index * beats % count
        )
    };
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
    let count = notes * EVENTS_PER_NOTE / lines / lists.len();
    for (name, low, high) in lists {
        let mut value: f64 = if name == "moveX" || name == "rotate" {
            0.0
        } else {
            high
        };
        let _ = write!(
            text,
            r#""{name}Events":[{{"startTime":[0,0,1],"endTime":[2,0,1],"start":{value},"end":{value}}}"#
        );
        for step in 0..count - 1 {
            let (start, end, easing) =
                (beat(step, count), beat(step + 1, count), random.u8(1..=22));
            let from = std::mem::replace(&mut value, (low + (high - low) * random.f64()).round());
            let _ = write!(
                text,
                r#",{{"startTime":{start},"endTime":{end},"start":{from},"end":{value},"easingType":{easing}}}"#
            );
        }
        text += if name == "speed" { "]" } else { "]," };
    }
    let count = notes / lines;
    let note = |kind: u8, start: &str, end: &str, x: i32| {
        format!(
            r#"{{"type":{kind},"startTime":{start},"endTime":{end},"positionX":{x},"above":1,"alpha":255,"isFake":0,"size":1.0,"speed":1.0,"visibleTime":999999.0,"yOffset":0.0}}"#
        )
    };
    text += &format!(r#"}}],"notes":[{}"#, note(1, "[1,0,1]", "[1,0,1]", 0));
    for step in 1..count {
        let kind = random.choice([1, 1, 1, 3, 4, 4, 4, 2]).unwrap_or(1);
        let [start, end] = [0, if kind == 2 { count / beats + 1 } else { 0 }]
            .map(|later| beat(step * lines + index + later * lines, notes));
        text += &format!(",{}", note(kind, &start, &end, random.i32(-600..=600)));
    }
    text + "]}"
}

pub fn chart(random: &mut Rng, lines: usize, notes: usize) -> String {
    let lines: Vec<String> = (0..lines)
        .map(|index| line(random, index, lines, notes))
        .collect();
    chart_of(&lines)
}

/// Each line hangs on the one before it, and has a note in each of its first `notes` bars.
pub fn chain(random: &mut Rng, lines: usize, notes: usize) -> String {
    let line = |index: usize| {
        let sway = |bar: usize| {
            let [start, end] = [0, 2].map(|beat| [bar * 4 + beat + index % 16 / 4, index % 4, 4]);
            json!({ "startTime": start, "endTime": end, "start": bar % 2, "end": 1 - bar % 2, "easingType": 2 })
        };
        let turn = json!({ "startTime": [0, 0, 1], "endTime": [40, 0, 1], "start": 0, "end": random.i32(-5..=5) });
        let layer =
            json!({ "moveXEvents": Vec::from_iter((0..10).map(sway)), "rotateEvents": [turn] });
        let notes = Vec::from_iter((0..notes).map(|bar| tap(bar * 16 + index % 16)));
        json!({ "father": index as i64 - 1, "eventLayers": [layer], "notes": notes }).to_string()
    };
    chart_of(&Vec::from_iter((0..lines).map(line)))
}

fn beat(quarters: usize) -> [usize; 3] {
    [quarters / 4, quarters % 4, 4]
}

fn tap(quarters: usize) -> serde_json::Value {
    let time = beat(quarters);
    json!({ "type": 1, "startTime": time, "endTime": time, "positionX": 0, "above": 1 })
}

/// One line. Each layer has a note and short events at a time of its own, and turns the line from
/// then until the end.
pub fn layers(random: &mut Rng, count: usize) -> String {
    let layer = |index: usize| {
        let mut list = |end: usize, change: f64| {
            let easing = random.u8(1..=29);
            json!([{ "startTime": beat(index), "endTime": beat(end), "start": 0, "end": change, "easingType": easing }])
        };
        let sign = if index.is_multiple_of(2) { 1.0 } else { -1.0 };
        json!({
            "moveXEvents": list(index + 3, sign * 40.0),
            "moveYEvents": list(index + 2, sign * 10.0),
            "rotateEvents": list(count + index, sign * 2.0),
            "alphaEvents": list(index + 1, sign * 100.0),
            "speedEvents": list(index + 4, 0.01),
        })
    };
    let layers = Vec::from_iter((0..count).map(layer));
    let notes = Vec::from_iter((0..count).map(tap));
    chart_of(&[json!({ "father": -1, "eventLayers": layers, "notes": notes }).to_string()])
}

fn chart_of(lines: &[String]) -> String {
    let head = r#"{"BPMList":[{"bpm":150.0,"startTime":[0,0,1]}],"META":{"RPEVersion":170,"offset":0},"judgeLineList":"#;
    format!("{head}[{}]}}", lines.join(","))
}
