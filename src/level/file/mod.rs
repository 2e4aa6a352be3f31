//! A level's JSON file, and the side file that holds its rules and its intended solution.

mod grid;
mod wiring;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use self::wiring::ListOrNull;
use super::model::rules::Rules;
use super::model::{Area, Clip, Level, Message, Move, Player};
use crate::document::json::{Field, FromJson, JsonFile, Old, ToJson, UnknownKeys, Writer};
use crate::document::stored::{self, ReadError};
use crate::document::{ObjectId, Problem, Source};
use crate::json_object;

/// Version 2 adds the intended solution, which a release that knows only version 1 would drop.
const SIDE_VERSION: u32 = 2;

json_object!(Player { "x" => x: required, "y" => y: required, "inventory" => inventory: optional(None) });
json_object!(Message { "x" => x: required, "y" => y: required, "text" => text: standard(String::new()) });

pub(super) fn parse(source: Source) -> Result<Level, Problem> {
    let (mut name, mut author, mut map, mut decoration, mut data, mut players, mut intro) =
        Default::default();
    let (file, _) = JsonFile::read_with(source, |reader| {
        reader.object(|reader, key| {
            match key {
                "levelname" => name = FromJson::read(reader)?,
                "levelauthor" => author = FromJson::read(reader)?,
                "map" => map = FromJson::read(reader)?,
                "decoration" => decoration = FromJson::read(reader)?,
                "data" => data = FromJson::read(reader)?,
                "players" => players = Option::read(reader)?.unwrap_or_default(),
                "intro" => intro = Option::read(reader)?.unwrap_or_default(),
                _ => {}
            }
            Ok(())
        })
    })?;
    let mut level = Level {
        file,
        name,
        author,
        map,
        decoration,
        data,
        players,
        intro,
        fields: Arc::default(),
        source_id: ObjectId::fresh(),
        rules: Rules::default(),
        project_rules: Rules::default(),
        has_own_rules: false,
        intended: Arc::default(),
        reframing: Default::default(),
    };
    level.link_fields();
    Ok(level)
}

impl ToJson for Level {
    fn write(&self, out: &mut Writer, old: Option<Old>) {
        let data = self.numbered_data();
        let players = ListOrNull(&self.players);
        let intro = ListOrNull(&self.intro);
        let fields = [
            Field::standard("levelauthor", &self.author, self.author.is_none()),
            Field::standard("levelname", &self.name, self.name.is_none()),
            Field::standard("map", &self.map, self.map.height() == 0),
            Field::standard(
                "decoration",
                &self.decoration,
                self.decoration.height() == 0,
            ),
            Field::standard("data", &data, data.height() == 0),
            Field::standard("players", &players, self.players.is_empty()),
            Field::standard("intro", &intro, self.intro.is_empty()),
        ];
        out.object_in_place(old, &fields);
    }
}

impl Clip {
    /// What a copy for another level has to carry. `file` is that of the level that this was taken
    /// from.
    pub(crate) fn unknown_keys(&self, file: &JsonFile) -> UnknownKeys {
        let contents = &self.contents;
        let triggers = contents
            .data
            .spilled_in(Area::LIMIT)
            .map(|(_, trigger)| trigger as &dyn ToJson);
        file.unknown_keys(triggers.chain([&contents.players as &dyn ToJson, &contents.intro]))
    }
}

#[derive(Serialize, Deserialize)]
struct SideFile {
    /// `None` if the level follows its project.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    rules: Option<Rules>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    intended: Arc<Vec<Move>>,
}

pub(super) fn read_side(level: &mut Level, bytes: &[u8]) -> Result<(), ReadError> {
    let side: SideFile = stored::parse(bytes, SIDE_VERSION)?;
    level.rules = side.rules.unwrap_or(level.project_rules);
    level.has_own_rules = side.rules.is_some();
    level.intended = side.intended;
    Ok(())
}

/// `None` if the level has the project's rules and no intended solution, and so needs no side file.
pub(super) fn write_side(level: &Level) -> Option<Vec<u8>> {
    let side = SideFile {
        rules: Some(level.rules).filter(|&rules| rules != level.project_rules),
        intended: level.intended.clone(),
    };
    if side.rules.is_none() && side.intended.is_empty() {
        return None;
    }
    let has_only_rules = side.intended.is_empty();
    stored::to_bytes(if has_only_rules { 1 } else { SIDE_VERSION }, &side).ok()
}
