//! The scene that Trowel offers around a level, played with the keys.

use serde_json::Value;
use trowel::script::level::Whereabouts;
use trowel::script::level::scaffold::{Genre, Scaffold};
use trowel::stage::input::{Buttons, InputEvent};

use super::{Folder, Game, LEVEL, layer, map_with, objects};
use crate::support::{Scratch, corpus, read, trowel};

/// No step of a route takes longer.
const MOST_FRAMES: usize = 1500;

fn play_scaffold(folder: &Folder, path: &str, genre: Genre) -> Game {
    let level = folder.load(path, "").unwrap();
    let scaffold = Scaffold::plan(&Whereabouts::of(&folder.path(path)), &level, "", genre);
    let scene = scaffold.write(&folder.0.versions()).unwrap();
    folder.play(serde_json::from_str::<Value>(&read(&scene)).unwrap())
}

struct Player {
    game: Game,
    held: Vec<&'static str>,
    frames_on_slopes: usize,
}

impl Player {
    fn new(game: Game) -> Self {
        Self {
            game,
            held: Vec::new(),
            frames_on_slopes: 0,
        }
    }

    fn number(&self, code: &str) -> f32 {
        self.game.ask(code).parse().unwrap()
    }

    fn holds(&self, condition: &str) -> bool {
        self.game.ask(condition) == "true"
    }

