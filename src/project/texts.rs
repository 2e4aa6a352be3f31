//! The words in each kind of document that search finds and replace may change.

use std::sync::Arc;

use crate::chart::edit::Edit as ChartEdit;
use crate::chart::model::Chart;
use crate::dialogue::condition::Value;
use crate::dialogue::outline::{Branch, Choice, Definition, DefinitionKind, ItemKind, Node};
use crate::dialogue::revise::each_item;
use crate::dialogue::wording::Wording;
use crate::dialogue::{Change, Dialogue, Revision};
use crate::document::merge::merge;
use crate::document::{AnyDocument, Document, ObjectId, Place};
use crate::level::{Edit as LevelEdit, Level, ListEdit};

/// Given each text and where it is, it may change the text. The whole of a script is one, at
/// [`Place::WholeFile`].
pub type Visit<'a> = dyn FnMut(Place, &mut String) + 'a;

fn object(id: ObjectId, name: &str) -> Place {
    Place::Object {
        id,
        description: name.to_owned(),
    }
}

/// Gives the document back with any changes as undo steps, or why they cannot be made.
pub fn visit(
    document: Box<dyn AnyDocument>,
    visit: &mut Visit,
) -> Result<Box<dyn AnyDocument>, String> {
    let document = match document.into_typed() {
        Ok(chart) => return Ok(in_chart(chart, visit)),
        Err(other) => other,
    };
    let document = match document.into_typed() {
        Ok(level) => return Ok(in_level(level, visit)),
        Err(other) => other,
    };
    match Dialogue::new(document.fork()) {
        Some(dialogue) => in_dialogue(dialogue, visit),
        None => Ok(in_text(document, &mut |text| visit(Place::WholeFile, text))),
    }
}

/// Does nothing to a document that is not text.
pub fn in_text(
    mut document: Box<dyn AnyDocument>,
    visit: &mut dyn FnMut(&mut String),
) -> Box<dyn AnyDocument> {
    if let Some(Ok(old)) = document.is_text().then(|| document.snapshot().text()) {
        let old = old.strip_prefix('\u{feff}').unwrap_or(&old);
        let mut new = old.to_owned();
        visit(&mut new);
        if let Some(splices) = (new != old).then(|| merge(old, old, &new)).flatten() {
            document.splice(String::new(), splices);
        }
    }
    document
}

fn in_chart(mut document: Document<Chart>, visit: &mut Visit) -> Box<dyn AnyDocument> {
    let chart = document.model();
    let (mut meta, mut groups, mut edits) = (chart.meta.clone(), chart.groups.clone(), Vec::new());
    let names = [
        &mut meta.name,
        &mut meta.composer,
        &mut meta.charter,
        &mut meta.illustrator,
    ];
    for name in names
        .into_iter()
        .chain(groups.iter_mut().map(|group| &mut group.name))
    {
        visit(object(ObjectId::loaded(u64::MAX), ""), name);
    }
    edits.extend((meta != chart.meta).then(|| ChartEdit::Meta(meta.into())));
    edits.extend((groups != chart.groups).then_some(ChartEdit::Groups(groups)));
    for (index, line) in chart.lines.iter().enumerate() {
        let mut settings = line.settings.clone();
        visit(
            object(line.id(), &crate::tr!("search-chart-line", index = index)),
            &mut settings.name,
        );
        edits.extend(
            (settings != line.settings).then(|| ChartEdit::LineSettings {
                line: line.id(),
                settings: settings.into(),
            }),
        );
    }
    (!edits.is_empty()).then(|| document.apply(String::new(), ChartEdit::Batch(edits)));
    Box::new(document)
}

fn in_level(mut document: Document<Level>, visit: &mut Visit) -> Box<dyn AnyDocument> {
    let level = document.model();
    let (mut name, mut edits) = (level.name.clone(), Vec::new());
    name.iter_mut()
        .for_each(|name| visit(object(ObjectId::loaded(u64::MAX), ""), name));
    edits.extend((name != level.name).then_some(LevelEdit::SetName(name)));
    for old in &level.intro {
        let mut message = old.clone();
        visit(old.cell().place(), &mut message.text);
        edits.extend((message != *old).then_some(LevelEdit::Intro(ListEdit::Set(message))));
    }
    (!edits.is_empty()).then(|| document.apply(String::new(), LevelEdit::Group(edits)));
    Box::new(document)
}

fn in_dialogue(mut dialogue: Dialogue, visit: &mut Visit) -> Result<Box<dyn AnyDocument>, String> {
    let (outline, mut revision) = (dialogue.outline(), Revision::new("paste"));
    for old in &outline.nodes {
        let mut node = Node::clone(old);
        each_item(&mut node.items, &mut |item| match &mut item.kind {
            ItemKind::Speech(speech) => {
                let mut typed = speech.wording.typed();
                visit(object(item.id, &old.name), &mut typed);
                if typed != speech.wording.typed() {
                    speech.reword(Wording::from_typed(&typed, speech.wording.is_interpolated));
                }
            }
            ItemKind::Choice(options) => in_options(options, &old.name, visit),
            ItemKind::Branch { branch, .. } => in_branch(branch, object(item.id, &old.name), visit),
            _ => {}
        });
        revision.nodes.extend((node != **old).then_some(node));
    }
    for old in &outline.definitions {
        let (mut definition, place) = (
            Arc::<Definition>::unwrap_or_clone(old.clone()),
            object(old.id, &old.name),
        );
        match &mut definition.kind {
            DefinitionKind::Constant {
                type_name,
                value: Value::Text(text),
                ..
            } if type_name == "String" => visit(place, text),
            DefinitionKind::Branch(branch) => in_branch(branch, place, visit),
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

fn in_options(options: &mut [Choice], node: &str, visit: &mut Visit) {
    for option in options {
        visit(object(option.id, node), &mut option.text);
        in_options(&mut option.nested, node, visit);
    }
}

fn in_branch(branch: &mut Branch, place: Place, visit: &mut Visit) {
    branch
        .cases
        .iter_mut()
        .for_each(|case| visit(place.clone(), &mut case.text));
}
