//! The 2D stage by itself: CPU time of the thread that runs the game, which in the window is
//! another process.

use egui::{Rect, pos2, vec2};
use fastrand::Rng;
use mlua::ObjectLike;
use serde_json::json;
use trowel::stage::FIXED_STEP_SECONDS;
use trowel::stage::render::{Textures, paint_world};

use crate::inputs::script::{BOUNCING, crowd, staged};
use crate::row::{Figure, Row};
use crate::{Case, Size};

pub static CASES: &[Case] = &[
    Case {
        name: "stage/scripts",
        inputs: &["1,000 entities", "10,000"],
        run: scripts,
    },
    Case {
        name: "stage/reload",
        inputs: &["10,000 tables", "100,000"],
        run: reload,
    },
    Case {
        name: "stage/collision",
        inputs: &["200 bodies among 800 walls", "ten times that"],
        run: collision,
    },
    Case {
        name: "stage/level",
        inputs: &[
            "A Tiled map of 256x256 with 500 objects",
            "810x810 with 5,000",
        ],
        run: level,
    },
];

const EMPTY: &str = "return { on_update = function(self, dt) end }";
const WANDERING: &str = "return { on_fixed_update = function(self)
  njin.topdown_input(self.entity, vec2(math.sin(self.entity + njin.elapsed()), math.cos(self.entity)))
end }";
const LOOKING: &str = "return { on_update = function(self)
  local at = njin.position(self.entity)
  njin.raycast2d(at, at + vec2(200, 60), self.entity)
  njin.overlap_rect(at.x - 30, at.y - 30, 60, 60)
end }";

fn scripts(random: &mut Rng, size: Size) {
    let (count, lua) = (size.pick(1000, 10_000), mlua::Lua::new());
    let make = "local class, all = { __index = load(...)() }, {} \
                for n = 1, select(2, ...) do all[n] = setmetatable({}, class) end return all";
    let selves: Vec<mlua::Table> = lua.load(make).call((EMPTY, count)).expect("it runs");
    let peer = Row::cpu_timed("Peer: one mlua call for each, by name", 300, || {
        for script in selves.iter() {
            script
                .call_method::<()>("on_update", 0.016)
                .expect("it is empty");
        }
    });
    let mut stage = staged(crowd(random, count, "a.lua"), EMPTY);
    let ours = Row::cpu_timed("A whole frame of empty `on_update`s", 300, || {
        stage.advance(FIXED_STEP_SECONDS);
    });
    ours.better_than(&peer, Figure::P50, 3.0).report();
    peer.report();

    let mut stage = staged(crowd(random, count, "a.lua"), BOUNCING);
    let (context, mut textures) = (egui::Context::default(), Textures::default());
    let screen = Rect::from_min_size(pos2(0.0, 0.0), vec2(1280.0, 720.0));
    let row = Row::cpu_timed(
        "Moving scripted sprites, up to their triangles",
        100,
        || {
            stage.advance(FIXED_STEP_SECONDS);
            let drawing = stage.drawing(Default::default());
            let mut output = context.run_ui(Default::default(), |ui| {
                paint_world(ui.painter(), screen, &drawing, &mut textures);
            });
            std::hint::black_box(context.tessellate(std::mem::take(&mut output.shapes), 1.0));
            output.textures_delta.clear();
            assert!(drawing.quads.len() > count * 9 / 10);
        },
    );
    assert_eq!(stage.log().take(), []);
    row.report();
}

fn reload(random: &mut Rng, size: Size) {
    let count = size.pick(10_000, 100_000);
    let code = |speed: usize| {
        format!(
            "local M = {{ speed = {speed}, things = {{}} }}
            function M:on_start() for n = 1, {count} do M.things[n] = {{ x = n, y = n }} end end
            return M"
        )
    };
    let mut stage = staged(crowd(random, 1, "a.lua"), &code(0));
    stage.advance(FIXED_STEP_SECONDS);
    let mut speed = 0;
    let row = Row::cpu_timed("Take a tuned number into the game", 20, || {
        speed += 1;
        stage.set_draft("a.lua", Some(&code(speed)));
        assert!(stage.reload("a.lua"));
    });
    row.growing_at_most(Figure::P50, 20.0).report();
}

/// The world grows with the number of things in it. A few of the walls are long.
fn collision(random: &mut Rng, size: Size) {
    let count = size.pick(1000, 10_000);
    let side = (count as f32).sqrt() * 60.0;
    for (work, code) in [
        ("A frame of walking", WANDERING),
        ("A ray and an overlap from each body", LOOKING),
    ] {
        let entity = |number: usize| {
            let transform = json!({"position": [random.f32() * side, random.f32() * side]});
            let length = if number % 100 == 1 {
                600
            } else {
                random.u32(8..64)
            };
            match number % 5 {
                0 => {
                    json!({"transform": transform, "collider": {}, "topdown": {}, "script": {"path": "a.lua"}})
                }
                _ => json!({"transform": transform, "collider": {"size": [length, 16]}}),
            }
        };
        let mut stage = staged(
            json!({"trowel_scene": 1, "entities": Vec::from_iter((0..count).map(entity))}),
            code,
        );
        Row::cpu_timed(work, 30, || stage.advance(FIXED_STEP_SECONDS)).report();
        assert_eq!(stage.log().take(), []);
    }
}

/// A map whose every cell holds a tile, and whose objects each spawn a scripted template.
fn level(random: &mut Rng, size: Size) {
    let (side, count) = (size.pick(256, 810), size.pick(500, 5000));
    let map = crate::inputs::script::tiled_maps(random, side, count);
    let coin = json!({"name": "coin", "template": true, "script": {"path": "a.lua"}});
    let mut stage = staged(json!({}), EMPTY);
    let versions = [map(1), map(2)];
    stage.set_draft("a.tmx", Some(&versions[0]));
    stage.set_scene(
        serde_json::from_value(json!({"level": "a.tmx", "entities": [coin]})).expect("a scene"),
    );
    let mut saves = 0;
    Row::cpu_timed("Reloading it after a save", 10, || {
        saves += 1;
        stage.set_draft("a.tmx", Some(&versions[saves % 2]));
        assert!(stage.reload("a.tmx"));
    })
    .report();
    Row::cpu_timed("A frame of it", 100, || {
        stage.advance(FIXED_STEP_SECONDS);
        assert!(!stage.drawing(Default::default()).quads.is_empty());
    })
    .report();
}
