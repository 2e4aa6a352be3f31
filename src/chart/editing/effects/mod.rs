//! Adding, moving and removing effects and videos. Their variables are edited as any events are.

pub(crate) mod clip;
mod open;

use std::sync::Arc;

pub(crate) use self::open::{OpenEffect, uniforms_of};
use super::{ChartState, Refusal};
use crate::chart::assets::Assets;
use crate::chart::edit::{Edit, ExtraEdit};
use crate::chart::model::{
    Beat, Chart, Effect, EffectKind, Event, Lane, Uniform, UniformKind, Value, Variable, VideoScale,
};
use crate::chart::playback::TempoMap;
use crate::chart::shader::BuiltIn;
use crate::document::list_edit::Splice;
use crate::tr;

/// How long a new effect lasts, unless there is a passage or a loop for it to fill.
const USUAL_BEATS: Beat = Beat::whole(4);

/// What the user calls it: a built-in effect's name in their language, or a file's.
pub(crate) fn label_of(effect: &Effect) -> String {
    match BuiltIn::named(effect.name()).filter(|_| !effect.is_video()) {
        Some(built_in) => built_in.label(),
        None => effect.file().unwrap_or_else(|| effect.name().to_owned()),
    }
}

/// The beat of `extra.json` that is nearest to a time, on the grid.
pub(crate) fn beat_at(state: &ChartState, seconds: f64) -> Beat {
    let beat = TempoMap::new(state.chart().extra_tempos()).beat_at(seconds);
    Beat::nearest(beat.max(0.0), state.grid.division)
}

/// What a lane of the open effect is while it has no events. `None` for any other lane.
pub(crate) fn resting_value(state: &ChartState, lane: Lane) -> Option<Value> {
    let effect = state
        .effect()
        .filter(|effect| effect.events(lane).is_empty())?;
    Some(state.open_effect()?.resting_value(effect, lane.uniform()?))
}

fn seconds_of_passage(state: &ChartState) -> Option<[f64; 2]> {
    state.selection().passage()?;
    state.selected_seconds()
}

/// Where a new effect goes: over the selected passage, or over the loop if the playhead is in it,
/// and otherwise from the playhead.
fn span_for_new(state: &ChartState) -> [Beat; 2] {
    let now = state.player.seconds();
    let looped = state
        .player
        .loop_range()
        .filter(|[start, end]| (*start..*end).contains(&now));
    let start = beat_at(state, now);
    seconds_of_passage(state)
        .or(looped)
        .map(|range| range.map(|seconds| beat_at(state, seconds)))
        .filter(|[start, end]| start < end)
        .unwrap_or([start, start + USUAL_BEATS])
}

/// `name` is as the file has it. `addition` is the edit that makes its file, if that is new.
pub(crate) fn add_shader(
    state: &mut ChartState,
    name: &str,
    addition: Option<Edit>,
) -> Result<(), Refusal> {
    let [start, end] = span_for_new(state);
    let kind = EffectKind::Shader {
        name: name.to_owned(),
        end,
        is_global: false,
    };
    let mut effect = Effect::new(start, kind);
    if name == "shockwave" {
        // A ring that stood still would be of use to nobody, and at 0 it is a white disc.
        let spreading = Event::new(start, end, Value::Number(0.05), Value::Number(1.0));
        let progress = effect.variable_mut(Uniform::new("progress", UniformKind::Number));
        progress.list.edit().events.push(spreading);
    }
    let passage = seconds_of_passage(state);
    add(state, effect, addition)?;
    // The preview shows an effect only while the playhead is in it.
    if let Some([from, to]) = passage
        && !(from..to).contains(&state.player.seconds())
    {
        state.player.go_to(from);
    }
    Ok(())
}

/// Adds an effect with a new shader of this text, in a file that is named after `stem`.
pub(crate) fn add_custom_shader(
    state: &mut ChartState,
    assets: &Assets,
    stem: &str,
    text: &str,
) -> Result<(), Refusal> {
    let (file, addition) = shader_file(state.chart(), assets, stem, text);
    add_shader(state, &format!("/{file}"), Some(addition))
}

/// A name that no file has, with the edit that gives it this text.
pub(crate) fn shader_file(
    chart: &Chart,
    assets: &Assets,
    stem: &str,
    text: &str,
) -> (String, Edit) {
    let mut file = format!("{stem}.glsl");
    for number in 2.. {
        if chart.shader(&file).is_none() && !assets.has(&file) {
            break;
        }
        file = format!("{stem}-{number}.glsl");
    }
    let edit = ExtraEdit::Shader {
        file: file.clone(),
        text: Some(text.to_owned()),
    };
    (file, edit.into())
}

pub(crate) fn add_video(state: &mut ChartState, path: &str, addition: Edit) -> Result<(), Refusal> {
    let kind = EffectKind::Video {
        path: path.to_owned(),
        scale: VideoScale::default(),
        attachment: None,
    };
    let start = beat_at(state, state.player.seconds());
    add(state, Effect::new(start, kind), Some(addition))
}

/// It applies after all the others, and is selected.
fn add(state: &mut ChartState, effect: Effect, addition: Option<Edit>) -> Result<(), Refusal> {
    if let Some(cause) = state.chart().extra_fault() {
        return Err(tr!("chart-extra-not-editable", cause = cause).into());
    }
    let id = effect.id();
    let label = tr!("chart-step-add-effect", name = label_of(&effect));
    let insertion = ExtraEdit::insert(state.chart().extra.effects.len(), effect);
    state.apply(
        label,
        Edit::Batch(addition.into_iter().chain([insertion]).collect()),
    );
    state.select_effect(id);
    state.show_curves();
    Ok(())
}

