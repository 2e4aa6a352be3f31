//! What can be known of a script without running it: its names, its outline and its likely
//! mistakes.

pub mod help;
mod lints;
mod names;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::sync::Arc;

use emmylua_parser::{LuaLanguageLevel, LuaParser, ParserConfig};

pub use self::lints::{Fix, Lint};
pub use self::names::{Names, Symbol};
use crate::stage::assets::Assets;
use crate::stage::files::Files;
use crate::stage::log::Log;
use crate::stage::scene::Scene;
use crate::stage::{self, SourceLine};

/// The size limit for analysing a script or a module. A larger one is only checked for syntax.
const MOST_BYTES: usize = 4 << 20;
const MOST_FILES: usize = 200;
/// A long chain of operators is as deep a tree, and dropping that recurses.
const STACK_BYTES: usize = 512 << 20;

/// What a script can count on from its stage.
#[derive(Clone, Default)]
pub struct Surroundings {
    pub scene: Arc<Scene>,
    pub files: Files,
    pub allows_io: bool,
}

pub struct Analysis {
    pub names: Names,
    pub lints: Vec<Lint>,
    /// The other scripts of its game, by path.
    others: BTreeMap<String, Names>,
    scene: Arc<Scene>,
    clips: BTreeSet<String>,
}

/// Where a name is defined.
pub enum Definition {
    Here(Range<usize>),
    Elsewhere(SourceLine),
}

/// Gives `read` the tree of code that Lua itself can compile.
fn with_tree<R: Send>(
    code: &str,
    read: impl FnOnce(&emmylua_parser::LuaSyntaxNode) -> R + Send,
) -> Option<R> {
    if code.len() > MOST_BYTES || stage::find_syntax_error(code).is_some() {
        return None;
    }
    let parse = || {
        read(
            &LuaParser::parse(code, ParserConfig::with_level(LuaLanguageLevel::Lua54))
                .get_red_root(),
        )
    };
    std::thread::scope(|scope| {
        std::thread::Builder::new()
            .stack_size(STACK_BYTES)
            .spawn_scoped(scope, parse)
            .ok()?
            .join()
            .ok()
    })
}

/// These scripts and all that they require.
pub(crate) fn reachable(files: &mut Files, mut waiting: Vec<String>) -> BTreeMap<String, Names> {
    let mut found = BTreeMap::new();
    while let Some(path) = waiting
        .pop()
        .map(|path| files.key(&path))
        .filter(|_| found.len() < MOST_FILES)
    {
        if let Some(code) = (!found.contains_key(&path))
            .then(|| files.text(&path).ok())
            .flatten()
        {
            let names = with_tree(&code, |root| Names::of(root, &code, files)).unwrap_or_default();
            waiting.extend(names.modules.iter().map(|(_, path)| path.clone()));
            found.insert(path, names);
        }
    }
    found
}

impl Analysis {
    /// `None` for code that does not compile.
    pub fn of(code: &str, path: &str, surroundings: Surroundings) -> Option<Self> {
        let Surroundings {
            scene,
            mut files,
            allows_io,
        } = surroundings;
        with_tree(code, |root| {
            let names = Names::of(root, code, &mut files);
            let related = scene
                .scripts()
                .chain(names.modules.iter().map(|(_, path)| path))
                .filter(|other| *other != path);
            let others = reachable(&mut files, related.cloned().collect());
            let mut assets = Assets::new(files, Log::default());
            let mut clips = BTreeSet::new();
            for animator in scene
                .entities
                .iter()
                .filter_map(|entity| entity.animator.as_ref())
            {
                let sheet = assets.sheet(&animator.sheet);
                clips.extend(
                    animator
                        .clips
                        .iter()
                        .chain(sheet.iter().flat_map(|sheet| &sheet.clips))
                        .map(|clip| clip.name.clone()),
                );
                clips.extend(animator.states.iter().map(|state| state.name.clone()));
            }
            let mut analysis = Self {
                names,
                lints: Vec::new(),
                others,
                scene,
                clips,
            };
            analysis.lints = lints::find(&analysis, root, allows_io);
            analysis
        })
    }

    /// The strings that a parameter of this kind can be, if they can be listed.
    pub(crate) fn names_of(&self, kind: &str) -> Option<Vec<&str>> {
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

    /// Where the name that touches this byte is defined.
    pub fn definition_at(&self, byte: usize) -> Option<Definition> {
        let touches = |bytes: &Range<usize>| (bytes.start..=bytes.end).contains(&byte);
        let elsewhere = |path: &str, line| {
            Some(Definition::Elsewhere(SourceLine {
                path: path.to_owned(),
                line,
            }))
        };
        if let Some((_, declaration)) = self.names.local_uses.iter().find(|(used, _)| touches(used))
        {
            return Some(Definition::Here(declaration.clone()));
        }
        if let Some((_, path)) = self.names.modules.iter().find(|(bytes, _)| touches(bytes)) {
            return elsewhere(path, 1);
        }
        let used = self.names.uses.iter().find(|used| touches(&used.bytes))?;
        if let Some(name) = used
            .global
            .as_ref()
            .filter(|name| self.scene.host_functions.contains_key(*name))
        {
            return elsewhere(&format!("{}{name}", stage::HOST_PATH_PREFIX), 1);
        }
        let look = |names: &Names| {
            if used.is_member {
                &names.members
            } else {
                &names.globals
            }
            .get(&used.name)
            .cloned()
        };
        let in_module = used
            .module
            .as_ref()
            .and_then(|path| Some((path, look(self.others.get(path)?)?)));
        match (in_module, look(&self.names)) {
            (None, Some(symbol)) => Some(Definition::Here(symbol.bytes)),
            (found, _) => {
                let (path, symbol) = found.or_else(|| {
                    self.others
                        .iter()
                        .find_map(|(path, names)| Some((path, look(names)?)))
                })?;
                elsewhere(path, symbol.line)
            }
        }
    }
}
