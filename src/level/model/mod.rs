//! A level, and the edits that change it.

mod clip;
mod edit;
pub mod grid;
mod grid_regions;
mod moves;
mod paint;
mod rewiring;
pub mod rules;
pub mod sides;
pub mod tiles;
mod transform;
pub mod wiring;

use std::collections::BTreeMap;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use self::clip::{Clip, Taken};
pub use self::edit::Edit;
use self::grid::Grid;
pub use self::moves::Move;
pub use self::paint::{Brush, Layer, Shape};
pub use self::rewiring::PlacedCopy;
use self::rules::Rules;
use self::tiles::{FLOATING, Tile};
pub use self::transform::Transform;
use self::wiring::{Effect, FieldLink, Trigger};
pub use crate::cells::{Area, Cell, MAX_SIDE, Region};
use crate::document::ObjectId;
use crate::document::json::{JsonFile, Origin};

/// Keeps the ids of floating fields apart from those of the file's objects.
const FIRST_FIELD_ORDINAL: u64 = 1 << 40;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Player {
    pub origin: Origin,
    pub x: i32,
    pub y: i32,
    pub inventory: Option<String>,
}

impl Player {
    /// What `inventory` says for the red, green and blue key. The format's description spells the
    /// second so.
    pub const KEYS: [&str; 3] = ["key_red", "key_gren", "key_blue"];

    pub fn cell(&self) -> Cell {
        Cell::new(self.x, self.y)
    }

    pub fn moved_to(&self, cell: Cell) -> Self {
        Self {
            x: cell.x,
            y: cell.y,
            ..self.clone()
        }
    }

    /// The index in [`Self::KEYS`] of the key in hand.
    pub fn key(&self) -> Option<usize> {
        let carried = self.inventory.as_deref()?;
        Self::KEYS
            .iter()
            .position(|&key| key == carried)
            .or((carried == "key_green").then_some(1))
    }
}

/// One message of the intro.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Message {
    pub origin: Origin,
    pub x: i32,
    pub y: i32,
    pub text: String,
}

impl Message {
    pub fn moved_to(&self, cell: Cell) -> Self {
        Self {
            x: cell.x,
            y: cell.y,
            ..self.clone()
        }
    }

    pub fn cell(&self) -> Cell {
        Cell::new(self.x, self.y)
    }
}

/// A file that lacks a required key still opens, so that it can be mended; `Model::check` reports
/// the key.
#[derive(Clone, Debug)]
pub struct Level {
    pub(super) file: JsonFile,
    pub name: Option<String>,
    pub author: Option<String>,
    pub map: Grid<Tile>,
    pub decoration: Grid<Tile>,
    pub data: Grid<Option<Trigger>>,
    pub players: Vec<Player>,
    pub intro: Vec<Message>,
    /// Where each floating field that a `move` names stands. An entry outlives the erasing of its
    /// field, so that painting the field back mends the `move`.
    pub(super) fields: Arc<BTreeMap<ObjectId, Cell>>,
    /// Differs for each reading of a file, since an object's bytes are known only by their place in
    /// that.
    pub source_id: ObjectId,
    /// Kept in the side file where they differ from the project's.
    pub rules: Rules,
    pub(super) project_rules: Rules,
    /// The side file gave rules, and they have yet to be compared with the project's.
    pub(super) has_own_rules: bool,
    /// The solution that the designer has recorded, or no moves. It is kept in the side file.
    pub intended: Arc<Vec<Move>>,
    /// All the shifts, flips and turns of the whole level since its file was read.
    pub(super) reframing: Transform,
}

impl Level {
    /// Follows a change of the project's rules, unless this level has rules of its own. Returns
    /// whether the level's rules changed.
    pub(super) fn inherit_rules(&mut self, rules: Rules) -> bool {
        let earlier = std::mem::replace(&mut self.project_rules, rules);
        let has_own_rules = std::mem::take(&mut self.has_own_rules);
        let follows = !has_own_rules && self.rules == earlier && rules != earlier;
        if follows {
            self.rules = rules;
        }
        follows
    }

    pub fn layer(&self, layer: Layer) -> &Grid<Tile> {
        match layer {
            Layer::Map => &self.map,
            Layer::Decoration => &self.decoration,
        }
    }

    pub(super) fn layer_mut(&mut self, layer: Layer) -> &mut Grid<Tile> {
        match layer {
            Layer::Map => &mut self.map,
            Layer::Decoration => &mut self.decoration,
        }
    }

    /// The map and the decorations, whichever reach further.
    pub fn extent(&self) -> Area {
        let map = &self.map;
        let decoration = &self.decoration;
        Area::of_size(
            map.width().max(decoration.width()) as i32,
            map.height().max(decoration.height()) as i32,
        )
    }

    /// All but the buttons that were painted and never given an action, in reading order.
    pub fn triggers_in(&self, area: Area) -> impl Iterator<Item = (Cell, &Trigger)> {
        self.data
            .spilled_in(area)
            .filter_map(|(cell, trigger)| Some((cell, trigger.as_ref()?)))
    }

