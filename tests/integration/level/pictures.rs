//! What `trowel render` draws of a level.

use image::RgbaImage;
use serde_json::{Value, json};

use crate::support::{Scratch, trowel};

fn render(level: &Value) -> RgbaImage {
    let scratch = Scratch::default();
    let file = scratch.write("level.json", level.to_string());
    let picture = scratch.path("level.png");
    assert_eq!(trowel(&[&"render", &file, &"-o", &picture]).code, 0);
    image::open(picture).unwrap().into_rgba8()
}

fn cell(picture: &RgbaImage, x: u32, y: u32) -> RgbaImage {
    image::imageops::crop_imm(picture, 32 * x, 32 * y, 32, 32).to_image()
}

#[test]
fn tiles_look_the_same_everywhere_and_a_range_tints_each_pixel_once() {
    let mut map = vec![vec![0; 6]; 4];
    map[0] = vec![9, 1, 2, 1, 2, 99];
    let mut level = json!({"levelname": "", "map": map, "players": []});
    let plain = render(&level);
    assert!(cell(&plain, 1, 0) == cell(&plain, 3, 0) && cell(&plain, 2, 0) == cell(&plain, 4, 0));
    assert!(cell(&plain, 1, 0) != cell(&plain, 2, 0));
    assert_eq!(plain.get_pixel(48, 16).0, [0x66, 0x73, 0x8f, 0xff]);
    let is_of_a_digit = |pixel: &image::Rgba<u8>| pixel.0.iter().all(|&channel| channel > 230);
    assert!(cell(&plain, 5, 0).pixels().any(is_of_a_digit));

    let range = json!({"type": "rotate_c", "data": {"ax": 0, "ay": 1, "bx": 5, "by": 3}});
    level["data"] = json!([[{"actions": [range], "group": null}]]);
    let wired = render(&level);
    // The row crosses the edges between the triangles of the range.
    let tint = wired.get_pixel(32, 64);
    assert_ne!(tint, plain.get_pixel(32, 64));
    for x in 1..5 {
        assert!(cell(&wired, x, 2).pixels().all(|pixel| pixel == tint));
    }
}

#[test]
fn a_level_too_large_for_sprites_has_a_colour_for_each_cell() {
    let picture = render(&json!({"levelname": "", "map": [([1, 0].repeat(512))], "players": []}));
    assert_eq!(picture.dimensions(), (4096, 4));
    for (x, _, pixel) in picture.enumerate_pixels() {
        let floor_and_space = [[0x66, 0x73, 0x8f, 0xff], [0x0d, 0x10, 0x20, 0xff]];
        assert_eq!(pixel.0, floor_and_space[x as usize / 4 % 2]);
    }
}
