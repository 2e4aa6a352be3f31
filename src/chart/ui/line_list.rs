//! The tree of groups and lines.

use std::collections::HashSet;

use egui::{
    Align, CursorIcon, Frame, Layout, Modifiers, Panel, Rect, Response, ScrollArea, Sense,
    StrokeKind, TextEdit, Ui, UiBuilder, vec2,
};

use super::ChartEditor;
use super::inspector::Page;
use super::lines::{
    ADD_GROUP, ADD_LINE, COPY_LINE, DELETE_GROUP, DELETE_LINE, DUPLICATE_LINE, HIDE_LINE,
    LOWER_LINE, RAISE_LINE, RENAME_GROUP, SHOW_ALL, SOLO_LINE, toggle_all,
};
use crate::chart::editing::line_tree::{self, Row};
use crate::chart::model::{Lane, Line, Link, Property};
use crate::commands::CommandState;
use crate::document::{Action, AnyDocument, ObjectId, Severity};
use crate::tr;
use crate::widgets::controls::{self, ListRow};
use crate::widgets::editor::{ClipboardCommand, Host};
use crate::widgets::icons;
use crate::widgets::theme::{self, RADIUS, ROW_HEIGHT, Theme};

/// Deeper lines are indented no further, to leave room for their names.
const DEEPEST: usize = 3;

#[derive(Default)]
pub struct Tree {
    /// Lines clicked in the tree, which line commands and the clipboard act on along with the
    /// current one.
    pub marked: HashSet<ObjectId>,
    pub wants_filter_focus: bool,
    pub is_dragging: bool,
    filter: String,
    folded: HashSet<ObjectId>,
    rows: Vec<Row>,
    /// The document's version when `rows` was made.
    rows_version: Option<u64>,
}

/// With RPE's own number for the line, from 0.
pub(super) fn line_title(index: usize, line: &Line) -> String {
    format!("{index}  {}", line.settings.name)
}

