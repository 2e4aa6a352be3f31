//! The real window, driven by input events.

use std::path::{Path, PathBuf};

use egui::{Event, Modifiers, PointerButton, Pos2, Rect, vec2};
use egui_kittest::kittest::Queryable;
use egui_kittest::{Harness, Node, SnapshotOptions};
use trowel::document::{AnyDocument, Model};
use trowel::settings::Environment;
use trowel::shell::App;
use trowel::widgets::editor::Editor;
use trowel::widgets::shortcut;

use super::{Scratch, eventually};

const STATUS_BAR_HEIGHT: f32 = 24.0;

/// Every method that sends input also runs the frames that handle it.
pub struct Window {
    pub harness: Harness<'static, App>,
    pub expects_crash: bool,
    /// Declared after the harness, so that it outlives the app.
    home: Option<Scratch>,
}

impl Window {
    /// At 1280x720, with a fresh state folder, once the files have loaded.
    pub fn open(paths: &[&Path]) -> Self {
        let home = Scratch::default();
        let mut window = Self::with_state_in(&home.path("state"), paths);
        window.home = Some(home);
        window
    }

    pub fn with_state_in(state_folder: &Path, paths: &[&Path]) -> Self {
        Self::prepared(state_folder, paths, |_| {})
    }

    /// `prepare` gets the app before its first frame.
    pub fn prepared(state_folder: &Path, paths: &[&Path], prepare: impl FnOnce(&mut App)) -> Self {
        let environment =
            Environment::isolated(state_folder.to_owned(), env!("CARGO_BIN_EXE_trowel").into());
        let paths: Vec<PathBuf> = paths.iter().map(|&path| path.to_owned()).collect();
        let harness = Harness::builder()
            .with_size(vec2(1280.0, 720.0))
            .with_step_dt(1.0 / 60.0)
            .with_render_cursor(false)
            .build_eframe(|creation| {
                let mut app = App::new(&creation.egui_ctx, environment, &paths);
                prepare(&mut app);
                app
            });
        let mut window = Self {
            harness,
            expects_crash: false,
            home: None,
        };
        window.settle();
        window
    }

    /// Starts again after a window was dropped with unsaved work, and waits for the offer to
    /// recover it.
    pub fn restarted_with_recovery(state_folder: &Path) -> Self {
        let is_offering = |window: &Self| window.shows("Recover unsaved work?");
        eventually("recovery is offered", || {
            Some(Self::with_state_in(state_folder, &[])).filter(is_offering)
        })
    }

    pub fn app(&self) -> &App {
        self.harness.state()
    }

    pub fn editor<E: Editor>(&self) -> &E {
        self.app()
            .editor()
            .expect("the tab in front holds another kind of editor, or none")
    }

    pub fn document(&self) -> &dyn AnyDocument {
        self.app()
            .document()
            .expect("the tab in front holds no document")
    }

    pub fn model<M: Model>(&self) -> &M {
        self.document()
            .model()
            .expect("the tab in front holds another kind of model")
    }

    /// What saving the document in front would write.
    pub fn text(&self) -> String {
        self.document().snapshot().text().unwrap()
    }

    /// Goes on until a large operation has ended, as later input would wait for that too.
    pub fn frames(&mut self, count: usize) {
        self.frames_without_waiting(count);
        eventually("the operation ends", || {
            if self.app().is_operating() {
                self.frames_without_waiting(1);
            }
            (!self.app().is_operating()).then_some(())
        });
    }

    fn frames_without_waiting(&mut self, count: usize) {
        self.harness.run_steps(count);
        assert!(
            self.expects_crash || !self.app().has_crashed(),
            "the window caught a panic"
        );
    }

    #[track_caller]
    pub fn wait_until(&mut self, what: &str, mut is_done: impl FnMut(&mut Self) -> bool) {
        eventually(what, || {
            if is_done(self) {
                return Some(());
            }
            self.frames(1);
            None
        });
    }

    /// Runs until loading, saving, checks and the editors' own background work are done and drawn.
    #[track_caller]
    pub fn settle(&mut self) {
        self.wait_until("background work ends", |window| {
            window.frames(1);
            !window.app().is_busy()
        });
        self.frames(2);
    }

