//! The whole level as the player would see it, which is also the map's minimap.

use egui::{CursorIcon, Rect, Role, Sense, StrokeKind, Ui, Vec2, WidgetInfo};

use super::board::{View, world_rect};
use super::playtest::shown_level;
use super::{LevelEditor, NORMAL_ZOOM, sprites};
use crate::level::Taken;
use crate::level::art::SPACE;
use crate::tr;
use crate::widgets::canvas::Camera;
use crate::widgets::editor::Host;
use crate::widgets::theme::{DARK, Hue};

const MARGIN: f32 = 8.0;
/// In points, so that the view can be found on a huge map.
const SMALLEST_FRAME: Vec2 = Vec2::splat(12.0);

impl LevelEditor {
    pub(super) fn whole_level_ui(&mut self, ui: &mut Ui, host: &mut Host) {
        ui.spacing_mut().item_spacing.y = 0.0;
        let frame = egui::Frame::new().inner_margin(egui::Margin {
            left: 8,
            right: 4,
            top: 2,
            bottom: 4,
        });
        frame.show(ui, |ui| self.badge_ui(ui, host));
        let (rect, response) = ui.allocate_exact_size(ui.available_size(), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, tr!("level-preview")));
        let painter = ui.painter_at(rect);
        painter.rect_filled(rect, 0.0, sprites::colour(SPACE));
        let (world, room) = (world_rect(self.level().extent()), rect.shrink(MARGIN));
        if !world.is_positive() || !room.is_positive() {
            return;
        }
        let fit = (room.size() / world.size())
            .min_elem()
            .min(NORMAL_ZOOM * 2.0);
        // Cells of whole points are all the same size.
        let zoom = if fit > 8.0 { fit.floor() } else { fit };
        let camera = Camera {
            centre: world.center(),
            ..Camera::new(zoom, zoom..=zoom)
        };
        let (view, playing) = (View::new(camera, rect), self.playing.as_ref());
        self.preview_board.paint(
            &painter,
            view,
            &mut self.sprites,
            shown_level(&self.document, playing),
            Taken::ALL,
        );
        if let Some(playing) = playing {
            playing.paint_players(ui, &painter, view, &mut self.sprites);
        }

        if let Some(pointer) = response.interact_pointer_pos() {
            self.camera.centre = world.clamp(camera.to_world(rect, pointer));
            ui.request_repaint();
        }
        response.on_hover_cursor(CursorIcon::PointingHand);
        let in_view = self.viewport.map(|viewport| self.camera.visible(viewport));
        if let Some(in_view) = in_view.filter(|in_view| !in_view.contains_rect(world)) {
            let frame = camera.rect_to_screen(rect, in_view);
            let frame = Rect::from_center_size(frame.center(), frame.size().max(SMALLEST_FRAME))
                .intersect(rect);
            // The preview is dark in both themes.
            painter.rect_stroke(
                frame.expand(1.0),
                2.0,
                (3.5, DARK.canvas),
                StrokeKind::Inside,
            );
            painter.rect_stroke(frame, 2.0, (1.5, DARK.hue(Hue::Green)), StrokeKind::Inside);
        }
    }
}
