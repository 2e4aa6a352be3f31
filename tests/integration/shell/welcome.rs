//! The pictures and icons of files that are not open. `TROWEL_BLESS=1` makes the samples' pictures
//! anew.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use image::imageops::FilterType;
use trowel::formats;
use trowel::project::templates::GAME;
use trowel::shell::{App, kinds};

use super::EDITORS;
use crate::support::{Scratch, Window, files_below, trowel};

fn write_samples(scratch: &Scratch) -> [PathBuf; 5] {
    EDITORS.map(|(kind, file)| {
        for (name, bytes) in kind.sample {
            scratch.write(&format!("{}/{name}", kind.name), bytes);
        }
        scratch.path(&format!("{}/{file}", kind.name))
    })
}

#[test]
fn a_files_kind_is_guessed_without_opening_it() {
    let scratch = Scratch::default();
    let guess = |path: &Path| formats::guess(path).map(|format| format.id);
    let samples = write_samples(&scratch).map(|path| guess(&path).unwrap());
    assert_eq!(samples, ["mortar", "smilie", "rpe", "lua", "scene"]);

    let long_map = "\"....\",".repeat(10_000);
    let names_last = format!(r#"{{"map": [{long_map} ""], "levelname": "", "levelauthor": ""}}"#);
    let official = r#"{"formatVersion": 3, "offset": 0, "judgeLineList": []}"#;
    for (content, expected) in [
        (names_last.as_str(), Some("smilie")),
        (official, Some("phigros")),
        (r#"{"map": "of another game"}"#, None),
        ("", None),
    ] {
        assert_eq!(guess(&scratch.write("file.json", content)), expected);
    }
    assert_eq!(guess(&scratch.write("level.txt", &names_last)), None);
    assert_eq!(guess(&scratch.path("missing.json")), None);
}

#[test]
fn a_scene_and_a_script_have_different_icons() {
    let icon = |id| kinds::of(formats::by_id(id).unwrap()).icon;
    assert_ne!(icon("scene"), icon("lua"));
}

#[test]
fn a_recent_file_is_shown_as_the_window_was_and_other_pictures_are_deleted() {
    let scratch = Scratch::default();
    let [_, level, ..] = write_samples(&scratch);
    let stale = scratch.write("state/thumbnails/of-a-file-long-ago.png", "");
    let state = scratch.path("state");
    let mut window = Window::prepared(&state, &[&level], App::keep_thumbnails);
    window.pass_time(2.0);
    window.wait_until("the picture is stored", |_| !stale.exists());
    let stored = files_below(&state.join("thumbnails"), "png");
    assert_eq!(stored.len(), 1);
    assert_eq!(image::image_dimensions(&stored[0]).unwrap(), (320, 180));

    let red = image::Rgba([255, 0, 0, 255]);
    (image::RgbaImage::from_pixel(320, 180, red).save(&stored[0])).unwrap();
    window.press("Ctrl+W");
    window.run_from_palette("Welcome");
    let tile = window.node("light-bridge.json").rect();
    window.wait_until("the tile shows what is stored", |window| {
        let pixels = window.pixels(tile);
        *pixels.get_pixel(pixels.width() / 2, pixels.height() / 3) == red
    });
    window.click_at(tile.center());
    window.settle();
    assert!(window.app().document().is_some());
}

/// The part is its left, top and width, as shares of the whole.
fn picture(name: &str, part: [f32; 3], command: &[&dyn AsRef<OsStr>]) {
    const SIZE: (u32, u32) = (480, 248);
    let scratch = Scratch::default();
    let output = scratch.path("whole.png");
    let mut arguments = command.to_vec();
    arguments.push(&output);
    let outcome = trowel(&arguments);
    assert_eq!(outcome.code, 0, "{}", outcome.stderr);
    let whole = image::open(&output).unwrap();
    let (width, height) = (whole.width() as f32, whole.height() as f32);
    let [left, top, wide] =
        [part[0] * width, part[1] * height, part[2] * width].map(|it| it as u32);
    let part = whole.crop_imm(left, top, wide, wide * SIZE.1 / SIZE.0);
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("assets/welcome/{name}.png"));
    if std::env::var_os("TROWEL_BLESS").is_some() {
        let small = part.resize_to_fill(SIZE.0, SIZE.1, FilterType::CatmullRom);
        small.into_rgb8().save(&path).unwrap();
    }
    assert_eq!(image::image_dimensions(&path).unwrap(), SIZE);
}

#[test]
fn each_sample_can_be_pictured() {
    let scratch = Scratch::default();
    let [dialogue, level, chart, _, scene] = write_samples(&scratch);
    let showcase = GAME.create(&scratch.path("Showcase.trowel")).unwrap();
    let whole = [0.0, 0.0, 1.0];
    picture("dialogue", [0.0, 0.0, 0.4], &[&"render", &dialogue, &"-o"]);
    picture("level", whole, &[&"render", &level, &"-o"]);
    picture(
        "chart",
        [0.0, 0.2, 1.0],
        &[&"render", &chart, &"--at=7.1", &"-o"],
    );
    for (name, game) in [("script", scene), ("showcase", showcase)] {
        let command: [&dyn AsRef<OsStr>; 4] = [&"run", &game, &"--frames=30", &"--screenshot"];
        picture(name, whole, &command);
    }
}
