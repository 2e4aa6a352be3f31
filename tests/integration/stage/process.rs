use std::path::Path;
use std::time::Duration;

use trowel::document::job::Waker;
use trowel::script::model::Starter;
use trowel::stage::SCREEN_SIZE;
use trowel::stage::process::{FrameOrder, FrameReport, Launch, Order, Report, StageProcess, Step};

use super::class;

fn start(code: String) -> StageProcess {
    let process =
        StageProcess::spawn(Path::new(env!("CARGO_BIN_EXE_trowel")), &Waker::none()).unwrap();
    let scene = Starter::Empty.scene("game.lua").json();
    let drafts = vec![("game.lua".into(), code)];
    process.send(Order::Start(
        Launch {
            scene,
            drafts,
            ..Launch::default()
        }
        .into(),
    ));
    process
}

fn size(scale: f32) -> glam::UVec2 {
    (SCREEN_SIZE.as_vec2() * scale).as_uvec2()
}

fn order_frame(process: &StageProcess, real_seconds: Option<f32>, scale: f32) {
    let steps = Vec::from_iter(real_seconds.map(|real_seconds| Step {
        input: Vec::new(),
        real_seconds,
    }));
    process.send(Order::Frame(FrameOrder {
        speed: 1.0,
        steps,
        room: Some(size(scale)),
        ..FrameOrder::default()
    }));
}

fn next_report(process: &StageProcess) -> Report {
    process
        .reports()
        .recv_timeout(Duration::from_secs(60))
        .unwrap()
}

fn frame(process: &StageProcess, real_seconds: Option<f32>, scale: f32) -> FrameReport {
    order_frame(process, real_seconds, scale);
    loop {
        if let Report::Frame(report) = next_report(process) {
            return *report;
        }
    }
}

#[test]
fn pixels_come_across_and_a_paused_game_shows_new_code() {
    let filled = |colour| {
        class(&format!(
            "function M:on_render() njin.draw_rect(0, 0, 640, 720, {colour}) end"
        ))
    };
    let process = start(filled("1, 0, 0"));
    assert_eq!(
        frame(&process, Some(0.01), 0.25).picture,
        Ok(Some(size(0.25)))
    );
    let pixels = process.picture(size(0.25)).as_chunks::<4>().0;
    assert_eq!(
        (pixels.len(), pixels[320 + 159], pixels[320 + 160]),
        (320 * 180, [255, 0, 0, 255], [38, 43, 69, 255])
    );

    process.send(Order::File {
        path: "game.lua".into(),
        draft: Some(filled("0, 0, 1")),
    });
    assert_eq!(frame(&process, None, 0.25).frame_count, 1);
    assert_eq!(
        process.picture(size(0.25)).as_chunks::<4>().0[321],
        [0, 0, 255, 255]
    );
}

#[test]
fn a_stage_that_cannot_be_interrupted_says_why_and_ends() {
    let process = start(class(
        "\nfunction M:on_update() ('a'):rep(99):find(('a*'):rep(30) .. 'b') end",
    ));
    order_frame(&process, Some(0.01), 0.25);
    assert!(matches!(next_report(&process), Report::Loading));
    assert!(
        matches!(next_report(&process), Report::Log(lines) if lines[0].place().unwrap().line == 2)
    );
    assert!(matches!(next_report(&process), Report::Ended(None)));
}

#[cfg(target_os = "linux")]
#[test]
fn the_stage_ends_with_its_owner() {
    let process = start(class(""));
    frame(&process, Some(0.01), 0.25);
    let entry = Path::new("/proc").join(process.id().to_string());
    assert!(entry.exists());
    drop(process);
    assert!((0..3000).any(|_| {
        std::thread::sleep(Duration::from_millis(10));
        !entry.exists()
    }));
}

#[test]
fn a_game_gets_one_frame_for_each_refresh_of_any_screen() {
    use trowel::script::playback::session::Cadence;
    let mut rng = fastrand::Rng::with_seed(1);
    for hertz in [60.0, 75.0, 144.0, 165.0] {
        let mut cadence = Cadence::default();
        for refresh in 1..5000 {
            let late_by = rng.f64() * 0.003;
            let now = f64::from(refresh) / hertz + late_by;
            assert_eq!(cadence.wait(now, 1.0 / hertz), None, "{hertz} Hz at {now}");
        }
        // A window that is not held to the screen asks far more often.
        let mut cadence = Cadence::default();
        let moments = (0..10_000).map(|millisecond| f64::from(millisecond) / 1000.0);
        let frames = moments.filter(|now| cadence.wait(*now, 1.0 / hertz).is_none());
        let rate = frames.count() as f64 / 10.0;
        assert!(
            (hertz..hertz * 1.03).contains(&rate),
            "{rate} at {hertz} Hz"
        );
    }
}
