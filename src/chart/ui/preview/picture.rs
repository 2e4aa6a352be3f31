//! The preview with no window: one picture, or each frame of a video.

use std::sync::Arc;

use image::RgbaImage;

use super::effects::{ChartFonts, Darkroom, Patience, Shot, Videos};
use super::gallery::Gallery;
use super::screen::Screen;
use super::skin::{Skin, effect_seconds};
use crate::chart::assets::Assets;
use crate::chart::model::Chart;
use crate::chart::playback::Playback;
use crate::chart::playback::scene::{SCREEN, Scene};
use crate::chart::resource_pack::ResourcePack;
use crate::document::Problem;
use crate::ffmpeg::Ffmpeg;
use crate::widgets::offscreen::{Offscreen, OffscreenError};

/// Holds all that drawing a chart needs, so that a frame costs only its drawing.
pub struct Studio<'a> {
    chart: &'a Chart,
    playback: Playback,
    gallery: Gallery,
    skin: Option<Skin>,
    whole_seconds: f64,
    /// In pixels.
    size: [u32; 2],
    assets: Assets,
    /// With none, the settings are asked when a video needs it.
    ffmpeg: Option<Ffmpeg>,
    videos: Videos,
    fonts: ChartFonts,
    darkroom: Darkroom,
    /// Why effects were left out of frames.
    left_out: Vec<Problem>,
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
            assets: assets.clone(),
            ffmpeg: None,
            videos: Videos::default(),
            fonts: ChartFonts::default(),
            darkroom: Darkroom::new()?,
            left_out: Vec::new(),
        })
    }

    pub(crate) fn use_pack(&mut self, pack: Option<Arc<ResourcePack>>) {
        self.skin = pack.map(Skin::new);
    }

    pub(crate) fn use_ffmpeg(&mut self, ffmpeg: Ffmpeg) {
        self.ffmpeg = Some(ffmpeg);
    }

    /// Leaves the frame in [`Self::offscreen`]. It waits for videos and fonts, but for the graphics
    /// device only to try a custom shader that has loops.
    pub fn draw(&mut self, seconds: f64) -> Result<(), OffscreenError> {
        let [width, height] = self.size.map(f64::from);
        let skin = self.skin.as_ref();
        let lasting = effect_seconds(skin);
        let scene = Scene::showing(&self.playback, seconds, width / height, lasting, |_| true);
        let ffmpeg = || self.ffmpeg.clone().map_or_else(Ffmpeg::of_this_user, Ok);
        self.videos
            .follow(self.chart, &self.assets, ffmpeg, Patience::Wait);
        let stretch = scene.size.x / SCREEN.x;
        let videos =
            self.videos
                .frames_at(&self.playback, seconds, stretch, self.size, Patience::Wait);
        self.fonts.follow(&scene, &self.assets, Patience::Wait);
        let screen = Screen {
            scene: &scene,
            chart: self.chart,
            gallery: &self.gallery,
            skin,
            videos: &videos,
            fonts: Some(&self.fonts),
            seconds,
            whole_seconds: self.whole_seconds,
        };
        let shadings = self.playback.shadings(self.chart, seconds);
        let (mut shot, _) = Shot::record(self.offscreen().context(), &screen, self.size, &shadings);
        for problem in self.darkroom.develop(&mut shot, &shadings)? {
            if !self.left_out.contains(&problem) {
                self.left_out.push(problem);
            }
        }
        Ok(())
    }

    pub fn playback(&self) -> &Playback {
        &self.playback
    }

    pub fn offscreen(&self) -> &Offscreen {
        self.darkroom.offscreen()
    }

    /// Why things that the chart names are missing from the frames so far.
    pub fn gaps(&self) -> Vec<Problem> {
        let of_files = self
            .gallery
            .problems()
            .chain(self.videos.problems())
            .chain(self.fonts.problems());
        of_files.chain(&self.left_out).cloned().collect()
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
