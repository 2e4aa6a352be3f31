use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use trowel::stage::debugger::{Breakpoint, Resume, Scope};
use trowel::stage::{Field, FieldKind, Key, Pointed, Questions, Section, Setup, SourceLine, Watch};

use super::reloading::with_files;
use super::{Game, SCRIPT};

const BODY: &str = "local base = 10
local function double(n)
  local twice = n * 2
  return twice + base
end
function M:on_update()
  self.n = (self.n or 0) + 1
  local result = double(self.n)
  print(result)
  worker = worker or coroutine.wrap(function() while true do
    coroutine.yield()
  end end)
  worker()
end";

fn break_at(game: &Game, line: usize, condition: &str) {
    game.0.probe().set_breakpoints(&[Breakpoint {
        place: SourceLine {
            path: SCRIPT.into(),
            line,
        },
        condition: condition.into(),
    }]);
}

#[test]
fn steps_go_into_over_and_out() {
    let lines = Rc::new(RefCell::new(Vec::new()));
    let mut steps = [Resume::Over, Resume::Into, Resume::Out, Resume::Over].into_iter();
    let seen = lines.clone();
    let on_break = move |probe: &trowel::stage::debugger::Probe| {
        seen.borrow_mut().push(
            probe
                .stack()
                .iter()
                .map(|call| format!("{}:{}", call.name, call.place.line))
                .collect::<Vec<_>>()
                .join(" "),
        );
        steps.next().unwrap_or(Resume::Continue)
    };
    let mut game = Game::with(
        Setup {
            on_break: Box::new(on_break),
            ..Setup::default()
        },
        BODY,
    );
    break_at(&game, 7, "self.n == 2");
    game.frames(5);
    assert_eq!(
        lines.take(),
        [
            "on_update:7",
            "on_update:8",
            "double:3 on_update:8",
            "on_update:9",
            "on_update:10"
        ]
    );
    break_at(&game, 11, "");
    game.frames(1);
    assert_eq!(
        lines.take().len(),
        1,
        "a coroutine from before the breakpoint meets it too"
    );
}

#[test]
fn a_stopped_game_shows_and_changes_variables_and_the_wait_is_not_its_time() {
    // Time passes only when the test says so, a tick for each message.
    let (ticks, clock) = std::sync::mpsc::sync_channel(0);
    let on_break = move |probe: &trowel::stage::debugger::Probe| {
        let variables: Vec<_> = probe.stack()[0]
            .variables
            .iter()
            .map(|field| format!("{} = {}", field.name, field.value))
            .collect();
        assert_eq!(variables, ["base = 10", "n = 1", "twice = 2"]);
        assert_eq!(
            probe.evaluate("self.n, twice", Scope::Frame(1)),
            Ok("1, nil".into())
        );
        assert_eq!(
            probe.evaluate("twice, base = 100, 5", Scope::Frame(0)),
            Ok(String::new())
        );
        assert!(
            probe
                .evaluate("nothing.x", Scope::Frame(0))
                .unwrap_err()
                .starts_with("attempt to index")
        );
        for _ in 0..8 {
            ticks.send(()).unwrap();
        }
        Resume::Continue
    };
    let mut game = Game::with(
        Setup {
            on_break: Box::new(on_break),
            time_limit: Duration::from_millis(300),
            wait: Box::new(move |_| clock.recv().unwrap_or_default()),
            ..Setup::default()
        },
        BODY,
    );
    break_at(&game, 4, "n == 1");
    assert_eq!(game.frames(2), ["105", "9"]);
    assert_eq!(
        game.0
            .take_timings()
            .iter()
            .map(|timing| (&*timing.script, &*timing.callback))
            .collect::<Vec<_>>(),
        [(SCRIPT, "on_update")]
    );
}

