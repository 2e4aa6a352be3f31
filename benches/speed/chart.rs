//! Generated charts, in the window and on the command line.

use std::io::{Cursor, Write};

use egui::vec2;
use fastrand::Rng;
use serde_json::json;
use trowel::chart::model::Property;
use trowel::chart::ui::ChartEditor;
use trowel::document::disk;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::command_line::Folder;
use crate::driver::Driver;
use crate::frames::BulkGestures;
use crate::inputs::chart::{chain, chart, layers};
use crate::row::{Figure, Row, Run};
use crate::{Case, Size};

pub static CASES: &[Case] = &[
    Case {
        name: "chart/window",
        inputs: &[
            "1,000 notes and 10,000 events on 10 lines",
            "100,000 and 1,000,000 on 100",
        ],
        run: |random, size| window(random, size, size.pick(10, 100)),
    },
    Case {
        name: "chart/one-line",
        inputs: &[
            "1,000 notes and 10,000 events on one line",
            "100,000 and 1,000,000",
        ],
        run: |random, size| window(random, size, 1),
    },
    Case {
        name: "chart/everything",
        inputs: &[
            "1,000 notes and 10,000 events on one line",
            "100,000 and 1,000,000",
        ],
        run: everything,
    },
    Case {
        name: "chart/batch",
        inputs: &[
            "1,000 notes and 10,000 events on 10 lines",
            "100,000 and 1,000,000 on 100",
        ],
        run: batch,
    },
    Case {
        name: "chart/arrangement",
        inputs: &[
            "1,000 notes and 10,000 events on 10 lines",
            "100,000 and 1,000,000 on 100",
        ],
        run: arrangement,
    },
    Case {
        name: "chart/effects",
        inputs: &["200 effects of 8 events each", "ten times that"],
        run: effects,
    },
    Case {
        name: "chart/tools",
        inputs: &["1,000 notes and 10,000 events", "ten times that"],
        run: tools,
    },
    Case {
        name: "chart/fathers",
        inputs: &["a chain of 400 lines", "ten times that"],
        run: fathers,
    },
    Case {
        name: "chart/layers",
        inputs: &["a line with 3,000 layers and notes", "ten times that"],
        run: many_layers,
    },
    Case {
        name: "chart/package",
        inputs: &["a package with a video of 20 MB", "200 MB"],
        run: package,
    },
];

fn window(random: &mut Rng, size: Size, lines: usize) {
    let text = chart(random, lines, size.pick(1000, 100_000));
    let (driver, _) = &mut Driver::showing::<ChartEditor>(size, "chart.json", &text);
    driver.press("3");
    driver.settle();

    let note = driver.editor::<ChartEditor>().field_point(0.0, 1.0);
    assert!(driver.measure_drag("Drag a note", note, vec2(120.0, -40.0)));
    for (work, property, value) in [
        ("Drag an X event", Property::MoveX, 0.0),
        ("Drag a speed event", Property::Speed, 14.0),
    ] {
        let handle = driver
            .editor::<ChartEditor>()
            .lane_point(property, 2.0, value)
            .expect("it is in view");
        assert!(driver.measure_drag(work, handle, vec2(0.0, 30.0)));
        driver.press("Ctrl+Z");
        driver.settle();
    }

    driver.press("4");
    driver.press("Y");
    driver.settle();
    let handle = driver
        .editor::<ChartEditor>()
        .lane_point(Property::MoveX, 2.0, 0.0)
        .expect("it is in view");
    assert!(driver.measure_drag("Drag a path's end, upright", handle, vec2(0.0, 60.0)));
    driver.measure_zoom("Zoom the upright lanes", handle, 1000.0);
    driver.press("Y");
    driver.press("4");
    driver.settle();

    // No event ends near this beat, so each step of the drag adds one to the X and Y lists.
    driver.click(driver.editor::<ChartEditor>().ruler_point(3.5));
    let editor = driver.editor::<ChartEditor>();
    let anchor = editor.screen_point(editor.scene().lines[0].pose.position);
    let anchor = anchor.expect("the preview is drawn");
    assert!(driver.measure_drag("Drag a line in the preview", anchor, vec2(60.0, 30.0)));

    let ruler = driver.editor::<ChartEditor>().ruler_point(8.0);
    driver.measure_drag("Scrub", ruler, vec2(100.0, 0.0));
    driver.press("Space");
    let before = driver.editor::<ChartEditor>().player().seconds();
    driver.measure("Play", |_| Vec::new());
    assert!(driver.editor::<ChartEditor>().player().seconds() > before + 2.0);
    driver.press("Space");
    driver.press("F5");
    driver.measure("Play by hand", |_| Vec::new());
    driver.press("Escape");
    driver.settle();
    driver.press("Escape");
    driver.measure_zoom("Zoom the curves", ruler + vec2(0.0, 200.0), 1000.0);
    driver.measure_zoom("Zoom the notes", note, 1000.0);
    driver.measure_pan(
        "Scroll the curves",
        ruler + vec2(0.0, 200.0),
        vec2(-60.0, 0.0),
    );
    driver.measure_bulk(BulkGestures {
        shift: &|driver| _ = driver.press("Alt+ArrowUp"),
        paste: &Driver::paste,
    });
}

