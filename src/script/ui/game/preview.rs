//! Runs the game, and shows it under its transport.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use egui::{Context, Role, Ui, WidgetInfo};

use super::commands::{GameCommand, StepCommand, StopCommand};
use super::restart_notice;
use super::viewport::{Viewport, Viewports};
use crate::commands::CommandState;
use crate::document::{ObjectId, Severity};
use crate::script::editing::GameState;
use crate::script::playback::session::{News, Session, Status};
use crate::script::ui::with_tab;
use crate::stage::debugger::Resume;
use crate::tr;
use crate::widgets::controls;
use crate::widgets::editor::Host;

const SPEEDS: [f32; 6] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0];

#[derive(Default)]
pub(crate) struct Preview {
    /// Shared by the tabs of one game, so that its picture and its keys stay when the tab changes.
    viewport: Rc<RefCell<Viewport>>,
    /// The game that `viewport` belongs to.
    game_id: Option<ObjectId>,
    is_large: bool,
}

impl Preview {
    /// Whether the game is on the screen, through this tab or another.
    pub(crate) fn is_shown(&self) -> bool {
        self.viewport.borrow().is_shown()
    }

    /// Whether the game fills the tab.
    pub fn is_large(&self) -> bool {
        self.is_large
    }

    pub fn shrink(&mut self) {
        self.is_large = false;
    }

    /// Only the tab in front, or the one whose game shows beside that, runs the game.
    pub fn update(&mut self, state: &mut GameState, context: &Context, host: &mut Host) {
        let id = state.game().id();
        if self.game_id != Some(id) {
            self.game_id = Some(id);
            self.viewport = host.shared.get::<Viewports>().of_game(id);
        }
        if let Some(cause) = state.debugging_mut().take_failure() {
            host.toast(
                Severity::Error,
                tr!("script-choice-not-kept", cause = cause),
            );
        }
        if host.is_active {
            self.take_news(state, context, host);
            self.order_frame(state, context, host);
        }
    }

    fn take_news(&mut self, state: &mut GameState, context: &Context, host: &mut Host) {
        loop {
            let Some(news) = state.session_mut().poll() else {
                return;
            };
            match news {
                News::Picture(size) => {
                    self.viewport
                        .borrow_mut()
                        .take_picture(context, &state.session(), size);
                }
                News::Message(severity, message) => host.toast(severity, message),
                News::Stopped => {
                    state.choose_call(0);
                    self.is_large = false;
                }
            }
        }
    }

    fn order_frame(&self, state: &mut GameState, context: &Context, host: &mut Host) {
        let Some(room) = self
            .viewport
            .borrow_mut()
            .begin_frame(context, &mut state.session_mut())
        else {
            return;
        };
        with_tab(host, |tab| state.follow(tab));
        let (now, refresh_seconds) = context.input(|input| (input.time, input.predicted_dt.into()));
        if let Some(seconds) = state.session_mut().order_frame(now, refresh_seconds, room) {
            // egui takes one refresh off the wait that it is given.
            context.request_repaint_after(Duration::from_secs_f64(seconds + refresh_seconds));
        }
    }

    /// Fills the preview panel. Returns whether the user asked to leave the game for the tab.
    pub(crate) fn panel_ui(&self, ui: &mut Ui, state: &mut GameState, host: &mut Host) -> bool {
        if self.is_large {
            let icon = GameCommand::Large.command().icon;
            controls::empty_state(ui, icon, &tr!("script-large-advice"));
            return false;
        }
        self.game_ui(ui, state, host)
    }

    /// Fills the tab, while the game is large.
    pub(crate) fn large_ui(&mut self, ui: &mut Ui, state: &mut GameState, host: &mut Host) {
        let is_leaving = self.game_ui(ui, state, host);
        self.is_large = !is_leaving;
    }

