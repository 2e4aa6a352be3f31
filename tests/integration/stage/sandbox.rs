use std::time::Duration;

use trowel::stage::{FaultKind, Setup, asset_root_of};

use super::{Game, printed, raised, shown};
use crate::support::Scratch;

fn impatient(body: &str) -> Game {
    Game::with(
        Setup {
            time_limit: Duration::from_millis(300),
            ..Setup::default()
        },
        body,
    )
}

#[test]
fn nothing_reaches_processes_files_or_native_code() {
    let absent = "require('os').execute, package.loaded.debug.getinfo, load('return io')(), package.loaded.io, \
        os.exit, os.getenv, os.remove, dofile, loadfile, package.loadlib, package.searchpath, package.searchers[3]";
    assert_eq!(shown(absent), ["nil"; 12].join(" "));
    assert_eq!(
        shown(
            "type(os.clock()), type(os.date()), type(debug.traceback()), utf8.len('好'), #package.cpath"
        ),
        "number string string 1 0"
    );
    assert!(raised("require('io')").contains("no script 'io.lua'"));
}

#[test]
fn load_takes_only_text_and_sees_globals() {
    assert!(
        shown("load(string.dump(function() end), 'x', 'b')")
            .starts_with("nil attempt to load a binary chunk")
    );
    assert_eq!(
        printed("x = 1 print(load('return x')(), load('return x', 'c', 't', {x = 2})())"),
        "1 2"
    );
}

#[test]
fn an_endless_loop_is_stopped_at_its_line_and_mending_it_resumes_the_game() {
    let loops = [
        "while true do end",
        "while true do pcall(function() while true do end end) end",
        "local function spin() while true do end end while true do xpcall(spin, spin) end",
        "while true do coroutine.resume(coroutine.create(function() while true do end end)) end",
        "coroutine.wrap(function() while true do end end)()",
        "local function again() return again() end again()",
        "local step = coroutine.wrap(function() while true do coroutine.yield() end end) while true do step() end",
        "local function deep(n) if n > 0 then deep(n - 1) end end while true do deep(5000) collectgarbage() end",
    ];
    for endless in loops {
        let mut game = impatient(&format!(
            "function M:on_update() self.n = 7\n{endless}\nend"
        ));
        game.0.advance(0.01);
        let lines = game.lines();
        let fault = lines[0].fault.as_ref().unwrap();
        assert_eq!(
            (fault.kind, fault.stack[0].line),
            (FaultKind::Stopped, 2),
            "{endless}: {lines:?}"
        );
        assert!(
            fault.cause == "stopped: it ran for more than the limit of 0.3 s" && game.0.is_halted(),
            "{fault:?}"
        );
        assert!(game.frames(5).is_empty());

        assert!(game.reload("function M:on_update() print(self.n) end"));
        assert_eq!(game.frames(1)[1], "7");
    }
}

#[test]
fn the_time_limit_stops_only_its_own_game_and_does_so_each_time() {
    let endless = "function M:on_update() while true do end end";
    let mut game = impatient(endless);
    let mut other = impatient("function M:on_update() print('fine') end");
    for _ in 0..2 {
        drop(impatient(endless));
        game.0.advance(0.01);
        assert!(game.0.is_halted());
        assert_eq!(other.frames(1), ["fine"]);
        assert!(game.reload("function M:on_update() for _ = 1, 10000 do end end"));
        game.0.advance(0.01);
        assert!(!game.0.is_halted());
        assert!(game.reload(endless));
    }
}

#[test]
fn an_endless_loop_at_the_top_of_new_code_leaves_the_old_code_running() {
    let mut game = impatient("function M:on_update() print('old') end");
    assert!(!game.reload("while true do end"));
    assert_eq!(game.frames(1)[2], "old");
}

#[test]
fn too_much_memory_is_a_script_error_that_names_the_limit() {
    let mut game = Game::new(
        "\nfunction M:on_start() local s = ('x'):rep(1 << 30) end function M:on_update() print('alive') end",
    );
    assert_eq!(
        game.frames(1),
        [
            "script (on_start: scripts/game.lua:2: not enough memory: the limit is 512 MB)",
            "alive"
        ]
    );
    assert!(raised("local function f() return 1 + f() end f()").contains("stack overflow"));
}

#[test]
fn drawing_without_end_meets_a_limit() {
    let mut game = Game::new(
        "function M:on_ui() while true do njin.draw_text(('x'):rep(9999), vec2(), 9) end end",
    );
    assert!(game.frames(1)[0].contains("the limit is 250000 shapes"));
}

