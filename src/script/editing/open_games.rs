//! What the script and scene tabs of one window have in common. The shell owns it.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::{Rc, Weak};

use crate::document::disk;
use crate::document::job::Waker;
use crate::script::playback::debugging::Debugging;
use crate::script::playback::drafts::Drafts;
use crate::script::playback::game::Game;
use crate::script::playback::setting::Setting;
use crate::settings::Environment;

/// What one tab asks of another, which may first have to be opened.
pub(super) enum TabMessage {
    /// The line is counted from 1.
    ShowLine(usize),
    /// Its name, and a line of it.
    ShowHostFunction(String, usize),
    AddStandIn {
        name: String,
        is_function: bool,
    },
}

#[derive(Default)]
pub(crate) struct OpenGames {
    pub drafts: Drafts,
    pub(super) debugging: Rc<RefCell<Debugging>>,
    /// A game ends with the last tab that runs in it.
    games: Vec<Weak<RefCell<Game>>>,
    settings_version: u64,
    /// With the file whose tab it is for.
    message: Option<(PathBuf, TabMessage)>,
}

impl OpenGames {
    /// Makes every tab work out again where its file runs.
    pub(crate) fn settings_changed(&mut self) {
        self.settings_version += 1;
    }

    pub(super) fn settings_version(&self) -> u64 {
        self.settings_version
    }

    /// The game that a file in this setting would run in, if a tab has it already.
    pub(super) fn serving(&self, setting: &Setting) -> Option<Rc<RefCell<Game>>> {
        setting.root.as_ref()?;
        let mut games = self.games.iter().filter_map(Weak::upgrade);
        games.find(|game| game.borrow().serves(setting))
    }

    /// A scene whose game has read the file of this setting, as it does once a script requires it.
    pub(super) fn scene_that_has_read(&self, setting: &Setting) -> Option<String> {
        let mut games = self.games.iter().filter_map(Weak::upgrade);
        games.find_map(|game| {
            let game = game.borrow();
            let scene = game.scene_path().filter(|_| game.has_read(setting));
            scene.map(str::to_owned)
        })
    }

    pub(super) fn add(&mut self, game: Game) -> Rc<RefCell<Game>> {
        let game = Rc::new(RefCell::new(game));
        self.games.retain(|listed| listed.strong_count() > 0);
        self.games.push(Rc::downgrade(&game));
        game
    }
}

/// What a tab's state needs of the window during one call.
pub(crate) struct TabContext<'a> {
    pub games: &'a mut OpenGames,
    pub environment: &'a Environment,
    pub waker: &'a Waker,
    /// `None` while the document is untitled.
    pub path: Option<&'a Path>,
    /// The files whose tabs are to come to the front after the call.
    pub files_to_open: Vec<PathBuf>,
}

impl TabContext<'_> {
    /// Brings the file's tab to the front, and leaves it a message.
    pub(super) fn send(&mut self, file: PathBuf, message: TabMessage) {
        self.files_to_open.push(file.clone());
        self.games.message = Some((file, message));
    }

    pub(super) fn take_message(&mut self) -> Option<TabMessage> {
        let path = self.path?;
        let (_, message) = self
            .games
            .message
            .take_if(|(file, _)| disk::resolve(path) == *file)?;
        Some(message)
    }
}
