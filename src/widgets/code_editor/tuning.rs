//! Changing numbers without typing: a drag with Ctrl, and a colour picker.

use std::ops::Range;

use egui::color_picker::{self, Alpha};
use egui::ecolor::Hsva;
use egui::{
    Color32, CursorIcon, Key, Popup, PopupCloseBehavior, Response, Role, Sense, StrokeKind, Ui,
    WidgetInfo,
};

use super::CodeEditor;
use super::buffer::Run;
use super::geometry::Geometry;
use super::motion::Navigate;
use super::syntax::Token;
use crate::document::text::Splice;
use crate::tr;
use crate::widgets::theme::Theme;

const POINTS_A_STEP: f32 = 4.0;
const LONGEST_LINE_WITH_COLOUR: usize = 400;

pub(super) enum Tuning {
    /// `bytes` holds the number as it is now.
    Number {
        bytes: Range<usize>,
        original: String,
        pressed_at_x: f32,
    },
    /// The picker's own idea of the colour, which keeps its hue through grey.
    Colour(Hsva),
}

impl Tuning {
    pub(crate) fn is_drag(&self) -> bool {
        matches!(self, Self::Number { .. })
    }
}

/// Changes a number by steps of its last digit, so that an integer stays an integer.
fn stepped(original: &str, steps: f32) -> String {
    let decimals = original
        .split_once('.')
        .map_or(0, |(_, digits)| digits.len());
    let number = original.parse::<f64>().unwrap_or_default()
        + f64::from(steps) / 10f64.powi(decimals as i32);
    if steps == 0.0 {
        original.to_owned()
    } else {
        format!("{number:.decimals$}")
    }
}

impl CodeEditor {
    /// Whether a number is being dragged or a colour picked, so that each change should show at
    /// once.
    pub(crate) fn is_tuning(&self) -> bool {
        self.tuning.is_some()
    }

    /// The bytes of the plain decimal at this byte. They include a minus that is a sign, but not
    /// one that subtracts.
    fn number_at(&mut self, byte: usize) -> Option<Range<usize>> {
        let rope = self.buffer.rope().clone();
        let line = rope.byte_to_line(rope.snap(byte));
        let start = rope.line_to_byte(line);
        let span = self
            .buffer
            .syntax
            .spans(&rope, line)
            .iter()
            .find(|span| span.token == Token::Number && span.bytes.contains(&(byte - start)))?;
        let bytes = start + span.bytes.start..start + span.bytes.end;
        let mut before = rope.before(bytes.start);
        let is_negative = before.next() == Some('-')
            && before
                .find(|sign| *sign != ' ')
                .is_none_or(|sign| "=(,{[<>+*/\n".contains(sign));
        let is_plain = rope
            .text(bytes.clone())
            .bytes()
            .all(|digit| digit.is_ascii_digit() || digit == b'.');
        is_plain.then(|| bytes.start - usize::from(is_negative)..bytes.end)
    }

    pub(super) fn cursor_icon(&mut self, ui: &Ui) -> CursorIcon {
        match self
            .pointed_at
            .as_ref()
            .map(|(byte, _)| *byte)
            .filter(|_| ui.input(|input| input.modifiers.command))
        {
            _ if self.tuning.as_ref().is_some_and(Tuning::is_drag) => CursorIcon::ResizeHorizontal,
            Some(byte) if self.number_at(byte).is_some() => CursorIcon::ResizeHorizontal,
            Some(_) => CursorIcon::PointingHand,
            None => CursorIcon::Text,
        }
    }

