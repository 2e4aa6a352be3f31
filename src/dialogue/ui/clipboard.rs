//! Holds the translations of what was last copied, for when that is pasted into another file.

use std::path::PathBuf;
use std::sync::Arc;

use crate::dialogue::editing::Copied;
use crate::dialogue::locale::Carried;
use crate::document::job::Job;
use crate::widgets::editor::Host;

/// The window has one, in [`Shared`](crate::widgets::editor::Shared).
#[derive(Default)]
struct CopiedTranslations {
    from: Option<PathBuf>,
    looking_up: Option<Job<Option<Carried>>>,
    found: Option<Arc<Carried>>,
}

/// Looks the translations up in the background.
pub(super) fn keep(copied: Copied, host: &mut Host) {
    let from = host.path.map(PathBuf::from);
    let looking_up = from.clone().map(|path| {
        Job::spawn(host.waker, move |_| {
            Carried::of(&copied.draft, &path, &copied.elements)
        })
    });
    *host.shared.get() = CopiedTranslations {
        from,
        looking_up,
        found: None,
    };
}

/// Within one file a pasted line keeps its id, and so needs none.
pub(super) fn translations(host: &mut Host) -> Option<Arc<Carried>> {
    let copied = host.shared.get::<CopiedTranslations>();
    if copied.from.as_deref() == host.path {
        return None;
    }
    // It has had the time that it took to change tabs.
    if let Some(job) = copied.looking_up.take() {
        copied.found = job.wait().ok().flatten().map(Arc::new);
    }
    copied.found.clone()
}
