//! The 3D stage. What is seen is tested on rendered pixels.

mod drawing;
mod effects;
mod lighting;
mod models;
mod navigation;
mod physics;

use std::sync::{LazyLock, Mutex};

use glam::{UVec2, Vec3};
use image::RgbImage;
use serde_json::{Value, json};
use trowel::document::locking::lock;
use trowel::stage::Setup;
use trowel::stage::render::Renderer;
use trowel::stage::world::Overlays;

use super::{Game, SCRIPT};

const SIZE: UVec2 = UVec2::new(160, 120);
const BLACK: [u8; 3] = [0; 3];
const RED: [u8; 3] = [255, 0, 0];
const GREEN: [u8; 3] = [0, 255, 0];
/// Cameras without perspective, in which a metre is 20 pixels and the origin is in the middle.
const FRONT: &str = "position = {0, 0, 10}, target = {0, 0, 0}, ortho = true, ortho_height = 6";
const ABOVE: &str =
    "position = {0, 10, 0}, target = {0, 0, 0}, up = {0, 0, -1}, ortho = true, ortho_height = 6";
/// Everything shows its own colour.
const FLAT: &str = "njin.light3d_set{color = {0, 0, 0}, ambient = {1, 1, 1}}";

struct Shot(RgbImage);

impl Shot {
    /// In metres from the middle, +y up the picture.
    fn at(&self, x: f32, y: f32) -> [u8; 3] {
        self.0[((80.0 + x * 20.0) as u32, (60.0 - y * 20.0) as u32)].0
    }

    fn level(&self, x: f32, y: f32) -> i32 {
        self.at(x, y).map(i32::from).iter().sum::<i32>() / 3
    }

    fn count(&self, is_so: impl Fn([u8; 3]) -> bool) -> usize {
        self.0.pixels().filter(|pixel| is_so(pixel.0)).count()
    }

    /// In square metres, of what is not the background.
    fn area(&self) -> f32 {
        self.count(|pixel| pixel.iter().any(|part| *part > 127)) as f32 / 400.0
    }

    /// How many pixels differ plainly.
    fn differences(&self, other: &Self) -> usize {
        let differs = |(a, b): &(&image::Rgb<u8>, &image::Rgb<u8>)| {
            (0..3).any(|part| a[part].abs_diff(b[part]) > 12)
        };
        self.0
            .pixels()
            .zip(other.0.pixels())
            .filter(differs)
            .count()
    }
}

impl Game {
    /// On a small black screen. The script's entity comes last.
    fn filmed(setup: Setup, mut entities: Value, body: &str) -> Self {
        entities
            .as_array_mut()
            .unwrap()
            .push(json!({"script": {"path": SCRIPT}}));
        let scene = json!({"screen": SIZE, "clear_color": [0, 0, 0, 1], "entities": entities});
        Self::staged(setup, serde_json::from_value(scene).unwrap(), body)
    }

    fn shot_with(&self, overlays: Overlays) -> Shot {
        // One device for all tests, as compiling its shaders takes most of their time.
        static RENDERER: LazyLock<Mutex<Renderer>> = LazyLock::new(Mutex::default);
        let mut picture = image::RgbaImage::new(SIZE.x, SIZE.y);
        let mut renderer = lock(&RENDERER);
        renderer
            .render(&self.0.drawing(overlays), SIZE, &mut picture)
            .unwrap();
        Shot(image::DynamicImage::from(picture).into_rgb8())
    }

    /// Runs a frame, in which nothing may be logged.
    fn shot(&mut self) -> Shot {
        assert_eq!(self.frames(1), [""; 0]);
        self.shot_with(Overlays::default())
    }

    fn vector(&self, code: &str) -> Vec3 {
        ["x", "y", "z"]
            .map(|part| self.number(&format!("({code}).{part}")))
            .into()
    }

    #[track_caller]
    fn expect_near(&self, code: &str, expected: [f32; 3], tolerance: f32) {
        assert!(
            self.vector(code).abs_diff_eq(expected.into(), tolerance),
            "`{code}` gave {}",
            self.vector(code)
        );
    }
}

fn pass(before: &str, camera: &str, inside: &str) -> String {
    format!("{before} function M:on_render() njin.begin_3d{{{camera}}} {inside} njin.end_3d() end")
}

fn film(before: &str, camera: &str, inside: &str) -> Game {
    Game::filmed(Setup::default(), json!([]), &pass(before, camera, inside))
}

fn shot(before: &str, camera: &str, inside: &str) -> Shot {
    film(before, camera, inside).shot()
}

fn block(centre: [f32; 3], size: [f32; 3]) -> Value {
    json!({"transform3d": {"position": centre}, "body3d": {"size": size}})
}

/// Its top is level with the origin.
fn ground() -> Value {
    block([0.0, -0.5, 0.0], [20.0, 1.0, 20.0])
}
