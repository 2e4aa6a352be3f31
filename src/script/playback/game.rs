//! A running game, kept in step with the open tabs and the disk. Tabs whose files one scene runs
//! share its game.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::rc::{Rc, Weak};

use super::debugging::{Debugging, Marks};
use super::drafts::{Content, Draft, Drafts, SharedDraft};
use super::session::{Session, Status};
use super::setting::{Choice, Setting};
use crate::document::job::Waker;
use crate::document::text::Text;
use crate::document::watch::FolderWatcher;
use crate::document::{ObjectId, Problem, disk};
use crate::script::check::analysis::Surroundings;
use crate::script::model::SceneFile;
use crate::settings::Environment;
use crate::stage::debugger::Breakpoint;
use crate::stage::files::{Files, path_within};
use crate::stage::process::Launch;
use crate::stage::{SourceLine, Watch};

/// The text of a draft as the stage was given it.
#[derive(Clone)]
struct SentText {
    stamp: ObjectId,
    text: Text,
}

/// What the drafts hold for one game.
#[derive(Default)]
struct Unsaved {
    texts: BTreeMap<String, SentText>,
    /// The game's scene, with its stamp, if that is open in a tab.
    scene: Option<(ObjectId, SceneFile)>,
}

/// A file within a game's reach that has breakpoints or watches.
pub(crate) struct MarkedFile<'a> {
    /// As the game names it.
    pub path: String,
    pub file: &'a Path,
    pub marks: &'a Marks,
}

pub struct Game {
    id: ObjectId,
    pub session: Session,
    setting: Setting,
    scene: Result<SceneFile, Problem>,
    /// The stamp of the draft that `scene` is from, if it is from one.
    scene_stamp: Option<ObjectId>,
    /// The draft of the tab that began the game. It counts even while it has no file.
    first_draft: Weak<RefCell<Draft>>,
    sent: BTreeMap<String, SentText>,
    watcher: Option<FolderWatcher>,
    watched_count: usize,
    changed_on_disk: BTreeSet<String>,
    has_unsent_scene: bool,
    /// The unsent scene attaches a script that the running one does not.
    has_unstarted_script: bool,
    is_started: bool,
    is_behind: bool,
    /// The versions of the marks and of this game for which the breakpoints were last placed.
    breakpoints_placed_at: Option<[u64; 2]>,
    /// The one of the scene's `scenes` that the user has chosen to begin in.
    start_scene: Option<String>,
    /// Grows with each change to the scene or to a file.
    pub version: u64,
    /// Grows with each change to a file on disk.
    pub files_version: u64,
}

impl Game {
    pub fn new(
        setting: Setting,
        scene: Result<SceneFile, Problem>,
        first_draft: &SharedDraft,
        waker: &Waker,
    ) -> Self {
        Self {
            id: ObjectId::fresh(),
            session: Session::default(),
            watcher: setting
                .root
                .as_ref()
                .and_then(|_| FolderWatcher::new(waker.clone()).ok()),
            setting,
            scene,
            scene_stamp: None,
            first_draft: Rc::downgrade(first_draft),
            sent: BTreeMap::new(),
            watched_count: usize::MAX,
            changed_on_disk: BTreeSet::new(),
            has_unsent_scene: false,
            has_unstarted_script: false,
            is_started: false,
            is_behind: false,
            breakpoints_placed_at: None,
            start_scene: None,
            version: 0,
            files_version: 0,
        }
    }

    pub fn id(&self) -> ObjectId {
        self.id
    }

    /// Whether a file in that setting would run in this very game.
    pub(crate) fn serves(&self, other: &Setting) -> bool {
        self.scene_path().is_some()
            && self.setting.root == other.root
            && self.setting.allows_io == other.allows_io
            && self.setting.choice == other.choice
    }

    /// Whether the game has read this file, in this run or an earlier one.
    pub fn uses(&self, file: &Path) -> bool {
        let path = self
            .setting
            .root
            .as_ref()
            .and_then(|root| path_within(root, file));
        path.is_some_and(|path| self.session.has_ever_used(&path))
    }

    /// Like [`Self::uses`], for the file of a tab.
    pub(crate) fn has_read(&self, other: &Setting) -> bool {
        other.root.is_some()
            && self.setting.root == other.root
            && self.session.has_ever_used(&other.path)
    }

    /// `None` on a starter stage.
    pub(crate) fn scene_path(&self) -> Option<&str> {
        if let Choice::Scene(path) = &self.setting.choice {
            Some(path)
        } else {
            None
        }
    }

    pub fn scene(&self) -> Option<&SceneFile> {
        self.scene.as_ref().ok()
    }

    pub fn set_scene(&mut self, scene: Result<SceneFile, Problem>) {
        if let (Ok(old), Ok(new)) = (&self.scene, &scene) {
            let mut kept = old.scene().scripts();
            self.has_unstarted_script |= new
                .scene()
                .scripts()
                .any(|path| !kept.any(|known| known == path));
        }
        self.scene = scene;
        self.has_unsent_scene = true;
        self.version += 1;
    }

