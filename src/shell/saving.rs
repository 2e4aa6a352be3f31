//! Saving and closing tabs, without dropping work unasked.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use super::dialogs::path_picker::Purpose;
use super::dialogs::{Dialog, Dialogs};
use super::open_document::{Overwrite, SaveRequest};
use super::tab::{Tab, TabId};
use super::unparsed;
use super::workspace::Workspace;
use crate::document::disk::file_name;
use crate::widgets::editor::Wanted;
use crate::{formats, tr};

/// Tabs that the user wants closed.
#[derive(Clone)]
pub struct Closing {
    pub tabs: Vec<TabId>,
    /// The window closes with them.
    pub quits: bool,
}

impl Closing {
    pub fn of(tabs: impl IntoIterator<Item = TabId>) -> Self {
        Self {
            tabs: tabs.into_iter().collect(),
            quits: false,
        }
    }
}

/// Saves that wait their turn, since an untitled document needs a dialog.
#[derive(Default)]
pub struct SaveQueue {
    tabs: VecDeque<TabId>,
    /// Goes ahead once the queue is done, if every save worked.
    closing: Option<Closing>,
}

impl SaveQueue {
    pub fn is_empty(&self) -> bool {
        self.tabs.is_empty() && self.closing.is_none()
    }

    pub fn add(&mut self, tabs: impl IntoIterator<Item = TabId>) {
        self.tabs.extend(tabs);
    }

    /// Drops the saves that have not begun, and keeps open the tabs that were to close.
    pub fn cancel(&mut self) {
        *self = Self::default();
    }

    /// Asks first if any of the tabs has work that is not being saved already.
    pub fn close(&mut self, closing: Closing, workspace: &Workspace, dialogs: &mut Dialogs) {
        let is_saving = |id: &TabId| workspace.tabs.get(id).is_some_and(Tab::is_saving);
        if workspace.unsaved_among(&closing.tabs).iter().all(is_saving) {
            self.closing = Some(closing);
        } else {
            dialogs.open(Dialog::Unsaved(closing));
        }
    }

    pub(crate) fn save_and_close(&mut self, closing: Closing, workspace: &Workspace) {
        self.add(workspace.unsaved_among(&closing.tabs));
        self.closing = Some(closing);
    }

    /// Starts saves until one needs a dialog. Tabs take turns, since one may write another's file, as
    /// a dialogue does its translations.
    pub fn advance(&mut self, workspace: &mut Workspace, dialogs: &mut Dialogs) {
        while !dialogs.is_open()
            && let Some(id) = self.tabs.pop_front_if(|id| {
                let mut tabs = workspace.tabs.values();
                !tabs.any(|other| other.id != *id && other.is_saving())
            })
        {
            let Some(tab) = workspace.tabs.get_mut(&id) else {
                continue;
            };
            match (tab.path.clone(), tab.document_mut()) {
                (Some(path), Some(document)) if document.is_dirty() => {
                    let request = SaveRequest::in_place(path, Overwrite::OnlyIfUnchanged);
                    document.save(request, &workspace.services);
                }
                (None, Some(_)) => ask_where_to_save(id, workspace, dialogs),
                _ => {}
            }
        }
    }

    /// The tabs to close, once their saves have ended. If one failed, nothing closes and that tab
    /// comes forward, where its notice says what went wrong.
    pub(crate) fn take_ready_closing(&mut self, workspace: &mut Workspace) -> Option<Closing> {
        let is_done = self.tabs.is_empty() && !workspace.is_saving();
        let closing = self.closing.take_if(|_| is_done)?;
        if let Some(&failed) = workspace.unsaved_among(&closing.tabs).first() {
            workspace.activate(failed);
            return None;
        }
        Some(closing)
    }
}

pub(crate) fn ask_where_to_save(id: TabId, workspace: &mut Workspace, dialogs: &mut Dialogs) {
    workspace.activate(id);
    if let Some(tab) = workspace.active()
        && let Some(document) = tab.document()
    {
        let wanted = Wanted::NewFile {
            name: tab.title.clone(),
            extension: document.format.extension,
        };
        dialogs.pick_path(Purpose::SaveAs(id), wanted, workspace);
    }
}

/// The error says why the document may not be saved there.
pub(crate) fn save_as(id: TabId, path: PathBuf, workspace: &mut Workspace) -> Result<(), String> {
    let file = file_name(&path);
    if workspace.tab_of(&path).is_some_and(|other| other != id) {
        return Err(tr!("save-as-open-elsewhere", file = file));
    }
    let Some(tab) = workspace.tabs.get_mut(&id) else {
        return Ok(());
    };
    if tab.imported_from.as_ref() == Some(&path) {
        return Err(tr!("save-as-over-source", file = file));
    }
    let source = tab.source().map(Path::to_owned);
    let Some(document) = tab.document_mut() else {
        return Ok(());
    };
    let format = document.format;
    if *format != unparsed::FORMAT && !formats::may_be_saved_as(format, &path) {
        return Err(tr!(
            "save-as-misnamed",
            file = file,
            extension = format.extension
        ));
    }
    let overwrite = Overwrite::Always;
    document.save(
        SaveRequest {
            source,
            path,
            overwrite,
        },
        &workspace.services,
    );
    Ok(())
}
