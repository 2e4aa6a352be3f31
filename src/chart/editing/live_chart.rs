//! The one way by which edits reach a chart's document. It keeps link groups in step, holds back
//! heavy drags, and asks before raising the chart's version.

use std::mem::swap;

use super::drag::{Change, DraggedObjects, Weight};
use super::events::{Links, puts_of};
use super::selection::Objects;
use super::version::{self, Raise};
use crate::chart::edit::Edit;
use crate::chart::model::{Chart, Event, Lane};
use crate::chart::playback::{Follower, Playback};
use crate::document::job::Waker;
use crate::document::{Action, AnyDocument, Document};

/// A document, its playback, and the edits that are on their way to it.
pub(super) struct LiveChart {
    pub(super) document: Document<Chart>,
    playback: Playback,
    /// The version of the document that `playback` follows.
    played_version: u64,
    follower: Follower,
    drag: Option<Drag>,
    question: Option<VersionQuestion>,
}

#[derive(Default)]
struct Drag {
    label: String,
    /// The link groups as they were before the drag, gathered when first needed.
    links: Option<Links>,
    /// The step of the drag that the document is previewing.
    previewed: Option<Edit>,
    /// `None` if the drag is not one of selected objects, but of a field or of the line itself.
    objects: Option<DraggedObjects>,
    /// For a drag that is not one of selected objects. `None` if it is never held back.
    weight: Option<Weight>,
    /// The last step of such a drag, once that is heavy.
    held_back: Option<Edit>,
    /// It has come back to where it began, at least once.
    was_rewound: bool,
}

impl Drag {
    fn with_linked_events(&mut self, edit: Edit, document: &mut Document<Chart>) -> Edit {
        if !Links::concern(&edit) {
            return edit;
        }
        let links = self.links.get_or_insert_with(|| {
            document.cancel();
            Links::of(document.model())
        });
        links.keep_in_step(edit)
    }

    fn preview(&mut self, edit: Edit, document: &mut Document<Chart>) {
        document.preview(self.label.clone(), edit.clone());
        self.previewed = Some(edit);
    }

    fn preview_or_hold_back(&mut self, edit: Edit, document: &mut Document<Chart>) {
        if self.weight.is_none() {
            let edit = self.with_linked_events(edit, document);
            return self.preview(edit, document);
        }
        let whole = self.with_linked_events(edit.clone(), document);
        let weight = self.weight.get_or_insert_default();
        weight.weigh(&whole, document.model());
        if weight.is_heavy {
            self.take_back(document);
            self.held_back = Some(edit);
        } else {
            self.preview(whole, document);
        }
    }

    fn take_back(&mut self, document: &mut Document<Chart>) {
        document.cancel();
        self.previewed = None;
        self.held_back = None;
    }
}

/// What a heavy drag does on release.
pub(super) struct HeldBackDrag {
    pub label: String,
    objects: Option<DraggedObjects>,
    edit: Option<Edit>,
}

/// An edit that waits for the user to agree to a later `RPEVersion`.
pub(crate) struct VersionQuestion {
    pub raise: Raise,
    label: String,
    /// The version of the document that the raise was worked out for.
    asked_at: u64,
}

impl LiveChart {
    pub(super) fn new(document: Document<Chart>) -> Self {
        Self {
            playback: Follower::first_playback(document.model()),
            played_version: document.version(),
            follower: Follower::default(),
            drag: None,
            question: None,
            document,
        }
    }

    /// It has no drag, since an operation ends any that is under way.
    pub(super) fn working_copy(&self) -> Self {
        Self {
            document: self.document.working_copy(),
            playback: self.playback.clone(),
            played_version: self.played_version,
            follower: Follower::default(),
            drag: None,
            question: None,
        }
    }

    pub(super) fn take_over(&mut self, copy: &mut Self) {
        self.document.take_over(&mut copy.document);
        swap(&mut self.playback, &mut copy.playback);
        swap(&mut self.follower, &mut copy.follower);
        swap(&mut self.drag, &mut copy.drag);
        swap(&mut self.question, &mut copy.question);
        self.played_version = copy.played_version;
    }

    /// Takes up a change of tempo now, however large the chart is.
    pub(super) fn complete_playback(&mut self) {
        self.playback.update(self.document.model());
    }

    pub(super) fn playback(&self) -> &Playback {
        &self.playback
    }

    pub(super) fn follow_document(&mut self) {
        if self.played_version != self.document.version() {
            self.played_version = self.document.version();
            Follower::follow(&mut self.playback, self.document.model());
        }
    }

    pub(super) fn update_playback(&mut self, waker: &Waker) {
        self.follower
            .update(&mut self.playback, self.document.model(), waker);
    }

    pub(super) fn perform(&mut self, label: String, action: Action<Edit>) {
        match action {
            Action::Preview(edit) => {
                let drag = self.drag.get_or_insert_default();
                drag.label = label;
                drag.objects = None;
                drag.preview_or_hold_back(edit, &mut self.document);
            }
            Action::Commit => self.finish_drag(None),
            Action::Cancel => {
                self.drag = None;
                self.document.cancel();
            }
            Action::Apply(edit) => self.make_step(label, edit, None),
            Action::Merge(run, edit) => self.make_step(label, edit, Some(run)),
        }
    }

