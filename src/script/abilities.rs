//! What the rest of Trowel can do with a script or a scene.

use std::sync::LazyLock;

use regex::Regex;

use super::Script;
use super::check::scene::{place_of, place_of_host_function};
use super::model::SceneFile;
use super::model::rewording::Holder;
use super::scripting::{scene, text};
use crate::document::abilities::{
    Abilities, Base, Boxed, VisitText, typed, visit_json_strings, visit_literals,
};
use crate::document::scripting::Scripting;
use crate::document::{AnyDocument, Place};

pub(crate) static OF_SCRIPT: Abilities = Abilities {
    visit_references: |document, visit| {
        visit_literals(document, Base::AssetRoot, Base::Module, visit)
    },
    definitions: |document| document.model().map(functions_of).unwrap_or_default(),
    scripting: Some(Scripting {
        global: "script",
        binding: None,
        fields: &[],
        subject: |document| Box::new(text::Edited(typed(document))),
    }),
    ..Abilities::plain::<Script>()
};

pub(crate) static OF_SCENE: Abilities = Abilities {
    visit_texts: visit_scene_texts,
    visit_references: |document, visit| {
        visit_json_strings(document, SceneFile::root, |_| true, &mut |name| {
            visit(Base::AssetRoot, name);
        })
    },
    definitions: entities_of,
    scripting: Some(Scripting {
        global: "scene",
        binding: None,
        fields: &[],
        subject: |document| Box::new(scene::Edited(typed(document))),
    }),
    ..Abilities::plain::<SceneFile>()
};

fn functions_of(script: &Script) -> Vec<(String, Place)> {
    static FUNCTION: LazyLock<Regex> = LazyLock::new(|| {
        let pattern = r"(?-u)\bfunction\s+(?:\w+[.:])*(\w+)|\b(\w+)\s*=\s*function\b";
        Regex::new(pattern).expect("the pattern is sound")
    });
    let code = script.code();
    let names = FUNCTION
        .captures_iter(&code)
        .filter_map(|found| found.get(1).or(found.get(2)));
    names
        .map(|name| (name.as_str().to_owned(), script.text.place(name.range())))
        .collect()
}

fn visit_scene_texts(document: Boxed, visit: &mut VisitText) -> Result<Boxed, String> {
    let mut document = typed::<SceneFile>(document);
    let file = document.model();
    let changes = file.rewording(&mut |holder, text| {
        let place = match holder {
            Holder::Settings => Place::of_document_fields(),
            Holder::Entity(index) => place_of(file, index),
            Holder::HostFunction(name) => place_of_host_function(file, name),
        };
        visit(place, text);
    })?;
    if !changes.is_empty() {
        document.apply(String::new(), changes);
    }
    Ok(Box::new(document))
}

fn entities_of(document: &dyn AnyDocument) -> Vec<(String, Place)> {
    let Some(file) = document.model::<SceneFile>() else {
        return Vec::new();
    };
    let entities = file.scene().entities.iter().enumerate();
    entities
        .filter_map(|(index, entity)| {
            Some((entity.name.clone(), Place::object(file.id_of(index)?, "")))
        })
        .collect()
}
