//! The names that each kind of document declares, for going to them from another.

use std::sync::LazyLock;

use regex::Regex;

use crate::chart::model::Chart;
use crate::dialogue::Dialogue;
use crate::document::{AnyDocument, Place};
use crate::script::Script;
use crate::script::scene::SceneFile;

pub fn of(document: &dyn AnyDocument) -> Vec<(String, Place)> {
    static FUNCTION: LazyLock<Regex> = LazyLock::new(|| {
        let pattern = r"(?-u)\bfunction\s+(?:\w+[.:])*(\w+)|\b(\w+)\s*=\s*function\b";
        Regex::new(pattern).expect("the pattern is sound")
    });
    let object = |name: &String, id| {
        (
            name.clone(),
            Place::Object {
                id,
                description: String::new(),
            },
        )
    };
    if let Some(script) = document.model::<Script>() {
        let code = script.code();
        let names = FUNCTION
            .captures_iter(&code)
            .filter_map(|found| found.get(1).or(found.get(2)));
        names
            .map(|name| (name.as_str().to_owned(), script.text.place(name.range())))
            .collect()
    } else if let Some(chart) = document.model::<Chart>() {
        chart
            .lines
            .iter()
            .map(|line| object(&line.settings.name, line.id()))
            .collect()
    } else if let Some(file) = document.model::<SceneFile>() {
        let entities = file.scene().entities.iter().enumerate();
        entities
            .filter_map(|(index, entity)| Some(object(&entity.name, file.id_of(index)?)))
            .collect()
    } else {
        let outline = Dialogue::new(document.fork())
            .map(|own| own.outline())
            .unwrap_or_default();
        let nodes = outline.nodes.iter().map(|node| object(&node.name, node.id));
        nodes
            .chain(
                outline
                    .definitions
                    .iter()
                    .map(|own| object(&own.name, own.id)),
            )
            .collect()
    }
}
