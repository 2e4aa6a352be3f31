//! What effects, videos and fonts do to the pixels of a frame.

use std::f64::consts::PI;
use std::io::Cursor;
use std::path::Path;
use std::process::Command;

use glam::{DVec2, dvec2};
use image::{ImageFormat, Rgb, RgbImage, RgbaImage};
use serde_json::{Value, json};
use trowel::chart::assets::Assets;
use trowel::chart::ui::preview::Studio;
use trowel::ffmpeg::Ffmpeg;

use super::event;
use super::parcel::{Parcel, chart_at, playable_chart};
use crate::support::{Scratch, trowel};

const SIZE: [u32; 2] = [360, 240];
/// Shares of the screen from its bottom left, away from the HUD.
const PLACES: [DVec2; 4] = [
    dvec2(0.25, 0.3),
    dvec2(0.7, 0.35),
    dvec2(0.4, 0.7),
    dvec2(0.8, 0.65),
];
const CENTRE: DVec2 = DVec2::splat(0.5);
/// Turns shares of the screen into screen widths.
const SHAPE: DVec2 = dvec2(1.0, 2.0 / 3.0);
pub const PREAMBLE: &str = "#version 100\nprecision mediump float;\nvarying vec2 uv;\n";

/// A chart whose screen gets redder and bluer to the right, and greener upwards. A pixel's colour
/// therefore says where an effect has taken it from.
pub fn gradient_parcel() -> Parcel {
    let level =
        |at: u32, whole: u32| ((f64::from(at) + 0.5) / f64::from(whole) * 255.0).round() as u8;
    let gradient = RgbImage::from_fn(270, 180, |x, y| {
        Rgb([level(x, 270), level(179 - y, 180), level(x, 270)])
    });
    let mut png = Cursor::new(Vec::new());
    gradient.write_to(&mut png, ImageFormat::Png).unwrap();
    let steady = |value: i32| json!([event([0, 1], json!([value, value]), 1)]);
    let mut chart = playable_chart();
    chart["judgeLineList"] = json!([{
        "Name": "", "Texture": "gradient.png", "isCover": 1,
        "eventLayers": [{ "alphaEvents": steady(255) }],
        "extended": { "scaleXEvents": steady(5), "scaleYEvents": steady(5) },
    }]);
    Parcel::of("chart.json", chart).with("gradient.png", png.into_inner())
}

/// From second 0 to second 2.
fn effect(shader: &str, vars: Value) -> Value {
    json!({ "start": [0, 0, 1], "end": [2, 0, 1], "shader": shader, "vars": vars })
}

struct Frame {
    picture: RgbaImage,
    gaps: String,
}

impl Frame {
    fn at(&self, place: DVec2) -> [f64; 3] {
        let (width, height) = self.picture.dimensions();
        let pixel = dvec2(place.x, 1.0 - place.y) * dvec2(width.into(), height.into());
        let [red, green, blue, alpha] = self.picture.get_pixel(pixel.x as u32, pixel.y as u32).0;
        assert_eq!(alpha, 255);
        [red, green, blue].map(|level| f64::from(level) / 255.0)
    }

    #[track_caller]
    fn assert_at(&self, place: DVec2, expected: [f64; 3]) {
        let found = self.at(place);
        let is_near = (0..3).all(|at| (found[at] - expected[at].clamp(0.0, 1.0)).abs() < 0.012);
        assert!(
            is_near,
            "at {place}: {found:?} and not {expected:?}. {}",
            self.gaps
        );
    }

    #[track_caller]
    fn assert_everywhere(&self, expected: impl Fn(DVec2) -> [f64; 3]) {
        for place in PLACES {
            self.assert_at(place, expected(place));
        }
    }
}

fn gradient(place: DVec2) -> [f64; 3] {
    [place.x, place.y, place.x]
}

