//! Turns a file's syntax tree into a [`Chunk`]. This file has its scopes and statements.

mod expressions;

use std::ops::Range;
use std::sync::{Arc, LazyLock};

use emmylua_parser::{LuaSyntaxKind as Kind, LuaTokenKind};
use foldhash::{HashMap, HashSet};
use regex::Regex;

use self::expressions::{Evaluated, Index, Origin};
use super::annotations::{self, Notes};
use super::chunk::Key;
use super::chunk::{
    Chunk, EXPORTS, Function, GLOBALS, Meaning, NUMBER, Name, Parameter, Relation, Slot, UNKNOWN,
    Variable, VariableKind,
};
use super::mending::mend;
use super::syntax::{Node, Tree};

/// Leaves out the lines that do not compile, and gives `None` if that does not mend the code.
/// `edited_at` is where the user last typed.
pub(super) fn read(code: Arc<str>, edited_at: Option<usize>) -> Option<Chunk> {
    let mended = mend(&code, edited_at)?;
    Some(if mended.gaps.is_empty() {
        read_sound(code)
    } else {
        fill(Chunk::new(code, mended.gaps), Tree::of(mended.code.into()))
    })
}

/// For code that is known to compile.
pub(super) fn read_sound(code: Arc<str>) -> Chunk {
    fill(Chunk::new(code.clone(), Vec::new()), Tree::of(code))
}

/// Fills a new chunk from the tree of its mended code.
fn fill(mut chunk: Chunk, tree: Tree) -> Chunk {
    static METHOD: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?-u)function\s+[\w.]+[.:]\w+\s*\(").expect("the pattern is sound")
    });
    static METATABLE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?-u)setmetatable\(\s*\w+\s*,").expect("the pattern is sound")
    });
    // Capturing the names would take several times as long as finding them.
    let owners = METHOD.find_iter(&chunk.code).filter_map(|found| {
        let (owner, _) = found.as_str()["function".len()..].rsplit_once(['.', ':'])?;
        Some(owner.trim_start().to_owned())
    });
    let takers = METATABLE.find_iter(&chunk.code).map(|found| {
        let argument = &found.as_str()["setmetatable(".len()..];
        argument.trim_end_matches(',').trim().to_owned()
    });
    let (method_owners, metatable_takers) = (owners.collect(), takers.collect());
    let mut reader = Reader {
        method_owners,
        metatable_takers,
        notes: annotations::read_all(&mut chunk),
        chunk,
        visible: HashMap::default(),
        in_scope: Vec::new(),
        open_functions: Vec::new(),
    };
    for block in tree.root().into_iter().flat_map(Node::parts) {
        reader.statements(block);
    }
    reader.chunk.finished(tree)
}

struct Reader {
    chunk: Chunk,
    notes: HashMap<usize, Notes>,
    /// The `X` of each `function X:f` and `function X.f` in the file.
    method_owners: HashSet<String>,
    /// The `x` of each `setmetatable(x, ...)`.
    metatable_takers: HashSet<String>,
    /// The variables in scope that have each name, the innermost last.
    visible: HashMap<Name, Vec<usize>>,
    /// All the variables in scope, in the order of their declarations.
    in_scope: Vec<usize>,
    open_functions: Vec<usize>,
}

/// What a value is being given to.
struct Recipient<'a> {
    /// Such as `M:jump`.
    name: &'a str,
    /// The tables that it becomes a member of.
    owner: Option<Slot>,
    has_colon: bool,
    /// The statement or field that gives it.
    bytes: Range<usize>,
    notes: &'a Notes,
}

/// The left side of an assignment.
enum Target {
    Name(Range<usize>),
    Member { owner: Evaluated, index: Index },
}

impl Reader {
    fn mention(&mut self, bytes: Range<usize>, meaning: Meaning) -> usize {
        let mention = self.chunk.add_mention(bytes, meaning);
        self.chunk.mentions[mention].is_in_function = !self.open_functions.is_empty();
        mention
    }

