//! The chart as a player would see it.

mod art;
mod canvas;
mod gallery;
mod gesture;
mod hud;
mod overlay;
mod panel;
mod picture;
mod screen;

use egui::Pos2;
use glam::DVec2;

pub use self::art::{colour_of, note_hue};
use self::canvas::Canvas;
use self::gallery::Gallery;
use self::gesture::{Drawn, Gesture};
pub use self::picture::render_picture;
use super::ChartEditor;
use crate::chart::assets::Assets;
use crate::chart::playback::scene::{SCREEN, Scene};
use crate::commands::{Command, CommandState, Menu};
use crate::document::Action;
use crate::tr;
use crate::widgets::editor::Host;
use crate::widgets::icons;

static LARGE: Command = Command::new(
    "chart-large-preview",
    icons::ICON_FULLSCREEN.codepoint,
    &["F11"],
);
static NEXT_ASPECT: Command = Command::new(
    "chart-next-aspect",
    icons::ICON_ASPECT_RATIO.codepoint,
    &["F10"],
);
static PATH: Command = Command::new("chart-motion-path", icons::ICON_ROUTE.codepoint, &["F9"]);
static RELOAD: Command = Command::new("chart-reload-pictures", icons::ICON_IMAGE.codepoint, &[]);
static PUSH_LEFT: Command = Command::new(
    "chart-push-line-left",
    icons::ICON_WEST.codepoint,
    &["Alt+J"],
);
static PUSH_RIGHT: Command = Command::new(
    "chart-push-line-right",
    icons::ICON_EAST.codepoint,
    &["Alt+L"],
);
static PUSH_UP: Command = Command::new(
    "chart-push-line-up",
    icons::ICON_NORTH.codepoint,
    &["Alt+I"],
);
static PUSH_DOWN: Command = Command::new(
    "chart-push-line-down",
    icons::ICON_SOUTH.codepoint,
    &["Alt+K"],
);
static TURN_LEFT: Command = Command::new(
    "chart-turn-line-left",
    icons::ICON_ROTATE_LEFT.codepoint,
    &["Alt+U"],
);
static TURN_RIGHT: Command = Command::new(
    "chart-turn-line-right",
    icons::ICON_ROTATE_RIGHT.codepoint,
    &["Alt+O"],
);

pub static COMMANDS: &[&Command] = &[
    &LARGE,
    &NEXT_ASPECT,
    &PATH,
    &RELOAD,
    &PUSH_LEFT,
    &PUSH_RIGHT,
    &PUSH_UP,
    &PUSH_DOWN,
    &TURN_LEFT,
    &TURN_RIGHT,
];

pub static MENU: Menu = Menu {
    title: "chart-preview-menu",
    groups: &[&[COMMANDS]],
};

/// Width to height. Charts are written for the first.
const ASPECTS: [[u8; 2]; 6] = [[3, 2], [16, 9], [16, 10], [4, 3], [20, 9], [21, 9]];
/// Of one key press.
const PUSH_UNITS: f64 = 10.0;
const TURN_DEGREES: f64 = 5.0;

#[derive(Default)]
pub(super) struct Preview {
    /// It covers the window.
    pub is_large: bool,
    /// An index into [`ASPECTS`].
    aspect: usize,
    shows_path: bool,
    gallery: Gallery,
    gesture: Option<Gesture>,
    /// Laid out in this frame and not yet painted.
    canvas: Option<Canvas>,
    drawn: Option<Drawn>,
}

impl Preview {
    pub fn cancel_gesture(&mut self) {
        self.gesture = None;
    }

    pub fn is_loading(&self) -> bool {
        self.gallery.is_loading()
    }

    fn screen_aspect(&self) -> f64 {
        let [width, height] = ASPECTS[self.aspect].map(f64::from);
        width / height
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

impl ChartEditor {
    /// What the preview shows.
    pub fn scene(&self) -> Scene {
        let aspect = self.preview.screen_aspect();
        Scene::showing(&self.playback, self.player.seconds(), aspect, |line| {
            self.is_line_shown(line)
        })
    }

    /// How much wider the play area is than one of 3:2.
    fn screen_stretch(&self) -> f64 {
        Scene::play_size(&self.chart().phira, self.preview.screen_aspect()).x / SCREEN.x
    }

    /// Where a place in the scene lies in the window.
    pub fn screen_point(&self, place: DVec2) -> Option<Pos2> {
        self.preview
            .drawn
            .as_ref()
            .map(|drawn| drawn.view.point(place))
    }

    pub(super) fn update_preview(&mut self, host: &mut Host) {
        let chart = self.document.model();
        self.preview
            .gallery
            .follow(chart, Assets::of(chart, host.path), host.waker);
    }

    pub(super) fn preview_command_state(&self, command: &Command) -> CommandState {
        match command {
            _ if *command == LARGE => CommandState::Toggle(self.preview.is_large),
            _ if *command == PATH => CommandState::Toggle(self.preview.shows_path),
            _ => CommandState::enabled_if(
                self.line.is_some() || [&NEXT_ASPECT, &RELOAD].contains(&command),
            ),
        }
    }

    pub(super) fn run_preview_command(&mut self, command: &Command) {
        match command {
            _ if *command == LARGE => self.preview.is_large ^= true,
            _ if *command == NEXT_ASPECT => {
                self.preview.aspect = (self.preview.aspect + 1) % ASPECTS.len()
            }
            _ if *command == PATH => self.preview.shows_path ^= true,
            _ if *command == RELOAD => self.preview.gallery = Gallery::default(),
            _ if *command == PUSH_LEFT => self.push_line(DVec2::NEG_X),
            _ if *command == PUSH_RIGHT => self.push_line(DVec2::X),
            _ if *command == PUSH_UP => self.push_line(DVec2::Y),
            _ if *command == PUSH_DOWN => self.push_line(DVec2::NEG_Y),
            _ if *command == TURN_LEFT => self.turn_line(-TURN_DEGREES),
            _ if *command == TURN_RIGHT => self.turn_line(TURN_DEGREES),
            _ => {}
        }
    }

    fn push_line(&mut self, direction: DVec2) {
        let Some(grip) = self.grip() else { return };
        self.perform(
            tr!("chart-step-drag-line"),
            Action::Apply(grip.moved(direction * PUSH_UNITS)),
        );
    }

    fn turn_line(&mut self, degrees: f64) {
        let Some(grip) = self.grip() else { return };
        self.perform(
            tr!("chart-step-turn-line"),
            Action::Apply(grip.turned(degrees)),
        );
    }
}
