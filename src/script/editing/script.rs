//! An open script: its text, the version of it that games run, and what is wrong with it.

use std::sync::Arc;

use super::GameState;
use super::analysing::{Analysed, Analysing, Revision};
use super::open_games::{TabContext, TabMessage};
use crate::document::json::Change;
use crate::document::operation::TextDocument;
use crate::document::text::{Splice, Text};
use crate::document::{AnyDocument, Document, Place, Problem, Severity};
use crate::script::check::analysis::{Analysis, Fix, Lint};
use crate::script::model::{Script, Starter, edits};
use crate::script::playback::drafts::Content;
use crate::script::playback::session::Finding;
use crate::script::playback::setting::Choice;
use crate::tr;

pub(crate) struct ScriptState {
    pub document: TextDocument<Script>,
    pub game: GameState,
    /// What games have been given. Their line numbers refer to this text.
    published: Revision,
    /// The starter stage that suits the published text.
    fitting: Starter,
    /// Added to a starter stage, which has no file to keep them in.
    stand_ins: Vec<Change>,
    analysing: Analysing,
    /// Those of the published text, so that none comes and goes while a word is typed.
    warnings: Vec<Problem>,
    /// The game's findings when `problems` was listed.
    findings: Vec<Finding>,
    problems: Vec<Problem>,
    message_for_scene: Option<TabMessage>,
}

impl ScriptState {
    pub fn new(document: Document<Script>) -> Self {
        Self {
            game: GameState::new(Content::Code(document.model().text.clone())),
            published: Revision::of(&document),
            document: document.into(),
            fitting: Starter::Empty,
            stand_ins: Vec::new(),
            analysing: Analysing::default(),
            warnings: Vec::new(),
            findings: Vec::new(),
            problems: Vec::new(),
            message_for_scene: None,
        }
    }

    pub fn text(&self) -> &Text {
        &self.document.model().text
    }

    pub(crate) fn fitting_starter(&self) -> Starter {
        self.fitting
    }

    /// What running and linting have found.
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    /// Whether games have the text as it stands.
    pub(crate) fn is_published(&self) -> bool {
        self.published.version == self.document.version()
    }

    pub(crate) fn is_analysing(&self) -> bool {
        self.analysing.is_working()
    }

    /// Keeps the script in the right game. If `publishes`, games are given the text as it stands.
    pub(crate) fn update_game(&mut self, publishes: bool, tab: &mut TabContext) {
        if publishes {
            self.published = Revision::of(&self.document);
            self.game.publish(Content::Code(self.text().clone()));
        }
        let has_moved = self.game.place(tab);
        if has_moved {
            self.analysing.invalidate();
        }
        if (publishes || has_moved) && !self.game.has_scene_file() {
            let fitting = Starter::fitting(&self.published.script.code());
            if fitting != self.fitting || has_moved {
                self.fitting = fitting;
                self.rebuild_starter();
            }
        }
    }

    fn rebuild_starter(&mut self) {
        let starter = match self.game.setting().choice {
            Choice::Fitting => self.fitting,
            Choice::Starter(starter) => starter,
            Choice::Scene(_) => return,
        };
        let mut scene = starter.scene(&self.game.setting().path);
        scene.change(self.stand_ins.clone());
        self.game.game_mut().set_scene(Ok(scene));
    }

    /// Sends and takes the messages between tabs. Returns a place in this script to show.
    pub(crate) fn exchange_messages(&mut self, tab: &mut TabContext) -> Option<Place> {
        let asked_for = match tab.take_message() {
            Some(TabMessage::ShowLine(line)) => Some(line),
            Some(TabMessage::ShowHostFunction(..) | TabMessage::AddStandIn { .. }) | None => None,
        };
        let line = self.game.follow_links(tab).or(asked_for);
        if let Some(message) = self.message_for_scene.take()
            && let Some(path) = self.game.game().scene_path()
            && let Some(file) = self.game.setting().file_at(path)
        {
            tab.send(file, message);
        }
        Some(self.document.model().place_of_line(line?))
    }

