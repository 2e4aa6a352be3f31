//! Effects, videos and fonts in the window, where nothing may be waited for.

use egui::emath::GuiRounding as _;
use egui::{Color32, Context, Rect, pos2};
use glam::DVec2;

use super::picker::Picker;
use super::worker::Developer;
use super::{ChartFonts, Patience, Videos};
use crate::chart::assets::Assets;
use crate::chart::editing::ChartState;
use crate::chart::ui::preview::canvas::Canvas;
use crate::chart::ui::preview::screen::Screen;
use crate::document::Problem;
use crate::ffmpeg::Ffmpeg;
use crate::widgets::editor::Host;

#[derive(Default)]
pub(crate) struct LiveEffects {
    /// The user has turned effects and videos off.
    pub is_hidden: bool,
    /// Where the videos and the fonts were read from.
    assets: Option<Assets>,
    videos: Videos,
    fonts: ChartFonts,
    developer: Developer,
    /// Of the lines of the last frame that was laid out.
    sizes: Vec<Option<DVec2>>,
    picker: Option<Picker>,
}

impl LiveEffects {
    /// Once a frame: takes in what the threads have finished.
    pub(crate) fn update(&mut self, context: &Context, state: &mut ChartState, host: &Host) {
        let assets = Assets::of(state.chart(), host.path);
        if self.assets.as_ref() != Some(&assets) {
            self.reload();
        }
        let assets = self.assets.insert(assets);
        let patience = Patience::Never(host.waker);
        let ffmpeg = || Ffmpeg::find(host.environment.ffmpeg.as_deref());
        self.videos.follow(state.chart(), assets, ffmpeg, patience);
        state.video_seconds = self.videos.lengths().collect();
        self.fonts.collect(patience);
        self.developer.collect(context);
    }

    /// Reads every file again, and gives the graphics device another chance.
    pub(crate) fn reload(&mut self) {
        *self = Self {
            is_hidden: self.is_hidden,
            picker: self.picker.take(),
            ..Self::default()
        };
    }

    pub(crate) fn is_working(&self) -> bool {
        self.videos.is_working()
            || self.fonts.is_working()
            || self.developer.is_working()
            || self.picker.as_ref().is_some_and(Picker::is_working)
    }

    /// Why something is missing from the picture.
    pub(crate) fn problems(&self) -> impl Iterator<Item = Problem> {
        let of_files = self.videos.problems().chain(self.fonts.problems());
        self.developer.problems().chain(of_files.cloned())
    }

    pub(crate) fn open_picker(&mut self) {
        self.picker = Some(Picker::default());
    }

    pub(crate) fn has_picker(&self) -> bool {
        self.picker.is_some()
    }

    /// `aspect` is the screen's width over its height.
    pub(crate) fn picker_ui(
        &mut self,
        context: &Context,
        state: &mut ChartState,
        host: &mut Host,
        aspect: f32,
    ) {
        self.picker
            .take_if(|picker| !picker.show(context, state, host, aspect));
    }

    /// Draws `bare`, which has no videos or fonts yet, on the canvas if there is one, and in the
    /// picker's thumbnails if that is open. Gives what [`Screen::paint`] does.
    pub(crate) fn paint(
        &mut self,
        context: &Context,
        canvas: Option<&Canvas>,
        bare: Screen,
        state: &ChartState,
        host: &Host,
    ) -> Vec<Option<DVec2>> {
        let pixels = canvas.map_or(egui::Vec2::ONE, |canvas| {
            canvas.view.rect.size() * context.pixels_per_point()
        });
        let size = [pixels.x, pixels.y].map(|side| (side.round() as u32).max(1));
        let (playback, patience) = (state.playback(), Patience::Never(host.waker));
        let (mut videos, mut shadings) = (Vec::new(), Vec::new());
        if !self.is_hidden {
            videos = self
                .videos
                .frames_at(playback, bare.seconds, bare.stretch(), size, patience);
            shadings = playback.shadings(bare.chart, bare.seconds);
        }
        let assets = self.assets.as_ref().unwrap_or(&Assets::Nowhere);
        let uses_fonts = self.fonts.follow(bare.scene, assets, patience);
        let screen = Screen {
            videos: &videos,
            fonts: Some(&self.fonts),
            ..bare
        };
        if let Some(picker) = &mut self.picker {
            picker.develop(context, host, &screen);
        }
        let Some(canvas) = canvas else {
            return Vec::new();
        };
        if shadings.is_empty() && !uses_fonts {
            self.developer.rest();
            return screen.paint(canvas);
        }
        if let Some(sizes) = self
            .developer
            .show(context, host.waker, &screen, size, vec![shadings])
        {
            self.sizes = sizes;
        }
        let Some(picture) = self.developer.picture(0) else {
            return screen.paint(canvas);
        };
        let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
        canvas.painter.image(
            picture,
            canvas.view.rect.round_to_pixels(context.pixels_per_point()),
            whole,
            Color32::WHITE,
        );
        self.sizes.resize(screen.scene.lines.len(), None);
        self.sizes.clone()
    }
}
