//! One layer of a level: rows that may be ragged, at a byte a cell.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Area, Cell, Region, Transform};
use crate::document::json::Tracked;
use crate::document::operation::{measured, stop_if_cancelled};

/// The code of a cell whose value has none of its own and is stored beside the row.
pub(crate) const SPILLED: u8 = u8::MAX;

/// A cell's value. The common ones pack into a code; code 0 is what a missing cell reads as.
pub trait Packed: Clone + PartialEq {
    /// [`SPILLED`] if the value does not pack.
    fn code(&self) -> u8;
    fn from_code(code: u8) -> Self;
}

/// What `change` makes of each code.
pub(super) fn code_table<T: Packed>(change: impl Fn(T) -> T) -> [u8; 256] {
    std::array::from_fn(|code| {
        if code == usize::from(SPILLED) {
            SPILLED
        } else {
            change(T::from_code(code as u8)).code()
        }
    })
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Row<T> {
    #[serde(deserialize_with = "read_codes")]
    pub(in crate::level) codes: Vec<u8>,
    pub(in crate::level) spilled: BTreeMap<usize, T>,
}

/// By value: one that packs while it is new may be spilled once it has bytes in a file to keep.
impl<T: Packed> PartialEq for Row<T> {
    fn eq(&self, other: &Self) -> bool {
        self.codes.len() == other.codes.len()
            && (0..self.codes.len()).all(|x| self.get(x) == other.get(x))
    }
}

impl<T: Packed> Row<T> {
    pub fn blank(length: usize) -> Self {
        Self {
            codes: vec![0; length],
            spilled: BTreeMap::new(),
        }
    }

    pub fn codes(&self) -> &[u8] {
        &self.codes
    }

    pub fn get(&self, x: usize) -> T {
        match self.codes.get(x).copied().unwrap_or(0) {
            SPILLED => self
                .spilled
                .get(&x)
                .cloned()
                .unwrap_or_else(|| T::from_code(0)),
            code => T::from_code(code),
        }
    }

    pub(in crate::level) fn set(&mut self, x: usize, value: T) {
        self.codes[x] = value.code();
        if self.codes[x] == SPILLED {
            self.spilled.insert(x, value);
        } else {
            self.spilled.remove(&x);
        }
    }

    /// Changes the cells that `is_wanted`: by `table`, from code to code, and by `change` where
    /// that gives [`SPILLED`].
    pub(super) fn recode(
        &mut self,
        is_wanted: impl Fn(usize) -> bool,
        table: &[u8; 256],
        change: impl Fn(T) -> T,
    ) {
        let mut spilling = Vec::new();
        for (x, code) in self.codes.iter_mut().enumerate() {
            let is_wanted = is_wanted(x);
            let new = table[usize::from(*code)];
            if new == SPILLED {
                spilling.extend(is_wanted.then_some(x));
            } else {
                *code = std::hint::select_unpredictable(is_wanted, new, *code);
            }
        }
        for x in spilling {
            self.set(x, change(self.get(x)));
        }
    }

    /// Takes a cell of another row, changed as in [`Self::recode`].
    #[inline]
    fn copy(
        &mut self,
        x: usize,
        other: &Self,
        other_x: usize,
        table: &[u8; 256],
        change: impl Fn(T) -> T,
    ) {
        match table[usize::from(other.codes[other_x])] {
            code if code != SPILLED && self.codes[x] != SPILLED => self.codes[x] = code,
            _ => self.set(x, change(other.get(other_x))),
        }
    }

    /// Lays the filled ones of as many cells of `other`, from its column `from`, over `columns`.
    /// `change` must leave alone whatever packs.
    fn overlay(
        &mut self,
        columns: Range<usize>,
        other: &Self,
        from: usize,
        change: impl Fn(T) -> T,
    ) {
        let start = columns.start;
        let upper = &other.codes[from..from + columns.len()];
        for (lower, &code) in self.codes[columns.clone()].iter_mut().zip(upper) {
            *lower = if code == 0 { *lower } else { code };
        }
        self.spilled
            .extract_if(columns, |x, _| upper[x - start] != 0)
            .for_each(drop);
        for (x, value) in other.spilled.range(from..from + upper.len()) {
            self.set(x - from + start, change(value.clone()));
        }
    }

    fn blank_out(&mut self, columns: Range<usize>) {
        self.codes[columns.clone()].fill(0);
        self.spilled.extract_if(columns, |_, _| true).for_each(drop);
    }

    /// A copy of these cells, filled up with blanks where the row ends before them.
    fn part(&self, columns: Range<usize>) -> Self {
        let length = self.codes.len();
        let mut codes = self.codes[columns.start.min(length)..columns.end.min(length)].to_vec();
        codes.resize(columns.len(), 0);
        let spilled = self
            .spilled
            .range(columns.clone())
            .map(|(x, value)| (x - columns.start, value.clone()));
        Self {
            codes,
            spilled: spilled.collect(),
        }
    }

    fn splice(&mut self, columns: Range<usize>, Self { mut codes, spilled }: Self) -> Self {
        let start = columns.start;
        let old_spilled = self
            .spilled
            .extract_if(columns.clone(), |_, _| true)
            .map(|(x, value)| (x - start, value));
        let old_spilled = old_spilled.collect();
        if codes.len() == columns.len() {
            self.codes[columns].swap_with_slice(&mut codes);
        } else {
            self.codes
                .reserve_exact(codes.len().saturating_sub(columns.len()));
            codes = self.codes.splice(columns, codes).collect();
        }
        self.spilled
            .extend(spilled.into_iter().map(|(x, value)| (x + start, value)));
        Self {
            codes,
            spilled: old_spilled,
        }
    }
}

/// One reversible change to a grid.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Patch<T> {
    /// Replaces cells of one row. Their number may change only at the row's end.
    Cells {
        y: usize,
        columns: Range<usize>,
        cells: Row<T>,
    },
    /// Replaces every row from `y` on.
    Rows {
        y: usize,
        rows: Vec<Tracked<Row<T>>>,
    },
}

