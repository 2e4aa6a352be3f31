//! The functions of one version of a file, and which function of the version before each one is.

use std::collections::HashMap;
use std::rc::Rc;

use mlua::chunk::ChunkMode;
use mlua::{Function, Lua, Table, UserData, UserDataMethods, UserDataRef};
use similar::DiffTag;

use super::bytecode::{Chunk, Name};
use crate::document::alignment::align;
use crate::stage::sandbox;

/// Goes before a file's code, on its first line. Lua closes this variable while the file's own are
/// still there to be read, which is how `loading.lua` gets their values.
const PROLOGUE: &str = "local _trowel <close> = _trowel();";
/// What `loading.lua` calls the variable that holds a file's globals.
const ENVIRONMENT: &str = "(environment)";
/// The numbers of functions begin above any line that a file could have.
pub(super) const FIRST_NUMBER: usize = 1 << 28;

/// One function through all the versions of its file.
#[derive(Clone, Copy)]
pub(super) struct Lineage {
    /// The number of its first version.
    pub number: usize,
    /// `None` if the file did not have it when the game first loaded that.
    pub first_fingerprint: Option<u64>,
    /// The number that it had when what it does was last changed. Numbers only grow, so they tell
    /// what came first.
    pub changed_at: usize,
}

pub(super) struct Outline {
    pub path: String,
    pub chunk: Chunk,
    pub first_number: usize,
    /// One for each of the chunk's functions, as is `lineages`.
    pub names: Vec<Name>,
    pub lineages: Vec<Lineage>,
    /// The functions that edits have removed, by the lineage around them and their name. One that
    /// is cut and then pasted carries on.
    removed: HashMap<(usize, Name), Lineage>,
    has_prologue: bool,
    text_hash: u64,
}

impl Outline {
    pub fn compile(lua: &Lua, path: &str, code: &str, first_number: usize) -> mlua::Result<Self> {
        // A file that has all of Lua's 200 local variables leaves no room for ours.
        let (function, has_prologue) = sandbox::compile(lua, path, &format!("{PROLOGUE}{code}"))
            .map(|function| (function, true))
            .or_else(|_| sandbox::compile(lua, path, code).map(|function| (function, false)))?;
        let chunk = Chunk::read(&function.dump(false), first_number)
            .ok_or_else(|| mlua::Error::runtime(format!("cannot read {path}")))?;
        let mut names = vec![Name::default(); chunk.prototypes.len()];
        for prototype in &chunk.prototypes {
            for (child, at) in (prototype.children.iter()).zip(prototype.places_of_children()) {
                names[*child] = prototype.name_of_child(at);
            }
        }
        let lineages = (first_number..).zip(&chunk.prototypes);
        Ok(Self {
            path: path.to_owned(),
            lineages: lineages
                .map(|(number, prototype)| Lineage {
                    number,
                    first_fingerprint: Some(prototype.fingerprint),
                    changed_at: number,
                })
                .collect(),
            chunk,
            first_number,
            names,
            removed: HashMap::new(),
            has_prologue,
            text_hash: xxhash_rust::xxh3::xxh3_64(code.as_bytes()),
        })
    }

    pub fn has_text_of(&self, other: &Self) -> bool {
        self.text_hash == other.text_hash
    }

    /// Gives each function the lineage of the one that it was in the earlier version.
    pub fn follow(&mut self, earlier: &Self) {
        self.removed.clone_from(&earlier.removed);
        for lineage in &mut self.lineages {
            lineage.first_fingerprint = None;
        }
        let mut waiting = vec![(0, 0)];
        while let Some((old, new)) = waiting.pop() {
            self.lineages[new] = earlier.lineages[old];
            if self.chunk.prototypes[new].fingerprint != earlier.chunk.prototypes[old].fingerprint {
                self.lineages[new].changed_at = self.first_number + new;
            }
            let around = earlier.lineages[old].number;
            let mut olds = earlier.chunk.prototypes[old].children.clone();
            let mut news = self.chunk.prototypes[new].children.clone();
            waiting.extend(self.take_pairs(earlier, &mut olds, &mut news));
            for added in news {
                if let Some(lineage) = self.removed.remove(&(around, self.names[added].clone())) {
                    self.lineages[added] = Lineage {
                        changed_at: self.first_number + added,
                        ..lineage
                    };
                }
            }
            for gone in olds {
                let key = (around, earlier.names[gone].clone());
                self.removed.insert(key, earlier.lineages[gone]);
            }
        }
    }

    /// Takes out of both lists the functions that are the same one, the surest first: those that
    /// are unchanged, then edited ones, renamed ones, and those whose call was edited too.
    fn take_pairs(
        &self,
        earlier: &Self,
        olds: &mut Vec<usize>,
        news: &mut Vec<usize>,
    ) -> Vec<(usize, usize)> {
        type Likeness = fn(&Name, u64) -> (&str, &str, u64);
        let likenesses: [Likeness; 4] = [
            |name, fingerprint| (&name.owner, &name.name, fingerprint),
            |name, _| (&name.owner, &name.name, 0),
            |_, fingerprint| ("", "", fingerprint),
            |name, _| (name.owner.split(' ').next().unwrap_or(""), &name.name, 0),
        ];
        let mut pairs = Vec::new();
        for likeness in likenesses {
            let [old_keys, new_keys] = [(earlier, &*olds), (self, &*news)].map(|(of, indices)| {
                let key = |index: &usize| {
                    likeness(&of.names[*index], of.chunk.prototypes[*index].fingerprint)
                };
                indices.iter().map(key).collect::<Vec<_>>()
            });
            let (mut old_rest, mut new_rest) = (Vec::new(), Vec::new());
            // Functions that look alike are told apart by their neighbours.
            for step in align(&old_keys, &new_keys, None) {
                let (tag, old_range, new_range) = step.as_tag_tuple();
                if tag == DiffTag::Equal {
                    pairs.extend(old_range.zip(new_range).map(|(a, b)| (olds[a], news[b])));
                } else {
                    old_rest.extend(old_range);
                    new_rest.extend(new_range);
                }
            }
            // Those that have changed places.
            let mut by_key: HashMap<_, Vec<usize>> = HashMap::new();
            for place in old_rest.into_iter().rev() {
                by_key.entry(old_keys[place]).or_default().push(olds[place]);
            }
            let mut unpaired = Vec::new();
            for place in new_rest {
                match by_key.get_mut(&new_keys[place]).and_then(Vec::pop) {
                    Some(old) => pairs.push((old, news[place])),
                    None => unpaired.push(news[place]),
                }
            }
            *news = unpaired;
            *olds = by_key.into_values().flatten().collect();
            olds.sort_unstable();
        }
        pairs
    }

