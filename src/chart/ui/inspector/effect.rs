//! The fields of the open effect or video.

use std::collections::BTreeSet;

use egui::{Align, Layout, Ui, vec2};

use super::fields::{checked_beat_field, variable_field};
use crate::chart::editing::ChartState;
use crate::chart::editing::effects::{self, OpenEffect};
use crate::chart::model::{
    Beat, Chart, Effect, EffectKind, Event, Link, Uniform, Value, Variable, VideoScale,
};
use crate::chart::shader::{BUILT_IN, BuiltIn};
use crate::chart::ui::commands::{EffectCommand, buttons};
use crate::commands::CommandState;
use crate::document::Action;
use crate::tr;
use crate::widgets::editor::Host;
use crate::widgets::theme::ROW_HEIGHT;
use crate::widgets::{controls, icons, property};

/// The field that was changed, and the effect as that leaves it.
type Asked = Option<(String, Action<Effect>)>;

pub(crate) fn page_ui(ui: &mut Ui, state: &mut ChartState, host: &mut Host) {
    let Some((open, effect)) = state.open_effect().zip(state.effect()) else {
        return;
    };
    ui.horizontal(|ui| {
        let heading = if effect.is_video() {
            "chart-video"
        } else {
            "chart-effect"
        };
        controls::section_heading(ui, &tr!(heading));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            for &command in EffectCommand::CHANGES.iter().rev() {
                buttons(ui, state, host, &[command]);
            }
        });
    });
    let fields = |ui: &mut Ui| {
        let mut asked = match effect.kind {
            EffectKind::Shader { end, is_global, .. } => {
                shader_ui(ui, state.chart(), effect, end, is_global)
            }
            EffectKind::Video {
                scale, attachment, ..
            } => video_ui(ui, state.chart(), effect, scale, attachment),
        };
        controls::section_heading(ui, &tr!("chart-effect-variables"));
        if open.lanes().is_empty() {
            ui.weak(tr!("chart-effect-no-variables"));
        }
        for uniform in open.lanes().iter().filter_map(|lane| lane.uniform()) {
            let action = variable_ui(ui, state, open, effect, uniform);
            asked = named(uniform.name(), action).or(asked);
        }
        asked
    };
    // Text that is half typed belongs to this effect, not to the next one opened.
    if let Some((field, action)) = ui.push_id(effect.id(), fields).inner {
        state.perform(
            tr!("chart-step-change", field = field),
            action.map(effects::put),
        );
    }
}

fn named(field: &str, action: Option<Action<Effect>>) -> Asked {
    action.map(|action| (field.to_owned(), action))
}

/// A row that is labelled by the message `key`.
fn field<V>(
    key: &str,
    show: impl FnOnce(&str) -> Option<Action<V>>,
    change: impl FnOnce(V) -> Effect,
) -> Asked {
    let label = tr!(key);
    named(&label, show(&label).map(|action| action.map(change)))
}

fn with_kind(effect: &Effect, change: impl FnOnce(&mut EffectKind)) -> Effect {
    let mut effect = effect.clone();
    change(&mut effect.kind);
    effect
}

fn beat_row(
    ui: &mut Ui,
    label: &str,
    beat: Beat,
    is_in_order: impl FnOnce(Beat) -> bool,
) -> Option<Action<Beat>> {
    let check = |beat| {
        is_in_order(beat)
            .then_some(())
            .ok_or_else(|| tr!("chart-ends-before-start"))
    };
    property::row(ui, label, |ui, label| {
        checked_beat_field(ui, label, Some(beat), check)
    })
    .map(Action::Apply)
}

/// The built-in effects, and the custom shaders that the chart uses.
fn shader_names(chart: &Chart) -> impl Iterator<Item = &str> {
    let custom = chart
        .extra
        .effects
        .iter()
        .filter(|effect| !effect.is_video());
    let custom = custom
        .map(|effect| effect.name())
        .filter(|name| name.starts_with('/'));
    // The list is gathered only while the choice is open.
    let custom = std::iter::once(custom).flat_map(BTreeSet::from_iter);
    BUILT_IN.iter().map(|built_in| built_in.name).chain(custom)
}

fn shader_ui(ui: &mut Ui, chart: &Chart, effect: &Effect, end: Beat, is_global: bool) -> Asked {
    let label_of = |name: &&str| {
        BuiltIn::named(name).map_or_else(|| name.trim_start_matches('/').to_owned(), BuiltIn::label)
    };
    let shader = field(
        "chart-effect-shader",
        |label| property::choice(ui, label, &effect.name(), shader_names(chart), label_of),
        |name| effects::with_shader(chart, effect, name),
    );
    if let Some(built_in) = BuiltIn::named(effect.name()) {
        ui.weak(built_in.summary());
    }
    let start = field(
        "chart-start-beat",
        |label| beat_row(ui, label, effect.start, |start| start < end),
        |start| effects::resized(effect, [start, end]),
    );
    let end = field(
        "chart-end-beat",
        |label| beat_row(ui, label, end, |end| effect.start < end),
        |end| effects::resized(effect, [effect.start, end]),
    );
    let global = field(
        "chart-effect-global",
        |label| {
            let row = ui.scope(|ui| property::toggle(ui, label, is_global));
            row.response.on_hover_text(tr!("chart-effect-global-help"));
            row.inner
        },
        |is_on| {
            with_kind(effect, |kind| {
                if let EffectKind::Shader { is_global, .. } = kind {
                    *is_global = is_on;
                }
            })
        },
    );
    shader.or(start).or(end).or(global)
}

