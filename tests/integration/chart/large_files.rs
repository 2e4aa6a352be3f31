//! Large files are shown before they are read, saved in parts and imported without a text, none of
//! which may change what comes out.

use std::fs;

use serde_json::{Value, json};
use trowel::chart::edit::Edit;
use trowel::chart::model::{Beat, Chart, Event, Lane, Note, NoteKind, Property};
use trowel::chart::ui::ChartEditor;
use trowel::chart::{OFFICIAL, model};
use trowel::document::{Model, ObjectId};
use trowel::formats;

use super::{chart_json, event, note, parse, sample_text};
use crate::support::{Scratch, Window, read};

const LINES: usize = 40;

/// Over 9 MB, most of it in a key that is quick to read.
fn large_text() -> String {
    let line = json!({ "notes": [note(1, [1, 1])], "remark": "灯".repeat(80_000) });
    chart_json(vec![line; LINES].into()).to_string()
}

/// Each of its lists is long enough to be saved without being copied.
fn chart_of_long_lists() -> Value {
    let events = Vec::from_iter((0..40).map(|beat| event([beat, beat + 1], json!([0, beat]), 2)));
    let notes = Vec::from_iter((0..40).map(|beat| note(1, [beat; 2])));
    let layer = json!({ "moveXEvents": events, "moveYEvents": events });
    chart_json(vec![json!({ "eventLayers": [layer], "notes": notes }); 3].into())
}

fn add_events(chart: &mut Chart, line: usize, lane: Lane, count: i32) {
    let event = |beat: i32| {
        let [start, end] = [beat, beat + 1].map(|beat| Beat::whole(50 + beat));
        let [from, to] = [0.25, 1.0 / 3.0].map(model::Value::Number);
        Event::new(start, end, from, to)
    };
    let events = (0..count).map(event).collect();
    chart.apply(Edit::put_events(chart.lines[line].id(), lane, events));
}

fn ids(chart: &Chart) -> Vec<ObjectId> {
    let mut origins = Vec::from_iter(chart.tempos.iter().map(|tempo| tempo.origin));
    for line in &chart.lines {
        let events = line.lists().flat_map(|(_, list)| &list.events);
        origins.push(line.origin);
        origins.extend(line.layers.iter().flatten().map(|layer| layer.origin));
        origins.extend(events.map(|event| event.origin));
        origins.extend(line.notes.iter().map(|note| note.origin));
        origins.extend(line.controls.iter().flatten().map(|key| key.origin));
    }
    origins.into_iter().map(|origin| origin.id).collect()
}

#[test]
fn the_beginning_of_a_large_chart_holds_its_first_whole_lines() {
    let scratch = Scratch::default();
    let text = large_text();
    let (_, document) = formats::open_beginning(&scratch.write("chart.json", &text)).unwrap();
    let lines = &document.model::<Chart>().unwrap().lines;
    assert!((1..LINES).contains(&lines.len()));
    assert_eq!(lines[..], parse(&text).lines[..lines.len()]);

    let small = scratch.write("small.json", sample_text());
    assert!(formats::open_beginning(&small).is_none());
}

#[test]
fn keys_pressed_while_a_large_chart_is_being_read_never_save_a_part_of_it() {
    let scratch = Scratch::default();
    let path = scratch.write("chart.json", large_text());
    let mut window = Window::open(&[]);
    window.harness.state_mut().open(vec![path.clone()]);
    window.wait_until("the chart is open", |window| {
        if window.app().glimpse::<ChartEditor>().is_some() {
            assert!(window.app().document().is_none());
            window.press("Ctrl+S");
        }
        window.app().document().is_some()
    });
    window.settle();
    assert_eq!(window.model::<Chart>().lines.len(), LINES);
    assert!(read(&path) == large_text());
}

