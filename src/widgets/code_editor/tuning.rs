//! Changing numbers without typing: a drag with Ctrl, and a colour picker.

use std::ops::Range;

use egui::color_picker::{self, Alpha};
use egui::ecolor::Hsva;
use egui::{
    Color32, CursorIcon, Key, Popup, PopupCloseBehavior, Rect, Response, Role, Sense, StrokeKind,
    Ui, Vec2, WidgetInfo,
};

use super::buffer::{Buffer, Run};
use super::geometry::Geometry;
use super::gutter;
use super::motion::Navigate;
use super::syntax::Token;
use crate::document::text::Splice;
use crate::tr;
use crate::widgets::theme::Theme;

const POINTS_A_STEP: f32 = 4.0;
const LONGEST_LINE_WITH_COLOUR: usize = 400;
const PATCH_SIDE: f32 = 10.0;

#[derive(Default)]
pub enum Tuning {
    #[default]
    Idle,
    /// `bytes` holds the number as it is now.
    Number {
        bytes: Range<usize>,
        original: String,
        pressed_at_x: f32,
    },
    /// The picker's own idea of the colour, which keeps its hue through grey.
    Colour(Hsva),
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

/// The bytes of the plain decimal at this byte. They include a minus that is a sign, but not one
/// that subtracts.
fn number_at(buffer: &mut Buffer, byte: usize) -> Option<Range<usize>> {
    let rope = buffer.rope().clone();
    let line = rope.byte_to_line(rope.snap(byte));
    let start = rope.line_to_byte(line);
    let mut spans = buffer.syntax.spans(&rope, line).iter();
    let span =
        spans.find(|span| span.token == Token::Number && span.bytes.contains(&(byte - start)))?;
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

/// A colour as it is written in the text.
struct WrittenColour {
    /// The bytes of its three or four numbers.
    parts: Vec<Range<usize>>,
    rgba: [u8; 4],
}

impl WrittenColour {
    fn in_line(buffer: &mut Buffer, line: usize) -> Option<Self> {
        let bytes = buffer.rope().line_range(line);
        if bytes.len() > LONGEST_LINE_WITH_COLOUR {
            return None;
        }
        let text = buffer.rope().text(bytes.clone()).into_owned();
        let parts = buffer.syntax.colour_in(&text)?;
        let rgba = [0, 1, 2, 3].map(|index| {
            let number = parts
                .get(index)
                .and_then(|part| text[part.clone()].parse().ok());
            (number.unwrap_or(1.0f32) * 255.0).round() as u8
        });
        let in_text = |part: &Range<usize>| bytes.start + part.start..bytes.start + part.end;
        let parts: Vec<_> = parts.iter().map(in_text).collect();
        buffer
            .is_code(parts[0].start)
            .then_some(Self { parts, rgba })
    }

    fn picker_ui(&self, ui: &mut Ui, colour: &mut Hsva, buffer: &mut Buffer) {
        ui.spacing_mut().slider_width = 240.0;
        let alpha = if self.parts.len() == 4 {
            Alpha::OnlyBlend
        } else {
            Alpha::Opaque
        };
        if color_picker::color_picker_hsva_2d(ui, colour, alpha) {
            let splice = |(part, new): (&Range<usize>, u8)| {
                Splice::new(
                    part.clone(),
                    ((f32::from(new) / 2.55).round() / 100.0).to_string(),
                )
            };
            let parts = self.parts.iter().zip(colour.to_srgba_unmultiplied());
            buffer.edit(parts.map(splice).collect(), Some(Run::Tuning));
            buffer.reveal = None;
        }
    }
}

impl Tuning {
    pub fn is_idle(&self) -> bool {
        matches!(self, Self::Idle)
    }

    /// `pointed_at` is the byte under the pointer.
    pub fn cursor_icon(
        &self,
        ui: &Ui,
        buffer: &mut Buffer,
        pointed_at: Option<usize>,
    ) -> CursorIcon {
        match pointed_at.filter(|_| ui.input(|input| input.modifiers.command)) {
            _ if matches!(self, Self::Number { .. }) => CursorIcon::ResizeHorizontal,
            Some(byte) if number_at(buffer, byte).is_some() => CursorIcon::ResizeHorizontal,
            Some(_) => CursorIcon::PointingHand,
            None => CursorIcon::Text,
        }
    }

    /// Returns whether the pointer is dragging a number.
    pub fn handle(
        &mut self,
        ui: &Ui,
        response: &Response,
        geometry: &Geometry,
        buffer: &mut Buffer,
    ) -> bool {
        let (pointer, is_asked) = ui.input(|input| {
            let is_asked = input.modifiers.command && input.pointer.primary_pressed();
            (input.pointer.clone(), is_asked)
        });
        if is_asked
            && response.is_pointer_button_down_on()
            && let Some(at) = pointer.press_origin()
            && let Some(byte) = geometry.byte_under(&mut buffer.layout, at)
            && let Some(bytes) = number_at(buffer, byte)
        {
            buffer.move_to(bytes.end, false);
            *self = Self::Number {
                original: buffer.rope().text(bytes.clone()).into_owned(),
                bytes,
                pressed_at_x: at.x,
            };
        }
        let Self::Number {
            bytes,
            original,
            pressed_at_x,
        } = self
        else {
            return false;
        };
        let distance = pointer.latest_pos().map_or(0.0, |at| at.x - *pressed_at_x);
        let steps = (distance / POINTS_A_STEP).trunc();
        let is_cancelled = ui.input(|input| input.key_pressed(Key::Escape));
        let mut text = stepped(original, if is_cancelled { 0.0 } else { steps });
        let rope = buffer.rope();
        let old = rope.snap(bytes.start)..rope.snap(bytes.end);
        // Two minus signs would begin a comment.
        if text.starts_with('-') && rope.before(old.start).next() == Some('-') {
            text.insert(0, ' ');
        }
        *bytes = old.start..old.start + text.len();
        buffer.edit(vec![Splice::new(old, text)], Some(Run::Tuning));
        buffer.reveal = None;
        if is_cancelled || !pointer.primary_down() {
            *self = Self::Idle;
        }
        true
    }

    /// A patch of its colour beside each line that has one. It is in the gutter, where it covers no
    /// code however long the line is. A click opens the picker.
    pub fn patches_ui(&mut self, ui: &mut Ui, geometry: &Geometry, buffer: &mut Buffer) {
        let mut picking = None;
        for (row, rect) in geometry.rows.iter().filter(|(row, _)| row.is_first) {
            let Some(written) = WrittenColour::in_line(buffer, row.line) else {
                continue;
            };
            let centre = gutter::gap_centre(geometry, *rect);
            let patch = Rect::from_center_size(centre, Vec2::splat(PATCH_SIDE));
            let target = patch.expand(2.0).intersect(geometry.frame.whole);
            let response = ui
                .interact(
                    target,
                    ui.scope_id().with(("patch", row.line)),
                    Sense::click(),
                )
                .on_hover_cursor(CursorIcon::PointingHand);
            response.widget_info(|| {
                WidgetInfo::labeled(
                    Role::ColorWell,
                    true,
                    tr!("code-colour", line = row.line + 1),
                )
            });
            let [red, green, blue, _] = written.rgba;
            let outline = (1.0, Theme::of(ui).text_weak);
            let painter = ui.painter_at(geometry.frame.whole);
            painter.rect(
                patch,
                3,
                Color32::from_rgb(red, green, blue),
                outline,
                StrokeKind::Outside,
            );
            if response.clicked() {
                buffer.run = None;
                *self = Self::Idle;
            }
            let popup = Popup::menu(&response).gap(4.0);
            popup
                .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
                .show(|ui| {
                    let mut colour = match *self {
                        Self::Colour(picked) => picked,
                        Self::Idle | Self::Number { .. } => {
                            Hsva::from_srgba_unmultiplied(written.rgba)
                        }
                    };
                    written.picker_ui(ui, &mut colour, buffer);
                    picking = Some(colour);
                });
        }
        if picking.is_some() || matches!(self, Self::Colour(_)) {
            *self = picking.map_or(Self::Idle, Self::Colour);
        }
    }
}
