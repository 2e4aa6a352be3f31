//! The tiles to paint with.

use egui::emath::GuiRounding;
use egui::{
    Align2, FontId, Frame, Margin, Panel, Rect, Role, ScrollArea, Sense, StrokeKind, Ui, Vec2,
    WidgetInfo, vec2,
};

use super::{LevelEditor, tile_label};
use crate::level::Layer;
use crate::level::tiles::NOTHING;
use crate::tr;
use crate::widgets::controls;
use crate::widgets::theme::{self, RADIUS, Theme};

const COLUMNS: f32 = 6.0;
const PICTURE: f32 = 26.0;
const SWATCH: Vec2 = vec2(30.0, 41.0);
const MARGIN: i8 = 6;

impl LevelEditor {
    pub(super) fn palette_ui(&mut self, ui: &mut Ui) {
        let frame = Frame::new()
            .fill(Theme::of(ui).panel)
            .inner_margin(Margin::symmetric(MARGIN, 0));
        let width = COLUMNS * SWATCH.x + 2.0 * f32::from(MARGIN) + 2.0;
        Panel::left("level palette")
            .exact_size(width)
            .resizable(false)
            .frame(frame)
            .show(ui, |ui| {
                ui.spacing_mut().scroll = egui::style::ScrollStyle::floating();
                ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                    for (layer, title) in [
                        (Layer::Map, "level-layer-map"),
                        (Layer::Decoration, "level-layer-decoration"),
                    ] {
                        controls::section_heading(ui, &tr!(title));
                        ui.horizontal_wrapped(|ui| {
                            ui.spacing_mut().item_spacing = Vec2::ZERO;
                            layer
                                .listed_ids()
                                .for_each(|id| self.swatch_ui(ui, layer, id));
                        });
                    }
                    self.layers.ui(ui);
                });
            });
    }

    fn swatch_ui(&mut self, ui: &mut Ui, layer: Layer, id: i32) {
        let (rect, response) = ui.allocate_exact_size(SWATCH, Sense::click());
        let (theme, is_chosen) = (
            Theme::of(ui),
            (self.brush.layer, self.brush.id) == (layer, id),
        );
        response.widget_info(|| {
            WidgetInfo::selected(Role::Button, true, is_chosen, tile_label(layer, id))
        });
        if is_chosen {
            let selection = ui.visuals().selection;
            ui.painter().rect(
                rect,
                RADIUS,
                selection.bg_fill,
                selection.stroke,
                StrokeKind::Inside,
            );
        } else if response.hovered() || response.has_focus() {
            ui.painter().rect_filled(rect, RADIUS, theme.hover);
        }
        let picture = Rect::from_min_size(
            rect.min + Vec2::splat((SWATCH.x - PICTURE) / 2.0),
            Vec2::splat(PICTURE),
        );
        self.paint_picture(ui, picture, layer, id);
        let colour = if is_chosen {
            theme::accent(ui)
        } else {
            theme.text_weak
        };
        let below = rect.center_bottom() - vec2(0.0, 1.0);
        ui.painter().text(
            below,
            Align2::CENTER_BOTTOM,
            id.to_string(),
            FontId::proportional(10.0),
            colour,
        );
        if response
            .on_hover_ui(|ui| drop(ui.label(tile_label(layer, id))))
            .clicked()
        {
            self.choose(layer, id);
        }
    }

    /// The name of the tile that the brush holds.
    pub(super) fn current_tile_ui(&mut self, ui: &mut Ui) {
        let (rect, _) = ui.allocate_exact_size(Vec2::splat(20.0), Sense::hover());
        self.paint_picture(ui, rect, self.brush.layer, self.brush.id);
        ui.label(tile_label(self.brush.layer, self.brush.id));
    }

    fn paint_picture(&mut self, ui: &Ui, rect: Rect, layer: Layer, id: i32) {
        let (theme, rect) = (Theme::of(ui), rect.round_to_pixels(ui.pixels_per_point()));
        if id == NOTHING {
            let (frame, stroke) = (rect.shrink(1.0), (1.0, theme.border_strong));
            ui.painter()
                .rect_stroke(frame, 3.0, stroke, StrokeKind::Inside);
            ui.painter().line_segment(
                [
                    frame.shrink(2.0).left_bottom(),
                    frame.shrink(2.0).right_top(),
                ],
                stroke,
            );
        } else if layer == Layer::Decoration {
            ui.painter().rect_filled(rect, 3.0, theme.control);
        }
        self.sprites.paint_tile(ui.painter(), rect, layer, id);
    }
}
