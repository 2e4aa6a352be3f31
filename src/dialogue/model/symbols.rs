//! Every place where a dialogue mentions a name: for finding uses, renaming, and copying what a
//! node depends on.

use super::condition::{Argument, Call, Condition, Value, member_of};
use super::names::Names;
use super::outline::{
    Branch, Choice, Cue, Definition, DefinitionKind, Index, ItemKind, Node, Operand, Outline, Run,
    Target, TimelineStep,
};
use super::revise::{Revision, each_item};
use super::wording::{Part, call_of};
use crate::document::ObjectId;
use crate::document::operation::measured;

/// Names of one kind must differ from one another.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Node,
    /// A variable, a constant or a branch.
    Value,
    Enum,
    /// A variant of the enum that has this name.
    Variant(String),
    Function,
    /// An event or a timeline.
    Event,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Symbol {
    pub kind: Kind,
    pub name: String,
}

/// One mention of a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Use {
    /// A node or a definition.
    pub declaration: ObjectId,
    /// An item or an option, or the declaration itself.
    pub element: ObjectId,
}

impl Definition {
    pub fn symbol(&self) -> Symbol {
        let kind = match self.kind {
            DefinitionKind::Variable { .. }
            | DefinitionKind::Constant { .. }
            | DefinitionKind::Branch(_) => Kind::Value,
            DefinitionKind::Enum(_) => Kind::Enum,
            DefinitionKind::Function(_) => Kind::Function,
            DefinitionKind::Event(_) | DefinitionKind::Timeline(_) => Kind::Event,
        };
        Symbol {
            kind,
            name: self.name.clone(),
        }
    }
}

impl Symbol {
    pub(crate) fn is_declared(&self, outline: &Outline) -> bool {
        let mut definitions = outline
            .definitions
            .iter()
            .chain(outline.nodes.iter().flat_map(|node| &node.variables));
        match &self.kind {
            Kind::Node => outline.node_named(&self.name).is_some(),
            Kind::Variant(owner) => definitions.any(|definition| {
                definition.name == *owner
                    && matches!(&definition.kind, DefinitionKind::Enum(all) if all.contains(&self.name))
            }),
            _ => definitions
                .any(|definition| definition.name == self.name && definition.symbol() == *self),
        }
    }

    /// In the order of the file, the definitions first. The declaration of the name is not among
    /// them.
    pub fn uses(&self, outline: &Outline) -> Vec<Use> {
        let names = Names::of(outline);
        let mut uses = Vec::new();
        let mut note = |declaration, element, kind: &Kind, name: &str| {
            uses.extend((name == self.name && *kind == self.kind).then_some(Use {
                declaration,
                element,
            }));
        };
        for definition in &outline.definitions {
            in_definition(
                &mut Definition::clone(definition),
                &names,
                &mut |id, kind, name| note(definition.id, id, kind, name),
            );
        }
        for node in &outline.nodes {
            in_node(&mut Node::clone(node), &names, &mut |id, kind, name| {
                note(node.id, id, kind, name);
            });
        }
        uses.dedup();
        uses
    }

    /// Every declaration that changes when this is called `new`.
    pub fn renamed(&self, outline: &Outline, new: &str) -> Revision {
        let names = Names::of(outline);
        let rename = &mut |_, kind: &Kind, name: &mut String| {
            if *name == self.name && *kind == self.kind {
                new.clone_into(name);
            }
        };
        let mut revision = Revision::new("dialogue-step-rename");
        for old in &outline.definitions {
            let mut definition = Definition::clone(old);
            in_definition(&mut definition, &names, rename);
            declared_by_definition(&mut definition, rename);
            revision
                .definitions
                .extend((definition != **old).then_some(definition));
        }
        for old in measured(0.1, &outline.nodes) {
            let mut node = Node::clone(old);
            in_node(&mut node, &names, rename);
            declared_by_node(&mut node, rename);
            revision.nodes.extend((node != **old).then_some(node));
        }
        revision
    }
}

/// Gets the item, option or declaration that mentions a name, and may change the name.
pub type Visit<'a> = dyn FnMut(ObjectId, &Kind, &mut String) + 'a;

