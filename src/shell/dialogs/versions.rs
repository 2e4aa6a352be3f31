//! Browses the earlier versions of a file, and restores one into its tab or as a file of its own.

use std::path::{Path, PathBuf};

use chrono::Local;
use egui::{Context, Key, ScrollArea, Ui, vec2};

use super::{Outcome, buttons_ui, is_pressed, modal, title_ui};
use crate::document::difference::Difference;
use crate::document::disk::Fingerprint;
use crate::document::disk::file_name;
use crate::document::job::{Job, Waker};
use crate::document::versions::Version;
use crate::document::writing::{Batch, Replacing};
use crate::document::{Place, Problem, Severity, side_path};
use crate::formats::{self, Opened};
use crate::shell::difference_view;
use crate::shell::open_document::{OpenDocument, open_like};
use crate::shell::tab::{Services, Tab, TabId};
use crate::shell::workspace::Workspace;
use crate::tr;
use crate::widgets::controls::{self, ListRow};
use crate::widgets::icons;

const LIST_WIDTH: f32 = 256.0;

struct Preview {
    opened: Opened,
    /// `None` if the tab holds no document to compare it with.
    difference: Option<Difference>,
    is_same: bool,
}

enum Button {
    Restore,
    Copy,
}

pub struct VersionBrowser {
    tab: TabId,
    path: PathBuf,
    listing: Option<Job<Vec<Version>>>,
    versions: Vec<Version>,
    chosen: usize,
    previewing: Option<Job<Result<Preview, Problem>>>,
    preview: Option<Result<Preview, Problem>>,
    copying: Option<Job<Result<PathBuf, String>>>,
}

impl VersionBrowser {
    pub fn new(tab: TabId, path: &Path, services: &mut Services) -> Self {
        let versions = services.versions();
        let writes = services.take_writes();
        let file = path.to_owned();
        let listing = Some(Job::spawn(&services.waker, move |_| {
            // A save that has just ended may still be adding its version.
            if let Some(writes) = writes {
                let _ = writes.wait();
            }
            versions.of(&file)
        }));
        Self {
            tab,
            path: path.to_owned(),
            listing,
            versions: Vec::new(),
            chosen: 0,
            previewing: None,
            preview: None,
            copying: None,
        }
    }

    pub fn is_busy(&self) -> bool {
        self.listing.is_some() || self.previewing.is_some() || self.copying.is_some()
    }

    fn choose(&mut self, index: usize, document: Option<&OpenDocument>, waker: &Waker) {
        let Some(version) = self.versions.get(index).cloned() else {
            return;
        };
        let path = self.path.clone();
        let shown = document.map(|open| {
            let document = open.editor.document();
            (open.format, document.snapshot(), document.is_text())
        });
        self.chosen = index;
        self.preview = None;
        self.previewing = Some(Job::spawn(waker, move |_| {
            let unreadable = |error: std::io::Error| {
                Problem::error("file-unreadable", Place::WholeFile, error.to_string())
            };
            let (bytes, side) = version.read().map_err(unreadable)?;
            let contents = formats::contents_of(bytes, side).map_err(|problem| Problem {
                message: tr!("versions-no-document"),
                place: Place::WholeFile,
                ..problem
            })?;
            let Some((format, snapshot, is_text)) = shown else {
                return Ok(Preview {
                    opened: formats::open_contents(&path, contents)?,
                    difference: None,
                    is_same: false,
                });
            };
            let is_same = snapshot.bytes().is_ok_and(|bytes| {
                version.has(Fingerprint::of(&bytes).with_side(snapshot.side().as_deref()))
            });
            let opened = Opened {
                format,
                fingerprint: contents.fingerprint(),
                document: open_like(format, &path, contents)?,
            };
            let difference =
                Difference::between(&*snapshot, &*opened.document.snapshot(), is_text).ok();
            Ok(Preview {
                opened,
                difference,
                is_same,
            })
        }));
    }

    /// Restores or copies the version that the user chooses.
    pub fn show(&mut self, context: &Context, workspace: &mut Workspace) -> Outcome<()> {
        let Workspace { tabs, services, .. } = workspace;
        let Some(tab) = tabs.get_mut(&self.tab) else {
            return Outcome::Cancelled;
        };
        if let Some(copied) = Job::take_finished(&mut self.copying) {
            match copied.unwrap_or_else(|crash| Err(crash.message)) {
                Ok(copy) => services.toast(
                    Severity::Note,
                    tr!("versions-copied", file = file_name(&copy)),
                ),
                Err(cause) => services.toast(Severity::Error, cause),
            }
            return Outcome::Chosen(());
        }
        let chosen = self.browse(context, tab, &services.waker);
        chosen.map(|version| tab.restore(version, services))
    }

