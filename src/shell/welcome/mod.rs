//! The first page: something new, a sample, or a recent file.

mod recents;

use egui::{
    Align, CornerRadius, CursorIcon, Frame, Image, Label, Layout, Rect, RichText, ScrollArea,
    Sense, TextureHandle, Ui, UiBuilder, Vec2, pos2, vec2,
};

use super::commands::{FileCommand, HelpCommand, PaletteCommand};
use super::project::ProjectCommand;
use super::session::Session;
use super::tab::Services;
use super::{ICON_PNG, kinds};
use crate::tr;
use crate::widgets::editor::EditorKind;
use crate::widgets::theme::{self, Theme};
use crate::widgets::{controls, fonts, pictures, shortcut};

const PAGE_WIDTH: f32 = 1000.0;
const MIN_CARD_WIDTH: f32 = 196.0;
const CARD_RADIUS: u8 = 8;
const GAP: f32 = 12.0;

static SHOWCASE_PICTURE: &[u8] = include_bytes!("../../../assets/welcome/showcase.png");

/// Gives the kind whose sample was asked for.
pub fn show(
    ui: &mut Ui,
    services: &mut Services,
    session: &Session,
) -> Option<&'static EditorKind> {
    let top_space = ((ui.available_height() - 720.0) / 2.0).clamp(20.0, 120.0);
    let page = |ui: &mut Ui| {
        ui.add_space(top_space);
        masthead_ui(ui, services);
        ui.add_space(GAP);
        let choice = cards_ui(ui, services);
        showcase_ui(ui, services);
        ui.add_space(8.0);
        recents::show(ui, services, session);
        ui.add_space(24.0);
        controls::reveal_focus(ui);
        choice
    };
    let centred = |ui: &mut Ui| {
        let room = ui.available_rect_before_wrap();
        let column = room.shrink2(vec2(((room.width() - PAGE_WIDTH) / 2.0).max(24.0), 0.0));
        ui.scope_builder(UiBuilder::new().max_rect(column), page)
            .inner
    };
    ScrollArea::vertical()
        .auto_shrink(false)
        .show(ui, centred)
        .inner
}

pub(crate) fn logo_ui(ui: &mut Ui, size: f32) {
    if let Some(texture) = pictures::built_in(ui, ICON_PNG) {
        let logo = Image::new(&texture).fit_to_exact_size(Vec2::splat(size));
        ui.add(logo.alt_text("Trowel"));
    }
}

/// Fills `area` with the picture, leaving out at its sides what does not fit.
fn paint_cropped(ui: &Ui, texture: &TextureHandle, area: Rect, corners: CornerRadius) {
    let scales = area.size() / texture.size_vec2();
    let part = Rect::from_center_size(pos2(0.5, 0.5), scales / scales.max_elem());
    let picture = Image::new(texture).uv(part).corner_radius(corners);
    picture.paint_at(ui, area);
}

/// Returns whether it was clicked. The keyboard has a button beside it that does the same.
fn sample_picture_ui(ui: &mut Ui, png: &'static [u8], size: Vec2, corners: CornerRadius) -> bool {
    let (area, response) = ui.allocate_exact_size(size, Sense::CLICK);
    if let Some(texture) = pictures::built_in(ui, png) {
        paint_cropped(ui, &texture, area, corners);
    }
    response.on_hover_cursor(CursorIcon::PointingHand).clicked()
}

fn card_frame(ui: &Ui) -> Frame {
    let theme = Theme::of(ui);
    Frame::new()
        .fill(theme.panel)
        .stroke((1.0, theme.border))
        .corner_radius(CARD_RADIUS)
}

fn card_title(ui: &Ui, title: String) -> RichText {
    RichText::new(title)
        .font(fonts::strong(15.0))
        .color(Theme::of(ui).text_strong)
}

fn masthead_ui(ui: &mut Ui, services: &mut Services) {
    ui.horizontal(|ui| {
        logo_ui(ui, 52.0);
        ui.vertical(|ui| {
            ui.label(
                RichText::new("Trowel")
                    .font(fonts::strong(24.0))
                    .color(Theme::of(ui).text_strong),
            );
            ui.weak(tr!("welcome-tagline"));
        });
    });
    ui.add_space(8.0);
    ui.horizontal_wrapped(|ui| {
        let open = FileCommand::Open.command();
        let button = controls::primary_button(ui, &open.label());
        if button.on_hover_text(shortcut::text(ui, open)).clicked() {
            services.run(open);
        }
        for command in [
            FileCommand::OpenFolder.command(),
            ProjectCommand::New.command(),
            HelpCommand::Manual.command(),
        ] {
            if ui.button(command.label()).clicked() {
                services.run(command);
            }
        }
        ui.add_space(4.0);
        let keys = shortcut::text(ui, PaletteCommand::Show.command());
        ui.weak(tr!("welcome-hint", shortcut = keys));
    });
}

