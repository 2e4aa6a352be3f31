//! What one file says about its names and values, whatever the other files hold.
//!
//! Each variable and each expression is a *slot*, and the file is a list of [`Rule`]s about which
//! values get from one slot to another. The order of statements plays no part.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::Arc;

use foldhash::HashMap;

use super::help::is_word_part;
use super::syntax::Tree;

/// The index of a slot within its file.
pub(super) type Slot = usize;
/// An index into [`Chunk::names`].
pub(super) type Name = usize;

/// Nothing ever flows into these five.
pub(super) const UNKNOWN: Slot = 0;
pub(super) const NUMBER: Slot = 1;
pub(super) const STRING: Slot = 2;
pub(super) const BOOLEAN: Slot = 3;
pub(super) const GLOBALS: Slot = 4;
/// What the file returns.
pub(super) const EXPORTS: Slot = 5;

/// A part of a table.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Key {
    Named(Name),
    /// The items of a list.
    Item,
    /// A key that only running shows.
    Computed,
    /// What `self` is in the table's methods: the table, and the objects made from it.
    Selves,
}

/// What holds between each value of one slot and each of another.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Relation {
    /// The first has the members of the second.
    Inherits,
    HasMetatable,
    /// An annotation says that the first is of the second's type.
    ConformsTo,
}

#[derive(Clone, Copy)]
pub(super) enum Rule {
    Flow {
        from: Slot,
        to: Slot,
    },
    Load {
        owner: Slot,
        key: Key,
        to: Slot,
    },
    Store {
        owner: Slot,
        key: Key,
        from: Slot,
        mention: Option<usize>,
    },
    Arithmetic {
        left: Slot,
        right: Slot,
        to: Slot,
    },
    Relate(Slot, Relation, Slot),
    Require {
        module: Name,
        to: Slot,
    },
    DeclareType {
        name: Name,
        from: Slot,
    },
    UseType {
        name: Name,
        to: Slot,
    },
}

pub(super) struct Call {
    pub callee: Slot,
    /// The `a` of `a.f()` and of `a:f()`.
    pub receiver: Slot,
    /// With a colon, the receiver is the first.
    pub arguments: Vec<Slot>,
    pub results: Vec<Slot>,
}

/// A place that makes tables. All that it makes count as one.
pub(super) struct Table {
    pub slot: Slot,
    /// What it is first assigned to, or the name of its `---@class`.
    pub name: String,
    /// It has methods or a `---@class`, so it is not merely an object of another class.
    pub is_class: bool,
    /// It may have members that the code does not name.
    pub is_open: bool,
}

#[derive(Clone, Default)]
pub(super) struct Parameter {
    pub name: String,
    pub slot: Slot,
    /// Its type as an annotation spells it.
    pub declared: Option<String>,
    pub is_optional: bool,
    /// Its values are known without looking at any call.
    pub is_settled: bool,
}

#[derive(Default)]
pub(super) struct Function {
    pub slot: Slot,
    /// Such as `M:jump`. Empty if it has none.
    pub name: String,
    /// Those of the statement that defines it.
    pub bytes: Range<usize>,
    /// With a colon, `self` is the first.
    pub parameters: Vec<Parameter>,
    pub has_colon: bool,
    pub results: Vec<Slot>,
    /// Their types as annotations spell them.
    pub declared_results: Vec<String>,
    /// It makes objects of whichever class it is called on.
    pub makes_own_kind: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum VariableKind {
    Local,
    /// It is there whether or not it is wanted: a parameter, a loop's variable, a local that holds
    /// the place of a later one, or one to be closed.
    Given,
    /// The `self` of a method with a colon.
    Implicit,
}

pub(super) struct Variable {
    pub name: Name,
    pub slot: Slot,
    pub kind: VariableKind,
    /// Those of the name in its declaration.
    pub bytes: Range<usize>,
    /// Where its name means it, unless a later one hides it.
    pub visible: Range<usize>,
    pub declared: Option<String>,
    pub is_read: bool,
    /// The dotted global name that it stands for, as after `local nj = njin`.
    pub alias_of: Option<Name>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Meaning {
    /// An index into [`Chunk::variables`].
    Local(usize),
    Global,
    /// Of the tables in this slot.
    Member(Slot),
    /// A class or an alias of the annotations.
    Type,
}

/// One place where a name is written.
pub(super) struct Mention {
    pub name: Name,
    pub bytes: Range<usize>,
    pub meaning: Meaning,
    pub is_written: bool,
    pub is_in_function: bool,
    /// Its whole dotted name, if it is reached from a global.
    pub dotted: Option<Name>,
}

impl Mention {
    /// The slot of the tables that it is a key of.
    pub fn owner(&self) -> Option<Slot> {
        match self.meaning {
            Meaning::Global => Some(GLOBALS),
            Meaning::Member(owner) => Some(owner),
            Meaning::Local(_) | Meaning::Type => None,
        }
    }
}

#[derive(Default)]
pub(super) struct Chunk {
    /// As the file has it, broken lines included.
    pub code: Arc<str>,
    /// That of the code without its gaps. It is empty if no gaps make the code compile.
    pub tree: Tree,
    line_ends: Vec<usize>,
    pub names: Vec<String>,
    name_indices: HashMap<String, Name>,
    pub slot_count: usize,
    pub rules: Vec<Rule>,
    pub calls: Vec<Call>,
    pub tables: Vec<Table>,
    pub functions: Vec<Function>,
    pub variables: Vec<Variable>,
    /// In the order of evaluation, so the value of an assignment comes before its target.
    pub mentions: Vec<Mention>,
    /// The type that an annotation gives to a member or an alias, by the index of its mention.
    pub declared: HashMap<usize, String>,
    /// The bytes of each `require`'s string, and the module that it names.
    pub requires: Vec<(Range<usize>, Name)>,
    /// The bytes that were left out to make the code compile.
    pub gaps: Vec<Range<usize>>,
    /// The words in the gaps. Anything may have been said of them.
    pub lost_words: HashSet<String>,
}

impl Chunk {
    pub fn new(code: Arc<str>, gaps: Vec<Range<usize>>) -> Self {
        let words = gaps
            .iter()
            .flat_map(|gap| code[gap.clone()].split(|sign| !is_word_part(sign)));
        Self {
            lost_words: words.map(str::to_owned).collect(),
            line_ends: memchr::memchr_iter(b'\n', code.as_bytes()).collect(),
            slot_count: EXPORTS + 1,
            code,
            gaps,
            ..Self::default()
        }
    }