    fn game_ui(&self, ui: &mut Ui, state: &mut GameState, host: &mut Host) -> bool {
        use GameCommand::*;
        controls::toolbar(ui, |ui| {
            self.buttons(ui, state, host, &[Play, Pause, Step, Restart]);
            speed_ui(ui, &mut state.session_mut().viewing.speed);
            controls::toolbar_separator(ui);
            self.buttons(ui, state, host, &[Colliders, Camera]);
            // The panel's title bar has the button that enlarges it.
            if self.is_large {
                self.buttons(ui, state, host, &[Large]);
            }
            controls::toolbar_separator(ui);
            controls::buttons_for(ui, host, &[StopCommand::OnErrors], |stop| stop.state(state));
            if state.session().status() == Status::AtBreakpoint {
                let steps = [StepCommand::Over, StepCommand::Into, StepCommand::Out];
                controls::buttons_for(ui, host, &steps, |_| Self::stepping_state(state));
            } else {
                self.buttons(ui, state, host, &[SaveState, LoadState]);
            }
        });
        controls::toolbar(ui, |ui| {
            ui.horizontal(|ui| {
                self.buttons(ui, state, host, &[Replay, StepBack]);
                tape_ui(ui, &mut state.session_mut());
            })
        });
        let area = ui.available_rect_before_wrap();
        let is_leaving = (self.viewport.borrow_mut()).show(ui, &mut state.session_mut());
        let replaying = self.command_state(RestartToFrame, state);
        restart_notice::ui(ui, area, state, host, replaying);
        is_leaving
    }

    fn buttons(&self, ui: &mut Ui, state: &GameState, host: &mut Host, commands: &[GameCommand]) {
        controls::buttons_for(ui, host, commands, |command| {
            self.command_state(command, state)
        });
    }

    pub(crate) fn command_state(&self, command: GameCommand, state: &GameState) -> CommandState {
        let session = state.session();
        let status = session.status();
        let overlays = session.viewing.overlays;
        let is_alive = matches!(status, Status::Playing | Status::Paused);
        let has_saved_state = session.saved_state().is_some();
        match command {
            GameCommand::Play => CommandState::Toggle(status == Status::Playing),
            GameCommand::Pause => CommandState::Toggle(status == Status::Paused),
            GameCommand::Restart => CommandState::Enabled,
            GameCommand::RestartToFrame => {
                CommandState::enabled_if(is_alive && session.can_restart_to_frame())
            }
            GameCommand::StartInScene => {
                CommandState::enabled_if(!session.inspection.scene.is_empty())
            }
            GameCommand::Step
            | GameCommand::StepBack
            | GameCommand::Replay
            | GameCommand::SaveState => CommandState::enabled_if(is_alive),
            GameCommand::Capture if self.is_shown() => {
                CommandState::Toggle(self.viewport.borrow().has_keys())
            }
            GameCommand::Capture => CommandState::Disabled,
            GameCommand::Large => CommandState::Toggle(self.is_large),
            GameCommand::Colliders => CommandState::Toggle(overlays.colliders),
            GameCommand::Camera => CommandState::Toggle(overlays.camera),
            GameCommand::Navmesh => CommandState::Toggle(overlays.navmesh),
            GameCommand::Paths => CommandState::Toggle(overlays.paths),
            GameCommand::LoadState => CommandState::enabled_if(is_alive && has_saved_state),
            GameCommand::CopyState => CommandState::enabled_if(has_saved_state),
            GameCommand::ClearConsole => CommandState::enabled_if(!session.console.is_empty()),
        }
    }

