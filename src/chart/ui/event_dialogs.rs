//! The event commands that first ask for a number or two.

use std::collections::HashSet;

use egui::{Context, Ui};

use super::ChartEditor;
use crate::chart::editing::events::{
    EventSubset, MOST_NEW_EVENTS, Rewrite, Shift, clone_to_lines, parse_lines,
};
use crate::chart::model::Beat;
use crate::chart::playback::Playback;
use crate::document::job::Job;
use crate::document::{Action, AnyDocument, Severity};
use crate::tr;
use crate::widgets::dialog::{self, Outcome};
use crate::widgets::editor::Host;
use crate::widgets::property;
use crate::widgets::theme::{Hue, Theme};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tool {
    Bake,
    Simplify,
    Clone,
}

impl Tool {
    fn text(self, part: &str) -> String {
        let name = match self {
            Self::Bake => "bake",
            Self::Simplify => "simplify",
            Self::Clone => "clone",
        };
        tr!(&format!("chart-{name}-{part}"))
    }
}

/// What was typed is kept for the next time.
pub struct ToolDialog {
    open: Option<Tool>,
    wants_focus: bool,
    steps: String,
    tolerance: String,
    lines: String,
    time_step: String,
    value_step: String,
    /// With the version of the document that it works on. It gives `None` rather than make too many
    /// events.
    job: Option<Job<(u64, Option<Vec<Rewrite>>)>>,
}

impl Default for ToolDialog {
    fn default() -> Self {
        let [steps, tolerance, lines, time_step, value_step] =
            ["8", "0.5", "", "0", "0"].map(str::to_owned);
        Self {
            open: None,
            wants_focus: false,
            steps,
            tolerance,
            lines,
            time_step,
            value_step,
            job: None,
        }
    }
}

enum Order {
    Bake(u32),
    Simplify(f64),
    Clone(Vec<usize>, Shift),
}

impl Order {
    fn carry_out(self, lists: &[EventSubset], playback: &Playback) -> Option<Vec<Rewrite>> {
        let fits = |count: usize| count <= MOST_NEW_EVENTS;
        match self {
            Self::Bake(division) => fits(lists.iter().map(|list| list.baked_count(division)).sum())
                .then(|| lists.iter().map(|list| list.bake(division)).collect()),
            Self::Simplify(tolerance) => {
                Some(lists.iter().map(|list| list.simplify(tolerance)).collect())
            }
            Self::Clone(lines, steps) => {
                let targets: Vec<_> = lines.iter().map(|&line| &*playback.lines()[line]).collect();
                let count: usize = lists.iter().map(|list| list.events().count()).sum();
                fits(count.saturating_mul(targets.len()))
                    .then(|| clone_to_lines(lists, &targets, steps))
            }
        }
    }
}

impl ToolDialog {
    pub fn open(&mut self, tool: Tool) {
        (self.open, self.wants_focus, self.job) = (Some(tool), true, None);
    }

