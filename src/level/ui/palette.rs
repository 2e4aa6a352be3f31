//! The panel at the left: the tiles to paint with, and the switches that hide and lock layers.

use egui::{
    Align, Align2, FontId, Frame, Layout, Margin, Panel, Rect, RichText, Role, ScrollArea, Sense,
    StrokeKind, Ui, Vec2, WidgetInfo, vec2,
};

use super::drawing::paint_swatch;
use super::drawing::sprites::Sprites;
use super::labels::brush_label;
use crate::commands::CommandState;
use crate::level::editing::{LevelState, Part, Switches};
use crate::level::model::Layer;
use crate::level::model::tiles::BUTTON;
use crate::level::model::wiring::Group;
use crate::tr;
use crate::widgets::theme::{self, RADIUS, Theme};
use crate::widgets::{controls, icons};

const COLUMNS: f32 = 7.0;
const PICTURE: f32 = 26.0;
const SWATCH: Vec2 = vec2(30.0, 41.0);
const MARGIN: i8 = 6;
/// In a lower panel the layers would leave the tiles no room, so they scroll with them.
const LEAST_HEIGHT_FOR_BOTH: f32 = 320.0;

crate::commands! {
    pub(super) enum PaletteCommand {
        [
            PreviousTile = ("level-previous-tile", ["Comma"]),
            NextTile = ("level-next-tile", ["Period"]),
            SwitchLayer = ("level-switch-layer", ["D"], ICON_LAYERS),
            Stack = ("level-stack", ["S"], ICON_STACKS),
        ],
    }
}

impl PaletteCommand {
    pub(super) fn state(self, state: &LevelState) -> CommandState {
        match self {
            Self::PreviousTile | Self::NextTile | Self::SwitchLayer => CommandState::Enabled,
            Self::Stack => CommandState::Toggle(state.brush().stacks),
        }
    }

    pub(super) fn run(self, state: &mut LevelState) {
        match self {
            Self::PreviousTile => state.step_through_palette(-1),
            Self::NextTile => state.step_through_palette(1),
            Self::SwitchLayer => state.switch_layer(),
            Self::Stack => state.toggle_stacking(),
        }
    }
}

pub(super) fn ui(ui: &mut Ui, state: &mut LevelState, sprites: &mut Sprites) {
    let frame = Frame::new()
        .fill(Theme::of(ui).panel)
        .inner_margin(Margin::symmetric(MARGIN, 0));
    let width = COLUMNS * SWATCH.x + 2.0 * f32::from(MARGIN) + 2.0;
    let panel = Panel::left("level palette")
        .exact_size(width)
        .resizable(false)
        .frame(frame);
    panel.show(ui, |ui| {
        ui.spacing_mut().scroll = egui::style::ScrollStyle::floating();
        let has_room_for_both = ui.available_height() >= LEAST_HEIGHT_FOR_BOTH;
        if has_room_for_both {
            Panel::bottom("level layers")
                .frame(Frame::new().inner_margin(Margin::symmetric(0, 4)))
                .show(ui, |ui| layers_ui(ui, state));
        }
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            for layer in [Layer::Map, Layer::Decoration] {
                controls::section_heading(ui, &Part::from(layer).name());
                ui.horizontal_wrapped(|ui| {
                    ui.spacing_mut().item_spacing = Vec2::ZERO;
                    for id in layer.listed_ids() {
                        let is_button = (layer, id) == (Layer::Map, BUTTON);
                        swatch_ui(
                            ui,
                            state,
                            sprites,
                            layer,
                            id,
                            is_button.then_some(Group::Button),
                        );
                        for is_ready in [true, false].into_iter().filter(|_| is_button) {
                            let number = state.switch_group;
                            let switch = Group::Switch { number, is_ready };
                            swatch_ui(ui, state, sprites, layer, id, Some(switch));
                        }
                    }
                });
            }
            if !has_room_for_both {
                layers_ui(ui, state);
            }
        });
    });
}

fn layers_ui(ui: &mut Ui, state: &mut LevelState) {
    controls::section_heading(ui, &tr!("level-section-layers"));
    ui.spacing_mut().item_spacing = Vec2::ZERO;
    for part in Part::ALL {
        ui.horizontal(|ui| layer_row_ui(ui, &part.name(), state.layers.switches_mut(part)));
    }
}

fn swatch_ui(
    ui: &mut Ui,
    state: &mut LevelState,
    sprites: &mut Sprites,
    layer: Layer,
    id: i32,
    group: Option<Group>,
) {
    let (rect, response) = ui.allocate_exact_size(SWATCH, Sense::click());
    let theme = Theme::of(ui);
    let is_chosen =
        state.brush().layer == layer && state.brush().id == id && state.brush_group() == group;
    response.widget_info(|| {
        WidgetInfo::selected(Role::Button, true, is_chosen, brush_label(layer, id, group))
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
    paint_swatch(ui, sprites, picture, layer, id, group);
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
    let response = response.on_hover_ui(|ui| {
        ui.label(brush_label(layer, id, group));
    });
    if response.clicked() {
        match group {
            Some(Group::Switch { is_ready, .. }) => state.choose_switch(is_ready),
            _ => state.choose_tile(layer, id),
        }
    }
}

fn layer_row_ui(ui: &mut Ui, name: &str, switches: &mut Switches) {
    let Switches {
        is_hidden,
        is_locked,
    } = switches;
    let text = RichText::new(name);
    ui.label(if *is_hidden { text.weak() } else { text });
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let lock = if *is_locked {
            icons::ICON_LOCK
        } else {
            icons::ICON_LOCK_OPEN
        };
        controls::icon_switch(
            ui,
            lock.codepoint,
            &tr!("level-lock", layer = name),
            is_locked,
        );
        let eye = if *is_hidden {
            icons::ICON_VISIBILITY_OFF
        } else {
            icons::ICON_VISIBILITY
        };
        controls::icon_switch(
            ui,
            eye.codepoint,
            &tr!("level-hide", layer = name),
            is_hidden,
        );
    });
}