#[test]
fn require_looks_in_three_places_under_the_root_and_caches() {
    let scratch = Scratch::default();
    scratch.write("ai/patrol.lua", "print('ran')\r\nreturn 'file'");
    scratch.write("scripts/ai/patrol.lua", "return 'shadowed'");
    scratch.write("pack/init.lua", "return 'init'");
    scratch.write("scripts/util.lua", "return function()\nerror('deep') end");
    let asset_root = Some(asset_root_of(&scratch.write("scripts/enemies/bat.lua", "")));
    let game = Game::with(
        Setup {
            asset_root,
            ..Setup::default()
        },
        "package.preload.ready = function() return 'preload' end
        print((require 'ai.patrol'), (require 'ai.patrol'), (require 'pack'), (require 'ready'))
        require 'util' ()",
    );
    let lines = game.lines();
    assert_eq!(
        [&lines[0].message, &lines[1].message],
        ["ran", "file\tfile\tinit\tpreload"]
    );
    let stack: Vec<String> = lines[2]
        .fault
        .as_ref()
        .unwrap()
        .stack
        .iter()
        .map(ToString::to_string)
        .collect();
    assert_eq!(stack, ["util.lua:2", "game.lua:3"]);
}

#[cfg(unix)]
#[test]
fn require_does_not_leave_the_root_by_a_path_or_a_link() {
    let scratch = Scratch::default();
    let outside = scratch.write("outside.lua", "print('escaped')");
    let root = asset_root_of(&scratch.write("game/main.lua", ""));
    std::os::unix::fs::symlink(&outside, root.join("link.lua")).unwrap();
    for name in [
        "link",
        "../outside",
        outside.with_extension("").to_str().unwrap(),
    ] {
        let setup = Setup {
            asset_root: Some(root.clone()),
            ..Setup::default()
        };
        let messages = Game::with(setup, &format!("require '{name}'")).messages();
        assert!(
            messages.len() == 1 && messages[0].contains("no script '"),
            "{messages:?}"
        );
    }
}

#[test]
fn allowed_io_stays_inside_the_root_and_has_no_standard_streams() {
    let scratch = Scratch::default();
    let root = scratch
        .write("game/data.txt", "one\ntwo")
        .with_file_name("");
    let secret = scratch.write("secret.txt", "hush");
    #[cfg(unix)]
    for (target, link) in [
        (&secret, "link"),
        (&scratch.path("new.txt"), "dangling"),
        (&scratch.path(""), "up"),
    ] {
        std::os::unix::fs::symlink(target, root.join(link)).unwrap();
    }
    let game = Game::with(
        Setup {
            asset_root: Some(root.clone()),
            allows_io: true,
            ..Setup::default()
        },
        "",
    );
    game.run(
        "local file = io.open('out.lua', 'w') file:write('return ', io.lines('data.txt')(), ' or 7') file:close()",
    );
    assert_eq!(
        game.ask(
            "dofile('out.lua'), os.rename('out.lua', 'moved.lua'), io.popen, io.stdout, io.stdin"
        ),
        "7, true, nil, nil, nil"
    );
    let mut refused = vec!["../secret.txt", secret.to_str().unwrap(), "."];
    if cfg!(unix) {
        refused.extend(["link", "dangling", "up/secret.txt", "up/new.txt"]);
    }
    for path in refused {
        let attempts = format!(
            "(io.open([[{path}]], 'a')), (os.remove([[{path}]])), (os.rename('data.txt', [[{path}]]))"
        );
        assert_eq!(game.ask(&attempts), "nil, nil, nil", "{path}");
    }
    assert!(
        root.join("moved.lua").exists()
            && !scratch.path("new.txt").exists()
            && crate::support::read(&secret) == "hush"
    );
}

#[test]
fn many_vectors_keep_their_values_while_others_come_and_go() {
    let game = Game::new("");
    game.run("kept = {} for n = 1, 200000 do kept[n] = vec3(n, 1, 2) - vec3(0, 0, n) end");
    game.run("for n = 1, #kept, 2 do kept[n] = false end collectgarbage()");
    game.run("for n = 1, #kept, 2 do kept[n] = vec3(n, 1, 2 - n) end");
    game.run("for n = 1, #kept do assert(kept[n] == vec3(n, 1, 2 - n)) end");
}

#[test]
fn a_paused_game_does_not_grow_with_each_reload() {
    let code = |speed: usize| {
        format!(
            "M.speed = {speed} function M:on_start() self.all = {{}} for n = 1, 5000 do self.all[n] = {{ n }} end end"
        )
    };
    let mut game = Game::new(&code(0));
    game.frames(1);
    let kilobytes = |game: &Game| game.number("collectgarbage('count')");
    let before = kilobytes(&game);
    for speed in 1..=20 {
        assert!(game.reload(&code(speed)));
    }
    assert!(kilobytes(&game) < 5.0 * before);
}
