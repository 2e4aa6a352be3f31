//! The rules for expressions, and for the standard functions that pass tables on.

use std::ops::Range;

use emmylua_parser::{LuaSyntaxKind as Kind, LuaTokenKind as Sign};

use super::{Reader, Recipient, Target};
use crate::script::check::analysis::annotations::Notes;
use crate::script::check::analysis::chunk::{
    BOOLEAN, Call, GLOBALS, Key, Meaning, NUMBER, Name, Relation, Rule, STRING, Slot, UNKNOWN,
};
use crate::script::check::analysis::help::is_word_part;
use crate::script::check::analysis::syntax::Node;

/// No host's names go deeper, and each level copies all that came before.
const MOST_DOTTED_BYTES: usize = 200;

#[derive(Clone, Copy)]
pub(super) struct Evaluated {
    pub slot: Slot,
    /// Its whole dotted name, if it is reached from a global.
    pub dotted: Option<Name>,
    pub origin: Origin,
}

#[derive(Clone, Copy)]
pub(super) enum Origin {
    Other,
    /// The index of the table that it makes.
    Table(usize),
    /// The index of the call that it is the first result of.
    Call(usize),
    Member {
        owner: Slot,
        has_colon: bool,
    },
    /// It is what `pairs` or `ipairs` gives.
    Iteration {
        key: Slot,
        value: Slot,
    },
}

impl From<Slot> for Evaluated {
    fn from(slot: Slot) -> Self {
        Self {
            slot,
            dotted: None,
            origin: Origin::Other,
        }
    }
}

pub(super) enum Index {
    /// The bytes of a name, after a dot or in quotes.
    Named(Range<usize>),
    Unnamed(Key),
}

impl Reader {
    pub(super) fn expression(&mut self, node: Node) -> Evaluated {
        // Lua sets no limit to how far a chain such as `a + b + c` nests on its left.
        let mut chain = Vec::new();
        let mut innermost = node;
        while (innermost.is_call()
            || matches!(innermost.kind(), Kind::BinaryExpr | Kind::IndexExpr))
            && let Some(left) = innermost.parts().next()
        {
            chain.push(std::mem::replace(&mut innermost, left));
        }
        let mut value = self.simple(innermost).unwrap_or(UNKNOWN.into());
        while let Some(link) = chain.pop() {
            value = match link.kind() {
                Kind::BinaryExpr => self.operation(link, value),
                Kind::IndexExpr => self.member(link, value),
                _ => self.call(link, value),
            };
        }
        value
    }

    fn simple(&mut self, node: Node) -> Option<Evaluated> {
        Some(match node.kind() {
            Kind::NameExpr => self.name(node.name()?.bytes()),
            Kind::LiteralExpr => match node.sign()? {
                Sign::TkInt | Sign::TkFloat => NUMBER.into(),
                Sign::TkString | Sign::TkLongString => STRING.into(),
                Sign::TkTrue | Sign::TkFalse => BOOLEAN.into(),
                _ => return None,
            },
            Kind::ParenExpr => self.expression(node.parts().next()?),
            Kind::UnaryExpr => {
                let operand = self.expression(node.parts().next()?);
                match node.sign()? {
                    Sign::TkNot => BOOLEAN.into(),
                    Sign::TkMinus => operand.slot.into(),
                    _ => NUMBER.into(),
                }
            }
            Kind::ClosureExpr => {
                let bytes = node.bytes();
                let nobody = Recipient {
                    name: "",
                    owner: None,
                    has_colon: false,
                    bytes,
                    notes: &Notes::default(),
                };
                self.function(node, &nobody).into()
            }
            Kind::TableEmptyExpr | Kind::TableArrayExpr | Kind::TableObjectExpr => self.table(node),
            _ => return None,
        })
    }

    fn name(&mut self, bytes: Range<usize>) -> Evaluated {
        let mention = self.mention_name(bytes);
        let mention = &self.chunk.mentions[mention];
        let (name, dotted) = (mention.name, mention.dotted);
        let slot = match mention.meaning {
            Meaning::Local(variable) => {
                self.chunk.variables[variable].is_read = true;
                self.chunk.variables[variable].slot
            }
            _ if matches!(&*self.chunk.names[name], "_G" | "_ENV") => GLOBALS,
            _ => self.chunk.load(GLOBALS, Key::Named(name)),
        };
        Evaluated {
            dotted,
            ..slot.into()
        }
    }

