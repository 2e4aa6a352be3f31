//! Exporting a video, beside drawing its frames alone and encoding them alone.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use fastrand::Rng;
use trowel::audio::SAMPLE_MUSIC;
use trowel::chart::assets::Assets;
use trowel::chart::model::Chart;
use trowel::chart::playback::Playback;
use trowel::chart::ui::preview::Studio;
use trowel::chart::video::{Soundtrack, USUAL_FORMAT, VideoPlan};
use trowel::document::Model;
use trowel::document::job::Cancellation;
use trowel::ffmpeg::{Encoder, Ffmpeg, ScratchFile};

use crate::command_line::{Folder, TROWEL};
use crate::inputs::chart::chart;
use crate::process::cpu_time_with_ended_children;
use crate::row::{Figure, Row};
use crate::{Case, Size};

const FROM_SECONDS: f64 = 10.0;
const MOST_CPU_RATIO: f64 = 1.15;

pub static CASES: &[Case] = &[Case {
    name: "chart/video",
    inputs: &["2 s at 1920x1080 and 60 frames a second", "20 s"],
    run: export,
}];

fn cpu_time_of(work: impl FnOnce()) -> Duration {
    let before = cpu_time_with_ended_children();
    work();
    cpu_time_with_ended_children() - before
}

fn export(random: &mut Rng, size: Size) {
    let work = "`render`: a video";
    let Ok(ffmpeg) = Ffmpeg::find(None) else {
        return Row::untimed(work).remark("FFmpeg is missing").report();
    };
    let folder = Folder::new();
    let text = chart(random, 20, 1000).replace(r#""offset":0"#, r#""offset":0,"song":"song.ogg""#);
    let path = folder.write("chart.json", &text);
    folder.write("song.ogg", SAMPLE_MUSIC);
    let span = [FROM_SECONDS, FROM_SECONDS + size.pick(2.0, 20.0)];
    let [from, to] = span.map(|seconds| seconds.to_string());

    let mut run = None;
    let exporting = cpu_time_of(|| {
        let arguments = [
            "render",
            "chart.json",
            "-o",
            "out.mp4",
            "--from",
            &from,
            "--to",
            &to,
        ];
        run = folder.run(TROWEL, &arguments);
    });
    let run = run.expect("it has been built");
    let cores = exporting.as_secs_f64() / run.time.as_secs_f64();
    let row = Row::of_runs(work, vec![run])
        .remark(format!("{cores:.1} cores busy"))
        .growing_at_most(Figure::Memory, 1.15);
    // The frames of the long video would fill the disk.
    row.when(size == Size::Usual, |row| {
        let plan = VideoPlan::new(USUAL_FORMAT, span).expect("a possible video");
        let [drawing, encoding] = parts_alone(&text, &path, &plan, &ffmpeg);
        let ratio = exporting.as_secs_f64() / (drawing + encoding).as_secs_f64();
        let finding = format!(
            "{ratio:.2} times the CPU time of drawing ({drawing:.1?}) and encoding ({encoding:.1?})"
        );
        row.judged(&finding, ratio <= MOST_CPU_RATIO)
    })
    .report();
}

/// The CPU time of drawing the frames into memory, and of encoding them from a file with the sound.
fn parts_alone(text: &str, path: &Path, plan: &VideoPlan, ffmpeg: &Ffmpeg) -> [Duration; 2] {
    let chart = Chart::parse(text.to_owned().into()).expect("a chart");
    let assets = Assets::of(&chart, Some(path));
    let size = plan.format().size;
    let frames_path = path.with_file_name("frames.raw");
    let mut frames = File::create(&frames_path).expect("room for the frames");
    let mut storing = Duration::ZERO;
    let drawing_and_storing = cpu_time_of(|| {
        let mut studio = Studio::new(&chart, &assets, size).expect("a graphics device");
        let mut rgba = vec![0; 4 * size.iter().product::<u32>() as usize];
        for frame in 0..plan.frame_count() {
            studio.draw(plan.seconds_of(frame)).expect("it draws");
            studio.offscreen().read(&mut rgba).expect("it reads");
            let began = cpu_time::ThreadTime::now();
            frames.write_all(&rgba).expect("room for the frames");
            storing += began.elapsed();
        }
    });

    let playback = Playback::new(&chart);
    let encoding = cpu_time_of(|| {
        let scratch = || ScratchFile::near(&std::env::temp_dir()).expect("a temporary file");
        let (sound, video) = (scratch(), scratch());
        let unending = Cancellation::default();
        let soundtrack = Soundtrack::read(&chart, &playback, &assets, None, &unending);
        soundtrack
            .write(plan, sound.file(), &unending)
            .expect("room for the sound");
        let (encoder, mut pipe) = Encoder::start(
            ffmpeg,
            plan.format(),
            &sound,
            soundtrack.sample_rate(),
            &video,
        )
        .expect("it starts");
        let mut frames = File::open(&frames_path).expect("the frames");
        io::copy(&mut frames, &mut pipe).expect("it takes the frames");
        drop(pipe);
        encoder.finish().expect("it ends well");
    });
    [drawing_and_storing.saturating_sub(storing), encoding]
}
