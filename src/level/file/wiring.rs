//! Reading and writing the triggers of the `data` layer.

use crate::document::json::{
    Field, FromJson, JsonError, Old, Reader, Span, ToJson, ValueKind, Writer,
};
use crate::level::model::Cell;
use crate::level::model::wiring::{Action, Effect, FieldLink, Group, RangeKind, Trigger};
use crate::tr;

impl FromJson for Trigger {
    fn read(reader: &mut Reader) -> Result<Self, JsonError> {
        let mut actions = Vec::new();
        let mut group = Group::Absent;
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
        let mut number = 0;
        let mut is_ready = false;
        let mut count = 0;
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
        let mut type_name = String::new();
        let mut arguments = Arguments::default();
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
