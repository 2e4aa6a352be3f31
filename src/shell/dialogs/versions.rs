//! Browses the earlier versions of a file, and restores one.

use std::path::{Path, PathBuf};

use chrono::Local;
use egui::{Context, Key, ScrollArea, Ui, vec2};

use super::{Outcome, buttons_ui, is_pressed, modal, title_ui};
use crate::document::difference::Difference;
use crate::document::disk::Fingerprint;
use crate::document::disk::file_name;
use crate::document::job::{Job, Waker};
use crate::document::versions::{Version, Versions};
use crate::document::{Place, Problem};
use crate::formats::{self, Opened};
use crate::shell::difference_view;
use crate::shell::open_document::{OpenDocument, open_like};
use crate::shell::tab::{Tab, TabId};
use crate::tr;
use crate::widgets::controls::{self, ListRow};
use crate::widgets::icons;

const LIST_WIDTH: f32 = 220.0;

struct Preview {
    opened: Opened,
    /// `None` if the tab holds no document to compare it with.
    difference: Option<Difference>,
    is_same: bool,
}

pub struct VersionBrowser {
    pub tab: TabId,
    path: PathBuf,
    listing: Option<Job<Vec<Version>>>,
    versions: Vec<Version>,
    chosen: usize,
    previewing: Option<Job<Result<Preview, Problem>>>,
    preview: Option<Result<Preview, Problem>>,
}

impl VersionBrowser {
    /// `keeping` may still be adding to the list.
    pub fn new(
        tab: TabId,
        path: &Path,
        versions: Versions,
        keeping: Option<Job<Option<String>>>,
        waker: &Waker,
    ) -> Self {
        let own = path.to_owned();
        let listing = Some(Job::spawn(waker, move |_| {
            keeping.map(Job::wait);
            versions.of(&own)
        }));
        Self { tab, path: path.to_owned(), listing, versions: Vec::new(), chosen: 0, previewing: None, preview: None }
    }

    pub fn is_busy(&self) -> bool {
        self.listing.is_some() || self.previewing.is_some()
    }

    fn choose(&mut self, index: usize, document: Option<&OpenDocument>, waker: &Waker) {
        let Some(version) = self.versions.get(index).cloned() else { return };
        let path = self.path.clone();
        let own = document.map(|own| (own.format, own.editor.document().snapshot(), own.editor.document().is_text()));
        (self.chosen, self.preview) = (index, None);
        self.previewing = Some(Job::spawn(waker, move |_| {
            let unreadable =
                |error: std::io::Error| Problem::error("file-unreadable", Place::WholeFile, error.to_string());
            let (bytes, side) = version.read().map_err(unreadable)?;
            let contents = formats::contents_of(bytes, side)?;
            let Some((format, own, is_text)) = own else {
                return Ok(Preview {
                    opened: formats::open_contents(&path, contents)?,
                    difference: None,
                    is_same: false,
                });
            };
            let is_same =
                own.bytes().is_ok_and(|bytes| version.has(Fingerprint::of(&bytes).with_side(own.side().as_deref())));
            let opened =
                Opened { format, fingerprint: contents.fingerprint(), document: open_like(format, &path, contents)? };
            let difference = Difference::between(&*own, &*opened.document.snapshot(), is_text).ok();
            Ok(Preview { opened, difference, is_same })
        }));
    }

