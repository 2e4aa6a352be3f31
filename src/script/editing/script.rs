//! An open script: its text, the version of it that games run, and what is wrong with it.

use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use super::GameState;
use super::open_games::{TabContext, TabMessage};
use crate::document::job::{Derived, Waker};
use crate::document::json::Change;
use crate::document::text::{Splice, Text};
use crate::document::{AnyDocument, Document, Place, Problem, Severity};
use crate::script::check::analysis::{Analysis, Definition, Fix, Lint, Surroundings, help};
use crate::script::check::warning_for;
use crate::script::model::{Script, Starter, edits};
use crate::script::playback::drafts::Content;
use crate::script::playback::session::Finding;
use crate::script::playback::setting::Choice;
use crate::tr;

/// The script as it was at one version of the document.
#[derive(Clone)]
struct Revision {
    version: u64,
    script: Script,
}

struct Analysed {
    revision: Revision,
    analysis: Analysis,
    /// One for each lint, in the same order.
    warnings: Vec<Problem>,
}

impl Analysed {
    /// `None` if the text does not compile.
    fn of(revision: Revision, path: &str, surroundings: Surroundings) -> Option<Self> {
        let analysis = Analysis::of(&revision.script.code(), path, surroundings)?;
        let lints = analysis.lints.iter();
        let warnings = lints
            .map(|lint| warning_for(&revision.script, lint))
            .collect();
        Some(Self {
            revision,
            analysis,
            warnings,
        })
    }
}

/// What an analysis depends on.
#[derive(Clone, Copy, PartialEq)]
struct AnalysisInputs {
    text_version: u64,
    game_version: u64,
}

/// Where Go to Definition leads, if the editor has to take the user there.
pub(crate) enum Destination {
    Bytes(Range<usize>),
    File(PathBuf),
    /// A name that another file of the project may define.
    Name(String),
}

pub(crate) struct ScriptState {
    pub document: Document<Script>,
    pub game: GameState,
    /// What games have been given. Their line numbers refer to this text.
    published: Revision,
    /// The starter stage that suits the published text.
    fitting: Starter,
    /// Added to a starter stage, which has no file to keep them in.
    stand_ins: Vec<Change>,
    analysing: Derived<Option<Arc<Analysed>>>,
    /// `None` once the script has moved to another game.
    analysed_inputs: Option<AnalysisInputs>,
    /// How many analyses have been asked for.
    analysis_count: u64,
    /// The latest analysis of a text that compiled.
    analysed: Option<Arc<Analysed>>,
    /// The game's findings when `problems` was listed.
    findings: Vec<Finding>,
    problems: Vec<Problem>,
    message_for_scene: Option<TabMessage>,
}

