//! Which other files bear on a file's problems, so that a change has only those checked again that
//! it can concern.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use super::listing::Listing;
use super::survey::Difference;
use super::{check, is_side_file};
use crate::chart::model::Chart;
use crate::dialogue::locale::{is_pin, language_folder};
use crate::dialogue::playback::effects::is_sound_file;
use crate::dialogue::{COMPILED, SOURCE};
use crate::document::project::{Project, is_project_file};
use crate::document::{AnyDocument, Problem, disk};
use crate::level::Level;
use crate::script::level::is_level;
use crate::script::model::SceneFile;
use crate::script::standalone::{Checked, Grounds};
use crate::script::{LUA, SCENE, Script};

/// What a file's check looks at, besides the file, its side files and the project's settings.
pub(super) enum Ties {
    Nothing,
    /// Which files there are in and below its folder.
    Folder,
    /// Its translations, and which sounds and languages there are.
    Dialogue,
    /// Which files there are.
    Listing,
    /// Which files there are, and what the Tiled and LDtk levels hold.
    Scene,
    /// What the scenes hold, and whatever its check says that it has looked at.
    Script(Grounds),
}

/// What a change means for a file that has been checked.
pub(super) enum Bearing {
    None,
    /// Only [`Ties::still_hold`] can tell, which takes time.
    Possible,
    Certain,
}

impl Ties {
    /// Finds a document's problems, and what they are tied to.
    pub fn check(document: &dyn AnyDocument, path: &Path) -> (Vec<Problem>, Self) {
        if let Some(script) = document.model::<Script>() {
            let (problems, grounds) = Checked::of(script, path).with_grounds();
            return (problems, Self::Script(grounds));
        }
        let ties = if document.model::<Level>().is_some() {
            Self::Nothing
        } else if document.model::<Chart>().is_some() {
            Self::Folder
        } else if document.model::<SceneFile>().is_some() {
            Self::Scene
        } else if is_dialogue(path) {
            Self::Dialogue
        } else {
            Self::Listing
        };
        (check::of_document(document, path), ties)
    }

    /// Settles a [`Bearing::Possible`].
    pub fn still_hold(&self, path: &Path) -> bool {
        matches!(self, Self::Script(grounds) if grounds.still_hold(path))
    }
}

fn is_dialogue(path: &Path) -> bool {
    disk::path_has_extension(path, &[SOURCE.extension, COMPILED.extension])
}

/// What a [`Difference`] has touched, gathered so that each file can be tested at once.
pub(super) struct Touched<'a> {
    is_everything: bool,
    /// Those in or below which a file has come or gone.
    folders: HashSet<&'a Path>,
    /// The names of dialogues, without their extensions.
    dialogues: HashSet<&'a OsStr>,
    has_sound: bool,
    has_language: bool,
    has_level: bool,
    has_script: bool,
    has_scene: bool,
    has_json: bool,
}

impl<'a> Touched<'a> {
    /// `listing` is that after the change.
    pub fn by(difference: &'a Difference, project: &Project, listing: &Listing) -> Self {
        let come_or_gone = || {
            let paths = difference.added.iter().chain(&difference.removed);
            paths.map(PathBuf::as_path)
        };
        let all = || come_or_gone().chain(difference.changed.iter().map(PathBuf::as_path));
        let is_inner_project =
            |path: &Path| is_project_file(path) && project.file.as_deref() != Some(path);
        let is_new_or_empty = |folder: &Path| {
            let from_folder = listing.files.range(folder.to_owned()..);
            let mut inside = from_folder.take_while(|file| file.starts_with(folder));
            inside.all(|file| difference.added.binary_search(file).is_ok())
        };
        let languages: HashSet<&Path> = come_or_gone().filter_map(language_folder).collect();
        Self {
            is_everything: difference.is_of_whole || all().any(is_inner_project),
            folders: come_or_gone()
                .filter(|path| !is_side_file(path))
                .flat_map(|path| path.ancestors().skip(1))
                .collect(),
            dialogues: all()
                .filter(|path| is_dialogue(path))
                .filter_map(Path::file_stem)
                .collect(),
            has_sound: come_or_gone().any(|path| is_sound_file(&path.to_string_lossy())),
            has_language: come_or_gone().any(is_pin) || languages.into_iter().any(is_new_or_empty),
            has_json: all().any(|path| disk::path_has_extension(path, &["json"])),
            has_level: all().any(is_level),
            has_script: all().any(|path| disk::path_has_extension(path, &[LUA.extension])),
            has_scene: all().any(|path| disk::path_has_extension(path, &[SCENE.extension])),
        }
    }

    pub fn bearing_on(&self, path: &Path, ties: &Ties) -> Bearing {
        let has_listing = !self.folders.is_empty();
        let is_tied = match ties {
            Ties::Nothing => false,
            Ties::Folder => (path.parent()).is_some_and(|folder| self.folders.contains(folder)),
            Ties::Dialogue => {
                self.has_sound
                    || self.has_language
                    || (path.file_stem()).is_some_and(|name| self.dialogues.contains(name))
            }
            Ties::Listing => has_listing,
            Ties::Scene => has_listing || self.has_level,
            Ties::Script(grounds) => {
                self.has_scene
                    || has_listing && grounds.involve_listing()
                    || self.has_json && grounds.involve_json()
            }
        };
        if self.is_everything || is_tied {
            Bearing::Certain
        } else if matches!(ties, Ties::Script(_)) && (has_listing || self.has_script) {
            Bearing::Possible
        } else {
            Bearing::None
        }
    }
}