    /// One step of a drag of the selected objects. `stamp` names that selection.
    pub(super) fn drag_objects(
        &mut self,
        label: String,
        change: Change,
        selected: &Objects,
        stamp: u64,
    ) {
        let document = &mut self.document;
        let drag = self.drag.get_or_insert_default();
        drag.label = label;
        let known = drag.objects.take().filter(|known| known.is_of(stamp));
        let mut objects = known.unwrap_or_else(|| {
            drag.take_back(document);
            DraggedObjects::new(&change, selected, document.model(), stamp)
        });
        objects.set_change(Some(change));
        if let Some(edit) = objects.edit_unless_heavy() {
            let edit = drag.with_linked_events(edit, document);
            objects.weigh(&edit, document.model());
            if objects.is_heavy() {
                drag.take_back(document);
            } else {
                drag.preview(edit, document);
            }
        }
        drag.objects = Some(objects);
    }

    /// Lets the drag that is under way, or the next, be held back if it proves heavy.
    pub(super) fn allow_holding_back(&mut self) {
        self.drag
            .get_or_insert_default()
            .weight
            .get_or_insert_default();
    }

    pub(super) fn held_back_edit(&self) -> Option<&Edit> {
        self.drag.as_ref()?.held_back.as_ref()
    }

    pub(super) fn rewind_drag(&mut self) {
        let Some(drag) = &mut self.drag else { return };
        drag.take_back(&mut self.document);
        drag.was_rewound = true;
        if let Some(objects) = &mut drag.objects {
            objects.set_change(None);
        }
    }

    pub(super) fn is_drag_at_its_start(&self) -> bool {
        self.drag.as_ref().is_some_and(|drag| drag.was_rewound) && !self.document.is_mid_gesture()
    }

    pub(super) fn forget_drag(&mut self) {
        self.drag = None;
    }

    pub(super) fn is_dragging(&self) -> bool {
        self.drag.is_some() || self.document.is_mid_gesture()
    }

    pub(super) fn dragged_objects(&self) -> Option<&DraggedObjects> {
        self.drag.as_ref()?.objects.as_ref()
    }

    pub(super) fn event_as_dragged(&self, lane: Lane, event: &Event) -> Event {
        if let Some(objects) = self.dragged_objects() {
            return objects.moved_event(lane, event);
        }
        let previewed = self.drag.iter().flat_map(|drag| &drag.previewed);
        previewed
            .flat_map(puts_of)
            .flat_map(|(.., events)| events)
            .find(|moved| moved.origin.id == event.origin.id)
            .unwrap_or(event)
            .clone()
    }

    /// `None` unless the drag under way is heavy. That goes on showing its outline.
    pub(super) fn held_back_drag(&self) -> Option<HeldBackDrag> {
        let drag = self.drag.as_ref()?;
        let objects = drag.objects.clone().filter(DraggedObjects::is_heavy);
        (objects.is_some() || drag.held_back.is_some()).then(|| HeldBackDrag {
            label: drag.label.clone(),
            objects,
            edit: drag.held_back.clone(),
        })
    }

    pub(super) fn finish_held_back_drag(&mut self, drag: HeldBackDrag, run: Option<u64>) {
        self.drag = None;
        let of_objects = drag.objects.and_then(DraggedObjects::into_held_back_edit);
        if let Some(edit) = of_objects.or(drag.edit) {
            self.make_step(drag.label, edit, run);
        }
    }

    /// With a `run`, the drag joins the last step of that run.
    pub(super) fn finish_drag(&mut self, run: Option<u64>) {
        if let Some(held_back) = self.held_back_drag() {
            return self.finish_held_back_drag(held_back, run);
        }
        let drag = self.drag.take().unwrap_or_default();
        let needs_raise = |edit: &Edit| {
            self.document.is_mid_gesture()
                && !version::too_new(self.document.model(), edit).is_empty()
        };
        if let Some(edit) = drag.previewed.filter(needs_raise) {
            self.document.cancel();
            self.apply_or_ask(drag.label, edit, run);
        } else if let Some(run) = run {
            self.document.commit_merging(run);
        } else {
            self.document.commit();
        }
    }

    /// With a `run`, the step joins the last one of that run.
    fn make_step(&mut self, label: String, mut edit: Edit, run: Option<u64>) {
        self.finish_drag(None);
        if Links::concern(&edit) {
            edit = Links::of(self.document.model()).keep_in_step(edit);
        }
        self.apply_or_ask(label, edit, run);
    }

    fn apply_or_ask(&mut self, label: String, edit: Edit, run: Option<u64>) {
        self.follow_document();
        let raise = Raise::needed_by(self.document.model(), &self.playback, &edit);
        match (raise, run) {
            (Some(raise), _) => {
                self.question = Some(VersionQuestion {
                    raise,
                    label,
                    asked_at: self.document.version(),
                });
            }
            (None, Some(run)) => self.document.apply_merging(label, run, edit),
            (None, None) => self.document.apply(label, edit),
        }
    }

    /// A question lapses if the chart changes before it is answered, as it does on a reload.
    pub(super) fn version_question(&self) -> Option<&VersionQuestion> {
        self.question
            .as_ref()
            .filter(|question| question.asked_at == self.document.version())
    }

    pub(super) fn answer_version_question(&mut self, agrees: bool) {
        let is_open = self.version_question().is_some();
        if let Some(question) = self.question.take()
            && is_open
            && agrees
        {
            self.document.apply(question.label, question.raise.edit);
        }
    }
}
