//! The one way in which panels change the chart. It keeps link groups in step, asks before raising
//! the version, and keeps drags quick in lists that are too long to rewrite every frame.

use std::sync::Arc;

use egui::Context;

use super::ChartEditor;
use crate::chart::edit::Edit;
use crate::chart::editing::events::{Links, parts_of};
use crate::chart::editing::version::{self, Raise};
use crate::chart::list_edit::ListEdit;
use crate::chart::model::{Chart, EventList, Property};
use crate::chart::playback::Playback;
use crate::document::json::Tracked;
use crate::document::{Action, AnyDocument};
use crate::tr;
use crate::widgets::dialog::{self, Outcome};

/// A drag that would lay out more events than this each frame reaches the document only on release.
const MOST_LIVE_ITEMS: usize = 8000;

/// Edits on their way to the document.
#[derive(Default)]
pub struct Pending {
    /// The last preview of the gesture under way.
    draft: Option<(String, Edit)>,
    /// As they were before that gesture.
    links: Option<Links>,
    /// The document's own playback, while the editor's shows a draft that is held back from the
    /// document.
    set_aside: Option<Playback>,
    /// With the step's label and the version of the document that it was worked out for.
    question: Option<(String, Raise, u64)>,
    is_question_shown: bool,
}

impl Pending {
    /// A draft that the document does not have yet, and the playback without it.
    pub fn held_back(&self) -> Option<(&Edit, &Playback)> {
        self.draft
            .as_ref()
            .map(|(_, edit)| edit)
            .zip(self.set_aside.as_ref())
    }
}

impl ChartEditor {
    /// Whatever is drawn next shows the change, unless the user must first be asked.
    pub(super) fn perform(&mut self, label: String, action: Action<Edit>) {
        match action {
            Action::Preview(edit) => self.preview_edit(label, edit),
            Action::Commit => self.commit_draft(),
            Action::Cancel => {
                self.forget_draft();
                self.document.cancel();
            }
            Action::Apply(edit) => self.make_step(label, edit, None),
            Action::Merge(run, edit) => self.make_step(label, edit, Some(run)),
        }
        self.catch_up();
    }

    pub(super) fn forget_draft(&mut self) {
        let pending = &mut self.pending;
        (pending.draft, pending.links) = (None, None);
        if let Some(playback) = pending.set_aside.take() {
            self.playback = playback;
            self.playback.update(self.document.model());
        }
    }

    fn make_step(&mut self, label: String, edit: Edit, run: Option<u64>) {
        self.commit_draft();
        let edit = if Links::concern(&edit) {
            Links::of(self.chart()).keep_in_step(edit)
        } else {
            edit
        };
        self.apply_or_ask(label, edit, run);
    }

    fn apply_or_ask(&mut self, label: String, edit: Edit, run: Option<u64>) {
        self.catch_up();
        match (Raise::needed_by(self.chart(), &self.playback, &edit), run) {
            (Some(raise), _) => {
                self.pending.question = Some((label, raise, self.document.version()))
            }
            (None, Some(run)) => self.document.apply_merging(label, run, edit),
            (None, None) => self.document.apply(label, edit),
        }
    }

    fn preview_edit(&mut self, label: String, mut edit: Edit) {
        if Links::concern(&edit) {
            let links = self.pending.links.get_or_insert_with(|| {
                self.document.cancel();
                Links::of(self.document.model())
            });
            edit = links.keep_in_step(edit);
        }
        if is_heavy(self.chart(), &edit) {
            self.document.cancel();
            self.catch_up();
            let whole = self
                .pending
                .set_aside
                .get_or_insert_with(|| self.playback.clone());
            let stand_in = stand_in(self.document.model(), whole, &edit, self.player.seconds());
            self.playback.update(&stand_in);
        } else {
            if let Some(playback) = self.pending.set_aside.take() {
                self.playback = playback;
            }
            self.document.preview(label.clone(), edit.clone());
        }
        self.pending.draft = Some((label, edit));
    }

