//! Parts of a level that are lifted, copied and put down, and changes of the whole level's frame.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::grid::Grid;
use super::tiles::{FLOATING, Tile};
use super::wiring::{Effect, FieldLink, Trigger};
use super::{Area, Cell, Layer, Level, Message, Player, Region, Transform};
use crate::document::ObjectId;
use crate::document::json::{Copying, JsonFile, ToJson, UnknownKeys};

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
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Clip {
    pub region: Region,
    pub bounds: Area,
    /// Its grids start at the corner of `bounds`.
    pub contents: Contents,
}

/// An action follows only a target that lies wholly in the region.
fn follow(region: &Region, transform: Transform) -> impl Fn(&mut Trigger) {
    move |trigger| {
        let is_inside =
            |target: Area| region.contains(target.first) && region.contains(target.last);
        let effects = trigger.actions.iter_mut().map(|action| &mut action.effect);
        effects
            .filter(|effect| effect.target().is_some_and(is_inside))
            .for_each(|effect| transform.effect(effect));
    }
}

impl Grid<Option<Trigger>> {
    /// Rows in which nothing changes stay shared.
    fn change_triggers(&mut self, change: impl Fn(&mut Trigger)) {
        for (cell, old) in self.clone().spilled_in(Area::LIMIT) {
            let mut new = old.clone();
            new.iter_mut().for_each(&change);
            // Triggers compare as a file would spell them, so identities are compared too.
            let ids = |own: &mut Option<Trigger>| {
                own.as_mut().map(|own| {
                    (
                        own.origin.id,
                        own.field_links().map(|link| link.id).collect::<Vec<_>>(),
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
    /// What a copy for another level has to carry. `file` is that of the level that this was taken
    /// from.
    pub fn unknown_keys(&self, file: &JsonFile) -> UnknownKeys {
        let Contents {
            data,
            players,
            intro,
            ..
        } = &self.contents;
        let triggers = data
            .spilled_in(Area::LIMIT)
            .map(|(_, trigger)| trigger as &dyn ToJson);
        file.unknown_keys(triggers.chain([players as &dyn ToJson, intro]))
    }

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
            (contents.map, contents.data, contents.fields) = Default::default();
        }
        if !taken.decoration {
            contents.decoration = Grid::default();
        }
        contents.players.retain(|_| taken.players);
        contents.intro.retain(|_| taken.intro);
        self
    }

    /// After its level has grown at the left or top, where what it points at outside itself has
    /// moved.
    pub fn follow_shift(&mut self, right: i32, down: i32) {
        let (shift, region) = (
            Transform::IDENTITY.shifted(right, down),
            self.region
                .transformed(Transform::IDENTITY.shifted(right, down)),
        );
        if region.bounds() != Some(shift.area(self.bounds)) {
            return;
        }
        // All of it moves, so that a target outside cannot come to lie inside.
        let Contents {
            data,
            players,
            intro,
            fields,
            ..
        } = &mut self.contents;
        data.change_triggers(|trigger| {
            trigger
                .actions
                .iter_mut()
                .for_each(|action| shift.effect(&mut action.effect))
        });
        players
            .iter_mut()
            .for_each(|own| *own = own.moved_to(shift.cell(own.cell())));
        intro
            .iter_mut()
            .for_each(|own| *own = own.moved_to(shift.cell(own.cell())));
        Arc::make_mut(fields)
            .values_mut()
            .for_each(|cell| *cell = shift.cell(*cell));
        (self.region, self.bounds) = (region, shift.area(self.bounds));
    }

    /// The clipboard may hold anything.
    pub fn is_sound(&self) -> bool {
        let (
            Contents {
                map,
                decoration,
                data,
                ..
            },
            [width, height],
        ) = (&self.contents, self.bounds.size());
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
            .all(|own| is_inside(own.last))
    }

    pub fn effects(&self) -> impl Iterator<Item = &Effect> {
        self.contents
            .data
            .spilled_in(Area::LIMIT)
            .flat_map(|(_, trigger)| trigger.iter().flat_map(|own| &own.actions))
            .map(|own| &own.effect)
    }
}

impl Level {
    /// `None` for an empty region.
    pub fn clip(&self, region: &Region, taken: Taken) -> Option<Clip> {
        let (bounds, mut contents) = (region.bounds()?, Contents::default());
        if taken.map {
            (contents.map, contents.data) = (
                self.map.part(region, bounds.first),
                self.data.part(region, bounds.first),
            );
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
            .filter(|own| taken.players && region.contains(own.cell()))
            .cloned()
            .collect();
        contents.intro = self
            .intro
            .iter()
            .filter(|own| taken.intro && region.contains(own.cell()))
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
            ..
        } = self.clone();
        Contents {
            map,
            decoration,
            data,
            players,
            intro,
            fields,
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
            .retain(|own| !(taken.players && region.contains(own.cell())));
        self.intro
            .retain(|own| !(taken.intro && region.contains(own.cell())));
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
                trigger.iter_mut().for_each(follow(region, transform));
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
                .map(|own| own.moved_to(transform.cell(own.cell()))),
        );
        self.intro.extend(
            contents
                .intro
                .iter()
                .map(|own| own.moved_to(transform.cell(own.cell()))),
        );
    }

    /// Moves what is in the region, and whatever points into it. It must land at no negative
    /// coordinate.
    pub(super) fn carry(&mut self, region: &Region, taken: Taken, transform: Transform) {
        // Players and messages keep their places in their lists.
        let grids = Taken {
            players: false,
            intro: false,
            ..taken
        };
        let Some(clip) = self.clip(region, grids) else {
            return;
        };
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
            trigger
                .actions
                .iter_mut()
                .for_each(|action| transform.effect(&mut action.effect))
        });
        Arc::make_mut(&mut self.fields)
            .values_mut()
            .for_each(|cell| *cell = transform.cell(*cell));
        self.move_people(|cell| Some(transform.cell(cell)), Taken::ALL);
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
        (self.map, self.decoration, self.data) = Default::default();
        for (layer, old) in [(Layer::Map, &old.map), (Layer::Decoration, &old.decoration)]
            .into_iter()
            .filter(|(_, old)| old.width() > 0)
        {
            let (grid, last) = (self.layer_mut(layer), transform.area(old.area()).last);
            grid.reach(last.x as usize + 1, last.y as usize + 1, &mut Vec::new());
            grid.put(old, transform, true, |tile| transform.tile(layer, tile));
        }
        self.data
            .put(&old.data, transform, false, |trigger| trigger);
        self.move_references(transform);
    }
}
