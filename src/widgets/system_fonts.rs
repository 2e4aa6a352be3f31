//! The machine's own fonts, for scripts that the shipped ones lack. The window gets these from
//! eframe; this is for pictures that are drawn without one.

use std::path::{Path, PathBuf};
use std::sync::{LazyLock, OnceLock};

use egui::epaint::text::{
    FallbackRequest, FontData, FontDefinitions, FontFamily, FontInsert, Fonts, TextOptions,
};
use walkdir::WalkDir;

use crate::document::disk;
use crate::document::job::guarded;

struct InstalledFont {
    path: PathBuf,
    /// In order. They are read when the fonts before this one first lack something.
    characters: OnceLock<Vec<char>>,
}

/// Plain sans-serif faces come first.
static INSTALLED: LazyLock<Vec<InstalledFont>> = LazyLock::new(|| {
    let windows = std::env::var_os("WINDIR").map(|folder| Path::new(&folder).join("Fonts"));
    let of_user = directories::UserDirs::new().and_then(|user| Some(user.font_dir()?.to_owned()));
    let shared = [
        "/usr/share/fonts",
        "/usr/local/share/fonts",
        "/System/Library/Fonts",
        "/Library/Fonts",
    ];
    let folders = shared
        .map(PathBuf::from)
        .into_iter()
        .chain(windows)
        .chain(of_user);
    let files = folders
        .flat_map(WalkDir::new)
        .flatten()
        .map(walkdir::DirEntry::into_path);
    let mut paths =
        Vec::from_iter(files.filter(|path| disk::path_has_extension(path, &["ttf", "otf", "ttc"])));
    paths.sort_by_cached_key(|path| {
        let name = disk::file_name(path).to_lowercase();
        let styles = [
            "bold",
            "italic",
            "oblique",
            "light",
            "thin",
            "mono",
            "serif",
            "condensed",
        ];
        (
            styles.iter().filter(|style| name.contains(**style)).count(),
            name,
        )
    });
    let unread = paths.into_iter().map(|path| InstalledFont {
        path,
        characters: OnceLock::new(),
    });
    unread.collect()
});

impl InstalledFont {
    fn data(&self) -> Option<FontData> {
        disk::read_bytes(&self.path).ok().map(FontData::from_owned)
    }

    fn has(&self, character: char) -> bool {
        let read = || {
            let (mut definitions, family) = (FontDefinitions::empty(), FontFamily::Proportional);
            definitions
                .font_data
                .insert(String::new(), self.data()?.into());
            definitions
                .families
                .insert(family.clone(), vec![String::new()]);
            let mut fonts = Fonts::new(TextOptions::default(), definitions);
            Some(
                fonts
                    .with_pixels_per_point(1.0)
                    .characters(&family)
                    .keys()
                    .copied()
                    .collect(),
            )
        };
        let characters = self
            .characters
            .get_or_init(|| guarded(read).ok().flatten().unwrap_or_default());
        characters.binary_search(&character).is_ok()
    }
}

pub(super) fn font_for(request: &FallbackRequest) -> Option<FontInsert> {
    let character = request.cluster.chars().next()?;
    let font = INSTALLED.iter().find(|font| font.has(character))?;
    Some(FontInsert::new(
        &font.path.to_string_lossy(),
        font.data()?,
        Vec::new(),
    ))
}
