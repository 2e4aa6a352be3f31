use trowel::script::model::Starter;
use trowel::stage::scene::Scene;
use trowel::stage::{FaultKind, FieldKind, Setup, SourceLine, Stage};

use super::{Game, class};

const NAMES_ITS_CALLBACKS: &str =
    "for name in ('start fixed_update update render ui destroy reload load'):gmatch('%S+') do
    M['on_' .. name] = function(self) print(name, self.entity) end end";

#[test]
fn callbacks_run_in_the_engines_order_and_by_entity_number() {
    let mut game = Game::new(NAMES_ITS_CALLBACKS);
    game.run("host.attach(njin.entity_create(), 'scripts/game.lua')");
    let first = "start 0, fixed_update 0, start 1, fixed_update 1, update 0, update 1, render 0, render 1, ui 0, ui 1";
    assert_eq!(game.frames(1).join(", "), first);
    assert_eq!(game.frames(1)[..2], ["fixed_update 0", "fixed_update 1"]);
}

#[test]
fn an_entity_draws_only_once_it_has_started() {
    let mut game = Game::new("function M:on_render() print('drawn') end");
    game.0.redraw();
    assert_eq!(game.frames(1), ["drawn"]);
}

#[test]
fn self_has_the_class_for_defaults_and_callbacks_are_fixed_at_load() {
    let mut game = Game::new(
        "setmetatable(M, {__index = {on_update = function(self) print(self.hp, rawget(self, 'hp'), self:twice()) end}})
        M.hp, M.__tostring = 3, function() return 'class' end
        function M:twice() return self.hp * 2 end
        function M:on_start() self.on_update = error M.on_update = error print(tostring(self) == 'class') end",
    );
    assert_eq!(game.frames(1), ["false", "3 nil 6"]);
}

#[test]
fn destroying_an_entity_calls_on_destroy_at_once_and_skips_the_rest_of_its_frame() {
    let mut game = Game::new(
        "function M:on_update() print('update', self.entity) njin.entity_destroy(1) print(njin.entity_valid(1)) end
        function M:on_destroy() print('destroy', self.entity, njin.position(self.entity)) njin.entity_destroy(self.entity) end",
    );
    game.run(
        "host.attach(njin.entity_create(), 'scripts/game.lua') njin.set_position(1, vec2(6, 3))",
    );
    assert_eq!(
        game.frames(1),
        ["update 0", "destroy 1 vec2(6, 3)", "false"]
    );
}

#[test]
fn a_runtime_error_is_logged_once_until_the_next_reload_and_the_callback_goes_on() {
    let body = "function M:on_start() error('early') end\nfunction M:on_update() print('tick')\nreturn self.no.field end";
    let mut game = Game::new(body);
    let messages = game.frames(2);
    assert_eq!(messages.len(), 4, "{messages:?}");
    assert!(
        messages[0].starts_with("script (on_start: scripts/game.lua:1: early\nstack traceback:")
    );
    assert!(
        messages[2]
            .starts_with("script (on_update: scripts/game.lua:3: attempt to index a nil value")
    );
    assert!(messages[2].ends_with(')') && messages[3] == "tick");

    assert!(!game.reload("oops"));
    game.lines();
    assert!(game.frames(1)[1].starts_with("script (on_update"));
}

#[test]
fn an_error_knows_its_line_even_in_a_file_with_a_long_path() {
    let path = format!("{}/游戏.lua", "很长的名字".repeat(9));
    for body in [
        "\n\nfunction M:on_update() njin.position() end",
        "\n\nfunction M:on_update() error({}) end",
        "\n\n?",
    ] {
        let mut stage = Stage::new(Setup::default()).unwrap();
        stage.set_draft(&path, Some(&class(body)));
        stage.set_scene(Scene::clone(Starter::Empty.scene(&path).scene()));
        stage.advance(0.01);
        assert_eq!(
            stage.log().take()[0].place(),
            Some(&SourceLine {
                path: path.clone(),
                line: 3
            }),
            "{body}"
        );
    }
}

#[test]
fn a_reload_replaces_the_class_and_keeps_self_and_globals() {
    let mut game = Game::new(
        "M.speed = 1 function M:helper() end function M:on_render() print('old') end
        function M:on_start() self.count, shared = 5, 'global' end",
    );
    game.frames(1);
    assert!(game.reload(
        "M.speed = 2 function M:on_start() print('again') end function M:on_reload() print('reloaded') end
        function M:on_update() print(self.count, self.speed, self.helper, shared) end"
    ));
    assert_eq!(
        game.frames(1),
        [
            "reloaded",
            "hot reload: script scripts/game.lua",
            "5 2 nil global"
        ]
    );
}

#[test]
fn a_file_that_fails_to_load_leaves_the_old_code_running() {
    let mut game = Game::new("function M:on_update() print('old') end");
    let cases = [
        (
            "\n\nlocal = 1",
            "script: scripts/game.lua:3: <name> expected",
            FaultKind::Syntax,
        ),
        (
            "\n\nerror('top')",
            "script (scripts/game.lua: scripts/game.lua:3: top",
            FaultKind::Runtime,
        ),
        (
            "\nM = 5",
            "script: scripts/game.lua must return a table (",
            FaultKind::Runtime,
        ),
    ];
    for (body, start, kind) in cases {
        assert!(!game.reload(body));
        let lines = game.lines();
        assert!(lines[0].message.starts_with(start), "{}", lines[0].message);
        assert_eq!(
            (
                lines[0].fault.as_ref().unwrap().kind,
                lines[0].place().unwrap().line
            ),
            (kind, 3)
        );
        assert_eq!(
            lines[1].message,
            "hot reload: script scripts/game.lua (failed, old functions kept)"
        );
        assert_eq!(game.frames(1), ["old"]);
    }
}

#[test]
fn an_error_in_on_reload_counts_as_a_failure_with_the_new_class_in_place() {
    let mut game = Game::new("");
    assert!(
        !game.reload(
            "function M:on_reload() error('no') end function M:on_update() print('new') end"
        )
    );
    assert_eq!(game.frames(1)[2], "new");
}

#[test]
fn a_script_that_never_loaded_starts_when_it_is_mended() {
    let mut game = Game::new("function");
    game.frames(2);
    assert!(game.reload(NAMES_ITS_CALLBACKS));
    assert_eq!(game.frames(1)[1..3], ["start 0", "fixed_update 0"]);
}

#[test]
fn inspecting_runs_no_code_and_is_bounded() {
    let mut game = Game::new(
        "function M:on_start()
          self.big, self.me, self.name = {}, self, 'Bảo'
          for i = 1, 10000 do self.big[i] = self.big end
          self.sly = setmetatable({}, {__tostring = error, __pairs = error, __index = error, __len = error})
        end",
    );
    assert!(game.frames(1).is_empty());
    let entity = &game.0.inspect(None).chosen.unwrap();
    let rows: Vec<String> = entity
        .fields
        .iter()
        .map(|field| format!("{}={}", field.name, field.value))
        .collect();
    assert_eq!(
        rows,
        [
            "big={…} #10000",
            "entity=0",
            "me={…}",
            "name=\"Bảo\"",
            "sly={}"
        ]
    );
    assert!(
        matches!(&entity.fields[0].kind, FieldKind::Table { fields, has_more: true } if fields.len() == 32)
    );
    assert_eq!(entity.transform[0].value, "vec2(640, 360)");
}
