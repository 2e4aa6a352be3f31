//! The files that a chart names: its song, background, textures, fonts and hit sounds.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::edit::Edit;
use super::model::{Chart, Lane, LineSettings, Property};
use super::package::Package;
use crate::document::{Companion, ObjectId, Place, Problem, disk};
use crate::tr;

/// Players have these themselves.
pub const BUILT_IN_SOUNDS: [&str; 3] = ["tap.mp3", "drag.mp3", "flick.mp3"];

/// Where a chart's files are. Cheap to make and to send to a job; what was read stays good while it compares equal.
#[derive(Clone, Debug)]
pub enum Assets {
    Package(Arc<Package>),
    Folder(PathBuf),
    /// An untitled chart has no folder yet.
    Nowhere,
}

impl PartialEq for Assets {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Package(own), Self::Package(other)) => Arc::ptr_eq(own, other),
            (Self::Folder(own), Self::Folder(other)) => own == other,
            (Self::Nowhere, Self::Nowhere) => true,
            _ => false,
        }
    }
}

fn refusal(code: &'static str, name: &str) -> Problem {
    Problem::error(code, Place::WholeFile, tr!(code, name = name))
}

/// A warning, since charts are often passed round without their music.
fn missing(name: &str) -> Problem {
    Problem::warning("chart-asset-missing", Place::WholeFile, tr!("chart-asset-missing", name = name))
}

impl Assets {
    pub fn of(chart: &Chart, chart_path: Option<&Path>) -> Self {
        let folder = || Some(std::path::absolute(chart_path?).ok()?.parent()?.to_owned());
        chart.package.clone().map(Self::Package).or_else(|| folder().map(Self::Folder)).unwrap_or(Self::Nowhere)
    }

    /// Blocks, so call it in a job.
    pub fn read(&self, name: &str) -> Result<Vec<u8>, Problem> {
        let bytes = match self {
            Self::Package(package) => {
                package.entry_for(name).and_then(|entry| package.read(entry)).ok_or_else(|| missing(name))?
            }
            _ => disk::read_bytes(&self.file_for(name)?),
        };
        bytes.map_err(|cause| Problem { message: format!("{name}: {}", cause.message), ..cause })
    }

    /// Why [`Self::read`] would find nothing.
    pub fn problem_with(&self, name: &str) -> Option<Problem> {
        match self {
            Self::Package(package) => package.entry_for(name).is_none().then(|| missing(name)),
            _ => self.file_for(name).err(),
        }
    }

    /// What a package adds to the chart's own offset.
    pub fn offset_seconds(&self) -> f64 {
        if let Self::Package(package) = self { package.offset_seconds() } else { 0.0 }
    }

    /// Charts come from strangers, so nothing outside the chart's folder is given, whether by `..`, an absolute path
    /// or a link.
    fn file_for(&self, name: &str) -> Result<PathBuf, Problem> {
        let Self::Folder(folder) = self else { return Err(refusal("chart-asset-unsaved", name)) };
        let path = disk::named_within(folder, name).ok_or_else(|| refusal("chart-asset-outside", name))?;
        if path.is_file() { Ok(path) } else { Err(missing(name)) }
    }

    /// Makes a file of the user's one of the chart's, and gives the name to use with the edit that it needs. A file
    /// from elsewhere is copied into the folder or the package; none that is there already is replaced. Blocks.
    pub fn adopt(&self, file: &Path) -> Result<(String, Edit), Problem> {
        let file_name = file.file_name().unwrap_or_default().to_string_lossy();
        match self {
            Self::Nowhere => return Err(refusal("chart-asset-unsaved", &file_name)),
            Self::Folder(folder) => {
                if let Some(inside) =
                    disk::resolve(file).strip_prefix(disk::resolve(folder)).ok().and_then(Path::to_str)
                {
                    return Ok((inside.replace('\\', "/"), Edit::Batch(Vec::new())));
                }
            }
            Self::Package(_) => {}
        }
        let bytes = disk::read_bytes(file)?;
        let (stem, extension) = file_name.split_at(file_name.rfind('.').unwrap_or(file_name.len()));
        let mut name = file_name.to_string();
        for number in 2.. {
            let is_free = match self {
                Self::Folder(folder) => folder.join(&name).symlink_metadata().is_err(),
                _ => self.problem_with(&name).is_some(),
            };
            if is_free && name != LineSettings::PLAIN_TEXTURE {
                break;
            }
            if self.read(&name).is_ok_and(|there| there == bytes) && name != LineSettings::PLAIN_TEXTURE {
                return Ok((name, Edit::Batch(Vec::new())));
            }
            name = format!("{stem}-{number}{extension}");
        }
        if let Self::Folder(folder) = self {
            return disk::save(&folder.join(&name), &bytes).map(|()| (name, Edit::Batch(Vec::new())));
        }
        Ok((name.clone(), Edit::put_entry(name, Some(bytes))))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Song,
    Background,
    Texture,
    HitSound,
    Font,
}

/// Every file that the chart names, with what it is for and the first line that uses it.
pub fn named_by(chart: &Chart) -> BTreeMap<&str, (Role, Option<ObjectId>)> {
    let mut named = BTreeMap::new();
    for line in chart.lines.iter().rev() {
        let texture = Some(line.settings.texture.as_str()).filter(|texture| *texture != LineSettings::PLAIN_TEXTURE);
        let sounds = line
            .notes
            .iter()
            .filter_map(|note| note.hit_sound.as_deref())
            .filter(|sound| !BUILT_IN_SOUNDS.contains(sound));
        let fonts = line.events(Lane::new(0, Property::Text)).iter().map(|event| event.details().font.as_str());
        // Without an extension it is one of the player's own fonts.
        let fonts = fonts.filter(|font| font.contains('.'));
        let uses =
            texture.map(|name| (name, Role::Texture)).into_iter().chain(sounds.map(|name| (name, Role::HitSound)));
        named.extend(
            uses.chain(fonts.map(|name| (name, Role::Font))).map(|(name, role)| (name, (role, Some(line.id())))),
        );
    }
    named.insert(&chart.meta.background, (Role::Background, None));
    named.insert(&chart.meta.song, (Role::Song, None));
    named.remove("");
    named
}

/// The files that a loose chart takes along to another folder. One that is missing already stays missing.
pub fn companions(chart: &Chart, source: Option<&Path>, destination: &Path) -> Result<Vec<Companion>, Problem> {
    let assets = Assets::of(chart, source);
    if assets == Assets::of(chart, Some(destination)) {
        return Ok(Vec::new());
    }
    let present = named_by(chart).into_keys().filter(|name| assets.problem_with(name).is_none());
    present
        .map(|name| Ok(Companion { name: name.replace('\\', "/"), bytes: assets.read(name)?, is_update: false }))
        .collect()
}
