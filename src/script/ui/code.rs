//! A script's tab.

use std::cell::Ref;
use std::ops::Range;
use std::path::PathBuf;
use std::time::Duration;

use egui::{Context, Label, RichText, Sense, Ui, vec2};

use super::commands::BREAKPOINT;
use super::errands::Errand;
use super::game::GamePanel;
use super::highlight;
use crate::commands::{Command, CommandState};
use crate::document::job::Derived;
use crate::document::json::Change;
use crate::document::text::Splice;
use crate::document::{Action, AnyDocument, Document, Model, Place, Problem, Severity};
use crate::script::Script;
use crate::script::check::analysis::{Analysis, Definition, Fix, help};
use crate::script::model::{Starter, edits};
use crate::script::playback::drafts::Content;
use crate::script::playback::session::{Finding, Session};
use crate::script::playback::setting::Choice;
use crate::stage::reference::Function;
use crate::tr;
use crate::widgets::code_editor::commands::{CodeCommand, LineCommand, NavigationCommand};
use crate::widgets::code_editor::{self, CodeEditor, Completion, Hint, Landmark};
use crate::widgets::editor::{Editor, Host, Request};
use crate::widgets::theme::{Hue, ROW_HEIGHT, Theme};
use crate::widgets::{controls, icons, property, shortcut};

const TYPING_PAUSE_SECONDS: f64 = 0.3;

/// Of one version of the text.
struct Analysed {
    analysis: Analysis,
    version: u64,
    script: Script,
    /// One for each lint.
    warnings: Vec<Problem>,
}

pub struct ScriptEditor {
    document: Document<Script>,
    code: CodeEditor,
    panel: GamePanel,
    /// The version that games have been given, and the text that their line numbers therefore refer
    /// to.
    published: (u64, Script),
    /// On the window's clock.
    typed_at: f64,
    fitting: Starter,
    /// Added to a starter stage, which has no file to keep them in.
    stand_ins: Vec<Change>,
    analysing: Derived<Option<std::sync::Arc<Analysed>>>,
    /// What the analysis depends on besides the text, and how often it or the text has changed.
    analysed_for: ([u64; 2], u64),
    /// The latest of a text that compiled.
    analysed: Option<std::sync::Arc<Analysed>>,
    findings: Vec<Finding>,
    problems: Vec<Problem>,
    errand: Option<Errand>,
}

fn function_hint(function: &Function, argument: Option<usize>) -> Hint {
    let code = function.signature();
    let parameter = argument.and_then(|index| {
        function
            .parameters
            .get(index)
            .or(function.parameters.last().filter(|own| own.name == "..."))
    });
    let emphasis = parameter.and_then(|own| {
        let label = own.label();
        let start = ["(", " "]
            .iter()
            .find_map(|before| code.find(&format!("{before}{label}")))?
            + 1;
        Some(start..start + label.len())
    });
    Hint {
        code,
        emphasis: emphasis.unwrap_or_default(),
        help: function.help.to_owned(),
    }
}

impl ScriptEditor {
    pub(super) fn new(document: Document<Script>) -> Self {
        let mut code = CodeEditor::new(tr!("script-code"), highlight::Lua);
        code.has_breakpoints = true;
        Self {
            code,
            panel: GamePanel::new(Content::Code(document.model().text.clone())),
            published: (document.version(), document.model().clone()),
            document,
            typed_at: f64::NEG_INFINITY,
            fitting: Starter::Empty,
            stand_ins: Vec::new(),
            analysing: Derived::default(),
            analysed_for: Default::default(),
            analysed: None,
            findings: Vec::new(),
            problems: Vec::new(),
            errand: None,
        }
    }

