//! Duplicates, names that lead nowhere, types that do not fit, and cues that never fire. A variable
//! that is not declared is no fault: the game may supply it.

use foldhash::{HashSet, HashSetExt};

use super::Finding;
use crate::dialogue::model::condition::{Argument, Call, Condition, Value, member_of};
use crate::dialogue::model::names::Names;
use crate::dialogue::model::outline::{
    Branch, Cue, Definition, DefinitionKind, Element, Index, ItemKind, Node, Operand, Run,
    TimelineStep,
};
use crate::dialogue::model::wording::{Part, call_of};
use crate::document::{ObjectId, Severity};
use crate::tr;

struct Checker<'a> {
    names: &'a Names<'a>,
    at: ObjectId,
    found: Vec<Finding>,
}

pub(super) fn of(names: &Names) -> Vec<Finding> {
    let mut checker = Checker {
        names,
        at: ObjectId::loaded(0),
        found: Vec::new(),
    };
    let mut symbols = HashSet::new();
    let mut nodes = HashSet::new();
    for definition in &names.outline.definitions {
        checker.definition(definition);
        if !symbols.insert(definition.symbol()) {
            checker.warn(
                "mortar-duplicate",
                tr!("dialogue-duplicate-name", name = &definition.name),
            );
        }
    }
    for node in &names.outline.nodes {
        checker.node(node);
        if !nodes.insert(&node.name) {
            checker.at = node.id;
            checker.error(
                "mortar-duplicate-node",
                tr!("dialogue-duplicate-node", name = &node.name),
            );
        }
    }
    checker.found
}

impl<'a> Checker<'a> {
    fn error(&mut self, code: &'static str, message: String) {
        self.found.push(Finding {
            severity: Severity::Error,
            code,
            message,
            at: self.at,
        });
    }

    fn warn(&mut self, code: &'static str, message: String) {
        self.found.push(Finding {
            severity: Severity::Warning,
            code,
            message,
            at: self.at,
        });
    }

    fn definition(&mut self, definition: &Definition) {
        self.at = definition.id;
        match &definition.kind {
            DefinitionKind::Variable {
                type_name,
                value: Some(value),
            }
            | DefinitionKind::Constant {
                type_name, value, ..
            } => {
                self.type_name(type_name);
                self.fits(&definition.name, type_name, value);
            }
            DefinitionKind::Variable {
                type_name,
                value: None,
            } => self.type_name(type_name),
            DefinitionKind::Branch(branch) => self.branch(branch),
            DefinitionKind::Enum(variants) => self.all_differ(variants.iter()),
            DefinitionKind::Function(function) => {
                self.all_differ(function.parameters.iter().map(|parameter| &parameter.name));
                let types = function
                    .parameters
                    .iter()
                    .map(|parameter| &parameter.type_name);
                for type_name in types.chain(&function.returns) {
                    self.type_name(type_name);
                }
            }
            DefinitionKind::Event(event) => {
                for action in &event.actions {
                    self.call(action);
                }
            }
            DefinitionKind::Timeline(steps) => {
                for step in steps {
                    if let TimelineStep::Run(run) = step {
                        self.run(run);
                    }
                }
            }
        }
    }

    fn node(&mut self, node: &Node) {
        for variable in &node.variables {
            self.definition(variable);
        }
        for (exit, target) in node.exits() {
            if let Some(name) = target.node().filter(|name| self.names.node(name).is_none()) {
                self.at = exit;
                self.error(
                    "mortar-missing-node",
                    tr!("dialogue-missing-node", name = name),
                );
            }
        }
        for element in node.elements().into_iter().map(|found| found.element) {
            self.at = element.id();
            let kind = match element {
                Element::Item(item) => &item.kind,
                Element::Choice(option) => {
                    if let Some(condition) = &option.condition {
                        self.test(condition);
                    }
                    continue;
                }
            };
            match kind {
                ItemKind::Speech(speech) => {
                    let mut has_placeholder = false;
                    for part in &speech.wording.parts {
                        let Part::Placeholder(inner) = part else {
                            continue;
                        };
                        has_placeholder = true;
                        if let Some((name, arguments)) = call_of(inner) {
                            self.call(&Call {
                                name: name.to_owned(),
                                arguments: vec![Argument::Name(String::new()); arguments.len()],
                            });
                        }
                    }
                    // Past the written characters an index counts those of the filled text, whose
                    // length nobody knows yet.
                    self.cues(
                        &speech.cues,
                        (!has_placeholder && !speech.cues.is_empty())
                            .then(|| speech.wording.counted().len()),
                    );
                }
                ItemKind::If { condition, .. } => self.test(condition),
                ItemKind::Assign { name, value } => self.assignment(name, value),
                ItemKind::Run(run) => self.run(run),
                ItemKind::Branch { branch, .. } => self.branch(branch),
                ItemKind::Unknown(kind) => self.warn(
                    "mortared-unknown-item",
                    tr!("dialogue-unknown-item", kind = kind),
                ),
                ItemKind::Choice(_) => {}
            }
        }
    }

