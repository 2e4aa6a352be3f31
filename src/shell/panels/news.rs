//! Decides when the bottom panel opens and closes by itself: when it has something to say, and the user is not
//! in the middle of anything that it would move.

use egui::{Context, Event};

use crate::document::Severity;
use crate::shell::open_document::OpenDocument;
use crate::shell::session::BottomPage;
use crate::shell::tab::TabId;
use crate::shell::workspace::Workspace;

/// Longer than the gaps between the keys of a word, or the clicks of a stroke.
const PAUSE_SECONDS: f64 = 1.5;
/// Longer than the thought between two lines of code, or the panel would come and go with each.
const PAUSE_BEFORE_CLOSING_SECONDS: f64 = 5.0;

#[derive(Default)]
pub struct News {
    tab: Option<TabId>,
    page: Option<BottomPage>,
    /// When the user last did anything, if they have begun to work in this tab.
    active_at_seconds: Option<f64>,
}

impl News {
    /// Once a frame. Gives the page to open.
    pub fn update(&mut self, context: &Context, workspace: &Workspace) -> Option<BottomPage> {
        let front = workspace.services.active_tab;
        // A click in the other half of a split changes the tab, and is the start of a gesture too.
        if std::mem::replace(&mut self.tab, front) != front && workspace.dock.visible().len() == 1 {
            self.active_at_seconds = None;
            self.page = workspace.active_document().and_then(page_with_news);
            return self.page;
        }
        // The console stays while its tab is in front, since the user may be typing in it.
        let is_console = self.page == Some(BottomPage::Console);
        let Some(open) = workspace.active_document().filter(|_| !is_console) else {
            return self.page;
        };
        let (now, is_held, has_pressed, has_stirred) = context.input(|input| {
            (
                input.time,
                input.pointer.any_down() || !input.keys_down.is_empty(),
                input.raw.events.iter().any(is_work),
                !input.raw.events.is_empty(),
            )
        });
        let is_mid_gesture = is_held || open.editor.document().is_mid_gesture();
        // What the checks say is out of date while they run.
        let is_unsettled = has_stirred || is_mid_gesture || open.is_busy();
        if context.memory(|memory| memory.top_modal_layer().is_some()) {
            // The moment after a dialog is the best for the panel to move, as no aim is taken yet.
            self.active_at_seconds = None;
        } else if has_pressed || is_unsettled && self.active_at_seconds.is_some() {
            self.active_at_seconds = Some(now);
        }
        let page = page_with_news(open);
        if page == self.page {
            return page;
        }
        let pause = match page {
            Some(_) => PAUSE_SECONDS,
            None => PAUSE_BEFORE_CLOSING_SECONDS,
        };
        let seconds_left = self.active_at_seconds.map_or(0.0, |at| at + pause - now);
        if seconds_left > 0.0 {
            context.request_repaint_after_secs(seconds_left as f32);
        } else if !is_mid_gesture {
            self.page = page;
        }
        self.page
    }
}

fn is_work(event: &Event) -> bool {
    matches!(
        event,
        Event::Key { pressed: true, .. }
            | Event::PointerButton { pressed: true, .. }
            | Event::Text(_)
            | Event::Ime(_)
            | Event::MouseWheel { .. }
    )
}

fn page_with_news(open: &OpenDocument) -> Option<BottomPage> {
    if open.count(Severity::Error) + open.count(Severity::Warning) > 0 {
        Some(BottomPage::Problems)
    } else {
        (open.editor.console_lines() > 0).then_some(BottomPage::Console)
    }
}
