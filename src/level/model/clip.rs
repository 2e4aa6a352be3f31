//! Parts of a level that are lifted, copied and put down, and changes of the whole level's frame.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::grid::Grid;
use super::tiles::{FLOATING, Tile};
use super::wiring::{Effect, FieldLink, Trigger};
use super::{Area, Cell, Layer, Level, Message, Move, Player, Region, Transform};
use crate::document::ObjectId;
use crate::document::json::Copying;
use crate::document::operation::stop_if_cancelled;

/// Which layers are taken. Wiring always goes with the map, or its references would break.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Taken {
    pub map: bool,
    pub decoration: bool,
    pub players: bool,
    pub intro: bool,
}

impl Taken {
    pub const ALL: Self = Self {
        map: true,
        decoration: true,
        players: true,
        intro: true,
    };

    pub(crate) fn tiles_only(self) -> Self {
        Self {
            players: false,
            intro: false,
            ..self
        }
    }
}

/// The cells of a level with all that stands on them, in that level's coordinates.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Contents {
    pub map: Grid<Tile>,
    pub decoration: Grid<Tile>,
    pub data: Grid<Option<Trigger>>,
    pub players: Vec<Player>,
    pub intro: Vec<Message>,
    pub(super) fields: Arc<BTreeMap<ObjectId, Cell>>,
    /// A clip has none.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    intended: Arc<Vec<Move>>,
    #[serde(skip)]
    reframing: Transform,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Clip {
    pub region: Region,
    pub bounds: Area,
    /// Its grids start at the corner of `bounds`.
    pub contents: Contents,
}

/// An action follows only a target that lies wholly in the region.
pub(super) fn follow(region: &Region, transform: Transform) -> impl Fn(&mut Trigger) {
    move |trigger| {
        let is_inside =
            |target: Area| region.contains(target.first) && region.contains(target.last);
        let effects = trigger.actions.iter_mut().map(|action| &mut action.effect);
        for effect in effects.filter(|effect| effect.target().is_some_and(is_inside)) {
            transform.effect(effect);
        }
    }
}

impl Grid<Option<Trigger>> {
    /// Rows in which nothing changes stay shared.
    pub(super) fn change_triggers(&mut self, change: impl Fn(&mut Trigger)) {
        for (cell, old) in self.clone().spilled_in(Area::LIMIT) {
            stop_if_cancelled();
            let mut new = old.clone();
            if let Some(trigger) = &mut new {
                change(trigger);
            }
            // Triggers compare as a file would spell them, so identities are compared too.
            let ids = |trigger: &mut Option<Trigger>| {
                trigger.as_mut().map(|trigger| {
                    (
                        trigger.origin.id,
                        trigger
                            .field_links()
                            .map(|link| link.id)
                            .collect::<Vec<_>>(),
                    )
                })
            };
            if new != *old || ids(&mut new) != ids(&mut old.clone()) {
                self.set(cell, new, &mut Vec::new());
            }
        }
    }
}

impl Clip {
    /// A copy that can stand beside the original.
    pub fn renewed(&self, copying: Copying) -> Self {
        let mut clip = self.clone();
        let Contents {
            data,
            players,
            intro,
            fields,
            ..
        } = &mut clip.contents;
        let origins = players.iter_mut().map(|player| &mut player.origin);
        for origin in origins.chain(intro.iter_mut().map(|message| &mut message.origin)) {
            copying.renew(origin);
        }
        let new_ids: BTreeMap<ObjectId, ObjectId> =
            fields.keys().map(|old| (*old, ObjectId::fresh())).collect();
        *fields = Arc::new(
            fields
                .iter()
                .map(|(old, cell)| (new_ids[old], *cell))
                .collect(),
        );
        data.change_triggers(|trigger| {
            copying.renew(&mut trigger.origin);
            for action in &mut trigger.actions {
                copying.renew(&mut action.origin);
            }
            // An unknown action is nothing but its keys, which a clipboard filled by an older
            // Trowel lacks.
            trigger
                .actions
                .retain(|action| action.effect.target().is_some() || !action.origin.is_blank());
            for link in trigger.field_links() {
                match link.id.and_then(|old| new_ids.get(&old)) {
                    Some(&new) => link.id = Some(new),
                    None if copying.is_within_file() => {}
                    None => *link = FieldLink::NONE,
                }
            }
        });
        clip
    }

