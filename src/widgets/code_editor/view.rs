//! Which part of the text is in view. It is held by the text at its top, and not by a distance from
//! the start, which would need every line above to be wrapped first.

use egui::containers::scroll_area::{DragScroll, ScrollSource};
use egui::{Rect, ScrollArea, Ui, Vec2, vec2};

use super::buffer::{Buffer, Reveal};
use super::columns::Grid;
use super::geometry::{Frame, Geometry, PADDING};

/// How many columns stay in view on either side of the caret.
const SIDE_COLUMNS: f32 = 4.0;
const LEAST_WRAP_COLUMNS: usize = 8;
/// How far the view scrolls past the last row.
const ROWS_BELOW_END: usize = 2;

#[derive(Default)]
pub struct View {
    /// How far the view is scrolled sideways, and past the top of its first row.
    scroll: Vec2,
    /// The widest row that has been in view, which is as far as the view scrolls sideways.
    widest_columns: usize,
    /// What the user has chosen for this text, in place of the setting.
    wraps: Option<bool>,
    /// Whether the caret was in view when last shown.
    shows_caret: bool,
}

impl View {
    pub fn wraps(&self, buffer: &Buffer) -> bool {
        self.wraps.unwrap_or(buffer.settings.wraps)
    }

    pub fn toggle_wrapping(&mut self, buffer: &Buffer) {
        self.wraps = Some(!self.wraps(buffer)).filter(|&wraps| wraps != buffer.settings.wraps);
    }

    /// Lays the text out for this much room.
    pub fn fit(&mut self, ui: &Ui, rect: Rect, buffer: &mut Buffer) -> Frame {
        let settings = buffer.settings;
        let frame = Frame::new(ui, rect, settings.font_points(), buffer.rope().len_lines());
        let columns = (frame.text.width() - PADDING) / frame.column_width - SIDE_COLUMNS - 1.0;
        let wrap_width = self
            .wraps(buffer)
            .then(|| (columns as usize).max(LEAST_WRAP_COLUMNS));
        let grid = Grid {
            tab_columns: settings.indent_columns(),
        };
        if buffer.layout.arrange(grid, wrap_width) {
            self.scroll.x = 0.0;
            buffer.reveal = buffer
                .reveal
                .or(self.shows_caret.then_some(Reveal::Nearest));
        }
        frame
    }

    pub fn geometry(&self, frame: &Frame, buffer: &mut Buffer) -> Geometry {
        let layout = &mut buffer.layout;
        let mut next = Some(layout.row_at(buffer.view_top));
        let mut top = frame.whole.top() + PADDING - self.scroll.y.round();
        let mut rows = Vec::new();
        while let Some(row) = next {
            let rect = Rect::from_x_y_ranges(frame.whole.x_range(), top..=top + frame.row_height);
            top = rect.bottom();
            next = (top <= frame.whole.bottom())
                .then(|| layout.row_after(&row))
                .flatten();
            rows.push((row, rect));
        }
        Geometry {
            frame: frame.clone(),
            scroll_x: self.scroll.x,
            rows,
        }
    }

    /// In points.
    pub fn scroll_by(&mut self, frame: &Frame, buffer: &mut Buffer, distance: Vec2) {
        self.scroll.x = (self.scroll.x + distance.x).max(0.0);
        let y = self.scroll.y + distance.y;
        let rows = (y / frame.row_height).floor() as isize;
        self.scroll.y = y - rows as f32 * frame.row_height;
        if rows != 0 {
            let top = buffer.layout.row_at(buffer.view_top);
            let (top, rows_gone) = buffer.layout.step(top, rows);
            buffer.view_top = top.bytes.start;
            if rows_gone != rows {
                self.scroll.y = 0.0;
            }
        }
    }