/// The methods that change a grid add to `undo` the patches that take the change back, to be
/// applied last to first.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(bound(serialize = "T: Serialize", deserialize = "T: Deserialize<'de>"))]
pub struct Grid<T> {
    #[serde(serialize_with = "write_rows")]
    pub(in crate::level) rows: Vec<Tracked<Row<T>>>,
    /// The length of the longest row.
    width: usize,
}

/// Writing the rows out is most of the work of copying a large selection.
fn write_rows<R: Serialize, S: Serializer>(rows: &[R], out: S) -> Result<S::Ok, S::Error> {
    out.collect_seq(measured(0.7, rows))
}

/// Reading them is most of a large paste from another window.
fn read_codes<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<u8>, D::Error> {
    stop_if_cancelled();
    Vec::deserialize(from)
}

impl<T: Packed> PartialEq for Grid<T> {
    fn eq(&self, other: &Self) -> bool {
        self.rows == other.rows
    }
}

impl<T> Default for Grid<T> {
    fn default() -> Self {
        Self {
            rows: Vec::new(),
            width: 0,
        }
    }
}

impl<T: Packed> Grid<T> {
    pub fn width(&self) -> usize {
        self.width
    }

    pub fn height(&self) -> usize {
        self.rows.len()
    }

    pub fn area(&self) -> Area {
        Area::of_size(self.width as i32, self.rows.len() as i32)
    }

    /// Empty for a row that the grid lacks.
    #[inline]
    pub fn codes(&self, y: usize) -> &[u8] {
        self.rows.get(y).map_or(&[], |row| row.codes())
    }

    /// Whether the file spells this cell out.
    pub fn has(&self, cell: Cell) -> bool {
        Area::LIMIT.contains(cell) && (cell.x as usize) < self.codes(cell.y as usize).len()
    }

    pub fn get(&self, cell: Cell) -> T {
        if self.has(cell) {
            self.rows[cell.y as usize].get(cell.x as usize)
        } else {
            T::from_code(0)
        }
    }

    /// The value of a cell, if it has no code.
    #[inline]
    pub(crate) fn spilled_at(&self, cell: Cell) -> Option<&T> {
        let row = self.rows.get(cell.y as usize)?;
        (row.codes.get(cell.x as usize) == Some(&SPILLED))
            .then(|| row.spilled.get(&(cell.x as usize)))?
    }

