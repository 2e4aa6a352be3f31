//! What long sessions leave behind, in memory and in the recovery journal.

use std::time::Instant;

use egui::{Event, pos2};
use fastrand::Rng;
use trowel::chart::edit::Edit;
use trowel::chart::model::{Beat, Chart, Note, NoteKind};
use trowel::chart::ui::ChartEditor;
use trowel::document::journal::Header;
use trowel::document::{AnyDocument, Document};
use trowel::script::ui::ScriptEditor;
use trowel::stage::FIXED_STEP_SECONDS;

use crate::command_line::Folder;
use crate::driver::{Driver, key};
use crate::heap::grown_bytes;
use crate::inputs::chart::chart;
use crate::inputs::script::{BOUNCING, crowd, long_script, staged};
use crate::row::{Figure, Row};
use crate::{Case, Size};

pub static CASES: &[Case] = &[
    Case {
        name: "memory/edits",
        inputs: &["1,000 edits in the window", "10,000"],
        run: edits,
    },
    Case {
        name: "memory/reloads",
        inputs: &["100 reloads", "1,000"],
        run: reloads,
    },
    Case {
        name: "recovery",
        inputs: &["a chart of 1 MB", "11 MB"],
        run: recovery,
    },
];

/// Whatever is kept for each round beyond this is more than the round's own edit.
const MOST_BYTES_AN_EDIT: f64 = 2048.0;
/// Less than any document or script, but enough for caches that are still filling.
const MOST_BYTES_A_RELOAD: f64 = 256.0;

/// Times the rounds, and sees how the heap grows over the second half of them, by when caches have
/// filled.
fn report_growth(
    work: &str,
    rounds: usize,
    most_bytes: Option<f64>,
    mut round: impl FnMut(usize) -> std::time::Duration,
) {
    let mut halfway = 0.0;
    let row = Row::sampled(work, rounds, |number| {
        if number == rounds / 2 {
            halfway = grown_bytes();
        }
        round(number)
    });
    let each = (grown_bytes() - halfway).max(0.0) / (rounds / 2) as f64;
    most_bytes
        .into_iter()
        .fold(row, |row, most| {
            row.judged(
                &format!("keeps {each:.0} bytes each, at most {most}"),
                each <= most,
            )
        })
        .report();
}

fn edits(random: &mut Rng, size: Size) {
    let (rounds, most) = (
        size.pick(1000, 10_000),
        size.pick(None, Some(MOST_BYTES_AN_EDIT)),
    );
    let mut driver = Driver::new(size);
    driver.open::<ChartEditor>(&driver.folder.write("chart.json", chart(random, 10, 100)));
    driver.press("N");
    let version = driver.version();
    report_growth("Nudge a note", rounds, most, |round| {
        driver.frame(key(["Alt+ArrowLeft", "Alt+ArrowRight"][round % 2]))
    });
    assert!(driver.version() >= version + rounds as u64);

    driver.open::<ScriptEditor>(&driver.folder.write("short.lua", long_script(random, 20)));
    driver.click(pos2(1100.0, 200.0));
    let events = |round: usize| {
        if round.is_multiple_of(2) {
            vec![Event::Text(" ".into())]
        } else {
            key("Backspace")
        }
    };
    report_growth("Type in a running script", rounds, most, |round| {
        driver.frame(events(round))
    });
    assert!(driver.version() >= rounds as u64);
}

fn reloads(random: &mut Rng, size: Size) {
    let (rounds, most) = (
        size.pick(100, 1000),
        size.pick(None, Some(MOST_BYTES_A_RELOAD)),
    );
    let mut stage = staged(crowd(random, 100, "a.lua"), BOUNCING);
    report_growth("Reload a script of 100 entities", rounds, most, |round| {
        let began = Instant::now();
        stage.set_draft("a.lua", Some(&format!("local round = {round} {BOUNCING}")));
        assert!(stage.reload("a.lua"));
        stage.advance(FIXED_STEP_SECONDS);
        stage.log().take();
        began.elapsed()
    });
    let mut open = || Document::<Chart>::open(chart(random, 10, 100).into()).expect("a chart");
    let mut document = open();
    report_growth("Reload a chart that changed on disk", rounds, most, |_| {
        let (fresh, began) = (open(), Instant::now());
        document.reload(Box::new(fresh));
        began.elapsed()
    });
}

fn recovery(random: &mut Rng, size: Size) {
    let (folder, text) = (Folder::new(), chart(random, 20, size.pick(1000, 10_000)));
    let mut document = Document::<Chart>::open(text.into()).expect("a chart");
    let header = Header {
        format: "rpe".to_owned(),
        title: String::new(),
        path: None,
        fingerprint: None,
    };
    document.journal().keep_in(folder.path(), header);
    let mut edit = |round: usize| {
        let (began, note) = (
            Instant::now(),
            Note::new(NoteKind::Tap, Beat::whole(round as i32), 0.0),
        );
        document.apply(
            String::new(),
            Edit::put_notes(document.model().lines[0].id(), vec![note]),
        );
        assert!(document.journal().flush());
        began.elapsed()
    };
    Row::sampled(
        "The first edit, until it and a copy of the file are on disk",
        1,
        &mut edit,
    )
    .report();
    Row::sampled("A later edit, until it is on disk", 200, edit)
        .growing_at_most(Figure::P50, 2.0)
        .report();
}
