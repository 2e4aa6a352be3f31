//! What the rest of Trowel can do with a level.

use super::{Edit, Level, scripting, ui};
use crate::document::abilities::{Abilities, Boxed, Drawing, Grain, VisitText, typed};
use crate::document::list_edit::ListEdit;
use crate::document::scripting::Scripting;
use crate::document::{Document, Place};

pub(crate) static ABILITIES: Abilities = Abilities {
    visit_texts: |document, visit| Ok(visit_texts(typed(document), visit)),
    warns_on_export: true,
    draw: Some(|document, _, _| {
        Ok(Drawing {
            picture: ui::render_picture(typed::<Level>(document).model()),
            grain: Grain::Tiled,
            gaps: Vec::new(),
        })
    }),
    scripting: Some(Scripting {
        global: "level",
        binding: None,
        fields: &[],
        subject: |document| Box::new(scripting::Edited::new(typed(document))),
    }),
    ..Abilities::plain::<Level>()
};

fn visit_texts(mut document: Document<Level>, visit: &mut VisitText) -> Boxed {
    let level = document.model();
    let mut edits = Vec::new();
    let mut name = level.name.clone();
    if let Some(name) = &mut name {
        visit(Place::of_document_fields(), name);
    }
    if name != level.name {
        edits.push(Edit::SetName(name));
    }
    for old in &level.intro {
        let mut message = old.clone();
        visit(old.cell().place(), &mut message.text);
        if message != *old {
            edits.push(Edit::Intro(ListEdit::put(vec![message])));
        }
    }
    if !edits.is_empty() {
        document.apply(String::new(), Edit::Group(edits));
    }
    Box::new(document)
}
