//! Working on the other languages of the open dialogue. Each operation is one undo step.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::sync::Arc;

use super::DialogueState;
use crate::dialogue::locale::lines::Line;
use crate::dialogue::locale::table::Imported;
use crate::dialogue::locale::{Carried, Comparison, Draft, LanguageDifference};
use crate::dialogue::model::outline::Outline;
use crate::dialogue::model::side::Entry;
use crate::dialogue::model::translating::{Decision, Retranslation, Ruling, Verdict};
use crate::dialogue::{Change, Revision};
use crate::document::{Action, ObjectId};
use crate::tr;

/// The languages that the open dialogue has, as far as they have been looked for.
#[derive(Clone, Default)]
pub(crate) struct Locales {
    /// The source first.
    pub all: Vec<String>,
    /// For each of those, the path of this dialogue in it.
    pub files: Vec<PathBuf>,
    /// The index of the open document's.
    pub open: usize,
    /// The one that the preview plays, if that is another.
    pub played: Option<String>,
}

impl Locales {
    pub(crate) fn played_index(&self) -> usize {
        let played = (self.all.iter()).position(|locale| Some(locale) == self.played.as_ref());
        played.unwrap_or(self.open)
    }
}

/// The dialogue as it was when these of its items and options were copied.
pub(crate) struct Copied {
    pub draft: Draft,
    pub elements: HashSet<ObjectId>,
}

impl DialogueState {
    /// `None` unless it is the source of other languages.
    pub(crate) fn copied(&self, elements: impl FnOnce() -> HashSet<ObjectId>) -> Option<Copied> {
        (self.locales.all.len() > 1 && self.locales.open == 0).then(|| Copied {
            draft: self.dialogue.draft(),
            elements: elements(),
        })
    }

    /// Gives the lines that a paste has added to `before` the translations that came with them.
    pub(crate) fn translate_pasted(
        &mut self,
        before: &Outline,
        carried: Option<&Carried>,
        run: u64,
    ) {
        if let Some(carried) = carried.filter(|_| self.locales.open == 0) {
            let decisions = carried.decisions(before, &self.outline, &self.locales.all);
            let entries = decisions.into_iter().map(Entry::Decision).collect();
            self.dialogue.edit_side(tr!("paste"), entries, Some(run));
            self.catch_up();
        }
    }

    /// Returns whether it could be taken in.
    pub fn import(&mut self, Imported { outline, decisions }: Imported) -> bool {
        const STEP: &str = "locale-step-import";
        let run = self.new_run();
        if outline.is_some_and(|outline| !self.become_outline(&outline, STEP, run)) {
            return false;
        }
        let lines = decisions.lines.into_iter().map(Arc::unwrap_or_clone);
        let notes = decisions.notes.into_iter().map(Arc::unwrap_or_clone);
        let decisions = [
            Decision::Lines(lines.collect()),
            Decision::Notes(notes.collect()),
        ];
        let entries = decisions.map(Entry::Decision).into();
        self.dialogue.edit_side(tr!(STEP), entries, Some(run));
        self.catch_up();
        true
    }

    /// Whether it has unsaved changes that matter to its other languages.
    pub(crate) fn is_ahead_of_its_files(&self) -> bool {
        self.dialogue.is_ahead_of_its_files()
    }

    pub(crate) fn for_comparing(&self) -> Draft {
        self.dialogue.draft()
    }

    pub(crate) fn play_in(&mut self, language: usize) {
        let locale = self.locales.all.get(language).cloned();
        self.locales.played = locale.filter(|_| language != self.locales.open);
        if self.locales.played.is_none() {
            self.read_translation(None);
        }
    }

    /// Changes the words of one of the open document's own lines.
    pub(crate) fn retype_line(&mut self, line: &Line, typed: Action<String>) {
        let outline = self.outline.clone();
        self.change_as_typed(typed, |text| Change::Revise(line.retyped(&text, &outline)));
    }

    /// Translations with the same `run` are one undo step.
    pub(crate) fn translate(&mut self, line: Retranslation, run: Option<u64>) {
        let label = tr!("locale-step-translate", locale = &line.locale);
        self.dialogue.edit_side(
            label,
            vec![Entry::Decision(Decision::Line(line.into()))],
            run,
        );
        self.catch_up();
    }

    /// `comparison` must be that of the document as it is.
    pub(crate) fn rule(
        &mut self,
        comparison: &Comparison,
        differences: &[&LanguageDifference],
        verdict: Verdict,
    ) {
        let step = match verdict {
            Verdict::BringInLine => "locale-bring-in-line",
            Verdict::Keep => "locale-keep",
            Verdict::Undecided => "locale-list-again",
        };
        let open = comparison.project.own_index().checked_sub(1);
        let (in_document, elsewhere): (Vec<&LanguageDifference>, Vec<_>) = (differences.iter())
            .partition(|listed| verdict == Verdict::BringInLine && Some(listed.language) == open);
        let run = self.new_run();
        if let Some(open) = open.filter(|_| !in_document.is_empty()) {
            let subjects = in_document
                .iter()
                .map(|listed| listed.difference.subject.clone());
            let outline = comparison.brought_in_line(open, &Vec::from_iter(subjects));
            self.become_outline(&outline, step, run);
        }
        let rulings = elsewhere.iter().map(|listed| {
            Entry::Decision(Decision::Difference(Ruling {
                locale: comparison.story.translations[listed.language]
                    .locale
                    .clone(),
                subject: listed.difference.subject.clone(),
                before: match listed.difference.is_kept {
                    true => Verdict::Keep,
                    false => Verdict::Undecided,
                },
                after: verdict,
            }))
        });
        self.dialogue
            .edit_side(tr!(step), rulings.collect(), Some(run));
        self.catch_up();
    }

    /// Returns whether the change was made.
    fn become_outline(&mut self, new: &Outline, step: &'static str, run: u64) -> bool {
        let old = self.outline.clone();
        let old_nodes = HashMap::<_, _>::from_iter(old.nodes.iter().map(|node| (node.id, node)));
        let nodes = new
            .nodes
            .iter()
            .filter(|node| old_nodes.get(&node.id) != Some(node));
        let definitions =
            (new.definitions.iter()).filter(|new| old.definition(new.id) != Some(new));
        let revision = Revision {
            nodes: nodes.map(|node| (**node).clone()).collect(),
            definitions: definitions
                .map(|definition| (**definition).clone())
                .collect(),
            ..Revision::new(step)
        };
        let ids = |outline: &Outline| {
            let definitions = outline.definitions.iter().map(|definition| definition.id);
            HashSet::<_>::from_iter(definitions.chain(outline.nodes.iter().map(|node| node.id)))
        };
        let removed = Vec::from_iter(&ids(&old) - &ids(new));
        self.change(&Change::Revise(revision), Some(run))
            && (removed.is_empty() || self.change(&Change::RemoveAll(removed), Some(run)))
    }
}
