//! smilie# levels.

mod checks;
mod designing;
mod editing;
mod files;
mod findings;
mod floating;
mod generator;
mod guiding;
mod habits;
mod looks;
mod oracle;
mod packs;
mod painting;
mod pictures;
mod random;
mod solving;
mod window;

use serde_json::Value;
use trowel::document::{Document, Model};
use trowel::level::{Brush, Cell, Edit, Layer, Level, Shape};

/// A level with this map and one player. `more` is further members, each followed by a comma.
fn level_text(map: &str, more: &str) -> String {
    format!(r#"{{"levelauthor":"","levelname":"","map":{map},{more}"players":[{{"x":0,"y":0}}]}}"#)
}

fn open(text: &str) -> Document<Level> {
    Document::open(text.into()).unwrap()
}

fn saved(document: &Document<Level>) -> String {
    document.model().write().unwrap()
}

/// The saved file as another parser reads it.
fn saved_json(document: &Document<Level>) -> Value {
    serde_json::from_str(saved(document).trim_start_matches('\u{feff}')).unwrap()
}

fn paint(document: &mut Document<Level>, brush: Brush, shape: Shape) {
    document.apply("paint".into(), Edit::Paint { brush, shape });
}

fn paint_tile(document: &mut Document<Level>, x: i32, y: i32, id: i32) {
    paint(document, Brush::new(Layer::Map, id), dot(x, y));
}

fn dot(x: i32, y: i32) -> Shape {
    Shape::Line(Cell::new(x, y), Cell::new(x, y))
}

/// Most of the levels here are too small to have a goal.
fn problem_codes(level: &Level) -> Vec<&'static str> {
    level
        .check(None)
        .into_iter()
        .map(|problem| problem.code)
        .filter(|code| *code != "level-no-goal")
        .collect()
}
