//! The row of a group or a line: how it looks, and what clicking it or dropping on it does.

use std::collections::BTreeSet;

use egui::{
    Align, Layout, Modifiers, PointerButton, Rect, Response, Sense, StrokeKind, Ui, UiBuilder,
};

use super::LineList;
use super::commands::{GroupCommand, LineCommand};
use crate::chart::editing::visibility::Switch;
use crate::chart::editing::{ChartState, line_tree};
use crate::chart::model::{Group, Lane, Line, Property};
use crate::chart::ui::batch::{BatchCommand, SeveralLinesCommand};
use crate::chart::ui::commands::{menu_items, report};
use crate::chart::ui::labels::line_title;
use crate::commands::CommandState;
use crate::document::ObjectId;
use crate::tr;
use crate::widgets::controls::{self, ListRow, command_menu_item};
use crate::widgets::editor::{ClipboardCommand, Host};
use crate::widgets::icons;
use crate::widgets::theme::{self, RADIUS, ROW_HEIGHT, Theme};

/// Deeper lines are indented no further, to leave room for their names.
const DEEPEST: usize = 3;

impl LineList {
    pub(super) fn group_row(
        &mut self,
        ui: &mut Ui,
        state: &mut ChartState,
        index: usize,
        line_count: usize,
    ) {
        let Some(group) = state.chart().groups.get(index).cloned() else {
            return;
        };
        let icon = if self.folded_groups.contains(&group.id) {
            icons::ICON_CHEVRON_RIGHT
        } else {
            icons::ICON_EXPAND_MORE
        };
        let row = ListRow {
            label: &group.name,
            icon: Some((icon.codepoint, Theme::of(ui).text_weak)),
            detail: &line_count.to_string(),
            is_dimmed: true,
            ..ListRow::default()
        };
        let response = row.show_with_whole_detail(ui);
        if response.clicked() {
            if !self.folded_groups.remove(&group.id) {
                self.folded_groups.insert(group.id);
            }
            self.rows_version = None;
            ui.request_repaint();
        }
        if self.is_drop_over(ui, &response) {
            let stroke = (1.5, theme::accent(ui));
            ui.painter()
                .rect_stroke(response.rect, RADIUS, stroke, StrokeKind::Inside);
            if ui.input(|input| input.pointer.primary_released()) {
                state.move_lines_to_group(group.id);
            }
        }
        response.context_menu(|ui| self.group_menu(ui, state, index, &group));
    }

    fn group_menu(&mut self, ui: &mut Ui, state: &mut ChartState, index: usize, group: &Group) {
        let chart = state.chart();
        let lines: Vec<ObjectId> = chart
            .lines
            .iter()
            .zip(line_tree::group_indices(chart))
            .filter(|(_, group_index)| *group_index == index)
            .map(|(line, _)| line.id())
            .collect();
        let can_delete = CommandState::enabled_if(chart.groups.len() > 1);
        for (command, switch) in [
            (GroupCommand::Hide, Switch::Hide),
            (GroupCommand::Solo, Switch::Solo),
        ] {
            let is_on = !lines.is_empty()
                && lines
                    .iter()
                    .all(|line| state.visibility.is_on(switch, *line));
            if command_menu_item(ui, command.command(), CommandState::Toggle(is_on)).clicked() {
                state.visibility.toggle(switch, &lines);
            }
        }
        if command_menu_item(
            ui,
            LineCommand::RenameGroup.command(),
            CommandState::Enabled,
        )
        .clicked()
        {
            self.ask_for_group_name(Some(group.id), &group.name);
        }
        if command_menu_item(ui, LineCommand::DeleteGroup.command(), can_delete).clicked() {
            state.delete_group(group.id);
        }
    }

    pub(super) fn line_row(
        &mut self,
        ui: &mut Ui,
        state: &mut ChartState,
        host: &mut Host,
        index: usize,
        depth: usize,
    ) {
        let Some(played) = state.playback().lines().get(index) else {
            return;
        };
        let line = &played.line;
        let id = line.id();
        let is_selected = state.is_line_selected(id);
        let tint = if state.visibility.is_on(Switch::Solo, id) {
            theme::accent(ui)
        } else {
            Theme::of(ui).text_weak
        };
        let note_count = if line.notes.is_empty() {
            String::new()
        } else {
            line.notes.len().to_string()
        };
        let row = ListRow {
            label: &line_title(index, line),
            icon: Some((line_icon(state, index, line), tint)),
            detail: &note_count,
            is_selected,
            is_dimmed: !state.visibility.is_shown(id)
                || played.sum(Property::Alpha, state.player.seconds()) <= 0.0,
            depth: depth.min(DEEPEST),
        };
        let response = row.show_with_whole_detail(ui).interact(Sense::drag());
        let is_dragged = response.drag_started_by(PointerButton::Primary);
        if response.clicked() {
            self.click_line(state, index, ui.input(|input| input.modifiers));
        } else if (response.secondary_clicked() || is_dragged) && !is_selected {
            self.click_line(state, index, Modifiers::NONE);
        }
        self.is_dragging |= is_dragged;
        if self.is_drop_over(ui, &response) && !is_selected && !is_dragged {
            drop_on_line(ui, state, host, response.rect, index);
        } else if !self.is_dragging && ui.rect_contains_pointer(response.rect) {
            row_buttons(ui, state, response.rect, id);
        }
        response.context_menu(|ui| line_menu(ui, state, host));
    }

