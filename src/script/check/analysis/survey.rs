//! The files in an asset root. A script is read and parsed once, and again only when it changes.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, Mutex, OnceLock};
use std::time::{Instant, SystemTime};

use ignore::WalkBuilder;
use regex::Regex;

use super::casting::Casting;
use super::chunk::Chunk;
use super::program::Program;
use super::{MOST_BYTES, on_deep_stack, reading};
use crate::document::disk::{self, has_extension};
use crate::document::locking::lock;
use crate::document::project::is_generated_folder;
use crate::document::stillness;
use crate::script::edit_script;
use crate::stage::files::{Files, module_paths, path_within};
use crate::stage::level::{self, Level};

/// A script may lie in a folder that holds all of someone's files.
const MOST_ENTRIES: usize = 20_000;
const MOST_SCRIPT_BYTES: usize = 8 << 20;
/// A folder with fewer files is listed in no time.
const MANY_FILES: usize = 100;
const KEPT_ROOTS: usize = 4;

/// How old a survey may be.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Recency {
    #[default]
    Now,
    /// For checking file after file. While the disk is taken to be still they share one survey, and
    /// otherwise listing a large folder takes no more than a twentieth of the time.
    Lately,
    /// For a keystroke, which changes no other file.
    Any,
}

/// One version of a script.
pub(super) struct Script {
    pub code: Arc<str>,
    required: OnceLock<Vec<String>>,
    chunk: OnceLock<Arc<Chunk>>,
    /// Some thread has begun to read its chunk.
    is_claimed: AtomicBool,
}

impl Script {
    fn new(code: Arc<str>) -> Arc<Self> {
        Arc::new(Self {
            code,
            required: OnceLock::new(),
            chunk: OnceLock::new(),
            is_claimed: AtomicBool::new(false),
        })
    }

    /// The modules that it names. It takes no parsing, so the window can wait for it.
    fn required(&self) -> &[String] {
        static REQUIRE: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r#"require\s*[(,]?\s*["']([^"'\n]+)["']"#).expect("the pattern is sound")
        });
        self.required.get_or_init(|| {
            REQUIRE
                .captures_iter(&self.code)
                .map(|found| found[1].to_owned())
                .collect()
        })
    }

    pub fn chunk(&self) -> Arc<Chunk> {
        let all_lost = || {
            let gaps = std::iter::once(0..self.code.len()).collect();
            Chunk::new(self.code.clone(), gaps)
        };
        let read = || reading::read(self.code.clone(), None).unwrap_or_else(all_lost);
        self.chunk.get_or_init(|| Arc::new(read())).clone()
    }
}

/// A file, and what has been read of it.
#[derive(Default)]
struct Entry {
    /// Its length and time. Only scripts, scenes, levels and models have one.
    stamp: Option<(u64, SystemTime)>,
    /// A link may lead out of the root.
    is_link: bool,
    script: OnceLock<Option<Arc<Script>>>,
    clips: OnceLock<Vec<String>>,
    /// With the name of the level that they were read from, as an LDtk project has several.
    properties: Mutex<Option<(String, Arc<PropertyNames>)>>,
}

/// The names of the properties that a level's objects have, by their type.
pub(super) type PropertyNames = BTreeMap<String, BTreeSet<String>>;

#[derive(Default)]
pub(super) struct Survey {
    root: Option<PathBuf>,
    /// By their paths in the root.
    entries: BTreeMap<String, Arc<Entry>>,
    /// Each path, by itself in lower case.
    spellings: HashMap<String, String>,
    /// The unsaved texts that were last asked about.
    drafts: Mutex<HashMap<String, Arc<Script>>>,
    scripts: OnceLock<BTreeMap<String, Arc<Script>>>,
    /// A limit has left some files out, or a script cannot be read.
    is_cut: AtomicBool,
    /// That of the scripts as they are on disk.
    program: OnceLock<Arc<Program>>,
    /// That of an earlier survey, which still holds if only other files have changed.
    earlier_program: Mutex<Option<Arc<Program>>>,
    casting: OnceLock<Arc<Casting>>,
}

