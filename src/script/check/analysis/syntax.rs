//! A script's syntax tree, and small questions about it.
//!
//! The parser's own tree allocates for each step of a walk, and recurses when it is dropped. So it is
//! copied into one list, which is kept with the script and can be walked again on any thread.

use std::ops::Range;
use std::sync::Arc;

use emmylua_parser::{
    LuaAstToken, LuaKind, LuaLanguageLevel, LuaParser, LuaStringToken, LuaSyntaxKind as Kind,
    LuaSyntaxNode, LuaTokenKind as Sign, ParserConfig,
};
use rowan::NodeOrToken;

/// The tokens that a tree holds. Of any other it knows only if it is the sign of its node.
const KEPT_TOKENS: [Sign; 4] = [Sign::TkName, Sign::TkString, Sign::TkAssign, Sign::TkColon];

/// A node or a token. Scripts are small enough for 32 bits.
#[derive(Clone)]
struct Element {
    /// `None` for a token.
    kind: Kind,
    /// The kind of a token, or of the first token that belongs to a node itself.
    sign: Sign,
    bytes: Range<u32>,
    parent: u32,
    /// The index of the first element that follows all that it holds.
    after: u32,
}

/// It has no comments and no blanks.
#[derive(Default)]
pub(super) struct Tree {
    code: Arc<str>,
    /// Each comes before those that it holds, and the root first.
    elements: Box<[Element]>,
}

fn parse(code: &str) -> LuaSyntaxNode {
    LuaParser::parse(code, ParserConfig::with_level(LuaLanguageLevel::Lua54)).get_red_root()
}

impl Tree {
    /// Takes only code that Lua compiles, since that limits how deeply the parser recurses.
    pub fn of(code: Arc<str>) -> Self {
        let root = parse(&code);
        let green = root.green();
        let mut elements = vec![Element {
            kind: Kind::Chunk,
            sign: Sign::None,
            bytes: 0..green.text_len().into(),
            parent: 0,
            after: 0,
        }];
        let mut open = vec![(0, green.children())];
        let mut at = 0;
        while let Some((parent, children)) = open.last_mut() {
            let parent: usize = *parent;
            let Some(child) = children.next() else {
                elements[parent].after = elements.len() as u32;
                open.pop();
                continue;
            };
            let (raw_kind, length) = match child {
                NodeOrToken::Node(node) => (node.kind(), node.text_len()),
                NodeOrToken::Token(token) => (token.kind(), token.text_len()),
            };
            let kind = LuaKind::from_raw(raw_kind.0);
            let element = Element {
                kind: kind.to_syntax(),
                sign: kind.to_token(),
                bytes: at..at + u32::from(length),
                parent: parent as u32,
                after: elements.len() as u32 + 1,
            };
            if let NodeOrToken::Node(node) = child
                && element.kind != Kind::Comment
            {
                open.push((elements.len(), node.children()));
                elements.push(element);
                continue;
            }
            at = element.bytes.end;
            let is_blank = matches!(element.sign, Sign::TkWhitespace | Sign::TkEndOfLine);
            if elements[parent].sign == Sign::None && !is_blank {
                elements[parent].sign = element.sign;
            }
            if KEPT_TOKENS.contains(&element.sign) {
                elements.push(element);
            }
        }
        Self {
            code,
            elements: elements.as_slice().into(),
        }
    }

    /// `None` for the tree of code that could not be read.
    pub fn root(&self) -> Option<Node<'_>> {
        self.nodes().next()
    }

    /// In the order in which they begin.
    pub fn nodes(&self) -> impl Iterator<Item = Node<'_>> {
        let all = (0..self.elements.len()).map(|index| Node { tree: self, index });
        all.filter(|node| node.kind() != Kind::None)
    }
}

/// A node of a tree, or one of its tokens.
#[derive(Clone, Copy)]
pub(super) struct Node<'t> {
    tree: &'t Tree,
    index: usize,
}

impl PartialEq for Node<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.index == other.index
    }
}

