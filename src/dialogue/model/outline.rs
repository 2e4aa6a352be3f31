//! What a dialogue says, whichever format it is stored in. The graph, the inspector and playback
//! read only this.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use super::condition::{Argument, Call, Condition, Value};
use super::wording::Wording;
use crate::document::ObjectId;
use crate::document::shared_list::SharedList;

/// A node that an edit left alone is the same `Arc` as before.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Outline {
    pub nodes: SharedList<Arc<Node>>,
    pub definitions: Vec<Arc<Definition>>,
    /// The [`Node::variables`] of all nodes, which a frame has no time to visit.
    #[serde(skip)]
    pub node_variables: Vec<Arc<Definition>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Node {
    pub id: ObjectId,
    pub name: String,
    pub items: Vec<Item>,
    pub next: Target,
    /// Only a `.mortared` can declare variables in a node. They are not among
    /// [`Outline::definitions`].
    pub variables: Vec<Arc<Definition>>,
    /// What the comments in source say, by the item or option that they are about, or by the node's
    /// own id. A revision does not store them.
    #[serde(skip)]
    pub comments: BTreeMap<ObjectId, String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Item {
    pub id: ObjectId,
    pub kind: ItemKind,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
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
    /// Runs an event or a timeline.
    Run(Run),
    Branch {
        name: String,
        branch: Branch,
    },
    /// Source that does not parse, or an item of a type that this version does not know.
    Unknown(String),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Speech {
    /// A `line` shares its page with the lines next to it; a `text` has a page of its own.
    pub is_line: bool,
    pub wording: Wording,
    pub cues: Vec<Cue>,
    /// Cases that a `.mortared` keeps inside a placeholder, by the placeholder's name.
    pub branches: Vec<(String, Branch)>,
}

impl Speech {
    pub fn plain(text: &str) -> Self {
        Self {
            is_line: false,
            wording: Wording::plain(text),
            cues: Vec::new(),
            branches: Vec::new(),
        }
    }

    /// Changes the words, and moves the cues so that each stays with its character.
    pub(crate) fn reword(&mut self, wording: Wording) {
        let moved = self.wording.cue_mover(&wording);
        for cue in self
            .cues
            .iter_mut()
            .filter(|cue| cue.index_variable.is_none())
        {
            cue.index = cue.index.map(&moved);
        }
        self.wording = wording;
    }
}

/// Something that happens when the typewriter reaches a character.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Cue {
    /// In characters, placeholders not counted. `None` where the named event gives it.
    pub index: Option<f64>,
    /// A variable that replaces `index` for as long as it holds a number.
    pub index_variable: Option<String>,
    /// The named event that supplies the actions. Only source has these; the compiler drops their
    /// arguments.
    pub event: Option<Call>,
    /// Empty where there is a named event: see [`super::names::Names::resolve`].
    pub actions: Vec<Call>,
}

/// Writes what the cue does, without its index.
impl fmt::Display for Cue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.event {
            Some(event) => f.write_str(&event.name),
            None => f.write_str(
                &self
                    .actions
                    .iter()
                    .map(Call::to_string)
                    .collect::<Vec<_>>()
                    .join("."),
            ),
        }
    }
}

/// A `run` statement, in a node or as a step of a timeline.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Run {
    /// The name of an event or a timeline.
    pub name: String,
    pub arguments: Vec<Argument>,
    /// Attaches the event to the next text, at this index.
    pub index: Option<Index>,
    /// `now run` in a timeline, `ignore_duration` in a `.mortared`.
    pub ignores_duration: bool,
    /// A `run_timeline` item, which only a `.mortared` can hold. Any other run may name a timeline
    /// too.
    pub is_timeline: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Index {
    Value(f64),
    Variable(String),
}

impl fmt::Display for Index {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Value(index) => index.fmt(f),
            Self::Variable(name) => name.fmt(f),
        }
    }
}

/// One option of a choice.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Choice {
    pub id: ObjectId,
    pub text: String,
    pub condition: Option<Condition>,
    pub target: Target,
    /// If there are any, choosing this option opens them, and `target` is not followed.
    pub nested: Vec<Choice>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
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

    pub fn named(word: &str) -> Self {
        match word {
            "return" => Self::End,
            "break" => Self::Break,
            name => Self::Node(name.to_owned()),
        }
    }

    pub fn word(&self) -> &str {
        match self {
            Self::End => "return",
            Self::Break => "break",
            Self::Node(name) => name,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Operand {
    Value(Value),
    /// A variable if there is one of this name, else the name itself as a string.
    Name(String),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Branch {
    /// The variable whose variant picks the case. Without one, each case names a Boolean variable.
    pub selector: Option<String>,
    pub cases: Vec<Case>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Case {
    /// A variant, or a Boolean variable.
    pub name: String,
    pub text: String,
    /// Counted from the start of this text.
    pub cues: Vec<Cue>,
}

/// Any declaration other than a node.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Definition {
    pub id: ObjectId,
    pub name: String,
    pub kind: DefinitionKind,
}

/// A type's name is `String`, `Number`, `Boolean` (also where source says `Bool`) or that of an
/// enum.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum DefinitionKind {
    Variable {
        type_name: String,
        value: Option<Value>,
    },
    Constant {
        type_name: String,
        value: Value,
        is_public: bool,
    },
    Branch(Branch),
    Enum(Vec<String>),
    Function(Function),
    Event(Event),
    Timeline(Vec<TimelineStep>),
}

/// A [`DefinitionKind`] without its content.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Category {
    Variable,
    Constant,
    Enum,
    Branch,
    Function,
    Event,
    Timeline,
}

impl Category {
    pub(crate) const ALL: [Self; 7] = [
        Self::Variable,
        Self::Constant,
        Self::Enum,
        Self::Branch,
        Self::Function,
        Self::Event,
        Self::Timeline,
    ];

    /// The end of the Fluent keys that name and describe it.
    pub fn word(self) -> &'static str {
        match self {
            Self::Variable => "variable",
            Self::Constant => "constant",
            Self::Enum => "enum",
            Self::Branch => "branch",
            Self::Function => "function",
            Self::Event => "event",
            Self::Timeline => "timeline",
        }
    }
}