fn cards_ui(ui: &mut Ui, services: &mut Services) -> Option<&'static EditorKind> {
    let kinds: Vec<_> = kinds::all().collect();
    let per_row = [4, 2]
        .into_iter()
        .find(|&count| ui.available_width() >= count as f32 * MIN_CARD_WIDTH)
        .unwrap_or(1);
    let mut choice = None;
    ui.spacing_mut().item_spacing.x = GAP;
    for row in kinds.chunks(per_row) {
        ui.columns(per_row, |columns| {
            for (ui, &kind) in columns.iter_mut().zip(row) {
                choice = card_ui(ui, kind, services).or(choice.take());
            }
        });
        ui.add_space(8.0);
    }
    choice
}

fn card_ui(
    ui: &mut Ui,
    kind: &'static EditorKind,
    services: &mut Services,
) -> Option<&'static EditorKind> {
    theme::set_accent(ui.style_mut(), kind.accent);
    let card = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing = vec2(8.0, 0.0);
        let top_corners = CornerRadius {
            sw: 0,
            se: 0,
            ..CornerRadius::same(CARD_RADIUS - 1)
        };
        let size = vec2(ui.available_width(), 124.0);
        let is_picture_clicked = sample_picture_ui(ui, kind.sample_picture, size, top_corners);
        let words = Frame::new().inner_margin(GAP).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 4.0;
            ui.horizontal(|ui| {
                let icon = RichText::new(kind.icon).font(fonts::icon(20.0));
                ui.label(icon.color(theme::accent(ui)));
                ui.label(card_title(ui, tr!(kind.name)));
            });
            ui.allocate_ui(vec2(ui.available_width(), 52.0), |ui| {
                ui.set_min_height(52.0);
                ui.add(Label::new(RichText::new(tr!(kind.summary)).weak()).wrap());
            });
            ui.horizontal(|ui| card_buttons_ui(ui, kind, services))
                .inner
        });
        (is_picture_clicked || words.inner).then_some(kind)
    };
    card_frame(ui).show(ui, |ui| ui.vertical(card).inner).inner
}

/// Returns whether the sample was asked for.
fn card_buttons_ui(ui: &mut Ui, kind: &EditorKind, services: &mut Services) -> bool {
    let named = |ui: &mut Ui, text: String, name: String| {
        let response = ui.button(text);
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, &name));
        response.clicked()
    };
    if let Some((from_file, _)) = kind.new_from_file {
        ui.menu_button(tr!("welcome-new"), |ui| {
            for command in [from_file, kind.new_command] {
                if ui.button(command.label()).clicked() {
                    services.run(command);
                }
            }
        });
    } else if named(ui, tr!("welcome-new"), kind.new_command.label()) {
        services.run(kind.new_command);
    }
    let name = tr!("open-sample", kind = tr!(kind.name));
    named(ui, tr!("welcome-sample"), name)
}

fn showcase_ui(ui: &mut Ui, services: &mut Services) {
    const PICTURE_SIZE: Vec2 = vec2(132.0, 72.0);
    let command = ProjectCommand::Showcase.command();
    let row = |ui: &mut Ui| {
        ui.add_space(GAP);
        let is_button_clicked = ui.button(command.label()).clicked();
        let rest = ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            let left_corners = CornerRadius {
                ne: 0,
                se: 0,
                ..CornerRadius::same(CARD_RADIUS - 1)
            };
            let is_clicked = sample_picture_ui(ui, SHOWCASE_PICTURE, PICTURE_SIZE, left_corners);
            ui.vertical(|ui| {
                ui.add_space(GAP);
                ui.label(card_title(ui, tr!("showcase-title")));
                ui.add(Label::new(RichText::new(tr!("showcase-summary")).weak()).wrap());
            });
            is_clicked
        });
        if is_button_clicked || rest.inner {
            services.run(command);
        }
    };
    card_frame(ui).show(ui, |ui| {
        let size = vec2(ui.available_width(), PICTURE_SIZE.y);
        ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), row);
    });
}
