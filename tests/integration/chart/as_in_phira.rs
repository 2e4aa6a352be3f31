//! The preview beside Phira. The numbers are those that Phira 0.8.2 gives for such charts at
//! 1350x900, with Inter as its font for text.

use glam::dvec2;
use image::{Rgba, RgbaImage};
use serde_json::{Value, json};
use trowel::chart::assets::Assets;
use trowel::chart::editing::events::{EventSubset, Rewrite};
use trowel::chart::model::{Beat, Chart, Lane, PhiraSettings, Property};
use trowel::chart::playback::Playback;
use trowel::chart::playback::scene::{Look, Scene};
use trowel::chart::ui::{ChartEditor, preview};
use trowel::document::Model;

use super::parcel::song;
use super::{chart_json, event, note, parse, round_speed};
use crate::support::{Scratch, Window};

fn steady(value: impl Into<Value> + Clone) -> Value {
    json!([event(
        [0, 1],
        json!([value.clone().into(), value.into()]),
        1
    )])
}

fn with(mut object: Value, more: Value) -> Value {
    object
        .as_object_mut()
        .unwrap()
        .extend(more.as_object().unwrap().clone());
    object
}

/// Visible, with notes that fall 120 units a second.
fn line(more: Value) -> Value {
    with(
        json!({ "eventLayers": [{ "alphaEvents": steady(255), "speedEvents": [round_speed([0, 1], 1.0)] }] }),
        more,
    )
}

fn chart_of(lines: Value, phira: PhiraSettings) -> Chart {
    let mut chart = parse(chart_json(lines));
    chart.phira = phira;
    chart
}

fn scene_with(line: &Value, phira: PhiraSettings, seconds: f64) -> Scene {
    Scene::at(
        &Playback::new(&chart_of(json!([line]), phira)),
        seconds,
        1.5,
    )
}

fn scene(line: &Value, seconds: f64) -> Scene {
    scene_with(line, PhiraSettings::default(), seconds)
}

/// Of each note: the height of its head, and its length.
fn extents(scene: &Scene) -> Vec<[f64; 2]> {
    scene
        .notes
        .iter()
        .map(|note| [note.pose.position.y.round(), note.length.round()])
        .collect()
}

#[test]
fn a_cover_hides_a_coming_hold_by_its_head_or_if_the_info_file_says_so_by_its_tail() {
    let speeds = [round_speed([0, 2], -1.0), round_speed([2, 3], 1.0)];
    let line = json!({ "eventLayers": [{ "speedEvents": speeds }], "notes": [note(2, [2, 6])] });
    assert!(scene(&line, 1.0).notes.is_empty());
    assert_eq!(
        extents(&scene(&line, 3.0)),
        [[0.0, 360.0]],
        "it shows once it is held"
    );
    let by_tail = PhiraSettings {
        covers_holds_by_tail: true,
        ..Default::default()
    };
    assert_eq!(extents(&scene_with(&line, by_tail, 1.0)), [[-120.0, 480.0]]);
}

#[test]
fn a_fake_note_falls_on_past_a_line_without_cover() {
    let fake = |kind, beats| with(note(kind, beats), json!({ "isFake": 1 }));
    let notes = json!([fake(1, [1, 1]), note(4, [1, 1]), fake(2, [1, 2])]);
    let uncovered = line(json!({ "isCover": 0, "notes": notes }));
    assert_eq!(extents(&scene(&uncovered, 3.0)), [[-240.0, 0.0]]);
    assert!(scene(&uncovered, 30.0).notes.is_empty());
    assert!(
        scene(&line(json!({ "notes": notes })), 3.0)
            .notes
            .is_empty()
    );
}