    pub fn show(&mut self, context: &Context, tab: &Tab, waker: &Waker) -> Outcome<Opened> {
        let mut wanted = None;
        if let Some(listed) = Job::take_finished(&mut self.listing) {
            self.versions = listed.unwrap_or_default();
            // The latest is usually what the tab already shows.
            let is_latest_shown = tab.document().is_some_and(|own| !own.is_dirty() && self.is_saved_as(0, own));
            wanted = Some(usize::from(is_latest_shown && self.versions.len() > 1));
        }
        self.preview = Job::take_finished(&mut self.previewing).map(Result::flatten).or(self.preview.take());
        for (key, step) in [(Key::ArrowUp, -1), (Key::ArrowDown, 1)] {
            wanted = self.chosen.checked_add_signed(step).filter(|_| is_pressed(context, key)).or(wanted);
        }
        let size = (context.content_rect().size() - vec2(120.0, 220.0)).min(vec2(880.0, 420.0));
        let outcome = modal(context, "versions", size.x, |ui| {
            title_ui(ui, &tr!("versions-title", name = file_name(&self.path)));
            ui.weak(tr!("versions-advice"));
            ui.allocate_ui(size, |ui| {
                ui.set_min_size(size);
                if self.versions.is_empty() && self.listing.is_none() {
                    return controls::empty_state(ui, icons::ICON_HISTORY.codepoint, &tr!("versions-none"));
                }
                ui.horizontal_top(|ui| {
                    ui.vertical(|ui| wanted = self.list_ui(ui, tab.document(), wanted.is_some()).or(wanted));
                    ui.vertical(|ui| self.preview_ui(ui, size.y - 44.0));
                });
            });
            let restore = matches!(&self.preview, Some(Ok(own)) if !own.is_same).then(|| tr!("versions-restore"));
            let buttons = restore.map(|label| (label, Outcome::Chosen(())));
            buttons_ui(ui, buttons.into_iter().chain([(tr!("close"), Outcome::Cancelled)]))
        });
        match outcome {
            Outcome::StillOpen => {
                wanted.into_iter().for_each(|index| self.choose(index, tab.document(), waker));
                Outcome::StillOpen
            }
            Outcome::Cancelled => Outcome::Cancelled,
            Outcome::Chosen(()) => {
                self.preview.take().and_then(Result::ok).map_or(Outcome::Cancelled, |own| Outcome::Chosen(own.opened))
            }
        }
    }

    fn is_saved_as(&self, index: usize, document: &OpenDocument) -> bool {
        self.versions.get(index).zip(document.fingerprint()).is_some_and(|(version, own)| version.has(own))
    }

    fn list_ui(&self, ui: &mut Ui, document: Option<&OpenDocument>, has_moved: bool) -> Option<usize> {
        ui.set_width(LIST_WIDTH);
        ui.spacing_mut().item_spacing.y = 0.0;
        let mut clicked = None;
        ScrollArea::vertical().id_salt("versions").auto_shrink(false).show(ui, |ui| {
            for (index, version) in self.versions.iter().enumerate() {
                let label = &version.time.with_timezone(&Local).format("%Y-%m-%d  %H:%M:%S").to_string();
                let is_current = document.is_some_and(|own| self.is_saved_as(index, own));
                let detail = &if is_current { tr!("versions-current") } else { String::new() };
                let row = ListRow { label, detail, is_selected: index == self.chosen, ..Default::default() }.show(ui);
                if has_moved && index.abs_diff(self.chosen) <= 1 {
                    row.scroll_to_me(None);
                }
                clicked = row.clicked().then_some(index).or(clicked);
            }
        });
        clicked
    }

    fn preview_ui(&self, ui: &mut Ui, height: f32) {
        let (icon, message) = match &self.preview {
            None => return,
            Some(Err(problem)) => (icons::ICON_ERROR, tr!("versions-unusable", cause = problem.to_string())),
            Some(Ok(Preview { is_same: true, .. })) => (icons::ICON_CHECK_CIRCLE, tr!("versions-same")),
            Some(Ok(Preview { difference: Some(difference), .. })) => {
                return difference_view::show(ui, difference, [&tr!("notice-this-tab"), &tr!("versions-that")], height);
            }
            Some(Ok(own)) => (icons::ICON_CHECK_CIRCLE, tr!("versions-opens", kind = own.opened.format.name())),
        };
        controls::empty_state(ui, icon.codepoint, &message);
    }
}
