use super::class;
use crate::support::{Outcome, Scratch, read, trowel};

fn run(body: &str, frames: &str) -> Outcome {
    let scratch = Scratch::default();
    trowel(&[
        &"run",
        &scratch.write("game.lua", class(body)),
        &"--frames",
        &frames,
    ])
}

#[test]
fn frames_last_a_sixtieth_and_the_log_goes_to_standard_output() {
    let outcome = run(
        "function M:on_fixed_update() self.n = (self.n or 0) + 1 if self.n % 600 == 0 then njin.error(self.n) end end",
        "1200",
    );
    assert_eq!(
        outcome.stdout,
        "[  10.000] ERROR game.lua:1  600\n[  20.000] ERROR game.lua:1  1200\n"
    );
    assert_eq!((outcome.code, outcome.stderr.as_str()), (0, ""));
}

#[test]
fn two_runs_draw_the_same_random_numbers() {
    let [first, second] = [(); 2].map(|()| run("print(njin.random(), math.random())", "0").stdout);
    assert!(first.contains("0.") && first == second);
}

#[test]
fn a_script_that_raises_or_does_not_compile_exits_with_1() {
    let outcome = run(
        "function M:on_start() error('bad') end function M:on_update() print('on') end",
        "2",
    );
    assert_eq!(
        (outcome.code, outcome.stdout.matches("  on\n").count()),
        (1, 2)
    );
    let outcome = run("\nlocal = 1", "2");
    assert!(
        outcome.code == 1 && outcome.stdout.contains("game.lua:2: <name> expected"),
        "{}",
        outcome.stdout
    );
    assert!(outcome.stderr.contains("game.lua: The script did not load"));
}

#[test]
fn a_file_that_is_no_script_exits_with_2_and_nothing_is_written() {
    let scratch = Scratch::default();
    let output = scratch.path("state.json");
    let files = [
        scratch.path("absent.lua"),
        scratch.write("empty.lua", ""),
        scratch.write("latin.lua", b"-- \xe4"),
        scratch.write("a.json", "{\"map\": []}"),
    ];
    for file in files {
        let outcome = trowel(&[&"run", &file, &"--frames", &"1", &"--save-state", &output]);
        assert!(
            outcome.code == 2
                && outcome.stderr.contains(file.to_str().unwrap())
                && !output.exists()
        );
    }
    let script = scratch.write("game.lua", class(""));
    assert_eq!(
        trowel(&[&"run", &script, &"--frames", &"1", &"--save-state", &script]).code,
        2
    );
    assert_eq!(read(&script), class(""));
}

#[test]
fn every_endless_script_ends_the_run() {
    let cases = [
        (
            "function M:on_update() while true do end end",
            "limit of 2 s",
        ),
        (
            "function M:on_update() ('a'):rep(99):find(('a*'):rep(30) .. 'b') end",
            "could not be interrupted",
        ),
        (
            "function M:on_update() setmetatable({}, {__gc = function() while true do end end}) collectgarbage() end",
            "could not be interrupted",
        ),
        (
            "M.kept = setmetatable({}, {__gc = function() while true do end end})",
            "could not be interrupted",
        ),
    ];
    std::thread::scope(|scope| {
        for (body, expected) in cases {
            scope.spawn(move || {
                let outcome = run(&format!("print('before') {body}"), "600");
                assert_eq!(outcome.code, 1);
                assert!(
                    outcome.stdout.contains("before") && outcome.stdout.contains(expected),
                    "{}",
                    outcome.stdout
                );
            });
        }
    });
}

#[test]
fn the_last_frame_is_written_as_state_and_as_a_picture() {
    let scratch = Scratch::default();
    let body = "function M:on_update() self.save_id, self.x = 'box', (self.x or 0) + 10 end
        function M:on_render()
          njin.draw_rect(self.x, 0, 10, 10, 1, 0, 0) njin.draw_circle(vec2(640, 360), 50, 0, 0, 1, 0.5)
          njin.draw_line(vec2(0, 700), vec2(1280, 700), 6, 0, 1, 0)
          njin.draw_circle(vec2(0/0, 0), 1/0) njin.draw_text('x', vec2(-1e30, 0), 1e30) njin.draw_rect(0, 0, 0/0, -5)
        end
        function M:on_ui() njin.draw_text('Việt 好', vec2(100, 100), 40, 0, 0, 0) end";
    let script = scratch.write(
        "game.lua",
        format!("\u{feff}{}", class(body).replace('\n', "\r\n")),
    );
    let state = scratch.path("state.json");
    let picture = scratch.path("shot.png");
    let outcome = trowel(&[
        &"run",
        &script,
        &"--frames",
        &"3",
        &"--save-state",
        &state,
        &"--screenshot",
        &picture,
    ]);
    assert_eq!(outcome.code, 0, "{}{}", outcome.stdout, outcome.stderr);
    let state: serde_json::Value = serde_json::from_str(&read(&state)).unwrap();
    assert_eq!(state["entities"]["box"]["self"]["x"], 30);

    let picture = image::open(picture).unwrap().into_rgb8();
    assert_eq!(picture.dimensions(), (1280, 720));
    assert_eq!(
        [(35, 5), (25, 5), (9, 700)].map(|(x, y)| picture[(x, y)].0),
        [[255, 0, 0], [38, 43, 69], [0, 255, 0]]
    );
    assert!(matches!(
        picture[(640, 320)].0,
        [18..=20, 20..=23, 161..=163]
    ));
    let ink: Vec<_> = picture
        .enumerate_pixels()
        .filter(|(.., pixel)| pixel.0 == [0; 3])
        .collect();
    assert!(
        ink.len() > 100
            && ink
                .iter()
                .all(|(x, y, _)| (100..240).contains(x) && (100..142).contains(y))
    );
}
