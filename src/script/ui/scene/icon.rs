//! The icon that stands for an entity, in the list and on the canvas.

use crate::stage::scene::Blueprint;
use crate::widgets::icons;

pub(super) fn icon_of(entity: &Blueprint) -> &'static str {
    let kinds = [
        (entity.tilemap.is_some(), icons::ICON_GRID_VIEW),
        (
            entity.camera.is_some() || entity.camera3d.is_some(),
            icons::ICON_VIDEOCAM,
        ),
        (
            entity.platformer.is_some() || entity.topdown.is_some(),
            icons::ICON_DIRECTIONS_RUN,
        ),
        (
            entity.character3d.is_some() || entity.nav_agent.is_some(),
            icons::ICON_DIRECTIONS_WALK,
        ),
        (entity.navmesh.is_some(), icons::ICON_POLYLINE),
        (entity.nav_link.is_some(), icons::ICON_ROUTE),
        (
            entity.model3d.is_some() || entity.shape3d.is_some(),
            icons::ICON_DEPLOYED_CODE,
        ),
        (entity.sprite.is_some(), icons::ICON_IMAGE),
        (
            entity.light.is_some() || entity.light3d.is_some(),
            icons::ICON_LIGHTBULB,
        ),
        (entity.emitter.is_some(), icons::ICON_GRAIN),
        (
            entity.collider.is_some() || entity.body3d.is_some(),
            icons::ICON_SELECT,
        ),
        (entity.script.is_some(), icons::ICON_CODE),
    ];
    kinds
        .into_iter()
        .find(|(has_it, _)| *has_it)
        .map_or(icons::ICON_CIRCLE, |(_, icon)| icon)
        .codepoint
}
