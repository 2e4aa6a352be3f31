//! Pictures, sheets, fonts, sounds, models and languages. Each is read once, and again when its
//! file changes.

use std::collections::{BTreeSet, HashMap};
use std::io::Cursor;
use std::sync::Arc;

use glam::{Vec2, vec2};
use image::{ImageReader, Limits, Rgba, RgbaImage};
use serde_json::Value;

use super::draw::Art;
use super::files::Files;
use super::level::shelf::{Kept, LevelShelf};
use super::log::{Advice, Log};
use super::render::Typesetter;
use super::spatial::model::Model;
use super::world::animation::Sheet;
use crate::audio::Effect;
use crate::tr;

/// What every graphics device takes.
const MAX_IMAGE_SIDE: u32 = 8192;
const PLACEHOLDER_SIZE: Vec2 = Vec2::splat(16.0);
/// Of one kind. Files that are not there count too, as they may yet appear.
const MOST_FILES: usize = 10_000;

type Decode<T> = fn(Vec<u8>, &mut Beside) -> Result<T, String>;

/// How a file that is being read reaches those that it refers to, which must be in the asset root
/// as well.
pub struct Beside<'a> {
    files: &'a mut Files,
    log: &'a Log,
    path: &'a str,
    asked: Vec<String>,
}

impl Beside<'_> {
    /// In lower case.
    pub fn extension(&self) -> String {
        self.path
            .rsplit_once('.')
            .map(|(_, extension)| extension.to_lowercase())
            .unwrap_or_default()
    }

    pub fn bytes(&mut self, relative: &str) -> Result<Vec<u8>, String> {
        let key = self
            .files
            .key(&format!("{}/../{relative}", self.files.key(self.path)));
        self.files.bytes(self.asked.push_mut(key))
    }

    /// Reports a fault that spoils only a part of the file.
    pub fn report(&self, cause: &str) {
        self.log
            .advise(Advice::File, None, &format!("{}: {cause}", self.path));
    }
}

struct Shelf<T> {
    decode: Decode<T>,
    indices: HashMap<String, usize>,
    items: Vec<Option<Arc<T>>>,
    /// Each file that another refers to, with that other.
    referred: BTreeSet<(String, String)>,
}

impl<T> Clone for Shelf<T> {
    fn clone(&self) -> Self {
        Self {
            decode: self.decode,
            indices: self.indices.clone(),
            items: self.items.clone(),
            referred: self.referred.clone(),
        }
    }
}

impl<T> Shelf<T> {
    fn new(decode: Decode<T>) -> Self {
        Self {
            decode,
            indices: HashMap::new(),
            items: Vec::new(),
            referred: BTreeSet::new(),
        }
    }

    fn read(&mut self, files: &mut Files, log: &Log, path: &str) -> Option<Arc<T>> {
        let unusable = |cause| tr!("script-unusable-file", path = path, cause = cause);
        let key = files.key(path);
        let mut beside = Beside {
            files,
            log,
            path,
            asked: Vec::new(),
        };
        let read = beside
            .files
            .bytes(path)
            .and_then(|bytes| (self.decode)(bytes, &mut beside).map_err(unusable));
        self.referred
            .extend(beside.asked.into_iter().map(|other| (other, key.clone())));
        read.map_err(|message| log.advise(Advice::File, None, &message))
            .ok()
            .map(Arc::new)
    }

    fn index_of(&mut self, files: &mut Files, log: &Log, path: &str) -> Option<usize> {
        if let Some(index) = self
            .indices
            .get(path)
            .or_else(|| self.indices.get(&files.key(path)))
        {
            return Some(*index);
        }
        let index =
            Some(self.items.len()).filter(|count| *count < MOST_FILES && !path.is_empty())?;
        let item = self.read(files, log, path);
        self.items.push(item);
        self.indices.insert(files.key(path), index);
        Some(index)
    }

    fn get(&self, index: usize) -> Option<&Arc<T>> {
        self.items.get(index)?.as_ref()
    }

    fn has(&self, key: &str) -> bool {
        let index = self.indices.get(key);
        index.is_some_and(|index| self.get(*index).is_some())
    }

    fn is_unread(&self, files: &mut Files, path: &str) -> bool {
        self.items.len() < MOST_FILES
            && !self.indices.contains_key(&files.key(path))
            && files.exists(path)
    }

    /// A file that is broken now, perhaps half written, leaves what was there.
    fn reload(&mut self, files: &mut Files, log: &Log, key: &str) -> bool {
        let referring = self
            .referred
            .iter()
            .filter(|(other, _)| other == key)
            .map(|(_, loaded)| loaded.clone());
        let mut has_read = false;
        for key in referring.chain([key.to_owned()]).collect::<Vec<_>>() {
            if let Some((index, item)) = self
                .indices
                .get(&key)
                .copied()
                .and_then(|index| Some((index, self.read(files, log, &key)?)))
            {
                self.items[index] = Some(item);
                has_read = true;
            }
        }
        has_read
    }

