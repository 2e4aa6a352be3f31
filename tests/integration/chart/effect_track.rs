//! Effects in the window: the track, the lanes of variables, the inspector and the code.

use std::path::PathBuf;

use egui::{Rect, vec2};
use serde_json::{Value, json};
use trowel::chart::model::{Chart, Property, Uniform, UniformKind};
use trowel::chart::ui::ChartEditor;

use super::effects::{gradient_parcel, video};
use super::parcel::{Parcel, codes_at};
use crate::support::{Scratch, Window, read};

fn open(scratch: &Scratch, parcel: Parcel) -> (Window, PathBuf) {
    let path = parcel.loose_in(scratch);
    let mut window = Window::open(&[&path]);
    window.press("2");
    window.settle();
    (window, path)
}

fn with_vignette() -> Parcel {
    let ramp = |start, end| json!([{ "startTime": [1, 0, 1], "endTime": [3, 0, 1], "easingType": 1, "start": start, "end": end }]);
    let vars = json!({ "extend": ramp(json!(0.0), json!(1.0)), "color": ramp(json!([0, 0, 0, 255]), json!([200, 0, 0, 55])) });
    let effect =
        json!({ "start": [1, 0, 1], "end": [3, 0, 1], "shader": "vignette", "vars": vars });
    gradient_parcel().with(
        "extra.json",
        json!({ "bpm": 60, "effects": [effect] }).to_string(),
    )
}

fn editor(window: &Window) -> &ChartEditor {
    window.editor()
}

fn clip(window: &Window, index: usize) -> Rect {
    editor(window).clip_rect(index).unwrap()
}

fn extra(window: &Window) -> Value {
    serde_json::from_str(&window.model::<Chart>().extra_text().unwrap()).unwrap()
}

fn variable(name: &str, kind: UniformKind) -> Property {
    Property::Variable(Uniform::new(name, kind))
}

/// Of a place in the preview that no handle covers.
fn colour_in_preview(window: &mut Window) -> [u8; 3] {
    window.settle();
    let point = editor(window)
        .screen_point(glam::dvec2(-300.0, 200.0))
        .unwrap();
    let [red, green, blue, _] = window
        .pixels(Rect::from_min_size(point, vec2(2.0, 2.0)))
        .get_pixel(0, 0)
        .0;
    [red, green, blue]
}

fn is_gray([red, green, blue]: [u8; 3]) -> bool {
    red.abs_diff(green) <= 2 && red.abs_diff(blue) <= 2
}

#[test]
fn an_effect_is_added_from_its_thumbnail_shown_at_once_and_saved() {
    let scratch = Scratch::default();
    let (mut window, path) = open(&scratch, gradient_parcel());
    assert!(!is_gray(colour_in_preview(&mut window)));
    window.run_from_palette("Add Effect");
    window.settle();
    let in_thumbnail = |window: &mut Window, name| {
        let tile = window.node(name).rect();
        let [red, green, blue, _] = window.pixels(tile).get_pixel(50, 30).0;
        [red, green, blue]
    };
    assert!(is_gray(in_thumbnail(&mut window, "Grayscale")));
    assert!(!is_gray(in_thumbnail(&mut window, "Pixel")));
    window.click("Grayscale");
    assert!(is_gray(colour_in_preview(&mut window)));
    window.run_from_palette("Show Effects and Videos");
    assert!(!is_gray(colour_in_preview(&mut window)));

    window.save();
    let saved: Value = serde_json::from_str(&read(&path.with_file_name("extra.json"))).unwrap();
    let effect = json!({ "start": [0, 0, 1], "end": [4, 0, 1], "shader": "grayscale" });
    assert_eq!(saved, json!({ "bpm": 60, "effects": [effect] }));
    window.press("Ctrl+Z");
    assert!(editor(&window).clip_rect(0).is_none());
}

#[test]
fn a_new_effect_covers_the_selected_passage_and_is_shown() {
    let scratch = Scratch::default();
    let (mut window, _) = open(&scratch, gradient_parcel());
    window.press("5");
    window.settle();
    let [from, to] = [1.0, 3.0].map(|beat| editor(&window).arrangement_point(Some(0), beat));
    window.drag(from, to);
    window.run_from_palette("Add Effect");
    window.settle();
    window.click("Grayscale");
    let effect = json!({ "start": [1, 0, 1], "end": [3, 0, 1], "shader": "grayscale" });
    assert_eq!(extra(&window)["effects"], json!([effect]));
    assert!(is_gray(colour_in_preview(&mut window)));
}

