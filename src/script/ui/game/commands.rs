//! The commands of a running game, which a script's tab and a scene's both have.

crate::commands! {
    pub(crate) enum GameCommand {
        [
            Play = ("script-play", ["F5"], ICON_PLAY_ARROW),
            Pause = ("script-pause", ["Shift+F5"], ICON_PAUSE),
            Step = ("script-step", ["F7"], ICON_SKIP_NEXT),
            Restart = ("script-restart", ["Ctrl+R"], ICON_REPLAY),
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
    /// Ways to go on from a breakpoint.
    pub(crate) enum StepCommand {
        [
            Over = ("script-step-over", ["F10"], ICON_STEP_OVER),
            Into = ("script-step-into", ["F11"], ICON_STEP_INTO),
            Out = ("script-step-out", ["Shift+F11"], ICON_STEP_OUT),
        ],
    }
}
