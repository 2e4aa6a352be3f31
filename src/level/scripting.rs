//! A level's cells by methods, and the rest as fields.

use std::sync::Arc;

use serde::Deserialize;
use serde_json::{Value, json};

use crate::document::json::Copying;
use crate::document::json::{FromJson, Origin, Reader};
use crate::document::list_edit::{ListEdit, Splice};
use crate::document::scripting::{Call, Subject, list, typed, within};
use crate::document::{AnyDocument, Document, Model};
use crate::level::model::rules::Rules;
use crate::level::model::tiles::FLOATING;
use crate::level::model::wiring::{Action, Effect, Group, Trigger};
use crate::level::{
    Area, Brush, Cell, Edit, Layer, Level, MAX_SIDE, Message, Player, Region, Shape, Taken,
    Transform,
};
use crate::tr;

/// Past this the undo step holds the whole result instead, which is then the smaller.
const MOST_EDITS: usize = 2000;

pub struct Edited {
    document: Document<Level>,
    level: Level,
    edits: Vec<Edit>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Margins {
    left: i16,
    top: i16,
    right: i16,
    bottom: i16,
}

/// A player or a message.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Placed {
    #[serde(rename = "_from")]
    from: Option<usize>,
    x: i32,
    y: i32,
    inventory: Option<String>,
    text: Option<String>,
}

impl Call {
    fn cell(&self, index: usize) -> Result<Cell, String> {
        let cell = Cell::new(self.get(index)?, self.get(index + 1)?);
        Area::LIMIT.contains(cell).then_some(cell).ok_or_else(|| {
            tr!(
                "edit-cell-outside",
                x = cell.x,
                y = cell.y,
                limit = MAX_SIDE - 1
            )
        })
    }

    fn area(&self) -> Result<Area, String> {
        Ok(Area::between(self.cell(0)?, self.cell(2)?))
    }

    fn layer(&self, index: usize) -> Result<Layer, String> {
        Ok(self.get::<Option<Layer>>(index)?.unwrap_or(Layer::Map))
    }

    fn brush(&self, index: usize) -> Result<Brush, String> {
        Ok(Brush::new(self.layer(index + 1)?, self.get(index)?))
    }
}

impl Edited {
    pub fn new(document: Document<Level>) -> Self {
        Self {
            level: document.model().clone(),
            document,
            edits: Vec::new(),
        }
    }

    fn apply(&mut self, edit: Edit) {
        self.edits
            .extend((self.edits.len() <= MOST_EDITS).then(|| edit.clone()));
        self.level.apply(edit);
    }

    fn paint(&mut self, brush: Brush, shape: Shape) {
        if let Some(edit) = self.level.painting(brush, shape, None) {
            self.apply(edit);
        }
    }

    fn action_table(&self, effect: &Effect) -> Value {
        let mut table = match *effect {
            Effect::Move { field, to } => {
                let field = self.level.field(field);
                json!({ "fx": field.map(|cell| cell.x), "fy": field.map(|cell| cell.y), "mx": to.x, "my": to.y })
            }
            Effect::Teleport { to, width, height } => {
                json!({ "mx": to.x, "my": to.y, "w": width, "h": height })
            }
            Effect::Range { a, b, .. } => json!({ "ax": a.x, "ay": a.y, "bx": b.x, "by": b.y }),
            Effect::Replace { only_if, id, at } => {
                json!({ "tid": only_if, "nid": id, "mx": at.x, "my": at.y })
            }
            Effect::Unknown { .. } => json!({}),
        };
        table["type"] = json!(effect.type_name());
        table
    }

    /// Through the file's own reader, so that the keys are the file's.
    fn action(&mut self, table: &Value, old: &mut Vec<Action>) -> Result<Action, String> {
        let mut shown = table.clone();
        let fields = shown
            .as_object_mut()
            .ok_or_else(|| tr!("edit-not-a-table"))?;
        let is_move = table["type"] == "move";
        fields.extend(is_move.then(|| ("tid".to_owned(), json!(-1))));
        let text = json!({ "type": table["type"], "data": shown }).to_string();
        let mut effect = Action::read(&mut Reader::new(&text))
            .map_err(|_| tr!("edit-bad-action"))?
            .effect;
        let alike = old
            .iter()
            .position(|action| action.effect.type_name() == effect.type_name())
            .map(|at| old.remove(at));
        match &mut effect {
            Effect::Unknown { .. } => {
                return alike
                    .filter(|action| action.effect == effect)
                    .ok_or_else(|| tr!("edit-bad-action"));
            }
            Effect::Move { field, .. } => {
                let cell = typed(&json!([table["fx"], table["fy"]]))
                    .map(|[x, y]: [i32; 2]| Cell::new(x, y))
                    .ok();
                let cell = cell
                    .filter(|cell| self.level.map.get(*cell).top() == FLOATING)
                    .ok_or_else(|| tr!("edit-no-field"))?;
                let (link, edit) = self.level.link_to(cell);
                *field = link;
                self.apply(edit);
            }
            _ => {}
        }
        Ok(Action {
            origin: alike.map_or_else(Origin::fresh, |action| action.origin),
            effect,
        })
    }