    /// A mention of the local or the global that has the name at these bytes.
    fn mention_name(&mut self, bytes: Range<usize>) -> usize {
        let index = self.mention(bytes, Meaning::Global);
        let mention = &mut self.chunk.mentions[index];
        match self.visible.get(&mention.name).and_then(|all| all.last()) {
            Some(&variable) => {
                mention.meaning = Meaning::Local(variable);
                mention.dotted = self.chunk.variables[variable].alias_of;
            }
            None => mention.dotted = Some(mention.name),
        }
        index
    }

    /// Returns the variable's index. It is visible from the byte `from` on.
    fn declare(&mut self, bytes: Range<usize>, kind: VariableKind, from: usize) -> usize {
        let index = self.chunk.variables.len();
        let name = if kind == VariableKind::Implicit {
            self.chunk.intern("self")
        } else {
            let mention = self.mention(bytes.clone(), Meaning::Local(index));
            self.chunk.mentions[mention].is_written = true;
            self.chunk.mentions[mention].name
        };
        let slot = self.chunk.add_slot();
        self.chunk.variables.push(Variable {
            name,
            slot,
            kind,
            bytes,
            visible: from..usize::MAX,
            declared: None,
            is_read: false,
            alias_of: None,
        });
        self.visible.entry(name).or_default().push(index);
        self.in_scope.push(index);
        index
    }

    /// The variables that `read` declares are visible to the end of `node`.
    fn scoped(&mut self, node: Node, read: impl FnOnce(&mut Self)) {
        let outer_count = self.in_scope.len();
        read(self);
        // The caret may stand in the blanks between a block's last statement and its `end`.
        let end = if node.kind() == Kind::Block {
            node.end_of_blanks()
        } else {
            node.bytes().end
        };
        for index in self.in_scope.split_off(outer_count) {
            let variable = &mut self.chunk.variables[index];
            variable.visible.end = end;
            if let Some(all) = self.visible.get_mut(&variable.name) {
                all.pop();
            }
        }
    }

    /// The annotations above a statement or a field, or else those after it.
    fn notes_of(&mut self, node: Node) -> Notes {
        let bytes = node.bytes();
        let above = self.notes.remove(&bytes.start);
        match (
            above,
            annotations::read_trailing(&mut self.chunk, bytes.end),
        ) {
            (Some(mut notes), Some(trailing)) => {
                notes.types.extend(trailing.types);
                notes
            }
            (above, trailing) => above.or(trailing).unwrap_or_default(),
        }
    }

    fn statements(&mut self, block: Node) {
        for statement in block.parts() {
            self.statement(statement);
        }
    }

    fn statement(&mut self, node: Node) {
        match node.kind() {
            Kind::Block => self.scoped(node, |reader| reader.statements(node)),
            Kind::LocalStat => self.local(node),
            Kind::LocalFuncStat => _ = self.local_function(node),
            Kind::AssignStat | Kind::FuncStat => self.assignment(node),
            Kind::ReturnStat => self.give_back(node),
            Kind::ForStat | Kind::ForRangeStat => self.scoped(node, |reader| reader.for_loop(node)),
            // The condition of a `repeat` still sees the locals of its block.
            Kind::RepeatStat => self.scoped(node, |reader| {
                for part in node.parts() {
                    match part.kind() {
                        Kind::Block => reader.statements(part),
                        _ => _ = reader.expression(part),
                    }
                }
            }),
            Kind::IfStat
            | Kind::ElseIfClauseStat
            | Kind::ElseClauseStat
            | Kind::WhileStat
            | Kind::DoStat
            | Kind::CallExprStat => self.statements(node),
            _ => _ = self.expression(node),
        }
    }