#[test]
fn text_colour_incline_and_paint_are_neutral_before_their_first_event() {
    let late = |key: &str, value: Value| {
        let tap = with(note(1, [4, 4]), json!({ "positionX": 100 }));
        scene(
            &line(
                json!({ "extended": { key: [event([2, 3], json!([value, value]), 1)] }, "notes": [tap] }),
            ),
            1.0,
        )
    };
    assert_eq!(
        late("textEvents", json!("Soon")).lines[0].look,
        Look::Text(String::new().into())
    );
    assert_eq!(
        late("colorEvents", json!([255, 0, 0])).lines[0].colour,
        Some([255; 3])
    );
    assert_eq!(
        late("paintEvents", json!(9)).lines[0].look,
        Look::Paint(Vec::new())
    );
    assert_eq!(
        late("inclineEvents", json!(30)).notes[0].pose.position.x,
        100.0
    );
}

#[test]
fn size_widens_notes_and_holds_and_makes_them_taller_only_if_the_info_file_says_so() {
    let notes = json!([
        with(note(1, [1, 1]), json!({ "size": 0.75 })),
        note(2, [1, 2])
    ]);
    let line = line(json!({ "sizeControl": [{ "x": 0, "easing": 1, "size": 2 }], "notes": notes }));
    let sizes = |scene: Scene| {
        Vec::from_iter(
            scene
                .notes
                .iter()
                .map(|note| [note.width, note.scale, note.length.round()]),
        )
    };
    assert_eq!(
        sizes(scene(&line, 0.0)),
        [[356.0, 1.0, 120.0], [267.0, 1.0, 0.0]]
    );
    let uniform = PhiraSettings {
        scales_notes_uniformly: true,
        ..Default::default()
    };
    assert_eq!(
        sizes(scene_with(&line, uniform, 0.0)),
        [[356.0, 2.0, 240.0], [267.0, 1.5, 0.0]]
    );
}

#[test]
fn controls_go_by_the_distance_without_the_speed_of_the_note() {
    let keys = json!([{ "x": 0, "easing": 1, "y": 0.5 }, { "x": 400, "easing": 1, "y": 0.1 }]);
    let tap = with(note(1, [1, 1]), json!({ "speed": 2, "yOffset": 80 }));
    assert_eq!(
        extents(&scene(
            &line(json!({ "yControl": keys, "notes": [tap] })),
            0.0
        )),
        [[232.0, 0.0]]
    );
}

#[test]
fn a_line_has_the_length_of_the_info_file_and_half_of_that_with_scale_events() {
    let reach = |line: Value, line_length: f64| {
        let scene = scene_with(
            &line,
            PhiraSettings {
                line_length,
                ..Default::default()
            },
            0.0,
        );
        let Look::Plain(size) = scene.lines[0].look else {
            panic!("the line is not plain")
        };
        size.x * scene.lines[0].scale.x / 2.0
    };
    let scaled = line(json!({ "extended": { "scaleXEvents": steady(0.2) } }));
    assert_eq!(
        [
            reach(line(json!({})), 6.0),
            reach(line(json!({})), 0.5),
            reach(scaled, 6.0)
        ],
        [4050.0, 337.5, 405.0]
    );
}

#[test]
fn a_texture_comes_before_text_and_a_line_that_carries_the_hud_shows_no_notes() {
    let both = line(json!({ "Texture": "a.png", "extended": { "textEvents": steady("Words") } }));
    assert!(matches!(scene(&both, 0.0).lines[0].look, Look::Texture(..)));
    let attached = scene(
        &line(json!({ "attachUI": "name", "notes": [note(1, [1, 1])] })),
        0.0,
    );
    assert_eq!((attached.notes.len(), attached.score.total), (0, 1));
}

#[test]
fn the_chart_stands_at_its_first_moment_until_its_offset() {
    assert_eq!(
        extents(&scene(&line(json!({ "notes": [note(1, [1, 1])] })), -0.5)),
        [[120.0, 0.0]]
    );
}

fn overlapping(key: &str) -> Chart {
    let events = [
        event([0, 4], json!([0, 40]), 5),
        event([2, 6], json!([100, 500]), 1),
        event([3, 5], json!([-50, -70]), 1),
        event([8, 9], json!([7, 9]), 1),
    ];
    parse(chart_json(json!([{ "eventLayers": [{ key: events }] }])))
}

