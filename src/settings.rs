//! What Trowel keeps for one user, outside their files.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::i18n::Language;

/// What the window needs from the machine it runs on.
#[derive(Clone, Debug)]
pub struct Environment {
    /// Holds the settings, the last layout, recovery data and copies of the samples.
    pub state_folder: PathBuf,
    /// The `trowel` binary, which also serves as the stage process.
    pub executable: PathBuf,
    pub uses_native_dialogs: bool,
    pub uses_sound_device: bool,
    pub system_language: Language,
    /// Where the system keeps Hunspell dictionaries.
    pub dictionary_folders: Vec<PathBuf>,
    /// Follows the settings.
    pub sound: SoundSettings,
    /// Follows the settings.
    pub ffmpeg: Option<PathBuf>,
    /// Follows the settings.
    pub resource_pack: Option<PathBuf>,
    /// Follows the settings.
    pub external_editor: Option<PathBuf>,
}

/// The one folder that the window and the command line keep this user's state in.
pub fn state_folder() -> std::io::Result<PathBuf> {
    std::env::var_os("TROWEL_HOME")
        .map(PathBuf::from)
        .or_else(|| {
            Some(
                directories::ProjectDirs::from("", "", "Trowel")?
                    .data_local_dir()
                    .to_owned(),
            )
        })
        .ok_or_else(|| std::io::Error::other(crate::tr!("state-folder-unknown")))
}

/// Those of `DICPATH`, the user's, the system's, and those that come with LibreOffice on Windows.
fn dictionary_folders() -> Vec<PathBuf> {
    let named = std::env::var_os("DICPATH");
    let mut folders: Vec<PathBuf> = named.iter().flat_map(std::env::split_paths).collect();
    if let Some(user) = directories::BaseDirs::new() {
        folders.push(user.data_dir().join("hunspell"));
        folders.push(user.home_dir().join("Library/Spelling"));
    }
    let system = [
        "/usr/share/hunspell",
        "/usr/local/share/hunspell",
        "/usr/share/myspell",
        "/Library/Spelling",
    ];
    folders.extend(system.map(PathBuf::from));
    let extensions = std::env::var_os("ProgramFiles").and_then(|programs| {
        PathBuf::from(programs)
            .join("LibreOffice/share/extensions")
            .read_dir()
            .ok()
    });
    folders.extend(
        extensions
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| entry.path()),
    );
    folders
}

impl Environment {
    pub fn of_this_user() -> std::io::Result<Self> {
        Ok(Self {
            uses_native_dialogs: true,
            uses_sound_device: true,
            system_language: Language::of_system(),
            dictionary_folders: dictionary_folders(),
            ..Self::isolated(state_folder()?, std::env::current_exe()?)
        })
    }

    /// The same on every machine: in English, silent, and with Trowel's own file dialog.
    pub fn isolated(state_folder: PathBuf, executable: PathBuf) -> Self {
        Self {
            state_folder,
            executable,
            uses_native_dialogs: false,
            uses_sound_device: false,
            system_language: Language::English,
            dictionary_folders: Vec::new(),
            sound: SoundSettings::default(),
            ffmpeg: None,
            resource_pack: None,
            external_editor: None,
        }
    }
}

/// The content of `settings.json`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub theme: ThemeChoice,
    /// Of the whole interface, in steps of a tenth from its natural size.
    pub scale_steps: i8,
    /// A tag such as `zh-CN`. With none, or one that Trowel does not have, the system's language
    /// counts.
    pub language: Option<String>,
    pub sound: SoundSettings,
    pub shortcuts: Rebindings,
    /// The program, or a folder that has it. With none, `PATH` is searched.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ffmpeg: Option<PathBuf>,
    /// A zip or a folder with the art and sounds for charts. With none, Trowel's own are used.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub resource_pack: Option<PathBuf>,
    #[serde(skip_serializing_if = "CodeSettings::is_default")]
    pub code: CodeSettings,
    /// The program for Open in External Editor. With none, Trowel looks for one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub external_editor: Option<PathBuf>,
}

/// By a command's id, the shortcuts that take the place of its own.
pub type Rebindings = BTreeMap<String, Vec<String>>;

impl Settings {
    pub const FILE_NAME: &str = "settings.json";
    /// The newest that this Trowel reads.
    pub const FORMAT_VERSION: u32 = 3;
    pub const SCALE_STEPS: RangeInclusive<i8> = -4..=15;

    /// The oldest format that holds these settings. An older Trowel would drop those that it does not
    /// know, so it is made to leave a file that has one alone.
    pub fn format_version(&self) -> u32 {
        if !self.code.is_default() || self.external_editor.is_some() {
            3
        } else if self.ffmpeg.is_some() || self.resource_pack.is_some() {
            2
        } else {
            1
        }
    }

    pub fn scale(&self) -> f32 {
        1.0 + 0.1
            * f32::from(
                self.scale_steps
                    .clamp(*Self::SCALE_STEPS.start(), *Self::SCALE_STEPS.end()),
            )
    }

    pub fn change_scale(&mut self, steps: i8) {
        let (least, most) = Self::SCALE_STEPS.into_inner();
        self.scale_steps = self.scale_steps.saturating_add(steps).clamp(least, most);
    }

    pub fn chosen_language(&self) -> Option<Language> {
        self.language.as_deref().and_then(Language::tagged)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ThemeChoice {
    #[default]
    System,
    Dark,
    Light,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SoundSettings {
    /// The system's id for it. With none, or while that one is unplugged, the default device plays.
    pub device: Option<String>,
    /// How much later than it is mixed a sound is heard.
    pub latency_ms: i32,
}

impl SoundSettings {
    pub const LATENCIES_MS: RangeInclusive<i32> = -200..=400;

    pub fn latency_seconds(&self) -> f64 {
        f64::from(
            self.latency_ms
                .clamp(*Self::LATENCIES_MS.start(), *Self::LATENCIES_MS.end()),
        ) / 1000.0
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct CodeSettings {
    /// In points.
    pub font_size: u8,
    /// How many columns a level of indentation takes, and so a tab.
    pub indent_width: u8,
    pub indents_with_tabs: bool,
    /// A file that is indented already keeps its own way.
    pub follows_files_indentation: bool,
    pub wraps: bool,
    /// Brackets, quotes and blocks are closed as they are opened.
    pub closes_pairs: bool,
}

impl Default for CodeSettings {
    fn default() -> Self {
        Self {
            font_size: 13,
            indent_width: 4,
            indents_with_tabs: false,
            follows_files_indentation: true,
            wraps: false,
            closes_pairs: true,
        }
    }
}

impl CodeSettings {
    pub const FONT_SIZES: RangeInclusive<u8> = 9..=32;
    pub const INDENT_WIDTHS: RangeInclusive<u8> = 1..=8;

    fn is_default(&self) -> bool {
        *self == Self::default()
    }

    pub fn font_points(&self) -> f32 {
        let (least, most) = Self::FONT_SIZES.into_inner();
        self.font_size.clamp(least, most).into()
    }

    pub fn indent_columns(&self) -> usize {
        let (least, most) = Self::INDENT_WIDTHS.into_inner();
        self.indent_width.clamp(least, most).into()
    }

    /// One level of indentation.
    pub fn indent_unit(&self) -> String {
        if self.indents_with_tabs {
            "\t".to_owned()
        } else {
            " ".repeat(self.indent_columns())
        }
    }
}
