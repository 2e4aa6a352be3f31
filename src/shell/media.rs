//! A tab that shows a picture or plays a sound.

use std::path::Path;
use std::sync::Arc;

use egui::{
    Color32, ColorImage, Key, Rect, Role, Sense, TextureFilter, TextureHandle, TextureOptions, Ui,
    WidgetInfo, pos2, vec2,
};

use super::tab::Services;
use crate::audio::SONG_EXTENSIONS;
use crate::audio::{Output, Song, Transport};
use crate::document::disk::file_name;
use crate::document::job::{Job, Waker};
use crate::document::{Place, Problem, disk};
use crate::tr;
use crate::widgets::canvas::Camera;
use crate::widgets::editor::Request;
use crate::widgets::pictures::color_image;
use crate::widgets::theme::{self, Theme};
use crate::widgets::{controls, icons};

/// A larger picture is shown at this size.
const LONGEST_SIDE: u32 = 2048;
const CHEQUER_POINTS: f32 = 12.0;

enum Decoded {
    Picture(ColorImage, [u32; 2]),
    Sound(Song),
}

enum Shown {
    Loading(Job<Result<Decoded, Problem>>),
    Failed(Problem),
    Picture {
        texture: TextureHandle,
        size: [u32; 2],
        camera: Option<Camera>,
    },
    Sound(Box<Transport>, Arc<Song>),
}

pub struct Media(Shown);

pub(crate) fn is_picture(path: &Path) -> bool {
    image::ImageFormat::from_path(path).is_ok_and(|format| format.reading_enabled())
}

pub fn is_sound(path: &Path) -> bool {
    disk::path_has_extension(path, SONG_EXTENSIONS)
}

/// `None` for any other file.
pub fn icon(path: &Path) -> Option<&'static str> {
    is_picture(path)
        .then_some(icons::ICON_IMAGE.codepoint)
        .or(is_sound(path).then_some(icons::ICON_MUSIC_NOTE.codepoint))
}

impl Media {
    pub fn load(path: &Path, waker: &Waker) -> Self {
        let path = path.to_owned();
        Self(Shown::Loading(Job::spawn(waker, move |cancellation| {
            let bytes = disk::read_bytes(&path)?;
            if is_sound(&path) {
                return Song::decode_as_recorded(&file_name(&path), &bytes, cancellation)
                    .map(Decoded::Sound);
            }
            let unreadable = |error: image::ImageError| {
                Problem::error("file-unreadable", Place::WholeFile, error.to_string())
            };
            let picture = image::load_from_memory(&bytes).map_err(unreadable)?;
            let size = [picture.width(), picture.height()];
            let picture = if size[0].max(size[1]) > LONGEST_SIDE {
                picture.thumbnail(LONGEST_SIDE, LONGEST_SIDE)
            } else {
                picture
            };
            Ok(Decoded::Picture(color_image(&picture.into_rgba8()), size))
        })))
    }

    pub fn is_busy(&self) -> bool {
        matches!(self.0, Shown::Loading(_))
    }

    pub fn update(&mut self, context: &egui::Context, services: &Services, is_active: bool) {
        if let Shown::Sound(transport, _) = &mut self.0 {
            transport.follow_settings(&services.environment.sound);
        }
        match &mut self.0 {
            Shown::Loading(job) => match job.poll().map(Result::flatten) {
                None => {}
                Some(Err(problem)) => self.0 = Shown::Failed(problem),
                Some(Ok(Decoded::Picture(pixels, size))) => {
                    let options = TextureOptions {
                        magnification: TextureFilter::Nearest,
                        ..TextureOptions::LINEAR
                    };
                    self.0 = Shown::Picture {
                        texture: context.load_texture("preview", pixels, options),
                        size,
                        camera: None,
                    };
                }
                Some(Ok(Decoded::Sound(song))) => {
                    let mut transport = Transport::new(Output::of(&services.environment));
                    let song = Arc::new(song);
                    transport.set_song(Some(song.clone()));
                    self.0 = Shown::Sound(transport.into(), song);
                }
            },
            Shown::Sound(transport, song) if transport.is_playing() => {
                let has_ended =
                    transport.update(context.input(|input| input.time)) >= song.duration_seconds();
                if has_ended || !is_active {
                    transport.pause();
                }
                if has_ended {
                    transport.seek(0.0);
                }
                context.request_repaint();
            }
            _ => {}
        }
    }

