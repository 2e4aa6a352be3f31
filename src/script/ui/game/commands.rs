//! The commands of a running game, which a script's tab and a scene's both have.

use crate::commands::CommandState;
use crate::script::editing::GameState;

crate::commands! {
    pub(crate) enum GameCommand {
        [
            Play = ("script-play", ["F5"], ICON_PLAY_ARROW),
            Pause = ("script-pause", ["Shift+F5"], ICON_PAUSE),
            Step = ("script-step", ["F7"], ICON_SKIP_NEXT),
            Restart = ("script-restart", ["Ctrl+R"], ICON_REPLAY),
            RestartToFrame = ("script-restart-to-frame", ["Ctrl+Shift+F5"], ICON_RESTART_ALT),
            StartInScene = ("script-start-in-scene", [], ICON_FLAG),
        ],
        [
            StepBack = ("script-step-back", ["Shift+F7"], ICON_SKIP_PREVIOUS),
            Replay = ("script-replay", ["Ctrl+Shift+R"], ICON_FAST_REWIND),
            // Beside a chart, F6 alone is the chart's own.
            Capture = ("script-capture", ["Ctrl+F6", "F6"], ICON_KEYBOARD),
        ],
        [
            Colliders = ("script-colliders", [], ICON_SELECT),
            Camera = ("script-camera", [], ICON_VIDEOCAM),
            Large = ("script-large", ["F4"], ICON_FULLSCREEN),
        ],
        [
            Navmesh = ("script-navmesh", [], ICON_POLYLINE),
            Paths = ("script-paths", [], ICON_ROUTE),
        ],
        [
            SaveState = ("script-save-state", ["Shift+F8"], ICON_BOOKMARK_ADD),
            LoadState = ("script-load-state", ["F8"], ICON_HISTORY),
            CopyState = ("script-copy-state", [], ICON_DATA_OBJECT),
            ClearConsole = ("script-clear-console", [], ICON_DELETE_SWEEP),
        ],
    }
}

crate::commands! {
    /// Where the game is to stop.
    pub(crate) enum StopCommand {
        [
            RemoveBreakpoints = ("script-remove-breakpoints", ["Ctrl+Shift+F9"], ICON_DELETE_SWEEP),
            OnErrors = ("script-stop-on-errors", [], ICON_BUG_REPORT),
        ],
    }
}

impl StopCommand {
    pub(super) fn state(self, state: &GameState) -> CommandState {
        match self {
            Self::RemoveBreakpoints => CommandState::enabled_if(!state.breakpoints().is_empty()),
            Self::OnErrors => CommandState::Toggle(state.debugging().stops_on_errors()),
        }
    }

    pub(super) fn run(self, state: &mut GameState) {
        match self {
            Self::RemoveBreakpoints => state.remove_breakpoints(),
            Self::OnErrors => {
                let stops = state.debugging().stops_on_errors();
                state.debugging_mut().set_stops_on_errors(!stops);
            }
        }
    }
}

crate::commands! {
    /// Ways to go on from a breakpoint.
    pub(crate) enum StepCommand {
        [
            Over = ("script-step-over", ["F10"], ICON_STEP_OVER),
            Into = ("script-step-into", ["F11"], ICON_STEP_INTO),
            Out = ("script-step-out", ["Shift+F11"], ICON_STEP_OUT),
        ],
    }
}