fn video_ui(
    ui: &mut Ui,
    chart: &Chart,
    effect: &Effect,
    scale: VideoScale,
    attachment: Option<Link>,
) -> Asked {
    let with = |scale, attachment| {
        with_kind(effect, |kind| {
            *kind = EffectKind::Video {
                path: effect.name().to_owned(),
                scale,
                attachment,
            };
        })
    };
    property::read_only(ui, &tr!("chart-video-file"), effect.name());
    let start = field(
        "chart-start-beat",
        |label| beat_row(ui, label, effect.start, |_| true),
        |start| effects::shifted(effect, start - effect.start),
    );
    let scale_name = |scale: &VideoScale| tr!(&format!("chart-video-scale-{}", scale.key()));
    let new_scale = field(
        "chart-video-scale",
        |label| property::choice(ui, label, &scale, VideoScale::ALL, scale_name),
        |scale| with(scale, attachment),
    );
    let index = attachment.and_then(|link| match link {
        Link::To(id) => chart.line_index(id),
        Link::Index(index) => usize::try_from(index).ok(),
    });
    let line_name = |index: &Option<usize>| match index {
        Some(index) => {
            let name = chart
                .lines
                .get(*index)
                .map_or("", |line| &line.settings.name);
            format!("{index}  {name}")
        }
        None => tr!("chart-video-unattached"),
    };
    let link_to = |index: usize| {
        // The charts of a package share the file, and an id would name a line of only one.
        if chart.may_share_files() {
            Link::Index(index as i32)
        } else {
            Link::To(chart.lines[index].id())
        }
    };
    let lines = [None].into_iter().chain((0..chart.lines.len()).map(Some));
    let line = field(
        "chart-video-line",
        |label| property::choice(ui, label, &index, lines, line_name),
        |index| with(scale, index.map(link_to)),
    );
    start.or(new_scale).or(line)
}

/// Its value, a switch between that and events, and a button that leaves it to its default.
fn variable_ui(
    ui: &mut Ui,
    state: &ChartState,
    open: &OpenEffect,
    effect: &Effect,
    uniform: Uniform,
) -> Option<Action<Effect>> {
    let variable = effect.variable(uniform);
    let is_animated = variable.is_some_and(|variable| !variable.list.events.is_empty());
    let played = state.playback().effect(effect.id()).filter(|_| is_animated);
    let now = played
        .and_then(|played| played.channels(uniform, state.player.seconds().max(played.start)));
    let value = now.map_or_else(
        || open.resting_value(effect, uniform),
        |now| {
            uniform
                .kind
                .value(now.map(|number| (number * 1e4).round() / 1e4))
        },
    );
    let with = |change: &dyn Fn(&mut Variable)| {
        let mut effect = effect.clone();
        change(effect.variable_mut(uniform));
        effect
    };
    let constant = |value: &_| {
        with(&|variable| {
            *variable = Variable::unset(uniform);
            variable.constant = Some(Value::clone(value));
        })
    };
    let asked = property::row(ui, uniform.name(), |ui, label| {
        let width = ui.available_width() - 2.0 * ROW_HEIGHT - ui.spacing().item_spacing.x;
        let typed = ui.allocate_ui(vec2(width.max(40.0), ROW_HEIGHT), |ui| {
            ui.add_enabled_ui(!is_animated, |ui| {
                variable_field(ui, label, uniform, &value, false)
            })
            .inner
        });
        ui.spacing_mut().item_spacing.x = 0.0;
        let name = uniform.name();
        let animate = tr!("chart-variable-animate", name = name);
        let animate = controls::icon_button(
            ui,
            icons::ICON_TIMELINE.codepoint,
            &animate,
            CommandState::Toggle(is_animated),
        );
        let can_reset = CommandState::enabled_if(variable.is_some_and(Variable::is_set));
        let reset = tr!("chart-variable-reset", name = name);
        let reset = controls::icon_button(ui, icons::ICON_RESTART_ALT.codepoint, &reset, can_reset);
        if reset.clicked() {
            Some(Action::Apply(with(&|variable| {
                *variable = Variable::unset(uniform);
            })))
        } else if animate.clicked() && is_animated {
            Some(Action::Apply(constant(&value)))
        } else if animate.clicked() {
            let end = effect.end().unwrap_or(effect.start + Beat::whole(1));
            let event = Event::new(effect.start, end, value.clone(), value.clone());
            Some(Action::Apply(with(&|variable| {
                variable.list.edit().events.push(event.clone());
            })))
        } else {
            typed
                .inner
                .map(|action| action.map(|value| constant(&value)))
        }
    });
    if open.declared(uniform).is_none() {
        ui.weak(tr!("chart-variable-ignored"));
    }
    asked
}
