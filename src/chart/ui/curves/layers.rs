//! The bar above the lanes, which chooses their layer.

use egui::{Button, Popup, RichText, Ui, vec2};

use crate::chart::editing::selection::ListId;
use crate::chart::editing::{ChartState, effects};
use crate::chart::ui::commands::{EffectCommand, EventCommand, ViewCommand, buttons, menu_items};
use crate::commands::CommandState;
use crate::tr;
use crate::widgets::controls::{icon_button, toolbar_separator};
use crate::widgets::editor::Host;
use crate::widgets::icons;
use crate::widgets::theme::{self, ROW_HEIGHT};

/// A file may hold any number of layers. The bar shows this many, and the current one.
const MOST_SHOWN: usize = 8;
/// A narrower bar has no heading, and closer buttons.
const ROOM_FOR_HEADING: f32 = 440.0;

pub(crate) fn bar_ui(ui: &mut Ui, state: &mut ChartState, host: &mut Host) {
    if ui.clip_rect().width() >= ROOM_FOR_HEADING {
        ui.add_space(4.0);
        ui.weak(tr!("chart-layer"));
    } else {
        ui.spacing_mut().button_padding.x = 6.0;
    }
    let further = state.lane.layer().filter(|layer| *layer >= MOST_SHOWN);
    for layer in (0..state.layer_count().min(MOST_SHOWN)).chain(further) {
        layer_button(ui, state, Some(layer));
    }
    layer_button(ui, state, None);
    if let Some(effect) = state.effect() {
        let name = Button::selectable(true, effects::label_of(effect));
        if ui
            .add(name)
            .on_hover_text(EffectCommand::Close.command().label())
            .clicked()
        {
            state.close_effect();
        }
    }
    toolbar_separator(ui);
    tools_ui(ui, state, host);
}

/// Where there is no room for the buttons, one opens them as a menu.
fn tools_ui(ui: &mut Ui, state: &ChartState, host: &mut Host) {
    let of_events = [EventCommand::Add, EventCommand::LinkPath];
    let of_view = [ViewCommand::Upright];
    let of_effects = [EffectCommand::Add];
    let count = of_events.len() + of_view.len() + of_effects.len();
    let room = ui.clip_rect().right() - ui.cursor().left();
    if room >= count as f32 * (ROW_HEIGHT + ui.spacing().item_spacing.x) {
        buttons(ui, state, host, &of_events);
        buttons(ui, state, host, &of_view);
        buttons(ui, state, host, &of_effects);
    } else {
        let icon = icons::ICON_MORE_HORIZ.codepoint;
        let button = icon_button(ui, icon, &tr!("chart-more-tools"), CommandState::Enabled);
        Popup::menu(&button).show(|ui| {
            menu_items(ui, state, host, &of_events);
            menu_items(ui, state, host, &of_view);
            menu_items(ui, state, host, &of_effects);
        });
    }
}

/// `None` is the extended events.
fn layer_button(ui: &mut Ui, state: &mut ChartState, layer: Option<usize>) {
    let count: usize = state.played_line().map_or(0, |played| {
        let lists = played
            .line
            .lists()
            .filter(|(lane, _)| lane.layer() == layer);
        lists.map(|(_, list)| list.events.len()).sum()
    });
    let is_current = state.open_effect().is_none() && layer == state.lane.layer();
    let mut text = RichText::new(match layer {
        Some(layer) => (layer + 1).to_string(),
        None => tr!("chart-extended"),
    });
    if count == 0 && !is_current {
        text = text.weak();
    }
    let button = ui.add(Button::selectable(is_current, text));
    let is_of_layer = |list| matches!(list, ListId::Events { lane, .. } if lane.layer() == layer && !list.is_of_effect());
    if !is_current && state.objects().lists().any(is_of_layer) {
        // The dot tells of selected events that are out of sight.
        let corner = button.rect.right_top() + vec2(-4.0, 5.0);
        ui.painter().circle_filled(corner, 2.5, theme::accent(ui));
    }
    if button
        .on_hover_text(tr!("chart-event-count", count = count))
        .clicked()
    {
        state.choose_layer(layer);
    }
}
