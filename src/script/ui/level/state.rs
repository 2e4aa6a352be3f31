//! What the panels of a level's tab share.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::{IVec2, Vec2};

use crate::document::job::{Job, Waker};
use crate::document::{AnyDocument, Document, Place};
use crate::script::level::{LevelFile, Whereabouts, scaffold};
use crate::stage::level::{Level, Object};
use crate::stage::world::StaticScene;
use crate::stage::world::collision::Bounds;

/// What has been read in the background.
pub(super) struct Shown {
    pub whereabouts: Whereabouts,
    pub world: StaticScene,
    /// Those that load this level, by their paths in the asset root.
    pub scenes: Vec<String>,
}

/// What that depends on.
#[derive(PartialEq)]
struct Inputs {
    version: u64,
    file: PathBuf,
    level_name: String,
}

pub(super) struct ViewerState {
    pub document: Document<LevelFile>,
    /// Which level of an LDtk project is shown. Empty for the first.
    pub level_name: String,
    /// The id of an object.
    pub selected: Option<String>,
    pub shown: Option<Shown>,
    /// A point that the canvas should bring into view.
    pub point_to_show: Option<Vec2>,
    /// The cell of the problem that was last asked for.
    pub marked: Option<Bounds>,
    inputs: Option<Inputs>,
    job: Option<Job<Shown>>,
}

impl ViewerState {
    pub fn new(document: Document<LevelFile>) -> Self {
        Self {
            document,
            level_name: String::new(),
            selected: None,
            shown: None,
            point_to_show: None,
            marked: None,
            inputs: None,
            job: None,
        }
    }

    pub fn level(&self) -> Option<&Arc<Level>> {
        self.shown.as_ref()?.world.level()
    }

    pub fn selected_object(&self) -> Option<&Object> {
        let id = self.selected.as_ref()?;
        self.level()?.objects().find(|object| object.id == *id)
    }

    pub fn is_busy(&self) -> bool {
        self.job.is_some()
    }

    pub fn read_again(&mut self) {
        self.inputs = None;
    }

    pub fn update(&mut self, file: Option<&Path>, waker: &Waker) {
        if let Some(read) = Job::take_finished(&mut self.job) {
            self.shown = read.ok();
            // The level of that name may have been renamed or deleted.
            if self.level().is_none() {
                self.level_name.clear();
            }
        }
        let Some(file) = file.filter(|_| self.job.is_none()) else {
            return;
        };
        let inputs = Inputs {
            version: self.document.version(),
            file: file.to_owned(),
            level_name: self.level_name.clone(),
        };
        if self.inputs.as_ref() == Some(&inputs) {
            return;
        }
        let (model, file, name) = (
            self.document.model().clone(),
            file.to_owned(),
            self.level_name.clone(),
        );
        self.inputs = Some(inputs);
        self.job = Some(Job::spawn(waker, move |_| {
            let whereabouts = Whereabouts::of(&file);
            Shown {
                world: model.world(&whereabouts, &name),
                scenes: scaffold::scenes_around(&whereabouts),
                whereabouts,
            }
        }));
    }

    pub fn reveal(&mut self, place: &Place) {
        match place {
            Place::Cell { x, y } => {
                let cell = IVec2::new(*x as i32, *y as i32);
                let tiles = self
                    .level()
                    .and_then(|level| level.layers.iter().flat_map(|layer| layer.tiles()).next());
                self.marked = tiles.map(|tiles| tiles.map.bounds_of(tiles.origin, cell));
                self.point_to_show = self.marked.map(Bounds::centre);
            }
            // A later level of an LDtk project.
            Place::Object { description, .. } => self.level_name.clone_from(description),
            Place::WholeFile | Place::Text { .. } => {}
        }
    }
}
