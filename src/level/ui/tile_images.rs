//! The user's own pictures in place of ours: `7.png` for a map ID, `decoration-7.png`, and
//! `player.png`.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use egui::{ColorImage, Context, TextureOptions};
use serde::{Deserialize, Serialize};

use super::LevelEditor;
use super::sprites::Subject;
use crate::document::job::Job;
use crate::document::{Severity, stored};
use crate::level::Layer;
use crate::tr;
use crate::widgets::editor::Host;

const VERSION: u32 = 1;
const LARGEST_SIDE_PIXELS: u32 = 256;

/// Kept with the settings and not with a level, so that somebody else's file names no folder to be
/// read.
#[derive(Serialize, Deserialize)]
struct Setting {
    folder: Option<PathBuf>,
}

/// The pictures, and what could not be read.
pub type Loading = Job<(HashMap<Subject, ColorImage>, Vec<String>)>;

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

fn load(folder: &Path) -> (HashMap<Subject, ColorImage>, Vec<String>) {
    let (mut pictures, mut failures) = (HashMap::new(), Vec::new());
    for path in std::fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path())
        .filter(|path| path.is_file())
    {
        match subject_of(&path).map(|subject| (subject, image::open(&path))) {
            Some((subject, Ok(picture))) => {
                let is_large = picture.width().max(picture.height()) > LARGEST_SIDE_PIXELS;
                let picture = if is_large {
                    picture.thumbnail(LARGEST_SIDE_PIXELS, LARGEST_SIDE_PIXELS)
                } else {
                    picture
                }
                .into_rgba8();
                pictures.insert(
                    subject,
                    ColorImage::from_rgba_unmultiplied(
                        [picture.width() as usize, picture.height() as usize],
                        &picture,
                    ),
                );
            }
            Some((_, Err(error))) => failures.push(format!("{}: {error}", path.display())),
            None => {}
        }
    }
    failures.extend(pictures.is_empty().then(|| {
        tr!(
            "level-no-tile-images",
            folder = folder.display().to_string()
        )
    }));
    (pictures, failures)
}

fn setting_path(host: &Host) -> PathBuf {
    host.environment.state_folder.join("level-tiles.json")
}

impl LevelEditor {
    pub(super) fn load_tile_images(&mut self, host: &Host) {
        let folder = stored::read(&setting_path(host), VERSION)
            .ok()
            .and_then(|setting: Setting| setting.folder);
        self.sprites.own.clear();
        self.tile_images = folder.map(|folder| Job::spawn(host.waker, move |_| load(&folder)));
    }

    pub(super) fn use_tile_images(&mut self, folder: Option<PathBuf>, host: &mut Host) {
        if let Err(error) = stored::write(&setting_path(host), VERSION, &Setting { folder }) {
            host.toast(
                Severity::Error,
                format!("{}: {error}", setting_path(host).display()),
            );
        }
        self.load_tile_images(host);
    }

    pub(super) fn poll_tile_images(&mut self, context: &Context) {
        if let Some(Ok((pictures, failures))) = Job::take_finished(&mut self.tile_images) {
            // Pixel art stays sharp when it is enlarged.
            let options = TextureOptions {
                magnification: egui::TextureFilter::Nearest,
                ..TextureOptions::LINEAR
            };
            self.sprites.own = pictures
                .into_iter()
                .map(|(subject, picture)| {
                    (
                        subject,
                        context.load_texture("tile image", picture, options),
                    )
                })
                .collect();
            self.notices.extend(failures.into_iter().take(3));
        }
    }
}
