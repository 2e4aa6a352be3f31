//! Resource packs that the tests draw themselves, in flat colours.

use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use image::{Rgba, RgbaImage};
use serde_json::{Value, json};
use trowel::chart::assets::Assets;
use trowel::chart::resource_pack::ResourcePack;
use trowel::chart::ui::{ChartEditor, preview};
use trowel::document::job::Cancellation;

use super::parcel::{Parcel, zip};
use super::video::{centre_of, frames_of, sound_of};
use super::{chart_json, note, parse, round_speed};
use crate::audio::music::wav;
use crate::support::{Scratch, Window, command_state_folder, read, trowel};

type Colour = [u8; 3];
const RED: Colour = [255, 0, 0];
const GREEN: Colour = [0, 255, 0];
const BLUE: Colour = [0, 0, 255];
const YELLOW: Colour = [255, 255, 0];
const CYAN: Colour = [0, 255, 255];
const BLACK: Colour = [0; 3];
const INFO: &str =
    "name: Off\nauthor: 007\nhitFx: [1, 2]\nholdAtlas: [10, 20]\nholdAtlasMH: [10, 20]\n";

/// Bands of these heights and colours, from the top.
fn png(width: u32, bands: &[(u32, Colour)]) -> Vec<u8> {
    let rows: Vec<Colour> = bands
        .iter()
        .flat_map(|&(height, colour)| vec![colour; height as usize])
        .collect();
    let picture = RgbaImage::from_fn(width, rows.len() as u32, |_, y| {
        let [red, green, blue] = rows[y as usize];
        Rgba([red, green, blue, 255])
    });
    let mut bytes = Cursor::new(Vec::new());
    picture
        .write_to(&mut bytes, image::ImageFormat::Png)
        .unwrap();
    bytes.into_inner()
}

/// A pixel of a note's picture is a pixel of the screen. `style` is added to its `info.yml`.
fn pack(style: &str) -> Parcel {
    let hold = png(178, &[(10, RED), (20, GREEN), (20, CYAN), (20, BLUE)]);
    Parcel(Vec::new())
        .with("info.yml", format!("{INFO}{style}"))
        .with("click.png", png(178, &[(40, RED)]))
        .with("click_mh.png", png(356, &[(40, GREEN)]))
        .with("drag.png", png(178, &[(10, YELLOW)]))
        .with("drag_mh.png", png(178, &[(10, YELLOW)]))
        .with("flick.png", png(178, &[(60, BLUE)]))
        .with("flick_mh.png", png(178, &[(60, BLUE)]))
        .with("hold.png", &hold)
        .with("hold_mh.png", &hold)
        .with("hit_fx.png", png(16, &[(16, [255; 3]), (16, BLUE)]))
        .with("click.wav", wav(&[0.5; 4800], 48_000))
}

fn as_folder(scratch: &Scratch, pack: &Parcel) -> PathBuf {
    for (name, bytes) in &pack.0 {
        scratch.write(&format!("pack/{name}"), bytes);
    }
    scratch.path("pack")
}

fn open(path: &Path) -> Result<ResourcePack, String> {
    ResourcePack::read(path, &Cancellation::default()).map_err(|problem| problem.message)
}

/// Notes fall 120 pixels a second on to an unseen line across the middle.
fn chart_of(notes: &[Value]) -> Value {
    let layers = json!([{ "speedEvents": [round_speed([0, 99], 1.0)] }]);
    chart_json(json!([{ "notes": notes, "eventLayers": layers }]))
}

/// Gives the colour at a place from the centre of the screen, with y up.
fn drawn(style: &str, notes: &[Value], seconds: f64) -> impl Fn(i32, i32) -> Colour + use<> {
    let scratch = Scratch::default();
    let pack = Arc::new(open(&as_folder(&scratch, &pack(style))).unwrap());
    let chart = parse(chart_of(notes));
    let (picture, _) =
        preview::render_picture(&chart, &Assets::Nowhere, Some(pack), seconds).unwrap();
    move |x, y| {
        picture.get_pixel((675 + x) as u32, (450 - y) as u32).0[..3]
            .try_into()
            .unwrap()
    }
}