    pub fn session(&self) -> Ref<'_, Session> {
        self.panel.session()
    }

    pub fn code(&self) -> &CodeEditor {
        &self.code
    }

    fn perform(&mut self, context: &Context, actions: Vec<Action<Vec<Splice>>>) {
        for action in actions {
            self.document
                .perform(code_editor::step_label(&action), action);
            self.typed_at = if self.code.is_tuning() {
                f64::NEG_INFINITY
            } else {
                context.input(|input| input.time)
            };
        }
    }

    /// Gives games the text once typing pauses. A save, or a change from outside, does not wait.
    fn publish(&mut self, context: &Context) -> bool {
        if self.published.0 == self.document.version() || shortcut::is_composing(context) {
            return false;
        }
        let pause_left = self.typed_at + TYPING_PAUSE_SECONDS - context.input(|input| input.time);
        if pause_left > 0.0 && self.document.is_dirty() {
            context.request_repaint_after(Duration::from_secs_f64(pause_left));
            return false;
        }
        self.published = (self.document.version(), self.document.model().clone());
        self.panel
            .draft
            .borrow_mut()
            .set(Content::Code(self.published.1.text.clone()));
        true
    }

    fn rebuild_starter(&mut self) {
        let starter = match self.panel.setting.choice {
            Choice::Fitting => self.fitting,
            Choice::Starter(starter) => starter,
            Choice::Scene(_) => return,
        };
        let mut scene = starter.scene(&self.panel.setting.path);
        scene.apply(self.stand_ins.clone());
        self.panel.game_mut().set_scene(Ok(scene));
    }

    /// Returns whether there is a new result.
    fn analyse(&mut self, host: &Host, has_moved: bool) -> bool {
        let inputs = [self.published.0, self.panel.game().version];
        self.analysed_for = (
            inputs,
            self.analysed_for.1 + u64::from(has_moved || inputs != self.analysed_for.0),
        );
        let has_arrived = self.analysing.update(self.analysed_for.1, host.waker, || {
            let ((version, script), path) =
                (self.published.clone(), self.panel.setting.path.clone());
            let surroundings = self.panel.game().surroundings();
            let earlier = self
                .analysed
                .as_ref()
                .map(|own| (own.version, own.script.clone()));
            move || {
                // While the text does not compile, the last that did still follows the stage.
                let surroundings = surroundings();
                [(version, script)]
                    .into_iter()
                    .chain(earlier)
                    .find_map(|(version, script)| {
                        let analysis = Analysis::of(&script.code(), &path, surroundings.clone())?;
                        let warnings = analysis
                            .lints
                            .iter()
                            .map(|own| crate::script::check::warning_for(&script, own))
                            .collect();
                        Some(
                            Analysed {
                                warnings,
                                analysis,
                                version,
                                script,
                            }
                            .into(),
                        )
                    })
            }
        });
        if let Some(Ok(Some(latest))) = self.analysing.latest().filter(|_| has_arrived) {
            self.analysed = Some(latest.clone());
        }
        has_arrived
    }

    /// Unless the text has changed since.
    fn current_analysis(&self) -> Option<&Analysed> {
        self.analysed
            .as_deref()
            .filter(|own| own.version == self.document.version())
    }

    fn list_problems(&mut self) {
        let line_of = |problem: &Problem| {
            if let Place::Text { line, .. } = problem.place {
                Some(line)
            } else {
                None
            }
        };
        let warnings = self
            .analysed
            .iter()
            .filter(|own| own.version == self.published.0)
            .flat_map(|own| &own.warnings);
        self.problems.clear();
        for finding in self
            .findings
            .iter()
            .filter(|_| !self.published.1.text.is_blank())
        {
            let line = finding
                .stack
                .iter()
                .find(|place| place.path == self.panel.setting.path)
                .map(|place| place.line);
            let mut problem = Problem {
                severity: finding.severity,
                ..self.published.1.error(finding.code, &finding.message, line)
            };
            match finding
                .stack
                .first()
                .filter(|place| place.path != self.panel.setting.path)
            {
                _ if line.is_none() => problem = self.panel.foreign_problem(finding),
                _ if finding.severity == Severity::Warning
                    && warnings.clone().any(|own| line_of(own) == line) =>
                {
                    continue;
                }
                Some(module) => problem.message = format!("{module}: {}", problem.message),
                None => {}
            }
            self.problems.push(problem);
        }
        self.problems.extend(warnings.cloned());
    }

    fn go_to_definition(&mut self, byte: usize, host: &mut Host) {
        match self
            .current_analysis()
            .and_then(|own| own.analysis.definition_at(byte))
        {
            Some(Definition::Here(bytes)) => self.code.reveal(bytes),
            Some(Definition::Elsewhere(place)) => self.panel.link = Some(place),
            None => {
                let rope = self.document.model().text.rope();
                let line = rope.byte_to_line(byte);
                let (text, at) = (rope.line(line).to_string(), byte - rope.line_to_byte(line));
                let quoted = help::around(&text, at, |own| !"\"'".contains(own));
                host.requests
                    .push(match self.panel.setting.file_at(quoted) {
                        Some(file) => Request::Reveal(file, Place::WholeFile),
                        None => Request::Definition(
                            help::around(&text, at, help::is_word_part).to_owned(),
                        ),
                    });
            }
        }
    }

    fn hint_for(&self, word: Range<usize>, line: &str) -> Option<Hint> {
        let rope = self.document.model().text.rope();
        let plain = |code: String, help| Hint {
            code,
            emphasis: 0..0,
            help,
        };
        help::function_ending(line)
            .map(|own| function_hint(own, None))
            .or_else(|| {
                let name = rope.get_byte_slice(word.clone())?.to_string();
                if name.bytes().all(|own| own.is_ascii_digit()) && !name.is_empty() {
                    return Some(plain(String::new(), tr!("code-number-hint")));
                }
                help::callback_help(&name)
                    .map(|help| plain(name, help))
                    .or_else(|| {
                        let Definition::Here(bytes) = self
                            .current_analysis()?
                            .analysis
                            .definition_at(word.start)?
                        else {
                            return None;
                        };
                        let line = rope.byte_to_line(bytes.start);
                        Some(plain(
                            rope.line(line)
                                .chars()
                                .take(200)
                                .collect::<String>()
                                .trim()
                                .to_owned(),
                            tr!("code-defined-at", line = line + 1),
                        ))
                    })
            })
    }

    fn toolbar_ui(&mut self, ui: &mut Ui, host: &mut Host) {
        controls::command_buttons(
            ui,
            host,
            self,
            &[
                NavigationCommand::Find.command(),
                NavigationCommand::Replace.command(),
                NavigationCommand::GoToLine.command(),
                LineCommand::ToggleComment.command(),
                &BREAKPOINT,
            ],
        );
        let outline = self
            .analysed
            .as_ref()
            .map_or(&[][..], |own| &own.analysis.names.outline);
        let at_caret = outline
            .iter()
            .rposition(|own| (own.bytes.start..=own.bytes.end).contains(&self.code.caret()));
        self.code.outline_ui(
            ui,
            outline.len(),
            |index| Landmark {
                name: outline[index].name.clone(),
                bytes: outline[index].bytes.clone(),
            },
            at_caret,
        );
        self.reload_state_ui(ui);
    }

    /// Says whether the game is running the text as it stands. A click goes to what is in the way.
    fn reload_state_ui(&mut self, ui: &mut Ui) {
        let theme = Theme::of(ui);
        let (error_icon, error_colour) = theme.severity(Severity::Error);
        let problem = self
            .problems
            .iter()
            .find(|own| own.severity == Severity::Error)
            .cloned();
        let is_used = self.session().used_files.contains(&self.panel.setting.path);
        let (icon, colour, text) = match &problem {
            Some(problem) => (
                error_icon,
                error_colour,
                controls::with_quotes(&problem.to_string()),
            ),
            None if !self.panel.is_shown() => return,
            None if !self.session().stack.is_empty() => (
                icons::ICON_PAUSE.codepoint,
                theme.hue(Hue::Yellow),
                tr!("script-code-waits"),
            ),
            None if self.is_reloading() => (
                icons::ICON_SYNC.codepoint,
                theme.text_weak,
                tr!("script-code-pending"),
            ),
            None if !is_used => (
                icons::ICON_INFO.codepoint,
                theme.text_weak,
                tr!("script-code-unused"),
            ),
            None => (
                icons::ICON_BOLT.codepoint,
                theme.hue(Hue::Green),
                tr!("script-code-live"),
            ),
        };
        ui.label(controls::icon(icon).color(colour));
        let label = Label::new(RichText::new(text).color(if problem.is_some() {
            colour
        } else {
            theme.text_weak
        }));
        // The bar would wrap rather than cut the text.
        let room = vec2(
            (ui.clip_rect().right() - ui.cursor().left() - 4.0).max(0.0),
            ROW_HEIGHT,
        );
        let response = ui
            .allocate_ui(room, |ui| ui.add(label.truncate().sense(Sense::click())))
            .inner;
        if let Some(problem) = problem.filter(|_| response.clicked()) {
            self.reveal(&problem.place);
        }
    }

    fn is_reloading(&self) -> bool {
        self.published.0 != self.document.version() || self.panel.is_busy()
    }

    fn breakpoints_ui(&mut self, ui: &mut Ui) {
        for (index, (line, condition)) in self.code.breakpoints().into_iter().enumerate() {
            (index == 0).then(|| controls::section_heading(ui, &tr!("script-section-breakpoints")));
            property::row(
                ui,
                &tr!("script-breakpoint-if", line = line + 1),
                |ui, label| {
                    if controls::icon_clicked(
                        ui,
                        icons::ICON_CLOSE.codepoint,
                        &tr!("script-breakpoint-remove"),
                    ) {
                        self.code.set_breakpoint(line, None);
                    }
                    let (response, typed) =
                        property::entry_field(ui, ui.scope_id().with("condition"), &condition);
                    response
                        .labelled_by(label)
                        .on_hover_text(tr!("script-breakpoint-hint"));
                    typed.into_iter().for_each(|own| {
                        self.code.set_breakpoint(line, Some(own.trim().to_owned()))
                    });
                },
            );
        }
    }
}

