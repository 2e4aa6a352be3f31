//! What a dialogue says, whichever format it is stored in. The graph, the inspector and playback read only this.

use std::collections::HashMap;
use std::sync::Arc;

use super::condition::{Condition, Value};
use super::wording::Wording;
use crate::document::ObjectId;

/// A node that an edit left alone is the same `Arc` as before.
#[derive(Clone, Debug, Default)]
pub struct Outline {
    pub nodes: Vec<Arc<Node>>,
    pub definitions: Vec<Arc<Definition>>,
}

#[derive(Clone, Debug)]
pub struct Node {
    pub id: ObjectId,
    pub name: String,
    pub items: Vec<Item>,
    pub next: Target,
}

#[derive(Clone, Debug)]
pub struct Item {
    pub id: ObjectId,
    pub kind: ItemKind,
}

#[derive(Clone, Debug)]
pub enum ItemKind {
    Speech(Speech),
    Choice(Vec<Choice>),
    If {
        condition: Condition,
        then: Vec<Item>,
        otherwise: Vec<Item>,
    },
    Assign {
        name: String,
        value: Operand,
    },
    /// Of an event or a timeline.
    Run(String),
    Branch {
        name: String,
        branch: Branch,
    },
    /// Source that does not parse, or an item of a type that this version does not know.
    Unknown(String),
}

#[derive(Clone, Debug)]
pub struct Speech {
    /// A `line` shares its page with the lines next to it; a `text` has a page of its own.
    pub is_line: bool,
    pub wording: Wording,
    pub cues: Vec<Cue>,
}

#[derive(Clone, Debug)]
pub struct Cue {
    /// In characters, placeholders not counted. `None` where a named event or a variable gives it.
    pub index: Option<f64>,
    pub action: String,
}

/// One option of a choice.
#[derive(Clone, Debug)]
pub struct Choice {
    pub id: ObjectId,
    pub text: String,
    pub condition: Option<Condition>,
    pub target: Target,
    /// Opened instead of following `target`.
    pub nested: Vec<Choice>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Target {
    /// The dialogue ends: `return`, or no jump at all.
    End,
    /// Closes the choice and goes on after it.
    Break,
    Node(String),
}

impl Target {
    pub fn node(&self) -> Option<&str> {
        match self {
            Self::Node(name) => Some(name),
            _ => None,
        }
    }

    pub(super) fn named(word: &str) -> Self {
        match word {
            "return" => Self::End,
            "break" => Self::Break,
            name => Self::Node(name.to_owned()),
        }
    }

    pub(super) fn word(&self) -> &str {
        match self {
            Self::End => "return",
            Self::Break => "break",
            Self::Node(name) => name,
        }
    }
}

#[derive(Clone, Debug)]
pub enum Operand {
    Value(Value),
    /// A variable if there is one of this name, else the name itself as a string.
    Name(String),
}

#[derive(Clone, Debug, Default)]
pub struct Branch {
    /// The variable whose variant picks the case. Without one, each case names a Boolean variable.
    pub selector: Option<String>,
    pub cases: Vec<(String, String)>,
}

/// Any declaration other than a node.
#[derive(Clone, Debug)]
pub struct Definition {
    pub id: ObjectId,
    pub name: String,
    pub kind: DefinitionKind,
}

#[derive(Clone, Debug)]
pub enum DefinitionKind {
    Variable { type_name: String, value: Option<Value> },
    Constant(Value),
    Branch(Branch),
    Enum(Vec<String>),
    Function,
    Event,
    Timeline,
}

/// Something in a node that has an identity.
#[derive(Clone, Copy, Debug)]
pub enum Element<'a> {
    Item(&'a Item),
    Choice(&'a Choice),
}

impl Element<'_> {
    pub fn id(self) -> ObjectId {
        match self {
            Self::Item(item) => item.id,
            Self::Choice(choice) => choice.id,
        }
    }

    /// What the writer types, for a text or an option.
    pub fn text(self) -> Option<String> {
        match self {
            Self::Item(Item { kind: ItemKind::Speech(speech), .. }) => Some(speech.wording.typed()),
            Self::Item(_) => None,
            Self::Choice(choice) => Some(choice.text.clone()),
        }
    }
}

/// An element and what surrounds it.
#[derive(Clone, Copy, Debug)]
pub struct Located<'a> {
    pub element: Element<'a>,
    /// The node, `if`, choice or option that holds it.
    pub parent: ObjectId,
    pub previous: Option<ObjectId>,
    pub following: Option<ObjectId>,
}

impl Node {
    /// Every item and option at any depth, in script order.
    pub fn elements(&self) -> Vec<Located<'_>> {
        let mut found = Vec::new();
        collect(self.id, &self.items.iter().map(Element::Item).collect::<Vec<_>>(), &mut found);
        found
    }

    pub fn locate(&self, id: ObjectId) -> Option<Located<'_>> {
        self.elements().into_iter().find(|located| located.element.id() == id)
    }

    /// Every way out, by the option that takes it or, for `next`, by the node's own id.
    pub fn exits(&self) -> Vec<(ObjectId, &Target)> {
        let options = self.elements().into_iter().filter_map(|located| match located.element {
            Element::Choice(choice) if choice.nested.is_empty() => Some((choice.id, &choice.target)),
            _ => None,
        });
        options.chain([(self.id, &self.next)]).collect()
    }
}

fn collect<'a>(parent: ObjectId, list: &[Element<'a>], found: &mut Vec<Located<'a>>) {
    for (index, &element) in list.iter().enumerate() {
        let id_at = |index: usize| list.get(index).map(|element| element.id());
        let previous = index.checked_sub(1).and_then(id_at);
        found.push(Located { element, parent, previous, following: id_at(index + 1) });
        match element {
            Element::Item(Item { kind: ItemKind::Choice(options), .. })
            | Element::Choice(Choice { nested: options, .. }) => {
                collect(element.id(), &options.iter().map(Element::Choice).collect::<Vec<_>>(), found);
            }
            Element::Item(Item { kind: ItemKind::If { then, otherwise, .. }, .. }) => {
                for block in [then, otherwise] {
                    collect(element.id(), &block.iter().map(Element::Item).collect::<Vec<_>>(), found);
                }
            }
            Element::Item(_) => {}
        }
    }
}

impl Outline {
    pub fn node(&self, id: ObjectId) -> Option<&Arc<Node>> {
        self.nodes.iter().find(|node| node.id == id)
    }

    pub fn node_named(&self, name: &str) -> Option<&Arc<Node>> {
        self.nodes.iter().find(|node| node.name == name)
    }

    /// Where each name leads. Of two nodes with one name the first counts, as in the game.
    pub fn indices_by_name(&self) -> HashMap<&str, usize> {
        self.nodes.iter().enumerate().rev().map(|(index, node)| (node.name.as_str(), index)).collect()
    }

    /// `stem`, or the first of `stem2`, `stem3` and so on that no node has.
    pub fn unused_name(&self, stem: &str) -> String {
        let taken = self.indices_by_name();
        let numbered = (2..).map(|number| format!("{stem}{number}"));
        std::iter::once(stem.to_owned()).chain(numbered).find(|name| !taken.contains_key(&**name)).unwrap_or_default()
    }
}