    /// Returns whether the pointer is dragging a number.
    pub(super) fn handle_tuning(
        &mut self,
        ui: &Ui,
        response: &Response,
        geometry: &Geometry,
    ) -> bool {
        let (pointer, is_asked) = ui.input(|input| {
            (
                input.pointer.clone(),
                input.modifiers.command && input.pointer.primary_pressed(),
            )
        });
        if let Some(at) = pointer
            .press_origin()
            .filter(|_| is_asked && response.is_pointer_button_down_on())
            && let Some(bytes) = self
                .byte_under(geometry, at)
                .and_then(|byte| self.number_at(byte))
        {
            self.buffer.move_to(bytes.end, false);
            self.tuning = Some(Tuning::Number {
                original: self.buffer.rope().text(bytes.clone()).into_owned(),
                bytes,
                pressed_at_x: at.x,
            });
            self.wants_focus = true;
        }
        let Some(Tuning::Number {
            bytes,
            original,
            pressed_at_x,
        }) = &mut self.tuning
        else {
            return false;
        };
        let steps = ((pointer.latest_pos().map_or(*pressed_at_x, |at| at.x) - *pressed_at_x)
            / POINTS_A_STEP)
            .trunc();
        let is_cancelled = ui.input(|input| input.key_pressed(Key::Escape));
        let mut text = stepped(original, if is_cancelled { 0.0 } else { steps });
        let rope = self.buffer.rope();
        let old = rope.snap(bytes.start)..rope.snap(bytes.end);
        // Two minus signs would begin a comment.
        if text.starts_with('-') && rope.before(old.start).next() == Some('-') {
            text.insert(0, ' ');
        }
        *bytes = old.start..old.start + text.len();
        self.buffer
            .edit(vec![Splice::new(old, text)], Some(Run::Tuning));
        self.buffer.reveal = None;
        self.tuning
            .take_if(|_| is_cancelled || !pointer.primary_down());
        true
    }

    /// A patch of its colour after each line that has one. A click opens the picker.
    pub(super) fn swatches_ui(&mut self, ui: &mut Ui, geometry: &Geometry) {
        let rope = self.buffer.rope().clone();
        let mut picking = None;
        for (line, bytes) in geometry
            .visible_lines()
            .map(|line| (line, rope.line_range(line)))
        {
            let text = rope.text(if bytes.len() <= LONGEST_LINE_WITH_COLOUR {
                bytes.clone()
            } else {
                0..0
            });
            let Some(parts) = self
                .buffer
                .syntax
                .colour_in(&text)
                .filter(|parts| self.buffer.is_code(bytes.start + parts[0].start))
            else {
                continue;
            };
            let part = |index: usize| {
                parts
                    .get(index)
                    .and_then(|part| text[part.clone()].parse().ok())
                    .unwrap_or(1.0f32)
            };
            let old = [0, 1, 2, 3].map(|index| (part(index) * 255.0).round() as u8);
            let end = self.buffer.column_of(bytes.end);
            let mut patch = egui::Rect::from_center_size(
                geometry.cells(line, end + 1..end + 2).center(),
                egui::Vec2::splat(12.0),
            );
            patch = patch
                .translate(egui::vec2(
                    (geometry.text.right() - 14.0 - patch.right()).min(0.0),
                    0.0,
                ))
                .intersect(geometry.text);
            let response = ui
                .interact(patch, self.id.with(("swatch", line)), Sense::click())
                .on_hover_cursor(CursorIcon::PointingHand);
            response.widget_info(|| {
                WidgetInfo::labeled(Role::ColorWell, true, tr!("code-colour", line = line + 1))
            });
            ui.painter().rect(
                patch,
                3,
                Color32::from_rgb(old[0], old[1], old[2]),
                (1.0, Theme::of(ui).text_weak),
                StrokeKind::Outside,
            );
            if response.clicked() {
                self.buffer.run = None;
                self.tuning = None;
            }
            Popup::menu(&response)
                .align(egui::RectAlign::BOTTOM_END)
                .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
                .show(|ui| {
                    let mut colour = if let Some(Tuning::Colour(picked)) = self.tuning {
                        picked
                    } else {
                        Hsva::from_srgba_unmultiplied(old)
                    };
                    ui.spacing_mut().slider_width = 240.0;
                    if color_picker::color_picker_hsva_2d(
                        ui,
                        &mut colour,
                        if parts.len() == 4 {
                            Alpha::OnlyBlend
                        } else {
                            Alpha::Opaque
                        },
                    ) {
                        let spell = |new: u8| ((f32::from(new) / 2.55).round() / 100.0).to_string();
                        let splice = |(part, new): (&Range<usize>, u8)| {
                            Splice::new(
                                bytes.start + part.start..bytes.start + part.end,
                                spell(new),
                            )
                        };
                        self.buffer.edit(
                            parts
                                .iter()
                                .zip(colour.to_srgba_unmultiplied())
                                .map(splice)
                                .collect(),
                            Some(Run::Tuning),
                        );
                        self.buffer.reveal = None;
                    }
                    picking = Some(Tuning::Colour(colour));
                });
        }
        self.tuning = picking.or_else(|| self.tuning.take().filter(Tuning::is_drag));
    }
}
