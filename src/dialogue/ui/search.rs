//! The list beside the graph: whatever holds a text, or every use of a name.

use std::collections::HashSet;
use std::sync::{Arc, LazyLock};

use egui::{Key, RichText, ScrollArea, TextEdit, Ui, vec2};

use super::form::{self, Form};
use super::{DialogueEditor, Selection, View, definitions};
use crate::dialogue::Change;
use crate::dialogue::board::card::Card;
use crate::dialogue::file::printer::Printed;
use crate::dialogue::model::names::Names;
use crate::dialogue::model::outline::Outline;
use crate::dialogue::model::symbols::{Symbol, Use, as_name};
use crate::document::ObjectId;
use crate::document::job::Derived;
use crate::tr;
use crate::widgets::controls::ListRow;
use crate::widgets::editor::Host;
use crate::widgets::icons;
use crate::widgets::theme::{ROW_HEIGHT, Theme};

#[derive(Default)]
pub(super) struct Search {
    pub is_shown: bool,
    wants_focus: bool,
    text: String,
    /// Looked up in place of `text`.
    symbol: Option<Symbol>,
    results: Derived<Results>,
    current: Option<usize>,
}

#[derive(Default)]
struct Results {
    /// Each with what it reads and the name of its declaration.
    hits: Vec<(Use, String, String)>,
    nodes: HashSet<ObjectId>,
}

fn find(outline: &Outline, text: &str, symbol: Option<&Symbol>) -> Results {
    let (uses, text) = (
        symbol.map(|symbol| symbol.uses(outline)),
        text.trim().to_lowercase(),
    );
    let uses: Option<HashSet<ObjectId>> =
        uses.map(|uses| uses.into_iter().map(|own| own.element).collect());
    let is_hit = |id: ObjectId, reads: &str| {
        uses.as_ref().map_or_else(
            || !text.is_empty() && reads.to_lowercase().contains(&text),
            |uses| uses.contains(&id),
        )
    };
    let mut results = Results::default();
    for own in outline
        .definitions
        .iter()
        .filter(|own| is_hit(own.id, &Printed::definition(own).text))
    {
        let kind = tr!(&format!(
            "dialogue-kind-{}",
            definitions::table_of(&own.kind)
        ));
        results.hits.push((
            Use {
                declaration: own.id,
                element: own.id,
            },
            own.name.clone(),
            kind,
        ));
    }
    for node in &outline.nodes {
        let (card, mut seen) = (Card::new(node), HashSet::new());
        let rows = card
            .rows
            .iter()
            .filter(|row| row.id != node.id || uses.is_some())
            .map(|row| (row.id, &row.text, row.note.as_deref()));
        for (element, reads, note) in uses
            .is_none()
            .then_some((node.id, &node.name, None))
            .into_iter()
            .chain(rows)
        {
            if (is_hit(element, reads) || note.is_some_and(|note| is_hit(element, note)))
                && seen.insert(element)
            {
                results.hits.push((
                    Use {
                        declaration: node.id,
                        element,
                    },
                    reads.replace('\n', " "),
                    node.name.clone(),
                ));
                results.nodes.insert(node.id);
            }
        }
    }
    results
}

impl Search {
    pub fn open(&mut self) {
        (self.is_shown, self.wants_focus, self.symbol) = (true, true, None);
        self.results.invalidate();
    }

    pub fn look_up(&mut self, symbol: Symbol) {
        (self.is_shown, self.symbol, self.current) = (true, Some(symbol), None);
        self.results.invalidate();
    }

    pub fn is_busy(&self) -> bool {
        self.is_shown && self.results.is_working()
    }

    fn results(&self) -> &Results {
        static NONE: LazyLock<Results> = LazyLock::new(Results::default);
        self.results
            .latest()
            .and_then(Result::ok)
            .filter(|_| self.is_shown)
            .unwrap_or(&NONE)
    }

    pub fn nodes(&self) -> &HashSet<ObjectId> {
        &self.results().nodes
    }

    pub fn update(&mut self, outline: &Arc<Outline>, version: u64, host: &Host) {
        if self.is_shown {
            self.results.update(version, host.waker, || {
                let (outline, text, symbol) =
                    (outline.clone(), self.text.clone(), self.symbol.clone());
                move || find(&outline, &text, symbol.as_ref())
            });
        }
    }
}

