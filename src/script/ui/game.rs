//! The preview, the console and the commands of a running game, for a script's tab and a scene's
//! alike.

use std::cell::{Cell, Ref, RefCell, RefMut};
use std::path::{Path, PathBuf};
use std::rc::{Rc, Weak};
use std::time::Duration;

use egui::{Context, Ui};

use super::commands::*;
use super::errands::Errand;
use super::viewport::Viewport;
use crate::commands::{Command, CommandState};
use crate::document::job::Waker;
use crate::document::{ObjectId, Place, Problem, disk};
use crate::script::model::{SceneFile, Starter};
use crate::script::playback::drafts::{Content, Draft, Drafts, SharedDraft};
use crate::script::playback::game::Game;
use crate::script::playback::session::{Finding, News, Session, Status};
use crate::script::playback::setting::{Choice, Preferences, Setting};
use crate::stage::debugger::{Resume, Scope};
use crate::stage::{HOST_PATH_PREFIX, SourceLine};
use crate::tr;
use crate::widgets::controls;
use crate::widgets::editor::{Host, Request};

const SPEEDS: [f32; 6] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0];

struct Shared {
    game: Game,
    viewport: Viewport,
    /// The pass of the window in which a tab last ran it.
    driven_in: u64,
    /// Of the stack, the one whose variables are shown.
    frame: usize,
}

thread_local! {
    static GAMES: RefCell<Vec<Weak<RefCell<Shared>>>> = RefCell::default();
    /// Grows when any tab's setting may have changed.
    pub(super) static SETTINGS_VERSION: Cell<u64> = const { Cell::new(0) };
}

pub struct GamePanel {
    shared: Rc<RefCell<Shared>>,
    pub draft: SharedDraft,
    pub setting: Setting,
    /// The file and the version of the settings that `setting` is for.
    placed: Option<(Option<PathBuf>, u64)>,
    /// The game fills the tab.
    pub is_large: bool,
    /// A line to show, in whichever file, at the next update.
    pub link: Option<SourceLine>,
    /// The file of a call on the stack, whose tab is to come to the front.
    stop: Option<String>,
    /// The inspector has yet to bring the stack into view.
    pub(super) has_new_stack: bool,
    /// Where the problems that lie in other files lead.
    links: Vec<(ObjectId, SourceLine)>,
    /// The number of the entity that the user has chosen to inspect.
    pub(super) wanted_entity: Option<i64>,
    pub(super) prompt: super::console::Prompt,
}

impl Shared {
    fn new(game: Game) -> Rc<RefCell<Self>> {
        let shared = Rc::new(RefCell::new(Self {
            game,
            viewport: Viewport::default(),
            driven_in: 0,
            frame: 0,
        }));
        GAMES.with_borrow_mut(|all| {
            all.retain(|own| own.strong_count() > 0);
            all.push(Rc::downgrade(&shared));
        });
        shared
    }
}

impl GamePanel {
    pub fn new(content: Content) -> Self {
        let (draft, setting) = (Draft::new(content), Setting::default());
        let shared = Shared::new(Game::new(
            setting.clone(),
            Ok(Starter::Empty.scene("")),
            &draft,
            &Waker::none(),
        ));
        Self {
            shared,
            draft,
            setting,
            placed: None,
            is_large: false,
            link: None,
            stop: None,
            has_new_stack: false,
            links: Vec::new(),
            wanted_entity: None,
            prompt: Default::default(),
        }
    }