    /// Brings a place into view, with this many columns after it.
    pub fn reveal(
        &mut self,
        frame: &Frame,
        buffer: &mut Buffer,
        byte: usize,
        columns_after: usize,
        reveal: Reveal,
    ) {
        let x = PADDING
            + (buffer.layout.shown_column_of(byte) + columns_after) as f32 * frame.column_width;
        let side = SIDE_COLUMNS * frame.column_width;
        let width = frame.text.width();
        let nearest_x = self.scroll.x.min(x - side).max(x + side - width).max(0.0);
        self.scroll.x = match reveal {
            Reveal::Centred if nearest_x != self.scroll.x && x + side < width => 0.0,
            Reveal::Centred if nearest_x != self.scroll.x => x - width / 2.0,
            Reveal::Centred | Reveal::Nearest => nearest_x,
        };

        // Distances from the top of the view to the top of the row.
        let highest = frame.row_height;
        let lowest = frame.whole.height() - 2.0 * frame.row_height;
        let highest = highest.min(lowest).max(0.0);
        let rows = self.geometry(frame, buffer).rows;
        let wanted = buffer.layout.row_at(byte);
        let is_above = match rows.iter().find(|(row, _)| *row == wanted) {
            Some((_, rect)) if rect.top() - frame.whole.top() < highest => true,
            Some((_, rect)) if rect.top() - frame.whole.top() <= lowest => return,
            _ => wanted.bytes.start < rows[0].0.bytes.start,
        };
        let distance = match reveal {
            Reveal::Centred => (frame.whole.height() - frame.row_height) / 2.0,
            Reveal::Nearest if is_above => highest,
            Reveal::Nearest => lowest.max(0.0),
        };
        buffer.view_top = wanted.bytes.start;
        self.scroll.y = 0.0;
        self.scroll_by(frame, buffer, vec2(0.0, PADDING - distance));
    }

    /// Keeps the view on the text, and gives what is in it. `caret_column` is never out of reach.
    pub fn settle(&mut self, frame: &Frame, buffer: &mut Buffer, caret_column: usize) -> Geometry {
        let mut geometry = self.geometry(frame, buffer);
        let (last, last_rect) = &geometry.rows[geometry.rows.len() - 1];
        let unused =
            frame.whole.bottom() - last_rect.bottom() - ROWS_BELOW_END as f32 * frame.row_height;
        if unused >= 1.0 && buffer.layout.row_after(last).is_none() {
            self.scroll_by(frame, buffer, vec2(0.0, -unused));
            geometry = self.geometry(frame, buffer);
        }
        let widths = geometry
            .rows
            .iter()
            .map(|(row, _)| buffer.layout.rough_width(row));
        let widest = widths.fold(caret_column, usize::max);
        self.widest_columns = if self.scroll.x > 0.0 {
            self.widest_columns.max(widest)
        } else {
            widest
        };
        let overhang = self.content_size(frame, buffer).x - frame.whole.width();
        self.scroll.x = self.scroll.x.min(overhang).max(0.0);
        geometry.scroll_x = self.scroll.x;
        let caret = buffer.selection().caret;
        self.shows_caret = geometry.rows.iter().any(|(row, _)| row.holds(caret));
        geometry
    }

    fn content_size(&self, frame: &Frame, buffer: &Buffer) -> Vec2 {
        let gutter = frame.text.left() - frame.whole.left();
        vec2(
            gutter + PADDING + (self.widest_columns as f32 + SIDE_COLUMNS) * frame.column_width,
            PADDING + (buffer.layout.row_count() + ROWS_BELOW_END) as f32 * frame.row_height,
        )
    }

    /// Draws the scroll bars, and follows them and the wheel.
    pub fn scroll_bars_ui(&mut self, ui: &mut Ui, frame: &Frame, buffer: &mut Buffer) {
        let rows_above = buffer.layout.row_number(buffer.view_top);
        let content_size = self.content_size(frame, buffer);
        let offset = self.scroll + vec2(0.0, rows_above as f32 * frame.row_height);
        let offset = offset
            .min(content_size - frame.whole.size())
            .max(Vec2::ZERO);
        ui.spacing_mut().scroll.fade.strength = 0.0;
        let area = ScrollArea::both()
            .auto_shrink(false)
            .animated(false)
            .scroll_offset(offset)
            .scroll_source(ScrollSource {
                drag: DragScroll::Never,
                ..ScrollSource::default()
            });
        let moved = area
            .show(ui, |ui| ui.set_min_size(content_size))
            .state
            .clamped_offset();
        let mut distance = moved - offset;
        if distance == Vec2::ZERO {
            return;
        }
        if distance.y.abs() > frame.whole.height() {
            let row = buffer
                .layout
                .row_numbered((moved.y / frame.row_height) as usize);
            buffer.view_top = row.bytes.start;
            self.scroll.y = moved.y % frame.row_height;
            distance.y = 0.0;
        }
        self.scroll_by(frame, buffer, distance);
        ui.request_repaint();
    }
}
