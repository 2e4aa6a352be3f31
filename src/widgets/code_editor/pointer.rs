//! Selecting with the mouse.

use std::ops::Range;

use egui::{Event, PointerButton, Pos2, Response, Ui, Vec2};

use super::CodeEditor;
use super::buffer::Selection;
use super::geometry::Geometry;
use super::motion::Navigate;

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

#[derive(Default)]
pub struct Pointer {
    /// When and where the button last went down, and what that selected.
    last_press: Option<(f64, Pos2, Unit)>,
    /// A drag grows by whole units from what its press selected.
    drag: Option<(Unit, Range<usize>)>,
}

impl CodeEditor {
    pub(super) fn handle_pointer(&mut self, ui: &Ui, response: &Response, geometry: &Geometry) {
        let is_ours = response.is_pointer_button_down_on()
            || response.clicked()
            || response.secondary_clicked()
            || response.drag_stopped();
        for event in ui.input(|input| {
            if is_ours {
                input.events.clone()
            } else {
                Vec::new()
            }
        }) {
            if let Event::PointerButton {
                pos,
                button,
                pressed: true,
                modifiers,
            } = event
            {
                self.wants_focus = true;
                if !std::mem::take(&mut self.preedit).is_empty() {
                    ui.memory_mut(|memory| memory.interrupt_ime());
                }
                let at = self.unit_at(geometry, pos, Unit::Grapheme).start;
                match button {
                    PointerButton::Primary if modifiers.command => {
                        self.buffer.move_to(at, false);
                        self.wants_definition = true;
                    }
                    PointerButton::Primary => self.press(ui, geometry, pos, modifiers.shift),
                    PointerButton::Secondary if !self.selection().contains(&at) => {
                        self.buffer.move_to(at, false);
                    }
                    _ => {}
                }
            }
        }
        self.drag(ui, geometry);
    }

    fn unit_at(&mut self, geometry: &Geometry, position: Pos2, unit: Unit) -> Range<usize> {
        let line = geometry.line_at(position.y);
        let at = self.buffer.byte_at(line, geometry.column_at(position.x));
        match unit {
            Unit::Grapheme => at..at,
            Unit::Word => self.buffer.rope().word_at(at),
            Unit::Line => self
                .buffer
                .rope()
                .whole_line(line.min(geometry.line_count - 1)),
        }
    }

    fn press(&mut self, ui: &Ui, geometry: &Geometry, position: Pos2, extends: bool) {
        let now = ui.input(|input| input.time);
        let repeated = self.pointer.last_press.filter(|&(time, place, _)| {
            now - time < REPEAT_SECONDS && place.distance(position) < REPEAT_DISTANCE
        });
        let unit = match repeated {
            _ if position.x < geometry.text.left() => Unit::Line,
            Some((_, _, Unit::Grapheme)) => Unit::Word,
            Some((_, _, Unit::Word)) => Unit::Line,
            _ => Unit::Grapheme,
        };
        let anchor = self.buffer.selection.anchor;
        let origin = if extends {
            anchor..anchor
        } else {
            self.unit_at(geometry, position, unit)
        };
        self.pointer = Pointer {
            last_press: Some((now, position, unit)),
            drag: Some((unit, origin)),
        };
    }

    fn drag(&mut self, ui: &Ui, geometry: &Geometry) {
        let Some((unit, origin)) = self.pointer.drag.clone() else {
            return;
        };
        let (position, is_down, seconds) = ui.input(|input| {
            (
                input.pointer.interact_pos(),
                input.pointer.primary_down(),
                input.stable_dt.min(0.1),
            )
        });
        if !is_down {
            self.pointer.drag = None;
        }
        let Some(position) = position else { return };
        let view = if unit == Unit::Line {
            geometry.whole
        } else {
            geometry.text
        };
        let inside = position.max(view.min).min(view.max);
        let here = self.unit_at(geometry, inside, unit);
        self.buffer.select(if here.start < origin.start {
            Selection {
                anchor: origin.end,
                caret: here.start,
            }
        } else {
            Selection::of(origin.start..here.end.max(origin.end))
        });
        // The view must not move under a pointer that is at rest within it.
        self.buffer.reveal = None;
        if is_down && position - inside != Vec2::ZERO {
            self.scroll += (position - inside) * AUTO_SCROLL_RATE * seconds;
            ui.request_repaint();
        }
    }
}
