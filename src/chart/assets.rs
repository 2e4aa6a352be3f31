//! A chart's files, which are read alike from a folder and from a package.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use encoding_rs::UTF_8;

use super::edit::Edit;
use super::model::{Chart, Lane, LineSettings, Package, Property};
use crate::document::disk::Fingerprint;
use crate::document::encoding::{self, Decoded};
use crate::document::{ObjectId, Place, Problem, disk, stillness};
use crate::tr;

/// Players have these themselves.
pub(crate) const BUILT_IN_SOUNDS: [&str; 3] = ["tap.mp3", "drag.mp3", "flick.mp3"];

/// Where a chart's files are. Cheap to make and to send to a job; what was read stays good while it
/// compares equal.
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
            (Self::Package(package), Self::Package(other)) => Arc::ptr_eq(package, other),
            (Self::Folder(folder), Self::Folder(other)) => folder == other,
            (Self::Nowhere, Self::Nowhere) => true,
            _ => false,
        }
    }
}

/// A file's name as a package has it. RPE on Windows writes backslashes.
pub(crate) fn entry_name(name: &str) -> String {
    name.replace('\\', "/").trim_start_matches("./").to_owned()
}

/// Whether a text event's `font` names a file. Without an extension it is one of the player's own.
pub(crate) fn is_font_file(font: &str) -> bool {
    font.contains('.')
}

/// The name without its extension.
pub(crate) fn stem(name: &str) -> &str {
    name.rsplit_once('.')
        .filter(|(_, end)| !end.contains('/'))
        .map_or(name, |(stem, _)| stem)
}

fn refusal(code: &'static str, name: &str) -> Problem {
    Problem::error(code, Place::WholeFile, tr!(code, name = name))
}

/// A warning, since charts are often passed round without their music.
fn missing(name: &str) -> Problem {
    Problem::warning(
        "chart-asset-missing",
        Place::WholeFile,
        tr!("chart-asset-missing", name = name),
    )
}

impl Assets {
    pub fn of(chart: &Chart, chart_path: Option<&Path>) -> Self {
        let chart_path = chart_path.or(chart.surroundings.source.as_deref());
        let folder = || Some(std::path::absolute(chart_path?).ok()?.parent()?.to_owned());
        chart
            .package
            .clone()
            .map(Self::Package)
            .or_else(|| folder().map(Self::Folder))
            .unwrap_or(Self::Nowhere)
    }

    /// Blocks, so call it in a job.
    pub fn read(&self, name: &str) -> Result<Vec<u8>, Problem> {
        let bytes = match self {
            Self::Package(package) => package
                .read(&entry_name(name))
                .ok_or_else(|| missing(name))?,
            _ => disk::read_bytes(&self.file_for(name)?),
        };
        bytes.map_err(|cause| Problem {
            message: format!("{name}: {}", cause.message),
            ..cause
        })
    }

    /// Why [`Self::read`] would find nothing.
    pub(crate) fn problem_with(&self, name: &str) -> Option<Problem> {
        match self {
            Self::Package(package) => {
                let entry = entry_name(name);
                package
                    .names()
                    .all(|other| other != entry)
                    .then(|| missing(name))
            }
            _ => self.file_for(name).err(),
        }
    }

    pub fn has(&self, name: &str) -> bool {
        match self {
            Self::Folder(folder) => disk::file_within(folder, name).is_some(),
            Self::Package(_) | Self::Nowhere => self.problem_with(name).is_none(),
        }
    }

    /// A text file in any encoding. A package's is decided once, for its names and its texts
    /// together.
    pub(crate) fn read_text(&self, name: &str) -> Result<Decoded, Problem> {
        let bytes = self.read(name)?;
        let encoding = match (self, encoding::detect(&bytes)) {
            (Self::Package(package), detected)
                if detected != UTF_8 && package.encoding() != UTF_8 =>
            {
                package.encoding()
            }
            (_, detected) => detected,
        };
        Ok(Decoded::new(&bytes, encoding))
    }

    /// Changes when the file does. `None` if it is not there.
    pub(crate) fn stamp(&self, name: &str) -> Option<u64> {
        let path = match self {
            Self::Package(package) => return package.checksum(&entry_name(name)),
            Self::Folder(folder) => disk::file_within(folder, name)?,
            Self::Nowhere => return None,
        };
        let metadata = path.metadata().ok()?;
        Some(
            Fingerprint::of(
                format!("{:?}", (path, metadata.len(), metadata.modified().ok())).as_bytes(),
            )
            .value(),
        )
    }

