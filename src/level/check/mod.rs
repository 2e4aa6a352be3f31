//! What would stop a level from loading or working in the game.

mod dead_wires;
pub mod findings;
mod fixes;
pub mod study;

use std::cell::LazyCell;

use self::dead_wires::Wiring;
use crate::document::{Place, Problem, Severity};
use crate::level::model::tiles::{BUTTON, DOORS, GOAL, KEYS};
use crate::level::model::wiring::{BARE_BUTTON, Effect, RangeKind, Trigger};
use crate::level::model::{Area, Cell, Layer, Level};
use crate::tr;

/// A generated map can hold millions of the same mistake.
const MOST_OF_A_KIND: usize = 200;

pub(super) fn problems(level: &Level) -> Vec<Problem> {
    let mut problems = Vec::new();
    let required = [
        ("levelauthor", level.author.is_some()),
        ("levelname", level.name.is_some()),
        ("map", level.map.width() > 0),
    ];
    for (key, _) in required.into_iter().filter(|(_, is_there)| !is_there) {
        problems.push(Problem::error(
            "level-missing-key",
            Place::WholeFile,
            tr!("level-missing-key", key = key),
        ));
    }
    if level.players.is_empty() {
        problems.push(Problem::error(
            "level-no-player",
            Place::WholeFile,
            tr!("level-no-player"),
        ));
    }
    problems.extend(player_problems(level));

    let stacks = map_stacks(level)
        .map(|cell| Problem::error("level-map-stack", cell.place(), tr!("level-map-stack")));
    add_some(&mut problems, stacks);
    let without_group =
        |cell: Cell| Problem::error("level-no-group", cell.place(), tr!("level-no-group"));
    add_some(
        &mut problems,
        buttons_without_group(level).map(without_group),
    );
    let mut sound_triggers = Vec::new();
    for (cell, trigger) in level.triggers_in(Area::LIMIT) {
        let found = trigger_problems(level, cell, trigger);
        let has_error = found
            .iter()
            .any(|problem| problem.severity == Severity::Error);
        if !has_error && level.map.area().contains(cell) {
            sound_triggers.push((cell, trigger));
        }
        problems.extend(found);
    }
    let wiring = LazyCell::new(|| Wiring::of(level));
    let dead_wires = sound_triggers.into_iter().flat_map(|(cell, trigger)| {
        let faults = wiring.faults(cell, trigger).into_iter();
        faults.map(move |fault| Problem::warning("level-dead-wire", cell.place(), fault))
    });
    add_some(&mut problems, dead_wires);
    let can_appear = |id: i32| {
        level.cells_with(id).next().is_some()
            || level
                .effects()
                .any(|effect| matches!(*effect, Effect::Replace { id: new, .. } if new == id))
    };
    if !can_appear(GOAL) {
        problems.push(Problem::warning(
            "level-no-goal",
            Place::WholeFile,
            tr!("level-no-goal"),
        ));
    }
    for (colour, (key, door)) in KEYS.zip(DOORS).enumerate() {
        if !can_appear(key)
            && !level
                .players
                .iter()
                .any(|player| player.key() == Some(colour))
        {
            let message = tr!("level-door-without-key", key = Layer::Map.name_of(key));
            add_some(
                &mut problems,
                level.cells_with(door).map(|cell| {
                    Problem::warning("level-door-without-key", cell.place(), message.clone())
                }),
            );
        }
    }
    for problem in &mut problems {
        let key = format!("{}-fix", problem.code);
        problem.fix = crate::i18n::has_message(&key).then(|| tr!(&key));
    }
    problems
}

fn add_some(problems: &mut Vec<Problem>, mut found: impl Iterator<Item = Problem>) {
    problems.extend(found.by_ref().take(MOST_OF_A_KIND));
    if let Some(next) = found.next() {
        problems.push(Problem::note(
            "level-more",
            next.place,
            tr!("level-more", count = MOST_OF_A_KIND),
        ));
    }
}

