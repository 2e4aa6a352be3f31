//! Moves the keyboard from panel to panel, since Tab alone takes a hundred presses to cross the
//! window.

use egui::{FocusDirection, Rect, Ui};

use crate::widgets::controls::focused_control;

/// In the order of their turns.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Region {
    Menus,
    Files,
    Documents,
    Preview,
    Inspector,
    Bottom,
}

#[derive(Default)]
pub struct PanelFocus {
    /// The regions drawn so far in this frame.
    shown: Vec<(Region, Rect)>,
    /// The last that was entered or had the focus.
    current: Option<Region>,
    wanted: Option<Region>,
}

impl PanelFocus {
    pub(crate) fn begin_frame(&mut self, ui: &Ui) {
        let holder = focused_control(ui).and_then(|control| {
            self.shown
                .iter()
                .find(|(_, rect)| rect.contains(control.rect.center()))
        });
        self.current = holder.map(|(region, _)| *region).or(self.current);
        self.shown.clear();
    }

    /// Just before the region is drawn into the rest of `ui`.
    pub fn enter(&mut self, ui: &Ui, region: Region) {
        self.shown.push((region, ui.available_rect_before_wrap()));
        if self.wanted.take_if(|wanted| *wanted == region).is_some() {
            self.current = Some(region);
            ui.memory_mut(|memory| {
                memory.stop_text_input();
                memory.move_focus(FocusDirection::Next);
            });
        }
    }

    pub fn advance(&mut self) {
        let regions = || self.shown.iter().map(|(region, _)| *region);
        self.wanted = regions()
            .filter(|region| Some(*region) > self.current)
            .min()
            .or(regions().min());
    }
}
