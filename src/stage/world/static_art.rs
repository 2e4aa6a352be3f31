//! The sheets of a scene at rest, for the editor's pickers.

use std::sync::Arc;

use glam::Vec2;

use super::StaticScene;
use super::animation::Sheet;
use crate::stage::draw::Art;

/// The picture of a sprite.
pub struct SpriteSheet {
    pub art: Art,
    pub size: Vec2,
    /// Its frames and tags, if the animator has them from Aseprite.
    pub described: Option<Arc<Sheet>>,
}

impl StaticScene {
    /// `None` unless the entity has a sprite whose picture could be read.
    pub fn sprite_sheet(&mut self, index: usize) -> Option<SpriteSheet> {
        let entity = (*self.entities.get(index)?)?;
        let world = &mut self.world;
        let art = world.sprites.get(&entity)?.state.art;
        let animator = world.animators.get(&entity);
        world.assets.has(art).then(|| SpriteSheet {
            art,
            size: world.assets.size_of(art),
            described: animator.and_then(|animator| world.assets.sheet(&animator.spec.sheet)),
        })
    }
}