    fn table(&mut self, node: Node) -> Evaluated {
        let table = self.chunk.add_table();
        let slot = self.chunk.tables[table].slot;
        let code = self.chunk.code.clone();
        for field in node.parts() {
            let mut parts: Vec<_> = field.parts().collect();
            let Some(expression) = parts.pop() else {
                continue;
            };
            if field.kind() != Kind::TableFieldAssign {
                let item = self.expression(expression);
                self.chunk.store(slot, Key::Item, item.slot);
                continue;
            }
            let notes = self.notes_of(field);
            let index = self.index_of(field, parts.pop());
            let name = match &index {
                Index::Named(bytes) => code.get(bytes.clone()).unwrap_or_default(),
                Index::Unnamed(_) => "",
            };
            let recipient = Recipient {
                name,
                owner: Some(slot),
                has_colon: false,
                bytes: field.bytes(),
                notes: &notes,
            };
            let from = self.values_for(&[recipient], &[expression])[0].slot;
            let mention = self.assign(
                Target::Member {
                    owner: slot.into(),
                    index,
                },
                from,
            );
            if let Some((mention, declared)) = mention.zip(notes.types.first()) {
                self.chunk.declared.insert(mention, declared.text.clone());
            }
        }
        Evaluated {
            origin: Origin::Table(table),
            ..slot.into()
        }
    }

    /// The key of `a.b`, `a[b]` or a table's field. `bracketed` is the expression in its brackets.
    pub(super) fn index_of(&mut self, node: Node, bracketed: Option<Node>) -> Index {
        if let Some(name) = node.name() {
            return Index::Named(name.bytes());
        }
        let Some(expression) = bracketed else {
            return Index::Unnamed(Key::Computed);
        };
        if let Some(bytes) = expression.quoted_bytes() {
            return Index::Named(bytes);
        }
        let is_number = self.expression(expression).slot == NUMBER;
        Index::Unnamed(if is_number { Key::Item } else { Key::Computed })
    }

    pub(super) fn mention_member(&mut self, owner: &Evaluated, bytes: Range<usize>) -> usize {
        let mention = self.mention(bytes, Meaning::Member(owner.slot));
        let name = self.chunk.mentions[mention].name;
        let names = &self.chunk.names;
        self.chunk.mentions[mention].dotted = match owner.dotted {
            Some(_) if owner.slot == GLOBALS => Some(name),
            Some(start)
                if names[start].len() < MOST_DOTTED_BYTES
                    && names[name].chars().all(is_word_part) =>
            {
                let dotted = [names[start].as_str(), ".", names[name].as_str()].concat();
                Some(self.chunk.intern(&dotted))
            }
            Some(_) | None => None,
        };
        mention
    }

    fn member(&mut self, node: Node, owner: Evaluated) -> Evaluated {
        let (key, dotted) = match self.index_of(node, node.parts().nth(1)) {
            Index::Named(bytes) => {
                let mention = self.mention_member(&owner, bytes);
                let mention = &self.chunk.mentions[mention];
                (Key::Named(mention.name), mention.dotted)
            }
            Index::Unnamed(key) => (key, None),
        };
        Evaluated {
            slot: self.chunk.load(owner.slot, key),
            dotted,
            origin: Origin::Member {
                owner: owner.slot,
                has_colon: node.has_token(Sign::TkColon),
            },
        }
    }

    fn operation(&mut self, node: Node, left: Evaluated) -> Evaluated {
        let Some(right) = node.parts().nth(1).map(|right| self.expression(right)) else {
            return UNKNOWN.into();
        };
        match node.sign() {
            Some(Sign::TkAnd) => right.slot.into(),
            // `X = X or {}` makes a table as much as `X = {}` does.
            Some(Sign::TkOr) => Evaluated {
                origin: if let Origin::Table(_) = right.origin {
                    right.origin
                } else {
                    Origin::Other
                },
                ..self.chunk.either(left.slot, right.slot).into()
            },
            Some(Sign::TkConcat) => STRING.into(),
            Some(Sign::TkEq | Sign::TkNe | Sign::TkLt | Sign::TkLe | Sign::TkGt | Sign::TkGe) => {
                BOOLEAN.into()
            }
            Some(Sign::TkPlus | Sign::TkMinus | Sign::TkMul | Sign::TkDiv)
                if [left.slot, right.slot] != [NUMBER; 2] =>
            {
                let to = self.chunk.add_slot();
                self.chunk.rules.push(Rule::Arithmetic {
                    left: left.slot,
                    right: right.slot,
                    to,
                });
                to.into()
            }
            _ => NUMBER.into(),
        }
    }