fn frames_of<const N: usize>(path: &Path, size: [u32; 2], times: [f64; N]) -> [Frame; N] {
    let chart = chart_at(path);
    let mut studio = Studio::new(&chart, &Assets::of(&chart, Some(path)), size).unwrap();
    times.map(|seconds| {
        let mut picture = RgbaImage::new(size[0], size[1]);
        studio.draw(seconds).unwrap();
        studio.offscreen().read(&mut picture).unwrap();
        let gaps = Vec::from_iter(studio.gaps().iter().map(ToString::to_string)).join("\n");
        Frame { picture, gaps }
    })
}

fn frames<const N: usize>(parcel: Parcel, effects: Value, times: [f64; N]) -> [Frame; N] {
    let scratch = Scratch::default();
    let parcel = parcel.with(
        "extra.json",
        json!({ "bpm": 60, "effects": effects }).to_string(),
    );
    frames_of(&parcel.zipped_in(&scratch), SIZE, times)
}

fn frame(shader: &str, vars: Value) -> Frame {
    let [frame] = frames(gradient_parcel(), json!([effect(shader, vars)]), [1.0]);
    frame
}

#[test]
fn chromatic_takes_red_from_one_side_and_blue_from_the_other() {
    frame("chromatic", json!({ "power": 0.3 })).assert_everywhere(|place| {
        let reach = (place.x - 0.5) * 0.3;
        [place.x - reach, place.y, place.x + reach]
    });
}

#[test]
fn circle_blur_takes_the_brightest_pixel_in_reach() {
    let blurred = frame("circleBlur", json!({ "size": 12 }));
    let pixels = dvec2(360.0, 240.0);
    blurred.assert_everywhere(|place| {
        let uphill = (place * dvec2(2.0, 1.0) / pixels).normalize();
        gradient(place + uphill * 12.0 / pixels)
    });
}

#[test]
fn fisheye_bends_the_radius_either_way() {
    let corner = SHAPE.length() / 2.0;
    for power in [0.4, -0.1] {
        let bend = PI * power / corner;
        frame("fisheye", json!({ "power": power })).assert_everywhere(|place| {
            let radius = ((place - CENTRE) * SHAPE).length();
            let edge = SHAPE.y / 2.0;
            let bent = if power > 0.0 {
                corner * (bend * radius).tan() / (bend * corner).tan()
            } else {
                edge * (10.0 * bend * radius).atan() / (10.0 * bend * edge).atan()
            };
            gradient(CENTRE + (place - CENTRE) * bent / radius)
        });
    }
}

#[test]
fn glitch_shifts_whole_rows_and_parts_their_colours_only_while_it_is_active() {
    let vars = |rate| json!({ "rate": rate, "power": 0.2, "blockCount": 10, "colorRate": 0.05 });
    frame("glitch", vars(0)).assert_everywhere(gradient);
    let torn = frame("glitch", vars(1));
    let shifts = [0.25, 0.35, 0.45, 0.55, 0.65, 0.75].map(|y| {
        let shift = torn.at(dvec2(0.5, y))[0] - 0.55;
        let place = dvec2(0.3, y + 0.03);
        torn.assert_at(place, [0.35 + shift, place.y, 0.25 + shift]);
        shift
    });
    assert!(shifts.iter().all(|shift| shift.abs() < 0.11), "{shifts:?}");
    assert!(
        shifts.iter().any(|shift| (shift - shifts[0]).abs() > 0.03),
        "{shifts:?}"
    );
}

fn luma([red, green, blue]: [f64; 3]) -> f64 {
    0.299 * red + 0.587 * green + 0.114 * blue
}

