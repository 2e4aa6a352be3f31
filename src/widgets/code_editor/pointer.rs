//! Selecting with the mouse.

use std::ops::Range;

use egui::{Event, Modifiers, PointerButton, Pos2, Response, Ui, Vec2};

use super::buffer::Buffer;
use super::carets;
use super::geometry::Geometry;
use super::motion::Navigate;
use super::selections::{Selection, Selections};
use super::view::View;

/// Presses closer together than this, in seconds and in points, count as a double or triple click.
const REPEAT_SECONDS: f64 = 0.4;
const REPEAT_DISTANCE: f32 = 4.0;
/// Points scrolled each second, for each point that a drag has left the view by.
const AUTO_SCROLL_RATE: f32 = 12.0;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Unit {
    Grapheme,
    Word,
    Line,
}

/// Where a rectangle begins: a byte of its row, and a column, which may be past the row's end.
#[derive(Clone, Copy)]
struct Corner {
    byte: usize,
    column: f64,
}

enum Drag {
    /// It grows by whole units from what its press selected.
    Range(Unit, Range<usize>),
    /// With Alt, it adds a selection to the earlier ones. On leaving its row it becomes a rectangle.
    Adding(Unit, Range<usize>, Selections, Corner),
    Rectangle(Corner),
}

/// What a press in the text asks of the editor.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Press {
    Focus,
    Definition,
}

#[derive(Default)]
pub struct Pointer {
    /// When and where the button last went down, and what that selected.
    last_press: Option<(f64, Pos2, Unit)>,
    drag: Option<Drag>,
}

fn unit_at(buffer: &mut Buffer, geometry: &Geometry, position: Pos2, unit: Unit) -> Range<usize> {
    let at = geometry.caret_at(&mut buffer.layout, position);
    match unit {
        Unit::Grapheme => at..at,
        Unit::Word => buffer.rope().word_at(at),
        Unit::Line => buffer
            .rope()
            .whole_line(geometry.nearest_row(position.y).line),
    }
}

/// From the unit where a drag began to the one that it has reached.
fn spanning(origin: &Range<usize>, here: Range<usize>) -> Selection {
    if here.start < origin.start {
        Selection::at(origin.end).moved_to(here.start, true)
    } else {
        Selection::of(origin.start..here.end.max(origin.end))
    }
}

impl Pointer {
    pub fn handle(
        &mut self,
        ui: &Ui,
        response: &Response,
        geometry: &Geometry,
        buffer: &mut Buffer,
        view: &mut View,
    ) -> Option<Press> {
        let is_ours = response.is_pointer_button_down_on()
            || response.clicked()
            || response.secondary_clicked()
            || response.drag_stopped();
        let (events, now) = ui.input(|input| {
            let events = if is_ours {
                input.events.clone()
            } else {
                Vec::new()
            };
            (events, input.time)
        });
        let mut press = None;
        for event in events {
            let Event::PointerButton {
                pos,
                button,
                pressed: true,
                modifiers,
            } = event
            else {
                continue;
            };
            press = Some(Press::Focus);
            let at = geometry.caret_at(&mut buffer.layout, pos);
            let corner = Corner {
                byte: at,
                column: geometry.column_at(pos.x),
            };
            let is_on_selection = !buffer.selections().touching(at..at).is_empty();
            match button {
                PointerButton::Primary if modifiers.command => {
                    buffer.move_to(at, false);
                    press = Some(Press::Definition);
                }
                PointerButton::Primary => {
                    let unit = self.count_press(now, pos, pos.x < geometry.frame.text.left());
                    let origin = unit_at(buffer, geometry, pos, unit);
                    self.drag = begin_drag(buffer, unit, origin, corner, modifiers);
                }
                PointerButton::Middle => self.drag = Some(Drag::Rectangle(corner)),
                PointerButton::Secondary if !is_on_selection => buffer.move_to(at, false),
                _ => {}
            }
        }
        self.follow_drag(ui, geometry, buffer, view);
        press
    }

    /// The unit that this press selects, which grows with each in a row.
    fn count_press(&mut self, now: f64, position: Pos2, is_on_gutter: bool) -> Unit {
        let repeated = self.last_press.filter(|&(time, place, _)| {
            now - time < REPEAT_SECONDS && place.distance(position) < REPEAT_DISTANCE
        });
        let unit = match repeated {
            _ if is_on_gutter => Unit::Line,
            Some((_, _, Unit::Grapheme)) => Unit::Word,
            Some((_, _, Unit::Word)) => Unit::Line,
            _ => Unit::Grapheme,
        };
        self.last_press = Some((now, position, unit));
        unit
    }

    fn follow_drag(&mut self, ui: &Ui, geometry: &Geometry, buffer: &mut Buffer, view: &mut View) {
        let (position, is_down, seconds) = ui.input(|input| {
            let pointer = &input.pointer;
            let is_down = pointer.primary_down() || pointer.middle_down();
            (pointer.interact_pos(), is_down, input.stable_dt.min(0.1))
        });
        let (Some(drag), Some(position)) = (self.drag.take(), position) else {
            return;
        };
        let frame = &geometry.frame;
        let bounds = match drag {
            Drag::Range(Unit::Line, _) | Drag::Adding(Unit::Line, ..) => frame.whole,
            Drag::Range(..) | Drag::Adding(..) | Drag::Rectangle(_) => frame.text,
        };
        let inside = position.max(bounds.min).min(bounds.max);
        let row = geometry.nearest_row(inside.y);
        match &drag {
            Drag::Range(unit, origin) => {
                let here = unit_at(buffer, geometry, inside, *unit);
                buffer.select(spanning(origin, here));
            }
            Drag::Adding(unit, origin, earlier, corner)
                if *unit != Unit::Grapheme || row.holds(corner.byte) =>
            {
                let here = unit_at(buffer, geometry, inside, *unit);
                buffer.select(earlier.with(spanning(origin, here)));
            }
            Drag::Adding(.., corner) | Drag::Rectangle(corner) => {
                let from = (buffer.layout.row_at(corner.byte), corner.column);
                carets::select_rectangle(buffer, from, (row.clone(), geometry.column_at(inside.x)));
            }
        }
        // The view must not move under a pointer that is at rest within it.
        buffer.reveal = None;
        if is_down {
            self.drag = Some(drag);
            if position - inside != Vec2::ZERO {
                view.scroll_by(
                    frame,
                    buffer,
                    (position - inside) * AUTO_SCROLL_RATE * seconds,
                );
                ui.request_repaint();
            }
        }
    }
}

/// `None` for Alt+click on one of several carets, which takes that away.
fn begin_drag(
    buffer: &mut Buffer,
    unit: Unit,
    origin: Range<usize>,
    corner: Corner,
    modifiers: Modifiers,
) -> Option<Drag> {
    let anchor = buffer.selection().anchor;
    let selections = buffer.selections().clone();
    Some(match (modifiers.alt, modifiers.shift) {
        (false, false) => Drag::Range(unit, origin),
        (false, true) => Drag::Range(unit, anchor..anchor),
        (true, true) => Drag::Rectangle(Corner {
            byte: anchor,
            column: buffer.layout.column_of(anchor) as f64,
        }),
        (true, false) => {
            if let [clicked, ..] = selections.touching(origin.clone())
                && unit == Unit::Grapheme
                && selections.are_several()
            {
                buffer.select(selections.without(*clicked));
                buffer.reveal = None;
                return None;
            }
            Drag::Adding(unit, origin, selections, corner)
        }
    })
}
