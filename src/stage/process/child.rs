//! The child's side: runs orders on a [`Stage`].

use std::fs::OpenOptions;
use std::path::PathBuf;
use std::sync::mpsc;
use std::{io, process, thread};

use memmap2::MmapMut;

use super::{FrameOrder, FrameReport, MAX_SCALE, Order, Report, picture_bytes, read_message, write_message};
use crate::stage::log::Log;
use crate::stage::render::Renderer;
use crate::stage::{Setup, Stage};

/// Of one report. The console keeps no more than this anyway.
const MAX_REPORTED_LINES: usize = 2000;

fn send(report: &Report) -> io::Result<()> {
    write_message(&mut io::stdout().lock(), report)
}

fn send_log(log: &Log) -> io::Result<()> {
    let lines = log.take();
    let first_kept = lines.len().saturating_sub(MAX_REPORTED_LINES);
    let kept = lines.into_iter().enumerate().filter(|(index, line)| *index >= first_kept || line.fault.is_some());
    let lines: Vec<_> = kept.map(|(_, line)| line).collect();
    if lines.is_empty() { Ok(()) } else { send(&Report::Log(lines)) }
}

/// Serves the window on the standard streams, and ends the process when the window closes them.
pub fn serve() -> io::Result<()> {
    let shared_file: PathBuf = read_message(&mut io::stdin())?;
    let file = OpenOptions::new().read(true).write(true).open(&shared_file)?;
    // SAFETY: the window made this file for us alone, never resizes it, and reads it only between frames.
    let pixels = unsafe { MmapMut::map_mut(&file)? };
    // Both sides have it mapped now, and without a name it cannot be left behind by a crash.
    let _ = std::fs::remove_file(shared_file);

    let (sender, orders) = mpsc::channel();
    // On a thread of its own, so that the window's end is noticed whatever the script is doing.
    thread::Builder::new().name("orders".to_owned()).spawn(move || {
        while read_message(&mut io::stdin()).is_ok_and(|order| sender.send(order).is_ok()) {}
        process::exit(0);
    })?;
    let mut server = Server { log: Log::default(), renderer: Renderer::default(), pixels, game: None };
    orders.iter().try_for_each(|order| server.obey(order))
}

struct Game {
    stage: Stage,
    path: String,
    /// Code or state has changed since the drawing callbacks last ran.
    is_drawing_stale: bool,
}

struct Server {
    log: Log,
    renderer: Renderer,
    pixels: MmapMut,
    game: Option<Game>,
}

impl Server {
    fn obey(&mut self, order: Order) -> io::Result<()> {
        let answer = match (order, &mut self.game) {
            (Order::Start { asset_root, path, code, seed }, _) => {
                self.game = None;
                send(&Report::Loading)?;
                let mut stage = self.new_stage(asset_root, seed)?;
                stage.spawn_script(&path, &code);
                self.game = Some(Game { stage, path, is_drawing_stale: false });
                None
            }
            (_, None) => return Err(io::ErrorKind::InvalidInput.into()),
            (Order::Reload { code }, Some(game)) => {
                send(&Report::Loading)?;
                game.stage.reload(&game.path, &code);
                game.is_drawing_stale = true;
                None
            }
            (Order::Frame(order), Some(game)) => {
                Some(Report::Frame(game.frame(order, &mut self.renderer, &mut self.pixels)))
            }
            (Order::SaveState, Some(game)) => Some(Report::Saved(game.stage.save_state())),
            (Order::LoadState { json }, Some(game)) => {
                game.is_drawing_stale = true;
                Some(Report::Loaded(game.stage.load_state(&json)))
            }
        };
        send_log(&self.log)?;
        answer.iter().try_for_each(send)
    }

    fn new_stage(&self, asset_root: Option<PathBuf>, seed: u64) -> io::Result<Stage> {
        self.log.reset();
        let log = self.log.clone();
        let on_stuck = Box::new(move || {
            let _ = send_log(&log).and_then(|()| send(&Report::Ended(None)));
            process::exit(1);
        });
        let stage = Stage::new(Setup { asset_root, seed, log: self.log.clone(), on_stuck, ..Setup::default() });
        stage.map_err(|error| io::Error::other(error.to_string()))
    }
}

impl Game {
    fn frame(&mut self, order: FrameOrder, renderer: &mut Renderer, pixels: &mut [u8]) -> FrameReport {
        let stage = &mut self.stage;
        order.input.into_iter().for_each(|event| stage.feed(event));
        match order.real_seconds {
            Some(real_seconds) => stage.advance(real_seconds),
            None if self.is_drawing_stale => stage.redraw(),
            None => {}
        }
        self.is_drawing_stale = false;
        let scale = order.scale.min(MAX_SCALE);
        let drawn = renderer.render(&stage.drawing(), scale, &mut pixels[..picture_bytes(scale)]);
        FrameReport {
            frame_count: stage.frame_count(),
            is_halted: stage.is_halted(),
            picture: drawn.map(|()| scale).map_err(|error| error.to_string()),
            entities: order.wants_entities.then(|| stage.inspect()),
        }
    }
}
