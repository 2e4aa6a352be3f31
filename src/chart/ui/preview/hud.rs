//! Combo, score, progress bar, pause button, name and level, each of which a line can move with `attachUI`.

use egui::{Color32, FontFamily};
use glam::{DVec2, dvec2};

use super::art::colour_of;
use super::canvas::{Canvas, Placement};
use super::screen::Screen;
use crate::chart::playback::Pose;
use crate::chart::playback::scene::Look;
use crate::tr;
use crate::widgets::fonts;

/// From the screen's edges, in chart units.
const MARGIN: DVec2 = dvec2(34.0, 30.0);
const LEAST_COMBO_SHOWN: usize = 3;
const BAR_THICKNESS: f64 = 9.0;

pub fn paint(canvas: &Canvas, screen: &Screen) {
    let Screen { scene, meta, .. } = screen;
    let (half, corner) = (scene.size / 2.0, scene.size / 2.0 - MARGIN);
    let element = |name: &str, home: DVec2, anchor: DVec2| {
        let line = scene.lines.iter().rfind(|line| matches!(&line.look, Look::Attached(own) if own == name));
        let moved = line.map_or(Pose::default(), |line| line.pose);
        let pose = Pose { position: home + moved.position, ..moved };
        let colour = line.and_then(|line| line.colour).map_or(Color32::WHITE, colour_of);
        let opacity = line.map_or(1.0, |line| line.opacity) as f32;
        (Placement { pose, scale: line.map_or(DVec2::ONE, |line| line.scale), anchor }, colour.gamma_multiply(opacity))
    };
    let label = |name: &str, text: &str, family: FontFamily, height: f64, home: DVec2, anchor: DVec2| {
        let (placement, colour) = element(name, home, anchor);
        canvas.text(text, family, height, placement, colour);
    };

    let (bar, colour) = element("bar", dvec2(-half.x, half.y - BAR_THICKNESS / 2.0), dvec2(0.0, 0.5));
    let length = scene.size.x * screen.progress;
    let along = |length: f64| bar.at(dvec2(length, 0.0), dvec2(1.0, 0.5));
    canvas.segment([along(0.0), along(length)], BAR_THICKNESS * bar.scale.y, colour.gamma_multiply(0.45));
    canvas.segment([along((length - 4.0).max(0.0)), along(length)], BAR_THICKNESS * bar.scale.y, colour);

    let (pause, colour) = element("pause", dvec2(16.0 - corner.x, corner.y - 26.0), DVec2::splat(0.5));
    for x in [0.15, 0.85] {
        let ends = [0.0, 1.0].map(|y| pause.at(dvec2(28.0, 34.0), dvec2(x, y)));
        canvas.segment(ends, 9.0 * pause.scale.x, colour);
    }

    let (plain, strong) = (|| FontFamily::Proportional, || fonts::strong(1.0).family);
    if scene.score.combo >= LEAST_COMBO_SHOWN {
        let middle = DVec2::splat(0.5);
        label("combonumber", &scene.score.combo.to_string(), strong(), 60.0, dvec2(0.0, corner.y - 26.0), middle);
        label("combo", &tr!("chart-hud-combo"), plain(), 22.0, dvec2(0.0, corner.y - 72.0), middle);
    }
    // Digits of one width, or the score would shake as it counts.
    label("score", &format!("{:07}", scene.score.points()), FontFamily::Monospace, 42.0, corner, DVec2::ONE);
    // A long name shrinks rather than run into the level.
    let fitted = |text: &str| (corner.x * 1.8 / unicode_width::UnicodeWidthStr::width(text) as f64).min(32.0);
    label("name", &meta.name, plain(), fitted(&meta.name), -corner, DVec2::ZERO);
    label("level", &meta.level, plain(), fitted(&meta.level), dvec2(corner.x, -corner.y), DVec2::X);
}
