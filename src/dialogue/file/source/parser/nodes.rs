//! Reads a node, with its items and options.

use std::sync::Arc;

use mortar_compiler::Token;

use super::Parser;
use crate::dialogue::file::source::{Extent, Kind};
use crate::dialogue::model::outline::{Choice, Item, ItemKind, Node, Speech, Target};

impl Parser<'_, '_> {
    pub(super) fn node(&mut self, start: usize) -> Option<()> {
        let name = self.name()?;
        let mut extent = Extent {
            value: self.last(),
            ..Extent::default()
        };
        let mut items = Vec::new();
        let mut next = Target::End;
        if self.eat(&Token::LeftBrace) {
            let open = self.last().end;
            items = self
                .deeper(|parser| Some(parser.items()))
                .unwrap_or_default();
            extent.body = self
                .eat(&Token::RightBrace)
                .then(|| open..self.last().start);
            extent.blocks.extend(extent.body.clone());
        }
        if self.eat(&Token::Arrow) {
            next = self
                .target()
                .filter(|target| *target != Target::Break)
                .unwrap_or(Target::End);
            extent.target = (self.since(self.last().start) != "->").then(|| self.last());
        }
        let id = self.mark(Kind::Node, start, &name, extent);
        self.section.nodes.push(Arc::new(Node {
            id,
            name,
            items,
            next,
            variables: Vec::new(),
            comments: Default::default(),
        }));
        Some(())
    }

    fn target(&mut self) -> Option<Target> {
        self.take(|info| {
            matches!(
                info.token,
                Token::Identifier(_) | Token::Return | Token::Break
            )
            .then(|| Target::named(info.text))
        })
    }

    /// Reads items up to a closing brace, which is left unread.
    fn items(&mut self) -> Vec<Item> {
        let mut items = Vec::new();
        while let Some(start) = self
            .peek()
            .filter(|info| info.token != Token::RightBrace)
            .map(|info| info.start)
        {
            let mut extent = Extent::default();
            let marks = self.section.marks.len();
            let kind = self.item(&mut extent).unwrap_or_else(|| {
                self.section.marks.truncate(marks);
                let resumes = |token: &Token| {
                    matches!(
                        token,
                        Token::Text
                            | Token::Line
                            | Token::Choice
                            | Token::If
                            | Token::Run
                            | Token::RightBrace
                    )
                };
                while self
                    .take(|info| (!resumes(&info.token)).then_some(()))
                    .is_some()
                {}
                ItemKind::Unknown(
                    self.since(start)
                        .lines()
                        .next()
                        .unwrap_or_default()
                        .to_owned(),
                )
            });
            items.push(Item {
                id: self.mark(Kind::Item, start, self.since(start), extent),
                kind,
            });
        }
        items
    }

    fn item(&mut self, extent: &mut Extent) -> Option<ItemKind> {
        let first = self.next()?;
        match first.token {
            Token::Text | Token::Line => {
                self.expect(&Token::Colon)?;
                let wording = self.string()?;
                extent.value = self.last();
                let cues = if self.eat(&Token::With) {
                    self.cues(&mut extent.cues)
                } else {
                    Vec::new()
                };
                Some(ItemKind::Speech(Speech {
                    is_line: first.token == Token::Line,
                    wording,
                    cues,
                    branches: Vec::new(),
                }))
            }
            Token::Choice => self
                .expect(&Token::Colon)
                .and_then(|()| self.bracketed(extent, Self::options))
                .map(ItemKind::Choice),
            Token::Run => self.run().map(ItemKind::Run),
            Token::If => {
                self.operators = 0;
                let condition = self.condition(0)?;
                let then = self.bracketed(extent, Self::block)?;
                let otherwise = if self.eat(&Token::Else) {
                    self.bracketed(extent, Self::block).unwrap_or_default()
                } else {
                    Vec::new()
                };
                Some(ItemKind::If {
                    condition,
                    then,
                    otherwise,
                })
            }
            Token::Identifier(name) if self.eat(&Token::Equals) => Some(ItemKind::Assign {
                name: name.to_owned(),
                value: self.operand()?,
            }),
            Token::Identifier(name) if self.eat(&Token::Colon) => Some(ItemKind::Branch {
                name: name.to_owned(),
                branch: self.branch()?,
            }),
            _ => None,
        }
    }

    /// Reads a block or a list, and notes where its inside is if it is closed.
    fn bracketed<T>(&mut self, extent: &mut Extent, read: fn(&mut Self) -> Option<T>) -> Option<T> {
        let open = self.peek()?.end;
        let content = read(self)?;
        if matches!(self.since(self.last().start), "}" | "]") {
            extent.blocks.push(open..self.last().start);
        }
        Some(content)
    }

    fn block(&mut self) -> Option<Vec<Item>> {
        self.expect(&Token::LeftBrace)?;
        let items = self.deeper(|parser| Some(parser.items()))?;
        self.eat(&Token::RightBrace);
        Some(items)
    }

    fn options(&mut self) -> Option<Vec<Choice>> {
        self.expect(&Token::LeftBracket)?;
        self.deeper(|parser| {
            let options = std::iter::from_fn(|| parser.option()).collect();
            parser.eat(&Token::RightBracket);
            Some(options)
        })
    }

    fn option(&mut self) -> Option<Choice> {
        let start = self.peek()?.start;
        let is_wrapped = self.eat(&Token::LeftParen);
        let text = self.string()?.typed();
        let mut extent = Extent {
            value: self.last(),
            ..Extent::default()
        };
        if is_wrapped {
            self.eat(&Token::RightParen);
        }
        self.eat(&Token::Dot);
        let mut condition = None;
        if self.eat(&Token::When) {
            let is_wrapped = self.eat(&Token::LeftParen);
            condition = self.test();
            if is_wrapped {
                self.eat(&Token::RightParen);
            }
        }
        let mut target = Target::End;
        let mut nested = Vec::new();
        if self.eat(&Token::Arrow)
            && let Some(from) = self.peek().map(|info| info.start)
        {
            if self.sees(&Token::LeftBracket) {
                nested = self
                    .bracketed(&mut extent, Self::options)
                    .unwrap_or_default();
            } else {
                target = self.target().unwrap_or(target);
            }
            extent.target = Some(from..self.last().end).filter(|bytes| !bytes.is_empty());
        }
        Some(Choice {
            id: self.mark(Kind::Choice, start, self.since(start), extent),
            text,
            condition,
            target,
            nested,
        })
    }
}