    /// The files that are in no subfolder: a package's in its own order, and a folder's by name.
    pub(crate) fn root_names(&self) -> Arc<[String]> {
        match self {
            Self::Package(package) => package
                .names()
                .filter(|name| !name.contains('/'))
                .map(str::to_owned)
                .collect(),
            Self::Folder(folder) => stillness::once("file names", folder, || {
                let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
                let files =
                    entries.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_file()));
                let mut names: Vec<String> = files
                    .filter_map(|entry| entry.file_name().into_string().ok())
                    .collect();
                // macOS leaves a `._song.ogg` beside `song.ogg` on some disks.
                names.retain(|name| !name.starts_with('.'));
                names.sort();
                Arc::<[String]>::from(names)
            }),
            Self::Nowhere => Arc::default(),
        }
    }

    /// Charts come from strangers, so nothing outside the chart's folder is given, whether by `..`,
    /// an absolute path or a link.
    fn file_for(&self, name: &str) -> Result<PathBuf, Problem> {
        let Self::Folder(folder) = self else {
            return Err(refusal("chart-asset-unsaved", name));
        };
        let path =
            disk::named_within(folder, name).ok_or_else(|| refusal("chart-asset-outside", name))?;
        if path.is_file() {
            Ok(path)
        } else {
            Err(missing(name))
        }
    }

    /// Makes a file of the user's one of the chart's, and gives the name to use with the edit that
    /// it needs. A file from elsewhere is copied into the folder or the package; none that is there
    /// already is replaced. Blocks.
    pub fn adopt(&self, file: &Path) -> Result<(String, Edit), Problem> {
        let file_name = file.file_name().unwrap_or_default().to_string_lossy();
        match self {
            Self::Nowhere => return Err(refusal("chart-asset-unsaved", &file_name)),
            Self::Folder(folder) => {
                if let Some(inside) = disk::resolve(file)
                    .strip_prefix(disk::resolve(folder))
                    .ok()
                    .and_then(Path::to_str)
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
                _ => !self.has(&name),
            };
            if is_free && name != LineSettings::PLAIN_TEXTURE {
                break;
            }
            if self.read(&name).is_ok_and(|there| there == bytes)
                && name != LineSettings::PLAIN_TEXTURE
            {
                return Ok((name, Edit::Batch(Vec::new())));
            }
            name = format!("{stem}-{number}{extension}");
        }
        if let Self::Folder(folder) = self {
            return disk::save(&folder.join(&name), &bytes)
                .map(|()| (name, Edit::Batch(Vec::new())));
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

#[derive(Clone, Copy, Debug)]
pub struct Usage {
    pub role: Role,
    /// The first that uses the file.
    pub line: Option<ObjectId>,
}

/// Every file that the chart names.
pub(crate) fn named_by(chart: &Chart) -> BTreeMap<&str, Usage> {
    let mut named = BTreeMap::new();
    for line in chart.lines.iter().rev() {
        let texture = Some(line.settings.texture.as_str())
            .filter(|texture| *texture != LineSettings::PLAIN_TEXTURE);
        let sounds = line
            .notes
            .iter()
            .filter_map(|note| note.hit_sound.as_deref())
            .filter(|sound| !BUILT_IN_SOUNDS.contains(sound));
        let fonts = line
            .events(Lane::new(0, Property::Text))
            .iter()
            .map(|event| event.details().font.as_str());
        let fonts = fonts.filter(|font| is_font_file(font));
        let uses = texture
            .map(|name| (name, Role::Texture))
            .into_iter()
            .chain(sounds.map(|name| (name, Role::HitSound)));
        named.extend(
            uses.chain(fonts.map(|name| (name, Role::Font)))
                .map(|(name, role)| {
                    (
                        name,
                        Usage {
                            role,
                            line: Some(line.id()),
                        },
                    )
                }),
        );
    }
    named.insert(
        &chart.meta.background,
        Usage {
            role: Role::Background,
            line: None,
        },
    );
    named.insert(
        &chart.meta.song,
        Usage {
            role: Role::Song,
            line: None,
        },
    );
    named.remove("");
    named
}