#[test]
fn an_error_stops_once_where_it_is_raised_and_is_logged_as_ever() {
    let body = "local function hit(target) local damage = 3 return target.hp end
        function M:on_update() pcall(error, 'caught') hit(self.foe) end
        function M:on_ui() njin.position('no entity') end";
    let stops = Rc::new(RefCell::new(Vec::new()));
    let seen = stops.clone();
    let on_break = move |probe: &trowel::stage::debugger::Probe| {
        let damage = probe.evaluate("damage", Scope::Frame(0)).unwrap();
        let (place, error) = (&probe.stack()[0].place, probe.error.as_ref().unwrap());
        seen.borrow_mut().push(format!("{place} {damage} {error}"));
        Resume::Continue
    };
    let setup = Setup {
        on_break: Box::new(on_break),
        ..Setup::default()
    };
    let faults = |mut game: Game| {
        for _ in 0..3 {
            game.0.advance(0.01);
        }
        Vec::from_iter(game.lines().into_iter().map(|line| line.fault))
    };
    let game = Game::with(setup, body);
    game.0.probe().stop_on_errors(true);
    assert_eq!(faults(game), faults(Game::new(body)));
    let stops = stops.take();
    assert_eq!(stops.len(), 2, "{stops:?}");
    assert_eq!(
        stops[0],
        "game.lua:1 3 attempt to index a nil value (local 'target')"
    );
    assert!(stops[1].starts_with("game.lua:3 nil "), "{stops:?}");
}

fn rows(fields: &[Field]) -> Vec<String> {
    let row = |field: &Field| format!("{} = {}", field.name, field.value);
    fields.iter().map(row).collect()
}

#[test]
fn an_inspection_has_defaults_globals_modules_and_watches() {
    let module = "local hidden = 4 return { score = 2, add = function() return hidden end }";
    let body = "local state = require 'state' level = 7
        setmetatable(M, { __index = { hp = 1, armour = 2 } }) M.hp = 3";
    let (_scratch, game) = with_files(&[("state.lua", module)], body);
    let watch = |expression: &str| Watch {
        expression: expression.into(),
        path: SCRIPT.into(),
    };
    game.0.probe().ask(Questions {
        watches: ["self.hp + state.score", "level = 0", "nothing.x"]
            .map(watch)
            .into(),
        opened: [(Section::Files, vec!["state".to_owned()])].into(),
        ..Questions::default()
    });
    let inspection = game.0.inspect(None);
    let defaults = inspection.chosen.unwrap().defaults;
    assert_eq!(rows(&defaults), ["armour = 2", "hp = 3"]);
    assert_eq!(rows(&inspection.watches)[0], "self.hp + state.score = 5");
    assert!((inspection.watches[1..].iter()).all(|field| field.kind == FieldKind::Failure));
    assert_eq!(rows(&game.0.inspect(None).globals), ["level = 7"]);
    let state = &inspection.files[1];
    let FieldKind::Table { fields, .. } = &state.row.kind else {
        panic!("a file is a table");
    };
    assert_eq!(rows(fields), ["score = 2", "local hidden = 4"]);
    let edited = (game.0.probe()).evaluate("hidden = 9", Scope::File(state.number));
    assert_eq!(
        (edited, game.ask("state.add()")),
        (Ok(String::new()), "9".into())
    );
}

#[test]
fn pointing_at_a_name_gives_the_value_that_it_means_on_that_line_and_runs_nothing() {
    let body = "local speed, trap = 5, setmetatable({}, { __index = function() print('ran') end })
        function M:on_update()
          self.at = { 10, 20 }
        end
        local function other(self, speed)
          return speed
        end";
    let mut game = Game::new(body);
    game.frames(1);
    let value = |line, variable: &str, keys: Vec<Key>| {
        let path = SCRIPT.into();
        game.0.probe().ask(Questions {
            pointed: Some(Pointed {
                place: SourceLine { path, line },
                variable: variable.into(),
                keys,
            }),
            ..Questions::default()
        });
        let answer = game.0.inspect(None).pointed;
        answer.map_or("unknown".to_owned(), |(_, field)| field.value)
    };
    let field = |name: &str| Key::Field(name.into());
    assert_eq!(value(3, "speed", Vec::new()), "5");
    assert_eq!(value(3, "self", vec![field("at"), Key::Number(2)]), "20");
    assert_eq!(value(6, "speed", Vec::new()), "unknown");
    assert_eq!(value(6, "self", Vec::new()), "unknown");
    assert_eq!(value(1, "trap", vec![field("x")]), "nil");
    assert_eq!(game.messages(), [""; 0]);
}
