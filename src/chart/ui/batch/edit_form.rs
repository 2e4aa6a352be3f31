//! The form of a batch edit, which the chart previews for as long as it is open.

use std::collections::BTreeMap;
use std::sync::Arc;

use egui::{Context, Ui};

use super::operands::{Method, Operands, is_typed};
use super::{Verdict, form_dialog, one_of};
use crate::chart::editing::ChartState;
use crate::chart::editing::batch::{Batch, Selected, Spread, Subject, Target};
use crate::chart::editing::drag::MOST_REWRITTEN;
use crate::chart::editing::fields::{Choices, Datum, FieldKind};
use crate::chart::model::Property;
use crate::chart::ui::inspector::described::FieldRows;
use crate::document::operation::Operable;
use crate::document::{Action, ObjectId};
use crate::tr;
use crate::widgets::dialog::Outcome;
use crate::widgets::property;

/// The field and the method of the last batch edit of each subject, with which the next begins.
#[derive(Clone, Default)]
pub(super) struct Habits {
    last: BTreeMap<Subject, (Target, Method)>,
}

impl Habits {
    /// One of `offered`, which are the targets that the selection has.
    fn of(&self, subject: Subject, offered: &[Target]) -> Option<(Target, Method)> {
        let first = *offered.iter().find(|target| target.subject() == subject)?;
        let usual = match subject {
            Subject::Notes => (subject.target("chart-note-x")?, Method::Add),
            Subject::Events => (first, Method::Add),
            Subject::Lines => (Target::Stance(Property::Rotate), Method::Ramp),
        };
        let (target, method) = self.last.get(&subject).copied().unwrap_or(usual);
        Some((
            if offered.contains(&target) {
                target
            } else {
                first
            },
            method,
        ))
    }
}

pub(super) struct EditForm {
    selected: Arc<Selected>,
    lines: Vec<ObjectId>,
    /// The fields that at least one selected object has.
    targets: Vec<Target>,
    choice: Choice,
    starts_at_playhead: bool,
    /// The batch that the chart shows, and why not if it could not be made.
    tried: Option<(Batch, Result<bool, String>)>,
}

/// A field, and how it is to change.
struct Choice {
    target: Target,
    kind: FieldKind,
    operands: Operands,
    is_added: bool,
}

impl Choice {
    /// With the first method that suits the field, if `method` does not. `None` if no selected
    /// object has the field.
    fn new(selected: &Selected, target: Target, method: Method) -> Option<Self> {
        let first = selected.values(target).next()?;
        let last = selected.values(target).last()?;
        let kind = target.kind();
        let methods = Method::all_for(kind);
        let method = if methods.contains(&method) {
            method
        } else {
            methods[0]
        };
        let spread = if selected.spans_time(target.subject()) {
            Spread::ByTime
        } else {
            Spread::InOrder
        };
        Some(Self {
            target,
            kind,
            operands: Operands::new(method, kind, [first, last], spread),
            is_added: false,
        })
    }
}

impl EditForm {
    /// About the selected notes, or else events, or else lines.
    pub(super) fn new(state: &ChartState, habits: &Habits) -> Option<Self> {
        let selected = Selected::of(state);
        let mut subjects = Subject::ALL.into_iter();
        let subject = subjects.find(|subject| selected.count(*subject) > 0)?;
        let targets = selected.targets();
        let (target, method) = habits.of(subject, &targets)?;
        Some(Self {
            targets,
            choice: Choice::new(&selected, target, method)?,
            lines: selected.line_ids(),
            selected: Arc::new(selected),
            starts_at_playhead: false,
            tried: None,
        })
    }

    /// Says whether it is still open.
    pub(super) fn show(
        &mut self,
        context: &Context,
        state: &mut ChartState,
        habits: &mut Habits,
    ) -> bool {
        let texts = [&*tr!("chart-batch-title"), &*tr!("chart-batch-apply")];
        let outcome = form_dialog(context, state, texts, |ui, state| {
            self.choice_ui(ui, habits);
            self.options_ui(ui);
            self.preview(ui, state)
        });
        match outcome {
            Outcome::StillOpen => return true,
            Outcome::Cancelled => state.cancel_drag(),
            Outcome::Chosen(()) => {
                let Choice {
                    target, operands, ..
                } = &self.choice;
                habits
                    .last
                    .insert(target.subject(), (*target, operands.method));
                self.accept(state);
            }
        }
        false
    }

    /// A batch that is too large to be previewed with every key is made only now.
    fn accept(&self, state: &mut ChartState) {
        match self.batch() {
            Ok(batch) if self.size() > ChartState::MOST_AT_ONCE => {
                let selected = self.selected.clone();
                state.operate(batch.label(), self.size(), move |state| {
                    let outcome = state.preview_batch(&selected, &batch);
                    state.finish_drag();
                    outcome.map(|has_changed| (!has_changed).then(|| tr!("chart-batch-no-change")))
                });
            }
            Ok(_) | Err(_) => state.finish_drag(),
        }
    }

    fn size(&self) -> usize {
        self.selected.count(self.choice.target.subject())
    }