    fn local(&mut self, node: Node) {
        let notes = self.notes_of(node);
        let bytes = node.bytes();
        let (names, expressions): (Vec<_>, Vec<_>) = node
            .parts()
            .partition(|part| part.kind() == Kind::LocalName);
        let tokens: Vec<_> = names.iter().filter_map(|name| name.name()).collect();
        let recipients: Vec<_> = tokens
            .iter()
            .map(|token| Recipient {
                name: token.text(),
                owner: None,
                has_colon: false,
                bytes: bytes.clone(),
                notes: &notes,
            })
            .collect();
        let values = self.values_for(&recipients, &expressions);
        for (index, (token, value)) in tokens.iter().zip(values).enumerate() {
            let holds_a_place = index + 1 < tokens.len()
                && !expressions.is_empty()
                && expressions.len() <= index + 1;
            let is_closed = names[index]
                .parts()
                .filter_map(|attribute| attribute.name())
                .any(|name| name.text() == "close");
            let kind = if holds_a_place || is_closed {
                VariableKind::Given
            } else {
                VariableKind::Local
            };
            let variable = self.declare(token.bytes(), kind, bytes.end);
            let variable = &mut self.chunk.variables[variable];
            variable.alias_of = value.dotted;
            variable.declared = notes.types.get(index).map(|declared| declared.text.clone());
            // Other files may name its class, and never the variable.
            variable.is_read = notes.class.is_some();
            let slot = variable.slot;
            self.chunk.flow(value.slot, slot);
        }
    }

    fn local_function(&mut self, node: Node) -> Option<()> {
        let notes = self.notes_of(node);
        let mut parts = node.parts();
        let token = parts.next()?.name()?;
        let name_bytes = token.bytes();
        let variable = self.declare(name_bytes.clone(), VariableKind::Local, name_bytes.end);
        let recipient = Recipient {
            name: token.text(),
            owner: None,
            has_colon: false,
            bytes: node.bytes(),
            notes: &notes,
        };
        let function = self.function(parts.next()?, &recipient);
        // Calling itself is no use of it.
        self.chunk.variables[variable].is_read = false;
        self.chunk
            .flow(function, self.chunk.variables[variable].slot);
        Some(())
    }

    /// Also `function a.b() end`.
    fn assignment(&mut self, node: Node) {
        let notes = self.notes_of(node);
        let sign = node.tokens(LuaTokenKind::TkAssign).next();
        let (left, expressions): (Vec<_>, Vec<_>) = node.parts().partition(|part| match &sign {
            Some(sign) => part.bytes().end <= sign.bytes().start,
            None => part.kind() != Kind::ClosureExpr,
        });
        let targets: Vec<_> = left.iter().map(|&part| self.target(part)).collect();
        let code = self.chunk.code.clone();
        let recipients: Vec<_> = (left.iter().zip(&targets))
            .map(|(part, target)| Recipient {
                name: code.get(part.bytes()).unwrap_or_default(),
                owner: match target {
                    Some(Target::Member { owner, .. }) => Some(owner.slot),
                    Some(Target::Name(_)) | None => None,
                },
                has_colon: part.has_token(LuaTokenKind::TkColon),
                bytes: node.bytes(),
                notes: &notes,
            })
            .collect();
        let values = self.values_for(&recipients, &expressions);
        for (index, (target, value)) in targets.into_iter().zip(values).enumerate() {
            if let Some(mention) = target.and_then(|target| self.assign(target, value.slot))
                && let Some(declared) = notes.types.get(index)
            {
                self.chunk.declared.insert(mention, declared.text.clone());
            }
        }
    }

    fn target(&mut self, node: Node) -> Option<Target> {
        if node.kind() == Kind::NameExpr {
            return Some(Target::Name(node.name()?.bytes()));
        }
        let owner = self.expression(node.parts().next()?);
        let index = self.index_of(node, node.parts().nth(1));
        Some(Target::Member { owner, index })
    }

