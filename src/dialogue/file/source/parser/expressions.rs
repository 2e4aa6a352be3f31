//! Reads what nodes and definitions both hold: runs, cues, calls, conditions and values.

use std::ops::Range;

use mortar_compiler::Token;

use super::Parser;
use crate::dialogue::model::MAX_OPERATORS;
use crate::dialogue::model::condition::{Argument, Call, Condition, Value, precedence};
use crate::dialogue::model::outline::{Cue, Index, Operand, Run};

impl Parser<'_, '_> {
    /// Reads what follows `run`.
    pub(super) fn run(&mut self) -> Option<Run> {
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
    pub(super) fn cues(&mut self, numbers: &mut Vec<Range<usize>>) -> Vec<Cue> {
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

    pub(super) fn cue_list(&mut self, close: &Token, numbers: &mut Vec<Range<usize>>) -> Vec<Cue> {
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

    pub(super) fn chain(&mut self) -> Vec<Call> {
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

    pub(super) fn test(&mut self) -> Option<Condition> {
        if self.sees_call() {
            self.call().map(Condition::Call)
        } else {
            self.name().map(Condition::Name)
        }
    }

    /// Reads operators that bind tighter than `looser`.
    pub(super) fn condition(&mut self, looser: u8) -> Option<Condition> {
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

    pub(super) fn operand(&mut self) -> Option<Operand> {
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
}
