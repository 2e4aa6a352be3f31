//! The real app at 1920x1080, driven by input events, with no graphics driver and no accessibility
//! tree.

use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

use cpu_time::ThreadTime;
use eframe::App as _;
use egui::{
    Context, Event, Modifiers, OutputCommand, PointerButton, Pos2, RawInput, Rect, Shape,
    ViewportId, vec2,
};
use trowel::settings::Environment;
use trowel::shell::App;
use trowel::widgets::editor::Editor;
use trowel::widgets::shortcut;

use crate::Size;
use crate::command_line::{Folder, TROWEL};
use crate::process::{PeakMemory, cpu_time_of};
use crate::row::{Row, Run};

pub const FRAME_TIME: Duration = Duration::from_micros(8333);
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Driver {
    context: Context,
    pub app: App,
    pub size: Size,
    seconds: f64,
    /// What was last copied.
    pub clipboard: String,
    /// Text to look for on the screen. It is taken away once a frame shows it.
    sought: Option<String>,
    /// The middle of the text that was last found.
    found_at: Pos2,
    /// How long the last frame said that the next could wait.
    repaint_delay: Duration,
    /// Since it was last taken.
    longest_frame: Duration,
    /// The end of the last frame that had input, or that waited for a large operation.
    acted_at: Instant,
    frame_began: Instant,
    pub folder: Folder,
}

#[derive(Clone, Copy)]
pub struct CommandTime {
    /// Of all the frames until the command and the background work after it have ended.
    pub longest_frame: Duration,
    /// In wall time.
    pub total: Duration,
}

impl CommandTime {
    pub fn max(self, other: Self) -> Self {
        Self {
            longest_frame: self.longest_frame.max(other.longest_frame),
            total: self.total.max(other.total),
        }
    }
}

/// Times from the key that opens a file.
pub struct Opening {
    pub on_screen: Run,
    /// Until its editor has nothing left to work out. The memory is the peak until the checks have
    /// ended too.
    pub loaded: Run,
}

impl Driver {
    /// On the welcome page.
    pub fn new(size: Size) -> Self {
        let (folder, context, window) = (Folder::new(), Context::default(), thread::current());
        let environment = Environment::isolated(folder.path().join(".state"), TROWEL.into());
        context.set_request_repaint_callback(move |_| {
            if thread::current().id() != window.id() {
                window.unpark();
            }
        });
        let mut driver = Self {
            app: App::new(&context, environment, &[]),
            context,
            size,
            seconds: 0.0,
            clipboard: String::new(),
            sought: None,
            found_at: Pos2::ZERO,
            repaint_delay: Duration::ZERO,
            longest_frame: Duration::ZERO,
            acted_at: Instant::now(),
            frame_began: Instant::now(),
            folder,
        };
        driver.settle();
        driver
    }

    /// With the file open, and a row for how long that took.
    pub fn showing<E: Editor>(size: Size, name: &str, content: &str) -> (Self, PathBuf) {
        let mut driver = Self::new(size);
        let path = driver.folder.write(name, content);
        let opening = driver.open::<E>(&path);
        Row::of_runs("Open (wall time)", vec![opening.loaded]).report();
        (driver, path)
    }

    /// Types a path into the dialog, and returns when Enter was pressed.
    pub fn ask_for(&mut self, path: &Path) -> (PeakMemory, Instant) {
        self.press("Ctrl+Shift+O");
        self.settle();
        self.press("Ctrl+A");
        self.act(vec![Event::Text(path.display().to_string())]);
        self.settle();
        let began = (PeakMemory::from_now(), Instant::now());
        self.frame(key("Enter"));
        began
    }

    pub fn open<E: Editor>(&mut self, path: &Path) -> Opening {
        let (peak, began) = self.ask_for(path);
        self.wait_until(|driver| driver.app.glimpse::<E>().or(driver.app.editor()).is_some());
        let on_screen = Run {
            time: began.elapsed(),
            memory: peak.added(),
        };
        self.wait_until(|driver| {
            driver
                .app
                .editor::<E>()
                .is_some_and(|editor| !editor.is_busy())
        });
        let time = began.elapsed();
        self.settle();
        Opening {
            on_screen,
            loaded: Run {
                time,
                memory: peak.added(),
            },
        }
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
        // The window would hold these events back.
        if !events.is_empty() {
            self.wait_until(|driver| !driver.app.is_operating());
        }
        self.frame_began = Instant::now();
        self.seconds += FRAME_TIME.as_secs_f64();
        let is_paste = matches!(events[..], [Event::Paste(_)]);
        let was_operating = self.app.is_operating();
        let mut input = RawInput {
            screen_rect: Some(Rect::from_min_size(Pos2::ZERO, vec2(1920.0, 1080.0))),
            time: Some(self.seconds),
            max_texture_side: Some(8192),
            events,
            ..RawInput::default()
        };
        let started = ThreadTime::now();
        if is_paste {
            // This is where the window keeps a long text from being copied.
            self.app.raw_input_hook(&self.context, &mut input);
        }
        let has_events = !input.events.is_empty();
        let mut output = self.context.run_ui(input, |ui| {
            self.app.ui(ui, &mut eframe::Frame::_new_kittest());
        });
        let mut shapes = output.shapes.iter().rev();
        if let Some(text) = &self.sought
            && let Some(place) = shapes.find_map(|clipped| place_of(&clipped.shape, text))
        {
            (self.sought, self.found_at) = (None, place);
        }
        std::hint::black_box(
            self.context
                .tessellate(std::mem::take(&mut output.shapes), output.pixels_per_point),
        );
        output.textures_delta.clear();
        let time = started.elapsed();

        assert!(!self.app.has_crashed());
        for command in output.platform_output.commands.drain(..) {
            if let OutputCommand::CopyText(text) = command {
                self.clipboard = text;
            }
        }
        self.repaint_delay = output.viewport_output[&ViewportId::ROOT].repaint_delay;
        self.longest_frame = self.longest_frame.max(time);
        if has_events || was_operating {
            self.acted_at = Instant::now();
        }
        time
    }

