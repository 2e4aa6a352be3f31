use egui::{Align, Frame, Layout, Panel, Rect, ScrollArea, Ui, vec2};

use super::ChartEditor;
use super::commands::{ADD_LINE, DELETE_LINE, LOWER_LINE, RAISE_LINE};
use super::inspector::Page;
use crate::chart::model::{Lane, Line, Property};
use crate::tr;
use crate::widgets::controls::{self, ListRow};
use crate::widgets::editor::Host;
use crate::widgets::icons;
use crate::widgets::theme::{ROW_HEIGHT, Theme};

/// With RPE's own number for the line, from 0.
pub(super) fn line_title(index: usize, line: &Line) -> String {
    format!("{index}  {}", line.settings.name)
}

impl ChartEditor {
    pub(super) fn line_list_ui(&mut self, ui: &mut Ui, host: &mut Host) {
        let frame = Frame::new().fill(Theme::of(ui).panel).inner_margin(4);
        Panel::left("lines").default_size(152.0).size_range(96.0..=320.0).frame(frame).show(ui, |ui| {
            ui.spacing_mut().item_spacing = vec2(0.0, 0.0);
            ui.horizontal(|ui| {
                ui.add_space(4.0);
                controls::section_heading(ui, &tr!("chart-lines"));
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    controls::command_buttons(ui, host, self, &[&DELETE_LINE, &ADD_LINE]);
                });
            });
            let count = self.chart().lines.len();
            ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW_HEIGHT, count, |ui, rows| {
                if let Some((_, index)) = self.line.filter(|_| std::mem::take(&mut self.wants_line_in_view)) {
                    let corner = ui.cursor().min + vec2(0.0, (index as f32 - rows.start as f32) * ROW_HEIGHT);
                    ui.scroll_to_rect(Rect::from_min_size(corner, vec2(1.0, ROW_HEIGHT)), None);
                }
                rows.for_each(|index| self.line_row(ui, host, index));
            });
        });
    }

    fn line_row(&mut self, ui: &mut Ui, host: &mut Host, index: usize) {
        let played = &self.playback.lines()[index];
        let line = &played.line;
        let icon = match () {
            () if line.settings.attached_ui.is_some() => icons::ICON_WIDGETS,
            () if !line.events(Lane::new(0, Property::Text)).is_empty() => icons::ICON_TITLE,
            () if self.playback.ancestry().fathers[index].is_some() => icons::ICON_SUBDIRECTORY_ARROW_RIGHT,
            () => icons::ICON_HORIZONTAL_RULE,
        };
        let row = ListRow {
            label: &line_title(index, line),
            icon: Some((icon.codepoint, Theme::of(ui).text_weak)),
            detail: &if line.notes.is_empty() { String::new() } else { line.notes.len().to_string() },
            is_selected: self.line.is_some_and(|(_, current)| current == index),
            is_dimmed: played.sum(Property::Alpha, self.player.seconds()) <= 0.0,
            depth: 0,
        };
        let response = row.show(ui);
        if response.clicked() || response.secondary_clicked() {
            self.choose_line(index);
            self.page = Page::Line;
        }
        response.context_menu(|ui| {
            controls::command_menu_items(ui, host, self, &[&ADD_LINE, &RAISE_LINE, &LOWER_LINE, &DELETE_LINE]);
        });
    }
}
