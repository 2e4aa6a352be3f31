//! Parts of an outline as Mortar source, indented with tabs. What source cannot say comes out as a
//! syntax error or is left out, so whoever stores the result reads it back first.

use std::fmt::Write as _;

use crate::dialogue::model::condition::{Call, Value, member_of};
use crate::dialogue::model::outline::{
    Branch, Choice, Cue, Definition, DefinitionKind, Element, Index, Item, ItemKind, Node, Operand,
    Run, TimelineStep,
};
use crate::dialogue::model::strings::{literal, quoted};
use crate::document::ObjectId;

#[derive(Default)]
pub struct Printed {
    pub text: String,
    /// From each byte on, the node, item, option or definition that the words belong to.
    owners: Vec<(usize, ObjectId)>,
    depth: usize,
}

macro_rules! put {
    ($out:expr, $($argument:tt)+) => {{
        let _ = write!($out.text, $($argument)+);
    }};
}

impl Printed {
    pub fn node(node: &Node) -> Self {
        let mut out = Self::default();
        out.mark_owner(node.id);
        put!(out, "node {} ", node.name);
        out.block(node.id, &node.items);
        if let Some(next) = node.next.node() {
            put!(out, " -> {next}");
        }
        out
    }

    pub(crate) fn element(element: Element) -> Self {
        let mut out = Self::default();
        match element {
            Element::Item(item) => out.item(item),
            Element::Choice(option) => out.option(option),
        }
        out
    }

    pub fn definition(Definition { id, name, kind }: &Definition) -> Self {
        let mut out = Self::default();
        out.mark_owner(*id);
        match kind {
            DefinitionKind::Variable {
                type_name,
                value: None,
            } => put!(out, "let {name}: {}", spelled(type_name)),
            DefinitionKind::Variable {
                type_name,
                value: Some(value),
            } => {
                put!(
                    out,
                    "let {name}: {} = {}",
                    spelled(type_name),
                    typed_value(value, type_name)
                );
            }
            DefinitionKind::Constant {
                type_name,
                value,
                is_public,
            } => {
                let public = if *is_public { "pub " } else { "" };
                put!(
                    out,
                    "{public}const {name}: {} = {}",
                    spelled(type_name),
                    typed_value(value, type_name)
                );
            }
            DefinitionKind::Branch(branch) => {
                put!(out, "let {name}: ");
                out.branch(*id, branch);
            }
            DefinitionKind::Enum(variants) => {
                put!(out, "enum {name} ");
                out.list(*id, ["{", ",", "}"], variants, |out, variant| {
                    put!(out, "{variant}");
                });
            }
            DefinitionKind::Function(function) => {
                let parameters = function.parameters.iter().map(|parameter| {
                    format!("{}: {}", parameter.name, spelled(&parameter.type_name))
                });
                put!(
                    out,
                    "fn {name}({})",
                    parameters.collect::<Vec<_>>().join(", ")
                );
                if let Some(returns) = &function.returns {
                    put!(out, " -> {}", spelled(returns));
                }
            }
            DefinitionKind::Event(event) => {
                let fields = [
                    event.index.map(|index| format!("index: {index}")),
                    Some(format!("action: {}", chain(&event.actions))),
                    event
                        .duration_seconds
                        .map(|seconds| format!("duration: {seconds}")),
                ];
                put!(out, "event {name} ");
                out.list(
                    *id,
                    ["{", "", "}"],
                    fields.iter().flatten(),
                    |out, field| put!(out, "{field}"),
                );
            }
            DefinitionKind::Timeline(steps) => {
                put!(out, "timeline {name} ");
                out.list(*id, ["{", "", "}"], steps, |out, step| match step {
                    TimelineStep::Wait { seconds } => put!(out, "wait {seconds}"),
                    TimelineStep::Run(step) => put!(out, "{}", run(step)),
                });
            }
        }
        out
    }

    pub(crate) fn owner_at(&self, byte: usize) -> ObjectId {
        self.owners[self.owners.partition_point(|(start, _)| *start <= byte) - 1].1
    }

    fn mark_owner(&mut self, id: ObjectId) {
        self.owners.push((self.text.len(), id));
    }

    fn new_line(&mut self) {
        put!(self, "\n{}", "\t".repeat(self.depth));
    }

    /// An entry a line, between brackets that belong to `owner`.
    fn list<T>(
        &mut self,
        owner: ObjectId,
        [open, separator, close]: [&str; 3],
        entries: impl IntoIterator<Item = T>,
        mut print: impl FnMut(&mut Self, T),
    ) {
        self.text += open;
        self.depth += 1;
        for (index, entry) in entries.into_iter().enumerate() {
            self.text += if index > 0 { separator } else { "" };
            self.new_line();
            print(self, entry);
        }
        self.depth -= 1;
        self.new_line();
        self.mark_owner(owner);
        self.text += close;
    }

