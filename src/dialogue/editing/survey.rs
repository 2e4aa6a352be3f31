//! What takes a pass over the whole story to know, and so is worked out in the background.

use std::collections::{HashMap, HashSet};

use unicode_segmentation::UnicodeSegmentation;

use crate::dialogue::check::reach;
use crate::dialogue::model::names::Names;
use crate::dialogue::model::outline::{Element, Item, ItemKind, Outline};
use crate::dialogue::model::side::Side;
use crate::dialogue::model::speakers::split_speaker;
use crate::dialogue::model::symbols::Use;
use crate::dialogue::model::wording::{Part, Wording};
use crate::document::ObjectId;

#[derive(Default)]
pub(crate) struct Survey {
    /// In the order in which they first speak. Texts that name nobody have the empty name.
    pub speakers: Vec<Speaker>,
    indices: HashMap<String, usize>,
    /// The nodes that no entry node leads to.
    pub unreached: HashSet<ObjectId>,
    /// Words in options, which no speaker says.
    pub option_words: usize,
}

#[derive(Default)]
pub(crate) struct Speaker {
    pub name: String,
    /// Counts the speakers that have a name, to give each a colour.
    pub number: usize,
    pub words: usize,
    pub lines: Vec<Use>,
    pub nodes: HashSet<ObjectId>,
}

/// Each Chinese or Japanese character counts as a word. Placeholders do not count.
fn words_in(text: &str, is_interpolated: bool) -> usize {
    let parts = Wording::from_typed(text, is_interpolated).parts;
    let counts = parts.iter().map(|part| match part {
        Part::Literal(text) => text.unicode_words().count(),
        Part::Placeholder(_) => 0,
    });
    counts.sum()
}

impl Survey {
    pub fn of(outline: &Outline, side: &Side) -> Self {
        let unreached = reach::unreached(&Names::of(outline), side);
        let mut survey = Self {
            unreached: unreached.into_iter().collect(),
            ..Self::default()
        };
        for node in &outline.nodes {
            for found in node.elements() {
                match found.element {
                    Element::Choice(option) => survey.option_words += words_in(&option.text, false),
                    Element::Item(Item {
                        id,
                        kind: ItemKind::Speech(speech),
                    }) if !speech.wording.parts.is_empty() => {
                        let place = Use {
                            declaration: node.id,
                            element: *id,
                        };
                        survey.count(place, &speech.wording);
                    }
                    Element::Item(_) => {}
                }
            }
        }
        survey
    }

    fn count(&mut self, place: Use, wording: &Wording) {
        let typed = wording.typed();
        let (name, said) = split_speaker(&typed).unwrap_or(("", &typed));
        if !self.indices.contains_key(name) {
            let number = self.speakers.len() - usize::from(self.indices.contains_key(""));
            self.indices.insert(name.to_owned(), self.speakers.len());
            self.speakers.push(Speaker {
                name: name.to_owned(),
                number,
                ..Speaker::default()
            });
        }
        let speaker = &mut self.speakers[self.indices[name]];
        speaker.words += words_in(said, wording.is_interpolated);
        speaker.lines.push(place);
        speaker.nodes.insert(place.declaration);
    }

    pub fn speaker(&self, name: &str) -> Option<&Speaker> {
        self.speakers.get(*self.indices.get(name)?)
    }

    pub fn words(&self) -> usize {
        let spoken = self.speakers.iter().map(|speaker| speaker.words);
        spoken.sum::<usize>() + self.option_words
    }
}
