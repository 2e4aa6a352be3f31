//! Draws one page of the manual.

use std::ops::Range;

use egui::text::{CCursor, LayoutJob};
use egui::{
    Align, Align2, CursorIcon, FontId, Frame, Galley, Image, Label, OpenUrl, Rect, RichText, Role,
    Sense, TextFormat, Ui, UiBuilder, WidgetInfo, vec2,
};

use super::manual::{Bookmark, Page};
use super::markdown::{Block, Indent, Text};
use crate::widgets::theme::{self, RADIUS, Theme};
use crate::widgets::{fonts, pictures};

/// Larger than the window's text, since this is read at length.
const TEXT_SIZE: f32 = 14.0;
const LINE_SPACING: f32 = 1.5;
const LIST_INDENT: f32 = 28.0;
const COLUMN_GAP: f32 = 16.0;

/// Scrolls to the block `wanted`, and gives where a clicked link leads.
pub fn show(ui: &mut Ui, page: &'static Page, wanted: Option<usize>) -> Option<Bookmark> {
    let mut drawing = Drawing {
        page,
        followed: None,
    };
    ui.spacing_mut().item_spacing.y = 10.0;
    for (index, block) in page.blocks.iter().enumerate() {
        let drawn = ui.push_id(index, |ui| drawing.block_ui(ui, block));
        if wanted == Some(index) {
            ui.scroll_to_rect(drawn.response.rect.expand(24.0), Some(Align::TOP));
        }
    }
    drawing.followed
}

struct Drawing {
    page: &'static Page,
    followed: Option<Bookmark>,
}

impl Drawing {
    fn block_ui(&mut self, ui: &mut Ui, block: &Block) {
        match block {
            Block::Heading(level, text) => {
                let (space_above, size) = match level {
                    1 => (0.0, 26.0),
                    2 => (16.0, 19.0),
                    _ => (8.0, 15.0),
                };
                ui.add_space(space_above);
                self.text_ui(ui, text, size, true);
            }
            Block::Paragraph(indent, text) => {
                indented(ui, indent, |ui| self.text_ui(ui, text, TEXT_SIZE, false));
            }
            Block::Code(indent, code) => indented(ui, indent, |ui| code_ui(ui, code)),
            Block::Picture {
                indent,
                link,
                description,
            } => {
                let png = self.page.picture(link);
                if let Some(texture) = png.and_then(|png| pictures::built_in(ui, png)) {
                    indented(ui, indent, |ui| {
                        let picture = Image::new(&texture).max_width(ui.available_width());
                        ui.add(picture.corner_radius(RADIUS).alt_text(description));
                    });
                }
            }
            Block::Table(rows) => self.table_ui(ui, rows),
        }
    }

    fn table_ui(&mut self, ui: &mut Ui, rows: &[Vec<Text>]) {
        let widths = column_widths(rows, ui.available_width());
        ui.spacing_mut().item_spacing.y = 4.0;
        for (index, row) in rows.iter().enumerate() {
            let mut room = ui.available_rect_before_wrap();
            let mut used = room.with_max_y(room.top());
            for (cell, width) in row.iter().zip(&widths) {
                let place = room.with_max_x(room.left() + width - COLUMN_GAP);
                let mut cell_ui = ui.new_child(UiBuilder::new().max_rect(place));
                self.text_ui(&mut cell_ui, cell, theme::TEXT_SIZE, index == 0);
                used.max.y = used.max.y.max(cell_ui.min_rect().bottom());
                room.min.x += width;
            }
            used.max.y += 4.0;
            ui.advance_cursor_after_rect(used);
            let theme = Theme::of(ui);
            let line = if index == 0 {
                theme.border_strong
            } else {
                theme.border
            };
            ui.painter()
                .hline(used.x_range(), used.bottom(), (1.0, line));
        }
    }