    /// Gives the version to restore.
    fn browse(&mut self, context: &Context, tab: &Tab, waker: &Waker) -> Outcome<Opened> {
        let mut wanted = None;
        if let Some(listed) = Job::take_finished(&mut self.listing) {
            self.versions = listed.unwrap_or_default();
            // The latest is usually what the tab already shows.
            let is_latest_shown = tab
                .document()
                .is_some_and(|open| !open.is_dirty() && self.is_saved_as(0, open));
            wanted = Some(usize::from(is_latest_shown && self.versions.len() > 1));
        }
        self.preview = Job::take_finished(&mut self.previewing)
            .map(Result::flatten)
            .or(self.preview.take());
        for (key, step) in [(Key::ArrowUp, -1), (Key::ArrowDown, 1)] {
            wanted = self
                .chosen
                .checked_add_signed(step)
                .filter(|_| is_pressed(context, key))
                .or(wanted);
        }
        let size = (context.content_rect().size() - vec2(120.0, 220.0)).min(vec2(880.0, 420.0));
        let outcome = modal(context, "versions", size.x, |ui| {
            title_ui(ui, &tr!("versions-title", name = file_name(&self.path)));
            ui.weak(tr!("versions-advice"));
            ui.allocate_ui(size, |ui| {
                ui.set_min_size(size);
                if self.versions.is_empty() && self.listing.is_none() {
                    return controls::empty_state(
                        ui,
                        icons::ICON_HISTORY.codepoint,
                        &tr!("versions-none"),
                    );
                }
                ui.horizontal_top(|ui| {
                    ui.vertical(|ui| {
                        wanted = self
                            .list_ui(ui, tab.document(), wanted.is_some())
                            .or(wanted);
                    });
                    ui.vertical(|ui| self.preview_ui(ui, size.y - 44.0));
                });
            });
            let restore = matches!(&self.preview, Some(Ok(preview)) if !preview.is_same)
                .then(|| tr!("versions-restore"));
            let restore = restore.map(|label| (label, Outcome::Chosen(Button::Restore)));
            let copy = (!self.versions.is_empty())
                .then(|| (tr!("versions-copy"), Outcome::Chosen(Button::Copy)));
            // The copy comes last, so that Enter never makes a file.
            buttons_ui(
                ui,
                restore
                    .into_iter()
                    .chain([(tr!("close"), Outcome::Cancelled)])
                    .chain(copy),
            )
        });
        match outcome {
            Outcome::StillOpen => {
                if let Some(index) = wanted {
                    self.choose(index, tab.document(), waker);
                }
                Outcome::StillOpen
            }
            Outcome::Cancelled => Outcome::Cancelled,
            Outcome::Chosen(Button::Restore) => match self.preview.take() {
                Some(Ok(preview)) => Outcome::Chosen(preview.opened),
                _ => Outcome::Cancelled,
            },
            Outcome::Chosen(Button::Copy) => {
                if let Some(version) = self.versions.get(self.chosen).cloned() {
                    let path = self.path.clone();
                    self.copying = Some(Job::spawn(waker, move |_| copy_beside(&path, &version)));
                }
                Outcome::StillOpen
            }
        }
    }

    fn is_saved_as(&self, index: usize, document: &OpenDocument) -> bool {
        self.versions
            .get(index)
            .zip(document.fingerprint())
            .is_some_and(|(version, saved)| version.has(saved))
    }

    fn list_ui(
        &self,
        ui: &mut Ui,
        document: Option<&OpenDocument>,
        has_moved: bool,
    ) -> Option<usize> {
        ui.set_width(LIST_WIDTH);
        ui.spacing_mut().item_spacing.y = 0.0;
        let mut clicked = None;
        ScrollArea::vertical()
            .id_salt("versions")
            .auto_shrink(false)
            .show(ui, |ui| {
                for (index, version) in self.versions.iter().enumerate() {
                    let label = &version
                        .time
                        .with_timezone(&Local)
                        .format("%Y-%m-%d  %H:%M:%S")
                        .to_string();
                    let is_current = document.is_some_and(|open| self.is_saved_as(index, open));
                    let detail = &if is_current {
                        tr!("versions-current")
                    } else {
                        String::new()
                    };
                    let row = ListRow {
                        label,
                        detail,
                        is_selected: index == self.chosen,
                        ..Default::default()
                    }
                    .show(ui);
                    if has_moved && index.abs_diff(self.chosen) <= 1 {
                        row.scroll_to_me(None);
                    }
                    if row.clicked() {
                        clicked = Some(index);
                    }
                }
            });
        clicked
    }

    fn preview_ui(&self, ui: &mut Ui, height: f32) {
        let (icon, message) = match &self.preview {
            None => return,
            Some(Err(problem)) => (
                icons::ICON_ERROR,
                tr!("versions-unusable", cause = problem.to_string()),
            ),
            Some(Ok(Preview { is_same: true, .. })) => {
                (icons::ICON_CHECK_CIRCLE, tr!("versions-same"))
            }
            Some(Ok(Preview {
                difference: Some(difference),
                ..
            })) => {
                return difference_view::show(
                    ui,
                    difference,
                    [&tr!("notice-this-tab"), &tr!("versions-that")],
                    height,
                );
            }
            Some(Ok(preview)) => (
                icons::ICON_CHECK_CIRCLE,
                tr!("versions-opens", kind = preview.opened.format.name()),
            ),
        };
        controls::empty_state(ui, icon.codepoint, &message);
    }
}

/// Writes a version of the file at `path` under a name that holds its time. This is the way back
/// for a picture or a song, and for a version that is another kind of document than the file now
/// is.
fn copy_beside(path: &Path, version: &Version) -> Result<PathBuf, String> {
    let (bytes, side) = version.read().map_err(|error| error.to_string())?;
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(
        version
            .time
            .with_timezone(&Local)
            .format(" %Y-%m-%d %H-%M-%S")
            .to_string(),
    );
    let copy = path
        .with_file_name(name)
        .with_added_extension(path.extension().unwrap_or_default());
    // It replaces nothing, so there is no version to keep.
    let mut batch = Batch::without_history();
    for (file, bytes) in [(copy.clone(), bytes)]
        .into_iter()
        .chain(side.map(|side| (side_path(&copy), side)))
    {
        batch
            .add_file(&file, bytes, Replacing::OwnOutput)
            .map_err(|error| error.to_string())?;
    }
    batch.write().map_err(|error| error.to_string())?;
    Ok(copy)
}
