//! The game's screen with its bar of controls, at the side of the window or over all of it.

use egui::{
    Align, Area, ComboBox, Context, Id, Key, Label, Layout, Order, Rect, RichText, Role, Sense,
    Slider, StrokeKind, Ui, UiBuilder, WidgetInfo, vec2,
};

use super::canvas::{Canvas, View};
use super::gesture::{Drawn, Gesture};
use super::screen::Screen;
use super::{ASPECTS, Preview, PreviewCommand, share};
use crate::chart::editing::ChartState;
use crate::chart::playback::scene::Scene;
use crate::chart::ui::commands::menu_items;
use crate::chart::ui::hand_play::HandCommand;
use crate::chart::ui::video::VideoCommand;
use crate::tr;
use crate::widgets::controls;
use crate::widgets::editor::Host;
use crate::widgets::icons;
use crate::widgets::theme::{BAR_HEIGHT, Hue, Theme};

impl Preview {
    pub(crate) fn side_ui(&mut self, ui: &mut Ui, state: &mut ChartState, host: &mut Host) {
        if !self.is_large && state.hand_play.run().is_none() {
            self.player_ui(
                ui,
                state,
                host,
                ui.available_rect_before_wrap(),
                |_, _, _| {},
            );
        }
    }

    /// Covers the window, tool bar and all, so `transport_ui` draws the transport in the preview's
    /// own bar. Escape leaves it, unless it is ending a drag.
    pub(crate) fn large_ui(
        &mut self,
        ui: &mut Ui,
        state: &mut ChartState,
        host: &mut Host,
        transport_ui: impl FnOnce(&mut Ui, &mut ChartState, &mut Host),
    ) {
        cover_window(ui, |ui, window| {
            self.player_ui(ui, state, host, window, transport_ui);
        });
        let is_leaving =
            ui.input(|input| input.key_pressed(Key::Escape) && !input.pointer.any_down());
        if !host.is_active || host.has_keyboard && is_leaving {
            self.is_large = false;
            ui.request_repaint();
        }
    }

    /// Covers the window with the screen alone, over a bar that `bar_ui` fills.
    pub(crate) fn hand_play_ui(
        &mut self,
        ui: &mut Ui,
        state: &mut ChartState,
        bar_ui: impl FnOnce(&mut Ui, &mut ChartState),
    ) {
        cover_window(ui, |ui, window| {
            let (above, bar) = window.split_top_bottom_at_y(window.bottom() - BAR_HEIGHT);
            let row = UiBuilder::new().max_rect(bar.shrink2(vec2(4.0, 0.0)));
            bar_ui(&mut ui.new_child(row), state);
            let screen_size = Scene::screen_size(&state.chart().phira, self.screen_aspect());
            self.canvas = View::fitting(screen_size, above).map(|view| Canvas::new(ui, view));
        });
    }

    fn player_ui(
        &mut self,
        ui: &mut Ui,
        state: &mut ChartState,
        host: &mut Host,
        room: Rect,
        transport_ui: impl FnOnce(&mut Ui, &mut ChartState, &mut Host),
    ) {
        let (above, bar) = room.split_top_bottom_at_y(room.bottom() - BAR_HEIGHT);
        let row = UiBuilder::new()
            .max_rect(bar.shrink2(vec2(4.0, 0.0)))
            .layout(Layout::right_to_left(Align::Center));
        match self.gesture.as_ref().and_then(Gesture::hint) {
            Some(hint) => hint_ui(
                &mut ui.new_child(row.layout(Layout::left_to_right(Align::Center))),
                hint,
            ),
            None => self.bar_ui(&mut ui.new_child(row), state, host, transport_ui),
        }
        let above = above.shrink2(vec2(4.0, 0.0)).with_min_y(above.top() + 4.0);
        let screen_size = Scene::screen_size(&state.chart().phira, self.screen_aspect());
        let Some(view) = View::fitting(screen_size, above) else {
            return;
        };
        let response = ui.allocate_rect(view.rect, Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, tr!("chart-screen")));
        self.continue_drag(ui, state, &response, view);

