//! A resource pack in Phira's format: a zip or a folder with pictures of notes and hit effects, and
//! perhaps hit sounds.

mod info;

use std::path::Path;
use std::sync::Arc;

pub use self::info::{PackColour, PackInfo, PackStyle};
use super::assets::Assets;
use super::model::archive::{Archive, is_zip};
use super::model::{NoteKind, Package};
use super::pictures::{MOST_BYTES, Picture, Purpose};
use crate::audio::Song;
use crate::document::job::Cancellation;
use crate::document::{Place, Problem, disk, stored};
use crate::tr;

const INFO_FILE: &str = "info.yml";
/// In the order of [`Part::index`].
const PICTURE_FILES: [&str; Part::COUNT] = [
    "click.png",
    "click_mh.png",
    "hold.png",
    "hold_mh.png",
    "drag.png",
    "drag_mh.png",
    "flick.png",
    "flick_mh.png",
    "hit_fx.png",
];
/// In the order of [`super::assets::BUILT_IN_SOUNDS`].
const HIT_SOUND_NAMES: [&str; 3] = ["click", "drag", "flick"];
/// Of several files for one sound, the first counts.
const SOUND_EXTENSIONS: [&str; 3] = ["ogg", "wav", "mp3"];

/// One of a pack's pictures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Note { kind: NoteKind, is_multi_hit: bool },
    HitEffect,
}

impl Part {
    pub const COUNT: usize = 9;

    /// Below [`Self::COUNT`].
    pub fn index(self) -> usize {
        let Self::Note { kind, is_multi_hit } = self else {
            return Self::COUNT - 1;
        };
        let pair = match kind {
            NoteKind::Tap | NoteKind::Unknown(_) => 0,
            NoteKind::Hold => 1,
            NoteKind::Drag => 2,
            NoteKind::Flick => 3,
        };
        2 * pair + usize::from(is_multi_hit)
    }
}

pub struct ResourcePack {
    pub info: PackInfo,
    pub style: PackStyle,
    pictures: Vec<Picture>,
    hit_sounds: Vec<Option<Arc<Song>>>,
    ending: Option<Arc<Song>>,
}

impl ResourcePack {
    /// Blocks, so call it in a job. A pack is used whole or not at all, and the problem says which
    /// of its files is to blame.
    pub fn read(path: &Path, cancellation: &Cancellation) -> Result<Self, Problem> {
        let read = files_at(path).and_then(|files| Self::from_files(&files, cancellation));
        read.map_err(|cause| {
            let pack = path.display().to_string();
            let message = tr!("pack-unusable", pack = pack, cause = cause);
            Problem::warning("pack-unusable", Place::WholeFile, message)
        })
    }

    /// The one that the settings name, for the command line.
    pub(crate) fn of_this_user() -> Result<Option<Arc<Self>>, Problem> {
        let read = |path: &Path| Self::read(path, &Cancellation::default()).map(Arc::new);
        let chosen = stored::settings_of_this_user().resource_pack;
        chosen.as_deref().map(read).transpose()
    }

    fn from_files(files: &Assets, cancellation: &Cancellation) -> Result<Self, String> {
        let required = std::iter::once(INFO_FILE).chain(PICTURE_FILES);
        let missing: Vec<&str> = required.filter(|name| !files.has(name)).collect();
        if !missing.is_empty() {
            return Err(tr!("pack-lacks", files = missing.join(", ")));
        }
        let yaml = files.read_text(INFO_FILE).map_err(message_of)?.text;
        let (info, style) = info::parse(&yaml).map_err(|cause| format!("{INFO_FILE}: {cause}"))?;
        let picture = |name| {
            let room = MOST_BYTES / Part::COUNT;
            Picture::read(files, name, Purpose::Texture, room, cancellation).map_err(message_of)
        };
        let sound = |name| read_sound(files, name, cancellation).map_err(message_of);
        let pack = Self {
            info,
            style,
            pictures: PICTURE_FILES
                .into_iter()
                .map(picture)
                .collect::<Result<_, _>>()?,
            hit_sounds: HIT_SOUND_NAMES
                .into_iter()
                .map(sound)
                .collect::<Result<_, _>>()?,
            ending: sound("ending")?,
        };
        pack.require_hold_bodies()?;
        Ok(pack)
    }

    fn require_hold_bodies(&self) -> Result<(), String> {
        for (is_multi_hit, key) in [(false, "holdAtlas"), (true, "holdAtlasMH")] {
            let kind = NoteKind::Hold;
            let part = Part::Note { kind, is_multi_hit };
            let [_, height] = self.picture(part).size;
            let [tail, head] = self.hold_caps(is_multi_hit);
            if tail.saturating_add(head) >= height {
                let file = PICTURE_FILES[part.index()];
                return Err(tr!(
                    "pack-bad-caps",
                    key = key,
                    file = file,
                    height = height
                ));
            }
        }
        Ok(())
    }

    pub fn picture(&self, part: Part) -> &Picture {
        &self.pictures[part.index()]
    }

    /// The heights of a hold's tail and its head, in the pixels of its file.
    pub(crate) fn hold_caps(&self, is_multi_hit: bool) -> [u32; 2] {
        if is_multi_hit {
            self.info.multi_hit_hold_caps
        } else {
            self.info.hold_caps
        }
    }

    /// How much wider than others the notes are that are hit together. Their pictures have a glow
    /// round them, and the taps' pictures set its width for every kind.
    pub(crate) fn multi_hit_widening(&self) -> f64 {
        let [single, multiple] = [false, true].map(|is_multi_hit| {
            let kind = NoteKind::Tap;
            let [width, _] = self.picture(Part::Note { kind, is_multi_hit }).size;
            f64::from(width)
        });
        multiple / single
    }

    /// `index` counts into [`super::assets::BUILT_IN_SOUNDS`].
    pub fn hit_sound(&self, index: usize) -> Option<&Arc<Song>> {
        self.hit_sounds.get(index)?.as_ref()
    }

    /// What is heard with the result of a play.
    pub fn ending(&self) -> Option<&Arc<Song>> {
        self.ending.as_ref()
    }
}

fn message_of(problem: Problem) -> String {
    problem.message
}

fn files_at(path: &Path) -> Result<Assets, String> {
    if path.is_dir() {
        return Ok(Assets::Folder(disk::resolve(path)));
    }
    let bytes = disk::read_bytes(path).map_err(message_of)?;
    if !is_zip(&bytes) {
        return Err(tr!("pack-not-a-zip"));
    }
    let archive = Archive::open(bytes.into()).map_err(message_of)?;
    Ok(Assets::Package(Arc::new(Package {
        archive: Some(Arc::new(archive)),
        ..Package::default()
    })))
}

fn read_sound(
    files: &Assets,
    stem: &str,
    cancellation: &Cancellation,
) -> Result<Option<Arc<Song>>, Problem> {
    let names = SOUND_EXTENSIONS.map(|extension| format!("{stem}.{extension}"));
    let decode = |name: &String| Song::decode(name, &files.read(name)?, cancellation).map(Arc::new);
    let found = names.iter().find(|name| files.has(name));
    found.map(decode).transpose()
}