    pub(crate) fn update_problems(&mut self, tab: &TabContext) {
        self.analysing.update(&self.document, &self.game, tab);
        let warnings: &[Problem] = match self.analysing.latest() {
            Some(latest) if latest.revision.version == self.published.version => &latest.warnings,
            // The text is too broken to be read, and the old places mean nothing in it.
            _ if self.analysing.is_settled(self.published.version) => &[],
            _ => &self.warnings,
        };
        if warnings != self.warnings || self.findings != self.game.session().findings {
            self.warnings = warnings.to_vec();
            self.findings = self.game.session().findings.clone();
            self.list_problems();
        }
    }

    /// Analyses the script again, with the game's other files as they are now.
    pub(crate) fn look_at_files_again(&mut self) {
        self.analysing.invalidate();
    }

    /// Whether the analysis has caught up with the text, or given up on it.
    pub(crate) fn is_analysis_settled(&self) -> bool {
        self.analysing.is_settled(self.document.version())
    }

    /// The latest analysis, which may be of an earlier text.
    pub fn analysis(&self) -> Option<&Analysis> {
        Some(&self.analysing.latest()?.analysis)
    }

    /// Changes with [`Self::analysis`].
    pub(crate) fn analysis_edition(&self) -> u64 {
        self.analysing.latest().map_or(0, |latest| latest.edition)
    }

    /// The latest analysis, unless the text has changed since.
    pub(crate) fn current_analysis(&self) -> Option<&Arc<Analysis>> {
        Some(&self.currently_analysed()?.analysis)
    }

    fn currently_analysed(&self) -> Option<&Analysed> {
        let latest = self.analysing.latest();
        latest.filter(|latest| latest.revision.version == self.document.version())
    }

    fn list_problems(&mut self) {
        let script = &self.published.script;
        let warnings = &self.warnings;
        let has_lint_on = |wanted: usize| {
            warnings
                .iter()
                .any(|warning| matches!(warning.place, Place::Text { line, .. } if line == wanted))
        };
        let path = self.game.setting().path.clone();
        self.problems.clear();
        for finding in self.findings.iter().filter(|_| !script.text.is_blank()) {
            let Some(call) = finding.stack.iter().find(|call| call.path == path) else {
                self.problems.push(self.game.foreign_problem(finding));
                continue;
            };
            if finding.severity == Severity::Warning && has_lint_on(call.line) {
                continue;
            }
            let mut problem = script.error(finding.code, &finding.message, Some(call.line));
            problem.severity = finding.severity;
            if let Some(module) = finding
                .stack
                .first()
                .filter(|innermost| innermost.path != path)
            {
                problem.message = format!("{module}: {}", problem.message);
            }
            self.problems.push(problem);
        }
        self.problems.extend_from_slice(warnings);
    }

    /// The lint that a problem in the list came from, if the analysis is still current.
    fn lint_behind(&self, problem: &Problem) -> Option<&Lint> {
        let analysed = self.currently_analysed()?;
        let index = analysed
            .warnings
            .iter()
            .position(|warning| warning == problem)?;
        analysed.analysis.lints.get(index)
    }

    /// Applies a problem's quick fix. Returns a note for the user, if its effect cannot be seen.
    pub fn fix(&mut self, problem: &Problem) -> Option<String> {
        let lint = self.lint_behind(problem)?.clone();
        let label = problem.fix.clone().unwrap_or_default();
        let splice = match lint.fix? {
            Fix::Spell(text) | Fix::AlsoPressed(text) => Splice::new(lint.bytes, text),
            Fix::MakeLocal(at) => Splice::new(at..at, "local "),
            Fix::PassGlobals(at, arguments) => Splice::new(at..at, arguments),
            Fix::DropBom => {
                let without_bom = Document::open(self.document.model().code().into()).ok()?;
                self.document.replace(label, without_bom);
                return None;
            }
            Fix::StandIn { name, is_function } if self.game.has_scene_file() => {
                self.message_for_scene = Some(TabMessage::AddStandIn { name, is_function });
                return None;
            }
            Fix::StandIn { name, is_function } => {
                self.stand_ins.push(edits::stand_in(&name, is_function));
                self.rebuild_starter();
                return Some(tr!("script-stand-in-added", name = &name));
            }
        };
        self.document.apply(label, vec![splice]);
        None
    }
}