/// Visits the names that a definition declares, where [`in_definition`] visits those that it uses.
pub(crate) fn declared_by_definition(definition: &mut Definition, visit: &mut Visit) {
    let id = definition.id;
    let kind = definition.symbol().kind;
    if let DefinitionKind::Enum(variants) = &mut definition.kind {
        for variant in variants.iter_mut() {
            visit(id, &Kind::Variant(definition.name.clone()), variant);
        }
    }
    visit(id, &kind, &mut definition.name);
}

pub(crate) fn declared_by_node(node: &mut Node, visit: &mut Visit) {
    visit(node.id, &Kind::Node, &mut node.name);
    for variable in &mut node.variables {
        declared_by_definition(std::sync::Arc::make_mut(variable), visit);
    }
    each_item(&mut node.items, &mut |item| {
        if let ItemKind::Branch { name, .. } = &mut item.kind {
            visit(item.id, &Kind::Value, name);
        }
    });
}

pub(crate) fn in_node(node: &mut Node, names: &Names, visit: &mut Visit) {
    for variable in &mut node.variables {
        in_definition(
            std::sync::Arc::make_mut(variable),
            names,
            &mut |_, kind, name| visit(node.id, kind, name),
        );
    }
    let mut walk = Walk {
        names,
        visit,
        at: node.id,
    };
    each_item(&mut node.items, &mut |item| {
        walk.at = item.id;
        match &mut item.kind {
            ItemKind::Speech(speech) => {
                for part in &mut speech.wording.parts {
                    if let Part::Placeholder(inner) = part {
                        walk.placeholder(inner);
                    }
                }
                walk.cues(&mut speech.cues);
                for (name, branch) in &mut speech.branches {
                    walk.name(Kind::Value, name);
                    walk.branch(branch);
                }
            }
            ItemKind::Choice(options) => walk.options(options),
            ItemKind::If { condition, .. } => walk.condition(condition),
            ItemKind::Assign { name, value } => {
                walk.name(Kind::Value, name);
                match value {
                    Operand::Value(value) => walk.value(value),
                    // A compiled file keeps only the spelling, so this may be a member or a plain
                    // string.
                    Operand::Name(other) if member_of(other).is_some() => walk.member(other),
                    Operand::Name(other) => walk.declared_value(other),
                }
            }
            ItemKind::Run(run) => walk.run(run),
            ItemKind::Branch { branch, .. } => walk.branch(branch),
            ItemKind::Unknown(_) => {}
        }
    });
    walk.at = node.id;
    walk.target(&mut node.next);
}

pub(crate) fn in_definition(definition: &mut Definition, names: &Names, visit: &mut Visit) {
    let mut walk = Walk {
        names,
        visit,
        at: definition.id,
    };
    match &mut definition.kind {
        DefinitionKind::Variable {
            type_name,
            value: Some(value),
        }
        | DefinitionKind::Constant {
            type_name, value, ..
        } => {
            if type_name != "String" {
                walk.value(value);
            }
            walk.type_name(type_name);
        }
        DefinitionKind::Variable {
            type_name,
            value: None,
        } => walk.type_name(type_name),
        DefinitionKind::Branch(branch) => walk.branch(branch),
        DefinitionKind::Enum(_) => {}
        DefinitionKind::Function(function) => {
            let parameters = function
                .parameters
                .iter_mut()
                .map(|parameter| &mut parameter.type_name);
            for type_name in parameters.chain(&mut function.returns) {
                walk.type_name(type_name);
            }
        }
        DefinitionKind::Event(event) => {
            for action in &mut event.actions {
                walk.call(action);
            }
        }
        DefinitionKind::Timeline(steps) => {
            for step in steps {
                if let TimelineStep::Run(run) = step {
                    walk.run(run);
                }
            }
        }
    }
}

struct Walk<'a, 'b> {
    names: &'a Names<'a>,
    visit: &'a mut Visit<'b>,
    at: ObjectId,
}

impl Walk<'_, '_> {
    fn name(&mut self, kind: Kind, name: &mut String) {
        (self.visit)(self.at, &kind, name);
    }

    fn declared_value(&mut self, name: &mut String) {
        if self.names.values.contains_key(&**name) {
            self.name(Kind::Value, name);
        }
    }

    fn type_name(&mut self, name: &mut String) {
        if !["String", "Number", "Boolean"].contains(&&**name) {
            self.name(Kind::Enum, name);
        }
    }

    fn value(&mut self, value: &mut Value) {
        if let Value::Text(text) = value {
            self.member(text);
        }
    }