fn values(chart: &Chart, property: Property) -> [f64; 5] {
    let playback = Playback::new(chart);
    [3.0, 4.0, 5.5, 7.0, 8.5]
        .map(|seconds| (playback.lines()[0].sum(property, seconds) * 1e6).round() / 1e6)
}

#[test]
fn of_overlapping_events_the_earlier_runs_to_its_end_and_cutting_it_keeps_that() {
    let chart = overlapping("moveXEvents");
    assert_eq!(
        values(&chart, Property::MoveX),
        [22.5, 300.0, 450.0, -70.0, 8.0]
    );
    let playback = Playback::new(&chart);
    let lane = Lane::new(0, Property::MoveX);
    let first = EventSubset::such_that(&playback.lines()[0], lane, |event| {
        event.start_time == Beat::ZERO
    })
    .unwrap();
    let all = EventSubset::such_that(&playback.lines()[0], lane, |_| true).unwrap();
    for rewrite in [
        first.split(Beat::ratio(7, 2)),
        first.bake(1),
        all.bake(1),
        all.trim_overlaps(),
    ] {
        let mut cut = chart.clone();
        cut.apply(Rewrite::edit(vec![rewrite]).unwrap());
        assert_eq!(
            values(&cut, Property::MoveX),
            values(&chart, Property::MoveX)
        );
    }

    let speeds = Playback::new(&overlapping("speedEvents"));
    assert!((speeds.lines()[0].floor(7.0) - (160.0 / 3.0 + 800.0 - 70.0)).abs() < 1e-6);
}

#[test]
fn the_info_file_decides_whether_speed_is_eased_also_after_an_edit() {
    let mut chart = parse(chart_json(
        json!([{ "eventLayers": [{ "speedEvents": [event([0, 1], json!([0, 12]), 9)] }] }]),
    ));
    let mut playback = Playback::new(&chart);
    for (version, eases_speed, floor) in [
        (170, Some(false), 6.0),
        (170, None, 3.0),
        (150, Some(true), 4.0),
        (150, None, 6.0),
    ] {
        chart.meta.rpe_version = Some(version);
        chart.phira.eases_speed = eases_speed;
        playback.update(&chart);
        assert!(
            (playback.lines()[0].floor(1.0) - floor).abs() < 1e-4,
            "{version}, {eases_speed:?}"
        );
    }
}

#[test]
fn the_play_area_is_no_wider_than_the_info_file_says_and_can_be_forced() {
    let sizes = |aspect_ratio: f64, forces_aspect_ratio: bool, screen: f64| {
        let chart = chart_of(
            json!([]),
            PhiraSettings {
                aspect_ratio,
                forces_aspect_ratio,
                ..Default::default()
            },
        );
        let scene = Scene::at(&Playback::new(&chart), 0.0, screen);
        [scene.size.round(), scene.screen_size.round()]
    };
    assert_eq!(sizes(16.0 / 9.0, false, 1.5), [dvec2(1350.0, 900.0); 2]);
    assert_eq!(
        sizes(16.0 / 9.0, false, 21.0 / 9.0),
        [dvec2(1600.0, 900.0), dvec2(2100.0, 900.0)]
    );
    assert_eq!(
        sizes(2.0, true, 1.5),
        [dvec2(1800.0, 900.0), dvec2(1800.0, 1200.0)]
    );
}

#[test]
fn the_window_previews_by_the_info_file_and_follows_a_change_to_it_at_once() {
    let scratch = Scratch::default();
    scratch.write("info.yml", "aspectRatio: 2.0\n");
    let mut window = Window::open(&[&scratch.write(
        "chart.json",
        chart_json(json!([line(json!({}))])).to_string(),
    )]);
    let width = |window: &Window| window.editor::<ChartEditor>().scene().size.x;
    assert_eq!(width(&window), 1350.0);
    window.click("Phira");
    window.node("Force ratio").scroll_to_me();
    window.settle();
    window.click("Force ratio");
    assert_eq!(width(&window), 1800.0);
    window.press("Ctrl+Z");
    assert_eq!(width(&window), 1350.0);
}