    /// Runs a frame with just these keys down.
    fn frame(&mut self, keys: &[&'static str]) {
        for key in self.held.iter().filter(|key| !keys.contains(key)) {
            self.game.0.feed(InputEvent::Up(Buttons::named(key)));
        }
        for key in keys.iter().filter(|key| !self.held.contains(key)) {
            self.game.0.feed(InputEvent::Down(Buttons::named(key)));
        }
        self.held = keys.to_vec();
        self.game.frames(1);
        self.frames_on_slopes +=
            usize::from(self.holds("(njin.platformer(player) or {}).on_slope"));
    }

    /// Steers towards `x` until standing there, or until a jump has landed.
    fn go(&mut self, x: f32, jumps: bool) {
        for frame in 0..MOST_FRAMES {
            let away = x - self.number("njin.position(player).x");
            let speed = self.number("njin.platformer(player).velocity.x");
            let is_grounded = self.holds("njin.platformer(player).grounded");
            if is_grounded && if jumps { frame > 2 } else { away.abs() < 4.0 } {
                return self.frame(&[]);
            }
            let mut keys = Vec::from_iter(jumps.then_some("space"));
            let braking = if is_grounded {
                0.0
            } else {
                speed * speed.abs() / 1000.0
            };
            if (away - braking).abs() > 2.0 {
                keys.push(if away > braking { "right" } else { "left" });
            }
            self.frame(&keys);
        }
        panic!("the player never reached {x}");
    }

    /// A line is a step, then `=>` and the height at which the player's feet are after it.
    fn follow(&mut self, route: &str) {
        for line in route.lines().map(str::trim).filter(|line| !line.is_empty()) {
            let (step, height) = line.split_once(" => ").unwrap();
            match step.split_once(' ').unwrap_or((step, "")) {
                ("walk", x) => self.go(x.parse().unwrap(), false),
                ("jump", x) => self.go(x.parse().unwrap(), true),
                ("drop", _) => {
                    self.frame(&["down"]);
                    self.frame(&["down", "space"]);
                    (0..40).for_each(|_| self.frame(&[]));
                }
                (verb, condition) => {
                    let keys: &[&str] = if verb == "run-until" { &["right"] } else { &[] };
                    let has_held = (0..MOST_FRAMES).any(|_| {
                        self.frame(keys);
                        self.holds(condition)
                    });
                    assert!(has_held, "{line}");
                }
            }
            let feet = self.number("njin.position(player).y");
            let place = self.game.ask("njin.position(player)");
            assert!(
                (feet - height.parse::<f32>().unwrap()).abs() < 1.0,
                "{line}: at {place}"
            );
        }
    }
}

/// Over both hills, across the water on the lift, through a plank and up the wall.
const FIRST_ROUTE: &str = "
    walk 312 => 240
    jump 344 => 240
    walk 440 => 249
    wait-until njin.position(find('walker6')).x - njin.position(player).x < 30 => 248
    jump 480 => 224
    walk 585 => 256
    jump 630 => 224
    walk 648 => 224
    wait-until njin.position(find('platform')).x < 682 => 224
    jump 685 => 232
    wait-until njin.position(find('platform')).x > 790 => 232
    walk 808 => 232
    jump 870 => 256
    walk 920 => 256
    walk 960 => 256
    jump 990 => 208
    drop => 256
    jump 990 => 208
    jump 1015 => 160
    jump 1070 => 128
    walk 1355 => 256
    jump 1385 => 208
    walk 1425 => 208
    run-until find('spikes15') ~= nil => 656";
/// Over the spikes and up the planks.
const SECOND_ROUTE: &str = "
    walk 215 => 656
    jump 290 => 656
    jump 330 => 608
    walk 375 => 608
    jump 415 => 560
    jump 370 => 512
    jump 415 => 464
    jump 370 => 416
    jump 415 => 368
    jump 370 => 320
    jump 415 => 272
    walk 470 => 272
    jump 510 => 224
    walk 540 => 224
    jump 540 => 176
    walk 584 => 176";

#[test]
#[ignore = "needs TROWEL_CORPUS"]
fn the_engines_two_platformer_levels_are_played_to_the_end_over_slopes_planks_and_a_lift() {
    let folder = Folder(Scratch::default());
    for name in ["level1.tmx", "level2.tmx", "tiles.tsx"] {
        let original = corpus().join("njin/platformer/assets").join(name);
        folder.write(&format!("assets/{name}"), read(&original));
    }
    let mut player = Player::new(play_scaffold(
        &folder,
        "assets/level1.tmx",
        Genre::Platformer,
    ));
    player.follow(FIRST_ROUTE);
    player.follow(SECOND_ROUTE);
    assert!(player.holds("host.field(find('exit'), 'is_reached')"));
    assert!(player.frames_on_slopes > 100, "{}", player.frames_on_slopes);
    assert_eq!(player.number("score"), 6.0);
    let complaints = player.game.complaints();
    assert!(
        complaints.len() == 2
            && complaints
                .iter()
                .all(|line| line.contains("assets/tiles.png")),
        "{complaints:?}"
    );
}

#[test]
fn the_offered_scene_checks_clean_and_its_coins_hazards_and_exit_work() {
    let point = |id: u32, kind: &str, x: u32| {
        format!(r#"<object id="{id}" type="{kind}" x="{x}" y="16"><point/></object>"#)
    };
    let ground = layer("walls", "0,0,0,0,1,1,1,1");
    let next = r#"<properties><property name="next" value="two.tmx"/></properties>"#;
    let first = [
        point(1, "PlayerStart", 6),
        point(2, "gold_coin", 24),
        point(3, "exit", 56),
    ]
    .concat();
    let folder = Folder::with(&map_with(&format!("{next}{ground}{}", objects(&first))));
    let second = [
        point(1, "PlayerStart", 6),
        point(2, "checkpoint", 22),
        point(3, "spikes", 50),
    ]
    .concat();
    let far = ["sign", "enemy", "lift", "statue", "camera"]
        .map(|kind| point(9, kind, 900))
        .concat();
    folder.write(
        "assets/two.tmx",
        map_with(&(ground + &objects(&(second + &far)))),
    );
    let mut player = Player::new(play_scaffold(&folder, LEVEL, Genre::Platformer));
    let checked = trowel(&[&"check", &folder.path("")]);
    assert_eq!((checked.code, &*checked.stdout), (0, ""));
    player.follow(
        "run-until find('spikes') ~= nil => 16
        run-until njin.position(player).x > 36 => 16
        run-until njin.position(player).x < 30 => 16",
    );
    assert_eq!(
        player.game.ask("score, njin.position(player).x > 20"),
        "1, true"
    );
    assert_eq!(player.game.complaints(), [""; 0]);
}

#[test]
fn a_top_down_scene_for_a_level_without_a_player_adds_one_and_replaces_no_file() {
    let folder = Folder::with(&map_with(&objects(
        r#"<object id="1" type="coin" x="32" y="-30"><point/></object>"#,
    )));
    let own = folder.write(
        "assets/scripts/coin.lua",
        "return { on_start = function() is_own = true end }",
    );
    let taken = folder.write("one.scene", "mine");
    let mut player = Player::new(play_scaffold(&folder, LEVEL, Genre::TopDown));
    (0..20).for_each(|_| player.frame(&["up"]));
    assert!(player.holds("is_own and njin.position(player).y < 0"));
    assert!(
        read(&own).contains("is_own")
            && read(&taken) == "mine"
            && folder.path("one-2.scene").exists()
    );
    assert_eq!(player.game.complaints(), [""; 0]);
}

#[test]
fn an_enemy_walks_at_the_speed_that_its_object_gives() {
    let enemy = r#"<object id="1" name="fast" type="enemy" x="56" y="16"><properties><property name="speed" type="float" value="90"/></properties><point/></object>
        <object id="2" type="player" x="8" y="16"><point/></object>"#;
    let folder = Folder::with(&map_with(
        &(layer("walls", "0,0,0,0,1,1,1,1") + &objects(enemy)),
    ));
    let mut player = Player::new(play_scaffold(&folder, LEVEL, Genre::Platformer));
    let place = "njin.position(find('fast')).x";
    let before = player.number(place);
    player.game.frames(10);
    let walked = before - player.number(place);
    assert!((walked - 15.0).abs() < 0.1, "{walked}");
}
