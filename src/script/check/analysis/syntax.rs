//! Small questions about the parser's tree.

use std::ops::Range;

use emmylua_parser::{
    LuaExpr, LuaLanguageLevel, LuaLiteralToken, LuaParser, LuaSyntaxKind as Kind, LuaSyntaxNode,
    LuaSyntaxToken, LuaTokenKind, ParserConfig,
};
use rowan::TextRange;

/// Takes only code that Lua compiles, since that limits how deeply the parser recurses.
pub(super) fn parse(code: &str) -> LuaSyntaxNode {
    LuaParser::parse(code, ParserConfig::with_level(LuaLanguageLevel::Lua54)).get_red_root()
}

pub(super) fn bytes_of(range: TextRange) -> Range<usize> {
    range.into()
}

pub(super) fn kind_of(node: &LuaSyntaxNode) -> Kind {
    node.kind().into()
}

/// The node's children, without its comments.
pub(super) fn parts_of(node: &LuaSyntaxNode) -> impl Iterator<Item = LuaSyntaxNode> + use<> {
    node.children()
        .filter(|child| kind_of(child) != Kind::Comment)
}

pub(super) fn tokens_of(
    node: &LuaSyntaxNode,
    kind: LuaTokenKind,
) -> impl Iterator<Item = LuaSyntaxToken> + use<> {
    node.children_with_tokens()
        .filter_map(|element| element.into_token())
        .filter(move |token| token.kind() == kind.into())
}

pub(super) fn has_token(node: &LuaSyntaxNode, kind: LuaTokenKind) -> bool {
    tokens_of(node, kind).next().is_some()
}

pub(super) fn name_in(node: &LuaSyntaxNode) -> Option<LuaSyntaxToken> {
    tokens_of(node, LuaTokenKind::TkName).next()
}

/// The first token that belongs to the node itself: the operator of an operation, or a literal.
pub(super) fn sign_of(node: &LuaSyntaxNode) -> Option<LuaTokenKind> {
    let tokens = node
        .children_with_tokens()
        .filter_map(|element| element.into_token());
    tokens
        .map(|token| token.kind().into())
        .find(|kind| !matches!(kind, LuaTokenKind::TkWhitespace | LuaTokenKind::TkEndOfLine))
}

pub(super) fn is_call(node: &LuaSyntaxNode) -> bool {
    matches!(
        kind_of(node),
        Kind::CallExpr
            | Kind::RequireCallExpr
            | Kind::ErrorCallExpr
            | Kind::AssertCallExpr
            | Kind::TypeCallExpr
            | Kind::SetmetatableCallExpr
    )
}

pub(super) fn arguments_of(call: &LuaSyntaxNode) -> Vec<LuaSyntaxNode> {
    let list = parts_of(call).find(|part| kind_of(part) == Kind::CallArgList);
    list.iter().flat_map(parts_of).collect()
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

/// The bytes between the quotes, if the node is a string with no escapes.
pub(super) fn quoted_bytes(node: &LuaSyntaxNode) -> Option<Range<usize>> {
    let token = tokens_of(node, LuaTokenKind::TkString).next()?;
    let bytes = bytes_of(token.text_range());
    (!token.text().contains('\\') && bytes.len() >= 2).then(|| bytes.start + 1..bytes.end - 1)
}

/// Whether the code allows for the expression being nil: it is a condition, the left of an `and` or
/// an `or`, compared, or given to `type`.
pub(super) fn is_tested(node: &LuaSyntaxNode) -> bool {
    use LuaTokenKind::{TkAnd, TkEq, TkNe, TkNot, TkOr};
    let mut node = node.clone();
    while let Some(parent) = node.parent() {
        let is_left = || parts_of(&parent).next().as_ref() == Some(&node);
        match (kind_of(&parent), sign_of(&parent)) {
            (Kind::IfStat | Kind::ElseIfClauseStat | Kind::WhileStat | Kind::RepeatStat, _)
            | (Kind::UnaryExpr, Some(TkNot)) => return true,
            (Kind::BinaryExpr, Some(TkEq | TkNe)) => {
                return parts_of(&parent).any(|side| sign_of(&side) == Some(LuaTokenKind::TkNil));
            }
            (Kind::BinaryExpr, Some(TkAnd | TkOr)) if is_left() => return true,
            (Kind::BinaryExpr, Some(TkAnd | TkOr)) | (Kind::ParenExpr, _) => node = parent,
            (Kind::CallArgList, _) => {
                return parent
                    .parent()
                    .is_some_and(|call| kind_of(&call) == Kind::TypeCallExpr);
            }
            _ => return false,
        }
    }
    false
}
