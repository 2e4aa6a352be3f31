//! The folders of languages around a dialogue, and which of them is the source.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use walkdir::WalkDir;

use super::story::Story;
use super::version::Version;
use super::{in_file, write};
use crate::dialogue::model::translating::{Decisions, Ruling, Subject, Verdict};
use crate::dialogue::{COMPILED, SOURCE};
use crate::document::json::Change;
use crate::document::project::{self, ProjectFile};
use crate::document::writing::{Batch, LinkedFile, Replacing};
use crate::document::{Model, disk, lines_path, stored};
use crate::tr;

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
        first.len() <= 3
            && LANGUAGES
                .split_whitespace()
                .any(|code| code.eq_ignore_ascii_case(first))
    }) && parts.all(|part| {
        (2..=4).contains(&part.len())
            && part
                .chars()
                .all(|character| character.is_ascii_alphanumeric())
    })
}

/// Beside the folders of languages, this file names the source where no project file does.
#[derive(Serialize, Deserialize)]
struct Pin {
    source: String,
}

impl Pin {
    const VERSION: u32 = 1;

    fn path(root: &Path) -> PathBuf {
        lines_path(&root.join("languages"))
    }
}

/// Whether this is the file that names the source language of the folders beside it.
pub(crate) fn is_pin(path: &Path) -> bool {
    path.parent().is_some_and(|root| Pin::path(root) == path)
}

/// The folders and files that are translations of one another.
#[derive(Clone, Debug)]
pub struct Project {
    root: PathBuf,
    /// The first is the source. A file in no language's folder has a single, empty one.
    pub locales: Vec<String>,
    /// The file that the project was found from, below its language's folder.
    pub own_file: PathBuf,
    own_locale: String,
    /// Whether a file says which the source is. Otherwise it is a guess.
    is_source_named: bool,
}

fn is_english(locale: &str) -> bool {
    locale.split(['-', '_']).next() == Some("en")
}

/// The nearest folder above a file that is named like a language.
pub(crate) fn language_folder(file: &Path) -> Option<&Path> {
    let mut above = file.ancestors().skip(1).take(MAX_LEVELS);
    above.find(|folder| locale_of(folder).is_some())
}

fn locale_of(folder: &Path) -> Option<String> {
    let name = folder.file_name()?.to_str()?;
    is_locale(name).then(|| name.to_owned())
}

/// A compiled file is a dialogue of its own only where it has no source.
fn is_dialogue(path: &Path) -> bool {
    disk::path_has_extension(path, &[SOURCE.extension])
        || disk::path_has_extension(path, &[COMPILED.extension])
            && !path.with_extension(SOURCE.extension).exists()
}

impl Project {
    pub fn around(path: &Path) -> Self {
        let path = disk::resolve(path);
        let found = language_folder(&path)
            .and_then(|folder| Some((folder, folder.parent()?, locale_of(folder)?)));
        let Some((folder, root, own_locale)) = found else {
            return Self {
                root: path.parent().unwrap_or(&path).to_owned(),
                locales: vec![String::new()],
                own_file: path.file_name().unwrap_or_default().into(),
                own_locale: String::new(),
                is_source_named: true,
            };
        };
        let entries = std::fs::read_dir(root).into_iter().flatten().flatten();
        let siblings = entries
            .map(|entry| entry.path())
            .filter(|path| path.is_dir());
        let mut locales = Vec::from_iter(siblings.filter_map(|path| locale_of(&path)));
        locales.push(own_locale.clone());
        locales.sort();
        locales.dedup();
        let mut project = Self {
            root: root.to_owned(),
            locales,
            own_file: path.strip_prefix(folder).unwrap_or(&path).to_owned(),
            own_locale,
            is_source_named: false,
        };
        let settings = project::Project::around(&path).unwrap_or_default().settings;
        let pinned = stored::read::<Pin>(&Pin::path(root), Pin::VERSION);
        project.is_source_named = project.put_first(&settings.source_locale)
            || pinned.is_ok_and(|pin| project.put_first(&pin.source));
        let english = project
            .locales
            .iter()
            .find(|locale| is_english(locale))
            .cloned();
        if !project.is_source_named {
            let mut guesses = settings.locales.iter().chain(&english);
            guesses.any(|guess| project.put_first(guess));
        }
        project
    }

