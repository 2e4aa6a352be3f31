//! Every change to a level.

use std::mem;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::clip::Contents;
use super::grid::Patch;
use super::rules::Rules;
use super::tiles::Tile;
use super::wiring::Trigger;
use super::{
    Area, Brush, Cell, Clip, Layer, Level, MAX_SIDE, Message, Move, Player, Region, Shape, Taken,
    Transform,
};
use crate::document::ObjectId;
use crate::document::json::Origin;
use crate::document::list_edit::{Identified, ListEdit, Ordered};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Edit {
    /// Grows the layer where the shape reaches past it, and gives each new button its `group`.
    Paint {
        brush: Brush,
        shape: Shape,
    },
    /// Grows or crops the map at its right and bottom edges. The other layers stay as they are.
    Resize {
        width: usize,
        height: usize,
    },
    /// Grows the level at its left and top or, by negative amounts, crops it there.
    Shift {
        right: i32,
        down: i32,
    },
    /// Turns or flips the whole level: see [`Level::as_a_whole`].
    Reorient(Transform),
    /// Moves, turns or flips a part. Like `Put`, it must land at no negative coordinate.
    Carry {
        region: Arc<Region>,
        taken: Taken,
        transform: Transform,
    },
    Put {
        clip: Arc<Clip>,
        transform: Transform,
    },
    Clear {
        region: Arc<Region>,
        taken: Taken,
    },
    /// What the five above return as their inverse.
    Restore(Box<Contents>),
    /// Gives the floating field on a cell an identity, for a `move` to name.
    SetField {
        id: ObjectId,
        cell: Option<Cell>,
    },
    SetRules(Rules),
    SetIntended(Arc<Vec<Move>>),
    SetTrigger {
        cell: Cell,
        trigger: Option<Trigger>,
    },
    SetName(Option<String>),
    SetAuthor(Option<String>),
    Players(ListEdit<Player>),
    Intro(ListEdit<Message>),
    /// What painting and resizing return as their inverse.
    Patch {
        layer: Layer,
        tiles: Vec<Patch<Tile>>,
        data: Vec<Patch<Option<Trigger>>>,
    },
    Group(Vec<Edit>),
}

impl Identified for Player {
    fn id(&self) -> ObjectId {
        self.origin.id
    }
}

impl Ordered for Player {}

impl Identified for Message {
    fn id(&self) -> ObjectId {
        self.origin.id
    }
}

impl Ordered for Message {}

impl Edit {
    /// Adds a player, and says which id it has.
    pub fn add_player(level: &Level, cell: Cell) -> (Self, ObjectId) {
        // Spell an empty hand as the file's last player does.
        let inventory = level
            .players
            .last()
            .is_none_or(|last| last.inventory.is_some())
            .then(String::new);
        let item = Player {
            origin: Origin::fresh(),
            x: cell.x,
            y: cell.y,
            inventory,
        };
        let id = item.origin.id;
        (Self::Players(ListEdit::put(vec![item])), id)
    }

    /// Makes `area`, which may reach to negative coordinates, the whole map.
    pub fn reframe(level: &Level, area: Area) -> Self {
        let [width, height] = area.size().map(|side| side as usize);
        let shift = (area.first != Cell::new(0, 0)).then_some(Self::Shift {
            right: -area.first.x,
            down: -area.first.y,
        });
        let resize = (area.last != level.map.area().last).then_some(Self::Resize { width, height });
        Self::Group(shift.into_iter().chain(resize).collect())
    }

    /// Applies the edit and returns the one that takes it back.
    pub fn apply(self, level: &mut Level) -> Self {
        let mut restoring = |change: &dyn Fn(&mut Level)| {
            let old = level.contents();
            change(level);
            Self::Restore(old.into())
        };
        match self {
            Self::Shift { right, down } => restoring(&|level| level.shift(right, down)),
            Self::Reorient(transform) => restoring(&|level| level.reorient(transform)),
            Self::Carry {
                region,
                taken,
                transform,
            } => restoring(&|level| level.carry(&region, taken, transform)),
            Self::Put { clip, transform } => restoring(&|level| level.put(&clip, transform)),
            Self::Clear { region, taken } => restoring(&|level| level.clear(&region, taken)),
            Self::Restore(contents) => {
                restoring(&|level| level.restore(Contents::clone(&contents)))
            }
            Self::SetField { id, cell } => {
                let fields = Arc::make_mut(&mut level.fields);
                let old = match cell {
                    Some(cell) => fields.insert(id, cell),
                    None => fields.remove(&id),
                };
                Self::SetField { id, cell: old }
            }
            Self::SetRules(rules) => Self::SetRules(mem::replace(&mut level.rules, rules)),
            Self::SetIntended(moves) => Self::SetIntended(mem::replace(&mut level.intended, moves)),
            Self::Paint { brush, shape } => level.paint(brush, &shape),
            Self::Resize { width, height } => {
                let [width, height] = [width, height].map(|side| side.clamp(1, MAX_SIDE as usize));
                let mut tiles = Vec::new();
                let is_width_changed = width != level.map.width();
                level.map.set_height(height, width, &mut tiles);
                if is_width_changed {
                    level.map.set_width(width, &mut tiles);
                }
                Self::Patch {
                    layer: Layer::Map,
                    tiles,
                    data: Vec::new(),
                }
            }
            Self::SetTrigger { cell, trigger } => {
                let mut data = Vec::new();
                level.data.set(cell, trigger, &mut data);
                Self::Patch {
                    layer: Layer::Map,
                    tiles: Vec::new(),
                    data,
                }
            }
            Self::SetName(name) => Self::SetName(mem::replace(&mut level.name, name)),
            Self::SetAuthor(author) => Self::SetAuthor(mem::replace(&mut level.author, author)),
            Self::Players(edit) => Self::Players(edit.apply(&mut level.players)),
            Self::Intro(edit) => Self::Intro(edit.apply(&mut level.intro)),
            Self::Patch { layer, tiles, data } => Self::Patch {
                layer,
                tiles: level.layer_mut(layer).patch(tiles),
                data: level.data.patch(data),
            },
            Self::Group(edits) => {
                let mut inverses: Vec<_> =
                    edits.into_iter().map(|edit| edit.apply(level)).collect();
                inverses.reverse();
                Self::Group(inverses)
            }
        }
    }
}
