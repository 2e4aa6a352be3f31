use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use trowel::stage::debugger::{Breakpoint, Resume, Scope};
use trowel::stage::{Setup, SourceLine};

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
