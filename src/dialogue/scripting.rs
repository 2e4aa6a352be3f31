//! A dialogue of either format, by the names of its nodes and the numbers of their elements.

use std::sync::Arc;

use serde_json::{Value, json};

use crate::dialogue::file::printer::Printed;
use crate::dialogue::model::outline::{Choice, Element, Item, ItemKind, Node, Outline, Target};
use crate::dialogue::model::revise::each_item;
use crate::dialogue::model::side::{Entry, Look};
use crate::dialogue::{Change, Dialogue, Direction, Revision, SOURCE};
use crate::document::scripting::{Call, Subject};
use crate::document::{AnyDocument, ObjectId};
use crate::tr;

pub(super) struct Edited {
    pub dialogue: Dialogue,
}

fn node<'a>(outline: &'a Outline, call: &Call) -> Result<&'a Arc<Node>, String> {
    let name: String = call.get(0)?;
    outline
        .node_named(&name)
        .ok_or_else(|| tr!("dialogue-missing-node", name = name))
}

fn element(node: &Node, call: &Call, index: usize) -> Result<Option<ObjectId>, String> {
    let Some(number) = call.get::<Option<usize>>(index)? else {
        return Ok(None);
    };
    let found = node
        .elements()
        .get(number.wrapping_sub(1))
        .map(|located| Some(located.element.id()));
    found.ok_or_else(|| tr!("edit-no-element", name = &node.name, number = number))
}

fn target(outline: &Outline, word: &str) -> Result<Target, String> {
    let target = Target::named(word);
    match target
        .node()
        .filter(|name| outline.node_named(name).is_none())
    {
        Some(name) => Err(tr!("dialogue-missing-node", name = name)),
        None => Ok(target),
    }
}

fn node_table(node: &Node) -> Value {
    let located = node.elements();
    let element_table = |element: Element| match element {
        Element::Choice(option) => {
            let target = option.nested.is_empty().then(|| option.target.word());
            json!({ "kind": "option", "target": target, "condition": option.condition.as_ref().map(ToString::to_string) })
        }
        Element::Item(Item { kind, .. }) => match kind {
            ItemKind::Speech(speech) => {
                json!({ "kind": if speech.is_line { "line" } else { "text" } })
            }
            ItemKind::Choice(_) => json!({ "kind": "choice" }),
            ItemKind::If { condition, .. } => {
                json!({ "kind": "if", "condition": condition.to_string() })
            }
            ItemKind::Assign { name, .. } => json!({ "kind": "assign", "name": name }),
            ItemKind::Run(run) => json!({ "kind": "run", "name": run.name }),
            ItemKind::Branch { name, .. } => json!({ "kind": "branch", "name": name }),
            ItemKind::Unknown(_) => json!({ "kind": "unknown" }),
        },
    };
    let elements = located.iter().map(|member| {
        let mut table = element_table(member.element);
        table["text"] = json!(member.element.text());
        table["parent"] = json!(
            located
                .iter()
                .position(|other| other.element.id() == member.parent)
                .map(|index| index + 1)
        );
        table
    });
    json!({ "name": node.name, "next": node.next.word(), "elements": Value::from_iter(elements) })
}

fn renew(options: &mut [Choice]) {
    for option in options {
        option.id = ObjectId::fresh();
        renew(&mut option.nested);
    }
}

/// Each declaration in `source` takes the place of the one with its name, or is added.
fn revision(outline: &Outline, source: &str) -> Result<Revision, String> {
    let parsed = (SOURCE.open)(source.into())
        .ok()
        .and_then(Dialogue::new)
        .ok_or_else(|| tr!("dialogue-change-refused"))?;
    parsed
        .syntax_errors()
        .first()
        .map_or(Ok(()), |problem| Err(problem.to_string()))?;
    let (new, mut revision) = (parsed.outline(), Revision::new("paste"));
    for definition in &new.definitions {
        let old = outline
            .definitions
            .iter()
            .find(|other| other.symbol() == definition.symbol());
        let mut copy = definition.copied();
        copy.id = old.map_or(copy.id, |old| old.id);
        revision.definitions.push(copy);
    }
    for node in &new.nodes {
        let old = outline
            .node_named(&node.name)
            .map_or_else(|| Node::empty(node.name.clone()), |old| Node::clone(old));
        let mut node = Node {
            items: node.items.clone(),
            next: node.next.clone(),
            ..old
        };
        each_item(&mut node.items, &mut |item| {
            item.id = ObjectId::fresh();
            if let ItemKind::Choice(options) = &mut item.kind {
                renew(options);
            }
        });
        revision.nodes.push(node);
    }
    Ok(revision)
}

impl Edited {
    /// The number of the last element that the change has added to the node.
    fn add(&mut self, old: &Node, change: &Change) -> Result<Option<(usize, ObjectId)>, String> {
        self.dialogue.apply(change, None)?;
        let before = old.elements();
        let outline = self.dialogue.outline();
        let after = outline
            .node(old.id)
            .map(|node| node.elements())
            .unwrap_or_default();
        let mut ids = after
            .iter()
            .enumerate()
            .map(|(index, located)| (index + 1, located.element.id()));
        Ok(ids.rfind(|(_, id)| before.iter().all(|located| located.element.id() != *id)))
    }