/// What else can be done with a whole line selected.
fn everything(random: &mut Rng, size: Size) {
    let text = chart(random, 1, size.pick(1000, 100_000));
    let (driver, _) = &mut Driver::showing::<ChartEditor>(size, "chart.json", &text);
    driver.press("3");
    driver.press("Ctrl+A");
    driver.settle();
    for (work, keys) in [
        ("Frame all", "F"),
        ("Mirror all", "X"),
        ("Change every easing", "G"),
        ("Open a batch edit", "B"),
        ("Close it", "Escape"),
        ("Open Select By", "Shift+B"),
        ("Accept it", "Enter"),
        ("Duplicate the line", "Ctrl+Shift+D"),
        ("Undo that", "Ctrl+Z"),
    ] {
        let time = driver.time_command(|driver| _ = driver.press(keys));
        driver.report_command(work, &[time]);
    }

    let (driver, _) = &mut Driver::showing::<ChartEditor>(size, "chart.json", &text);
    driver.press("3");
    driver.settle();
    let editor = driver.editor::<ChartEditor>();
    let event = editor.lane_point(Property::MoveX, 1.0, 0.0);
    for (work, from) in [
        ("Drag all notes", editor.field_point(0.0, 1.0)),
        ("Drag all events", event.expect("it is in view")),
    ] {
        driver.press("Ctrl+A");
        driver.settle();
        let dragging = driver.time_edit(|driver| driver.drag(from, from + vec2(0.0, -40.0)));
        driver.report_command(work, &[dragging]);
    }
}

fn batch(random: &mut Rng, size: Size) {
    let text = chart(random, size.pick(10, 100), size.pick(1000, 100_000));
    let (driver, _) = &mut Driver::showing::<ChartEditor>(size, "chart.json", &text);
    driver.press("3");
    driver.press("Ctrl+A");
    driver.settle();
    let opening = driver.longest_frame(|driver| _ = driver.press("B"));
    driver.report_longest_frames("Open a batch edit of a line's notes", vec![opening]);
    let version = driver.version();
    // The checks wait for the preview to end, so the window does not settle meanwhile.
    let digit = || vec![egui::Event::Text("1".to_owned())];
    let previews = (0..3).map(|_| driver.act(digit())).collect();
    assert_ne!(driver.version(), version);
    driver.report_longest_frames("Preview it", previews);
    driver.measure("Leave it open", |_| Vec::new());
    driver.press("Escape");

    // On the large chart this ends in a refusal, as the children would need too many events.
    let deletion = driver.time_command(|driver| {
        driver.press("Ctrl+P");
        driver.settle();
        driver.act(vec![egui::Event::Text("Delete Line".to_owned())]);
        driver.press("Enter");
    });
    driver.report_command("Delete a line with children", &[deletion]);
}

fn arrangement(random: &mut Rng, size: Size) {
    let text = chart(random, size.pick(10, 100), size.pick(1000, 100_000));
    let (driver, _) = &mut Driver::showing::<ChartEditor>(size, "chart.json", &text);
    driver.press("5");
    driver.settle();
    let point = |driver: &Driver, line, beat| {
        let editor = driver.editor::<ChartEditor>();
        editor.arrangement_point(Some(line), beat)
    };
    let (from, to) = (point(driver, 0, 0.2), point(driver, 9, 32.0));
    driver.drag(from, to);
    let repeat = driver.time_edit(|driver| _ = driver.press("Ctrl+D"));
    driver.report_command("Repeat eight bars of ten lines", &[repeat]);
    driver.press("Ctrl+I");
    driver.settle();
    let insert = driver.time_edit(|driver| _ = driver.press("Enter"));
    driver.report_command("Insert beats", &[insert]);
    driver.settle();
    driver.measure_drag("Select a passage", point(driver, 2, 4.0), vec2(60.0, 60.0));
    driver.measure_zoom("Zoom the arrangement", to, 1000.0);
    driver.press("F");
    driver.measure_pan("Scroll the rows", to, vec2(0.0, -12.0));
}

