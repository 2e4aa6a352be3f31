//! Changing one field of many notes, events or lines at once.

mod operation;
mod stance;
mod target;

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

pub use self::operation::{Operation, Spread};
use self::operation::{Rank, Span};
pub use self::target::{Ends, Subject, Target};
use super::events::{first_clash, round_changed_values};
use super::fields::{Datum, END_VALUE, Field, FieldKind};
use super::picked::Picked;
use super::{ChartState, Refusal};
use crate::chart::edit::Edit;
use crate::chart::model::{Beat, Chart, Event, Lane, LineSettings, Note, Property};
use crate::chart::playback::PlayedLine;
use crate::document::{Action, ObjectId};
use crate::tr;

#[derive(Clone, Debug, PartialEq)]
pub struct Batch {
    pub target: Target,
    pub operation: Operation,
    /// The operation's result is added to the old value, and does not replace it.
    pub is_added: bool,
    /// A line's stance changes from the playhead on, and not through the whole chart.
    pub starts_at_playhead: bool,
}

/// One note or event of a batch, and the list that it is in.
struct Member<T, L> {
    object: T,
    list: L,
}

/// Its list is a lane of a line.
type EventMember = Member<Event, (ObjectId, Lane)>;

/// What was selected when a batch began. Every try is worked out from this, so one may be
/// previewed in the document while the next is made.
pub struct Selected {
    chart: Chart,
    /// By time, then by line, then from left to right.
    notes: Vec<Member<Note, ObjectId>>,
    /// By time, then by line. Each property has a ramp or a cycle of its own.
    events: BTreeMap<Property, Vec<EventMember>>,
    lines: Vec<Arc<PlayedLine>>,
    playhead_seconds: f64,
    lane: Lane,
    division: u32,
}

impl Selected {
    pub fn of(state: &ChartState) -> Self {
        let chart = state.chart();
        let numbers: HashMap<ObjectId, usize> =
            chart.lines.iter().map(|line| line.id()).zip(0..).collect();
        let picked = Picked::of(state.edited_objects(), chart);
        let mut notes = Vec::new();
        for list in picked.notes {
            notes.extend(list.notes.into_iter().map(|object| Member {
                object,
                list: list.line,
            }));
        }
        notes.sort_by(|a, b| {
            let by_time = a.object.start_time.cmp(&b.object.start_time);
            by_time
                .then_with(|| numbers.get(&a.list).cmp(&numbers.get(&b.list)))
                .then(a.object.x.total_cmp(&b.object.x))
        });
        let mut lists = picked.events;
        lists.sort_by_key(|list| numbers.get(&list.line).copied());
        let mut events: BTreeMap<Property, Vec<Member<Event, _>>> = BTreeMap::new();
        for list in lists {
            let members = list.events.into_iter().map(|object| Member {
                object,
                list: (list.line, list.lane),
            });
            events
                .entry(list.lane.property)
                .or_default()
                .extend(members);
        }
        for members in events.values_mut() {
            members.sort_by_key(|member| member.object.start_time);
        }
        let lines = state.playback().lines().iter();
        Self {
            chart: chart.clone(),
            notes,
            events,
            lines: lines
                .filter(|played| state.is_line_selected(played.line.id()))
                .cloned()
                .collect(),
            playhead_seconds: state.player.seconds(),
            lane: state.lane,
            division: state.grid.division,
        }
    }

    pub fn count(&self, subject: Subject) -> usize {
        match subject {
            Subject::Notes => self.notes.len(),
            Subject::Events => self.events.values().map(Vec::len).sum(),
            Subject::Lines => self.lines.len(),
        }
    }

    pub(crate) fn chart(&self) -> &Chart {
        &self.chart
    }

    pub(crate) fn line_ids(&self) -> Vec<ObjectId> {
        self.lines.iter().map(|played| played.line.id()).collect()
    }

    /// Whether they start at more than one time, so that a ramp can follow time.
    pub(crate) fn spans_time(&self, subject: Subject) -> bool {
        fn differ(mut starts: impl Iterator<Item = Beat>) -> bool {
            let first = starts.next();
            starts.any(|start| Some(start) != first)
        }
        match subject {
            Subject::Notes => differ(self.notes.iter().map(|note| note.object.start_time)),
            Subject::Events => differ(self.all_events().map(|event| event.start_time)),
            Subject::Lines => false,
        }
    }

