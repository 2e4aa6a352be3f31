//! What the preview makes of an action. Only the game knows what one does, so this goes by its name
//! and arguments.

use std::path::{Path, PathBuf};

use crate::dialogue::model::condition::{Argument, Call, Value};
use crate::document::disk;
use crate::document::project::Project;

pub(crate) const SOUND_EXTENSIONS: [&str; 4] = ["ogg", "wav", "mp3", "flac"];
const SOUND_WORDS: [&str; 6] = ["sound", "sfx", "audio", "music", "bgm", "voice"];
const COLOURS: [(&str, u32); 13] = [
    ("black", 0x000000),
    ("white", 0xffffff),
    ("gray", 0x808080),
    ("grey", 0x808080),
    ("red", 0xff0000),
    ("orange", 0xffa500),
    ("yellow", 0xffff00),
    ("green", 0x008000),
    ("cyan", 0x00ffff),
    ("blue", 0x0000ff),
    ("purple", 0x800080),
    ("pink", 0xffc0cb),
    ("brown", 0xa52a2a),
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Effect {
    /// Red, green and blue.
    Colour([u8; 3]),
    /// Plays the file that the script names. The name may be empty.
    Sound(String),
}

impl Effect {
    pub fn of(action: &Call) -> Option<Self> {
        let name = action.name.to_lowercase();
        let is_about_colour =
            name.contains("color") || name.contains("colour") || name.contains("tint");
        let mut texts = action
            .arguments
            .iter()
            .filter_map(|argument| match argument {
                Argument::Value(Value::Text(text)) | Argument::Name(text) => Some(text),
                _ => None,
            });
        let as_colour =
            |text: &String| colour(text).filter(|_| is_about_colour || text.starts_with('#'));
        if let Some([_, red, green, blue]) = texts.clone().find_map(as_colour).map(u32::to_be_bytes)
        {
            return Some(Self::Colour([red, green, blue]));
        }
        let is_about_sound =
            SOUND_WORDS.iter().any(|word| name.contains(word)) && !name.contains("stop");
        let file = texts.clone().find(|text| is_sound_file(text)).cloned();
        file.or_else(|| is_about_sound.then(|| texts.next().cloned().unwrap_or_default()))
            .map(Self::Sound)
    }
}

fn colour(text: &str) -> Option<u32> {
    let digits = text.strip_prefix('#').unwrap_or(text);
    let named = COLOURS
        .iter()
        .find(|(name, _)| name.eq_ignore_ascii_case(text))
        .map(|(_, colour)| *colour);
    let number = u32::from_str_radix(digits, 16)
        .ok()
        .filter(|_| !digits.starts_with('+'));
    named.or(match (digits.len(), number) {
        (3, Some(short)) => {
            Some((short >> 8) * 0x110000 + (short >> 4 & 15) * 0x1100 + (short & 15) * 0x11)
        }
        (6, Some(colour)) => Some(colour),
        (8, Some(with_alpha)) => Some(with_alpha >> 8),
        _ => None,
    })
}

pub(crate) fn is_sound_file(name: &str) -> bool {
    disk::has_extension(name, &SOUND_EXTENSIONS)
}

/// Where a script's sounds are looked for: its own folder, the `assets` in that, and the asset root
/// of its project. A script is somebody else's text, so no name or link in it leads anywhere else.
pub(crate) struct SoundFolders {
    folder: Option<PathBuf>,
    asset_root: Option<PathBuf>,
}

impl SoundFolders {
    pub fn of(script: &Path) -> Self {
        Self {
            folder: disk::resolve(script).parent().map(Path::to_owned),
            asset_root: Project::around(script).map(|project| project.asset_root()),
        }
    }

    pub fn find(&self, name: &str) -> Option<PathBuf> {
        let folder = self.folder.as_ref()?;
        disk::file_within(folder, name)
            .or_else(|| disk::file_within(folder, &format!("assets/{name}")))
            .or_else(|| disk::file_within(self.asset_root.as_ref()?, name))
    }

    /// What the script must call this file. `None` if no name would find it.
    pub fn name_of(&self, sound: &Path) -> Option<String> {
        let sound = disk::resolve(sound);
        let folder = self.folder.clone()?;
        let bases = [folder.join("assets"), folder].into_iter();
        let names = bases.chain(self.asset_root.clone()).filter_map(|base| {
            let below = sound.strip_prefix(base).ok()?.to_str()?;
            Some(below.replace(std::path::MAIN_SEPARATOR, "/"))
        });
        names
            .into_iter()
            .find(|name| self.find(name).as_ref() == Some(&sound))
    }
}

/// The file of the sound that a script names.
pub fn sound_file(script: &Path, name: &str) -> Option<PathBuf> {
    SoundFolders::of(script).find(name)
}
