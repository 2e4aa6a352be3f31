//! What takes a pass over the whole story to know, and so is worked out in the background.

use std::collections::{HashMap, HashSet};

use crate::dialogue::check::reach;
use crate::dialogue::locale::lines::{self, Kind, Line};
use crate::dialogue::model::names::Names;
use crate::dialogue::model::outline::{Element, Outline};
use crate::dialogue::model::side::Side;
use crate::dialogue::model::speakers::{Cast, split_opening};
use crate::dialogue::model::symbols::Use;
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
    /// Words in string constants and in the cases of branches.
    pub other_words: usize,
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

fn cast_of(outline: &Outline) -> Cast {
    let elements = outline.nodes.iter().flat_map(|node| node.elements());
    let items = elements.filter(|found| matches!(found.element, Element::Item(_)));
    let texts = items.filter_map(|found| found.element.text());
    let with_openings = Vec::from_iter(texts.filter(|text| split_opening(text).is_some()));
    Cast::of(with_openings.iter().map(String::as_str))
}

impl Survey {
    pub fn of(outline: &Outline, side: &Side) -> Self {
        let unreached = reach::unreached(&Names::of(outline), side);
        let mut survey = Self {
            unreached: unreached.into_iter().collect(),
            ..Self::default()
        };
        let cast = cast_of(outline);
        for line in lines::one_by_one(outline).filter(|line| !line.text.is_empty()) {
            let words = line.word_count(&cast);
            match line.kind {
                Kind::Text => survey.count(&line, line.speaker_and_words(&cast).0, words),
                Kind::Option => survey.option_words += words,
                Kind::Constant | Kind::Case => survey.other_words += words,
            }
        }
        survey
    }

    fn count(&mut self, line: &Line, name: &str, words: usize) {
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
        speaker.words += words;
        speaker.lines.push(line.place());
        speaker.nodes.insert(line.declaration);
    }

    pub fn speaker(&self, name: &str) -> Option<&Speaker> {
        self.speakers.get(*self.indices.get(name)?)
    }

    pub fn words(&self) -> usize {
        let spoken = self.speakers.iter().map(|speaker| speaker.words);
        spoken.sum::<usize>() + self.option_words + self.other_words
    }
}
