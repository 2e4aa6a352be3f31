//! Code that compiles, but that njin would refuse or silently take otherwise than it reads.

use std::collections::HashSet;
use std::ops::Range;

use emmylua_parser::{
    LuaAstNode, LuaCallExpr, LuaExpr, LuaLiteralToken, LuaSyntaxKind as Kind, LuaSyntaxNode,
    LuaTableExpr,
};

use super::Analysis;
use super::names::{bytes_of, is_target, kind_of, name_in, string_in};
use crate::stage::reference::{self, Function, Parameter};
use crate::stage::{CALLBACK_NAMES, standard_names};
use crate::tr;

const MOST_LINTS: usize = 500;
const WITH_IO: [&str; 6] = [
    "io",
    "dofile",
    "loadfile",
    "os.remove",
    "os.rename",
    "os.tmpname",
];

#[derive(Clone, Debug, PartialEq)]
pub enum Fix {
    /// The bytes of the lint become this.
    Spell(String),
    /// Takes the place of a test for a held key.
    AlsoPressed(String),
    StandIn {
        name: String,
        is_function: bool,
    },
}

#[derive(Clone, Debug)]
pub struct Lint {
    pub code: &'static str,
    pub bytes: Range<usize>,
    pub message: String,
    pub fix: Option<Fix>,
}

impl Fix {
    pub fn label(&self) -> String {
        match self {
            Self::AlsoPressed(_) => tr!("lua-fix-press"),
            Self::Spell(text) => tr!("lua-fix-spell", text = text),
            Self::StandIn { name, .. } => tr!("lua-fix-stand-in", name = name),
        }
    }
}

fn closest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<String> {
    let lower = word.to_lowercase();
    let distances = known.into_iter().map(|candidate| {
        (
            strsim::osa_distance(&lower, &candidate.to_lowercase()),
            candidate,
        )
    });
    distances
        .min()
        .filter(|(distance, _)| *distance <= (word.len() / 4).min(2))
        .map(|(_, candidate)| candidate.to_owned())
}

struct Linter<'a> {
    analysis: &'a Analysis,
    allows_io: bool,
    lints: Vec<Lint>,
}

pub(super) fn find(analysis: &Analysis, root: &LuaSyntaxNode, allows_io: bool) -> Vec<Lint> {
    let mut linter = Linter {
        analysis,
        allows_io,
        lints: Vec::new(),
    };
    for node in root.descendants() {
        match LuaCallExpr::cast(node.clone()) {
            _ if linter.lints.len() >= MOST_LINTS => break,
            Some(call) => _ = linter.call(&call),
            None if matches!(kind_of(&node), Kind::NameExpr | Kind::IndexExpr) => {
                _ = (linter.global(&node), linter.member(&node));
            }
            None => {}
        }
    }
    linter.callbacks();
    linter.lints.sort_by_key(|lint| lint.bytes.start);
    linter.lints
}

