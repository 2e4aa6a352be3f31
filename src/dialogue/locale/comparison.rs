//! A dialogue's languages side by side, as the window shows and plays them. This is worked out in
//! the background.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use super::language::{Revised, Wishes};
use super::lines::{Line, Lines, cast_of, placeholder_fault};
use super::renames::Renames;
use super::{Difference, Draft, Language, Project, State, Story};
use crate::dialogue::model::outline::{Choice, ItemKind, Outline};
use crate::dialogue::model::revise::each_item;
use crate::dialogue::model::translating::{Subject, Verdict};
use crate::document::ObjectId;
use crate::tr;

/// The translations of deleted lines fill up a node's list of stray texts to this length.
const MAX_FORMER_OFFERED: usize = 12;

pub struct Comparison {
    pub project: Project,
    pub story: Story,
    /// One for each of the story's translations.
    pub progress: Vec<Progress>,
    pub source_words: usize,
    /// Those that have not been decided come first.
    pub differences: Vec<LanguageDifference>,
    /// The language that was asked for, with the ids of the open document.
    pub played: Option<Arc<Outline>>,
}

/// How one translation stands.
pub struct Progress {
    /// One for each line of the source.
    pub lines: Vec<Standing>,
    pub left: usize,
    pub words: usize,
    /// By their node, the texts that belong to no line of the source, also former ones.
    pub strays: HashMap<String, Vec<String>>,
}

pub struct Standing {
    pub state: State,
    /// What is wrong with the translation.
    pub fault: Option<String>,
}

pub struct LanguageDifference {
    /// The index of the translation.
    pub language: usize,
    pub difference: Difference,
}

impl Standing {
    fn of(source: &Line, language: &Language) -> Self {
        let state = language.state(source);
        let translated = language
            .lines
            .get(&source.id)
            .filter(|_| state != State::Missing);
        let fault = translated.and_then(|translated| {
            let length = translated.wording().counted().len() as f64;
            let is_past_end = translated.cues.iter().any(|cue| cue.index > Some(length));
            let of_cues = is_past_end.then(|| tr!("locale-cue-past-end"));
            placeholder_fault(&source.text, &translated.text).or(of_cues)
        });
        Self { state, fault }
    }

    pub(crate) fn is_left(&self) -> bool {
        self.state != State::Done || self.fault.is_some()
    }
}

impl Progress {
    fn of(source: &Lines, language: &Language) -> Self {
        let lines = Vec::from_iter(source.all.iter().map(|line| Standing::of(line, language)));
        let mut strays = HashMap::<String, Vec<String>>::new();
        let mut words = 0;
        let cast = cast_of(&language.lines.all);
        for line in &language.lines.all {
            match source.get(&line.id) {
                Some(model) if language.state(model) == State::Missing => {}
                Some(_) => words += line.word_count(&cast),
                None => strays
                    .entry(line.owner.clone())
                    .or_default()
                    .push(line.text.clone()),
            }
        }
        for (node, text) in language.former_translations() {
            let offered = strays.entry(node.to_owned()).or_default();
            if offered.len() < MAX_FORMER_OFFERED {
                offered.push(text.to_owned());
            }
        }
        Self {
            left: lines.iter().filter(|line| line.is_left()).count(),
            lines,
            words,
            strays,
        }
    }
}

impl Comparison {
    /// `draft` is the open dialogue at `path`.
    pub fn of(draft: &Draft, path: &Path, played: Option<&str>) -> Result<Self, String> {
        let project = Project::around(path);
        if project.locales.len() > 1 && !project.keeps_ids() {
            return Err(tr!("locale-translate-source"));
        }
        let story = Story::drafted(&project, draft)?;
        let mut differences = Vec::new();
        for (language, translation) in story.translations.iter().enumerate() {
            let all = translation.differences(&story.source).into_iter();
            differences.extend(all.map(|difference| LanguageDifference {
                language,
                difference,
            }));
        }
        differences.sort_by_key(|listed| listed.difference.is_kept);
        let of_each = story.translations.iter();
        let cast = cast_of(&story.source.all);
        let source_words = story.source.all.iter().map(|line| line.word_count(&cast));
        let mut comparison = Self {
            progress: of_each
                .map(|language| Progress::of(&story.source, language))
                .collect(),
            source_words: source_words.sum(),
            played: None,
            differences,
            project,
            story,
        };
        let played = played.and_then(|locale| comparison.project.index_of(locale));
        comparison.played = played.map(|index| comparison.under_own_ids(index).into());
        Ok(comparison)
    }

    /// A language that lacks the file shows the source.
    pub(crate) fn lines_of(&self, language: usize) -> &Lines {
        let translation = language
            .checked_sub(1)
            .map(|index| &self.story.translations[index]);
        let translation = translation.filter(|translation| translation.has_file());
        translation.map_or(&self.story.source, |translation| &translation.lines)
    }

    /// With these ids, the graph can show the path that is played in another language.
    fn under_own_ids(&self, language: usize) -> Outline {
        let (lines, open) = (
            self.lines_of(language),
            self.lines_of(self.project.own_index()),
        );
        let own_id = |element: ObjectId| {
            let line = lines.of(element).and_then(|line| open.get(&line.id));
            line.map_or_else(ObjectId::fresh, |line| line.element)
        };
        fn relabel(options: &mut [Choice], own_id: &dyn Fn(ObjectId) -> ObjectId) {
            for option in options {
                option.id = own_id(option.id);
                relabel(&mut option.nested, own_id);
            }
        }
        let mut own_nodes = open.outline.indices_by_name();
        let mut outline = Outline::clone(&lines.outline);
        for node in outline.nodes.iter_mut().map(Arc::make_mut) {
            let index = own_nodes.remove(&*node.name);
            node.id = index.map_or_else(ObjectId::fresh, |index| open.outline.nodes[index].id);
            each_item(&mut node.items, &mut |item| {
                item.id = own_id(item.id);
                if let ItemKind::Choice(options) = &mut item.kind {
                    relabel(options, &own_id);
                }
            });
        }
        outline
    }

    /// What a translation says once these differences are brought in line.
    pub(crate) fn brought_in_line(&self, language: usize, subjects: &[Subject]) -> Arc<Outline> {
        let mut language = self.story.translations[language].clone();
        language.is_open = false;
        let source = &self.story.source;
        let unchanged = Revised {
            old: source,
            renames: &Renames::default(),
            base: source,
            new: source,
        };
        let verdicts = subjects
            .iter()
            .map(|subject| (subject.clone(), Verdict::BringInLine));
        let wishes = Wishes {
            verdicts: verdicts.collect(),
            ..Wishes::default()
        };
        language.follow(&unchanged, &wishes);
        language.lines.outline
    }
}
