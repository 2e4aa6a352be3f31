//! The preview with no window: one picture, or each frame of a video.

use std::sync::Arc;

use egui::Color32;
use image::RgbaImage;

use super::canvas::{Canvas, View};
use super::gallery::Gallery;
use super::screen::Screen;
use super::skin::{Skin, effect_seconds};
use crate::chart::assets::Assets;
use crate::chart::model::Chart;
use crate::chart::playback::Playback;
use crate::chart::playback::scene::{SCREEN, Scene};
use crate::chart::resource_pack::ResourcePack;
use crate::document::Problem;
use crate::widgets::offscreen::{Offscreen, OffscreenError, Target};

/// Holds all that drawing a chart needs, so that a frame costs only its drawing.
pub struct Studio<'a> {
    chart: &'a Chart,
    playback: Playback,
    gallery: Gallery,
    skin: Option<Skin>,
    whole_seconds: f64,
    /// In pixels.
    size: [u32; 2],
    offscreen: Offscreen,
}

impl<'a> Studio<'a> {
    /// Blocks until the chart's pictures are read.
    pub fn new(chart: &'a Chart, assets: &Assets, size: [u32; 2]) -> Result<Self, OffscreenError> {
        let playback = Playback::new(chart);
        let whole_seconds = chart
            .media
            .song_seconds(assets, &chart.meta.song)
            .unwrap_or_else(|_| playback.end());
        Ok(Self {
            chart,
            playback,
            gallery: Gallery::of(chart, assets),
            skin: None,
            whole_seconds,
            size,
            offscreen: Offscreen::new()?,
        })
    }

    pub fn use_pack(&mut self, pack: Option<Arc<ResourcePack>>) {
        self.skin = pack.map(Skin::new);
    }

    /// Leaves the frame in [`Self::offscreen`], and does not wait for the graphics device.
    pub fn draw(&mut self, seconds: f64) -> Result<(), OffscreenError> {
        let [width, height] = self.size.map(f64::from);
        let skin = self.skin.as_ref();
        let lasting = effect_seconds(skin);
        let scene = Scene::showing(&self.playback, seconds, width / height, lasting, |_| true);
        let screen = Screen {
            scene: &scene,
            chart: self.chart,
            gallery: &self.gallery,
            skin,
            seconds,
            whole_seconds: self.whole_seconds,
        };
        let target = Target {
            size: self.size,
            pixels_per_point: 1.0,
            background: Color32::BLACK,
        };
        self.offscreen.draw(target, true, |ui| {
            let view = View {
                rect: ui.max_rect(),
                scale: width / scene.screen_size.x,
            };
            screen.paint(&Canvas::new(ui, view));
        })
    }

    pub fn playback(&self) -> &Playback {
        &self.playback
    }

    pub fn offscreen(&self) -> &Offscreen {
        &self.offscreen
    }

    /// Why things that the chart names are missing from the frames so far.
    pub fn gaps(&self) -> Vec<Problem> {
        self.gallery.problems().cloned().collect()
    }
}

/// Draws the preview at 1350 by 900 pixels. Also gives the reasons why pictures that the chart
/// names are missing from it.
pub fn render_picture(
    chart: &Chart,
    assets: &Assets,
    pack: Option<Arc<ResourcePack>>,
    seconds: f64,
) -> Result<(RgbaImage, Vec<Problem>), OffscreenError> {
    let mut picture = RgbaImage::new(SCREEN.x as u32, SCREEN.y as u32);
    let mut studio = Studio::new(chart, assets, picture.dimensions().into())?;
    studio.use_pack(pack);
    studio.draw(seconds)?;
    studio.offscreen().read(&mut picture)?;
    Ok((picture, studio.gaps()))
}