    /// The file's own local variables, by their indices among those of its top-level code. One that
    /// hides another of its name is told from that by a number.
    fn variables(&self) -> Vec<(usize, String)> {
        let top_level = &self.chunk.prototypes[0];
        let mut counts: HashMap<&str, usize> = HashMap::new();
        let indices = top_level.lasting_locals().filter(|_| self.has_prologue);
        let variable = |index: usize| {
            let name = &top_level.locals[index].name;
            match counts
                .entry(name)
                .and_modify(|count| *count += 1)
                .or_insert(1)
            {
                1 => (index, name.clone()),
                count => (index, format!("{name}#{count}")),
            }
        };
        indices.skip(1).map(variable).collect()
    }

    /// For each upvalue of each function, the variable of the file that it is, if it is one.
    fn shared_upvalues(&self) -> Vec<Vec<Option<String>>> {
        let variables: HashMap<usize, String> = self.variables().into_iter().collect();
        let prototypes = &self.chunk.prototypes;
        let mut shared = vec![Vec::new(); prototypes.len()];
        shared[0] = vec![Some(ENVIRONMENT.to_owned())];
        for (index, prototype) in prototypes.iter().enumerate() {
            for (child, at) in (prototype.children.iter()).zip(prototype.places_of_children()) {
                let upvalues = prototypes[*child].upvalues.iter();
                shared[*child] = upvalues
                    .map(|upvalue| match upvalue.is_in_register {
                        false => shared[index].get(upvalue.index).cloned().flatten(),
                        true if index == 0 => prototype
                            .local_in(upvalue.index, at + 1)
                            .and_then(|local| variables.get(&local).cloned()),
                        true => None,
                    })
                    .collect();
            }
        }
        shared
    }

    /// Makes one of its functions, whose upvalues are new and but for the first empty.
    fn load(&self, lua: &Lua, number: usize) -> mlua::Result<Function> {
        let bytes = self.chunk.part(number.wrapping_sub(self.first_number));
        let bytes = bytes.unwrap_or_default();
        lua.load(bytes).set_mode(ChunkMode::Binary).into_function()
    }

    /// The `version` that `loading.lua` describes.
    fn describe(&self, lua: &Lua) -> mlua::Result<Table> {
        let functions = lua.create_table()?;
        for (index, shared) in self.shared_upvalues().into_iter().enumerate() {
            let prototype = &self.chunk.prototypes[index];
            let code = lua.create_table_from([
                ("number", self.first_number + index),
                ("lineage", self.lineages[index].number),
                ("line", prototype.lines[0]),
            ])?;
            code.raw_set("fingerprint", prototype.fingerprint.cast_signed())?;
            code.raw_set("shared", lua.create_table_from((1..).zip(shared))?)?;
            functions.raw_set(self.lineages[index].number, code)?;
        }
        let variables = self.variables().into_iter().map(|(_, name)| name);
        let globals = self.chunk.prototypes[0].assigned_globals();
        let version = lua.create_table_from([
            ("functions", functions),
            ("variables", lua.create_sequence_from(variables)?),
            ("globals", lua.create_sequence_from(globals)?),
        ])?;
        version.raw_set("top_level", self.load(lua, self.first_number)?)?;
        version.raw_set("has_prologue", self.has_prologue)?;
        Ok(version)
    }

    /// The indices of the functions that this line is in, the innermost first. The top-level code
    /// is not among them.
    pub fn around(&self, line: usize) -> impl Iterator<Item = usize> {
        let prototypes = &self.chunk.prototypes;
        let holds_line = move |index: &usize| {
            let [first, last] = prototypes[*index].lines;
            (first..=last).contains(&line)
        };
        let innermost = (1..prototypes.len()).rfind(holds_line);
        std::iter::successors(innermost, |index| prototypes[*index].parent)
            .take_while(|index| *index > 0)
    }
}

/// An outline in the hands of Lua, which keeps it for as long as any of its code may run.
#[derive(Clone)]
pub(super) struct SharedOutline(pub Rc<Outline>);

impl SharedOutline {
    pub fn in_table(table: &Table) -> Option<Rc<Outline>> {
        let shared = table.raw_get::<UserDataRef<Self>>("outline").ok()?;
        Some(shared.0.clone())
    }
}

impl UserData for SharedOutline {
    fn add_methods<M: UserDataMethods<Self>>(methods: &mut M) {
        methods.add_method("describe", |lua, shared, ()| shared.0.describe(lua));
        methods.add_method("load", |lua, shared, number| shared.0.load(lua, number));
    }
}
