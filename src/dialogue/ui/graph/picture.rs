//! One picture of the whole graph, with no window.

use std::collections::HashSet;

use egui::Vec2;
use image::RgbaImage;

use super::folds::Folds;
use super::paint::{self, Canvas, Lettering, Marks};
use crate::dialogue::Dialogue;
use crate::dialogue::board::Board;
use crate::dialogue::editing::Selection;
use crate::dialogue::editing::survey::Survey;
use crate::dialogue::ui::KIND;
use crate::widgets::canvas::Camera;
use crate::widgets::offscreen::{Offscreen, OffscreenError, Target};
use crate::widgets::theme::{self, Theme};

const MAX_SIDE_PIXELS: f32 = 4096.0;
const LEAST_SIZE: Vec2 = egui::vec2(320.0, 160.0);
const MARGIN: f32 = 48.0;

/// Draws one pixel for each world unit, or fewer where the picture would be too large.
pub fn picture(dialogue: &Dialogue) -> Result<RgbaImage, OffscreenError> {
    let board = Board::as_stored(&dialogue.outline(), &dialogue.side().cards);
    let none = HashSet::new();
    let side = dialogue.side();
    let survey = Survey::of(&dialogue.outline(), side);
    let world = paint::everything(&board, &side.patches);
    let wanted = (world.size() + Vec2::splat(2.0 * MARGIN)).max(LEAST_SIZE);
    let size = (wanted * (MAX_SIDE_PIXELS / wanted.max_elem()).min(1.0)).max(LEAST_SIZE);
    let mut picture = RgbaImage::new(size.x as u32, size.y as u32);
    let target = Target {
        size: picture.dimensions().into(),
        pixels_per_point: 1.0,
        background: egui::Color32::BLACK,
    };
    let mut offscreen = Offscreen::new()?;
    offscreen.render(target, &mut picture, |ui| {
        theme::set_accent(ui.style_mut(), KIND.accent);
        let mut camera = Camera::new(1.0, 0.0001..=1.0);
        let viewport = ui.max_rect();
        camera.frame(viewport, world, 1.0);
        ui.painter()
            .rect_filled(viewport, 0.0, Theme::of(ui).canvas);
        let marks = Marks {
            selection: &Selection::Nothing,
            rows: &none,
            hovered: None,
            playing: None,
            path: &none,
            exits: &[],
            found: &none,
            faults: &none,
            warned: &none,
            whole_board: &board,
            side,
            patches: &side.patches,
            survey: &survey,
            misspelt: &HashSet::new(),
            speaker: None,
        };
        let folds = Folds::new(&side.patches, None, camera.zoom);
        Canvas::new(ui, camera, viewport, folds).board(&board, &marks, &mut Lettering::default());
    })?;
    Ok(picture)
}
