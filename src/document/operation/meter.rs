//! Lets a loop anywhere below an operation move its progress bar, and stop once it is cancelled.
//!
//! The meter belongs to the operation's thread, so the code between the command and the loop need
//! not pass it on, and the same loop runs unchanged in a frame or on the command line.

use std::cell::{Cell, OnceCell};
use std::panic;

use crate::document::job::Cancellation;
use crate::document::progress::Progress;

thread_local! {
    static METER: OnceCell<(Progress, Cancellation)> = const { OnceCell::new() };
    /// The part of the bar that the work in hand has yet to fill.
    static ROOM: Cell<[f64; 2]> = const { Cell::new([0.0, 1.0]) };
}

pub(super) fn install(progress: Progress, cancellation: Cancellation) {
    METER.with(|meter| _ = meter.set((progress, cancellation)));
}

/// Gives the same items, while the bar crosses `portion` of the room that it has left. A loop
/// inside another shares out the room of one item, so the bar never goes back.
///
/// Asking for an item in a cancelled operation unwinds its thread, so hold no lock meanwhile.
pub(crate) fn measured<I: IntoIterator<IntoIter: ExactSizeIterator>>(
    portion: f64,
    items: I,
) -> Measured<I::IntoIter> {
    let items = items.into_iter();
    let [start, end] = ROOM.get();
    let length = if items.len() == 0 {
        0.0
    } else {
        (end - start) * portion
    };
    Measured {
        step: length / items.len().max(1) as f64,
        reached: start,
        room_afterwards: [start + length, end],
        items,
    }
}

/// For a loop that cannot tell how far it has come. It unwinds as [`measured`] does.
pub(crate) fn stop_if_cancelled() {
    let is_cancelled = |(_, cancellation): &(Progress, Cancellation)| cancellation.is_requested();
    if METER.with(|meter| meter.get().is_some_and(is_cancelled)) {
        // Unlike a panic, this leaves no crash report.
        panic::resume_unwind(Box::new(()));
    }
}

pub(crate) struct Measured<I> {
    items: I,
    reached: f64,
    step: f64,
    room_afterwards: [f64; 2],
}

impl<I: Iterator> Iterator for Measured<I> {
    type Item = I::Item;

    fn next(&mut self) -> Option<I::Item> {
        stop_if_cancelled();
        METER.with(|meter| {
            let Some((progress, _)) = meter.get() else {
                return;
            };
            progress.report(self.reached);
            ROOM.set([self.reached, self.reached + self.step]);
        });
        self.reached += self.step;
        self.items.next()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.items.size_hint()
    }
}

impl<I> Drop for Measured<I> {
    fn drop(&mut self) {
        ROOM.set(self.room_afterwards);
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;
    use crate::document::job::{Job, Waker};

    #[test]
    fn loops_share_the_bar_with_those_inside_and_after_them() {
        let job = Job::spawn(&Waker::none(), |cancellation| {
            let progress = Progress::default();
            install(progress.clone(), cancellation.clone());
            let mut shares = Vec::new();
            for _ in measured(0.5, 0..2) {
                shares.extend(measured(1.0, 0..2).map(|_| progress.share()));
            }
            shares.extend(measured(0.5, 0..2).map(|_| progress.share()));
            shares
        });
        assert_eq!(
            job.wait().ok(),
            Some(vec![0.0, 0.125, 0.25, 0.375, 0.5, 0.625])
        );
    }

    #[test]
    fn a_loop_stops_once_its_operation_is_dropped() {
        let (sender, items) = mpsc::sync_channel(0);
        let job = Job::spawn(&Waker::none(), move |cancellation| {
            install(Progress::default(), cancellation.clone());
            for item in measured(1.0, 0..100) {
                _ = sender.send(item);
            }
        });
        assert_eq!(items.recv(), Ok(0));
        drop(job);
        assert!(items.iter().count() <= 1);
    }
}
