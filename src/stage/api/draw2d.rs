//! Rectangles, circles, lines and text.

use glam::vec2;

use super::Module;
use super::arguments::{Arguments, Outcome, Paint};
use crate::stage::draw::{Colour, Drawn, Figure, MAX_SHAPES};
use crate::tr;

pub(super) fn bind(module: &Module) -> mlua::Result<()> {
    bind_figure(module, "draw_rect", |it| {
        let top_left = vec2(it.required(1)?, it.required(2)?);
        let size = vec2(it.required(3)?, it.required(4)?);
        Ok((Figure::Rect { top_left, size }, it.rgba(5)))
    })?;
    bind_figure(module, "draw_circle", |it| {
        Ok((
            Figure::Circle {
                centre: it.required(1)?,
                radius: it.required(2)?,
            },
            it.rgba(3),
        ))
    })?;
    bind_figure(module, "draw_line", |it| {
        Ok((
            Figure::Line {
                from: it.required(1)?,
                to: it.required(2)?,
                thickness: it.required(3)?,
            },
            it.rgba(4),
        ))
    })?;
    let text = |it: &Arguments, font: fn(&Arguments) -> Outcome<i64>| {
        let text = it.required(1)?;
        let top_left = it.required(2)?;
        let line_height = it.required(3)?;
        Ok::<_, String>(Figure::Text {
            text,
            top_left,
            line_height,
            font: font(it)? as usize,
        })
    };
    bind_figure(module, "draw_text", move |it| {
        Ok((text(it, |_| Ok(0))?, it.rgba(4)))
    })?;
    bind_figure(module, "draw_text_font", move |it| {
        Ok((
            text(it, |it| it.required(4))?,
            it.optional(5).map_or([1.0; 4], |Paint(colour)| colour),
        ))
    })
}

fn bind_figure(
    module: &Module,
    name: &'static str,
    read: impl Fn(&Arguments) -> Outcome<(Figure, Colour)> + 'static,
) -> mlua::Result<()> {
    module.bind(name, move |_, runtime, arguments| {
        let (figure, colour) = read(arguments)?;
        let drawing = &mut runtime.world.borrow_mut().drawing;
        match drawing.target {
            Some(space) => drawing
                .push(Drawn {
                    figure,
                    colour,
                    space,
                })
                .then_some(())
                .ok_or_else(|| tr!("script-draw-limit", limit = MAX_SHAPES))?,
            None => arguments.advise(tr!("script-draw-outside")),
        }
        Ok(())
    })
}
