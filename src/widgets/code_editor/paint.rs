//! Drawing the visible part of each visible row.

use std::borrow::Cow;
use std::ops::Range;

use egui::{
    Align2, Color32, Painter, Pos2, Rangef, Rect, Response, RichText, Shape, Stroke, StrokeKind,
    Ui, pos2, vec2,
};
use ropey::Rope;
use unicode_segmentation::UnicodeSegmentation;

use super::buffer::Buffer;
use super::columns::Grid;
use super::geometry::{Geometry, MARK_WIDTH};
use super::gutter::Gutter;
use super::layout::Row;
use super::motion::Navigate;
use super::right_to_left::Run;
use super::syntax::token_at;
use crate::document::Problem;
use crate::widgets::controls::with_quotes;
use crate::widgets::fonts;
use crate::widgets::theme::{self, Hue, Theme};

const MARK_SIZE: f32 = 14.0;
/// More problems than this on one line are not drawn.
const MARKS_PER_LINE: usize = 16;
/// A message at the end of a line is left out if it has less room than this.
const MESSAGE_MIN_WIDTH: f32 = 60.0;

/// One row's visible stretch, laid out.
struct Stretch<'a> {
    row: &'a Row,
    /// Of the whole row, gutter included.
    rect: Rect,
    visible: Range<usize>,
    text: Cow<'a, str>,
    grid: Grid,
    first_column: usize,
    gap: Gap,
    /// What is read from the right. A row that has any is visible as a whole.
    runs: Vec<Run>,
}

/// The room in a row for text that an input method is composing.
struct Gap {
    byte: usize,
    /// How far it pushes the rest of the row aside.
    columns: usize,
}

impl Stretch<'_> {
    /// A place outside the visible stretch gives its nearer end.
    fn column(&self, byte: usize) -> usize {
        let before = self
            .text
            .floor_char_boundary(byte.saturating_sub(self.visible.start));
        let pushed = if byte > self.gap.byte {
            self.gap.columns
        } else {
            0
        };
        self.grid.advance(self.first_column, &self.text[..before]) + pushed
    }

    /// Where these bytes are drawn: a part of a run lies apart from the text beside that run. What
    /// is on the grid comes last. There is at least one, though it may have no width.
    fn areas(&self, geometry: &Geometry, bytes: &Range<usize>) -> Vec<Rect> {
        let (mut on_grid, mut areas) = (bytes.clone(), Vec::new());
        for run in &self.runs {
            if run.surrounds(bytes.start) {
                on_grid.start = run.bytes.end;
            }
            if run.surrounds(bytes.end) {
                on_grid.end = run.bytes.start;
            }
            if run.surrounds(bytes.start) || run.surrounds(bytes.end) {
                let in_row = |extent: Rangef| Rect::from_x_y_ranges(extent, self.rect.y_range());
                areas.extend(run.extents_of(bytes).into_iter().map(in_row));
            }
        }
        if !on_grid.is_empty() {
            let columns = self.column(on_grid.start)..self.column(on_grid.end);
            areas.push(geometry.cells(self.rect, columns));
        } else if areas.is_empty() {
            areas.push(self.caret_rect(geometry, bytes.start));
        }
        areas
    }

    /// It has no width.
    fn caret_rect(&self, geometry: &Geometry, caret: usize) -> Rect {
        let in_run = self.runs.iter().find_map(|run| run.caret_x(caret));
        let x = in_run.unwrap_or_else(|| geometry.x(self.column(caret)));
        Rect::from_x_y_ranges(x..=x, self.rect.y_range())
    }
}

/// What one frame draws, apart from the buffer.
pub struct Painting<'a> {
    pub ui: &'a Ui,
    pub geometry: &'a Geometry,
    pub response: &'a Response,
    pub gutter: Gutter,
    /// Of the find bar, in order.
    pub matches: &'a [Range<usize>],
    /// What an input method is composing at the primary caret.
    pub preedit: &'a str,
}

