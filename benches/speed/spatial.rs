//! The 3D stage.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use cpu_time::ThreadTime;
use fastrand::Rng;
use trowel::script::model::SceneFile;
use trowel::script::ui::SceneEditor;
use trowel::stage::render::Renderer;
use trowel::stage::scene::Scene;
use trowel::stage::{FIXED_STEP_SECONDS, Setup, Stage};

use crate::driver::Driver;
use crate::inputs::script::{crowd, staged};
use crate::process::{MEBIBYTE, PeakMemory};
use crate::row::{Figure, Row};
use crate::{Case, Size};

pub static CASES: &[Case] = &[
    Case {
        name: "3d/cubes",
        inputs: &["200 cubes with shadows, drawn by a script", "2,000"],
        run: cubes,
    },
    Case {
        name: "3d/sample",
        inputs: &["`garden.scene` at 1280x720"],
        run: sample,
    },
    Case {
        name: "3d/viewport",
        inputs: &["`garden.scene` in the window, for two seconds"],
        run: viewport,
    },
];

const PIXEL_BYTES: usize = 1280 * 720 * 4;
const WARM_UP_FRAMES: usize = 5;
const CUBES: &str = "njin.light3d_set { shadows = true }
return { on_render = function()
  njin.begin_3d { position = { 0, 25, 45 }, target = { 0, 0, 0 } }
  for n = 0, COUNT - 1 do
    njin.draw_cube3d(vec3(n % 50 - 25, math.sin(n + njin.elapsed()), n // 50 - 20), { 0.8, 0.8, 0.8 }, { n % 7 / 7, 0.5, 0.8 })
  end
  njin.end_3d()
end }";

fn samples() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/samples/script")
}

fn cubes(random: &mut Rng, size: Size) {
    let count = size.pick(200, 2000);
    let mut stage = staged(
        crowd(random, 1, "a.lua"),
        &CUBES.replace("COUNT", &count.to_string()),
    );
    let (mut renderer, mut pixels) = (Renderer::default(), vec![0; PIXEL_BYTES]);
    let mut frame = |_| {
        let began = ThreadTime::now();
        stage.advance(FIXED_STEP_SECONDS);
        let drawing = stage.drawing(Default::default());
        let submitted = renderer
            .submit(&drawing, drawing.screen, 1.0)
            .expect("a device");
        let spent = began.elapsed();
        submitted.read(&mut pixels).expect("a picture");
        assert_eq!(drawing.passes[0].items.len(), count);
        spent
    };
    for number in 0..WARM_UP_FRAMES {
        _ = frame(number);
    }
    let row = Row::sampled("CPU time of a frame, up to submission", 60, frame);
    row.when(size == Size::Large, |row| row.at_most(Figure::P50, 4.0))
        .report();
}

fn sample(_: &mut Rng, _: Size) {
    let (scene, peak) = (
        SceneFile::open(&samples().join("garden.scene")).expect("the sample"),
        PeakMemory::from_now(),
    );
    let mut stage = Stage::new(Setup {
        asset_root: Some(samples()),
        ..Setup::default()
    })
    .expect("a stage");
    stage.set_scene(Scene::clone(scene.scene()));
    let (mut renderer, mut pixels) = (Renderer::default(), vec![0; PIXEL_BYTES]);
    for (work, is_paced) in [
        ("at full resolution", false),
        ("at the resolution that it lowers itself to", true),
    ] {
        let frame = |_| {
            stage.advance(FIXED_STEP_SECONDS);
            let (began, drawing) = (Instant::now(), stage.drawing(Default::default()));
            match is_paced {
                true => renderer
                    .render_in_time(&drawing, drawing.screen, &mut pixels)
                    .map(drop),
                false => renderer.render(&drawing, drawing.screen, &mut pixels),
            }
            .expect("a picture");
            began.elapsed()
        };
        let times = (0..if is_paced { 40 } else { 15 })
            .map(frame)
            .skip(WARM_UP_FRAMES)
            .collect();
        let row = Row::of_times(&format!("A picture {work} (wall time)"), times)
            .with_memory(peak.added());
        row.at_most(Figure::Memory, 300e6 / MEBIBYTE).report();
    }
    Row::cpu_timed("A frame without drawing", 300, || {
        stage.advance(FIXED_STEP_SECONDS);
    })
    .report();
}

fn viewport(_: &mut Rng, size: Size) {
    let mut driver = Driver::new(size);
    driver.open::<SceneEditor>(&samples().join("garden.scene"));
    let watch = |driver: &mut Driver, work: &str, should_rest: bool| {
        // Pictures under way arrive, and what the key set moving comes to rest.
        driver.settle();
        driver.leave_alone(Duration::from_secs(2));
        let (frames, share) = driver.leave_alone(Duration::from_secs(2));
        let (row, finding) = (
            Row::untimed(work),
            format!("{frames} frames, {:.1}% of a core", share * 100.0),
        );
        assert!(should_rest || frames > 0, "the game does not play");
        if should_rest {
            row.judged(&finding, frames == 0 && share < 0.01)
        } else {
            row.remark(finding)
        }
        .report();
    };
    driver.press("F5");
    watch(&mut driver, "Playing", false);
    driver.press("Ctrl+Alt+B");
    watch(&mut driver, "Playing, but hidden", true);
    driver.press("Ctrl+Alt+B");
    driver.press("Shift+F5");
    watch(&mut driver, "Paused", true);
}
