//! Colours named by role, dark and light. Spacing follows a 4 px grid.

use egui::style::{ScrollStyle, WidgetVisuals};
use egui::{
    Color32, Context, CornerRadius, FontId, Margin, Shadow, Stroke, Style, TextStyle, Ui, vec2,
};

use super::{fonts, icons};
use crate::document::Severity;

pub(crate) const TEXT_SIZE: f32 = 13.0;
pub(crate) const SMALL_TEXT_SIZE: f32 = 11.0;
pub(crate) const ICON_SIZE: f32 = 16.0;
/// Of a button, a field or a list row.
pub(crate) const ROW_HEIGHT: f32 = 24.0;
/// Of a tool bar, a tab bar or a panel's header.
pub(crate) const BAR_HEIGHT: f32 = 32.0;
pub(crate) const RADIUS: u8 = 4;
/// Of whatever belongs to no editor.
const WINDOW_ACCENT: Hue = Hue::Blue;

/// The colours that tell things apart: an editor's accent, a curve, a kind of token. Each reads
/// well as text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hue {
    Blue,
    Violet,
    Pink,
    Red,
    Orange,
    Yellow,
    Green,
    Teal,
}

pub struct Theme {
    /// Behind the menu, tab and status bars.
    pub chrome: Color32,
    pub panel: Color32,
    /// Behind an editor's content: graph, map, lanes, code.
    pub canvas: Color32,
    /// Cards, menus and dialogs.
    pub raised: Color32,
    /// Buttons and fields at rest.
    pub control: Color32,
    pub hover: Color32,
    /// The same two in a dialog, which in the dark theme is itself nearly as light as `control`.
    dialog_control: Color32,
    dialog_hover: Color32,
    pub border: Color32,
    pub border_strong: Color32,
    pub grid: Color32,
    pub grid_strong: Color32,
    pub text: Color32,
    pub text_strong: Color32,
    pub text_weak: Color32,
    /// Text on a fill of any hue.
    pub text_on_hue: Color32,
    hues: [Color32; 8],
}

const fn rgb(hex: u32) -> Color32 {
    Color32::from_rgb((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}

pub static DARK: Theme = Theme {
    chrome: rgb(0x101114),
    panel: rgb(0x191b1f),
    canvas: rgb(0x131418),
    raised: rgb(0x22252b),
    control: rgb(0x282b32),
    hover: rgb(0x32363f),
    dialog_control: rgb(0x31353d),
    dialog_hover: rgb(0x3c414b),
    border: rgb(0x2a2d34),
    border_strong: rgb(0x444955),
    grid: rgb(0x1f2127),
    grid_strong: rgb(0x30343d),
    text: rgb(0xcfd3db),
    text_strong: rgb(0xf3f5f8),
    text_weak: rgb(0x8c93a1),
    text_on_hue: rgb(0x101114),
    hues: [
        rgb(0x6aa9ff),
        rgb(0xb197fc),
        rgb(0xf783b8),
        rgb(0xff7b72),
        rgb(0xffa657),
        rgb(0xe8c55a),
        rgb(0x6bd490),
        rgb(0x4fd1d9),
    ],
};

pub static LIGHT: Theme = Theme {
    chrome: rgb(0xe9ebef),
    panel: rgb(0xf6f7f9),
    canvas: rgb(0xfcfcfd),
    raised: rgb(0xffffff),
    control: rgb(0xe7e9ee),
    hover: rgb(0xdadde4),
    dialog_control: rgb(0xe7e9ee),
    dialog_hover: rgb(0xdadde4),
    border: rgb(0xd9dce3),
    border_strong: rgb(0xb0b6c2),
    grid: rgb(0xeceef2),
    grid_strong: rgb(0xd3d7df),
    text: rgb(0x2b303a),
    text_strong: rgb(0x0f1218),
    text_weak: rgb(0x626a79),
    text_on_hue: rgb(0xffffff),
    hues: [
        rgb(0x1f66d0),
        rgb(0x7048d6),
        rgb(0xc2307a),
        rgb(0xcf2f2a),
        rgb(0xb8560a),
        rgb(0x8f6a00),
        rgb(0x1a7f45),
        rgb(0x0a7c86),
    ],
};

impl Theme {
    pub fn of(ui: &Ui) -> &'static Self {
        Self::of_style(ui.style())
    }

    pub(crate) fn of_style(style: &Style) -> &'static Self {
        if style.visuals.dark_mode {
            &DARK
        } else {
            &LIGHT
        }
    }

    pub(crate) fn hue(&self, hue: Hue) -> Color32 {
        self.hues[hue as usize]
    }

    /// An icon as well as a colour, since nothing is told by colour alone.
    pub fn severity(&self, severity: Severity) -> (&'static str, Color32) {
        match severity {
            Severity::Error => (icons::ICON_ERROR.codepoint, self.hue(Hue::Red)),
            Severity::Warning => (icons::ICON_WARNING.codepoint, self.hue(Hue::Yellow)),
            Severity::Note => (icons::ICON_INFO.codepoint, self.hue(Hue::Blue)),
        }
    }

    pub(crate) fn severity_colour(&self, severity: Severity) -> Color32 {
        let (_, colour) = self.severity(severity);
        colour
    }
}

/// The accent of the editor that `ui` belongs to.
pub(crate) fn accent(ui: &Ui) -> Color32 {
    ui.visuals().hyperlink_color
}