/// The latest surveys, each with when it stops counting as [`Recency::Lately`]. They belong to the
/// process, since checks of single files have nowhere else to keep them.
static KEPT: Mutex<Vec<(Arc<Survey>, Instant)>> = Mutex::new(Vec::new());

fn is_script(path: &str) -> bool {
    path.ends_with(".lua")
}

impl Survey {
    pub fn of(root: Option<&Path>, recency: Recency) -> Arc<Self> {
        let Some(root) = root else {
            return Arc::default();
        };
        if recency == Recency::Lately && stillness::is_assumed() {
            return stillness::once("survey", root, || Self::of(Some(root), Recency::Now));
        }
        let is_of_root = |(survey, _): &(Arc<Self>, Instant)| survey.root.as_deref() == Some(root);
        let earlier = lock(&KEPT).iter().find(|kept| is_of_root(kept)).cloned();
        let began = Instant::now();
        if let Some((survey, trusted_until)) = &earlier
            && (recency == Recency::Any || recency == Recency::Lately && began < *trusted_until)
        {
            return survey.clone();
        }
        let survey = Self::list(root, earlier.map(|(survey, _)| survey).unwrap_or_default());
        let trust = if survey.entries.len() < MANY_FILES {
            0
        } else {
            20
        };
        let mut kept = lock(&KEPT);
        kept.retain(|kept| !is_of_root(kept));
        kept.insert(0, (survey.clone(), began + began.elapsed() * trust));
        kept.truncate(KEPT_ROOTS);
        survey
    }

    /// Gives `earlier` itself if nothing has changed.
    fn list(root: &Path, earlier: Arc<Self>) -> Arc<Self> {
        let mut walk = WalkBuilder::new(root)
            .parents(false)
            .git_global(false)
            .git_exclude(false)
            .require_git(false)
            .filter_entry(|entry| {
                !(entry.file_type().is_some_and(|kind| kind.is_dir())
                    && is_generated_folder(entry.path()))
            })
            .build()
            .flatten();
        let mut entries = BTreeMap::new();
        let mut is_same = earlier.root.is_some();
        for found in walk.by_ref().take(MOST_ENTRIES) {
            let is_file = found.file_type().is_some_and(|kind| !kind.is_dir());
            let Some(path) = path_within(root, found.path()).filter(|_| is_file) else {
                continue;
            };
            let is_read = is_script(&path)
                || has_extension(&path, &["glb", "gltf", "scene"])
                || has_extension(&path, level::EXTENSIONS);
            let metadata = is_read.then(|| found.path().metadata().ok()).flatten();
            let stamp =
                metadata.and_then(|metadata| Some((metadata.len(), metadata.modified().ok()?)));
            let known = earlier
                .entries
                .get(&path)
                .filter(|entry| entry.stamp == stamp);
            is_same &= known.is_some();
            entries.insert(
                path,
                known.cloned().unwrap_or_else(|| {
                    Arc::new(Entry {
                        stamp,
                        is_link: found.path_is_symlink(),
                        ..Entry::default()
                    })
                }),
            );
        }
        if is_same && entries.len() == earlier.entries.len() {
            return earlier;
        }
        let earlier_program = earlier.program.get().cloned();
        Arc::new(Self {
            earlier_program: Mutex::new(
                earlier_program.or_else(|| lock(&earlier.earlier_program).take()),
            ),
            root: Some(root.to_owned()),
            spellings: entries
                .keys()
                .map(|path| (path.to_lowercase(), path.clone()))
                .collect(),
            entries,
            is_cut: walk.next().is_some().into(),
            drafts: Mutex::new(lock(&earlier.drafts).clone()),
            ..Self::default()
        })
    }