    /// Returns its index.
    pub(super) fn add_call(&mut self, callee: Slot, receiver: Slot, arguments: Vec<Slot>) -> usize {
        self.chunk.calls.push(Call {
            callee,
            receiver,
            arguments,
            results: Vec::new(),
        });
        self.chunk.calls.len() - 1
    }

    pub(super) fn next_result(&mut self, call: usize) -> Slot {
        let slot = self.chunk.add_slot();
        self.chunk.calls[call].results.push(slot);
        slot
    }

    fn call(&mut self, node: Node, callee: Evaluated) -> Evaluated {
        let expressions = Vec::from_iter(node.arguments());
        let values: Vec<_> = expressions
            .iter()
            .map(|&argument| self.expression(argument))
            .collect();
        if let Some(name) = callee.dotted.map(|dotted| self.chunk.names[dotted].clone())
            && let Some(result) = self.standard_call(&name, &expressions, &values)
        {
            return result;
        }
        let (receiver, has_colon) = match callee.origin {
            Origin::Member { owner, has_colon } => (owner, has_colon),
            _ => (UNKNOWN, false),
        };
        let arguments = has_colon
            .then_some(receiver)
            .into_iter()
            .chain(values.iter().map(|value| value.slot));
        let call = self.add_call(callee.slot, receiver, arguments.collect());
        Evaluated {
            origin: Origin::Call(call),
            ..self.next_result(call).into()
        }
    }

    /// `None` for a function whose description says all that there is to know.
    fn standard_call(
        &mut self,
        name: &str,
        expressions: &[Node],
        values: &[Evaluated],
    ) -> Option<Evaluated> {
        let (first, last) = (*values.first()?, *values.last()?);
        Some(match name {
            "require" => {
                let bytes = expressions[0].quoted_bytes()?;
                let code = self.chunk.code.clone();
                let module = self.chunk.intern(code.get(bytes)?);
                let to = self.chunk.add_slot();
                self.chunk.rules.push(Rule::Require { module, to });
                self.chunk.requires.push((expressions[0].bytes(), module));
                to.into()
            }
            "setmetatable" => self.with_metatable(first, values.get(1)?.slot, expressions[1]),
            "assert" => Evaluated {
                dotted: None,
                ..first
            },
            "ipairs" | "pairs" => {
                let (key, part) = if name == "ipairs" {
                    (NUMBER, Key::Item)
                } else {
                    (UNKNOWN, Key::Computed)
                };
                let value = self.chunk.load(first.slot, part);
                Evaluated {
                    origin: Origin::Iteration { key, value },
                    ..UNKNOWN.into()
                }
            }
            "table.remove" | "table.unpack" => self.chunk.load(first.slot, Key::Item).into(),
            "rawget" => self.chunk.load(first.slot, Key::Computed).into(),
            "table.insert" | "rawset" => {
                let key = if name == "rawset" {
                    Key::Computed
                } else {
                    Key::Item
                };
                self.chunk.store(first.slot, key, last.slot);
                UNKNOWN.into()
            }
            "table.sort" => {
                let item = self.chunk.load(first.slot, Key::Item);
                self.add_call(values.get(1)?.slot, UNKNOWN, vec![item, item]);
                UNKNOWN.into()
            }
            // Its second result is the first of the function that it calls.
            "pcall" => {
                let arguments = values[1..].iter().map(|value| value.slot);
                let call = self.add_call(first.slot, UNKNOWN, arguments.collect());
                Evaluated {
                    origin: Origin::Call(call),
                    ..BOOLEAN.into()
                }
            }
            _ => return None,
        })
    }

    /// `expression` is that of the metatable.
    fn with_metatable(&mut self, table: Evaluated, metatable: Slot, expression: Node) -> Evaluated {
        let table = self.own_table(table, false);
        let index_key = Key::Named(self.chunk.intern("__index"));
        let index = self.chunk.load(metatable, index_key);
        self.chunk.relate(table.slot, Relation::Inherits, index);
        self.chunk
            .relate(table.slot, Relation::HasMetatable, metatable);
        // Through its metatable it may have any member.
        self.chunk.store(table.slot, Key::Computed, UNKNOWN);
        if let Some(&function) = self.open_functions.last() {
            let text = self.chunk.code.get(expression.bytes()).unwrap_or_default();
            let mut words = text.split(|sign| !is_word_part(sign));
            self.chunk.functions[function].makes_own_kind |= words.any(|word| word == "self");
        }
        Evaluated {
            dotted: None,
            ..table
        }
    }
}
