//! Draws a whole frame with its effects, in Phira's order.

use egui::{Color32, Context, Ui};
use glam::DVec2;

use super::filters::{Filters, Setting};
use crate::chart::playback::Shading;
use crate::chart::ui::preview::canvas::{Canvas, View};
use crate::chart::ui::preview::screen::Screen;
use crate::document::Problem;
use crate::widgets::offscreen::{Offscreen, OffscreenError, Target};
use crate::widgets::recording::{Recording, USUAL_TEXTURE_SIDE};

/// A frame that is laid out and not yet drawn.
pub(crate) struct Shot {
    /// What ordinary effects apply to. If there are none, it is the whole frame.
    under: Recording,
    /// The hit effects and the HUD.
    over: Option<Recording>,
    setting: Setting,
}

impl Shot {
    /// Every shot of one `context` must be developed, in order and in one darkroom, since each
    /// holds only the textures that are new. Also gives what [`Screen::paint`] does.
    pub(crate) fn record(
        context: &Context,
        screen: &Screen,
        size: [u32; 2],
        shadings: &[Shading],
    ) -> (Self, Vec<Option<DVec2>>) {
        let scene = screen.scene;
        let target = Target {
            size,
            pixels_per_point: 1.0,
            background: Color32::BLACK,
        };
        let canvas = |ui: &Ui| {
            let view = View {
                rect: ui.max_rect(),
                scale: f64::from(size[0]) / scene.screen_size.x,
            };
            Canvas::new(ui, view)
        };
        if let Some(fonts) = screen.fonts {
            fonts.install(context);
        }
        let is_split = shadings.iter().any(|shading| !shading.is_global);
        let mut sizes = Vec::new();
        let under = Recording::of(context, target, USUAL_TEXTURE_SIDE, |ui| {
            sizes = screen.paint_under_effects(&canvas(ui));
            if !is_split {
                screen.paint_over_effects(&canvas(ui));
            }
        });
        let over = is_split.then(|| {
            Recording::of(context, target, USUAL_TEXTURE_SIDE, |ui| {
                screen.paint_over_effects(&canvas(ui));
            })
        });
        let setting = Setting {
            size,
            play_share: (scene.size / scene.screen_size).into(),
            seconds: screen.seconds.max(0.0),
        };
        (
            Self {
                under,
                over,
                setting,
            },
            sizes,
        )
    }

    /// In pixels.
    pub(super) fn size(&self) -> [u32; 2] {
        self.setting.size
    }

    /// Is the same for two shots that look alike before their effects. `None` if it brings new
    /// textures, and so must be developed in any case.
    pub(super) fn fingerprint(&self) -> Option<(Vec<u64>, Setting)> {
        let recordings = [&self.under].into_iter().chain(&self.over);
        let fingerprints = recordings
            .map(Recording::fingerprint)
            .collect::<Option<_>>()?;
        Some((fingerprints, self.setting))
    }
}

pub(crate) struct Darkroom {
    offscreen: Offscreen,
    filters: Filters,
}

impl Darkroom {
    pub(crate) fn new() -> Result<Self, OffscreenError> {
        Ok(Self {
            offscreen: Offscreen::new()?,
            filters: Filters::default(),
        })
    }

    pub(crate) fn offscreen(&self) -> &Offscreen {
        &self.offscreen
    }

    /// Leaves the frame in [`Self::offscreen`]. Gives the reasons why effects were left out.
    pub(crate) fn develop(
        &mut self,
        shot: &mut Shot,
        shadings: &[Shading],
    ) -> Result<Vec<Problem>, OffscreenError> {
        let mut problems = Vec::new();
        let mut shade = |offscreen: &mut Offscreen, is_global: bool| {
            for shading in shadings
                .iter()
                .filter(|shading| shading.is_global == is_global)
            {
                problems.extend(self.filters.apply(offscreen, shading, shot.setting).err());
            }
        };
        self.offscreen.paint(&mut shot.under, true)?;
        shade(&mut self.offscreen, false);
        if let Some(over) = &mut shot.over {
            self.offscreen.paint(over, false)?;
        }
        shade(&mut self.offscreen, true);
        Ok(problems)
    }
}