    pub fn only(mut self, taken: Taken) -> Self {
        let contents = &mut self.contents;
        if !taken.map {
            contents.map = Grid::default();
            contents.data = Grid::default();
            contents.fields = Arc::default();
        }
        if !taken.decoration {
            contents.decoration = Grid::default();
        }
        contents.players.retain(|_| taken.players);
        contents.intro.retain(|_| taken.intro);
        self
    }

    /// `cell` is in the coordinates of the level that the clip was taken from.
    pub(crate) fn tile_at(&self, layer: Layer, cell: Cell) -> Tile {
        let grid = match layer {
            Layer::Map => &self.contents.map,
            Layer::Decoration => &self.contents.decoration,
        };
        grid.get(cell.offset(-self.bounds.first.x, -self.bounds.first.y))
    }

    /// Whether its parts agree with one another. A clip from the clipboard may hold anything.
    pub fn is_sound(&self) -> bool {
        let Contents {
            map,
            decoration,
            data,
            ..
        } = &self.contents;
        let [width, height] = self.bounds.size();
        let is_inside = |cell: Cell| cell.x < width && cell.y < height;
        self.region.bounds() == Some(self.bounds)
            && Area::LIMIT.contains(self.bounds.last)
            && [
                Region::filled(map),
                Region::filled(decoration),
                Region::filled(data),
            ]
            .iter()
            .flat_map(Region::bounds)
            .all(|bounds| is_inside(bounds.last))
    }

    pub fn effects(&self) -> impl Iterator<Item = &Effect> {
        self.contents
            .data
            .spilled_in(Area::LIMIT)
            .flat_map(|(_, trigger)| trigger.iter().flat_map(|trigger| &trigger.actions))
            .map(|action| &action.effect)
    }
}

impl Level {
    /// `None` for an empty region.
    pub fn clip(&self, region: &Region, taken: Taken) -> Option<Clip> {
        let bounds = region.bounds()?;
        let mut contents = Contents::default();
        if taken.map {
            contents.map = self.map.part(region, bounds.first);
            contents.data = self.data.part(region, bounds.first);
            contents.fields = Arc::new(
                self.fields
                    .iter()
                    .filter(|(_, cell)| region.contains(**cell))
                    .map(|(id, cell)| (*id, *cell))
                    .collect(),
            );
        }
        if taken.decoration {
            contents.decoration = self.decoration.part(region, bounds.first);
        }
        contents.players = self
            .players
            .iter()
            .filter(|player| taken.players && region.contains(player.cell()))
            .cloned()
            .collect();
        contents.intro = self
            .intro
            .iter()
            .filter(|message| taken.intro && region.contains(message.cell()))
            .cloned()
            .collect();
        Some(Clip {
            region: region.clone(),
            bounds,
            contents,
        })
    }

    /// Costs a pointer for each row.
    pub fn contents(&self) -> Contents {
        let Self {
            map,
            decoration,
            data,
            players,
            intro,
            fields,
            intended,
            reframing,
            ..
        } = self.clone();
        Contents {
            map,
            decoration,
            data,
            players,
            intro,
            fields,
            intended,
            reframing,
        }
    }

    pub(super) fn restore(&mut self, contents: Contents) {
        Contents {
            map: self.map,
            decoration: self.decoration,
            data: self.data,
            players: self.players,
            intro: self.intro,
            fields: self.fields,
            intended: self.intended,
            reframing: self.reframing,
        } = contents;
    }

    pub(super) fn clear(&mut self, region: &Region, taken: Taken) {
        if taken.map {
            self.map.clear(region);
            self.data.clear(region);
        }
        if taken.decoration {
            self.decoration.clear(region);
        }
        self.players
            .retain(|player| !(taken.players && region.contains(player.cell())));
        self.intro
            .retain(|message| !(taken.intro && region.contains(message.cell())));
    }

    /// Cells that hold nothing leave those beneath them alone. The clip must land at no negative
    /// coordinate.
    pub(super) fn put(
        &mut self,
        Clip {
            region,
            bounds,
            contents,
        }: &Clip,
        transform: Transform,
    ) {
        let from_corner = Transform::IDENTITY
            .shifted(bounds.first.x, bounds.first.y)
            .then(transform);
        let covered = Region::filled(&contents.map).transformed(from_corner);
        // A link to a field that is covered must not pass to one that is put there.
        Arc::make_mut(&mut self.fields).retain(|_, cell| !covered.contains(*cell));
        self.data.clear(&covered);

        self.map.put(&contents.map, from_corner, true, |tile| {
            transform.tile(Layer::Map, tile)
        });
        self.decoration
            .put(&contents.decoration, from_corner, true, |tile| {
                transform.tile(Layer::Decoration, tile)
            });
        self.data
            .put(&contents.data, from_corner, false, |mut trigger| {
                if let Some(trigger) = &mut trigger {
                    follow(region, transform)(trigger);
                }
                trigger
            });
        let standing = contents.fields.iter().filter(|(_, cell)| {
            contents
                .map
                .get(cell.offset(-bounds.first.x, -bounds.first.y))
                == Tile::Id(FLOATING)
        });
        Arc::make_mut(&mut self.fields)
            .extend(standing.map(|(id, cell)| (*id, transform.cell(*cell))));
        self.players.extend(
            contents
                .players
                .iter()
                .map(|item| item.moved_to(transform.cell(item.cell()))),
        );
        self.intro.extend(
            contents
                .intro
                .iter()
                .map(|item| item.moved_to(transform.cell(item.cell()))),
        );
    }