    pub fn game(&self) -> Ref<'_, Game> {
        Ref::map(self.shared.borrow(), |own| &own.game)
    }

    pub fn game_mut(&self) -> RefMut<'_, Game> {
        RefMut::map(self.shared.borrow_mut(), |own| &mut own.game)
    }

    pub fn session(&self) -> Ref<'_, Session> {
        Ref::map(self.game(), |own| &own.session)
    }

    pub fn is_shown(&self) -> bool {
        self.shared.borrow().viewport.is_shown()
    }

    pub fn is_busy(&self) -> bool {
        self.placed.is_none() || self.link.is_some() || self.is_shown() && self.game().is_behind()
    }

    /// Works out where the file runs. Returns whether that is now another game.
    pub fn place(&mut self, host: &mut Host) -> bool {
        let (file, version) = (host.path, SETTINGS_VERSION.get());
        if self
            .placed
            .as_ref()
            .is_some_and(|(own, seen)| (own.as_deref(), *seen) == (file, version))
        {
            return false;
        }
        let is_first = self
            .placed
            .replace((file.map(Path::to_owned), version))
            .is_none();
        if is_first {
            host.shared.get::<Drafts>().publish(&self.draft);
        }
        self.draft.borrow_mut().file = file.map(disk::resolve);
        let (preferences, content) = (
            Preferences::read(&host.environment.state_folder),
            self.draft.borrow().content().clone(),
        );
        let setting = match (file, &content) {
            (Some(file), Content::Code(_)) => Setting::of_script(
                file,
                &preferences,
                &host.shared.get::<Drafts>().open_scenes(),
            ),
            (Some(file), Content::Scene(_)) => Setting::of_scene(file, &preferences),
            (None, Content::Code(_)) => self.setting.clone(),
            (None, Content::Scene(_)) => Setting {
                choice: Choice::Scene(self.setting.path.clone()),
                ..Setting::default()
            },
        };
        let is_new = is_first || setting != self.setting;
        is_new.then(|| self.move_to(setting, host.waker));
        is_new
    }

    pub(super) fn move_to(&mut self, setting: Setting, waker: &Waker) {
        let serves = |own: &Rc<RefCell<Shared>>| {
            setting.root.is_some() && own.borrow().game.serves(&setting)
        };
        let running = GAMES.with_borrow(|all| all.iter().filter_map(Weak::upgrade).find(serves));
        self.shared = running.unwrap_or_else(|| {
            let scene = match self.draft.borrow().content() {
                Content::Code(text) => setting.load(&text.rope().to_string()),
                Content::Scene(file) => Ok(SceneFile::clone(file)),
            };
            Shared::new(Game::new(setting.clone(), scene, &self.draft, waker))
        });
        self.setting = setting;
    }

    /// Only the tab in front runs the game. Returns a line of its own file to show.
    pub fn update(&mut self, context: &Context, host: &mut Host) -> Option<usize> {
        if host.is_active {
            let Shared {
                game,
                viewport,
                driven_in,
                frame,
            } = &mut *self.shared.borrow_mut();
            while let Some(news) = game.session.poll() {
                match news {
                    News::Picture(size) => viewport.take_picture(context, &game.session, size),
                    News::Message(severity, message) => host.toast(severity, message),
                    News::Stopped(place) => {
                        (self.stop, self.is_large, *frame) = (Some(place.path), false, 0)
                    }
                }
            }
            let has_rested =
                std::mem::replace(driven_in, context.cumulative_pass_nr()) + 1 < *driven_in;
            let room = viewport.begin_frame(&mut game.session);
            if has_rested || room.is_none() {
                game.session.rest();
            }
            if let Some(room) = room {
                game.follow(host.shared.get(), host.environment, host.waker);
                let wait = game
                    .session
                    .order_frame(context.input(|input| input.time), room);
                wait.into_iter().for_each(|seconds| {
                    context.request_repaint_after(Duration::from_secs_f64(seconds))
                });
            }
        }
        if let Some(path) = self.stop.take() {
            self.has_new_stack = true;
            host.requests.extend(
                self.setting
                    .file_at(&path)
                    .filter(|_| path != self.setting.path)
                    .map(Request::Open),
            );
        }
        let SourceLine { path, line } = self.link.take()?;
        if path == self.setting.path {
            return Some(line);
        }
        let (path, errand) = match path.strip_prefix(HOST_PATH_PREFIX) {
            Some(name) => (
                self.game().scene_path()?.to_owned(),
                Errand::ShowHostFunction(name.to_owned()),
            ),
            None => (path, Errand::ShowLine(line)),
        };
        // A script can give any name to code that it loads from a string.
        errand.send(context, host, self.setting.file_at(&path)?);
        None
    }

    /// For a finding that lies in another file, or in none.
    pub fn foreign_problem(
        &mut self,
        Finding {
            severity,
            code,
            message,
            stack,
        }: &Finding,
    ) -> Problem {
        let place = stack.first().map_or(Place::WholeFile, |line| {
            self.links.retain(|(_, own)| own != line);
            Place::Object {
                id: self.links.push_mut((ObjectId::fresh(), line.clone())).0,
                description: line.to_string(),
            }
        });
        Problem {
            severity: *severity,
            code,
            message: message.lines().next().unwrap_or_default().to_owned(),
            place,
            fix: None,
        }
    }

    pub fn follow(&mut self, id: ObjectId) {
        self.link = self
            .links
            .iter()
            .find(|(own, _)| *own == id)
            .map(|(_, line)| line.clone());
    }

    pub(super) fn frame(&self) -> usize {
        self.shared.borrow().frame
    }

    pub(super) fn choose_frame(&mut self, frame: usize) {
        self.shared.borrow_mut().frame = frame;
        let place = self
            .session()
            .stack
            .get(frame)
            .map(|own| own.place.path.clone());
        self.stop = place;
    }

    pub(super) fn scope(&self) -> Scope {
        let session = self.session();
        let entity = Scope::Entity(
            session
                .inspection
                .chosen
                .as_ref()
                .map_or(-1, |own| own.number),
        );
        if session.stack.is_empty() {
            entity
        } else {
            Scope::Frame(self.frame())
        }
    }

    pub(super) fn buttons(&self, ui: &mut Ui, host: &mut Host, commands: &[&'static Command]) {
        for &command in commands {
            if controls::command_icon_button(ui, command, self.command_state(command)).clicked() {
                host.run(command);
            }
        }
    }

    /// Returns whether the user asked to leave the game for the tab.
    pub fn show(&mut self, ui: &mut Ui, host: &mut Host) -> bool {
        let status = self.session().status();
        controls::toolbar(ui, |ui| {
            self.buttons(ui, host, TRANSPORT);
            self.speed_ui(ui);
            let saving = [&SAVE_STATE, &LOAD_STATE];
            for section in [
                VIEW,
                if status == Status::AtBreakpoint {
                    STEPPING
                } else {
                    &saving
                },
            ] {
                controls::toolbar_separator(ui);
                self.buttons(ui, host, section);
            }
        });
        controls::toolbar(ui, |ui| ui.horizontal(|ui| self.tape_ui(ui, host)));
        let Shared { game, viewport, .. } = &mut *self.shared.borrow_mut();
        viewport.show(ui, &mut game.session)
    }

    fn speed_ui(&self, ui: &mut Ui) {
        let speed = &mut self.game_mut().session.viewing.speed;
        let list = egui::ComboBox::from_id_salt("speed")
            .width(56.0)
            .selected_text(format!("{speed}×"));
        let list = list
            .show_ui(ui, |ui| {
                SPEEDS.map(|own| ui.selectable_value(speed, own, format!("{own}×")))
            })
            .response;
        list.on_hover_text(tr!("script-speed")).widget_info(|| {
            egui::WidgetInfo::labeled(egui::Role::ComboBox, true, tr!("script-speed"))
        });
    }

    fn tape_ui(&self, ui: &mut Ui, host: &mut Host) {
        self.buttons(ui, host, &[&REPLAY, &STEP_BACK]);
        let session = &mut self.game_mut().session;
        let ([mut frame, length], status) = (session.tape_position(), session.status());
        ui.spacing_mut().slider_width = (ui.available_width() - 172.0).max(40.0);
        let slider = egui::Slider::new(&mut frame, 0..=length)
            .show_value(false)
            .trailing_fill(true)
            .clamping(egui::SliderClamping::Edits);
        let slider = ui
            .add_enabled(
                matches!(status, Status::Playing | Status::Paused),
                slider.smart_aim(false),
            )
            .on_hover_text(tr!("script-tape-hint"));
        slider.widget_info(|| {
            egui::WidgetInfo::labeled(egui::Role::Slider, true, tr!("script-tape"))
        });
        if slider.changed() {
            session.go_to(frame);
            ui.request_repaint();
        }
        let text = match status {
            Status::Starting => tr!("script-status-starting"),
            Status::AtBreakpoint => tr!("script-status-breakpoint"),
            Status::Stopped => tr!("script-status-stopped"),
            _ if session.is_replaying() => {
                tr!(
                    "script-status-replaying",
                    frame = session.frame_count(),
                    count = length
                )
            }
            Status::Playing => tr!("script-status-playing", frame = session.frame_count()),
            Status::Paused => tr!("script-status-paused", frame = session.frame_count()),
        };
        ui.add(egui::Label::new(egui::RichText::new(text).weak()).truncate());
    }

    pub fn command_state(&self, command: &Command) -> CommandState {
        let Shared { game, viewport, .. } = &*self.shared.borrow();
        let (session, status) = (&game.session, game.session.status());
        let (is_alive, is_script) = (
            matches!(status, Status::Playing | Status::Paused),
            matches!(self.draft.borrow().content(), Content::Code(_)),
        );
        match command {
            _ if command == &PLAY => CommandState::Toggle(status == Status::Playing),
            _ if command == &PAUSE => CommandState::Toggle(status == Status::Paused),
            _ if command == &CAPTURE && viewport.is_shown() => {
                CommandState::Toggle(viewport.has_keys())
            }
            _ if command == &LARGE => CommandState::Toggle(self.is_large),
            _ if command == &COLLIDERS => CommandState::Toggle(session.viewing.overlays.colliders),
            _ if command == &NAVMESH => CommandState::Toggle(session.viewing.overlays.navmesh),
            _ if command == &PATHS => CommandState::Toggle(session.viewing.overlays.paths),
            _ if command == &CAMERA => CommandState::Toggle(session.viewing.overlays.camera),
            _ if command == &ALLOW_IO && self.setting.root.is_some() => {
                CommandState::Toggle(self.setting.allows_io)
            }
            _ => CommandState::enabled_if(match command {
                _ if [&STEP, &STEP_BACK, &REPLAY, &SAVE_STATE].contains(&command) => is_alive,
                _ if STEPPING.contains(&command) => status == Status::AtBreakpoint,
                _ if command == &LOAD_STATE => is_alive && session.saved_state().is_some(),
                _ if command == &COPY_STATE => session.saved_state().is_some(),
                _ if command == &CLEAR_CONSOLE => !session.console.is_empty(),
                _ if command == &OPEN_SCENE => is_script && game.scene_path().is_some(),
                _ if command == &SAVE_STAGE => game.scene_path().is_none(),
                _ if command == &CHOOSE_ROOT => self.setting.root.is_some(),
                _ => command == &RESTART || command == &EXPORT_DEFINITIONS,
            }),
        }
    }

    pub fn run_command(&mut self, command: &Command, context: &Context, host: &mut Host) {
        context.request_repaint();
        self.run_stage_command(command, host);
        let Shared { game, viewport, .. } = &mut *self.shared.borrow_mut();
        let (status, session) = (game.session.status(), &mut game.session);
        match command {
            _ if command == &RESTART => game.restart(host.environment, host.waker),
            _ if command == &PLAY => {
                session.set_paused(false);
                session.resume(Resume::Continue);
                (status == Status::Stopped).then(|| game.restart(host.environment, host.waker));
            }
            _ if command == &PAUSE => session.set_paused(status != Status::Paused),
            _ if command == &STEP => session.step(),
            _ if command == &STEP_BACK => {
                session.go_to(session.tape_position()[0].saturating_sub(1))
            }
            _ if command == &REPLAY => {
                session.go_to(0);
                session.set_paused(false);
            }
            _ if command == &STEP_OVER => session.resume(Resume::Over),
            _ if command == &STEP_INTO => session.resume(Resume::Into),
            _ if command == &STEP_OUT => session.resume(Resume::Out),
            _ if command == &CAPTURE => viewport.toggle_keys(),
            _ if command == &LARGE => {
                self.is_large ^= true;
                (self.is_large != viewport.has_keys()).then(|| viewport.toggle_keys());
            }
            _ if command == &COLLIDERS => session.viewing.overlays.colliders ^= true,
            _ if command == &NAVMESH => session.viewing.overlays.navmesh ^= true,
            _ if command == &PATHS => session.viewing.overlays.paths ^= true,
            _ if command == &CAMERA => session.viewing.overlays.camera ^= true,
            _ if command == &SAVE_STATE => session.save_state(),
            _ if command == &LOAD_STATE => session.load_state(),
            _ if command == &COPY_STATE => {
                context.copy_text(session.saved_state().unwrap_or_default().to_owned())
            }
            _ if command == &CLEAR_CONSOLE => session.console.clear(),
            _ => {}
        }
    }

    /// The preview panel. Returns whether the user asked to leave the game for the tab.
    pub fn preview_ui(&mut self, ui: &mut Ui, host: &mut Host) -> bool {
        if self.is_large {
            controls::empty_state(ui, LARGE.icon, &tr!("script-large-advice"));
        }
        !self.is_large && self.show(ui, host)
    }
}
