//! Menus: panels and their widgets.

use glam::Vec2;
use mlua::Table;

use super::arguments::{Argument, Arguments, Outcome};
use super::{Module, warn};
use crate::stage::Runtime;
use crate::stage::world::World;
use crate::stage::world::panels::PanelOptions;
use crate::tr;

/// Outside a panel a widget only warns.
fn in_panel<R>(
    lua: &mlua::Lua,
    runtime: &Runtime,
    run: impl FnOnce(&mut World) -> Option<R>,
) -> Option<R> {
    let result = run(&mut runtime.world.borrow_mut());
    if result.is_none() && runtime.log.is_first_time("widget outside a panel") {
        warn(lua, runtime, &tr!("script-widget-outside"));
    }
    result
}

pub(super) fn bind(module: &Module) -> mlua::Result<()> {
    bind_panels(module)?;
    bind_widgets(module)
}

fn bind_panels(module: &Module) -> mlua::Result<()> {
    module.bind("ui_begin", |lua, runtime, it| {
        let given = it.options(it.optional(1));
        let point = |key, default| given.flat_point(key, default);
        let options = PanelOptions {
            id: given.get("id").unwrap_or_else(|| "panel".to_owned()),
            title: given.get("title"),
            anchor: point("anchor", Vec2::splat(0.5)),
            pivot: point("pivot", Vec2::splat(0.5)),
            offset: point("offset", Vec2::ZERO),
            width: given.get("width").unwrap_or(0.0),
            has_background: given.get("background").unwrap_or(true),
            is_navigable: given.get("navigable").unwrap_or(true),
        };
        let world = &mut runtime.world.borrow_mut();
        if world.panels.is_open() && runtime.log.is_first_time("nested panel") {
            warn(lua, runtime, &tr!("script-panel-nested"));
        }
        world.end_panel();
        world.begin_panel(options);
        Ok(())
    })?;
    module.bind("ui_end", |lua, runtime, _| {
        in_panel(lua, runtime, |world| {
            world.panels.is_open().then(|| world.end_panel())
        });
        Ok(())
    })?;
    module.bind_world("ui_row", |world, it| {
        it.required(1)
            .map(|columns: i64| world.panels.row(columns.max(0) as usize))
    })?;
    module.bind_world("ui_back", |world, _| Ok(world.panels.goes_back()))?;
    module.bind_world("ui_active", |world, _| Ok(world.panels.is_active()))?;
    module.bind_world("ui_typing", |world, _| Ok(world.panels.is_typing()))?;
    module.bind_world("ui_mouse_over", |world, _| Ok(world.panels.is_pointed_at()))?;
    module.bind_world("ui_last_rect", |world, _| {
        Ok(<(f32, f32, f32, f32)>::from(world.panels.last_rect))
    })?;
    module.bind_world("ui_toast", |world, it| {
        it.required(1)
            .map(|text: String| world.panels.toast(&text, it.optional(2).unwrap_or(0.0)))
    })
}

fn bind_widgets(module: &Module) -> mlua::Result<()> {
    let label = |it: &Arguments| it.required::<String>(1);
    module.bind("ui_label", move |lua, runtime, it| {
        label(it).map(|text| _ = in_panel(lua, runtime, |world| world.label(&text)))
    })?;
    module.bind("ui_space", |lua, runtime, it| {
        it.required(1)
            .map(|height| _ = in_panel(lua, runtime, |world| world.widget(height).map(drop)))
    })?;
    module.bind("ui_progress", |lua, runtime, it| {
        let text: String = it.optional(2).unwrap_or_default();
        it.required(1)
            .map(|value| _ = in_panel(lua, runtime, |world| world.progress(value, &text)))
    })?;
    module.bind("ui_button", move |lua, runtime, it| {
        let label = label(it)?;
        let is_enabled = it.optional(2).unwrap_or(true);
        Ok(in_panel(lua, runtime, |world| {
            Some(
                world
                    .control(&label, is_enabled)?
                    .button(&label, is_enabled),
            )
        }) == Some(true))
    })?;
    fn changed<T: PartialEq>(old: T, new: Option<T>) -> Outcome<(bool, T)> {
        Ok((
            new.as_ref().is_some_and(|new| *new != old),
            new.unwrap_or(old),
        ))
    }
    module.bind("ui_toggle", move |lua, runtime, it| {
        let label = label(it)?;
        let is_on = it.required(2)?;
        changed(
            is_on,
            in_panel(lua, runtime, |world| {
                Some(world.control(&label, true)?.toggle(&label, is_on))
            }),
        )
    })?;
    module.bind("ui_slider", move |lua, runtime, it| {
        let label = label(it)?;
        let value = it.required(2)?;
        let range = [
            it.required(3)?,
            it.required(4)?,
            it.optional(5).unwrap_or(0.0),
        ];
        let is_percent = it.optional(6);
        let slide = |world: &mut World| {
            Some(world.control(&label, true)?.slider(
                &label,
                value,
                range,
                is_percent == Some(true),
            ))
        };
        changed(
            value,
            (range[1] > range[0])
                .then(|| in_panel(lua, runtime, slide))
                .flatten(),
        )
    })?;
    module.bind("ui_choice", move |lua, runtime, it| {
        let label = label(it)?;
        let number = it.required::<i64>(2)?;
        let list = it.required::<Table>(3)?;
        let options: Vec<String> = list
            .sequence_values()
            .flatten()
            .map(|item| String::read(&item).unwrap_or_default())
            .collect();
        let choose = |world: &mut World| {
            Some(
                world
                    .control(&label, true)?
                    .choice(&label, number.saturating_sub(1), &options)
                    + 1,
            )
        };
        changed(
            number,
            (!options.is_empty())
                .then(|| in_panel(lua, runtime, choose))
                .flatten(),
        )
    })?;
    module.bind("ui_input", move |lua, runtime, it| {
        let label = label(it)?;
        let text = it.required::<String>(2)?;
        let hint = it.optional::<String>(3).unwrap_or_default();
        let most = it.optional::<i64>(4).unwrap_or(64).max(0) as usize;
        let typed = in_panel(lua, runtime, |world| {
            Some(
                world
                    .control(&label, true)?
                    .input(&label, text.clone(), &hint, most),
            )
        });
        changed(text, typed)
    })
}