    /// Moves what is in the region, and whatever points into it. It must land at no negative
    /// coordinate.
    pub(super) fn carry(&mut self, region: &Region, taken: Taken, transform: Transform) {
        // Players and messages keep their places in their lists.
        let grids = taken.tiles_only();
        let Some(clip) = self.clip(region, grids) else {
            return;
        };
        if taken.map {
            self.carry_intended(region, transform);
        }
        self.clear(region, grids);
        if taken.map {
            self.data.change_triggers(follow(region, transform));
        }
        self.put(&clip, transform);
        self.move_people(
            |cell| region.contains(cell).then(|| transform.cell(cell)),
            taken,
        );
    }

    fn move_people(&mut self, moved: impl Fn(Cell) -> Option<Cell>, taken: Taken) {
        for player in self.players.iter_mut().filter(|_| taken.players) {
            *player = player.moved_to(moved(player.cell()).unwrap_or(player.cell()));
        }
        for message in self.intro.iter_mut().filter(|_| taken.intro) {
            *message = message.moved_to(moved(message.cell()).unwrap_or(message.cell()));
        }
    }

    fn move_references(&mut self, transform: Transform) {
        self.data.change_triggers(|trigger| {
            for action in &mut trigger.actions {
                transform.effect(&mut action.effect);
            }
        });
        for cell in Arc::make_mut(&mut self.fields).values_mut() {
            *cell = transform.cell(*cell);
        }
        self.move_people(|cell| Some(transform.cell(cell)), Taken::ALL);
        self.transform_intended(transform);
        self.reframing = self.reframing.then(transform);
    }

    /// This level shifted, flipped and turned as `later`, a later state of it, has been, and how
    /// that moves its cells. `None` if cropping would lose any of `kept`.
    pub(crate) fn framed_like(&self, later: &Self, kept: Area) -> Option<(Self, Transform)> {
        let transform = self.reframing.inverse().then(later.reframing);
        let fits = |area| Area::LIMIT.union(transform.area(area)) == Area::LIMIT;
        let mut level = self.clone();
        match transform.as_shift() {
            _ if transform == Transform::IDENTITY => {}
            Some(shift) if fits(kept) => level.shift(shift.x, shift.y),
            None if fits(self.extent().union(self.data.area())) => level.reorient(transform),
            _ => return None,
        }
        Some((level, transform))
    }

    /// Grows the level at its left and top or, by negative amounts, crops it there.
    pub(super) fn shift(&mut self, right: i32, down: i32) {
        self.map.shift(right, down, true);
        self.decoration.shift(right, down, true);
        self.data.shift(right, down, false);
        self.move_references(Transform::IDENTITY.shifted(right, down));
    }

    /// The transform that turns or flips the whole level and leaves it at no negative coordinate.
    pub fn as_a_whole(&self, orientation: Transform) -> Transform {
        orientation.placing(
            self.extent()
                .union(self.data.area())
                .union(Area::of_size(1, 1)),
            Cell::new(0, 0),
        )
    }

    pub(super) fn reorient(&mut self, transform: Transform) {
        let old = self.contents();
        self.map = Grid::default();
        self.decoration = Grid::default();
        self.data = Grid::default();
        for (layer, old) in [(Layer::Map, &old.map), (Layer::Decoration, &old.decoration)]
            .into_iter()
            .filter(|(_, old)| old.width() > 0)
        {
            let grid = self.layer_mut(layer);
            let last = transform.area(old.area()).last;
            grid.reach(last.x as usize + 1, last.y as usize + 1, &mut Vec::new());
            grid.put(old, transform, true, |tile| transform.tile(layer, tile));
        }
        self.data
            .put(&old.data, transform, false, |trigger| trigger);
        self.move_references(transform);
    }
}