impl Editor for ScriptEditor {
    fn document(&self) -> &dyn AnyDocument {
        &self.document
    }

    fn document_mut(&mut self) -> &mut dyn AnyDocument {
        &mut self.document
    }

    fn update(&mut self, context: &Context, host: &mut Host) {
        let (is_published, has_moved) = (self.publish(context), self.panel.place(host));
        if (is_published || has_moved) && self.panel.game().scene_path().is_none() {
            let before = std::mem::replace(
                &mut self.fitting,
                Starter::fitting(&self.published.1.code()),
            );
            (before != self.fitting || has_moved).then(|| self.rebuild_starter());
        }
        let breakpoints = self
            .code
            .breakpoints()
            .into_iter()
            .map(|(line, condition)| (line + 1, condition));
        self.panel.draft.borrow_mut().breakpoints = breakpoints.collect();
        let linked = if let Some(Errand::ShowLine(line)) = Errand::take(context, host) {
            Some(line)
        } else {
            None
        };
        if let Some(line) = self.panel.update(context, host).or(linked) {
            self.reveal(&self.document.model().place_of_line(line));
        }
        let scene = self.panel.game().scene_path().and_then(|path| {
            self.errand
                .as_ref()
                .and_then(|_| self.panel.setting.file_at(path))
        });
        self.errand
            .take()
            .zip(scene)
            .into_iter()
            .for_each(|(errand, scene)| errand.send(context, host, scene));
        if host.is_active
            && (self.analyse(host, has_moved) | (self.findings != self.session().findings))
        {
            let findings = self.session().findings.clone();
            self.findings = findings;
            self.list_problems();
        }
    }