#[test]
fn grayscale_mixes_towards_luma_as_its_events_say_and_its_end_is_excluded() {
    let ramp = json!([{ "startTime": [1, 0, 1], "endTime": [1, 1, 2], "start": 0.5, "end": 1, "easingType": 1 }]);
    let effects = json!([effect("grayscale", json!({ "factor": ramp }))]);
    let frames = frames(gradient_parcel(), effects, [0.75, 1.25, 1.9, 2.0]);
    // Before its first event the curve runs backwards.
    for (frame, factor) in frames.iter().zip([0.25, 0.75, 1.0, 0.0]) {
        frame.assert_everywhere(|place| {
            gradient(place).map(|level| level + (luma(gradient(place)) - level) * factor)
        });
    }
}

#[test]
fn noise_scatters_pixels_and_holds_still_unless_its_seed_changes() {
    let scattering = |seed| json!([effect("noise", json!({ "power": 0.2, "seed": seed }))]);
    let [early, late] = frames(gradient_parcel(), scattering(81), [0.5, 1.5]);
    let [other] = frames(gradient_parcel(), scattering(82), [0.5]);
    let row = |frame: &Frame| {
        let places = (100..260).map(|x| dvec2((f64::from(x) + 0.5) / 360.0, 0.5));
        Vec::from_iter(places.map(|place| frame.at(place)[0] - place.x))
    };
    let shifts = row(&early);
    assert!(shifts.iter().all(|shift| shift.abs() < 0.105));
    assert!(shifts.iter().any(|shift| *shift > 0.08) && shifts.iter().any(|shift| *shift < -0.08));
    assert_eq!(shifts, row(&late));
    assert_ne!(shifts, row(&other));
}

#[test]
fn pixel_rounds_to_the_nearest_point_of_its_grid() {
    let cell = dvec2(40.0 / 360.0, 40.0 / 240.0);
    frame("pixel", json!({ "size": 40 }))
        .assert_everywhere(|place| gradient((place / cell).round() * cell));
}

#[test]
fn radial_blur_averages_samples_on_the_way_to_its_centre() {
    let vars = json!({ "power": 0.1, "sampleCount": 5, "centerX": 0.2, "centerY": 0.9 });
    frame("radialBlur", vars).assert_everywhere(|place| gradient(place.lerp(dvec2(0.2, 0.9), 0.2)));
}

#[test]
fn shockwave_bends_and_brightens_its_ring_alone() {
    let wave = frame("shockwave", json!({ "progress": 0.25, "width": 0.1 }));
    wave.assert_at(dvec2(0.55, 0.5), gradient(dvec2(0.55, 0.5)));
    wave.assert_at(dvec2(0.1, 0.5), gradient(dvec2(0.1, 0.5)));
    let radius = 0.5 - 100.5 / 360.0;
    let beyond: f64 = radius - 0.25;
    let strength = (1.0 - (beyond * 10.0).abs().powf(0.8)) / (40.0 * 0.25 * radius);
    let source = dvec2(0.5 - radius - beyond * strength, 0.5);
    wave.assert_at(
        dvec2(0.5 - radius, 0.5),
        gradient(source).map(|level| level * (1.0 + strength)),
    );
}

#[test]
fn vignette_fades_the_edges_into_its_colour() {
    let vars = json!({ "color": [255, 0, 51, 255], "extend": 1.5 });
    frame("vignette", vars).assert_everywhere(|place| {
        let share = ((place * (1.0 - place)).element_product() * 15.0).powf(1.5);
        let (edge, picture) = ([1.0, 0.0, 0.2], gradient(place));
        [0, 1, 2].map(|at| edge[at] + (picture[at] - edge[at]) * share)
    });
}

fn painting(colour: &str) -> String {
    format!("{PREAMBLE}void main() {{ gl_FragColor = vec4({colour}, 1.0); }}")
}