impl DialogueEditor {
    pub(super) fn rename(&mut self, symbol: Symbol, name: String, host: &mut Host) {
        let name = as_name(&name, &symbol.kind);
        if self.change(
            &Change::RenameSymbol(symbol.clone(), name.clone()),
            None,
            host,
        ) {
            self.preview.playthrough.rename(&symbol, &name);
            self.preview.follow(&self.outline, self.is_source());
            self.search
                .symbol
                .iter_mut()
                .filter(|own| **own == symbol)
                .for_each(|looked_up| looked_up.name.clone_from(&name));
        }
    }

    /// Shows a node, a row or a definition in whichever view has it.
    pub(super) fn show_place(
        &mut self,
        Use {
            declaration,
            element,
        }: Use,
    ) {
        if self.outline.definition(declaration).is_some() {
            (self.view, self.wanted_definition) =
                (Some(View::Definitions), Some((declaration, false)));
        } else {
            let selection = Selection::of_row(declaration, element);
            self.view = Some(View::Graph);
            self.select(Some(selection));
            self.graph.bring_into_view(selection, true);
        }
    }

    pub(super) fn search_ui(&mut self, ui: &mut Ui, host: &mut Host) {
        ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
        let step = ui.horizontal_top(|ui| {
            let step = form::cell(ui, form::room(ui, 1), |ui| self.query_ui(ui, host));
            self.search.is_shown &= !form::button(ui, icons::ICON_CLOSE, "dialogue-search-close");
            step
        });
        self.search.update(&self.outline, self.version, host);
        let (hits, current) = (&self.search.results().hits, self.search.current);
        let count = match &self.search.symbol {
            Some(_) => tr!("dialogue-search-uses", count = hits.len()),
            None => tr!("dialogue-search-count", count = hits.len()),
        };
        ui.label(RichText::new(count).small().color(Theme::of(ui).text_weak));
        let next = |step: isize| {
            current.map_or(0, |at| {
                (at as isize + step).rem_euclid(hits.len() as isize) as usize
            })
        };
        let mut chosen = step.inner.filter(|_| !hits.is_empty()).map(next);
        ui.spacing_mut().item_spacing.y = 0.0;
        ScrollArea::vertical().auto_shrink(false).show_rows(
            ui,
            ROW_HEIGHT,
            hits.len(),
            |ui, range| {
                for ((_, label, detail), index) in hits[range.clone()].iter().zip(range) {
                    let row = ListRow {
                        label,
                        detail,
                        is_selected: current == Some(index),
                        ..ListRow::default()
                    };
                    chosen = chosen.or(row.show(ui).clicked().then_some(index));
                }
            },
        );
        if let Some(place) = chosen.map(|index| hits[index].0) {
            self.search.current = chosen;
            self.show_place(place);
        }
    }

    /// Returns how many hits to go on by.
    fn query_ui(&mut self, ui: &mut Ui, host: &mut Host) -> Option<isize> {
        if let Some(symbol) = self.search.symbol.clone() {
            let outline = self.outline.clone();
            let names = Names::of(&outline);
            let mut form = Form::new(&names, &self.dialogue);
            form.symbol(
                ui,
                form::unseen_label(ui, &tr!("dialogue-search-rename")),
                symbol,
            );
            self.submit(form, host, |_| {});
            return None;
        }
        let (search, hint) = (&mut self.search, tr!("dialogue-search-hint"));
        let id = ui.scope_id().with("query");
        if std::mem::take(&mut search.wants_focus) {
            super::typing::focus(ui, id, &search.text, true);
        }
        let field = TextEdit::singleline(&mut search.text)
            .id(id)
            .hint_text(&hint)
            .margin(vec2(8.0, 4.0))
            .return_key(None);
        let response = ui.add(field.desired_width(ui.available_width()));
        ui.ctx()
            .accesskit_node_builder(id, |node| node.set_label(hint));
        if response.changed() {
            search.current = None;
            search.results.invalidate();
        }
        search.is_shown &=
            !(response.lost_focus() && ui.input(|input| input.key_pressed(Key::Escape)));
        ui.input(|input| {
            input
                .key_pressed(Key::Enter)
                .then_some(if input.modifiers.shift { -1 } else { 1 })
        })
        .filter(|_| response.has_focus())
    }
}
