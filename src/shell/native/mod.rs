//! The window as the operating system sees it: starting it on a graphics adapter that works,
//! bringing it back when that is lost, and the requests that come from outside.

mod graphics;
#[cfg(target_os = "macos")]
mod macos;
mod mailbox;
mod requests;
mod screen_reader;
#[cfg(windows)]
mod windows;

use std::error::Error;
use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::process::ExitCode;

use eframe::wgpu::rwh::{HasWindowHandle, RawWindowHandle};
use egui::{Context, Rect, Ui, ViewportCommand};

use self::graphics::Graphics;
pub use self::mailbox::{Delivery, Mailbox};
use self::requests::SystemRequest;
use super::{App, ICON_PNG, crash};
use crate::document::job::Waker;
use crate::settings::Environment;
use crate::tr;

/// For a screen that does not tell its own.
const USUAL_REFRESH_SECONDS: f32 = 1.0 / 60.0;

/// Where files open when Trowel is running already.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Opening {
    AsTabs,
    InNewWindow,
}

/// Shows the window until the user quits.
pub fn run(paths: &[PathBuf], opening: Opening) -> ExitCode {
    let Err(error) = hand_over_or_show(paths, opening) else {
        return ExitCode::SUCCESS;
    };
    let message = tr!("window-failed", cause = error.to_string());
    eprintln!("{message}");
    // After a double click there is no console to print to.
    if cfg!(windows) {
        rfd::MessageDialog::new()
            .set_title("Trowel")
            .set_description(message)
            .show();
    }
    ExitCode::from(2)
}

fn hand_over_or_show(paths: &[PathBuf], opening: Opening) -> Result<(), Box<dyn Error>> {
    let environment = Environment::of_this_user()?;
    crash::keep_reports_in(&environment.state_folder);
    // Without one, each file gets a window of its own.
    let mut mailbox = Mailbox::in_state_folder(&environment.state_folder).ok();
    if opening == Opening::AsTabs
        && !paths.is_empty()
        && let Some(mailbox) = &mut mailbox
        && mailbox.send(paths) == Delivery::Taken
    {
        return Ok(());
    }
    let graphics = Graphics::default();
    let show = || show_window(environment, paths, mailbox, &graphics);
    // By the time that this returns, each document has written its journal and let go of it.
    let outcome = panic::catch_unwind(AssertUnwindSafe(show))
        .unwrap_or_else(|_| Err(tr!("window-crashed").into()));
    match graphics.next_attempt(outcome.is_err(), paths) {
        Some(attempt) => Ok(attempt.start()?),
        None => outcome,
    }
}

fn show_window(
    environment: Environment,
    paths: &[PathBuf],
    mailbox: Option<Mailbox>,
    graphics: &Graphics,
) -> Result<(), Box<dyn Error>> {
    let viewport = egui::ViewportBuilder::default()
        .with_app_id("trowel")
        .with_icon(eframe::icon_data::from_png_bytes(ICON_PNG)?)
        .with_inner_size([1440.0, 860.0])
        .with_min_inner_size([800.0, 480.0])
        .with_drag_and_drop(true);
    let options = eframe::NativeOptions {
        viewport,
        persistence_path: Some(environment.state_folder.join("window.ron")),
        wgpu_options: graphics.configuration(),
        ..Default::default()
    };
    #[cfg(target_os = "macos")]
    macos::answer_the_system();
    let create = move |creation: &eframe::CreationContext| {
        let window = NativeWindow::new(creation, environment, paths, mailbox, graphics.clone());
        Ok(Box::new(window) as Box<dyn eframe::App>)
    };
    Ok(eframe::run_native("Trowel", options, Box::new(create))?)
}

/// The app, with what only a real window has.
struct NativeWindow {
    app: App,
    mailbox: Option<Mailbox>,
    graphics: Graphics,
    refresh_seconds: f32,
    /// Where the window was when the refresh rate of its screen was asked for.
    measured_at: Option<(Option<Rect>, Option<egui::Vec2>)>,
}

impl NativeWindow {
    fn new(
        creation: &eframe::CreationContext,
        environment: Environment,
        paths: &[PathBuf],
        mut mailbox: Option<Mailbox>,
        graphics: Graphics,
    ) -> Self {
        creation.egui_ctx.add_plugin(screen_reader::Tidying);
        let context = creation.egui_ctx.clone();
        let waker = Waker::new(move || context.request_repaint());
        if let Some(state) = &creation.wgpu_render_state {
            graphics.watch(&state.device, waker.clone());
        }
        if let Some(mailbox) = &mut mailbox {
            mailbox.listen(waker.clone());
        }
        requests::wake_with(waker);
        #[cfg(windows)]
        windows::answer_the_system(creation);
        let mut app = App::new(&creation.egui_ctx, environment, paths);
        app.start_file_dialogs_from(rfd::AsyncFileDialog::new().set_parent(creation));
        app.keep_thumbnails();
        if graphics::is_after_loss() {
            app.resume_lost_work();
        }
        Self {
            app,
            mailbox,
            graphics,
            refresh_seconds: USUAL_REFRESH_SECONDS,
            measured_at: None,
        }
    }

