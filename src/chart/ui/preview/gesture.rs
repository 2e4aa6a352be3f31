//! Selecting on the screen, and moving or turning the current line there.

use egui::{CursorIcon, PointerButton, Pos2, Response, Ui};
use glam::{DVec2, dvec2};

use super::Preview;
use super::art::note_bounds;
use super::canvas::View;
use super::screen::placement_of;
use crate::chart::edit::Edit;
use crate::chart::editing::ChartState;
use crate::chart::editing::events::puts_of;
use crate::chart::editing::keyframe::Keyframe;
use crate::chart::editing::selection::ListId;
use crate::chart::model::{Beat, Lane, Property};
use crate::chart::playback::Pose;
use crate::chart::playback::scene::{LineSprite, NoteSprite, Scene};
use crate::document::Action;
use crate::tr;

/// In points.
const GRAB_RADIUS: f32 = 8.0;
const AIM_MARGIN: f64 = 6.0;
const HANDLE_DISTANCE: f32 = 44.0;
const TURN_STEP_DEGREES: f64 = 15.0;

/// The two handles of the current line.
#[derive(Clone, Copy)]
pub(crate) struct Handles {
    pub anchor: Pos2,
    /// On the side that notes fall from, unless that is off the screen.
    pub turn: Pos2,
}

impl Handles {
    pub(crate) fn of(pose: Pose, view: View) -> Self {
        let anchor = view.point(pose.position);
        let up = (view.point(pose.place(DVec2::Y / view.scale * 100.0)) - anchor).normalized()
            * HANDLE_DISTANCE;
        Self {
            anchor,
            turn: if view.rect.contains(anchor + up) {
                anchor + up
            } else {
                anchor - up
            },
        }
    }
}

/// The current line at the playhead, ready to be given a new pose.
pub(crate) struct Grip {
    /// X, Y and rotation.
    keys: [Keyframe; 3],
    beat: Beat,
    /// Where the earliest event that the drag changes starts, if that is before `beat`.
    ramp_start: Option<Beat>,
    pose: Pose,
    /// The line's own x and y run along its father.
    father_degrees: f64,
    stretch: f64,
}

impl Grip {
    /// Takes hold of the current line. This stops the playhead on the grid, which is where events
    /// are written.
    pub(crate) fn take(stretch: f64, state: &mut ChartState) -> Option<Self> {
        let index = state.line()?.index;
        let beat = state.snap(state.player.seconds()).max(Beat::ZERO);
        let seconds = state.tempo().seconds(beat);
        state.player.transport.pause();
        state.player.go_to(seconds);
        let played = state.played_line()?;
        let layer = state.lane.layer().unwrap_or(0);
        let keys = [Property::MoveX, Property::MoveY, Property::Rotate]
            .map(|property| Keyframe::at(played, Lane::new(layer, property), beat));
        let pose_of = |index| state.playback().lineage(index).pose(seconds, stretch);
        let father_degrees = state.playback().ancestry().fathers[index]
            .map_or(0.0, |father| pose_of(father).degrees);
        let pose = pose_of(index);
        pose.place(DVec2::ONE).is_finite().then_some(Self {
            keys,
            beat,
            ramp_start: None,
            pose,
            father_degrees,
            stretch,
        })
    }

    /// `by` is as seen on the screen.
    pub(crate) fn moved(&self, by: DVec2) -> Edit {
        let local = Pose {
            position: DVec2::ZERO,
            degrees: self.father_degrees,
        }
        .local(by)
            / dvec2(self.stretch, 1.0);
        let local = (local * 100.0).round() / 100.0;
        Edit::Batch(vec![
            self.keys[0].shifted(local.x),
            self.keys[1].shifted(local.y),
        ])
    }

    pub(crate) fn turned(&self, degrees: f64) -> Edit {
        self.keys[2].shifted(degrees)
    }
}

pub(crate) enum Gesture {
    Move {
        grip: Grip,
        from: DVec2,
    },
    /// `turned` adds up from frame to frame, so that a drag can go round more than once.
    Turn {
        grip: Grip,
        last: DVec2,
        turned: f64,
    },
}

impl Gesture {
    /// The beats over which the line now goes to where it has been dragged, unless it is there at
    /// once.
    pub(crate) fn ramp(&self) -> Option<[Beat; 2]> {
        let (Self::Move { grip, .. } | Self::Turn { grip, .. }) = self;
        Some([grip.ramp_start?, grip.beat])
    }
}

