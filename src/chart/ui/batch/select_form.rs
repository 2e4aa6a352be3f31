//! The form that selects by kind, side, lane and so on. The selection follows it as it changes.

use std::sync::{Arc, OnceLock};

use egui::{Context, Ui};

use super::{Verdict, button_row, form_dialog, live_text_row, one_of};
use crate::chart::editing::batch::Subject;
use crate::chart::editing::events::parse_lines;
use crate::chart::editing::filter::Filter;
use crate::chart::editing::{ChartState, KeptSelection, View};
use crate::chart::model::{NoteKind, Property};
use crate::chart::ui::inspector::kind_name;
use crate::document::operation::Operable;
use crate::tr;
use crate::widgets::dialog::Outcome;
use crate::widgets::typed;

pub(super) struct SelectForm {
    before: KeptSelection,
    /// The subjects of which something was selected, and can be narrowed.
    selected_subjects: Vec<Subject>,
    /// The lanes in which events can be found.
    properties: Vec<Property>,
    filter: Filter,
    note_lanes: String,
    every: String,
    first: String,
    /// The filter that the selection follows, and how many it found once it has been through all.
    tried: Option<(Filter, Arc<OnceLock<usize>>)>,
}

impl SelectForm {
    pub(super) fn new(state: &ChartState) -> Self {
        let objects = state.objects();
        // One object is mostly the one last clicked or placed, and not a choice to narrow.
        let is_selected = |subject: &Subject| match subject {
            Subject::Notes => objects.note_count() > 1,
            Subject::Events => objects.count() - objects.note_count() > 1,
            Subject::Lines => state.companion_count() > 0,
        };
        let selected_subjects: Vec<Subject> =
            Subject::ALL.into_iter().filter(is_selected).collect();
        let in_view = if state.view == Some(View::Curves) {
            Subject::Events
        } else {
            Subject::Notes
        };
        Self {
            before: state.keep_selection(),
            filter: Filter {
                is_within_selection: !selected_subjects.is_empty(),
                ..Filter::of_all(selected_subjects.first().copied().unwrap_or(in_view))
            },
            selected_subjects,
            properties: state.lanes().iter().map(|lane| lane.property).collect(),
            note_lanes: String::new(),
            every: "1".to_owned(),
            first: "1".to_owned(),
            tried: None,
        }
    }

    /// Says whether it is still open.
    pub(super) fn show(&mut self, context: &Context, state: &mut ChartState) -> bool {
        let texts = [&*tr!("chart-select-title"), &*tr!("chart-select-accept")];
        let outcome = form_dialog(context, state, texts, |ui, state| {
            self.rows_ui(ui, state);
            match self.read_texts(state) {
                Ok(()) => self.select(ui, state),
                Err(reason) => Verdict::Refused(reason),
            }
        });
        if let Outcome::Cancelled = outcome {
            state.restore_selection(&self.before);
        }
        matches!(outcome, Outcome::StillOpen)
    }

    fn rows_ui(&mut self, ui: &mut Ui, state: &ChartState) {
        let filter = &mut self.filter;
        let name = |subject: &Subject| tr!(&format!("chart-select-{subject:?}").to_lowercase());
        let label = tr!("chart-select-subject");
        if one_of(ui, &label, &mut filter.subject, Subject::ALL, name) {
            filter.is_within_selection = self.selected_subjects.contains(&filter.subject);
        }
        if self.selected_subjects.contains(&filter.subject) {
            let is_of_lines = filter.subject == Subject::Lines;
            let name = |is_within: &bool| match is_within {
                true => tr!("chart-select-in-selection"),
                false if is_of_lines => tr!("chart-select-in-chart"),
                false => tr!("chart-select-in-line"),
            };
            let value = &mut filter.is_within_selection;
            one_of(ui, &tr!("chart-select-among"), value, [true, false], name);
        }
        match filter.subject {
            Subject::Notes => self.note_rows(ui, state),
            Subject::Events => {
                let (label, name) = (tr!("chart-select-lanes"), |lane: &Property| lane.label());
                any_of(ui, &label, &mut filter.properties, &self.properties, name);
            }
            Subject::Lines => {}
        }
        live_text_row(ui, &tr!("chart-select-every"), &mut self.every, "");
        live_text_row(ui, &tr!("chart-select-first"), &mut self.first, "");
    }

