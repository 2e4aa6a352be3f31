//! Copying and pasting an effect, or events of its variables.

use serde::{Deserialize, Serialize};

use super::{add, beat_at, shader_file, shifted};
use crate::chart::assets::{self, Assets};
use crate::chart::editing::picked::{Picked, PickedEvents};
use crate::chart::editing::{ChartState, Refusal};
use crate::chart::model::{Beat, Effect, EffectKind, Event, Lane, Uniform, Variable};
use crate::tr;

const VERSION: u32 = 1;

/// As text it may come from anywhere, so nothing of its origins is used.
#[derive(Serialize, Deserialize)]
pub(crate) struct EffectClip {
    trowel_effect_clip: u32,
    content: Content,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Content {
    Effect {
        effect: Effect,
        /// The text of its custom shader, for a chart that lacks it.
        shader: Option<String>,
    },
    Events(Vec<(Uniform, Vec<Event>)>),
}

impl EffectClip {
    /// `None` unless an effect, or events of one, are selected.
    pub(crate) fn of_selection(state: &ChartState) -> Option<Self> {
        let chart = state.chart();
        let effect = state.effect()?;
        let content = if state.is_effect_selected() {
            let shader = effect.shader_file().and_then(|file| chart.shader(&file));
            Content::Effect {
                effect: effect.clone(),
                shader: shader.map(|text| text.to_string()),
            }
        } else {
            let lists = Picked::events_of(state.objects(), chart).events.into_iter();
            let lists: Vec<_> = lists
                .filter_map(|list| Some((list.lane.uniform()?, list.events)))
                .collect();
            Content::Events(Some(lists).filter(|lists| !lists.is_empty())?)
        };
        Some(Self {
            trowel_effect_clip: VERSION,
            content,
        })
    }

    pub(crate) fn to_text(&self) -> Option<String> {
        serde_json::to_string(self).ok()
    }

    pub(crate) fn from_text(text: &str) -> Option<Self> {
        let is_ours = text.trim_start().starts_with("{\"trowel_effect_clip\"");
        let clip: Self = is_ours.then(|| serde_json::from_str(text).ok())??;
        (clip.trowel_effect_clip == VERSION).then_some(clip)
    }

    /// It starts at this time, or else where it was copied from.
    pub(crate) fn paste(
        self,
        state: &mut ChartState,
        assets: &Assets,
        seconds: Option<f64>,
    ) -> Result<(), Refusal> {
        let beat = seconds.map(|seconds| beat_at(state, seconds));
        match self.content {
            Content::Effect { effect, shader } => {
                paste_effect(state, assets, &effect, shader, beat)
            }
            Content::Events(lists) => paste_events(state, lists, beat),
        }
    }
}

fn renewed(uniform: Uniform, events: &[Event]) -> Vec<Event> {
    let renew = |event: &Event| {
        let [start, end] =
            [&event.start, &event.end].map(|value| uniform.kind.value(value.channels()));
        let mut new = Event::new(event.start_time, event.end_time, start, end);
        new.easing = event.easing;
        new.change_details(|details| details.cut = event.details().cut);
        new
    };
    events.iter().map(renew).collect()
}

fn paste_effect(
    state: &mut ChartState,
    assets: &Assets,
    copied: &Effect,
    shader: Option<String>,
    beat: Option<Beat>,
) -> Result<(), Refusal> {
    let mut effect = Effect::new(copied.start, copied.kind.clone());
    let is_taken = |uniform| {
        !copied.is_video()
            || Effect::video_variables()
                .iter()
                .any(|(known, _)| *known == uniform)
    };
    for Variable {
        uniform,
        constant,
        list,
    } in copied
        .variables
        .iter()
        .filter(|variable| is_taken(variable.uniform))
    {
        let variable = effect.variable_mut(*uniform);
        variable.constant = constant
            .as_ref()
            .map(|value| uniform.kind.value(value.channels()));
        variable.list.edit().events = renewed(*uniform, &list.events);
    }
    let mut addition = None;
    match &mut effect.kind {
        // A line's id means another line in another chart.
        EffectKind::Video { attachment, .. } => *attachment = None,
        EffectKind::Shader { name, .. } => {
            if let Some((file, text)) = copied.shader_file().zip(shader)
                && state
                    .chart()
                    .shader(&file)
                    .is_none_or(|there| **there != text)
            {
                // The name comes from the clipboard, so no folder of its is kept.
                let stem = assets::stem(file.rsplit(['/', ':']).next().unwrap_or_default());
                let (file, edit) = shader_file(state.chart(), assets, stem, &text);
                *name = format!("/{file}");
                addition = Some(edit);
            }
        }
    }
    let shift = beat.unwrap_or(effect.start) - effect.start;
    add(state, shifted(&effect, shift), addition)
}

/// Events of one variable go to the current lane, and those of several to their own.
fn paste_events(
    state: &mut ChartState,
    lists: Vec<(Uniform, Vec<Event>)>,
    beat: Option<Beat>,
) -> Result<(), Refusal> {
    let open = state
        .open_effect()
        .ok_or_else(|| tr!("chart-paste-needs-effect"))?;
    let current = state.lane.uniform().filter(|_| lists.len() == 1);
    let mut picked = Picked::default();
    for (copied, events) in &lists {
        let uniform = current
            .filter(|current| current.kind == copied.kind)
            .unwrap_or(*copied);
        let lane = Lane::of_variable(uniform);
        if !open.lanes().contains(&lane) {
            return Err(tr!("chart-paste-no-variable", name = uniform.name()).into());
        }
        picked.events.push(PickedEvents {
            line: open.id,
            lane,
            events: renewed(uniform, events),
        });
    }
    if let Some([start, _]) = picked.span() {
        picked.shift(beat.unwrap_or(start) - start);
        state.check_room_for(&picked)?;
        state.put(tr!("chart-step-paste"), picked);
    }
    Ok(())
}
