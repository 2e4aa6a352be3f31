//! Saving and closing tabs, and quitting, without dropping work unasked.

use std::collections::VecDeque;

use egui::{Context, ViewportCommand};

use super::App;
use super::dialogs::{Dialog, unsaved};
use super::open_document::{Overwrite, SaveRequest};
use super::tab::TabId;
use crate::document::job::Job;

#[derive(Clone)]
pub struct Closing {
    pub tabs: Vec<TabId>,
    pub quits: bool,
}

/// Saves that wait their turn, since an untitled document needs a dialog.
#[derive(Default)]
pub struct SaveQueue {
    tabs: VecDeque<TabId>,
    /// Goes ahead once the queue is done, if every save worked.
    then: Option<Closing>,
}

impl SaveQueue {
    pub fn is_empty(&self) -> bool {
        self.tabs.is_empty() && self.then.is_none()
    }
}

impl App {
    pub(super) fn save_tabs(&mut self, tabs: impl IntoIterator<Item = TabId>) {
        self.save_queue.tabs.extend(tabs);
    }

    pub(super) fn unsaved_among(&self, tabs: &[TabId]) -> Vec<TabId> {
        tabs.iter()
            .copied()
            .filter(|id| {
                self.workspace
                    .tabs
                    .get(id)
                    .is_some_and(|tab| tab.is_dirty())
            })
            .collect()
    }

    pub(super) fn advance_saving(&mut self, context: &Context) {
        while self.dialog.is_none()
            && let Some(id) = self.save_queue.tabs.pop_front()
        {
            let Some(tab) = self.workspace.tabs.get_mut(&id) else {
                continue;
            };
            match (tab.path.clone(), tab.document_mut()) {
                (Some(path), Some(document)) if document.is_dirty() => {
                    document.save(
                        SaveRequest::in_place(path, Overwrite::OnlyIfUnchanged),
                        &self.workspace.services,
                    );
                }
                (None, Some(_)) => self.ask_where_to_save(id),
                _ => {}
            }
        }
        let is_settled = self.dialog.is_none()
            && self.exports.is_empty()
            && !self.workspace.tabs.values().any(|tab| tab.is_saving());
        if let Some(closing) = self.save_queue.then.take_if(|_| is_settled) {
            match self.unsaved_among(&closing.tabs).first() {
                // Its notice says what went wrong.
                Some(&failed) => self.workspace.activate(failed),
                None => self.close_without_asking(context, &closing),
            }
        }
    }

    pub(super) fn cancel_saving(&mut self) {
        self.save_queue = SaveQueue::default();
    }

    pub(super) fn close_tabs(&mut self, closing: Closing) {
        let is_saving = |id: &TabId| {
            self.workspace
                .tabs
                .get(id)
                .is_some_and(|tab| tab.is_saving())
        };
        if self.unsaved_among(&closing.tabs).iter().all(is_saving) {
            self.save_queue.then = Some(closing);
        } else {
            self.dialog = Some(Dialog::Unsaved(closing));
        }
    }

    pub(super) fn answer_unsaved(
        &mut self,
        context: &Context,
        closing: Closing,
        answer: unsaved::Answer,
    ) {
        match answer {
            unsaved::Answer::Save => {
                self.save_tabs(self.unsaved_among(&closing.tabs));
                self.save_queue.then = Some(closing);
            }
            unsaved::Answer::Discard => self.close_without_asking(context, &closing),
        }
    }

    fn close_without_asking(&mut self, context: &Context, closing: &Closing) {
        if closing.quits {
            self.record_layout();
            self.session_file.flush(&self.session);
            self.settings_file.flush(&self.settings);
            self.workspace.services.writing.take().map(Job::wait);
            self.is_quitting = true;
            context.send_viewport_cmd(ViewportCommand::Close);
        }
        closing.tabs.iter().for_each(|&id| self.workspace.close(id));
    }
}
