//! Recent projects and files, each as a picture of the window when it was last open.

use std::path::{Path, PathBuf};

use egui::{
    Align2, CornerRadius, Rect, Response, RichText, Role, Sense, StrokeKind, Ui, WidgetInfo, vec2,
};

use super::{GAP, paint_cropped};
use crate::document::disk::file_name;
use crate::shell::session::Session;
use crate::shell::tab::Services;
use crate::shell::{file_icon, thumbnails};
use crate::tr;
use crate::widgets::editor::Request;
use crate::widgets::theme::{self, ICON_SIZE, RADIUS, ROW_HEIGHT, Theme};
use crate::widgets::{controls, fonts};

const MIN_TILE_WIDTH: f32 = 148.0;
const FOLDER_HEIGHT: f32 = 14.0;

pub fn show(ui: &mut Ui, services: &mut Services, session: &Session) {
    let projects = session.recent_projects.iter();
    let projects = Vec::from_iter(projects.map(|project| project.file.clone()));
    if !projects.is_empty() {
        group_ui(ui, services, &tr!("recent-projects"), &projects);
    }
    group_ui(ui, services, &tr!("recent-files"), &session.recent_files);
    if session.recent_files.is_empty() {
        ui.weak(tr!("recent-files-none"));
    }
}

fn group_ui(ui: &mut Ui, services: &mut Services, title: &str, paths: &[PathBuf]) {
    controls::section_heading(ui, title);
    let room = ui.available_width() + GAP;
    let per_row = (room / (MIN_TILE_WIDTH + GAP)).floor().max(1.0);
    for row in paths.chunks(per_row as usize) {
        ui.horizontal(|ui| {
            for path in row {
                let tile = tile_ui(ui, services, path, (room / per_row - GAP).floor());
                if tile.on_hover_text(path.display().to_string()).clicked() {
                    services.requests.push(Request::Open(path.clone()));
                }
            }
        });
        ui.add_space(4.0);
    }
}

fn tile_ui(ui: &mut Ui, services: &Services, path: &Path, width: f32) -> Response {
    let (theme, name) = (Theme::of(ui), file_name(path));
    let picture_size = vec2(width, (width * 9.0 / 16.0).round());
    let size = picture_size + vec2(0.0, ROW_HEIGHT + FOLDER_HEIGHT);
    let (whole, response) = ui.allocate_exact_size(size, Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &name));

    let frame = Rect::from_min_size(whole.min, picture_size);
    let (icon, colour) = file_icon::of(ui, path);
    let painter = ui.painter();
    if let Some(texture) = thumbnails::of(ui, services, path) {
        paint_cropped(ui, &texture, frame, CornerRadius::same(RADIUS));
    } else {
        painter.rect_filled(frame, RADIUS, theme.panel);
        let large = fonts::icon(32.0);
        painter.text(frame.center(), Align2::CENTER_CENTER, icon, large, colour);
    }
    let outline = if response.hovered() || response.has_focus() {
        (2.0, theme::accent(ui))
    } else {
        (1.0, theme.border)
    };
    painter.rect_stroke(frame, RADIUS, outline, StrokeKind::Inside);

    let below = whole.with_min_y(frame.bottom());
    let (first, second) = below.split_top_bottom_at_y(frame.bottom() + ROW_HEIGHT);
    let left = Align2::LEFT_CENTER;
    painter.text(
        first.left_center(),
        left,
        icon,
        fonts::icon(ICON_SIZE),
        colour,
    );
    let [first, second] = [first, second].map(|row| row.with_min_x(row.left() + ICON_SIZE + 4.0));
    controls::paint_truncated(ui, first, left, name.as_str(), theme.text);
    let folder = RichText::new(path.parent().map(file_name).unwrap_or_default());
    controls::paint_truncated(ui, second, left, folder.small(), theme.text_weak);
    response
}
