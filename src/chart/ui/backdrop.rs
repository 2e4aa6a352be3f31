//! The song as a picture, for the views to lay their own drawing over.

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::{Arc, Weak};

use egui::{Color32, ColorImage, Mesh, Pos2, Rect, TextureHandle, TextureOptions, Ui, pos2};

use crate::audio::{Onsets, Peak, Song, Spectrogram};
use crate::chart::editing::player::Player;
use crate::document::job::{Job, Waker};
use crate::widgets::theme::{Hue, Theme};

/// The spectrogram is drawn from textures of this many columns, made as they come into view.
const TILE_COLUMNS: usize = 256;
const MAX_TILES: usize = 256;
/// How often a song that is being decoded is drawn again.
const ARRIVAL_SECONDS: f32 = 0.05;
/// How far the loudest sound reaches from the middle, as a share of the view's breadth. The rest is
/// left for the onsets to stand out in.
const LOUDNESS_REACH: f32 = 0.16;
/// When the view is too far out for onsets to be told apart, loudness takes their room.
const LONE_LOUDNESS_REACH: f32 = 0.44;
const ONSET_REACH: f32 = 0.48;
/// An onset is a wedge with its flat side at its time, which tapers over this long.
const ONSET_SECONDS: f64 = 0.07;
/// Onsets fade out as that length shrinks from the second number of pixels to the first.
const ONSET_FADE_PIXELS: [f32; 2] = [0.7, 2.0];

/// The way in which time runs across a view.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    Rightward,
    Upward,
}

#[derive(Default)]
pub(crate) struct Backdrop {
    /// The song that the rest is about.
    song: Weak<Song>,
    job: Option<Job<Spectrogram>>,
    spectrogram: Option<Spectrogram>,
    /// By level, place in the level, and whether the theme is dark.
    tiles: RefCell<HashMap<(usize, usize, bool), TextureHandle>>,
}

impl Backdrop {
    /// `wanted` is the song to show as a spectrogram, if any.
    pub(crate) fn follow(&mut self, wanted: Option<&Arc<Song>>, waker: &Waker) {
        let key = wanted.map(Arc::downgrade).unwrap_or_default();
        if !key.ptr_eq(&self.song) {
            let job = wanted
                .cloned()
                .map(|song| Job::spawn(waker, move |cancel| Spectrogram::of(&song, cancel)));
            *self = Self {
                song: key,
                job,
                ..Self::default()
            };
        }
        if let Some(result) = Job::take_finished(&mut self.job) {
            self.spectrogram = result.ok();
        }
    }

    pub(crate) fn is_working(&self) -> bool {
        self.job.is_some()
    }

    /// Fills `rect` with the waveform or the spectrogram of `seconds` (chart seconds, the earlier
    /// first), at a cost that depends only on its size. Draws nothing without a song. To have it
    /// fainter, pass a `ui` with less opacity.
    pub(crate) fn paint(
        &self,
        ui: &Ui,
        player: &Player,
        rect: Rect,
        seconds: [f64; 2],
        direction: Direction,
    ) {
        if !(seconds[0] < seconds[1] && rect.is_positive()) {
            return;
        }
        let length = if direction == Direction::Rightward {
            rect.width()
        } else {
            rect.height()
        };
        let song_seconds = seconds.map(|seconds| player.song_seconds(seconds));
        let view = View {
            rect,
            direction,
            song_seconds,
            pixels: (length * ui.pixels_per_point()).ceil() as usize,
        };
        let stretch = song_seconds[0]..song_seconds[1];
        match (player.transport.song(), &self.spectrogram) {
            (Some(_), Some(spectrogram)) => self.paint_spectrogram(ui, &view, spectrogram),
            (Some(song), None) => match player.onsets() {
                Some(onsets) => view.paint_onsets(ui, onsets),
                None => view.paint_peaks(ui, song.peaks(stretch, view.pixels)),
            },
            (None, _) => {
                if let Some(sketch) = player.arriving_song() {
                    view.paint_peaks(ui, sketch.peaks(stretch, view.pixels));
                    ui.request_repaint_after_secs(ARRIVAL_SECONDS);
                }
            }
        }
    }

    fn paint_spectrogram(&self, ui: &Ui, view: &View, spectrogram: &Spectrogram) {
        let [start, end] = view.song_seconds;
        let level = spectrogram.level_for((end - start) / view.pixels as f64);
        let columns = spectrogram.columns(level);
        let column_seconds = spectrogram.column_seconds(level);
        let [first, last] =
            [start, end].map(|seconds| (seconds / column_seconds) as usize / TILE_COLUMNS);
        let mut tiles = self.tiles.borrow_mut();
        if tiles.len() > MAX_TILES {
            tiles.clear();
        }
        for (index, tile) in columns
            .chunks(TILE_COLUMNS)
            .enumerate()
            .take(last.saturating_add(1))
            .skip(first)
        {
            let texture = tiles
                .entry((level, index, ui.visuals().dark_mode))
                .or_insert_with(|| {
                    let colours = heat_colours(Theme::of(ui));
                    let pixels = tile
                        .as_flattened()
                        .iter()
                        .map(|&loudness| colours[usize::from(loudness)])
                        .collect();
                    let image = ColorImage::new([Spectrogram::BANDS, tile.len()], pixels);
                    ui.load_texture("spectrogram", image, TextureOptions::LINEAR)
                });
            let tile_start = (index * TILE_COLUMNS) as f64 * column_seconds;
            let tile_seconds = tile.len() as f64 * column_seconds;
            let mut mesh = Mesh::with_texture(texture.id());
            for seconds in
                [tile_start, tile_start + tile_seconds].map(|seconds| seconds.clamp(start, end))
            {
                for across in [0.0, 1.0] {
                    let pos = view.point(((seconds - start) / (end - start)) as f32, across);
                    let uv = pos2(across, ((seconds - tile_start) / tile_seconds) as f32);
                    mesh.vertices.push(egui::epaint::Vertex {
                        pos,
                        uv,
                        color: Color32::WHITE,
                    });
                }
            }
            mesh.indices.extend([0, 1, 2, 1, 3, 2]);
            ui.painter_at(view.rect).add(mesh);
        }
    }
}

