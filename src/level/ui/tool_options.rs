//! The tools' buttons, and the row beneath them with the options of the tool in hand and the stamps.

use egui::{Align, ComboBox, Context, Key, Layout, Modifiers, Sense, Ui, Vec2};

use super::drawing::paint_swatch;
use super::drawing::sprites::Sprites;
use super::labels::tile_label;
use crate::commands::CommandState;
use crate::level::editing::{LevelState, STAMP_SLOTS, Tool, WireKind};
use crate::level::model::Brush;
use crate::tr;
use crate::widgets::controls;
use crate::widgets::editor::Host;
use crate::widgets::shortcut::NUMBER_KEYS;

const STAMP_KEYS: [Key; STAMP_SLOTS] = NUMBER_KEYS;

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

fn tool_name(tool: Tool) -> String {
    let mut commands = ToolCommand::IN_ORDER.iter();
    let command = commands.find(|command| command.tool() == tool);
    // The stamp tool alone has no command: it is taken up with a stamp.
    command.map_or_else(
        || tr!("level-step-stamp"),
        |command| command.command().label(),
    )
}

pub(super) fn options_ui(ui: &mut Ui, state: &mut LevelState, sprites: &mut Sprites) {
    ui.weak(tr!("level-tool-in-hand", tool = tool_name(state.tool())));
    if state.tool() == Tool::Wire {
        wire_kind_ui(ui, state);
    } else if state.tool().uses_the_chosen_tile() {
        let Brush { layer, id, .. } = state.brush();
        let (rect, _) = ui.allocate_exact_size(Vec2::splat(20.0), Sense::hover());
        paint_swatch(ui, sprites, rect, layer, id);
        ui.label(tile_label(layer, id));
    }
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        stamps_ui(ui, state);
    });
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

fn stamps_ui(ui: &mut Ui, state: &mut LevelState) {
    for slot in (0..STAMP_SLOTS).rev() {
        let Some(clip) = state.kept_stamp(slot) else {
            continue;
        };
        let [width, height] = clip.bounds.size();
        let number = slot + 1;
        let button = ui.button(tr!(
            "level-stamp",
            number = number,
            width = width,
            height = height
        ));
        if button
            .on_hover_text(tr!("level-stamp-hint", number = number))
            .clicked()
        {
            state.recall_stamp(slot);
        }
    }
}

/// A number key takes up its stamp; with Ctrl it keeps the selection as that stamp.
pub(super) fn follow_stamp_keys(context: &Context, state: &mut LevelState) {
    for (slot, key) in STAMP_KEYS.into_iter().enumerate() {
        let is_pressed = |modifiers| context.input_mut(|input| input.consume_key(modifiers, key));
        if is_pressed(Modifiers::COMMAND) && state.has_selection() {
            state.keep_stamp(slot);
        } else if is_pressed(Modifiers::NONE) {
            state.recall_stamp(slot);
        }
    }
}
