//! A tolerant reader of the compiler's tokens. It records where everything is and never fails: what
//! it cannot read becomes an unknown item, and it starts afresh at each declaration. Judging the
//! syntax is left to the compiler.
//!
//! This file steps through the tokens. The grammar is in its submodules.

mod definitions;
mod expressions;
mod nodes;

use std::ops::Range;

use mortar_compiler::{Token, TokenInfo};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::identities::Identities;
use super::sections::Section;
use super::{Extent, Kind, Mark, comments};
use crate::dialogue::model::wording::Wording;
use crate::dialogue::model::{MAX_DEPTH, strings};
use crate::document::ObjectId;

struct Parser<'a, 'b> {
    source: &'a str,
    /// Without comments and separators, which mean nothing.
    tokens: Vec<TokenInfo<'a>>,
    at: usize,
    depth: usize,
    /// Operators and parentheses so far in the condition being read.
    operators: usize,
    offset: usize,
    identities: &'b mut Identities,
    section: Section,
}

pub(super) fn parse(
    source: &str,
    mut tokens: Vec<TokenInfo>,
    offset: usize,
    identities: &mut Identities,
) -> Section {
    let comments = tokens
        .iter()
        .filter(|info| comments::is_comment(&info.token));
    let comments = comments
        .map(|info| info.start..info.start + info.text.trim_end_matches('\r').len())
        .collect();
    tokens.retain(|info| {
        !matches!(
            info.token,
            Token::SingleLineComment(_)
                | Token::MultiLineComment(_)
                | Token::Comma
                | Token::Semicolon
        )
    });
    let section = Section::default();
    let mut parser = Parser {
        source,
        tokens,
        at: 0,
        depth: 0,
        operators: 0,
        offset,
        identities,
        section,
    };
    while let Some(first) = parser.tokens.get(parser.at).cloned() {
        parser.at += 1;
        match first.token {
            Token::Node => parser.node(first.start),
            keyword => parser.definition(&keyword, first.start),
        };
    }
    comments::attach(&mut parser.section, source, comments, &parser.tokens);
    parser.section
}

impl<'a> Parser<'a, '_> {
    /// The next token of this declaration.
    fn peek(&self) -> Option<&TokenInfo<'a>> {
        self.tokens.get(self.at).filter(|info| {
            !matches!(
                info.token,
                Token::Node
                    | Token::Fn
                    | Token::Let
                    | Token::Const
                    | Token::Pub
                    | Token::Enum
                    | Token::Timeline
            )
        })
    }

    fn take<T>(&mut self, read: impl FnOnce(&TokenInfo<'a>) -> Option<T>) -> Option<T> {
        let value = read(self.peek()?)?;
        self.at += 1;
        Some(value)
    }

    fn next(&mut self) -> Option<TokenInfo<'a>> {
        self.take(|info| Some(info.clone()))
    }

    fn sees(&self, token: &Token) -> bool {
        self.peek().is_some_and(|info| info.token == *token)
    }

    fn eat(&mut self, token: &Token) -> bool {
        self.expect(token).is_some()
    }

    fn expect(&mut self, token: &Token) -> Option<()> {
        self.take(|info| (info.token == *token).then_some(()))
    }

    fn name(&mut self) -> Option<String> {
        self.take(|info| matches!(info.token, Token::Identifier(_)).then(|| info.text.to_owned()))
    }

    fn number(&mut self) -> Option<f64> {
        self.take(|info| {
            info.text
                .parse()
                .ok()
                .filter(|_| matches!(info.token, Token::Number(_)))
        })
    }

    fn string(&mut self) -> Option<Wording> {
        self.take(|info| strings::read(&info.token))
    }

    /// The bytes of the token just taken.
    fn last(&self) -> Range<usize> {
        self.tokens[self.at - 1].start..self.tokens[self.at - 1].end
    }

    fn since(&self, start: usize) -> &'a str {
        &self.source[start..self.last().end]
    }

    /// Gives an id to what began at `start` and has just ended. `key` is what it is known by.
    fn mark(&mut self, kind: Kind, start: usize, key: &str, extent: Extent) -> ObjectId {
        // Indents and separators are left out, since they change when a row moves.
        let lines = key.lines().map(|line| line.trim().trim_end_matches(','));
        let fingerprint = lines.fold(kind as u64, |seed, line| {
            xxh3_64_with_seed(line.as_bytes(), seed)
        });
        let id = self
            .identities
            .claim(self.offset + start, kind, fingerprint);
        let extent = Extent {
            whole: start..self.last().end,
            ..extent
        };
        self.section.marks.push(Mark {
            id,
            kind,
            fingerprint,
            extent,
        });
        id
    }

    fn deeper<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        if self.depth > MAX_DEPTH {
            return None;
        }
        self.depth += 1;
        let value = read(self);
        self.depth -= 1;
        value
    }
}