    pub fn show(&mut self, ui: &mut Ui, path: &Path, services: &mut Services, has_keyboard: bool) {
        match &mut self.0 {
            Shown::Loading(_) => {}
            Shown::Failed(problem) => {
                controls::empty_state(ui, icons::ICON_ERROR.codepoint, &problem.to_string());
            }
            Shown::Picture {
                texture,
                size,
                camera,
            } => picture_ui(ui, texture, *size, camera, has_keyboard),
            Shown::Sound(transport, song) => {
                if sound_ui(ui, transport, song, has_keyboard) {
                    services.requests.push(Request::Open(path.to_owned()));
                }
            }
        }
    }
}

fn picture_ui(
    ui: &mut Ui,
    texture: &TextureHandle,
    [width, height]: [u32; 2],
    camera: &mut Option<Camera>,
    has_keyboard: bool,
) {
    let wants_fit = controls::toolbar(ui, |ui| {
        let is_clicked =
            controls::icon_clicked(ui, icons::ICON_FIT_SCREEN.codepoint, &tr!("media-fit"));
        ui.weak(tr!("media-pixels", width = width, height = height));
        is_clicked || has_keyboard && ui.input(|input| input.key_pressed(Key::F))
    });
    let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::click_and_drag());
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, tr!("media-picture")));
    let world = Rect::from_min_size(pos2(0.0, 0.0), vec2(width as f32, height as f32));
    camera.take_if(|_| wants_fit);
    let camera = camera.get_or_insert_with(|| {
        let mut fitted = Camera::new(1.0, 0.01..=64.0);
        fitted.frame(response.rect, world, 8.0);
        fitted
    });
    camera.navigate(ui, &response);
    let rect = camera.rect_to_screen(response.rect, world);
    let theme = Theme::of(ui);
    let seen = rect.intersect(response.rect);
    let behind = painter.with_clip_rect(seen);
    behind.rect_filled(seen, 0.0, theme.control);
    for row in 0..(seen.height() / CHEQUER_POINTS).ceil() as i32 {
        for column in (row % 2..(seen.width() / CHEQUER_POINTS).ceil() as i32).step_by(2) {
            let corner = seen.min + vec2(column as f32, row as f32) * CHEQUER_POINTS;
            behind.rect_filled(
                Rect::from_min_size(corner, egui::Vec2::splat(CHEQUER_POINTS)),
                0.0,
                theme.hover,
            );
        }
    }
    painter.image(
        texture.id(),
        rect,
        Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
        Color32::WHITE,
    );
}

/// Returns whether a chart is to be made from it.
fn sound_ui(ui: &mut Ui, transport: &mut Transport, song: &Song, has_keyboard: bool) -> bool {
    let length = song.duration_seconds();
    let is_playing = transport.is_playing();
    let wants_chart = controls::toolbar(ui, |ui| {
        let (icon, label) = if is_playing {
            (icons::ICON_PAUSE, tr!("media-pause"))
        } else {
            (icons::ICON_PLAY_ARROW, tr!("media-play"))
        };
        let is_clicked = controls::icon_clicked(ui, icon.codepoint, &label);
        if is_clicked || has_keyboard && ui.input(|input| input.key_pressed(Key::Space)) {
            if is_playing {
                transport.pause();
            } else {
                transport.play(ui.input(|input| input.time));
            }
            ui.request_repaint();
        }
        let [position, length] =
            [transport.position(), length].map(|seconds| format!("{seconds:.2}"));
        ui.weak(tr!(
            "media-seconds",
            position = position,
            length = length,
            rate = song.sample_rate()
        ));
        controls::toolbar_separator(ui);
        ui.button(tr!("media-new-chart")).clicked()
    });
    let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::click_and_drag());
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, tr!("media-waveform")));
    let rect = response
        .rect
        .shrink2(vec2(16.0, (response.rect.height() / 2.0 - 120.0).max(8.0)));
    if let Some(pointer) = response.interact_pointer_pos() {
        transport
            .seek(f64::from(((pointer.x - rect.left()) / rect.width()).clamp(0.0, 1.0)) * length);
    }
    for (column, peak) in song
        .peaks(0.0..length, rect.width().max(1.0) as usize)
        .enumerate()
    {
        let [top, bottom] =
            [peak.max, peak.min].map(|level| rect.center().y - level * rect.height() / 2.0);
        painter.vline(
            rect.left() + column as f32,
            top - 0.5..=bottom + 0.5,
            (1.0, theme::accent(ui)),
        );
    }
    let playhead = rect.left() + (transport.position() / length.max(1e-9)) as f32 * rect.width();
    painter.vline(playhead, rect.y_range(), (1.5, Theme::of(ui).text_strong));
    wants_chart
}