    fn text_ui(&mut self, ui: &mut Ui, text: &Text, size: f32, is_strong: bool) {
        let theme = Theme::of(ui);
        let mut job = LayoutJob::default();
        let mut links = Vec::new();
        let mut letters = 0;
        for span in &text.0 {
            let mut format = if is_strong || span.is_strong {
                TextFormat::simple(fonts::strong(size), theme.text_strong)
            } else {
                TextFormat::simple(FontId::proportional(size), theme.text)
            };
            if span.is_code {
                format.font_id = FontId::monospace(size - 1.0);
                format.color = theme.text_strong;
            }
            format.italics = span.is_emphasised;
            format.line_height = Some((size * LINE_SPACING).round());
            let start = letters;
            letters += span.words.chars().count();
            if let Some(link) = &span.link
                && (link.starts_with("https://") || self.page.follow(link).is_some())
            {
                format.color = theme::accent(ui);
                links.push((start..letters, &span.words, link));
            }
            job.append(&span.words, 0.0, format);
        }
        job.wrap.max_width = ui.available_width();
        let galley = ui.painter().layout_job(job);
        let label = ui.add(Label::new(galley.clone()).selectable(true));
        for (letters, words, link) in links {
            for (row, area) in rows_of(&galley, letters.clone()).enumerate() {
                let area = area.translate(label.rect.min.to_vec2());
                let id = label.id.with((letters.start, row));
                if is_link_clicked(ui, area, id, words) {
                    match self.page.follow(link) {
                        Some(target) => self.followed = Some(target),
                        None => ui.open_url(OpenUrl::new_tab(link)),
                    }
                }
            }
        }
    }
}

/// The area that these letters cover in each row that they reach.
fn rows_of(galley: &Galley, letters: Range<usize>) -> impl Iterator<Item = Rect> {
    let [start, end] =
        [letters.start, letters.end].map(|index| galley.pos_from_cursor(CCursor::new(index)));
    galley.rows.iter().filter_map(move |row| {
        let mut area = row.rect();
        let middle = area.center().y;
        if start.y_range().contains(middle) {
            area.min.x = start.left();
        }
        if end.y_range().contains(middle) {
            area.max.x = end.left();
        }
        ((start.top()..end.bottom()).contains(&middle) && area.width() > 1.0).then_some(area)
    })
}

fn is_link_clicked(ui: &Ui, area: Rect, id: egui::Id, words: &str) -> bool {
    let link = ui.interact(area, id, Sense::click());
    link.widget_info(|| WidgetInfo::labeled(Role::Link, true, words));
    if link.gained_focus() {
        link.scroll_to_me(None);
    }
    if link.hovered() || link.has_focus() {
        let stroke = (1.0, theme::accent(ui));
        ui.painter()
            .hline(area.x_range(), area.bottom() - 3.0, stroke);
    }
    link.on_hover_cursor(CursorIcon::PointingHand).clicked()
}

fn indented(ui: &mut Ui, indent: &Indent, content: impl FnOnce(&mut Ui)) {
    let mut room = ui.available_rect_before_wrap();
    room.min.x += LIST_INDENT * indent.depth as f32;
    if let Some(marker) = &indent.marker {
        ui.painter().text(
            room.min + vec2(-8.0, 2.0),
            Align2::RIGHT_TOP,
            marker,
            FontId::proportional(TEXT_SIZE),
            Theme::of(ui).text_weak,
        );
    }
    ui.scope_builder(UiBuilder::new().max_rect(room), content);
}

fn code_ui(ui: &mut Ui, code: &str) {
    let frame = Frame::new().fill(Theme::of(ui).control);
    frame.corner_radius(RADIUS).inner_margin(12).show(ui, |ui| {
        ui.set_width(ui.available_width());
        let code = Label::new(RichText::new(code).monospace());
        ui.add(code.wrap().selectable(true));
    });
}

/// A column of long cells gets more room, but less than its share, since those wrap well.
fn column_widths(rows: &[Vec<Text>], width: f32) -> Vec<f32> {
    const LETTERS_OF_GAP: usize = 4;
    let weight = |column: usize| {
        let cells = rows.iter().filter_map(|row| row.get(column));
        let longest = cells.map(|cell| cell.words().len()).max().unwrap_or(0);
        ((longest + LETTERS_OF_GAP) as f32).powf(0.7)
    };
    let weights = Vec::from_iter((0..rows.first().map_or(0, Vec::len)).map(weight));
    let total: f32 = weights.iter().sum();
    Vec::from_iter(weights.iter().map(|weight| width * weight / total))
}
