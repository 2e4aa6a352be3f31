//! The levels that scenes were last checked against. A scene is checked after every edit, and its
//! level may be large, so that is read again only when one of its files has changed.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::SystemTime;

use crate::document::locking::lock;
use crate::document::{Problem, disk};
use crate::i18n::Language;
use crate::stage::files::Files;
use crate::stage::level::{Level, Loaded};

const MOST_KEPT: usize = 4;

/// A file's length and time. `None` if it is missing.
type Stamp = Option<(u64, SystemTime)>;

#[derive(PartialEq)]
struct Request {
    root: Option<PathBuf>,
    path: String,
    name: String,
    /// That of the level's problems.
    language: Language,
}

struct Known {
    request: Request,
    stamps: Vec<(String, Stamp)>,
    level: Arc<Result<Level, Problem>>,
}

/// The latest first. They belong to the process, since the check of a document has nowhere else to
/// keep them.
static KEPT: Mutex<Vec<Known>> = Mutex::new(Vec::new());

fn stamp_of(files: &Files, path: &str) -> Stamp {
    let metadata = files.on_disk(path)?.metadata().ok()?;
    Some((metadata.len(), metadata.modified().ok()?))
}

/// As [`Level::load`], for `files` that have no unsaved texts.
pub(super) fn load(files: &mut Files, path: &str, name: &str) -> Arc<Result<Level, Problem>> {
    let request = Request {
        root: files.root.clone(),
        path: path.to_owned(),
        name: name.to_owned(),
        language: Language::current(),
    };
    let kept = || lock(&KEPT);
    let is_current = |known: &&Known| {
        let mut stamps = known.stamps.iter();
        known.request == request && stamps.all(|(path, stamp)| stamp_of(files, path) == *stamp)
    };
    if let Some(known) = kept().iter().find(is_current) {
        return known.level.clone();
    }

    let began = SystemTime::now();
    let Loaded { level, files: read } = Level::load(files, path, name);
    let level = Arc::new(level);
    let stamps: Vec<_> = (read.into_iter())
        .map(|path| (path.clone(), stamp_of(files, &path)))
        .collect();
    let mut times = stamps
        .iter()
        .filter_map(|(_, stamp)| Some(stamp.as_ref()?.1));
    if times.all(|time| disk::is_time_settled(time, began)) {
        let mut kept = kept();
        kept.retain(|known| known.request != request);
        kept.truncate(MOST_KEPT - 1);
        let known = Known {
            request,
            stamps,
            level: level.clone(),
        };
        kept.insert(0, known);
    }
    level
}

#[cfg(test)]
mod tests {
    use std::fs::File;
    use std::path::Path;
    use std::time::Duration;

    use super::*;

    fn write_long_ago(file: &Path, text: &str) {
        std::fs::write(file, text).unwrap();
        let written = File::options().write(true).open(file).unwrap();
        let long_ago = SystemTime::UNIX_EPOCH + Duration::from_secs(1_000_000_000);
        written.set_modified(long_ago).unwrap();
    }

    #[test]
    fn a_level_is_read_again_only_when_one_of_its_files_has_changed() {
        let folder = tempfile::tempdir().unwrap();
        let map = |width: usize| {
            format!(
                r#"<map width="{width}" height="1" tilewidth="16" tileheight="16">
                <tileset firstgid="1" columns="1"><image source="tiles.png"/></tileset></map>"#
            )
        };
        let read = || load(&mut Files::new(Some(folder.path())), "a.tmx", "");
        let width = || Result::as_ref(&read()).unwrap().size.x;
        let file = folder.path().join("a.tmx");
        write_long_ago(&file, &map(1));
        let first = read();
        assert!(Arc::ptr_eq(&first, &read()));

        write_long_ago(&folder.path().join("tiles.png"), "now it is there");
        assert!(!Arc::ptr_eq(&first, &read()));
        for cells in [2, 3] {
            std::fs::write(&file, map(cells)).unwrap();
            assert_eq!(width(), 16.0 * cells as f32);
        }
    }
}
