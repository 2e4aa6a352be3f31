//! What the shell asks of an editor, and what it offers in return.

use std::any::Any;
use std::path::{Path, PathBuf};

use egui::{Context, Ui};

use super::code_editor::CodeEditor;
use super::theme::Hue;
use crate::commands::{Command, CommandState, Menu};
use crate::document::job::Waker;
use crate::document::operation::AnyOperable;
use crate::document::spot::{Rewriting, Spot};
use crate::document::versions::Versions;
use crate::document::{AnyDocument, Format, Place, Problem, Severity};
use crate::settings::Environment;

/// For [`Wanted::File`].
pub const PICTURE_EXTENSIONS: &[&str] = &["png", "jpg", "jpeg", "gif", "webp", "bmp"];

crate::commands! {
    /// The shell runs these through [`Editor::copy_selection`] and its neighbours. An editor may put them in
    /// a context menu. The window turns their keys into clipboard events, so the shortcuts here are
    /// only for show.
    pub enum ClipboardCommand {
        [
            Cut = ("cut", ["Ctrl+X"], ICON_CONTENT_CUT),
            Copy = ("copy", ["Ctrl+C"], ICON_CONTENT_COPY),
            Paste = ("paste", ["Ctrl+V"], ICON_CONTENT_PASTE),
        ],
    }
}

/// The registration of one editor: a `static` in its `ui` module, listed in `shell::kinds::ALL`.
pub struct EditorKind {
    /// The first is that of a new document.
    pub formats: &'static [&'static Format],
    /// Fluent keys: a noun such as "Dialogue", and one short sentence for the welcome page.
    pub name: &'static str,
    pub summary: &'static str,
    /// The page in `docs/` that Help opens.
    pub manual_page: &'static str,
    /// A PNG of the sample for the welcome page, or nothing if the kind is not offered there.
    pub sample_picture: &'static [u8],
    pub icon: &'static str,
    pub accent: Hue,
    /// Makes a new document of this kind.
    pub new_command: &'static Command,
    /// Makes one from a file of this format, which the user is asked for.
    pub new_from_file: Option<(&'static Command, &'static Format)>,
    /// Shown, and their shortcuts live, while a document of this kind is in front.
    pub menus: &'static [&'static Menu],
    /// The text of a new document.
    pub blank: &'static str,
    /// The sample's files, by relative path. The first is the one to open.
    pub sample: &'static [(&'static str, &'static [u8])],
    /// How much of the window's width the preview and inspector take at first.
    pub side_fraction: f32,
    /// Whether the folder that holds this file or folder is only a part of the work, so that the file
    /// tree starts further up.
    pub is_in_subfolder: fn(&Path) -> bool,
    /// Given a document in one of `formats`. Runs on the UI thread, so it must be quick.
    pub create: fn(Box<dyn AnyDocument>) -> Box<dyn Editor>,
}

impl EditorKind {
    pub(crate) fn has_command(&self, command: &Command) -> bool {
        self.menus.iter().any(|menu| menu.contains(command))
    }
}

/// One open document and its panels. The shell handles files, undo, redo and the problems of
/// `Model::check`.
pub trait Editor: Any {
    fn document(&self) -> &dyn AnyDocument;
    fn document_mut(&mut self) -> &mut dyn AnyDocument;

    /// Its state, if that can do large operations in the background. While one runs, the editor is
    /// drawn, but gets no input and no [`Self::update`].
    fn operable(&mut self) -> Option<&mut dyn AnyOperable> {
        None
    }

    /// Once a frame before anything is drawn, also while the tab is hidden: poll jobs, advance
    /// playback. Undo and reload change the model between any two calls, so compare `version` and
    /// expect ids to go stale.
    fn update(&mut self, context: &Context, host: &mut Host);

    /// The tab: a tool bar, then the content. `ui` has no margin.
    fn main_ui(&mut self, ui: &mut Ui, host: &mut Host);
    /// Has no margin and does not scroll.
    fn preview_ui(&mut self, ui: &mut Ui, host: &mut Host);
    /// Inside a vertical scroll area with a margin.
    fn inspector_ui(&mut self, ui: &mut Ui, host: &mut Host);

