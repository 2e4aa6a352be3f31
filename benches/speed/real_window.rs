//! The real binary on a virtual X display, whose pixels are in a file.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Seek, SeekFrom};
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use fastrand::Rng;

use crate::command_line::{Folder, TROWEL};
use crate::process::{children_of, cpu_time_of, cpu_time_of_main_thread, peak_of};
use crate::row::{Figure, Row, Run, skip};
use crate::{Case, Size};

pub static CASES: &[Case] = &[Case {
    name: "start",
    inputs: &["the real window on `Xvfb`"],
    run,
}];

const DISPLAY: &str = ":83";
const IDLE_TIME: Duration = Duration::from_secs(3);

/// Ends with this.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

struct Display {
    folder: Folder,
    _server: Running,
}

impl Display {
    fn start() -> Option<Self> {
        let (folder, mut command) = (Folder::new(), Command::new("Xvfb"));
        command
            .args([
                DISPLAY,
                "-displayfd",
                "1",
                "-noreset",
                "-screen",
                "0",
                "1440x860x24",
                "-fbdir",
            ])
            .arg(folder.path());
        let mut server = Running(
            command
                .stdout(Stdio::piped())
                .stderr(Stdio::null())
                .spawn()
                .ok()?,
        );
        // It prints its number once it is ready.
        BufReader::new(server.0.stdout.take()?)
            .lines()
            .next()?
            .ok()?;
        Some(Self {
            folder,
            _server: server,
        })
    }

    /// Whether a row of pixels near the middle is all black, as it is with no window and before a
    /// window's first frame.
    fn is_blank(&self) -> bool {
        let (mut file, mut row) = (
            File::open(self.folder.path().join("Xvfb_screen0")).expect("its pixels"),
            [0; 1440 * 4],
        );
        file.seek(SeekFrom::End(-400 * row.len() as i64))
            .and_then(|_| file.read_exact(&mut row))
            .expect("its pixels");
        row.chunks(4).all(|pixel| pixel[..3] == [0; 3])
    }

    fn wait_until_blank_is(&self, wanted: bool) {
        let began = Instant::now();
        while self.is_blank() != wanted {
            assert!(
                began.elapsed() < Duration::from_secs(30),
                "the window does not come or go"
            );
            sleep(Duration::from_millis(2));
        }
    }

    fn show(&self, arguments: &[&str]) -> (Running, Run) {
        self.wait_until_blank_is(true);
        let (mut command, began) = (Command::new(TROWEL), Instant::now());
        command
            .args(arguments)
            .env("DISPLAY", DISPLAY)
            .env_remove("WAYLAND_DISPLAY")
            .stderr(Stdio::null());
        let trowel = Running(
            command
                .env("TROWEL_HOME", self.folder.path().join("state"))
                .spawn()
                .expect("it has been built"),
        );
        self.wait_until_blank_is(false);
        let run = Run {
            time: began.elapsed(),
            memory: peak_of(trowel.0.id()),
        };
        (trowel, run)
    }
}

fn run(_: &mut Rng, _: Size) {
    let Some(display) = Display::start() else {
        return skip(
            "Start and idle",
            &format!("`Xvfb` is not installed, or display {DISPLAY} is taken"),
        );
    };
    let start = |_| {
        let (trowel, run) = display.show(&[]);
        (
            run,
            cpu_time_of_main_thread(trowel.0.id()),
            children_of(trowel.0.id()).len(),
        )
    };
    let (runs, main_thread, children): (Vec<_>, Vec<_>, Vec<_>) = (0..7).map(start).collect();
    let row = Row::of_runs("Start, until the first frame is on the screen", runs)
        .at_most(Figure::P50, 300.0);
    row.judged("no stage process", children.iter().all(|&count| count == 0))
        .report();
    Row::of_times("Of that, CPU time of the main thread", main_thread).report();

    let chart = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/assets/samples/chart/first-light.json"
    );
    for (work, arguments) in [
        ("Idle, on the welcome page", &[][..]),
        ("Idle, with the sample chart", &[chart]),
    ] {
        let (trowel, _) = display.show(arguments);
        let spent_in = |time| {
            let before = cpu_time_of(trowel.0.id());
            sleep(time);
            cpu_time_of(trowel.0.id()).saturating_sub(before)
        };
        // In software, the frames that follow a start take seconds.
        let _ = (0..20).find(|_| spent_in(Duration::from_millis(500)) < Duration::from_millis(5));
        let spent = spent_in(IDLE_TIME);
        let finding = format!(
            "{:.2} ms of CPU in 3 s, under 1%",
            spent.as_secs_f64() * 1000.0
        );
        Row::untimed(work)
            .judged(&finding, spent < IDLE_TIME / 100)
            .report();
    }
}