    fn note_rows(&mut self, ui: &mut Ui, state: &ChartState) {
        let filter = &mut self.filter;
        any_of(
            ui,
            &tr!("chart-note-kind"),
            &mut filter.kinds,
            &NoteKind::ALL,
            kind_name,
        );
        let either = |ui: &mut Ui, label, value: &mut Option<bool>, [on, off]: [&str; 2]| {
            let name = |value: &Option<bool>| match value {
                None => tr!("chart-select-any"),
                Some(true) => tr!(on),
                Some(false) => tr!(off),
            };
            one_of(
                ui,
                &tr!(label),
                value,
                [None, Some(true), Some(false)],
                name,
            );
        };
        let sides = ["chart-note-front", "chart-note-back"];
        either(ui, "chart-note-side", &mut filter.is_in_front, sides);
        let fakes = ["chart-note-fake", "chart-select-real"];
        either(ui, "chart-select-played", &mut filter.is_fake, fakes);
        if state.grid.note_lane_gap().is_some() {
            let hint = tr!("chart-select-lanes-hint");
            live_text_row(ui, &tr!("chart-select-lanes"), &mut self.note_lanes, &hint);
        }
    }

    /// The error says which text is wrong.
    fn read_texts(&mut self, state: &ChartState) -> Result<(), String> {
        let count = |text: &str| {
            let count = typed::fold_width(text).trim().parse().ok();
            let count = count.filter(|count| *count > 0);
            count.ok_or_else(|| tr!("chart-select-bad-count"))
        };
        self.filter.every = count(&self.every)?;
        self.filter.first = count(&self.first)?;
        self.filter.note_lanes.clear();
        if self.filter.subject == Subject::Notes && !self.note_lanes.trim().is_empty() {
            let last = state.grid.note_lanes as usize;
            self.filter.note_lanes = parse_lines(&typed::fold_width(&self.note_lanes), last + 1)
                .filter(|lanes| !lanes.contains(&0))
                .ok_or_else(|| tr!("chart-select-bad-lanes", last = last))?;
        }
        Ok(())
    }

    fn select(&mut self, ui: &Ui, state: &mut ChartState) -> Verdict {
        if self
            .tried
            .as_ref()
            .is_none_or(|(tried, _)| *tried != self.filter)
        {
            let (before, filter) = (self.before.clone(), self.filter.clone());
            let count = Arc::new(OnceLock::new());
            self.tried = Some((filter.clone(), count.clone()));
            let size = state.size_of_selected_lines();
            state.operate(tr!("chart-select-title"), size, move |state| {
                state.restore_selection(&before);
                _ = count.set(filter.select(state));
            });
            ui.request_repaint();
        }
        match self
            .tried
            .as_ref()
            .and_then(|(_, count)| count.get().copied())
        {
            None => Verdict::Refused(String::new()),
            Some(0) => Verdict::Refused(tr!("chart-select-nothing")),
            Some(count) => Verdict::Fine(tr!("chart-status-selected", count = count)),
        }
    }
}

/// A row of buttons of which any may be on. With none on, "Any" is.
fn any_of<T: Copy + PartialEq>(
    ui: &mut Ui,
    label: &str,
    chosen: &mut Vec<T>,
    options: &[T],
    name: impl Fn(&T) -> String,
) {
    let options = std::iter::once(None).chain(options.iter().copied().map(Some));
    let name = |option: &Option<T>| {
        option
            .as_ref()
            .map_or_else(|| tr!("chart-select-any"), &name)
    };
    let is_on = |option: &Option<T>| option.map_or(chosen.is_empty(), |one| chosen.contains(&one));
    match button_row(ui, label, options, name, is_on) {
        Some(None) => chosen.clear(),
        Some(Some(clicked)) if chosen.contains(&clicked) => chosen.retain(|one| *one != clicked),
        Some(Some(clicked)) => chosen.push(clicked),
        None => {}
    }
}
