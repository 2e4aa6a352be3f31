//! A tolerant reader of the compiler's tokens. It records where everything is and never fails: what
//! it cannot read becomes an unknown item, and it starts afresh at each declaration. Judging the
//! syntax is left to the compiler.

use std::ops::Range;
use std::sync::Arc;

use mortar_compiler::{Token, TokenInfo};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::identities::Identities;
use super::sections::Section;
use super::{Extent, Kind, Mark, comments};
use crate::dialogue::model::condition::{Argument, Call, Condition, Value, precedence};
use crate::dialogue::model::outline::{
    Branch, Case, Choice, Cue, Definition, DefinitionKind, Event, Function, Index, Item, ItemKind,
    Node, Operand, Parameter, Run, Speech, Target, TimelineStep,
};
use crate::dialogue::model::strings;
use crate::dialogue::model::wording::Wording;
use crate::dialogue::model::{MAX_DEPTH, MAX_OPERATORS};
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
    let is_comment = |info: &&TokenInfo| {
        matches!(
            info.token,
            Token::SingleLineComment(_) | Token::MultiLineComment(_)
        )
    };
    let comments = tokens.iter().filter(is_comment);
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

    fn node(&mut self, start: usize) -> Option<()> {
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

    /// Reads what follows `run`.
    fn run(&mut self) -> Option<Run> {
        let Call { name, arguments } = self.call()?;
        let index = self.expect(&Token::With).and_then(|()| {
            self.number()
                .map(Index::Value)
                .or_else(|| self.name().map(Index::Variable))
        });
        Some(Run {
            name,
            arguments,
            index,
            ..Run::default()
        })
    }

    /// Reads what follows `with`.
    fn cues(&mut self, numbers: &mut Vec<Range<usize>>) -> Vec<Cue> {
        if self.eat(&Token::Events) && self.eat(&Token::Colon) && self.eat(&Token::LeftBracket) {
            return self.cue_list(&Token::RightBracket, numbers);
        }
        if self.eat(&Token::Event) && self.eat(&Token::LeftBrace) {
            return self.cue_list(&Token::RightBrace, numbers);
        }
        let run = if self.eat(&Token::Run) {
            self.run()
        } else {
            self.name().map(|name| Run {
                name,
                ..Run::default()
            })
        };
        let Some(Run {
            name,
            arguments,
            index,
            ..
        }) = run
        else {
            return Vec::new();
        };
        let mut cue = Cue {
            event: Some(Call { name, arguments }),
            ..Cue::default()
        };
        match index {
            Some(Index::Value(index)) => {
                numbers.push(self.last());
                cue.index = Some(index);
            }
            Some(Index::Variable(name)) => cue.index_variable = Some(name),
            None => {}
        }
        vec![cue]
    }

    fn cue_list(&mut self, close: &Token, numbers: &mut Vec<Range<usize>>) -> Vec<Cue> {
        let mut cues = Vec::new();
        loop {
            if let Some(index) = self.number() {
                numbers.push(self.last());
                cues.push(Cue {
                    index: Some(index),
                    actions: self.chain(),
                    ..Cue::default()
                });
            } else if let Some(name) = self.name() {
                cues.push(Cue {
                    event: Some(Call {
                        name,
                        arguments: Vec::new(),
                    }),
                    ..Cue::default()
                });
            } else {
                self.eat(close);
                return cues;
            }
        }
    }

    fn chain(&mut self) -> Vec<Call> {
        let mut calls: Vec<Call> = self.call().into_iter().collect();
        while self.eat(&Token::Dot) {
            calls.extend(self.call());
        }
        calls
    }

    /// A name with its arguments, if it has any.
    fn call(&mut self) -> Option<Call> {
        let mut call = Call {
            name: self.name()?,
            arguments: Vec::new(),
        };
        if self.eat(&Token::LeftParen) {
            call.arguments =
                self.deeper(|parser| Some(std::iter::from_fn(|| parser.argument()).collect()))?;
            self.eat(&Token::RightParen);
        }
        Some(call)
    }

    fn sees_call(&self) -> bool {
        self.tokens
            .get(self.at + 1)
            .is_some_and(|info| info.token == Token::LeftParen)
    }

    fn argument(&mut self) -> Option<Argument> {
        if self.sees_call() {
            return self.call().map(Argument::Call);
        }
        Some(match self.operand()? {
            Operand::Value(value) => Argument::Value(value),
            Operand::Name(name) => Argument::Name(name),
        })
    }

    fn test(&mut self) -> Option<Condition> {
        if self.sees_call() {
            self.call().map(Condition::Call)
        } else {
            self.name().map(Condition::Name)
        }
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

    /// Reads operators that bind tighter than `looser`.
    fn condition(&mut self, looser: u8) -> Option<Condition> {
        let mut left = self.factor()?;
        while let Some((operator, binding)) = self.take(|info| {
            precedence(info.text)
                .filter(|&binding| binding > looser)
                .map(|binding| (info.text, binding))
        }) {
            self.count_operator()?;
            left = Condition::Binary(
                left.into(),
                operator.to_owned(),
                self.condition(binding)?.into(),
            );
        }
        Some(left)
    }

    fn count_operator(&mut self) -> Option<()> {
        self.operators += 1;
        (self.operators <= MAX_OPERATORS).then_some(())
    }

    fn factor(&mut self) -> Option<Condition> {
        if self.eat(&Token::Not) {
            self.count_operator()?;
            return Some(Condition::Not(self.factor()?.into()));
        }
        if self.eat(&Token::LeftParen) {
            return self
                .deeper(|parser| parser.condition(0))
                .filter(|_| self.eat(&Token::RightParen));
        }
        if self.sees_call() {
            return self.test();
        }
        Some(match self.operand()? {
            Operand::Value(value) => Condition::Literal(value),
            Operand::Name(name) => Condition::Name(name),
        })
    }

    fn operand(&mut self) -> Option<Operand> {
        if let Some(name) = self.name() {
            let member = if self.eat(&Token::Dot) {
                self.name()
            } else {
                None
            };
            return Some(match member {
                Some(member) => Operand::Value(Value::Text(format!("{name}.{member}"))),
                None => Operand::Name(name),
            });
        }
        let text = self.string().map(|wording| Value::Text(wording.typed()));
        text.or_else(|| self.take(|info| Value::spelled(info.text)))
            .map(Operand::Value)
    }

    fn branch(&mut self) -> Option<Branch> {
        self.expect(&Token::Branch)?;
        let mut branch = Branch::default();
        if self.eat(&Token::Less) {
            branch.selector = self.name();
            self.eat(&Token::Greater);
        }
        self.expect(&Token::LeftBracket)?;
        while let Some(name) = self.name() {
            let mut case = Case {
                name,
                text: self.string()?.typed(),
                cues: Vec::new(),
            };
            if self.eat(&Token::Events) && self.eat(&Token::Colon) && self.eat(&Token::LeftBracket)
            {
                case.cues = self.cue_list(&Token::RightBracket, &mut Vec::new());
            }
            branch.cases.push(case);
        }
        self.eat(&Token::RightBracket);
        Some(branch)
    }

    fn type_name(&mut self) -> Option<String> {
        self.take(|info| match info.token {
            Token::BooleanType => Some("Boolean".to_owned()),
            Token::StringType | Token::NumberType | Token::Identifier(_) => {
                Some(info.text.to_owned())
            }
            _ => None,
        })
    }

    fn function(&mut self) -> Function {
        self.eat(&Token::LeftParen);
        let parameter = || {
            let name = self.name()?;
            self.expect(&Token::Colon)?;
            Some(Parameter {
                name,
                type_name: self.type_name()?,
            })
        };
        let parameters = std::iter::from_fn(parameter).collect();
        self.eat(&Token::RightParen);
        Function {
            parameters,
            returns: self.expect(&Token::Arrow).and_then(|()| self.type_name()),
        }
    }

    fn event(&mut self) -> Event {
        let mut event = Event::default();
        self.eat(&Token::LeftBrace);
        let is_field =
            |info: &TokenInfo| matches!(info.token, Token::Index | Token::Duration | Token::Action);
        while let Some(field) = self.take(|info| is_field(info).then(|| info.token.clone())) {
            self.eat(&Token::Colon);
            match field {
                Token::Index => event.index = self.number(),
                Token::Duration => event.duration_seconds = self.number(),
                _ => event.actions = self.chain(),
            }
        }
        self.eat(&Token::RightBrace);
        event
    }

    fn timeline_step(&mut self) -> Option<TimelineStep> {
        if self.eat(&Token::Wait) {
            return Some(TimelineStep::Wait {
                seconds: self.number()?,
            });
        }
        let ignores_duration = self.eat(&Token::Now);
        self.expect(&Token::Run)?;
        Some(TimelineStep::Run(Run {
            ignores_duration,
            ..self.run()?
        }))
    }

    fn definition(&mut self, keyword: &Token, start: usize) -> Option<()> {
        if !matches!(
            keyword,
            Token::Let | Token::Const | Token::Enum | Token::Fn | Token::Event | Token::Timeline
        ) {
            return None;
        }
        let public = self
            .at
            .checked_sub(2)
            .map(|at| &self.tokens[at])
            .filter(|info| info.token == Token::Pub);
        let is_public = public.is_some();
        let start = public.map_or(start, |info| info.start);
        let name = self.name()?;
        let kind = match keyword {
            Token::Fn => DefinitionKind::Function(self.function()),
            Token::Event => DefinitionKind::Event(self.event()),
            Token::Timeline => {
                self.eat(&Token::LeftBrace);
                let steps = std::iter::from_fn(|| self.timeline_step()).collect();
                self.eat(&Token::RightBrace);
                DefinitionKind::Timeline(steps)
            }
            Token::Enum => {
                self.expect(&Token::LeftBrace)?;
                let variants = std::iter::from_fn(|| self.name()).collect();
                self.eat(&Token::RightBrace);
                DefinitionKind::Enum(variants)
            }
            _ if !self.eat(&Token::Colon) => return None,
            _ if self.sees(&Token::Branch) => DefinitionKind::Branch(self.branch()?),
            _ => {
                let type_name = self.type_name()?;
                let value = match self.expect(&Token::Equals).and_then(|()| self.operand()) {
                    Some(Operand::Value(value)) => Some(value),
                    _ => None,
                };
                match keyword {
                    Token::Const => DefinitionKind::Constant {
                        type_name,
                        value: value?,
                        is_public,
                    },
                    _ => DefinitionKind::Variable { type_name, value },
                }
            }
        };
        let id = self.mark(Kind::Definition, start, &name, Extent::default());
        self.section
            .definitions
            .push(Arc::new(Definition { id, name, kind }));
        Some(())
    }
}