#[test]
fn a_clip_is_moved_resized_copied_and_deleted_with_its_events() {
    let scratch = Scratch::default();
    let (mut window, _) = open(&scratch, with_vignette());
    let before = extra(&window);
    let beat = editor(&window).ruler_point(1.0) - editor(&window).ruler_point(0.0);
    let times = |window: &Window, index: usize| {
        let effect = &extra(window)["effects"][index];
        let event = &effect["vars"]["extend"][0];
        [
            &effect["start"],
            &effect["end"],
            &event["startTime"],
            &event["endTime"],
        ]
        .map(|beat| beat[0].as_i64().unwrap())
    };
    let middle = clip(&window, 0).center();
    window.begin_drag(middle, middle + beat * 2.0);
    assert_eq!(times(&window, 0), [3, 5, 3, 5]);
    window.press("Escape");
    window.release_at(middle + beat * 2.0);
    assert_eq!(
        (extra(&window), window.document().step_count()),
        (before.clone(), 0)
    );

    window.drag(middle, middle - beat);
    let end = clip(&window, 0).right_center() - vec2(2.0, 0.0);
    window.drag(end, end + beat);
    assert_eq!(times(&window, 0), [0, 3, 0, 3]);
    window.press("Ctrl+D");
    assert_eq!(times(&window, 1), [3, 6, 3, 6]);

    let copied = window.clipboard_after(egui::Event::Copy);
    window.press("Delete");
    window.move_to(clip(&window, 0).left_center() + beat * 4.0);
    window.send(egui::Event::Paste(copied));
    window.frames(2);
    assert_eq!(times(&window, 1), [4, 7, 4, 7]);
    for _ in 0..5 {
        window.press("Ctrl+Z");
    }
    assert_eq!(extra(&window), before);
}

#[test]
fn the_selection_menu_reaches_variables_and_a_passage_closes_the_effect() {
    let scratch = Scratch::default();
    let (mut window, _) = open(&scratch, with_vignette());
    let chart_text = window.text();
    let vars = |window: &Window| extra(window)["effects"][0]["vars"].clone();
    window.click_at(clip(&window, 0).center());
    window.press("Ctrl+A");
    window.press("Alt+X");
    assert_eq!(vars(&window)["color"][0]["start"], json!([200, 0, 0, 55]));
    window.press("Ctrl+D");
    assert_eq!(vars(&window)["extend"].as_array().unwrap().len(), 2);

    let repeated = vars(&window);
    let copied = window.clipboard_after(egui::Event::Copy);
    window.press("Delete");
    assert_ne!(vars(&window), repeated);
    window.press("Shift+V");
    window.send(egui::Event::Paste(copied));
    window.frames(2);
    assert_eq!(vars(&window), repeated);

    window.press("5");
    window.press("Ctrl+A");
    window.press("2");
    let extend = variable("extend", UniformKind::Number);
    assert!(editor(&window).lane_point(extend, 2.0, 0.5).is_none());
    assert_eq!(window.text(), chart_text);
}

#[test]
fn variables_are_edited_with_the_tools_of_events_and_the_chart_is_left_alone() {
    let scratch = Scratch::default();
    let (mut window, path) = open(&scratch, with_vignette());
    let chart_text = window.text();
    window.click_at(clip(&window, 0).center());
    let point = |window: &Window, property, beat, value| {
        editor(window).lane_point(property, beat, value).unwrap()
    };
    let vars = |window: &Window| extra(window)["effects"][0]["vars"].clone();

    let extend = variable("extend", UniformKind::Number);
    window.drag(
        point(&window, extend, 3.0, 1.0),
        point(&window, extend, 3.0, 0.5),
    );
    let end = vars(&window)["extend"][0]["end"].as_f64().unwrap();
    assert!((end - 0.5).abs() < 0.03, "{end}");
    window.press("G");
    assert_eq!(vars(&window)["extend"][0]["easingType"], 2);

    window.click_at(editor(&window).ruler_point(2.0));
    window.click_at(point(
        &window,
        variable("color", UniformKind::Colour),
        1.5,
        0.0,
    ));
    window.press("K");
    assert_eq!(vars(&window)["color"][1]["start"], json!([100, 0, 0, 155]));
    window.press("J");
    assert_eq!(vars(&window)["color"].as_array().unwrap().len(), 1);
    window.press("Delete");
    window.press("Delete");
    assert!(vars(&window)["color"].is_null() && vars(&window)["extend"].is_array());

    // A variable that the file leaves out starts from the shader's default.
    window.click_at(point(
        &window,
        variable("radius", UniformKind::Number),
        2.2,
        15.0,
    ));
    window.press("A");
    assert_eq!(vars(&window)["radius"][0]["start"], 15.0);
    window.click_at(clip(&window, 0).center());
    window.click("Animate radius");
    assert_eq!(vars(&window)["radius"], 15.0);
    window.click("Reset radius");
    assert!(vars(&window)["radius"].is_null());

    window.save();
    assert_eq!(codes_at(&path), [] as [&str; 0]);
    assert_eq!(window.text(), chart_text);
    window.press("L");
    assert!(editor(&window).lane_point(extend, 1.0, 0.0).is_none());
}