    fn click_line(&self, state: &mut ChartState, index: usize, modifiers: Modifiers) {
        let id = state.chart().lines[index].id();
        if modifiers.shift
            && let Some(from) = state.line().and_then(|current| self.row_of(current.index))
            && let Some(to) = self.row_of(index)
        {
            let lines = self.rows[from.min(to)..=from.max(to)]
                .iter()
                .filter_map(|row| row.line());
            state.mark_lines(lines.map(|line| state.chart().lines[line].id()).collect());
        } else if modifiers.command {
            state.toggle_line_mark(id);
        } else {
            state.choose_line(index);
            state.mark_lines(BTreeSet::from([id]));
        }
    }

    fn is_drop_over(&self, ui: &Ui, response: &Response) -> bool {
        self.is_dragging && ui.rect_contains_pointer(response.rect)
    }
}

fn line_icon(state: &ChartState, index: usize, line: &Line) -> &'static str {
    let icon = if state.visibility.is_on(Switch::Solo, line.id()) {
        icons::ICON_CENTER_FOCUS_STRONG
    } else if state.visibility.is_on(Switch::Hide, line.id()) {
        icons::ICON_VISIBILITY_OFF
    } else if line.settings.hud_element().is_some() {
        icons::ICON_WIDGETS
    } else if !line.events(Lane::new(0, Property::Text)).is_empty() {
        icons::ICON_TITLE
    } else if state.playback().ancestry().fathers[index].is_some() {
        icons::ICON_SUBDIRECTORY_ARROW_RIGHT
    } else {
        icons::ICON_HORIZONTAL_RULE
    };
    icon.codepoint
}

/// The solo and hide buttons, which cover the end of the row that is pointed at.
fn row_buttons(ui: &mut Ui, state: &mut ChartState, row: Rect, line: ObjectId) {
    let rect = row.with_min_x(row.right() - 2.0 * ROW_HEIGHT);
    ui.painter()
        .rect_filled(rect, RADIUS, Theme::of(ui).control);
    let builder = UiBuilder::new()
        .id_salt(line)
        .max_rect(rect)
        .layout(Layout::left_to_right(Align::Center));
    let mut buttons = ui.new_child(builder);
    for (command, switch) in [
        (LineCommand::Solo, Switch::Solo),
        (LineCommand::Hide, Switch::Hide),
    ] {
        let toggle = CommandState::Toggle(state.visibility.is_on(switch, line));
        if controls::command_icon_button(&mut buttons, command.command(), toggle).clicked() {
            state.visibility.toggle(switch, &[line]);
        }
    }
}

fn line_menu(ui: &mut Ui, state: &mut ChartState, host: &mut Host) {
    menu_items(ui, state, host, &[LineCommand::Add]);
    menu_items(ui, state, host, &[SeveralLinesCommand::Add]);
    menu_items(ui, state, host, BatchCommand::BOTH);
    ui.separator();
    menu_items(ui, state, host, &[LineCommand::Copy]);
    menu_items(ui, state, host, &[ClipboardCommand::Paste]);
    let changes = [
        LineCommand::Duplicate,
        LineCommand::Delete,
        LineCommand::Raise,
        LineCommand::Lower,
    ];
    menu_items(ui, state, host, &changes);
    if state.chart().groups.len() > 1 {
        let title = (controls::menu_icon_space(), tr!("chart-move-to-group"));
        ui.menu_button(title, |ui| {
            for group in state.chart().groups.clone() {
                if ui.button(&group.name).clicked() {
                    state.move_lines_to_group(group.id);
                }
            }
        });
    }
    ui.separator();
    let looks = [LineCommand::Hide, LineCommand::Solo, LineCommand::ShowAll];
    menu_items(ui, state, host, &looks);
}

/// The dragged lines go before or after the line at `target`. With Shift they become its children.
fn drop_on_line(ui: &Ui, state: &mut ChartState, host: &mut Host, row: Rect, target: usize) {
    let pointer = ui.input(|input| input.pointer.latest_pos());
    let is_after = pointer.is_some_and(|pointer| pointer.y > row.center().y);
    let is_released = ui.input(|input| input.pointer.primary_released());
    let stroke = (1.5, theme::accent(ui));
    if ui.input(|input| input.modifiers.shift) {
        ui.painter()
            .rect_stroke(row, RADIUS, stroke, StrokeKind::Inside);
        if is_released {
            report(host, state.hang_lines_on(target));
        }
    } else {
        let y = if is_after {
            row.bottom() - 1.0
        } else {
            row.top()
        };
        ui.painter().hline(row.x_range(), y, stroke);
        if is_released {
            state.move_lines_beside(target, is_after);
        }
    }
}