    fn commit_draft(&mut self) {
        let is_held_back = self.pending.set_aside.is_some();
        let draft = self.pending.draft.take().filter(|(_, edit)| {
            is_held_back
                || self.document.is_mid_gesture()
                    && !version::too_new(self.chart(), edit).is_empty()
        });
        self.forget_draft();
        let Some((label, edit)) = draft else {
            return self.document.commit();
        };
        self.document.cancel();
        self.apply_or_ask(label, edit, None);
    }

    pub(super) fn version_question_ui(&mut self, context: &Context) {
        let pending = &mut self.pending;
        if !std::mem::replace(&mut pending.is_question_shown, pending.question.is_some())
            && pending.is_question_shown
        {
            // It waits a frame, or the Enter that ended a field would also answer it.
            context.memory_mut(egui::Memory::stop_text_input);
            return context.request_repaint();
        }
        let Some((label, raise, asked_at)) = pending.question.take() else {
            return;
        };
        let version = raise.version.to_string();
        let outcome = dialog::modal(context, "raise version", 380.0, |ui| {
            dialog::title_ui(ui, &tr!("chart-raise-title", version = &version));
            ui.label(tr!(
                "chart-raise-why",
                version = self.chart().meta.played_version().to_string()
            ));
            for feature in &raise.features {
                ui.label(tr!(
                    "chart-raise-feature",
                    feature = feature.label(),
                    version = feature.version().to_string()
                ));
            }
            if raise.kept_speeds > 0 {
                ui.label(tr!("chart-raise-speeds", count = raise.kept_speeds));
            }
            ui.weak(tr!("chart-raise-cost"));
            let buttons = [
                (tr!("chart-raise-yes"), Outcome::Chosen(())),
                (tr!("cancel"), Outcome::Cancelled),
            ];
            dialog::buttons_ui(ui, buttons)
        });
        match outcome {
            // The file was reloaded meanwhile.
            _ if asked_at != self.document.version() => {}
            Outcome::StillOpen => self.pending.question = Some((label, raise, asked_at)),
            Outcome::Chosen(()) => self.document.apply(label, raise.edit),
            Outcome::Cancelled => {}
        }
        self.pending.is_question_shown = self.pending.question.is_some();
        self.catch_up();
    }
}

/// Whether the edit changes events alone, and too many would be laid out again for it.
fn is_heavy(chart: &Chart, edit: &Edit) -> bool {
    let items = |part: &Edit| {
        let Edit::Events {
            line,
            lane,
            change: ListEdit::Change { .. },
        } = part
        else {
            return None;
        };
        // Every note's place depends on all the speeds, so no shorter list can stand in for them.
        (lane.property != Property::Speed).then_some(chart.line(*line)?.events(*lane).len())
    };
    parts_of(edit)
        .into_iter()
        .map(items)
        .sum::<Option<usize>>()
        .is_some_and(|items| items > MOST_LIVE_ITEMS)
}

/// A chart that looks as the edited one would at `seconds`: each edited list keeps only the events
/// around that time.
fn stand_in(chart: &Chart, playback: &Playback, edit: &Edit, seconds: f64) -> Chart {
    const REACH: usize = 256;
    let mut stand_in = chart.clone();
    let mut started = Vec::new();
    for part in parts_of(edit) {
        let Edit::Events {
            line,
            lane,
            change: change @ ListEdit::Change { .. },
        } = part
        else {
            continue;
        };
        let Some(index) = chart.line_index(*line) else {
            continue;
        };
        let Some(list) = Arc::make_mut(&mut stand_in.lines[index]).list_mut(*lane) else {
            continue;
        };
        if !started.contains(&(index, *lane)) {
            started.push((index, *lane));
            let near = playback.lines()[index]
                .track(*lane)
                .into_iter()
                .flat_map(|track| {
                    let around = track
                        .segments()
                        .iter()
                        .skip(track.index_at(seconds).saturating_sub(REACH))
                        .take(2 * REACH);
                    around.map(|segment| track.event(segment).clone())
                });
            *list = Tracked::new(EventList {
                property: lane.property,
                events: near.collect(),
            });
        }
        change.clone().apply(&mut list.edit().events);
    }
    stand_in
}
