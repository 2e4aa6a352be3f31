//! Which declaration each name in a script means.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ops::Range;

use emmylua_parser::{
    LuaAssignStat, LuaAstNode, LuaCallExpr, LuaExpr, LuaLiteralToken, LuaLocalStat,
    LuaSyntaxKind as Kind, LuaSyntaxNode, LuaSyntaxToken, LuaTokenKind,
};
use rowan::{TextRange, WalkEvent};

use crate::stage::files::Files;

#[derive(Clone, Debug)]
pub struct Symbol {
    pub name: String,
    pub bytes: Range<usize>,
    /// From 1.
    pub line: usize,
}

/// A global or a member, where it is named.
pub(super) struct Use {
    pub name: String,
    pub bytes: Range<usize>,
    pub is_member: bool,
    /// Its whole dotted name, if it is reached from a global, also through locals that stand for
    /// one.
    pub global: Option<String>,
    /// The file of the module that it is a member of.
    pub module: Option<String>,
    pub is_written: bool,
}

#[derive(Default)]
pub struct Names {
    /// Its named functions, each with all of its bytes.
    pub outline: Vec<Symbol>,
    pub(super) locals: BTreeSet<String>,
    /// The bytes of each use of a local, with the bytes of its declaration.
    pub(super) local_uses: Vec<(Range<usize>, Range<usize>)>,
    pub(super) uses: Vec<Use>,
    /// Where each is first assigned.
    pub(super) globals: BTreeMap<String, Symbol>,
    pub(super) members: BTreeMap<String, Symbol>,
    /// The bytes of each `require`, and the file that it finds.
    pub(super) modules: Vec<(Range<usize>, String)>,
    /// What the expression at these bytes stands for.
    pub(super) meanings: HashMap<Range<usize>, Meaning>,
}

#[derive(Clone)]
pub(super) enum Meaning {
    Global(String),
    Module(String),
}

struct Local {
    bytes: Range<usize>,
    meaning: Option<Meaning>,
}

pub(super) fn bytes_of(range: TextRange) -> Range<usize> {
    range.into()
}

pub(super) fn kind_of(node: &LuaSyntaxNode) -> Kind {
    node.kind().into()
}

fn tokens_of(
    node: &LuaSyntaxNode,
    kind: LuaTokenKind,
) -> impl Iterator<Item = LuaSyntaxToken> + use<> {
    node.children_with_tokens()
        .filter_map(|element| element.into_token())
        .filter(move |token| token.kind() == kind.into())
}

pub(super) fn name_in(node: &LuaSyntaxNode) -> Option<LuaSyntaxToken> {
    tokens_of(node, LuaTokenKind::TkName).next()
}

pub(super) fn string_in(expression: &LuaExpr) -> Option<String> {
    let LuaExpr::LiteralExpr(literal) = expression else {
        return None;
    };
    if let LuaLiteralToken::String(text) = literal.get_literal()? {
        Some(text.get_value())
    } else {
        None
    }
}

/// Whether it is what a statement assigns to.
pub(super) fn is_target(node: &LuaSyntaxNode) -> bool {
    node.parent()
        .is_some_and(|parent| match LuaAssignStat::cast(parent.clone()) {
            Some(assignment) => assignment.get_assign_op().is_some_and(|sign| {
                node.text_range().end() <= emmylua_parser::LuaAstToken::get_position(&sign)
            }),
            None => kind_of(&parent) == Kind::FuncStat,
        })
}

struct Walker<'a> {
    names: Names,
    files: &'a mut Files,
    line_starts: Vec<usize>,
    visible: HashMap<String, Vec<Local>>,
    /// The names that each open scope has declared.
    scopes: Vec<Vec<String>>,
}

fn opens_scope(node: &LuaSyntaxNode) -> bool {
    match kind_of(node) {
        // The condition of a `repeat` still sees the locals of its block.
        Kind::Block => node
            .parent()
            .is_none_or(|parent| kind_of(&parent) != Kind::RepeatStat),
        kind => matches!(kind, Kind::ClosureExpr | Kind::RepeatStat),
    }
}

impl Names {
    pub(super) fn of(root: &LuaSyntaxNode, code: &str, files: &mut Files) -> Self {
        let line_starts = memchr::memchr_iter(b'\n', code.as_bytes()).collect();
        let mut walker = Walker {
            names: Self::default(),
            files,
            line_starts,
            visible: HashMap::new(),
            scopes: vec![Vec::new()],
        };
        let mut events = root.preorder();
        while let Some(event) = events.next() {
            match event {
                WalkEvent::Enter(node) if kind_of(&node) == Kind::Comment => events.skip_subtree(),
                WalkEvent::Enter(node) => walker.enter(&node),
                WalkEvent::Leave(node) => walker.leave(&node),
            }
        }
        walker.names
    }

    pub(super) fn global_of(&self, node: &LuaSyntaxNode) -> Option<&str> {
        if let Meaning::Global(name) = self.meanings.get(&bytes_of(node.text_range()))? {
            Some(name)
        } else {
            None
        }
    }
}

