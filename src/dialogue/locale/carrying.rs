//! Takes the translations of copied rows and nodes along into another file.

use std::collections::{HashMap, HashSet, VecDeque};
use std::path::Path;
use std::sync::Arc;

use super::lines::{self, Line};
use super::{Draft, Project, Story};
use crate::dialogue::model::outline::Outline;
use crate::dialogue::model::translating::{Decision, Notes, Renoting, Retranslation, Translation};
use crate::document::ObjectId;

/// What the other languages have for the lines on the clipboard.
pub(crate) struct Carried {
    source_locale: String,
    /// In the order of the script.
    lines: Vec<CarriedLine>,
}

struct CarriedLine {
    source: Line,
    /// Each with its language.
    translations: Vec<(String, Translation)>,
    notes: Notes,
}

/// A pasted line is known by its words, and a constant or a case by its name as well.
fn key(line: &Line) -> (Option<&str>, &str) {
    (line.is_defined().then_some(&*line.home), &line.text)
}

impl Carried {
    /// `draft` is the dialogue at `path` as it was when these items and options were copied. `None`
    /// unless it is a source that can be compared with its translations.
    pub fn of(draft: &Draft, path: &Path, copied: &HashSet<ObjectId>) -> Option<Self> {
        let project = Project::around(path);
        if project.own_index() > 0 || !project.keeps_ids() {
            return None;
        }
        let story = Story::drafted(&project, draft).ok()?;
        // Any definition may come along, if the rows need it.
        let is_copied = |line: &&Line| line.is_defined() || copied.contains(&line.element);
        let lines = story.source.all.iter().filter(is_copied).map(|line| {
            let translations = story.translations.iter().filter_map(|language| {
                let mut translation = language.translation(&line.id)?;
                let comment = &language.lines.get(&line.id)?.comment;
                if line.case.is_none() && *comment != line.comment {
                    translation.comment.clone_from(comment);
                }
                Some((language.locale.clone(), translation))
            });
            CarriedLine {
                source: line.clone(),
                translations: translations.collect(),
                notes: story.notes.get(&line.id).cloned().unwrap_or_default(),
            }
        });
        Some(Self {
            lines: lines.collect(),
            source_locale: story.source_locale,
        })
    }

    /// What translates the lines that a paste has added to `old`. `locales` are the languages of
    /// that dialogue, the source first.
    pub fn decisions(&self, old: &Outline, new: &Outline, locales: &[String]) -> Vec<Decision> {
        if locales.first() != Some(&self.source_locale) {
            return Vec::new();
        }
        let mut waiting = HashMap::<_, VecDeque<&CarriedLine>>::new();
        for line in &self.lines {
            waiting
                .entry(key(&line.source))
                .or_default()
                .push_back(line);
        }
        let [before, after] = [(old, new), (new, old)].map(|(these, but)| lines_apart(these, but));
        let known = HashSet::<_>::from_iter(before.iter().map(Line::spot));
        let (mut translated, mut noted) = (Vec::new(), Vec::new());
        for line in after.iter().filter(|line| !known.contains(&line.spot())) {
            let Some(carried) = waiting.get_mut(&key(line)).and_then(VecDeque::pop_front) else {
                continue;
            };
            let all = carried.translations.iter();
            let wanted = all.filter(|(locale, _)| locales.contains(locale));
            translated.extend(wanted.map(|(locale, translation)| Retranslation {
                file: None,
                locale: locale.clone(),
                line: String::new(),
                spot: line.spot(),
                before: None,
                after: Some(translation.clone()),
            }));
            noted.extend((!carried.notes.is_empty()).then(|| Renoting {
                file: None,
                line: String::new(),
                spot: line.spot(),
                before: Notes::new(),
                after: carried.notes.clone(),
            }));
        }
        if translated.is_empty() && noted.is_empty() {
            return Vec::new();
        }
        vec![Decision::Lines(translated), Decision::Notes(noted)]
    }
}

/// The lines of `outline`, leaving out the nodes that `other` shares with it.
fn lines_apart(outline: &Outline, other: &Outline) -> Vec<Line> {
    let shared = HashSet::<_>::from_iter(other.nodes.iter().map(Arc::as_ptr));
    let mut apart = outline.clone();
    apart
        .nodes
        .retain(|node| !shared.contains(&Arc::as_ptr(node)));
    lines::of_outline(&apart)
}
