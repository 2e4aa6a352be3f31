//! The tree of groups and lines.

mod commands;
mod rows;

use std::collections::HashSet;

use egui::{
    Align, Context, CursorIcon, Frame, Key, Layout, Rangef, Rect, ScrollArea, TextEdit, Ui, vec2,
};

pub(crate) use self::commands::LineCommand;
use super::commands::buttons;
use super::dialogs::Prompt;
use crate::chart::editing::line_tree::{self, Row};
use crate::chart::editing::{ChartState, CurrentLine};
use crate::document::ObjectId;
use crate::tr;
use crate::widgets::dialog::Outcome;
use crate::widgets::editor::Host;
use crate::widgets::panes::{Edge, Pane};
use crate::widgets::theme::{ROW_HEIGHT, Theme};
use crate::widgets::{controls, icons};

#[derive(Default)]
pub(crate) struct LineList {
    filter: String,
    wants_filter_focus: bool,
    folded_groups: HashSet<ObjectId>,
    rows: Vec<Row>,
    /// The document's version when `rows` was made. `None` if they must be made again anyway.
    rows_version: Option<u64>,
    /// The list scrolls to the current line whenever that differs from this.
    scrolled_to: Option<CurrentLine>,
    is_dragging: bool,
    naming: Option<GroupNaming>,
}

struct GroupNaming {
    /// `None` for a new group.
    group: Option<ObjectId>,
    prompt: Prompt,
}

impl LineList {
    pub(crate) fn new(state: &ChartState) -> Self {
        Self {
            scrolled_to: state.line(),
            ..Self::default()
        }
    }

    pub(crate) fn drop_drag(&mut self) {
        self.is_dragging = false;
    }

    /// `header_ui` draws whatever goes above the list.
    pub(crate) fn ui(
        &mut self,
        ui: &mut Ui,
        state: &mut ChartState,
        host: &mut Host,
        header_ui: impl FnOnce(&mut Ui, &ChartState, &Host),
    ) {
        let frame = Frame::new().fill(Theme::of(ui).panel).inner_margin(4);
        let panel = Pane {
            edge: Edge::Left,
            layout: crate::chart::RPE.id,
            name: "lines",
            natural_size: (ui.available_width() * 0.15).clamp(152.0, 220.0),
            range: Rangef::new(120.0, 320.0),
            frame,
        };
        panel.show(ui, |ui| {
            ui.spacing_mut().item_spacing = vec2(0.0, 0.0);
            header_ui(ui, state, host);
            ui.horizontal(|ui| {
                ui.add_space(4.0);
                controls::section_heading(ui, &tr!("chart-lines"));
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    let commands = [LineCommand::Delete, LineCommand::AddGroup, LineCommand::Add];
                    buttons(ui, state, host, &commands);
                });
            });
            self.filter_ui(ui, state);
            self.rows_ui(ui, state, host);
        });
        if self.is_dragging {
            ui.set_cursor_icon(CursorIcon::Grabbing);
            self.is_dragging = ui.input(|input| input.pointer.primary_down());
        }
    }

    /// Asks for a group's name, if a command has called for one.
    pub(crate) fn dialog_ui(&mut self, context: &Context, state: &mut ChartState) {
        let Some(naming) = &mut self.naming else {
            return;
        };
        match naming.prompt.ask_for_name(context) {
            Outcome::StillOpen => return,
            Outcome::Cancelled => {}
            Outcome::Chosen(name) => state.name_group(naming.group, &name),
        }
        self.naming = None;
    }

    fn ask_for_group_name(&mut self, group: Option<ObjectId>, name: &str) {
        let prompt = Prompt::new("chart-ask-group", name);
        self.naming = Some(GroupNaming { group, prompt });
    }

    fn filter_ui(&mut self, ui: &mut Ui, state: &mut ChartState) {
        let field = TextEdit::singleline(&mut self.filter)
            .hint_text(tr!("chart-line-filter"))
            .margin(vec2(8.0, 4.0))
            .desired_width(ui.available_width());
        let field = ui.add(field).accessible_name(tr!("chart-line-filter"));
        if std::mem::take(&mut self.wants_filter_focus) {
            field.request_focus();
        }
        if field.changed() {
            self.rows_version = None;
        }
        if field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
            let first = self.rows.iter().find_map(|row| row.line());
            if let Some(index) = self.filter.trim().parse().ok().or(first) {
                state.choose_line(index);
            }
        }
        ui.add_space(4.0);
    }

    fn rows_ui(&mut self, ui: &mut Ui, state: &mut ChartState, host: &mut Host) {
        let wanted_row = self.refresh_rows(state);
        if self.rows.is_empty() && !self.filter.is_empty() {
            let icon = icons::ICON_FILTER_LIST.codepoint;
            return controls::empty_state(ui, icon, &tr!("chart-no-line-matches"));
        }
        let area = ScrollArea::vertical().auto_shrink(false);
        area.show_rows(ui, ROW_HEIGHT, self.rows.len(), |ui, rows| {
            if let Some(row) = wanted_row {
                let corner =
                    ui.cursor().min + vec2(0.0, (row as f32 - rows.start as f32) * ROW_HEIGHT);
                ui.scroll_to_rect(Rect::from_min_size(corner, vec2(1.0, ROW_HEIGHT)), None);
            }
            for row in self.rows.get(rows).unwrap_or_default().to_vec() {
                ui.push_id(row, |ui| match row {
                    Row::Group { index, line_count } => {
                        self.group_row(ui, state, index, line_count);
                    }
                    Row::Line { index, depth } => self.line_row(ui, state, host, index, depth),
                });
            }
        });
    }

    /// Gives the row to scroll to, if any.
    fn refresh_rows(&mut self, state: &ChartState) -> Option<usize> {
        let has_line_changed = self.scrolled_to != state.line();
        self.scrolled_to = state.line();
        if has_line_changed
            && let Some(group) = state.current_group()
            && self.folded_groups.remove(&group.id)
        {
            self.rows_version = None;
        }
        if self.rows_version != Some(state.version()) {
            self.rows_version = Some(state.version());
            self.rows = line_tree::rows(state.chart(), &self.filter, &self.folded_groups);
        }
        self.row_of(state.line().filter(|_| has_line_changed)?.index)
    }

    fn row_of(&self, line: usize) -> Option<usize> {
        self.rows.iter().position(|row| row.line() == Some(line))
    }
}
