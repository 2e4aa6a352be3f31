//! The game's log. A click on a line goes to the code that wrote it.

use std::collections::VecDeque;

use egui::{
    Align2, CursorIcon, FontId, Frame, Key, Modifiers, Panel, Response, RichText, Role, ScrollArea,
    Sense, TextEdit, Ui, WidgetInfo, vec2,
};

use super::commands::CLEAR_CONSOLE;
use super::game::GamePanel;
use crate::document::Severity;
use crate::stage::SourceLine;
use crate::stage::log::{Level, LogLine};
use crate::tr;
use crate::widgets::editor::Host;
use crate::widgets::theme::{self, BAR_HEIGHT, RADIUS, Theme};
use crate::widgets::{controls, fonts, icons};

const LINE_HEIGHT: f32 = 20.0;
const TEXT_SIZE: f32 = 12.0;
const TIME_WIDTH: f32 = 64.0;
const ICON_WIDTH: f32 = 28.0;

/// The line where the user types Lua.
#[derive(Default)]
pub struct Prompt {
    text: String,
    earlier: Vec<String>,
    /// How far back among those the arrows have gone.
    back: usize,
}

impl Prompt {
    /// Returns what was entered.
    fn show(&mut self, ui: &mut Ui) -> Option<String> {
        let id = egui::Id::unique("lua prompt");
        let pressed = |key| {
            ui.memory(|memory| memory.has_focus(id))
                && ui.input_mut(|input| input.consume_key(Modifiers::NONE, key))
        };
        if let Some(back) = self.back.checked_add_signed(
            isize::from(pressed(Key::ArrowUp)) - isize::from(pressed(Key::ArrowDown)),
        ) && back != self.back
            && back <= self.earlier.len()
        {
            (self.back, self.text) = (
                back,
                self.earlier
                    .get(self.earlier.len() - back)
                    .cloned()
                    .unwrap_or_default(),
            );
            TextEdit::store_state(ui, id, Default::default());
        }
        let field = TextEdit::singleline(&mut self.text)
            .id(id)
            .font(FontId::monospace(TEXT_SIZE))
            .hint_text(tr!("script-prompt-hint"));
        let response = ui.add(field.margin(vec2(8.0, 4.0)).desired_width(f32::INFINITY));
        response.widget_info(|| WidgetInfo::labeled(Role::TextInput, true, tr!("script-prompt")));
        (response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter))).then_some(())?;
        response.request_focus();
        self.back = 0;
        Some(std::mem::take(&mut self.text))
            .filter(|own| !own.trim().is_empty())
            .inspect(|own| self.earlier.push(own.clone()))
    }
}

impl GamePanel {
    pub fn console_ui(&mut self, ui: &mut Ui, host: &mut Host) {
        let bar = Panel::bottom("console prompt")
            .exact_size(BAR_HEIGHT)
            .resizable(false)
            .frame(Frame::new().inner_margin(4));
        let entered = bar.show(ui, |ui| {
            ui.horizontal(|ui| {
                self.buttons(ui, host, &[&CLEAR_CONSOLE]);
                self.prompt.show(ui)
            })
        });
        if let Some(code) = entered.inner.inner {
            let scope = self.scope();
            self.game_mut().session.evaluate(code, scope, true);
        }
        let clicked = lines_ui(ui, &self.session().console);
        if clicked.is_some() {
            self.link = clicked;
            ui.request_repaint();
        }
    }
}

/// Returns the place that was clicked.
fn lines_ui(ui: &mut Ui, lines: &VecDeque<LogLine>) -> Option<SourceLine> {
    if lines.is_empty() {
        controls::empty_state(
            ui,
            icons::ICON_TERMINAL.codepoint,
            &tr!("script-console-empty"),
        );
        return None;
    }
    let (margin, mut clicked) = (Frame::new().inner_margin(4), None);
    margin.show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let area = ScrollArea::vertical()
            .id_salt("console")
            .auto_shrink(false)
            .min_scrolled_height(0.0);
        area.stick_to_bottom(true)
            .show_rows(ui, LINE_HEIGHT, lines.len(), |ui, visible| {
                for line in lines.range(visible) {
                    let response = line_ui(ui, line);
                    if response.clicked() {
                        clicked = line.place().cloned();
                    }
                    response.context_menu(|ui| {
                        if ui.button(tr!("script-copy-line")).clicked() {
                            ui.copy_text(line.to_string());
                        }
                        if ui.button(tr!("script-copy-log")).clicked() {
                            ui.copy_text(lines.iter().map(|line| format!("{line}\n")).collect());
                        }
                    });
                }
            });
    });
    clicked
}

fn line_ui(ui: &mut Ui, line: &LogLine) -> Response {
    let theme = Theme::of(ui);
    let (rect, mut response) =
        ui.allocate_exact_size(vec2(ui.available_width(), LINE_HEIGHT), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Link, true, &line.message));
    if response.hovered() || response.has_focus() {
        ui.painter()
            .rect_filled(rect, RADIUS, theme.hover.gamma_multiply(0.6));
    }
    let monospace = |text: &str| RichText::new(text).font(FontId::monospace(TEXT_SIZE));
    let (time, rest) = rect.split_left_right_at_x(rect.left() + TIME_WIDTH);
    let seconds = monospace(&format!("{:.3}", line.seconds));
    controls::paint_truncated(ui, time, Align2::RIGHT_CENTER, seconds, theme.text_weak);

    let (badge, mut rest) = rest.split_left_right_at_x(rest.left() + ICON_WIDTH);
    let colour = match line.level {
        Level::Info if line.caller.is_none() && !line.message.starts_with('=') => theme.text_weak,
        Level::Info => theme.text,
        Level::Warn | Level::Error => {
            let (icon, colour) = theme.severity(if line.level == Level::Warn {
                Severity::Warning
            } else {
                Severity::Error
            });
            ui.painter().text(
                badge.center(),
                Align2::CENTER_CENTER,
                icon,
                fonts::icon(14.0),
                colour,
            );
            colour
        }
    };
    rest.max.x -= 8.0;
    if let Some(place) = line.place() {
        let link = monospace(&place.to_string());
        let link = if response.hovered() {
            link.underline()
        } else {
            link
        };
        let room = rest.with_min_x(rest.center().x);
        rest.max.x =
            controls::paint_truncated(ui, room, Align2::RIGHT_CENTER, link, theme::accent(ui))
                .0
                .left()
                - 12.0;
        response = response.on_hover_cursor(CursorIcon::PointingHand);
    }
    let first_line = line.message.lines().next().unwrap_or_default();
    let (_, is_cut) =
        controls::paint_truncated(ui, rest, Align2::LEFT_CENTER, monospace(first_line), colour);
    if is_cut || first_line != line.message {
        response.on_hover_text(monospace(&line.message))
    } else {
        response
    }
}
