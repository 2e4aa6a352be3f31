//! The resource pack that the settings name. It is read once for all the charts of a window.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use super::preview::Skin;
use crate::chart::resource_pack::ResourcePack;
use crate::document::Problem;
use crate::document::job::{Job, Waker};

/// The window has one, in [`Shared`](crate::widgets::editor::Shared).
#[derive(Default)]
pub struct ChosenPack {
    path: Option<PathBuf>,
    reading: Option<Job<Result<ResourcePack, Problem>>>,
    skin: Option<Rc<Skin>>,
    problem: Option<Problem>,
}

impl ChosenPack {
    /// Once a frame. Gives the reason why the pack cannot be used, to the first caller after that
    /// has become known.
    pub fn follow(&mut self, wanted: Option<&Path>, waker: &Waker) -> Option<&Problem> {
        if self.path.as_deref() != wanted {
            let path = wanted.map(Path::to_owned);
            let read = |path: PathBuf| {
                Job::spawn(waker, move |cancellation| {
                    ResourcePack::read(&path, cancellation)
                })
            };
            *self = Self {
                reading: path.clone().map(read),
                path,
                ..Self::default()
            };
        }
        match Job::take_finished(&mut self.reading)?.flatten() {
            Ok(pack) => self.skin = Some(Rc::new(Skin::new(Arc::new(pack)))),
            Err(problem) => self.problem = Some(problem),
        }
        self.problem.as_ref()
    }

    /// Makes the next [`Self::follow`] read the pack again.
    pub(crate) fn forget(&mut self) {
        *self = Self::default();
    }

    pub(crate) fn is_reading(&self) -> bool {
        self.reading.is_some()
    }

    pub fn problem(&self) -> Option<&Problem> {
        self.problem.as_ref()
    }

    pub fn pack(&self) -> Option<Arc<ResourcePack>> {
        self.skin.as_ref().map(|skin| skin.pack().clone())
    }

    pub(crate) fn skin(&self) -> Option<Rc<Skin>> {
        self.skin.clone()
    }
}
