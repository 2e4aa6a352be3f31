//! One tab, from loading to closing.

use std::path::{Path, PathBuf};

use egui::{Color32, Context};

use super::loading::{Glimpse, Loading};
use super::media::{self, Media};
use super::open_document::OpenDocument;
use super::pack::PackTab;
use super::session::Session;
use super::unparsed;
use crate::commands::Command;
use crate::document::disk::{self, file_name};
use crate::document::job::{Job, Waker, guarded};
use crate::document::versions::Versions;
use crate::document::{Format, Place, Problem, Severity};
use crate::formats::Opened;
use crate::level::ui::PACK_KIND;
use crate::settings::Environment;
use crate::tr;
use crate::widgets::editor::{Editor, EditorKind, Host, Request, Shared};
use crate::widgets::icons;
use crate::widgets::theme::Theme;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TabId(pub u64);

/// What every part of the window needs, and where it leaves its requests.
pub struct Services {
    pub environment: Environment,
    pub waker: Waker,
    /// What each of the system's file dialogs starts as. It names the window as its parent.
    pub file_dialog: rfd::AsyncFileDialog,
    pub requests: Vec<Request>,
    pub shared: Shared,
    pub active_tab: Option<TabId>,
    /// The tab whose game is in the preview panel, in place of the preview of the tab in front.
    pub shown_game: Option<TabId>,
    /// No dialog, menu or text field wants the keys.
    pub is_keyboard_free: bool,
    /// The last of the writes that quitting waits for. It gives a message if any has failed.
    writing: Option<Job<Option<String>>>,
}

impl Services {
    pub fn new(environment: Environment, waker: Waker) -> Self {
        Self {
            environment,
            waker,
            file_dialog: rfd::AsyncFileDialog::new(),
            requests: Vec::new(),
            shared: Shared::default(),
            active_tab: None,
            shown_game: None,
            is_keyboard_free: true,
            writing: None,
        }
    }

    pub(crate) fn recovery_folder(&self) -> PathBuf {
        self.environment.state_folder.join("recovery")
    }

    pub fn versions(&self) -> Versions {
        Versions::in_state_folder(&self.environment.state_folder)
    }

    /// Runs `write` in the background once those before it have ended.
    pub(crate) fn write_in_turn(
        &mut self,
        write: impl FnOnce() -> Option<String> + Send + 'static,
    ) {
        let earlier = self.writing.take();
        self.writing = Some(Job::spawn(&self.waker, move |_| {
            let earlier_failure = earlier.and_then(|job| job.wait().ok()).flatten();
            write().or(earlier_failure)
        }));
    }

    pub fn is_writing(&self) -> bool {
        self.writing.is_some()
    }

    /// For a job that must wait until the writes so far have ended.
    pub(crate) fn take_writes(&mut self) -> Option<Job<Option<String>>> {
        self.writing.take()
    }

    /// Blocks. The window is going, so a failure has nowhere to show.
    pub(crate) fn wait_for_writes(&mut self) {
        if let Some(writing) = self.writing.take() {
            let _ = writing.wait();
        }
    }

    /// Tells the user if the writes have ended and one of them failed.
    pub(crate) fn poll_writes(&mut self) {
        if let Some(Ok(Some(failure))) = Job::take_finished(&mut self.writing) {
            self.toast(Severity::Warning, failure);
        }
    }

    /// Runs the command once the frame's panels are drawn.
    pub fn run(&mut self, command: impl Into<&'static Command>) {
        self.requests.push(Request::Run(command.into()));
    }

    pub(crate) fn toast(&mut self, severity: Severity, message: String) {
        self.requests.push(Request::Toast(severity, message));
    }
}

pub enum Content {
    Welcome,
    Loading(Loading),
    Failed(Problem),
    Media(Media),
    /// The tab's path is that of the pack's folder.
    Pack(Box<PackTab>),
    Document(Box<OpenDocument>),
}

pub struct Tab {
    pub id: TabId,
    pub title: String,
    pub path: Option<PathBuf>,
    /// The file that an untitled document was converted from.
    pub imported_from: Option<PathBuf>,
    /// That file was no document, but what a new one is made from, as a song is for a chart.
    pub is_new_from_file: bool,
    pub content: Content,
    /// Revealed once the document has loaded.
    pub wanted_place: Option<Place>,
}