    pub fn send(&mut self, event: Event) {
        self.harness.event(event);
        self.frames(1);
    }

    /// Delivers all the events at once, as after a slow frame, and through the hook by which the
    /// real window takes its input. Returns how many frames they were spread over.
    pub fn send_in_one_frame(&mut self, events: Vec<Event>) -> usize {
        // The harness does not call the hook, so that has yet to see where the focus is.
        for _ in 0..3 {
            self.frame_through_hook(Vec::new());
        }
        self.frame_through_hook(events);
        let mut frames = 0;
        while self.app().has_input_waiting() {
            assert!(frames < 1000, "the window is not taking its input");
            self.frames(0);
            self.frame_through_hook(Vec::new());
            frames += 1;
        }
        self.settle();
        frames
    }

    /// Runs one frame, whose events come through the hook by which the real window takes its input.
    pub fn frame_through_hook(&mut self, events: Vec<Event>) {
        self.later_frame_through_hook(1.0 / 60.0, events);
    }

    /// The same, this much later on the window's clock.
    pub fn later_frame_through_hook(&mut self, seconds: f64, events: Vec<Event>) {
        let context = self.harness.ctx.clone();
        let mut input = egui::RawInput {
            events,
            time: Some(context.input(|input| input.time) + seconds),
            ..Default::default()
        };
        eframe::App::raw_input_hook(self.harness.state_mut(), &context, &mut input);
        self.harness.input_mut().events = input.events;
        self.harness.input_mut().time = input.time;
        self.frames_without_waiting(1);
        self.harness.input_mut().time = None;
    }

    /// Sends [`Event::Copy`] or [`Event::Cut`], and gives what that puts on the clipboard.
    pub fn clipboard_after(&mut self, event: Event) -> String {
        self.send(event);
        let commands = &self.harness.output().platform_output.commands;
        let copied = commands.iter().find_map(|command| match command {
            egui::OutputCommand::CopyText(text) => Some(text.clone()),
            _ => None,
        });
        self.frames(1);
        copied.expect("nothing was copied")
    }

    /// Runs one frame, this much later on the window's clock. Any other frame takes 1/60 s.
    pub fn pass_time(&mut self, seconds: f64) {
        let now = self.harness.ctx.input(|input| input.time);
        self.harness.input_mut().time = Some(now + seconds);
        self.frames(1);
        // Otherwise the clock would stand still from here on.
        self.harness.input_mut().time = None;
    }

    /// Written like a command's shortcut: `Ctrl+Shift+Z`, `Enter`, `B`.
    pub fn press(&mut self, keys: &str) {
        let shortcut =
            shortcut::parse(keys).unwrap_or_else(|| panic!("`{keys}` is not a shortcut"));
        self.harness
            .key_press_modifiers(shortcut.modifiers, shortcut.logical_key);
        self.frames(2);
    }

    pub fn type_text(&mut self, text: &str) {
        self.send(Event::Text(text.to_owned()));
        self.frames(1);
    }

    /// Ctrl+S, then waits for the write.
    pub fn save(&mut self) {
        self.press("Ctrl+S");
        self.settle();
    }

    /// Picks the best match for `name` in the command palette.
    pub fn run_from_palette(&mut self, name: &str) {
        self.press("Ctrl+P");
        self.type_text(name);
        self.press("Enter");
    }

    /// Answers the dialog that asks for a path.
    pub fn enter_path(&mut self, path: &Path) {
        self.settle();
        self.press("Ctrl+A");
        self.type_text(path.to_str().unwrap());
        self.press("Enter");
        self.settle();
    }

    pub fn move_to(&mut self, position: Pos2) {
        self.send(Event::PointerMoved(position));
    }

    pub fn button(&mut self, pos: Pos2, button: PointerButton, pressed: bool) {
        let modifiers = self.harness.ctx.input(|input| input.modifiers);
        self.send(Event::PointerButton {
            pos,
            button,
            pressed,
            modifiers,
        });
    }

    /// Holds these modifier keys until the next call.
    pub fn hold(&mut self, modifiers: Modifiers) {
        self.send(Event::ModifiersChanged(modifiers));
    }

