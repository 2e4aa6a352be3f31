//! Selecting on the screen, and moving or turning the current line there.

use egui::{CursorIcon, Modifiers, PointerButton, Pos2, Response, Ui};
use glam::DVec2;

use super::Preview;
use super::art::note_bounds;
use super::canvas::View;
use super::grip::{Grip, Keys};
use super::path::PathPoint;
use super::screen::placement_of;
use crate::chart::edit::Edit;
use crate::chart::editing::ChartState;
use crate::chart::editing::events::Part;
use crate::chart::editing::keyframe::{Arrival, Keyframe};
use crate::chart::editing::selection::ListId;
use crate::chart::playback::Pose;
use crate::chart::playback::scene::{LineSprite, NoteSprite, Scene};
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

/// A drag of the current line, or of a point of its path.
pub(crate) struct Gesture {
    grip: Grip,
    motion: Motion,
    /// The pose that the drag has come to.
    goal: Pose,
}

enum Motion {
    Move {
        from: DVec2,
    },
    /// `turned` adds up from frame to frame, so that a drag can go round more than once.
    Turn {
        last: DVec2,
        turned: f64,
    },
}

impl Gesture {
    pub(crate) fn goal(&self) -> Pose {
        self.goal
    }

    /// The screen shows only the pose at the playhead, so this says which other beats change.
    pub(crate) fn hint(&self) -> Option<String> {
        let to = self.grip.beat.to_string();
        if self.grip.is_of_point() {
            return Some(tr!("chart-drag-point", beat = to));
        }
        let Keys { x, y, rotation } = self.grip.keys();
        let changed = match self.motion {
            Motion::Move { .. } => vec![x, y],
            Motion::Turn { .. } => vec![rotation],
        };
        let starts = changed.into_iter().filter_map(Keyframe::first_changed_beat);
        let from = starts.min().filter(|from| *from < self.grip.beat)?;
        Some(tr!("chart-drag-ramps", from = from.to_string(), to = to))
    }

    /// Follows the pointer to `place`. Gives the label of the step, and its edit unless the line is
    /// where it began.
    fn move_to(&mut self, place: DVec2, modifiers: Modifiers) -> (String, Option<Edit>) {
        let grip = &mut self.grip;
        grip.arrival = if modifiers.command {
            Arrival::Jump
        } else {
            Arrival::Move
        };
        match &mut self.motion {
            Motion::Move { from } => {
                let by = place - *from;
                let axis = if by.x.abs() > by.y.abs() {
                    DVec2::X
                } else {
                    DVec2::Y
                };
                let by = if modifiers.shift { by * axis } else { by }.round();
                self.goal.position = grip.pose.position + by;
                (
                    tr!("chart-step-drag-line"),
                    (by != DVec2::ZERO).then(|| grip.moved(by)),
                )
            }
            Motion::Turn { last, turned } => {
                let [before, now] = [*last, place]
                    .map(|place| (place - grip.pose.position).to_angle().to_degrees());
                *last = place;
                *turned += (before - now + 180.0).rem_euclid(360.0) - 180.0;
                let stepped =
                    ((grip.pose.degrees + *turned) / TURN_STEP_DEGREES).round() * TURN_STEP_DEGREES;
                let degrees = if modifiers.shift {
                    stepped - grip.pose.degrees
                } else {
                    (*turned * 10.0).round() / 10.0
                };
                self.goal.degrees = grip.pose.degrees + degrees;
                (
                    tr!("chart-step-turn-line"),
                    (degrees != 0.0).then(|| grip.turned(degrees)),
                )
            }
        }
    }
}

/// What is under the pointer.
enum Target<'a> {
    TurnHandle,
    CurrentLine,
    Point(PathPoint),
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
        let (label, edit) = gesture.move_to(place, ui.input(|input| input.modifiers));
        ui.set_cursor_icon(CursorIcon::Grabbing);
        if response.drag_started() || ui.input(|input| !input.events.is_empty()) {
            match edit {
                Some(edit) => state.drag_events(label, edit),
                None => state.rewind_drag(),
            }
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
            let target = self.target_at(state, drawn, origin);
            let motion = if matches!(target, Some(Target::TurnHandle)) {
                Motion::Turn {
                    last: from,
                    turned: 0.0,
                }
            } else {
                Motion::Move { from }
            };
            let grip = match target {
                Some(Target::TurnHandle | Target::CurrentLine) => Grip::take(stretch, state),
                Some(Target::Point(point)) => Grip::of_point(point, stretch, state),
                Some(Target::Line(line)) => {
                    choose_sprite(state, line);
                    Grip::take(stretch, state)
                }
                Some(Target::Note(_)) | None => None,
            };
            self.gesture = grip.map(|grip| Gesture {
                goal: grip.pose,
                grip,
                motion,
            });
            return ui.request_repaint();
        }
        let Some(point) = response.hover_pos().filter(|_| self.gesture.is_none()) else {
            return;
        };
        let Some(target) = self.target_at(state, drawn, point) else {
            return;
        };
        ui.set_cursor_icon(match target {
            Target::TurnHandle | Target::Point(_) => CursorIcon::Grab,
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
                Target::Point(point) => state.go_to_beat(point.beat),
                Target::TurnHandle | Target::CurrentLine => {}
            }
            ui.request_repaint();
        }
    }

    /// The end of a selected event comes before all else, since a new one lies under the line's own
    /// handle. Any other point of the path comes after the handles.
    fn target_at<'a>(
        &self,
        state: &ChartState,
        drawn: &'a Drawn,
        pointer: Pos2,
    ) -> Option<Target<'a>> {
        let distance = |point: &PathPoint| drawn.view.point(point.place).distance(pointer);
        let is_selected_end = |point: &PathPoint| point.is_selected && point.part == Part::End;
        // Points that all but coincide are told apart by what they are.
        let rank = |point: &PathPoint| {
            let steps = (distance(point) / 2.0) as u32;
            (steps, !is_selected_end(point), point.part != Part::End)
        };
        let points = self.path.points(state, self.stretch(state)).into_iter();
        let point = points
            .filter(|point| distance(point) <= GRAB_RADIUS)
            .min_by_key(rank);
        (point.filter(is_selected_end).map(Target::Point))
            .or_else(|| handle_at(state, drawn, pointer))
            .or(point.map(Target::Point))
            .or_else(|| sprite_at(state, drawn, pointer))
    }
}

fn handle_at<'a>(state: &ChartState, drawn: &Drawn, point: Pos2) -> Option<Target<'a>> {
    let current = state.line()?.id;
    let line = drawn.scene.lines.iter().find(|line| line.id == current)?;
    let handles = Handles::of(line.pose, drawn.view);
    if handles.turn.distance(point) <= GRAB_RADIUS {
        Some(Target::TurnHandle)
    } else {
        (handles.anchor.distance(point) <= GRAB_RADIUS).then_some(Target::CurrentLine)
    }
}

fn sprite_at<'a>(state: &ChartState, drawn: &'a Drawn, point: Pos2) -> Option<Target<'a>> {
    let scene = &drawn.scene;
    let sizes = &drawn.sizes;
    let view = drawn.view;
    let place = view.place(point);
    let margin = AIM_MARGIN / view.scale;
    let current = state.line().map(|line| line.id);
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
