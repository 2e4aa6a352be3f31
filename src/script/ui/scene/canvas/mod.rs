//! The scene as it stands before it runs, in 2D or in 3D, with the handles that change it.

mod flat;
mod flat_entities;
mod flat_lens;
mod flat_tiles;
mod gizmo;
mod hint;
mod marker;
mod orbit;
mod picture;
mod space;

use egui::{
    Context, Modifiers, Painter, Pos2, Rect, Response, Role, Sense, StrokeKind, Ui, WidgetInfo,
};
use glam::{Vec2, Vec3};

use self::flat::FlatView;
pub use self::gizmo::Grip;
use self::space::SpaceView;
use super::commands::{AddCommand, ToolCommand, ViewCommand, entity_menu_ui};
use super::drops::FileDrop;
use crate::commands::CommandState;
use crate::script::editing::SceneState;
use crate::script::editing::scene::presets::{Preset, Viewpoint};
use crate::script::ui::tile_shapes::{all_shapes, name_of};
use crate::tr;
use crate::widgets::controls;
use crate::widgets::editor::Host;
use crate::widgets::theme;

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
    file: FileDrop,
}

impl Canvas {
    pub fn position_of(&self, point: Vec2) -> Option<Pos2> {
        Some(self.flat.lens(self.viewport?).position_of(point))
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
        self.flat.is_drawing() || self.space.is_drawing()
    }

    pub fn update(&mut self, state: &SceneState, context: &Context) {
        self.flat.update(context);
        self.space.update(state, context);
    }

    pub(crate) fn cancel_gesture(&mut self) {
        self.flat.cancel_gesture();
        self.space.cancel_gesture();
    }

    pub fn run(&mut self, command: ViewCommand, state: &mut SceneState) {
        match command {
            ViewCommand::Spatial => state.toggle_spatial(),
            ViewCommand::TileShapes => state.toggle_tile_shapes(),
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
        hint::watch(ui, &response, state);
        if let Some(index) = state.take_entity_to_show() {
            self.flat.bring_into_view(state, viewport, index);
            self.space.bring_into_view(state, viewport, index);
        }
        if state.is_spatial() {
            self.flat.leave(state, viewport);
            self.space.ui(ui, &response, state, host.waker);
        } else {
            self.space.release(state);
            self.flat.ui(ui, &response, state, host.waker);
        }
        self.file.ui(ui, viewport, state, |state, asset, at| {
            let is_forced = ui.input(|input| input.modifiers.alt);
            if state.is_spatial() {
                self.space.aim(state, viewport, asset, at, is_forced)
            } else {
                self.flat.aim(state, viewport, asset, at, is_forced)
            }
        });
        response.context_menu(|ui| menu_ui(ui, state, host, self.flat.menu_tile()));
        hint::show(ui, viewport, state);
    }
}

/// Whether a press in this frame is meant for the canvas.
fn has_pointer(ui: &Ui, response: &Response) -> bool {
    (response.is_pointer_button_down_on() || response.clicked() || response.hovered())
        && !egui::Popup::is_any_open(ui)
}

/// Whether a click or a box adds to the selection, rather than taking its place.
fn adds_to_selection(held: Modifiers) -> bool {
    held.shift || held.command
}

fn paint_box(ui: &Ui, painter: &Painter, rect: Rect) {
    let accent = theme::accent(ui);
    painter.rect(
        rect,
        0,
        accent.gamma_multiply(0.12),
        (1.0, accent),
        StrokeKind::Middle,
    );
}

/// `tile` is the number of the selected map's tile that was clicked on.
fn menu_ui(ui: &mut Ui, state: &mut SceneState, host: &mut Host, tile: Option<i32>) {
    if let Some(number) = tile {
        let title = (
            controls::menu_icon_space(),
            tr!("scene-shape-of", number = number),
        );
        ui.menu_button(title, |ui| shapes_ui(ui, state, number));
        ui.separator();
    }
    if state.tool().is_for_tiles() {
        for tools in [&[ToolCommand::Select], ToolCommand::FOR_TILES] {
            controls::menu_items_for(ui, host, tools, |command| command.state(state));
        }
        let views = [ViewCommand::TileShapes];
        controls::menu_items_for(ui, host, &views, |command| command.state(state));
    } else {
        controls::menu_items_for(ui, host, &[AddCommand::Add], |_| CommandState::Enabled);
        entity_menu_ui(ui, state, host);
    }
}

fn shapes_ui(ui: &mut Ui, state: &mut SceneState, number: i32) {
    let current = (state.selected_map()).map(|selected| selected.map.shape_of(number));
    for shape in all_shapes() {
        if ui
            .selectable_label(current == Some(shape), name_of(shape))
            .clicked()
        {
            state.shape_tiles(&[number].into(), shape);
        }
    }
}
