//! The shipped fonts, which draw Chinese, Japanese, German and Vietnamese on a machine that has
//! none.

use std::sync::{Arc, LazyLock};

use egui::epaint::text::{FallbackRequest, FontInsert, FontProvider};
use egui::{FontData, FontDefinitions, FontFamily, FontId};
use egui_system_font_provider::SystemFontProvider;

use crate::document::job::guarded;

const INTER: &[u8] = include_bytes!("../../assets/fonts/Inter-Regular.otf");
const INTER_SEMIBOLD: &[u8] = include_bytes!("../../assets/fonts/Inter-SemiBold.otf");
const JETBRAINS_MONO: &[u8] = include_bytes!("../../assets/fonts/JetBrainsMono-Regular.ttf");
const DROID_FALLBACK: &[u8] = include_bytes!("../../assets/fonts/DroidSansFallbackFull.ttf");

const STRONG: &str = "strong";
/// A family of its own, because Inter uses some of the same private code points.
const ICONS: &str = "icons";

pub fn definitions() -> FontDefinitions {
    let mut fonts = FontDefinitions::default();
    let shipped = [
        ("inter", INTER),
        ("inter-semibold", INTER_SEMIBOLD),
        ("mono", JETBRAINS_MONO),
        ("cjk", DROID_FALLBACK),
    ];
    for (name, bytes) in shipped {
        fonts
            .font_data
            .insert(name.to_owned(), Arc::new(FontData::from_static(bytes)));
    }
    fonts.font_data.insert(
        ICONS.to_owned(),
        Arc::new(egui_material_icons::font_insert().data),
    );
    // egui's own fonts stay at the end for emoji and symbols.
    let built_in = fonts
        .families
        .remove(&FontFamily::Proportional)
        .unwrap_or_default();
    let families: [(FontFamily, &[&str]); 4] = [
        (FontFamily::Proportional, &["inter", "cjk"]),
        (FontFamily::Monospace, &["mono", "inter", "cjk"]),
        (FontFamily::Name(STRONG.into()), &["inter-semibold", "cjk"]),
        (FontFamily::Name(ICONS.into()), &[ICONS]),
    ];
    for (family, names) in families {
        fonts.families.insert(
            family,
            names
                .iter()
                .map(|&name| name.to_owned())
                .chain(built_in.clone())
                .collect(),
        );
    }
    fonts
}

/// For the characters that the shipped fonts lack. The system's are not listed until one is met.
pub(crate) fn of_system() -> Arc<dyn FontProvider> {
    Arc::new(SystemFonts)
}

struct SystemFonts;

impl FontProvider for SystemFonts {
    fn font_for(&self, request: &FallbackRequest<'_>) -> Option<FontInsert> {
        static LISTED: LazyLock<Option<SystemFontProvider>> =
            LazyLock::new(|| can_list_system_fonts().then(SystemFontProvider::new));
        LISTED.as_ref()?.font_for(request)
    }
}

/// Listing panics on a machine that has fontconfig but not one font, such as a container. The
/// provider must not meet that panic, since it then frees its memory twice.
fn can_list_system_fonts() -> bool {
    !cfg!(target_os = "linux") || guarded(|| drop(fontique::Collection::default())).is_ok()
}

pub fn strong(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(STRONG.into()))
}

pub fn icon(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(ICONS.into()))
}
