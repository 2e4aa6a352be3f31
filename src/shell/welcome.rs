//! The first page: something new, a sample, or a recent file.

use std::path::PathBuf;

use egui::{
    Align, Frame, Image, Label, Layout, RichText, ScrollArea, TextureHandle, TextureOptions, Ui,
    UiBuilder, Vec2, vec2,
};

use super::commands::{FileCommand, PaletteCommand};
use super::panels::file_tree::file_icon;
use super::project::{self, ProjectCommand};
use super::session::Session;
use super::tab::Services;
use super::{ICON_PNG, kinds};
use crate::document::disk::file_name;
use crate::tr;
use crate::widgets::controls::{self, ListRow};
use crate::widgets::editor::{EditorKind, Request};
use crate::widgets::theme::{self, Theme};
use crate::widgets::{fonts, shortcut};

const PAGE_WIDTH: f32 = 880.0;
const MIN_CARD_WIDTH: f32 = 196.0;

/// Gives the kind whose sample was asked for.
pub fn show(
    ui: &mut Ui,
    services: &mut Services,
    session: &Session,
) -> Option<&'static EditorKind> {
    let top_space = ((ui.available_height() - 640.0) / 2.0).clamp(24.0, 120.0);
    let page = |ui: &mut Ui| {
        ui.add_space(top_space);
        masthead_ui(ui, services);
        ui.add_space(24.0);
        let choice = cards_ui(ui, services);
        showcase_ui(ui, services);
        ui.add_space(16.0);
        let projects = Vec::from_iter(
            session
                .recent_projects
                .iter()
                .map(|project| project.file.clone()),
        );
        if !projects.is_empty() {
            ui.vertical(|ui| recents_ui(ui, services, &tr!("recent-projects"), &projects));
        }
        recents_ui(ui, services, &tr!("recent-files"), &session.recent_files);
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
    let id = egui::Id::unique("logo");
    let texture = ui
        .data(|data| data.get_temp::<TextureHandle>(id))
        .unwrap_or_else(|| {
            let icon = eframe::icon_data::from_png_bytes(ICON_PNG).unwrap_or_default();
            let options =
                TextureOptions::LINEAR.with_mipmap_mode(Some(egui::TextureFilter::Linear));
            let texture = ui.load_texture("logo", egui::ColorImage::from(icon), options);
            ui.data_mut(|data| data.insert_temp(id, texture.clone()));
            texture
        });
    ui.add(
        Image::new(&texture)
            .fit_to_exact_size(Vec2::splat(size))
            .alt_text("Trowel"),
    );
}

fn masthead_ui(ui: &mut Ui, services: &mut Services) {
    ui.horizontal(|ui| {
        logo_ui(ui, 64.0);
        ui.add_space(4.0);
        ui.vertical(|ui| {
            ui.add_space(4.0);
            ui.label(
                RichText::new("Trowel")
                    .font(fonts::strong(26.0))
                    .color(Theme::of(ui).text_strong),
            );
            ui.weak(tr!("welcome-tagline"));
        });
    });
    ui.add_space(16.0);
    ui.horizontal_wrapped(|ui| {
        let open = FileCommand::Open.command();
        let button = controls::primary_button(ui, &open.label());
        if button.on_hover_text(shortcut::text(ui, open)).clicked() {
            services.run(open);
        }
        for command in [
            FileCommand::OpenFolder.command(),
            ProjectCommand::New.command(),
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
    ui.spacing_mut().item_spacing.x = 12.0;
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
    let theme = Theme::of(ui);
    theme::set_accent(ui.style_mut(), kind.accent);
    let card = |ui: &mut Ui| {
        ui.set_width(ui.available_width());
        ui.spacing_mut().item_spacing = vec2(8.0, 8.0);
        ui.label(
            RichText::new(kind.icon)
                .font(fonts::icon(28.0))
                .color(theme::accent(ui)),
        );
        ui.label(
            RichText::new(tr!(kind.name))
                .font(fonts::strong(15.0))
                .color(theme.text_strong),
        );
        ui.allocate_ui(vec2(ui.available_width(), 64.0), |ui| {
            ui.set_min_height(64.0);
            ui.add(Label::new(RichText::new(tr!(kind.summary)).weak()).wrap());
        });
        ui.horizontal(|ui| {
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
            named(
                ui,
                tr!("welcome-sample"),
                tr!("open-sample", kind = tr!(kind.name)),
            )
            .then_some(kind)
        })
        .inner
    };
    let frame = Frame::new()
        .fill(theme.panel)
        .stroke((1.0, theme.border))
        .corner_radius(8)
        .inner_margin(16);
    frame.show(ui, |ui| ui.vertical(card).inner).inner
}

fn showcase_ui(ui: &mut Ui, services: &mut Services) {
    let command = ProjectCommand::Showcase.command();
    let theme = Theme::of(ui);
    Frame::new()
        .fill(theme.panel)
        .stroke((1.0, theme.border))
        .corner_radius(8)
        .inner_margin(16)
        .show(ui, |ui| {
            ui.allocate_ui_with_layout(
                vec2(ui.available_width(), 40.0),
                Layout::right_to_left(Align::Center),
                |ui| {
                    if ui.button(command.label()).clicked() {
                        services.run(command);
                    }
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                        ui.label(
                            RichText::new(command.icon)
                                .font(fonts::icon(28.0))
                                .color(theme.hue(project::settings::KIND.accent)),
                        );
                        ui.vertical(|ui| {
                            ui.label(
                                RichText::new(tr!("showcase-title"))
                                    .font(fonts::strong(15.0))
                                    .color(theme.text_strong),
                            );
                            ui.add(
                                Label::new(RichText::new(tr!("showcase-summary")).weak()).wrap(),
                            );
                        });
                    });
                },
            );
        });
}

fn recents_ui(ui: &mut Ui, services: &mut Services, title: &str, recent_files: &[PathBuf]) {
    controls::section_heading(ui, title);
    if recent_files.is_empty() {
        ui.weak(tr!("recent-files-none"));
    }
    ui.spacing_mut().item_spacing.y = 0.0;
    for path in recent_files {
        let folder = path
            .parent()
            .map(|folder| folder.display().to_string())
            .unwrap_or_default();
        let icon = Some(file_icon(path, Theme::of(ui)));
        if (ListRow {
            label: &file_name(path),
            icon,
            detail: &folder,
            ..Default::default()
        })
        .show(ui)
        .clicked()
        {
            services.requests.push(Request::Open(path.clone()));
        }
    }
}