    fn change_node(&mut self, outline: &Outline, call: &Call) -> Result<Value, String> {
        let old = node(outline, call)?;
        let node = old.id;
        let numbered = || {
            call.get::<usize>(1)
                .and(element(old, call, 1))
                .map(|id| id.unwrap_or(old.id))
        };
        let change = match call.method() {
            "add_text" => {
                let change = Change::AddText {
                    node,
                    after: element(old, call, 2)?,
                    text: call.get(1)?,
                };
                return Ok(json!(self.add(old, &change)?.map(|(number, _)| number)));
            }
            "add_option" => {
                let target = target(
                    outline,
                    call.get::<Option<String>>(2)?
                        .as_deref()
                        .unwrap_or("return"),
                )?;
                let change = Change::AddOption {
                    node,
                    after: element(old, call, 3)?,
                    text: call.get(1)?,
                };
                let (number, exit) = self
                    .add(old, &change)?
                    .ok_or_else(|| tr!("dialogue-change-refused"))?;
                self.dialogue
                    .apply(&Change::Connect { node, exit, target }, None)?;
                return Ok(json!(number));
            }
            "place" => {
                let colour = self
                    .dialogue
                    .side()
                    .cards
                    .get(node)
                    .and_then(|look| look.colour);
                let look = Look {
                    x: call.get(1)?,
                    y: call.get(2)?,
                    colour: call.get::<Option<_>>(3)?.or(colour),
                };
                self.dialogue
                    .edit_side(String::new(), vec![Entry::Card(node, Some(look))], None);
                return Ok(Value::Null);
            }
            "connect" => {
                let exit = element(old, call, 2)?.unwrap_or(node);
                Change::Connect {
                    node,
                    exit,
                    target: target(outline, &call.get::<String>(1)?)?,
                }
            }
            "set_text" => Change::SetText {
                node,
                element: numbered()?,
                text: call.get(2)?,
            },
            "remove_element" => Change::Remove {
                node,
                element: numbered()?,
            },
            "move_up" => Change::Move {
                node,
                element: numbered()?,
                direction: Direction::Up,
            },
            "move_down" => Change::Move {
                node,
                element: numbered()?,
                direction: Direction::Down,
            },
            _ => return Err(call.unknown()),
        };
        self.dialogue.apply(&change, None).map(|()| Value::Null)
    }
}

impl Subject for Edited {
    fn ask(&self, call: &Call) -> Result<Value, String> {
        let outline = self.dialogue.outline();
        let name = call.value(0).as_str().unwrap_or_default();
        Ok(match call.method() {
            "fields" => json!({}),
            "methods" => {
                let changing = [
                    "rename",
                    "add_node",
                    "remove",
                    "put",
                    "add_text",
                    "add_option",
                    "connect",
                    "set_text",
                    "remove_element",
                    "move_up",
                    "move_down",
                    "place",
                ];
                let asking = ["nodes", "node", "definitions", "source"].map(|name| (name, "ask"));
                asking
                    .into_iter()
                    .chain(changing.map(|name| (name, "change")))
                    .collect()
            }
            "nodes" => outline.nodes.iter().map(|node| node_table(node)).collect(),
            "node" => json!(outline.node_named(name).map(|node| node_table(node))),
            "definitions" => outline
                .definitions
                .iter()
                .map(|definition| definition.name.as_str())
                .collect(),
            "source" => {
                let definition = || {
                    outline
                        .definitions
                        .iter()
                        .find(|definition| definition.name == name)
                        .map(|definition| Printed::definition(definition))
                };
                json!(
                    outline
                        .node_named(name)
                        .map(|node| Printed::node(node))
                        .or_else(definition)
                        .map(|printed| printed.text)
                )
            }
            _ => return Err(call.unknown()),
        })
    }

    fn change(&mut self, call: &Call) -> Result<Value, String> {
        if call.method() == "fields" {
            return Ok(Value::Null);
        }
        let (outline, name): (_, String) = (self.dialogue.outline(), call.get(0)?);
        let definition = outline
            .definitions
            .iter()
            .find(|definition| definition.name == name)
            .filter(|_| outline.node_named(&name).is_none());
        let change = match (call.method(), definition) {
            ("add_node", _) => Change::AddNode { name, from: None },
            ("put", _) => Change::Revise(revision(&outline, &name)?),
            ("rename", Some(definition)) => Change::RenameSymbol(definition.symbol(), call.get(1)?),
            ("rename", None) => Change::Rename {
                node: node(&outline, call)?.id,
                name: call.get(1)?,
            },
            ("remove", Some(definition)) => Change::RemoveAll(vec![definition.id]),
            ("remove", None) => Change::RemoveAll(vec![node(&outline, call)?.id]),
            _ => return self.change_node(&outline, call),
        };
        // The run lets saved playthroughs follow a rename.
        self.dialogue
            .apply(&change, Some(self.dialogue.document().version()))
            .map(|()| Value::Null)
    }

    fn finish(self: Box<Self>) -> Box<dyn AnyDocument> {
        self.dialogue.into_document()
    }
}