    fn main_ui(&mut self, ui: &mut Ui, host: &mut Host) {
        if self.panel.is_large {
            self.panel.is_large = !self.panel.show(ui, host);
            return self.code.focus();
        }
        controls::toolbar(ui, |ui| self.toolbar_ui(ui, host));
        let live = self
            .problems
            .iter()
            .filter(|problem| !host.problems.contains(problem));
        let problems: Vec<Problem> = host.problems.iter().chain(live).cloned().collect();
        let stands_at = self
            .session()
            .stack
            .get(self.panel.frame())
            .map(|own| own.place.clone());
        self.code.stand_at(
            stands_at
                .filter(|own| own.path == self.panel.setting.path)
                .map(|own| own.line - 1),
        );
        let actions = self.code.show(
            ui,
            &self.document.model().text,
            self.document.version(),
            &problems,
        );
        self.perform(ui, actions);

        self.code.complete_with(|before| {
            let (words, is_for_strings) =
                help::candidates(before, self.analysed.as_ref().map(|own| &own.analysis));
            words
                .into_iter()
                .map(|(word, detail)| Completion {
                    word,
                    detail,
                    is_for_strings,
                })
                .collect()
        });
        self.code.sign_with(ui, |before| {
            help::open_call(before).map(|call| function_hint(call.function, Some(call.argument)))
        });
        self.code
            .explain_with(|word, line| self.hint_for(word, line));
        if let Some(byte) = self.code.take_definition_request() {
            self.go_to_definition(byte, host);
            ui.request_repaint();
        }
    }

