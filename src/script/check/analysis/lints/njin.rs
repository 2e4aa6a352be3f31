//! Calls that njin would refuse, or silently take otherwise than they read.

use emmylua_parser::{LuaSyntaxKind as Kind, LuaTokenKind as Sign};

use super::{Fix, Linter, closest};
use crate::script::check::analysis::program::{LIBRARY, Site};
use crate::script::check::analysis::syntax::Node;
use crate::stage::reference::{self, Function, Parameter};
use crate::tr;

impl Linter<'_> {
    fn njin_function(&self, call: Node) -> Option<&'static Function> {
        let name = self.global_of(call.parts().next().filter(|_| call.is_call())?)?;
        reference::njin().function(
            name.strip_prefix("njin.")
                .or(Some(name).filter(|name| name.starts_with("vec")))?,
        )
    }

    /// Two traps in what njin's getters give.
    pub(super) fn snapshot_member(&mut self, node: Node, site: Site) -> Option<()> {
        let owner = node.parts().next()?;
        let parent = node.parent()?;
        let program = &self.analysis.program;
        if program.mention(site).is_written
            && let Some(getter) = self.njin_function(owner)
            && getter.returns.starts_with("vec")
        {
            self.add(
                "lua-copy-written",
                node.bytes(),
                tr!("lua-copy-written", name = getter.name),
                None,
            );
        }
        let is_negated = parent.kind() == Kind::UnaryExpr && parent.sign() == Some(Sign::TkNot);
        if node.name()?.text() == "on_wall"
            && (is_negated || matches!(parent.kind(), Kind::IfStat | Kind::ElseIfClauseStat))
        {
            let is_scripts_member = self
                .sites_named("on_wall")
                .iter()
                .any(|site| site.file != LIBRARY && program.mention(*site).is_written);
            if !is_scripts_member {
                self.add(
                    "lua-always-true",
                    node.bytes(),
                    tr!("lua-always-true"),
                    None,
                );
            }
        }
        Some(())
    }

    /// The type of an expression, where that is plain to see.
    fn type_of(&self, expression: Node) -> Option<&'static str> {
        match (expression.kind(), expression.sign()) {
            _ if expression.is_table() => Some("table"),
            (Kind::ClosureExpr, _) => Some("function"),
            (Kind::UnaryExpr, Some(Sign::TkMinus)) => self.type_of(expression.parts().next()?),
            (Kind::LiteralExpr, Some(sign)) => match sign {
                Sign::TkString | Sign::TkLongString => Some("string"),
                Sign::TkTrue | Sign::TkFalse => Some("boolean"),
                Sign::TkInt => Some("integer"),
                Sign::TkFloat => Some("float"),
                _ => None,
            },
            _ => Some(self.njin_function(expression)?.name).filter(|name| name.starts_with("vec")),
        }
    }

    pub(super) fn call(&mut self, call: Node) -> Option<()> {
        let function = self.njin_function(call)?;
        let arguments = Vec::from_iter(call.arguments());
        for (&argument, parameter) in arguments.iter().zip(&function.parameters) {
            self.value(function, parameter, argument);
        }
        if let ("tr" | "trf", Some(&key)) = (function.name, arguments.first()) {
            self.text_key(key);
        }
        let may_be_more = arguments
            .last()
            .is_some_and(|last| last.is_call() || last.text() == "...");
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
            self.add("lua-missing-argument", call.bytes(), message, None);
        }
        if let (&held, "platformer_input") = (arguments.get(3)?, function.name) {
            let name = self.njin_function(held)?.name.strip_suffix("_held")?;
            let text = held.text();
            let fix = Fix::AlsoPressed(format!(
                "{} or {text}",
                text.replacen("_held", "_pressed", 1)
            ));
            self.add(
                "lua-short-hop",
                held.bytes(),
                tr!("lua-short-hop", name = format!("{name}_held")),
                Some(fix),
            );
        }
        Some(())
    }

    /// njin shows a key for which it has no text, which a game only finds out when it gets there.
    fn text_key(&mut self, argument: Node) -> Option<()> {
        let (analysis, key) = (self.analysis, argument.string()?);
        self.inquiries.get_mut().has_read_json = true;
        let texts = &analysis.texts;
        let message = match analysis.scene.languages.first() {
            None => tr!("lua-no-languages"),
            // A file that cannot be read has its own problem.
            Some(_) if texts.is_empty() || texts.contains_key(&*key) => return None,
            Some(file) => tr!("lua-unknown-text", name = &key, file = file),
        };
        let fix = closest(&key, texts.keys().map(String::as_str))
            .map(|spelling| Fix::Spell(format!("{spelling:?}")));
        self.add("lua-unknown-text", argument.bytes(), message, fix);
        Some(())
    }

    fn value(&mut self, function: &Function, parameter: &Parameter, value: Node) {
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
            self.add(code, value.bytes(), message, None);
        } else if let Some(name) = value.string()
            && let Some(known) = self.analysis.names_of(parameter.kind)
        {
            // Clips are named in sprite sheets too.
            self.inquiries.get_mut().has_read_json |= parameter.kind == "Clip";
            if !known.contains(&&*name) {
                let message = tr!(
                    &format!("script-unknown-{}", parameter.kind.to_lowercase()),
                    name = &name
                );
                self.add(
                    "lua-unknown-name",
                    value.bytes(),
                    message,
                    closest(&name, known).map(|spelling| Fix::Spell(format!("{spelling:?}"))),
                );
            }
        } else if value.is_table()
            && let Some(fields) = reference::njin().table(parameter.kind)
        {
            self.options(function, fields, value);
        }
    }

    fn options(&mut self, function: &Function, fields: &[Parameter], table: Node) {
        let has_plain_key = |field: &Node| field.sign() != Some(Sign::TkLeftBracket);
        for field in table.parts().filter(has_plain_key) {
            let key = field.name();
            let is_meant = |known: &&Parameter| key.is_some_and(|key| key.text() == known.name);
            match (fields.iter().find(is_meant), field.parts().last()) {
                (Some(parameter), Some(value)) => self.value(function, parameter, value),
                _ => {
                    let known = fields.iter().map(|known| known.name);
                    let fix = key
                        .and_then(|key| closest(key.text(), known.clone()))
                        .map(Fix::Spell);
                    let message = tr!(
                        "lua-ignored-key",
                        function = function.name,
                        keys = known.collect::<Vec<_>>().join(", ")
                    );
                    self.add(
                        "lua-ignored-key",
                        key.unwrap_or(field).bytes(),
                        message,
                        fix,
                    );
                }
            }
        }
    }
}
