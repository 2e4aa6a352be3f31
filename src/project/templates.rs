//! What a new project begins with.

use std::io;
use std::path::{Path, PathBuf};

use crate::document::disk;
use crate::document::project::FORMAT_KEY;
use crate::tr;

pub struct Template {
    /// The Fluent key `template-<id>` is its name.
    pub id: &'static str,
    /// The lines of the project file after the first.
    settings: &'static str,
    folder: &'static str,
    files: &'static [(&'static str, &'static [u8])],
}

macro_rules! files {
    ($($folder:literal: [$($path:literal $(as $name:literal)?),+]),+) => {
        &[$($((files!(@name $path $($name)?), include_bytes!(concat!("../../assets/", $folder, "/", $path)))),+),+]
    };
    (@name $path:literal $name:literal) => { $name };
    (@name $path:literal) => { $path };
}

/// The showcase.
pub static GAME: Template = Template {
    id: "game",
    settings: ",\n  \"start_scene\": \"yard.scene\"",
    folder: "",
    files: files!(
        "showcase": ["yard.scene", "levels/yard.json", "dialogue/keeper.mortar", "music/dance.json"],
        "showcase": ["scripts/yard.lua", "scripts/hero.lua", "scripts/keeper.lua", "scripts/dancers.lua"],
        "samples/script": ["art/hero.png", "art/tiles.png", "sounds/coin.wav", "sounds/hurt.wav"],
        "samples/chart": ["first-light.ogg" as "music/first-light.ogg"]
    ),
};

/// A game of nothing but Lua and a scene.
pub static LUA_GAME: Template = Template {
    id: "lua-game",
    settings: ",\n  \"start_scene\": \"main.scene\"",
    folder: "",
    files: files!(
        "starter-game": ["main.scene", "scripts/player.lua", "scripts/spawner.lua", "scripts/slime.lua", "scripts/stone.lua"],
        "starter-game": ["scripts/coin.lua", "scripts/game_over.lua", "scripts/round.lua", "scripts/sounds.lua"],
        "samples/script": ["art/hero.png", "art/tiles.png", "sounds/jump.wav", "sounds/coin.wav", "sounds/hurt.wav"]
    ),
};

pub static TEMPLATES: [&Template; 6] = [
    &GAME,
    &LUA_GAME,
    &Template {
        id: "empty",
        settings: "",
        folder: "",
        files: &[],
    },
    &Template {
        id: "dialogue",
        settings: ",\n  \"locales\": [\"en\", \"zh-Hans\"],\n  \"source_locale\": \"en\"",
        folder: "dialogue",
        files: crate::dialogue::ui::KIND.sample,
    },
    &Template {
        id: "levels",
        settings: "",
        folder: "levels",
        files: crate::level::SAMPLES,
    },
    &Template {
        id: "charts",
        settings: "",
        folder: "first-light",
        files: crate::chart::ui::KIND.sample,
    },
];

impl Template {
    pub fn name(&self) -> String {
        tr!(&format!("template-{}", self.id))
    }

    /// Gives the project file, which is in a new folder of its name unless the one that was chosen
    /// is empty.
    pub fn create(&self, chosen: &Path) -> io::Result<PathBuf> {
        let is_free = |folder: &Path| {
            folder
                .read_dir()
                .map_or(!folder.exists(), |mut entries| entries.next().is_none())
        };
        let folders = [
            chosen.parent().unwrap_or(chosen).to_owned(),
            chosen.with_extension(""),
        ];
        let taken = || {
            io::Error::other(tr!(
                "template-folder-taken",
                folder = chosen.with_extension("").display().to_string()
            ))
        };
        // An empty project is also how a folder of existing work becomes one.
        let folder = folders
            .into_iter()
            .find(|folder| is_free(folder) || self.files.is_empty() && !chosen.exists())
            .ok_or_else(taken)?;
        let (file, text) = (
            folder.join(chosen.file_name().unwrap_or_default()),
            format!("{{\n  \"{FORMAT_KEY}\": 1{}\n}}\n", self.settings),
        );
        let files = self
            .files
            .iter()
            .map(|(name, bytes)| (folder.join(self.folder).join(name), *bytes));
        for (path, bytes) in files.chain([(file.clone(), text.as_bytes())]) {
            path.parent().map(std::fs::create_dir_all).transpose()?;
            disk::replace(&path, bytes)?;
        }
        Ok(file)
    }
}
