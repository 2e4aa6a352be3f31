//! The content of a chart. The screen is 1350 by 900 chart units about the origin, with y up;
//! angles are in degrees, clockwise.

pub(super) mod archive;
mod beat;
mod description;
mod event;
mod extra;
mod info;
mod line;
mod media_facts;
mod meta;
mod note;
mod order;
mod package;
mod phira_settings;
mod surroundings;
mod uniform;

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, OnceLock, Weak};

use serde::{Deserialize, Serialize};

pub use beat::Beat;
pub(super) use description::{with_event_fields, with_line_fields, with_note_fields};
pub use event::{Details, Event, EventList, NUMBER_MARK, Property, Rgb, Value, WHITE};
pub(super) use extra::ExtraFiles;
pub use extra::{EXTRA_FILE, Effect, EffectKind, Extra, Variable, VideoScale};
pub use info::{Info, InfoKind};
pub(super) use line::NoteTally;
pub use line::{Control, ControlKey, Lane, Layer, Line, LineSettings, Link};
pub(super) use media_facts::{Answers, MediaFacts};
pub use meta::{Field, Meta};
pub use note::{Note, NoteKind};
pub(super) use package::ChartEntry;
pub use package::{EntryChange, Package};
pub use phira_settings::PhiraSettings;
pub use surroundings::{Found, Surroundings};
pub use uniform::{Uniform, UniformKind};

use crate::document::ObjectId;
use crate::document::json::{JsonFile, Origin};

#[derive(Clone, Debug)]
pub struct Chart {
    /// As it plays, which is not always as the file has it: see [`Self::stated_meta`].
    pub meta: Meta,
    /// From the info file that belongs to the chart.
    pub phira: PhiraSettings,
    pub tempos: Vec<Tempo>,
    pub groups: Vec<Group>,
    /// An edit replaces the `Arc` of each line that it touches, and no other.
    pub lines: Vec<Arc<Line>>,
    /// In order of time. Trowel's own, so they are kept in the side file.
    pub bookmarks: Vec<Bookmark>,
    /// The effects and videos, which are kept in `extra.json`.
    pub extra: Arc<Extra>,
    pub(super) extra_files: ExtraFiles,
    /// The earliest files have no `META` and keep its keys in the root.
    pub(super) has_meta_object: bool,
    /// The `.pez` that the chart is saved in, if it is not a file of its own.
    pub package: Option<Arc<Package>>,
    pub surroundings: Surroundings,
    pub(super) media: MediaFacts,
    /// The bookmarks of the package's other charts, by entry name.
    pub(super) other_bookmarks: BTreeMap<String, Vec<Bookmark>>,
    /// For a chart that was converted on reading, or made from a song: what it could not take over.
    pub(super) import: Option<Arc<Vec<String>>>,
    /// On saving, spellings that Phira would refuse are mended rather than kept.
    pub(super) is_spelt_for_phira: bool,
    pub(super) source_has_phira_faults: Arc<OnceLock<bool>>,
    pub(super) file: JsonFile,
    pub(super) lines_as_read: Arc<LinesAsRead>,
}

/// Each line that `file` holds, with its father's and its group's index there. A line that is still
/// that very one is saved without looking inside. An edit parts a line from its weak pointer.
pub(super) type LinesAsRead = foldhash::HashMap<ObjectId, (Weak<Line>, [i32; 2])>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tempo {
    pub origin: Origin,
    pub start_time: Beat,
    pub bpm: f64,
}

impl Tempo {
    /// Stands in when a chart has no usable BPM, so that it can still be shown and mended.
    pub(crate) const FALLBACK_BPM: f64 = 120.0;

