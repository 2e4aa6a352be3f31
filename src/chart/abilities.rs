//! What the rest of Trowel can do with a chart.

use std::path::Path;

use super::assets::Assets;
use super::edit::Edit;
use super::model::{Chart, Field, Lane, Line, LineSettings, Note, Property};
use super::resource_pack::ResourcePack;
use super::{EXPORT_FORMATS, check, scripting, ui};
use crate::document::abilities::{
    Abilities, Base, Boxed, DrawError, Drawing, VisitReference, VisitText, typed,
};
use crate::document::scripting::Scripting;
use crate::document::{AnyDocument, Document, Place};
use crate::tr;

pub(crate) static ABILITIES: Abilities = Abilities {
    visit_texts: |document, visit| Ok(visit_texts(typed(document), visit)),
    visit_references: |document, visit| visit_references(typed(document), visit),
    definitions,
    exported_as: |settings| {
        EXPORT_FORMATS
            .into_iter()
            .find(|format| format.id == settings.export.charts)
    },
    draw: Some(|document, path, seconds| draw(typed::<Chart>(document).model(), path, seconds)),
    scripting: Some(Scripting {
        global: "chart",
        binding: Some(include_str!("scripting/binding.lua")),
        fields: scripting::REFERENCE,
        subject: |document| Box::new(scripting::Edited(typed(document))),
    }),
    ..Abilities::plain::<Chart>()
};

fn with_step(mut document: Document<Chart>, edits: Vec<Edit>) -> Boxed {
    if !edits.is_empty() {
        document.apply(String::new(), Edit::Batch(edits));
    }
    Box::new(document)
}

fn visit_texts(document: Document<Chart>, visit: &mut VisitText) -> Boxed {
    let chart = document.model();
    let mut meta = chart.meta.clone();
    let mut groups = chart.groups.clone();
    let credits = [
        &mut meta.name,
        &mut meta.composer,
        &mut meta.charter,
        &mut meta.illustrator,
    ];
    for name in credits
        .into_iter()
        .chain(groups.iter_mut().map(|group| &mut group.name))
    {
        visit(Place::of_document_fields(), name);
    }
    let mut edits = Vec::new();
    if meta != chart.meta {
        edits.push(Edit::Meta(meta.into()));
    }
    if groups != chart.groups {
        edits.push(Edit::Groups(groups));
    }
    for (index, line) in chart.lines.iter().enumerate() {
        let mut settings = line.settings.clone();
        visit(
            Place::object(line.id(), &tr!("search-chart-line", index = index)),
            &mut settings.name,
        );
        if settings != line.settings {
            edits.push(Edit::LineSettings {
                line: line.id(),
                settings: settings.into(),
            });
        }
    }
    with_step(document, edits)
}

/// Gives the new name of a file, if it has one.
type Rename<'a> = dyn FnMut(&str) -> Option<String> + 'a;

fn visit_references(document: Document<Chart>, visit: &mut VisitReference) -> Boxed {
    let chart = document.model();
    // A package's names lead to its own entries.
    if chart.package.is_some() {
        return Box::new(document);
    }
    let mut rename = |name: &str| {
        let mut new = name.to_owned();
        visit(Base::OwnFolder, &mut new);
        (new != name).then_some(new)
    };
    let mut meta = chart.meta.clone();
    for field in [Field::Song, Field::Background] {
        if let Some(name) = rename(meta.text(field)) {
            meta.set_text(field, name);
        }
    }
    let mut edits = Vec::new();
    if meta != chart.meta {
        edits.push(Edit::Meta(meta.into()));
    }
    for line in &chart.lines {
        edits.extend(renames_in(line, &mut rename));
    }
    with_step(document, edits)
}

fn renames_in(line: &Line, rename: &mut Rename) -> Vec<Edit> {
    let id = line.id();
    let mut edits = Vec::new();
    if line.settings.texture != LineSettings::PLAIN_TEXTURE
        && let Some(texture) = rename(&line.settings.texture)
    {
        let settings = LineSettings {
            texture,
            ..line.settings.clone()
        };
        edits.push(Edit::LineSettings {
            line: id,
            settings: settings.into(),
        });
    }
    let notes = line.notes.iter().filter_map(|note| {
        let hit_sound = Some(rename(note.hit_sound.as_ref()?)?);
        Some(Note {
            hit_sound,
            ..note.clone()
        })
    });
    let notes: Vec<Note> = notes.collect();
    if !notes.is_empty() {
        edits.push(Edit::put_notes(id, notes));
    }
    let lane = Lane::new(0, Property::Text);
    let mut events = Vec::new();
    for event in line.events(lane) {
        if let Some(font) = rename(&event.details().font) {
            events
                .push_mut(event.clone())
                .change_details(|details| details.font = font);
        }
    }
    if !events.is_empty() {
        edits.push(Edit::put_events(id, lane, events));
    }
    edits
}

fn definitions(document: &dyn AnyDocument) -> Vec<(String, Place)> {
    let lines = document
        .model::<Chart>()
        .into_iter()
        .flat_map(|chart| &chart.lines);
    lines
        .map(|line| (line.settings.name.clone(), Place::object(line.id(), "")))
        .collect()
}

fn draw(chart: &Chart, path: &Path, seconds: f64) -> Result<Drawing, DrawError> {
    DrawError::refuse_over(check::undefined_playback(chart))?;
    let assets = Assets::of(chart, Some(path));
    let pack = ResourcePack::of_this_user();
    let drawn =
        ui::preview::render_picture(chart, &assets, pack.clone().unwrap_or_default(), seconds);
    let (picture, mut gaps) = drawn.map_err(DrawError::graphics)?;
    gaps.extend(pack.err());
    Ok(Drawing {
        gaps,
        ..Drawing::from(picture)
    })
}