    fn all_events(&self) -> impl Iterator<Item = &Event> {
        self.events.values().flatten().map(|member| &member.object)
    }

    /// The fields that at least one of them has. The values of the current lane come first.
    pub fn targets(&self) -> Vec<Target> {
        let mut properties: Vec<Property> = self.events.keys().copied().collect();
        properties.sort_by_key(|property| *property != self.lane.property);
        let values = properties
            .into_iter()
            .flat_map(|property| Ends::ALL.map(|ends| Target::EventValues(property, ends)));
        let all = values.chain(Subject::ALL.into_iter().flat_map(Subject::targets));
        all.filter(|target| self.values(*target).next().is_some())
            .collect()
    }

    /// The values that the target has now, in order.
    pub(crate) fn values(&self, target: Target) -> Box<dyn Iterator<Item = Datum> + '_> {
        match target {
            Target::Note(field) => Box::new(
                self.notes
                    .iter()
                    .map(|note| &note.object)
                    .filter_map(field.get),
            ),
            Target::Event(field) => Box::new(self.all_events().filter_map(field.get)),
            Target::EventValues(property, ends) => {
                let members = self.events.get(&property).into_iter().flatten();
                Box::new(members.flat_map(move |member| {
                    let fields = ends.fields().into_iter();
                    fields.filter_map(|field| (field.get)(&member.object))
                }))
            }
            Target::Line(field) => {
                let settings = self.lines.iter().map(|played| &played.line.settings);
                Box::new(settings.filter_map(field.get))
            }
            Target::Stance(property) => Box::new(self.lines.iter().map(move |played| {
                Datum::Number(operation::without_noise(self.stance(played, property)))
            })),
        }
    }

    /// The line's beat on the grid that is nearest to the playhead.
    fn beat_of(&self, played: &PlayedLine) -> Beat {
        let beat = played.tempo.beat_at(self.playhead_seconds);
        Beat::nearest(beat.max(0.0), self.division)
    }

    fn stance(&self, played: &PlayedLine, property: Property) -> f64 {
        played.sum(property, played.tempo.seconds(self.beat_of(played)))
    }

    /// `None` if the batch would change nothing.
    pub fn edit(&self, batch: &Batch) -> Result<Option<Edit>, Refusal> {
        let edits = match batch.target {
            Target::Note(field) => self.note_edits(batch, field)?,
            Target::Event(field) => self.event_edits(batch, &[field])?,
            Target::EventValues(_, ends) => self.event_edits(batch, &ends.fields())?,
            Target::Line(field) => self.setting_edits(batch, field)?,
            Target::Stance(property) => self.stance_edits(batch, property),
        };
        Ok((!edits.is_empty()).then_some(Edit::Batch(edits)))
    }

    fn new_value(&self, batch: &Batch, old: &Datum, rank: Rank) -> Option<Datum> {
        let result = batch.operation.result(old, rank, self.division)?;
        if batch.is_added {
            operation::sum(old, &result)
        } else {
            Some(result)
        }
    }

    /// A number is brought within the field's range. A time that is out of range is refused, since
    /// moving it would heap objects on one another.
    fn change<T>(
        &self,
        batch: &Batch,
        field: &Field<T>,
        object: &mut T,
        rank: Rank,
    ) -> Result<(), Refusal> {
        let Some(old) = (field.get)(object) else {
            return Ok(());
        };
        let Some(new) = self.new_value(batch, &old, rank).filter(|new| *new != old) else {
            return Ok(());
        };
        let fitted = match (field.kind, new) {
            (FieldKind::Number(scale), Datum::Number(number)) => Datum::Number(scale.fit(number)),
            (FieldKind::Beat, Datum::Beats(beat)) if beat < Beat::ZERO => {
                return Err(tr!("chart-before-start").into());
            }
            (FieldKind::Length, Datum::Beats(length)) if length <= Beat::ZERO => {
                return Err(tr!("chart-batch-no-length").into());
            }
            (_, new) => new,
        };
        (field.set)(object, fitted);
        Ok(())
    }

    fn note_edits(&self, batch: &Batch, field: &Field<Note>) -> Result<Vec<Edit>, Refusal> {
        let has_field = |member: &&Member<Note, _>| (field.get)(&member.object).is_some();
        let members: Vec<_> = self.notes.iter().filter(has_field).collect();
        let span = Span::of(members.iter().map(|member| member.object.start_time));
        let mut changed: BTreeMap<ObjectId, Vec<Note>> = BTreeMap::new();
        for (index, member) in members.iter().enumerate() {
            let mut note = member.object.clone();
            let rank = Rank {
                index,
                count: members.len(),
                share_of_time: span.share(note.start_time),
            };
            self.change(batch, field, &mut note, rank)?;
            if note != member.object {
                changed.entry(member.list).or_default().push(note);
            }
        }
        let lists = changed.into_iter();
        Ok(lists
            .map(|(line, notes)| Edit::put_notes(line, notes))
            .collect())
    }

    fn event_edits(&self, batch: &Batch, fields: &[&Field<Event>]) -> Result<Vec<Edit>, Refusal> {
        // An end value takes its place on a ramp at the event's end.
        let time_of = |field: &Field<Event>, event: &Event| {
            if field.label == END_VALUE.label {
                event.end_time
            } else {
                event.start_time
            }
        };
        let mut changed: BTreeMap<(ObjectId, Lane), Vec<Event>> = BTreeMap::new();
        for (&property, members) in &self.events {
            if matches!(batch.target, Target::EventValues(wanted, _) if wanted != property) {
                continue;
            }
            let span = Span::of(
                members
                    .iter()
                    .flat_map(|member| fields.iter().map(|field| time_of(field, &member.object))),
            );
            for (index, member) in members.iter().enumerate() {
                let mut event = member.object.clone();
                for field in fields {
                    let rank = Rank {
                        index,
                        count: members.len(),
                        share_of_time: span.share(time_of(field, &member.object)),
                    };
                    self.change(batch, field, &mut event, rank)?;
                }
                round_changed_values(property, &member.object, &mut event);
                if event != member.object {
                    changed.entry(member.list).or_default().push(event);
                }
            }
        }
        let mut edits = Vec::new();
        for ((line, lane), events) in changed {
            let before = self.chart.events(line, lane);
            if let Some(beat) = first_clash(before, &[], &events) {
                let (property, beat) = (lane.property.label(), beat.to_string());
                return Err(tr!("chart-batch-clash", property = property, beat = beat).into());
            }
            edits.push(Edit::put_events(line, lane, events));
        }
        Ok(edits)
    }

    fn ranked_lines(&self) -> impl Iterator<Item = (&PlayedLine, Rank)> {
        self.lines.iter().enumerate().map(|(index, played)| {
            let rank = Rank {
                index,
                count: self.lines.len(),
                share_of_time: None,
            };
            (&**played, rank)
        })
    }

    fn setting_edits(
        &self,
        batch: &Batch,
        field: &Field<LineSettings>,
    ) -> Result<Vec<Edit>, Refusal> {
        let mut edits = Vec::new();
        for (played, rank) in self.ranked_lines() {
            let mut settings = Box::new(played.line.settings.clone());
            self.change(batch, field, &mut settings, rank)?;
            if *settings != played.line.settings {
                let line = played.line.id();
                edits.push(Edit::LineSettings { line, settings });
            }
        }
        Ok(edits)
    }

    fn stance_edits(&self, batch: &Batch, property: Property) -> Vec<Edit> {
        let lane = Lane::new(self.lane.layer().unwrap_or(0), property);
        let edit = |(played, rank)| {
            let old = self.stance(played, property);
            let Datum::Number(new) = self.new_value(batch, &Datum::Number(old), rank)? else {
                return None;
            };
            let from = if batch.starts_at_playhead {
                self.beat_of(played)
            } else {
                Beat::ZERO
            };
            let amount = operation::without_noise(new - old);
            (amount.is_finite() && amount != 0.0)
                .then(|| stance::shift_from(played, lane, from, amount))
        };
        self.ranked_lines().filter_map(edit).collect()
    }
}

impl Batch {
    pub(crate) fn label(&self) -> String {
        tr!("chart-step-batch", field = self.target.label())
    }
}

impl ChartState {
    /// Shows the batch in place of the last one that was tried, until [`Self::finish_drag`] makes
    /// it an undo step. Says whether it changes anything.
    pub fn preview_batch(&mut self, selected: &Selected, batch: &Batch) -> Result<bool, Refusal> {
        match selected.edit(batch) {
            Ok(Some(edit)) => {
                self.perform_on_named_lines(batch.label(), Action::Preview(edit));
                self.document_mut().mark_as_trial();
                Ok(true)
            }
            no_edit => {
                self.cancel_drag();
                no_edit.map(|_| false)
            }
        }
    }
}
