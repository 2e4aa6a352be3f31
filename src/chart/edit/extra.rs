//! Changes to `extra.json` and to the shaders that it names.

use std::mem;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Edit;
use crate::chart::model::{Chart, EXTRA_FILE, Effect, Event, Extra, Lane, Tempo};
use crate::document::list_edit::{ListEdit, Splice};
use crate::document::{ObjectId, Source};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum ExtraEdit {
    /// Replaces the effect that has this one's id.
    Put(Arc<Effect>),
    Effects(Splice<Arc<Effect>>),
    Tempos(Vec<Tempo>),
    /// Gives a custom shader this text. `None` leaves it to the file, if there is one.
    Shader {
        file: String,
        text: Option<String>,
    },
    /// Reads this text in place of all that there is. `None` is no file.
    Load(Option<String>),
    Whole(Arc<Extra>),
    /// States what later edits start from, since the file may have changed by the time that a
    /// journal is replayed. Its inverse is `None`, which says only that this must be done again.
    Ground(Option<Arc<Extra>>),
}

impl From<ExtraEdit> for Edit {
    fn from(edit: ExtraEdit) -> Self {
        Self::Extra(edit)
    }
}

impl ExtraEdit {
    pub fn insert(at: usize, effect: Effect) -> Edit {
        Edit::Extra(Self::Effects(Splice {
            remove: Vec::new(),
            insert: vec![(at, Arc::new(effect))],
        }))
    }

    pub fn remove(effect: ObjectId) -> Edit {
        Edit::Extra(Self::Effects(Splice {
            remove: vec![effect],
            insert: Vec::new(),
        }))
    }

    pub(super) fn apply(self, chart: &mut Chart) -> Edit {
        Edit::Extra(match self {
            Self::Put(effect) => {
                let Some(index) = chart.extra.index_of(effect.id()) else {
                    return Edit::Batch(Vec::new());
                };
                Self::Put(mem::replace(&mut edited(chart).effects[index], effect))
            }
            Self::Effects(splice) => Self::Effects(splice.apply(&mut edited(chart).effects)),
            Self::Tempos(tempos) => Self::Tempos(mem::replace(&mut edited(chart).tempos, tempos)),
            Self::Shader { file, text } => {
                let before = chart.shader(&file).map(|text| text.to_string());
                note_if_found(chart, &file, text.as_deref());
                let shaders = &mut chart.extra_files.shaders;
                match text {
                    Some(text) => shaders.insert(file.clone(), Source::from(text)),
                    None => shaders.remove(&file),
                };
                Self::Shader { file, text: before }
            }
            Self::Load(text) => {
                note_if_found(chart, EXTRA_FILE, text.as_deref());
                let extra = Extra::read(text.as_deref(), chart);
                return Self::Whole(Arc::new(extra)).apply(chart);
            }
            Self::Whole(extra) => {
                chart.extra_files.is_edited = true;
                Self::Whole(mem::replace(&mut chart.extra, extra))
            }
            Self::Ground(extra) => {
                let was_grounded =
                    mem::replace(&mut chart.extra_files.is_grounded, extra.is_some());
                chart.extra_files.is_edited = true;
                let before = was_grounded.then(|| chart.extra.clone());
                if let Some(extra) = extra {
                    chart.extra = extra;
                }
                Self::Ground(before)
            }
        })
    }
}

fn edited(chart: &mut Chart) -> &mut Extra {
    chart.extra_files.is_edited = true;
    Arc::make_mut(&mut chart.extra)
}

/// A chart that is given what a file holds has seen that file, even if the step is then undone.
fn note_if_found(chart: &mut Chart, name: &str, text: Option<&str>) {
    let found = chart.surroundings.found.extra_file(name);
    if found.map(|found| &**found) == text {
        chart.extra_files.note_seen(name, found);
    }
}

/// Makes the lane's variable if the effect lacks it.
pub(super) fn change_events(
    chart: &mut Chart,
    id: ObjectId,
    lane: Lane,
    change: ListEdit<Event>,
) -> Edit {
    let Some((index, uniform)) = chart.extra.index_of(id).zip(lane.uniform()) else {
        return Edit::Batch(Vec::new());
    };
    let effect = &mut edited(chart).effects[index];
    let without_variable = effect
        .variable(uniform)
        .is_none()
        .then(|| ExtraEdit::Put(effect.clone()).into());
    let change = change.apply_to(&mut Arc::make_mut(effect).variable_mut(uniform).list);
    without_variable.unwrap_or(Edit::Events {
        line: id,
        lane,
        change,
    })
}
