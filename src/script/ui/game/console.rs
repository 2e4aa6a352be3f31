//! The game's log. A click on a line goes to the code that wrote it.

use std::collections::VecDeque;

use egui::{
    Align2, CursorIcon, FontId, Frame, Key, Modifiers, Panel, Response, RichText, Role, ScrollArea,
    Sense, TextEdit, Ui, WidgetInfo, vec2,
};

use super::commands::GameCommand;
use crate::commands::CommandState;
use crate::document::Severity;
use crate::script::editing::GameState;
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

#[derive(Default)]
pub(super) struct Console {
    /// The Lua that is being typed.
    text: String,
    /// What was entered before, oldest first.
    history: Vec<String>,
    /// How far back in the history the arrows have gone.
    back: usize,
}

impl Console {
    pub fn ui(&mut self, ui: &mut Ui, state: &mut GameState, host: &mut Host) {
        let bar = Panel::bottom("console prompt")
            .exact_size(BAR_HEIGHT)
            .resizable(false)
            .frame(Frame::new().inner_margin(4));
        let can_clear = CommandState::enabled_if(!state.session().console.is_empty());
        let entered = bar.show(ui, |ui| {
            ui.horizontal(|ui| {
                controls::buttons_for(ui, host, &[GameCommand::ClearConsole], |_| can_clear);
                self.prompt_ui(ui)
            })
        });
        if let Some(code) = entered.inner.inner {
            let scope = state.scope();
            state.session_mut().evaluate(code, scope, true);
        }
        let clicked = lines_ui(ui, &state.session().console);
        if let Some(line) = clicked {
            state.go_to(line);
            ui.request_repaint();
        }
    }

    /// Returns what was entered.
    fn prompt_ui(&mut self, ui: &mut Ui) -> Option<String> {
        let id = egui::Id::unique("lua prompt");
        let pressed = |key| {
            ui.memory(|memory| memory.has_focus(id))
                && ui.input_mut(|input| input.consume_key(Modifiers::NONE, key))
        };
        let step = isize::from(pressed(Key::ArrowUp)) - isize::from(pressed(Key::ArrowDown));
        let back = self
            .back
            .saturating_add_signed(step)
            .min(self.history.len());
        if back != self.back {
            self.back = back;
            let recalled = self.history.get(self.history.len() - back);
            self.text = recalled.cloned().unwrap_or_default();
            TextEdit::store_state(ui, id, Default::default());
        }
        let field = TextEdit::singleline(&mut self.text)
            .id(id)
            .font(FontId::monospace(TEXT_SIZE))
            .hint_text(tr!("script-prompt-hint"));
        let response = ui.add(field.margin(vec2(8.0, 4.0)).desired_width(f32::INFINITY));
        response.widget_info(|| WidgetInfo::labeled(Role::TextInput, true, tr!("script-prompt")));
        if !response.lost_focus() || !ui.input(|input| input.key_pressed(Key::Enter)) {
            return None;
        }
        response.request_focus();
        self.back = 0;
        let code = std::mem::take(&mut self.text);
        if code.trim().is_empty() {
            return None;
        }
        self.history.push(code.clone());
        Some(code)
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
    let mut clicked = None;
    Frame::new().inner_margin(4).show(ui, |ui| {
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
        let (painted, _) =
            controls::paint_truncated(ui, room, Align2::RIGHT_CENTER, link, theme::accent(ui));
        rest.max.x = painted.left() - 12.0;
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
