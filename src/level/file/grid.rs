//! Reading and writing layers and their tiles.

use crate::document::json::{FromJson, JsonError, Old, Reader, ToJson, Tracked, ValueKind, Writer};
use crate::level::model::MAX_SIDE;
use crate::level::model::grid::{Grid, Packed, Row, SPILLED};
use crate::level::model::tiles::{OUTSIZED, Tile};
use crate::tr;

/// Reads an array of at most [`MAX_SIDE`] items; `null` counts as an empty one.
fn read_side(
    reader: &mut Reader,
    mut item: impl FnMut(&mut Reader) -> Result<(), JsonError>,
) -> Result<(), JsonError> {
    if reader.null() {
        return Ok(());
    }
    let mut count = 0;
    let limited = |reader: &mut Reader| {
        count += 1;
        if count > MAX_SIDE {
            return Err(JsonError::new(
                reader.offset(),
                "level-too-large",
                tr!("level-too-large", limit = MAX_SIDE),
            ));
        }
        item(reader)
    };
    reader.array(limited).map(drop)
}

impl<T: Packed + FromJson + ToJson> FromJson for Row<T> {
    fn read(reader: &mut Reader) -> Result<Self, JsonError> {
        let mut row = Self::blank(0);
        read_side(reader, |reader| {
            let value = T::read(reader)?;
            let code = value.code();
            if code == SPILLED {
                row.spilled.insert(row.codes.len(), value);
            }
            row.codes.push(code);
            Ok(())
        })?;
        row.codes.shrink_to_fit();
        Ok(row)
    }
}

impl<T: Packed + FromJson + ToJson> ToJson for Row<T> {
    fn write(&self, out: &mut Writer, old: Option<Old>) {
        if !(self.codes.is_empty() && out.keep_if(old, Reader::null)) {
            out.array(old, (0..self.codes.len()).map(|x| self.get(x)));
        }
    }
}

impl<T: Packed + FromJson + ToJson> FromJson for Grid<T> {
    fn read(reader: &mut Reader) -> Result<Self, JsonError> {
        let mut grid = Self::default();
        read_side(reader, |reader| {
            Tracked::read(reader).map(|row| grid.rows.push(row))
        })?;
        grid.measure();
        Ok(grid)
    }
}

impl<T: Packed + FromJson + ToJson> ToJson for Grid<T> {
    fn write(&self, out: &mut Writer, old: Option<Old>) {
        if !(self.rows.is_empty() && out.keep_if(old, Reader::null)) {
            out.array(old, &self.rows);
        }
    }
}

impl FromJson for Tile {
    #[inline]
    fn read(reader: &mut Reader) -> Result<Self, JsonError> {
        if let Some(id) = reader.small_item() {
            return Ok(Self::Id(id.into()));
        }
        match reader.peek()? {
            ValueKind::Array => Vec::<i64>::read(reader).map(|ids| Self::of_exact(ids, true)),
            ValueKind::Null if reader.null() => Ok(Self::Null),
            _ => reader.integer().map(|id: i64| match id.try_into() {
                Ok(id) if id != OUTSIZED => Self::Id(id),
                _ => Self::of_exact([id], false),
            }),
        }
    }
}

impl ToJson for Tile {
    fn write(&self, out: &mut Writer, old: Option<Old>) {
        match self {
            Self::Id(id) => id.write(out, old),
            Self::Stack(ids) => ids.write(out, old),
            Self::Null => out.raw("null"),
            Self::Outsized(tile) if tile.is_stack => tile.exact.write(out, old),
            Self::Outsized(_) => self.exact_top().write(out, old),
        }
    }
}
