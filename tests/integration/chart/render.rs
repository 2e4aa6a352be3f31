use image::codecs::gif::GifEncoder;
use image::{Delay, Frame, Rgba, RgbaImage};
use serde_json::{Value, json};

use super::{chart_json, event};
use crate::support::{Outcome, Scratch, read, trowel};

const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];

fn line(texture: &str, x: i32) -> Value {
    let steady = |value: i32| json!([event([0, 1], json!([value, value]), 1)]);
    json!({ "Texture": texture, "eventLayers": [{ "alphaEvents": steady(255), "moveXEvents": steady(x) }] })
}

fn render(scratch: &Scratch, chart: &Value, seconds: &str) -> Outcome {
    let chart = scratch.write("chart.json", chart.to_string());
    trowel(&[
        &"render",
        &chart,
        &"-o",
        &scratch.path("out.png"),
        &"--at",
        &seconds,
    ])
}

#[test]
fn textures_gifs_the_background_and_attached_ui_are_drawn_and_bad_pictures_are_named() {
    let scratch = Scratch::default();
    RgbaImage::from_pixel(40, 40, Rgba(RED))
        .save(scratch.path("red.png"))
        .unwrap();
    RgbaImage::from_pixel(9000, 1, Rgba(RED))
        .save(scratch.path("wide.png"))
        .unwrap();
    scratch.write("text.png", "not a picture");
    let frame = |colour| {
        Frame::from_parts(
            RgbaImage::from_pixel(20, 20, Rgba(colour)),
            0,
            0,
            Delay::from_numer_denom_ms(1000, 1),
        )
    };
    let mut gif = Vec::new();
    GifEncoder::new(&mut gif)
        .encode_frames([RED, GREEN].map(frame))
        .unwrap();
    scratch.write("blink.gif", gif);

    let mut anchored = line("red.png", -400);
    let mut driven = line("blink.gif", -100);
    let mut bar = line("line.png", 0);
    anchored["anchor"] = json!([0, 0]);
    driven["extended"] = json!({ "gifEvents": [event([0, 4], json!([0.0, 0.4]), 1)] });
    let mut looping = line("blink.gif", -200);
    looping["extended"] = json!({ "gifEvents": [event([0, 0], json!([0.0, 0.0]), 1)] });
    bar["attachUI"] = json!("bar");
    bar["eventLayers"][0]["moveYEvents"] = json!([event([0, 1], json!([-100, -100]), 1)]);
    let broken = [
        line("gone.png", 100),
        line("text.png", 300),
        line("wide.png", 500),
    ];
    let mut chart = chart_json(
        [
            [anchored, driven, bar].as_slice(),
            &[line("blink.gif", -280), looping],
            &broken,
        ]
        .concat()
        .into(),
    );
    chart["META"]["background"] = json!("red.png");

    let outcome = render(&scratch, &chart, "1.5");
    assert_eq!(outcome.code, 0, "{}", outcome.stderr);
    for code in [
        "chart-asset-missing",
        "chart-picture-unreadable",
        "chart-picture-too-large",
    ] {
        assert!(outcome.stderr.contains(code), "{}", outcome.stderr);
    }
    let picture = image::open(scratch.path("out.png")).unwrap().into_rgba8();
    let at = |x: i32, y: i32| picture.get_pixel((675 + x) as u32, (450 - y) as u32).0;
    let dimmed = at(0, -200);
    assert!(
        (69..=73).contains(&dimmed[0]) && dimmed[1] == 0,
        "{dimmed:?}"
    );
    assert_eq!(
        [at(-365, 35), at(-405, -5)],
        [RED, dimmed],
        "the anchor is the bottom left"
    );
    let gifs = [at(-280, 0), at(-200, 0), at(-100, 0)];
    assert_eq!(
        gifs,
        [RED, GREEN, RED],
        "a GIF is still with no events, loops after them, and follows them"
    );
    assert!(at(100, 0)[1] > 100, "a missing texture has a placeholder");
    assert!(
        at(-500, 446) == dimmed && at(-500, 346)[1] > 80,
        "the bar has moved down"
    );
}

#[test]
fn render_refuses_a_broken_chart_another_kind_and_its_own_input() {
    let scratch = Scratch::default();
    assert_eq!(
        render(&scratch, &chart_json(json!([{ "father": 0 }])), "0").code,
        1
    );
    assert_eq!(render(&scratch, &chart_json(json!([])), "NaN").code, 2);
    let outcome = trowel(&[
        &"render",
        &scratch.write("a.lua", "return {}"),
        &"-o",
        &scratch.path("out.png"),
    ]);
    assert!(
        outcome.code == 2 && outcome.stderr.contains("a.lua") && !scratch.path("out.png").exists()
    );
    let chart = scratch.path("chart.json");
    assert!(trowel(&[&"render", &chart, &"-o", &chart]).code == 2 && read(&chart).starts_with('{'));
}
