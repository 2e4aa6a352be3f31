//! Searching a dialogue for some words, or for the uses of a name.

use std::collections::HashSet;
use std::sync::Arc;

use crate::dialogue::board::card::{Card, RowKind};
use crate::dialogue::file::printer::Printed;
use crate::dialogue::model::outline::Outline;
use crate::dialogue::model::symbols::{Symbol, Use};
use crate::document::ObjectId;
use crate::tr;

pub(crate) enum Query {
    Text(String),
    Uses(Symbol),
}

pub(crate) struct Found {
    pub hits: Vec<Hit>,
    /// The nodes that the hits are in.
    pub nodes: Arc<HashSet<ObjectId>>,
}

pub(crate) struct Hit {
    pub place: Use,
    pub text: String,
    /// The name of the node that it is in, or the kind of definition that it is.
    pub owner: String,
}

/// A query, in the form in which it is tested against each thing.
enum Test {
    Contains(String),
    IsAmong(HashSet<ObjectId>),
}

impl Test {
    fn passes(&self, id: ObjectId, text: &str) -> bool {
        match self {
            Self::Contains(words) => !words.is_empty() && text.to_lowercase().contains(words),
            Self::IsAmong(ids) => ids.contains(&id),
        }
    }
}

pub(crate) fn find(outline: &Outline, query: &Query) -> Found {
    let test = match query {
        Query::Text(text) => Test::Contains(text.trim().to_lowercase()),
        Query::Uses(symbol) => Test::IsAmong(
            symbol
                .uses(outline)
                .iter()
                .map(|place| place.element)
                .collect(),
        ),
    };
    let is_for_text = matches!(query, Query::Text(_));
    let mut hits = Vec::new();
    for definition in &outline.definitions {
        if test.passes(definition.id, &Printed::definition(definition).text) {
            hits.push(Hit {
                place: Use {
                    declaration: definition.id,
                    element: definition.id,
                },
                text: definition.name.clone(),
                owner: tr!(&format!(
                    "dialogue-kind-{}",
                    definition.kind.category().word()
                )),
            });
        }
    }
    let mut nodes = HashSet::new();
    for node in &outline.nodes {
        let card = Card::new(node);
        // The node's id stands for its title in a search for words, and for its last row, the way
        // out, in a search for uses.
        let title = is_for_text.then_some((node.id, &node.name, None));
        let rows = card
            .rows
            .iter()
            .filter(|row| row.kind != RowKind::Next || !is_for_text);
        let rows = rows.map(|row| (row.id, &row.text, row.note.as_deref()));
        let mut seen = HashSet::new();
        for (element, text, note) in title.into_iter().chain(rows) {
            let is_hit =
                test.passes(element, text) || note.is_some_and(|note| test.passes(element, note));
            if is_hit && seen.insert(element) {
                hits.push(Hit {
                    place: Use {
                        declaration: node.id,
                        element,
                    },
                    text: text.replace('\n', " "),
                    owner: node.name.clone(),
                });
                nodes.insert(node.id);
            }
        }
    }
    Found {
        hits,
        nodes: nodes.into(),
    }
}