        if let Some(drawn) = self.drawn.take() {
            self.handle_pointer(ui, state, &response, &drawn);
        }
        response.context_menu(|ui| {
            controls::menu_items_for(ui, host, PreviewCommand::IN_ORDER, |command| {
                self.command_state(command, state)
            });
            ui.separator();
            menu_items(ui, state, host, &[HandCommand::FromPlayhead]);
            menu_items(ui, state, host, &[VideoCommand::Export]);
        });
        ui.painter().rect_stroke(
            view.rect,
            0,
            (1.0, Theme::of(ui).border),
            StrokeKind::Outside,
        );
        self.canvas = Some(Canvas::new(ui, view));
    }

    /// Comes last in a frame. The window lays the preview out before the panels that edit, and it
    /// must show their edits.
    pub(crate) fn paint(&mut self, context: &Context, state: &ChartState, host: &Host) {
        let canvas = self.canvas.take();
        if canvas.is_none() && !self.effects.has_picker() {
            return;
        }
        let scene = self.scene(state);
        let song_seconds = state
            .player
            .transport
            .song()
            .map(|song| song.duration_seconds());
        let screen = Screen {
            scene: &scene,
            chart: state.chart(),
            gallery: &self.gallery,
            skin: self.skin.as_deref(),
            videos: &[],
            fonts: None,
            seconds: state.player.seconds(),
            whole_seconds: song_seconds.unwrap_or_else(|| state.playback().end()),
        };
        let sizes = self
            .effects
            .paint(context, canvas.as_ref(), screen, state, host);
        let Some(canvas) = canvas else { return };
        if state.hand_play.run().is_none() {
            self.paint_overlay(state, &canvas, &scene);
        }
        self.drawn = Some(Drawn {
            scene,
            sizes,
            view: canvas.view,
        });
    }

    /// `ui` runs from right to left.
    fn bar_ui(
        &mut self,
        ui: &mut Ui,
        state: &mut ChartState,
        host: &mut Host,
        transport_ui: impl FnOnce(&mut Ui, &mut ChartState, &mut Host),
    ) {
        ui.spacing_mut().item_spacing.x = 4.0;
        let switches = [
            PreviewCommand::Large,
            PreviewCommand::MotionPath,
            PreviewCommand::LineNumbers,
        ];
        // The panel's title bar has the button that enlarges it.
        let switches = &switches[usize::from(!self.is_large)..];
        controls::buttons_for(ui, host, switches, |command| {
            self.command_state(command, state)
        });
        let name = |index: usize| format!("{}:{}", ASPECTS[index][0], ASPECTS[index][1]);
        let choice = ComboBox::from_id_salt("aspect")
            .width(64.0)
            .selected_text(name(self.aspect))
            .show_ui(ui, |ui| {
                for index in 0..ASPECTS.len() {
                    ui.selectable_value(&mut self.aspect, index, name(index));
                }
            });
        let label = tr!("chart-aspect");
        choice
            .response
            .on_hover_text(&label)
            .widget_info(|| WidgetInfo::labeled(Role::ComboBox, true, &label));
        let missing = self.gallery.problems().count();
        if missing > 0 {
            ui.scope(|ui| {
                ui.visuals_mut().override_text_color = Some(Theme::of(ui).hue(Hue::Yellow));
                let causes: Vec<_> = self
                    .gallery
                    .problems()
                    .take(8)
                    .map(|problem| problem.message.as_str())
                    .collect();
                let label = tr!(
                    "chart-pictures-missing",
                    count = missing,
                    causes = causes.join("\n")
                );
                if controls::icon_clicked(ui, icons::ICON_BROKEN_IMAGE.codepoint, &label) {
                    host.run(PreviewCommand::ReloadPictures);
                }
            });
        }
        let causes = Vec::from_iter(
            self.effects
                .problems()
                .take(8)
                .map(|problem| problem.message),
        );
        if !causes.is_empty() {
            ui.scope(|ui| {
                ui.visuals_mut().override_text_color = Some(Theme::of(ui).hue(Hue::Yellow));
                if controls::icon_clicked(ui, icons::ICON_WARNING.codepoint, &causes.join("\n")) {
                    host.run(PreviewCommand::ReloadPictures);
                }
            });
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            transport_ui(ui, state, host);
            seek_slider_ui(ui, state);
        });
    }
}

/// `content` is given the whole window's rectangle.
fn cover_window(ui: &mut Ui, content: impl FnOnce(&mut Ui, Rect)) {
    let window = ui.content_rect();
    let style = ui.style().clone();
    Area::new(Id::unique("large chart preview"))
        .order(Order::Middle)
        .fixed_pos(window.min)
        .fade_in(false)
        .show(ui, |ui| {
            ui.set_style(style);
            ui.set_min_size(window.size());
            ui.painter().rect_filled(window, 0, Theme::of(ui).chrome);
            content(ui, window);
        });
}

/// It spans the song or, with none, the chart.
fn seek_slider_ui(ui: &mut Ui, state: &mut ChartState) {
    ui.add_space(4.0);
    ui.spacing_mut().slider_width = ui.available_width() - 8.0;
    if ui.spacing().slider_width < 24.0 {
        return;
    }
    let start = state.player.start();
    let end = state
        .player
        .song_end()
        .unwrap_or_else(|| state.playback().end());
    let mut progress = share(state.player.seconds(), [start, end]);
    let response = ui.add(
        Slider::new(&mut progress, 0.0..=1.0)
            .show_value(false)
            .smart_aim(false)
            .trailing_fill(true),
    );
    response.widget_info(|| WidgetInfo::slider(true, progress, tr!("chart-seek")));
    if response.changed() {
        state.player.go_to(start + progress * (end - start));
        ui.request_repaint();
    }
}

fn hint_ui(ui: &mut Ui, hint: String) {
    ui.add(Label::new(RichText::new(hint).small().color(Theme::of(ui).text_strong)).wrap());
}
