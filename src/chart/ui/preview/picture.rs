//! One picture of the preview, with no window.

use egui::Color32;
use image::RgbaImage;

use super::canvas::{Canvas, View};
use super::gallery::Gallery;
use super::screen::Screen;
use crate::chart::assets::Assets;
use crate::chart::model::Chart;
use crate::chart::playback::Playback;
use crate::chart::playback::scene::{SCREEN, Scene};
use crate::document::Problem;
use crate::widgets::offscreen::{Offscreen, OffscreenError, Target};

/// Draws the preview at 1350 by 900 pixels. Also gives the reasons why pictures that the chart
/// names are missing from it.
pub fn render_picture(
    chart: &Chart,
    assets: &Assets,
    seconds: f64,
) -> Result<(RgbaImage, Vec<Problem>), OffscreenError> {
    let playback = Playback::new(chart);
    let gallery = Gallery::of(chart, assets);
    let scene = Scene::at(&playback, seconds, SCREEN.x / SCREEN.y);
    let whole_seconds = chart
        .media
        .song_seconds(assets, &chart.meta.song)
        .unwrap_or_else(|_| playback.end());
    let screen = Screen {
        scene: &scene,
        chart,
        gallery: &gallery,
        seconds,
        whole_seconds,
    };
    let mut picture = RgbaImage::new(SCREEN.x as u32, SCREEN.y as u32);
    let target = Target {
        size: picture.dimensions().into(),
        pixels_per_point: 1.0,
        background: Color32::BLACK,
    };
    Offscreen::new()?.render(target, &mut picture, |ui| {
        screen.paint(&Canvas::new(
            ui,
            View {
                rect: ui.max_rect(),
                scale: SCREEN.x / scene.screen_size.x,
            },
        ));
    })?;
    Ok((picture, gallery.problems().cloned().collect()))
}
