//! All the scripts of a game together, and which values each of their slots may hold.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use foldhash::{HashMap, HashSet};
use smallvec::SmallVec;

use super::chunk::{Chunk, EXPORTS, Function, Key, Meaning, Mention, Slot};
use super::circles::Circles;
use super::{library, solver};

/// A slot of some file, or a part of a table.
pub(super) type Cell = usize;
/// A name, numbered alike for all files.
pub(super) type Symbol = usize;
pub(super) type TableId = usize;

/// The index of the file that describes njin and Lua's own functions.
pub(super) const LIBRARY: usize = 0;
pub(super) const GLOBAL_TABLE: TableId = 0;
/// A cell that holds this many values takes no more, which bounds the work. It may then be anything.
pub(super) const MOST_VALUES: usize = 32;
const MOST_ANCESTORS: usize = 64;
/// Calling a class, as class libraries allow, passes the arguments to one of these.
pub(super) const CONSTRUCTORS: [&str; 3] = ["new", "init", "initialize"];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Value {
    Number,
    String,
    Boolean,
    Table(TableId),
    /// An index into [`Program::functions`].
    Function(usize),
}

impl Value {
    pub fn is_function(&self) -> bool {
        matches!(self, Self::Function(_))
    }
}

/// A mention in some file.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Site {
    pub file: usize,
    pub mention: usize,
}

pub(super) struct File {
    /// In the asset root.
    pub path: String,
    pub chunk: Arc<Chunk>,
    pub first_cell: Cell,
    /// For each of the chunk's names.
    pub symbols: Vec<Symbol>,
}

impl File {
    pub fn cell(&self, slot: Slot) -> Cell {
        self.first_cell + slot
    }
}

#[derive(Default)]
pub(super) struct TableState {
    pub file: usize,
    /// Among its chunk's tables. `None` for the table of globals.
    pub index: Option<usize>,
    pub is_class: bool,
    /// It may have members that the code does not name.
    pub is_open: bool,
    pub parents: Vec<TableId>,
    /// Those that have a cell.
    pub keys: Vec<Key>,
}

#[derive(Default)]
pub(super) struct Program {
    pub files: Vec<File>,
    /// The index of each script, by its path.
    scripts: HashMap<String, usize>,
    /// What the scripts return.
    pub exported: HashSet<Value>,
    /// The words of all broken lines.
    lost_words: HashSet<String>,
    /// By symbol.
    pub names: Vec<String>,
    symbols: HashMap<String, Symbol>,
    /// By cell. Few hold more than one.
    pub values: Vec<SmallVec<[Value; 1]>>,
    pub tables: Vec<TableState>,
    /// The file of each, and its index there.
    pub functions: Vec<(usize, usize)>,
    pub fields: HashMap<(TableId, Key), Cell>,
    /// Where each member of each table is assigned or declared.
    pub definitions: HashMap<(TableId, Symbol), Vec<Site>>,
    /// The classes and aliases of annotations, by their name and whether they are the library's.
    pub types: HashMap<(Symbol, bool), Cell>,
    /// The files that put something into the globals or into another table of the library.
    pub publishers: HashSet<usize>,
    circles: OnceLock<Circles>,
    globals: OnceLock<Vec<Symbol>>,
    /// The mentions of each symbol, other than those of locals.
    sites: OnceLock<Vec<Vec<Site>>>,
}

impl Program {
    /// Takes each script with its path.
    pub fn of(scripts: impl IntoIterator<Item = (String, Arc<Chunk>)>) -> Self {
        let mut program = Self::default();
        let mut files = Vec::new();
        let mut first_cell = 0;
        for (path, chunk) in std::iter::once((String::new(), library::chunk())).chain(scripts) {
            let symbols = chunk
                .names
                .iter()
                .map(|name| program.intern(name))
                .collect();
            let slot_count = chunk.slot_count;
            files.push(File {
                path,
                chunk,
                first_cell,
                symbols,
            });
            first_cell += slot_count;
        }
        solver::solve(&mut program, &files);
        for (index, file) in files.iter().enumerate() {
            if index != LIBRARY {
                program.scripts.insert(file.path.clone(), index);
            }
            program
                .exported
                .extend(program.values[file.cell(EXPORTS)].iter());
            program
                .lost_words
                .extend(file.chunk.lost_words.iter().cloned());
        }
        Self { files, ..program }
    }

    /// Whether [`Self::of`] was given these very chunks.
    pub fn is_of(&self, scripts: &BTreeMap<String, Arc<Chunk>>) -> bool {
        let is_same = |(file, (path, chunk)): (&File, (&String, &Arc<Chunk>))| {
            file.path == *path && Arc::ptr_eq(&file.chunk, chunk)
        };
        let files = &self.files[LIBRARY + 1..];
        files.len() == scripts.len() && files.iter().zip(scripts).all(is_same)
    }

