//! What is copied: whole lines, notes and events, or a passage. As text it is a small RPE chart in
//! an envelope, so that the chart reader checks whatever is pasted.

use std::collections::{BTreeSet, HashMap};
use std::sync::{Arc, Mutex};

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use xxhash_rust::xxh3::Xxh3;

use super::events::Relinking;
use super::passages::{Excerpt, Passage, Span};
use super::picked::{Picked, PickedEvents, PickedNotes, mirror_event, mirror_note};
use crate::chart::edit::Edit;
use crate::chart::model::{Beat, Chart, EventList, Group, Lane, Line, Link};
use crate::document::json::{self, Copying, Tracked, UnknownKeys};
use crate::document::{Model, ObjectId};

const VERSION: u32 = 1;
/// Only a passage has this version, so that an earlier Trowel still takes any other clip.
const PASSAGE_VERSION: u32 = 2;

#[derive(Serialize, Deserialize)]
struct Envelope<'a> {
    trowel_chart_clip: u32,
    has_whole_lines: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    passage: Option<PassageShape>,
    #[serde(borrow)]
    chart: &'a RawValue,
}

/// Where a passage was copied from.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct PassageShape {
    pub span: Span,
    /// For each of its lines in ascending order, how far that was after the current line.
    line_offsets: Vec<i32>,
}

impl PassageShape {
    /// The lines that it goes to, spaced as its own were. Those that a chart of `line_count` lines
    /// lacks are numbered on from its last.
    pub(super) fn lines_around(&self, current: usize, line_count: usize) -> Vec<usize> {
        let first_offset = self
            .line_offsets
            .first()
            .map_or(0, |&first| i64::from(first));
        let anchor = (current as i64).max(-first_offset);
        let mut new_lines = line_count..;
        let line = |&offset: &i32| {
            let index = (anchor + i64::from(offset)) as usize;
            Some(index)
                .filter(|index| *index < line_count)
                .or_else(|| new_lines.next())
        };
        self.line_offsets.iter().filter_map(line).collect()
    }

    fn fits(&self, chart: &Chart) -> bool {
        self.span.checked().is_ok()
            && self.line_offsets.len() == chart.lines.len()
            && self.line_offsets.is_sorted_by(|a, b| a < b)
    }
}

/// How much a clip holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ClipSize {
    pub lines: usize,
    pub notes: usize,
    pub events: usize,
    pub beats: Beat,
}

#[derive(Clone)]
pub struct Clip {
    pub has_whole_lines: bool,
    pub(super) passage: Option<PassageShape>,
    /// The chart that was copied from, with only what was copied.
    chart: Chart,
}

impl Clip {
    pub fn of_lines(chart: &Chart, ids: &[ObjectId]) -> Self {
        let mut chart = chart.clone();
        chart.lines.retain(|line| ids.contains(&line.id()));
        // An index that named nothing might name one of these.
        for line in chart
            .lines
            .iter_mut()
            .filter(|line| matches!(line.settings.father, Link::Index(0..)))
        {
            Arc::make_mut(line).settings.father = Link::NO_FATHER;
        }
        Self {
            has_whole_lines: true,
            passage: None,
            chart,
        }
    }

    pub(crate) fn of_objects(chart: &Chart, picked: Picked) -> Self {
        let ids: Vec<_> = picked
            .notes
            .iter()
            .map(|list| list.line)
            .chain(picked.events.iter().map(|list| list.line))
            .collect();
        let mut chart = Self::of_lines(chart, &ids).chart;
        for line in chart.lines.iter_mut().map(Arc::make_mut) {
            line.layers = Vec::new();
            line.extended = None;
            line.notes = Tracked::default();
        }
        chart.apply(picked.into_edit());
        Self {
            has_whole_lines: false,
            passage: None,
            chart,
        }
    }

    /// Pasted on the line at `current`, it lands on the lines that it came from.
    pub(crate) fn of_passage(chart: &Chart, passage: &Passage, current: usize) -> Self {
        let indices = passage.line_indices(chart).into_iter();
        let shape = PassageShape {
            span: passage.span,
            line_offsets: indices.map(|index| index as i32 - current as i32).collect(),
        };
        Self {
            passage: Some(shape),
            ..Self::of_objects(chart, Excerpt::of(chart, passage).into_picked())
        }
    }

    pub(crate) fn object_count(&self) -> usize {
        self.chart.object_count()
    }

