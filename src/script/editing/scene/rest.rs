//! The world that a scene sets up, before anything runs. It is rebuilt in the background.

use std::path::Path;
use std::sync::Arc;

use crate::document::job::{Job, Waker, discard};
use crate::stage::assets::Assets;
use crate::stage::files::Files;
use crate::stage::scene::Scene;
use crate::stage::world::StaticScene;
use crate::stage::world::collision::Bounds;

/// What the world depends on.
#[derive(Clone, PartialEq)]
pub(super) struct Inputs {
    pub scene_version: u64,
    pub files_version: u64,
    /// Of the game's scenes, the one whose entities are built.
    pub showing: String,
    pub bakes_navmeshes: bool,
}

/// The boxes around what can be seen in 2D. They are worked out with the world.
#[derive(Default)]
pub(crate) struct Extents {
    of_entities: Vec<Option<Bounds>>,
    /// Of everything, a level included.
    pub whole: Option<Bounds>,
}

impl Extents {
    fn of(world: &StaticScene, count: usize) -> Self {
        let of_entities: Vec<_> = (0..count).map(|index| world.bounds(index)).collect();
        let all = of_entities.iter().flatten().copied();
        Self {
            whole: all
                .chain(world.maps().iter().map(|map| map.bounds))
                .chain(world.level_bounds())
                .reduce(Bounds::union),
            of_entities,
        }
    }

    pub fn of_entity(&self, index: usize) -> Option<Bounds> {
        *self.of_entities.get(index)?
    }
}

#[derive(Default)]
pub(super) struct WorldAtRest {
    world: Option<StaticScene>,
    extents: Extents,
    version: u64,
    job: Option<Job<(StaticScene, Extents)>>,
    /// What the latest job was given.
    inputs: Option<Inputs>,
}

impl WorldAtRest {
    pub fn world(&self) -> Option<&StaticScene> {
        self.world.as_ref()
    }

    pub(crate) fn world_mut(&mut self) -> Option<&mut StaticScene> {
        self.world.as_mut()
    }

    pub fn extents(&self) -> &Extents {
        &self.extents
    }

    pub fn version(&self) -> u64 {
        self.version
    }

    pub(crate) fn is_building(&self) -> bool {
        self.job.is_some()
    }

    /// Has the world built again, with its assets read afresh.
    pub(crate) fn invalidate(&mut self) {
        self.inputs = None;
    }

    pub fn update(
        &mut self,
        inputs: Inputs,
        scene: &Arc<Scene>,
        root: Option<&Path>,
        waker: &Waker,
    ) {
        if let Some(Ok((world, extents))) = Job::take_finished(&mut self.job) {
            discard(self.world.replace(world));
            self.extents = extents;
            self.version += 1;
        }
        if self.job.is_some() || self.inputs.as_ref() == Some(&inputs) {
            return;
        }
        let before = self.inputs.replace(inputs.clone());
        let has_same_files =
            before.is_some_and(|before| before.files_version == inputs.files_version);
        let assets = match &self.world {
            Some(world) if has_same_files => world.assets().clone(),
            _ => Assets::new(Files::new(root), Default::default()),
        };
        let earlier_navmeshes = match &self.world {
            Some(world) if inputs.bakes_navmeshes => world.navmeshes(),
            _ => Vec::new(),
        };
        let scene = scene.clone();
        self.job = Some(Job::spawn(waker, move |_| {
            let mut world = StaticScene::new(&scene, &inputs.showing, assets);
            if inputs.bakes_navmeshes {
                world.bake(earlier_navmeshes);
            }
            let extents = Extents::of(&world, scene.entities.len());
            (world, extents)
        }));
    }
}
