//! The window's side. Threads do all the waiting.

#![expect(
    unsafe_code,
    reason = "frames come from the stage through a memory-mapped file"
)]

use std::io;
use std::path::Path;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

use memmap2::Mmap;
use tempfile::NamedTempFile;

use super::{Order, Report};
use crate::document::job::Waker;
use crate::document::pipe::{self, PipedChild, read_message, write_message};
use crate::i18n::Language;
use crate::stage::render::MAX_PICTURE_PIXELS;

/// Dropping it closes the child's input, which ends the child at once. So does any end of this
/// process.
pub struct StageProcess {
    orders: Sender<Order>,
    reports: Receiver<Report>,
    pixels: Mmap,
    id: u32,
}

impl StageProcess {
    /// `executable` is the `trowel` binary. `waker` is woken for each report.
    pub fn spawn(executable: &Path, waker: &Waker) -> io::Result<Self> {
        let in_memory = Path::new("/dev/shm");
        let shared_file = NamedTempFile::new_in(in_memory).or_else(|_| NamedTempFile::new())?;
        shared_file
            .as_file()
            .set_len(MAX_PICTURE_PIXELS as u64 * 4)?;
        // SAFETY: only the child writes to the file, and not while `picture` may be called.
        let pixels = unsafe { Mmap::map(shared_file.as_file())? };

        let PipedChild {
            mut child,
            mut input,
            mut output,
        } = pipe::spawn(executable, "stage")?;
        let id = child.id();
        let shared_path = shared_file.path().to_owned();
        let (orders, unsent) = mpsc::channel();
        thread::Builder::new()
            .name("stage orders".to_owned())
            .spawn(move || {
                write_message(&mut input, &shared_path)?;
                unsent
                    .iter()
                    .try_for_each(|order| write_message(&mut input, &(Language::current(), order)))
            })?;

        let (sender, reports) = mpsc::channel();
        let waker = waker.clone();
        thread::Builder::new()
            .name("stage reports".to_owned())
            .spawn(move || {
                let deliver = |report| sender.send(report).map(|()| waker.wake()).is_ok();
                let mut has_said_why = false;
                while let Ok(report) = read_message(&mut output) {
                    has_said_why = matches!(report, Report::Ended(_));
                    if has_said_why || !deliver(report) {
                        break;
                    }
                }
                let _ = child.kill();
                let how = child
                    .wait()
                    .map_or_else(|error| error.to_string(), |status| status.to_string());
                drop(shared_file);
                deliver(Report::Ended((!has_said_why).then_some(how)));
            })?;
        Ok(Self {
            orders,
            reports,
            pixels,
            id,
        })
    }

    pub fn id(&self) -> u32 {
        self.id
    }

    /// Send no frame order while another is unanswered. An order to a stage that has ended is
    /// dropped.
    pub fn send(&self, order: Order) {
        let _ = self.orders.send(order);
    }

    pub fn reports(&self) -> &Receiver<Report> {
        &self.reports
    }

    /// The RGBA rows of the picture that the last frame report announced. Valid until the next
    /// frame order.
    pub fn picture(&self, size: glam::UVec2) -> &[u8] {
        &self.pixels[..size.element_product() as usize * 4]
    }
}