impl Painting<'_> {
    /// Returns where the primary caret is, if it is in view.
    pub fn paint(&self, buffer: &mut Buffer) -> Option<Rect> {
        let rope = buffer.rope().clone();
        let (ui, geometry) = (self.ui, self.geometry);
        let pointer = self.response.hover_pos();
        ui.painter()
            .rect_filled(geometry.frame.whole, 0, Theme::of(ui).canvas);
        if !buffer.syntax.catch_up(&rope, geometry.rows[0].0.line) {
            ui.request_repaint();
        }
        let mut caret_rect = None;
        let mut hovered = Vec::new();
        for (row, rect) in &geometry.rows {
            if !buffer.layout.folds.is_empty() {
                // The highlighter must also read the lines that a fold hides.
                buffer.syntax.catch_up(&rope, row.line);
            }
            let stretch = self.lay_out(buffer, &rope, row, *rect);
            self.paint_behind(buffer, &stretch);
            self.paint_text(buffer, &rope, &stretch);
            if row.is_first {
                self.gutter
                    .paint(ui, geometry, buffer, (row.line, *rect), pointer);
            }
            if row.is_last && buffer.layout.folds.hiding(row.line + 1).is_some() {
                self.paint_ellipsis(&stretch);
            }
            hovered.extend(self.paint_problems(buffer, &stretch, pointer));
            caret_rect = caret_rect.or(self.paint_carets(buffer, &stretch));
        }
        if !hovered.is_empty() {
            let response = self.response.clone();
            response.on_hover_ui_at_pointer(|ui| problems_ui(ui, &hovered));
        }
        caret_rect
    }

    fn painter(&self) -> Painter {
        self.ui.painter_at(self.geometry.frame.text)
    }

    fn lay_out<'a>(
        &self,
        buffer: &mut Buffer,
        rope: &'a Rope,
        row: &'a Row,
        rect: Rect,
    ) -> Stretch<'a> {
        let caret = buffer.selection().caret;
        let layout = &mut buffer.layout;
        let grid = layout.grid();
        let gap = Gap {
            byte: caret,
            columns: if row.holds(caret) {
                grid.advance(0, self.preedit)
            } else {
                0
            },
        };
        // What an input method composes is on the grid, and pushes the rest of the row along it.
        let runs = match gap.columns {
            0 => self.geometry.runs_in(layout, row),
            _ => Vec::new(),
        };
        // A wide character may straddle either edge.
        let text_rect = self.geometry.frame.text;
        let left = self.geometry.column_at(text_rect.left()) - 2.0 - gap.columns as f64;
        let right = self.geometry.column_at(text_rect.right()) + 2.0;
        let start = if left > 0.0 && runs.is_empty() {
            layout.byte_at(row, left)
        } else {
            row.bytes.start
        };
        let is_short = (row.bytes.len() as f64) < right;
        let end = if is_short || !runs.is_empty() {
            row.bytes.end
        } else {
            layout.edge_at(row, right).max(start)
        };
        Stretch {
            row,
            rect,
            visible: start..end,
            text: rope.text(start..end),
            grid,
            first_column: if start > row.bytes.start {
                layout.column_of(start)
            } else {
                row.indent
            },
            gap,
            runs,
        }
    }

    /// The current line, matches, the selections and matched brackets.
    fn paint_behind(&self, buffer: &mut Buffer, stretch: &Stretch) {
        let (theme, geometry, painter) = (Theme::of(self.ui), self.geometry, self.painter());
        let Stretch { row, visible, .. } = stretch;
        let primary = buffer.selection();
        let whole = self.ui.painter_at(geometry.frame.whole);
        if primary.is_empty() && buffer.rope().byte_to_line(primary.caret) == row.line {
            whole.rect_filled(stretch.rect, 0, theme.grid);
        }
        let yellow = theme.hue(Hue::Yellow);
        if self.gutter.current_line == Some(row.line) {
            whole.rect_filled(stretch.rect, 0, yellow.gamma_multiply(0.2));
        }

        let first_match = self
            .matches
            .partition_point(|found| found.end <= visible.start);
        let matches = self.matches[first_match..].iter();
        for found in matches.take_while(|found| found.start < visible.end) {
            let outline = if *found == primary.range() {
                Stroke::new(1.0, yellow)
            } else {
                Stroke::NONE
            };
            for area in stretch.areas(geometry, found) {
                painter.rect(
                    area,
                    2,
                    yellow.gamma_multiply(0.2),
                    outline,
                    StrokeKind::Inside,
                );
            }
        }
        for selection in buffer.selections().touching(visible.clone()) {
            let selected = selection.range();
            let mut areas = stretch.areas(geometry, &selected);
            // A sliver shows that the line ending is selected.
            if row.is_last
                && selected.end > row.bytes.end
                && let Some(last) = areas.last_mut()
            {
                last.max.x += geometry.frame.column_width * 0.6;
            }
            for area in areas.into_iter().filter(|area| area.width() > 0.0) {
                painter.rect_filled(area, 0, self.ui.visuals().selection.bg_fill);
            }
        }
        let brackets = primary.is_empty().then(|| buffer.brackets()).flatten();
        for bracket in brackets
            .into_iter()
            .flatten()
            .filter(|at| visible.contains(at))
        {
            let end = stretch.column(bracket + 1);
            let cell = geometry.cells(stretch.rect, end.saturating_sub(1)..end);
            let outline = Stroke::new(1.0, theme.border_strong);
            painter.rect(
                cell.shrink2(vec2(0.0, 1.0)),
                2,
                theme.hover,
                outline,
                StrokeKind::Middle,
            );
        }
    }

    fn paint_text(&self, buffer: &mut Buffer, rope: &Rope, stretch: &Stretch) {
        let theme = Theme::of(self.ui);
        let Stretch { visible, gap, .. } = stretch;
        let line_start = rope.line_to_byte(stretch.row.line);
        let spans = buffer.syntax.spans(rope, stretch.row.line);
        let colour_at = |byte: usize| {
            token_at(spans, byte - line_start).map_or(theme.text, |token| token.colour(theme))
        };
        // Draws these bytes from this column on, and gives the column after them.
        let paint_on_grid = |bytes: Range<usize>, column: usize| {
            let text = &stretch.text[bytes.start - visible.start..bytes.end - visible.start];
            self.paint_graphemes(stretch, column, text, |offset| {
                colour_at(bytes.start + offset)
            })
        };
        let (mut reached, mut column) = (visible.start, stretch.first_column);
        if gap.columns > 0 {
            reached = gap.byte.clamp(visible.start, visible.end);
            column = paint_on_grid(visible.start..reached, column) + gap.columns;
        }
        for run in &stretch.runs {
            paint_on_grid(reached..run.bytes.start, column);
            for (start, left, galley) in &run.galleys {
                let corner = pos2(*left, stretch.rect.center().y - galley.size().y / 2.0);
                self.painter()
                    .galley(corner, galley.clone(), colour_at(*start));
            }
            (reached, column) = (run.bytes.end, stretch.column(run.bytes.end));
        }
        paint_on_grid(reached..visible.end, column);
    }

    /// ASCII words are drawn whole and everything else alone in its cells, which keeps the text on
    /// its grid and stops the font from joining `~=` into a sign that is not in the file.
    fn paint_graphemes(
        &self,
        stretch: &Stretch,
        mut column: usize,
        text: &str,
        colour_at: impl Fn(usize) -> Color32,
    ) -> usize {
        let (geometry, painter) = (self.geometry, self.painter());
        let is_letter =
            |grapheme: &str| matches!(grapheme.as_bytes(), [byte] if byte.is_ascii_alphanumeric());
        let mut graphemes = text.grapheme_indices(true).peekable();
        let y = stretch.rect.center().y;
        while let Some((start, first)) = graphemes.next() {
            let colour = colour_at(start);
            let mut end = start + first.len();
            while is_letter(first)
                && graphemes
                    .next_if(|&(at, next)| is_letter(next) && colour_at(at) == colour)
                    .is_some()
            {
                end += 1;
            }
            let piece = &text[start..end];
            let next_column = stretch.grid.advance(column, piece);
            let centre = pos2((geometry.x(column) + geometry.x(next_column)) / 2.0, y);
            if piece != " " && piece != "\t" {
                let shown = if piece.starts_with(char::is_control) {
                    "\u{fffd}"
                } else {
                    piece
                };
                let font = geometry.frame.font.clone();
                painter.text(centre, Align2::CENTER_CENTER, shown, font, colour);
            }
            column = next_column;
        }
        column
    }

    /// After a line whose block is folded.
    fn paint_ellipsis(&self, stretch: &Stretch) {
        let (theme, painter) = (Theme::of(self.ui), self.painter());
        let end = stretch.column(stretch.row.bytes.end);
        let cells = self.geometry.cells(stretch.rect, end + 1..end + 3);
        let cells = cells.shrink2(vec2(0.0, 3.0));
        painter.rect_filled(cells, 3, theme.hover);
        let font = self.geometry.frame.font.clone();
        painter.text(
            cells.center() - vec2(0.0, 3.0),
            Align2::CENTER_CENTER,
            "…",
            font,
            theme.text,
        );
    }

    /// Returns where the primary one is, if it is in this row and in view.
    fn paint_carets(&self, buffer: &Buffer, stretch: &Stretch) -> Option<Rect> {
        let (ui, painter) = (self.ui, self.painter());
        let visible = stretch.visible.start..=stretch.visible.end;
        let nearby = buffer.selections().touching(stretch.visible.clone()).iter();
        let carets = nearby.map(|selection| selection.caret);
        let mut primary_rect = None;
        for caret in carets.filter(|caret| visible.contains(caret) && stretch.row.holds(*caret)) {
            let mut rect = stretch.caret_rect(self.geometry, caret);
            if caret == buffer.selection().caret {
                if !self.preedit.is_empty() {
                    rect = self.paint_preedit(stretch, stretch.column(caret));
                }
                primary_rect = Some(rect);
            }
            if self.response.has_focus() {
                let stroke = ui.visuals().text_cursor.stroke;
                painter.vline(rect.left(), rect.y_range().shrink(1.0), stroke);
            }
        }
        primary_rect.filter(|rect| self.geometry.frame.text.intersects(*rect))
    }

    /// Returns the place after it.
    fn paint_preedit(&self, stretch: &Stretch, column: usize) -> Rect {
        let cells = self
            .geometry
            .cells(stretch.rect, column..column + stretch.gap.columns);
        let colour = Theme::of(self.ui).text_strong;
        self.paint_graphemes(stretch, column, self.preedit, |_| colour);
        let underline = (1.0, theme::accent(self.ui));
        self.painter()
            .hline(cells.x_range(), cells.bottom() - 1.5, underline);
        cells.with_min_x(cells.right())
    }

    /// Squiggles, the gutter's mark and the message. Returns the problems that the pointer is on.
    fn paint_problems(
        &self,
        buffer: &Buffer,
        stretch: &Stretch,
        pointer: Option<Pos2>,
    ) -> Vec<Problem> {
        let (theme, geometry) = (Theme::of(self.ui), self.geometry);
        let row = stretch.row;
        let line = buffer.rope().line_range(row.line);
        let marks: Vec<_> = buffer
            .marks
            .touching(line.clone())
            .take(MARKS_PER_LINE)
            .collect();
        let is_pointed_at = |rect: Rect| pointer.is_some_and(|pointer| rect.contains(pointer));
        let mut points_at_all = false;
        if let Some((_, worst)) = marks.iter().find(|(bytes, _)| bytes.start >= line.start) {
            if row.is_first {
                let (icon, colour) = theme.severity(worst.severity);
                let centre = pos2(
                    stretch.rect.left() + MARK_WIDTH / 2.0,
                    stretch.rect.center().y,
                );
                let painter = self.ui.painter_at(geometry.frame.whole);
                painter.text(
                    centre,
                    Align2::CENTER_CENTER,
                    icon,
                    fonts::icon(MARK_SIZE),
                    colour,
                );
                points_at_all = is_pointed_at(stretch.rect.with_max_x(geometry.frame.text.left()));
            }
            if row.is_last {
                points_at_all |= self
                    .paint_message(stretch, worst)
                    .is_some_and(is_pointed_at);
            }
        }
        let mut hovered = Vec::new();
        for (bytes, problem) in marks {
            let mut areas = stretch.areas(geometry, &bytes);
            if let ([only], true) = (&mut areas[..], row.holds(bytes.start)) {
                only.max.x = only.max.x.max(only.min.x + geometry.frame.column_width);
            }
            for area in areas.iter().filter(|area| area.width() > 0.0) {
                paint_squiggle(
                    &self.painter(),
                    *area,
                    theme.severity_colour(problem.severity),
                );
            }
            if points_at_all || areas.into_iter().any(is_pointed_at) {
                hovered.push(problem.clone());
            }
        }
        hovered
    }

    /// After the row's text. Returns its place, if there is room.
    fn paint_message(&self, stretch: &Stretch, problem: &Problem) -> Option<Rect> {
        let after_text = self
            .geometry
            .x(stretch.column(stretch.row.bytes.end + 1) + 3);
        let left = after_text.max(self.geometry.frame.text.left());
        let room = stretch
            .rect
            .with_min_x(left)
            .with_max_x(stretch.rect.right() - 12.0);
        if room.width() < MESSAGE_MIN_WIDTH {
            return None;
        }
        let first_line = problem.message.lines().next().unwrap_or_default();
        let message =
            RichText::new(with_quotes(first_line)).size(self.geometry.frame.font.size - 1.0);
        let galley = egui::WidgetText::from(message).into_galley(
            self.ui,
            Some(egui::TextWrapMode::Truncate),
            room.width(),
            egui::TextStyle::Body,
        );
        let placed = Align2::LEFT_CENTER.align_size_within_rect(galley.size(), room);
        let colour = Theme::of(self.ui).severity_colour(problem.severity);
        let painter = self.painter();
        painter.rect_filled(
            placed.expand2(vec2(6.0, 1.0)),
            theme::RADIUS,
            colour.gamma_multiply(0.1),
        );
        painter.galley(placed.min, galley, colour);
        Some(placed)
    }
}

fn paint_squiggle(painter: &Painter, cells: Rect, colour: Color32) {
    const STEP: f32 = 2.5;
    let point = |step: usize| {
        pos2(
            cells.left() + step as f32 * STEP,
            cells.bottom() - 1.0 - (step % 2) as f32 * 2.0,
        )
    };
    let points = (0..=(cells.width() / STEP).round() as usize)
        .map(point)
        .collect();
    painter.add(Shape::line(points, Stroke::new(1.0, colour)));
}

fn problems_ui(ui: &mut Ui, problems: &[Problem]) {
    for problem in problems {
        let (icon, colour) = Theme::of(ui).severity(problem.severity);
        ui.horizontal_top(|ui| {
            ui.label(
                RichText::new(icon)
                    .font(fonts::icon(MARK_SIZE))
                    .color(colour),
            );
            ui.add(egui::Label::new(with_quotes(&problem.message)).wrap());
        });
    }
}