#[test]
fn ordinary_effects_spare_the_hud_and_the_margins_and_global_ones_come_last() {
    let parcel = gradient_parcel()
        .with("red.glsl", painting("1.0, 0.0, 0.0"))
        .with("info.yml", "aspectRatio: 1.0\n");
    let mut late_gray = effect("grayscale", json!({}));
    (late_gray["global"], late_gray["start"]) = (json!(true), json!([1, 0, 1]));
    let effects = json!([late_gray, effect("/red.glsl", json!({}))]);
    let [red, gray] = frames(parcel, effects, [0.5, 1.5]);
    // The HUD's bar of progress is white at 0.6.
    let (bar, margin) = (dvec2(0.2, 0.997), dvec2(0.05, 0.5));
    red.assert_at(CENTRE, [1.0, 0.0, 0.0]);
    red.assert_at(bar, [1.0, 0.6, 0.6]);
    red.assert_at(margin, [0.7 * 200.0 / 255.0; 3]);
    gray.assert_at(CENTRE, [0.299; 3]);
    gray.assert_at(bar, [luma([1.0, 0.6, 0.6]); 3]);
}

#[test]
fn a_custom_shader_gets_what_phira_gives_it() {
    let code = format!(
        "{PREAMBLE}uniform sampler2D screenTexture;
uniform vec2 screenSize;
uniform float time;
uniform float lift; // %0.25%
uniform vec2 shift; // %0, 0%
uniform vec4 tint; // %0, 0, 0, 0%
vec4 read(sampler2D texture, vec2 at) {{ return texture2D(texture, at + shift); }}
void main() {{
    vec4 sample = read(screenTexture, gl_FragCoord.xy / screenSize);
    gl_FragColor = vec4(sample.r, uv.y * time, lift + tint.a, 0.0);
}}"
    );
    let shift = json!([{ "startTime": [0, 0, 1], "endTime": [1, 0, 1], "start": [0, 0], "end": [0.2, 0], "easingType": 1 }]);
    let vars = json!({ "shift": shift, "tint": [0, 0, 0, 51], "time": 9 });
    let parcel = gradient_parcel().with("fx/a.glsl", code);
    let [frame] = frames(parcel, json!([effect("/fx/a.glsl", vars)]), [0.5]);
    frame.assert_everywhere(|place| [place.x + 0.1, place.y * 0.5, 0.45]);
}

#[test]
fn a_shader_that_is_broken_or_never_ends_costs_only_its_own_effect() {
    let endless = "void main() { float x = uv.x; while (x > -1.0) { for (;;) { x += 1.0; } } gl_FragColor = vec4(x); }";
    let deep = format!(
        "void main() {{ float x = uv.x; gl_FragColor = vec4({}x); }}",
        "x + ".repeat(900)
    );
    let parcel = gradient_parcel()
        .with("broken.glsl", painting("oops"))
        .with("endless.glsl", format!("{PREAMBLE}{endless}"))
        .with("deep.glsl", format!("{PREAMBLE}{deep}"));
    let names = [
        "/broken.glsl",
        "/endless.glsl",
        "/deep.glsl",
        "/gone.glsl",
        "grayscale",
    ];
    let [frame] = frames(
        parcel,
        json!(names.map(|name| effect(name, json!({})))),
        [1.0],
    );
    frame.assert_everywhere(|place| [luma(gradient(place)); 3]);
    for cause in [
        "broken.glsl: line 4",
        "endless.glsl: ",
        "never ends",
        "deep.glsl: ",
    ] {
        assert!(frame.gaps.contains(cause), "{}", frame.gaps);
    }
}

/// Square, a second each of red, green and blue.
pub fn video(scratch: &Scratch) -> Vec<u8> {
    let path = scratch.path("made.mp4");
    let colours = "color=red:s=64x64:r=10:d=1[r];color=lime:s=64x64:r=10:d=1[g];\
        color=blue:s=64x64:r=10:d=1[b];[r][g][b]concat=n=3";
    let made = Command::new(Ffmpeg::find(None).unwrap().program())
        .args([
            "-loglevel",
            "error",
            "-f",
            "lavfi",
            "-i",
            colours,
            "-pix_fmt",
            "yuv420p",
        ])
        .arg(&path)
        .status();
    assert!(made.unwrap().success());
    std::fs::read(path).unwrap()
}