    pub fn circles(&self) -> &Circles {
        self.circles.get_or_init(|| Circles::of(self))
    }

    fn intern(&mut self, name: &str) -> Symbol {
        self.symbol(name).unwrap_or_else(|| {
            self.symbols.insert(name.to_owned(), self.names.len());
            self.names.push(name.to_owned());
            self.names.len() - 1
        })
    }

    pub fn symbol(&self, name: &str) -> Option<Symbol> {
        self.symbols.get(name).copied()
    }

    pub fn file_at(&self, path: &str) -> Option<usize> {
        self.scripts.get(path).copied()
    }

    /// The file that `require` finds under this name.
    pub fn module(&self, name: &str) -> Option<usize> {
        crate::stage::files::module_paths(name)
            .iter()
            .find_map(|path| self.file_at(path))
    }

    pub fn chunk(&self, file: usize) -> &Chunk {
        &self.files[file].chunk
    }

    pub fn mention(&self, site: Site) -> &Mention {
        &self.chunk(site.file).mentions[site.mention]
    }

    /// With the index of its file.
    pub fn function(&self, id: usize) -> (usize, &Function) {
        let (file, index) = self.functions[id];
        (file, &self.chunk(file).functions[index])
    }

    pub fn first_function(&self, values: &[Value]) -> Option<(usize, &Function)> {
        values.iter().find_map(|value| match value {
            Value::Function(id) => Some(self.function(*id)),
            _ => None,
        })
    }

    /// The function that is given the arguments when one of these classes is called.
    pub fn constructor(&self, classes: &[Value]) -> Option<(usize, &Function)> {
        let lineage = self.lineage(classes);
        CONSTRUCTORS
            .iter()
            .find_map(|name| self.first_function(&self.member(&lineage, name)))
    }

    pub fn values_of(&self, file: usize, slot: Slot) -> &[Value] {
        &self.values[self.files[file].cell(slot)]
    }

    pub fn exports(&self, file: usize) -> &[Value] {
        self.values_of(file, EXPORTS)
    }

    /// The values that a mention is a member of. Empty for a local or a type.
    pub fn owners(&self, site: Site) -> &[Value] {
        self.mention(site)
            .owner()
            .map_or(&[], |owner| self.values_of(site.file, owner))
    }

    /// Every mention of a global, a member or a type of this name.
    pub fn sites_named(&self, name: &str) -> &[Site] {
        let all = self.sites.get_or_init(|| {
            let mut all = vec![Vec::new(); self.names.len()];
            for (file, File { chunk, symbols, .. }) in self.files.iter().enumerate() {
                for (mention, Mention { name, meaning, .. }) in chunk.mentions.iter().enumerate() {
                    if !matches!(meaning, Meaning::Local(_)) {
                        all[symbols[*name]].push(Site { file, mention });
                    }
                }
            }
            all
        });
        self.symbol(name).map_or(&[], |symbol| &all[symbol])
    }

    /// Whether a broken line of some script has this word.
    pub fn is_word_lost(&self, word: &str) -> bool {
        self.lost_words.contains(word)
    }

    /// The table in which a value's members are found.
    pub fn table_behind(&self, value: Value) -> Option<TableId> {
        match value {
            Value::Table(table) => Some(table),
            Value::String => {
                let library = self.types.get(&(self.symbol("string")?, true))?;
                self.table_behind(*self.values[*library].first()?)
            }
            Value::Number | Value::Boolean | Value::Function(_) => None,
        }
    }

    /// The tables behind these values and all that they inherit from, the nearest first.
    pub fn lineage(&self, values: &[Value]) -> Vec<TableId> {
        let mut lineage: Vec<TableId> = values
            .iter()
            .filter_map(|value| self.table_behind(*value))
            .collect();
        let mut next = 0;
        while next < lineage.len() && lineage.len() < MOST_ANCESTORS {
            for parent in &self.tables[lineage[next]].parents {
                if !lineage.contains(parent) {
                    lineage.push(*parent);
                }
            }
            next += 1;
        }
        lineage
    }

    /// What one part of these values may hold.
    fn part(&self, lineage: &[TableId], key: Key) -> Vec<Value> {
        let cells = lineage
            .iter()
            .filter_map(|table| self.fields.get(&(*table, key)));
        let mut found = Vec::new();
        for value in cells.flat_map(|cell| &self.values[*cell]) {
            // The nearest method hides those further up.
            let is_hidden = value.is_function() && found.iter().any(Value::is_function);
            if !is_hidden && !found.contains(value) && found.len() < MOST_VALUES {
                found.push(*value);
            }
        }
        found
    }

    pub fn member(&self, lineage: &[TableId], name: &str) -> Vec<Value> {
        self.symbol(name)
            .map_or_else(Vec::new, |symbol| self.part(lineage, Key::Named(symbol)))
    }

