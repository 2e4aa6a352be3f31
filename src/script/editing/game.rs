//! A tab's part in a game: where its file runs, its draft, and links from the game back to code.

use std::cell::{Ref, RefCell, RefMut};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::open_games::{TabContext, TabMessage};
use crate::document::job::Waker;
use crate::document::{ObjectId, Place, Problem, disk};
use crate::script::model::{SceneFile, Starter, edits};
use crate::script::playback::debugging::Debugging;
use crate::script::playback::drafts::{Content, Draft, SharedDraft};
use crate::script::playback::game::Game;
use crate::script::playback::session::{Finding, Session};
use crate::script::playback::setting::{Choice, Preferences, Setting};
use crate::stage::debugger::Scope;
use crate::stage::files::path_within;
use crate::stage::{HOST_PATH_PREFIX, SourceLine};
use crate::tr;

/// What a setting was worked out from.
struct Placement {
    file: Option<PathBuf>,
    settings_version: u64,
    /// The script is on a starter stage only because no scene has had a use for it yet.
    awaits_scene: bool,
}

pub(crate) struct GameState {
    /// Shared with every tab whose file the same scene runs.
    game: Rc<RefCell<Game>>,
    draft: SharedDraft,
    /// The window's own, from the first update on.
    pub(super) debugging: Rc<RefCell<Debugging>>,
    setting: Setting,
    /// `None` until the first update.
    placement: Option<Placement>,
    /// A line to show, in whichever file, at the next update.
    link: Option<SourceLine>,
    /// The file of a call on the stack, whose tab is to come to the front.
    stopped_in: Option<String>,
    has_unseen_stack: bool,
    /// Where each problem that lies in another file leads.
    problem_links: Vec<(ObjectId, SourceLine)>,
}

impl GameState {
    pub(super) fn new(content: Content) -> Self {
        let draft = Draft::new(content);
        let scene = Ok(Starter::Empty.scene(""));
        let game = Game::new(Setting::default(), scene, &draft, &Waker::none());
        Self {
            game: Rc::new(RefCell::new(game)),
            draft,
            debugging: Rc::default(),
            setting: Setting::default(),
            placement: None,
            link: None,
            stopped_in: None,
            has_unseen_stack: false,
            problem_links: Vec::new(),
        }
    }