    fn preview_ui(&mut self, ui: &mut Ui, host: &mut Host) {
        if self.panel.preview_ui(ui, host) {
            self.code.focus();
        }
    }

    fn inspector_ui(&mut self, ui: &mut Ui, host: &mut Host) {
        self.panel.stack_ui(ui);
        self.breakpoints_ui(ui);
        self.panel.entities_ui(ui);
        self.panel.stage_ui(ui, host, self.fitting);
        self.panel.timings_ui(ui);
    }

    fn has_console(&self) -> bool {
        true
    }

    fn console_ui(&mut self, ui: &mut Ui, host: &mut Host) {
        self.panel.console_ui(ui, host);
    }

    fn command_state(&self, command: &Command) -> CommandState {
        if CodeCommand::of(command).is_some() || command == &BREAKPOINT {
            return CommandState::Enabled;
        }
        self.panel.command_state(command)
    }

    fn run_command(&mut self, command: &Command, context: &Context, host: &mut Host) {
        let (text, version) = (&self.document.model().text, self.document.version());
        match command {
            _ if command == &BREAKPOINT => self.code.toggle_breakpoint(
                text.rope()
                    .byte_to_line(self.code.caret().min(text.rope().len_bytes())),
            ),

            _ => self.panel.run_command(command, context, host),
        }
        if let Some(command) = CodeCommand::of(command) {
            let actions = self.code.run_command(command, context, text, version);
            self.perform(context, actions);
        }
    }

    fn cancel_gesture(&mut self) {
        self.code.cancel_gesture();
    }

    fn reveal(&mut self, place: &Place) {
        match place {
            Place::Text { bytes, .. } => {
                self.code.reveal(bytes.clone());
                self.code.focus();
                self.panel.is_large = false;
            }
            Place::Object { id, .. } => self.panel.follow(*id),
            _ => {}
        }
    }

    fn fix(&mut self, problem: &Problem, host: &mut Host) {
        let lint = self.current_analysis().and_then(|own| {
            Some(own.analysis.lints[own.warnings.iter().position(|own| own == problem)?].clone())
        });
        match lint.and_then(|own| Some((own.fix?, own.bytes))) {
            Some((Fix::Spell(text) | Fix::AlsoPressed(text), bytes)) => self.document.apply(
                problem.fix.clone().unwrap_or_default(),
                vec![Splice::new(bytes, text)],
            ),
            Some((Fix::StandIn { name, is_function }, _))
                if self.panel.game().scene_path().is_some() =>
            {
                self.errand = Some(Errand::AddStandIn { name, is_function })
            }
            Some((Fix::StandIn { name, is_function }, _)) => {
                host.toast(Severity::Note, tr!("script-stand-in-added", name = &name));
                self.stand_ins.push(edits::stand_in(&name, is_function));
                self.rebuild_starter();
            }
            None => {}
        }
    }

    fn path_chosen(&mut self, command: &Command, path: PathBuf, host: &mut Host) {
        self.panel.path_chosen(command, path, host);
    }

    fn plays(&self, file: &std::path::Path) -> bool {
        self.panel.game().uses(file)
    }

    fn selection_for_scripts(&self) -> serde_json::Value {
        serde_json::json!({ "first": self.code.selection().start + 1, "last": self.code.selection().end })
    }

    fn status(&self) -> Vec<String> {
        self.code.status()
    }

    fn live_problems(&self) -> &[Problem] {
        &self.problems
    }

    fn is_busy(&self) -> bool {
        self.analysing.is_working() || self.panel.is_shown() && self.is_reloading()
    }
}
