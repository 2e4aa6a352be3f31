//! The child's side: runs orders on a [`Stage`].

#![expect(
    unsafe_code,
    reason = "frames go to the window through a memory-mapped file"
)]

use std::cell::RefCell;
use std::collections::VecDeque;
use std::fs::OpenOptions;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};
use std::{io, process, thread};

use memmap2::MmapMut;

use super::{FrameOrder, FrameReport, Launch, Order, Report};
use crate::audio::Output;
use crate::document::pipe::{read_message, write_message};
use crate::i18n::Language;
use crate::stage::debugger::{Probe, Resume};
use crate::stage::extension::Extension;
use crate::stage::log::Log;
use crate::stage::render::{Renderer, picture_size};
use crate::stage::{Setup, Stage};

/// Of one report. The console keeps no more than this anyway.
const MAX_REPORTED_LINES: usize = 2000;
/// A window that has asked for nothing for so long is not showing the game, which then rests.
const SILENCE: Duration = Duration::from_millis(300);

fn send(report: &Report) -> io::Result<()> {
    write_message(&mut io::stdout().lock(), report)
}

fn send_log(log: &Log) -> io::Result<()> {
    let lines = log.take();
    let first_kept = lines.len().saturating_sub(MAX_REPORTED_LINES);
    let kept = lines
        .into_iter()
        .enumerate()
        .filter(|(index, line)| *index >= first_kept || line.fault.is_some());
    let lines: Vec<_> = kept.map(|(_, line)| line).collect();
    if lines.is_empty() {
        Ok(())
    } else {
        send(&Report::Log(lines))
    }
}

struct Inbox {
    orders: Receiver<Order>,
    /// Came while the game stood at a breakpoint, and must wait for the end of its frame.
    deferred: RefCell<VecDeque<Order>>,
}

/// The stack and the rest of a stopped game, as they now are.
fn send_refreshed(probe: &Probe) -> io::Result<()> {
    send(&Report::Stack(probe.stack()))?;
    send(&Report::Inspected(probe.inspect().into()))
}

impl Inbox {
    fn wait_at_breakpoint(&self, probe: &Probe) -> io::Result<Resume> {
        probe.hold_sounds(true);
        send_log(probe.log())?;
        send(&Report::Stopped {
            stack: probe.stack(),
            error: probe.error.clone(),
        })?;
        send(&Report::Inspected(probe.inspect().into()))?;
        for order in &self.orders {
            match order {
                Order::Resume(resume) => return Ok(resume),
                Order::Breakpoints(all) => probe.set_breakpoints(&all),
                Order::StopOnErrors(stops) => probe.stop_on_errors(stops),
                Order::Ask(questions) => {
                    probe.ask(questions);
                    send_refreshed(probe)?;
                }
                Order::Evaluate { code, scope } => {
                    let result = probe.evaluate(&code, scope);
                    send_log(probe.log())?;
                    send(&Report::Evaluated(result))?;
                    send_refreshed(probe)?;
                }
                other => self.deferred.borrow_mut().push_back(other),
            }
        }
        Ok(Resume::Continue)
    }

    /// `on_silence` is called if no order comes for a while.
    fn next(&self, on_silence: impl FnOnce()) -> Option<Order> {
        let deferred = self.deferred.borrow_mut().pop_front();
        let prompt = deferred.or_else(|| self.orders.recv_timeout(SILENCE).ok());
        prompt.or_else(|| {
            on_silence();
            self.orders.recv().ok()
        })
    }
}

/// Serves the window on the standard streams, and ends the process when the window closes them.
pub fn serve(extension: fn() -> Option<Box<dyn Extension>>) -> io::Result<()> {
    let shared_file: PathBuf = read_message(&mut io::stdin())?;
    let file = OpenOptions::new()
        .read(true)
        .write(true)
        .open(&shared_file)?;
    // SAFETY: the window made this file for us alone, never resizes it, and reads it only between
    // frames.
    let pixels = unsafe { MmapMut::map_mut(&file)? };
    // Both sides have it mapped now, and without a name it cannot be left behind by a crash.
    let _ = std::fs::remove_file(shared_file);

    let (sender, orders) = mpsc::channel();
    // On a thread of its own, so that the window's end is noticed whatever the script is doing.
    thread::Builder::new()
        .name("orders".to_owned())
        .spawn(move || {
            while let Ok((language, order)) = read_message::<(Language, Order)>(&mut io::stdin()) {
                language.make_current();
                if sender.send(order).is_err() {
                    break;
                }
            }
            process::exit(0);
        })?;
    let inbox = Rc::new(Inbox {
        orders,
        deferred: RefCell::default(),
    });
    let mut server = Server {
        log: Log::default(),
        renderer: Renderer::default(),
        pixels,
        game: None,
        inbox: inbox.clone(),
        extension,
    };
    while let Some(order) = inbox.next(|| server.rest()) {
        server.obey(order)?;
    }
    Ok(())
}

struct Game {
    stage: Stage,
    /// Code or state has changed since the drawing callbacks last ran.
    is_drawing_stale: bool,
    /// How many used files the window has been told of.
    reported_files: usize,
}

struct Server {
    log: Log,
    renderer: Renderer,
    pixels: MmapMut,
    game: Option<Game>,
    inbox: Rc<Inbox>,
    extension: fn() -> Option<Box<dyn Extension>>,
}

