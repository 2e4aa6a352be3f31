//! The game's picture, and the pointer and keys that go to it.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::{Rc, Weak};

use egui::{
    Align2, Color32, ColorImage, Context, Event, EventFilter, FocusDirection, Id, ImeEvent, Key,
    Modifiers, MouseWheelUnit, PointerButton, Pos2, Rect, Response, RichText, Role, Sense,
    StrokeKind, TextureHandle, TextureOptions, Ui, Vec2, WidgetInfo, pos2, vec2,
};
use glam::UVec2;

use super::GameCommand;
use super::composition::Composition;
use super::keys;
use crate::document::ObjectId;
use crate::script::playback::session::{Session, Status};
use crate::stage::input::{Buttons, InputEvent};
use crate::tr;
use crate::widgets::shortcut;
use crate::widgets::theme::{self, ROW_HEIGHT, Theme};
use crate::widgets::{controls, icons};

/// What egui takes a notch of the wheel to be.
const POINTS_PER_NOTCH: f32 = 40.0;

/// The viewport of each game in the window. The shell owns this.
#[derive(Default)]
pub(super) struct Viewports(HashMap<ObjectId, Weak<RefCell<Viewport>>>);

impl Viewports {
    pub(crate) fn of_game(&mut self, id: ObjectId) -> Rc<RefCell<Viewport>> {
        self.0.retain(|_, viewport| viewport.strong_count() > 0);
        let viewport = self.0.get(&id).and_then(Weak::upgrade).unwrap_or_default();
        self.0.insert(id, Rc::downgrade(&viewport));
        viewport
    }
}

#[derive(Default)]
pub(super) struct Viewport {
    /// The pass of the window in which a tab last ran the game.
    run_in_pass: u64,
    texture: Option<TextureHandle>,
    /// The pixels that the picture has on screen, if it has been drawn since [`Self::begin_frame`].
    room: Option<UVec2>,
    previous_room: Option<UVec2>,
    was_pixelated: bool,
    has_keys: bool,
    wants_keys: Option<bool>,
    composition: Composition,
}

impl Viewport {
    pub(crate) fn is_shown(&self) -> bool {
        self.room.or(self.previous_room).is_some()
    }

    pub(crate) fn has_keys(&self) -> bool {
        self.has_keys
    }

    pub(crate) fn toggle_keys(&mut self) {
        self.wants_keys = Some(!self.has_keys);
    }

    /// The pixels to draw the game in, or `None` if the window's last frame did not show it. Time
    /// in which nobody looked does not pass in the game.
    pub(crate) fn begin_frame(
        &mut self,
        context: &Context,
        session: &mut Session,
    ) -> Option<UVec2> {
        let pass = context.cumulative_pass_nr();
        if self.run_in_pass + 1 < pass || self.room.is_none() {
            session.rest();
        }
        self.run_in_pass = pass;
        self.previous_room = self.room.take();
        if self.previous_room.is_none() {
            self.set_has_keys(false, session);
        }
        self.previous_room
    }

    pub fn take_picture(&mut self, context: &Context, session: &Session, size: UVec2) {
        let Some(rgba) = session.picture(size) else {
            return;
        };
        let size = size.to_array().map(|side| side as usize);
        let picture = ColorImage::new(size, bytemuck::cast_slice(rgba).to_vec());
        let magnification = if session.is_pixelated {
            egui::TextureFilter::Nearest
        } else {
            egui::TextureFilter::Linear
        };
        let options = TextureOptions {
            magnification,
            ..TextureOptions::LINEAR
        };
        match &mut self.texture {
            // In place, which spares the graphics device a new texture in every frame.
            Some(texture)
                if texture.size() == size && self.was_pixelated == session.is_pixelated =>
            {
                texture.set_partial([0, 0], picture, options);
            }
            other => *other = Some(context.load_texture("stage", picture, options)),
        }
        self.was_pixelated = session.is_pixelated;
    }