    /// Returns the mention of the name that is assigned to.
    fn assign(&mut self, target: Target, from: Slot) -> Option<usize> {
        match target {
            Target::Name(bytes) => {
                let mention = self.mention_name(bytes);
                if let Meaning::Local(variable) = self.chunk.mentions[mention].meaning {
                    self.chunk.mentions[mention].is_written = true;
                    self.chunk.variables[variable].alias_of = None;
                    self.chunk.flow(from, self.chunk.variables[variable].slot);
                } else {
                    self.chunk.define(GLOBALS, mention, from);
                }
                Some(mention)
            }
            Target::Member {
                owner,
                index: Index::Named(bytes),
            } => {
                let mention = self.mention_member(&owner, bytes);
                self.chunk.define(owner.slot, mention, from);
                Some(mention)
            }
            Target::Member {
                owner,
                index: Index::Unnamed(key),
            } => {
                self.chunk.store(owner.slot, key, from);
                None
            }
        }
    }

    /// One value for each recipient. The last expression, if it is a call, makes up the number.
    fn values_for(&mut self, recipients: &[Recipient], expressions: &[Node]) -> Vec<Evaluated> {
        let mut values = Vec::new();
        for (index, &expression) in expressions.iter().enumerate() {
            values.push(match recipients.get(index) {
                Some(recipient) if expression.kind() == Kind::ClosureExpr => {
                    self.function(expression, recipient).into()
                }
                Some(_) | None => self.expression(expression),
            });
        }
        let last_origin = values.last().map(|value| value.origin);
        while values.len() < recipients.len() {
            values.push(match last_origin {
                Some(Origin::Call(call)) => self.next_result(call).into(),
                _ => UNKNOWN.into(),
            });
        }
        let pairs = recipients.iter().zip(values).enumerate();
        pairs
            .map(|(index, (recipient, value))| self.received(recipient, index, value))
            .collect()
    }

    /// What a recipient holds once it is given this value. It is the statement's `index`th.
    fn received(&mut self, recipient: &Recipient, index: usize, mut value: Evaluated) -> Evaluated {
        let has_methods = self.method_owners.contains(recipient.name);
        if has_methods || self.metatable_takers.contains(recipient.name) {
            value = self.own_table(value, has_methods);
        }
        if let Origin::Table(table) = value.origin {
            let table = &mut self.chunk.tables[table];
            table.is_class |= has_methods;
            recipient.name.clone_into(&mut table.name);
        }
        if let Some(class) = recipient.notes.class.filter(|_| index == 0) {
            self.chunk.relate(class, Relation::Inherits, value.slot);
            return class.into();
        }
        match recipient.notes.types.get(index) {
            Some(declared) if !declared.is_vague => {
                self.chunk
                    .relate(value.slot, Relation::ConformsTo, declared.slot);
                declared.slot.into()
            }
            Some(_) | None => value,
        }
    }

    /// One helper, such as `Base:extend()`, may make every class of a game. So the result of a call
    /// counts as a table of its own if it is then given methods or a metatable.
    fn own_table(&mut self, value: Evaluated, is_class: bool) -> Evaluated {
        let Origin::Call(call) = value.origin else {
            return value;
        };
        let table = self.chunk.add_table();
        let slot = self.chunk.tables[table].slot;
        self.chunk.tables[table].is_open = true;
        if is_class {
            for base in self.chunk.calls[call].arguments.clone() {
                self.chunk.relate(slot, Relation::Inherits, base);
            }
        }
        self.chunk.relate(slot, Relation::Inherits, value.slot);
        Evaluated {
            origin: Origin::Table(table),
            ..slot.into()
        }
    }

    fn give_back(&mut self, node: Node) {
        for (index, expression) in node.parts().enumerate() {
            let value = self.expression(expression).slot;
            let Some(&function) = self.open_functions.last() else {
                self.chunk
                    .flow(if index == 0 { value } else { UNKNOWN }, EXPORTS);
                continue;
            };
            if self.chunk.functions[function].results.len() == index {
                let slot = self.chunk.add_slot();
                self.chunk.functions[function].results.push(slot);
            }
            self.chunk
                .flow(value, self.chunk.functions[function].results[index]);
        }
    }

