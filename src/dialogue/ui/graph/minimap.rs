//! The whole graph in a corner, while some of it is out of view. A click or a drag there moves the
//! camera.

use std::sync::Arc;

use egui::emath::RectTransform;
use egui::{Color32, Mesh, Rect, Role, Sense, Shape, StrokeKind, Ui, Vec2, WidgetInfo, vec2};

use super::paint;
use crate::dialogue::board::atlas::Atlas;
use crate::dialogue::editing::DialogueState;
use crate::dialogue::model::side::Patch;
use crate::dialogue::ui::look;
use crate::tr;
use crate::widgets::canvas::Camera;
use crate::widgets::theme::{self, RADIUS, Theme};

const SIZE: Vec2 = vec2(168.0, 112.0);
/// In points.
const DOT: f32 = 2.0;

#[derive(Default)]
pub(super) struct Minimap {
    made_for: Option<Conditions>,
    /// The version of the document that it was last compared with. Cards that are being dragged
    /// stay where they were.
    version: u64,
    world: Option<Rect>,
    cards: Arc<Mesh>,
}

/// The picture of the cards is made again when one of these changes.
struct Conditions {
    atlas: Arc<Atlas>,
    patches: Vec<Arc<Patch>>,
    frame: Rect,
    /// Stands for the theme.
    background: Color32,
}

impl PartialEq for Conditions {
    fn eq(&self, other: &Self) -> bool {
        let addresses = |patches: &[Arc<Patch>]| Vec::from_iter(patches.iter().map(Arc::as_ptr));
        Arc::ptr_eq(&self.atlas, &other.atlas)
            && addresses(&self.patches) == addresses(&other.patches)
            && (self.frame, self.background) == (other.frame, other.background)
    }
}

/// Where on the screen it is. A narrow view has none.
pub(super) fn frame_in(viewport: Rect) -> Option<Rect> {
    (viewport.width() >= 2.5 * SIZE.x)
        .then(|| Rect::from_min_size(viewport.max - SIZE - Vec2::splat(12.0), SIZE))
}

fn world_to_map(world: Rect, frame: Rect) -> RectTransform {
    let scale = (frame.shrink(8.0).size() / world.size()).min_elem();
    RectTransform::from_to(
        world,
        Rect::from_center_size(frame.center(), world.size() * scale),
    )
}

impl Minimap {
    fn new(conditions: Conditions, state: &DialogueState, theme: &Theme) -> Self {
        let world = paint::everything(state.board(), &state.side().patches);
        let to_map = world_to_map(world, conditions.frame);
        let mut mesh = Mesh::default();
        // Of the cards that fall on one dot, only the first is drawn.
        let columns = (SIZE.x / DOT) as usize + 1;
        let mut is_taken = vec![false; columns * ((SIZE.y / DOT) as usize + 1)];
        for (placed, area) in state.board().cards.iter().zip(&conditions.atlas.cards) {
            let rect = to_map.transform_rect(paint::rect_of(*area));
            let dot = (rect.min - conditions.frame.min) / DOT;
            let is_taken = is_taken.get_mut(dot.y as usize * columns + dot.x as usize);
            if is_taken.is_some_and(|is_taken| !std::mem::replace(is_taken, true)) {
                let colour = placed
                    .colour
                    .map_or(theme.border_strong, |colour| look::colour(colour, theme));
                mesh.add_colored_rect(
                    Rect::from_min_size(rect.min, rect.size().max(Vec2::splat(1.5))),
                    colour,
                );
            }
        }
        Self {
            made_for: Some(conditions),
            version: state.version(),
            world: Some(world),
            cards: mesh.into(),
        }
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        camera: &mut Camera,
        viewport: Rect,
        state: &DialogueState,
    ) {
        let Some(frame) = frame_in(viewport) else {
            return;
        };
        let theme = Theme::of(ui);
        let is_as_made = |made: &Conditions| (made.frame, made.background) == (frame, theme.canvas);
        let is_current =
            self.version == state.version() && self.made_for.as_ref().is_some_and(is_as_made);
        if !is_current && !state.document().is_mid_gesture() {
            let conditions = Conditions {
                atlas: state.board().atlas().clone(),
                patches: state.side().patches.clone(),
                frame,
                background: theme.canvas,
            };
            self.version = state.version();
            if self.made_for.as_ref() != Some(&conditions) {
                *self = Self::new(conditions, state, theme);
            }
        }
        let view = camera.visible(viewport);
        let Some(world) = self.world.filter(|world| !view.contains_rect(*world)) else {
            return;
        };
        let to_map = world_to_map(world, frame);
        let response = ui.interact(
            frame,
            ui.scope_id().with("minimap"),
            Sense::CLICK | Sense::DRAG,
        );
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, tr!("dialogue-minimap")));
        if let Some(pointer) = response.interact_pointer_pos() {
            camera.centre = to_map.inverse().transform_pos_clamped(pointer);
        }
        let painter = ui.painter_at(frame);
        let accent = theme::accent(ui);
        painter.rect(
            frame,
            RADIUS,
            theme.panel,
            (1.0, theme.border_strong),
            StrokeKind::Inside,
        );
        painter.add(Shape::mesh(self.cards.clone()));
        painter.rect(
            to_map.transform_rect(view).expand(1.0),
            1.0,
            accent.gamma_multiply(0.12),
            (1.0, accent),
            StrokeKind::Inside,
        );
    }
}
