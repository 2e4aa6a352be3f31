//! Fonts and translated text.

use mlua::Value;

use super::arguments::Argument;
use super::{Module, Vector, format_number};
use crate::stage::Runtime;
use crate::stage::log::Level;
use crate::tr;

/// How many arguments `trf` fills in.
const PLACEHOLDERS: usize = 6;

fn translate(runtime: &Runtime, key: String) -> String {
    let languages = runtime.scene.borrow().languages.clone();
    let current = runtime.language.get();
    let mut tried = languages.get(current).into_iter().chain(languages.first());
    tried
        .find_map(|language| {
            let text = runtime.world.borrow_mut().assets.translate(language, &key);
            runtime.note_text(language, &key, text.as_ref());
            text
        })
        .unwrap_or_else(|| {
            let message = tr!("script-no-translation", key = &key);
            if runtime.log.is_first_time(&message) {
                runtime.log.write(Level::Warn, None, &message);
            }
            key
        })
}

pub(super) fn bind(module: &Module) -> mlua::Result<()> {
    module.bind("font_load", |_, runtime, it| {
        let path: String = it.required(1)?;
        let font = runtime.world.borrow_mut().assets.load_font(&path);
        runtime.note_load(&path, font != 0);
        Ok(font)
    })?;
    module.bind_world("text_measure", |world, it| {
        let text = it.required::<String>(1)?;
        let size = it.required(2)?;
        let font = it.optional::<i64>(3).unwrap_or(0);
        Ok(Vector::from(world.assets.measure(
            &text,
            size,
            font as usize,
        )))
    })?;
    module.bind("tr", |_, runtime, it| {
        Ok(translate(runtime, it.required(1)?))
    })?;
    module.bind("trf", |_, runtime, it| {
        let spell = |value: &Value| match *value {
            Value::Integer(whole) => whole.to_string(),
            Value::Number(number) if number.fract() == 0.0 => format!("{number:.0}"),
            Value::Number(number) => format_number(number),
            _ => String::read(value).unwrap_or_default(),
        };
        let fillings: Vec<String> = it
            .values
            .iter()
            .skip(1)
            .take(PLACEHOLDERS)
            .map(spell)
            .collect();
        // In one pass, so that a filling which holds braces stays as it is.
        let fill = |piece: &str| {
            let (number, rest) = piece.split_once('}')?;
            Some(fillings.get(number.parse::<usize>().ok()?)?.clone() + rest)
        };
        let text = translate(runtime, it.required(1)?);
        let mut pieces = text.split('{');
        let first = pieces.next().unwrap_or_default().to_owned();
        Ok(pieces.fold(first, |text, piece| {
            text + &fill(piece).unwrap_or_else(|| format!("{{{piece}"))
        }))
    })
}
