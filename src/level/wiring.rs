//! The `data` layer: what happens when a player enters a cell.

use serde::{Deserialize, Serialize};

use super::grid::{Packed, SPILLED};
use super::{Area, Cell};
use crate::document::ObjectId;
use crate::document::json::{
    Field, FromJson, JsonError, Old, Origin, Reader, Span, ToJson, ValueKind, Writer,
};
use crate::tr;

/// The code of a newly painted button, which has a `group` and nothing else.
pub(super) const BARE_BUTTON: u8 = 1;

/// A cell's entry in `data`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Trigger {
    pub origin: Origin,
    pub actions: Vec<Action>,
    pub group: Group,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Group {
    /// There is no `group` key, which a button must have.
    Absent,
    Button,
    Switch {
        number: i32,
        is_ready: bool,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Action {
    pub origin: Origin,
    pub effect: Effect,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Effect {
    Move {
        field: FieldLink,
        to: Cell,
    },
    Teleport {
        to: Cell,
        width: Option<i32>,
        height: Option<i32>,
    },
    /// The corners are kept in the file's order.
    Range {
        kind: RangeKind,
        a: Cell,
        b: Cell,
    },
    /// `only_if` and `id` are map IDs.
    Replace {
        only_if: Option<i32>,
        id: i32,
        at: Cell,
    },
    /// Of an unknown type, or lacking a value that its type needs. It is saved as found.
    Unknown {
        type_name: String,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RangeKind {
    Conveyors,
    Troughs,
    Holograms,
}

/// The floating field that a `move` acts on. Links are equal when a file would spell them alike.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct FieldLink {
    /// `None` if the file named a field that it did not have.
    pub id: Option<ObjectId>,
    /// The `tid` as it was read. Saving works out the present one from `id`.
    pub number: i32,
}

impl FieldLink {
    /// No field has this number, however many are painted later.
    pub const NONE: Self = Self {
        id: None,
        number: -1,
    };
}

impl PartialEq for FieldLink {
    fn eq(&self, other: &Self) -> bool {
        self.number == other.number
    }
}

const KNOWN_TYPES: [&str; 6] = [
    "move", "teleport", "rotate_c", "rotate_t", "hologram", "replace",
];

impl Effect {
    pub fn type_name(&self) -> &str {
        match self {
            Self::Move { .. } => "move",
            Self::Teleport { .. } => "teleport",
            Self::Range {
                kind: RangeKind::Conveyors,
                ..
            } => "rotate_c",
            Self::Range {
                kind: RangeKind::Troughs,
                ..
            } => "rotate_t",
            Self::Range {
                kind: RangeKind::Holograms,
                ..
            } => "hologram",
            Self::Replace { .. } => "replace",
            Self::Unknown { type_name } => type_name,
        }
    }

    pub fn has_known_type(&self) -> bool {
        KNOWN_TYPES.contains(&self.type_name())
    }

    pub fn label(&self) -> String {
        match self {
            Self::Unknown { type_name } => tr!("level-action-unknown", name = type_name.as_str()),
            known => tr!(&format!("level-action-{}", known.type_name())),
        }
    }

    /// One that acts on a single cell takes the first.
    pub fn aim_at(&mut self, area: Area) {
        match self {
            Self::Move { to: cell, .. } | Self::Replace { at: cell, .. } => *cell = area.first,
            Self::Teleport { to, width, height } => {
                *to = area.first;
                for (side, size) in [width, height]
                    .into_iter()
                    .zip(area.size())
                    .filter(|(side, size)| side.unwrap_or(1).max(1) != *size)
                {
                    *side = Some(size);
                }
            }
            Self::Range { a, b, .. } => (*a, *b) = (area.first, area.last),
            Self::Unknown { .. } => {}
        }
    }

    /// The cells that it acts on or leads to.
    pub fn target(&self) -> Option<Area> {
        match *self {
            Self::Move { to: cell, .. } | Self::Replace { at: cell, .. } => {
                Some(Area::of_cell(cell))
            }
            Self::Teleport { to, width, height } => {
                let beyond_first = |side: Option<i32>| side.unwrap_or(1).max(1) - 1;
                Some(Area::between(
                    to,
                    to.offset(beyond_first(width), beyond_first(height)),
                ))
            }
            Self::Range { a, b, .. } => Some(Area::between(a, b)),
            Self::Unknown { .. } => None,
        }
    }
}

impl Trigger {
    pub fn button() -> Self {
        Self {
            origin: Origin::fresh(),
            actions: Vec::new(),
            group: Group::Button,
        }
    }

    pub fn field_links(&mut self) -> impl Iterator<Item = &mut FieldLink> {
        self.actions
            .iter_mut()
            .filter_map(|action| match &mut action.effect {
                Effect::Move { field, .. } => Some(field),
                _ => None,
            })
    }
}

impl Packed for Option<Trigger> {
    fn code(&self) -> u8 {
        match self {
            None => 0,
            Some(Trigger {
                origin,
                actions,
                group: Group::Button,
            }) if actions.is_empty() && origin.is_blank() => BARE_BUTTON,
            Some(_) => SPILLED,
        }
    }

    fn from_code(code: u8) -> Self {
        (code == BARE_BUTTON).then(Trigger::button)
    }
}

impl FromJson for Trigger {
    fn read(reader: &mut Reader) -> Result<Self, JsonError> {
        let (mut actions, mut group) = (Vec::new(), Group::Absent);
        let origin = reader.object(|reader, key| {
            match key {
                "actions" => actions = Option::read(reader)?.unwrap_or_default(),
                "group" => group = Group::read(reader)?,
                _ => {}
            }
            Ok(())
        })?;
        Ok(Self {
            origin,
            actions,
            group,
        })
    }
}

impl ToJson for Trigger {
    fn write(&self, out: &mut Writer, old: Option<Old>) {
        let is_new = self.origin.span().is_none();
        let actions = ListOrNull(&self.actions);
        let fields = [
            Field::standard("actions", &actions, self.actions.is_empty() && !is_new),
            Field::optional("group", &self.group, self.group == Group::Absent),
        ];
        out.object(self.origin, old, &fields);
    }

    fn span(&self) -> Option<Span> {
        self.origin.span()
    }
}

/// A list that stays `null` while it is empty, if the file has it so.
pub(super) struct ListOrNull<'a, T>(pub &'a [T]);

impl<T: ToJson> ToJson for ListOrNull<'_, T> {
    fn write(&self, out: &mut Writer, old: Option<Old>) {
        if !(self.0.is_empty() && out.keep_if(old.filter(|old| !old.is_template), Reader::null)) {
            out.array(old, self.0);
        }
    }
}

impl FromJson for Group {
    fn read(reader: &mut Reader) -> Result<Self, JsonError> {
        if reader.null() {
            return Ok(Self::Button);
        }
        let start = reader.offset();
        let (mut number, mut is_ready, mut count) = (0, false, 0);
        reader.array(|reader| {
            count += 1;
            match count {
                1 => reader.integer().map(|read| number = read),
                _ => reader.boolean().map(|read| is_ready = read),
            }
        })?;
        if count != 2 {
            let message = tr!("json-wrong-length", expected = 2, found = count);
            return Err(JsonError::new(start, "json-wrong-length", message));
        }
        Ok(Self::Switch { number, is_ready })
    }
}

impl ToJson for Group {
    fn write(&self, out: &mut Writer, old: Option<Old>) {
        match self {
            Self::Absent | Self::Button => out.raw("null"),
            Self::Switch { number, is_ready } => out.array(old, [number as &dyn ToJson, is_ready]),
        }
    }
}

/// The `data` of an action, read before its type is known.
#[derive(Default)]
struct Arguments {
    /// `None` for a value that is not a whole number. A `null` is left out.
    values: Vec<(String, Option<i32>)>,
}

impl Arguments {
    fn read(reader: &mut Reader) -> Result<Self, JsonError> {
        let mut values = Vec::new();
        if reader.peek()? == ValueKind::Object {
            reader.object(|reader, key| {
                match reader.peek()? {
                    ValueKind::Null => {}
                    ValueKind::Number => {
                        let number = reader
                            .number()
                            .ok()
                            .filter(|&number| f64::from(number as i32) == number);
                        values.push((key.to_owned(), number.map(|number| number as i32)));
                    }
                    _ => values.push((key.to_owned(), None)),
                }
                Ok(())
            })?;
        }
        Ok(Self { values })
    }

    /// `None` if the value is there but unusable.
    fn optional(&self, key: &str) -> Option<Option<i32>> {
        self.values
            .iter()
            .rfind(|(name, _)| name == key)
            .map_or(Some(None), |(_, value)| value.map(Some))
    }

    fn effect(&self, type_name: &str) -> Option<Effect> {
        let number = |key| self.optional(key).flatten();
        let cell = |x, y| Some(Cell::new(number(x)?, number(y)?));
        let range = |kind| {
            Some(Effect::Range {
                kind,
                a: cell("ax", "ay")?,
                b: cell("bx", "by")?,
            })
        };
        let to = cell("mx", "my");
        match type_name {
            "move" => Some(Effect::Move {
                field: FieldLink {
                    id: None,
                    number: number("tid")?,
                },
                to: to?,
            }),
            "teleport" => Some(Effect::Teleport {
                to: to?,
                width: self.optional("w")?,
                height: self.optional("h")?,
            }),
            "rotate_c" => range(RangeKind::Conveyors),
            "rotate_t" => range(RangeKind::Troughs),
            "hologram" => range(RangeKind::Holograms),
            "replace" => Some(Effect::Replace {
                only_if: self.optional("tid")?,
                id: number("nid")?,
                at: to?,
            }),
            _ => None,
        }
    }
}

impl FromJson for Action {
    fn read(reader: &mut Reader) -> Result<Self, JsonError> {
        let (mut type_name, mut arguments) = (String::new(), Arguments::default());
        let origin = reader.object(|reader, key| {
            match key {
                "type" if reader.peek()? == ValueKind::String => type_name = String::read(reader)?,
                "data" => arguments = Arguments::read(reader)?,
                _ => {}
            }
            Ok(())
        })?;
        Ok(Self {
            origin,
            effect: arguments
                .effect(&type_name)
                .unwrap_or(Effect::Unknown { type_name }),
        })
    }
}

impl ToJson for Action {
    fn write(&self, out: &mut Writer, old: Option<Old>) {
        let type_name = self.effect.type_name().to_owned();
        match self.effect {
            Effect::Unknown { .. } => out.object(self.origin, old, &[]),
            _ => out.object(
                self.origin,
                old,
                &[
                    Field::required("type", &type_name),
                    Field::required("data", &self.effect),
                ],
            ),
        }
    }

    fn span(&self) -> Option<Span> {
        self.origin.span()
    }
}

/// Writes the action's `data`.
impl ToJson for Effect {
    fn write(&self, out: &mut Writer, old: Option<Old>) {
        let required = Field::required;
        let fields = match self {
            Self::Move { field, to } => {
                vec![
                    required("tid", &field.number),
                    required("mx", &to.x),
                    required("my", &to.y),
                ]
            }
            Self::Teleport { to, width, height } => vec![
                required("mx", &to.x),
                required("my", &to.y),
                Field::optional("w", width, width.is_none()),
                Field::optional("h", height, height.is_none()),
            ],
            Self::Range { a, b, .. } => {
                vec![
                    required("ax", &a.x),
                    required("ay", &a.y),
                    required("bx", &b.x),
                    required("by", &b.y),
                ]
            }
            Self::Replace { only_if, id, at } => vec![
                Field::standard(
                    "tid",
                    only_if,
                    only_if.is_none() && old.is_some_and(|old| !old.is_template),
                ),
                required("nid", id),
                required("mx", &at.x),
                required("my", &at.y),
            ],
            Self::Unknown { .. } => Vec::new(),
        };
        out.object_in_place(old, &fields);
    }
}
