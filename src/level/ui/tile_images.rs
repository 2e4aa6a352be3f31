//! The user's pictures in place of ours: `7.png` for a map ID, `decoration-7.png`, and
//! `player.png`.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use egui::{ColorImage, Context, TextureOptions};
use serde::{Deserialize, Serialize};

use super::drawing::sprites::{Sprites, Subject};
use crate::document::job::Job;
use crate::document::{Severity, stored};
use crate::level::model::Layer;
use crate::tr;
use crate::widgets::editor::{Host, Request, Wanted};
use crate::widgets::pictures::color_image;

const VERSION: u32 = 1;
const LARGEST_SIDE_PIXELS: u32 = 256;

/// Kept with the settings and not with a level, so that somebody else's file names no folder to be
/// read.
#[derive(Serialize, Deserialize)]
struct Setting {
    folder: Option<PathBuf>,
}

crate::commands! {
    pub(super) enum TileImageCommand {
        [
            ChooseFolder = ("level-tile-images", [], ICON_IMAGE),
            UseOurs = ("level-our-tiles", [], ICON_HIDE_IMAGE),
        ],
    }
}

#[derive(Default)]
struct Loaded {
    pictures: HashMap<Subject, ColorImage>,
    /// A message for each file that could not be read.
    failures: Vec<String>,
}

fn subject_of(path: &Path) -> Option<Subject> {
    image::ImageFormat::from_path(path).ok()?;
    let stem = path.file_stem()?.to_str()?.to_lowercase();
    let (layer, id) = stem
        .strip_prefix("decoration-")
        .map_or((Layer::Map, &*stem), |id| (Layer::Decoration, id));
    id.parse()
        .ok()
        .map(|id| Subject::Tile(layer, id))
        .or((stem == "player").then_some(Subject::Player))
}

fn read_picture(path: &Path) -> image::ImageResult<ColorImage> {
    let mut picture = image::open(path)?;
    if picture.width().max(picture.height()) > LARGEST_SIDE_PIXELS {
        picture = picture.thumbnail(LARGEST_SIDE_PIXELS, LARGEST_SIDE_PIXELS);
    }
    Ok(color_image(&picture.into_rgba8()))
}

fn load(folder: &Path) -> Loaded {
    let mut loaded = Loaded::default();
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    for path in entries
        .map(|entry| entry.path())
        .filter(|path| path.is_file())
    {
        let Some(subject) = subject_of(&path) else {
            continue;
        };
        match read_picture(&path) {
            Ok(picture) => {
                loaded.pictures.insert(subject, picture);
            }
            Err(error) => loaded.failures.push(format!("{}: {error}", path.display())),
        }
    }
    if loaded.pictures.is_empty() {
        let folder = folder.display().to_string();
        loaded
            .failures
            .push(tr!("level-no-tile-images", folder = folder));
    }
    loaded
}

fn setting_path(host: &Host) -> PathBuf {
    host.environment.state_folder.join("level-tiles.json")
}

/// Loads the pictures in the background, and hands them to the sprites.
#[derive(Default)]
pub(super) struct TileImages {
    has_read_setting: bool,
    job: Option<Job<Loaded>>,
}

impl TileImages {
    pub(crate) fn is_loading(&self) -> bool {
        !self.has_read_setting || self.job.is_some()
    }

    pub fn run(&mut self, command: TileImageCommand, sprites: &mut Sprites, host: &mut Host) {
        match command {
            TileImageCommand::ChooseFolder => host
                .requests
                .push(Request::Path(command.into(), Wanted::Folder)),
            TileImageCommand::UseOurs => self.use_folder(None, sprites, host),
        }
    }

    pub(crate) fn use_folder(
        &mut self,
        folder: Option<PathBuf>,
        sprites: &mut Sprites,
        host: &mut Host,
    ) {
        let path = setting_path(host);
        if let Err(error) = stored::write(&path, VERSION, &Setting { folder }) {
            host.toast(Severity::Error, format!("{}: {error}", path.display()));
        }
        self.start_loading(sprites, host);
    }

    fn start_loading(&mut self, sprites: &mut Sprites, host: &Host) {
        let setting: Option<Setting> = stored::read(&setting_path(host), VERSION).ok();
        let folder = setting.and_then(|setting| setting.folder);
        self.has_read_setting = true;
        self.job = folder.map(|folder| Job::spawn(host.waker, move |_| load(&folder)));
        sprites.custom.clear();
    }

    pub fn update(&mut self, context: &Context, sprites: &mut Sprites, host: &mut Host) {
        if !self.has_read_setting {
            self.start_loading(sprites, host);
        }
        let Some(Ok(loaded)) = Job::take_finished(&mut self.job) else {
            return;
        };
        // Pixel art stays sharp when it is enlarged.
        let options = TextureOptions {
            magnification: egui::TextureFilter::Nearest,
            ..TextureOptions::LINEAR
        };
        for (subject, picture) in loaded.pictures {
            sprites.custom.insert(
                subject,
                context.load_texture("tile image", picture, options),
            );
        }
        for failure in loaded.failures.into_iter().take(3) {
            host.toast(Severity::Warning, failure);
        }
    }
}