/// With a white background and a song of ten seconds at hand, for a chart that names them.
fn picture_of(chart: &Chart, seconds: f64) -> RgbaImage {
    let scratch = Scratch::default();
    RgbaImage::from_pixel(30, 20, Rgba([255; 4]))
        .save(scratch.path("white.png"))
        .unwrap();
    scratch.write("song.wav", song(10));
    preview::render_picture(
        chart,
        &Assets::of(chart, Some(&scratch.path("chart.json"))),
        None,
        seconds,
    )
    .unwrap()
    .0
}

/// Of what is bright within a box: left, top, right and bottom.
#[track_caller]
fn assert_ink(
    picture: &RgbaImage,
    [left, top, right, bottom]: [u32; 4],
    expected: [u32; 4],
    slack: u32,
) {
    let points = (left..right).flat_map(|x| (top..bottom).map(move |y| (x, y)));
    let bright = points.filter(|&(x, y)| picture.get_pixel(x, y)[0] > 110);
    let ink = bright.fold(
        [u32::MAX, u32::MAX, 0, 0],
        |[left, top, right, bottom], (x, y)| {
            [left.min(x), top.min(y), right.max(x + 1), bottom.max(y + 1)]
        },
    );
    assert!(
        (0..4).all(|side| ink[side].abs_diff(expected[side]) <= slack),
        "{ink:?} is not {expected:?}"
    );
}

#[test]
fn the_background_is_dimmed_within_the_play_area_which_lines_do_not_leave() {
    let mut chart = chart_of(json!([line(json!({}))]), PhiraSettings::default());
    chart.meta.background = "white.png".to_owned();
    let levels = |chart: &Chart| {
        let picture = picture_of(chart, 0.0);
        [(675, 300), (100, 300), (100, 450)].map(|(x, y)| picture.get_pixel(x, y)[0].div_ceil(4))
    };
    assert_eq!(levels(&chart), [18, 18, 64]);
    chart.phira = PhiraSettings {
        background_dim: 0.2,
        aspect_ratio: 1.0,
        ..Default::default()
    };
    assert_eq!(levels(&chart), [36, 45, 45]);
}

#[test]
fn the_hud_and_line_text_lie_where_they_do_in_phira() {
    let text = |words: &str, x: i32| json!({ "eventLayers": [{ "alphaEvents": steady(255), "moveXEvents": steady(x) }], "extended": { "textEvents": steady(words) } });
    let mut chart = chart_of(
        json!([text("HHHH", 0), text("HHHHHH\nHH\nHHHH", -400)]),
        PhiraSettings::default(),
    );
    chart.meta.song = "song.wav".to_owned();
    chart.meta.name = "HH".to_owned();
    let picture = picture_of(&chart, 4.0);
    assert_ink(&picture, [0, 0, 1350, 12], [0, 0, 542, 9], 1);
    assert_ink(&picture, [0, 15, 200, 200], [25, 31, 56, 64], 1);
    assert_ink(&picture, [1000, 15, 1350, 200], [1140, 23, 1328, 55], 2);
    assert_ink(&picture, [0, 800, 400, 900], [21, 858, 53, 876], 2);
    assert_ink(&picture, [500, 300, 900, 600], [612, 438, 738, 473], 2);
    assert_ink(&picture, [100, 300, 500, 600], [179, 384, 371, 527], 2);

    let layers = json!([{ "alphaEvents": steady(255), "rotateEvents": steady(-90), "moveYEvents": steady(-100) }]);
    let turned = chart_of(
        json!([{ "attachUI": "pause", "eventLayers": layers }]),
        PhiraSettings::default(),
    );
    assert_ink(
        &picture_of(&turned, 0.0),
        [0, 15, 200, 200],
        [25, 101, 58, 132],
        1,
    );
}