impl Walker<'_> {
    fn symbol(&self, name: String, range: TextRange) -> Symbol {
        let bytes = bytes_of(range);
        Symbol {
            name,
            line: self.line_starts.partition_point(|end| *end < bytes.start) + 1,
            bytes,
        }
    }

    fn declare(&mut self, name: &str, range: TextRange, meaning: Option<Meaning>) {
        self.names.locals.insert(name.to_owned());
        self.visible
            .entry(name.to_owned())
            .or_default()
            .push(Local {
                bytes: bytes_of(range),
                meaning,
            });
        if let Some(scope) = self.scopes.last_mut() {
            scope.push(name.to_owned());
        }
    }

    fn meaning_of(&self, node: &LuaSyntaxNode) -> Option<Meaning> {
        self.names
            .meanings
            .get(&bytes_of(node.text_range()))
            .cloned()
    }

    fn enter(&mut self, node: &LuaSyntaxNode) {
        if opens_scope(node) {
            self.scopes.push(Vec::new());
        }
        let parent = node.parent().unwrap_or_else(|| node.clone());
        match (kind_of(node), kind_of(&parent)) {
            (Kind::Block, Kind::ForStat | Kind::ForRangeStat) => {
                for name in tokens_of(&parent, LuaTokenKind::TkName) {
                    self.declare(name.text(), name.text_range(), None);
                }
            }
            (Kind::ParamName, _) | (Kind::LocalName, Kind::LocalFuncStat) => {
                if let Some(name) = name_in(node) {
                    self.declare(name.text(), name.text_range(), None);
                }
            }
            (
                Kind::ClosureExpr,
                Kind::FuncStat
                | Kind::LocalFuncStat
                | Kind::AssignStat
                | Kind::LocalStat
                | Kind::TableFieldAssign,
            ) => {
                let named = parent.first_child().filter(|first| first != node);
                if let Some(method) = named
                    .as_ref()
                    .filter(|target| tokens_of(target, LuaTokenKind::TkColon).next().is_some())
                {
                    self.declare("self", method.text_range(), None);
                }
                let name = named
                    .map(|target| target.text().to_string())
                    .or_else(|| Some(name_in(&parent)?.text().to_owned()));
                self.names
                    .outline
                    .push(self.symbol(name.unwrap_or_default(), parent.text_range()));
            }
            _ => {}
        }
    }

    fn leave(&mut self, node: &LuaSyntaxNode) {
        let meaning = match kind_of(node) {
            Kind::NameExpr | Kind::IndexExpr => {
                name_in(node).and_then(|name| self.mention(node, &name))
            }
            Kind::TableFieldAssign => {
                if let Some(name) = name_in(node) {
                    let key = self.symbol(name.text().to_owned(), name.text_range());
                    self.names.members.entry(key.name.clone()).or_insert(key);
                }
                None
            }
            _ => LuaCallExpr::cast(node.clone()).and_then(|call| self.required_by(&call)),
        };
        self.names
            .meanings
            .extend(meaning.map(|meaning| (bytes_of(node.text_range()), meaning)));
        if let Some(statement) = LuaLocalStat::cast(node.clone()) {
            let mut values = statement.get_value_exprs();
            for name in statement
                .get_local_name_list()
                .filter_map(|local| name_in(local.syntax()))
            {
                let meaning = values
                    .next()
                    .and_then(|value| self.meaning_of(value.syntax()));
                self.declare(name.text(), name.text_range(), meaning);
            }
        }
        if opens_scope(node) {
            for name in self.scopes.pop().unwrap_or_default() {
                if let Some(locals) = self.visible.get_mut(&name) {
                    locals.pop();
                }
            }
        }
    }

    fn required_by(&mut self, call: &LuaCallExpr) -> Option<Meaning> {
        self.names
            .global_of(call.get_prefix_expr()?.syntax())
            .filter(|name| *name == "require")?;
        let argument = call.get_args_list()?.get_args().next()?;
        let path = self.files.module(&string_in(&argument)?).ok()?;
        self.names
            .modules
            .push((bytes_of(argument.get_range()), path.clone()));
        Some(Meaning::Module(path))
    }

    fn mention(&mut self, node: &LuaSyntaxNode, token: &LuaSyntaxToken) -> Option<Meaning> {
        let name = token.text();
        let is_member = kind_of(node) == Kind::IndexExpr;
        let is_written = is_target(node);
        if let Some(local) = self
            .visible
            .get_mut(name)
            .and_then(|all| all.last_mut())
            .filter(|_| !is_member)
        {
            self.names
                .local_uses
                .push((bytes_of(token.text_range()), local.bytes.clone()));
            local.meaning.take_if(|_| is_written);
            return local.meaning.clone();
        }
        let (global, module) = match node.first_child().and_then(|owner| self.meaning_of(&owner)) {
            _ if !is_member => (Some(name.to_owned()), None),
            Some(Meaning::Global(owner)) if owner == "_G" => (Some(name.to_owned()), None),
            // No host's names go deeper, and each level would copy all that came before.
            Some(Meaning::Global(owner)) => (
                Some(format!("{owner}.{name}")).filter(|dotted| dotted.len() < 200),
                None,
            ),
            Some(Meaning::Module(path)) => (None, Some(path)),
            None => (None, None),
        };
        if is_written {
            let symbol = self.symbol(name.to_owned(), token.text_range());
            let table = if global.as_deref() == Some(name) {
                &mut self.names.globals
            } else {
                &mut self.names.members
            };
            table.entry(name.to_owned()).or_insert(symbol);
        }
        let bytes = bytes_of(token.text_range());
        self.names.uses.push(Use {
            name: name.to_owned(),
            bytes,
            is_member,
            global: global.clone(),
            module,
            is_written,
        });
        global.map(Meaning::Global)
    }
}
