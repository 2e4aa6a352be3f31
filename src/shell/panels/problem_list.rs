//! A list of problems, for one document or the whole project. The row last clicked shows all of its
//! message.

use egui::{Align, Frame, Layout, ScrollArea, Ui, vec2};

use crate::document::Problem;
use crate::tr;
use crate::widgets::controls::{self, ListRow};
use crate::widgets::theme::{ROW_HEIGHT, Theme};

pub struct Row<'a> {
    pub problem: &'a Problem,
    /// In a list of many files. A fix is made by the file's editor, so such a row offers none.
    pub file: Option<String>,
}

pub struct Click {
    pub index: usize,
    pub is_on_fix: bool,
}

impl Row<'_> {
    fn text(&self) -> String {
        self.file.as_ref().map_or_else(
            || self.problem.to_string(),
            |file| format!("{file}: {}", self.problem),
        )
    }

    fn show(&self, ui: &mut Ui, index: usize, is_open: bool) -> Option<Click> {
        let text = self.text();
        let fix = self.problem.fix.as_ref().filter(|_| self.file.is_none());
        let row = ListRow {
            label: &controls::with_quotes(&text).replace('\n', " "),
            icon: Some(Theme::of(ui).severity(self.problem.severity)),
            detail: if fix.is_some() { "" } else { self.problem.code },
            is_selected: is_open,
            ..ListRow::default()
        };
        let content = |ui: &mut Ui| {
            ui.spacing_mut().button_padding.y = 2.0;
            ui.spacing_mut().interact_size.y = 20.0;
            let is_on_fix = fix.is_some_and(|fix| ui.button(fix).clicked());
            (
                is_on_fix,
                if is_open {
                    row.show_wrapped(ui)
                } else {
                    row.show(ui)
                },
            )
        };
        let size = vec2(ui.available_width(), ROW_HEIGHT);
        let (is_on_fix, response) = ui
            .allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), content)
            .inner;
        response.context_menu(|ui| {
            if ui.button(tr!("copy-message")).clicked() {
                ui.copy_text(text);
            }
        });
        (is_on_fix || response.clicked()).then_some(Click { index, is_on_fix })
    }
}

pub fn show<'a>(
    ui: &mut Ui,
    name: &str,
    count: usize,
    row: impl Fn(usize) -> Row<'a>,
) -> Option<Click> {
    let id = ui.scope_id().with(name);
    // The open row is remembered with its text, since the next check may put another problem in its
    // place.
    let opened = ui.data(|data| data.get_temp::<(usize, String)>(id));
    let open = opened
        .filter(|(index, text)| *index < count && row(*index).text() == *text)
        .map(|(index, _)| index);
    let mut click = None;
    let mut row_ui = |ui: &mut Ui, index: usize| {
        click = row(index)
            .show(ui, index, open == Some(index))
            .or(click.take());
    };
    Frame::new().inner_margin(4).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        ScrollArea::vertical()
            .id_salt(name)
            .auto_shrink(false)
            .min_scrolled_height(0.0)
            .show(ui, |ui| {
                controls::visible_rows(ui, open.unwrap_or(count), &mut row_ui);
                if let Some(open) = open {
                    row_ui(ui, open);
                    controls::visible_rows(ui, count - open - 1, |ui, after| {
                        row_ui(ui, open + 1 + after);
                    });
                }
            });
    });
    if let Some(Click {
        index,
        is_on_fix: false,
    }) = click
    {
        ui.data_mut(|data| data.insert_temp(id, (index, row(index).text())));
        ui.request_repaint();
    }
    click
}
