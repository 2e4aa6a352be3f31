//! Every change to a chart. An edit that names something which is gone does nothing.

mod extra;

use std::collections::HashMap;
use std::mem;
use std::path::PathBuf;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use self::extra::ExtraEdit;
use super::model::{
    Bookmark, Chart, Control, ControlKey, EXTRA_FILE, EntryChange, Event, Group, InfoKind, Lane,
    Layer, Line, LineSettings, Meta, Note, PhiraSettings, Tempo,
};
use crate::document::ObjectId;
use crate::document::list_edit::{ListEdit, Splice};
use crate::document::operation::measured;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Edit {
    /// Makes the lane's layer if the line lacks it. For the lane of a variable, `line` is its
    /// effect.
    Events {
        line: ObjectId,
        lane: Lane,
        change: ListEdit<Event>,
    },
    Notes {
        line: ObjectId,
        change: ListEdit<Note>,
    },
    LineSettings {
        line: ObjectId,
        settings: Box<LineSettings>,
    },
    Layers {
        line: ObjectId,
        layers: Vec<Option<Layer>>,
        extended: Option<Layer>,
    },
    Control {
        line: ObjectId,
        control: Control,
        keys: Vec<ControlKey>,
    },
    /// Links are ids, so they follow lines that move and come back with lines that are restored.
    Lines(Splice<Arc<Line>>),
    /// The named lines take the places that they hold between them, in this order.
    OrderLines(Vec<ObjectId>),
    #[serde(rename = "PlayedMeta")]
    Meta(Box<Meta>),
    /// Only in journals of recovery format 2, whose `META` is the file's and lacks what the info
    /// file adds.
    #[serde(rename = "Meta")]
    StatedMeta(Box<Meta>),
    /// Stored as given; [`Edit::tempos`] sorts them first.
    Tempos(Vec<Tempo>),
    Groups(Vec<Group>),
    Bookmarks(Vec<Bookmark>),
    Entry {
        name: String,
        change: EntryChange,
    },
    Phira(Box<PhiraSettings>),
    /// Opens another chart of the package. The one that was open keeps its edits.
    OpenChart(String),
    /// Makes this chart of the package the one that Phira plays. `None` is the one that it played
    /// at first.
    PlayedChart(Option<String>),
    /// The file that a loose chart was converted from.
    Source(Option<PathBuf>),
    SpellForPhira(bool),
    Extra(ExtraEdit),
    Batch(Vec<Edit>),
}

impl Edit {
    pub fn put_events(line: ObjectId, lane: Lane, events: Vec<Event>) -> Self {
        Self::Events {
            line,
            lane,
            change: ListEdit::put(events),
        }
    }

    pub fn put_notes(line: ObjectId, notes: Vec<Note>) -> Self {
        Self::Notes {
            line,
            change: ListEdit::put(notes),
        }
    }

    pub fn insert_lines(at: usize, lines: impl IntoIterator<Item = Line>) -> Self {
        Self::Lines(Splice {
            remove: Vec::new(),
            insert: (at..).zip(lines.into_iter().map(Arc::new)).collect(),
        })
    }

    pub fn remove_lines(lines: Vec<ObjectId>) -> Self {
        Self::Lines(Splice {
            remove: lines,
            insert: Vec::new(),
        })
    }

    /// Adds or replaces a file of the package, or with `None` removes it.
    pub(crate) fn put_entry(name: String, bytes: Option<Vec<u8>>) -> Self {
        Self::Entry {
            name,
            change: bytes.map_or(EntryChange::Removed, |bytes| {
                EntryChange::Put(Arc::new(bytes))
            }),
        }
    }

    pub fn tempos(mut tempos: Vec<Tempo>) -> Self {
        tempos.sort_by_key(|tempo| tempo.start_time);
        Self::Tempos(tempos)
    }