    /// Whether the preview and the inspector show anything but advice.
    fn has_preview(&self) -> bool {
        true
    }
    /// Like [`Self::preview_ui`], where the preview is drawn after the tab: enlarged by the shell, or
    /// in a window of its own.
    fn late_preview_ui(&mut self, ui: &mut Ui, host: &mut Host) {
        self.preview_ui(ui, host);
    }
    /// The editor's own way to enlarge its preview. Without one, the shell covers the panels with
    /// it.
    fn enlarging_command(&self) -> Option<&'static Command> {
        None
    }

    /// Whether the bottom panel has a console tab, drawn by [`Self::console_ui`].
    fn has_console(&self) -> bool {
        false
    }
    fn console_lines(&self) -> usize {
        0
    }
    fn console_ui(&mut self, _ui: &mut Ui, _host: &mut Host) {}

    /// For the commands of this kind's menus.
    fn command_state(&self, _command: &Command) -> CommandState {
        CommandState::Disabled
    }
    fn run_command(&mut self, _command: &Command, _context: &Context, _host: &mut Host) {}

    /// The code that the tab shows, if any. The shell gives it the Code and Text menus, and
    /// while it has the keyboard their keys come before this kind's own.
    fn code_editor(&mut self) -> Option<&mut CodeEditor> {
        None
    }

    /// Whether that code has no canvas beside it, and so takes the keyboard when the tab comes
    /// forward.
    fn shows_only_code(&self) -> bool {
        false
    }

    /// Before each frame of the tab in front, with the events as they arrived. The shell otherwise
    /// gives a frame one key at a time, and turns keys into commands; it never sees those that are
    /// taken out here.
    fn take_raw_input(&mut self, _events: &mut Vec<egui::Event>) {}

    /// Forgets any drag under way. Called on Escape, and before undo, redo, a save, a reload or a
    /// change of tab; the shell then cancels the document's own gesture. The button may still be
    /// down afterwards.
    fn cancel_gesture(&mut self) {}

    /// Selects the place of a problem and brings it into view.
    fn reveal(&mut self, _place: &Place) {}

    /// Applies the quick fix of a problem that has one. The problem may be a few edits old.
    fn fix(&mut self, _problem: &Problem, _host: &mut Host) {}

    /// Whether [`Self::copy_selection`] would give anything. A focused text field handles the clipboard keys
    /// by itself.
    fn can_copy(&self) -> bool {
        false
    }
    /// Puts the selection on the system clipboard. A cut then deletes it.
    fn copy_selection(&mut self, _command: ClipboardCommand, _context: &Context) {}
    /// `text` may be anything. `ViewportCommand::RequestPaste` leads here too.
    fn paste(&mut self, _text: String, _context: &Context, _host: &mut Host) {}

    /// Something in the folder of the document's file may have changed.
    fn folder_changed(&mut self) {}

    /// Whether saving this document, which is at `path`, may rewrite the document at `other`. If
    /// that has unsaved edits, it is saved first.
    fn rewrites(&self, _path: &Path, _other: &Path) -> bool {
        false
    }

    /// The document is about to be saved.
    fn before_save(&mut self) {}

    /// The saves of a [`Request::Save`] have ended, whether they worked or not.
    fn saves_ended(&mut self, _host: &mut Host) {}

    /// The document has just been written to `host.path`.
    fn saved(&mut self, _host: &mut Host) {}

    /// The answer to a [`Request::Path`].
    fn path_chosen(&mut self, _command: &Command, _path: PathBuf, _host: &mut Host) {}

    /// Whether its preview is a game that uses this file.
    fn plays(&self, _file: &Path) -> bool {
        false
    }

    /// Where the user is in the document, in a form of the editor's own. The session keeps it.
    fn viewpoint(&self) -> Option<serde_json::Value> {
        None
    }
    /// Is given the last [`Self::viewpoint`] of its file, just after that is opened.
    fn return_to(&mut self, _viewpoint: serde_json::Value) {}

    /// What an edit script sees as `selection`. It names things by position, from 1.
    fn selection_for_scripts(&self) -> serde_json::Value {
        serde_json::Value::Null
    }

    /// For the status bar: place, selection, zoom.
    fn status(&self) -> Vec<String> {
        Vec::new()
    }

    /// Problems found by running rather than by checking: a script's errors, a song that will not
    /// decode.
    fn live_problems(&self) -> &[Problem] {
        &[]
    }

    /// Whether a drag goes on that has come back to where it began, and so left the document as it
    /// was. Checks wait for it as for any gesture.
    fn is_between_previews(&self) -> bool {
        false
    }

    /// Whether background work that will change what is shown is under way.
    fn is_busy(&self) -> bool {
        false
    }
}

