//! What each name in a dialogue stands for.

use std::cell::OnceCell;
use std::hash::BuildHasher;
use std::sync::Arc;

use foldhash::fast::FixedState;
use foldhash::{HashMap, HashMapExt};
use hashbrown::HashTable;

use super::condition::{Call, Condition, Value};
use super::outline::{Branch, Cue, DefinitionKind, Event, Function, Node, Outline, TimelineStep};
use super::wording::{Part, Wording, call_of};
use crate::document::shared_list::SharedList;

pub struct Names<'a> {
    pub outline: &'a Outline,
    /// Variables and constants, which share their names.
    pub values: HashMap<&'a str, Declared<'a>>,
    pub branches: HashMap<&'a str, &'a Branch>,
    pub enums: HashMap<&'a str, &'a [String]>,
    pub functions: HashMap<&'a str, &'a Function>,
    pub events: HashMap<&'a str, &'a Event>,
    pub timelines: HashMap<&'a str, &'a [TimelineStep]>,
    nodes: OnceCell<NodeIndex>,
}

/// Finds nodes by name. It holds for any list that has the same names in the same order.
#[derive(Clone, Default)]
pub(crate) struct NodeIndex(HashTable<usize>);

fn hash(name: &str) -> u64 {
    FixedState::default().hash_one(name)
}

impl NodeIndex {
    pub fn of(nodes: &SharedList<Arc<Node>>) -> Self {
        let mut indices: HashTable<usize> = HashTable::with_capacity(nodes.len());
        for (index, node) in nodes.iter().enumerate() {
            let is_same = |other: &usize| nodes[*other].name == node.name;
            // Of two nodes with one name the first counts, as in the game.
            indices
                .entry(hash(&node.name), is_same, |other| hash(&nodes[*other].name))
                .or_insert(index);
        }
        Self(indices)
    }

    pub fn find(&self, name: &str, nodes: &SharedList<Arc<Node>>) -> Option<usize> {
        let found = self.0.find(hash(name), |index| nodes[*index].name == name);
        found.copied()
    }
}

#[derive(Clone, Copy)]
pub struct Declared<'a> {
    pub type_name: &'a str,
    pub value: Option<&'a Value>,
    pub is_constant: bool,
}

impl<'a> Names<'a> {
    pub fn of(outline: &'a Outline) -> Self {
        let mut names = Self {
            outline,
            values: HashMap::new(),
            branches: HashMap::new(),
            enums: HashMap::new(),
            functions: HashMap::new(),
            events: HashMap::new(),
            timelines: HashMap::new(),
            nodes: OnceCell::new(),
        };
        for definition in outline.node_variables.iter().chain(&outline.definitions) {
            let name = definition.name.as_str();
            match &definition.kind {
                DefinitionKind::Variable { type_name, value } => {
                    names.values.insert(
                        name,
                        Declared {
                            type_name,
                            value: value.as_ref(),
                            is_constant: false,
                        },
                    );
                }
                DefinitionKind::Constant {
                    type_name, value, ..
                } => {
                    names.values.insert(
                        name,
                        Declared {
                            type_name,
                            value: Some(value),
                            is_constant: true,
                        },
                    );
                }
                DefinitionKind::Branch(branch) => {
                    names.branches.insert(name, branch);
                }
                DefinitionKind::Enum(variants) => {
                    names.enums.insert(name, variants);
                }
                DefinitionKind::Function(function) => {
                    names.functions.insert(name, function);
                }
                DefinitionKind::Event(event) => {
                    names.events.insert(name, event);
                }
                DefinitionKind::Timeline(steps) => {
                    names.timelines.insert(name, steps);
                }
            }
        }
        names
    }

    /// The node that a jump to `name` reaches, by its index in the outline.
    pub fn node(&self, name: &str) -> Option<usize> {
        let nodes = &self.outline.nodes;
        let index = self.nodes.get_or_init(|| NodeIndex::of(nodes));
        index.find(name, nodes)
    }

