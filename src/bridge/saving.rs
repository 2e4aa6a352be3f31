//! What the saved state of a game holds of a talk, a level or a chart, besides its fields.

use std::collections::BTreeMap;

use mlua::{AnyUserData, Lua, Table};
use serde::{Deserialize, Serialize};

use super::dialogue::Talk;
use crate::dialogue::model::condition::Value;
use crate::dialogue::playback::Occasion;
use crate::stage::extension::StageAccess;

#[derive(Serialize, Deserialize)]
struct Description {
    /// The function of the module that opens it.
    kind: String,
    path: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    place: Option<TalkPlace>,
}

/// How a talk came to its page. It has no ids, since those hold only for one reading of the file.
#[derive(Serialize, Deserialize)]
pub(super) struct TalkPlace {
    pub start: Option<String>,
    /// The text of each option that was taken, and its position in its list.
    pub choices: Vec<(String, usize)>,
    pub pages_turned: usize,
    pub values: BTreeMap<String, Value>,
    pub answers: Vec<(Occasion, Option<Value>)>,
    /// How long the page has been typing. `None` if it has not begun.
    pub seconds: Option<f64>,
}

fn read(text: &str) -> mlua::Result<Description> {
    serde_json::from_str(text).map_err(mlua::Error::external)
}

pub(super) fn bind(lua: &Lua, host: &Table) -> mlua::Result<()> {
    let describe = |_: &Lua, (kind, path, handle): (String, String, AnyUserData)| {
        let place = handle.borrow::<Talk>().ok().map(|talk| talk.place());
        serde_json::to_string(&Description { kind, path, place }).map_err(mlua::Error::external)
    };
    host.set("describe", lua.create_function(describe)?)?;
    let origin = |_: &Lua, text: String| read(&text).map(|it| (it.kind, it.path));
    host.set("origin_in", lua.create_function(origin)?)?;
    let resume = |_: &Lua, (handle, text): (AnyUserData, String)| {
        if let Some(place) = read(&text)?.place {
            handle.borrow_mut::<Talk>()?.resume(place);
        }
        Ok(())
    };
    host.set("resume", lua.create_function(resume)?)?;
    host.set(
        "save_objects_with",
        lua.create_function(StageAccess::save_objects_with)?,
    )
}