    pub fn game(&self) -> Ref<'_, Game> {
        self.game.borrow()
    }

    pub(crate) fn game_mut(&mut self) -> RefMut<'_, Game> {
        self.game.borrow_mut()
    }

    pub fn session(&self) -> Ref<'_, Session> {
        Ref::map(self.game(), |game| &game.session)
    }

    pub(crate) fn session_mut(&mut self) -> RefMut<'_, Session> {
        RefMut::map(self.game_mut(), |game| &mut game.session)
    }

    pub fn setting(&self) -> &Setting {
        &self.setting
    }

    /// Whether the tab holds a script, and not a scene.
    pub(crate) fn is_script(&self) -> bool {
        matches!(self.draft.borrow().content(), Content::Code(_))
    }

    /// Whether the game runs in a scene file, and not on a starter stage.
    pub(crate) fn has_scene_file(&self) -> bool {
        self.game().scene_path().is_some()
    }

    /// Whether the next update has something to do.
    pub(crate) fn is_pending(&self) -> bool {
        self.placement.is_none() || self.link.is_some()
    }

    /// Gives games this in place of what the tab held before, which is returned.
    pub(super) fn publish(&mut self, content: Content) -> Content {
        self.draft.borrow_mut().replace(content)
    }

    /// What the breakpoints and watches of the tab's own document are kept under.
    pub(super) fn marked_as(&self) -> PathBuf {
        self.draft.borrow().marked_as()
    }

    /// Gives the game whatever has changed in any tab, and starts it if it should be running.
    pub(crate) fn follow(&mut self, tab: &TabContext) {
        let changing = (&tab.games.drafts, &*self.debugging.borrow());
        (self.game.borrow_mut()).follow(changing, tab.environment, tab.waker);
    }

    /// Works out where the file runs. Returns whether that has changed.
    pub(super) fn place(&mut self, tab: &mut TabContext) -> bool {
        let settings_version = tab.games.settings_version();
        let is_wanted = || tab.games.scene_that_has_read(&self.setting).is_some();
        let is_first = match &self.placement {
            Some(last)
                if last.file.as_deref() == tab.path
                    && last.settings_version == settings_version
                    && !(last.awaits_scene && is_wanted()) =>
            {
                return false;
            }
            Some(_) => false,
            None => true,
        };
        if is_first {
            tab.games.drafts.publish(&self.draft);
            self.debugging = tab.games.debugging.clone();
            (self.debugging_mut()).read_once(&tab.environment.state_folder);
        }
        let old_name = self.marked_as();
        self.draft.borrow_mut().file = tab.path.map(disk::resolve);
        let new_name = self.marked_as();
        if !is_first && old_name != new_name {
            self.debugging_mut().rename(&old_name, &new_name);
        }
        let preferences = Preferences::read(&tab.environment.state_folder);
        let mut setting = match tab.path {
            Some(file) if self.is_script() => {
                Setting::of_script(file, &preferences, &tab.games.drafts.open_scenes())
            }
            Some(file) => Setting::of_scene(file, &preferences),
            None if self.is_script() => self.setting.clone(),
            None => Setting {
                choice: Choice::Scene(self.setting.path.clone()),
                ..Setting::default()
            },
        };
        let is_free = setting.choice == Choice::Fitting
            && (tab.path)
                .is_some_and(|file| !preferences.stages.contains_key(&disk::resolve(file)));
        if is_free && let Some(scene) = tab.games.scene_that_has_read(&setting) {
            setting.choice = Choice::Scene(scene);
        }
        self.placement = Some(Placement {
            file: tab.path.map(Path::to_owned),
            settings_version,
            awaits_scene: is_free && setting.choice == Choice::Fitting,
        });
        let has_moved = is_first || setting != self.setting;
        if has_moved {
            self.move_to(setting, tab);
        }
        has_moved
    }

    /// Joins the game that runs in this setting, or begins one.
    pub fn move_to(&mut self, setting: Setting, tab: &mut TabContext) {
        self.game = tab.games.serving(&setting).unwrap_or_else(|| {
            let scene = match self.draft.borrow().content() {
                Content::Code(text) => setting.load(&text.rope().to_string()),
                Content::Scene(file) => Ok(SceneFile::clone(file)),
            };
            tab.games
                .add(Game::new(setting.clone(), scene, &self.draft, tab.waker))
        });
        self.setting = setting;
    }

    /// The starter stage as a scene that runs `script`, to be saved as `file`, whose own setting is
    /// `saved`. It is refused unless the two files have one asset root.
    pub(crate) fn stage_as_scene(
        &self,
        file: &Path,
        saved: &Setting,
        script: &Path,
    ) -> Result<SceneFile, String> {
        let (Some(root), Some(mut scene)) = (&self.setting.root, self.game().scene().cloned())
        else {
            return Err(tr!("script-save-first"));
        };
        let path = path_within(root, script)
            .filter(|_| saved.root.as_ref() == Some(root) && file != script)
            .ok_or_else(|| {
                tr!(
                    "script-scene-elsewhere",
                    folder = root.display().to_string()
                )
            })?;
        scene.change(vec![edits::set(
            edits::in_entity(0, ["script", "path"]),
            path,
        )]);
        Ok(scene)
    }

    /// Shows the variables of this call on the stack, and brings its file to the front.
    pub(crate) fn choose_call(&mut self, index: usize) {
        self.session_mut().ask(|questions| questions.call = index);
        let path = self
            .session()
            .stack
            .get(index)
            .map(|call| call.place.path.clone());
        self.stopped_in = path;
    }

    /// Whether the stack has changed since this was last asked.
    pub(crate) fn take_unseen_stack(&mut self) -> bool {
        std::mem::take(&mut self.has_unseen_stack)
    }

    /// Where Lua that the user types is run: in the chosen call, or else in the chosen entity.
    pub fn scope(&self) -> Scope {
        let session = self.session();
        if session.stack.is_empty() {
            let chosen = session.inspection.chosen.as_ref();
            Scope::Entity(chosen.map_or(-1, |entity| entity.number))
        } else {
            Scope::Frame(session.questions().call)
        }
    }

    /// Shows this line at the next update, in whichever tab holds its file.
    pub fn go_to(&mut self, line: SourceLine) {
        self.link = Some(line);
    }

    /// Goes to where a problem from [`Self::foreign_problem`] lies.
    pub(crate) fn go_to_problem(&mut self, id: ObjectId) {
        let found = self.problem_links.iter().find(|(link, _)| *link == id);
        self.link = found.map(|(_, line)| line.clone());
    }

    /// Opens the tabs that a breakpoint or a link leads to. Returns a line of this tab's own file
    /// to show, counted from 1.
    pub(super) fn follow_links(&mut self, tab: &mut TabContext) -> Option<usize> {
        if let Some(path) = self.stopped_in.take() {
            self.has_unseen_stack = true;
            if path != self.setting.path {
                tab.files_to_open.extend(self.setting.file_at(&path));
            }
        }
        let SourceLine { path, line } = self.link.take()?;
        if path == self.setting.path {
            return Some(line);
        }
        let (path, message) = match path.strip_prefix(HOST_PATH_PREFIX) {
            Some(name) => (
                self.game().scene_path()?.to_owned(),
                TabMessage::ShowHostFunction(name.to_owned(), line),
            ),
            None => (path, TabMessage::ShowLine(line)),
        };
        // There may be no such file: a script can give any name to code that it loads from a
        // string.
        tab.send(self.setting.file_at(&path)?, message);
        None
    }

    /// The problem for a finding that lies in another file, or in none.
    pub(super) fn foreign_problem(&mut self, finding: &Finding) -> Problem {
        let place = finding.stack.first().map_or(Place::WholeFile, |line| {
            let id = ObjectId::fresh();
            self.problem_links.retain(|(_, linked)| linked != line);
            self.problem_links.push((id, line.clone()));
            Place::Object {
                id,
                description: line.to_string(),
            }
        });
        Problem {
            severity: finding.severity,
            code: finding.code,
            message: finding
                .message
                .lines()
                .next()
                .unwrap_or_default()
                .to_owned(),
            place,
            fix: None,
        }
    }
}