pub fn set_accent(style: &mut Style, hue: Hue) {
    let theme = Theme::of_style(style);
    let accent = theme.hue(hue);
    style.visuals.hyperlink_color = accent;
    style.visuals.selection.bg_fill = accent.gamma_multiply(0.24);
    // Selected text has this colour too, and the accent alone is too faint on its own tint.
    let deepening = if style.visuals.dark_mode { 0.55 } else { 0.3 };
    let on_tint = accent.lerp_to_gamma(theme.text_strong, deepening);
    style.visuals.selection.stroke = Stroke::new(1.0, on_tint);
    style.visuals.text_cursor.stroke = Stroke::new(1.5, accent);
}

/// Draws in an editor's accent. Dialogs, menus and lists that `draw` opens are layers of their own,
/// which start from the window's style, so that takes on the accent meanwhile.
pub(crate) fn in_accent(ui: &mut Ui, hue: Hue, draw: impl FnOnce(&mut Ui)) {
    set_accent(ui.style_mut(), hue);
    ui.ctx().all_styles_mut(|style| set_accent(style, hue));
    draw(ui);
    ui.ctx()
        .all_styles_mut(|style| set_accent(style, WINDOW_ACCENT));
}

/// Sets a dialog's controls off from its background.
pub(crate) fn style_dialog(ui: &mut Ui) {
    let theme = Theme::of(ui);
    let visuals = ui.visuals_mut();
    visuals.text_edit_bg_color = Some(theme.dialog_control);
    visuals.widgets.inactive.weak_bg_fill = theme.dialog_control;
    visuals.widgets.hovered.weak_bg_fill = theme.dialog_hover;
    visuals.widgets.active.weak_bg_fill = theme.dialog_hover;
    visuals.widgets.open.weak_bg_fill = theme.dialog_hover;
}

pub fn install(context: &Context) {
    context.set_fonts(fonts::definitions());
    context.all_styles_mut(restyle);
}

fn restyle(style: &mut Style) {
    let theme = Theme::of_style(style);
    style.text_styles = [
        (TextStyle::Small, FontId::proportional(SMALL_TEXT_SIZE)),
        (TextStyle::Body, FontId::proportional(TEXT_SIZE)),
        (TextStyle::Button, FontId::proportional(TEXT_SIZE)),
        (TextStyle::Monospace, FontId::monospace(TEXT_SIZE)),
        (TextStyle::Heading, fonts::strong(16.0)),
    ]
    .into();
    style.interaction.selectable_labels = false;
    style.interaction.tooltip_delay = 0.4;
    style.animation_time = 0.08;

    let spacing = &mut style.spacing;
    spacing.item_spacing = vec2(8.0, 4.0);
    spacing.button_padding = vec2(8.0, 4.0);
    spacing.interact_size = vec2(40.0, ROW_HEIGHT);
    spacing.menu_margin = Margin::same(4);
    spacing.window_margin = Margin::same(16);
    spacing.indent = 16.0;
    spacing.combo_height = 320.0;
    spacing.scroll = ScrollStyle {
        bar_width: 8.0,
        ..ScrollStyle::thin()
    };

    let visuals = &mut style.visuals;
    let shadow_colour = Color32::from_black_alpha(if visuals.dark_mode { 110 } else { 36 });
    visuals.panel_fill = theme.panel;
    visuals.window_fill = theme.raised;
    visuals.window_stroke = Stroke::new(1.0, theme.border_strong.gamma_multiply(0.7));
    visuals.window_corner_radius = CornerRadius::same(8);
    visuals.menu_corner_radius = CornerRadius::same(6);
    visuals.window_shadow = Shadow {
        offset: [0, 8],
        blur: 24,
        spread: 0,
        color: shadow_colour,
    };
    visuals.popup_shadow = Shadow {
        offset: [0, 4],
        blur: 12,
        spread: 0,
        color: shadow_colour,
    };
    visuals.extreme_bg_color = theme.canvas;
    visuals.text_edit_bg_color = Some(theme.control);
    visuals.faint_bg_color = theme.raised;
    visuals.code_bg_color = theme.control;
    visuals.weak_text_color = Some(theme.text_weak);
    visuals.warn_fg_color = theme.hue(Hue::Yellow);
    visuals.error_fg_color = theme.hue(Hue::Red);
    visuals.slider_trailing_fill = true;
    visuals.indent_has_left_vline = false;
    // A blinking caret would keep an idle window drawing.
    visuals.text_cursor.blink = false;

    let widget = |fill, border, text| WidgetVisuals {
        bg_fill: fill,
        weak_bg_fill: fill,
        bg_stroke: Stroke::new(1.0, border),
        corner_radius: CornerRadius::same(RADIUS),
        fg_stroke: Stroke::new(1.0, text),
        expansion: 0.0,
    };
    visuals.widgets.noninteractive = widget(theme.panel, theme.border, theme.text);
    visuals.widgets.inactive = widget(theme.control, Color32::TRANSPARENT, theme.text);
    visuals.widgets.hovered = widget(theme.hover, Color32::TRANSPARENT, theme.text_strong);
    visuals.widgets.active = widget(theme.hover, theme.border_strong, theme.text_strong);
    visuals.widgets.open = widget(theme.hover, Color32::TRANSPARENT, theme.text_strong);
    // The fill of tick boxes and slider rails, which must show on a panel, a card and a menu alike.
    visuals.widgets.inactive.bg_fill = theme.border_strong.gamma_multiply(0.7);
    visuals.widgets.hovered.bg_fill = theme.border_strong;
    set_accent(style, WINDOW_ACCENT);
}