impl DefinitionKind {
    pub(crate) fn category(&self) -> Category {
        match self {
            Self::Variable { .. } => Category::Variable,
            Self::Constant { .. } => Category::Constant,
            Self::Enum(_) => Category::Enum,
            Self::Branch(_) => Category::Branch,
            Self::Function(_) => Category::Function,
            Self::Event(_) => Category::Event,
            Self::Timeline(_) => Category::Timeline,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Function {
    pub parameters: Vec<Parameter>,
    /// The type of its result.
    pub returns: Option<String>,
}

/// Its signature, without its name.
impl fmt::Display for Function {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "({})",
            self.parameters
                .iter()
                .map(|parameter| &*parameter.name)
                .collect::<Vec<_>>()
                .join(", ")
        )?;
        self.returns
            .iter()
            .try_for_each(|returns| write!(f, " -> {returns}"))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Parameter {
    pub name: String,
    pub type_name: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Event {
    pub index: Option<f64>,
    /// A text that uses the event gets them all; a run gets only the first.
    pub actions: Vec<Call>,
    pub duration_seconds: Option<f64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum TimelineStep {
    Run(Run),
    Wait { seconds: f64 },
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

    /// The id of its first row on a card. A choice has only the rows of its options.
    pub(crate) fn first_row(self) -> ObjectId {
        match self {
            Self::Item(Item {
                kind: ItemKind::Choice(options),
                ..
            }) if !options.is_empty() => options[0].id,
            Self::Item(_) | Self::Choice(_) => self.id(),
        }
    }

    /// What the writer types, for a text or an option.
    pub fn text(self) -> Option<String> {
        match self {
            Self::Item(Item {
                kind: ItemKind::Speech(speech),
                ..
            }) => Some(speech.wording.typed()),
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
    pub fn empty(name: String) -> Self {
        Self {
            id: ObjectId::fresh(),
            name,
            items: Vec::new(),
            next: Target::End,
            variables: Vec::new(),
            comments: BTreeMap::new(),
        }
    }

    /// Every item and option at any depth, in script order.
    pub fn elements(&self) -> Vec<Located<'_>> {
        let mut found = Vec::with_capacity(self.items.len() + USUAL_NESTED_ELEMENTS);
        collect(self.id, &self.items, Element::Item, &mut found);
        found
    }

    pub fn locate(&self, id: ObjectId) -> Option<Located<'_>> {
        self.elements()
            .into_iter()
            .find(|located| located.element.id() == id)
    }

    /// Every way out, by the option that takes it or, for `next`, by the node's own id.
    pub fn exits(&self) -> Vec<(ObjectId, &Target)> {
        let options = self
            .elements()
            .into_iter()
            .filter_map(|located| match located.element {
                Element::Choice(choice) if choice.nested.is_empty() => {
                    Some((choice.id, &choice.target))
                }
                _ => None,
            });
        options.chain([(self.id, &self.next)]).collect()
    }
}

/// Room for these is made at once, as the checks list each node's elements many times.
const USUAL_NESTED_ELEMENTS: usize = 8;

fn collect<'a, T>(
    parent: ObjectId,
    list: &'a [T],
    as_element: fn(&'a T) -> Element<'a>,
    found: &mut Vec<Located<'a>>,
) {
    for (index, element) in list.iter().map(as_element).enumerate() {
        let id_at = |index: usize| list.get(index).map(|other| as_element(other).id());
        let previous = index.checked_sub(1).and_then(id_at);
        found.push(Located {
            element,
            parent,
            previous,
            following: id_at(index + 1),
        });
        match element {
            Element::Item(Item {
                kind: ItemKind::Choice(options),
                ..
            })
            | Element::Choice(Choice {
                nested: options, ..
            }) => {
                collect(element.id(), options, Element::Choice, found);
            }
            Element::Item(Item {
                kind: ItemKind::If {
                    then, otherwise, ..
                },
                ..
            }) => {
                for block in [then, otherwise] {
                    collect(element.id(), block, Element::Item, found);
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

    pub fn definition(&self, id: ObjectId) -> Option<&Arc<Definition>> {
        self.definitions
            .iter()
            .find(|definition| definition.id == id)
    }

    /// Where each name leads. Of two nodes with one name the first counts, as in the game.
    pub(crate) fn indices_by_name(&self) -> HashMap<&str, usize> {
        self.nodes
            .iter()
            .enumerate()
            .rev()
            .map(|(index, node)| (node.name.as_str(), index))
            .collect()
    }

    /// `stem`, or the first of `stem2`, `stem3` and so on that no node has.
    pub fn unused_name(&self, stem: &str) -> String {
        let taken = self.indices_by_name();
        numbered(stem, &|name| taken.contains_key(name))
    }
}

/// `stem`, or the first of `stem2`, `stem3` and so on that is not taken.
pub(crate) fn numbered(stem: &str, is_taken: &dyn Fn(&str) -> bool) -> String {
    let mut names =
        std::iter::once(stem.to_owned()).chain((2..).map(|number| format!("{stem}{number}")));
    names.find(|name| !is_taken(name)).unwrap_or_default()
}
