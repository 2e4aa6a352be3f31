//! The stage by itself, and scripts and scenes in the window.

use std::time::{Duration, Instant};

use cpu_time::ThreadTime;
use egui::{Event, Rect, pos2, vec2};
use fastrand::Rng;
use serde_json::json;
use trowel::script::scene::SceneFile;
use trowel::script::ui::{SceneEditor, ScriptEditor};
use trowel::stage::render::{Renderer, Textures, paint_world};
use trowel::stage::scene::Scene;
use trowel::stage::{FIXED_STEP_SECONDS, Setup, Stage};

use crate::driver::{Driver, print_row};

const EMPTY: &str = "return { on_update = function(self, dt) end }";
const BOUNCING: &str = "local M = {}
function M:on_start() self.velocity = vec2(njin.random_range(-90, 90), njin.random_range(-90, 90)) end
function M:on_update(dt)
  local at = njin.position(self.entity) + self.velocity * dt
  if at.x < 0 or at.x > 1280 then self.velocity.x = -self.velocity.x end
  if at.y < 0 or at.y > 720 then self.velocity.y = -self.velocity.y end
  njin.set_position(self.entity, at)
end
return M";

fn cpu_times(mut work: impl FnMut()) -> Vec<Duration> {
    work();
    (0..400)
        .map(|_| Some(ThreadTime::now()).inspect(|_| work()).map_or(Duration::ZERO, |began| began.elapsed()))
        .collect()
}

fn crowd(count: usize, random: &mut Rng, script: &str) -> serde_json::Value {
    let sprite = json!({"texture": "trowel:tiles.png", "source": [0, 32, 16, 16]});
    let entity = |number| {
        let position = [random.u32(..1280), random.u32(..720)];
        json!({"name": format!("coin{number}"), "transform": {"position": position}, "sprite": sprite, "script": {"path": script}})
    };
    json!({"trowel_scene": 1, "entities": (0..count).map(entity).collect::<Vec<_>>()})
}

fn staged(count: usize, random: &mut Rng, code: &str) -> Stage {
    let mut stage = Stage::new(Setup::default()).expect("a stage");
    stage.set_draft("a.lua", Some(code));
    stage.set_scene(serde_json::from_value(crowd(count, random, "a.lua")).expect("a scene"));
    stage
}

fn stage_alone(random: &mut Rng) -> mlua::Result<()> {
    for count in [1000, 10_000] {
        let mut stage = staged(count, random, EMPTY);
        print_row(
            "Stage",
            &format!("a frame of {count} empty on_updates"),
            &mut cpu_times(|| stage.advance(FIXED_STEP_SECONDS)),
        );
        let lua = mlua::Lua::new();
        let selves: Vec<mlua::Table> = lua
            .load("local class, all = { __index = load(...)() }, {} for n = 1, select(2, ...) do all[n] = setmetatable({}, class) end return all")
            .call((EMPTY, count))?;
        let by_name = || {
            selves.iter().for_each(|own| mlua::ObjectLike::call_method(own, "on_update", 0.016).expect("it is empty"))
        };
        print_row("Stage", "the same by mlua calls by name, for comparison", &mut cpu_times(by_name));
    }
    let (mut stage, context, mut textures) =
        (staged(10_000, random, BOUNCING), egui::Context::default(), Textures::default());
    let mut times = cpu_times(|| {
        stage.advance(FIXED_STEP_SECONDS);
        let (drawing, screen) =
            (stage.drawing(Default::default()), Rect::from_min_size(pos2(0.0, 0.0), vec2(1280.0, 720.0)));
        let mut output =
            context.run_ui(Default::default(), |ui| paint_world(ui.painter(), screen, &drawing, &mut textures));
        std::hint::black_box(context.tessellate(std::mem::take(&mut output.shapes), 1.0));
        output.textures_delta.clear();
        assert!(drawing.quads.len() > 9900);
    });
    assert_eq!(stage.log().take(), []);
    print_row("Stage", "10,000 moving scripted sprites, up to their triangles", &mut times);
    Ok(())
}

