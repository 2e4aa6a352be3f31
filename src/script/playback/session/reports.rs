//! Taking in what the stage says.

use glam::UVec2;

use super::{Session, Status};
use crate::document::Severity;
use crate::stage::log::{self, Advice, Level, LogLine};
use crate::stage::process::{FrameReport, Report};
use crate::stage::{FaultKind, SourceLine};
use crate::tr;

const MAX_CONSOLE_LINES: usize = 5000;
const MAX_FINDINGS: usize = 40;

/// What the window should act on.
pub enum News {
    /// A picture of this size is ready in [`Session::picture`].
    Picture(UVec2),
    Message(Severity, String),
    /// The game has come to a stand at the top of [`Session::stack`].
    Stopped,
}

/// A problem that running has shown.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub severity: Severity,
    pub code: &'static str,
    pub message: String,
    /// Innermost first.
    pub stack: Vec<SourceLine>,
}

impl Finding {
    pub(super) fn of_stage(message: String) -> Self {
        Self {
            severity: Severity::Error,
            code: "stage-ended",
            message,
            stack: Vec::new(),
        }
    }

    fn of(line: &LogLine) -> Option<Self> {
        let (severity, code) = match (line.fault.as_ref().map(|fault| fault.kind), line.advice) {
            (Some(FaultKind::Syntax), _) => (Severity::Error, "lua-syntax"),
            (Some(FaultKind::Runtime), _) => (Severity::Error, "lua-runtime"),
            (Some(FaultKind::Stopped), _) => (Severity::Error, "lua-time-limit"),
            (None, Some(Advice::File)) => (Severity::Error, "missing-file"),
            (None, advice) => advice.map(|_| (Severity::Warning, "lua-quirk"))?,
        };
        let (message, stack) = line
            .fault
            .as_ref()
            .map_or((&line.message, line.caller.as_slice()), |fault| {
                (&fault.cause, &fault.stack)
            });
        Some(Self {
            severity,
            code,
            message: with_explanation_first(message),
            stack: stack.to_vec(),
        })
    }
}

/// The error for a wrong argument begins in the engine's words, which tell a scripter little, and
/// only its beginning fits beside the code.
fn with_explanation_first(message: &str) -> String {
    match message.split_once(": ") {
        Some((engine, explanation)) if engine.starts_with("stack index ") => {
            format!("{explanation} ({engine})")
        }
        _ => message.to_owned(),
    }
}

impl Session {
    /// Takes in the stage's reports, up to the next that the window has to act on.
    pub(crate) fn poll(&mut self) -> Option<News> {
        loop {
            let report = self.process.as_ref()?.reports().try_recv().ok()?;
            if let Some(news) = self.take_in(report) {
                return Some(news);
            }
        }
    }

    fn take_in(&mut self, report: Report) -> Option<News> {
        match report {
            Report::Loading => {
                self.findings.clear();
                // Half-typed code would fill the console.
                let is_spent = |line: &mut LogLine| {
                    line.message.ends_with(log::RELOAD_FAILED)
                        || line
                            .fault
                            .as_ref()
                            .is_some_and(|fault| fault.kind == FaultKind::Syntax)
                };
                while self.console.pop_back_if(is_spent).is_some() {}
            }
            Report::Log(lines) => {
                for line in lines {
                    self.take_line(line);
                }
            }
            Report::Frame(frame) => return self.take_frame(*frame),
            Report::Stopped { stack, error } if !stack.is_empty() => {
                (self.stack, self.error) = (stack, error);
                return Some(News::Stopped);
            }
            Report::Stack(stack) if self.status() == Status::AtBreakpoint => self.stack = stack,
            // The game has gone on since.
            Report::Stopped { .. } | Report::Stack(_) => {}
            Report::Inspected(inspection) => {
                self.is_awaiting_answer = false;
                self.inspection = inspection.into();
            }
            Report::Evaluated(result) => match (self.evaluations.pop_front()?, result) {
                (true, Ok(text)) if !text.is_empty() => self.say(Level::Info, &format!("= {text}")),
                (true, Err(cause)) => self.say(Level::Error, &cause),
                (false, Err(cause)) => return Some(News::Message(Severity::Warning, cause)),
                (_, Ok(_)) => {}
            },
            Report::Saved(Ok(saved)) if saved.entity_count > 0 => {
                self.saved_state = Some(saved.json);
                return Some(News::Message(Severity::Note, tr!("script-state-saved")));
            }
            Report::Saved(Ok(_)) => {
                return Some(News::Message(
                    Severity::Warning,
                    tr!("script-nothing-saved"),
                ));
            }
            Report::Saved(Err(cause)) => return Some(News::Message(Severity::Error, cause)),
            Report::Loaded(0) => {
                return Some(News::Message(
                    Severity::Warning,
                    tr!("script-nothing-loaded"),
                ));
            }
            Report::Loaded(_) => {}
            Report::Ended(how) => self.stop(how.map(|how| tr!("script-stage-ended", cause = how))),
        }
        None
    }

    fn take_frame(&mut self, frame: FrameReport) -> Option<News> {
        self.is_awaiting_frame = false;
        self.is_awaiting_change = false;
        self.has_first_frame = true;
        self.is_stopped = frame.is_halted;
        self.screen = Some(frame.screen);
        self.is_pixelated = frame.is_pixelated;
        self.frame_count = frame.frame_count;
        self.is_bare = frame.is_bare;
        self.caret = frame.caret;
        if let Some((inspection, timings)) = frame.inspection {
            let frames = frame.frame_count.saturating_sub(self.inspected_frame);
            self.inspected_frame = frame.frame_count;
            if frames > 0 {
                self.timings = timings;
                for timing in &mut self.timings {
                    timing.spent /= frames as u32;
                }
            }
            self.inspection = inspection.into();
            self.restart_if_harmless();
        }
        if let Some(paths) = frame.used_files {
            self.files_ever_used.extend(paths.iter().cloned());
            self.used_files = paths;
        }
        // A stopped game keeps its last whole picture.
        let picture = frame.picture.map_err(|cause| self.stop(Some(cause))).ok()?;
        picture.filter(|_| !frame.is_halted).map(News::Picture)
    }

    pub(super) fn say(&mut self, level: Level, text: &str) {
        self.take_line(LogLine::new(
            self.console.back().map_or(0.0, |line| line.seconds),
            level,
            text,
        ));
    }

    fn take_line(&mut self, line: LogLine) {
        if let Some(new) = Finding::of(&line) {
            // One for each place, as an error that quotes a changing value is new in every frame.
            let is_same =
                |old: &Finding| old.code == new.code && old.stack.first() == new.stack.first();
            self.findings
                .retain(|old| !is_same(old) || new.stack.is_empty() && old.message != new.message);
            if self.findings.len() < MAX_FINDINGS {
                self.findings.push(new);
            }
        }
        // Dragging a number reloads many times a second.
        let is_repeat = line.message.starts_with(log::RELOADED)
            && self
                .console
                .back()
                .is_some_and(|last| last.message == line.message);
        if is_repeat {
            self.console.pop_back();
        }
        self.console
            .drain(..(self.console.len() + 1).saturating_sub(MAX_CONSOLE_LINES));
        self.console.push_back(line);
    }
}