/// The payload of a drag that began on a file or a folder of the file tree. An editor takes it with
/// `Response::dnd_release_payload`.
pub struct DraggedFile(pub PathBuf);

/// The kind of path to ask the user for. The lists are of extensions.
pub enum Wanted {
    /// With an empty list, any file.
    File(Vec<&'static str>),
    /// The same, looked for in this folder first.
    FileIn(PathBuf, Vec<&'static str>),
    Files(Vec<&'static str>),
    Folder,
    /// A file or a folder, typed rather than picked in the system's dialog.
    Typed,
    /// The user is asked before an existing file is chosen. `name` may be a whole path, to begin in
    /// another folder.
    NewFile {
        name: String,
        extension: &'static str,
    },
}

pub enum Request {
    /// Asks the user for a path, which goes to [`Editor::path_chosen`] with this command.
    Path(&'static Command, Wanted),
    /// Asks where, writes `Model::export` in the background, and lists what was lost.
    Export(&'static Format),
    Run(&'static Command),
    Open(PathBuf),
    /// Saves the tabs of these files or, if there are none, the one in front. The tab in front is
    /// told in [`Editor::saves_ended`].
    Save(Vec<PathBuf>),
    /// Moves the file in front there, after showing what refers to it.
    Move(PathBuf),
    /// Opens the file, and goes to that place in it.
    Reveal(PathBuf, Place),
    /// Shows the pack that this level is in.
    ShowPack(PathBuf),
    /// Closes the tab in front, unless it has unsaved work.
    Close,
    /// Like [`Self::Reveal`], for a text that may have changed meanwhile.
    Show(PathBuf, Spot),
    /// Lists where a name is used. A place with no file is in the tab in front.
    ListReferences(String, Vec<(Option<PathBuf>, Spot)>),
    /// Shows the edits, and makes them if the user agrees.
    Rewrite(Rewriting),
    /// Goes to where another file of the project defines this name.
    Definition(String),
    /// A message that goes away by itself, or on a click if it is an error.
    Toast(Severity, String),
}

/// What the tabs of one window have in common, such as running games and the unsaved texts that
/// those read. The shell owns it and lends it through [`Host`]. It holds one value of each type,
/// because the types belong to editors, which this module cannot name.
#[derive(Default)]
pub struct Shared(Vec<Box<dyn Any>>);

impl Shared {
    /// The window's value of this type, which is made on first use.
    pub fn get<T: Any + Default>(&mut self) -> &mut T {
        if !self.0.iter().any(|value| value.is::<T>()) {
            self.0.push(Box::new(T::default()));
        }
        let found = self.0.iter_mut().find_map(|value| value.downcast_mut());
        found.expect("a missing value has just been added")
    }
}

/// The shell as one editor sees it during one call.
pub struct Host<'a> {
    pub environment: &'a Environment,
    pub waker: &'a Waker,
    /// `None` while the document is untitled.
    pub path: Option<&'a Path>,
    /// The latest result of `Model::check`, which may be a few edits behind.
    pub problems: &'a [Problem],
    /// This is the document in front, or the game that shows beside that.
    pub is_active: bool,
    /// It is in front, and no dialog, menu or text field wants the keys.
    pub has_keyboard: bool,
    /// Carried out after the frame's panels are drawn.
    pub requests: &'a mut Vec<Request>,
    pub shared: &'a mut Shared,
}

impl Host<'_> {
    /// Where a write keeps what it replaces.
    pub fn versions(&self) -> Versions {
        Versions::in_state_folder(&self.environment.state_folder)
    }

    pub fn run(&mut self, command: impl Into<&'static Command>) {
        self.requests.push(Request::Run(command.into()));
    }

    pub(crate) fn toast(&mut self, severity: Severity, message: String) {
        self.requests.push(Request::Toast(severity, message));
    }
}