    fn block(&mut self, owner: ObjectId, items: &[Item]) {
        self.list(owner, ["{", "", "}"], items, Self::item);
    }

    fn item(&mut self, Item { id, kind }: &Item) {
        self.mark_owner(*id);
        match kind {
            ItemKind::Speech(speech) => {
                put!(
                    self,
                    "{}: {}",
                    if speech.is_line { "line" } else { "text" },
                    literal(&speech.wording)
                );
                if !speech.cues.is_empty() {
                    self.new_line();
                    self.text += "with ";
                }
                match &speech.cues[..] {
                    [] => {}
                    [only] if only.event.is_some() => self.text += &cue(only),
                    cues => {
                        self.text += "events: ";
                        self.list(*id, ["[", "", "]"], cues, |out, entry| {
                            out.text += &cue(entry);
                        });
                    }
                }
            }
            ItemKind::Choice(options) => {
                self.text += "choice: ";
                self.options(*id, options);
            }
            ItemKind::If {
                condition,
                then,
                otherwise,
            } => {
                put!(self, "if {condition} ");
                self.block(*id, then);
                if !otherwise.is_empty() {
                    self.text += " else ";
                    self.block(*id, otherwise);
                }
            }
            ItemKind::Assign { name, value } => put!(self, "{name} = {}", operand(value)),
            ItemKind::Run(step) => self.text += &run(step),
            ItemKind::Branch { name, branch } => {
                put!(self, "{name}: ");
                self.branch(*id, branch);
            }
            ItemKind::Unknown(source) => self.text += source,
        }
    }

    fn options(&mut self, owner: ObjectId, options: &[Choice]) {
        self.list(owner, ["[", ",", "]"], options, Self::option);
    }

    fn option(&mut self, option: &Choice) {
        self.mark_owner(option.id);
        self.text += &quoted(&option.text);
        if let Some(condition) = &option.condition {
            put!(self, " when {condition}");
        }
        self.text += " -> ";
        match option.nested.is_empty() {
            true => self.text += option.target.word(),
            false => self.options(option.id, &option.nested),
        }
    }

    fn branch(&mut self, owner: ObjectId, branch: &Branch) {
        put!(
            self,
            "branch{} ",
            branch
                .selector
                .as_ref()
                .map(|name| format!("<{name}>"))
                .unwrap_or_default()
        );
        self.list(owner, ["[", ",", "]"], &branch.cases, |out, case| {
            put!(out, "{}, {}", case.name, quoted(&case.text));
            if !case.cues.is_empty() {
                put!(
                    out,
                    ", events: [{}]",
                    case.cues.iter().map(cue).collect::<Vec<_>>().join(", ")
                );
            }
        });
    }
}

fn spelled(type_name: &str) -> &str {
    if type_name == "Boolean" {
        "Bool"
    } else {
        type_name
    }
}

fn typed_value(value: &Value, type_name: &str) -> String {
    match value {
        Value::Text(text) if type_name == "String" || member_of(text).is_none() => quoted(text),
        other => other.to_string(),
    }
}

/// A member and a string that is spelled like it compile to the same, so the look of the text may
/// decide.
pub(crate) fn operand(operand: &Operand) -> String {
    match operand {
        Operand::Name(name) => name.clone(),
        Operand::Value(Value::Text(text)) if !text.starts_with(char::is_uppercase) => quoted(text),
        Operand::Value(value) => typed_value(value, ""),
    }
}

fn chain(actions: &[Call]) -> String {
    actions
        .iter()
        .map(Call::to_string)
        .collect::<Vec<_>>()
        .join(".")
}

pub fn run(run: &Run) -> String {
    let call = Call {
        name: run.name.clone(),
        arguments: run.arguments.clone(),
    };
    let call = if call.arguments.is_empty() {
        call.name
    } else {
        call.to_string()
    };
    let index = run
        .index
        .as_ref()
        .map(|index| format!(" with {index}"))
        .unwrap_or_default();
    format!(
        "{}run {call}{index}",
        if run.ignores_duration { "now " } else { "" }
    )
}

fn cue(cue: &Cue) -> String {
    let index = cue
        .index_variable
        .clone()
        .map(Index::Variable)
        .or(cue.index.map(Index::Value));
    match (cue.event.clone(), index) {
        (Some(event), None) if event.arguments.is_empty() => event.name,
        (Some(Call { name, arguments }), index) => run(&Run {
            name,
            arguments,
            index,
            ..Run::default()
        }),
        (None, index) => format!(
            "{}, {}",
            index.unwrap_or(Index::Value(0.0)),
            chain(&cue.actions)
        ),
    }
}
