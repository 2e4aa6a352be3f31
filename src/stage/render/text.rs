//! A game's fonts. The size of a text is the height of its line.

use std::sync::Arc;

use egui::epaint::text::{Fonts, FontsView};
use egui::{Color32, FontData, FontDefinitions, FontFamily, FontId};
use glam::{Vec2, vec2};

use crate::document::job::guarded;
use crate::widgets::fonts;

/// Text is measured at this size, and the result scaled.
const REFERENCE_SIZE: f32 = 50.0;
const MOST_REMEMBERED: usize = 2000;
/// The longest text that is measured.
const MOST_BYTES: usize = 64 << 10;

type Loaded = [Option<Arc<Vec<u8>>>];

pub(super) fn are_same(a: &Loaded, b: &Loaded) -> bool {
    let address = |font: &Option<Arc<Vec<u8>>>| font.as_ref().map(Arc::as_ptr);
    a.iter().map(address).eq(b.iter().map(address))
}

pub(super) fn family(loaded: &Loaded, font: usize) -> FontFamily {
    let is_loaded = loaded
        .get(font.wrapping_sub(1))
        .is_some_and(Option::is_some);
    if is_loaded {
        FontFamily::Name(format!("game {font}").into())
    } else {
        FontFamily::Monospace
    }
}

/// Trowel's own fonts draw what a game's font lacks.
pub(super) fn definitions(loaded: &Loaded) -> FontDefinitions {
    let mut all = fonts::definitions();
    for (bytes, number) in loaded
        .iter()
        .zip(1..)
        .filter_map(|(bytes, number)| Some((bytes.clone()?, number)))
    {
        let name = format!("game {number}");
        all.font_data
            .insert(name.clone(), Arc::new(FontData::from_blob(bytes, 0)));
        let names = [name]
            .into_iter()
            .chain(all.families[&FontFamily::Monospace].clone())
            .collect();
        all.families.insert(family(loaded, number), names);
    }
    all
}

/// The height of a line, in ems.
pub(super) fn line_ems(fonts: &mut FontsView, family: &FontFamily) -> f32 {
    (fonts.row_height(&FontId::new(REFERENCE_SIZE, family.clone())) / REFERENCE_SIZE)
        .clamp(0.5, 4.0)
}

/// Measures text without a graphics device. A clone starts afresh.
#[derive(Default)]
pub struct Typesetter {
    fonts: Option<Fonts>,
    loaded: Vec<Option<Arc<Vec<u8>>>>,
}

impl Clone for Typesetter {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Typesetter {
    /// egui panics at a font that it cannot read, so each is tried out first.
    pub(crate) fn check_font(bytes: Vec<u8>) -> Result<Vec<u8>, String> {
        let loaded = [Some(Arc::new(bytes.clone()))];
        guarded(|| Self::default().measure(&loaded, "Ag", 10.0, 1))
            .map(|_| bytes)
            .map_err(|_| crate::tr!("script-not-a-font"))
    }

    pub fn measure(&mut self, loaded: &Loaded, text: &str, line_height: f32, font: usize) -> Vec2 {
        self.fonts.take_if(|fonts| {
            fonts.num_galleys_in_cache() > MOST_REMEMBERED || !are_same(&self.loaded, loaded)
        });
        let fonts = self.fonts.get_or_insert_with(|| {
            self.loaded = loaded.to_vec();
            Fonts::new(Default::default(), definitions(loaded))
                .with_font_providers(vec![fonts::of_system()])
        });
        let mut fonts = fonts.with_pixels_per_point(1.0);
        let family = family(loaded, font);
        let scale = line_height / line_ems(&mut fonts, &family) / REFERENCE_SIZE;
        let text = text[..text.floor_char_boundary(MOST_BYTES)].to_owned();
        let galley =
            fonts.layout_no_wrap(text, FontId::new(REFERENCE_SIZE, family), Color32::WHITE);
        vec2(
            galley.size().x * scale,
            galley.rows.len() as f32 * line_height,
        )
    }
}
