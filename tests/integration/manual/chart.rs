//! The first job of `docs/chart.md`, step by step, and the pictures of the chart editor's pages.

use egui::{Pos2, Rect};
use trowel::audio::SAMPLE_MUSIC;
use trowel::chart::model::{Lane, NoteKind, Property};
use trowel::chart::ui::{ChartEditor, KIND};
use trowel::document::Severity;
use trowel::i18n::Language;
use trowel::tr;

use super::first_job::FirstJob;
use super::open_sample;
use super::pictures::{around, take_picture};
use crate::chart::parcel::{chart_at, problems_at, text, unzip_file};
use crate::support::{Scratch, Window, confined};

#[test]
fn the_sample_can_be_pictured() {
    let scratch = Scratch::default();
    let mut window = open_sample(&scratch, &KIND, "first-light.json");
    window.click("Position in the song");
    take_picture(&mut window, "chart");
}

fn editor(window: &Window) -> &ChartEditor {
    window.editor()
}

fn press_at(window: &mut Window, point: Pos2, key: &str) {
    window.move_to(point);
    window.press(key);
}

fn make_a_package_from_a_song(language: Language) {
    let mut job = FirstJob::begin(language);
    let song = job.scratch.write("song.ogg", SAMPLE_MUSIC);
    let (_, artwork) = KIND.sample[3];
    let background = job.scratch.write("background.png", artwork);

    job.choose("menu-file", "chart-new-from-song");
    job.window.enter_path(&song);

    let apply = tr!("chart-tempo-apply");
    job.window.press("Space");
    job.window.frames(10);
    job.window.press("Space");
    let corners = [tr!("chart-tempo-title"), apply.clone()];
    let dialog = around(&job.window, &[&corners[0], &corners[1]], 16.0);
    job.take_picture("chart-first-tempo", dialog);
    job.window.click(&apply);

    job.choose("chart-kind", "chart-pick-background");
    job.window.enter_path(&background);
    // The Problems panel opened for the missing picture, and closes as soon as that is chosen.
    job.window.settle();
    job.window.frames(2);
    assert!(!job.window.shows(&trowel::tr!("hide-panel")));
    job.window.frames(30);

    let window = &mut job.window;
    window.press("Home");
    window.click(&tr!("chart-view-both"));
    for (key, x, beat) in [
        ("Q", -270.0, 1.0),
        ("W", 0.0, 1.5),
        ("E", 270.0, 2.0),
        ("R", -135.0, 3.0),
        ("R", -135.0, 4.0),
    ] {
        let point = editor(window).field_point(x, beat);
        press_at(window, point, key);
    }

    for beat in [2.0, 4.0] {
        let point = editor(window).lane_point(Property::MoveY, beat, -300.0);
        press_at(window, point.unwrap(), "R");
    }
    job.enter("-100");
    let family = tr!("chart-easing-quad");
    job.click(&tr!("chart-easing-out", number = 4, family = family));
    job.take_picture("chart-first-notes", Rect::EVERYTHING);

    job.window.press("Space");
    job.window.frames(30);
    job.window.press("Space");
    assert!(editor(&job.window).player().seconds() > 0.0);

    job.choose("chart-kind", "chart-settings");
    let details = [
        ("chart-name", "First Light"),
        ("chart-level", "EZ Lv.1"),
        ("chart-charter", "Mika"),
    ];
    for (field, value) in details {
        job.click(&tr!(field));
        job.window.press("Ctrl+A");
        job.enter(value);
    }
    let fields = [tr!("chart-name"), tr!("chart-background")];
    job.window.node(&tr!("chart-composer")).scroll_to_me();
    job.window.frames(30);
    let mut form = around(&job.window, &[&fields[0], &fields[1]], 4.0);
    form.min.x = job.window.node(&tr!("chart-credits")).rect().left() - 8.0;
    job.take_picture("chart-first-details", form.with_max_x(f32::INFINITY));

    job.window.press("Ctrl+S");
    job.accept_name();
    assert!(job.scratch.path("song.pez").exists());
    job.choose("chart-kind", "chart-export-pez");
    job.accept_name();

    let package = job.scratch.path("song.export.pez");
    let mut problems = problems_at(&package);
    problems.retain(|problem| problem.severity != Severity::Note);
    assert_eq!(problems, []);
    let (files, chart) = (unzip_file(&package), chart_at(&package));
    assert_eq!(files[&chart.meta.song], SAMPLE_MUSIC);
    assert_eq!(files[&chart.meta.background], artwork);
    for (_, value) in details {
        assert!(text(&files["info.txt"]).contains(value), "{value}");
    }
    assert_eq!(chart.tempos[0].bpm, 120.0);
    let notes = chart.lines[0].notes.iter();
    assert_eq!(
        Vec::from_iter(notes.map(|note| (
            note.kind,
            note.start_time.to_f64(),
            note.end_time.to_f64()
        ))),
        [
            (NoteKind::Tap, 1.0, 1.0),
            (NoteKind::Drag, 1.5, 1.5),
            (NoteKind::Flick, 2.0, 2.0),
            (NoteKind::Hold, 3.0, 4.0)
        ]
    );
    let rise = &chart.lines[0].events(Lane::new(0, Property::MoveY))[1];
    assert_eq!(
        (rise.start.number(), rise.end.number(), rise.easing),
        (-300.0, -100.0, 4)
    );
}

#[test]
fn the_first_job_ends_with_a_package_that_phira_loads() {
    make_a_package_from_a_song(Language::English);
}

#[test]
fn the_first_job_can_be_done_in_chinese() {
    confined("exec", || {
        make_a_package_from_a_song(Language::SimplifiedChinese);
    });
}