    pub fn click_with(&mut self, button: PointerButton, position: Pos2) {
        self.move_to(position);
        self.button(position, button, true);
        self.button(position, button, false);
        self.frames(2);
    }

    pub fn click_at(&mut self, position: Pos2) {
        self.click_with(PointerButton::Primary, position);
    }

    /// Presses at `from` and moves to `to`, leaving the button down.
    pub fn begin_drag(&mut self, from: Pos2, to: Pos2) {
        self.move_to(from);
        self.button(from, PointerButton::Primary, true);
        for step in 1..=4 {
            self.move_to(from.lerp(to, step as f32 / 4.0));
        }
    }

    pub fn release_at(&mut self, position: Pos2) {
        self.button(position, PointerButton::Primary, false);
        self.frames(2);
    }

    pub fn drag(&mut self, from: Pos2, to: Pos2) {
        self.begin_drag(from, to);
        self.release_at(to);
    }

    /// The last widget drawn with this accessible name, which is the one on top.
    #[track_caller]
    pub fn node<'a>(&'a self, label: &'a str) -> Node<'a> {
        self.harness
            .query_all_by_label(label)
            .last()
            .unwrap_or_else(|| panic!("no widget is named `{label}`"))
    }

    /// Scrolls to the widget first, if it is below the foot of its panel.
    #[track_caller]
    pub fn click(&mut self, label: &str) {
        let status_bar_top = self.harness.ctx.content_rect().bottom() - STATUS_BAR_HEIGHT;
        if self.node(label).rect().center().y >= status_bar_top {
            self.node(label).scroll_to_me();
            self.frames(30);
        }
        self.click_at(self.node(label).rect().center());
    }

    /// Whether any widget's accessible name contains `text`.
    pub fn shows(&self, text: &str) -> bool {
        self.harness
            .query_all_by_label_contains(text)
            .next()
            .is_some()
    }

    /// The whole window, drawn by wgpu.
    pub fn screenshot(&mut self) -> image::RgbaImage {
        // The harness leaves out the colour that the window is cleared with.
        let ground = eframe::App::clear_color(self.app(), &self.harness.ctx.global_style().visuals);
        let mut picture = self.harness.render().unwrap();
        for pixel in picture.pixels_mut().filter(|pixel| pixel[3] < u8::MAX) {
            let uncovered = f32::from(u8::MAX - pixel[3]);
            pixel.0 = std::array::from_fn(|part| {
                pixel[part].saturating_add((ground[part] * uncovered).round() as u8)
            });
        }
        picture
    }

    pub fn pixels(&mut self, area: Rect) -> image::RgbaImage {
        let left = area.left();
        let top = area.top();
        let width = area.width();
        let height = area.height();
        image::imageops::crop_imm(
            &self.screenshot(),
            left as u32,
            top as u32,
            width as u32,
            height as u32,
        )
        .to_image()
    }

    /// Compares an area with `tests/snapshots/<name>.png`. A failure leaves `<name>.new.png` and
    /// `<name>.diff.png` beside that, and `TROWEL_BLESS=1` replaces it.
    #[track_caller]
    pub fn assert_looks_like(&mut self, name: &str, area: Rect) {
        // Hovering would add highlights and tooltips, and fades must have ended.
        self.send(Event::PointerGone);
        self.frames(12);
        let picture = self.pixels(area);
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/snapshots");
        // Renderers differ a little in how they shade the edges of shapes and glyphs.
        let options = SnapshotOptions::new()
            .output_path(&folder)
            .threshold(2.0)
            .max_failed_pixels(20);
        match egui_kittest::try_image_snapshot_options(&picture, name, &options) {
            Ok(()) => {}
            Err(_) if std::env::var_os("TROWEL_BLESS").is_some() => {
                picture.save(folder.join(format!("{name}.png"))).unwrap();
            }
            Err(error) => panic!("{error}\nIf the new look is right, run with TROWEL_BLESS=1."),
        }
    }

    /// Where the preview panel is, header included.
    pub fn preview_rect(&self) -> Rect {
        let top = self.node("Preview").rect();
        let bottom = self.node("Inspector").rect();
        Rect::from_min_max(top.min, bottom.right_top())
    }
}
