//! The chart as a player would see it.

mod art;
mod canvas;
mod effects;
mod gallery;
mod gesture;
mod grip;
mod guides;
mod hud;
mod overlay;
mod panel;
mod path;
mod picture;
mod screen;
mod skin;
mod texture;

use std::rc::Rc;

use egui::{Context, Pos2};
use glam::DVec2;

use self::canvas::Canvas;
use self::effects::LiveEffects;
use self::gallery::Gallery;
use self::gesture::{Drawn, Gesture};
use self::grip::Grip;
use self::path::MotionPath;
pub use self::picture::{Studio, render_picture};
pub(crate) use self::skin::Skin;
use super::ChosenPack;
use crate::chart::assets::Assets;
use crate::chart::editing::ChartState;
use crate::chart::playback::scene::{SCREEN, Scene};
use crate::commands::CommandState;
use crate::document::Severity;
use crate::tr;
use crate::widgets::editor::Host;

crate::commands! {
    pub(super) enum PreviewCommand {
        [
            Large = ("chart-large-preview", ["F11"], ICON_FULLSCREEN),
            NextAspect = ("chart-next-aspect", ["F10"], ICON_ASPECT_RATIO),
            MotionPath = ("chart-motion-path", ["F9"], ICON_ROUTE),
            LineNumbers = ("chart-line-numbers", ["Shift+F9"], ICON_TAG),
            Outline = ("chart-outline-line", [], ICON_LINE_STYLE),
            ShowEffects = ("chart-show-effects", [], ICON_AUTO_AWESOME),
            ReloadPictures = ("chart-reload-pictures", [], ICON_IMAGE),
            PushLeft = ("chart-push-line-left", ["Alt+J"], ICON_WEST),
            PushRight = ("chart-push-line-right", ["Alt+L"], ICON_EAST),
            PushUp = ("chart-push-line-up", ["Alt+I"], ICON_NORTH),
            PushDown = ("chart-push-line-down", ["Alt+K"], ICON_SOUTH),
            TurnLeft = ("chart-turn-line-left", ["Alt+U"], ICON_ROTATE_LEFT),
            TurnRight = ("chart-turn-line-right", ["Alt+O"], ICON_ROTATE_RIGHT),
        ],
    }
}

/// Width to height. Charts are written for the first.
const ASPECTS: [[u8; 2]; 6] = [[3, 2], [16, 9], [16, 10], [4, 3], [20, 9], [21, 9]];
/// How far one key press pushes or turns the line.
const PUSH_UNITS: f64 = 10.0;
const TURN_DEGREES: f64 = 5.0;

#[derive(Default)]
pub(super) struct Preview {
    /// It covers the window.
    is_large: bool,
    /// An index into [`ASPECTS`].
    aspect: usize,
    path: MotionPath,
    shows_numbers: bool,
    /// The current line gets no outline while it is invisible.
    hides_outline: bool,
    gallery: Gallery,
    effects: LiveEffects,
    skin: Option<Rc<Skin>>,
    is_reading_pack: bool,
    gesture: Option<Gesture>,
    /// Laid out in this frame and not yet painted.
    canvas: Option<Canvas>,
    drawn: Option<Drawn>,
}

impl Preview {
    pub(crate) fn is_large(&self) -> bool {
        self.is_large
    }

    pub(crate) fn drop_drag(&mut self) {
        self.gesture = None;
    }

    pub(crate) fn is_loading(&self) -> bool {
        self.is_reading_pack || self.gallery.is_loading() || self.effects.is_working()
    }

    pub(crate) fn screen_aspect(&self) -> f64 {
        let [width, height] = ASPECTS[self.aspect].map(f64::from);
        width / height
    }

    /// How much wider the play area is than one of 3:2.
    fn stretch(&self, state: &ChartState) -> f64 {
        Scene::play_size(&state.chart().phira, self.screen_aspect()).x / SCREEN.x
    }

    pub(crate) fn scene(&self, state: &ChartState) -> Scene {
        let run = state.hand_play.run();
        let is_shown = |line| run.is_some() || state.visibility.is_shown(line);
        let effect_seconds = skin::effect_seconds(self.skin.as_deref());
        let mut scene = Scene::showing(
            state.playback(),
            state.player.seconds(),
            self.screen_aspect(),
            effect_seconds,
            is_shown,
        );
        if let Some(run) = run {
            run.show_in(&mut scene, effect_seconds);
        }
        scene
    }

    /// The reverse of [`Self::point`].
    pub(crate) fn place(&self, point: Pos2) -> Option<DVec2> {
        self.drawn.as_ref().map(|drawn| drawn.view.place(point))
    }

