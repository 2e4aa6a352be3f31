//! What the rest of Trowel can do with a dialogue, in source or compiled.

use super::file::compiled::Compiled;
use super::file::source::Script;
use super::format::{Edit, WithSide};
use super::model::condition::Value;
use super::model::outline::{Branch, Choice, Definition, DefinitionKind, ItemKind, Node};
use super::model::revise::each_item;
use super::model::wording::Wording;
use super::{COMPILED, Change, Dialogue, Revision, scripting, ui};
use crate::document::abilities::{
    Abilities, Base, Boxed, DrawError, Drawing, VisitReference, VisitText, typed, visit_literals,
};
use crate::document::scripting::Scripting;
use crate::document::{AnyDocument, Model, Place};

pub(crate) static OF_SOURCE: Abilities = Abilities {
    visit_references: |document, visit| {
        visit_literals(document, Base::DialogueFolder, Base::DialogueFolder, visit)
    },
    exported_as: |_| Some(&COMPILED),
    ..of_either::<WithSide<Script>>()
};

pub(crate) static OF_COMPILED: Abilities = Abilities {
    visit_references: visit_arguments,
    ..of_either::<WithSide<Compiled>>()
};

const fn of_either<M: Model>() -> Abilities {
    Abilities {
        visit_texts: |document, visit| visit_texts(dialogue_in(document), visit),
        definitions,
        draw: Some(|document, _, _| draw(&dialogue_in(document))),
        scripting: Some(Scripting {
            global: "dialogue",
            binding: None,
            fields: &[],
            subject: |document| {
                Box::new(scripting::Edited {
                    dialogue: dialogue_in(document),
                })
            },
        }),
        ..Abilities::plain::<M>()
    }
}

fn dialogue_in(document: Boxed) -> Dialogue {
    Dialogue::new(document).expect("a format is given its own documents")
}

fn definitions(document: &dyn AnyDocument) -> Vec<(String, Place)> {
    let outline = dialogue_in(document.fork()).outline();
    let nodes = outline.nodes.iter().map(|node| (&node.name, node.id));
    let others = outline
        .definitions
        .iter()
        .map(|definition| (&definition.name, definition.id));
    nodes
        .chain(others)
        .map(|(name, id)| (name.clone(), Place::object(id, "")))
        .collect()
}

fn draw(dialogue: &Dialogue) -> Result<Drawing, DrawError> {
    DrawError::refuse_over(dialogue.syntax_errors())?;
    Ok(ui::picture(dialogue).map_err(DrawError::graphics)?.into())
}

fn visit_arguments(document: Boxed, visit: &mut VisitReference) -> Boxed {
    let mut document = typed::<WithSide<Compiled>>(document);
    let steps = document.model().revise_arguments(&mut |argument| {
        // Without its quotes, a string that has no extension cannot be told from the name of a
        // variable.
        if argument.contains('.') {
            visit(Base::DialogueFolder, argument);
        }
    });
    if !steps.is_empty() {
        document.apply(String::new(), Edit::Content(steps));
    }
    Box::new(document)
}

fn visit_texts(mut dialogue: Dialogue, visit: &mut VisitText) -> Result<Boxed, String> {
    let outline = dialogue.outline();
    let mut revision = Revision::new("paste");
    for old in &outline.nodes {
        let mut node = Node::clone(old);
        each_item(&mut node.items, &mut |item| match &mut item.kind {
            ItemKind::Speech(speech) => {
                let mut typed = speech.wording.typed();
                visit(Place::object(item.id, &old.name), &mut typed);
                if typed != speech.wording.typed() {
                    speech.reword(Wording::from_typed(&typed, speech.wording.is_interpolated));
                }
            }
            ItemKind::Choice(options) => visit_options(options, &old.name, visit),
            ItemKind::Branch { branch, .. } => {
                visit_branch(branch, Place::object(item.id, &old.name), visit);
            }
            _ => {}
        });
        revision.nodes.extend((node != **old).then_some(node));
    }
    for old in &outline.definitions {
        let mut definition = Definition::clone(old);
        let place = Place::object(old.id, &old.name);
        match &mut definition.kind {
            DefinitionKind::Constant {
                type_name,
                value: Value::Text(text),
                ..
            } if type_name == "String" => visit(place, text),
            DefinitionKind::Branch(branch) => visit_branch(branch, place, visit),
            _ => {}
        }
        revision
            .definitions
            .extend((definition != **old).then_some(definition));
    }
    if !(revision.nodes.is_empty() && revision.definitions.is_empty()) {
        dialogue.apply(&Change::Revise(revision), Some(0))?;
    }
    Ok(dialogue.into_document())
}

fn visit_options(options: &mut [Choice], node: &str, visit: &mut VisitText) {
    for option in options {
        visit(Place::object(option.id, node), &mut option.text);
        visit_options(&mut option.nested, node, visit);
    }
}

fn visit_branch(branch: &mut Branch, place: Place, visit: &mut VisitText) {
    for case in &mut branch.cases {
        visit(place.clone(), &mut case.text);
    }
}
