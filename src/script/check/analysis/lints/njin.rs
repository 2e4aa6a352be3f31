//! Calls that njin would refuse, or silently take otherwise than they read.

use emmylua_parser::{
    LuaAstNode, LuaCallExpr, LuaExpr, LuaLiteralToken, LuaSyntaxKind as Kind, LuaSyntaxNode,
    LuaTableExpr,
};

use super::{Fix, Linter, closest};
use crate::script::check::analysis::program::LIBRARY;
use crate::script::check::analysis::syntax::{bytes_of, kind_of, name_in, string_in};
use crate::stage::reference::{self, Function, Parameter};
use crate::tr;

impl Linter<'_> {
    fn njin_function(&self, call: &LuaCallExpr) -> Option<&'static Function> {
        let name = self.global_of(call.get_prefix_expr()?.syntax())?;
        reference::njin().function(
            name.strip_prefix("njin.")
                .or(Some(name).filter(|name| name.starts_with("vec")))?,
        )
    }

    /// Two traps in what njin's getters give.
    pub(super) fn snapshot_member(&mut self, node: &LuaSyntaxNode) -> Option<()> {
        let owner = node.first_child()?;
        let parent = node.parent()?;
        let program = &self.analysis.program;
        let is_written = program.mention(self.site_of(node)?).is_written;
        let getter = LuaCallExpr::cast(owner).and_then(|call| self.njin_function(&call));
        if let Some(getter) =
            getter.filter(|getter| is_written && getter.returns.starts_with("vec"))
        {
            self.add(
                "lua-copy-written",
                bytes_of(node.text_range()),
                tr!("lua-copy-written", name = getter.name),
                None,
            );
        }
        let is_negated =
            kind_of(&parent) == Kind::UnaryExpr && parent.first_token()?.text() == "not";
        if name_in(node)?.text() == "on_wall"
            && (is_negated || matches!(kind_of(&parent), Kind::IfStat | Kind::ElseIfClauseStat))
        {
            let is_scripts_member = program
                .sites_named("on_wall")
                .iter()
                .any(|site| site.file != LIBRARY && program.mention(*site).is_written);
            if !is_scripts_member {
                self.add(
                    "lua-always-true",
                    bytes_of(node.text_range()),
                    tr!("lua-always-true"),
                    None,
                );
            }
        }
        Some(())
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

    pub(super) fn call(&mut self, call: &LuaCallExpr) -> Option<()> {
        let function = self.njin_function(call)?;
        let arguments: Vec<LuaExpr> = call.get_args_list()?.get_args().collect();
        for (argument, parameter) in arguments.iter().zip(&function.parameters) {
            self.value(function, parameter, argument);
        }
        if let ("tr" | "trf", Some(key)) = (function.name, arguments.first()) {
            self.text_key(key);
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
            self.add(
                "lua-missing-argument",
                bytes_of(call.get_range()),
                message,
                None,
            );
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
                bytes_of(held.get_range()),
                tr!("lua-short-hop", name = format!("{name}_held")),
                Some(fix),
            );
        }
        Some(())
    }

    /// njin shows a key for which it has no text, which a game only finds out when it gets there.
    fn text_key(&mut self, argument: &LuaExpr) -> Option<()> {
        let (analysis, key) = (self.analysis, string_in(argument)?);
        let texts = &analysis.texts;
        let message = match analysis.scene.languages.first() {
            None => tr!("lua-no-languages"),
            // A file that cannot be read has its own problem.
            Some(_) if texts.is_empty() || texts.contains_key(&*key) => return None,
            Some(file) => tr!("lua-unknown-text", name = &key, file = file),
        };
        let fix = closest(&key, texts.keys().map(String::as_str))
            .map(|spelling| Fix::Spell(format!("{spelling:?}")));
        self.add(
            "lua-unknown-text",
            bytes_of(argument.get_range()),
            message,
            fix,
        );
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
            self.add(code, bytes_of(value.get_range()), message, None);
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
                    bytes_of(value.get_range()),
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
                        bytes_of(key.map_or(field.get_range(), |key| key.text_range())),
                        message,
                        fix,
                    );
                }
            }
        }
    }
}