    /// What a computed key may lead to.
    pub fn contents(&self, lineage: &[TableId]) -> Vec<Value> {
        let items = self.part(lineage, Key::Item);
        if !items.is_empty() {
            return items;
        }
        let names = self.member_names(lineage).into_iter().take(MOST_VALUES);
        names
            .flat_map(|name| self.member(lineage, name))
            .take(MOST_VALUES)
            .collect()
    }

    /// The names of the members that are assigned or declared, in the order in which they are.
    pub fn member_names(&self, lineage: &[TableId]) -> Vec<&str> {
        let mut seen = HashSet::default();
        let mut names = Vec::new();
        for &table in lineage {
            let first_definition = |key: &Key| match key {
                Key::Named(symbol) => Some((
                    *self.definitions.get(&(table, *symbol))?.iter().min()?,
                    *symbol,
                )),
                Key::Item | Key::Computed | Key::Selves => None,
            };
            let mut defined: Vec<_> = self.tables[table]
                .keys
                .iter()
                .filter_map(first_definition)
                .collect();
            defined.sort_unstable();
            let unseen = defined
                .into_iter()
                .filter(|(_, symbol)| seen.insert(*symbol));
            names.extend(unseen.map(|(_, symbol)| self.names[symbol].as_str()));
        }
        names
    }

    /// Those that are assigned or declared. Every unknown name in a game is compared with them.
    pub fn global_names(&self) -> impl Iterator<Item = &str> {
        let symbols = self.globals.get_or_init(|| {
            let names = self.member_names(&[GLOBAL_TABLE]).into_iter();
            names.filter_map(|name| self.symbol(name)).collect()
        });
        symbols.iter().map(|&symbol| self.names[symbol].as_str())
    }

    /// Everywhere that a member is assigned or declared, with the table that is given it.
    pub fn definitions_of<'a>(
        &'a self,
        lineage: &'a [TableId],
        name: &str,
    ) -> impl Iterator<Item = (TableId, Site)> + use<'a> {
        let symbol = self.symbol(name);
        lineage.iter().flat_map(move |&table| {
            let sites = symbol.and_then(|symbol| self.definitions.get(&(table, symbol)));
            sites.into_iter().flatten().map(move |site| (table, *site))
        })
    }

    /// The place that best counts as the member's definition: outside any function if there is
    /// one, and then in the file that makes its table.
    pub fn definition(&self, lineage: &[TableId], name: &str) -> Option<Site> {
        let rank = |&(table, site): &(TableId, Site)| {
            let nearness = lineage.iter().position(|other| *other == table);
            (
                self.mention(site).is_in_function,
                self.tables[table].file != site.file,
                nearness,
                site,
            )
        };
        self.definitions_of(lineage, name)
            .min_by_key(rank)
            .map(|(_, site)| site)
    }

    /// The type of a member, as one of its annotations spells it.
    pub fn declared(&self, lineage: &[TableId], name: &str) -> Option<&str> {
        let mut sites = self.definitions_of(lineage, name);
        sites
            .find_map(|(_, site)| self.chunk(site.file).declared.get(&site.mention))
            .map(String::as_str)
    }

    /// Where a class or an alias is declared. A game's own comes before the library's.
    pub fn type_definition(&self, name: &str) -> Option<Site> {
        let is_declaration = |site: &&Site| {
            let mention = self.mention(**site);
            mention.meaning == Meaning::Type && mention.is_written
        };
        self.sites_named(name).iter().rfind(is_declaration).copied()
    }

    /// What calling these values, as members of `receivers`, gives first.
    pub fn results(&self, callees: &[Value], receivers: &[Value]) -> Vec<Value> {
        let mut results = Vec::new();
        for callee in callees {
            match *callee {
                Value::Function(id) => {
                    let (file, function) = self.function(id);
                    if function.makes_own_kind {
                        results.extend(receivers);
                    }
                    if let Some(slot) = function.results.first() {
                        results.extend(self.values_of(file, *slot));
                    }
                }
                Value::Table(table) if self.tables[table].is_class => results.push(*callee),
                Value::Table(_) | Value::Number | Value::String | Value::Boolean => {}
            }
        }
        results
    }

    /// The name of the class that a table is, or that it is an object of.
    pub fn class_name(&self, table: TableId) -> Option<&str> {
        self.lineage(&[Value::Table(table)])
            .into_iter()
            .find_map(|table| {
                let state = &self.tables[table];
                let name = self.chunk(state.file).tables[state.index?].name.as_str();
                // A file's name says more than the `M` by which it knows its own table.
                if name.len() <= 2 && self.exports(state.file).contains(&Value::Table(table)) {
                    return self.files[state.file]
                        .path
                        .rsplit('/')
                        .next()?
                        .strip_suffix(".lua");
                }
                (state.is_class && !name.is_empty()).then_some(name)
            })
    }
}
