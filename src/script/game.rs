//! A running game, kept in step with the open tabs and the disk. Tabs whose files one scene runs
//! share its game.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::rc::{Rc, Weak};

use super::analysis::Surroundings;
use super::scene::SceneFile;
use super::session::{Session, Status};
use super::setting::{Choice, Setting};
use crate::document::job::Waker;
use crate::document::text::Text;
use crate::document::watch::FolderWatcher;
use crate::document::{ObjectId, Problem};
use crate::settings::Environment;
use crate::stage::SourceLine;
use crate::stage::debugger::Breakpoint;
use crate::stage::files::{Files, path_within};
use crate::stage::process::Launch;

#[derive(Clone)]
pub enum Content {
    Code(Text),
    Scene(Box<SceneFile>),
}

/// What a tab holds, saved or not, as games should see it.
pub struct Draft {
    pub file: Option<PathBuf>,
    pub content: Content,
    /// Differs between any two contents.
    pub stamp: ObjectId,
    /// Each line from 1, with its condition.
    pub breakpoints: Vec<(usize, String)>,
}

pub type SharedDraft = Rc<RefCell<Draft>>;

thread_local! {
    /// Tabs live on the window's thread, and cannot otherwise reach one another.
    static DRAFTS: RefCell<Vec<Weak<RefCell<Draft>>>> = RefCell::default();
}

impl Draft {
    /// Games see it for as long as the result is kept.
    pub fn publish(content: Content) -> SharedDraft {
        let draft = Rc::new(RefCell::new(Self {
            file: None,
            content,
            stamp: ObjectId::fresh(),
            breakpoints: Vec::new(),
        }));
        DRAFTS.with_borrow_mut(|all| {
            all.retain(|own| own.strong_count() > 0);
            all.push(Rc::downgrade(&draft));
        });
        draft
    }

    pub fn open_scenes() -> BTreeMap<PathBuf, SceneFile> {
        let scene_of = |draft: SharedDraft| match &*draft.borrow() {
            Self {
                file: Some(file),
                content: Content::Scene(scene),
                ..
            } => Some((file.clone(), SceneFile::clone(scene))),
            _ => None,
        };
        DRAFTS.with_borrow(|all| {
            all.iter()
                .filter_map(Weak::upgrade)
                .filter_map(scene_of)
                .collect()
        })
    }

    pub fn set(&mut self, content: Content) {
        (self.content, self.stamp) = (content, ObjectId::fresh());
    }
}

pub struct Game {
    pub session: Session,
    setting: Setting,
    scene: Result<SceneFile, Problem>,
    /// Of the draft that `scene` is from, if it is from one.
    scene_stamp: Option<ObjectId>,
    /// The script's own, which has no file while it is untitled.
    own_draft: Weak<RefCell<Draft>>,
    sent: BTreeMap<String, (ObjectId, Text)>,
    watcher: Option<FolderWatcher>,
    watched_count: usize,
    changed_on_disk: BTreeSet<String>,
    has_unsent_scene: bool,
    /// That scene attaches a script that the running one does not.
    has_unstarted_script: bool,
    is_started: bool,
    is_behind: bool,
    /// Grows with each change to the scene or to a file.
    pub version: u64,
    /// Grows with each change to a file on disk.
    pub files_version: u64,
}

impl Game {
    pub fn new(
        setting: Setting,
        scene: Result<SceneFile, Problem>,
        own_draft: &SharedDraft,
        waker: &Waker,
    ) -> Self {
        Self {
            session: Session::default(),
            watcher: setting
                .root
                .as_ref()
                .and_then(|_| FolderWatcher::new(waker.clone()).ok()),
            setting,
            scene,
            scene_stamp: None,
            own_draft: Rc::downgrade(own_draft),
            sent: BTreeMap::new(),
            watched_count: usize::MAX,
            changed_on_disk: BTreeSet::new(),
            has_unsent_scene: false,
            has_unstarted_script: false,
            is_started: false,
            is_behind: false,
            version: 0,
            files_version: 0,
        }
    }

    /// Whether a file in that setting would run in this very game.
    pub fn serves(&self, other: &Setting) -> bool {
        let own = &self.setting;
        self.scene_path().is_some()
            && (&own.root, own.allows_io, &own.choice)
                == (&other.root, other.allows_io, &other.choice)
    }

    pub fn uses(&self, file: &Path) -> bool {
        let path = self
            .setting
            .root
            .as_ref()
            .and_then(|root| path_within(root, file));
        path.is_some_and(|path| self.session.used_files.contains(&path))
    }