#[test]
fn notes_keep_their_pictures_proportions_and_simultaneous_ones_are_wider() {
    let mut sized = note(3, [3, 3]);
    sized["size"] = json!(2);
    let mut partner = note(4, [2, 2]);
    partner["positionX"] = json!(450);
    let at = drawn("", &[note(1, [1, 1]), note(1, [2, 2]), partner, sized], 0.0);
    assert_eq!([at(87, 138), at(91, 120), at(0, 142)], [RED, BLACK, BLACK]);
    assert_eq!(
        [at(176, 258), at(180, 240), at(0, 262)],
        [GREEN, BLACK, BLACK]
    );
    assert_eq!([at(450 + 176, 248), at(450, 252)], [YELLOW, BLACK]);
    assert_eq!(
        [at(176, 388), at(0, 392)],
        [BLUE, BLACK],
        "size changes only the width"
    );
}

#[test]
fn a_hold_has_a_tail_a_body_and_a_head_as_its_pack_says() {
    let hold = [note(2, [1, 3])];
    let column = |style, seconds, heights: &[i32]| {
        let at = drawn(style, &hold, seconds);
        heights.iter().map(|&y| at(80, y)).collect::<Vec<_>>()
    };
    let usual = column("", 0.0, &[373, 365, 300, 180, 110, 97]);
    assert_eq!(usual, [BLACK, RED, GREEN, CYAN, BLUE, BLACK]);
    let tiled = column(
        "holdRepeat: true\nholdCompact: true\n",
        0.0,
        &[368, 357, 347, 330, 310, 290, 127, 107],
    );
    assert_eq!(tiled, [BLACK, RED, GREEN, CYAN, GREEN, CYAN, BLUE, BLACK]);
    assert_eq!(column("hitFxScale: 0\n", 2.0, &[10, -10]), [CYAN, BLACK]);
    assert_eq!(
        column("hitFxScale: 0\nholdKeepHead: true\n", 2.0, &[10, -10]),
        [CYAN, BLUE]
    );
}

#[test]
fn a_hit_effect_plays_its_frames_for_its_own_time_in_its_own_colour() {
    let tap = [note(1, [1, 1])];
    let style = "hitFxDuration: 2\nhideParticles: true\ncolorPerfect: 0x00ffff\nhitFxScale: 0.5\n";
    let at = drawn(style, &tap, 1.0);
    assert_eq!([at(65, 40), at(70, 0)], [CYAN, BLACK]);
    let [red, green, blue] = drawn(style, &tap, 2.5)(0, 0);
    assert!(
        red == 0 && green == 0 && blue.abs_diff(89) <= 1,
        "35% of the second frame: {blue}"
    );
    assert_eq!(drawn("hitFxTinted: false\n", &tap, 1.0)(100, 100), [255; 3]);
}

#[test]
fn a_zip_is_read_like_a_folder_also_with_a_folder_inside() {
    let scratch = Scratch::default();
    let nested: Vec<_> = pack("")
        .0
        .into_iter()
        .map(|(name, bytes)| (format!("skin/{name}"), bytes))
        .collect();
    let pack = open(&scratch.write("pack.zip", zip(&nested))).unwrap();
    assert_eq!(
        (pack.info.name.as_str(), pack.info.author.as_str()),
        ("Off", "007")
    );
    assert!(pack.hit_sound(0).is_some() && pack.hit_sound(1).is_none());
    assert_eq!(pack.style.perfect_colour.rgba(), [0xff, 0xec, 0x9f, 0xe1]);
}

#[test]
fn a_pack_may_leave_its_author_blank() {
    let anonymous = pack("").with("info.yml", INFO.replace(" 007", ""));
    let pack = open(&as_folder(&Scratch::default(), &anonymous)).unwrap();
    assert_eq!(pack.info.author, "");
}

#[test]
fn a_damaged_pack_is_refused_with_the_file_and_the_key_to_blame() {
    let info = |from: &str, to: &str| pack("").with("info.yml", INFO.replace(from, to));
    let mut lacking = pack("");
    lacking.0.retain(|(name, _)| !name.starts_with("drag"));
    for (damaged, reasons) in [
        (lacking, ["lacks drag.png", "drag_mh.png"]),
        (
            pack("").with("flick.png", "no picture"),
            ["flick.png", "own notes"],
        ),
        (
            pack("").with("click.wav", "no sound"),
            ["click.wav", "own notes"],
        ),
        (pack("").with("info.yml", ""), ["info.yml", "empty"]),
        (
            info("holdAtlasMH: [10, 20]\n", ""),
            ["info.yml", "holdAtlasMH"],
        ),
        (info("[1, 2]", "[0, 2]"), ["hitFx", "10240"]),
        (info("[1, 2]", "many"), ["info.yml", "line 3"]),
        (
            info("holdAtlas: [10, 20]", "holdAtlas: [50, 20]"),
            ["holdAtlas", "70 pixels"],
        ),
        (pack("hitFxDuration: -1\n"), ["hitFxDuration", "from 0"]),
    ] {
        let message = open(&as_folder(&Scratch::default(), &damaged))
            .err()
            .unwrap();
        assert!(
            reasons.iter().all(|reason| message.contains(reason)),
            "{message}"
        );
    }
    let scratch = Scratch::default();
    let message = open(&scratch.write("pack.zip", "text")).err().unwrap();
    assert!(message.contains("neither a zip nor a folder"), "{message}");
}

