//! Where lines and columns are on screen.

use std::ops::Range;

use egui::{FontId, Rect, Ui, Vec2, vec2};

use super::buffer::Reveal;
use super::folding::Hidden;
use crate::widgets::theme::TEXT_SIZE;

pub(crate) const LINE_HEIGHT: f32 = 20.0;
pub(crate) const FONT: FontId = FontId::monospace(TEXT_SIZE);
/// The part of the gutter, left of the numbers, that holds a problem's icon.
pub(crate) const MARK_WIDTH: f32 = 20.0;
/// Between the numbers and the text, where a block is folded.
pub(crate) const GUTTER_GAP: f32 = 16.0;
/// Above the first line and left of the first column.
const PADDING: f32 = 4.0;
/// How many columns stay in view on either side of the caret.
const SIDE_COLUMNS: f32 = 4.0;

pub(crate) fn line_at_offset(y: f32) -> usize {
    ((y - PADDING) / LINE_HEIGHT) as usize
}

#[derive(Clone)]
pub struct Geometry {
    pub whole: Rect,
    /// All but the gutter.
    pub text: Rect,
    pub scroll: Vec2,
    pub column_width: f32,
    pub line_count: usize,
    pub hidden: Hidden,
}

impl Geometry {
    pub fn new(ui: &Ui, whole: Rect, scroll: Vec2, line_count: usize, hidden: Hidden) -> Self {
        let column_width = ui.fonts_mut(|fonts| fonts.glyph_width(&FONT, '0'));
        let digits = (line_count.ilog10() + 1).max(2);
        let gutter = (MARK_WIDTH + digits as f32 * column_width + GUTTER_GAP).round();
        Self {
            whole,
            text: whole.with_min_x(whole.left() + gutter),
            scroll,
            column_width,
            line_count,
            hidden,
        }
    }

    pub fn row(&self, line: usize) -> Rect {
        let top = self.whole.top()
            + PADDING
            + (self.hidden.row_of(line) as f32 * LINE_HEIGHT - self.scroll.y).round();
        Rect::from_x_y_ranges(self.whole.x_range(), top..=top + LINE_HEIGHT)
    }

    pub fn x(&self, column: usize) -> f32 {
        // Far along a long line, `f32` cannot tell pixels apart.
        self.text.left()
            + PADDING
            + (column as f64 * f64::from(self.column_width) - f64::from(self.scroll.x)) as f32
    }

    pub fn cells(&self, line: usize, columns: Range<usize>) -> Rect {
        Rect::from_x_y_ranges(
            self.x(columns.start)..=self.x(columns.end),
            self.row(line).y_range(),
        )
    }

    /// May be past the last line.
    pub fn line_at(&self, y: f32) -> usize {
        self.hidden
            .line_in(line_at_offset(y - self.whole.top() + self.scroll.y))
    }

    pub(crate) fn column_at(&self, x: f32) -> f64 {
        (f64::from(x - self.text.left() - PADDING) + f64::from(self.scroll.x))
            / f64::from(self.column_width)
    }

    pub(crate) fn visible_lines(&self) -> impl Iterator<Item = usize> {
        let rows =
            line_at_offset(self.scroll.y)..=line_at_offset(self.scroll.y + self.whole.height());
        rows.map(|row| self.hidden.line_in(row))
            .take_while(|line| *line < self.line_count)
    }

    pub(crate) fn top_line(&self) -> usize {
        self.line_at(self.whole.top()).min(self.line_count)
    }

    pub(crate) fn page_lines(&self) -> usize {
        ((self.whole.height() / LINE_HEIGHT) as usize).max(2) - 1
    }

    pub(crate) fn content_size(&self, columns: usize) -> Vec2 {
        let gutter = self.text.left() - self.whole.left();
        let width = gutter + PADDING + (columns as f32 + SIDE_COLUMNS) * self.column_width;
        vec2(
            width,
            PADDING + (self.hidden.row_of(self.line_count) + 2) as f32 * LINE_HEIGHT,
        )
    }

    pub(crate) fn scroll_to_show(&self, line: usize, column: usize, reveal: Reveal) -> Vec2 {
        let x = PADDING + column as f32 * self.column_width;
        let y = PADDING + self.hidden.row_of(line) as f32 * LINE_HEIGHT;
        let side = SIDE_COLUMNS * self.column_width;
        let nearest = self.scroll.min(vec2(x - side, y - LINE_HEIGHT));
        let nearest = nearest
            .max(vec2(x + side, y + 2.0 * LINE_HEIGHT) - self.text.size())
            .max(Vec2::ZERO);
        if reveal == Reveal::Nearest || nearest == self.scroll {
            return nearest;
        }
        let centred = (vec2(x, y + LINE_HEIGHT / 2.0) - self.text.size() / 2.0).max(Vec2::ZERO);
        let is_on_first_screen = x + side < self.text.width();
        vec2(
            if is_on_first_screen { 0.0 } else { centred.x },
            if nearest.y == self.scroll.y {
                nearest.y
            } else {
                centred.y
            },
        )
    }
}
