//! The font files that a chart's text events name. Each is read when a text first needs it.
//!
//! They are strangers' files, so they never get into the window's own fonts: a frame that uses one
//! is developed like a frame with effects.

use std::collections::BTreeMap;
use std::sync::Arc;

use egui::epaint::text::{Fonts, TextOptions};
use egui::{Color32, Context, FontData, FontFamily, FontId};

use super::videos::Patience;
use crate::chart::assets::{self, Assets};
use crate::chart::playback::scene::Scene;
use crate::document::job::{self, Job};
use crate::document::{Place, Problem};
use crate::tr;
use crate::widgets::fonts;

const MOST_FONTS: usize = 32;

type Font = Result<Arc<FontData>, Problem>;

#[derive(Default)]
pub(crate) struct ChartFonts {
    read: BTreeMap<String, Font>,
    reading: Option<Job<(String, Font)>>,
}

fn family_of(file: &str) -> FontFamily {
    FontFamily::Name(format!("chart/{file}").into())
}

/// Trowel's own fonts stand behind it, for the characters that it lacks.
fn add(definitions: &mut egui::FontDefinitions, file: &str, data: &Arc<FontData>) {
    let name = format!("chart/{file}");
    let mut names = definitions.families[&FontFamily::Proportional].clone();
    names.insert(0, name.clone());
    definitions.font_data.insert(name, data.clone());
    definitions.families.insert(family_of(file), names);
}

impl ChartFonts {
    /// Reads the fonts that this scene needs. Returns whether it has any to use.
    pub(crate) fn follow(&mut self, scene: &Scene, assets: &Assets, patience: Patience) -> bool {
        let wanted = || {
            let shown = scene.lines.iter().filter(|line| line.opacity > 0.0);
            shown
                .map(|line| &line.font)
                .filter(|font| assets::is_font_file(font))
        };
        loop {
            self.collect(patience);
            let is_free = self.reading.is_none() && self.read.len() < MOST_FONTS;
            let next = wanted().find(|file| !self.read.contains_key(*file));
            let Some(file) = next.filter(|_| is_free).cloned() else {
                return wanted().any(|file| matches!(self.read.get(file), Some(Ok(_))));
            };
            let assets = assets.clone();
            self.reading = Some(Job::spawn(&patience.waker(), move |_| {
                let font = assets.read(&file).and_then(|bytes| tried(&file, bytes));
                (file, font)
            }));
        }
    }

    pub(crate) fn collect(&mut self, patience: Patience) {
        self.read
            .extend(patience.finish(&mut self.reading).and_then(Result::ok));
    }

    /// Call it between the passes of a context that is not the window's.
    pub(super) fn install(&self, context: &Context) {
        let usable = || {
            self.read
                .iter()
                .filter_map(|(file, font)| Some((file, font.as_ref().ok()?)))
        };
        let count = usable().count();
        let id = egui::Id::unique("how many of the chart's fonts");
        if context.data_mut(|data| std::mem::replace(data.get_temp_mut_or(id, 0), count)) != count {
            let mut definitions = fonts::definitions();
            for (file, data) in usable() {
                add(&mut definitions, file, data);
            }
            context.set_fonts(definitions);
        }
    }

    /// `None` unless that file is a font which the context has been given.
    pub(crate) fn family(&self, context: &Context, file: &str) -> Option<FontFamily> {
        self.read.get(file)?.as_ref().ok()?;
        let family = family_of(file);
        context
            .fonts(|fonts| fonts.definitions().families.contains_key(&family))
            .then_some(family)
    }

    pub(crate) fn is_working(&self) -> bool {
        self.reading.is_some()
    }

    pub(crate) fn problems(&self) -> impl Iterator<Item = &Problem> {
        self.read.values().filter_map(|font| font.as_ref().err())
    }
}

/// egui panics over a file that is no font, so it meets each one here first.
fn tried(file: &str, bytes: Vec<u8>) -> Font {
    const SIGNATURES: [&[u8]; 4] = [b"\0\x01\0\0", b"OTTO", b"true", b"ttcf"];
    let is_signed = SIGNATURES
        .iter()
        .any(|signature| bytes.starts_with(signature));
    let data = Arc::new(FontData::from_owned(bytes));
    let try_out = || {
        let mut definitions = fonts::definitions();
        add(&mut definitions, file, &data);
        let mut fonts = Fonts::new(TextOptions::default(), definitions);
        let font = FontId::new(128.0, family_of(file));
        let text =
            fonts
                .with_pixels_per_point(1.0)
                .layout_no_wrap("Ag0".into(), font, Color32::WHITE);
        text.size().y.is_normal()
    };
    if is_signed && job::guarded(try_out).unwrap_or(false) {
        return Ok(data);
    }
    let message = tr!("chart-font-unreadable", name = file);
    Err(Problem::warning(
        "chart-font-unreadable",
        Place::WholeFile,
        message,
    ))
}