    /// Ends the reading. The chunks of all scripts are kept, so none should hold room to spare.
    pub fn finished(mut self, tree: Tree) -> Self {
        /// `shrink_to_fit` would keep the same block unless half of it is free.
        fn fit<T>(list: &mut Vec<T>) {
            let mut fitted = Vec::with_capacity(list.len());
            fitted.append(list);
            *list = fitted;
        }
        fit(&mut self.rules);
        fit(&mut self.calls);
        fit(&mut self.functions);
        fit(&mut self.variables);
        fit(&mut self.mentions);
        Self { tree, ..self }
    }

    /// Counted from 1.
    pub fn line_of(&self, byte: usize) -> usize {
        self.line_ends.partition_point(|end| *end < byte) + 1
    }

    /// The bytes of a line, counted from 1, without its LF.
    pub fn line_bytes(&self, line: usize) -> Range<usize> {
        let end_of = |line: usize| {
            self.line_ends
                .get(line - 1)
                .copied()
                .unwrap_or(self.code.len())
        };
        let start = if line > 1 { end_of(line - 1) + 1 } else { 0 };
        start.min(self.code.len())..end_of(line)
    }

    pub fn line_text(&self, line: usize) -> &str {
        &self.code[self.line_bytes(line)]
    }

    pub fn name_of(&self, mention: &Mention) -> &str {
        &self.names[mention.name]
    }

    /// The index of the mention that touches this byte.
    pub fn mention_at(&self, byte: usize) -> Option<usize> {
        let touches = |mention: &Mention| (mention.bytes.start..=mention.bytes.end).contains(&byte);
        self.mentions.iter().position(touches)
    }

    /// The variables in whose scope this byte lies, the innermost first, with their indices.
    pub fn variables_at(&self, byte: usize) -> impl Iterator<Item = (usize, &Variable)> {
        let all = self.variables.iter().enumerate().rev();
        all.filter(move |(_, variable)| {
            (variable.visible.start..=variable.visible.end).contains(&byte)
        })
    }

    /// The variable that a name would mean at this byte.
    pub fn variable_named(&self, name: &str, byte: usize) -> Option<(usize, &Variable)> {
        let name = *self.name_indices.get(name)?;
        self.variables_at(byte)
            .find(|(_, variable)| variable.name == name)
    }

    pub fn intern(&mut self, name: &str) -> Name {
        if let Some(known) = self.name_indices.get(name) {
            return *known;
        }
        self.name_indices.insert(name.to_owned(), self.names.len());
        self.names.push(name.to_owned());
        self.names.len() - 1
    }

    pub fn add_slot(&mut self) -> Slot {
        self.slot_count += 1;
        self.slot_count - 1
    }

    /// Returns its index.
    pub fn add_table(&mut self) -> usize {
        let slot = self.add_slot();
        self.tables.push(Table {
            slot,
            name: String::new(),
            is_class: false,
            is_open: false,
        });
        self.tables.len() - 1
    }

    /// A mention of the name at these bytes, read and outside any function. Returns its index.
    pub fn add_mention(&mut self, bytes: Range<usize>, meaning: Meaning) -> usize {
        let code = self.code.clone();
        // A name in the filler of a gap is not the file's.
        let is_filler = self.gaps.iter().any(|gap| gap.contains(&bytes.start));
        let name = self.intern(if is_filler { "" } else { &code[bytes.clone()] });
        self.mentions.push(Mention {
            name,
            bytes,
            meaning,
            is_written: false,
            is_in_function: false,
            dotted: None,
        });
        self.mentions.len() - 1
    }

    /// Gives the tables in `owner` the member that a mention names.
    pub fn define(&mut self, owner: Slot, mention: usize, from: Slot) {
        self.mentions[mention].is_written = true;
        let key = Key::Named(self.mentions[mention].name);
        self.rules.push(Rule::Store {
            owner,
            key,
            from,
            mention: Some(mention),
        });
    }

    pub fn store(&mut self, owner: Slot, key: Key, from: Slot) {
        self.rules.push(Rule::Store {
            owner,
            key,
            from,
            mention: None,
        });
    }

    pub fn load(&mut self, owner: Slot, key: Key) -> Slot {
        let to = self.add_slot();
        self.rules.push(Rule::Load { owner, key, to });
        to
    }

    pub fn flow(&mut self, from: Slot, to: Slot) {
        if from != UNKNOWN {
            self.rules.push(Rule::Flow { from, to });
        }
    }

    /// A slot that holds the values of both.
    pub fn either(&mut self, first: Slot, second: Slot) -> Slot {
        let both = self.add_slot();
        self.flow(first, both);
        self.flow(second, both);
        both
    }

    pub fn relate(&mut self, first: Slot, relation: Relation, second: Slot) {
        self.rules.push(Rule::Relate(first, relation, second));
    }
}