/// A colour for each loudness. Quiet sound is clear, so that the grid shows through.
fn heat_colours(theme: &Theme) -> [Color32; 256] {
    std::array::from_fn(|loudness| {
        let heat = loudness as f32 / 255.0;
        let hue = theme
            .hue(Hue::Blue)
            .lerp_to_gamma(theme.hue(Hue::Violet), (heat * 2.0).min(1.0));
        hue.lerp_to_gamma(theme.hue(Hue::Orange), (heat * 3.0 - 1.7).clamp(0.0, 1.0))
            .gamma_multiply(heat.powf(1.5))
    })
}

struct View {
    rect: Rect,
    direction: Direction,
    song_seconds: [f64; 2],
    /// The length of the view in the direction of time.
    pixels: usize,
}

impl View {
    /// Both run from 0 to 1. `across` starts at the bottom, or at the left when time runs upward.
    fn point(&self, along: f32, across: f32) -> Pos2 {
        self.rect.lerp_inside(match self.direction {
            Direction::Rightward => egui::vec2(along, 1.0 - across),
            Direction::Upward => egui::vec2(across, 1.0 - along),
        })
    }

    /// Fills one pixel of time, between two places across the view.
    fn add_column(&self, mesh: &mut Mesh, pixel: usize, [low, high]: [f32; 2], colour: Color32) {
        let hair = 0.5 / (self.point(0.0, 1.0) - self.point(0.0, 0.0)).length();
        let [from, to] = [pixel, pixel + 1].map(|edge| edge as f32 / self.pixels as f32);
        let corners = [self.point(from, low - hair), self.point(to, high + hair)];
        mesh.add_colored_rect(Rect::from_points(&corners), colour);
    }

    /// What stands in for the moment that a song's onsets take to arrive.
    fn paint_peaks(&self, ui: &Ui, peaks: impl IntoIterator<Item = Peak>) {
        let colour = loudness_colour(ui);
        let mut mesh = Mesh::default();
        for (pixel, peak) in peaks.into_iter().enumerate() {
            let across =
                [peak.min, peak.max].map(|sample| 0.5 + LOUDNESS_REACH * sample.clamp(-1.0, 1.0));
            self.add_column(&mut mesh, pixel, across, colour);
        }
        ui.painter_at(self.rect).add(mesh);
    }

    /// A narrow band for the loudness, and on it a wedge for each onset, as broad as it is strong.
    fn paint_onsets(&self, ui: &Ui, onsets: &Onsets) {
        let [start, end] = self.song_seconds;
        let pixel_seconds = (end - start) / self.pixels as f64;
        let wedge_pixels = (ONSET_SECONDS / pixel_seconds) as f32;
        let presence = egui::remap_clamp(
            wedge_pixels,
            ONSET_FADE_PIXELS[0]..=ONSET_FADE_PIXELS[1],
            0.0..=1.0,
        );
        let mut mesh = Mesh::default();

        let colour = loudness_colour(ui);
        let full_reach = egui::lerp(LONE_LOUDNESS_REACH..=LOUDNESS_REACH, presence);
        for pixel in 0..self.pixels {
            let from = start + pixel as f64 * pixel_seconds;
            let reach = full_reach * onsets.loudness(from..from + pixel_seconds);
            self.add_column(&mut mesh, pixel, [0.5 - reach, 0.5 + reach], colour);
        }

        // A wedge is made of columns, since a mesh is not smoothed and a thin triangle would
        // flicker.
        let colour = Theme::of(ui).text_weak.gamma_multiply(presence);
        let shown = if presence > 0.0 {
            onsets.between(start - ONSET_SECONDS..end)
        } else {
            &[]
        };
        for onset in shown {
            let edge = ((onset.seconds - start) / pixel_seconds).round();
            let pixels =
                edge as usize..((edge + f64::from(wedge_pixels)).ceil() as usize).min(self.pixels);
            for pixel in pixels {
                let left = 1.0 - (pixel as f64 - edge) as f32 / wedge_pixels;
                let reach = ONSET_REACH * onset.strength * left * left;
                self.add_column(&mut mesh, pixel, [0.5 - reach, 0.5 + reach], colour);
            }
        }
        ui.painter_at(self.rect).add(mesh);
    }
}

fn loudness_colour(ui: &Ui) -> Color32 {
    Theme::of(ui).text_weak.gamma_multiply(0.3)
}