#[test]
fn a_video_plays_once_from_its_beat_in_any_order_of_frames() {
    let scratch = Scratch::default();
    let videos = json!([
        { "path": "v.mp4", "time": [1, 0, 1], "scale": "inside", "dim": 0.5 },
        { "path": "v.mp4", "time": [5, 0, 1], "alpha": 0.5 },
        { "path": "text.mp4", "time": [9, 0, 1] },
    ]);
    let mut chart = playable_chart();
    chart["judgeLineList"] = json!([]);
    let parcel = Parcel::of("chart.json", chart)
        .with("v.mp4", video(&scratch))
        .with("text.mp4", "no video")
        .with(
            "extra.json",
            json!({ "bpm": 60, "videos": videos }).to_string(),
        );
    let [before, blue, red, green, after, faint] = frames_of(
        &parcel.zipped_in(&scratch),
        SIZE,
        [0.5, 3.5, 1.5, 2.5, 4.5, 5.5],
    );
    let ground = 0.28 * 200.0 / 255.0;
    let side = dvec2(0.08, 0.5);
    before.assert_at(CENTRE, [ground; 3]);
    red.assert_at(CENTRE, [0.5, 0.0, 0.0]);
    red.assert_at(side, [0.0; 3]);
    green.assert_at(CENTRE, [0.0, 0.5, 0.0]);
    blue.assert_at(CENTRE, [0.0, 0.0, 0.5]);
    after.assert_at(CENTRE, [ground; 3]);
    faint.assert_at(side, [0.5 + ground / 2.0, ground / 2.0, ground / 2.0]);
    assert!(faint.gaps.starts_with("text.mp4: "), "{}", faint.gaps);
}

#[test]
fn text_is_set_in_the_charts_own_font_and_a_file_that_is_none_is_named() {
    let mut chart = playable_chart();
    let text = |second: i32, font: &str| {
        let mut event = event([second, second + 1], json!(["iiiiiiii", "iiiiiiii"]), 1);
        event["font"] = json!(font);
        event
    };
    chart["judgeLineList"] = json!([{
        "eventLayers": [{ "alphaEvents": [event([0, 1], json!([255, 255]), 1)] }],
        "extended": { "textEvents": [text(0, ""), text(1, "mono.ttf"), text(2, "cut.ttf")] },
    }]);
    let font = include_bytes!("../../../assets/fonts/JetBrainsMono-Regular.ttf");
    let scratch = Scratch::default();
    let parcel = Parcel::of("chart.json", chart)
        .with("mono.ttf", font)
        .with("cut.ttf", &font[..8]);
    let frames = frames_of(&parcel.loose_in(&scratch), SIZE, [0.5, 1.5, 2.5]);
    let [usual, mono, cut] = frames.each_ref().map(|frame| {
        let is_lit = |x: &u32| (110..130).any(|y| frame.picture.get_pixel(*x, y)[0] > 128);
        (0..360).rfind(is_lit).unwrap() - (0..360).find(is_lit).unwrap()
    });
    assert!(mono > 2 * usual && cut == usual, "{usual} {mono} {cut}");
    assert!(frames[2].gaps.contains("cut.ttf"), "{}", frames[2].gaps);
}

#[test]
fn render_plays_the_effects() {
    let scratch = Scratch::default();
    let extra = json!({ "bpm": 60, "effects": [effect("grayscale", json!({}))] });
    let path = gradient_parcel()
        .with("extra.json", extra.to_string())
        .loose_in(&scratch);
    let output = scratch.path("out.png");
    let outcome = trowel(&[&"render", &path, &"-o", &output, &"--at", &"1"]);
    assert_eq!(outcome.code, 0, "{}", outcome.stderr);
    let frame = Frame {
        picture: image::open(output).unwrap().into(),
        gaps: outcome.stderr,
    };
    frame.assert_everywhere(|place| [luma(gradient(place)); 3]);
}
