//! Follows the rules of all files until each slot holds every value that can reach it.

use foldhash::{HashMap, HashSet};
use smallvec::SmallVec;

use super::chunk::{self, BOOLEAN, EXPORTS, GLOBALS, Key, NUMBER, Relation, Rule, STRING};
use super::program::{
    CONSTRUCTORS, Cell, File, GLOBAL_TABLE, LIBRARY, MOST_VALUES, Program, Site, TableId,
    TableState, Value,
};

/// What happens to each value that arrives in a cell.
#[derive(Clone, Copy)]
enum Effect {
    Flow(Cell),
    Load {
        key: Key,
        to: Cell,
    },
    /// An index into [`Solver::stores`], which keeps the other effects small.
    Store(usize),
    /// With `is_construction`, a class was called and the value is its constructor.
    Call {
        file: usize,
        call: usize,
        is_construction: bool,
    },
    Arithmetic {
        other: Cell,
        to: Cell,
    },
    Relate {
        relation: Relation,
        other: Cell,
        is_first: bool,
    },
}

#[derive(Clone, Copy)]
struct Store {
    key: Key,
    from: Cell,
    file: usize,
    mention: Option<usize>,
}

/// A game has a million cells, most with one effect or none. So all effects are in one list, where
/// each leads to the next of its cell.
#[derive(Clone, Copy)]
struct Link {
    effect: Effect,
    next: u32,
}

#[derive(Clone, Copy, Default)]
struct Progress {
    /// Indices into [`Solver::links`], which count only if the cell has effects.
    first: u32,
    last: u32,
    effect_count: u32,
    /// How many of the cell's values the effects have been given.
    announced: u32,
}

struct Solver<'a> {
    files: &'a [File],
    program: &'a mut Program,
    progress: Vec<Progress>,
    links: Vec<Link>,
    stores: Vec<Store>,
    /// The cells that have values to announce.
    waiting: Vec<Cell>,
    flows: HashSet<(Cell, Cell)>,
    relations: HashSet<(Cell, Relation, Cell)>,
    /// The members that have yet to be joined to those of their table's parents.
    uninherited: Vec<(TableId, Key)>,
}

/// Fills a program that knows only its names. The library is the first of `files`.
pub(super) fn solve(program: &mut Program, files: &[File]) {
    let cell_count: usize = files.iter().map(|file| file.chunk.slot_count).sum();
    // Room that is never used costs no memory, but a list that grows is there twice for a while.
    let room = 2 * cell_count;
    let mut progress = Vec::with_capacity(room);
    progress.resize(cell_count, Progress::default());
    program.values.reserve(room);
    program.values.resize_with(cell_count, SmallVec::new);
    program.tables.push(TableState::default());
    let mut solver = Solver {
        files,
        program,
        progress,
        links: Vec::with_capacity(room),
        stores: Vec::new(),
        waiting: Vec::new(),
        flows: HashSet::default(),
        relations: HashSet::default(),
        uninherited: Vec::new(),
    };
    solver.declare_types();
    let by_path = files
        .iter()
        .map(|file| (file.path.as_str(), file))
        .collect();
    for index in 0..files.len() {
        solver.add_file(index, &by_path);
        // Scripts must find the library's members defined, so that they cannot change their types.
        if index == LIBRARY {
            solver.settle();
        }
    }
    solver.settle();
}