    /// Gives what the fields ask for, or what is wrong with them.
    fn fields_ui(&mut self, ui: &mut Ui, tool: Tool, line_count: usize) -> Result<Order, String> {
        let mut field = |key: &str, text: &mut String| {
            property::row(ui, &tr!(key), |ui, label| {
                let field = egui::TextEdit::singleline(text)
                    .margin(egui::vec2(8.0, 4.0))
                    .desired_width(f32::INFINITY);
                let response = ui.add(field).labelled_by(label);
                if !ui.is_sizing_pass() && std::mem::take(&mut self.wants_focus) {
                    response.request_focus();
                }
            });
        };
        let number = |text: &str| {
            text.trim()
                .parse::<f64>()
                .ok()
                .filter(|number| number.abs() < 1e15)
        };
        match tool {
            Tool::Bake => {
                field("chart-bake-steps", &mut self.steps);
                let steps = self
                    .steps
                    .trim()
                    .parse()
                    .ok()
                    .filter(|steps| (1..=1024).contains(steps));
                steps
                    .map(Order::Bake)
                    .ok_or_else(|| tr!("chart-bake-bad-steps"))
            }
            Tool::Simplify => {
                field("chart-simplify-tolerance", &mut self.tolerance);
                let tolerance = number(&self.tolerance).filter(|tolerance| *tolerance >= 0.0);
                tolerance
                    .map(Order::Simplify)
                    .ok_or_else(|| tr!("chart-simplify-bad-tolerance"))
            }
            Tool::Clone => {
                field("chart-clone-lines", &mut self.lines);
                field("chart-clone-time-step", &mut self.time_step);
                field("chart-clone-value-step", &mut self.value_step);
                let lines = parse_lines(&self.lines, line_count).ok_or_else(|| {
                    tr!("chart-clone-bad-lines", last = line_count.saturating_sub(1))
                })?;
                let time = Beat::parse(&self.time_step).filter(|step| *step >= Beat::ZERO);
                let (time, value) = time
                    .zip(number(&self.value_step))
                    .ok_or_else(|| tr!("chart-clone-bad-step"))?;
                Ok(Order::Clone(lines, Shift { time, value }))
            }
        }
    }
}

impl ChartEditor {
    /// Whichever dialog of the events is open.
    pub(super) fn event_dialogs_ui(&mut self, context: &Context, host: &mut Host) {
        self.version_question_ui(context);
        let (line_count, state) = (self.document.model().lines.len(), &mut self.tool_dialog);
        let Some(tool) = state.open else { return };
        let is_opening = state.wants_focus;
        let outcome = dialog::modal(context, "event tool", 380.0, |ui| {
            dialog::title_ui(ui, &tool.text("title"));
            ui.weak(tool.text("help"));
            let cancel = (tr!("cancel"), Outcome::Cancelled);
            if state.job.is_some() {
                ui.spinner();
                return dialog::buttons_ui(ui, [cancel]);
            }
            let order = state
                .fields_ui(ui, tool, line_count)
                .inspect_err(|mistake| {
                    ui.colored_label(Theme::of(ui).hue(Hue::Yellow), mistake);
                });
            dialog::buttons_ui(
                ui,
                [
                    (
                        tool.text("go"),
                        order.map_or(Outcome::StillOpen, Outcome::Chosen),
                    ),
                    cancel,
                ],
            )
        });
        match outcome {
            Outcome::StillOpen => {}
            // That Enter chose the command from a menu.
            Outcome::Chosen(_) if is_opening => {}
            Outcome::Cancelled => (state.open, state.job) = (None, None),
            Outcome::Chosen(order) => {
                let (chart, version) = (self.document.model().clone(), self.document.version());
                let (playback, selection) = (self.playback.clone(), self.selection.clone());
                state.job = Some(Job::spawn(host.waker, move |_| {
                    (
                        version,
                        order
                            .carry_out(&EventSubset::all(&chart, &playback, &selection), &playback),
                    )
                }));
            }
        }
        let Some(result) = Job::take_finished(&mut state.job) else {
            return;
        };
        state.open = None;
        context.request_repaint();
        match result {
            Err(problem) => host.toast(Severity::Error, problem.message),
            Ok((version, _)) if version != self.document.version() => {}
            Ok((_, None)) => host.toast(Severity::Warning, tr!("chart-too-many-events")),
            Ok((_, Some(rewrites))) if tool == Tool::Clone => {
                let count = rewrites
                    .iter()
                    .map(|rewrite| rewrite.line)
                    .collect::<HashSet<_>>()
                    .len();
                let Some(edit) = Rewrite::edit(rewrites) else {
                    return host.toast(Severity::Note, tool.text("nothing"));
                };
                let before = self.document.version();
                self.perform(tool.text("title"), Action::Apply(edit));
                if self.document.version() != before {
                    host.toast(Severity::Note, tr!("chart-cloned", count = count));
                }
            }
            Ok((_, Some(rewrites))) => {
                self.rewrite_events(tool.text("title"), rewrites, tool.text("nothing"), host)
            }
        }
    }
}
