//! What the owner of the editor can say about the code: help, signatures, definitions and an
//! outline.

use std::ops::Range;

use egui::text::LayoutJob;
use egui::{Align2, Area, Frame, Order, Popup, ScrollArea, TextFormat, Ui};

use super::CodeEditor;
use super::geometry::FONT;
use super::motion::Navigate;
use crate::tr;
use crate::widgets::controls::{self, ListRow};
use crate::widgets::icons;
use crate::widgets::theme::{self, ROW_HEIGHT, Theme};

/// How much of the text before the caret the owner is given.
const CONTEXT_BYTES: usize = 2000;
const HINT_WIDTH: f32 = 520.0;

pub struct Hint {
    pub code: String,
    /// The bytes of `code` that matter now.
    pub emphasis: Range<usize>,
    pub help: String,
}

/// An entry of the outline.
pub struct Landmark {
    pub name: String,
    pub bytes: Range<usize>,
}

pub(super) fn hint_ui(
    ui: &mut Ui,
    Hint {
        code,
        emphasis,
        help,
    }: &Hint,
    width: f32,
) {
    ui.set_max_width(width);
    let mut job = LayoutJob::default();
    let plain = Theme::of(ui).text;
    for (bytes, colour) in [
        (0..emphasis.start, plain),
        (emphasis.clone(), theme::accent(ui)),
        (emphasis.end..code.len(), plain),
    ] {
        job.append(
            &code[bytes],
            0.0,
            TextFormat::simple(egui::FontId { size: 12.0, ..FONT }, colour),
        );
    }
    if !code.is_empty() {
        ui.label(job);
    }
    if !help.is_empty() {
        ui.weak(help);
    }
}

impl CodeEditor {
    /// The text before this byte. If it can, it begins with a line, and so not within a string.
    pub(super) fn context_before(&self, at: usize) -> String {
        let rope = self.buffer.rope();
        let earliest = rope.snap(at.saturating_sub(CONTEXT_BYTES));
        let next_line = rope.whole_line(rope.byte_to_line(earliest)).end;
        let start = if earliest > 0 && next_line <= at {
            next_line
        } else {
            earliest
        };
        rope.text(start..at).into_owned()
    }

    /// The byte whose definition the user has just asked for.
    pub(crate) fn take_definition_request(&mut self) -> Option<usize> {
        std::mem::take(&mut self.wants_definition).then(|| self.caret())
    }

    /// Call after [`Self::show`]. `explain` gets the bytes of the word under the pointer, and its
    /// line up to its end.
    pub(crate) fn explain_with(&self, explain: impl FnOnce(Range<usize>, &str) -> Option<Hint>) {
        // A hint would cover the list of completions.
        let Some((byte, response)) = self.pointed_at.as_ref().filter(|_| !self.is_completing())
        else {
            return;
        };
        let rope = self.buffer.rope();
        let word = rope.word_at(rope.snap(*byte));
        let start = rope
            .line_to_byte(rope.byte_to_line(word.start))
            .max(rope.snap(word.end.saturating_sub(CONTEXT_BYTES)));
        if let Some(hint) = explain(word.clone(), &rope.text(start..word.end)) {
            response
                .clone()
                .on_hover_ui_at_pointer(|ui| hint_ui(ui, &hint, HINT_WIDTH));
        }
    }

    /// Call after [`Self::show`]. While the user types, `explain` gets the text before the caret.
    pub(crate) fn sign_with(&self, ui: &Ui, explain: impl FnOnce(&str) -> Option<Hint>) {
        let caret = self.caret();
        let is_typing = self.has_focus && self.typed_at == Some((self.buffer.revision, caret));
        let Some(rect) = self.caret_rect.filter(|_| is_typing) else {
            return;
        };
        let Some(hint) = explain(&self.context_before(caret)) else {
            return;
        };
        let area = Area::new(self.id.with("signature"))
            .order(Order::Foreground)
            .interactable(false)
            .pivot(Align2::LEFT_BOTTOM);
        area.fixed_pos(rect.left_top() - egui::vec2(40.0, 2.0))
            .show(ui, |ui| {
                Frame::popup(ui.style()).show(ui, |ui| hint_ui(ui, &hint, HINT_WIDTH))
            });
    }

    /// A button for a tool bar that names the landmark at the caret, and lists them all.
    pub(crate) fn outline_ui(
        &mut self,
        ui: &mut Ui,
        count: usize,
        landmark: impl Fn(usize) -> Landmark,
        at_caret: Option<usize>,
    ) {
        let title = at_caret.map_or_else(
            || tr!("code-outline"),
            |index| landmark(index).name.chars().take(32).collect(),
        );
        let button = ui
            .add(
                egui::Button::new(title)
                    .right_text(controls::icon(icons::ICON_ARROW_DROP_DOWN.codepoint))
                    .min_size(egui::vec2(160.0, ROW_HEIGHT)),
            )
            .on_hover_text(tr!("code-outline"));
        let is_opening = std::mem::take(&mut self.wants_outline) || button.clicked();
        let id = Popup::default_response_id(&button);
        let first = at_caret.unwrap_or(0);
        let popup = Popup::menu(&button).width(280.0);
        let popup = if is_opening && !button.clicked() {
            popup.open_memory(egui::SetOpenCommand::Bool(true))
        } else {
            popup
        };
        let was_focused = ui.data_mut(|data| data.remove_temp::<bool>(id)).is_some() && !is_opening;
        popup.show(|ui| {
            if count == 0 {
                ui.weak(tr!("code-outline-empty"));
            }
            ui.spacing_mut().item_spacing.y = 0.0;
            let area = ScrollArea::vertical().max_height(400.0);
            let area = if was_focused {
                area
            } else {
                area.vertical_scroll_offset(first.saturating_sub(4) as f32 * ROW_HEIGHT)
            };
            area.show_rows(ui, ROW_HEIGHT, count, |ui, rows| {
                for index in rows {
                    let Landmark { name, bytes } = landmark(index);
                    let line = (self
                        .buffer
                        .rope()
                        .byte_to_line(self.buffer.rope().snap(bytes.start))
                        + 1)
                    .to_string();
                    let row = ui
                        .push_id(index, |ui| {
                            ListRow {
                                label: &name,
                                detail: &line,
                                ..ListRow::default()
                            }
                            .show(ui)
                        })
                        .inner;
                    if index == first && !was_focused {
                        row.request_focus();
                    }
                    if row.gained_focus() {
                        ui.scroll_to_rect(row.rect.expand(ROW_HEIGHT), None);
                    }
                    if row.clicked() {
                        self.reveal(bytes.start..bytes.start);
                        self.focus();
                        // The Enter that chose it would be typed too.
                        ui.input_mut(|input| {
                            input.events.retain(|event| {
                                !matches!(event, egui::Event::Key { .. } | egui::Event::Text(_))
                            });
                        });
                        ui.close();
                    }
                }
            });
            if !ui.is_sizing_pass() {
                ui.data_mut(|data| data.insert_temp(id, true));
            }
        });
    }
}
