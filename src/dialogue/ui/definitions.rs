//! The tables of everything that a file declares besides nodes, one for each kind.

use egui::{Frame, Margin, RichText, ScrollArea, Ui};

use super::DialogueEditor;
use super::form::{self, Form};
use crate::dialogue::Change;
use crate::dialogue::model::condition::Value;
use crate::dialogue::model::names::Names;
use crate::dialogue::model::outline::{
    Branch, Case, Definition, DefinitionKind, Event, Function, TimelineStep,
};
use crate::document::ObjectId;
use crate::tr;
use crate::widgets::editor::Host;
use crate::widgets::theme::{self, RADIUS, ROW_HEIGHT, Theme};
use crate::widgets::{fonts, icons};

const MAX_WIDTH: f32 = 860.0;
/// The ends of the Fluent keys of each table's title, hint and button.
const TABLES: [&str; 7] = [
    "variable", "constant", "enum", "branch", "function", "event", "timeline",
];

pub(super) fn table_of(kind: &DefinitionKind) -> &'static str {
    match kind {
        DefinitionKind::Constant { .. } => "constant",
        DefinitionKind::Variable { .. } => "variable",
        DefinitionKind::Branch(_) => "branch",
        DefinitionKind::Enum(_) => "enum",
        DefinitionKind::Function(_) => "function",
        DefinitionKind::Event(_) => "event",
        DefinitionKind::Timeline(_) => "timeline",
    }
}

fn new_definition(table: &str, form: &mut Form) -> Definition {
    let (stem, kind) = match table {
        "variable" => (
            "flag",
            DefinitionKind::Variable {
                type_name: "Boolean".into(),
                value: Some(Value::Bool(false)),
            },
        ),
        "constant" => (
            "LABEL",
            DefinitionKind::Constant {
                type_name: "String".into(),
                value: Value::Text(String::new()),
                is_public: true,
            },
        ),
        "enum" => (
            "Kind",
            DefinitionKind::Enum(vec!["first".into(), "second".into()]),
        ),
        "branch" => {
            let cases = vec![Case {
                name: form.any_variable("Boolean", "flag"),
                ..Case::default()
            }];
            (
                "phrase",
                DefinitionKind::Branch(Branch {
                    selector: None,
                    cases,
                }),
            )
        }
        "function" => (
            "do_something",
            DefinitionKind::Function(Function::default()),
        ),
        "event" => (
            "Event",
            DefinitionKind::Event(Event {
                actions: vec![form.any_action()],
                ..Event::default()
            }),
        ),
        _ => (
            "Timeline",
            DefinitionKind::Timeline(vec![TimelineStep::Wait { seconds: 1.0 }]),
        ),
    };
    Definition::new(form.unused_name(stem), kind)
}

impl DialogueEditor {
    pub(super) fn definitions_ui(&mut self, ui: &mut Ui, host: &mut Host) {
        let outline = self.outline.clone();
        let (names, wanted) = (Names::of(&outline), self.wanted_definition.take());
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            Frame::new().inner_margin(12).show(ui, |ui| {
                ui.set_max_width(ui.available_width().min(MAX_WIDTH));
                ui.spacing_mut().item_spacing = egui::vec2(4.0, 4.0);
                for table in TABLES {
                    self.table_heading_ui(ui, table, &names, host);
                    for definition in outline
                        .definitions
                        .iter()
                        .filter(|own| table_of(&own.kind) == table)
                    {
                        self.definition_row_ui(ui, definition, &names, wanted, host);
                    }
                    ui.add_space(12.0);
                }
            });
        });
    }

    fn table_heading_ui(&mut self, ui: &mut Ui, table: &str, names: &Names, host: &mut Host) {
        let is_added = ui.horizontal(|ui| {
            let theme = Theme::of(ui);
            ui.label(
                RichText::new(tr!(&format!("dialogue-table-{table}")))
                    .font(fonts::strong(13.0))
                    .color(theme.text_strong),
            );
            let is_added =
                form::button(ui, icons::ICON_ADD, &format!("dialogue-table-add-{table}"));
            ui.add(
                egui::Label::new(
                    RichText::new(tr!(&format!("dialogue-table-hint-{table}")))
                        .small()
                        .color(theme.text_weak),
                )
                .truncate(),
            );
            is_added
        });
        if is_added.inner {
            let mut form = Form::new(names, &self.dialogue);
            let definition = new_definition(table, &mut form);
            let symbol = definition.symbol();
            form.revision.definitions.push(definition);
            self.change(&Change::Revise(form.revision), None, host);
            self.wanted_definition = self
                .outline
                .definitions
                .iter()
                .find(|own| own.symbol() == symbol)
                .map(|own| (own.id, true));
        }
    }

    /// `wanted` is the definition to scroll to, and whether to begin typing its name.
    fn definition_row_ui(
        &mut self,
        ui: &mut Ui,
        definition: &Definition,
        names: &Names,
        wanted: Option<(ObjectId, bool)>,
        host: &mut Host,
    ) {
        // Rows differ in height, so one that is out of view stands in with the height that it last
        // had.
        let (top, view) = (ui.cursor().top(), ui.clip_rect().expand(4.0 * ROW_HEIGHT));
        let height = self
            .definition_heights
            .get(&definition.id)
            .copied()
            .unwrap_or(ROW_HEIGHT + 12.0);
        let is_to_be_measured =
            wanted.is_some() && !self.definition_heights.contains_key(&definition.id);
        let wanted = wanted.filter(|(id, _)| *id == definition.id);
        if (top + height < view.top() || top > view.bottom())
            && wanted.is_none()
            && !is_to_be_measured
        {
            return ui.add_space(height);
        }
        let (mut form, mut copy) = (Form::new(names, &self.dialogue), definition.clone());
        let is_marked = self.marked_definition == Some(definition.id);
        let border = if is_marked {
            theme::accent(ui)
        } else {
            Theme::of(ui).border
        };
        let frame = Frame::new()
            .fill(Theme::of(ui).panel)
            .stroke((1.0, border))
            .corner_radius(RADIUS)
            .inner_margin(Margin::same(3));
        let row = |ui: &mut Ui| {
            let width = (ui.available_width() * 0.3).clamp(120.0, 240.0);
            form::cell(ui, width, |ui| {
                let label =
                    form::unseen_label(ui, &tr!("dialogue-table-name", name = &definition.name));
                let field = form.symbol(ui, label, definition.symbol());
                if wanted.is_some_and(|(_, is_new)| is_new) {
                    super::typing::focus(ui, field, &definition.name, true);
                }
            });
            form::cell(ui, form::room(ui, 1), |ui| {
                form.definition(ui, form::unseen_label(ui, &definition.name), &mut copy)
            });
            form::button(ui, icons::ICON_DELETE, "dialogue-delete")
        };
        let builder = egui::UiBuilder::new().scope_id(ui.scope_id().with(definition.id));
        let shown = ui.scope_builder(builder, |ui| {
            frame.show(ui, |ui| ui.horizontal_top(row).inner).inner
        });
        self.definition_heights
            .insert(definition.id, ui.cursor().top() - top);
        if wanted.is_some() {
            shown.response.scroll_to_me(None);
            self.marked_definition = Some(definition.id);
        }
        if shown.inner {
            self.change(&Change::RemoveAll(vec![definition.id]), None, host);
        }
        self.submit(form, host, |revision| revision.definitions.push(copy));
    }
}