    /// `None` on a starter stage.
    pub fn scene_path(&self) -> Option<&str> {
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
                .any(|path| !kept.any(|own| own == path));
        }
        (self.scene, self.has_unsent_scene, self.version) = (scene, true, self.version + 1);
    }

    pub fn is_behind(&self) -> bool {
        !self.is_started || self.is_behind || self.has_unsent_scene || self.session.is_catching_up()
    }

    /// Gives the work of making them, which is for another thread.
    pub fn surroundings(&self) -> impl FnOnce() -> Surroundings + Send + use<> {
        let (
            Setting {
                root, allows_io, ..
            },
            texts,
        ) = (self.setting.clone(), self.sent.clone());
        let scene = self
            .scene()
            .map(|own| own.scene().clone())
            .unwrap_or_default();
        move || {
            let mut files = Files::new(root.as_deref());
            texts.iter().for_each(|(path, (_, text))| {
                files.set_draft(path, Some(&text.rope().to_string()))
            });
            Surroundings {
                scene,
                files,
                allows_io,
            }
        }
    }

    fn drafts(&self) -> Vec<(String, SharedDraft)> {
        let path_of = |draft: &SharedDraft| match (&draft.borrow().file, &self.setting.root) {
            (Some(file), Some(root)) => path_within(root, file),
            _ => Weak::ptr_eq(&self.own_draft, &Rc::downgrade(draft))
                .then(|| self.setting.path.clone()),
        };
        DRAFTS.with_borrow(|all| {
            all.iter()
                .filter_map(Weak::upgrade)
                .filter_map(|own| Some((path_of(&own)?, own)))
                .collect()
        })
    }

    fn watch_disk(&mut self) {
        let (Some(watcher), Some(root)) = (&mut self.watcher, &self.setting.root) else {
            return;
        };
        let (changes, scene) = (
            watcher.take_changes(),
            if let Choice::Scene(path) = &self.setting.choice {
                Some(path)
            } else {
                None
            },
        );
        let paths = || {
            self.session
                .used_files
                .iter()
                .chain(scene)
                .map(|path| (path, root.join(path)))
        };
        if changes.is_empty() && self.watched_count == self.session.used_files.len() {
            return;
        }
        self.changed_on_disk.extend(
            paths()
                .filter(|(_, file)| changes.touch_file(file))
                .map(|(path, _)| path.clone()),
        );
        // A file's folder may not be there yet, and then the one above it is watched.
        let is_inside = |folder: &&Path| {
            folder.starts_with(root)
                && dunce::canonicalize(folder).is_ok_and(|own| own.starts_with(root))
        };
        let folders: Vec<PathBuf> = paths()
            .filter_map(|(_, file)| {
                Some(
                    file.ancestors()
                        .skip(1)
                        .filter(is_inside)
                        .find(|own| own.is_dir())?
                        .to_owned(),
                )
            })
            .collect();
        watcher.watch_only(&folders.iter().map(PathBuf::as_path).collect());
        self.watched_count = self.session.used_files.len();
    }

    /// Gives the stage whatever has changed, and starts it if it should be running.
    pub fn follow(&mut self, environment: &Environment, waker: &Waker) {
        self.watch_disk();
        let (mut texts, mut breakpoints, mut scene) = (BTreeMap::new(), Vec::new(), None);
        for (path, draft) in self.drafts() {
            let draft = draft.borrow();
            let at = |(line, condition): &(usize, String)| Breakpoint {
                place: SourceLine {
                    path: path.clone(),
                    line: *line,
                },
                condition: condition.clone(),
            };
            breakpoints.extend(draft.breakpoints.iter().map(at));
            match &draft.content {
                Content::Code(text) => _ = texts.insert(path, (draft.stamp, text.clone())),
                Content::Scene(file) if self.scene_path() == Some(&path) => {
                    scene = Some((draft.stamp, SceneFile::clone(file)))
                }
                Content::Scene(_) => {}
            }
        }
        self.session.set_breakpoints(breakpoints);
        let is_scene_touched = self
            .scene_path()
            .map(str::to_owned)
            .is_some_and(|path| self.changed_on_disk.remove(&path));
        match (
            std::mem::replace(&mut self.scene_stamp, scene.as_ref().map(|own| own.0)),
            scene,
        ) {
            (before, Some((stamp, file))) if before != Some(stamp) => self.set_scene(Ok(file)),
            // One that is broken now, perhaps half written, leaves the last that was sound.
            (before, None) if before.is_some() || is_scene_touched => match self.setting.load("") {
                Err(_) if self.scene.is_ok() => {}
                loaded => self.set_scene(loaded),
            },
            _ => {}
        }

        let stamp_in = |all: &BTreeMap<String, (ObjectId, Text)>, path: &String| {
            all.get(path).map(|own| own.0)
        };
        let edited = texts
            .keys()
            .chain(self.sent.keys())
            .filter(|path| stamp_in(&texts, path) != stamp_in(&self.sent, path));
        let changed: BTreeSet<String> = edited
            .chain(
                self.changed_on_disk
                    .iter()
                    .filter(|path| !texts.contains_key(*path)),
            )
            .cloned()
            .collect();
        self.is_behind = !changed.is_empty() && self.session.status() != Status::AtBreakpoint;
        if self.is_started
            && (self.session.is_occupied() || changed.is_empty() && !self.has_unsent_scene)
        {
            return;
        }
        (self.sent, self.is_behind, self.version) =
            (texts, false, self.version + u64::from(!changed.is_empty()));
        self.files_version += u64::from(!std::mem::take(&mut self.changed_on_disk).is_empty());
        if !self.session.is_running() {
            return self.restart(environment, waker);
        }
        for path in changed {
            self.session.change_file(
                &path,
                self.sent
                    .get(&path)
                    .map(|(_, text)| text.rope().to_string()),
            );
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
        (
            self.is_started,
            self.has_unsent_scene,
            self.has_unstarted_script,
        ) = (true, false, false);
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
                .map(|(path, (_, text))| (path.clone(), text.rope().to_string()))
                .collect(),
            ..Launch::default()
        };
        self.session.start(&environment.executable, waker, launch);
    }
}
