//! The pictures that a chart names, read one after another in the background and kept as textures.

use std::collections::{BTreeMap, BTreeSet};

use egui::{ColorImage, Context, TextureId};
use glam::DVec2;
use image::RgbaImage;

use super::texture::Texture;
use crate::chart::assets::Assets;
use crate::chart::model::{Chart, LineSettings};
use crate::chart::pictures::{MOST_BYTES, Picture, Purpose};
use crate::chart::playback::scene::GifTime;
use crate::document::Problem;
use crate::document::job::{Job, Waker};

type Key = (Purpose, String);

#[derive(Default)]
pub(crate) struct Gallery {
    assets: Option<Assets>,
    read: BTreeMap<Key, Result<Loaded, Problem>>,
    reading: Option<(Key, Job<Result<Picture, Problem>>)>,
}

pub(crate) struct Loaded {
    picture: Picture,
    /// One for each frame, made when it is first drawn.
    textures: Vec<Texture>,
}

impl Loaded {
    pub(crate) fn size(&self) -> DVec2 {
        self.picture.size.map(f64::from).into()
    }

    pub(crate) fn texture(&self, context: &Context, time: GifTime) -> TextureId {
        let index = self.picture.frame_at(time);
        self.textures[index].id(context, || image_of(&self.picture.frames[index]))
    }
}

/// Its alpha must be premultiplied.
pub(super) fn image_of(frame: &RgbaImage) -> ColorImage {
    let size = [frame.width() as usize, frame.height() as usize];
    ColorImage::new(size, bytemuck::pod_collect_to_vec(frame.as_raw()))
}

impl Gallery {
    /// Once a frame: forgets what the chart no longer names, and reads the next picture that it
    /// does.
    pub(crate) fn follow(&mut self, chart: &Chart, assets: Assets, waker: &Waker) {
        if self.assets.as_ref() != Some(&assets) {
            *self = Self {
                assets: Some(assets.clone()),
                ..Self::default()
            };
        }
        if let Some(result) = self.reading.as_ref().and_then(|(_, job)| job.poll())
            && let Some((key, _)) = self.reading.take()
        {
            self.keep(key, result.flatten());
        }
        let textures = chart
            .lines
            .iter()
            .map(|line| line.settings.texture.as_str());
        let textures = textures
            .filter(|name| *name != LineSettings::PLAIN_TEXTURE)
            .map(|name| (Purpose::Texture, name));
        let background = (Purpose::Background, chart.meta.background.as_str());
        let wanted: BTreeSet<_> = textures
            .chain([background])
            .filter(|(_, name)| !name.is_empty())
            .collect();
        self.read
            .retain(|(purpose, name), _| wanted.contains(&(*purpose, name.as_str())));
        let is_unread = |&(purpose, name): &(Purpose, &str)| {
            !self.read.contains_key(&(purpose, name.to_owned()))
        };
        if self.reading.is_none()
            && self.read.len() < wanted.len()
            && let Some((purpose, name)) = wanted.into_iter().find(is_unread)
        {
            let used: usize = self
                .read
                .values()
                .flatten()
                .map(|loaded| loaded.picture.byte_count())
                .sum();
            let key = (purpose, name.to_owned());
            let name = name.to_owned();
            let room = MOST_BYTES.saturating_sub(used);
            let job = Job::spawn(waker, move |cancellation| {
                Picture::read(&assets, &name, purpose, room, cancellation)
            });
            self.reading = Some((key, job));
        }
    }

    /// Blocks until every picture is read.
    pub(crate) fn of(chart: &Chart, assets: &Assets) -> Self {
        let mut gallery = Self::default();
        loop {
            gallery.follow(chart, assets.clone(), &Waker::none());
            let Some((key, job)) = gallery.reading.take() else {
                return gallery;
            };
            gallery.keep(key, job.wait().flatten());
        }
    }

    fn keep(&mut self, key: Key, result: Result<Picture, Problem>) {
        let load = |picture: Picture| Loaded {
            textures: vec![Texture::default(); picture.frames.len()],
            picture,
        };
        self.read.insert(key, result.map(load));
    }

    pub(crate) fn is_loading(&self) -> bool {
        self.reading.is_some()
    }

    pub(crate) fn picture(&self, purpose: Purpose, name: &str) -> Option<&Loaded> {
        self.read.get(&(purpose, name.to_owned()))?.as_ref().ok()
    }

    /// Why pictures are missing.
    pub(crate) fn problems(&self) -> impl Iterator<Item = &Problem> {
        self.read
            .values()
            .filter_map(|result| result.as_ref().err())
    }
}
