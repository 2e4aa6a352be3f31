//! The scene as it stands before it runs, with the handles that change it.

use egui::{
    Align2, CursorIcon, Event, FontId, Painter, PointerButton, Pos2, Rect, Response, Role, Sense,
    StrokeKind, Ui, WidgetInfo,
};
use glam::Vec2;

use super::commands::{ADD, ON_ENTITY};
use super::gestures::{Gesture, Handle, REACH};
use super::{SceneEditor, Tool, outliner};
use crate::stage::draw::View;
use crate::stage::render;
use crate::stage::scene::Blueprint;
use crate::stage::world::Overlays;
use crate::stage::world::collision::Bounds;
use crate::tr;
use crate::widgets::editor::{ClipboardCommand, Host};
use crate::widgets::theme::{self, DARK, RADIUS, Theme};
use crate::widgets::{controls, fonts};

/// In points; the grid is left out for smaller tiles.
const SMALLEST_GRID: f32 = 8.0;
pub const MOST_MARKERS: usize = 500;

fn point(world: Vec2) -> Pos2 {
    world.to_array().into()
}

fn rect_of(bounds: Bounds) -> Rect {
    Rect::from_min_max(point(bounds.min), point(bounds.max))
}

pub fn has_pointer(ui: &Ui, response: &Response) -> bool {
    (response.is_pointer_button_down_on() || response.clicked() || response.hovered())
        && !egui::Popup::is_any_open(ui)
}

pub fn paint_marker(painter: &Painter, at: Pos2, entity: &Blueprint) {
    painter.circle(
        at,
        REACH,
        DARK.raised.gamma_multiply(0.9),
        (1.0, DARK.border_strong),
    );
    let colour = if entity.template {
        DARK.text_weak
    } else {
        DARK.text
    };
    painter.text(
        at,
        Align2::CENTER_CENTER,
        outliner::icon_of(entity),
        fonts::icon(13.0),
        colour,
    );
}

impl SceneEditor {
    pub(super) fn frame_all(&mut self) {
        let Some((still, viewport)) = self.still.as_ref().zip(self.viewport) else {
            return;
        };
        let entities = 0..self.file().scene().entities.len();
        let seen = entities
            .clone()
            .filter_map(|index| still.bounds(index))
            .reduce(Bounds::union);
        let world = seen.unwrap_or(Bounds::between(
            Vec2::ZERO,
            self.file().scene().screen_size().as_vec2(),
        ));
        self.camera.frame(viewport, rect_of(world), 4.0);
        self.is_framed = true;
    }

    pub(super) fn bring_into_view(&mut self, index: usize) {
        if let Some((own, viewport)) = self
            .still
            .as_ref()
            .and_then(|still| still.transform3d(index))
            .zip(self.viewport)
            && self
                .position_of_3d(own.position)
                .is_none_or(|at| !viewport.contains(at))
        {
            self.space.orbit.target = own.position;
        }
        let placed = self.still.as_ref().and_then(|still| {
            still.bounds(index).or(Some(Bounds::around(
                still.transform(index)?.position,
                Vec2::ONE,
            )))
        });
        if let Some((own, _)) = placed
            .map(rect_of)
            .zip(self.viewport)
            .filter(|(own, viewport)| !self.camera.visible(*viewport).intersects(*own))
        {
            self.camera.centre = own.center();
        }
    }

    pub(super) fn canvas_ui(&mut self, ui: &mut Ui, host: &mut Host) {
        let viewport = ui.available_rect_before_wrap();
        let response = ui.allocate_rect(viewport, Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, tr!("scene-canvas")));
        self.viewport = Some(viewport);
        if self.space.is_shown {
            self.space_ui(ui, &response, host)
        } else {
            self.flat_ui(ui, &response)
        }
        response.context_menu(|ui| {
            for section in [
                &[&ADD],
                ON_ENTITY,
                &[
                    ClipboardCommand::Cut.command(),
                    ClipboardCommand::Copy.command(),
                    ClipboardCommand::Paste.command(),
                ],
            ] {
                controls::command_menu_items(ui, host, self, section);
            }
        });

