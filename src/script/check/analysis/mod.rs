//! What can be known of a script without running it: what its names mean, what could be typed next,
//! and its likely mistakes.
//!
//! Each script is read by itself into a `Chunk` of rules, which is kept until the file changes. The
//! `solver` joins those of all scripts in the asset root into a `Program`, which the rest asks.
//!
//! After each keystroke a background job reads the edited script again and solves the rules. What
//! is being typed is read from the tokens before the caret, and so is the value of a local that is
//! newer than the result, so completion need not wait for that job. The analysis is our own because
//! `emmylua_code_analysis` would add about 190 crates to the first build.

mod annotations;
mod caret;
mod casting;
mod chunk;
mod circles;
mod completion;
mod dependence;
mod describing;
pub mod help;
mod library;
mod lints;
mod mending;
mod program;
mod reading;
mod references;
mod solver;
mod survey;
mod syntax;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::sync::Arc;

pub(crate) use self::casting::Casting;
use self::chunk::Chunk;
pub use self::completion::Offer;
pub(crate) use self::dependence::Dependence;
use self::dependence::Inquiries;
pub use self::describing::Help;
pub use self::lints::{Fix, Lint};
use self::program::{Program, TableId};
pub use self::references::{Definition, Occurrences, Renaming};
pub use self::survey::Recency;
use self::survey::{PropertyNames, Survey};
use crate::stage;
use crate::stage::assets::Assets;
use crate::stage::files::{Files, plain_path};
use crate::stage::level::OBJECT_FIELD;
use crate::stage::log::Log;
use crate::stage::scene::{Attachment, Scene};

/// The size limit for analysing a script or a module. A larger one is only checked for syntax.
const MOST_BYTES: usize = 4 << 20;
/// A long chain of operators is as deep a tree, and dropping that recurses.
const STACK_BYTES: usize = 512 << 20;
/// What scripts have only if the host allows io.
const WITH_IO: [&str; 6] = [
    "io",
    "dofile",
    "loadfile",
    "os.remove",
    "os.rename",
    "os.tmpname",
];

/// What a script can count on from its stage.
#[derive(Clone, Default)]
pub struct Surroundings {
    pub scene: Arc<Scene>,
    pub files: Files,
    pub allows_io: bool,
}

/// What more is known of a script than its code.
#[derive(Clone, Copy, Default)]
pub struct Occasion {
    pub has_bom: bool,
    /// Where the user last typed, which is where broken code is likeliest to be.
    pub edited_at: Option<usize>,
    /// How lately the other files must have been looked at.
    pub recency: Recency,
}

/// A named function.
pub struct Symbol {
    pub name: String,
    /// All of its statement.
    pub bytes: Range<usize>,
}

pub struct Analysis {
    pub lints: Vec<Lint>,
    pub outline: Vec<Symbol>,
    inquiries: Inquiries,
    program: Arc<Program>,
    /// The index of this script in the program.
    file: usize,
    survey: Arc<Survey>,
    scene: Arc<Scene>,
    allows_io: bool,
    /// The clips and states of the scene's animators.
    clips: BTreeSet<String>,
    model_clips: BTreeSet<String>,
    /// Those of the game's first language, by their keys.
    texts: BTreeMap<String, String>,
    /// Those of the scene's level.
    object_properties: Arc<PropertyNames>,
}

/// The kinds of file that a function of the library loads from the asset root.
fn asset_extensions(function: &str) -> Option<&'static [&'static str]> {
    Some(match function {
        "njin.sound_load" => &["wav", "ogg", "mp3", "flac"],
        "njin.font_load" => &["ttf", "otf"],
        "njin.model_load" => stage::spatial::model::EXTENSIONS,
        "trowel.dialogue" => &["mortar", "mortared"],
        "trowel.level" => &["json"],
        "trowel.chart" => &["json", "pez", "pec", "zip"],
        _ => return None,
    })
}