    pub fn new(start_time: Beat, bpm: f64) -> Self {
        Self {
            origin: Origin::fresh(),
            start_time,
            bpm,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Group {
    pub id: ObjectId,
    pub name: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bookmark {
    pub beat: Beat,
    pub name: String,
}

impl Chart {
    /// How many notes and events its lines have.
    pub(crate) fn object_count(&self) -> usize {
        self.lines.iter().map(|line| line.object_count()).sum()
    }

    pub fn line_index(&self, id: ObjectId) -> Option<usize> {
        self.lines.iter().position(|line| line.id() == id)
    }

    pub fn line(&self, id: ObjectId) -> Option<&Line> {
        self.line_index(id).map(|index| &*self.lines[index])
    }

    /// Each line's `father` and `Group` as the file will have them.
    pub(crate) fn link_indices(&self) -> Vec<[i32; 2]> {
        let groups = self.groups.iter().map(|group| group.id).zip(0..);
        let indices: HashMap<ObjectId, i32> = self
            .lines
            .iter()
            .map(|line| line.id())
            .zip(0..)
            .chain(groups)
            .collect();
        let index = |link, if_deleted| match link {
            Link::To(id) => indices.get(&id).copied().unwrap_or(if_deleted),
            Link::Index(index) => index,
        };
        self.lines
            .iter()
            .map(|line| {
                [
                    index(line.settings.father, -1),
                    index(line.settings.group, 0),
                ]
            })
            .collect()
    }

    /// Made from a song in this run, so its BPM is only a placeholder.
    pub(crate) fn is_new_from_song(&self) -> bool {
        self.import.is_some()
            && self
                .package
                .as_ref()
                .is_some_and(|package| package.is_new())
    }

    pub(crate) fn has_eased_speed(&self) -> bool {
        let lists = self
            .lines
            .iter()
            .flat_map(|line| line.lists())
            .filter(|(lane, _)| lane.property == Property::Speed);
        self.meta.played_version() >= 160
            && lists
                .flat_map(|(_, list)| &list.events)
                .any(Event::is_eased)
    }

    pub fn ancestry(&self) -> Ancestry {
        let father = |[index, _]: [i32; 2]| {
            usize::try_from(index)
                .ok()
                .filter(|index| *index < self.lines.len())
        };
        Ancestry::of(self.link_indices().into_iter().map(father).collect())
    }
}

/// Compares content, as the saved files would have it, and not identities.
impl PartialEq for Chart {
    fn eq(&self, other: &Self) -> bool {
        let lines = |chart: &Self| -> Vec<Line> {
            let with_indices = |(line, [father, group]): (&Arc<Line>, [i32; 2])| {
                let mut line = Line::clone(line);
                line.settings.father = Link::Index(father);
                line.settings.group = Link::Index(group);
                line
            };
            chart
                .lines
                .iter()
                .zip(chart.link_indices())
                .map(with_indices)
                .collect()
        };
        (&self.meta, &self.tempos) == (&other.meta, &other.tempos)
            && self
                .groups
                .iter()
                .map(|group| &group.name)
                .eq(other.groups.iter().map(|group| &group.name))
            && lines(self) == lines(other)
    }
}

/// Which line hangs on which, by index, with every cycle cut.
#[derive(Clone, Debug, Default)]
pub struct Ancestry {
    pub fathers: Vec<Option<usize>>,
    /// Every line, each after its father.
    pub order: Vec<usize>,
    /// One line of each cycle: the one whose father is ignored. They are sorted.
    pub cuts: Vec<usize>,
    /// How many ancestors each line has.
    pub depths: Vec<usize>,
    pub has_children: Vec<bool>,
}

impl Ancestry {
    fn of(mut fathers: Vec<Option<usize>>) -> Self {
        let (mut order, mut cuts) = (Vec::new(), Vec::new());
        let mut reached_from = vec![None; fathers.len()];
        for first in 0..fathers.len() {
            let chain_start = order.len();
            let mut next = Some(first);
            while let Some(line) = next.filter(|&line| reached_from[line].is_none()) {
                reached_from[line] = Some(first);
                order.push(line);
                next = fathers[line];
                if next.is_some_and(|father| reached_from[father] == Some(first)) {
                    fathers[line] = None;
                    cuts.push(line);
                }
            }
            order[chain_start..].reverse();
        }
        cuts.sort_unstable();
        let (mut depths, mut has_children) = (vec![0; fathers.len()], vec![false; fathers.len()]);
        for &line in &order {
            if let Some(father) = fathers[line] {
                depths[line] = depths[father] + 1;
                has_children[father] = true;
            }
        }
        Self {
            fathers,
            order,
            cuts,
            depths,
            has_children,
        }
    }

    /// Whether `line` is `ancestor` or hangs on it.
    pub(crate) fn descends_from(&self, line: usize, ancestor: usize) -> bool {
        std::iter::successors(Some(line), |&line| self.fathers[line]).any(|line| line == ancestor)
    }
}
