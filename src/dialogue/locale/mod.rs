//! Translations: one file for each language, at the same path below sibling folders such as `en`
//! and `zh-Hans`.

pub mod import;
pub mod lines;
pub mod table;

use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use self::lines::Row;
use crate::dialogue::model::side::Entry;
use crate::dialogue::{COMPILED, Dialogue, SOURCE};
use crate::document::Contents;
use crate::document::disk::{self, Fingerprint};
use crate::document::versions::Versions;
use crate::document::writing::{Batch, Replacing};

/// ISO 639-1, and the three-letter codes that games use. Any other short name, such as `ui`, is an
/// ordinary folder.
const LANGUAGES: &str = "af am ar as az be bg bn bo br bs ca cs cy da de el en eo es et eu fa fi fil fo fr fy ga gd gl gu \
    ha he hi hr ht hu hy id ig is it ja jv ka kk km kn ko ku ky la lb lo lt lv mg mi mk ml mn mr ms mt my nb ne nl nn no \
    or pa pl ps pt qu ro ru rw sd si sk sl so sq sr su sv sw ta te tg th tk tl tr tt ug uk ur uz vi xh yi yo yue zh zu";
/// How many folders above a file that of its language may be.
const MAX_LEVELS: usize = 5;

/// Such as `de`, `zh-Hans` or `pt_BR`. Such a name is safe as a folder's.
pub(crate) fn is_locale(name: &str) -> bool {
    let mut parts = name.split(['-', '_']);
    parts.next().is_some_and(|first| {
        LANGUAGES
            .split_whitespace()
            .any(|code| code.eq_ignore_ascii_case(first))
    }) && parts.all(|part| {
        (2..=4).contains(&part.len())
            && part
                .chars()
                .all(|character| character.is_ascii_alphanumeric())
    })
}

/// The folders and files that are translations of one another.
#[derive(Clone, Debug)]
pub struct Project {
    root: PathBuf,
    /// The first is the one translated from. A file in no language's folder has a single, empty
    /// one.
    pub locales: Vec<String>,
    /// The file that the project was found from, below its language's folder.
    pub own_file: PathBuf,
}

/// One file in one language.
pub struct Version {
    pub dialogue: Dialogue,
    path: PathBuf,
    /// `None` if there is no such file yet.
    fingerprint: Option<Fingerprint>,
}

fn in_file(path: &Path, problem: impl std::fmt::Display) -> String {
    format!("{}: {problem}", path.display())
}

/// The files are written even if their earlier versions cannot be kept, but the user has to hear of
/// that.
fn write(batch: Batch) -> Result<(), String> {
    batch
        .write()
        .map_err(|error| error.to_string())?
        .map_or(Ok(()), Err)
}

impl Version {
    fn open(path: &Path) -> Result<Self, String> {
        let source = disk::read_source(path).map_err(|problem| in_file(path, problem))?;
        let is_compiled = path
            .extension()
            .is_some_and(|extension| extension == COMPILED.extension);
        let contents = Contents {
            side: disk::read_side(&disk::resolve(path)).map(Into::into),
            ..source.into()
        };
        let fingerprint = Some(contents.fingerprint());
        let document = (if is_compiled { &COMPILED } else { &SOURCE }.open)(contents)
            .map_err(|problem| in_file(path, problem))?;
        let dialogue = Dialogue::new(document).expect("both formats are dialogues");
        Ok(Self {
            dialogue,
            path: path.to_owned(),
            fingerprint,
        })
    }

    /// Refuses if the file has changed since it was read.
    fn add_to(&self, batch: &mut Batch) -> Result<(), String> {
        let replacing = self
            .fingerprint
            .map_or(Replacing::Nothing, Replacing::Unchanged);
        let added = batch.add_document(
            &*self.dialogue.document().snapshot(),
            Some(&self.path),
            &self.path,
            replacing,
        );
        added.map(drop).map_err(|error| error.to_string())
    }

    /// Keeps the ids of this language's lines in the side file. Returns whether any is new there.
    fn remember_ids(&mut self, rows: &[Row], column: usize) -> bool {
        let ids = lines::ids_by_node(rows, column);
        let side = self.dialogue.side();
        let changed = ids
            .into_iter()
            .filter(|(node, ids)| side.lines.get(*node) != Some(ids));
        let entries: Vec<Entry> = changed
            .map(|(node, ids)| Entry::Lines(node, Some(ids)))
            .collect();
        let is_any_new = !entries.is_empty();
        self.dialogue.edit_side(String::new(), entries, None);
        is_any_new
    }
}

pub fn rows_of(versions: &[Option<Version>]) -> Vec<Row> {
    let read = versions.iter().map(|version| {
        version
            .as_ref()
            .map(|version| (version.dialogue.outline(), version.dialogue.side().clone()))
    });
    lines::compare(&read.collect::<Vec<_>>())
}

