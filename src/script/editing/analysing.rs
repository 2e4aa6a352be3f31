//! Keeps the analysis of an open script up to date, in the background.

use std::sync::Arc;

use super::GameState;
use super::open_games::TabContext;
use crate::document::job::Derived;
use crate::document::{AnyDocument, Document, ObjectId, Problem};
use crate::script::check::analysis::{Analysis, Occasion, Recency, Surroundings};
use crate::script::check::warning_for;
use crate::script::model::Script;

/// The script as it was at one version of the document.
#[derive(Clone)]
pub(super) struct Revision {
    pub version: u64,
    pub script: Script,
}

impl Revision {
    pub fn of(document: &Document<Script>) -> Self {
        Self {
            version: document.version(),
            script: document.model().clone(),
        }
    }
}

pub(super) struct Analysed {
    /// Differs between any two results for one tab.
    pub edition: u64,
    pub revision: Revision,
    pub analysis: Arc<Analysis>,
    /// One for each lint, in the same order.
    pub warnings: Vec<Problem>,
}

impl Analysed {
    /// `None` if the text is too broken to be read.
    fn of(
        edition: u64,
        revision: Revision,
        path: &str,
        surroundings: Surroundings,
        recency: Recency,
    ) -> Option<Self> {
        let script = &revision.script;
        let occasion = Occasion {
            has_bom: script.text.has_bom(),
            edited_at: Some(script.text.last_change().end).filter(|at| *at > 0),
            recency,
        };
        let analysis = Analysis::on(occasion, &script.code(), path, surroundings)?;
        let warnings = analysis
            .lints
            .iter()
            .map(|lint| warning_for(script, lint))
            .collect();
        Some(Self {
            edition,
            revision,
            analysis: Arc::new(analysis),
            warnings,
        })
    }
}

/// What an analysis depends on, other than the script's own text.
#[derive(PartialEq)]
struct Inputs {
    game_version: u64,
    /// Those of the texts that tabs have given to games.
    draft_stamps: Vec<ObjectId>,
}

#[derive(Default)]
pub(super) struct Analysing {
    job: Derived<Option<Arc<Analysed>>>,
    text_version: u64,
    /// `None` if the next update must look at everything afresh.
    inputs: Option<Inputs>,
    /// More than the script's own text has changed since the last job began.
    needs_survey: bool,
    /// How many analyses have been asked for.
    count: u64,
    latest: Option<Arc<Analysed>>,
    /// Freeing the analysis of a large game takes longer than a frame, so the next job does it.
    outdated: Vec<Arc<Analysed>>,
}

impl Analysing {
    /// It may be of an earlier text.
    pub fn latest(&self) -> Option<&Analysed> {
        self.latest.as_deref()
    }

    pub fn is_working(&self) -> bool {
        self.job.is_working()
    }

    /// Whether no better analysis is to come for this version of the document.
    pub fn is_settled(&self, version: u64) -> bool {
        self.inputs.is_some() && self.text_version == version && self.job.is_current(self.count)
    }

    /// Has the game's other files looked at again.
    pub fn invalidate(&mut self) {
        self.inputs = None;
    }

    pub fn update(&mut self, document: &Document<Script>, game: &GameState, tab: &TabContext) {
        let drafts = &tab.games.drafts;
        let inputs = Some(Inputs {
            game_version: game.game().version,
            draft_stamps: drafts.iter().map(|draft| draft.borrow().stamp()).collect(),
        });
        let has_other_inputs = inputs != self.inputs;
        self.count += u64::from(has_other_inputs || self.text_version != document.version());
        self.needs_survey |= has_other_inputs;
        (self.inputs, self.text_version) = (inputs, document.version());
        let edition = self.count;
        let has_arrived = self.job.update(edition, tab.waker, || {
            let revision = Revision::of(document);
            let earlier = self.latest.as_ref().map(|latest| latest.revision.clone());
            let path = game.setting().path.clone();
            let gather_surroundings = game.game().surroundings(drafts);
            let recency = if std::mem::take(&mut self.needs_survey) {
                Recency::Now
            } else {
                Recency::Any
            };
            let outdated = std::mem::take(&mut self.outdated);
            move || {
                drop(outdated);
                let surroundings = gather_surroundings();
                let analyse = |revision| {
                    Analysed::of(edition, revision, &path, surroundings.clone(), recency)
                };
                // While the text cannot be read, the last that could still follows the stage.
                analyse(revision)
                    .or_else(|| analyse(earlier?))
                    .map(Arc::new)
            }
        });
        if has_arrived && let Some(Ok(Some(latest))) = self.job.latest() {
            self.outdated.extend(self.latest.replace(latest.clone()));
        }
    }
}