    /// The cells of `region` alone, in a grid that starts at `corner`.
    pub(super) fn part(&self, region: &Region, corner: Cell) -> Self {
        let mut part = Self::default();
        let left = corner.x as usize;
        for (y, span) in region
            .measured_spans(0.05)
            .filter(|(y, span)| span.start < self.codes(*y).len())
        {
            let old = &self.rows[y];
            let length = self.codes(y).len();
            part.rows
                .resize(y - corner.y as usize, Tracked::new(Row::blank(0)));
            if region
                .runs(y)
                .next()
                .is_some_and(|run| run.start == 0 && run.end >= length)
            {
                part.rows.push(old.clone());
                continue;
            }
            let mut row = old.part(left..span.end.min(length));
            let mut gap_start = left;
            for run in region.runs(y) {
                row.blank_out(gap_start.min(length) - left..run.start.min(length) - left);
                gap_start = run.end;
            }
            part.rows.push(Tracked::new(row));
        }
        part.measure();
        part
    }

    /// Empties the cells of `region` that the grid has.
    pub(super) fn clear(&mut self, region: &Region) {
        let region = region.clone().within(self);
        for (y, _) in region.measured_spans(0.05) {
            let row = self.rows[y].edit();
            for run in region.runs(y) {
                row.blank_out(run);
            }
        }
    }

    /// Copies the filled cells of `other` to where `transform` says, and grows to hold them.
    /// `keeps_shape` is for [`Self::reach`]; without it, only the rows that get a cell grow.
    pub(super) fn put(
        &mut self,
        other: &Self,
        transform: Transform,
        keeps_shape: bool,
        change: impl Fn(T) -> T,
    ) {
        let landing = Region::filled(other).transformed(transform);
        let (Some(Area { last, .. }), undo) = (landing.bounds(), &mut Vec::new()) else {
            return;
        };
        if keeps_shape {
            self.reach(last.x as usize + 1, last.y as usize + 1, undo);
        }
        let table = code_table(&change);
        let back = transform.inverse();
        let is_plain = transform.as_shift().is_some() && table == code_table::<T>(|same| same);
        for (y, span) in landing.measured_spans(0.6) {
            if is_plain {
                let from = back.cell(Cell::new(span.start as i32, y as i32));
                if self.codes(y).len() < span.end {
                    self.change_row(y, span.end - 1..span.end, undo, |_, _| {});
                }
                self.rows[y].edit().overlay(
                    span,
                    &other.rows[from.y as usize],
                    from.x as usize,
                    &change,
                );
                continue;
            }
            self.change_row(y, span, undo, |cells, start| {
                for x in landing.columns(y) {
                    let from = back.cell(Cell::new(x as i32, y as i32));
                    cells.copy(
                        x - start,
                        &other.rows[from.y as usize],
                        from.x as usize,
                        &table,
                        &change,
                    );
                }
            });
            undo.clear();
        }
    }

    /// Adds or takes away columns at the left and rows at the top. New rows are as wide as the grid
    /// if it `keeps_shape`.
    pub(super) fn shift(&mut self, right: i32, down: i32, keeps_shape: bool) {
        for row in measured(0.2, &mut self.rows)
            .filter(|row| right != 0 && !row.codes.is_empty())
            .map(Tracked::edit)
        {
            let cut = (right.min(0).unsigned_abs() as usize).min(row.codes.len());
            row.codes
                .splice(..cut, std::iter::repeat_n(0, right.max(0) as usize));
            let spilled = std::mem::take(&mut row.spilled).into_iter();
            row.spilled = spilled
                .filter_map(|(x, value)| Some((x.checked_add_signed(right as isize)?, value)))
                .collect();
        }
        self.measure();
        if !self.rows.is_empty() {
            let cut = (down.min(0).unsigned_abs() as usize).min(self.rows.len());
            let blank = Row::blank(if keeps_shape { self.width } else { 1 });
            self.rows.splice(
                ..cut,
                std::iter::repeat_n(Tracked::new(blank), down.max(0) as usize),
            );
            self.measure();
        }
    }