    pub fn size(&self) -> ClipSize {
        let mut picked = self.objects_for(&self.chart, 0, None);
        let mut beats = picked.span().map_or(Beat::ZERO, |[start, end]| end - start);
        if let Some(PassageShape { span, .. }) = self.passage {
            beats = span.length();
            for list in &mut picked.events {
                list.events.retain(|event| span.contains(event.start_time));
            }
        }
        ClipSize {
            lines: self.chart.lines.len(),
            notes: picked.all_notes().count(),
            events: picked.all_events().count(),
            beats,
        }
    }

    pub fn to_text(&self) -> Option<String> {
        let text = self.chart.write().ok()?;
        let chart = serde_json::from_str(text.trim_start_matches('\u{feff}')).ok()?;
        serde_json::to_string(&Envelope {
            trowel_chart_clip: self.passage.as_ref().map_or(VERSION, |_| PASSAGE_VERSION),
            has_whole_lines: self.has_whole_lines,
            passage: self.passage.clone(),
            chart,
        })
        .ok()
    }

    pub fn from_text(text: &str) -> Option<Self> {
        let envelope = serde_json::from_str::<Envelope>(text)
            .ok()
            .filter(|envelope| (VERSION..=PASSAGE_VERSION).contains(&envelope.trowel_chart_clip))?;
        let chart = Chart::parse(envelope.chart.get().into()).ok()?;
        if envelope
            .passage
            .as_ref()
            .is_some_and(|shape| !shape.fits(&chart))
        {
            return None;
        }
        Some(Self {
            has_whole_lines: envelope.has_whole_lines,
            passage: envelope.passage,
            chart,
        })
    }

    /// Whether it was copied from `target`. Only then do its objects' bytes, ids and link groups
    /// mean anything there.
    fn is_from(&self, target: &Chart) -> bool {
        std::ptr::eq(self.chart.file.source(), target.file.source())
    }

    /// What the copies must carry themselves. `None` if they stay in their chart, whose bytes have
    /// it all.
    fn unknown_keys_for(&self, target: &Chart) -> Option<UnknownKeys> {
        (!self.is_from(target)).then(|| {
            self.chart
                .file
                .unknown_keys([&self.chart as &dyn json::ToJson])
        })
    }

    fn relinking_for(&self, target: &Chart) -> Relinking {
        if self.is_from(target) {
            Relinking::default()
        } else {
            Relinking::between(&self.chart, target)
        }
    }

    /// New notes and events for the line at `index`; those of further lines go to the lines after
    /// it. Events that all come from one layer go to `layer`.
    pub(crate) fn objects_for(&self, target: &Chart, index: usize, layer: Option<usize>) -> Picked {
        let unknown = self.unknown_keys_for(target);
        let copying = unknown
            .as_ref()
            .map_or(Copying::WithinFile, Copying::ToOtherFile);
        let filled = |line| Line::lists(line).filter(|(_, list)| !list.events.is_empty());
        let lists = self.chart.lines.iter().flat_map(|line| filled(line));
        let layers: BTreeSet<usize> = lists.filter_map(|(lane, _)| lane.layer()).collect();
        let layer = layer.filter(|_| layers.len() == 1);
        let homes = target
            .lines
            .iter()
            .skip(index)
            .chain(target.lines.last().into_iter().cycle());
        let mut picked = Picked::default();
        for (line, home) in self.chart.lines.iter().zip(homes) {
            if !line.notes.is_empty() {
                picked.notes.push(PickedNotes {
                    line: home.id(),
                    notes: line.notes.to_vec(),
                });
            }
            for (lane, list) in filled(line) {
                let lane = layer.map_or(lane, |layer| Lane::new(layer, lane.property));
                picked.events.push(PickedEvents {
                    line: home.id(),
                    lane,
                    events: list.events.clone(),
                });
            }
        }
        for note in picked.notes_mut() {
            copying.renew(&mut note.origin);
        }
        let relinking = self.relinking_for(target);
        for (_, event) in picked.events_mut() {
            copying.renew(&mut event.origin);
            relinking.apply(event);
        }
        picked
    }

    /// What it has in `span`, as new notes and events for `target`.
    pub(super) fn excerpt_for(&self, target: &Chart, span: Span) -> Excerpt {
        let unknown = self.unknown_keys_for(target);
        let copying = unknown
            .as_ref()
            .map_or(Copying::WithinFile, Copying::ToOtherFile);
        let all = Passage::on_lines(&self.chart, 0..self.chart.lines.len(), span);
        let mut excerpt = Excerpt::of(&self.chart, &all);
        let relinking = self.relinking_for(target);
        excerpt.renew(
            |note| copying.renew(&mut note.origin),
            |event| {
                copying.renew(&mut event.origin);
                relinking.apply(event);
            },
        );
        excerpt
    }