    /// The languages of a dialogue, of a folder of languages, or of all that a project holds.
    pub fn at(path: &Path) -> Result<Self, String> {
        if !path.is_dir() && !project::is_project_file(path) {
            disk::read_bytes(path).map_err(|problem| in_file(path, problem))?;
            let is_known = disk::path_has_extension(path, &[SOURCE.extension, COMPILED.extension]);
            return (is_known.then(|| Self::around(path)))
                .ok_or_else(|| in_file(path, tr!("locale-no-dialogue")));
        }
        let project = project::Project::open(path).map_err(|problem| in_file(path, problem))?;
        let settings = &project.settings;
        let skipped =
            (settings.exclude.iter()).chain(project.file.as_ref().map(|_| &settings.export.folder));
        let skipped = Vec::from_iter(skipped.filter_map(|name| project.path(name).ok()));
        let entries = WalkDir::new(&project.root)
            .sort_by(in_listed_order)
            .into_iter();
        let entries = entries.filter_entry(|entry| {
            let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
            entry.depth() == 0 || !is_hidden && !skipped.iter().any(|path| path == entry.path())
        });
        let dialogues = entries
            .flatten()
            .filter(|entry| entry.file_type().is_file());
        let mut found = Vec::<Self>::new();
        for path in dialogues
            .map(|entry| entry.into_path())
            .filter(|path| is_dialogue(path))
        {
            if !found.iter().any(|known| known.holds(&path)) {
                found.push(Self::around(&path));
            }
        }
        if found.iter().any(Self::has_languages) {
            found.retain(Self::has_languages);
        }
        match &found[..] {
            [] => Err(in_file(path, tr!("locale-no-dialogue"))),
            [only] => Ok(only.clone()),
            several => {
                let places = several.iter().map(|found| match found.has_languages() {
                    true => found.root.display().to_string(),
                    false => found.path(0, &found.own_file).display().to_string(),
                });
                let places = Vec::from_iter(places).join(", ");
                Err(in_file(path, tr!("locale-several-places", places = places)))
            }
        }
    }

    /// The folder that holds the folders of languages, or else the dialogue.
    pub(crate) fn root(&self) -> &Path {
        &self.root
    }

    /// Whether the file is in the folder of one of its languages.
    pub(crate) fn holds(&self, path: &Path) -> bool {
        let is_in = |locale| path.starts_with(self.root.join(locale));
        self.has_languages() && self.locales.iter().any(is_in)
    }

    pub(super) fn index_of(&self, locale: &str) -> Option<usize> {
        let same = |name: &str| name.to_ascii_lowercase().replace('_', "-");
        (self.locales.iter()).position(|known| same(known) == same(locale))
    }

    /// Returns whether there is such a language.
    fn put_first(&mut self, locale: &str) -> bool {
        let index = self.index_of(locale);
        self.locales[..=index.unwrap_or(0)].rotate_right(1);
        index.is_some()
    }

    /// Takes this language for the source, unless a file names another.
    pub(super) fn suggest_source(&mut self, locale: &str) {
        if !self.is_source_named {
            self.put_first(locale);
        }
    }

    /// Counts this language among the others, even if it has no folder yet.
    pub(super) fn include(&mut self, locale: &str) {
        if self.has_languages() && is_locale(locale) && self.index_of(locale).is_none() {
            self.locales.push(locale.to_owned());
        }
    }

    /// An old table begins with whichever language was open, so it is only a weak hint.
    pub(super) fn suggest_source_unless_english(&mut self, locale: &str) {
        if !is_english(&self.locales[0]) {
            self.suggest_source(locale);
        }
    }

    /// The index of the language of the file that the project was found from.
    pub(crate) fn own_index(&self) -> usize {
        let found = (self.locales.iter()).position(|locale| *locale == self.own_locale);
        found.unwrap_or(0)
    }

    pub(super) fn with_own_translation_only(mut self) -> Self {
        self.locales = vec![self.locales[0].clone(), self.own_locale.clone()];
        self
    }

    pub(crate) fn has_languages(&self) -> bool {
        !self.locales[0].is_empty()
    }

