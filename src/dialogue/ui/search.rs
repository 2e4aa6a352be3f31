//! The list beside the graph: whatever holds a text, or every use of a name.

use egui::{Key, RichText, ScrollArea, TextEdit, Ui, vec2};

use super::form::{self, Form};
use crate::dialogue::Direction;
use crate::dialogue::editing::finding::{self, Found, Query};
use crate::dialogue::editing::{Attention, DialogueState};
use crate::dialogue::model::names::Names;
use crate::dialogue::model::symbols::Symbol;
use crate::document::job::{Derived, Waker};
use crate::tr;
use crate::widgets::controls::ListRow;
use crate::widgets::icons;
use crate::widgets::theme::{ROW_HEIGHT, Theme};

#[derive(Default)]
pub(super) struct SearchPanel {
    is_shown: bool,
    wants_focus: bool,
    text: String,
    /// While there is one, its uses are listed and `text` is ignored.
    symbol: Option<Symbol>,
    found: Derived<Found>,
    /// The index of the hit that was last gone to.
    current: Option<usize>,
}

impl SearchPanel {
    pub(crate) fn is_shown(&self) -> bool {
        self.is_shown
    }

    pub fn is_busy(&self) -> bool {
        self.is_shown && self.found.is_working()
    }

    pub fn open(&mut self) {
        self.is_shown = true;
        self.wants_focus = true;
        self.symbol = None;
        self.found.invalidate();
    }

    /// Returns whether it was shown.
    pub fn close(&mut self) -> bool {
        std::mem::take(&mut self.is_shown)
    }

    pub(crate) fn attend(&mut self, attention: &mut Attention) {
        if let Some(symbol) = attention.uses.take() {
            self.is_shown = true;
            self.symbol = Some(symbol);
            self.current = None;
            self.found.invalidate();
        }
        if let Some((renamed, name)) = attention.renamed.take()
            && let Some(symbol) = &mut self.symbol
            && *symbol == renamed
        {
            symbol.name = name;
        }
    }

    fn latest(&self) -> Option<&Found> {
        self.found.latest()?.ok().filter(|_| self.is_shown)
    }

    pub fn update(&mut self, state: &mut DialogueState, waker: &Waker) {
        // A rename must be known before the search runs again, or it would look for the old name.
        self.attend(&mut state.attention);
        if self.is_shown {
            self.found.update(state.version(), waker, || {
                let outline = state.outline().clone();
                let query = match &self.symbol {
                    Some(symbol) => Query::Uses(symbol.clone()),
                    None => Query::Text(self.text.clone()),
                };
                move || finding::find(&outline, &query)
            });
        }
        state.found = self
            .latest()
            .map(|found| found.nodes.clone())
            .unwrap_or_default();
    }

    pub fn show(&mut self, ui: &mut Ui, state: &mut DialogueState, waker: &Waker) {
        ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
        let mut step = None;
        ui.horizontal_top(|ui| {
            form::cell(ui, form::room(ui, 1), |ui| match self.symbol.clone() {
                Some(symbol) => symbol_ui(ui, symbol, state),
                None => step = self.text_ui(ui),
            });
            if form::button(ui, icons::ICON_CLOSE, "dialogue-search-close") {
                self.is_shown = false;
            }
        });
        self.update(state, waker);
        let hits = self.latest().map_or(&[][..], |found| &found.hits);
        let count = match &self.symbol {
            Some(_) => tr!("dialogue-search-uses", count = hits.len()),
            None => tr!("dialogue-search-count", count = hits.len()),
        };
        ui.label(RichText::new(count).small().color(Theme::of(ui).text_weak));
        let mut chosen = step
            .filter(|_| !hits.is_empty())
            .map(|step| match (self.current, step) {
                (None, _) => 0,
                (Some(at), Direction::Up) => (at + hits.len() - 1) % hits.len(),
                (Some(at), Direction::Down) => (at + 1) % hits.len(),
            });
        ui.spacing_mut().item_spacing.y = 0.0;
        ScrollArea::vertical().auto_shrink(false).show_rows(
            ui,
            ROW_HEIGHT,
            hits.len(),
            |ui, range| {
                for index in range {
                    let row = ListRow {
                        label: &hits[index].text,
                        detail: &hits[index].owner,
                        is_selected: self.current == Some(index),
                        ..ListRow::default()
                    };
                    if row.show(ui).clicked() {
                        chosen = Some(index);
                    }
                }
            },
        );
        if let Some(index) = chosen {
            state.show_place(hits[index].place);
            self.current = chosen;
        }
    }

    /// Returns which way to step through the hits, if Enter was pressed.
    fn text_ui(&mut self, ui: &mut Ui) -> Option<Direction> {
        let hint = tr!("dialogue-search-hint");
        let id = ui.scope_id().with("query");
        if std::mem::take(&mut self.wants_focus) {
            form::focus(ui, id, &self.text, true);
        }
        let field = TextEdit::singleline(&mut self.text)
            .id(id)
            .hint_text(&hint)
            .margin(vec2(8.0, 4.0))
            .return_key(None);
        let response = ui.add(field.desired_width(ui.available_width()));
        ui.ctx()
            .accesskit_node_builder(id, |node| node.set_label(hint));
        if response.changed() {
            self.current = None;
            self.found.invalidate();
        }
        if response.lost_focus() && ui.input(|input| input.key_pressed(Key::Escape)) {
            self.is_shown = false;
        }
        let is_entered = response.has_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        let is_backward = ui.input(|input| input.modifiers.shift);
        is_entered.then_some(if is_backward {
            Direction::Up
        } else {
            Direction::Down
        })
    }
}

/// The name whose uses are listed, in a field that renames it.
fn symbol_ui(ui: &mut Ui, symbol: Symbol, state: &mut DialogueState) {
    let outline = state.outline().clone();
    let names = Names::of(&outline);
    let mut form = Form::new(&names, state.is_source());
    form.symbol(
        ui,
        form::unseen_label(ui, &tr!("dialogue-search-rename")),
        symbol,
    );
    form.submit(state);
}