fn effects(random: &mut Rng, size: Size) {
    let effect = |index: usize| {
        let event = |step: usize| {
            let [start, end] = [step, step + 1].map(|step| [index + step / 2, step % 2, 2]);
            json!({ "startTime": start, "endTime": end, "start": 0, "end": 1, "easingType": 2 })
        };
        let vars = json!({ "factor": Vec::from_iter((0..8).map(event)) });
        json!({ "start": [index, 0, 1], "end": [index + 4, 0, 1], "shader": "grayscale", "vars": vars })
    };
    let effects = Vec::from_iter((0..size.pick(200, 2000)).map(effect));
    let driver = &mut Driver::new(size);
    let extra = json!({ "bpm": 120, "effects": effects }).to_string();
    driver.folder.write("extra.json", extra);
    let path = driver.folder.write("chart.json", chart(random, 10, 1000));
    driver.open::<ChartEditor>(&path);
    driver.press("2");
    driver.settle();

    let editor = driver.editor::<ChartEditor>();
    let clip = editor.clip_rect(0).expect("it is in view").center();
    let ruler = editor.ruler_point(8.0);
    assert!(driver.measure_drag("Drag an effect", clip, vec2(120.0, 0.0)));
    driver.measure_drag("Scrub", ruler, vec2(100.0, 0.0));
    driver.measure_zoom("Zoom the track", clip, 1000.0);
}

fn time_official_export(folder: &Folder) {
    let export = "convert chart.json official.json --to phigros --force";
    folder.time("export to Phigros", &Vec::from_iter(export.split(' ')));
}

fn fathers(random: &mut Rng, size: Size) {
    let (folder, lines) = (Folder::new(), size.pick(400, 4000));
    folder.write("chart.json", chain(random, lines, 0));
    time_official_export(&folder);
    folder.write("chart.json", chain(random, lines, 10));
    folder.time("with ten notes on each line", &["check", "chart.json"]);
}

fn many_layers(random: &mut Rng, size: Size) {
    let folder = Folder::new();
    folder.write("chart.json", layers(random, size.pick(3000, 30_000)));
    time_official_export(&folder);
    folder.time("the same line", &["check", "chart.json"]);
}

fn package(random: &mut Rng, size: Size) {
    let mut video = vec![0_u8; size.pick(20_000_000, 200_000_000)];
    random.fill(&mut video);
    let text = chart(random, 10, 100).into_bytes();
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in [("chart.json", text), ("clip.mp4", video)] {
        let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
        zip.start_file(name, stored).expect("room for it");
        zip.write_all(&bytes).expect("room for it");
    }
    let bytes: Vec<u8> = zip.finish().expect("room for it").into_inner();
    let driver = &mut Driver::new(size);
    let path = driver.folder.write("chart.pez", &bytes);
    driver.open::<ChartEditor>(&path);
    let (mut copies, mut saves) = (Vec::new(), Vec::new());
    for _ in 0..5 {
        copies.push(Run::of(|| {
            disk::replace(&path.with_extension("copy"), &bytes).expect("room for it");
        }));
        driver.press("Ctrl+A");
        driver.longest_frame_of_edit(|driver| _ = driver.press("X"));
        driver.settle();
        saves.push(driver.measure_save());
    }
    let copy = Row::of_runs("Baseline: write, sync and rename the file's bytes", copies);
    Row::of_runs("Save after one edit", saves)
        // At most 1.3 times as long.
        .better_than(&copy, Figure::P50, 0.77)
        .report();
    copy.report();
}

fn tools(random: &mut Rng, size: Size) {
    let folder = Folder::new();
    folder.write("chart.json", chart(random, 20, size.pick(1000, 10_000)));
    folder.time("all rules", &["check", "chart.json"]);
    folder.time(
        "export a package",
        &["convert", "chart.json", "chart.pez", "--force"],
    );
    folder.time(
        "export to Phigros",
        &[
            "convert",
            "chart.json",
            "official.json",
            "--to",
            "phigros",
            "--force",
        ],
    );
    folder.time(
        "every line at three times",
        &["sample", "chart.json", "--at", "1,30,90"],
    );
    folder.time(
        "the preview",
        &["render", "chart.json", "--at", "30", "-o", "chart.png"],
    );
    let mirror = "for _, line in ipairs(chart.lines) do for _, note in ipairs(line.notes) do \
                  note.positionX = -note.positionX end end";
    folder.time(
        "mirror every note",
        &["edit", "chart.json", "-e", mirror, "-o", "edited.json"],
    );
}