    /// Whether the project's own file is one whose lines have ids, or may need them.
    pub(super) fn keeps_ids(&self) -> bool {
        let found = self.path(self.own_index(), &self.own_file);
        is_dialogue(&found) && (self.locales.len() > 1 || lines_path(&found).exists())
    }

    pub fn path(&self, locale: usize, file: &Path) -> PathBuf {
        self.root.join(&self.locales[locale]).join(file)
    }

    pub(crate) fn own_file_in(&self, locale: &str) -> PathBuf {
        self.root.join(locale).join(&self.own_file)
    }

    /// Every dialogue of the source, below its folder.
    pub fn files(&self) -> Vec<PathBuf> {
        if !self.has_languages() {
            return vec![self.own_file.clone()];
        }
        let folder = self.root.join(&self.locales[0]);
        let entries = WalkDir::new(&folder)
            .sort_by(in_listed_order)
            .into_iter()
            .flatten();
        let files =
            entries.filter(|entry| entry.file_type().is_file() && is_dialogue(entry.path()));
        let below = |path: &Path| Some(path.strip_prefix(&folder).ok()?.to_owned());
        files.filter_map(|entry| below(entry.path())).collect()
    }

    pub(super) fn version(&self, locale: usize, file: &Path) -> Result<Version, String> {
        Version::read(&self.root, &self.path(locale, file))
    }

    /// The file that turns a guess of the source into a fact, so that a new language cannot change
    /// it.
    pub(super) fn pinning(&self) -> Result<Option<LinkedFile>, String> {
        (!self.is_source_named)
            .then(|| self.pin(&self.locales[0]))
            .transpose()
    }

    fn pin(&self, source: &str) -> Result<LinkedFile, String> {
        let path = Pin::path(&self.root);
        disk::require_within(&self.root, &path).map_err(|problem| in_file(&path, problem))?;
        let source = source.to_owned();
        let bytes = stored::to_bytes(Pin::VERSION, &Pin { source });
        Ok(LinkedFile {
            bytes: bytes.map_err(|error| in_file(&path, error))?,
            path,
            replacing: Replacing::Chosen,
            is_document: false,
        })
    }

    /// Names the source in the project file or, if there is none, beside the folders.
    pub fn name_source(&self, locale: &str, batch: Batch) -> Result<(), String> {
        let around = project::Project::around(&self.path(0, &self.own_file));
        let Some(path) = around.and_then(|project| project.file) else {
            return write(batch, vec![self.pin(locale)?]);
        };
        let named = disk::read_source(&path).and_then(|source| {
            let replacing = Replacing::Unchanged(disk::Fingerprint::of(source.as_bytes()));
            let mut file = ProjectFile::parse(source)?;
            let value = serde_json::Value::from(locale).into();
            file.apply(vec![Change::Set(vec!["source_locale".to_owned()], value)]);
            Ok(LinkedFile {
                path: path.clone(),
                bytes: file.write_bytes()?,
                replacing,
                is_document: true,
            })
        });
        write(
            batch,
            vec![named.map_err(|problem| in_file(&path, problem))?],
        )
    }

    /// Copies each file of the source that `locale` lacks.
    pub fn add_language(&self, locale: &str, batch: Batch) -> Result<(), String> {
        let locale = self
            .index_of(locale)
            .map_or(locale, |index| &self.locales[index]);
        let pair = Self {
            locales: vec![self.locales[0].clone(), locale.to_owned()],
            ..self.clone()
        };
        let copying = Ruling {
            locale: locale.to_owned(),
            subject: Subject::WholeFile,
            before: Verdict::Undecided,
            after: Verdict::BringInLine,
        };
        let decisions = Decisions {
            rulings: vec![copying.into()],
            ..Decisions::default()
        };
        let mut files = Vec::from_iter(self.pinning()?);
        for file in self
            .files()
            .iter()
            .filter(|file| !pair.path(1, file).exists())
        {
            let mut story = Story::read(&pair, file)?;
            story.decide(&decisions);
            files.extend(story.files(|_| true)?);
        }
        write(batch, files)
    }
}

fn in_listed_order(one: &walkdir::DirEntry, other: &walkdir::DirEntry) -> std::cmp::Ordering {
    crate::document::file_order::compare(one.path(), other.path())
}