    fn text(&self, path: &str) -> Option<String> {
        let root = self.root.as_deref()?;
        if self.entries.get(path).is_none_or(|entry| entry.is_link) {
            return Files::new(Some(root)).text(path).ok();
        }
        let source = disk::read_source(&root.join(path)).ok()?;
        Some(source.without_bom().to_owned())
    }

    /// Whether the file has this word in double quotes.
    pub fn quotes(&self, path: &str, word: &str) -> bool {
        self.text(path)
            .is_some_and(|text| text.contains(&format!("\"{word}\"")))
    }

    /// Whether every script in the root has been read.
    pub fn is_whole(&self) -> bool {
        !self.is_cut.load(Ordering::Relaxed)
    }

    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.entries.keys().map(String::as_str)
    }

    /// How the disk spells a path, if that differs from this only in case.
    pub fn other_spelling(&self, path: &str) -> Option<&str> {
        let spelling = self.spellings.get(&path.to_lowercase())?;
        (!self.entries.contains_key(path)).then_some(spelling.as_str())
    }

    /// The scripts on disk: those that are listed, and those that they require though an ignore
    /// file hides them.
    fn scripts(&self) -> &BTreeMap<String, Arc<Script>> {
        self.scripts.get_or_init(|| {
            let code_at = |path: &str| self.text(path).filter(|code| code.len() <= MOST_BYTES);
            let read = |path: &str| {
                let code = code_at(path)?;
                edit_script::subject_of(&code)
                    .is_none()
                    .then(|| Script::new(code.into()))
            };
            let mut scripts = BTreeMap::new();
            let mut bytes = 0;
            let mut waiting: Vec<String> = self
                .paths()
                .filter(|path| is_script(path))
                .map(str::to_owned)
                .collect();
            let mut asked: BTreeSet<String> = waiting.iter().cloned().collect();
            while let Some(path) = waiting.pop().filter(|_| bytes < MOST_SCRIPT_BYTES) {
                let script = match self.entries.get(&path) {
                    Some(entry) => entry.script.get_or_init(|| read(&path)).clone(),
                    None if self.other_spelling(&path).is_some() => None,
                    None => read(&path),
                };
                if let Some(script) = script {
                    let required = script.required().iter().flat_map(|name| module_paths(name));
                    waiting.extend(required.filter(|path| asked.insert(path.clone())));
                    bytes += script.code.len();
                    scripts.insert(path, script);
                } else if self.entries.contains_key(&path) && code_at(&path).is_none() {
                    // The engine runs a script in any encoding, so it may well use what is renamed.
                    self.is_cut.store(true, Ordering::Relaxed);
                }
            }
            self.is_cut
                .fetch_or(bytes >= MOST_SCRIPT_BYTES, Ordering::Relaxed);
            scripts
        })
    }

    /// The paths of the scripts that the one at `path` requires.
    pub fn modules_of(&self, path: &str) -> Vec<String> {
        let scripts = self.scripts();
        let names = scripts.get(path).map(|script| script.required());
        let find = |name: &String| {
            let mut paths = module_paths(name).into_iter();
            paths.find(|found| scripts.contains_key(found))
        };
        names.unwrap_or_default().iter().filter_map(find).collect()
    }

    pub fn casting(&self, read: impl FnOnce() -> Casting) -> Arc<Casting> {
        self.casting.get_or_init(|| Arc::new(read())).clone()
    }

    /// The chunks of the scripts on disk, but for the one at `except`.
    fn chunks(&self, except: Option<&str>) -> BTreeMap<String, Arc<Chunk>> {
        let all = self.scripts().iter();
        all.filter(|(path, _)| Some(path.as_str()) != except)
            .map(|(path, script)| (path.clone(), script.chunk()))
            .collect()
    }

    /// That of the scripts as they are on disk.
    pub fn saved_program(&self) -> Option<Arc<Program>> {
        let solve = || {
            let chunks = self.chunks(None);
            let earlier = lock(&self.earlier_program).take();
            let same = earlier.filter(|earlier| earlier.is_of(&chunks));
            same.unwrap_or_else(|| Arc::new(Program::of(chunks)))
        };
        self.program.get().cloned().or_else(|| {
            on_deep_stack(|| {
                // The threads that would wait for the program share the reading.
                for script in self.scripts().values() {
                    if !script.is_claimed.swap(true, Ordering::Relaxed) {
                        script.chunk();
                    }
                }
                self.program.get_or_init(solve).clone()
            })
        })
    }

    /// The program in which `code` is the script at `path`, and unsaved texts count in place of their
    /// files. `edited_at` is where the user last typed.
    pub fn program(
        &self,
        path: &str,
        code: &str,
        edited_at: Option<usize>,
        files: &Files,
    ) -> Option<Arc<Program>> {
        let on_disk = self.scripts();
        let is_saved = |path: &str, code: &str| {
            on_disk
                .get(path)
                .is_some_and(|script| *script.code == *code)
        };
        let unsaved: Vec<(&str, Arc<Script>)> = (files.drafts())
            .filter(|(other, code)| {
                *other != path
                    && is_script(other)
                    && code.len() <= MOST_BYTES
                    && !is_saved(other, code)
            })
            .map(|(path, code)| (path, self.draft(path, code)))
            .collect();
        let is_as_on_disk = unsaved.is_empty() && is_saved(path, code);
        if is_as_on_disk && edited_at.is_none() {
            return self.saved_program();
        }
        on_deep_stack(|| {
            let edited = reading::read(code.into(), edited_at)?;
            // Which lines are left out of broken code depends on where the user typed.
            if is_as_on_disk && edited.gaps.is_empty() {
                return self.saved_program();
            }
            let mut all = self.chunks(Some(path));
            for (other, script) in unsaved {
                all.insert(other.to_owned(), script.chunk());
            }
            all.insert(path.to_owned(), Arc::new(edited));
            Some(Arc::new(Program::of(all)))
        })?
    }

    fn draft(&self, path: &str, code: &Arc<str>) -> Arc<Script> {
        let mut drafts = lock(&self.drafts);
        let known = drafts
            .get(path)
            .filter(|script| script.code == *code)
            .cloned();
        let script = known.unwrap_or_else(|| Script::new(code.clone()));
        drafts.insert(path.to_owned(), script.clone());
        script
    }

    /// `name` chooses among the levels of an LDtk project.
    pub fn properties_in_level(
        &self,
        path: &str,
        name: &str,
        files: &mut Files,
    ) -> Arc<PropertyNames> {
        let unlisted = Mutex::default();
        let entry = self.entries.get(path);
        let mut known = lock(entry.map_or(&unlisted, |entry| &entry.properties));
        known.take_if(|(read, _)| read.as_str() != name);
        let (_, names) = known.get_or_insert_with(|| {
            let level = Level::load(files, path, name).level.unwrap_or_default();
            let mut names = PropertyNames::new();
            for object in level.objects() {
                let of_type = names.entry(object.type_name.clone()).or_default();
                of_type.extend(object.properties.keys().cloned());
            }
            (name.to_owned(), Arc::new(names))
        });
        names.clone()
    }

    /// The names of the animations in a glTF model.
    pub fn clips_of_model(&self, path: &str, files: &mut Files) -> Vec<String> {
        let mut read = || -> Vec<String> {
            let bytes = files.bytes(path).unwrap_or_default();
            let model = gltf::Gltf::from_slice_without_validation(&bytes).ok();
            let animations = model
                .iter()
                .flat_map(|model| &model.document.as_json().animations);
            animations
                .filter_map(|animation| animation.name.clone())
                .collect()
        };
        match self.entries.get(path) {
            Some(entry) => entry.clips.get_or_init(read).clone(),
            None => read(),
        }
    }
}
