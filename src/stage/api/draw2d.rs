//! Rectangles, circles, lines and text.

use super::arguments::{Arguments, Outcome};
use super::{Module, Vector, caller};
use crate::stage::draw::{Drawn, Figure, MAX_SHAPES};
use crate::stage::log::Level;
use crate::tr;

pub(super) fn bind(module: &Module) -> mlua::Result<()> {
    let point = |it: &Arguments, position| it.required(position).map(|Vector(parts)| parts);
    bind_figure(module, "draw_rect", 5, |it| {
        Ok(Figure::Rect { top_left: [it.required(1)?, it.required(2)?], size: [it.required(3)?, it.required(4)?] })
    })?;
    bind_figure(module, "draw_circle", 3, move |it| {
        Ok(Figure::Circle { centre: point(it, 1)?, radius: it.required(2)? })
    })?;
    bind_figure(module, "draw_line", 4, move |it| {
        Ok(Figure::Line { from: point(it, 1)?, to: point(it, 2)?, thickness: it.required(3)? })
    })?;
    bind_figure(module, "draw_text", 4, move |it| {
        Ok(Figure::Text { text: it.required(1)?, top_left: point(it, 2)?, line_height: it.required(3)? })
    })
}

fn bind_figure(
    module: &Module,
    name: &'static str,
    colour_position: usize,
    read: impl Fn(&Arguments) -> Outcome<Figure> + 'static,
) -> mlua::Result<()> {
    module.bind(name, move |lua, runtime, arguments| {
        let (figure, colour) = (read(arguments)?, arguments.rgba(colour_position));
        let drawing = &mut runtime.world.borrow_mut().drawing;
        let target = drawing.target;
        match target {
            Some(space) if drawing.push(Drawn { figure, colour, space }) => {}
            Some(_) => return Err(tr!("script-draw-limit", limit = MAX_SHAPES)),
            None if runtime.log.is_first_time(name) => {
                runtime.log.write(Level::Warn, caller(lua), &tr!("script-draw-outside", name = name));
            }
            None => {}
        }
        Ok(())
    })
}