/// What is under the pointer.
enum Target<'a> {
    TurnHandle,
    CurrentLine,
    Note(&'a NoteSprite),
    Line(&'a LineSprite),
}

/// What was last drawn, which is what the pointer aims at.
pub(crate) struct Drawn {
    pub scene: Scene,
    /// From [`super::screen::Screen::paint`].
    pub sizes: Vec<Option<DVec2>>,
    pub view: View,
}

impl Preview {
    pub(super) fn continue_drag(
        &mut self,
        ui: &Ui,
        state: &mut ChartState,
        response: &Response,
        view: View,
    ) {
        let Some(gesture) = &mut self.gesture else {
            return;
        };
        let pointer = response
            .interact_pointer_pos()
            .filter(|_| response.dragged());
        let Some(place) = pointer.map(|point| view.place(point)) else {
            self.gesture = None;
            return state.finish_drag();
        };
        let is_constrained = ui.input(|input| input.modifiers.shift);
        let (label, edit, is_changed) = match gesture {
            Gesture::Move { grip, from } => {
                let by = place - *from;
                let axis = if by.x.abs() > by.y.abs() {
                    DVec2::X
                } else {
                    DVec2::Y
                };
                let by = if is_constrained { by * axis } else { by }.round();
                ("chart-step-drag-line", grip.moved(by), by != DVec2::ZERO)
            }
            Gesture::Turn { grip, last, turned } => {
                let [before, now] = [*last, place]
                    .map(|place| (place - grip.pose.position).to_angle().to_degrees());
                *last = place;
                *turned += (before - now + 180.0).rem_euclid(360.0) - 180.0;
                let stepped =
                    ((grip.pose.degrees + *turned) / TURN_STEP_DEGREES).round() * TURN_STEP_DEGREES;
                let degrees = if is_constrained {
                    stepped - grip.pose.degrees
                } else {
                    (*turned * 10.0).round() / 10.0
                };
                ("chart-step-turn-line", grip.turned(degrees), degrees != 0.0)
            }
        };
        let (Gesture::Move { grip, .. } | Gesture::Turn { grip, .. }) = gesture;
        let starts = puts_of(&edit)
            .flat_map(|(.., events)| events)
            .map(|event| event.start_time);
        grip.ramp_start = starts.min().filter(|start| *start < grip.beat);
        ui.set_cursor_icon(CursorIcon::Grabbing);
        if response.drag_started() || ui.input(|input| !input.events.is_empty()) {
            state.perform(
                tr!(label),
                if is_changed {
                    Action::Preview(edit)
                } else {
                    Action::Cancel
                },
            );
        }
    }

    pub(super) fn handle_pointer(
        &mut self,
        ui: &Ui,
        state: &mut ChartState,
        response: &Response,
        drawn: &Drawn,
    ) {
        if response.drag_started_by(PointerButton::Primary) {
            let Some(origin) = ui.input(|input| input.pointer.press_origin()) else {
                return;
            };
            let from = drawn.view.place(origin);
            let stretch = self.stretch(state);
            self.gesture = match target_at(state, drawn, origin) {
                Some(Target::TurnHandle) => Grip::take(stretch, state).map(|grip| Gesture::Turn {
                    grip,
                    last: from,
                    turned: 0.0,
                }),
                Some(Target::CurrentLine) => {
                    Grip::take(stretch, state).map(|grip| Gesture::Move { grip, from })
                }
                Some(Target::Line(line)) => {
                    choose_sprite(state, line);
                    Grip::take(stretch, state).map(|grip| Gesture::Move { grip, from })
                }
                Some(Target::Note(_)) | None => None,
            };
            return ui.request_repaint();
        }
        let Some(point) = response.hover_pos().filter(|_| self.gesture.is_none()) else {
            return;
        };
        let Some(target) = target_at(state, drawn, point) else {
            return;
        };
        ui.set_cursor_icon(match target {
            Target::TurnHandle => CursorIcon::Grab,
            Target::CurrentLine => CursorIcon::Move,
            Target::Note(_) | Target::Line(_) => CursorIcon::PointingHand,
        });
        if response.clicked() || response.secondary_clicked() {
            match target {
                Target::Note(note)
                    if ui.input(|input| input.modifiers.command) && !state.objects().is_empty() =>
                {
                    let list = ListId::Notes { line: note.line };
                    state.change_selection(|objects| objects.toggle(list, note.id));
                }
                Target::Note(note) => state.select_note(note.line, note.id),
                Target::Line(line) => choose_sprite(state, line),
                Target::TurnHandle | Target::CurrentLine => {}
            }
            ui.request_repaint();
        }
    }
}

fn target_at<'a>(state: &ChartState, drawn: &'a Drawn, point: Pos2) -> Option<Target<'a>> {
    let scene = &drawn.scene;
    let sizes = &drawn.sizes;
    let view = drawn.view;
    let place = view.place(point);
    let margin = AIM_MARGIN / view.scale;
    let current = state.line().map(|line| line.id);
    if let Some(line) = scene.lines.iter().find(|line| Some(line.id) == current) {
        let handles = Handles::of(line.pose, view);
        if handles.turn.distance(point) <= GRAB_RADIUS {
            return Some(Target::TurnHandle);
        } else if handles.anchor.distance(point) <= GRAB_RADIUS {
            return Some(Target::CurrentLine);
        }
    }
    let is_on_note = |note: &&NoteSprite| {
        let [least, greatest] = note_bounds(note, margin);
        let local = note.pose.local(place);
        note.opacity > 0.0 && local.cmpge(least).all() && local.cmple(greatest).all()
    };
    if let Some(note) = scene.notes.iter().rfind(is_on_note) {
        return Some(Target::Note(note));
    }
    let lines = scene.lines.iter().zip(sizes).filter(|(line, size)| {
        size.is_some_and(|size| {
            placement_of(line).contains(size.max(2.0 * margin / line.scale.abs()), place)
        })
    });
    let (line, _) = lines.max_by_key(|(line, _)| Some(line.id) == current)?;
    Some(if Some(line.id) == current {
        Target::CurrentLine
    } else {
        Target::Line(line)
    })
}

fn choose_sprite(state: &mut ChartState, line: &LineSprite) {
    if let Some(index) = state.chart().line_index(line.id) {
        state.choose_line(index);
    }
}
