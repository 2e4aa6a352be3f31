//! A small picture of the window for each recent file and project, which the welcome page shows.
//!
//! It is taken while the file is open, so the welcome page never opens a file or runs its code.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use egui::{ColorImage, Context, Event, Id, Popup, TextureHandle};
use image::{ImageFormat, RgbaImage, imageops};

use super::glance;
use super::tab::Services;
use super::workspace::Workspace;
use crate::document::disk::{self, Fingerprint};
use crate::document::job::{Job, Waker};
use crate::widgets::pictures;

const WIDTH_PIXELS: u32 = 320;
/// Time for a preview to show its first picture, and for a pop-up to fade.
const SECONDS_AT_REST: f64 = 1.5;
/// Reading the window back costs a frame, which is too much for each of many saves.
const SECONDS_BETWEEN_PICTURES: f64 = 30.0;

#[derive(Default)]
pub struct Thumbnails {
    /// The version of each file that was last pictured, and when that was.
    taken: HashMap<PathBuf, (u64, f64)>,
    /// The file that wants a picture, and since when nothing has been in the way.
    at_rest: Option<(PathBuf, f64)>,
}

impl Thumbnails {
    /// Pictures the file in front after it is opened or saved.
    pub fn update(&mut self, context: &Context, workspace: &Workspace) {
        let now = context.input(|input| input.time);
        let Some((path, version)) = self.due(context, workspace, now) else {
            self.at_rest = None;
            return;
        };
        self.at_rest.take_if(|(resting, _)| *resting != path);
        let (_, since) = self.at_rest.get_or_insert_with(|| (path.to_owned(), now));
        let seconds_left = *since + SECONDS_AT_REST - now;
        if seconds_left > 0.0 {
            context.request_repaint_after(Duration::from_secs_f64(seconds_left));
            return;
        }
        self.taken.insert(path.to_owned(), (version, now));
        take(context, workspace, path);
    }

    fn due<'a>(
        &self,
        context: &Context,
        workspace: &'a Workspace,
        now: f64,
    ) -> Option<(&'a Path, u64)> {
        let tab = workspace.active()?;
        let path = tab.path.as_deref()?;
        let version = tab.document()?.editor.document().version();
        let is_wanted = self.taken.get(path).is_none_or(|&(pictured, time)| {
            pictured != version && now - time > SECONDS_BETWEEN_PICTURES
        });
        let is_covered = || {
            Popup::is_any_open(context)
                || context.memory(|memory| memory.top_modal_layer().is_some())
                || context
                    .input(|input| input.pointer.any_down() || input.events.iter().any(is_step))
        };
        (is_wanted && !tab.is_dirty() && !is_covered()).then_some((path, version))
    }
}

/// A key or a click may open something over the window in the very frame that is pictured.
fn is_step(event: &Event) -> bool {
    matches!(event, Event::Key { .. } | Event::PointerButton { .. })
}

/// Also stands for the project that the file is in. The pictures of files that are no longer recent
/// are deleted.
fn take(context: &Context, workspace: &Workspace, path: &Path) {
    let (session, folder) = (&workspace.session, folder(&workspace.services));
    let projects = session.recent_projects.iter().map(|project| &project.file);
    let around = projects.filter(|file| file.parent().is_some_and(|root| path.starts_with(root)));
    let subjects = around.map(PathBuf::as_path).chain([path]);
    let targets = Vec::from_iter(subjects.map(|file| picture_file(&folder, file)));
    let kept = Vec::from_iter(session.recents().map(|file| picture_file(&folder, file)));
    let window = context.clone();
    context.request_screenshot(move |screenshot| {
        Job::spawn(&Waker::none(), move |_| {
            // Without its picture a file shows its icon, so a failure needs no message.
            let _ = store(&screenshot, &folder, &targets);
            for target in &targets {
                glance::forget::<Option<TextureHandle>>(&window, Id::unique(target));
            }
            let stored = fs::read_dir(&folder).into_iter().flatten().flatten();
            for stale in stored.filter(|entry| !kept.contains(&entry.path())) {
                let _ = fs::remove_file(stale.path());
            }
        });
    });
}

fn store(screenshot: &ColorImage, folder: &Path, targets: &[PathBuf]) -> Option<()> {
    let [width, height] = screenshot.size.map(|side| side as u32);
    let whole = RgbaImage::from_raw(width, height, screenshot.as_raw().to_vec())?;
    let small_height = (WIDTH_PIXELS * height).checked_div(width)?.max(1);
    let small = imageops::thumbnail(&whole, WIDTH_PIXELS, small_height);
    let mut png = std::io::Cursor::new(Vec::new());
    small.write_to(&mut png, ImageFormat::Png).ok()?;
    fs::create_dir_all(folder).ok()?;
    for target in targets {
        disk::replace(target, png.get_ref()).ok()?;
    }
    Some(())
}

/// `None` while it is being read, or if there is none.
pub fn of(context: &Context, services: &Services, path: &Path) -> Option<TextureHandle> {
    let file = picture_file(&folder(services), path);
    let picture = glance::get(context, Id::unique(&file), move |context| {
        pictures::load(context, &fs::read(file).ok()?)
    });
    picture.flatten()
}

fn folder(services: &Services) -> PathBuf {
    services.environment.state_folder.join("thumbnails")
}

fn picture_file(folder: &Path, of: &Path) -> PathBuf {
    let name = Fingerprint::of(of.as_os_str().as_encoded_bytes()).value();
    folder.join(format!("{name:016x}.png"))
}
