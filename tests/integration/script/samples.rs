//! The sample games, played to their ends, and the starter stages.

use std::path::{Path, PathBuf};

use trowel::script::model::SceneFile;
use trowel::stage::debugger::Scope;
use trowel::stage::input::{Buttons, InputEvent};
use trowel::stage::scene::Scene;
use trowel::stage::{FIXED_STEP_SECONDS, Setup, Stage};

use crate::support::{Scratch, trowel};

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/samples/script")
}

struct Player(Stage);

impl Player {
    fn of(scene: &str) -> Self {
        let mut stage = Stage::new(Setup {
            asset_root: Some(folder()),
            ..Setup::default()
        })
        .unwrap();
        stage.set_scene(Scene::clone(
            SceneFile::open(&folder().join(scene)).unwrap().scene(),
        ));
        Self(stage)
    }

    /// Holds these keys until a condition in Lua holds, in which `p` is the player's position.
    fn hold(&mut self, keys: &str, until: &str) {
        self.0.feed(InputEvent::Up(Buttons::ALL));
        self.0.advance(FIXED_STEP_SECONDS);
        self.0.feed(InputEvent::Down(Buttons::named(keys)));
        let ask = |stage: &Stage, code: &str| {
            stage.probe().evaluate(
                &format!("local p = player and njin.position(player) return {code}"),
                Scope::Entity(0),
            )
        };
        let is_met = (0..900).any(|_| {
            (
                self.0.advance(FIXED_STEP_SECONDS),
                ask(&self.0, until) == Ok("true".into()),
            )
                .1
        });
        assert!(
            is_met,
            "{until} never held: {:?} {:?}",
            ask(&self.0, "p, game.score()"),
            self.0.log().take()
        );
    }

    fn log(&self) -> Vec<String> {
        self.0
            .log()
            .take()
            .into_iter()
            .map(|line| line.message)
            .collect()
    }
}

#[test]
fn the_meadow_can_be_run_to_its_flag() {
    let mut player = Player::of("meadow.scene");
    player.hold("right", "p.x > 235");
    player.hold("right space", "p.x > 464");
    player.hold("right space", "p.x > 550");
    player.hold("right space", "p.x > 574");
    player.hold(
        "",
        "njin.platformer(player).grounded and njin.position(host.find('lift')).x < 617",
    );
    player.hold("right space", "p.x > 604");
    player.hold("", "njin.position(host.find('lift')).x > 703");
    player.hold(
        "right space",
        "host.field(host.find('flag'), 'is_reached') and game.score() > 0",
    );
    assert_eq!(player.log(), [""; 0]);
}

#[test]
fn the_cellar_pauses_and_its_door_opens_to_all_the_coins() {
    let mut player = Player::of("cellar.scene");
    player.hold("p", "njin.time_scale() == 0 and njin.ui_active()");
    player.hold("enter", "njin.time_scale() == 1");
    player.hold("right up", "p.x > 226");
    player.hold("up", "p.y < 20");
    player.hold(
        "up",
        "njin.elapsed() > 5 and njin.tile_get(map, 14, 0) == 11",
    );
    for coin in 1..=4 {
        player
            .0
            .probe()
            .evaluate(
                &format!("njin.set_position(player, njin.position(host.find('coin{coin}')))"),
                Scope::Entity(0),
            )
            .unwrap();
        player.hold("", &format!("game.score() == {coin}"));
    }
    player
        .0
        .probe()
        .evaluate("njin.set_position(player, vec2(232, 40))", Scope::Entity(0))
        .unwrap();
    player.hold("up", "njin.ui_active()");
    player.hold("enter", "p ~= nil and game.score() == 0");
    assert_eq!(
        player.log(),
        ["scene: cellar -> won", "scene: won -> cellar"]
    );
}

#[test]
fn the_gardener_walks_to_every_bed_and_up_the_ramp_while_the_sun_moves() {
    let mut player = Player::of("garden.scene");
    let gardener = "host.find('gardener')";
    player.hold("", "njin.light3d_get().direction.x < -0.5");
    for bed in [2, 3, 4, 1] {
        player.hold("", &format!("host.field({gardener}, 'bed') == {bed}"));
        let height = if bed == 4 { 1 } else { 0 };
        player.hold(
            "",
            &format!(
                "host.field({gardener}, 'bed') == {bed} and math.abs(njin.position3d({gardener}).y - {height}) < 0.05"
            ),
        );
    }
    player.hold("", "njin.light3d_get().direction.x > 0.5");
    assert_eq!(player.log(), [""; 0]);
}

#[test]
fn the_samples_have_no_problems_and_run_from_a_script_or_a_scene() {
    let files = [
        crate::support::files_below(&folder(), "lua"),
        crate::support::files_below(&folder(), "scene"),
    ]
    .concat();
    for file in &files {
        let checked = trowel(&[&"check", &"--json", file]);
        let ran = trowel(&[&"run", file, &"--frames", &"30"]);
        assert_eq!(
            (checked.stdout.trim(), ran.code, &*ran.stderr),
            ("[]", 0, ""),
            "{}",
            file.display()
        );
    }
}

#[test]
fn a_lone_script_gets_the_stage_that_suits_it() {
    let scratch = Scratch::default();
    for (body, expected) in [
        (
            "njin.platformer_input(self.entity, 1) print(njin.platformer(self.entity).grounded, njin.anim_play(self.entity, 'run'))",
            "true\ttrue",
        ),
        (
            "njin.topdown_input(self.entity, vec2(1, 0)) print(njin.topdown(self.entity).velocity)",
            "vec2(90, 0)",
        ),
        (
            "print(njin.position3d(self.entity), false and njin.end_3d())",
            "vec3(0, 0, 0)\tfalse",
        ),
        (
            "njin.character_move(self.entity, vec3(0, -1, 0)) print(njin.character_grounded(self.entity), njin.nav3d_set_target(agent, vec3(6, 1, -5)))",
            "true\ttrue",
        ),
        (
            "print(njin.position(self.entity)) -- njin.platformer()\n",
            "vec2(640, 360)",
        ),
    ] {
        let script = scratch.write(
            "a.lua",
            format!("local M = {{}} function M:on_update() {body} end return M"),
        );
        let ran = trowel(&[&"run", &script, &"--frames", &"30"]);
        assert!(
            ran.code == 0 && ran.stdout.trim_end().ends_with(expected),
            "{}{}",
            ran.stdout,
            ran.stderr
        );
    }
}
