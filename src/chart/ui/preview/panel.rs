//! The game's screen with its bar of controls, at the side of the window or over all of it.

use egui::{
    Align, Area, ComboBox, Id, Key, Label, Layout, Order, Rect, RichText, Role, Sense, Slider,
    StrokeKind, Ui, UiBuilder, WidgetInfo, vec2,
};

use super::canvas::{Canvas, View};
use super::gesture::{Drawn, Gesture};
use super::screen::Screen;
use super::{ASPECTS, COMMANDS, LARGE, PATH, RELOAD, share};
use crate::chart::model::Beat;
use crate::chart::playback::scene::Scene;
use crate::chart::ui::ChartEditor;
use crate::tr;
use crate::widgets::controls::{self, command_buttons, command_menu_items};
use crate::widgets::editor::Host;
use crate::widgets::icons;
use crate::widgets::theme::{BAR_HEIGHT, Hue, Theme};

impl ChartEditor {
    pub(in crate::chart::ui) fn screen_ui(&mut self, ui: &mut Ui, host: &mut Host) {
        if !self.preview.is_large {
            self.player_ui(ui, host, ui.available_rect_before_wrap());
        }
    }

    /// In place of the tab. Escape leaves it, unless it is ending a drag.
    pub(in crate::chart::ui) fn large_preview_ui(&mut self, ui: &mut Ui, host: &mut Host) {
        let (window, style) = (ui.content_rect(), ui.style().clone());
        Area::new(Id::unique("large chart preview"))
            .order(Order::Middle)
            .fixed_pos(window.min)
            .fade_in(false)
            .show(ui, |ui| {
                ui.set_style(style);
                ui.set_min_size(window.size());
                ui.painter().rect_filled(window, 0, Theme::of(ui).chrome);
                self.player_ui(ui, host, window);
            });
        self.paint_screen();
        let is_leaving =
            ui.input(|input| input.key_pressed(Key::Escape) && !input.pointer.any_down());
        if !host.is_active || host.has_keyboard && is_leaving {
            self.preview.is_large = false;
            ui.request_repaint();
        }
    }

    fn player_ui(&mut self, ui: &mut Ui, host: &mut Host, room: Rect) {
        let (above, bar) = room.split_top_bottom_at_y(room.bottom() - BAR_HEIGHT);
        let row = UiBuilder::new()
            .max_rect(bar.shrink2(vec2(4.0, 0.0)))
            .layout(Layout::right_to_left(Align::Center));
        match self.preview.gesture.as_ref().and_then(Gesture::ramp) {
            Some(beats) => ramp_hint_ui(
                &mut ui.new_child(row.layout(Layout::left_to_right(Align::Center))),
                beats,
            ),
            None => self.screen_bar_ui(&mut ui.new_child(row), host),
        }
        let above = above.shrink2(vec2(4.0, 0.0)).with_min_y(above.top() + 4.0);
        let screen_size = Scene::screen_size(&self.chart().phira, self.preview.screen_aspect());
        let Some(view) = View::fitting(screen_size, above) else {
            return;
        };
        let response = ui.allocate_rect(view.rect, Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, tr!("chart-screen")));
        self.continue_screen_drag(ui, &response, view);

        if let Some(drawn) = self.preview.drawn.take() {
            self.handle_screen_pointer(ui, &response, &drawn);
        }
        response.context_menu(|ui| command_menu_items(ui, host, self, COMMANDS));
        ui.painter().rect_stroke(
            view.rect,
            0,
            (1.0, Theme::of(ui).border),
            StrokeKind::Outside,
        );
        self.preview.canvas = Some(Canvas::new(ui, view));
    }

    /// Comes last in a frame. The window lays the preview out before the panels that edit, and it
    /// must show their edits.
    pub(in crate::chart::ui) fn paint_screen(&mut self) {
        let Some(canvas) = self.preview.canvas.take() else {
            return;
        };
        let scene = self.scene();
        let song_seconds = self
            .player
            .transport
            .song()
            .map(|song| song.duration_seconds());
        let screen = Screen {
            scene: &scene,
            chart: self.chart(),
            gallery: &self.preview.gallery,
            seconds: self.player.seconds(),
            whole_seconds: song_seconds.unwrap_or_else(|| self.playback.end()),
        };
        let sizes = screen.paint(&canvas);
        self.paint_overlay(&canvas, &scene);
        self.preview.drawn = Some(Drawn {
            scene,
            sizes,
            view: canvas.view,
        });
    }

    /// Of the song or, with none, of the chart.
    fn whole_span(&self) -> [f64; 2] {
        [
            self.player.start(),
            self.player
                .song_end()
                .unwrap_or_else(|| self.playback.end()),
        ]
    }

    /// From right to left.
    fn screen_bar_ui(&mut self, ui: &mut Ui, host: &mut Host) {
        ui.spacing_mut().item_spacing.x = 4.0;
        command_buttons(ui, host, self, &[&LARGE, &PATH]);
        let name = |index: usize| format!("{}:{}", ASPECTS[index][0], ASPECTS[index][1]);
        let choice = ComboBox::from_id_salt("aspect")
            .width(64.0)
            .selected_text(name(self.preview.aspect))
            .show_ui(ui, |ui| {
                (0..ASPECTS.len()).for_each(|index| {
                    drop(ui.selectable_value(&mut self.preview.aspect, index, name(index)))
                });
            });
        let label = tr!("chart-aspect");
        choice
            .response
            .on_hover_text(&label)
            .widget_info(|| WidgetInfo::labeled(Role::ComboBox, true, &label));
        let missing = self.preview.gallery.problems().count();
        if missing > 0 {
            ui.scope(|ui| {
                ui.visuals_mut().override_text_color = Some(Theme::of(ui).hue(Hue::Yellow));
                let causes: Vec<_> = self
                    .preview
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
                    host.run(&RELOAD);
                }
            });
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            if self.preview.is_large {
                self.transport_ui(ui, host);
            }
            self.seek_slider_ui(ui);
        });
    }

    fn seek_slider_ui(&mut self, ui: &mut Ui) {
        ui.add_space(4.0);
        ui.spacing_mut().slider_width = ui.available_width() - 8.0;
        if ui.spacing().slider_width < 24.0 {
            return;
        }
        let [start, end] = self.whole_span();
        let mut progress = share(self.player.seconds(), [start, end]);
        let response = ui.add(
            Slider::new(&mut progress, 0.0..=1.0)
                .show_value(false)
                .smart_aim(false)
                .trailing_fill(true),
        );
        response.widget_info(|| WidgetInfo::slider(true, progress, tr!("chart-seek")));
        if response.changed() {
            self.go_to(start + progress * (end - start));
            ui.request_repaint();
        }
    }
}

/// The screen shows only the pose at the playhead, so nothing there says that earlier beats change
/// too.
fn ramp_hint_ui(ui: &mut Ui, [from, to]: [Beat; 2]) {
    let hint = tr!(
        "chart-drag-ramps",
        from = from.to_string(),
        to = to.to_string()
    );
    ui.add(Label::new(RichText::new(hint).small().color(Theme::of(ui).text_strong)).wrap());
}
