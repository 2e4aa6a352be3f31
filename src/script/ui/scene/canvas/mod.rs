//! The scene as it stands before it runs, in 2D or in 3D, with the handles that change it.

mod flat;
mod gizmo;
mod marker;
mod orbit;
mod picture;
mod space;

use egui::{Align2, Context, FontId, Pos2, Rect, Response, Role, Sense, Ui, WidgetInfo, vec2};
use glam::{Vec2, Vec3};

use self::flat::FlatView;
pub use self::gizmo::Grip;
use self::space::SpaceView;
use super::commands::{AddCommand, EntityCommand, ViewCommand};
use crate::commands::CommandState;
use crate::script::editing::SceneState;
use crate::script::editing::scene::Tool;
use crate::script::editing::scene::presets::{Preset, Viewpoint};
use crate::tr;
use crate::widgets::controls;
use crate::widgets::editor::{ClipboardCommand, Host};
use crate::widgets::theme::{RADIUS, Theme};

/// How near the pointer must be to a handle or a marker, in points.
const REACH: f32 = 9.0;
/// How far the pointer moves before a press becomes a drag, in points.
const SLACK: f32 = 3.0;

#[derive(Default)]
pub(super) struct Canvas {
    /// Where it was last drawn.
    viewport: Option<Rect>,
    flat: FlatView,
    space: SpaceView,
}

impl Canvas {
    pub fn position_of(&self, point: Vec2) -> Option<Pos2> {
        Some(self.flat.position_of(self.viewport?, point))
    }

    pub fn position_of_3d(&self, point: Vec3) -> Option<Pos2> {
        self.space.orbit().to_screen(self.viewport?, point)
    }

    pub fn grips(&self, state: &SceneState) -> Vec<Grip> {
        self.viewport.map_or_else(Vec::new, |viewport| {
            gizmo::grips(state, self.space.orbit(), viewport)
        })
    }

    /// The point of the 2D world that is under the pointer.
    pub(crate) fn hovered(&self) -> Option<Vec2> {
        self.flat.hovered()
    }

    pub fn zoom(&self) -> f32 {
        self.flat.zoom()
    }

    pub fn is_busy(&self) -> bool {
        self.space.is_drawing()
    }

    pub fn update(&mut self, state: &SceneState, context: &Context) {
        self.space.update(state, context);
    }

    pub(crate) fn cancel_gesture(&mut self) {
        self.flat.cancel_gesture();
        self.space.cancel_gesture();
    }

    pub fn run(&mut self, command: ViewCommand, state: &mut SceneState) {
        match command {
            ViewCommand::Spatial => state.toggle_spatial(),
            ViewCommand::Frame => match self.viewport {
                Some(viewport) if state.is_spatial() => self.space.frame(state, viewport),
                Some(viewport) => self.flat.frame(state, viewport),
                None => {}
            },
        }
    }

    /// Adds an entity in the middle of the view.
    pub fn add(&mut self, preset: &Preset, state: &mut SceneState) {
        let orbit = self.space.orbit();
        let viewport = self.viewport.filter(|_| preset.is_spatial);
        let viewpoint = Viewpoint {
            centre: self.flat.centre(),
            target: orbit.target,
            surface: viewport.and_then(|viewport| self.space.surface_in_middle(state, viewport)),
            eye: orbit.lens().position,
            rotation: Vec3::new(-orbit.pitch, orbit.yaw, 0.0),
        };
        state.add_preset(preset, &viewpoint);
        if preset.is_ground() {
            self.space.frame_again();
        }
    }

    pub fn ui(&mut self, ui: &mut Ui, state: &mut SceneState, host: &mut Host) {
        let viewport = ui.available_rect_before_wrap();
        let response = ui.allocate_rect(viewport, Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, tr!("scene-canvas")));
        self.viewport = Some(viewport);
        if let Some(index) = state.take_entity_to_show() {
            self.flat.bring_into_view(state, viewport, index);
            self.space.bring_into_view(state, viewport, index);
        }
        if state.is_spatial() {
            self.flat.leave(state);
            self.space.ui(ui, &response, state, host.waker);
        } else {
            self.space.release(state);
            self.flat.ui(ui, &response, state);
        }
        response.context_menu(|ui| menu_ui(ui, state, host));
        paint_hint(ui, viewport, state);
    }
}

/// Whether a press in this frame is meant for the canvas.
fn has_pointer(ui: &Ui, response: &Response) -> bool {
    (response.is_pointer_button_down_on() || response.clicked() || response.hovered())
        && !egui::Popup::is_any_open(ui)
}

fn menu_ui(ui: &mut Ui, state: &SceneState, host: &mut Host) {
    use ClipboardCommand::{Copy, Cut, Paste};
    controls::menu_items_for(ui, host, &[AddCommand::Add], |_| CommandState::Enabled);
    controls::menu_items_for(ui, host, EntityCommand::ALL, |command| command.state(state));
    controls::menu_items_for(ui, host, &[Cut, Copy, Paste], |command| match command {
        Cut | Copy => CommandState::enabled_if(state.selected().is_some()),
        Paste => CommandState::Enabled,
    });
}

fn paint_hint(ui: &Ui, viewport: Rect, state: &SceneState) {
    let hint = match state.tool() {
        Tool::Select if state.scene().entities.is_empty() => "scene-hint-empty",
        Tool::Select if !state.is_spatial() => "scene-hint-select",
        Tool::Select if state.game.session().is_bare => "scene-hint-no-camera",
        Tool::Select => "scene-hint-space",
        Tool::Turn | Tool::Scale => "scene-hint-shaping",
        Tool::Paint | Tool::Erase => "scene-hint-paint",
    };
    let theme = Theme::of(ui);
    let painter = ui.painter_at(viewport);
    let galley = painter.layout(
        tr!(hint),
        FontId::proportional(11.0),
        theme.text,
        viewport.width() - 32.0,
    );
    let card = Align2::CENTER_BOTTOM
        .anchor_size(viewport.center_bottom() - vec2(0.0, 12.0), galley.size());
    painter.rect_filled(card.expand2(vec2(8.0, 4.0)), RADIUS, theme.raised);
    painter.galley(card.min, galley, theme.text);
}