impl Solver<'_> {
    fn add_cell(&mut self) -> Cell {
        self.program.values.push(SmallVec::new());
        self.progress.push(Progress::default());
        self.progress.len() - 1
    }

    /// The library's names are kept apart, so that a game may have a class `Panel` of its own.
    fn declare_types(&mut self) {
        for (index, file) in self.files.iter().enumerate() {
            for rule in &file.chunk.rules {
                if let Rule::DeclareType { name, from } = *rule {
                    let fresh = self.add_cell();
                    let key = (file.symbols[name], index == LIBRARY);
                    let cell = *self.program.types.entry(key).or_insert(fresh);
                    self.flow(file.cell(from), cell);
                }
            }
        }
    }

    fn add_file(&mut self, index: usize, by_path: &HashMap<&str, &File>) {
        let files = self.files;
        let file = &files[index];
        let constants = [
            (NUMBER, Value::Number),
            (STRING, Value::String),
            (BOOLEAN, Value::Boolean),
            (GLOBALS, Value::Table(GLOBAL_TABLE)),
        ];
        for (slot, value) in constants {
            self.add(file.cell(slot), value);
        }
        for (position, table) in file.chunk.tables.iter().enumerate() {
            self.add(
                file.cell(table.slot),
                Value::Table(self.program.tables.len()),
            );
            self.program.tables.push(TableState {
                file: index,
                index: Some(position),
                is_class: table.is_class,
                is_open: table.is_open,
                ..TableState::default()
            });
        }
        for (position, function) in file.chunk.functions.iter().enumerate() {
            self.add(
                file.cell(function.slot),
                Value::Function(self.program.functions.len()),
            );
            self.program.functions.push((index, position));
        }
        for (position, call) in file.chunk.calls.iter().enumerate() {
            self.watch(
                file.cell(call.callee),
                Effect::Call {
                    file: index,
                    call: position,
                    is_construction: false,
                },
            );
        }
        for rule in &file.chunk.rules {
            self.add_rule(index, *rule, by_path);
        }
    }

    fn add_rule(&mut self, index: usize, rule: Rule, by_path: &HashMap<&str, &File>) {
        let files = self.files;
        let file = &files[index];
        let shared = |key: Key| match key {
            Key::Named(name) => Key::Named(file.symbols[name]),
            other => other,
        };
        match rule {
            Rule::Flow { from, to } => self.watch(file.cell(from), Effect::Flow(file.cell(to))),
            Rule::Load { owner, key, to } => self.watch(
                file.cell(owner),
                Effect::Load {
                    key: shared(key),
                    to: file.cell(to),
                },
            ),
            Rule::Store {
                owner,
                key,
                from,
                mention,
            } => {
                self.stores.push(Store {
                    key: shared(key),
                    from: file.cell(from),
                    file: index,
                    mention,
                });
                self.watch(file.cell(owner), Effect::Store(self.stores.len() - 1));
            }
            Rule::Arithmetic { left, right, to } => {
                for (operand, other) in [(left, right), (right, left)] {
                    self.watch(
                        file.cell(operand),
                        Effect::Arithmetic {
                            other: file.cell(other),
                            to: file.cell(to),
                        },
                    );
                }
            }
            Rule::Relate(first, relation, second) => {
                self.relate_cells(file.cell(first), relation, file.cell(second));
            }
            Rule::Require { module, to } => {
                let paths = crate::stage::files::module_paths(&file.chunk.names[module]);
                let found = paths.iter().find_map(|path| by_path.get(path.as_str()));
                let built_in = || {
                    self.program
                        .types
                        .get(&(file.symbols[module], true))
                        .copied()
                };
                if let Some(exports) = found.map(|module| module.cell(EXPORTS)).or_else(built_in) {
                    self.flow(exports, file.cell(to));
                }
            }
            Rule::UseType { name, to } => {
                let of = |is_built_in| {
                    self.program
                        .types
                        .get(&(file.symbols[name], is_built_in))
                        .copied()
                };
                if let Some(cell) = of(index == LIBRARY).or_else(|| of(true)) {
                    self.flow(cell, file.cell(to));
                }
            }
            Rule::DeclareType { .. } => {}
        }
    }

    fn add(&mut self, cell: Cell, value: Value) {
        let values = &mut self.program.values[cell];
        if values.len() < MOST_VALUES && !values.contains(&value) {
            values.push(value);
            self.waiting.push(cell);
        }
    }

    fn watch(&mut self, cell: Cell, effect: Effect) {
        let (progress, link) = (&mut self.progress[cell], self.links.len() as u32);
        match progress.effect_count {
            0 => progress.first = link,
            _ => self.links[progress.last as usize].next = link,
        }
        progress.last = link;
        progress.effect_count += 1;
        self.links.push(Link { effect, next: 0 });
        for index in 0..self.progress[cell].announced as usize {
            self.apply(effect, self.program.values[cell][index]);
        }
    }

    fn flow(&mut self, from: Cell, to: Cell) {
        if from != to && self.flows.insert((from, to)) {
            self.watch(from, Effect::Flow(to));
        }
    }

    fn relate_cells(&mut self, first: Cell, relation: Relation, second: Cell) {
        if self.relations.insert((first, relation, second)) {
            self.watch(
                first,
                Effect::Relate {
                    relation,
                    other: second,
                    is_first: true,
                },
            );
            self.watch(
                second,
                Effect::Relate {
                    relation,
                    other: first,
                    is_first: false,
                },
            );
        }
    }

    fn settle(&mut self) {
        loop {
            while let Some(cell) = self.waiting.pop() {
                self.announce(cell);
            }
            // Only now is it known which methods a class has of its own, and so does not inherit.
            let Some((table, key)) = self.uninherited.pop() else {
                return;
            };
            let cell = self.field(table, key);
            if !self.program.values[cell].iter().any(Value::is_function) {
                for parent in self.program.tables[table].parents.clone() {
                    let inherited = self.field(parent, key);
                    self.flow(inherited, cell);
                }
            }
        }
    }

    fn announce(&mut self, cell: Cell) {
        while let Some(&value) =
            self.program.values[cell].get(self.progress[cell].announced as usize)
        {
            self.progress[cell].announced += 1;
            let mut next = self.progress[cell].first;
            for _ in 0..self.progress[cell].effect_count {
                let link = self.links[next as usize];
                self.apply(link.effect, value);
                next = link.next;
            }
        }
    }

    fn is_inherited(&self, key: Key) -> bool {
        match key {
            Key::Named(symbol) => !self.program.names[symbol].starts_with("__"),
            Key::Item => true,
            Key::Computed | Key::Selves => false,
        }
    }

    /// The cell of that part of a table, which is made on first use.
    fn field(&mut self, table: TableId, key: Key) -> Cell {
        if let Some(cell) = self.program.fields.get(&(table, key)) {
            return *cell;
        }
        let cell = self.add_cell();
        self.program.fields.insert((table, key), cell);
        self.program.tables[table].keys.push(key);
        match key {
            Key::Selves => self.add(cell, Value::Table(table)),
            Key::Computed => {
                self.field(table, Key::Item);
                for part in self.program.tables[table].keys.clone() {
                    self.join_to_computed(table, part);
                }
            }
            Key::Named(_) | Key::Item => self.join_to_computed(table, key),
        }
        if self.is_inherited(key) && !self.program.tables[table].parents.is_empty() {
            self.uninherited.push((table, key));
        }
        cell
    }

    /// A computed key may turn out to be any other.
    fn join_to_computed(&mut self, table: TableId, key: Key) {
        let cell_of = |key| self.program.fields.get(&(table, key)).copied();
        if let Some((from, to)) = cell_of(key).zip(cell_of(Key::Computed))
            && self.is_inherited(key)
        {
            self.flow(from, to);
        }
    }

    fn apply(&mut self, effect: Effect, value: Value) {
        match (effect, value) {
            (Effect::Flow(to), _) | (Effect::Arithmetic { to, .. }, Value::Table(_)) => {
                self.add(to, value);
            }
            (Effect::Arithmetic { other, to }, Value::Number)
                if self.program.values[other].contains(&value) =>
            {
                self.add(to, value);
            }
            (Effect::Load { key, to }, _) => {
                if let Some(table) = self.program.table_behind(value) {
                    let from = self.field(table, key);
                    self.flow(from, to);
                }
            }
            (Effect::Store(store), Value::Table(table)) => self.store(table, self.stores[store]),
            (
                Effect::Call {
                    file,
                    call,
                    is_construction,
                },
                _,
            ) => self.call(file, call, is_construction, value),
            (
                Effect::Relate {
                    relation,
                    other,
                    is_first,
                },
                _,
            ) => {
                for index in 0..self.program.values[other].len() {
                    let partner = self.program.values[other][index];
                    let (first, second) = if is_first {
                        (value, partner)
                    } else {
                        (partner, value)
                    };
                    self.relate(first, relation, second);
                }
            }
            (Effect::Arithmetic { .. } | Effect::Store(_), _) => {}
        }
    }

    fn store(&mut self, table: TableId, store: Store) {
        let Store {
            key,
            from,
            file,
            mention,
        } = store;
        if let (Key::Named(symbol), Some(mention)) = (key, mention) {
            let sites = self.program.definitions.entry((table, symbol)).or_default();
            if sites.first().is_some_and(|first| first.file == LIBRARY) {
                return;
            }
            sites.push(Site { file, mention });
        }
        if self.program.tables[table].file == LIBRARY {
            self.program.publishers.insert(file);
        }
        let is_computed = key == Key::Computed;
        self.program.tables[table].is_open |= is_computed;
        let to = self.field(table, if is_computed { Key::Item } else { key });
        self.flow(from, to);
    }

    fn function(&self, id: usize) -> (&'_ File, &'_ chunk::Function) {
        let (file, index) = self.program.functions[id];
        (&self.files[file], &self.files[file].chunk.functions[index])
    }

    fn call(&mut self, file: usize, call: usize, is_construction: bool, callee: Value) {
        let files = self.files;
        let caller = &files[file];
        let site = &caller.chunk.calls[call];
        let first_result = site.results.first().map(|slot| caller.cell(*slot));
        match callee {
            Value::Function(id) => {
                let (home, index) = self.program.functions[id];
                let function = &files[home].chunk.functions[index];
                let parameters = function
                    .parameters
                    .iter()
                    .skip(usize::from(is_construction));
                for (argument, parameter) in site.arguments.iter().zip(parameters) {
                    let (from, to) = (caller.cell(*argument), files[home].cell(parameter.slot));
                    if !parameter.is_settled && home != LIBRARY {
                        self.flow(from, to);
                    } else if parameter.declared.is_some() && *argument > GLOBALS {
                        self.relate_cells(from, Relation::ConformsTo, to);
                    }
                }
                if is_construction {
                    return;
                }
                if let Some(result) = first_result.filter(|_| function.makes_own_kind) {
                    self.flow(caller.cell(site.receiver), result);
                }
                for (from, to) in function.results.iter().zip(&site.results) {
                    self.flow(files[home].cell(*from), caller.cell(*to));
                }
            }
            Value::Table(class) if self.program.tables[class].is_class && !is_construction => {
                if let Some(result) = first_result {
                    self.add(result, callee);
                }
                for name in CONSTRUCTORS {
                    if let Some(symbol) = self.program.symbol(name) {
                        let constructor = self.field(class, Key::Named(symbol));
                        self.watch(
                            constructor,
                            Effect::Call {
                                file,
                                call,
                                is_construction: true,
                            },
                        );
                    }
                }
            }
            Value::Table(_) | Value::Number | Value::String | Value::Boolean => {}
        }
    }

    fn relate(&mut self, first: Value, relation: Relation, second: Value) {
        let is_class = |table: TableId| self.program.tables[table].is_class;
        match (first, relation, second) {
            (Value::Table(heir), Relation::Inherits, Value::Table(parent)) => {
                self.inherit(heir, parent);
            }
            // A class library sets `__index` where it cannot be seen to be the class.
            (Value::Table(heir), Relation::HasMetatable, Value::Table(class))
                if is_class(class) =>
            {
                self.inherit(heir, class);
            }
            (Value::Table(table), Relation::ConformsTo, Value::Table(kind)) if !is_class(table) => {
                self.inherit(table, kind);
            }
            (Value::Function(callback), Relation::ConformsTo, Value::Function(kind)) => {
                let ((home, callback), (kind_home, kind)) =
                    (self.function(callback), self.function(kind));
                let pairs = callback.parameters.iter().zip(&kind.parameters);
                let flows: Vec<_> = pairs
                    .filter(|(parameter, _)| !parameter.is_settled)
                    .map(|(parameter, declared)| {
                        (kind_home.cell(declared.slot), home.cell(parameter.slot))
                    })
                    .collect();
                for (from, to) in flows {
                    self.flow(from, to);
                }
            }
            _ => {}
        }
    }

    fn inherit(&mut self, heir: TableId, parent: TableId) {
        let state = &self.program.tables[heir];
        if heir == parent
            || state.parents.contains(&parent)
            || state.parents.len() == MOST_VALUES
            || state.file == LIBRARY
        {
            return;
        }
        let keys = state.keys.iter().filter(|key| self.is_inherited(**key));
        let members: Vec<_> = keys.map(|key| (heir, *key)).collect();
        self.uninherited.extend(members);
        self.program.tables[heir].parents.push(parent);
        if !self.program.tables[heir].is_class {
            let selves = self.field(parent, Key::Selves);
            self.add(selves, Value::Table(heir));
        }
    }
}