    /// Fills `ui`. Returns whether the user asked to leave for the code.
    pub fn show(&mut self, ui: &mut Ui, session: &mut Session) -> bool {
        let whole = ui.available_rect_before_wrap();
        let (area, footer) =
            whole.split_top_bottom_at_y((whole.bottom() - ROW_HEIGHT).max(whole.top()));
        let (screen, room) = fit_screen(area, ui.pixels_per_point(), session);
        let most = ui.input(|input| input.max_texture_side) as u32;
        let room = room / room.max_element().div_ceil(most);
        let response = ui.interact(
            screen,
            Id::unique("script viewport"),
            Sense::click_and_drag(),
        );
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, tr!("script-viewport")));
        if self.previous_room != Some(room) {
            // The stage hears of it when the next frame begins.
            ui.request_repaint();
        }
        self.room = Some(room);

        let is_pressed = response.is_pointer_button_down_on() || response.clicked();
        let wish = self.wants_keys.take();
        if (wish == Some(true) || is_pressed) && !response.has_focus() {
            response.request_focus();
            ui.request_repaint();
        }
        let every_key = EventFilter {
            tab: true,
            horizontal_arrows: true,
            vertical_arrows: true,
            escape: true,
        };
        ui.memory_mut(|memory| memory.set_focus_lock_filter(response.id, every_key));
        if response.has_focus() {
            // The filter holds only from the frame after next, and an arrow before that would carry
            // the focus off.
            ui.memory_mut(|memory| memory.move_focus(FocusDirection::None));
        }
        self.set_has_keys(response.has_focus(), session);
        let wants_to_leave = self.forward_input(ui, &response, session) || wish == Some(false);
        if wants_to_leave {
            // The code editor would take it as the way out of itself.
            ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Escape));
            response.surrender_focus();
            ui.request_repaint();
        }

        ui.painter().rect_filled(area, 0, Theme::of(ui).canvas);
        self.paint_screen(ui, screen, session);
        let to_window = |point: glam::Vec2| {
            screen.min + Vec2::from(point.to_array()) / game_size(session) * screen.size()
        };
        let caret = session.caret.filter(|_| self.has_keys);
        let caret = caret.map(|ends| Rect::from_points(&ends.map(to_window)));
        self.composition.show(ui, caret);
        self.footer_ui(ui, footer);
        wants_to_leave
    }

    fn set_has_keys(&mut self, has_keys: bool, session: &mut Session) {
        if std::mem::replace(&mut self.has_keys, has_keys) && !has_keys {
            // The release of any key that is still down would go to another widget.
            session.feed(InputEvent::Up(Buttons::ALL));
        }
    }

    /// Returns whether Escape was pressed. Shift+Escape is the game's own Escape.
    fn forward_input(&self, ui: &Ui, response: &Response, session: &mut Session) -> bool {
        let screen = response.rect;
        let game_size = game_size(session);
        let to_game = |position: Pos2| ((position - screen.min) / screen.size() * game_size).into();
        if let Some(position) = response.interact_pointer_pos().or(response.hover_pos()) {
            session.feed(InputEvent::Pointer(to_game(position)));
        }
        let mut is_leaving = false;
        let change = |buttons, is_down| {
            if is_down {
                InputEvent::Down(buttons)
            } else {
                InputEvent::Up(buttons)
            }
        };
        let is_hovered = response.hovered();
        ui.input(|input| {
            for event in input.events.iter().filter(|_| self.has_keys) {
                match *event {
                    Event::Key {
                        key: Key::Escape,
                        pressed: true,
                        modifiers,
                        ..
                    } if !modifiers.shift => is_leaving = true,
                    // By position, as the engine does, so that WASD is in its place on any layout.
                    Event::Key {
                        key,
                        physical_key,
                        pressed,
                        repeat: false,
                        ..
                    } => {
                        session.feed(change(
                            keys::button_of(physical_key.unwrap_or(key)),
                            pressed,
                        ));
                    }
                    Event::Text(ref text) | Event::Ime(ImeEvent::Commit(ref text)) => {
                        for character in text.chars() {
                            session.feed(InputEvent::Typed(character));
                        }
                    }
                    Event::PointerButton {
                        pos,
                        button,
                        pressed,
                        ..
                    } if !pressed || screen.contains(pos) => {
                        let name = match button {
                            PointerButton::Primary => "left",
                            PointerButton::Secondary => "right",
                            PointerButton::Middle => "middle",
                            _ => continue,
                        };
                        session.feed(change(Buttons::mouse(name), pressed));
                    }
                    Event::MouseWheel { unit, delta, .. } if is_hovered => {
                        let per_notch = if unit == MouseWheelUnit::Point {
                            POINTS_PER_NOTCH
                        } else {
                            1.0
                        };
                        session.feed(InputEvent::Wheel(delta.y / per_notch));
                    }
                    _ => {}
                }
            }
        });
        is_leaving
    }

    fn paint_screen(&self, ui: &mut Ui, screen: Rect, session: &Session) {
        let theme = Theme::of(ui);
        if let Some(texture) = &self.texture {
            ui.painter().image(
                texture.id(),
                screen,
                Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)),
                Color32::WHITE,
            );
        }
        let notice = match session.status() {
            Status::Stopped => Some((icons::ICON_STOP_CIRCLE, tr!("script-stopped-advice"))),
            _ if self.texture.is_none() => {
                Some((icons::ICON_HOURGLASS_EMPTY, tr!("script-starting-advice")))
            }
            _ if session.is_bare && !self.has_keys => {
                Some((icons::ICON_BRUSH, tr!("script-bare-advice")))
            }
            _ => None,
        };
        if let Some((icon, advice)) = notice {
            ui.painter()
                .rect_filled(screen, 0, theme.canvas.gamma_multiply(0.94));
            controls::empty_state(
                &mut ui.new_child(egui::UiBuilder::new().max_rect(screen)),
                icon.codepoint,
                &advice,
            );
        }
        let outline = if self.has_keys {
            (2.0, theme::accent(ui))
        } else {
            (1.0, theme.border)
        };
        ui.painter()
            .rect_stroke(screen, 0, outline, StrokeKind::Inside);
    }

    fn footer_ui(&self, ui: &mut Ui, footer: Rect) {
        let theme = Theme::of(ui);
        let (fill, colour, hint) = if self.has_keys {
            (
                theme::accent(ui),
                theme.text_on_hue,
                tr!("script-keys-captured"),
            )
        } else {
            let keys = shortcut::text(ui, GameCommand::Capture.command());
            (
                theme.panel,
                theme.text_weak,
                tr!("script-keys-free", keys = keys),
            )
        };
        ui.painter().rect_filled(footer, 0, fill);
        ui.allocate_rect(footer, Sense::hover())
            .widget_info(|| WidgetInfo::labeled(Role::Label, true, &hint));
        let text = RichText::new(&hint).small();
        controls::paint_truncated(
            ui,
            footer.shrink2(vec2(8.0, 0.0)),
            Align2::CENTER_CENTER,
            text,
            colour,
        );
    }
}

fn game_size(session: &Session) -> Vec2 {
    session.screen().as_vec2().to_array().into()
}

/// The largest place for the game within `area`, on whole pixels so that it stays sharp, and how
/// many those are.
fn fit_screen(area: Rect, pixels_per_point: f32, session: &Session) -> (Rect, UVec2) {
    let scale = (area.size() * pixels_per_point / game_size(session)).min_elem();
    // A room that fits exactly may fall a hair short, once it has been through points.
    let whole_scale = (scale + 1e-4).floor();
    // A game that is larger than its room can only be shrunk to fit.
    let scale = if session.is_pixelated && whole_scale >= 1.0 {
        whole_scale
    } else {
        scale
    };
    let pixels = (game_size(session) * scale).round().max(Vec2::splat(1.0));
    let corner = (area.center() * pixels_per_point - pixels / 2.0).round() / pixels_per_point;
    (
        Rect::from_min_size(corner, pixels / pixels_per_point),
        UVec2::new(pixels.x as u32, pixels.y as u32),
    )
}