    /// The one of the scene's `scenes` that the game begins in, if it has any.
    pub(crate) fn start_scene(&self) -> Option<&String> {
        let names = &self.scene()?.scene().scenes;
        let chosen = self.start_scene.as_ref();
        chosen.filter(|name| names.contains(name)).or(names.first())
    }

    /// Restarts the game there, as every later restart will.
    pub(crate) fn start_in(&mut self, scene: String, environment: &Environment, waker: &Waker) {
        self.start_scene = Some(scene);
        self.restart(environment, waker);
    }

    pub fn is_behind(&self) -> bool {
        !self.is_started || self.is_behind || self.has_unsent_scene || self.session.is_catching_up()
    }

    /// A closure, for another thread, that gathers what the analysis of a script needs to know.
    pub fn surroundings(&self, drafts: &Drafts) -> impl FnOnce() -> Surroundings + Send + use<> {
        let root = self.setting.root.clone();
        let allows_io = self.setting.allows_io;
        let texts = self.gather(drafts).texts;
        let scene = self
            .scene()
            .map(|file| file.scene().clone())
            .unwrap_or_default();
        move || {
            let mut files = Files::new(root.as_deref());
            for (path, sent) in &texts {
                files.set_draft(path, Some(&sent.text.rope().to_string()));
            }
            Surroundings {
                scene,
                files,
                allows_io,
            }
        }
    }

    /// The path by which the game knows a draft, if the draft is within its reach.
    fn path_of(&self, draft: &SharedDraft) -> Option<String> {
        match (&draft.borrow().file, &self.setting.root) {
            (Some(file), Some(root)) => path_within(root, file),
            _ if Weak::ptr_eq(&self.first_draft, &Rc::downgrade(draft)) => {
                Some(self.setting.path.clone())
            }
            _ => None,
        }
    }

    fn gather(&self, drafts: &Drafts) -> Unsaved {
        let mut unsaved = Unsaved::default();
        for draft in drafts.iter() {
            let Some(path) = self.path_of(&draft) else {
                continue;
            };
            let draft = draft.borrow();
            let stamp = draft.stamp();
            match draft.content() {
                Content::Code(text) => {
                    let text = text.clone();
                    unsaved.texts.insert(path, SentText { stamp, text });
                }
                Content::Scene(file) if self.scene_path() == Some(&path) => {
                    unsaved.scene = Some((stamp, SceneFile::clone(file)));
                }
                Content::Scene(_) => {}
            }
        }
        unsaved
    }