    pub(crate) fn default_of(&self, type_name: &str) -> Value {
        match type_name {
            "Number" => Value::Number(0.0),
            "Bool" | "Boolean" => Value::Bool(false),
            _ => Value::Text(
                self.members(type_name)
                    .into_iter()
                    .next()
                    .unwrap_or_default(),
            ),
        }
    }

    /// The members of an enum, each as `Enum.member`. Other types have none.
    pub fn members(&self, type_name: &str) -> Vec<String> {
        let variants = self.enums.get(type_name).copied().unwrap_or_default();
        variants
            .iter()
            .map(|variant| format!("{type_name}.{variant}"))
            .collect()
    }

    /// What a variable or a constant holds when the dialogue starts.
    pub(crate) fn initial(&self, name: &str) -> Option<Value> {
        let declared = self.values.get(name)?;
        Some(
            declared
                .value
                .cloned()
                .unwrap_or_else(|| self.default_of(declared.type_name)),
        )
    }

    /// What a text says once the writer has changed it to `typed`. Typing a declared name in braces
    /// makes it fill its placeholders in. Braces that were there before may be the game's to fill,
    /// so they do not.
    pub(crate) fn retyped(&self, old: &Wording, typed: &str) -> Wording {
        let filled = Wording::from_typed(typed, true);
        let before = Wording::from_typed(&old.typed(), true);
        let is_new_and_declared = |part: &Part| {
            matches!(part, Part::Placeholder(inner) if self.can_fill(inner))
                && !before.parts.contains(part)
        };
        if old.is_interpolated || filled.parts.iter().any(is_new_and_declared) {
            filled
        } else {
            Wording::plain(typed)
        }
    }

    /// Whether what stands between the braces of a placeholder is declared.
    pub(crate) fn can_fill(&self, inner: &str) -> bool {
        match call_of(inner) {
            Some((function, _)) => self.functions.contains_key(function),
            None => {
                self.values.contains_key(inner.trim()) || self.branches.contains_key(inner.trim())
            }
        }
    }

    /// The function that an operand calls. A bare name may be one, as in `when has_pass`.
    pub(crate) fn call_in(&self, operand: &Condition) -> Option<Call> {
        match operand {
            Condition::Call(call) => Some(call.clone()),
            Condition::Name(name)
                if self.functions.contains_key(&**name) && !self.values.contains_key(&**name) =>
            {
                Some(Call {
                    name: name.clone(),
                    arguments: Vec::new(),
                })
            }
            _ => None,
        }
    }

    /// The variable that picks a case. `branch<Mood>` names the enum, and means the one variable of
    /// that type.
    pub(crate) fn selector(&self, written: &'a str) -> &'a str {
        if self.values.contains_key(written) {
            return written;
        }
        let of_that_type = self
            .values
            .iter()
            .filter(|(_, declared)| declared.type_name == written);
        of_that_type.map(|(name, _)| *name).min().unwrap_or(written)
    }

    /// The enum whose variants name the cases of `branch<written>`.
    pub(crate) fn enum_selecting<'b>(&'b self, written: &'b str) -> &'b str {
        self.values
            .get(written)
            .map_or(written, |declared| declared.type_name)
    }

    /// A cue that does the same with no named event.
    pub(crate) fn inlined(&self, cue: &Cue) -> Cue {
        let (index, actions) = self.resolve(cue);
        Cue {
            index: Some(index),
            index_variable: cue.index_variable.clone(),
            event: None,
            actions: actions.to_vec(),
        }
    }

    /// The written index and the actions of a cue, with its named event filled in.
    pub(crate) fn resolve<'b>(&'b self, cue: &'b Cue) -> (f64, &'b [Call]) {
        let event = cue
            .event
            .as_ref()
            .and_then(|event| self.events.get(&*event.name));
        let inherited = event
            .and_then(|event| event.index)
            .filter(|_| cue.index_variable.is_none());
        (
            cue.index.or(inherited).unwrap_or_default(),
            event.map_or(&cue.actions, |event| &event.actions),
        )
    }
}
