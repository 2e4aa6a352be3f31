//! The whole graph in a corner, while some of it is out of view. A click or a drag there moves the
//! camera.

use std::collections::HashSet;
use std::sync::Arc;

use egui::emath::RectTransform;
use egui::{Color32, Mesh, Rect, Role, Sense, Shape, StrokeKind, Ui, Vec2, WidgetInfo, vec2};

use super::{DialogueEditor, paint};
use crate::tr;
use crate::widgets::theme::{self, RADIUS, Theme};

const SIZE: Vec2 = vec2(168.0, 112.0);

#[derive(Default)]
pub(super) struct Minimap {
    /// What the picture was made for: the document's version, the place on the screen and the
    /// theme.
    made_for: Option<(u64, Rect, Color32)>,
    world: Option<Rect>,
    cards: Arc<Mesh>,
}

impl Minimap {
    pub fn forget(&mut self) {
        self.made_for = None;
    }
}

impl DialogueEditor {
    pub(super) fn minimap_ui(&mut self, ui: &mut Ui) {
        let (theme, viewport) = (Theme::of(ui), self.viewport());
        let frame = Rect::from_min_size(viewport.max - SIZE - Vec2::splat(12.0), SIZE);
        let fit = |world: Rect| {
            let scale = (frame.shrink(8.0).size() / world.size()).min_elem();
            RectTransform::from_to(
                world,
                Rect::from_center_size(frame.center(), world.size() * scale),
            )
        };
        let (map, key) = (
            &mut self.graph.minimap,
            Some((self.version, frame, theme.canvas)),
        );
        if self.graph.is_framing_all
            || self.board.cards.is_empty()
            || viewport.width() < 2.5 * SIZE.x
        {
            return;
        }
        if map.made_for != key && !self.dialogue.document().is_mid_gesture() {
            let world = paint::everything(&self.board, self.dialogue.side());
            let (mut mesh, mut dots, to_map) = (Mesh::default(), HashSet::new(), fit(world));
            for placed in &self.board.cards {
                let rect = to_map.transform_rect(paint::bounds(placed));
                if dots.insert([rect.left(), rect.top()].map(|at| (at / 2.0) as i32)) {
                    let colour = placed
                        .colour
                        .map_or(theme.border_strong, |colour| paint::colour(colour, theme));
                    mesh.add_colored_rect(
                        Rect::from_min_size(rect.min, rect.size().max(Vec2::splat(1.5))),
                        colour,
                    );
                }
            }
            *map = Minimap {
                made_for: key,
                world: Some(world),
                cards: mesh.into(),
            };
        }
        let view = self.graph.camera.visible(viewport);
        let Some(to_map) = map
            .world
            .filter(|world| !view.contains_rect(*world))
            .map(fit)
        else {
            return;
        };
        let response = ui.interact(
            frame,
            ui.scope_id().with("minimap"),
            Sense::CLICK | Sense::DRAG,
        );
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, tr!("dialogue-minimap")));
        if let Some(pointer) = response.interact_pointer_pos() {
            self.graph.camera.centre = to_map.inverse().transform_pos_clamped(pointer);
        }
        let (painter, accent) = (ui.painter_at(frame), theme::accent(ui));
        painter.rect(
            frame,
            RADIUS,
            theme.panel.gamma_multiply(0.92),
            (1.0, theme.border_strong),
            StrokeKind::Inside,
        );
        painter.add(Shape::mesh(map.cards.clone()));
        painter.rect(
            to_map.transform_rect(view).expand(1.0),
            1.0,
            accent.gamma_multiply(0.12),
            (1.0, accent),
            StrokeKind::Inside,
        );
    }
}
