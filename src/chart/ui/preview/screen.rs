//! Draws a [`Scene`], for the window and for `trowel render`. The game's screen is dark whatever the theme.

use egui::{Color32, FontFamily};
use glam::{DVec2, dvec2};

use super::art::{self, PERFECT, colour_of};
use super::canvas::{Canvas, Placement};
use super::gallery::Gallery;
use super::hud;
use crate::chart::model::Meta;
use crate::chart::pictures::Purpose;
use crate::chart::playback::Pose;
use crate::chart::playback::scene::{GifTime, LINE_SIZE, LineSprite, Look, SCREEN, Scene};
use crate::widgets::theme::DARK;

/// In chart units.
const TEXT_HEIGHT: f64 = 48.0;
const PLACEHOLDER_SIZE: DVec2 = DVec2::splat(96.0);
/// What players leave of the background's brightness.
const BACKGROUND_LIGHT: Color32 = Color32::from_gray(102);
const MOST_DETAILED_NOTES: usize = 500;

pub struct Screen<'a> {
    pub scene: &'a Scene,
    pub meta: &'a Meta,
    pub gallery: &'a Gallery,
    /// Through the song, from 0 to 1.
    pub progress: f64,
}

pub fn placement_of(line: &LineSprite) -> Placement {
    Placement { pose: line.pose, scale: line.scale, anchor: line.anchor }
}

impl Screen<'_> {
    /// Returns the unscaled size of each of the scene's lines, or `None` for one that has no shape on the screen.
    pub fn paint(&self, canvas: &Canvas) -> Vec<Option<DVec2>> {
        self.background(canvas);
        let sizes = self.scene.lines.iter().map(|line| self.line(canvas, line)).collect();
        let is_detailed = self.scene.notes.len() <= MOST_DETAILED_NOTES;
        self.scene.notes.iter().for_each(|note| art::note(canvas, note, is_detailed));
        self.scene.hit_effects.iter().for_each(|effect| art::hit_effect(canvas, effect));
        hud::paint(canvas, self);
        sizes
    }

    fn background(&self, canvas: &Canvas) {
        let centred = Placement { pose: Pose::default(), scale: DVec2::ONE, anchor: DVec2::splat(0.5) };
        let [top, bottom] = [DARK.chrome, DARK.raised];
        canvas.quad(centred.corners(self.scene.size), [top, top, bottom, bottom], None);
        if let Some(picture) = self.gallery.picture(Purpose::Background, &self.meta.background) {
            let covering = picture.size() * (self.scene.size / picture.size()).max_element();
            let texture = picture.texture(canvas.painter.ctx(), GifTime::Share(0.0));
            canvas.quad(centred.corners(covering), [BACKGROUND_LIGHT; 4], Some(texture));
        }
    }

    fn line(&self, canvas: &Canvas, line: &LineSprite) -> Option<DVec2> {
        let placement = placement_of(line);
        let colour = |own: Color32| line.colour.map_or(own, colour_of).gamma_multiply(line.opacity as f32);
        match &line.look {
            Look::Paint(dots) => {
                for dot in dots.iter().filter(|dot| dot.position.is_finite()) {
                    let colour = dot.colour.map_or(Color32::WHITE, colour_of).gamma_multiply(dot.opacity as f32);
                    canvas.painter.circle_filled(
                        canvas.view.point(dot.position),
                        canvas.view.length(dot.radius),
                        colour,
                    );
                }
                None
            }
            Look::Attached(_) => None,
            _ if line.opacity <= 0.0 || line.opacity.is_nan() => None,
            Look::Plain => {
                let ends = [0.0, 1.0].map(|x| placement.at(LINE_SIZE, dvec2(x, 0.5)));
                canvas.segment(ends, LINE_SIZE.y * line.scale.y, colour(PERFECT));
                Some(LINE_SIZE)
            }
            Look::Text(text) => {
                Some(canvas.text(text, FontFamily::Proportional, TEXT_HEIGHT, placement, colour(Color32::WHITE)))
            }
            Look::Texture(name, time) => {
                let colour = colour(Color32::WHITE);
                let Some(picture) = self.gallery.picture(Purpose::Texture, name) else {
                    return Some(placeholder(canvas, placement, colour));
                };
                // One pixel is one x unit, and those are wider on a wider screen.
                let size = picture.size() * self.scene.size.x / SCREEN.x;
                canvas.quad(placement.corners(size), [colour; 4], Some(picture.texture(canvas.painter.ctx(), *time)));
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
        canvas.segment([corners[from], corners[to]], 3.0, colour.gamma_multiply(0.7));
    }
    PLACEHOLDER_SIZE
}