    pub fn run(
        &mut self,
        command: GameCommand,
        state: &mut GameState,
        context: &Context,
        host: &Host,
    ) {
        let mut game = state.game_mut();
        let mut viewport = self.viewport.borrow_mut();
        let session = &mut game.session;
        let status = session.status();
        match command {
            GameCommand::Play => {
                session.set_paused(false);
                session.resume(Resume::Continue);
                if status == Status::Stopped {
                    game.restart(host.environment, host.waker);
                }
            }
            GameCommand::Pause => session.set_paused(status != Status::Paused),
            GameCommand::Step => session.step(),
            GameCommand::Restart => game.restart(host.environment, host.waker),
            GameCommand::RestartToFrame => session.restart_to_frame(),
            GameCommand::StartInScene => {
                let scene = session.inspection.scene.clone();
                game.start_in(scene, host.environment, host.waker);
            }
            GameCommand::StepBack => {
                let [frame, _] = session.tape_position();
                session.go_to(frame.saturating_sub(1));
            }
            GameCommand::Replay => {
                session.go_to(0);
                session.set_paused(false);
            }
            GameCommand::Capture => viewport.toggle_keys(),
            GameCommand::Large => {
                self.is_large = !self.is_large;
                if self.is_large != viewport.has_keys() {
                    viewport.toggle_keys();
                }
            }
            GameCommand::Colliders => session.viewing.overlays.colliders ^= true,
            GameCommand::Camera => session.viewing.overlays.camera ^= true,
            GameCommand::Navmesh => session.viewing.overlays.navmesh ^= true,
            GameCommand::Paths => session.viewing.overlays.paths ^= true,
            GameCommand::SaveState => session.save_state(),
            GameCommand::LoadState => session.load_state(),
            GameCommand::CopyState => {
                context.copy_text(session.saved_state().unwrap_or_default().to_owned());
            }
            GameCommand::ClearConsole => session.console.clear(),
        }
    }

    /// The state of every [`StepCommand`].
    pub(crate) fn stepping_state(state: &GameState) -> CommandState {
        CommandState::enabled_if(state.session().status() == Status::AtBreakpoint)
    }

    pub fn step(command: StepCommand, state: &mut GameState) {
        state.session_mut().resume(match command {
            StepCommand::Over => Resume::Over,
            StepCommand::Into => Resume::Into,
            StepCommand::Out => Resume::Out,
        });
    }
}

fn speed_ui(ui: &mut Ui, speed: &mut f32) {
    let list = egui::ComboBox::from_id_salt("speed")
        .width(56.0)
        .selected_text(format!("{speed}×"));
    let list = list.show_ui(ui, |ui| {
        for option in SPEEDS {
            ui.selectable_value(speed, option, format!("{option}×"));
        }
    });
    list.response
        .on_hover_text(tr!("script-speed"))
        .widget_info(|| WidgetInfo::labeled(Role::ComboBox, true, tr!("script-speed")));
}

/// A slider over the recorded frames, and what the game is doing.
fn tape_ui(ui: &mut Ui, session: &mut Session) {
    let [mut frame, length] = session.tape_position();
    let status = session.status();
    ui.spacing_mut().slider_width = (ui.available_width() - 172.0).max(40.0);
    let slider = egui::Slider::new(&mut frame, 0..=length)
        .show_value(false)
        .trailing_fill(true)
        .clamping(egui::SliderClamping::Edits)
        .smart_aim(false);
    let is_alive = matches!(status, Status::Playing | Status::Paused);
    let slider = ui
        .add_enabled(is_alive, slider)
        .on_hover_text(tr!("script-tape-hint"));
    slider.widget_info(|| WidgetInfo::labeled(Role::Slider, true, tr!("script-tape")));
    if slider.changed() {
        session.go_to(frame);
        ui.request_repaint();
    }
    let frame = session.frame_count();
    let text = match status {
        Status::Starting => tr!("script-status-starting"),
        Status::AtBreakpoint if session.error.is_some() => tr!("script-status-error"),
        Status::AtBreakpoint => tr!("script-status-breakpoint"),
        Status::Stopped => tr!("script-status-stopped"),
        Status::Playing | Status::Paused if session.is_replaying() => {
            tr!("script-status-replaying", frame = frame, count = length)
        }
        Status::Playing => tr!("script-status-playing", frame = frame),
        Status::Paused => tr!("script-status-paused", frame = frame),
    };
    ui.add(egui::Label::new(egui::RichText::new(text).weak()).truncate());
}