    /// The values in `area` that have no code, in reading order.
    pub(crate) fn spilled_in(&self, area: Area) -> impl Iterator<Item = (Cell, &T)> {
        let rows = self
            .rows
            .iter()
            .enumerate()
            .skip(area.rows().start)
            .take(area.rows().len());
        rows.filter(|(_, row)| !row.spilled.is_empty())
            .flat_map(move |(y, row)| {
                row.spilled
                    .range(area.columns())
                    .map(move |(&x, value)| (Cell::new(x as i32, y as i32), value))
            })
    }

    /// Applies patches last to first and returns those that take them back.
    pub(super) fn patch(&mut self, patches: Vec<Patch<T>>) -> Vec<Patch<T>> {
        let undo = measured(0.6, patches.into_iter().rev())
            .map(|patch| self.apply(patch))
            .collect();
        self.measure();
        undo
    }

    fn apply(&mut self, patch: Patch<T>) -> Patch<T> {
        match patch {
            Patch::Cells { y, columns, cells } => {
                let now = columns.start..columns.start + cells.codes.len();
                self.width = self.width.max(now.end);
                Patch::Cells {
                    y,
                    columns: now,
                    cells: self.rows[y].edit().splice(columns, cells),
                }
            }
            Patch::Rows { y, rows } => Patch::Rows {
                y,
                rows: self.rows.splice(y.., rows).collect(),
            },
        }
    }

    pub(in crate::level) fn measure(&mut self) {
        self.width = self
            .rows
            .iter()
            .map(|row| row.codes.len())
            .max()
            .unwrap_or(0);
    }

    /// Lets `change` work on a copy of some cells of a row, which it gets with the column of the
    /// first. The row, and the grid, grow just enough to hold them.
    pub(super) fn change_row(
        &mut self,
        y: usize,
        columns: Range<usize>,
        undo: &mut Vec<Patch<T>>,
        change: impl FnOnce(&mut Row<T>, usize),
    ) {
        if y >= self.height() {
            self.set_height(y + 1, 1, undo);
        }
        let length = self.codes(y).len();
        let start = columns.start.min(length);
        let mut cells = self.rows[y].part(start..columns.end);
        change(&mut cells, start);
        undo.push(self.apply(Patch::Cells {
            y,
            columns: start..columns.end.min(length),
            cells,
        }));
    }

    pub(in crate::level) fn set(&mut self, cell: Cell, value: T, undo: &mut Vec<Patch<T>>) {
        if Area::LIMIT.contains(cell) {
            let x = cell.x as usize;
            self.change_row(cell.y as usize, x..x + 1, undo, |cells, start| {
                cells.set(x - start, value);
            });
        }
    }

    /// Grows to at least this size. A grid whose rows are all of one length stays so; a ragged one
    /// is not padded.
    pub(super) fn reach(&mut self, width: usize, height: usize, undo: &mut Vec<Patch<T>>) {
        if width > self.width && self.rows.iter().all(|row| row.codes.len() == self.width) {
            self.set_width(width, undo);
        }
        if height > self.height() {
            self.set_height(height, self.width.max(width), undo);
        }
    }

    pub(super) fn set_width(&mut self, width: usize, undo: &mut Vec<Patch<T>>) {
        let is_cropping = width < self.width;
        for y in measured(0.2, 0..self.height()) {
            let length = self.codes(y).len();
            if length > width || (length < width && !is_cropping) {
                let columns = width.min(length)..length;
                let cells = Row::blank(width.saturating_sub(length));
                undo.push(self.apply(Patch::Cells { y, columns, cells }));
            }
        }
        self.measure();
    }

    pub(super) fn set_height(
        &mut self,
        height: usize,
        new_row_length: usize,
        undo: &mut Vec<Patch<T>>,
    ) {
        let added = height.saturating_sub(self.height());
        let rows = vec![Tracked::new(Row::blank(new_row_length)); added];
        undo.push(self.apply(Patch::Rows {
            y: height.min(self.height()),
            rows,
        }));
        // A grid may grow row by row, so growing must not look at the rows that it has.
        if added > 0 {
            self.width = self.width.max(new_row_length);
        } else {
            self.measure();
        }
    }
}
