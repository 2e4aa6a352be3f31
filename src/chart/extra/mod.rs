//! `extra.json`, which holds a chart's shader effects and videos, and the shaders that it names.
//! They are part of the chart's model and of its history, and are saved with it.
//!
//! A loose chart's journal cannot rely on that file. So `Model::completed` puts the whole of it
//! into the first step that edits it, and adds the BPM to a step that changes the chart's.

mod files;
mod read;
mod timing;
mod write;

pub(super) use self::files::{companions, files_around};
pub(super) use self::read::respelt;
pub use self::timing::{follows_tempo, remapped_beats, with_tempos_of};
use super::edit::{Edit, ExtraEdit};
use super::model::{Chart, EffectKind, Link, Tempo};

/// See [`crate::document::Model::completed`]. The first edit to a loose chart's `extra.json` takes
/// the whole of it along, and a change to the BPM goes to that file too.
pub(super) fn completed(chart: &Chart, edit: Edit) -> Edit {
    if chart.extra.source.is_none() && chart.extra_files.is_grounded {
        return edit;
    }
    let mut reach = Reach::default();
    reach.add(&edit);
    if reach.is_grounded {
        return edit;
    }
    let tempos = reach
        .tempos
        .filter(|_| !reach.sets_extra_tempos && timing::should_follow(chart))
        .map(|tempos| with_tempos_of(chart, tempos));
    let moves_attachment = reach.moves_lines && has_attachment(chart);
    let needs_ground = (reach.edits_extra || tempos.is_some() || moves_attachment)
        && !chart.extra_files.is_grounded;
    if tempos.is_none() && !needs_ground {
        return edit;
    }
    let ground = needs_ground.then(|| ExtraEdit::Ground(Some(chart.extra.clone())).into());
    Edit::Batch(ground.into_iter().chain([edit]).chain(tempos).collect())
}

/// What an edit has to do with `extra.json`.
#[derive(Default)]
struct Reach<'a> {
    edits_extra: bool,
    moves_lines: bool,
    /// The chart's, if it changes them.
    tempos: Option<&'a [Tempo]>,
    sets_extra_tempos: bool,
    /// It was completed before, and comes back from a journal.
    is_grounded: bool,
}

impl<'a> Reach<'a> {
    fn add(&mut self, edit: &'a Edit) {
        match edit {
            Edit::Batch(edits) => {
                for edit in edits {
                    self.add(edit);
                }
            }
            Edit::Extra(ExtraEdit::Shader { .. }) => {}
            Edit::Extra(change) => {
                self.edits_extra = true;
                self.sets_extra_tempos |= matches!(change, ExtraEdit::Tempos(_));
                self.is_grounded |= matches!(change, ExtraEdit::Ground(_));
            }
            Edit::Events { lane, .. } => self.edits_extra |= lane.uniform().is_some(),
            Edit::Tempos(tempos) => self.tempos = Some(tempos),
            Edit::Lines(_) | Edit::OrderLines(_) => self.moves_lines = true,
            _ => {}
        }
    }
}

fn has_attachment(chart: &Chart) -> bool {
    chart.extra.effects.iter().any(|effect| {
        matches!(
            effect.kind,
            EffectKind::Video {
                attachment: Some(Link::To(_)),
                ..
            }
        )
    })
}
