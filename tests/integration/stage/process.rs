use std::path::Path;
use std::time::{Duration, Instant};

use trowel::document::job::Waker;
use trowel::stage::process::{FrameOrder, FrameReport, Order, Report, StageProcess};

use super::class;

fn start(code: String) -> StageProcess {
    let process = StageProcess::spawn(Path::new(env!("CARGO_BIN_EXE_trowel")), &Waker::none()).unwrap();
    process.send(Order::Start { asset_root: None, path: "game.lua".into(), code, seed: 1 });
    process
}

fn order_frame(process: &StageProcess, real_seconds: Option<f32>, scale: f32) {
    process.send(Order::Frame(FrameOrder { input: Vec::new(), real_seconds, scale, wants_entities: false }));
}

fn next_report(process: &StageProcess) -> Report {
    process.reports().recv_timeout(Duration::from_secs(60)).unwrap()
}

fn frame(process: &StageProcess, real_seconds: Option<f32>, scale: f32) -> FrameReport {
    order_frame(process, real_seconds, scale);
    loop {
        if let Report::Frame(report) = next_report(process) {
            return report;
        }
    }
}

#[test]
fn pixels_come_across_and_a_paused_game_shows_new_code() {
    let filled = |colour| class(&format!("function M:on_render() njin.draw_rect(0, 0, 640, 720, {colour}) end"));
    let process = start(filled("1, 0, 0"));
    assert_eq!(frame(&process, Some(0.01), 0.25).picture, Ok(0.25));
    let pixels = process.picture(0.25).as_chunks::<4>().0;
    assert_eq!((pixels.len(), pixels[320 + 159], pixels[320 + 160]), (320 * 180, [255, 0, 0, 255], [255; 4]));

    process.send(Order::Reload { code: filled("0, 0, 1") });
    assert_eq!(frame(&process, None, 0.25).frame_count, 1);
    assert_eq!(process.picture(0.25).as_chunks::<4>().0[321], [0, 0, 255, 255]);
}

#[test]
fn a_stage_that_cannot_be_interrupted_says_why_and_ends() {
    let process = start(class("\nfunction M:on_update() ('a'):rep(99):find(('a*'):rep(30) .. 'b') end"));
    order_frame(&process, Some(0.01), 0.25);
    assert!(matches!(next_report(&process), Report::Loading));
    assert!(matches!(next_report(&process), Report::Log(lines) if lines[0].place().unwrap().line == 2));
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

/// From the order to the pixels being in the window's own memory.
#[test]
#[ignore = "a measurement"]
fn cost_of_bringing_a_frame_across() {
    let cases = [
        ("nothing drawn", class("")),
        ("one rectangle", class("function M:on_render() njin.draw_rect(0, 0, 9, 9, 1, 0, 0) end")),
        ("the sample", include_str!("../../../assets/samples/script/fireflies.lua").to_owned()),
    ];
    for (name, code) in cases {
        let process = start(code);
        let (mut totals, mut copies): (Vec<_>, Vec<_>) = (0..301)
            .map(|_| {
                let began = Instant::now();
                frame(&process, Some(1.0 / 60.0), 1.0).picture.unwrap();
                let arrived = Instant::now();
                std::hint::black_box(process.picture(1.0).to_vec());
                (began.elapsed(), arrived.elapsed())
            })
            .unzip();
        totals.sort();
        copies.sort();
        println!("1280x720, {name}: median {:.2?}, of which {:.2?} in the window", totals[150], copies[150]);
    }
}
