//! A first start of Trowel, for the jobs that the manual has in several languages.

use egui::Rect;
use egui_kittest::kittest::Queryable;
use trowel::i18n::Language;
use trowel::tr;

use super::pictures::take_cropped;
use crate::support::{Scratch, Window};

/// Labels are given by their Fluent keys.
pub struct FirstJob {
    pub window: Window,
    pub scratch: Scratch,
    language: Language,
}

impl FirstJob {
    /// A process has one language, so a test in any but English must be `confined`.
    pub fn begin(language: Language) -> Self {
        let scratch = Scratch::default();
        let settings = format!(r#"{{"version": 1, "language": "{}"}}"#, language.tag());
        scratch.write("state/settings.json", settings);
        Self {
            window: Window::with_state_in(&scratch.path("state"), &[]),
            scratch,
            language,
        }
    }

    /// Opens a menu of the menu bar and clicks a command in it.
    pub fn choose(&mut self, menu: &str, command: &str) {
        for label in [tr!(menu), tr!(command)] {
            // A panel or the welcome page may have a widget of the same name further down.
            let named = self.window.harness.query_all_by_label(&label);
            let areas = named.map(|node| node.rect());
            let highest = areas.min_by(|a, b| a.top().total_cmp(&b.top()));
            self.window.click_at(highest.unwrap().center());
        }
        self.window.settle();
    }

    /// Scrolls to the widget with this name first, if it is out of sight.
    pub fn click(&mut self, label: &str) {
        self.window.node(label).scroll_to_me();
        self.window.frames(30);
        self.window.click(label);
    }

    pub fn enter(&mut self, text: &str) {
        self.window.type_text(text);
        self.window.press("Enter");
    }

    /// Takes the name that a file dialog offers.
    pub fn accept_name(&mut self) {
        self.window.settle();
        self.window.press("Enter");
        self.window.settle();
    }

    pub fn take_picture(&mut self, name: &str, area: Rect) {
        let name = match self.language {
            Language::English => name.to_owned(),
            other => format!("{}/{name}", other.tag()),
        };
        take_cropped(&mut self.window, &name, area);
    }
}