        let painter = ui.painter_at(viewport);
        let hint = match self.tool {
            Tool::Select if self.file().scene().entities.is_empty() => "scene-hint-empty",
            Tool::Select if self.space.is_shown && self.session().is_bare => "scene-hint-no-camera",
            Tool::Select if self.space.is_shown => "scene-hint-space",
            Tool::Turn | Tool::Scale => "scene-hint-shaping",
            Tool::Select => "scene-hint-select",
            _ => "scene-hint-paint",
        };
        let galley = painter.layout(
            tr!(hint),
            FontId::proportional(11.0),
            Theme::of(ui).text,
            viewport.width() - 32.0,
        );
        let card = Align2::CENTER_BOTTOM.anchor_size(
            viewport.center_bottom() - egui::vec2(0.0, 12.0),
            galley.size(),
        );
        painter.rect_filled(
            card.expand2(egui::vec2(8.0, 4.0)),
            RADIUS,
            Theme::of(ui).raised,
        );
        painter.galley(card.min, galley, Theme::of(ui).text);
    }

    fn flat_ui(&mut self, ui: &mut Ui, response: &Response) {
        let viewport = response.rect;
        (!self.is_framed).then(|| self.frame_all());
        self.camera.navigate(ui, response);
        self.follow_pointer(ui, response);
        let painter = ui.painter_at(viewport);
        painter.rect_filled(
            viewport,
            0,
            render::colour(self.file().scene().clear_color).to_opaque(),
        );
        let overlays = Overlays {
            camera: true,
            ..self.session().viewing.overlays
        };
        let view = View {
            centre: <[f32; 2]>::from(self.camera.centre).into(),
            zoom: self.camera.zoom,
        };
        if let Some(still) = &mut self.still {
            let drawing = still.draw(view, <[f32; 2]>::from(viewport.size()).into(), overlays);
            render::paint_world(&painter, viewport, drawing, &mut self.textures);
            render::paint_guides(&painter, viewport, drawing);
        }
        self.paint_markers(ui, &painter);
        match self.tool {
            Tool::Paint | Tool::Erase => _ = self.paint_grid(ui, &painter),
            _ => self.paint_handles(ui, &painter),
        }
    }

    fn follow_pointer(&mut self, ui: &Ui, response: &Response) {
        let (camera, viewport) = (self.camera, response.rect);
        let in_world = |at: Pos2| {
            Vec2::from(<[f32; 2]>::from(
                camera.to_world(viewport, viewport.clamp(at)),
            ))
        };
        let is_ours = has_pointer(ui, response);
        let (events, held, is_down) = ui.input(|input| {
            (
                input.events.clone(),
                input.modifiers,
                input.pointer.primary_down(),
            )
        });
        for event in events {
            match event {
                Event::PointerButton {
                    pos,
                    button,
                    pressed: true,
                    modifiers,
                } if is_ours && viewport.contains(pos) => match button {
                    PointerButton::Primary => _ = self.press(in_world(pos), modifiers),
                    PointerButton::Secondary if self.tool == Tool::Select => {
                        self.select(self.entity_at(in_world(pos)))
                    }
                    _ => {}
                },
                Event::PointerMoved(pos) => _ = self.drag_to(in_world(pos), held.shift),
                Event::PointerButton {
                    button: PointerButton::Primary,
                    pressed: false,
                    ..
                } => self.release(),
                _ => {}
            }
        }
        (!is_down).then(|| self.release());
        self.hovered = response.hover_pos().map(in_world);
    }

    /// For the entities that have nothing to see.
    fn paint_markers(&self, ui: &Ui, painter: &Painter) {
        let Some(still) = &self.still else { return };
        let unseen = self
            .file()
            .scene()
            .entities
            .iter()
            .enumerate()
            .filter(|(_, own)| own.sprite.is_none() && own.tilemap.is_none());
        let placed = unseen.filter_map(|(index, own)| {
            Some((
                self.position_of(still.transform(index)?.position)?,
                index,
                own,
            ))
        });
        for (at, index, own) in placed
            .filter(|(at, ..)| painter.clip_rect().contains(*at))
            .take(MOST_MARKERS)
        {
            if let Some(bounds) = still.bounds(index) {
                painter.rect(
                    self.on_screen(bounds),
                    0,
                    DARK.raised.gamma_multiply(0.2),
                    (1.0, DARK.text_weak),
                    StrokeKind::Inside,
                );
            }
            paint_marker(painter, at, own);
        }
        if self
            .file()
            .scene()
            .entities
            .iter()
            .all(|own| own.camera.is_none())
        {
            let screen = Bounds::between(Vec2::ZERO, self.file().scene().screen_size().as_vec2());
            painter.rect_stroke(
                self.on_screen(screen),
                0,
                (1.0, Theme::of(ui).text_weak),
                StrokeKind::Outside,
            );
        }
    }

    fn on_screen(&self, bounds: Bounds) -> Rect {
        self.camera
            .rect_to_screen(self.viewport.unwrap_or(Rect::ZERO), rect_of(bounds))
    }

    fn paint_handles(&self, ui: &Ui, painter: &Painter) {
        let (accent, Some(still)) = (theme::accent(ui), &self.still) else {
            return;
        };
        let pointed = self
            .hovered
            .filter(|_| matches!(self.gesture, Gesture::Idle));
        let outlined = [
            (pointed.and_then(|at| self.entity_at(at)), 1.0),
            (self.selected().map(|own| own.0), 2.0),
        ];
        for (bounds, width) in outlined
            .into_iter()
            .filter_map(|(index, width)| Some((still.bounds(index?)?, width)))
        {
            painter.rect_stroke(
                self.on_screen(bounds),
                0,
                (width + 2.0, DARK.canvas.gamma_multiply(0.5)),
                StrokeKind::Middle,
            );
            painter.rect_stroke(
                self.on_screen(bounds),
                0,
                (width, accent),
                StrokeKind::Middle,
            );
        }
        let handles: Vec<_> = self
            .handles()
            .into_iter()
            .filter_map(|(handle, at)| Some((handle, self.position_of(at)?)))
            .collect();
        let edge = egui::Stroke::new(1.5, DARK.canvas);
        for (index, &(handle, at)) in handles.iter().enumerate().rev() {
            let joined = if matches!(handle, Handle::Point(1..)) {
                handles[index - 1].1
            } else {
                handles[0].1
            };
            painter.line_segment([joined, at], (1.5, accent));
            match handle {
                Handle::Scale => {
                    _ = painter.rect(
                        Rect::from_center_size(at, egui::Vec2::splat(11.0)),
                        1,
                        accent,
                        edge,
                        StrokeKind::Middle,
                    )
                }
                Handle::Turn => _ = painter.circle(at, 6.0, accent, edge),
                Handle::Move | Handle::Point(_) => {
                    _ = painter.circle(at, 4.0, DARK.text_strong, edge)
                }
            }
        }
        pointed
            .and_then(|at| self.handle_at(at))
            .inspect(|_| ui.set_cursor_icon(CursorIcon::Grab));
    }

    fn paint_grid(&self, ui: &Ui, painter: &Painter) -> Option<()> {
        let ((index, own), viewport) = (self.selected()?, self.viewport?);
        let (map, origin) = (
            own.tilemap.as_ref()?,
            self.still.as_ref()?.transform(index)?.position,
        );
        let visible = self.camera.visible(viewport);
        let [first, last] = [visible.min, visible.max]
            .map(|corner| map.cell_at(origin, <[f32; 2]>::from(corner).into()));
        let (corner, stroke) = (
            |cell| self.on_screen(map.bounds_of(origin, cell)).min,
            (1.0, DARK.canvas.gamma_multiply(0.2)),
        );
        if map.size().min_element() * self.camera.zoom >= SMALLEST_GRID {
            (first.x..=last.x).for_each(|x| {
                _ = painter.vline(corner(first.with_x(x)).x, viewport.y_range(), stroke)
            });
            (first.y..=last.y).for_each(|y| {
                _ = painter.hline(viewport.x_range(), corner(first.with_y(y)).y, stroke)
            });
        }
        let cell = self.on_screen(map.bounds_of(origin, self.cell_at(self.hovered?)?));
        painter.rect(
            cell,
            0,
            theme::accent(ui).gamma_multiply(0.25),
            (2.0, theme::accent(ui)),
            StrokeKind::Outside,
        );
        Some(())
    }
}
