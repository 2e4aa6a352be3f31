//! The tools' buttons, and the row beneath them with the options of the tool in hand and the stamps.

use egui::{Align, ComboBox, DragValue, Layout, Sense, Ui, Vec2};

use super::drawing::paint_swatch;
use super::drawing::sprites::Sprites;
use super::labels::brush_label;
use super::palette::PaletteCommand;
use super::stamps::{self, StampCommand};
use crate::commands::CommandState;
use crate::level::editing::{LevelState, Part, Tool, WireKind};
use crate::level::model::wiring::Group;
use crate::level::model::{Brush, Layer};
use crate::tr;
use crate::widgets::editor::Host;
use crate::widgets::{controls, icons, shortcut};

crate::commands! {
    pub(super) enum ToolCommand {
        [
            Select = ("level-tool-select", ["V"], ICON_ARROW_SELECTOR_TOOL),
            Wand = ("level-tool-wand", ["A"], ICON_AUTO_FIX_HIGH),
            SelectAlike = ("level-tool-select-alike", ["Shift+A"], ICON_SELECT),
            SelectIsland = ("level-tool-select-island", ["Q"], ICON_LANDSCAPE),
        ],
        [
            Brush = ("level-tool-brush", ["B"], ICON_BRUSH),
            Path = ("level-tool-path", ["T"], ICON_ROUTE),
            Eraser = ("level-tool-eraser", ["E"], ICON_INK_ERASER),
            Line = ("level-tool-line", ["L"], ICON_PEN_SIZE_2),
            Rectangle = ("level-tool-rectangle", ["R"], ICON_RECTANGLE),
            Ellipse = ("level-tool-ellipse", ["O"], ICON_CIRCLE),
            Fill = ("level-tool-fill", ["G"], ICON_FORMAT_COLOR_FILL),
            Replace = ("level-tool-replace", ["H"], ICON_FIND_REPLACE),
            Picker = ("level-tool-picker", ["I"], ICON_COLORIZE),
        ],
        [
            Wire = ("level-tool-wire", ["C"], ICON_CABLE),
            Player = ("level-tool-player", ["P"], ICON_MOOD),
            Message = ("level-tool-message", ["M"], ICON_CHAT_BUBBLE),
        ],
    }
}

impl ToolCommand {
    fn tool(self) -> Tool {
        match self {
            Self::Select => Tool::Select,
            Self::Wand => Tool::Wand,
            Self::SelectAlike => Tool::SelectAlike,
            Self::SelectIsland => Tool::SelectIsland,
            Self::Brush => Tool::Brush,
            Self::Path => Tool::Path,
            Self::Eraser => Tool::Eraser,
            Self::Line => Tool::Line,
            Self::Rectangle => Tool::Rectangle,
            Self::Ellipse => Tool::Ellipse,
            Self::Fill => Tool::Fill,
            Self::Replace => Tool::Replace,
            Self::Picker => Tool::Picker,
            Self::Wire => Tool::Wire,
            Self::Player => Tool::Player,
            Self::Message => Tool::Message,
        }
    }

    pub(super) fn state(self, state: &LevelState) -> CommandState {
        CommandState::Toggle(self.tool() == state.tool())
    }

    pub(super) fn run(self, state: &mut LevelState) {
        state.take_up(self.tool());
    }
}

pub(super) fn tool_buttons_ui(ui: &mut Ui, state: &LevelState, host: &mut Host) {
    for section in ToolCommand::SECTIONS {
        let tools: Vec<_> = section
            .iter()
            .copied()
            .filter_map(ToolCommand::of)
            .collect();
        controls::buttons_for(ui, host, &tools, |tool| tool.state(state));
        controls::toolbar_separator(ui);
    }
}

fn tool_name(state: &LevelState) -> String {
    let mut commands = ToolCommand::IN_ORDER.iter();
    let command = commands.find(|command| command.tool() == state.tool());
    // The stamp tool alone has no command: it is taken up with a stamp.
    command.map_or_else(
        || {
            tr!(if state.is_pasting() {
                "paste"
            } else {
                "level-step-stamp"
            })
        },
        |command| command.command().label(),
    )
}

pub(super) fn options_ui(
    ui: &mut Ui,
    state: &mut LevelState,
    sprites: &mut Sprites,
    host: &mut Host,
) {
    let tool = state.tool();
    ui.weak(match tool {
        Tool::Picker | Tool::Player | Tool::Message => tool_name(state),
        _ => tr!("level-tool-in-hand", tool = tool_name(state)),
    });
    if tool == Tool::Wire {
        wire_kind_ui(ui, state);
    } else if tool == Tool::Eraser {
        erased_layer_ui(ui, state);
    } else if tool.uses_the_chosen_tile() {
        brush_ui(ui, state, sprites);
    } else if tool == Tool::Stamp || tool.selects() {
        covering_ui(ui, state, host);
    }
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        stamps::ui(ui, state, sprites, host);
    });
}

fn brush_ui(ui: &mut Ui, state: &mut LevelState, sprites: &mut Sprites) {
    let Brush { layer, id, .. } = state.brush();
    let group = state.brush_group();
    let (rect, _) = ui.allocate_exact_size(Vec2::splat(20.0), Sense::hover());
    paint_swatch(ui, sprites, rect, layer, id, group);
    ui.label(brush_label(layer, id, group));
    if let Some(Group::Switch { .. }) = group {
        let label = ui.weak(tr!("level-switch-group")).id;
        let number = DragValue::new(&mut state.switch_group).speed(0.05);
        ui.add(number.range(0..=i32::MAX).clamp_existing_to_range(false))
            .labelled_by(label);
        if controls::icon_clicked(ui, icons::ICON_ADD.codepoint, &tr!("level-new-group")) {
            state.switch_group = state.level().unused_group();
        }
    }
}

fn erased_layer_ui(ui: &mut Ui, state: &mut LevelState) {
    let keys = shortcut::text(ui, PaletteCommand::SwitchLayer.command());
    for layer in [Layer::Map, Layer::Decoration] {
        let is_erased = state.brush().layer == layer;
        let name = tr!("level-erases", layer = Part::from(layer).name());
        let button = ui.selectable_label(is_erased, name);
        let button = button.on_hover_text(tr!("level-erases-hint", keys = &keys));
        if button.clicked() && !is_erased {
            state.switch_layer();
        }
    }
}

/// Whether the void in what is put down covers the level.
fn covering_ui(ui: &mut Ui, state: &LevelState, host: &mut Host) {
    let keys = shortcut::text(ui, StampCommand::Opaque.command());
    for (is_opaque, name) in [
        (false, tr!("level-see-through")),
        (true, tr!("level-covering")),
    ] {
        let is_chosen = state.is_opaque() == is_opaque;
        let button = ui.selectable_label(is_chosen, name);
        let button = button.on_hover_text(tr!("level-opaque-hint", keys = &keys));
        if button.clicked() && !is_chosen {
            host.run(StampCommand::Opaque);
        }
    }
}

fn wire_kind_ui(ui: &mut Ui, state: &mut LevelState) {
    let level = state.document.model();
    let name = |kind: Option<WireKind>| {
        kind.map_or_else(|| tr!("level-wire-automatic"), |kind| kind.label(level))
    };
    let label = ui.weak(tr!("level-wire-kind")).id;
    let list = ComboBox::from_id_salt("wire kind")
        .selected_text(name(state.wire_kind))
        .show_ui(ui, |ui| {
            for kind in [None].into_iter().chain(WireKind::ALL.map(Some)) {
                ui.selectable_value(&mut state.wire_kind, kind, name(kind));
            }
        });
    list.response.labelled_by(label);
}