    fn take_requests(&mut self, context: &Context) {
        requests::note_unsaved_work(self.app.has_unsaved_work());
        let has_come_forward =
            context.input(|input| input.events.contains(&egui::Event::WindowFocused(true)));
        let mut paths = Vec::new();
        if let Some(mailbox) = &mut self.mailbox {
            // The window that had the mailbox may have closed.
            if has_come_forward {
                mailbox.claim();
            }
            paths = mailbox.take_paths();
        }
        for request in requests::take() {
            match request {
                SystemRequest::Open(path) => paths.push(path),
                SystemRequest::Quit => self.app.ask_to_quit(context),
            }
        }
        if !paths.is_empty() {
            self.app.open(paths);
            context.send_viewport_cmd(ViewportCommand::Minimized(false));
            context.send_viewport_cmd(ViewportCommand::Focus);
        }
    }

    fn follow_screen(&mut self, context: &Context, frame: &eframe::Frame) {
        let place = context.input(|input| {
            let viewport = input.viewport();
            (viewport.outer_rect, viewport.monitor_size)
        });
        if self.measured_at.is_none() {
            let panels = &mut self.app.session_mut().panels;
            panels.keep_preview_within(&screens(context, frame));
        }
        if self.measured_at.replace(place) != Some(place) {
            let monitor = frame
                .winit_window()
                .and_then(|window| window.current_monitor());
            self.refresh_seconds = monitor
                .and_then(|monitor| monitor.refresh_rate_millihertz())
                .filter(|millihertz| (20_000..=1_000_000).contains(millihertz))
                .map_or(USUAL_REFRESH_SECONDS, |millihertz| {
                    1000.0 / millihertz as f32
                });
        }
    }
}

/// Where each screen lies on the desktop, in the points of a window that is on it.
fn screens(context: &Context, frame: &eframe::Frame) -> Vec<Rect> {
    let window = frame.winit_window().into_iter();
    let monitors = window.flat_map(|window| window.available_monitors());
    monitors
        .map(|monitor| {
            let (corner, size) = (monitor.position(), monitor.size());
            let pixels = Rect::from_min_size(
                egui::pos2(corner.x as f32, corner.y as f32),
                egui::vec2(size.width as f32, size.height as f32),
            );
            pixels / (monitor.scale_factor() as f32 * context.zoom_factor())
        })
        .collect()
}

/// On X11 an input method is told only the top of the caret, where its candidates would cover the
/// text.
fn keep_candidates_below_caret(context: &Context, frame: &eframe::Frame) {
    let handle = frame.window_handle().map(|handle| handle.as_raw());
    if matches!(
        handle,
        Ok(RawWindowHandle::Xlib(_) | RawWindowHandle::Xcb(_))
    ) {
        context.output_mut(|output| {
            if let Some(ime) = &mut output.ime {
                ime.cursor_rect.set_top(ime.cursor_rect.bottom());
            }
        });
    }
}

impl eframe::App for NativeWindow {
    fn logic(&mut self, context: &Context, frame: &mut eframe::Frame) {
        if self.graphics.is_lost() && !self.app.is_quitting() {
            self.graphics.give_up();
            self.app.close_keeping_journals(context);
        }
        self.take_requests(context);
        self.follow_screen(context, frame);
        self.app.logic(context, frame);
    }

    fn ui(&mut self, ui: &mut Ui, frame: &mut eframe::Frame) {
        self.graphics.count_frame();
        self.app.ui(ui, frame);
        keep_candidates_below_caret(ui, frame);
        requests::note_unsaved_work(self.app.has_unsaved_work());
    }

    fn raw_input_hook(&mut self, context: &Context, input: &mut egui::RawInput) {
        input.predicted_dt = self.refresh_seconds;
        self.app.raw_input_hook(context, input);
    }

    fn clear_color(&self, visuals: &egui::Visuals) -> [f32; 4] {
        self.app.clear_color(visuals)
    }

    /// Widget ids hold tab numbers, which mean nothing to the next run.
    fn persist_egui_memory(&self) -> bool {
        false
    }
}
