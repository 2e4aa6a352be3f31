//! The Effects menu.

use super::files::ask_for_file;
use super::{SelectionCommand, StateCommand};
use crate::chart::assets::Assets;
use crate::chart::edit::Edit;
use crate::chart::editing::files::FileUse;
use crate::chart::editing::{ChartState, Refusal, effects};
use crate::chart::model::EffectKind;
use crate::chart::shader::{BuiltIn, STARTER};
use crate::commands::CommandState;
use crate::tr;
use crate::widgets::editor::Host;

const SHADER_EXTENSIONS: &[&str] = &["glsl", "frag", "fs", "fsh"];
const VIDEO_EXTENSIONS: &[&str] = &["mp4", "webm", "mov", "mkv", "avi"];

type Operation = fn(&mut ChartState) -> Result<(), Refusal>;

crate::commands! {
    pub(crate) enum EffectCommand {
        [
            Add = ("chart-add-effect", ["Ctrl+Shift+X"], ICON_AUTO_AWESOME),
            NewShader = ("chart-new-shader", [], ICON_CODE_BLOCKS),
            AddShader = ("chart-add-shader-file", [], ICON_FILE_OPEN),
            AddVideo = ("chart-add-video", [], ICON_MOVIE),
        ],
        [
            EditShader = ("chart-edit-shader", ["Ctrl+Shift+G"], ICON_CODE),
            Customise = ("chart-customise-effect", [], ICON_EDIT_NOTE),
        ],
        [
            Duplicate = ("chart-duplicate-effect", [], ICON_CONTROL_POINT_DUPLICATE),
            Delete = ("chart-delete-effect", [], ICON_DELETE),
            ApplyEarlier = ("chart-apply-effect-earlier", [], ICON_ARROW_UPWARD),
            ApplyLater = ("chart-apply-effect-later", [], ICON_ARROW_DOWNWARD),
        ],
        [
            Previous = ("chart-previous-effect", ["Alt+Comma"]),
            Next = ("chart-next-effect", ["Alt+Period"]),
            Close = ("chart-close-effect", [], ICON_CLOSE),
        ],
    }
}

impl StateCommand for EffectCommand {
    fn state(self, state: &ChartState) -> CommandState {
        let effect = state.effect();
        CommandState::enabled_if(match self {
            Self::Add | Self::NewShader | Self::AddShader | Self::AddVideo => true,
            Self::EditShader => {
                let file = effect.and_then(|effect| effect.shader_file());
                if file.is_none_or(|file| state.chart().shader(&file).is_none()) {
                    return CommandState::Disabled;
                }
                return CommandState::Toggle(
                    state.open_effect().is_some_and(|open| open.shows_code),
                );
            }
            Self::Customise => built_in_of(state).is_some(),
            Self::Duplicate | Self::Delete | Self::Close => effect.is_some(),
            Self::ApplyEarlier => effects::neighbour_in_order(state, false).is_some(),
            Self::ApplyLater => effects::neighbour_in_order(state, true).is_some(),
            Self::Previous | Self::Next => !state.chart().extra.effects.is_empty(),
        })
    }
}

fn built_in_of(state: &ChartState) -> Option<&'static BuiltIn> {
    BuiltIn::named(state.effect().filter(|effect| !effect.is_video())?.name())
}

impl EffectCommand {
    /// Those that act on the open effect.
    pub(crate) const CHANGES: &[Self] = &[
        Self::EditShader,
        Self::Customise,
        Self::Duplicate,
        Self::Delete,
        Self::ApplyEarlier,
        Self::ApplyLater,
    ];

    /// What the file that it asks the user for is wanted as.
    pub(crate) fn file_use(self) -> Option<FileUse> {
        let uses = [
            (Self::AddShader, FileUse::Shader),
            (Self::AddVideo, FileUse::Video),
        ];
        uses.into_iter()
            .find_map(|(command, purpose)| (command == self).then_some(purpose))
    }

    /// `open_picker` shows the thumbnails.
    pub(crate) fn run(
        self,
        state: &mut ChartState,
        host: &mut Host,
        open_picker: impl FnOnce(),
    ) -> Result<(), Refusal> {
        let assets = Assets::of(state.chart(), host.path);
        let mut ask_for = |extensions| {
            let request = ask_for_file(self.command(), extensions, state, host);
            host.requests.push(request);
        };
        match self {
            Self::Add => open_picker(),
            Self::AddShader => ask_for(SHADER_EXTENSIONS),
            Self::AddVideo => ask_for(VIDEO_EXTENSIONS),
            Self::NewShader => {
                effects::add_custom_shader(state, &assets, "shader", STARTER)?;
                state.show_code(true);
            }
            Self::EditShader => state.show_code(self.state(state) != CommandState::Toggle(true)),
            Self::Customise => customise(state, &assets),
            Self::Duplicate => effects::duplicate(state)?,
            Self::Delete => effects::delete(state),
            Self::ApplyEarlier => effects::reorder(state, false),
            Self::ApplyLater => effects::reorder(state, true),
            Self::Previous => effects::select_neighbour(state, false),
            Self::Next => effects::select_neighbour(state, true),
            Self::Close => state.close_effect(),
        }
        Ok(())
    }
}

/// Gives the open effect a copy of its built-in shader as a file, and opens that.
fn customise(state: &mut ChartState, assets: &Assets) {
    let Some((built_in, effect)) = built_in_of(state).zip(state.effect()) else {
        return;
    };
    let (file, addition) =
        effects::shader_file(state.chart(), assets, built_in.name, built_in.text);
    let mut effect = effect.clone();
    if let EffectKind::Shader { name, .. } = &mut effect.kind {
        *name = format!("/{file}");
    }
    let label = tr!("chart-step-customise-effect", name = file);
    state.apply(label, Edit::Batch(vec![addition, effects::put(effect)]));
    state.show_code(true);
}

/// What a command of the Selection menu does while an effect itself is selected. `None` if it has
/// nothing to do with one.
pub(crate) fn selection_action(command: SelectionCommand, state: &ChartState) -> Option<Operation> {
    let delete = |state: &mut ChartState| {
        effects::delete(state);
        Ok(())
    };
    let actions: [(_, Operation); 6] = [
        (SelectionCommand::Delete, delete),
        (SelectionCommand::Duplicate, effects::duplicate),
        (SelectionCommand::NudgeEarlier, |state| {
            effects::nudge(state, -1)
        }),
        (SelectionCommand::NudgeLeft, |state| {
            effects::nudge(state, -1)
        }),
        (SelectionCommand::NudgeLater, |state| {
            effects::nudge(state, 1)
        }),
        (SelectionCommand::NudgeRight, |state| {
            effects::nudge(state, 1)
        }),
    ];
    let mut actions = actions.into_iter().filter(|_| state.is_effect_selected());
    actions.find_map(|(known, action)| (known == command).then_some(action))
}