impl ScriptState {
    pub fn new(document: Document<Script>) -> Self {
        Self {
            game: GameState::new(Content::Code(document.model().text.clone())),
            published: Revision {
                version: document.version(),
                script: document.model().clone(),
            },
            document,
            fitting: Starter::Empty,
            stand_ins: Vec::new(),
            analysing: Derived::default(),
            analysed_inputs: None,
            analysis_count: 0,
            analysed: None,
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
            self.published = Revision {
                version: self.document.version(),
                script: self.document.model().clone(),
            };
            self.game.publish(Content::Code(self.text().clone()));
        }
        let has_moved = self.game.place(tab);
        if has_moved {
            self.analysed_inputs = None;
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

    pub(crate) fn update_problems(&mut self, waker: &Waker) {
        let has_new_analysis = self.analyse(waker);
        if has_new_analysis || self.findings != self.game.session().findings {
            self.findings = self.game.session().findings.clone();
            self.list_problems();
        }
    }

    /// Returns whether there is a new result.
    fn analyse(&mut self, waker: &Waker) -> bool {
        let inputs = Some(AnalysisInputs {
            text_version: self.published.version,
            game_version: self.game.game().version,
        });
        if inputs != self.analysed_inputs {
            self.analysed_inputs = inputs;
            self.analysis_count += 1;
        }
        let has_arrived = self.analysing.update(self.analysis_count, waker, || {
            let latest = self.published.clone();
            let earlier = self
                .analysed
                .as_ref()
                .map(|analysed| analysed.revision.clone());
            let path = self.game.setting().path.clone();
            let gather_surroundings = self.game.game().surroundings();
            move || {
                let surroundings = gather_surroundings();
                // While the text does not compile, the last that did still follows the stage.
                Analysed::of(latest, &path, surroundings.clone())
                    .or_else(|| Analysed::of(earlier?, &path, surroundings))
                    .map(Arc::new)
            }
        });
        if has_arrived && let Some(Ok(Some(latest))) = self.analysing.latest() {
            self.analysed = Some(latest.clone());
        }
        has_arrived
    }

    /// The latest analysis, which may be of an earlier text.
    pub fn analysis(&self) -> Option<&Analysis> {
        Some(&self.analysed.as_ref()?.analysis)
    }

    /// The latest analysis, unless the text has changed since.
    fn current_analysis(&self) -> Option<&Analysed> {
        let analysed = self.analysed.as_deref()?;
        (analysed.revision.version == self.document.version()).then_some(analysed)
    }

    fn list_problems(&mut self) {
        let script = &self.published.script;
        let warnings: &[Problem] = match &self.analysed {
            Some(analysed) if analysed.revision.version == self.published.version => {
                &analysed.warnings
            }
            _ => &[],
        };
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

    /// Where the name at this byte is defined, if the analysis is current and knows.
    pub fn definition_at(&self, byte: usize) -> Option<Definition> {
        self.current_analysis()?.analysis.definition_at(byte)
    }

    /// A definition in another script is opened at the next update, and gives `None`.
    pub(crate) fn go_to_definition(&mut self, byte: usize) -> Option<Destination> {
        match self.definition_at(byte) {
            Some(Definition::Here(bytes)) => Some(Destination::Bytes(bytes)),
            Some(Definition::Elsewhere(line)) => {
                self.game.go_to(line);
                None
            }
            None => {
                let rope = self.text().rope();
                let line = rope.byte_to_line(byte);
                let text = rope.line(line).to_string();
                let at = byte - rope.line_to_byte(line);
                let quoted = help::around(&text, at, |character| !"\"'".contains(character));
                Some(match self.game.setting().file_at(quoted) {
                    Some(file) => Destination::File(file),
                    None => {
                        Destination::Name(help::around(&text, at, help::is_word_part).to_owned())
                    }
                })
            }
        }
    }

    /// The lint that a problem in the list came from, if the analysis is still current.
    fn lint_behind(&self, problem: &Problem) -> Option<&Lint> {
        let analysed = self.current_analysis()?;
        let index = analysed
            .warnings
            .iter()
            .position(|warning| warning == problem)?;
        analysed.analysis.lints.get(index)
    }

    /// Applies a problem's quick fix. Returns a note for the user, if its effect cannot be seen.
    pub fn fix(&mut self, problem: &Problem) -> Option<String> {
        let lint = self.lint_behind(problem)?.clone();
        match lint.fix? {
            Fix::Spell(text) | Fix::AlsoPressed(text) => {
                let label = problem.fix.clone().unwrap_or_default();
                self.document
                    .apply(label, vec![Splice::new(lint.bytes, text)]);
                None
            }
            Fix::StandIn { name, is_function } if self.game.has_scene_file() => {
                self.message_for_scene = Some(TabMessage::AddStandIn { name, is_function });
                None
            }
            Fix::StandIn { name, is_function } => {
                self.stand_ins.push(edits::stand_in(&name, is_function));
                self.rebuild_starter();
                Some(tr!("script-stand-in-added", name = &name))
            }
        }
    }
}
