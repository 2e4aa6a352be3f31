//! Draws a [`Scene`], for the window and for `trowel render`. The game's screen is dark whatever
//! the theme.

use egui::Color32;
use glam::{DVec2, dvec2};

use super::art::{self, GOOD, PERFECT};
use super::canvas::{Canvas, Lettering, Placement};
use super::effects::{ChartFonts, VideoFrame};
use super::gallery::Gallery;
use super::hud;
use super::skin::Skin;
use crate::chart::model::Chart;
use crate::chart::pictures::Purpose;
use crate::chart::playback::Pose;
use crate::chart::playback::scene::{GifTime, LineSprite, Look, SCREEN, Scene, Streak};
use crate::chart::ui::colours::colour_of;

/// In chart units.
const TEXT_HEIGHT: f64 = 54.0;
const PLACEHOLDER_SIZE: DVec2 = DVec2::splat(96.0);
/// What Phira leaves of the background's brightness before the chart's own dimming.
const BACKGROUND_LIGHT: f64 = 0.7;
const MOST_DETAILED_NOTES: usize = 500;

pub(crate) struct Screen<'a> {
    pub scene: &'a Scene,
    pub chart: &'a Chart,
    pub gallery: &'a Gallery,
    /// With none, notes and hit effects are our own.
    pub skin: Option<&'a Skin>,
    /// The lowest first.
    pub videos: &'a [VideoFrame],
    pub fonts: Option<&'a ChartFonts>,
    /// In chart seconds.
    pub seconds: f64,
    /// The length of the song or, with none, of the chart.
    pub whole_seconds: f64,
}

pub(crate) fn placement_of(line: &LineSprite) -> Placement {
    Placement::new(line.pose, line.scale, line.anchor)
}

impl Screen<'_> {
    /// Returns the unscaled size of each of the scene's lines, or `None` for one that has no shape
    /// on the screen.
    pub(crate) fn paint(&self, canvas: &Canvas) -> Vec<Option<DVec2>> {
        let sizes = self.paint_under_effects(canvas);
        self.paint_over_effects(canvas);
        sizes
    }

    /// What an effect that is not global applies to. Returns what [`Self::paint`] does.
    pub(crate) fn paint_under_effects(&self, canvas: &Canvas) -> Vec<Option<DVec2>> {
        self.background(canvas);
        let canvas = &canvas.clipped_to(self.scene.size);
        for video in self.videos {
            video.paint(canvas, self.scene.size);
        }
        let sizes = self
            .scene
            .lines
            .iter()
            .map(|line| self.line(canvas, line))
            .collect();
        let is_detailed = self.scene.notes.len() <= MOST_DETAILED_NOTES;
        for note in &self.scene.notes {
            match self.skin {
                Some(skin) => skin.note(canvas, note, self.stretch()),
                None => art::note(canvas, note, is_detailed),
            }
        }
        sizes
    }

    pub(crate) fn paint_over_effects(&self, canvas: &Canvas) {
        let canvas = &canvas.clipped_to(self.scene.size);
        for effect in &self.scene.hit_effects {
            match self.skin {
                Some(skin) => skin.hit_effect(canvas, effect, self.stretch()),
                None => art::hit_effect(canvas, effect),
            }
        }
        hud::paint(canvas, self);
    }

    /// Phira sizes text, textures and the HUD by the width of the play area, and a wider one makes
    /// them larger.
    pub(crate) fn stretch(&self) -> f64 {
        self.scene.size.x / SCREEN.x
    }

    fn background(&self, canvas: &Canvas) {
        let centred = Placement::new(Pose::default(), DVec2::ONE, DVec2::splat(0.5));
        let level = |share: f64| (share.clamp(0.0, 1.0) * 255.0).round() as u8;
        canvas.quad(
            centred.corners(self.scene.screen_size),
            [Color32::BLACK; 4],
            None,
        );
        let Some(picture) = self
            .gallery
            .picture(Purpose::Background, &self.chart.meta.background)
        else {
            return;
        };
        let covering = picture.size() * (self.scene.screen_size / picture.size()).max_element();
        let texture = picture.texture(canvas.painter.ctx(), GifTime::Share(0.0));
        canvas.quad(
            centred.corners(covering),
            [Color32::from_gray(level(BACKGROUND_LIGHT)); 4],
            Some(texture),
        );
        let dim = Color32::from_black_alpha(level(self.chart.phira.background_dim));
        canvas.quad(centred.corners(self.scene.size), [dim; 4], None);
    }

    fn plain_line_colour(&self) -> Color32 {
        match self.scene.streak {
            Streak::AllPerfect => self.skin.map_or(PERFECT, Skin::perfect_colour),
            Streak::FullCombo => self.skin.map_or(GOOD, Skin::good_colour),
            Streak::Broken => Color32::WHITE,
        }
    }

    fn line(&self, canvas: &Canvas, line: &LineSprite) -> Option<DVec2> {
        let placement = placement_of(line);
        let colour = |usual: Color32| {
            line.colour
                .map_or(usual, colour_of)
                .gamma_multiply(line.opacity as f32)
        };
        match &line.look {
            Look::Paint(dots) => {
                for dot in dots.iter().filter(|dot| dot.position.is_finite()) {
                    let colour = dot
                        .colour
                        .map_or(Color32::WHITE, colour_of)
                        .gamma_multiply(dot.opacity as f32);
                    canvas.painter.circle_filled(
                        canvas.view.point(dot.position),
                        canvas.view.length(dot.radius),
                        colour,
                    );
                }
                None
            }
            Look::Attached { .. } => None,
            _ if line.opacity <= 0.0 || line.opacity.is_nan() => None,
            &Look::Plain(size) => {
                let ends = [0.0, 1.0].map(|x| placement.at(size, dvec2(x, 0.5)));
                canvas.segment(
                    ends,
                    size.y * line.scale.y,
                    colour(self.plain_line_colour()),
                );
                Some(size)
            }
            Look::Text(text) => {
                let mut lettering = Lettering::plain(TEXT_HEIGHT * self.stretch());
                let of_chart = self
                    .fonts
                    .and_then(|fonts| fonts.family(canvas.painter.ctx(), &line.font));
                lettering.family = of_chart.unwrap_or(lettering.family);
                Some(canvas.text(text, lettering, placement, colour(Color32::WHITE)))
            }
            Look::Texture(name, time) => {
                let colour = colour(Color32::WHITE);
                let Some(picture) = self.gallery.picture(Purpose::Texture, name) else {
                    return Some(placeholder(canvas, placement, colour));
                };
                let size = picture.size() * self.stretch();
                canvas.quad(
                    placement.corners(size),
                    [colour; 4],
                    Some(picture.texture(canvas.painter.ctx(), *time)),
                );
                Some(size)
            }
        }
    }
}

/// A crossed box.
fn placeholder(canvas: &Canvas, placement: Placement, colour: Color32) -> DVec2 {
    let corners = placement.corners(PLACEHOLDER_SIZE);
    canvas.fill(corners, colour.gamma_multiply(0.15));
    for (from, to) in [(0, 1), (1, 2), (2, 3), (3, 0), (0, 2), (1, 3)] {
        canvas.segment(
            [corners[from], corners[to]],
            3.0,
            colour.gamma_multiply(0.7),
        );
    }
    PLACEHOLDER_SIZE
}
