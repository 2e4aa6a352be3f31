//! Which adapter the window is on, and what to try when that fails.
//!
//! A failed driver may leave the process in any state, and the system's event loop cannot be made
//! twice. So each further attempt is a new process, which is told what has failed so far.

use std::path::PathBuf;
use std::process::Command;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};
use std::{env, io};

use eframe::egui_wgpu::{WgpuConfiguration, WgpuSetupCreateNew};
use eframe::wgpu;

use crate::document::job::Waker;
use crate::document::locking::lock;
use crate::tr;
use crate::widgets::adapters;

/// Set for a process that takes over from one whose device was lost.
const AFTER_LOSS_VARIABLE: &str = "TROWEL_AFTER_LOSS";
/// An adapter has proved that it can draw once this many frames have begun.
const PROVING_FRAMES: u32 = 3;
/// A device that is lost sooner than this is at fault itself. A later loss is more likely a
/// driver's update or a laptop's sleep, after which the same adapter works again.
const PROBATION: Duration = Duration::from_secs(30);

#[derive(Default)]
struct Record {
    /// The adapter's name, and when it was chosen.
    chosen: Option<(String, Instant)>,
    frame_count: u32,
    is_lost: bool,
    /// The window has closed itself because of the loss.
    has_given_up: bool,
}

#[derive(Clone, Default)]
pub(super) struct Graphics(Arc<Mutex<Record>>);

pub(super) fn is_after_loss() -> bool {
    env::var_os(AFTER_LOSS_VARIABLE).is_some()
}

impl Graphics {
    fn record(&self) -> MutexGuard<'_, Record> {
        lock(&self.0)
    }

    pub(super) fn configuration(&self) -> WgpuConfiguration {
        let graphics = self.clone();
        let choose = move |all: &[wgpu::Adapter], surface: Option<&wgpu::Surface>| {
            let fits = |adapter: &wgpu::Adapter| {
                surface.is_none_or(|surface| adapter.is_surface_supported(surface))
            };
            let best = adapters::best_first(all.to_vec()).into_iter().find(fits);
            let best = best.ok_or_else(|| tr!("graphics-none-works"))?;
            graphics.record().chosen = Some((adapters::name_of(&best.get_info()), Instant::now()));
            Ok(best)
        };
        let setup = WgpuSetupCreateNew {
            native_adapter_selector: Some(Arc::new(choose)),
            ..WgpuSetupCreateNew::without_display_handle()
        };
        WgpuConfiguration {
            wgpu_setup: setup.into(),
            ..WgpuConfiguration::default()
        }
    }

    pub(super) fn watch(&self, device: &wgpu::Device, waker: Waker) {
        let graphics = self.clone();
        let note_loss = move || {
            graphics.record().is_lost = true;
            waker.wake();
        };
        let on_loss = note_loss.clone();
        device.set_device_lost_callback(move |_, _| on_loss());
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
            eprintln!("{error}");
            note_loss();
        }));
    }

    pub(super) fn count_frame(&self) {
        let mut record = self.record();
        record.frame_count = record.frame_count.saturating_add(1);
    }

    pub(super) fn is_lost(&self) -> bool {
        self.record().is_lost
    }

    pub(super) fn give_up(&self) {
        self.record().has_given_up = true;
    }

    /// For a window that has ended. `None` unless that was the adapter's doing.
    pub(super) fn next_attempt(&self, has_failed: bool, paths: &[PathBuf]) -> Option<Attempt> {
        let record = self.record();
        let (name, chosen_at) = record.chosen.as_ref()?;
        let is_proved = record.frame_count >= PROVING_FRAMES;
        let is_at_fault = record.has_given_up || has_failed && (record.is_lost || !is_proved);
        is_at_fault.then(|| Attempt {
            failed_adapter: (!is_proved || chosen_at.elapsed() < PROBATION).then(|| name.clone()),
            is_after_loss: is_proved,
            // Once they were open, the session says whether they still are.
            paths: if is_proved { &[] } else { paths }.to_vec(),
        })
    }
}

pub(super) struct Attempt {
    failed_adapter: Option<String>,
    is_after_loss: bool,
    paths: Vec<PathBuf>,
}

impl Attempt {
    /// Takes the place of this process, where the system can do that.
    pub(super) fn start(self) -> io::Result<()> {
        let mut command = Command::new(env::current_exe()?);
        command.args(["--new-window", "--"]).args(self.paths);
        if let Some(name) = self.failed_adapter {
            eprintln!("{}", tr!("graphics-trying-next", adapter = name.as_str()));
            adapters::pass_over(&name, &mut command);
        }
        if self.is_after_loss {
            command.env(AFTER_LOSS_VARIABLE, "1");
        }
        cfg_select! {
            unix => Err(std::os::unix::process::CommandExt::exec(&mut command)),
            _ => command.spawn().map(drop),
        }
    }
}