    fn forget_if_unloaded(&mut self, key: &str) {
        if self
            .indices
            .get(key)
            .is_some_and(|index| self.items[*index].is_none())
        {
            self.indices.remove(key);
        }
    }

    fn unloaded(&self) -> impl Iterator<Item = String> {
        self.indices
            .iter()
            .filter(|(_, index)| self.items[**index].is_none())
            .map(|(path, _)| path.clone())
    }
}

pub(super) fn placeholder() -> RgbaImage {
    RgbaImage::from_fn(64, 64, |x, y| {
        Rgba(if (x / 16 + y / 16) % 2 == 0 {
            [255, 0, 255, 255]
        } else {
            [32, 32, 32, 255]
        })
    })
}

pub(super) fn decode_image(bytes: Vec<u8>) -> Result<RgbaImage, String> {
    let mut reader = ImageReader::new(Cursor::new(bytes))
        .with_guessed_format()
        .map_err(|error| error.to_string())?;
    let mut limits = Limits::default();
    limits.max_image_width = Some(MAX_IMAGE_SIDE);
    limits.max_image_height = Some(MAX_IMAGE_SIDE);
    reader.limits(limits);
    Ok(reader
        .decode()
        .map_err(|error| error.to_string())?
        .into_rgba8())
}

fn text_of(bytes: Vec<u8>) -> Result<String, String> {
    let source = crate::document::Source::from_bytes(bytes).map_err(|problem| problem.message)?;
    Ok(source.without_bom().to_owned())
}

/// Nested keys are joined with dots.
fn decode_language(bytes: Vec<u8>) -> Result<HashMap<String, String>, String> {
    let mut waiting = vec![(
        None,
        serde_json::from_str(&text_of(bytes)?).map_err(|error| error.to_string())?,
    )];
    let mut texts = HashMap::new();
    while let Some((prefix, value)) = waiting.pop() {
        match value {
            Value::Object(members) => waiting.extend(members.into_iter().map(|(key, value)| {
                (
                    Some(
                        prefix
                            .as_ref()
                            .map_or(key.clone(), |prefix| format!("{prefix}.{key}")),
                    ),
                    value,
                )
            })),
            Value::String(text) => texts.extend(prefix.zip(Some(text))),
            _ => {}
        }
    }
    Ok(texts)
}

#[derive(Clone)]
pub struct Assets {
    pub files: Files,
    log: Log,
    images: Shelf<RgbaImage>,
    sheets: Shelf<Sheet>,
    fonts: Shelf<Vec<u8>>,
    sounds: Shelf<Effect>,
    languages: Shelf<HashMap<String, String>>,
    models: Shelf<Model>,
    levels: LevelShelf,
    typesetter: Typesetter,
}

impl Assets {
    pub fn new(files: Files, log: Log) -> Self {
        Self {
            files,
            log,
            images: Shelf::new(|bytes, _| decode_image(bytes)),
            sheets: Shelf::new(|bytes, _| {
                Sheet::parse(&text_of(bytes)?).ok_or_else(|| tr!("script-not-a-sheet"))
            }),
            fonts: Shelf::new(|bytes, _| Typesetter::check_font(bytes)),
            sounds: Shelf::new(|bytes, _| Effect::decode(bytes)),
            languages: Shelf::new(|bytes, _| decode_language(bytes)),
            models: Shelf::new(Model::decode),
            levels: LevelShelf::default(),
            typesetter: Typesetter::default(),
        }
    }

    /// Returns whether the file is one of these, and could be read.
    pub fn reload(&mut self, path: &str) -> bool {
        let key = &self.files.key(path);
        let files = &mut self.files;
        let log = &self.log;
        self.images.reload(files, log, key)
            | self.sheets.reload(files, log, key)
            | self.fonts.reload(files, log, key)
            | self.sounds.reload(files, log, key)
            | self.languages.reload(files, log, key)
            | self.models.reload(files, log, key)
            | self.levels.reload(files, key)
    }

    /// A file that could not be loaded is no longer reported, until something asks for it again.
    pub(super) fn forget_if_unloaded(&mut self, path: &str) {
        let key = &self.files.key(path);
        self.images.forget_if_unloaded(key);
        self.sheets.forget_if_unloaded(key);
        self.languages.forget_if_unloaded(key);
        self.models.forget_if_unloaded(key);
    }

    /// Those that are there now are taken up, and the rest are reported again.
    pub(super) fn retry_unloaded(&mut self) {
        let media = self
            .images
            .unloaded()
            .chain(self.fonts.unloaded())
            .chain(self.sounds.unloaded())
            .chain(self.models.unloaded());
        let paths: Vec<String> = media
            .chain(self.sheets.unloaded())
            .chain(self.languages.unloaded())
            .collect();
        for path in paths.iter() {
            _ = self.reload(path);
        }
    }