    fn all_differ<'n>(&mut self, names: impl Iterator<Item = &'n String>) {
        let mut seen = HashSet::new();
        for name in names.filter(|name| !seen.insert(*name)) {
            self.warn(
                "mortar-duplicate",
                tr!("dialogue-duplicate-name", name = name),
            );
        }
    }

    fn is_type(&self, name: &str) -> bool {
        ["String", "Number", "Boolean", "Bool"].contains(&name)
            || self.names.enums.contains_key(name)
    }

    fn type_name(&mut self, name: &str) {
        if !self.is_type(name) {
            self.warn("mortar-type", tr!("dialogue-unknown-type", name = name));
        }
    }

    fn type_of_value(&mut self, value: &Value) -> &'a str {
        let Value::Text(text) = value else {
            return if matches!(value, Value::Bool(_)) {
                "Boolean"
            } else {
                "Number"
            };
        };
        let member = member_of(text)
            .and_then(|(owner, variant)| Some((self.names.enums.get_key_value(owner)?, variant)));
        let Some(((owner, variants), variant)) = member else {
            return "String";
        };
        if !variants.iter().any(|declared| declared == variant) {
            self.error(
                "mortar-type",
                tr!("dialogue-unknown-variant", name = variant, owner = *owner),
            );
        }
        owner
    }

    fn expect(&mut self, what: &str, wanted: &str, found: &str) {
        let [wanted, found] =
            [wanted, found].map(|name| if name == "Bool" { "Boolean" } else { name });
        // A member is held as a string.
        let is_member_as_string = wanted == "String" && self.names.enums.contains_key(found);
        if wanted != found && !is_member_as_string && self.is_type(wanted) && self.is_type(found) {
            self.error(
                "mortar-type",
                tr!(
                    "dialogue-wrong-type",
                    what = what,
                    wanted = wanted,
                    found = found
                ),
            );
        }
    }

    fn fits(&mut self, name: &str, wanted: &str, value: &Value) {
        let found = self.type_of_value(value);
        self.expect(name, wanted, found);
    }

    fn variable_is(&mut self, name: &str, wanted: &str) {
        if let Some(declared) = self.names.values.get(name) {
            self.expect(name, wanted, declared.type_name);
        }
    }

    fn assignment(&mut self, name: &str, operand: &Operand) {
        let Some(declared) = self.names.values.get(name) else {
            return;
        };
        if declared.is_constant {
            self.error("mortar-type", tr!("dialogue-assigns-constant", name = name));
        }
        match operand {
            // A compiled file cannot tell the string "7" from the number.
            Operand::Value(_)
                if declared.type_name == "String"
                    && !matches!(operand, Operand::Value(Value::Text(_))) =>
            {
                self.warn(
                    "mortar-type",
                    tr!("dialogue-string-gets-other", name = name),
                );
            }
            Operand::Value(value) => self.fits(name, declared.type_name, value),
            Operand::Name(other) => match self.names.values.get(&**other) {
                Some(source) => self.expect(name, declared.type_name, source.type_name),
                None if member_of(other).is_some() => {
                    self.fits(name, declared.type_name, &Value::Text(other.clone()));
                }
                None => {}
            },
        }
    }

    fn call(&mut self, call: &Call) {
        let Some(function) = self.names.functions.get(&*call.name) else {
            return self.error(
                "mortar-missing-function",
                tr!("dialogue-missing-function", name = &call.name),
            );
        };
        let wanted = function.parameters.len();
        let found = call.arguments.len();
        if wanted != found {
            self.error(
                "mortar-argument-count",
                tr!(
                    "dialogue-argument-count",
                    name = &call.name,
                    wanted = wanted,
                    found = found
                ),
            );
        }
        for (parameter, argument) in function.parameters.iter().zip(&call.arguments) {
            match argument {
                // A compiled file keeps only the spelling, so its text may have been a name, and
                // its number a string.
                Argument::Value(Value::Text(text))
                    if crate::dialogue::model::condition::is_name(text) => {}
                Argument::Value(_) if parameter.type_name == "String" => {}
                Argument::Value(value) => self.fits(&parameter.name, &parameter.type_name, value),
                Argument::Call(inner) => self.call(inner),
                Argument::Name(_) => {}
            }
        }
    }

    /// `None` where only the game knows.
    fn type_of(&mut self, condition: &Condition) -> Option<&'a str> {
        if let Some(call) = self.names.call_in(condition) {
            self.call(&call);
            return self.names.functions.get(&*call.name)?.returns.as_deref();
        }
        match condition {
            Condition::Literal(Value::Text(text))
                if member_of(text).is_some_and(|(owner, _)| !self.is_type(owner)) =>
            {
                return None;
            }
            Condition::Literal(value) => return Some(self.type_of_value(value)),
            Condition::Name(name) => {
                return self
                    .names
                    .values
                    .get(&**name)
                    .map(|declared| declared.type_name);
            }
            Condition::Call(_) => {}
            Condition::Not(inner) => self.test(inner),
            Condition::Binary(left, operator, right) if operator == "&&" || operator == "||" => {
                for side in &[left, right] {
                    self.test(side);
                }
            }
            Condition::Binary(left, operator, right) => {
                match (self.type_of(left), self.type_of(right)) {
                    (Some(left_type), Some(other)) if operator == "==" || operator == "!=" => {
                        self.expect(&right.to_string(), left_type, other);
                    }
                    _ if operator == "==" || operator == "!=" => {}
                    (left_type, other) => {
                        for (side, found) in [(left, left_type), (right, other)] {
                            if let Some(found) = found {
                                self.expect(&side.to_string(), "Number", found);
                            }
                        }
                    }
                }
            }
        }
        Some("Boolean")
    }

    fn test(&mut self, condition: &Condition) {
        // The result of a call counts as true if it is not zero or empty.
        if let Some(found) = self
            .type_of(condition)
            .filter(|_| self.names.call_in(condition).is_none())
        {
            self.expect(&condition.to_string(), "Boolean", found);
        }
    }

    fn cues(&mut self, cues: &[Cue], length: Option<usize>) {
        for cue in cues {
            for action in &cue.actions {
                self.call(action);
            }
            if let Some(name) = &cue.index_variable {
                self.variable_is(name, "Number");
            }
            let index = self.names.resolve(cue).0;
            if let Some(length) =
                length.filter(|&length| index > length as f64 && cue.index_variable.is_none())
            {
                self.warn(
                    "mortar-cue-past-end",
                    tr!(
                        "dialogue-cue-past-end",
                        cue = cue.to_string(),
                        index = index,
                        length = length
                    ),
                );
            }
        }
    }

    fn run(&mut self, run: &Run) {
        if !self.names.events.contains_key(&*run.name)
            && !self.names.timelines.contains_key(&*run.name)
        {
            self.error(
                "mortar-missing-event",
                tr!("dialogue-missing-event", name = &run.name),
            );
        }
        if let Some(Index::Variable(name)) = &run.index {
            self.variable_is(name, "Number");
        }
    }

    fn branch(&mut self, branch: &Branch) {
        self.all_differ(branch.cases.iter().map(|case| &case.name));
        let owner = branch
            .selector
            .as_deref()
            .map(|written| self.names.enum_selecting(written));
        for case in &branch.cases {
            self.cues(&case.cues, Some(case.text.chars().count()));
            match owner {
                Some(owner) if self.names.enums.contains_key(owner) => {
                    self.type_of_value(&Value::Text(format!("{owner}.{}", case.name)));
                }
                Some(_) => {}
                None => self.variable_is(&case.name, "Boolean"),
            }
        }
    }
}