    /// Applies the edit and returns the one that takes it back.
    pub(super) fn apply(self, chart: &mut Chart) -> Self {
        match self {
            Self::Events { line, lane, change } if lane.uniform().is_some() => {
                extra::change_events(chart, line, lane, change)
            }
            Self::Extra(edit) => edit.apply(chart),
            Self::Events {
                line: id,
                lane,
                change,
            } => on_line(chart, id, |line| {
                let without_layer = line.list(lane).is_none().then(|| Self::Layers {
                    line: id,
                    layers: line.layers.clone(),
                    extended: line.extended.clone(),
                });
                let inverse = line.list_mut(lane).map(|list| change.apply_to(list));
                let inverse = inverse.map(|change| Self::Events {
                    line: id,
                    lane,
                    change,
                });
                without_layer.or(inverse).unwrap_or(Self::Batch(Vec::new()))
            }),
            Self::Notes { line: id, change } => on_line(chart, id, |line| Self::Notes {
                line: id,
                change: change.apply_to(&mut line.notes),
            }),
            Self::LineSettings { line: id, settings } => {
                on_line(chart, id, |line| Self::LineSettings {
                    line: id,
                    settings: Box::new(mem::replace(&mut line.settings, *settings)),
                })
            }
            Self::Layers {
                line: id,
                layers,
                extended,
            } => on_line(chart, id, |line| Self::Layers {
                line: id,
                layers: mem::replace(&mut line.layers, layers),
                extended: mem::replace(&mut line.extended, extended),
            }),
            Self::Control {
                line: id,
                control,
                keys,
            } => on_line(chart, id, |line| Self::Control {
                line: id,
                control,
                keys: mem::replace(&mut line.controls[control as usize], keys),
            }),
            Self::Lines(splice) => Self::Lines(splice.apply(&mut chart.lines)),
            Self::OrderLines(order) => Self::OrderLines(order_lines(&mut chart.lines, &order)),
            Self::Meta(meta) => Self::Meta(Box::new(chart.set_meta(*meta))),
            Self::StatedMeta(meta) => {
                Self::Meta(Box::new(chart.with_stand_ins(*meta))).apply(chart)
            }
            Self::Phira(settings) => Self::Phira(Box::new(chart.set_phira_settings(*settings))),
            Self::Tempos(tempos) => Self::Tempos(mem::replace(&mut chart.tempos, tempos)),
            Self::Groups(groups) => Self::Groups(mem::replace(&mut chart.groups, groups)),
            Self::Bookmarks(bookmarks) => {
                Self::Bookmarks(mem::replace(&mut chart.bookmarks, bookmarks))
            }
            Self::Entry { name, change } => {
                let Some(package) = &mut chart.package else {
                    return Self::Batch(Vec::new());
                };
                let change = Arc::make_mut(package).change(name.clone(), change);
                if InfoKind::is_file_name(&name) || name == EXTRA_FILE {
                    chart.take_in(chart.look_around(None).into());
                }
                Self::Entry { name, change }
            }
            Self::OpenChart(name) => chart
                .open_other_chart(&name)
                .map_or(Self::Batch(Vec::new()), Self::OpenChart),
            Self::PlayedChart(name) => match &mut chart.package {
                Some(package) => Self::PlayedChart(Arc::make_mut(package).choose_chart(name)),
                None => Self::Batch(Vec::new()),
            },
            Self::Source(path) => Self::Source(mem::replace(&mut chart.surroundings.source, path)),
            Self::SpellForPhira(is_on) => {
                Self::SpellForPhira(mem::replace(&mut chart.is_spelt_for_phira, is_on))
            }
            Self::Batch(edits) => {
                let mut inverses: Vec<_> =
                    measured(0.6, edits).map(|edit| edit.apply(chart)).collect();
                inverses.reverse();
                Self::Batch(inverses)
            }
        }
    }
}

fn on_line(chart: &mut Chart, id: ObjectId, change: impl FnOnce(&mut Line) -> Edit) -> Edit {
    chart
        .line_index(id)
        .map_or(Edit::Batch(Vec::new()), |index| {
            change(Arc::make_mut(&mut chart.lines[index]))
        })
}

/// Returns the order that the named lines had.
fn order_lines(lines: &mut [Arc<Line>], order: &[ObjectId]) -> Vec<ObjectId> {
    let rank: HashMap<ObjectId, usize> = order.iter().copied().zip(0..).collect();
    let places: Vec<&mut Arc<Line>> = lines
        .iter_mut()
        .filter(|line| rank.contains_key(&line.id()))
        .collect();
    let mut moved: Vec<Arc<Line>> = places.iter().map(|line| Arc::clone(line)).collect();
    moved.sort_by_key(|line| rank[&line.id()]);
    places
        .into_iter()
        .zip(moved)
        .map(|(place, line)| mem::replace(place, line).id())
        .collect()
}
