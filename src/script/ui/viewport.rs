//! The game's picture, and the pointer and keys that go to it.

use egui::{
    Align2, Color32, ColorImage, Context, Event, EventFilter, FocusDirection, Id, Key, Modifiers, MouseWheelUnit,
    PointerButton, Pos2, Rect, Response, RichText, Role, Sense, StrokeKind, TextureHandle, TextureOptions, Ui, Vec2,
    WidgetInfo, pos2, vec2,
};

use super::keys;
use crate::script::session::{Session, Status};
use crate::stage::input::{Buttons, InputEvent};
use crate::stage::process::MAX_SCALE;
use crate::stage::{SCREEN_SIZE, render};
use crate::tr;
use crate::widgets::theme::{self, ROW_HEIGHT, Theme};
use crate::widgets::{controls, icons};

const MIN_SCALE: f32 = 0.05;
/// What egui takes a notch of the wheel to be.
const POINTS_PER_NOTCH: f32 = 40.0;

#[derive(Default)]
pub struct Viewport {
    texture: Option<TextureHandle>,
    /// Pixels on screen to one of the game's, if it has been drawn since [`Self::begin_frame`].
    scale: Option<f32>,
    previous_scale: Option<f32>,
    has_keys: bool,
    wants_keys: bool,
}

impl Viewport {
    pub fn is_shown(&self) -> bool {
        self.scale.or(self.previous_scale).is_some()
    }

    pub fn has_keys(&self) -> bool {
        self.has_keys
    }

    pub fn take_keys(&mut self) {
        self.wants_keys = true;
    }

    /// The scale to draw the game at, or `None` if the window's last frame did not show it.
    pub fn begin_frame(&mut self, session: &mut Session) -> Option<f32> {
        self.previous_scale = self.scale.take();
        if self.previous_scale.is_none() {
            self.set_has_keys(false, session);
        }
        self.previous_scale
    }

    pub fn take_picture(&mut self, context: &Context, session: &Session, scale: f32) {
        let Some(rgba) = session.picture(scale) else { return };
        let size = render::picture_size(scale).map(|side| side as usize);
        let picture = ColorImage::new(size, bytemuck::cast_slice(rgba).to_vec());
        match &mut self.texture {
            // In place, which spares the graphics device a new texture in every frame.
            Some(texture) if texture.size() == size => texture.set_partial([0, 0], picture, TextureOptions::LINEAR),
            other => *other = Some(context.load_texture("stage", picture, TextureOptions::LINEAR)),
        }
    }

    /// Fills `ui`. Returns whether the user asked to leave for the code.
    pub fn show(&mut self, ui: &mut Ui, session: &mut Session) -> bool {
        let whole = ui.available_rect_before_wrap();
        let (area, footer) = whole.split_top_bottom_at_y((whole.bottom() - ROW_HEIGHT).max(whole.top()));
        let (screen, scale) = fit_screen(area, ui.pixels_per_point());
        let response = ui.interact(screen, Id::unique("script viewport"), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, tr!("script-viewport")));
        if self.previous_scale != Some(scale) {
            // The stage hears of it when the next frame begins.
            ui.request_repaint();
        }
        self.scale = Some(scale);