impl Linter<'_> {
    fn add(
        &mut self,
        code: &'static str,
        range: rowan::TextRange,
        message: String,
        fix: Option<Fix>,
    ) {
        self.lints.push(Lint {
            code,
            bytes: bytes_of(range),
            message,
            fix,
        });
    }

    fn njin_function(&self, call: &LuaCallExpr) -> Option<&'static Function> {
        let name = self
            .analysis
            .names
            .global_of(call.get_prefix_expr()?.syntax())?;
        reference::njin().function(
            name.strip_prefix("njin.")
                .or(Some(name).filter(|name| name.starts_with("vec")))?,
        )
    }

    /// Looks at a whole dotted name, where it ends.
    fn global(&mut self, node: &LuaSyntaxNode) -> Option<()> {
        let analysis = self.analysis;
        let parent = node.parent()?;
        let name = analysis.names.global_of(node)?;
        let token = name_in(node)?;
        let steps: Vec<&str> = name.split('.').collect();
        let all_names = || analysis.others.values().chain([&analysis.names]);
        let is_end = analysis.names.global_of(&parent).is_none();
        if steps.last() != Some(&token.text())
            || is_target(node)
            || self.allows_io
                && WITH_IO
                    .iter()
                    .any(|allowed| *allowed == name || *allowed == steps[0])
        {
            return None;
        }
        if let Some(members) = standard_names().get(steps[0]) {
            let is_added = || {
                all_names()
                    .flat_map(|names| &names.uses)
                    .any(|used| used.is_written && used.global.as_deref() == Some(name))
            };
            if steps.len() == 2
                && !members.iter().any(|member| member == steps[1])
                && !is_added()
                && !analysis.host_names().any(|hosted| hosted == name)
            {
                let code = if steps[0] == "njin" {
                    "lua-unknown-function"
                } else {
                    "lua-absent"
                };
                self.add(
                    code,
                    token.text_range(),
                    tr!(code, name = name),
                    closest(steps[1], members.iter().map(String::as_str)).map(Fix::Spell),
                );
            }
            return None;
        }
        let is_within = |long: &str, short: &str| {
            long.strip_prefix(short)
                .is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
        };
        let is_hosted = analysis
            .host_names()
            .any(|hosted| is_within(hosted, name) || is_within(name, hosted));
        if !is_end
            || is_hosted
            || steps[0] == "_ENV"
            || all_names().any(|names| names.globals.contains_key(steps[0]))
        {
            return None;
        }
        let is_function = LuaCallExpr::cast(parent).is_some();
        let nearby = analysis
            .names
            .locals
            .iter()
            .chain(analysis.names.globals.keys())
            .chain(standard_names().keys())
            .chain(analysis.host_names());
        let nearby = nearby
            .map(String::as_str)
            .filter(|other| *other != name && (steps.len() == 1 || other.contains('.')));
        let spelling = closest(name, nearby).filter(|_| node.text() == name);
        let (code, fix) = match () {
            () if WITH_IO.contains(&steps[0]) => ("lua-needs-io", None),
            () => (
                if is_function {
                    "lua-unknown-host-function"
                } else {
                    "lua-unknown-global"
                },
                Some(spelling.map_or_else(
                    || Fix::StandIn {
                        name: name.to_owned(),
                        is_function,
                    },
                    Fix::Spell,
                )),
            ),
        };
        self.add(code, node.text_range(), tr!(code, name = name), fix);
        Some(())
    }

    fn member(&mut self, node: &LuaSyntaxNode) -> Option<()> {
        let owner = node.first_child()?;
        let parent = node.parent()?;
        let getter = LuaCallExpr::cast(owner).and_then(|call| self.njin_function(&call));
        if let Some(getter) =
            getter.filter(|getter| is_target(node) && getter.returns.starts_with("vec"))
        {
            self.add(
                "lua-copy-written",
                node.text_range(),
                tr!("lua-copy-written", name = getter.name),
                None,
            );
        }
        let is_negated =
            kind_of(&parent) == Kind::UnaryExpr && parent.first_token()?.text() == "not";
        if name_in(node)?.text() == "on_wall"
            && (is_negated || matches!(kind_of(&parent), Kind::IfStat | Kind::ElseIfClauseStat))
        {
            let is_scripts_member = self.analysis.names.members.contains_key("on_wall");
            if !is_scripts_member {
                self.add(
                    "lua-always-true",
                    node.text_range(),
                    tr!("lua-always-true"),
                    None,
                );
            }
        }
        Some(())
    }

    /// A method that looks like a callback, is none, and is never called.
    fn callbacks(&mut self) {
        let names = &self.analysis.names;
        let others = self.analysis.others.values();
        let read: HashSet<&str> = others
            .chain([names])
            .flat_map(|names| &names.uses)
            .filter(|used| !used.is_written)
            .map(|used| &*used.name)
            .collect();
        let methods = names
            .outline
            .iter()
            .filter_map(|function| names.members.get(function.name.split_once(':')?.1));
        for method in methods.filter(|method| {
            method.name.starts_with("on_")
                && !CALLBACK_NAMES.contains(&&*method.name)
                && !read.contains(&*method.name)
        }) {
            let message = tr!("lua-unknown-callback", name = &method.name);
            let fix = closest(&method.name, CALLBACK_NAMES).map(Fix::Spell);
            self.lints.push(Lint {
                code: "lua-unknown-callback",
                bytes: method.bytes.clone(),
                message,
                fix,
            });
        }
    }

    /// The type of an expression, where that is plain to see.
    fn type_of(&self, expression: &LuaExpr) -> Option<&'static str> {
        match expression {
            LuaExpr::TableExpr(_) => Some("table"),
            LuaExpr::ClosureExpr(_) => Some("function"),
            LuaExpr::UnaryExpr(unary) if unary.syntax().first_token()?.text() == "-" => {
                self.type_of(&unary.get_expr()?)
            }
            LuaExpr::CallExpr(call) => {
                Some(self.njin_function(call)?.name).filter(|name| name.starts_with("vec"))
            }
            LuaExpr::LiteralExpr(literal) => match literal.get_literal()? {
                LuaLiteralToken::String(_) => Some("string"),
                LuaLiteralToken::Bool(_) => Some("boolean"),
                LuaLiteralToken::Number(number) => {
                    Some(if number.is_int() { "integer" } else { "float" })
                }
                _ => None,
            },
            _ => None,
        }
    }

    fn call(&mut self, call: &LuaCallExpr) -> Option<()> {
        let function = self.njin_function(call)?;
        let arguments: Vec<LuaExpr> = call.get_args_list()?.get_args().collect();
        for (argument, parameter) in arguments.iter().zip(&function.parameters) {
            self.value(function, parameter, argument);
        }
        let may_be_more = arguments.last().is_some_and(|last| {
            matches!(last, LuaExpr::CallExpr(_)) || last.syntax().text() == "..."
        });
        if let Some(missing) = function
            .parameters
            .get(arguments.len())
            .filter(|parameter| {
                !parameter.is_optional && !may_be_more && parameter.kind != "function"
            })
        {
            let message = tr!(
                "lua-missing-argument",
                function = function.name,
                name = missing.label()
            );
            self.add("lua-missing-argument", call.get_range(), message, None);
        }
        if let (LuaExpr::CallExpr(held), "platformer_input") = (arguments.get(3)?, function.name) {
            let name = self.njin_function(held)?.name.strip_suffix("_held")?;
            let text = held.syntax().text().to_string();
            let fix = Fix::AlsoPressed(format!(
                "{} or {text}",
                text.replacen("_held", "_pressed", 1)
            ));
            self.add(
                "lua-short-hop",
                held.get_range(),
                tr!("lua-short-hop", name = format!("{name}_held")),
                Some(fix),
            );
        }
        Some(())
    }

    fn value(&mut self, function: &Function, parameter: &Parameter, value: &LuaExpr) {
        let Some(found) = self.type_of(value) else {
            return;
        };
        if !parameter.types().any(|wanted| {
            wanted == found
                || wanted == "any"
                || wanted == "number" && ["integer", "float"].contains(&found)
        }) {
            let code = if parameter.is_optional {
                "lua-ignored-argument"
            } else {
                "lua-wrong-argument"
            };
            let message = tr!(
                code,
                function = function.name,
                name = parameter.name,
                wanted = parameter.kind,
                found = found
            );
            self.add(code, value.get_range(), message, None);
        } else if let Some((name, known)) =
            string_in(value).zip(self.analysis.names_of(parameter.kind))
        {
            if !known.contains(&&*name) {
                let message = tr!(
                    &format!("script-unknown-{}", parameter.kind.to_lowercase()),
                    name = &name
                );
                self.add(
                    "lua-unknown-name",
                    value.get_range(),
                    message,
                    closest(&name, known).map(|spelling| Fix::Spell(format!("{spelling:?}"))),
                );
            }
        } else if let (LuaExpr::TableExpr(table), Some(fields)) =
            (value, reference::njin().table(parameter.kind))
        {
            self.options(function, fields, table);
        }
    }

    fn options(&mut self, function: &Function, fields: &[Parameter], table: &LuaTableExpr) {
        for field in table.get_fields().filter(|field| {
            field
                .syntax()
                .first_token()
                .is_some_and(|token| token.text() != "[")
        }) {
            let key = name_in(field.syntax());
            match (
                fields
                    .iter()
                    .find(|known| key.as_ref().is_some_and(|key| key.text() == known.name)),
                field.get_value_expr(),
            ) {
                (Some(parameter), Some(value)) => self.value(function, parameter, &value),
                _ => {
                    let known = fields.iter().map(|known| known.name);
                    let fix = key
                        .as_ref()
                        .and_then(|key| closest(key.text(), known.clone()))
                        .map(Fix::Spell);
                    let message = tr!(
                        "lua-ignored-key",
                        function = function.name,
                        keys = known.collect::<Vec<_>>().join(", ")
                    );
                    self.add(
                        "lua-ignored-key",
                        key.map_or(field.get_range(), |key| key.text_range()),
                        message,
                        fix,
                    );
                }
            }
        }
    }
}