    pub(super) fn art(&mut self, path: &str) -> Art {
        self.images
            .index_of(&mut self.files, &self.log, path)
            .map_or(Art::Missing, Art::Image)
    }

    pub(super) fn has(&self, art: Art) -> bool {
        if let Art::Image(index) = art {
            self.images.get(index).is_some()
        } else {
            art != Art::Missing
        }
    }

    pub(super) fn size_of(&self, art: Art) -> Vec2 {
        let image = if let Art::Image(index) = art {
            self.images.get(index)
        } else {
            None
        };
        image.map_or(PLACEHOLDER_SIZE, |image| {
            vec2(image.width() as f32, image.height() as f32)
        })
    }

    /// `None` if it cannot be loaded.
    pub(crate) fn picture_size(&mut self, path: &str) -> Option<Vec2> {
        let art = self.art(path);
        self.has(art).then(|| self.size_of(art))
    }

    /// `name` chooses among the levels of an LDtk project.
    pub fn level(&mut self, path: &str, name: &str) -> Kept {
        self.levels.get(&mut self.files, path, name)
    }

    pub(super) fn is_unread_level(&mut self, path: &str, name: &str) -> bool {
        self.levels.is_unread(&mut self.files, path, name)
    }

    pub fn images(&self) -> Vec<Option<Arc<RgbaImage>>> {
        self.images.items.clone()
    }

    pub fn sheet(&mut self, path: &str) -> Option<Arc<Sheet>> {
        let index = self.sheets.index_of(
            &mut self.files,
            &self.log,
            Some(path).filter(|path| !path.is_empty())?,
        )?;
        self.sheets.get(index).cloned()
    }

    /// 0 is the engine's own font, which stands in for one that cannot be loaded.
    pub(super) fn load_font(&mut self, path: &str) -> usize {
        let index = self.fonts.index_of(&mut self.files, &self.log, path);
        index
            .filter(|index| self.fonts.get(*index).is_some())
            .map_or(0, |index| index + 1)
    }

    pub(super) fn fonts(&self) -> Vec<Option<Arc<Vec<u8>>>> {
        self.fonts.items.clone()
    }

    pub(super) fn measure(&mut self, text: &str, line_height: f32, font: usize) -> Vec2 {
        self.typesetter
            .measure(&self.fonts.items, text, line_height, font)
    }

    pub(super) fn load_sound(&mut self, path: &str) -> Option<usize> {
        self.sounds
            .index_of(&mut self.files, &self.log, path)
            .filter(|index| self.sounds.get(*index).is_some())
    }

    /// Whether a sound, a model or a font of this key has been read.
    pub(super) fn is_loaded(&self, key: &str) -> bool {
        self.sounds.has(key) || self.models.has(key) || self.fonts.has(key)
    }

    pub(super) fn is_unread_sound(&mut self, path: &str) -> bool {
        self.sounds.is_unread(&mut self.files, path)
    }

    pub(super) fn sound(&self, index: usize) -> Option<Effect> {
        self.sounds.get(index).map(|effect| Effect::clone(effect))
    }

    /// Its place, even if it cannot be loaded now.
    pub(crate) fn find_model(&mut self, path: &str) -> Option<usize> {
        self.models.index_of(&mut self.files, &self.log, path)
    }

    pub(super) fn load_model(&mut self, path: &str) -> Option<usize> {
        self.find_model(path)
            .filter(|index| self.models.get(*index).is_some())
    }

    pub(super) fn is_unread_model(&mut self, path: &str) -> bool {
        self.models.is_unread(&mut self.files, path)
    }

    pub(super) fn model(&self, index: usize) -> Option<&Arc<Model>> {
        self.models.get(index)
    }

    /// Of a problem that no line of a script is to blame for.
    pub(super) fn advise(&self, message: &str) {
        self.log.advise(Advice::Quirk, None, message);
    }

    /// All the texts in a language's file, by their keys.
    pub(crate) fn texts_of(
        &mut self,
        language: &str,
    ) -> std::collections::BTreeMap<String, String> {
        let index = self
            .languages
            .index_of(&mut self.files, &self.log, language);
        let texts = index.and_then(|index| self.languages.get(index));
        let pairs = texts.into_iter().flat_map(|texts| texts.iter());
        pairs
            .map(|(key, text)| (key.clone(), text.clone()))
            .collect()
    }

    pub(super) fn translate(&mut self, language: &str, key: &str) -> Option<String> {
        let index = self
            .languages
            .index_of(&mut self.files, &self.log, language)?;
        self.languages.get(index)?.get(key).cloned()
    }
}