    /// The cells of the map that hold this tile, in reading order. `id` must be a listed one.
    pub(crate) fn cells_with(&self, id: i32) -> impl Iterator<Item = Cell> {
        (0..self.map.height()).flat_map(move |y| {
            memchr::memchr_iter(id as u8, self.map.codes(y))
                .map(move |x| Cell::new(x as i32, y as i32))
        })
    }

    pub fn effects(&self) -> impl Iterator<Item = &Effect> {
        self.triggers_in(Area::LIMIT)
            .flat_map(|(_, trigger)| &trigger.actions)
            .map(|action| &action.effect)
    }

    /// A link to the floating field on this cell, and the edit that must come before its use.
    pub(crate) fn link_to(&self, cell: Cell) -> (FieldLink, Edit) {
        let id = self
            .fields
            .iter()
            .find(|(_, home)| **home == cell)
            .map_or_else(ObjectId::fresh, |(id, _)| *id);
        (
            FieldLink {
                id: Some(id),
                ..FieldLink::NONE
            },
            Edit::SetField {
                id,
                cell: Some(cell),
            },
        )
    }

    pub fn player(&self, id: ObjectId) -> Option<&Player> {
        self.players.iter().find(|player| player.origin.id == id)
    }

    /// The one on top, if several share the cell.
    pub(crate) fn player_at(&self, cell: Cell) -> Option<&Player> {
        self.players.iter().rfind(|player| player.cell() == cell)
    }

    /// Where the linked field stands, or stood until it was erased.
    pub(crate) fn field_home(&self, link: FieldLink) -> Option<Cell> {
        self.fields.get(&link.id?).copied()
    }

    /// Where the linked field stands, if it exists.
    pub fn field(&self, link: FieldLink) -> Option<Cell> {
        self.field_home(link)
            .filter(|&cell| self.map.get(cell) == Tile::Id(FLOATING))
    }

    /// `data` with every link passed through `change`. Rows in which no link changes stay shared.
    fn data_with_links(
        &self,
        mut change: impl FnMut(FieldLink) -> FieldLink,
    ) -> Grid<Option<Trigger>> {
        let mut data = self.data.clone();
        for (cell, trigger) in self.triggers_in(Area::LIMIT) {
            let mut trigger = trigger.clone();
            let mut is_changed = false;
            for link in trigger.field_links() {
                let before = std::mem::replace(link, change(*link));
                is_changed |= (before.id, before.number) != (link.id, link.number);
            }
            if is_changed {
                data.set(cell, Some(trigger), &mut Vec::new());
            }
        }
        data
    }

    /// Gives an identity to each field that a `move` names by number.
    pub(super) fn link_fields(&mut self) {
        let numbering = Numbering::of(&self.map);
        let mut fields = BTreeMap::new();
        self.data = self.data_with_links(|link| {
            let Some(cell) = numbering.cell_of(link.number) else {
                return link;
            };
            let id = ObjectId::loaded(FIRST_FIELD_ORDINAL + link.number as u64);
            fields.insert(id, cell);
            FieldLink {
                id: Some(id),
                ..link
            }
        });
        self.fields = Arc::new(fields);
    }

    /// `data` as it is saved: each `move` holds the number that its field has now.
    pub(crate) fn numbered_data(&self) -> Grid<Option<Trigger>> {
        let numbering = Numbering::of(&self.map);
        self.data_with_links(|link| {
            let number = match self.field(link) {
                Some(cell) => numbering.number_of(cell),
                None if link.id.is_none() && numbering.cell_of(link.number).is_none() => {
                    link.number
                }
                None => FieldLink::NONE.number,
            };
            FieldLink { number, ..link }
        })
    }
}

/// The game numbers floating fields from 0 in reading order.
struct Numbering<'a> {
    map: &'a Grid<Tile>,
    /// How many fields lie above each row.
    above: Vec<usize>,
}

impl<'a> Numbering<'a> {
    fn of(map: &'a Grid<Tile>) -> Self {
        let counts = (0..map.height()).map(|y| Self::columns(map.codes(y)).count());
        Self {
            map,
            above: counts
                .scan(0, |sum, count| Some(std::mem::replace(sum, *sum + count)))
                .collect(),
        }
    }

    fn columns(codes: &[u8]) -> impl Iterator<Item = usize> {
        memchr::memchr_iter(FLOATING as u8, codes)
    }

    fn number_of(&self, cell: Cell) -> i32 {
        let y = cell.y as usize;
        (self.above[y] + Self::columns(&self.map.codes(y)[..cell.x as usize]).count()) as i32
    }

    fn cell_of(&self, number: i32) -> Option<Cell> {
        let number = usize::try_from(number).ok()?;
        let y = self
            .above
            .partition_point(|&above| above <= number)
            .checked_sub(1)?;
        let x = Self::columns(self.map.codes(y)).nth(number - self.above[y])?;
        Some(Cell::new(x as i32, y as i32))
    }
}

/// Compares content: what a save and a reload keep.
impl PartialEq for Level {
    fn eq(&self, other: &Self) -> bool {
        (
            &self.name,
            &self.author,
            &self.map,
            &self.decoration,
            &self.players,
            &self.intro,
        ) == (
            &other.name,
            &other.author,
            &other.map,
            &other.decoration,
            &other.players,
            &other.intro,
        ) && self.numbered_data() == other.numbered_data()
    }
}