#[test]
fn a_shader_reloads_as_it_is_typed_and_its_mistakes_are_named() {
    let scratch = Scratch::default();
    let (mut window, path) = open(&scratch, gradient_parcel());
    window.run_from_palette("New Shader");
    window.settle();
    assert!(window.shows("It compiles."));
    let starter = window
        .model::<Chart>()
        .shader("shader.glsl")
        .unwrap()
        .clone();

    window.press("Ctrl+End");
    window.press("ArrowUp");
    window.type_text("gl_FragColor.rgb = vec3(1.0, 0.0, blue);");
    window.settle();
    assert!(window.shows("“blue” is not declared"));
    assert_ne!(colour_in_preview(&mut window)[0], 255);
    window.press("Ctrl+Home");
    window.press("ArrowDown");
    window.press("ArrowDown");
    window.type_text("uniform float blue; // %1%");
    assert_eq!(colour_in_preview(&mut window), [255, 0, 255]);
    let blue = variable("blue", UniformKind::Number);
    assert!(editor(&window).lane_point(blue, 0.0, 0.0).is_some());

    window.save();
    assert!(read(&path.with_file_name("shader.glsl")).contains("uniform float blue;"));
    while window.document().steps_done() > 1 {
        window.press("Ctrl+Z");
    }
    assert_eq!(
        window.model::<Chart>().shader("shader.glsl"),
        Some(&starter)
    );
    assert_ne!(colour_in_preview(&mut window)[0], 255);
}

#[test]
fn the_keys_of_code_win_over_the_charts_while_a_shader_has_the_keyboard() {
    let scratch = Scratch::default();
    let (mut window, _) = open(&scratch, gradient_parcel());
    window.run_from_palette("New Shader");
    window.settle();
    window.press("Ctrl+F");
    window.type_text("gl_FragColor");
    assert!(window.shows("1 of 1"));
    window.press("Escape");
    window.press("Ctrl+Slash");
    let shader = window.model::<Chart>().shader("shader.glsl").unwrap();
    assert!(shader.contains("// gl_FragColor"), "{}", &**shader);
}

#[test]
fn a_video_is_added_and_follows_the_playhead() {
    let (scratch, elsewhere) = (Scratch::default(), Scratch::default());
    let mut chart = super::parcel::playable_chart();
    chart["judgeLineList"][0]["notes"] = json!([]);
    let (mut window, path) = open(&scratch, Parcel::of("chart.json", chart));
    let file = elsewhere.write("clip.mp4", video(&elsewhere));
    window.run_from_palette("Add Video");
    window.enter_path(&file);
    window.settle();
    assert_eq!(extra(&window)["videos"][0]["path"], "clip.mp4");
    assert!(path.with_file_name("clip.mp4").exists());
    for (beat, channel) in [(2.5, 2), (0.5, 0), (1.5, 1)] {
        window.click_at(editor(&window).ruler_point(beat));
        let colour = colour_in_preview(&mut window);
        assert!(
            colour[channel] > 240 && colour[(channel + 1) % 3] < 15,
            "{colour:?}"
        );
    }
    assert!((clip(&window, 0).right() - editor(&window).ruler_point(3.0).x).abs() < 1.0);
}

#[test]
fn an_edited_file_that_another_program_changes_is_taken_in_as_a_step() {
    let scratch = Scratch::default();
    let (mut window, path) = open(&scratch, with_vignette());
    window.click_at(clip(&window, 0).center());
    window.press("Alt+ArrowRight");
    window.save();
    window.settle();
    let ours = extra(&window);
    std::fs::write(path.with_file_name("extra.json"), r#"{"bpm": 60}"#).unwrap();
    window.wait_until("it is followed", |window| {
        window.model::<Chart>().extra.effects.is_empty()
    });
    assert!(!window.document().is_dirty());
    window.press("Ctrl+Z");
    assert_eq!(extra(&window), ours);
}

#[test]
fn a_variables_first_event_is_led_into_from_the_start_of_its_effect() {
    let scratch = Scratch::default();
    let (mut window, path) = open(&scratch, with_vignette());
    window.click_at(clip(&window, 0).center());
    let radius = variable("radius", UniformKind::Number);
    for beat in [2.0, 3.0] {
        window.move_to(editor(&window).lane_point(radius, beat, 15.0).unwrap());
        window.press("R");
    }
    window.type_text("30");
    window.press("Enter");
    let events = &extra(&window)["effects"][0]["vars"]["radius"];
    assert_eq!(events[0]["startTime"], json!([1, 0, 1]));
    assert_eq!([&events[0]["end"], &events[1]["end"]], [15.0, 30.0]);
    window.save();
    assert_eq!(codes_at(&path), [] as [&str; 0]);
}

#[test]
fn a_colour_variables_header_shows_the_colour() {
    let scratch = Scratch::default();
    let vars = json!({ "color": [124, 108, 156, 255] });
    let effect =
        json!({ "start": [1, 0, 1], "end": [3, 0, 1], "shader": "vignette", "vars": vars });
    let extra = json!({ "bpm": 60, "effects": [effect] }).to_string();
    let (mut window, _) = open(&scratch, gradient_parcel().with("extra.json", extra));
    window.run_from_palette("Next Effect");
    window.settle();
    let colour = egui::Color32::from_rgb(124, 108, 156);
    assert!(super::writing_events::headers_show(&window, colour));
}
