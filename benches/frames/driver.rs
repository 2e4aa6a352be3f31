//! The real app at 1920x1080, driven by input events, with no graphics driver and no accessibility tree.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use cpu_time::ThreadTime;
use eframe::App as _;
use egui::{Context, Event, Modifiers, MouseWheelUnit, PointerButton, Pos2, RawInput, Rect, TouchPhase, Vec2, vec2};
use trowel::settings::Environment;
use trowel::shell::App;
use trowel::widgets::editor::Editor;
use trowel::widgets::shortcut;

const FRAMES_MEASURED: usize = 400;
const FRAME_SECONDS: f64 = 1.0 / 120.0;

pub struct Driver {
    context: Context,
    app: App,
    seconds: f64,
    /// What the rows of the table are about.
    subject: String,
    pub path: PathBuf,
    _folder: tempfile::TempDir,
}

impl Driver {
    /// Prints how long the file takes to open, until all background work has ended.
    pub fn open(subject: &str, name: &str, content: &[u8]) -> Self {
        let folder = tempfile::tempdir().expect("a temporary folder");
        let path = folder.path().join(name);
        std::fs::write(&path, content).expect("room for the input");
        let environment = Environment::isolated(folder.path().join(".state"), env!("CARGO_BIN_EXE_trowel").into());
        let (context, started) = (Context::default(), Instant::now());
        let app = App::new(&context, environment, std::slice::from_ref(&path));
        let mut driver = Self { context, app, seconds: 0.0, subject: subject.to_owned(), path, _folder: folder };
        driver.wait_until(|app| app.document().is_some() || !app.is_busy());
        driver.print(&format!("open, {:.1} MB (wall time)", content.len() as f64 / 1e6), &mut [started.elapsed()]);
        driver.settle();
        driver
    }

    pub fn editor<E: Editor>(&self) -> &E {
        self.app.editor().expect("the input opens in its editor")
    }

    /// Grows with each edit, so that a scenario can make sure that it did what it measures.
    pub fn version(&self) -> u64 {
        self.app.document().map_or(0, |document| document.version())
    }

    /// Returns the CPU time of this thread: input, layout and tessellation.
    pub fn frame(&mut self, events: Vec<Event>) -> Duration {
        self.seconds += FRAME_SECONDS;
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, vec2(1920.0, 1080.0)));
        let input = RawInput {
            screen_rect,
            time: Some(self.seconds),
            max_texture_side: Some(8192),
            events,
            ..RawInput::default()
        };
        let started = ThreadTime::now();
        let mut output = self.context.run_ui(input, |ui| self.app.ui(ui, &mut eframe::Frame::_new_kittest()));
        std::hint::black_box(self.context.tessellate(std::mem::take(&mut output.shapes), output.pixels_per_point));
        output.textures_delta.clear();
        assert!(!self.app.has_crashed());
        started.elapsed()
    }

    fn wait_until(&mut self, is_done: impl Fn(&App) -> bool) {
        self.frame(Vec::new());
        while !is_done(&self.app) {
            std::thread::sleep(Duration::from_millis(2));
            self.frame(Vec::new());
        }
    }

    pub fn settle(&mut self) {
        self.wait_until(|app| !app.is_busy());
        (0..3).for_each(|_| _ = self.frame(Vec::new()));
    }

    /// Returns the longer of the frame that handles it and the next, which shows the result.
    pub fn act(&mut self, events: Vec<Event>) -> Duration {
        self.frame(events).max(self.frame(Vec::new()))
    }

    pub fn press(&mut self, keys: &str) -> Duration {
        let shortcut = shortcut::parse(keys).expect("a shortcut");
        let key = |pressed| Event::Key {
            key: shortcut.logical_key,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers: shortcut.modifiers,
        };
        self.act(vec![key(true), key(false)])
    }

    pub fn button(&mut self, pos: Pos2, pressed: bool) -> Duration {
        self.frame(vec![Event::PointerMoved(pos)]);
        self.act(vec![Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        }])
    }

    pub fn run_command(&mut self, name: &str) {
        self.press("Ctrl+P");
        self.act(vec![Event::Text(name.to_owned())]);
        self.press("Enter");
        self.settle();
    }

    /// `events` gets a number that swings between -1 and 1 about once a second.
    pub fn measure(&mut self, work: &str, mut events: impl FnMut(f32) -> Vec<Event>) {
        let mut times: Vec<Duration> =
            (1..=FRAMES_MEASURED).map(|frame| self.frame(events((frame as f32 * 0.05).sin()))).collect();
        self.print(work, &mut times);
    }

    /// Holds the button from `from` while the pointer swings by `reach`. Returns whether that changed the document.
    pub fn measure_drag(&mut self, work: &str, from: Pos2, reach: Vec2) -> bool {
        let version = self.version();
        self.button(from, true);
        self.measure(work, |swing| vec![Event::PointerMoved(from + reach * swing)]);
        self.button(from + reach, false);
        self.settle();
        self.version() != version
    }

    pub fn measure_pan(&mut self, work: &str, at: Pos2, step: Vec2) {
        let wheel = |delta| Event::MouseWheel {
            unit: MouseWheelUnit::Point,
            delta,
            phase: TouchPhase::Move,
            source: egui::MouseWheelSource::Unknown,
            modifiers: Modifiers::NONE,
        };
        self.measure(work, |swing| vec![Event::PointerMoved(at), wheel(step * swing)]);
    }

    /// Out by a factor of about `range` and back, three times.
    pub fn measure_zoom(&mut self, work: &str, at: Pos2, range: f32) {
        self.measure(work, |swing| vec![Event::PointerMoved(at), Event::Zoom(range.powf(-swing / 40.0))]);
    }

    pub fn print(&self, work: &str, times: &mut [Duration]) {
        print_row(&self.subject, work, times);
    }
}

pub fn print_row(subject: &str, work: &str, times: &mut [Duration]) {
    times.sort();
    let [median, p99] = [50, 99].map(|percent| times[(times.len() - 1) * percent / 100].as_secs_f64() * 1000.0);
    let p99 = if times.len() > 1 { format!("{p99:.2}") } else { String::new() };
    let decimals = if median < 0.1 { 3 } else { 2 };
    println!("| {subject} | {work} | {median:.decimals$} | {p99} |");
}