const CUBES: &str = "njin.light3d_set { shadows = true }
return { on_render = function()
  njin.begin_3d { position = { 0, 25, 45 }, target = { 0, 0, 0 } }
  for n = 0, 1999 do
    njin.draw_cube3d(vec3(n % 50 - 25, math.sin(n + njin.elapsed()), n // 50 - 20), { 0.8, 0.8, 0.8 }, { n % 7 / 7, 0.5, 0.8 })
  end
  njin.end_3d()
end }";

fn cubes(random: &mut Rng) {
    let (mut stage, mut renderer, mut pixels) =
        (staged(1, random, CUBES), Renderer::default(), vec![0; 1280 * 720 * 4]);
    let frame = |_| {
        let began = ThreadTime::now();
        stage.advance(FIXED_STEP_SECONDS);
        let drawing = stage.drawing(Default::default());
        let submitted = renderer.submit(&drawing, drawing.screen, 1.0).expect("a device");
        let spent = began.elapsed();
        submitted.read(&mut pixels).expect("a picture");
        assert_eq!(drawing.passes[0].items.len(), 2000);
        spent
    };
    let mut times: Vec<Duration> = (0..210).map(frame).collect();
    print_row("Stage", "2,000 cubes with shadows, drawn by a script, up to submission", &mut times[10..]);
}

fn garden() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/samples/script");
    let scene = SceneFile::open(&folder.join("garden.scene")).expect("the sample");
    let mut stage = Stage::new(Setup { asset_root: Some(folder), ..Setup::default() }).expect("a stage");
    stage.set_scene(Scene::clone(scene.scene()));
    print_row(
        "Stage",
        "a frame of the 3D sample, without drawing",
        &mut cpu_times(|| stage.advance(FIXED_STEP_SECONDS)),
    );
    let (mut renderer, mut pixels) = (Renderer::default(), vec![0; 1280 * 720 * 4]);
    for (what, is_paced) in [("at full resolution", false), ("at the resolution that it lowers itself to", true)] {
        let frame = |_| {
            stage.advance(FIXED_STEP_SECONDS);
            let (began, drawing) = (Instant::now(), stage.drawing(Default::default()));
            match is_paced {
                true => renderer.render_in_time(&drawing, drawing.screen, &mut pixels).map(drop),
                false => renderer.render(&drawing, drawing.screen, &mut pixels),
            }
            .expect("a picture");
            began.elapsed()
        };
        let mut times: Vec<Duration> = (0..70).map(frame).collect();
        print_row("Stage", &format!("its 1280x720 picture, {what} (wall time)"), &mut times[10..]);
    }
}

fn saving() {
    let code = |number: usize| {
        format!("return {{ on_render = function(self) self.a = {number} njin.draw_rect(0, 0, 99, 99, 1, 0, 0) end }}")
    };
    let driver = &mut Driver::open("Script", "small.lua", code(0).as_bytes());
    let save = |number: usize| {
        let began = Instant::now();
        std::fs::write(&driver.path, code(number)).expect("room for it");
        let is_shown = |driver: &Driver| {
            let session = driver.editor::<ScriptEditor>().session();
            session.inspection.chosen.as_ref().is_some_and(|own| own.fields[0].value == number.to_string())
        };
        while !is_shown(driver) {
            std::thread::sleep(Duration::from_micros(8333).saturating_sub(driver.frame(Vec::new())));
        }
        began.elapsed()
    };
    let mut times: Vec<Duration> = (1..=40).map(save).collect();
    driver.print("from another editor's save to the new picture (wall time)", &mut times);
    let mut times: Vec<Duration> =
        (0..400).map(|_| (std::thread::sleep(Duration::from_millis(8)), driver.frame(Vec::new())).1).collect();
    driver.print("play", &mut times);
}

fn long_script(random: &mut Rng) {
    let function = |number| {
        format!(
            "function M:f{number}(dt)\n  local at = njin.position(self.entity) + vec2({}, 2) * dt\n  njin.draw_circle(at, 4, 0.5, 1, 0)\nend\n\n",
            random.u16(..)
        )
    };
    let code = format!("local M = {{}}\n{}return M\n", (0..4000).map(function).collect::<String>());
    let driver = &mut Driver::open("Script, 20,000 lines", "long.lua", code.as_bytes());
    driver.measure_pan("scroll", pos2(700.0, 400.0), vec2(0.0, -400.0));
    [true, false].into_iter().for_each(|is_down| _ = driver.button(pos2(1100.0, 400.0), is_down));
    let version = driver.version();
    driver.measure("type", |swing| vec![Event::Text(if swing > 0.9 { " " } else { "a" }.to_owned())]);
    assert!(driver.version() > version);
}

fn large_scene(random: &mut Rng) {
    let mut scene = crowd(1000, random, "");
    scene["entities"][0]["transform"]["position"] = json!([640, -40]);
    let driver = &mut Driver::open("Scene, 1,000 entities", "large.scene", format!("{scene:#}").as_bytes());
    let at = driver.editor::<SceneEditor>().position_of(glam::vec2(640.0, -40.0)).expect("it has been drawn");
    assert!(driver.measure_drag("drag an entity", at, vec2(200.0, 90.0)));
    driver.measure_pan("pan", at, vec2(6.0, 3.0));
}

pub fn run(seed: u64) {
    let random = &mut Rng::with_seed(seed);
    stage_alone(random).expect("the comparison runs");
    cubes(random);
    garden();
    saving();
    long_script(random);
    large_scene(random);
}