    fn for_loop(&mut self, node: Node) {
        let (body, expressions): (Vec<_>, Vec<_>) =
            node.parts().partition(|part| part.kind() == Kind::Block);
        let values: Vec<_> = expressions
            .iter()
            .map(|&part| self.expression(part))
            .collect();
        let from = expressions.last().map_or(0, |last| last.bytes().end);
        let given = match values.first() {
            _ if node.kind() == Kind::ForStat => vec![NUMBER],
            Some(Evaluated {
                origin: Origin::Iteration { key, value },
                ..
            }) => vec![*key, *value],
            Some(iterator) => {
                let call = self.add_call(iterator.slot, UNKNOWN, Vec::new());
                vec![self.next_result(call), self.next_result(call)]
            }
            None => Vec::new(),
        };
        for (index, token) in node.tokens(LuaTokenKind::TkName).enumerate() {
            let variable = self.declare(token.bytes(), VariableKind::Given, from);
            let value = given.get(index).copied().unwrap_or(UNKNOWN);
            self.chunk.flow(value, self.chunk.variables[variable].slot);
        }
        for block in body {
            self.statements(block);
        }
    }

    /// Returns the slot that holds it.
    fn function(&mut self, closure: Node, recipient: &Recipient) -> Slot {
        let slot = self.chunk.add_slot();
        let mut function = Function {
            slot,
            name: recipient.name.to_owned(),
            bytes: recipient.bytes.clone(),
            has_colon: recipient.has_colon,
            ..Function::default()
        };
        for declared in &recipient.notes.results {
            let result = self.chunk.add_slot();
            self.chunk.flow(declared.slot, result);
            function.results.push(result);
            function.declared_results.push(declared.text.clone());
        }
        let index = self.chunk.functions.len();
        self.chunk.functions.push(function);
        self.open_functions.push(index);
        self.scoped(closure, |reader| {
            for part in closure.parts() {
                match part.kind() {
                    Kind::ParamList => {
                        reader.chunk.functions[index].parameters =
                            reader.parameters(part, recipient);
                    }
                    _ => reader.statements(part),
                }
            }
        });
        self.open_functions.pop();
        slot
    }

    fn parameters(&mut self, list: Node, recipient: &Recipient) -> Vec<Parameter> {
        let from = list.bytes().end;
        let code = self.chunk.code.clone();
        let implicit = recipient.has_colon.then(|| {
            let start = recipient.bytes.start;
            let name_start = code[start..]
                .find(recipient.name)
                .map_or(start, |at| start + at);
            (
                "self".to_owned(),
                name_start..name_start + recipient.name.len(),
                VariableKind::Implicit,
            )
        });
        let written = list
            .parts()
            .map(|part| (part.text().to_owned(), part.bytes(), VariableKind::Given));
        let mut parameters: Vec<Parameter> = Vec::new();
        for (name, bytes, kind) in implicit.into_iter().chain(written) {
            let mut all_notes = recipient.notes.parameters.iter();
            let note = all_notes.find(|note| code[note.bytes.clone()] == name);
            let mut parameter = Parameter {
                declared: note.map(|note| note.declared.text.clone()),
                is_optional: note.is_some_and(|note| note.is_optional),
                is_settled: true,
                ..Parameter::default()
            };
            if name != "..." {
                let variable = self.declare(bytes, kind, from);
                self.chunk.variables[variable]
                    .declared
                    .clone_from(&parameter.declared);
                parameter.slot = self.chunk.variables[variable].slot;
                if let Some(note) = note {
                    self.mention(note.bytes.clone(), Meaning::Local(variable));
                }
                let is_update = recipient.name.ends_with("on_update")
                    || recipient.name.ends_with("on_fixed_update");
                let known = match (note, recipient.owner) {
                    (Some(note), _) if !note.declared.is_vague => Some(note.declared.slot),
                    (_, Some(owner)) if parameters.is_empty() && name == "self" => {
                        Some(self.chunk.load(owner, Key::Selves))
                    }
                    _ => (is_update && parameters.len() == 1).then_some(NUMBER),
                };
                parameter.is_settled = known.is_some();
                self.chunk.flow(known.unwrap_or(UNKNOWN), parameter.slot);
            }
            parameters.push(Parameter { name, ..parameter });
        }
        parameters
    }
}