fn set_scene(stage: &mut Stage, json: &str) -> io::Result<()> {
    send(&Report::Loading)?;
    stage.set_scene(serde_json::from_str(json)?);
    Ok(())
}

impl Server {
    fn rest(&self) {
        if let Some(game) = &self.game {
            game.stage.probe().hold_sounds(true);
        }
    }

    fn obey(&mut self, order: Order) -> io::Result<()> {
        if let Order::Start(launch) = order {
            self.game = None;
            self.game = Some(Game {
                stage: self.launch(*launch)?,
                is_drawing_stale: false,
                reported_files: 0,
            });
            return send_log(&self.log);
        }
        let game = self.game.as_mut().ok_or(io::ErrorKind::InvalidInput)?;
        let stage = &mut game.stage;
        let mut answer = None;
        game.is_drawing_stale |= matches!(
            order,
            Order::Scene(_) | Order::LoadState { .. } | Order::Evaluate { .. }
        );
        match order {
            Order::Start(_) | Order::Resume(_) => {}
            Order::Scene(json) => set_scene(stage, &json)?,
            Order::File { path, draft } => {
                stage.set_draft(&path, draft.as_deref());
                if stage.is_behind(&path) {
                    send(&Report::Loading)?;
                    stage.reload(&path);
                    game.is_drawing_stale = true;
                }
            }
            Order::Breakpoints(all) => stage.probe().set_breakpoints(&all),
            Order::StopOnErrors(stops) => stage.probe().stop_on_errors(stops),
            Order::Ask(questions) => {
                stage.probe().ask(questions);
                answer = Some(Report::Inspected(stage.probe().inspect().into()));
            }
            Order::Evaluate { code, scope } => {
                answer = Some(Report::Evaluated(stage.probe().evaluate(&code, scope)));
            }
            Order::Frame(order) => {
                answer = Some(Report::Frame(
                    game.frame(order, &mut self.renderer, &mut self.pixels)
                        .into(),
                ));
            }
            Order::SaveState => answer = Some(Report::Saved(stage.save_state())),
            Order::LoadState { json } => answer = Some(Report::Loaded(stage.load_state(&json))),
        }
        send_log(&self.log)?;
        answer.iter().try_for_each(send)
    }

    fn launch(&self, launch: Launch) -> io::Result<Stage> {
        self.log.reset();
        let log = self.log.clone();
        let inbox = self.inbox.clone();
        let setup = Setup {
            asset_root: launch.asset_root,
            allows_io: launch.allows_io,
            seed: launch.seed,
            log: self.log.clone(),
            sound: if launch.has_sound {
                Output::Device(launch.sound_device)
            } else {
                Output::None
            },
            on_stuck: Box::new(move || {
                let _ = send_log(&log).and_then(|()| send(&Report::Ended(None)));
                process::exit(1);
            }),
            on_break: Box::new(move |probe| {
                inbox.wait_at_breakpoint(probe).unwrap_or(Resume::Continue)
            }),
            extension: (self.extension)(),
            ..Setup::default()
        };
        let mut stage = Stage::new(setup).map_err(|error| io::Error::other(error.to_string()))?;
        for (path, text) in &launch.drafts {
            stage.set_draft(path, Some(text));
        }
        stage.probe().set_breakpoints(&launch.breakpoints);
        stage.probe().stop_on_errors(launch.stops_on_errors);
        stage.probe().ask(launch.questions);
        // Until a frame is played, as the game may be on its way to a later one.
        stage.probe().hold_sounds(true);
        if let Some(scene) = &launch.start_scene {
            stage.start_in(scene);
        }
        set_scene(&mut stage, &launch.scene)?;
        Ok(stage)
    }
}

impl Game {
    fn frame(
        &mut self,
        order: FrameOrder,
        renderer: &mut Renderer,
        pixels: &mut [u8],
    ) -> FrameReport {
        let ordered_at = Instant::now();
        let stage = &mut self.stage;
        let is_heard = order.is_playing && !order.is_seeking && !stage.is_halted();
        stage.probe().hold_sounds(!is_heard);
        if std::mem::take(&mut self.is_drawing_stale) && order.steps.is_empty() {
            stage.redraw();
        }
        for step in order.steps {
            for event in step.input {
                stage.feed(event);
            }
            stage.advance(step.real_seconds);
        }
        stage.probe().pace_sounds(order.speed, ordered_at);
        let drawing = stage.drawing(order.overlays);
        let screen = drawing.screen;
        let is_pixelated = drawing.is_pixelated;
        let is_bare = drawing.is_bare();
        let picture = order
            .room
            .map(|room| picture_size(&drawing, room))
            .map(|size| {
                let rgba = &mut pixels[..size.element_product() as usize * 4];
                let drawn = match order.is_playing {
                    true => renderer.render_in_time(&drawing, size, rgba).map(drop),
                    false => renderer.render(&drawing, size, rgba),
                };
                drawn.map(|()| size).map_err(|error| error.to_string())
            });
        drop(drawing);
        let used = stage.used_files().len();
        let has_more_files = std::mem::replace(&mut self.reported_files, used) != used;
        FrameReport {
            frame_count: stage.frame_count(),
            is_halted: stage.is_halted(),
            picture: picture.transpose(),
            screen,
            is_pixelated,
            is_bare,
            caret: stage.caret(),
            inspection: order
                .inspects
                .then(|| (stage.probe().inspect(), stage.take_timings())),
            used_files: has_more_files.then(|| stage.used_files().iter().cloned().collect()),
        }
    }
}