        let is_pressed = response.is_pointer_button_down_on() || response.clicked();
        if (std::mem::take(&mut self.wants_keys) || is_pressed) && !response.has_focus() {
            response.request_focus();
            ui.request_repaint();
        }
        let every_key = EventFilter { tab: true, horizontal_arrows: true, vertical_arrows: true, escape: true };
        ui.memory_mut(|memory| memory.set_focus_lock_filter(response.id, every_key));
        if response.has_focus() {
            // The filter holds only from the frame after next, and an arrow before that would carry the focus off.
            ui.memory_mut(|memory| memory.move_focus(FocusDirection::None));
        }
        self.set_has_keys(response.has_focus(), session);
        let wants_to_leave = self.forward_input(ui, &response, session);
        if wants_to_leave {
            // The code editor would take it as the way out of itself.
            ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Escape));
            response.surrender_focus();
            ui.request_repaint();
        }

        ui.painter().rect_filled(area, 0, Theme::of(ui).canvas);
        self.paint_screen(ui, screen, session.status());
        self.footer_ui(ui, footer);
        wants_to_leave
    }

    fn set_has_keys(&mut self, has_keys: bool, session: &mut Session) {
        if std::mem::replace(&mut self.has_keys, has_keys) && !has_keys {
            // Their release would go elsewhere.
            session.feed(InputEvent::Up(Buttons::ALL));
        }
    }

    /// Returns whether Escape was pressed. Shift+Escape is the game's own Escape.
    fn forward_input(&self, ui: &Ui, response: &Response, session: &mut Session) -> bool {
        let screen = response.rect;
        let to_game = |position: Pos2| ((position - screen.min) / screen.size() * game_size()).into();
        if let Some(position) = response.interact_pointer_pos().or(response.hover_pos()) {
            session.feed(InputEvent::Pointer(to_game(position)));
        }
        let mut is_leaving = false;
        let change = |buttons, is_down| if is_down { InputEvent::Down(buttons) } else { InputEvent::Up(buttons) };
        let is_hovered = response.hovered();
        ui.input(|input| {
            for event in input.events.iter().filter(|_| self.has_keys) {
                match *event {
                    Event::Key { key: Key::Escape, pressed: true, modifiers, .. } if !modifiers.shift => {
                        is_leaving = true
                    }
                    // By position, as the engine does, so that WASD is in its place on any layout.
                    Event::Key { key, physical_key, pressed, repeat: false, .. } => {
                        session.feed(change(keys::button_of(physical_key.unwrap_or(key)), pressed));
                    }
                    Event::PointerButton { pos, button, pressed, .. } if !pressed || screen.contains(pos) => {
                        let name = match button {
                            PointerButton::Primary => "left",
                            PointerButton::Secondary => "right",
                            PointerButton::Middle => "middle",
                            _ => continue,
                        };
                        session.feed(change(Buttons::mouse(name), pressed));
                    }
                    Event::MouseWheel { unit, delta, .. } if is_hovered => {
                        let per_notch = if unit == MouseWheelUnit::Point { POINTS_PER_NOTCH } else { 1.0 };
                        session.feed(InputEvent::Wheel(delta.y / per_notch));
                    }
                    _ => {}
                }
            }
        });
        is_leaving
    }

    fn paint_screen(&self, ui: &mut Ui, screen: Rect, status: Status) {
        let theme = Theme::of(ui);
        if let Some(texture) = &self.texture {
            ui.painter().image(texture.id(), screen, Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)), Color32::WHITE);
        }
        let notice = match status {
            Status::Stopped => Some((icons::ICON_STOP_CIRCLE, tr!("script-stopped-advice"))),
            _ if self.texture.is_none() => Some((icons::ICON_HOURGLASS_EMPTY, tr!("script-starting-advice"))),
            _ => None,
        };
        if let Some((icon, advice)) = notice {
            ui.painter().rect_filled(screen, 0, theme.canvas.gamma_multiply(0.94));
            controls::empty_state(&mut ui.new_child(egui::UiBuilder::new().max_rect(screen)), icon.codepoint, &advice);
        }
        let outline = if self.has_keys { (2.0, theme::accent(ui)) } else { (1.0, theme.border) };
        ui.painter().rect_stroke(screen, 0, outline, StrokeKind::Inside);
    }

    fn footer_ui(&self, ui: &mut Ui, footer: Rect) {
        let theme = Theme::of(ui);
        let (fill, colour, hint) = if self.has_keys {
            (theme::accent(ui), theme.text_on_hue, tr!("script-keys-captured"))
        } else {
            (theme.panel, theme.text_weak, tr!("script-keys-free"))
        };
        ui.painter().rect_filled(footer, 0, fill);
        ui.allocate_rect(footer, Sense::hover()).widget_info(|| WidgetInfo::labeled(Role::Label, true, &hint));
        let text = RichText::new(&hint).small();
        controls::paint_truncated(ui, footer.shrink2(vec2(8.0, 0.0)), Align2::CENTER_CENTER, text, colour);
    }
}

fn game_size() -> Vec2 {
    SCREEN_SIZE.map(|side| side as f32).into()
}

/// The largest place for the game within `area`, on whole pixels so that it stays sharp, and the scale to draw it at.
fn fit_screen(area: Rect, pixels_per_point: f32) -> (Rect, f32) {
    let scale = (area.size() * pixels_per_point / game_size()).min_elem().max(MIN_SCALE);
    let size = Vec2::from(render::picture_size(scale).map(|side| side as f32)) / pixels_per_point;
    let corner = ((area.center() - size / 2.0) * pixels_per_point).round() / pixels_per_point;
    (Rect::from_min_size(corner, size), scale.min(MAX_SCALE))
}
