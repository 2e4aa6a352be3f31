//! The event commands that first ask for a number or two.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use egui::{Context, Ui};

use crate::chart::editing::ChartState;
use crate::chart::editing::events::{
    CloneSteps, EventSubset, MOST_NEW_EVENTS, Rewrite, clone_to_lines, parse_lines,
};
use crate::chart::editing::selection::ListId;
use crate::chart::model::{Beat, Property, Value};
use crate::chart::playback::Playback;
use crate::document::operation::{Operable, Report};
use crate::tr;
use crate::widgets::dialog::{self, Outcome};
use crate::widgets::theme::{Hue, Theme};
use crate::widgets::{property, typed};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum EventTool {
    Bake,
    Simplify,
    Clone,
}

impl EventTool {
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
pub(crate) struct EventToolDialog {
    open: Option<EventTool>,
    wants_focus: bool,
    steps: String,
    tolerance: String,
    lines: String,
    time_step: String,
    value_steps: BTreeMap<Property, String>,
}

impl Default for EventToolDialog {
    fn default() -> Self {
        let [steps, tolerance, lines, time_step] = ["8", "0.5", "", "0"].map(str::to_owned);
        Self {
            open: None,
            wants_focus: false,
            steps,
            tolerance,
            lines,
            time_step,
            value_steps: BTreeMap::new(),
        }
    }
}

/// A tool with the numbers that it was given.
enum Task {
    Bake(u32),
    Simplify(f64),
    Clone(Vec<usize>, CloneSteps),
}

impl Task {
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
                    .then(|| clone_to_lines(lists, &targets, &steps))
            }
        }
    }
}

impl EventToolDialog {
    pub(crate) fn open(&mut self, tool: EventTool) {
        self.open = Some(tool);
        self.wants_focus = true;
    }

    /// Gives what the fields ask for, or what is wrong with them.
    fn fields_ui(
        &mut self,
        ui: &mut Ui,
        tool: EventTool,
        state: &ChartState,
    ) -> Result<Task, String> {
        let line_count = state.chart().lines.len();
        let mut field = |label: String, text: &mut String| {
            property::row(ui, &label, |ui, label| {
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
            typed::number(text)
                .ok()
                .filter(|number| number.abs() < 1e15)
        };
        match tool {
            EventTool::Bake => {
                field(tr!("chart-bake-steps"), &mut self.steps);
                let steps = number(&self.steps)
                    .filter(|steps| steps.fract() == 0.0 && (1.0..=1024.0).contains(steps));
                steps
                    .map(|steps| Task::Bake(steps as u32))
                    .ok_or_else(|| tr!("chart-bake-bad-steps"))
            }
            EventTool::Simplify => {
                field(tr!("chart-simplify-tolerance"), &mut self.tolerance);
                let tolerance = number(&self.tolerance).filter(|tolerance| *tolerance >= 0.0);
                tolerance
                    .map(Task::Simplify)
                    .ok_or_else(|| tr!("chart-simplify-bad-tolerance"))
            }
            EventTool::Clone => {
                field(tr!("chart-clone-lines"), &mut self.lines);
                field(tr!("chart-clone-time-step"), &mut self.time_step);
                let mut values = Vec::new();
                for property in selected_numeric_properties(state) {
                    let text = self.value_steps.entry(property).or_insert("0".to_owned());
                    field(
                        tr!("chart-clone-value-step", property = property.label()),
                        text,
                    );
                    values.push(number(text).map(|step| (property, step)));
                }
                let lines =
                    parse_lines(&typed::fold_width(&self.lines), line_count).ok_or_else(|| {
                        tr!("chart-clone-bad-lines", last = line_count.saturating_sub(1))
                    })?;
                let time = Beat::parse(&typed::fold_width(&self.time_step))
                    .filter(|step| *step >= Beat::ZERO);
                let (time, values) = time
                    .zip(values.into_iter().collect())
                    .ok_or_else(|| tr!("chart-clone-bad-step"))?;
                Ok(Task::Clone(lines, CloneSteps { time, values }))
            }
        }
    }

    pub(crate) fn show(&mut self, context: &Context, state: &mut ChartState) {
        let Some(tool) = self.open else { return };
        let is_opening = self.wants_focus;
        match dialog::modal(context, "event tool", 380.0, |ui| {
            self.form_ui(ui, tool, state)
        }) {
            Outcome::StillOpen => {}
            // The Enter that chose the command from a menu does not also answer the dialog.
            Outcome::Chosen(_) if is_opening => {}
            Outcome::Cancelled => self.open = None,
            Outcome::Chosen(task) => {
                self.open = None;
                // A few events may become a million, and finding out is much of the work.
                state.operate(tool.text("title"), usize::MAX, move |state| {
                    Report::noting(use_tool(tool, task, state))
                });
            }
        }
    }

    fn form_ui(&mut self, ui: &mut Ui, tool: EventTool, state: &ChartState) -> Outcome<Task> {
        dialog::title_ui(ui, &tool.text("title"));
        ui.weak(tool.text("help"));
        let cancel = (tr!("cancel"), Outcome::Cancelled);
        let on_accept = match self.fields_ui(ui, tool, state) {
            Ok(task) => Outcome::Chosen(task),
            Err(mistake) => {
                ui.colored_label(Theme::of(ui).hue(Hue::Yellow), mistake);
                Outcome::StillOpen
            }
        };
        dialog::buttons_ui(ui, [(tool.text("go"), on_accept), cancel])
    }
}

/// Of the selected events.
fn selected_numeric_properties(state: &ChartState) -> BTreeSet<Property> {
    let property_of = |list| match list {
        ListId::Events { lane, .. } => Some(lane.property),
        ListId::Notes { .. } => None,
    };
    let properties = state.objects().lists().filter_map(property_of);
    properties
        .filter(|property| matches!(property.neutral(), Value::Number(_)))
        .collect()
}

/// Gives what the user is to be told.
fn use_tool(tool: EventTool, task: Task, state: &mut ChartState) -> Option<String> {
    let selected = if tool == EventTool::Clone {
        state.objects()
    } else {
        state.edited_objects()
    };
    let lists = EventSubset::all(state.chart(), state.playback(), selected);
    let rewrites = task.carry_out(&lists, state.playback());
    drop(lists);
    let Some(rewrites) = rewrites else {
        return Some(tr!("chart-too-many-events"));
    };
    let lines: HashSet<_> = rewrites.iter().map(|rewrite| rewrite.line).collect();
    let Some(edit) = Rewrite::edit(rewrites) else {
        return Some(tool.text("nothing"));
    };
    match tool {
        EventTool::Bake | EventTool::Simplify => {
            state.rewrite_events(tool.text("title"), edit);
            None
        }
        // The copies are on other lines, out of sight, so the user is told of them.
        EventTool::Clone => {
            let before = state.version();
            state.apply(tool.text("title"), edit);
            (state.version() != before).then(|| tr!("chart-cloned", count = lines.len()))
        }
    }
}