    fn member(&mut self, text: &mut String) {
        let Some((owner, variant)) =
            member_of(text).filter(|(owner, _)| self.names.enums.contains_key(owner))
        else {
            return;
        };
        let mut owner = owner.to_owned();
        let mut variant = variant.to_owned();
        self.name(Kind::Variant(owner.clone()), &mut variant);
        self.name(Kind::Enum, &mut owner);
        *text = format!("{owner}.{variant}");
    }

    fn placeholder(&mut self, inner: &mut String) {
        let (kind, name, arguments) = match call_of(inner) {
            Some((function, arguments)) => (Kind::Function, function, Some(arguments)),
            None => (Kind::Value, inner.trim(), None),
        };
        let old: Vec<String> = [name]
            .iter()
            .chain(arguments.iter().flatten())
            .map(|word| (*word).to_owned())
            .collect();
        let mut new = old.clone();
        let is_call = arguments.is_some();
        self.name(kind, &mut new[0]);
        for argument in &mut new[1..] {
            self.declared_value(argument);
        }
        if new != old {
            *inner = if is_call {
                format!("{}({})", new[0], new[1..].join(", "))
            } else {
                new.remove(0)
            };
        }
    }

    fn call(&mut self, call: &mut Call) {
        self.name(Kind::Function, &mut call.name);
        self.arguments(&mut call.arguments);
    }

    fn arguments(&mut self, arguments: &mut [Argument]) {
        for argument in arguments {
            match argument {
                Argument::Value(_) => {}
                Argument::Name(name) => self.declared_value(name),
                Argument::Call(call) => self.call(call),
            }
        }
    }

    fn condition(&mut self, condition: &mut Condition) {
        let is_call = self.names.call_in(condition).is_some();
        match condition {
            Condition::Literal(value) => self.value(value),
            Condition::Name(name) => {
                self.name(if is_call { Kind::Function } else { Kind::Value }, name);
            }
            Condition::Call(call) => self.call(call),
            Condition::Not(inner) => self.condition(inner),
            Condition::Binary(left, _, right) => {
                self.condition(left);
                self.condition(right);
            }
        }
    }

    fn cues(&mut self, cues: &mut [Cue]) {
        for cue in cues {
            if let Some(name) = &mut cue.index_variable {
                self.name(Kind::Value, name);
            }
            if let Some(event) = &mut cue.event {
                self.name(Kind::Event, &mut event.name);
            }
            for action in &mut cue.actions {
                self.call(action);
            }
        }
    }

    fn run(&mut self, run: &mut Run) {
        self.name(Kind::Event, &mut run.name);
        self.arguments(&mut run.arguments);
        if let Some(Index::Variable(name)) = &mut run.index {
            self.name(Kind::Value, name);
        }
    }

    fn branch(&mut self, branch: &mut Branch) {
        let owner = branch
            .selector
            .as_deref()
            .map(|written| self.names.enum_selecting(written).to_owned());
        for case in &mut branch.cases {
            self.name(
                owner.clone().map_or(Kind::Value, Kind::Variant),
                &mut case.name,
            );
            self.cues(&mut case.cues);
        }
        if let Some(selector) = &mut branch.selector {
            self.name(
                if self.names.enums.contains_key(&**selector) {
                    Kind::Enum
                } else {
                    Kind::Value
                },
                selector,
            );
        }
    }

    fn target(&mut self, target: &mut Target) {
        if let Target::Node(name) = target {
            self.name(Kind::Node, name);
        }
    }

    fn options(&mut self, options: &mut [Choice]) {
        for option in options {
            self.at = option.id;
            if let Some(condition) = &mut option.condition {
                self.condition(condition);
            }
            self.target(&mut option.target);
            self.options(&mut option.nested);
        }
    }
}

/// Joins typed words in the way that names of this kind are written: `FarBank`, or `far_bank`.
pub(crate) fn as_name(typed: &str, kind: &Kind) -> String {
    let words = typed.split_whitespace();
    let capitalised = |word: &str| {
        word.chars()
            .take(1)
            .flat_map(char::to_uppercase)
            .chain(word.chars().skip(1))
            .collect::<String>()
    };
    match kind {
        Kind::Node | Kind::Enum | Kind::Event if words.clone().count() > 1 => {
            words.map(capitalised).collect()
        }
        _ => words.collect::<Vec<_>>().join("_"),
    }
}