    fn set_trigger(&mut self, call: &Call) -> Result<(), String> {
        let cell = call.cell(0)?;
        let blank = || Trigger {
            origin: Origin::fresh(),
            actions: Vec::new(),
            group: Group::Absent,
        };
        let mut trigger = self.level.data.get(cell).unwrap_or_else(blank);
        if call.method() == "set_group" {
            let is_ready = call.get::<Option<bool>>(3)?.unwrap_or(true);
            trigger.group = call
                .get::<Option<i32>>(2)?
                .map_or(Group::Button, |number| Group::Switch { number, is_ready });
        } else {
            let mut old = std::mem::take(&mut trigger.actions);
            trigger.actions = list(call.value(2))?
                .iter()
                .map(|table| self.action(table, &mut old))
                .collect::<Result<_, _>>()?;
        }
        let is_needed = !trigger.actions.is_empty() || trigger.group != Group::Absent;
        self.apply(Edit::SetTrigger {
            cell,
            trigger: is_needed.then_some(trigger),
        });
        Ok(())
    }

    fn set_fields(&mut self, fields: &Value) -> Result<(), String> {
        let name = within(".name", typed(&fields["name"]))?;
        let author = within(".author", typed(&fields["author"]))?;
        let rules: Rules = within(".rules", typed(&fields["rules"]))?;
        let level = &self.level;
        let player = |origin, placed: Placed| Player {
            origin,
            x: placed.x,
            y: placed.y,
            inventory: placed.inventory,
        };
        let message = |origin, placed: Placed| Message {
            origin,
            x: placed.x,
            y: placed.y,
            text: placed.text.unwrap_or_default(),
        };
        let players = within(
            ".players",
            list_edit(
                &level.players,
                &fields["players"],
                |player| player.origin,
                player,
            ),
        )?;
        let intro = within(
            ".intro",
            list_edit(
                &level.intro,
                &fields["intro"],
                |message| message.origin,
                message,
            ),
        )?;
        let settings = [
            (name != level.name).then_some(Edit::SetName(name)),
            (author != level.author).then_some(Edit::SetAuthor(author)),
            (rules != level.rules).then_some(Edit::SetRules(rules)),
        ];
        let lists = players
            .into_iter()
            .map(Edit::Players)
            .chain(intro.into_iter().map(Edit::Intro));
        for edit in settings.into_iter().flatten().chain(lists) {
            self.apply(edit);
        }
        Ok(())
    }

    fn resize(
        &mut self,
        Margins {
            left,
            top,
            right,
            bottom,
        }: Margins,
    ) -> Result<(), String> {
        let present = self.level.map.area();
        let area = Area {
            first: present.first.offset(-i32::from(left), -i32::from(top)),
            last: present.last.offset(right.into(), bottom.into()),
        };
        let sides = [
            area.last.x - area.first.x + 1,
            area.last.y - area.first.y + 1,
        ];
        if sides.iter().any(|side| !(1..=MAX_SIDE).contains(side)) {
            return Err(tr!(
                "edit-bad-size",
                width = sides[0],
                height = sides[1],
                limit = MAX_SIDE
            ));
        }
        if area != present {
            self.apply(Edit::reframe(&self.level, area));
        }
        Ok(())
    }

    fn carry(&mut self, call: &Call) -> Result<(), String> {
        let area = call.area()?;
        let orientation = call
            .value(6)
            .as_str()
            .map_or(Ok(Transform::IDENTITY), orientation)?;
        let region = Region::rectangle(area);
        let transform = orientation.placing(area, call.cell(4)?);
        let Cell { x, y } = transform.area(area).last;
        if !Area::LIMIT.contains(Cell::new(x, y)) {
            return Err(tr!("edit-cell-outside", x = x, y = y, limit = MAX_SIDE - 1));
        }
        if call.method() == "move" {
            let before = self.level.clone();
            self.apply(Edit::Carry {
                region: region.clone().into(),
                taken: Taken::ALL,
                transform,
            });
            self.apply(self.level.wires_following(&before, &region, transform));
        } else if let Some(clip) = self.level.clip(&region, Taken::ALL) {
            let copy = self.level.copying(&clip, Copying::WithinFile, transform);
            self.apply(copy.edit);
        }
        Ok(())
    }
}

fn orientation(name: &str) -> Result<Transform, String> {
    Ok(match name {
        "flip_x" => Transform::FLIP_ACROSS,
        "flip_y" => Transform::FLIP_DOWN,
        "clockwise" => Transform::CLOCKWISE,
        "anticlockwise" => Transform::ANTICLOCKWISE,
        _ => return Err(tr!("edit-bad-orientation")),
    })
}

