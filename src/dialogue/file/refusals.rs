//! What the compiler refuses only once it writes its JSON, so that a check can leave that step out
//! for source that has none of it. This follows the version that `Cargo.toml` pins.

use foldhash::HashSet;
use mortar_compiler::ast::{NodeStmt, Program, TopLevel, WithEventItem};
use mortar_compiler::{Token, TokenInfo};

/// `false` only if writing the program is sure to succeed.
pub(super) fn are_possible(program: &Program, tokens: &[TokenInfo]) -> bool {
    let events = HashSet::from_iter(program.body.iter().filter_map(|item| match item {
        TopLevel::EventDef(event) => Some(event.name.as_str()),
        _ => None,
    }));
    let is_suspect = |item: &TopLevel| matches!(item, TopLevel::NodeDef(node) if has_bad_cues(&node.body, &events));
    may_nest_calls(tokens) || program.body.iter().any(is_suspect)
}

/// An action cannot take a call as its argument.
fn may_nest_calls(tokens: &[TokenInfo]) -> bool {
    let mut depth = 0_usize;
    tokens.iter().any(|info| {
        match info.token {
            Token::LeftParen => depth += 1,
            Token::RightParen => depth = depth.saturating_sub(1),
            _ => {}
        }
        depth > 1
    })
}

/// Whether a `with` follows no text, or names an event that there is not.
fn has_bad_cues(body: &[NodeStmt], events: &HashSet<&str>) -> bool {
    let is_unknown = |item: &WithEventItem| match item {
        WithEventItem::EventRef(name, _) | WithEventItem::EventRefWithOverride(name, ..) => {
            !events.contains(name.as_str())
        }
        WithEventItem::InlineEvent(_) | WithEventItem::EventList(_) => false,
    };
    let mut follows_text = false;
    body.iter().any(|statement| {
        let is_text = matches!(
            statement,
            NodeStmt::Text(_)
                | NodeStmt::InterpolatedText(_)
                | NodeStmt::Line(_)
                | NodeStmt::InterpolatedLine(_)
        );
        let is_placed = std::mem::replace(&mut follows_text, is_text);
        match statement {
            NodeStmt::WithEvents(with) => !is_placed || with.events.iter().any(is_unknown),
            NodeStmt::IfElse(fork) => {
                let mut bodies = std::iter::once(&fork.then_body).chain(&fork.else_body);
                bodies.any(|body| has_bad_cues(body, events))
            }
            _ => false,
        }
    })
}
