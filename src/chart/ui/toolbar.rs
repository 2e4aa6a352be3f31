//! The tab's tool bar after the transport, and the slim bars above the notes and the curves.

use egui::{Button, DragValue, Frame, Margin, Panel, Popup, ScrollArea, Ui};

use super::batch::BatchCommand;
use super::commands::{
    GridCommand, SelectionCommand, StateCommand, ViewCommand, buttons, menu_items,
};
use crate::chart::editing::ChartState;
use crate::chart::editing::grid::Grid;
use crate::commands::CommandState;
use crate::tr;
use crate::widgets::controls::{icon_button, toolbar_separator};
use crate::widgets::editor::Host;
use crate::widgets::theme::Theme;
use crate::widgets::{icons, shortcut, typed};

pub(crate) fn tools_ui(ui: &mut Ui, state: &mut ChartState, host: &mut Host) {
    toolbar_separator(ui);
    for (view, key) in [
        (ViewCommand::Notes, "chart-view-notes"),
        (ViewCommand::Curves, "chart-view-curves"),
        (ViewCommand::Both, "chart-view-both"),
    ] {
        let command = view.command();
        let tip = format!("{}  {}", command.label(), shortcut::text(ui, command));
        let button = Button::selectable(view.state(state).is_on(), tr!(key));
        if ui.add(button).on_hover_text(tip).clicked() {
            host.run(view);
        }
    }
    buttons(ui, state, host, &[ViewCommand::Arrangement]);
    toolbar_separator(ui);
    let label = ui.weak(tr!("chart-grid")).id;
    let division = count_field(&mut state.grid.division)
        .range(1..=Grid::FINEST_DIVISION)
        .prefix("1/");
    ui.add(division)
        .labelled_by(label)
        .on_hover_text(tr!("chart-grid-help"));
    grid_presets_ui(ui, state, host);
    toolbar_separator(ui);
    let changes = [
        SelectionCommand::Mirror,
        SelectionCommand::FlipSide,
        SelectionCommand::Delete,
    ];
    buttons(ui, state, host, &changes);
    buttons(ui, state, host, &[BatchCommand::Edit]);
    buttons(ui, state, host, &[ViewCommand::Frame]);
}

fn grid_presets_ui(ui: &mut Ui, state: &ChartState, host: &mut Host) {
    let icon = icons::ICON_ARROW_DROP_DOWN.codepoint;
    let button = icon_button(ui, icon, &tr!("chart-grid-presets"), CommandState::Enabled);
    Popup::menu(&button).show(|ui| {
        menu_items(ui, state, host, GridCommand::IN_ORDER);
    });
}

/// A small whole number that is a setting of the view, and so makes no undo step.
pub(crate) fn count_field(count: &mut u32) -> DragValue<'_> {
    DragValue::new(count)
        .speed(0.1)
        .custom_parser(|text| typed::number(text).ok())
}

/// The slim bar of one pane's tools.
pub(crate) fn pane_bar(ui: &mut Ui, name: &str, content: impl FnOnce(&mut Ui)) {
    let frame = Frame::new()
        .fill(Theme::of(ui).panel)
        .inner_margin(Margin::symmetric(4, 0));
    Panel::top(name)
        .exact_size(28.0)
        .resizable(false)
        .frame(frame)
        .show(ui, |ui| {
            ScrollArea::horizontal().auto_shrink(false).show(ui, |ui| {
                ui.spacing_mut().item_spacing.x = 2.0;
                ui.horizontal_centered(content);
            });
        });
}