fn list_edit<T: Clone + PartialEq>(
    old: &[T],
    tables: &Value,
    origin_of: impl Fn(&T) -> Origin,
    make: impl Fn(Origin, Placed) -> T,
) -> Result<Option<ListEdit<T>>, String> {
    let read = |(table, number): (&Value, usize)| {
        let placed: Placed = within(format_args!("[{number}]"), typed(table))?;
        let origin = placed
            .from
            .and_then(|at| old.get(at))
            .map_or_else(Origin::fresh, &origin_of);
        // Only one that has stayed in its place is the same object. The others keep their bytes as
        // copies.
        Ok(make(
            if placed.from == Some(number - 1) {
                origin
            } else {
                origin.copied()
            },
            placed,
        ))
    };
    let new = list(tables)?
        .iter()
        .zip(1..)
        .map(read)
        .collect::<Result<Vec<T>, String>>()?;
    Ok((new != old).then(|| {
        ListEdit::Splice(Splice {
            remove: old.iter().map(|item| origin_of(item).id).collect(),
            insert: new.into_iter().enumerate().collect(),
        })
    }))
}

impl Subject for Edited {
    fn ask(&self, call: &Call) -> Result<Value, String> {
        let level = &self.level;
        let cell = || Ok::<_, String>(Cell::new(call.get(0)?, call.get(1)?));
        Ok(match call.method() {
            "methods" => {
                let asking = ["get", "decorations", "actions", "group"].map(|name| (name, "ask"));
                let changing = [
                    "set",
                    "fill",
                    "line",
                    "rectangle",
                    "ellipse",
                    "replace",
                    "stack",
                    "set_actions",
                    "set_group",
                ];
                let moving =
                    ["resize", "turn", "move", "copy", "clear"].map(|name| (name, "moves"));
                asking
                    .into_iter()
                    .chain(changing.map(|name| (name, "change")))
                    .chain(moving)
                    .collect::<Value>()
            }
            "fields" => {
                let players = level.players.iter().enumerate();
                let players =
                    players.map(|(at, player)| json!({ "_from": at, "x": player.x, "y": player.y, "inventory": player.inventory }));
                let intro = level.intro.iter().enumerate().map(
                    |(at, message)| json!({ "_from": at, "x": message.x, "y": message.y, "text": message.text }),
                );
                let players = Value::from_iter(players);
                let intro = Value::from_iter(intro);
                json!({ "name": level.name, "author": level.author, "rules": level.rules, "players": players, "intro": intro })
            }
            "width" => json!(level.map.width()),
            "height" => json!(level.map.height()),
            "get" => json!(level.layer(call.layer(2)?).get(cell()?).exact_top()),
            "decorations" => json!(level.decoration.get(cell()?).exact_ids()),
            "actions" => level
                .data
                .get(cell()?)
                .iter()
                .flat_map(|trigger| &trigger.actions)
                .map(|action| self.action_table(&action.effect))
                .collect(),
            "group" => match level.data.get(cell()?).map(|trigger| trigger.group) {
                Some(Group::Switch { number, is_ready }) => {
                    json!({ "number": number, "ready": is_ready })
                }
                _ => Value::Null,
            },
            _ => return Err(call.unknown()),
        })
    }

    fn change(&mut self, call: &Call) -> Result<Value, String> {
        let dot = || call.cell(0).map(|cell| Shape::Line(cell, cell));
        match call.method() {
            "fields" => within("level", self.set_fields(call.value(0)))?,
            "set" => self.paint(call.brush(2)?, dot()?),
            "stack" => self.paint(
                Brush {
                    layer: Layer::Decoration,
                    id: call.get(2)?,
                    stacks: true,
                },
                dot()?,
            ),
            "fill" => self.paint(call.brush(2)?, Shape::Flood(call.cell(0)?)),
            "replace" => self.paint(call.brush(2)?, Shape::Alike(call.cell(0)?)),
            "line" => self.paint(call.brush(4)?, Shape::Line(call.cell(0)?, call.cell(2)?)),
            "rectangle" => self.paint(call.brush(4)?, Shape::Rectangle(call.area()?)),
            "ellipse" => self.paint(
                call.brush(4)?,
                Shape::Region(Arc::new(Region::ellipse(call.area()?))),
            ),
            "set_actions" | "set_group" => self.set_trigger(call)?,
            "resize" => self.resize(call.get(0)?)?,
            "turn" => self.apply(Edit::Reorient(
                self.level.as_a_whole(orientation(&call.get::<String>(0)?)?),
            )),
            "move" | "copy" => self.carry(call)?,
            "clear" => self.apply(Edit::Clear {
                region: Region::rectangle(call.area()?).into(),
                taken: Taken::ALL,
            }),
            _ => return Err(call.unknown()),
        }
        Ok(Value::Null)
    }

    fn finish(self: Box<Self>) -> Box<dyn AnyDocument> {
        let Self {
            mut document,
            level,
            mut edits,
        } = *self;
        if edits.len() > MOST_EDITS {
            let Level {
                name,
                author,
                rules,
                ..
            } = level.clone();
            edits = vec![
                Edit::Restore(level.contents().into()),
                Edit::SetName(name),
                Edit::SetAuthor(author),
                Edit::SetRules(rules),
            ];
        }
        if !edits.is_empty() {
            document.apply(String::new(), Edit::Group(edits));
        }
        Box::new(document)
    }
}