    /// The edit that adds the lines at the end of `target`, with any groups that it lacks. A line
    /// whose father was copied with it hangs on the copy.
    pub(crate) fn lines_for(&self, target: &Chart, is_mirrored: bool) -> Edit {
        let unknown = self.unknown_keys_for(target);
        let copying = unknown
            .as_ref()
            .map_or(Copying::WithinFile, Copying::ToOtherFile);
        let mut lines: Vec<Line> = self
            .chart
            .lines
            .iter()
            .map(|line| copy_of(line, copying))
            .collect();
        let relinking = self.relinking_for(target);
        for line in &mut lines {
            relinking.apply_to_line(line);
        }
        if is_mirrored {
            lines.iter_mut().for_each(mirror_line);
        }
        let copies: HashMap<ObjectId, ObjectId> = self
            .chart
            .lines
            .iter()
            .zip(&lines)
            .map(|(old, new)| (old.id(), new.id()))
            .collect();
        let mut groups = super::line_tree::groups_or_default(target);
        let known_groups = groups.len();
        for (line, [_, group]) in lines.iter_mut().zip(self.chart.link_indices()) {
            line.settings.father = match line.settings.father {
                Link::To(id) => copies
                    .get(&id)
                    .copied()
                    .or(copying.is_within_file().then_some(id))
                    .map_or(Link::NO_FATHER, Link::To),
                Link::Index(_) => Link::NO_FATHER,
            };
            let place = usize::try_from(group)
                .ok()
                .and_then(|group| self.chart.groups.get(group))
                .map_or(0, |old| {
                    let same = groups
                        .iter()
                        .position(|group| copying.is_within_file() && group.id == old.id);
                    same.or_else(|| groups.iter().position(|group| group.name == old.name))
                        .unwrap_or_else(|| {
                            groups.push(Group {
                                id: ObjectId::fresh(),
                                name: old.name.clone(),
                            });
                            groups.len() - 1
                        })
                });
            line.settings.group = Link::To(groups[place].id);
        }
        let groups = (groups.len() > known_groups).then_some(Edit::Groups(groups));
        Edit::Batch(
            groups
                .into_iter()
                .chain([Edit::insert_lines(target.lines.len(), lines)])
                .collect(),
        )
    }
}

/// Remembers the last clip that was copied. Pasted back into its chart, it keeps what its text
/// cannot: each object's bytes in the file.
#[derive(Clone, Default)]
pub(crate) struct Clipboard {
    /// With the hash of its text. Clones share it, so that another thread can copy and paste.
    last_copied: Arc<Mutex<Option<(u128, Clip)>>>,
}

impl Clipboard {
    /// Gives the text for the system's clipboard.
    pub(crate) fn write(&self, clip: Clip) -> Option<String> {
        let text = clip.to_text()?;
        let hash = hash_of_lines(&text);
        *self.last_copied.lock().ok()? = Some((hash, clip));
        Some(text)
    }

    pub(crate) fn read(&self, text: &str) -> Option<Clip> {
        let last_copied = self.last_copied.lock().ok()?.clone();
        match last_copied {
            Some((hash, clip)) if hash == hash_of_lines(text) => Some(clip),
            _ => Clip::from_text(text),
        }
    }
}

/// The system's clipboard may change line ends on the way.
fn hash_of_lines(text: &str) -> u128 {
    let mut hasher = Xxh3::new();
    for part in text.split('\r') {
        hasher.update(part.as_bytes());
    }
    hasher.digest128()
}

fn mirror_line(line: &mut Line) {
    line.notes.edit().iter_mut().for_each(mirror_note);
    for list in line
        .layers
        .iter_mut()
        .flatten()
        .flat_map(|layer| &mut layer.lists)
        .map(Tracked::edit)
    {
        for event in &mut list.events {
            mirror_event(list.property, event);
            event.link_group = 0;
        }
    }
}

pub(crate) fn copy_of(line: &Line, copying: Copying) -> Line {
    let mut line = line.clone();
    copying.renew(&mut line.origin);
    for key in line.controls.iter_mut().flatten() {
        copying.renew(&mut key.origin);
    }
    // A list knows its bytes too, so each is made anew.
    line.notes = Tracked::new(line.notes.to_vec());
    for note in line.notes.edit().iter_mut() {
        copying.renew(&mut note.origin);
    }
    for layer in line.layers.iter_mut().chain([&mut line.extended]).flatten() {
        copying.renew(&mut layer.origin);
        for list in &mut layer.lists {
            *list = Tracked::new(EventList::clone(list));
            for event in list.edit().events.iter_mut() {
                copying.renew(&mut event.origin);
            }
        }
    }
    line
}