    /// Where a place in the scene lies in the window.
    pub(crate) fn point(&self, place: DVec2) -> Option<Pos2> {
        self.drawn.as_ref().map(|drawn| drawn.view.point(place))
    }

    /// Once a frame: reads the pictures that the chart names, and the resource pack.
    pub(crate) fn update(&mut self, state: &mut ChartState, host: &mut Host) {
        self.path.follow_selection(state);
        self.follow_pack(state, host);
        let chart = state.chart();
        self.gallery
            .follow(chart, Assets::of(chart, host.path), host.waker);
    }

    /// Once a frame.
    pub(crate) fn update_effects(
        &mut self,
        context: &Context,
        state: &mut ChartState,
        host: &Host,
    ) {
        self.effects.update(context, state, host);
    }

    /// Offers the effects that can be added, as they would look on this frame.
    pub(crate) fn open_picker(&mut self) {
        self.effects.open_picker();
    }

    pub(crate) fn picker_ui(&mut self, context: &Context, state: &mut ChartState, host: &mut Host) {
        let aspect = self.screen_aspect() as f32;
        self.effects.picker_ui(context, state, host, aspect);
    }

    fn follow_pack(&mut self, state: &mut ChartState, host: &mut Host) {
        let chosen = host.shared.get::<ChosenPack>();
        let wanted = host.environment.resource_pack.as_deref();
        let failure = chosen.follow(wanted, host.waker).cloned();
        self.skin = chosen.skin();
        self.is_reading_pack = chosen.is_reading();
        state.player.pack = chosen.pack();
        if let Some(problem) = failure {
            host.toast(Severity::Warning, problem.message);
        }
    }

    pub(crate) fn command_state(
        &self,
        command: PreviewCommand,
        state: &ChartState,
    ) -> CommandState {
        match command {
            PreviewCommand::ShowEffects => CommandState::Toggle(!self.effects.is_hidden),
            PreviewCommand::Large => CommandState::Toggle(self.is_large),
            PreviewCommand::MotionPath => CommandState::Toggle(self.path.is_switched_on),
            PreviewCommand::LineNumbers => CommandState::Toggle(self.shows_numbers),
            PreviewCommand::Outline => CommandState::Toggle(!self.hides_outline),
            PreviewCommand::NextAspect | PreviewCommand::ReloadPictures => CommandState::Enabled,
            PreviewCommand::PushLeft
            | PreviewCommand::PushRight
            | PreviewCommand::PushUp
            | PreviewCommand::PushDown
            | PreviewCommand::TurnLeft
            | PreviewCommand::TurnRight => CommandState::enabled_if(state.line().is_some()),
        }
    }

    pub(crate) fn run(&mut self, command: PreviewCommand, state: &mut ChartState, host: &mut Host) {
        match command {
            PreviewCommand::Large => self.is_large ^= true,
            PreviewCommand::ShowEffects => self.effects.is_hidden ^= true,
            PreviewCommand::NextAspect => self.aspect = (self.aspect + 1) % ASPECTS.len(),
            PreviewCommand::MotionPath => self.path.is_switched_on ^= true,
            PreviewCommand::LineNumbers => self.shows_numbers ^= true,
            PreviewCommand::Outline => self.hides_outline ^= true,
            PreviewCommand::ReloadPictures => {
                self.gallery = Gallery::default();
                self.effects.reload();
                host.shared.get::<ChosenPack>().forget();
            }
            PreviewCommand::PushLeft => self.push_line(state, DVec2::NEG_X),
            PreviewCommand::PushRight => self.push_line(state, DVec2::X),
            PreviewCommand::PushUp => self.push_line(state, DVec2::Y),
            PreviewCommand::PushDown => self.push_line(state, DVec2::NEG_Y),
            PreviewCommand::TurnLeft => self.turn_line(state, -TURN_DEGREES),
            PreviewCommand::TurnRight => self.turn_line(state, TURN_DEGREES),
        }
    }

    fn push_line(&self, state: &mut ChartState, direction: DVec2) {
        if let Some(grip) = Grip::take(self.stretch(state), state) {
            state.apply(
                tr!("chart-step-drag-line"),
                grip.moved(direction * PUSH_UNITS),
            );
        }
    }

    fn turn_line(&self, state: &mut ChartState, degrees: f64) {
        if let Some(grip) = Grip::take(self.stretch(state), state) {
            state.apply(tr!("chart-step-turn-line"), grip.turned(degrees));
        }
    }
}

/// How far `seconds` is from `start` to `end`, within 0 to 1.
fn share(seconds: f64, [start, end]: [f64; 2]) -> f64 {
    if end > start {
        ((seconds - start) / (end - start)).clamp(0.0, 1.0)
    } else {
        0.0
    }
}
