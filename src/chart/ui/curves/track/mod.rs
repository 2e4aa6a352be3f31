//! The track above the lanes, on which each effect and video is a clip. Points are on the flat
//! plane.

mod paint;

use std::collections::HashMap;
use std::sync::Arc;

use egui::{CursorIcon, PointerButton, Pos2, Rect, Response, Role, Sense, Ui, WidgetInfo};

use self::paint::title_of;
pub(super) use self::paint::veil_outside;
use super::axis::TimeAxis;
use super::orientation::Orientation;
use crate::chart::editing::events::Part;
use crate::chart::editing::{ChartState, effects};
use crate::chart::model::{Beat, Effect};
use crate::chart::playback::{PlayedEffect, TempoMap};
use crate::chart::ui::commands::{EffectCommand, StateCommand, menu_items};
use crate::commands::CommandState;
use crate::document::{Action, ObjectId};
use crate::tr;
use crate::widgets::editor::{ClipboardCommand, Host};

const ROW_HEIGHT: f32 = 20.0;
/// With more rows than this, each gets lower.
const MOST_FULL_ROWS: usize = 4;
/// Beyond this, clips lie over one another.
const MOST_ROWS: usize = 12;
/// How near to the end of a clip, in points, the pointer takes hold of that end.
const REACH: f32 = 6.0;
/// A video whose length is not known is drawn this long.
const UNKNOWN_VIDEO_SECONDS: f64 = 4.0;

#[derive(Default)]
pub(super) struct EffectTrack {
    rows: HashMap<ObjectId, usize>,
    row_count: usize,
    /// The version of the chart, and the number of videos of known length, that the rows are for.
    packed_for: Option<(u64, usize)>,
    drag: Option<Drag>,
    /// In chart seconds. `None` unless the pointer is over the track.
    pointed_seconds: Option<f64>,
}

struct Drag {
    /// As it was before the drag.
    effect: Arc<Effect>,
    part: Part,
    pressed_beat: f64,
    shift: Beat,
}

/// Where the track lies.
#[derive(Clone, Copy)]
pub(super) struct Band<'a> {
    pub rect: Rect,
    pub header: Rect,
    pub axis: &'a TimeAxis,
    pub orientation: Orientation,
}

impl<'a> Band<'a> {
    /// `whole` takes in the header, which is what the axis leaves of it.
    pub(super) fn within(whole: Rect, axis: &'a TimeAxis, orientation: Orientation) -> Self {
        Self {
            rect: Rect::from_x_y_ranges(axis.span, whole.y_range()),
            header: match orientation {
                Orientation::Rightward => whole.with_max_x(axis.span.min),
                Orientation::Upward => whole.with_min_x(axis.span.max),
            },
            axis,
            orientation,
        }
    }
}

fn end_of(played: &PlayedEffect, state: &ChartState) -> f64 {
    if !played.effect.is_video() {
        return played.end;
    }
    let length = played
        .effect
        .file()
        .and_then(|file| state.video_seconds.get(&file));
    played.start + length.copied().unwrap_or(UNKNOWN_VIDEO_SECONDS)
}

impl EffectTrack {
    pub(super) fn drop_drag(&mut self) {
        self.drag = None;
    }

    pub(super) fn forget_pointer(&mut self) {
        self.pointed_seconds = None;
    }

    pub(super) fn pointed_seconds(&self) -> Option<f64> {
        self.pointed_seconds
    }

    /// Gives each clip the first row that is free, and returns the room that the track needs. It
    /// is 0 for a chart with no effects. Rows hold still under a drag.
    pub(super) fn lay_out(&mut self, state: &ChartState) -> f32 {
        let wanted = Some((state.version(), state.video_seconds.len()));
        if self.drag.is_none() && self.packed_for != wanted {
            self.packed_for = wanted;
            let mut effects: Vec<_> = state.playback().effects().iter().collect();
            effects.sort_by(|a, b| a.start.total_cmp(&b.start));
            let mut free_from: Vec<f64> = Vec::new();
            self.rows.clear();
            for played in effects {
                let free = free_from.iter().position(|from| *from <= played.start);
                let row = free.unwrap_or(free_from.len().min(MOST_ROWS - 1));
                free_from.resize(free_from.len().max(row + 1), f64::MIN);
                free_from[row] = free_from[row].max(end_of(played, state));
                self.rows.insert(played.effect.id(), row);
            }
            self.row_count = free_from.len();
        }
        self.row_count.min(MOST_FULL_ROWS) as f32 * ROW_HEIGHT
    }

    pub(super) fn clip_rect(&self, band: Band, played: &PlayedEffect, state: &ChartState) -> Rect {
        let height = band.rect.height() / self.row_count.max(1) as f32;
        let row = self.rows.get(&played.effect.id()).copied().unwrap_or(0);
        let top = band.rect.top() + row as f32 * height;
        let left = band.axis.x(played.start);
        // Even an effect of no length can be taken hold of.
        let right = band.axis.x(end_of(played, state)).max(left + 3.0);
        Rect::from_x_y_ranges(left..=right, top..=top + height)
    }