impl ChartEditor {
    pub(super) fn line_list_ui(&mut self, ui: &mut Ui, host: &mut Host) {
        let frame = Frame::new().fill(Theme::of(ui).panel).inner_margin(4);
        Panel::left("lines")
            .default_size(152.0)
            .size_range(120.0..=320.0)
            .frame(frame)
            .show(ui, |ui| {
                ui.spacing_mut().item_spacing = vec2(0.0, 0.0);
                self.chart_switch_ui(ui, host);
                ui.horizontal(|ui| {
                    ui.add_space(4.0);
                    controls::section_heading(ui, &tr!("chart-lines"));
                    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                        controls::command_buttons(
                            ui,
                            host,
                            self,
                            &[&DELETE_LINE, &ADD_GROUP, &ADD_LINE],
                        );
                    });
                });
                self.filter_ui(ui);
                let wanted_row = self.refresh_rows();
                if self.tree.rows.is_empty() && !self.tree.filter.is_empty() {
                    return controls::empty_state(
                        ui,
                        icons::ICON_FILTER_LIST.codepoint,
                        &tr!("chart-no-line-matches"),
                    );
                }
                ScrollArea::vertical().auto_shrink(false).show_rows(
                    ui,
                    ROW_HEIGHT,
                    self.tree.rows.len(),
                    |ui, rows| {
                        if let Some(row) = wanted_row {
                            let corner = ui.cursor().min
                                + vec2(0.0, (row as f32 - rows.start as f32) * ROW_HEIGHT);
                            ui.scroll_to_rect(
                                Rect::from_min_size(corner, vec2(1.0, ROW_HEIGHT)),
                                None,
                            );
                        }
                        for row in self.tree.rows.get(rows).unwrap_or_default().to_vec() {
                            ui.push_id(row, |ui| match row {
                                Row::Group { index, line_count } => {
                                    self.group_row(ui, index, line_count)
                                }
                                Row::Line { index, depth } => self.line_row(ui, host, index, depth),
                            });
                        }
                    },
                );
            });
        if self.tree.is_dragging {
            ui.set_cursor_icon(CursorIcon::Grabbing);
            self.tree.is_dragging = ui.input(|input| input.pointer.primary_down());
        }
    }

    fn filter_ui(&mut self, ui: &mut Ui) {
        let field = TextEdit::singleline(&mut self.tree.filter).hint_text(tr!("chart-line-filter"));
        let field = ui.add(
            field
                .margin(vec2(8.0, 4.0))
                .desired_width(ui.available_width()),
        );
        let field = field.accessible_name(tr!("chart-line-filter"));
        if std::mem::take(&mut self.tree.wants_filter_focus) {
            field.request_focus();
        }
        if field.changed() {
            self.tree.rows_version = None;
        }
        if field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter)) {
            let first = self.tree.rows.iter().find_map(|row| row.line());
            let typed = self.tree.filter.trim().parse().ok();
            typed
                .or(first)
                .into_iter()
                .for_each(|index| self.choose_line(index));
        }
        ui.add_space(4.0);
    }

    /// Gives the row to scroll to, if any.
    fn refresh_rows(&mut self) -> Option<usize> {
        let wanted = self
            .line
            .filter(|_| std::mem::take(&mut self.wants_line_in_view))
            .map(|(_, index)| index);
        if wanted.is_some()
            && self
                .current_group()
                .is_some_and(|group| self.tree.folded.remove(&group.id))
        {
            self.tree.rows_version = None;
        }
        let version = Some(self.document.version());
        if std::mem::replace(&mut self.tree.rows_version, version) != version {
            self.tree.rows = line_tree::rows(self.chart(), &self.tree.filter, &self.tree.folded);
        }
        wanted.and_then(|wanted| {
            self.tree
                .rows
                .iter()
                .position(|row| row.line() == Some(wanted))
        })
    }

    fn group_row(&mut self, ui: &mut Ui, index: usize, line_count: usize) {
        let Some(group) = self.chart().groups.get(index).cloned() else {
            return;
        };
        let icon = if self.tree.folded.contains(&group.id) {
            icons::ICON_CHEVRON_RIGHT
        } else {
            icons::ICON_EXPAND_MORE
        };
        let icon = Some((icon.codepoint, Theme::of(ui).text_weak));
        let row = ListRow {
            label: &group.name,
            icon,
            detail: &line_count.to_string(),
            is_dimmed: true,
            ..ListRow::default()
        };
        let response = row.show(ui);
        if response.clicked() {
            toggle_all(&mut self.tree.folded, &[group.id]);
            self.tree.rows_version = None;
            ui.request_repaint();
        }
        if self.is_drop_over(ui, &response) {
            ui.painter().rect_stroke(
                response.rect,
                RADIUS,
                (1.5, theme::accent(ui)),
                StrokeKind::Inside,
            );
            if ui.input(|input| input.pointer.primary_released()) {
                self.move_lines_to_group(group.id);
            }
        }
        response.context_menu(|ui| {
            let indices = line_tree::group_indices(self.chart());
            let own = self
                .chart()
                .lines
                .iter()
                .zip(indices)
                .filter(|(_, own)| *own == index);
            let lines: Vec<ObjectId> = own.map(|(line, _)| line.id()).collect();
            for (key, set) in [
                ("chart-hide-group", &mut self.hidden_lines),
                ("chart-solo-group", &mut self.solo_lines),
            ] {
                let is_on = !lines.is_empty() && lines.iter().all(|line| set.contains(line));
                let command = crate::commands::Command::new(key, "", &[]);
                if controls::command_menu_item(ui, &command, CommandState::Toggle(is_on)).clicked()
                {
                    toggle_all(set, &lines);
                }
            }
            for (command, is_enabled) in [
                (&RENAME_GROUP, true),
                (&DELETE_GROUP, self.chart().groups.len() > 1),
            ] {
                if controls::command_menu_item(ui, command, CommandState::enabled_if(is_enabled))
                    .clicked()
                {
                    self.run_on_group(command, &group);
                }
            }
        });
    }

    fn move_lines_to_group(&mut self, group: ObjectId) {
        let edit = line_tree::change_settings(self.chart(), &self.chosen_lines(), |line| {
            line.group = Link::To(group)
        });
        self.perform(tr!("chart-step-move-line"), Action::Apply(edit));
    }

    fn line_row(&mut self, ui: &mut Ui, host: &mut Host, index: usize, depth: usize) {
        let Some(played) = self.playback.lines().get(index) else {
            return;
        };
        let (line, id) = (&played.line, played.line.id());
        let icon = match () {
            () if self.solo_lines.contains(&id) => icons::ICON_CENTER_FOCUS_STRONG,
            () if self.hidden_lines.contains(&id) => icons::ICON_VISIBILITY_OFF,
            () if line.settings.hud_element().is_some() => icons::ICON_WIDGETS,
            () if !line.events(Lane::new(0, Property::Text)).is_empty() => icons::ICON_TITLE,
            () if self.playback.ancestry().fathers[index].is_some() => {
                icons::ICON_SUBDIRECTORY_ARROW_RIGHT
            }
            () => icons::ICON_HORIZONTAL_RULE,
        };
        let is_chosen =
            self.line.is_some_and(|(current, _)| current == id) || self.tree.marked.contains(&id);
        let tint = if self.solo_lines.contains(&id) {
            theme::accent(ui)
        } else {
            Theme::of(ui).text_weak
        };
        let row = ListRow {
            label: &line_title(index, line),
            icon: Some((icon.codepoint, tint)),
            detail: &if line.notes.is_empty() {
                String::new()
            } else {
                line.notes.len().to_string()
            },
            is_selected: is_chosen,
            is_dimmed: !self.is_line_shown(id)
                || played.sum(Property::Alpha, self.player.seconds()) <= 0.0,
            depth: depth.min(DEEPEST),
        };
        let response = row.show(ui).interact(Sense::drag());
        let is_dragged = response.drag_started_by(egui::PointerButton::Primary);
        if response.clicked() {
            self.click_line(index, ui.input(|input| input.modifiers));
        } else if (response.secondary_clicked() || is_dragged) && !is_chosen {
            self.click_line(index, Modifiers::NONE);
        }
        self.tree.is_dragging |= is_dragged;
        if self.is_drop_over(ui, &response) && !is_chosen && !is_dragged {
            self.drop_on_line(ui, host, response.rect, index);
        } else if !self.tree.is_dragging && ui.rect_contains_pointer(response.rect) {
            self.row_buttons(ui, response.rect, id);
        }
        response.context_menu(|ui| self.line_menu(ui, host));
    }

    fn click_line(&mut self, index: usize, modifiers: Modifiers) {
        let id = self.chart().lines[index].id();
        let row_of = |line| {
            self.tree
                .rows
                .iter()
                .position(|row| row.line() == Some(line))
        };
        let ends = self
            .line
            .and_then(|(_, current)| row_of(current))
            .zip(row_of(index));
        if let Some((a, b)) = ends.filter(|_| modifiers.shift) {
            let lines = self.tree.rows[a.min(b)..=a.max(b)]
                .iter()
                .filter_map(|row| row.line());
            self.tree.marked = lines.map(|line| self.chart().lines[line].id()).collect();
        } else if modifiers.command {
            toggle_all(&mut self.tree.marked, &[id]);
        } else {
            self.choose_line(index);
            self.tree.marked = HashSet::from([id]);
        }
        self.selection.clear();
        self.page = Page::Line;
    }

    /// Over the end of the row that is pointed at.
    fn row_buttons(&mut self, ui: &mut Ui, row: Rect, line: ObjectId) {
        let rect = row.with_min_x(row.right() - 2.0 * ROW_HEIGHT);
        ui.painter()
            .rect_filled(rect, RADIUS, Theme::of(ui).control);
        let builder = UiBuilder::new()
            .id_salt(line)
            .max_rect(rect)
            .layout(Layout::left_to_right(Align::Center));
        let mut buttons = ui.new_child(builder);
        for (command, set) in [
            (&SOLO_LINE, &mut self.solo_lines),
            (&HIDE_LINE, &mut self.hidden_lines),
        ] {
            if controls::command_icon_button(
                &mut buttons,
                command,
                CommandState::Toggle(set.contains(&line)),
            )
            .clicked()
            {
                toggle_all(set, &[line]);
            }
        }
    }

    fn line_menu(&mut self, ui: &mut Ui, host: &mut Host) {
        let edits = [
            &ADD_LINE,
            &COPY_LINE,
            ClipboardCommand::Paste.command(),
            &DUPLICATE_LINE,
            &DELETE_LINE,
            &RAISE_LINE,
            &LOWER_LINE,
        ];
        controls::command_menu_items(ui, host, self, &edits);
        if self.chart().groups.len() > 1 {
            ui.menu_button(
                (controls::menu_icon_space(), tr!("chart-move-to-group")),
                |ui| {
                    for group in self.chart().groups.clone() {
                        if ui.button(&group.name).clicked() {
                            self.move_lines_to_group(group.id);
                        }
                    }
                },
            );
        }
        ui.separator();
        controls::command_menu_items(ui, host, self, &[&HIDE_LINE, &SOLO_LINE, &SHOW_ALL]);
    }

    fn is_drop_over(&self, ui: &Ui, response: &Response) -> bool {
        self.tree.is_dragging && ui.rect_contains_pointer(response.rect)
    }

    /// Before or after it, or with Shift as its children.
    fn drop_on_line(&mut self, ui: &Ui, host: &mut Host, row: Rect, target: usize) {
        let (pointer, hangs) =
            ui.input(|input| (input.pointer.latest_pos(), input.modifiers.shift));
        let (is_after, stroke) = (
            pointer.is_some_and(|pointer| pointer.y > row.center().y),
            (1.5, theme::accent(ui)),
        );
        if hangs {
            ui.painter()
                .rect_stroke(row, RADIUS, stroke, StrokeKind::Inside);
        } else {
            ui.painter().hline(
                row.x_range(),
                if is_after {
                    row.bottom() - 1.0
                } else {
                    row.top()
                },
                stroke,
            );
        }
        if !ui.input(|input| input.pointer.primary_released()) {
            return;
        }
        let (chart, lines) = (self.chart(), self.chosen_lines());
        let edit = match hangs {
            true => line_tree::hang_on(chart, &lines, target),
            false => Some(line_tree::move_beside(chart, &lines, target, is_after)),
        };
        match edit {
            Some(edit) => self.perform(tr!("chart-step-move-line"), Action::Apply(edit)),
            None => host.toast(Severity::Note, tr!("chart-own-father")),
        }
    }
}
