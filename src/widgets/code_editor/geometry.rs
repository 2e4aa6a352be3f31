//! Where rows and columns are on screen in one frame.

use std::ops::Range;

use egui::{Context, FontId, Pos2, Rangef, Rect, Ui};

use super::layout::{Layout, Row};
use super::right_to_left::Run;
use crate::widgets::theme::TEXT_SIZE;

/// For code that is shown outside the text itself, as in a hint.
pub(crate) const FONT: FontId = FontId::monospace(TEXT_SIZE);
/// The part of the gutter, left of the numbers, that holds a problem's icon.
pub(crate) const MARK_WIDTH: f32 = 20.0;
/// Between the numbers and the text, for a fold's arrow or a patch of colour.
pub(crate) const GUTTER_GAP: f32 = 16.0;
/// Above the first line and left of the first column.
pub(crate) const PADDING: f32 = 4.0;
const ROW_HEIGHT_IN_FONT_SIZES: f32 = 1.54;

/// The sizes that follow from the font and the room, whatever is in view.
#[derive(Clone)]
pub struct Frame {
    pub whole: Rect,
    /// All but the gutter.
    pub text: Rect,
    pub font: FontId,
    pub column_width: f32,
    pub row_height: f32,
    /// For its fonts.
    context: Context,
}

impl Frame {
    pub fn new(ui: &Ui, whole: Rect, font_size: f32, line_count: usize) -> Self {
        let font = FontId::monospace(font_size);
        let column_width = ui.fonts_mut(|fonts| fonts.glyph_width(&font, '0')).max(1.0);
        let digits = (line_count.ilog10() + 1).max(2);
        let gutter = (MARK_WIDTH + digits as f32 * column_width + GUTTER_GAP).round();
        Self {
            whole,
            text: whole.with_min_x(whole.left() + gutter),
            font,
            column_width,
            row_height: (font_size * ROW_HEIGHT_IN_FONT_SIZES).round(),
            context: ui.ctx().clone(),
        }
    }

    pub(crate) fn page_rows(&self) -> usize {
        ((self.whole.height() / self.row_height) as usize).max(2) - 1
    }
}

pub struct Geometry {
    pub frame: Frame,
    pub scroll_x: f32,
    /// The rows in view, each with its place across the gutter and the text. Never empty.
    pub rows: Vec<(Row, Rect)>,
}

impl Geometry {
    pub fn x(&self, column: usize) -> f32 {
        // Far along a long line, `f32` cannot tell pixels apart.
        let along = column as f64 * f64::from(self.frame.column_width) - f64::from(self.scroll_x);
        self.frame.text.left() + PADDING + along as f32
    }

    pub(crate) fn column_at(&self, x: f32) -> f64 {
        (f64::from(x - self.frame.text.left() - PADDING) + f64::from(self.scroll_x))
            / f64::from(self.frame.column_width)
    }

    /// `row` is the place of a whole row.
    pub fn cells(&self, row: Rect, columns: Range<usize>) -> Rect {
        Rect::from_x_y_ranges(self.x(columns.start)..=self.x(columns.end), row.y_range())
    }

    /// `None` below the last row.
    pub fn row_at(&self, y: f32) -> Option<&Row> {
        let (row, _) = self.rows.iter().find(|(_, rect)| y < rect.bottom())?;
        Some(row)
    }

    pub fn nearest_row(&self, y: f32) -> &Row {
        self.row_at(y).unwrap_or(&self.rows[self.rows.len() - 1].0)
    }

    /// Those of the row that are read from the right.
    pub fn runs_in(&self, layout: &Layout, row: &Row) -> Vec<Run> {
        let Frame { context, font, .. } = &self.frame;
        let placed = |(bytes, columns): (Range<usize>, Range<usize>)| {
            let extent = Rangef::new(self.x(columns.start), self.x(columns.end));
            Run::placed(
                context,
                font,
                &layout.text(bytes.clone()),
                bytes.start,
                extent,
            )
        };
        layout
            .runs_from_the_right(row)
            .into_iter()
            .map(placed)
            .collect()
    }

    fn run_at(&self, layout: &Layout, row: &Row, x: f32) -> Option<Run> {
        let mut runs = self.runs_in(layout, row).into_iter();
        runs.find(|run| run.extent.contains(x))
    }

    /// Where a click puts the caret.
    pub fn caret_at(&self, layout: &mut Layout, position: Pos2) -> usize {
        let Some(row) = self.row_at(position.y) else {
            return self.nearest_row(position.y).bytes.end;
        };
        let in_run = self.run_at(layout, row, position.x);
        let caret = in_run.map(|run| run.caret_near(position.x));
        (caret.filter(|caret| row.holds(*caret)))
            .unwrap_or_else(|| layout.byte_at(row, self.column_at(position.x)))
    }

    /// The first byte of the character there. `None` past the end of a row.
    pub fn byte_under(&self, layout: &mut Layout, position: Pos2) -> Option<usize> {
        let row = self.row_at(position.y)?;
        if let Some(run) = self.run_at(layout, row, position.x) {
            return run.byte_under(position.x);
        }
        Some(layout.edge_at(row, self.column_at(position.x) - 0.5)).filter(|at| *at < row.bytes.end)
    }
}