#[test]
fn a_fault_at_the_end_of_a_large_chart_is_still_reported() {
    let scratch = Scratch::default();
    let text = large_text();
    let path = scratch.write("chart.json", &text[..text.len() - 2]);
    assert!(formats::open_beginning(&path).is_some());
    let window = Window::open(&[&path]);
    assert!(window.app().editor::<ChartEditor>().is_none());
    assert_eq!(window.app().problems()[0].code, "json-truncated");
}

#[test]
fn a_save_in_parts_has_the_bytes_of_one_in_a_piece() {
    let json = chart_of_long_lists();
    for text in [format!("{json}"), format!("{json:#}")] {
        let mut chart = parse(&text);
        assert_eq!(chart.write_bytes().unwrap(), text.as_bytes());
        // The lines are one part, between the text before them and after them.
        assert_eq!(chart.write_shared().unwrap().pieces().count(), 3);
        // These come straight after an unedited list, whose last line gives them their margin.
        add_events(&mut chart, 0, Lane::new(0, Property::Rotate), 2);
        add_events(&mut chart, 1, Lane::new(0, Property::ScaleX), 2);
        add_events(&mut chart, 2, Lane::new(0, Property::MoveX), 2);
        let (parts, whole) = (chart.write_shared().unwrap(), chart.write().unwrap());
        assert!(parts.pieces().count() > 6);
        assert_eq!(parts, whole.clone().into_bytes().into());
        assert_ne!(parts, whole.replace("0.25", "0.26").into_bytes().into());
        let middle = Vec::from_iter(parts.pieces_of(5000..15_000)).concat();
        assert_eq!(middle, whole.as_bytes()[5000..15_000]);
    }
}

#[test]
fn new_text_that_is_too_long_to_keep_in_memory_is_saved_whole() {
    let indented = format!("{:#}", chart_of_long_lists()).replace("  ", &" ".repeat(40));
    let mut chart = parse(indented);
    add_events(&mut chart, 0, Lane::new(0, Property::Rotate), 5000);
    add_events(&mut chart, 1, Lane::new(1, Property::MoveX), 2);
    let whole = chart.write().unwrap();
    assert!(whole.len() > 17 << 20);
    assert!(chart.write_bytes().unwrap() == whole.as_bytes());
}

#[test]
fn a_save_notices_an_outside_change_that_keeps_the_length_and_the_time() {
    let scratch = Scratch::default();
    let text = chart_of_long_lists().to_string();
    let path = scratch.write("chart.json", &text);
    let mut window = Window::open(&[&path]);
    window.press("Ctrl+A");
    window.press("Delete");
    window.settle();
    assert!(window.document().is_dirty());

    let time = path.metadata().unwrap().modified().unwrap();
    let theirs = text.replacen("\"end\":39", "\"end\":38", 1);
    fs::write(&path, &theirs).unwrap();
    let file = fs::File::options().write(true).open(&path).unwrap();
    file.set_modified(time).unwrap();
    drop(file);
    window.press("Ctrl+S");
    window.settle();
    assert!(window.document().is_dirty());
    assert!(read(&path) == theirs);
}

/// Recovery journals, those of earlier releases too, name an import's objects by these ids.
#[test]
fn an_import_has_the_content_and_the_ids_that_it_opens_with_once_saved() {
    let official = parse(sample_text()).export(&OFFICIAL, None).unwrap();
    let official = String::from_utf8(official.unwrap().bytes.into_vec()).unwrap();
    let pec = "175\nbp 0 120\nbp 4 90\nn1 1 2 100 1 0\n# 1\n& 1\ncm 0 0 2 100 200 2\nca 1 0 255\n";
    for text in [official.as_str(), pec] {
        let mut imported = parse(text);
        let saved = parse(imported.write().unwrap());
        assert_eq!(imported, saved);
        assert_eq!(ids(&imported), ids(&saved));

        let note = Note::new(NoteKind::Flick, Beat::whole(3), 12.5);
        imported.apply(Edit::put_notes(imported.lines[0].id(), vec![note]));
        assert_eq!(parse(imported.write().unwrap()), imported);
    }
}