fn player_problems(level: &Level) -> Vec<Problem> {
    let mut problems = Vec::new();
    for (index, player) in level.players.iter().enumerate() {
        let place = || Place::Object {
            id: player.origin.id,
            description: tr!("level-place-player", number = index + 1),
        };
        if !level.map.area().contains(player.cell()) {
            let message = tr!("level-player-outside", x = player.x, y = player.y);
            problems.push(Problem::error("level-player-outside", place(), message));
        }
        if let Some(item) = player
            .inventory
            .as_deref()
            .filter(|item| !item.is_empty() && player.key().is_none())
        {
            problems.push(Problem::warning(
                "level-unknown-item",
                place(),
                tr!("level-unknown-item", item = item),
            ));
        }
    }
    problems
}

fn map_stacks(level: &Level) -> impl Iterator<Item = Cell> {
    let listed = *Layer::Map.listed_ids().end() as u8;
    let unlisted = (0..level.map.height()).flat_map(move |y| {
        let columns = level
            .map
            .codes(y)
            .iter()
            .enumerate()
            .filter(move |&(_, &code)| code > listed);
        columns.map(move |(x, _)| Cell::new(x as i32, y as i32))
    });
    unlisted.filter(|&cell| level.map.get(cell).is_stack())
}

fn buttons_without_group(level: &Level) -> impl Iterator<Item = Cell> {
    let candidates = (0..level.map.height()).flat_map(|y| {
        let data = level.data.codes(y);
        let buttons = memchr::memchr_iter(BUTTON as u8, level.map.codes(y));
        buttons
            .filter(move |&x| data.get(x) != Some(&BARE_BUTTON))
            .map(move |x| Cell::new(x as i32, y as i32))
    });
    candidates.filter(|&cell| level.lacks_group(cell))
}

fn trigger_problems(level: &Level, cell: Cell, trigger: &Trigger) -> Vec<Problem> {
    let mut problems = Vec::new();
    let map = level.map.area();
    let mut error = |code, message| problems.push(Problem::error(code, cell.place(), message));
    for effect in trigger.actions.iter().map(|action| &action.effect) {
        let name = effect.type_name();
        let corners = effect
            .target()
            .into_iter()
            .flat_map(|target| [target.first, target.last]);
        if let Some(Cell { x, y }) = corners.into_iter().find(|&corner| !map.contains(corner)) {
            error(
                "level-target-outside",
                tr!("level-target-outside", name = name, x = x, y = y),
            );
        }
        match *effect {
            Effect::Move { field, .. } if level.field(field).is_none() => error(
                "level-missing-field",
                match level.field_home(field) {
                    Some(home) => tr!("level-erased-field", x = home.x, y = home.y),
                    None if field.id.is_some() => tr!("level-covered-field"),
                    None => tr!("level-missing-field", number = field.number),
                },
            ),
            Effect::Unknown { .. } if effect.has_known_type() => {
                error(
                    "level-malformed-action",
                    tr!("level-malformed-action", name = name),
                );
            }
            _ => {}
        }
    }
    for action in trigger
        .actions
        .iter()
        .filter(|action| !action.effect.has_known_type())
    {
        let message = tr!("level-unknown-action", name = action.effect.type_name());
        problems.push(Problem::note("level-unknown-action", cell.place(), message));
    }
    let toggles = |effect: &Effect| {
        matches!(
            effect,
            Effect::Range {
                kind: RangeKind::Holograms,
                ..
            }
        )
    };
    if trigger
        .actions
        .windows(2)
        .any(|pair| pair[0].effect == pair[1].effect && toggles(&pair[0].effect))
    {
        problems.push(Problem::warning(
            "level-cancelling-actions",
            cell.place(),
            tr!("level-cancelling-actions"),
        ));
    }
    if !trigger.actions.is_empty() && !map.contains(cell) {
        problems.push(Problem::warning(
            "level-actions-outside",
            cell.place(),
            tr!("level-actions-outside"),
        ));
    }
    problems
}
