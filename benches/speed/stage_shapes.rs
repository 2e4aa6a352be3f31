//! Games that lean hard on one part of the stage each, to show that none grows faster than its work.

use fastrand::Rng;

use serde_json::{Value, json};
use trowel::stage::render::Renderer;
use trowel::stage::{FIXED_STEP_SECONDS, SCREEN_SIZE};

use crate::inputs::script::staged;
use crate::row::{Figure, Row};
use crate::{Case, Size};

pub static CASES: &[Case] = &[Case {
    name: "stage/shapes",
    inputs: &["2,000 of each", "20,000"],
    run,
}];

/// Ten times the work may take this many times as long, since less of it fits the caches.
const MOST_GROWTH: f64 = 20.0;

/// Each is its name, the code that runs once, and the code of a frame.
const SCRIPTS: [[&str; 3]; 8] = [
    [
        "Timers",
        "for _ = 1, COUNT do njin.every(math.random(), function() end) end",
        "",
    ],
    [
        "Tweens, a tenth of them begun anew",
        "for n = 1, COUNT do all[n] = njin.entity_create() njin.set_position(all[n], vec2()) end",
        "for _ = 1, COUNT // 10 do njin.tween_move(all[math.random(COUNT)], anywhere(), 1) end",
    ],
    [
        "Spawning and destroying bullets",
        "",
        "for n = 1, COUNT do
           if all[n] then njin.entity_destroy(all[n]) end
           all[n] = spawn('bullet', vec2())
           count()
         end
         njin.overlap_point(anywhere())",
    ],
    [
        "Spawning and destroying 3D bodies, a tenth of them",
        "",
        "for _ = 1, COUNT // 10 do
           local n = math.random(COUNT)
           if all[n] then njin.entity_destroy(all[n]) end
           all[n] = spawn('crate', vec3(n % 150 * 3, 0, n // 150 * 3))
         end",
    ],
    [
        "Destroying the owners of splines",
        "",
        "for n = 1, COUNT do
           if all[n] then njin.entity_destroy(all[n]) end
           all[n] = njin.entity_create()
           njin.spline_create({ vec2(), anywhere() }, { owner = all[n] })
         end",
    ],
    [
        "Bursts of ten particles, a thirtieth of them new",
        "",
        "for _ = 1, COUNT // 30 do njin.particles_spawn(find('sparks'), anywhere(), 10) end",
    ],
    [
        "Tiles set far and wide",
        "",
        "for _ = 1, COUNT do njin.tile_set(find('map'), math.random(COUNT), math.random(500), math.random(-1, 3)) end",
    ],
    [
        "Lines in the log",
        "",
        "for n = 1, COUNT do print('at', n) end",
    ],
];

const TEXTS: &str = "return { on_ui = function()
  for n = 1, COUNT do
    local text = tostring(math.random(99999))
    njin.draw_text(text, vec2(n % 40 * 32 - njin.text_measure(text, 12).x, n // 40 % 60 * 12), 12)
  end
end }";

fn run(random: &mut Rng, size: Size) {
    let count = size.pick(2000, 20_000);
    let counted = |code: &str| code.replace("COUNT", &count.to_string());
    for [work, start, frame] in SCRIPTS {
        let code = format!(
            "local all = {{}}
            local function anywhere() return vec2(math.random(1280), math.random(720)) end
            return {{ on_start = function() {start} end, on_update = function() {frame} end }}"
        );
        measure(work, workshop(count), &counted(&code));
    }

    let mut anywhere =
        || json!({"position": [random.u32(..1280), random.u32(..720)], "rotation": 3});
    let link = |number: usize| {
        let parent = match number % 60 {
            0 => String::new(),
            _ => format!("link{}", number - 1),
        };
        json!({"name": format!("link{number}"), "parent": parent, "transform": anywhere(), "collider": {}})
    };
    let chains = json!({"entities": Vec::from_iter((0..count).map(link))});
    let setting_up = Row::cpu_timed("Setting up chains of 60 parents", 3, || {
        staged(chains.clone(), "");
    });
    report(setting_up);
    measure("Chains of 60 parents", chains, "");

    let mut stage = staged(workshop(0), &counted(TEXTS));
    let mut renderer = Renderer::default();
    report(Row::cpu_timed(
        "Texts that change, up to submission",
        5,
        || {
            stage.advance(FIXED_STEP_SECONDS);
            let size = SCREEN_SIZE / 2;
            (renderer.submit(&stage.drawing(Default::default()), size, 1.0)).expect("a device");
        },
    ));
}

/// The script, what it works with, and so many entities that stand by.
fn workshop(idle_count: usize) -> Value {
    let mut entities = Vec::from_iter((0..idle_count).map(|n| json!({"name": format!("idle{n}")})));
    entities.extend([
        json!({"script": {"path": "a.lua"}}),
        json!({"name": "bullet", "template": true, "transform": {}, "collider": {}, "script": {"path": "b.lua"}}),
        json!({"name": "glow", "parent": "bullet", "transform": {}, "sprite": {"texture": "trowel:hero.png"}}),
        json!({"name": "crate", "template": true, "transform3d": {}, "body3d": {"motion": "static"}}),
        json!({"name": "lid", "parent": "crate", "transform3d": {}}),
        json!({"name": "sparks", "transform": {}, "emitter": {}}),
        json!({"name": "map", "transform": {}, "tilemap": {"tileset": "trowel:tiles.png"}}),
    ]);
    let passed_on = |name: &str| json!([format!("function(...) return host.{name}(...) end")]);
    let functions = json!({"spawn": passed_on("spawn"), "find": passed_on("find"), "count": passed_on("count")});
    json!({"host_functions": functions, "entities": entities})
}

fn measure(work: &str, scene: Value, code: &str) {
    let mut stage = staged(scene, code);
    stage.set_draft("b.lua", Some("return { on_update = function() end }"));
    report(Row::cpu_timed(work, 30, || {
        stage.advance(FIXED_STEP_SECONDS);
        stage.drawing(Default::default());
        let lines = stage.log().take();
        let fault = lines.iter().find(|line| line.fault.is_some());
        assert_eq!(fault, None, "{work}");
    }));
}

fn report(row: Row) {
    row.growing_at_most(Figure::P50, MOST_GROWTH).report();
}
