//! Entities and their 2D and 3D transforms.

use mlua::IntoLua;

use super::arguments::Argument;
use super::{Module, Vector};
use crate::stage::world::{Components, Transform, Transform3d};
use crate::tr;

pub(super) fn bind(module: &Module) -> mlua::Result<()> {
    module.bind_world("entity_create", |world, _| {
        world.entities.create().map(|entity| entity.0).ok_or_else(|| tr!("script-entity-limit"))
    })?;
    module.bind_world("entity_valid", |world, it| Ok(world.entities.get(it.required(1)?).is_some()))?;
    module.bind("entity_destroy", |_, runtime, it| it.required(1).map(|entity| runtime.destroy(entity)))?;

    fn flat(entity: &mut Components) -> &mut Transform {
        entity.transform.get_or_insert_default()
    }
    property(module, "position", None, |it| Some(Vector(it.transform?.position)), |it, to| flat(it).position = to.0)?;
    property(module, "rotation", Some(0.0), |it| Some(it.transform?.rotation), |it, to| flat(it).rotation = to)?;
    property(module, "scale", Some(1.0), |it| Some(it.transform?.scale), |it, to| flat(it).scale = to)?;

    fn solid(entity: &mut Components) -> &mut Transform3d {
        entity.transform3d.get_or_insert_default()
    }
    property(
        module,
        "position3d",
        None,
        |it| Some(Vector(it.transform3d?.position)),
        |it, to| solid(it).position = to.0,
    )?;
    property(
        module,
        "rotation3d",
        None,
        |it| Some(Vector(it.transform3d?.rotation)),
        |it, to| solid(it).rotation = to.0,
    )?;
    property(module, "scale3d", None, |it| Some(Vector(it.transform3d?.scale)), |it, to| solid(it).scale = to.0)
}

/// Binds `name` and `set_name`. `if_missing` answers for an entity that is invalid or lacks the component.
fn property<T: Argument + IntoLua + Copy + 'static>(
    module: &Module,
    name: &str,
    if_missing: Option<T>,
    get: fn(&Components) -> Option<T>,
    set: fn(&mut Components, T),
) -> mlua::Result<()> {
    module.bind_world(name, move |world, it| Ok(world.entities.get(it.required(1)?).and_then(get).or(if_missing)))?;
    module.bind_world(&format!("set_{name}"), move |world, it| {
        let (entity, value) = (it.required(1)?, it.required(2)?);
        if let Some(components) = world.entities.get_mut(entity) {
            set(components, value);
        }
        Ok(())
    })
}
