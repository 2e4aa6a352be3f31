//! What each `RPEVersion` can play, and raising it without changing what a chart already does.

use std::collections::{BTreeSet, HashSet};

use super::events::{EventSubset, MOST_NEW_EVENTS, Rewrite, parts_of, puts_of, set_easing};
use crate::chart::edit::Edit;
use crate::chart::model::{Chart, Event, Lane, Line, LineSettings, Meta, Note, Property};
use crate::chart::playback::{Curve, Playback};
use crate::document::ObjectId;
use crate::document::list_edit::ListEdit;
use crate::tr;

/// From here on a speed's easing counts, but by its slope.
const SPEED_FOLLOWS_SLOPE: i32 = 160;
const SPEED_FOLLOWS_CURVE: i32 = 170;
/// Steps to a beat of the straight events that stand in for a speed which followed a slope.
const BAKED_DIVISION: u32 = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Feature {
    Bezier,
    Anchor,
    HitSound,
    Gif,
    Font,
    LineBreak,
    TurnsWithFather,
    EasedSpeed,
    JudgeArea,
    Tint,
}

impl Feature {
    /// The first `RPEVersion` that has it. Every RPE 1.5 writes 150, and every 1.6 writes 160.
    pub fn version(self) -> i32 {
        match self {
            Self::Bezier => 123,
            Self::Anchor | Self::HitSound => 142,
            Self::Gif | Self::Font | Self::LineBreak => 150,
            Self::TurnsWithFather => 160,
            Self::EasedSpeed | Self::JudgeArea | Self::Tint => SPEED_FOLLOWS_CURVE,
        }
    }

    pub fn label(self) -> String {
        tr!(&format!("chart-feature-{self:?}").to_lowercase())
    }
}

#[derive(Default)]
struct Features {
    found: BTreeSet<Feature>,
}

impl Features {
    fn add<const N: usize>(&mut self, uses: [(Feature, bool); N]) {
        self.found.extend(
            uses.into_iter()
                .filter_map(|(feature, is_used)| is_used.then_some(feature)),
        );
    }

    fn add_events(&mut self, lane: Lane, events: &[Event]) {
        for event in events {
            self.add([
                (Feature::Bezier, event.details().bezier != 0),
                (Feature::Gif, lane.property == Property::Gif),
                (Feature::Font, !event.details().font.is_empty()),
                (
                    Feature::LineBreak,
                    event.start.text().contains('\n') || event.end.text().contains('\n'),
                ),
                (Feature::EasedSpeed, is_eased_speed(lane, event)),
            ]);
        }
    }

    fn add_notes(&mut self, notes: &[Note]) {
        for note in notes {
            self.add([
                (
                    Feature::HitSound,
                    note.hit_sound
                        .as_ref()
                        .is_some_and(|sound| !sound.is_empty()),
                ),
                (Feature::JudgeArea, note.judge_area != 1.0),
                (
                    Feature::Tint,
                    note.tint.is_some()
                        || note.early_tint.is_some()
                        || note.hit_effect_tint.is_some(),
                ),
            ]);
        }
    }

    fn add_settings(&mut self, settings: &LineSettings) {
        self.add([
            (Feature::Anchor, settings.anchor != [0.5; 2]),
            (Feature::Gif, settings.is_gif),
            (Feature::TurnsWithFather, settings.rotates_with_father),
        ]);
    }

    fn add_line(&mut self, line: &Line) {
        self.add_settings(&line.settings);
        self.add_notes(&line.notes);
        for (lane, list) in line.lists() {
            self.add_events(lane, &list.events);
        }
    }
}

fn is_eased_speed(lane: Lane, event: &Event) -> bool {
    lane.property == Property::Speed && Curve::of(event) != Curve::Straight
}