/// Whatever parses runs in here. `None` if the system has no room for such a thread.
fn on_deep_stack<T: Send>(work: impl FnOnce() -> T + Send) -> Option<T> {
    std::thread::scope(|scope| {
        let builder = std::thread::Builder::new().stack_size(STACK_BYTES);
        let result = builder.spawn_scoped(scope, work).ok()?.join();
        Some(result.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}

impl Analysis {
    /// Lines that do not compile are left out. `None` if that does not mend the code.
    pub fn of(code: &str, path: &str, surroundings: Surroundings) -> Option<Self> {
        Self::on(Occasion::default(), code, path, surroundings)
    }

    pub fn on(
        occasion: Occasion,
        code: &str,
        path: &str,
        surroundings: Surroundings,
    ) -> Option<Self> {
        if code.len() > MOST_BYTES {
            return None;
        }
        let Surroundings {
            scene,
            mut files,
            allows_io,
        } = surroundings;
        let survey = Survey::of(files.root.as_deref(), occasion.recency);
        let program = survey.program(path, code, occasion.edited_at, &files)?;
        let file = program.file_at(path)?;
        program.chunk(file).tree.root()?;
        let named = program
            .chunk(file)
            .functions
            .iter()
            .filter(|function| !function.name.is_empty());
        let mut analysis = Self {
            lints: Vec::new(),
            outline: named
                .map(|function| Symbol {
                    name: function.name.clone(),
                    bytes: function.bytes.clone(),
                })
                .collect(),
            inquiries: Inquiries::default(),
            program,
            file,
            survey,
            scene,
            allows_io,
            clips: BTreeSet::new(),
            model_clips: BTreeSet::new(),
            texts: BTreeMap::new(),
            object_properties: Arc::default(),
        };
        analysis.read_assets(&mut files);
        (analysis.lints, analysis.inquiries) = lints::find(&analysis, occasion.has_bom, &mut files);
        Some(analysis)
    }

    /// Gathers the names that the game's files give to things.
    fn read_assets(&mut self, files: &mut Files) {
        let mut assets = Assets::new(files.clone(), Log::default());
        let entities = self.scene.entities.iter();
        for animator in entities
            .clone()
            .filter_map(|entity| entity.animator.as_ref())
        {
            let sheet = assets.sheet(&animator.sheet);
            let clips = animator
                .clips
                .iter()
                .chain(sheet.iter().flat_map(|sheet| &sheet.clips));
            self.clips.extend(clips.map(|clip| clip.name.clone()));
            self.clips
                .extend(animator.states.iter().map(|state| state.name.clone()));
        }
        if !self.scene.level.is_empty() {
            let (path, name) = (
                plain_path(&self.scene.level),
                &self.scene.level_options.name,
            );
            self.object_properties = self.survey.properties_in_level(&path, name, files);
        }
        // Models and languages can be large, and most scripts have no use for them.
        let code = self.chunk().code.clone();
        if code.contains("model") {
            let placed =
                entities.filter_map(|entity| Some(entity.model3d.as_ref()?.model.as_str()));
            let loaded = code
                .split("model_load(")
                .skip(1)
                .filter_map(|call| call.split(['"', '\'']).nth(1));
            for path in placed.chain(loaded).collect::<BTreeSet<_>>() {
                self.model_clips
                    .extend(self.survey.clips_of_model(&plain_path(path), files));
            }
        }
        if let Some(language) = self
            .scene
            .languages
            .first()
            .filter(|_| code.contains(".tr"))
        {
            self.texts = assets.texts_of(language);
        }
    }

    /// Whether all of the code compiles.
    pub(crate) fn is_of_sound_code(&self) -> bool {
        self.chunk().gaps.is_empty()
    }

    /// The code that was analysed.
    pub fn code(&self) -> &str {
        &self.chunk().code
    }

    fn chunk(&self) -> &Chunk {
        self.program.chunk(self.file)
    }

    /// Whether the stage has a standard function or table of this dotted name.
    fn is_allowed(&self, name: &str) -> bool {
        self.allows_io || !WITH_IO.contains(&name)
    }

    /// The strings that a parameter of this kind can be, if they can be listed.
    fn names_of(&self, kind: &str) -> Option<Vec<&str>> {
        stage::reference::fixed_names(kind).or_else(|| match kind {
            "Action" => Some(self.scene.actions.keys().map(String::as_str).collect()),
            "Axis" => Some(self.scene.axes.keys().map(String::as_str).collect()),
            "Scene" => Some(self.scene.scenes.iter().map(String::as_str).collect()),
            "Clip" => Some(self.clips.iter().map(String::as_str).collect()),
            _ => None,
        })
    }

    /// The dotted names that the scene gives to scripts.
    fn host_names(&self) -> impl Iterator<Item = &String> {
        self.scene
            .host_functions
            .keys()
            .chain(self.scene.globals.keys())
    }

    /// Where the scene attaches a script whose class is, or inherits from, one of these tables.
    fn attachments_of<'a>(&'a self, tables: &'a [TableId]) -> impl Iterator<Item = &'a Attachment> {
        let mut verdicts = BTreeMap::new();
        let attachments = self
            .scene
            .entities
            .iter()
            .filter_map(|entity| entity.script.as_ref());
        attachments.filter(move |attachment| {
            *verdicts.entry(attachment.path.as_str()).or_insert_with(|| {
                let file = self.program.file_at(&plain_path(&attachment.path));
                file.is_some_and(|file| {
                    self.program
                        .lineage(self.program.exports(file))
                        .iter()
                        .any(|class| tables.contains(class))
                })
            })
        })
    }

    /// What the scene puts into the `self` of such a script.
    fn scene_fields<'a>(&'a self, tables: &'a [TableId]) -> impl Iterator<Item = &'a String> {
        self.attachments_of(tables)
            .flat_map(|attachment| attachment.fields.keys())
    }

    /// What the level's objects put into the `self` of such a script.
    fn level_fields<'a>(&'a self, tables: &'a [TableId]) -> Vec<&'a str> {
        let paths: BTreeSet<&String> = self
            .attachments_of(tables)
            .map(|script| &script.path)
            .collect();
        let templates = self.scene.entities.iter().filter(|entity| {
            entity.template
                && (entity.script.as_ref()).is_some_and(|script| paths.contains(&script.path))
        });
        templates
            .filter_map(|template| self.object_properties.get(&template.name))
            .flat_map(|names| names.iter().map(String::as_str).chain([OBJECT_FIELD]))
            .filter(|name| help::is_name(name))
            .collect()
    }
}
