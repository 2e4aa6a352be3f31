//! Reads variables, constants, enums, branches, functions, events and timelines.

use std::sync::Arc;

use mortar_compiler::{Token, TokenInfo};

use super::Parser;
use crate::dialogue::file::source::{Extent, Kind};
use crate::dialogue::model::outline::{
    Branch, Case, Definition, DefinitionKind, Event, Function, Operand, Parameter, Run,
    TimelineStep,
};

impl Parser<'_, '_> {
    pub(super) fn branch(&mut self) -> Option<Branch> {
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

    pub(super) fn definition(&mut self, keyword: &Token, start: usize) -> Option<()> {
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
