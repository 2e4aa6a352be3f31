//! Combo, score, progress bar, pause button, name and level, each of which a line can move with
//! `attachUI`.
//!
//! The layout is Phira's, in chart units at 3:2. Sizes and distances from the sides grow with the
//! play area's width, and distances from the top and the bottom do not.

use egui::{Color32, FontFamily};
use glam::{DVec2, dvec2};

use super::canvas::{Canvas, Lettering, Placement};
use super::screen::Screen;
use super::share;
use crate::chart::playback::Pose;
use crate::chart::playback::scene::Look;
use crate::chart::ui::colours::colour_of;
use crate::tr;
use crate::widgets::fonts;

const SIDE_MARGIN: f64 = 20.25;
const BAR_THICKNESS: f64 = 9.0;
const BAR_HEAD_WIDTH: f64 = 4.05;
/// From the top left of the screen to that of the button.
const PAUSE_INSET: DVec2 = dvec2(25.3, 31.5);
const PAUSE_SIZE: DVec2 = dvec2(30.4, 32.4);
const SCORE_TOP: f64 = 19.8;
const SCORE_HEIGHT: f64 = 55.6;
/// The top right of the digits themselves, which are lower than their font.
const SCORE_ANCHOR: DVec2 = dvec2(1.0, 0.81);
const LEAST_COMBO_SHOWN: usize = 3;
const COMBO_TOP: f64 = 18.0;
const COMBO_NUMBER_HEIGHT: f64 = 54.0;
const COMBO_WORD_HEIGHT: f64 = 21.6;
/// From the top of the combo to the centres of its number and its word.
const COMBO_NUMBER_DEPTH: f64 = 21.6;
const COMBO_WORD_DEPTH: f64 = 58.6;
const NAME_BOTTOM: f64 = 25.2;
const NAME_HEIGHT: f64 = 27.0;
const MOST_NAME_WIDTH: f64 = 540.0;

const TOP_LEFT: DVec2 = DVec2::Y;
const CENTRE: DVec2 = DVec2::splat(0.5);

/// A part of the HUD, as the line that it is attached to leaves it.
struct Element {
    placement: Placement,
    colour: Color32,
    opacity: f32,
}

impl Element {
    /// `anchor` is the point of the element that lies at `home`, and that it turns about.
    fn of(screen: &Screen, name: &str, home: DVec2, anchor: DVec2) -> Self {
        let attached = screen
            .scene
            .lines
            .iter()
            .rev()
            .find_map(|line| match &line.look {
                Look::Attached { element, degrees } if element == name => Some((line, *degrees)),
                _ => None,
            });
        let Some((line, degrees)) = attached else {
            let placement = Placement::new(
                Pose {
                    position: home,
                    degrees: 0.0,
                },
                DVec2::ONE,
                anchor,
            );
            return Self {
                placement,
                colour: Color32::WHITE,
                opacity: 1.0,
            };
        };
        let mut placement = Placement::new(
            Pose {
                position: home + line.pose.position,
                degrees,
            },
            line.scale,
            anchor,
        );
        if screen.chart.phira.fixes_attached_ui == Some(false) && name != "bar" {
            placement.scale_origin = CENTRE;
        }
        let opacity = line.opacity as f32;
        Self {
            placement,
            colour: line
                .colour
                .map_or(Color32::WHITE, colour_of)
                .gamma_multiply(opacity),
            opacity,
        }
    }

    /// Fills the whole height of an element of this size, between two shares of its width.
    fn fill(&self, canvas: &Canvas, size: DVec2, [left, right]: [f64; 2], colour: Color32) {
        let shares = [
            dvec2(left, 1.0),
            dvec2(right, 1.0),
            dvec2(right, 0.0),
            dvec2(left, 0.0),
        ];
        canvas.fill(shares.map(|share| self.placement.at(size, share)), colour);
    }
}

pub(crate) fn paint(canvas: &Canvas, screen: &Screen) {
    let Screen { scene, chart, .. } = screen;
    let half = scene.size / 2.0;
    let stretch = screen.stretch();
    let side = half.x - SIDE_MARGIN * stretch;
    let label = |name: &str, text: &str, lettering: Lettering, home: DVec2, anchor: DVec2| {
        let element = Element::of(screen, name, home, anchor);
        canvas.text(text, lettering, element.placement, element.colour);
    };

    // Digits of one width, or the score would shake as it counts.
    let digits = Lettering {
        family: FontFamily::Monospace,
        ..Lettering::plain(SCORE_HEIGHT * stretch)
    };
    label(
        "score",
        &format!("{:07}", scene.points),
        digits,
        dvec2(side, half.y - SCORE_TOP),
        SCORE_ANCHOR,
    );

    let pause_corner = dvec2(PAUSE_INSET.x * stretch - half.x, half.y - PAUSE_INSET.y);
    let pause = Element::of(screen, "pause", pause_corner, TOP_LEFT);
    for stroke in [[0.0, 1.0 / 3.0], [2.0 / 3.0, 1.0]] {
        pause.fill(canvas, PAUSE_SIZE * stretch, stroke, pause.colour);
    }

    if scene.score.combo >= LEAST_COMBO_SHOWN {
        let at = |depth: f64| dvec2(0.0, half.y - COMBO_TOP - depth * stretch);
        let number = Lettering {
            family: fonts::strong(1.0).family,
            ..Lettering::plain(COMBO_NUMBER_HEIGHT * stretch)
        };
        label(
            "combonumber",
            &scene.score.combo.to_string(),
            number,
            at(COMBO_NUMBER_DEPTH),
            CENTRE,
        );
        let word = Lettering::plain(COMBO_WORD_HEIGHT * stretch);
        label(
            "combo",
            &tr!("chart-hud-combo"),
            word,
            at(COMBO_WORD_DEPTH),
            CENTRE,
        );
    }

    let baseline = NAME_BOTTOM - half.y;
    let name = Lettering {
        most_width: Some(MOST_NAME_WIDTH * stretch),
        ..Lettering::plain(NAME_HEIGHT * stretch)
    };
    label(
        "name",
        &chart.meta.name,
        name,
        dvec2(-side, baseline),
        DVec2::ZERO,
    );
    label(
        "level",
        &chart.meta.level,
        Lettering::plain(NAME_HEIGHT * stretch),
        dvec2(side, baseline),
        DVec2::X,
    );

    // The bar stays white whatever its line's colour.
    let bar = Element::of(
        screen,
        "bar",
        dvec2(-half.x, half.y - BAR_THICKNESS / 2.0),
        dvec2(0.0, 0.5),
    );
    let size = dvec2(scene.size.x, BAR_THICKNESS);
    let progress = share(screen.seconds, [0.0, screen.whole_seconds]);
    let head = BAR_HEAD_WIDTH * stretch / 2.0 / size.x;
    bar.fill(
        canvas,
        size,
        [0.0, progress],
        Color32::WHITE.gamma_multiply(0.6 * bar.opacity),
    );
    bar.fill(
        canvas,
        size,
        [progress - head, progress + head],
        Color32::WHITE.gamma_multiply(bar.opacity),
    );
}
