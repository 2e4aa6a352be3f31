//! The `trowel` Lua module: dialogue, levels and charts for the scripts on the stage, as their tabs
//! have them now.

mod chart;
mod dialogue;
mod level;
mod saving;

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::Path;
use std::rc::Rc;

use mlua::Lua;

use crate::audio::encoder_silence_seconds;
use crate::document::{AnyDocument, disk};
use crate::stage::extension::{Extension, StageAccess};
use crate::{formats, tr};

const ZIP_MARK: &[u8] = b"PK";

/// What a script gets of one kind of document.
trait Content: Sized + 'static {
    /// `None` for a document of another kind.
    fn of(document: Box<dyn AnyDocument>) -> Option<Self>;

    /// For a package whose tab is open. The tab gives only the text of its document, and `saved`
    /// reads the package from the disk.
    fn complete(&mut self, _saved: impl FnOnce() -> Option<Self>) {}

    /// Once it has been read from `path`: gives the game any files that it holds.
    fn unpack(&self, _path: &str, _access: &StageAccess) {}

    /// Takes the place of `self` once the file has changed.
    fn replace(&mut self, newer: Self, _access: &StageAccess) {
        *self = newer;
    }
}

struct Loaded<T> {
    content: T,
    /// Of the file that was read, which in an exported game is not the one that the script names.
    path: String,
    /// Grows with each change.
    version: u64,
}

type Shared<T> = Rc<RefCell<Loaded<T>>>;

/// The files of one kind that scripts have asked for, each read once.
struct Shelf<T>(RefCell<HashMap<String, Shared<T>>>);

impl<T> Default for Shelf<T> {
    fn default() -> Self {
        Self(RefCell::default())
    }
}

impl<T: Content> Shelf<T> {
    fn open(bytes: Vec<u8>, path: &str, access: &StageAccess) -> Result<T, String> {
        // Without its side file or a project, neither of which a game would have.
        let opened = formats::contents_of(bytes, None).and_then(|contents| {
            let format = formats::detect(Path::new(path), &contents)?;
            Ok((format, (format.open)(contents)?))
        });
        let (format, mut document) = opened.map_err(|problem| format!("{path}: {problem}"))?;
        // A chart's info files are exported with it, so the game must hear here what it will there.
        if let Some(file) = access.on_disk(path) {
            document.finish_import(&file);
            document.locate(&file);
        }
        T::of(document).ok_or_else(|| tr!("bridge-wrong-kind", path = path, kind = format.name()))
    }

    fn read(path: &str, access: &StageAccess) -> Result<T, String> {
        access.unwatched(|| {
            let mut content = Self::open(access.read(path)?, path, access)?;
            content.complete(|| {
                let bytes = disk::read_bytes(&access.on_disk(path)?).ok();
                Self::open(
                    bytes.filter(|bytes| bytes.starts_with(ZIP_MARK))?,
                    path,
                    access,
                )
                .ok()
            });
            content.unpack(&access.key(path), access);
            Ok(content)
        })
    }

    fn get(&self, path: &str, access: &StageAccess) -> Result<Shared<T>, String> {
        let path = &source_or_export(path, access);
        let key = access.key(path);
        if !self.0.borrow().contains_key(&key) {
            let loaded = Loaded {
                content: Self::read(path, access)?,
                path: key.clone(),
                version: 1,
            };
            self.0
                .borrow_mut()
                .insert(key.clone(), Rc::new(loaded.into()));
        }
        Ok(self.0.borrow()[&key].clone())
    }

    /// One that cannot be read now, perhaps half written, stays as it was.
    fn reload(&self, key: &str, access: &StageAccess) {
        let Some(shared) = self.0.borrow().get(key).cloned() else {
            return;
        };
        match Self::read(key, access) {
            Ok(newer) => {
                let loaded = &mut *shared.borrow_mut();
                access.unwatched(|| loaded.content.replace(newer, access));
                loaded.version += 1;
            }
            Err(cause) => access.warn(&cause),
        }
    }
}

/// In an exported game, the name of a source leads to what was built from it. Export cannot rewrite
/// a name that a script puts together, such as `language .. "/intro.mortar"`.
fn source_or_export(path: &str, access: &StageAccess) -> String {
    let Some((stem, extension)) = path.rsplit_once('.').filter(|_| !access.exists(path)) else {
        return path.to_owned();
    };
    let exported_as: &[&str] = match extension {
        "mortar" => &["mortared"],
        "json" | "pec" | "pez" => &["pez", "json"],
        _ => &[],
    };
    let mut exports = exported_as
        .iter()
        .map(|extension| format!("{stem}.{extension}"));
    exports
        .find(|export| access.exists(export))
        .unwrap_or(path.to_owned())
}

#[derive(Default)]
struct Bridge {
    dialogues: Rc<Shelf<dialogue::Story>>,
    levels: Rc<Shelf<level::Ground>>,
    charts: Rc<Shelf<chart::Music>>,
}

/// For [`crate::stage::Setup::extension`].
pub fn extension() -> Option<Box<dyn Extension>> {
    Some(Box::<Bridge>::default())
}

/// A refusal is a second result, which `module.lua` raises at the script's own line.
fn answer<T>(outcome: Result<T, String>) -> mlua::Result<(Option<T>, Option<String>)> {
    Ok(outcome.map_or_else(|refusal| (None, Some(refusal)), |value| (Some(value), None)))
}

impl Extension for Bridge {
    fn install(&self, lua: &Lua, access: &StageAccess) -> mlua::Result<()> {
        let host = lua.create_table()?;
        let (shelf, stage) = (self.dialogues.clone(), access.clone());
        let open =
            move |_: &Lua, path: String| answer(shelf.get(&path, &stage).map(dialogue::Talk::new));
        host.set("dialogue", lua.create_function(open)?)?;
        let (shelf, stage) = (self.levels.clone(), access.clone());
        let open = move |_: &Lua, path: String| {
            answer(
                shelf
                    .get(&path, &stage)
                    .map(|shared| level::Handle(shared, stage.clone())),
            )
        };
        host.set("level", lua.create_function(open)?)?;
        let (shelf, stage) = (self.charts.clone(), access.clone());
        host.set(
            "chart",
            lua.create_function(move |_, path: String| {
                answer(shelf.get(&path, &stage).map(chart::Handle))
            })?,
        )?;
        let stage = access.clone();
        let silence = move |_: &Lua, path: String| {
            let song = stage.unwatched(|| stage.read(&path)).unwrap_or_default();
            Ok(encoder_silence_seconds(&song))
        };
        host.set("encoder_silence", lua.create_function(silence)?)?;
        let stage = access.clone();
        let lead = move |_: &Lua, (sound, seconds_in, step): (i64, f64, Option<f64>)| {
            stage.lead_song(sound, seconds_in, step);
            Ok(())
        };
        host.set("lead_song", lua.create_function(lead)?)?;
        host.set("warn", {
            let stage = access.clone();
            lua.create_function(move |_, name: String| {
                stage.warn(&tr!("bridge-no-function", name = name));
                Ok(())
            })?
        })?;
        saving::bind(lua, &host)?;
        host.set("once", StageAccess::once(lua)?)?;
        StageAccess::run_own(lua, include_str!("module.lua"), host)
    }

    fn reload(&self, key: &str, access: &StageAccess) {
        self.dialogues.reload(key, access);
        self.levels.reload(key, access);
        self.charts.reload(key, access);
    }
}
