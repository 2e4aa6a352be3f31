//! Compares a large file with what it should hold while its replacement is being written. Before
//! the rename it is then enough to see that nothing has touched the file since.

use std::fs::{File, Metadata};
use std::path::Path;
use std::time::{Duration, SystemTime};

use crate::document::Bytes;
use crate::document::disk::is_time_settled;
use crate::document::job::{Job, Waker};

/// Less is compared in about a millisecond.
const LEAST_BYTES: usize = 8 << 20;
/// Disks that keep parts of a second at all keep them more finely than this.
const FINE_TIME: Duration = Duration::from_millis(50);

pub struct EarlyLook(Job<Option<Stamp>>);

impl EarlyLook {
    /// `None` if the file is better compared at the last moment.
    pub fn start(path: &Path, expected: &Bytes) -> Option<Self> {
        let (path, expected) = (path.to_owned(), expected.clone());
        (expected.len() >= LEAST_BYTES).then(|| {
            Self(Job::spawn(&Waker::none(), move |_| {
                let now = SystemTime::now();
                let stamp = Stamp::of(&path.metadata().ok()?)?;
                (stamp.would_show_a_change(now) && expected.are_at(&path)).then_some(stamp)
            }))
        })
    }

    /// The file, if it is sure to hold what it should. `None` says nothing either way.
    pub fn if_untouched_since(self, path: &Path) -> Option<File> {
        let before = self.0.wait().ok()??;
        (Stamp::of(&path.metadata().ok()?)? == before).then(|| File::open(path).ok())?
    }
}

#[derive(PartialEq)]
struct Stamp {
    bytes: u64,
    modified: SystemTime,
    /// These tell a file from one that was renamed over it, or written and given its old time back.
    #[cfg(unix)]
    inode_and_change: (u64, i64, i64),
    #[cfg(not(unix))]
    created: Option<SystemTime>,
}

impl Stamp {
    fn of(metadata: &Metadata) -> Option<Self> {
        #[cfg(unix)]
        use std::os::unix::fs::MetadataExt;
        Some(Self {
            bytes: metadata.len(),
            modified: metadata.modified().ok()?,
            #[cfg(unix)]
            inode_and_change: (metadata.ino(), metadata.ctime(), metadata.ctime_nsec()),
            #[cfg(not(unix))]
            created: metadata.created().ok(),
        })
    }

    fn would_show_a_change(&self, now: SystemTime) -> bool {
        let since_epoch = self.modified.duration_since(SystemTime::UNIX_EPOCH);
        let is_fine = since_epoch.is_ok_and(|time| time.subsec_nanos() != 0);
        is_time_settled(self.modified, now) || is_fine && self.modified + FINE_TIME < now
    }
}

#[cfg(test)]
mod tests {
    use std::fs::{self, File};
    use std::time::{Duration, SystemTime};

    use super::{Bytes, EarlyLook, Job, LEAST_BYTES, Waker};

    #[test]
    fn only_an_old_file_that_holds_the_bytes_and_stays_untouched_is_passed() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("large");
        let (right, wrong) = (vec![1; LEAST_BYTES], vec![2; LEAST_BYTES]);
        let passes = |content: &[u8], modified: SystemTime, later: Option<&[u8]>| {
            fs::write(&path, content).unwrap();
            let file = File::options().write(true).open(&path).unwrap();
            file.set_modified(modified).unwrap();
            let look = EarlyLook::start(&path, &Bytes::from(right.clone())).unwrap();
            let stamp = look.0.wait().unwrap();
            if let Some(later) = later {
                fs::write(&path, later).unwrap();
            }
            let look = EarlyLook(Job::spawn(&Waker::none(), move |_| stamp));
            look.if_untouched_since(&path).is_some()
        };
        let minute = Duration::from_secs(60);
        let [past, future] = [SystemTime::now() - minute, SystemTime::now() + minute];
        assert!(passes(&right, past, None));
        assert!(!passes(&wrong, past, None));
        assert!(!passes(&right, past, Some(&wrong)));
        assert!(!passes(&right, future, None));
    }
}
