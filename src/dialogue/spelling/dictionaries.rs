//! Finding and reading Hunspell dictionaries, and remembering which one the user has picked.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, Mutex, Weak};

use encoding_rs::{Encoding, WINDOWS_1252};
use serde::{Deserialize, Serialize};
use spellbook::Dictionary;

use crate::dialogue::locale::language_folder;
use crate::document::disk::{self, file_name};
use crate::document::encoding::Decoded;
use crate::document::job::guarded;
use crate::document::locking::lock;
use crate::document::stored::{self, ReadError};
use crate::settings::Environment;
use crate::tr;

const VERSION: u32 = 1;

/// The content of `spelling.json` in the state folder.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Choices {
    /// By [`subject_of`]. `None` turns checking off.
    dictionaries: BTreeMap<String, Option<PathBuf>>,
}

fn choices_path(environment: &Environment) -> PathBuf {
    environment.state_folder.join("spelling.json")
}

/// What one choice of dictionary holds for: a language, or else the dialogues of one folder.
fn subject_of(dialogue: Option<&Path>) -> String {
    let language = dialogue.and_then(language_folder).map(file_name);
    let folder = || Some(dialogue?.parent()?.to_string_lossy().into_owned());
    language.or_else(folder).unwrap_or_default()
}

/// Such as `en_US`.
pub(crate) fn name_of(dictionary: &Path) -> String {
    let stem = dictionary.file_stem().unwrap_or_default();
    stem.to_string_lossy().into_owned()
}

/// The `.dic` files that have an `.aff` beside them, by name.
pub(super) fn available(environment: &Environment) -> Vec<PathBuf> {
    let added = environment.state_folder.join("dictionaries");
    let folders = [&added].into_iter().chain(&environment.dictionary_folders);
    let entries = folders
        .filter_map(|folder| folder.read_dir().ok())
        .flatten();
    let mut found: Vec<PathBuf> = entries
        .filter_map(|entry| Some(entry.ok()?.path()))
        .filter(|path| disk::path_has_extension(path, &["dic"]))
        .filter(|path| path.with_extension("aff").is_file())
        .collect();
    found.sort_by_key(|path| name_of(path));
    found.dedup_by_key(|path| name_of(path));
    found
}

/// The user's choice, or else the dictionary that best fits the dialogue's language. One that is in
/// no language's folder is taken to be in that of the system.
pub(super) fn chosen_for(
    dialogue: Option<&Path>,
    available: &[PathBuf],
    environment: &Environment,
) -> Option<PathBuf> {
    let mut choices: Choices =
        stored::read(&choices_path(environment), VERSION).unwrap_or_default();
    if let Some(choice) = choices.dictionaries.remove(&subject_of(dialogue)) {
        return choice;
    }
    let folder = dialogue.and_then(language_folder).map(file_name);
    let plain = |tag: &str| tag.to_lowercase().replace('-', "_");
    let tag = plain(
        folder
            .as_deref()
            .unwrap_or(environment.system_language.tag()),
    );
    let language = tag.split('_').next()?;
    let usual = match language {
        "en" => "en_us".to_owned(),
        _ => format!("{language}_{language}"),
    };
    let named = available.iter().map(|path| (plain(&name_of(path)), path));
    named
        .filter(|(name, _)| name.split('_').next() == Some(language))
        .min_by_key(|(name, _)| (*name != tag, *name != usual))
        .map(|(_, path)| path.clone())
}

pub(crate) fn choose(
    dialogue: Option<&Path>,
    dictionary: Option<PathBuf>,
    environment: &Environment,
) -> Result<(), String> {
    let path = choices_path(environment);
    let failure = |cause: String| {
        tr!(
            "dialogue-spelling-fault",
            file = file_name(&path),
            cause = cause
        )
    };
    let mut choices = match stored::read(&path, VERSION) {
        Ok(choices) => choices,
        Err(ReadError::Missing | ReadError::Damaged(_)) => Choices::default(),
        Err(newer @ ReadError::Newer(_)) => return Err(failure(newer.to_string())),
    };
    choices
        .dictionaries
        .insert(subject_of(dialogue), dictionary);
    stored::write(&path, VERSION, &choices).map_err(|error| failure(error.to_string()))
}

/// The affix file names the encoding of both. Hunspell's default is Latin-1.
fn encoding_of(affixes: &[u8]) -> &'static Encoding {
    let text = String::from_utf8_lossy(affixes);
    let mut lines = text.trim_start_matches('\u{feff}').lines();
    let label = lines.find_map(|line| line.strip_prefix("SET"));
    let label = label.unwrap_or_default().trim().replace("microsoft-", "");
    Encoding::for_label(label.as_bytes()).unwrap_or(WINDOWS_1252)
}

/// Tabs that use one dictionary share it.
pub(super) fn load(path: &Path) -> Result<Arc<Dictionary>, String> {
    static LOADED: LazyLock<Mutex<HashMap<PathBuf, Weak<Dictionary>>>> =
        LazyLock::new(Mutex::default);
    let mut loaded = lock(&LOADED);
    if let Some(dictionary) = loaded.get(path).and_then(Weak::upgrade) {
        return Ok(dictionary);
    }
    let failure = |file: &Path, cause: String| {
        tr!(
            "dialogue-spelling-fault",
            file = file_name(file),
            cause = cause
        )
    };
    let read =
        |file: &Path| disk::read_bytes(file).map_err(|problem| failure(file, problem.message));
    let affixes = read(&path.with_extension("aff"))?;
    let encoding = encoding_of(&affixes);
    let [affixes, words] = [affixes, read(path)?].map(|bytes| Decoded::new(&bytes, encoding).text);
    let dictionary = guarded(|| Dictionary::new(&affixes, &words))
        .map_err(|problem| failure(path, problem.message))?;
    let dictionary = Arc::new(dictionary.map_err(|error| failure(path, error.to_string()))?);
    loaded.insert(path.to_owned(), Arc::downgrade(&dictionary));
    Ok(dictionary)
}