impl Project {
    pub fn around(path: &Path) -> Self {
        let path = disk::resolve(path);
        let name_of = |folder: &Path| {
            folder
                .file_name()?
                .to_str()
                .filter(|name| is_locale(name))
                .map(str::to_owned)
        };
        let found = path
            .ancestors()
            .skip(1)
            .take(MAX_LEVELS)
            .find_map(|folder| Some((folder, folder.parent()?, name_of(folder)?)));
        let Some((folder, root, file_locale)) = found else {
            let root = path.parent().unwrap_or(&path).to_owned();
            let own_file = path.file_name().unwrap_or_default().into();
            return Self {
                root,
                locales: vec![String::new()],
                own_file,
            };
        };
        let siblings = std::fs::read_dir(root)
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| entry.path());
        let mut locales: Vec<String> = siblings
            .filter(|path| path.is_dir())
            .filter_map(|path| name_of(&path))
            .collect();
        locales.sort_by_key(|locale| (*locale != file_locale, locale.clone()));
        Self {
            root: root.to_owned(),
            locales,
            own_file: path.strip_prefix(folder).unwrap_or(&path).to_owned(),
        }
    }

    pub(crate) fn has_languages(&self) -> bool {
        !self.locales[0].is_empty()
    }

    pub fn path(&self, locale: usize, file: &Path) -> PathBuf {
        self.root.join(&self.locales[locale]).join(file)
    }

    /// Every dialogue of any language, below that language's folder. A compiled file counts only
    /// where it has no source.
    pub fn files(&self) -> Vec<PathBuf> {
        if !self.has_languages() {
            return vec![self.own_file.clone()];
        }
        let mut files = Vec::new();
        for folder in self.locales.iter().map(|locale| self.root.join(locale)) {
            let paths = WalkDir::new(&folder)
                .into_iter()
                .flatten()
                .filter(|entry| entry.file_type().is_file());
            let is_wanted = |path: &PathBuf| match path.extension() {
                Some(extension) if extension == COMPILED.extension => {
                    !path.with_extension(SOURCE.extension).exists()
                }
                extension => extension.is_some_and(|extension| extension == SOURCE.extension),
            };
            let wanted = paths.map(walkdir::DirEntry::into_path).filter(is_wanted);
            files.extend(
                wanted.filter_map(|path| Some(path.strip_prefix(&folder).ok()?.to_owned())),
            );
        }
        files.sort();
        files.dedup();
        files
    }

    /// The file in each language that has it.
    pub fn versions(&self, file: &Path) -> Result<Vec<Option<Version>>, String> {
        (0..self.locales.len())
            .map(|locale| self.version(locale, file))
            .collect()
    }

    pub fn version(&self, locale: usize, file: &Path) -> Result<Option<Version>, String> {
        let path = self.path(locale, file);
        disk::require_within(&self.root, &path).map_err(|problem| in_file(&path, problem))?;
        path.exists().then(|| Version::open(&path)).transpose()
    }

    /// Copies each file of the first language that `locale` lacks, and returns the copy of the
    /// project's own.
    pub(crate) fn add_language(&self, locale: &str, history: &Versions) -> Result<PathBuf, String> {
        let mut batch = Batch::new(history).making_folders();
        for file in self.files() {
            let path = self.root.join(locale).join(&file);
            disk::require_within(&self.root, &path).map_err(|problem| in_file(&path, problem))?;
            if let Some(version) = self.version(0, &file)?.filter(|_| !path.exists()) {
                Version {
                    path,
                    fingerprint: None,
                    ..version
                }
                .add_to(&mut batch)?;
            }
        }
        write(batch)?;
        Ok(self.own_file_in(locale))
    }

    pub(crate) fn own_file_in(&self, locale: &str) -> PathBuf {
        self.root.join(locale).join(&self.own_file)
    }

    /// Writes the table of all files, and the ids of their lines into their side files. Returns the
    /// number of rows.
    pub fn export(&self, table: &Path, history: &Versions) -> Result<usize, String> {
        let mut sheets = Vec::new();
        let mut changed = Vec::new();
        for file in self.files() {
            let versions = self.versions(&file)?;
            let rows = rows_of(&versions);
            for (column, mut version) in versions
                .into_iter()
                .enumerate()
                .filter_map(|(at, version)| Some((at, version?)))
            {
                changed.extend(version.remember_ids(&rows, column).then_some(version));
            }
            sheets.push((file, rows));
        }
        let mut batch = Batch::new(history);
        changed
            .iter()
            .try_for_each(|version| version.add_to(&mut batch))?;
        let bytes = table::write(&self.locales, &sheets).map_err(|error| in_file(table, error))?;
        batch
            .add_file(table, bytes, Replacing::Chosen)
            .map_err(|error| error.to_string())?;
        write(batch)?;
        Ok(sheets.iter().map(|(_, rows)| rows.len()).sum())
    }
}