/// The features that `edit` writes and the chart's version lacks. It looks at the edit alone, so it
/// is quick.
pub(crate) fn too_new(chart: &Chart, edit: &Edit) -> BTreeSet<Feature> {
    let mut used = Features::default();
    let mut version = chart.meta.played_version();
    if version >= SPEED_FOLLOWS_CURVE {
        return used.found;
    }
    for part in parts_of(edit) {
        match part {
            Edit::Events {
                lane,
                change: ListEdit::Change { put, .. },
                ..
            } => used.add_events(*lane, put),
            Edit::Notes {
                change: ListEdit::Change { put, .. },
                ..
            } => used.add_notes(put),
            Edit::LineSettings { settings, .. } => used.add_settings(settings),
            Edit::Lines(splice) => {
                for (_, line) in &splice.insert {
                    used.add_line(line);
                }
            }
            Edit::Meta(meta) => version = meta.played_version(),
            _ => {}
        }
    }
    used.found.retain(|feature| feature.version() > version);
    used.found
}

/// What must happen to a chart before an edit plays as it is meant to.
pub struct Raise {
    pub version: i32,
    pub features: BTreeSet<Feature>,
    /// How many speed events are rewritten so that they go on playing as they do.
    pub kept_speeds: usize,
    /// The raise and the edit together.
    pub edit: Edit,
}

impl Raise {
    /// `None` unless the edit brings in a feature that is too new. One that the chart already uses
    /// is no news.
    pub fn needed_by(chart: &Chart, playback: &Playback, edit: &Edit) -> Option<Self> {
        let mut features = too_new(chart, edit);
        if features.is_empty() {
            return None;
        }
        let mut present = Features::default();
        let before = chart.meta.played_version();
        for line in &chart.lines {
            present.add_line(line);
        }
        if before < SPEED_FOLLOWS_SLOPE && eases_a_speed(chart, edit) {
            present.found.remove(&Feature::EasedSpeed);
        }
        features.retain(|feature| !present.found.contains(feature));
        let version = features.iter().map(|feature| feature.version()).max()?;

        let named: HashSet<ObjectId> = puts_of(edit)
            .flat_map(|(.., put)| put)
            .map(|event| event.origin.id)
            .collect();
        let changes_rule = version >= SPEED_FOLLOWS_SLOPE;
        let lists = playback
            .lines()
            .iter()
            .filter(|_| changes_rule)
            .flat_map(|played| {
                let eased = |lane| {
                    EventSubset::such_that(played, lane, |event| {
                        is_eased_speed(lane, event) && !named.contains(&event.origin.id)
                    })
                };
                played
                    .line
                    .lists()
                    .filter(|(lane, _)| lane.property == Property::Speed)
                    .filter_map(move |(lane, _)| eased(lane))
            });
        let lists: Vec<EventSubset> = lists.collect();
        let can_bake = lists
            .iter()
            .map(|list| list.baked_count(BAKED_DIVISION))
            .sum::<usize>()
            <= MOST_NEW_EVENTS;
        let keep = |list: &EventSubset| {
            if before >= SPEED_FOLLOWS_SLOPE && can_bake {
                return list.bake(BAKED_DIVISION);
            }
            let mut put: Vec<Event> = list.events().cloned().collect();
            for event in &mut put {
                set_easing(event, Event::LINEAR);
            }
            Rewrite {
                line: list.line,
                lane: list.lane,
                remove: Vec::new(),
                put,
            }
        };
        let raise = Edit::Meta(Box::new(Meta {
            rpe_version: Some(version),
            ..chart.meta.clone()
        }));
        let edits = Rewrite::edit(lists.iter().map(keep).collect())
            .into_iter()
            .chain([edit.clone(), raise]);
        let kept_speeds = lists.iter().map(|list| list.events().count()).sum();
        Some(Self {
            version,
            features,
            kept_speeds,
            edit: Edit::Batch(edits.collect()),
        })
    }
}

/// Whether the edit gives a speed event an easing that it did not have.
fn eases_a_speed(chart: &Chart, edit: &Edit) -> bool {
    puts_of(edit)
        .filter(|(_, lane, _)| lane.property == Property::Speed)
        .any(|(line, lane, put)| {
            let before = chart.line(line).map_or(&[][..], |line| line.events(lane));
            let known: HashSet<_> = before
                .iter()
                .map(|event| (event.origin.id, event.easing))
                .collect();
            put.iter().any(|event| {
                is_eased_speed(lane, event) && !known.contains(&(event.origin.id, event.easing))
            })
        })
}