    pub(crate) fn marked_files<'a>(&self, debugging: &'a Debugging) -> Vec<MarkedFile<'a>> {
        let first = (self.first_draft.upgrade()).map(|draft| draft.borrow().marked_as());
        let marked = |(file, marks): (&'a PathBuf, &'a Marks)| {
            let path = match &self.setting.root {
                Some(root) => path_within(root, file)?,
                None => (first.as_ref() == Some(file)).then(|| self.setting.path.clone())?,
            };
            Some(MarkedFile { path, file, marks })
        };
        debugging.files().iter().filter_map(marked).collect()
    }

    /// Those of its own files. One asset root may hold several games.
    pub(crate) fn watches(&self, debugging: &Debugging) -> Vec<Watch> {
        let mut watches = Vec::new();
        for MarkedFile { path, marks, .. } in self.marked_files(debugging) {
            // An open script may be one that the scene has yet to load.
            let is_its_own = self.session.has_ever_used(&path)
                || self.setting.path == path
                || self.sent.contains_key(&path) && self.scene_path().is_some()
                || self.scene_path() == Some(&path);
            let expressions = marks.watches.iter().filter(|_| is_its_own);
            watches.extend(expressions.map(|expression| Watch {
                expression: expression.clone(),
                path: path.clone(),
            }));
        }
        watches
    }

    /// At the lines that they have in the texts that the game runs.
    fn place_breakpoints(&self, debugging: &Debugging) -> Vec<Breakpoint> {
        let mut breakpoints = Vec::new();
        let mut files = self.marked_files(debugging);
        files.retain(|marked| !marked.marks.breakpoints.is_empty());
        for MarkedFile { path, file, marks } in files {
            let sent = self.sent.get(&path).map(|sent| sent.text.clone());
            let Some(text) = sent.or_else(|| Some(Text::new(&disk::read_source(file).ok()?)))
            else {
                continue;
            };
            breakpoints.extend(marks.breakpoints.iter().map(|kept| Breakpoint {
                place: SourceLine {
                    path: path.clone(),
                    line: kept.line_in(text.rope()),
                },
                condition: kept.condition.clone(),
            }));
        }
        breakpoints
    }

    fn follow_debugging(&mut self, debugging: &Debugging) {
        let versions = Some([debugging.version(), self.version]);
        if std::mem::replace(&mut self.breakpoints_placed_at, versions) != versions {
            let breakpoints = self.place_breakpoints(debugging);
            self.session.set_breakpoints(breakpoints);
        }
        self.session.stop_on_errors(debugging.stops_on_errors());
        let watches = self.watches(debugging);
        self.session.ask(|questions| questions.watches = watches);
    }

    fn watch_disk(&mut self) {
        let (Some(watcher), Some(root)) = (&mut self.watcher, &self.setting.root) else {
            return;
        };
        let changes = watcher.take_changes();
        if changes.is_empty() && self.watched_count == self.session.used_files.len() {
            return;
        }
        let scene = match &self.setting.choice {
            Choice::Scene(path) => Some(path),
            Choice::Fitting | Choice::Starter(_) => None,
        };
        let can_watch = |folder: &&Path| {
            folder.starts_with(root)
                && crate::document::disk::canonical(folder).is_ok_and(|real| real.starts_with(root))
                && folder.is_dir()
        };
        // With the root among them, Windows needs to hold no folder below it open.
        let mut folders = vec![root.to_path_buf()];
        for path in self.session.used_files.iter().chain(scene) {
            let file = root.join(path);
            if changes.touch_file(&file) {
                self.changed_on_disk.insert(path.clone());
            }
            // A file's folder may not be there yet, and then the one above it is watched.
            folders.extend(file.ancestors().skip(1).find(can_watch).map(Path::to_owned));
        }
        watcher.watch_only(&folders.iter().map(PathBuf::as_path).collect());
        self.watched_count = self.session.used_files.len();
    }

    /// Takes the scene from its tab, or from the disk if it has none.
    fn follow_scene(&mut self, open: Option<(ObjectId, SceneFile)>) {
        let is_touched = self
            .scene_path()
            .map(str::to_owned)
            .is_some_and(|path| self.changed_on_disk.remove(&path));
        let stamp_before = self.scene_stamp.take();
        if let Some((stamp, file)) = open {
            self.scene_stamp = Some(stamp);
            if stamp_before != Some(stamp) {
                self.set_scene(Ok(file));
            }
        } else if stamp_before.is_some() || is_touched {
            // A file that is broken now, perhaps half written, leaves the last that was sound.
            let loaded = self.setting.load("");
            if loaded.is_ok() || self.scene.is_err() {
                self.set_scene(loaded);
            }
        }
    }

    /// Gives the stage whatever has changed, and starts it if it should be running.
    pub fn follow(
        &mut self,
        (drafts, debugging): (&Drafts, &Debugging),
        environment: &Environment,
        waker: &Waker,
    ) {
        self.watch_disk();
        let Unsaved { texts, scene } = self.gather(drafts);
        self.follow_scene(scene);

        let stamp_in =
            |all: &BTreeMap<String, SentText>, path: &String| all.get(path).map(|sent| sent.stamp);
        let edited = texts
            .keys()
            .chain(self.sent.keys())
            .filter(|path| stamp_in(&texts, path) != stamp_in(&self.sent, path));
        let rewritten = self
            .changed_on_disk
            .iter()
            .filter(|path| !texts.contains_key(*path));
        let changed: BTreeSet<String> = edited.chain(rewritten).cloned().collect();
        self.is_behind = !changed.is_empty() && self.session.status() != Status::AtBreakpoint;
        if self.is_started
            && (self.session.is_occupied() || changed.is_empty() && !self.has_unsent_scene)
        {
            return self.follow_debugging(debugging);
        }
        self.sent = texts;
        self.is_behind = false;
        if !changed.is_empty() {
            self.version += 1;
        }
        if !self.changed_on_disk.is_empty() {
            self.changed_on_disk.clear();
            self.files_version += 1;
        }
        self.follow_debugging(debugging);
        if !self.session.is_running() {
            return self.restart(environment, waker);
        }
        for path in changed {
            let text = self
                .sent
                .get(&path)
                .map(|sent| sent.text.rope().to_string());
            self.session.change_file(&path, text);
        }
        if let Some(scene) = self
            .scene
            .as_ref()
            .ok()
            .filter(|_| std::mem::take(&mut self.has_unsent_scene))
        {
            self.session.change_scene(scene.json());
            // A script draws nothing before its first frame.
            let is_at_rest =
                self.session.status() == Status::Paused && !self.session.is_replaying();
            if std::mem::take(&mut self.has_unstarted_script) && is_at_rest {
                self.session.step();
            }
        }
    }

    pub fn restart(&mut self, environment: &Environment, waker: &Waker) {
        self.is_started = true;
        self.has_unsent_scene = false;
        self.has_unstarted_script = false;
        let scene = match &self.scene {
            Ok(scene) => scene.json(),
            Err(problem) => {
                self.session.findings.clear();
                return self.session.stop(Some(format!(
                    "{}: {problem}",
                    self.scene_path().unwrap_or_default()
                )));
            }
        };
        let launch = Launch {
            asset_root: self.setting.root.clone(),
            allows_io: self.setting.allows_io,
            has_sound: environment.uses_sound_device,
            sound_device: environment.sound.device.clone(),
            scene,
            drafts: self
                .sent
                .iter()
                .map(|(path, sent)| (path.clone(), sent.text.rope().to_string()))
                .collect(),
            start_scene: self.start_scene.clone(),
            ..Launch::default()
        };
        self.session.start(&environment.executable, waker, launch);
    }
}