#[test]
fn render_and_the_video_use_the_pack_of_the_settings_or_warn_and_use_our_own() {
    let scratch = Scratch::default();
    let folder = as_folder(&scratch, &pack("hitFxTinted: false\n"));
    let state = command_state_folder();
    std::fs::create_dir_all(&state).unwrap();
    let settings = json!({ "version": 2, "resource_pack": folder });
    std::fs::write(state.join("settings.json"), settings.to_string()).unwrap();
    let chart = scratch.write("chart.json", chart_of(&[note(1, [1, 1])]).to_string());

    let video = scratch.path("out.mp4");
    let outcome = trowel(&[
        &"render",
        &chart,
        &"-o",
        &video,
        &"--size=96x64",
        &"--fps=5",
        &"--from=1",
    ]);
    assert!(
        outcome.code == 0 && !outcome.stderr.contains("warning"),
        "{}",
        outcome.stderr
    );
    assert!(
        centre_of(&frames_of(&video)[0])
            .iter()
            .all(|channel| *channel > 230)
    );
    assert!((sound_of(&video)[3600] - 0.5 * 0.55).abs() < 0.05);

    // Elsewhere, or the chart would take it for its background.
    let elsewhere = Scratch::default();
    let picture = elsewhere.path("out.png");
    let note_colour = || {
        image::open(&picture)
            .unwrap()
            .into_rgb8()
            .get_pixel(675, 330)
            .0
    };
    assert_eq!(trowel(&[&"render", &chart, &"-o", &picture]).code, 0);
    assert_eq!(note_colour(), RED);
    std::fs::remove_file(folder.join("hold.png")).unwrap();
    let outcome = trowel(&[&"render", &chart, &"-o", &picture]);
    assert!(
        outcome.code == 0 && outcome.stderr.contains("lacks hold.png"),
        "{}",
        outcome.stderr
    );
    assert_eq!(note_colour(), [255; 3]);
}

#[test]
fn a_pack_is_chosen_in_the_settings_shows_at_once_and_can_be_given_up() {
    let scratch = Scratch::default();
    let chart = scratch.write("chart/chart.json", chart_of(&[note(1, [1, 1])]).to_string());
    let good = scratch.write("good.zip", zip(&pack("").0));
    let damaged = scratch.write("damaged.zip", zip(&pack("").with("hold.png", "").0));
    let mut window = Window::with_state_in(&scratch.path("state"), &[&chart]);
    let shows_pack = |window: &mut Window| {
        window.click("Close");
        window.settle();
        window.frames(12);
        let note = window
            .editor::<ChartEditor>()
            .screen_point(glam::dvec2(40.0, 120.0))
            .unwrap();
        window
            .screenshot()
            .get_pixel(note.x as u32, note.y as u32)
            .0[..3]
            == RED
    };
    let choose = |window: &mut Window, pack: &Path| {
        window.press("Ctrl+Comma");
        window.click("Choose a Resource Pack's Zip");
        window.enter_path(pack);
        window.settle();
    };
    choose(&mut window, &good);
    assert!(window.shows("In use: Off, by 007"));
    assert!(shows_pack(&mut window));
    assert!(window.editor::<ChartEditor>().player().pack.is_some());
    let stored = || {
        read(&scratch.path("state/settings.json"))
            .parse::<Value>()
            .unwrap()
    };
    window.wait_until("it is stored", |_| stored()["version"] == 2);

    choose(&mut window, &damaged);
    assert!(window.shows("damaged.zip cannot be used") && window.shows("hold.png"));
    assert!(!shows_pack(&mut window));

    window.press("Ctrl+Comma");
    window.click("Use Trowel's Own Notes and Sounds");
    window.wait_until("it is forgotten", |_| stored()["version"] == 1);
}
