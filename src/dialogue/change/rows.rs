//! Rows on the clipboard.
//!
//! Rows of source are copied as statements, so that they can be pasted into any text editor too.
//! The definitions that they need follow in comments. Rows of a compiled file are copied as JSON.

use std::collections::HashMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::Dialogue;
use super::clipboard::{inline_cues, needed};
use super::restructuring::take;
use crate::dialogue::file::compiled::Pasted;
use crate::dialogue::file::editable::Rearrangement;
use crate::dialogue::file::printer::Printed;
use crate::dialogue::file::source::{Script, Spellings};
use crate::dialogue::model::names::Names;
use crate::dialogue::model::outline::{Definition, Item, ItemKind, Node, Outline, Speech};
use crate::dialogue::model::rows::renew_ids;
use crate::dialogue::model::wording::Wording;
use crate::document::{Model, ObjectId};

/// Begins each line of a definition that copied statements need.
const USES: &str = "// uses: ";

/// Rows that are ready to be pasted once, with ids of their own.
#[derive(Clone, Debug)]
pub struct CopiedRows {
    /// Holds the rows, and the comments on them.
    pub(super) node: Node,
    pub(super) definitions: Vec<Arc<Definition>>,
    /// How they were written, if they come from source.
    pub(super) spellings: Spellings,
    /// How they were stored, if they come from a compiled file.
    pub(super) stored: Option<Pasted>,
}

/// The text of a compiled file whose one node holds the rows.
#[derive(Serialize, Deserialize)]
struct CompiledRows<'a> {
    #[serde(borrow)]
    rows: &'a RawValue,
}

impl CopiedRows {
    fn of(items: Vec<Item>) -> Self {
        Self {
            node: Node::holding(items),
            definitions: Vec::new(),
            spellings: Spellings::new(),
            stored: None,
        }
    }

    fn from_json(text: &str) -> Option<Self> {
        let CompiledRows { rows } = serde_json::from_str(text).ok()?;
        let (stored, outline) = Pasted::read(rows.get())?;
        Some(Self {
            stored: Some(stored),
            definitions: outline.definitions,
            ..Self::of(outline.nodes.first()?.items.clone())
        })
    }

    fn from_statements(text: &str, here: &Names) -> Option<Self> {
        let (statements, uses) = text.split_once(&format!("\n{USES}")).unwrap_or((text, ""));
        let definitions = uses.replace(&format!("\n{USES}"), "\n");
        let source = format!("{definitions}\nnode Rows {{\n{statements}\n}}\n");
        let script = Script::parse(source.as_str().into()).ok()?;
        let outline = script.outline();
        let node = outline.nodes.first().filter(|_| outline.nodes.len() == 1)?;
        // Two words of prose, such as "run away", can be a statement by accident.
        let is_prose = |item: &Item| {
            matches!(&item.kind, ItemKind::Run(run)
                if uses.is_empty()
                    && !here.events.contains_key(&*run.name)
                    && !here.timelines.contains_key(&*run.name))
        };
        if node.items.iter().all(is_prose) || !script.is_sound(node) {
            return None;
        }
        let mut spelt = script.spellings_in(node.id);
        let mut rows = Self::of(node.items.clone());
        let mut comments = HashMap::new();
        renew_ids(&mut rows.node.items, &mut |old, new| {
            rows.spellings
                .extend(spelt.remove(&old).map(|spelling| (new, spelling)));
            comments.extend(node.comment_on(old).map(|text| (new, text.to_owned())));
        });
        rows.node.comments = comments.into_iter().collect();
        rows.definitions = outline.definitions;
        Some(rows)
    }

    /// A text for each line that has words.
    fn from_prose(text: &str, names: &Names) -> Self {
        let lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
        let texts = lines.map(|line| {
            Item::new(ItemKind::Speech(Speech {
                wording: names.retyped(&Wording::plain(""), line),
                ..Speech::plain("")
            }))
        });
        Self::of(texts.collect())
    }
}

impl Dialogue {
    /// These items and options, with the definitions that they depend on.
    pub fn copy_rows(&self, rows: &[ObjectId]) -> String {
        let outline = self.outline();
        let mut emptied = Rearrangement::default();
        let node = take(&mut emptied, &outline, rows);
        let origins: Vec<ObjectId> = emptied.nodes.iter().map(|node| node.id).collect();
        let definitions = needed(&outline, &[&node]);
        match self {
            Self::Source(document) => {
                let mut text = document.model().source_of_rows(&origins, &node.items);
                for definition in definitions {
                    for line in Printed::definition(definition).text.lines() {
                        text.extend(["\n", USES, line]);
                    }
                }
                text + "\n"
            }
            Self::Compiled(document) => {
                let ids = definitions.iter().map(|definition| definition.id);
                let excerpt = document
                    .model()
                    .excerpt_of_rows(&origins, &node, ids.collect());
                serde_json::from_str(excerpt.trim_start_matches('\u{feff}'))
                    .and_then(|rows| serde_json::to_string(&CompiledRows { rows }))
                    .unwrap_or_default()
            }
        }
    }

    /// The rows that `text` holds. Anything that is neither copied rows nor Mortar statements is
    /// taken as prose. `None` if it is blank.
    pub fn rows_in(&self, text: &str) -> Option<Box<CopiedRows>> {
        let outline = self.outline();
        let names = Names::of(&outline);
        let mut rows = CopiedRows::from_json(text)
            .or_else(|| CopiedRows::from_statements(text, &names))
            .unwrap_or_else(|| CopiedRows::from_prose(text, &names));
        if matches!(self, Self::Compiled(_)) {
            let declared = Outline {
                definitions: [&outline.definitions[..], &rows.definitions].concat(),
                ..Outline::default()
            };
            inline_cues(&mut rows.node, &Names::of(&declared));
        }
        Some(Box::new(rows)).filter(|rows| !rows.node.items.is_empty())
    }
}