pub(crate) fn delete(state: &mut ChartState) {
    if let Some(effect) = state.effect() {
        let label = tr!("chart-step-delete-effect", name = label_of(effect));
        state.apply(label, ExtraEdit::remove(effect.id()));
    }
}

/// The copy starts where the open effect ends.
pub(crate) fn duplicate(state: &mut ChartState) -> Result<(), Refusal> {
    let Some(effect) = state.effect() else {
        return Ok(());
    };
    let length = effect.end().map_or(USUAL_BEATS, |end| end - effect.start);
    let mut copy = shifted(effect, length);
    copy.origin = copy.origin.copied();
    for event in events_mut(&mut copy) {
        event.origin = event.origin.copied();
    }
    add(state, copy, None)
}

/// Moves the open effect by this many steps of the grid.
pub(crate) fn nudge(state: &mut ChartState, steps: i32) -> Result<(), Refusal> {
    let Some(effect) = state.effect() else {
        return Ok(());
    };
    let moved = shifted(effect, state.grid.step() * Beat::whole(steps));
    if moved.start < effect.start.min(Beat::ZERO) {
        return Err(tr!("chart-before-start").into());
    }
    state.apply(tr!("chart-step-move-effect"), put(moved));
    Ok(())
}

/// The place in the list of the nearest effect of the open one's sort that applies after it, or
/// with `is_later` false before it.
pub(crate) fn neighbour_in_order(state: &ChartState, is_later: bool) -> Option<usize> {
    let extra = &state.chart().extra;
    let effect = state.effect()?;
    let index = extra.index_of(effect.id())?;
    let is_alike = |other: &usize| extra.effects[*other].is_video() == effect.is_video();
    if is_later {
        (index + 1..extra.effects.len()).find(is_alike)
    } else {
        (0..index).rfind(is_alike)
    }
}

pub(crate) fn reorder(state: &mut ChartState, is_later: bool) {
    if let Some((effect, place)) = state.effect().zip(neighbour_in_order(state, is_later)) {
        let edit = ExtraEdit::Effects(Splice {
            remove: vec![effect.id()],
            insert: vec![(place, Arc::new(effect.clone()))],
        });
        state.apply(tr!("chart-step-order-effect"), edit.into());
    }
}

/// Selects the effect that starts next after the open one, or else after the playhead, and goes to
/// it.
pub(crate) fn select_neighbour(state: &mut ChartState, is_later: bool) {
    let mut effects: Vec<_> = state.playback().effects().iter().collect();
    effects.sort_by(|a, b| a.start.total_cmp(&b.start));
    let open = state.effect().map(Effect::id);
    let index = match effects
        .iter()
        .position(|played| Some(played.effect.id()) == open)
    {
        Some(index) if is_later => index + 1,
        Some(index) => index.saturating_sub(1),
        None => {
            let now = state.player.seconds();
            let started = effects.partition_point(|played| played.start < now);
            started.saturating_sub(usize::from(!is_later))
        }
    };
    if let Some(played) = effects.get(index).or(effects.last()) {
        let (id, start) = (played.effect.id(), played.start);
        state.select_effect(id);
        state.show_curves();
        state.player.go_to(start);
    }
}

/// The edit that replaces the effect which has this one's id.
pub(crate) fn put(effect: Effect) -> Edit {
    ExtraEdit::Put(Arc::new(effect)).into()
}

fn events_mut(effect: &mut Effect) -> impl Iterator<Item = &mut Event> {
    let lists = effect
        .variables
        .iter_mut()
        .map(|variable| &mut variable.list);
    lists
        .filter(|list| !list.events.is_empty())
        .flat_map(|list| &mut list.edit().events)
}

/// Its events go along.
pub(crate) fn shifted(effect: &Effect, by: Beat) -> Effect {
    let mut effect = effect.clone();
    // Adding nothing would still respell a fraction that was not reduced.
    if by != Beat::ZERO {
        effect.start = effect.start + by;
        if let EffectKind::Shader { end, .. } = &mut effect.kind {
            *end = *end + by;
        }
        for event in events_mut(&mut effect) {
            event.start_time = event.start_time + by;
            event.end_time = event.end_time + by;
        }
    }
    effect
}

/// A shader over other beats. A variable's first event that starts with it still does, and so does
/// a last one that ends with it, if they have the room.
pub(crate) fn resized(effect: &Effect, [new_start, new_end]: [Beat; 2]) -> Effect {
    let mut effect = effect.clone();
    let EffectKind::Shader { end, .. } = &mut effect.kind else {
        return effect;
    };
    let old_start = std::mem::replace(&mut effect.start, new_start);
    let old_end = std::mem::replace(end, new_end);
    for variable in &mut effect.variables {
        let mut events = variable.list.events.clone();
        if let Some(first) = events.first_mut()
            && first.start_time == old_start
            && new_start < first.end_time
        {
            first.start_time = new_start;
        }
        if let Some(last) = events.last_mut()
            && last.end_time == old_end
            && new_end > last.start_time
        {
            last.end_time = new_end;
        }
        if events != variable.list.events {
            variable.list.edit().events = events;
        }
    }
    effect
}

/// The effect with another shader. It keeps those of its variables that the new one has.
pub(crate) fn with_shader(chart: &Chart, effect: &Effect, new_name: &str) -> Effect {
    let mut effect = effect.clone();
    if let EffectKind::Shader { name, .. } = &mut effect.kind {
        new_name.clone_into(name);
    }
    let declared = uniforms_of(chart, &effect);
    for variable in &mut effect.variables {
        if declared
            .iter()
            .all(|known| known.uniform != variable.uniform)
        {
            *variable = Variable::unset(variable.uniform);
        }
    }
    effect
}