    fn choice_ui(&mut self, ui: &mut Ui, habits: &Habits) {
        let selected = &self.selected;
        let Choice { target, kind, .. } = self.choice;
        let mut method = self.choice.operands.method;
        let mut subject = target.subject();
        let subjects = Subject::ALL.into_iter();
        let subjects = subjects.filter(|subject| selected.count(*subject) > 0);
        let counted = |subject: &Subject| {
            let key = format!("chart-batch-{subject:?}").to_lowercase();
            tr!(&key, count = selected.count(*subject))
        };
        let mut changed = None;
        if one_of(
            ui,
            &tr!("chart-batch-subject"),
            &mut subject,
            subjects,
            counted,
        ) {
            let habit = habits.of(subject, &self.targets);
            changed = habit.and_then(|(target, method)| Choice::new(selected, target, method));
        }
        let targets = self.targets.iter().copied();
        let targets = targets.filter(|other| other.subject() == target.subject());
        let label = tr!("chart-batch-field");
        if let Some(Action::Apply(target)) =
            property::choice(ui, &label, &target, targets, |target| target.label())
        {
            changed = Choice::new(selected, target, method);
        }
        let methods = Method::all_for(kind).iter().copied();
        if one_of(
            ui,
            &tr!("chart-batch-method"),
            &mut method,
            methods,
            Method::label,
        ) {
            changed = Choice::new(selected, target, method);
        }
        if let Some(choice) = changed {
            self.choice = choice;
        }
    }

    fn options_ui(&mut self, ui: &mut Ui) {
        let rows = FieldRows {
            chart: self.selected.chart(),
            lines: &self.lines,
        };
        let Choice {
            target,
            kind,
            operands,
            is_added,
        } = &mut self.choice;
        // Half-typed text and the focus belong to one field and method.
        ui.push_id((target.label(), operands.method as u8), |ui| {
            operands.ui(ui, &rows);
        });
        if operands.method == Method::Ramp {
            let easing = Datum::Number(operands.easing.into());
            let kind = FieldKind::Choice(Choices::Easing);
            if let Some(Action::Apply(Datum::Number(easing))) =
                rows.row(ui, None, &tr!("chart-easing"), kind, Some(&easing))
            {
                operands.easing = easing as i32;
            }
        }
        if operands.method == Method::Ramp && target.subject() != Subject::Lines {
            let name = |spread: &Spread| match spread {
                Spread::ByTime => tr!("chart-batch-by-time"),
                Spread::InOrder => tr!("chart-batch-in-order"),
            };
            let spreads = [Spread::ByTime, Spread::InOrder];
            one_of(
                ui,
                &tr!("chart-batch-spread"),
                &mut operands.spread,
                spreads,
                name,
            );
        }
        if operands.method == Method::Scatter {
            seed_row(ui, &mut operands.seed);
        }
        let gives_values = matches!(
            operands.method,
            Method::Ramp | Method::Cycle | Method::Scatter
        );
        if gives_values && is_typed(*kind) {
            let name = |is_added: &bool| {
                tr!(if *is_added {
                    "chart-batch-is-added"
                } else {
                    "chart-batch-replaces"
                })
            };
            one_of(
                ui,
                &tr!("chart-batch-result"),
                is_added,
                [false, true],
                name,
            );
        }
        if let Target::Stance(_) = target {
            let name = |is_later: &bool| {
                tr!(if *is_later {
                    "chart-batch-from-playhead"
                } else {
                    "chart-batch-always"
                })
            };
            let value = &mut self.starts_at_playhead;
            one_of(ui, &tr!("chart-batch-when"), value, [false, true], name);
        }
    }

    fn batch(&self) -> Result<Batch, String> {
        let Choice {
            target, operands, ..
        } = &self.choice;
        Ok(Batch {
            target: *target,
            operation: operands.operation()?,
            is_added: self.choice.is_added || operands.method == Method::Add,
            starts_at_playhead: self.starts_at_playhead,
        })
    }

    /// Text that cannot be read leaves the last preview, as it is mostly a number half typed.
    fn preview(&mut self, ui: &Ui, state: &mut ChartState) -> Verdict {
        let batch = match self.batch() {
            Ok(batch) => batch,
            Err(reason) => return Verdict::Refused(reason),
        };
        if self.size() > ChartState::MOST_AT_ONCE {
            if self.tried.take().is_some() {
                state.cancel_drag();
            }
            return Verdict::Fine(tr!("chart-batch-not-shown"));
        }
        // As with any heavy drag, the chart follows on release.
        let is_held_back =
            self.size() > MOST_REWRITTEN && ui.input(|input| input.pointer.any_down());
        if !is_held_back && self.tried.as_ref().is_none_or(|(tried, _)| *tried != batch) {
            let outcome = state.preview_batch(&self.selected, &batch);
            self.tried = Some((batch, outcome.map_err(|refusal| refusal.reason)));
            ui.request_repaint();
        }
        match &self.tried {
            Some((_, Err(reason))) => Verdict::Refused(reason.clone()),
            Some((_, Ok(true))) => Verdict::Fine(tr!("chart-batch-shown")),
            Some((_, Ok(false))) | None => Verdict::Fine(tr!("chart-batch-no-change")),
        }
    }
}

fn seed_row(ui: &mut Ui, seed: &mut u32) {
    property::row(ui, &tr!("chart-batch-seed"), |ui, label| {
        if let Some(Action::Apply(typed) | Action::Preview(typed)) =
            property::number_field(ui, label, 72.0, *seed, 0.1, ..)
        {
            *seed = typed;
        }
        if ui.button(tr!("chart-batch-roll")).clicked() {
            *seed = seed.wrapping_add(1);
        }
    });
}