    /// The open effect comes before any that lie over it.
    fn hit<'a>(
        &self,
        band: Band,
        state: &'a ChartState,
        pointer: Pos2,
    ) -> Option<(&'a PlayedEffect, Part)> {
        let open = state.effect().map(Effect::id);
        let under = state
            .playback()
            .effects()
            .iter()
            .filter(|played| self.clip_rect(band, played, state).contains(pointer));
        let played = under.max_by_key(|played| Some(played.effect.id()) == open)?;
        let rect = self.clip_rect(band, played, state);
        let reach = REACH.min(rect.width() / 3.0);
        let part = match pointer.x {
            _ if played.effect.is_video() => Part::Body,
            x if x >= rect.right() - reach => Part::End,
            x if x <= rect.left() + reach => Part::Start,
            _ => Part::Body,
        };
        Some((played, part))
    }

    /// Handles the pointer. The response is for the caller to pan and zoom by.
    pub(super) fn interact(
        &mut self,
        ui: &mut Ui,
        band: Band,
        state: &mut ChartState,
        host: &mut Host,
    ) -> Response {
        let response = ui.allocate_rect(
            band.orientation.window_rect(band.rect),
            Sense::CLICK | Sense::DRAG,
        );
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, tr!("chart-effect-track")));
        let flat = |point| band.orientation.flat_point(point);
        let beat_at = |state: &ChartState, point: Pos2| {
            TempoMap::new(state.chart().extra_tempos()).beat_at(band.axis.seconds(point.x))
        };
        if let Some(pointer) = response.interact_pointer_pos().map(flat) {
            if response.clicked() || response.secondary_clicked() {
                self.click(band, state, host, &response, pointer);
            }
            if response.drag_started_by(PointerButton::Primary)
                && let Some(pressed_at) = ui.input(|input| input.pointer.press_origin()).map(flat)
                && let Some((played, part)) = self.hit(band, state, pressed_at)
            {
                let drag = Drag {
                    effect: played.effect.clone(),
                    part,
                    pressed_beat: beat_at(state, pressed_at),
                    shift: Beat::ZERO,
                };
                state.select_effect(drag.effect.id());
                self.drag = Some(drag);
            }
            if let Some(drag) = &mut self.drag {
                drag.move_to(beat_at(state, pointer), state);
            }
        }
        if self.drag.take_if(|_| !response.dragged()).is_some() {
            state.finish_drag();
        }
        let pointer = response.hover_pos().map(flat);
        self.pointed_seconds = pointer.map(|pointer| band.axis.seconds(pointer.x));
        let hit = pointer.and_then(|pointer| self.hit(band, state, pointer));
        match self
            .drag
            .as_ref()
            .map(|drag| drag.part)
            .or(hit.map(|(_, part)| part))
        {
            Some(Part::Start | Part::End) => ui.set_cursor_icon(band.orientation.drag_cursor(true)),
            Some(Part::Body) => ui.set_cursor_icon(CursorIcon::Grab),
            None => {}
        }
        if let Some((played, _)) = hit.filter(|_| self.drag.is_none()) {
            response
                .clone()
                .on_hover_text_at_pointer(describe(&played.effect));
        }
        response.context_menu(|ui| menu_ui(ui, state, host));
        response
    }

    fn click(
        &self,
        band: Band,
        state: &mut ChartState,
        host: &mut Host,
        response: &Response,
        pointer: Pos2,
    ) {
        if let Some((played, _)) = self.hit(band, state, pointer) {
            let (id, seconds) = (played.effect.id(), played.start..end_of(played, state));
            state.select_effect(id);
            if response.double_clicked() {
                if !seconds.contains(&state.player.seconds()) {
                    state.player.go_to(seconds.start);
                }
                state.show_code(EffectCommand::EditShader.state(state) != CommandState::Disabled);
            }
        } else if response.double_clicked() || response.secondary_clicked() {
            // What is added or pasted goes to the playhead.
            let beat = effects::beat_at(state, band.axis.seconds(pointer.x));
            state
                .player
                .go_to(TempoMap::new(state.chart().extra_tempos()).seconds(beat));
            if response.double_clicked() {
                host.run(EffectCommand::Add);
            }
        } else {
            state.close_effect();
        }
    }
}

impl Drag {
    /// `beat` is the one under the pointer.
    fn move_to(&mut self, beat: f64, state: &mut ChartState) {
        let effect = &*self.effect;
        let (start, end) = (effect.start, effect.end().unwrap_or(effect.start));
        let held = if self.part == Part::End { end } else { start };
        let unsnapped = held.to_f64() + beat - self.pressed_beat;
        let snapped = state.snap_in_lanes(state.lane_tempo().seconds_at(unsnapped));
        let step = state.grid.step();
        let place = match self.part {
            Part::Start => snapped.min(end - step).max(Beat::ZERO),
            Part::End => snapped.max(start + step),
            Part::Body => snapped.max(Beat::ZERO),
        };
        if std::mem::replace(&mut self.shift, place - held) == self.shift {
            return;
        }
        if self.shift == Beat::ZERO {
            return state.rewind_drag();
        }
        let moved = match self.part {
            Part::Start => effects::resized(effect, [place, end]),
            Part::End => effects::resized(effect, [start, place]),
            Part::Body => effects::shifted(effect, self.shift),
        };
        state.perform(
            tr!("chart-step-move-effect"),
            Action::Preview(effects::put(moved)),
        );
    }
}

fn describe(effect: &Effect) -> String {
    let (name, start) = (title_of(effect), effect.start.to_string());
    match effect.end() {
        Some(end) => tr!(
            "chart-effect-span",
            name = name,
            start = start,
            end = end.to_string()
        ),
        None => tr!("chart-video-span", name = name, start = start),
    }
}

fn menu_ui(ui: &mut Ui, state: &ChartState, host: &mut Host) {
    menu_items(
        ui,
        state,
        host,
        &[EffectCommand::Add, EffectCommand::AddVideo],
    );
    ui.separator();
    let clipboard = [
        ClipboardCommand::Cut,
        ClipboardCommand::Copy,
        ClipboardCommand::Paste,
    ];
    menu_items(ui, state, host, &clipboard);
    ui.separator();
    menu_items(ui, state, host, EffectCommand::CHANGES);
}