impl<'t> Node<'t> {
    fn element(self) -> &'t Element {
        &self.tree.elements[self.index]
    }

    fn at(self, index: u32) -> Self {
        Self {
            index: index as usize,
            ..self
        }
    }

    pub fn kind(self) -> Kind {
        self.element().kind
    }

    pub fn bytes(self) -> Range<usize> {
        let bytes = &self.element().bytes;
        bytes.start as usize..bytes.end as usize
    }

    pub fn text(self) -> &'t str {
        self.tree.code.get(self.bytes()).unwrap_or_default()
    }

    /// The byte at which the blanks that follow it end.
    pub fn end_of_blanks(self) -> usize {
        let rest = self.tree.code.get(self.bytes().end..).unwrap_or_default();
        self.tree.code.len() - rest.trim_start().len()
    }

    pub fn parent(self) -> Option<Self> {
        (self.index > 0).then(|| self.at(self.element().parent))
    }

    fn children(self) -> impl Iterator<Item = Self> {
        let (mut next, end) = (self.index as u32 + 1, self.element().after);
        std::iter::from_fn(move || {
            let child = (next < end).then(|| self.at(next))?;
            next = child.element().after;
            Some(child)
        })
    }

    /// The nodes directly below it.
    pub fn parts(self) -> impl Iterator<Item = Self> {
        self.children().filter(|child| child.kind() != Kind::None)
    }

    /// `sign` must be one of [`KEPT_TOKENS`].
    pub fn tokens(self, sign: Sign) -> impl Iterator<Item = Self> {
        self.children()
            .filter(move |child| child.kind() == Kind::None && child.element().sign == sign)
    }

    pub fn has_token(self, sign: Sign) -> bool {
        self.tokens(sign).next().is_some()
    }

    pub fn name(self) -> Option<Self> {
        self.tokens(Sign::TkName).next()
    }

    /// The first token that belongs to the node itself: the operator of an operation, or a literal.
    pub fn sign(self) -> Option<Sign> {
        Some(self.element().sign).filter(|sign| *sign != Sign::None)
    }

    pub fn is_call(self) -> bool {
        matches!(
            self.kind(),
            Kind::CallExpr
                | Kind::RequireCallExpr
                | Kind::ErrorCallExpr
                | Kind::AssertCallExpr
                | Kind::TypeCallExpr
                | Kind::SetmetatableCallExpr
        )
    }

    pub fn is_table(self) -> bool {
        matches!(
            self.kind(),
            Kind::TableEmptyExpr | Kind::TableArrayExpr | Kind::TableObjectExpr
        )
    }

    pub fn is_string(self) -> bool {
        self.kind() == Kind::LiteralExpr
            && matches!(self.sign(), Some(Sign::TkString | Sign::TkLongString))
    }

    /// Those of a call.
    pub fn arguments(self) -> impl Iterator<Item = Self> {
        let list = self.parts().find(|part| part.kind() == Kind::CallArgList);
        list.into_iter().flat_map(Self::parts)
    }

    /// The value of a string literal.
    pub fn string(self) -> Option<String> {
        if !self.is_string() {
            return None;
        }
        if let Some(bytes) = self.quoted_bytes() {
            return self.tree.code.get(bytes).map(str::to_owned);
        }
        let token = parse(&format!("return {}", self.text())).last_token()?;
        Some(LuaStringToken::cast(token)?.get_value())
    }

    /// The bytes between the quotes, if the node is a string with no escapes.
    pub fn quoted_bytes(self) -> Option<Range<usize>> {
        let token = self.tokens(Sign::TkString).next()?;
        let bytes = token.bytes();
        (!token.text().contains('\\') && bytes.len() >= 2).then(|| bytes.start + 1..bytes.end - 1)
    }

    /// Whether the code allows for the expression being nil: it is a condition, the left of an `and`
    /// or an `or`, compared, or given to `type`.
    pub fn is_tested(self) -> bool {
        use Sign::{TkAnd, TkEq, TkNe, TkNil, TkNot, TkOr};
        let mut node = self;
        while let Some(parent) = node.parent() {
            let is_left = parent.parts().next() == Some(node);
            match (parent.kind(), parent.sign()) {
                (Kind::IfStat | Kind::ElseIfClauseStat | Kind::WhileStat | Kind::RepeatStat, _)
                | (Kind::UnaryExpr, Some(TkNot)) => return true,
                (Kind::BinaryExpr, Some(TkEq | TkNe)) => {
                    return parent.parts().any(|side| side.sign() == Some(TkNil));
                }
                (Kind::BinaryExpr, Some(TkAnd | TkOr)) if is_left => return true,
                (Kind::BinaryExpr, Some(TkAnd | TkOr)) | (Kind::ParenExpr, _) => node = parent,
                (Kind::CallArgList, _) => {
                    return (parent.parent()).is_some_and(|call| call.kind() == Kind::TypeCallExpr);
                }
                _ => return false,
            }
        }
        false
    }
}