impl Content {
    pub fn load(path: &Path, waker: &Waker) -> Self {
        if media::is_picture(path) {
            return Self::Media(Media::load(path, waker));
        }
        Self::Loading(Loading::start(path, waker))
    }
}

impl Tab {
    pub fn document(&self) -> Option<&OpenDocument> {
        match &self.content {
            Content::Document(document) => Some(document),
            _ => None,
        }
    }

    pub fn document_mut(&mut self) -> Option<&mut OpenDocument> {
        match &mut self.content {
            Content::Document(document) => Some(document),
            _ => None,
        }
    }

    pub(super) fn glimpse(&self) -> Option<&Glimpse> {
        match &self.content {
            Content::Loading(loading) => loading.glimpse.as_ref(),
            _ => None,
        }
    }

    /// That of the editor which the tab draws, be it only for a glimpse of its file.
    pub(crate) fn drawn_kind(&self) -> Option<&'static EditorKind> {
        let of_glimpse = || self.glimpse().map(|glimpse| glimpse.kind);
        self.document().map(|open| open.kind).or_else(of_glimpse)
    }

    pub(crate) fn pack(&self) -> Option<&PackTab> {
        match &self.content {
            Content::Pack(pack) => Some(pack),
            _ => None,
        }
    }

    pub(crate) fn pack_mut(&mut self) -> Option<&mut PackTab> {
        match &mut self.content {
            Content::Pack(pack) => Some(pack),
            _ => None,
        }
    }

    /// The folder of its pack, or the one that its file is in.
    pub(crate) fn folder(&self) -> Option<&Path> {
        let path = self.path.as_deref()?;
        self.pack().map_or(path.parent(), |_| Some(path))
    }

    /// The file that the tab's content came from: its own, or the one that it was imported from.
    pub fn source(&self) -> Option<&Path> {
        let file = self.path.as_deref().filter(|_| self.pack().is_none());
        file.or(self.imported_from.as_deref())
    }

    /// What the document was made from, such as a chart's song, until it has a file of its own.
    pub(crate) fn material(&self) -> Option<&Path> {
        self.source()
            .filter(|_| self.path.is_none() && self.is_new_from_file)
    }

    /// Whether its file is at this path, or somewhere in that folder.
    pub(crate) fn is_below(&self, folder: &Path) -> bool {
        self.path
            .as_ref()
            .is_some_and(|path| path.starts_with(folder))
    }

    pub fn is_dirty(&self) -> bool {
        self.document().is_some_and(OpenDocument::is_dirty)
    }

    pub(crate) fn is_saving(&self) -> bool {
        self.document().is_some_and(OpenDocument::is_saving)
    }

    pub fn is_busy(&self) -> bool {
        matches!(&self.content, Content::Media(media) if media.is_busy())
            || matches!(self.content, Content::Loading(_))
            || self.pack().is_some_and(PackTab::is_busy)
            || self.document().is_some_and(OpenDocument::is_busy)
    }

    pub(crate) fn is_welcome(&self) -> bool {
        matches!(self.content, Content::Welcome)
    }

    /// Whether its editor, or the loading of its file, has panicked.
    pub fn has_crashed(&self) -> bool {
        match &self.content {
            Content::Failed(problem) => problem.code == "internal-error",
            Content::Document(document) => document.is_stopped(),
            Content::Welcome | Content::Loading(_) | Content::Media(_) | Content::Pack(_) => false,
        }
    }

    pub fn icon(&self, theme: &Theme) -> (&'static str, Color32) {
        match &self.content {
            Content::Welcome => (icons::ICON_HOME.codepoint, theme.text_weak),
            Content::Loading(_) => (icons::ICON_HOURGLASS_TOP.codepoint, theme.text_weak),
            Content::Media(_) => (
                self.path
                    .as_deref()
                    .and_then(media::icon)
                    .unwrap_or_default(),
                theme.text_weak,
            ),
            Content::Pack(_) => (PACK_KIND.icon, theme.hue(PACK_KIND.accent)),
            Content::Failed(_) => theme.severity(Severity::Error),
            Content::Document(document) => (document.kind.icon, theme.hue(document.kind.accent)),
        }
    }

    /// Calls `use_editor` if the tab holds a document.
    pub(crate) fn with_editor(
        &mut self,
        services: &mut Services,
        use_editor: impl FnOnce(&mut dyn Editor, &mut Host),
    ) {
        let Content::Document(document) = &mut self.content else {
            return;
        };
        let is_active = services.active_tab == Some(self.id);
        let mut host = Host {
            environment: &services.environment,
            waker: &services.waker,
            path: self.path.as_deref(),
            problems: OpenDocument::checked_problems(&document.checks),
            is_active: is_active || services.shown_game == Some(self.id),
            has_keyboard: is_active && services.is_keyboard_free,
            requests: &mut services.requests,
            shared: &mut services.shared,
        };
        if let Err(cause) = guarded(|| use_editor(document.editor.as_mut(), &mut host)) {
            self.stop_editor(cause, services);
        }
    }

    /// Calls `draw` if the tab has a glimpse of its file. Whatever that asks for is dropped.
    pub(super) fn with_glimpse(
        &mut self,
        services: &mut Services,
        draw: impl FnOnce(&mut dyn Editor, &mut Host),
    ) {
        let Content::Loading(loading) = &mut self.content else {
            return;
        };
        let mut requests = Vec::new();
        let mut host = Host {
            environment: &services.environment,
            waker: &services.waker,
            path: None,
            problems: &[],
            is_active: false,
            has_keyboard: false,
            requests: &mut requests,
            shared: &mut services.shared,
        };
        loading
            .glimpse
            .take_if(|glimpse| guarded(|| draw(glimpse.editor.as_mut(), &mut host)).is_err());
    }

    pub(crate) fn stop_editor(&mut self, cause: Problem, services: &mut Services) {
        let Content::Document(document) = &mut self.content else {
            return;
        };
        document.stop(cause, &services.recovery_folder());
        if services.active_tab != Some(self.id) {
            services.toast(
                Severity::Error,
                format!("{}: {}", self.title, tr!("stopped-title")),
            );
        }
        services.waker.wake();
    }

    /// Drops what the tab holds.
    pub(crate) fn load_again(&mut self, waker: &Waker) {
        if let Some(document) = self.document_mut() {
            document.editor.document_mut().journal().discard();
        }
        if let Some(path) = &self.path {
            self.content = Content::load(path, waker);
        }
    }

    /// Puts an earlier version into the tab, as a step that can be undone. The file stays as it is
    /// until the next save.
    pub fn restore(&mut self, version: Opened, services: &Services) {
        let Opened {
            format,
            mut document,
            fingerprint,
        } = version;
        if let Some(open) = self.document_mut() {
            open.cancel_gesture();
            open.editor.document_mut().restore(document);
            return;
        }
        document.mark_saved(None);
        // The file differs from this, so the tab asks before it replaces what it could not open.
        self.content = Content::Document(Box::new(OpenDocument::new(
            format,
            document,
            Some(fingerprint),
        )));
        self.update_recovery_header(services);
    }

    pub(crate) fn notice_disk_change(&mut self, waker: &Waker) {
        match (&mut self.content, &self.path) {
            (Content::Document(document), _) => document.notice_disk_change(),
            (Content::Pack(pack), _) => pack.notice_disk_change(),
            (Content::Media(media), Some(path)) => *media = Media::load(path, waker),
            (Content::Failed(_) | Content::Loading(_), Some(path)) => {
                self.content = Content::load(path, waker);
            }
            _ => {}
        }
    }

    /// Takes a document that has just been opened to where the user last was in it.
    pub(crate) fn return_to_viewpoint(&mut self, session: &Session) {
        let (editor, is_just_opened) = match &mut self.content {
            Content::Document(document) => (&mut document.editor, &mut document.is_just_opened),
            Content::Loading(Loading {
                glimpse: Some(glimpse),
                ..
            }) => (&mut glimpse.editor, &mut glimpse.is_just_opened),
            _ => return,
        };
        if std::mem::take(is_just_opened)
            && let Some(viewpoint) = self.path.as_ref().and_then(|path| session.viewpoint(path))
        {
            editor.return_to(viewpoint);
        }
    }

    pub(crate) fn keep_viewpoint(&self, session: &mut Session) {
        if let Some(document) = self.document()
            && !document.is_just_opened
            && let Some(path) = &self.path
            && let Some(viewpoint) = document.editor.viewpoint()
        {
            session.keep_viewpoint(path, viewpoint);
        }
    }

    pub(crate) fn update_recovery_header(&mut self, services: &Services) {
        if let Content::Document(document) = &mut self.content {
            document.keep_recovery_in(
                &services.recovery_folder(),
                &self.title,
                self.path.as_deref(),
            );
        }
    }

    /// Takes in the results of background work. Returns whether the tab's file has just been opened
    /// or saved.
    pub fn update(&mut self, context: &Context, services: &mut Services) -> bool {
        if let Content::Media(media) = &mut self.content {
            media.update(context, services, services.active_tab == Some(self.id));
        }
        let has_used_file = self.poll_loading() | self.poll_saving(services);
        let Content::Document(document) = &mut self.content else {
            return false;
        };
        document.restart_if_wanted();
        let has_reloaded = document.follow_disk(self.path.as_deref(), context, services);
        document.update_checks(self.path.as_deref(), &services.waker);
        document.keep_gesture(context);
        let is_settled = !document.is_dirty() && !document.is_busy() && self.path.is_some();
        if *document.format == unparsed::FORMAT
            && is_settled
            && document.problems().next().is_none()
        {
            self.load_again(&services.waker);
            return false;
        }
        if let Some(failure) = document.editor.document_mut().journal().take_failure() {
            services.toast(Severity::Error, format!("{}: {failure}", self.title));
        }
        if has_used_file || has_reloaded {
            self.update_recovery_header(services);
        }
        self.with_editor(services, |editor, host| editor.update(context, host));
        if let Some(place) = self.wanted_place.take_if(|_| !has_used_file) {
            self.with_editor(services, |editor, _| editor.reveal(&place));
        }
        if self.wanted_place.is_some() {
            context.request_repaint();
        }
        has_used_file
    }

    fn poll_loading(&mut self) -> bool {
        let Content::Loading(loading) = &mut self.content else {
            return false;
        };
        let Some(result) = loading.poll() else {
            return false;
        };
        let content = guarded(|| {
            let Opened {
                format,
                mut document,
                fingerprint,
            } = result?;
            let material = super::kinds::of(format).new_from_file;
            self.is_new_from_file = material.is_some_and(|(_, material)| material == format);
            Ok(match document.imported_as() {
                None => OpenDocument::new(format, document, Some(fingerprint)),
                Some(format) => {
                    self.become_untitled(format);
                    document.mark_saved(None);
                    OpenDocument::new(format, document, None)
                }
            })
        });
        self.content = content.flatten().map_or_else(Content::Failed, |document| {
            Content::Document(Box::new(document))
        });
        true
    }

    /// Suggests a name that is not the source's own.
    fn become_untitled(&mut self, format: &Format) {
        self.imported_from = self.path.take();
        let source = Path::new(&self.title);
        let stem = source.file_stem().unwrap_or_default().to_string_lossy();
        let is_taken = disk::path_has_extension(source, &[format.extension]);
        let stem = if is_taken {
            tr!("imported-title", name = &*stem)
        } else {
            stem.into_owned()
        };
        self.title = format!("{stem}.{}", format.extension);
    }

    fn poll_saving(&mut self, services: &mut Services) -> bool {
        match self
            .document_mut()
            .and_then(|document| document.poll_save(services))
        {
            Some((path, Ok(()))) => {
                self.title = file_name(&path);
                self.path = Some(path);
                self.with_editor(services, |editor, host| editor.saved(host));
                true
            }
            Some((path, Err(cause))) => {
                // The notice above the editor says more, but this tab may be hidden.
                let severity = if services.active_tab == Some(self.id) {
                    Severity::Warning
                } else {
                    Severity::Error
                };
                services.toast(
                    severity,
                    tr!("not-saved", file = file_name(&path), cause = cause),
                );
                false
            }
            None => false,
        }
    }
}