    /// Draws a frame whenever background work asks for one, and otherwise at the screen's rate.
    pub fn wait_until(&mut self, is_done: impl Fn(&Self) -> bool) {
        let began = Instant::now();
        while !is_done(self) {
            assert!(
                began.elapsed() < PATIENCE,
                "what was waited for did not happen"
            );
            thread::park_timeout(FRAME_TIME.saturating_sub(self.frame_began.elapsed()));
            self.frame(Vec::new());
        }
    }

    pub fn settle(&mut self) {
        self.frame(Vec::new());
        self.wait_until(|driver| !driver.app.is_busy());
        for _ in 0..3 {
            _ = self.frame(Vec::new());
        }
    }

    pub fn wait_for_text(&mut self, text: &str) {
        self.sought = Some(text.to_owned());
        self.wait_until(|driver| driver.sought.is_none());
    }

    pub fn shows_text(&mut self, text: &str) -> bool {
        self.sought = Some(text.to_owned());
        self.frame(Vec::new());
        self.sought.take().is_none()
    }

    /// The middle of the text that is painted last of those that hold this.
    pub fn position_of_text(&mut self, text: &str) -> Pos2 {
        self.wait_for_text(text);
        self.found_at
    }

    /// The longest frame of `work` and of all that follows from it.
    pub fn longest_frame(&mut self, work: impl FnOnce(&mut Self)) -> Duration {
        self.longest_frame = Duration::ZERO;
        work(self);
        self.settle();
        self.longest_frame
    }

    /// Times `work` from its first input until its result is on the screen.
    pub fn time_command(&mut self, work: impl FnOnce(&mut Self)) -> CommandTime {
        let began = Instant::now();
        CommandTime {
            longest_frame: self.longest_frame(work),
            total: self.acted_at.saturating_duration_since(began),
        }
    }

    /// Draws only the frames that are asked for, as a window does. Returns how many there were, and
    /// the share of a core that this process and its children took.
    pub fn leave_alone(&mut self, time: Duration) -> (usize, f64) {
        let cpu_time = || cpu_time_of(std::process::id());
        let (before, began, mut frames) = (cpu_time(), Instant::now(), 0);
        let (mut drawn_at, watch) = (began, ThreadTime::now());
        while began.elapsed() < time {
            thread::sleep(FRAME_TIME);
            if drawn_at.elapsed() >= self.repaint_delay || self.context.has_requested_repaint() {
                self.seconds += drawn_at.elapsed().saturating_sub(FRAME_TIME).as_secs_f64();
                self.frame(Vec::new());
                drawn_at = Instant::now();
                frames += 1;
            }
        }
        let after = cpu_time();
        // With no frame, all that this thread did was watch.
        let watching = if frames == 0 {
            watch.elapsed()
        } else {
            Duration::ZERO
        };
        (
            frames,
            after
                .saturating_sub(before + watching)
                .div_duration_f64(time),
        )
    }

    /// Returns the longer of the frame that handles it and the next, which shows the result.
    pub fn act(&mut self, events: Vec<Event>) -> Duration {
        self.frame(events).max(self.frame(Vec::new()))
    }

    pub fn press(&mut self, keys: &str) -> Duration {
        self.act(key(keys))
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

    pub fn click(&mut self, pos: Pos2) {
        self.button(pos, true);
        self.button(pos, false);
    }

    pub fn drag(&mut self, from: Pos2, to: Pos2) {
        self.button(from, true);
        for step in 1..4 {
            _ = self.frame(vec![Event::PointerMoved(from.lerp(to, step as f32 / 4.0))]);
        }
        self.button(to, false);
    }

    /// Presses Ctrl+S, and waits until the document counts as saved.
    pub fn measure_save(&mut self) -> Run {
        let (peak, began) = (PeakMemory::from_now(), Instant::now());
        self.frame(key("Ctrl+S"));
        self.wait_until(|driver| {
            driver
                .app
                .document()
                .is_some_and(|document| !document.is_dirty())
        });
        let run = Run {
            time: began.elapsed(),
            memory: peak.added(),
        };
        self.settle();
        run
    }

    pub fn paste(&mut self) {
        self.paste_text(self.clipboard.clone());
    }

    pub fn paste_text(&mut self, text: String) {
        // The hook lets input wait for some frames after each step that it has given out.
        for _ in 0..3 {
            self.app
                .raw_input_hook(&self.context, &mut RawInput::default());
        }
        self.act(vec![Event::Paste(text)]);
    }
}

/// Down and up again.
pub fn key(keys: &str) -> Vec<Event> {
    let shortcut = shortcut::parse(keys).expect("a shortcut");
    let (key, modifiers) = (shortcut.logical_key, shortcut.modifiers);
    [true, false]
        .map(|pressed| Event::Key {
            key,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers,
        })
        .into()
}

fn place_of(shape: &Shape, text: &str) -> Option<Pos2> {
    match shape {
        Shape::Vec(shapes) => shapes.iter().find_map(|shape| place_of(shape, text)),
        Shape::Text(shape) => {
            (shape.galley.text().contains(text)).then(|| shape.visual_bounding_rect().center())
        }
        _ => None,
    }
}
