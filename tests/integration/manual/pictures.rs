//! Takes the manual's pictures. They are built into the program, so each is stored with a palette.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use egui::Rect;
use image::RgbaImage;
use trowel::document::Severity;

use super::{is_blessing, root};
use crate::support::Window;

type Colour = [u8; 3];

const PALETTE_SIZE: usize = 255;

/// The whole window as `docs/pictures/<name>.png`. It must show no error.
pub fn take_picture(window: &mut Window, name: &str) {
    window.settle();
    let problems = window.app().problems();
    assert!(
        problems
            .iter()
            .all(|problem| problem.severity != Severity::Error),
        "{name}: {problems:?}"
    );
    take_cropped(window, name, Rect::EVERYTHING);
}

/// What is inside both `area` and the window, with any error that a half-done job has.
pub fn take_cropped(window: &mut Window, name: &str, area: Rect) {
    window.settle();
    // Hovering would add highlights and tooltips, and fades must have ended.
    window.send(egui::Event::PointerGone);
    window.frames(20);
    let area = area.intersect(window.harness.ctx.content_rect());
    assert!(area.is_positive(), "{name} would show nothing");
    let path = root().join(format!("docs/pictures/{name}.png"));
    if is_blessing() {
        save_with_palette(&window.pixels(area), &path);
    }
    assert!(path.exists(), "{name} is missing: run with TROWEL_BLESS=1");
}

/// The smallest area that holds the widgets with these names, and a margin around them.
pub fn around(window: &Window, labels: &[&str], margin: f32) -> Rect {
    let areas = labels.iter().map(|label| window.node(label).rect());
    areas.fold(Rect::NOTHING, Rect::union).expand(margin)
}

fn squared_distance(a: Colour, b: Colour) -> u64 {
    (0..3)
        .map(|part| u64::from(a[part].abs_diff(b[part])).pow(2))
        .sum()
}

/// The palette, and each colour's index in it. The colour that is worst off so far is added next,
/// which keeps the flat colours of panels exact.
fn choose_palette(counts: &BTreeMap<Colour, u64>) -> (Vec<Colour>, HashMap<Colour, u8>) {
    struct Candidate {
        colour: Colour,
        count: u64,
        error: u64,
        index: u8,
    }
    let mut candidates = Vec::from_iter(counts.iter().map(|(&colour, &count)| Candidate {
        colour,
        count,
        error: u64::from(u32::MAX),
        index: 0,
    }));
    let mut palette = Vec::new();
    while palette.len() < PALETTE_SIZE.min(counts.len()) {
        let worst = candidates
            .iter()
            .max_by_key(|candidate| candidate.count * candidate.error);
        let added = worst.unwrap().colour;
        for candidate in &mut candidates {
            let error = squared_distance(candidate.colour, added);
            if error < candidate.error {
                candidate.error = error;
                candidate.index = palette.len() as u8;
            }
        }
        palette.push(added);
    }
    let indices = candidates
        .iter()
        .map(|candidate| (candidate.colour, candidate.index));
    (palette, indices.collect())
}

fn save_with_palette(picture: &RgbaImage, path: &Path) {
    let colours = Vec::from_iter(picture.pixels().map(|pixel| [pixel[0], pixel[1], pixel[2]]));
    let mut counts: BTreeMap<Colour, u64> = BTreeMap::new();
    for &colour in &colours {
        *counts.entry(colour).or_default() += 1;
    }
    let (palette, index_of) = choose_palette(&counts);
    let indices = Vec::from_iter(colours.iter().map(|colour| index_of[colour]));

    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    let file = std::fs::File::create(path).unwrap();
    let mut encoder = png::Encoder::new(file, picture.width(), picture.height());
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(palette.concat());
    encoder.set_compression(png::Compression::High);
    encoder.set_filter(png::Filter::NoFilter);
    let mut writer = encoder.write_header().unwrap();
    writer.write_image_data(&indices).unwrap();
    writer.finish().unwrap();
}
