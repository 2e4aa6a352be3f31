//! The tiles of a layer, from any of Tiled's encodings.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::Read;

use base64::Engine;
use flate2::read::{GzDecoder, ZlibDecoder};
use glam::{dvec2, ivec2};

use super::schema::{Data, Layer};
use super::tilesets::{TURNED, Tilesets};
use crate::document::{Place, Problem};
use crate::stage::level::reading::{MOST_CELLS, Reading, damaged};
use crate::stage::world::tilemap::TileGrid;
use crate::tr;

/// For the index of each tileset that a layer uses, the tile in each cell.
pub(super) type CellsByTileset = BTreeMap<usize, TileGrid>;

pub(super) fn read(
    layer: &Layer,
    tilesets: &Tilesets,
    reading: &mut Reading,
) -> Result<CellsByTileset, Problem> {
    let mut cells = CellsByTileset::new();
    if layer.compression == "zstd" {
        reading.warn("map-zstd", &layer.name);
        return Ok(cells);
    }
    let parts = match &layer.chunks {
        Some(chunks) => (chunks.iter())
            .map(|chunk| {
                (
                    dvec2(chunk.x, chunk.y),
                    dvec2(chunk.width, chunk.height),
                    &chunk.data,
                )
            })
            .collect(),
        None => vec![(
            dvec2(layer.x, layer.y),
            dvec2(layer.width, layer.height),
            &layer.data,
        )],
    };
    let mut has_turned = false;
    let mut has_strays = false;
    for (first, size, data) in parts {
        let ids = ids_of(data, layer)
            .ok_or_else(|| damaged(Place::WholeFile, tr!("map-bad-data", name = &layer.name)))?;
        reading.spend(ids.len(), ids.iter().filter(|id| **id != 0).count())?;
        // A layer of an infinite map has a size even while it has no chunks.
        if !ids.is_empty() && ids.len() as f64 != size.element_product() {
            let message = tr!(
                "map-wrong-count",
                name = &layer.name,
                found = ids.len(),
                expected = size.element_product()
            );
            reading.report(damaged(Place::WholeFile, message));
        }
        let width = size.x as i32;
        for (&id, index) in ids.iter().zip(0..).filter(|(id, _)| **id != 0 && width > 0) {
            let cell = first
                .as_ivec2()
                .saturating_add(ivec2(index % width, index / width));
            let mut warn_once = |has_warned: &mut bool, key| {
                if !std::mem::replace(has_warned, true) {
                    let place = Place::Cell {
                        x: cell.x.into(),
                        y: cell.y.into(),
                    };
                    let message = tr!(key, name = &layer.name);
                    reading.report(Problem::warning("map-ignored", place, message));
                }
            };
            if id & TURNED != 0 {
                warn_once(&mut has_turned, "map-turned-tiles");
            }
            match tilesets.find(id) {
                Some((tileset, tile)) => cells.entry(tileset).or_default().set(cell, tile),
                None => warn_once(&mut has_strays, "map-stray-tiles"),
            }
        }
    }
    Ok(cells)
}

/// `None` if the data is damaged.
fn ids_of<'a>(data: &'a Data, layer: &Layer) -> Option<Cow<'a, [u32]>> {
    let text = match data {
        Data::Ids(ids) => return Some(ids.into()),
        Data::Text(text) if text.trim().is_empty() => return Some(Cow::default()),
        Data::Text(text) => text,
    };
    if layer.encoding == "csv" {
        let words = text.split(|letter: char| letter == ',' || letter.is_whitespace());
        let ids = words
            .filter(|word| !word.is_empty())
            .map(|word| word.parse().ok());
        return ids.collect::<Option<Vec<u32>>>().map(Cow::Owned);
    }
    let letters: Vec<u8> = (text.bytes())
        .filter(|letter| !letter.is_ascii_whitespace() && *letter != b'=')
        .collect();
    let packed = base64::engine::general_purpose::STANDARD_NO_PAD
        .decode(letters)
        .ok()?;
    let unpacker: Box<dyn Read> = match &*layer.compression {
        "zlib" => Box::new(ZlibDecoder::new(&packed[..])),
        "gzip" => Box::new(GzDecoder::new(&packed[..])),
        _ => Box::new(&packed[..]),
    };
    // One cell past the limit is enough to be refused.
    let mut bytes = Vec::new();
    unpacker
        .take(4 * (MOST_CELLS as u64 + 1))
        .read_to_end(&mut bytes)
        .ok()?;
    let (ids, _) = bytes.as_chunks();
    Some(ids.iter().map(|id| u32::from_le_bytes(*id)).collect())
}
