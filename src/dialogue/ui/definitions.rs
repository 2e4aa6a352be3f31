//! The table of everything that a file declares besides nodes. String constants, a game's labels, are edited here.

use egui::{Frame, ScrollArea, Ui};

use super::DialogueEditor;
use crate::dialogue::Change;
use crate::dialogue::condition::Value;
use crate::dialogue::outline::{Definition, DefinitionKind};
use crate::tr;
use crate::widgets::editor::Host;
use crate::widgets::property::{self, Lines};
use crate::widgets::theme::ROW_HEIGHT;
use crate::widgets::{controls, icons};

fn summary(kind: &DefinitionKind) -> String {
    match kind {
        DefinitionKind::Constant { value, .. } => value.to_string(),
        DefinitionKind::Variable { type_name, value: Some(value) } => format!("{type_name} = {value}"),
        DefinitionKind::Variable { type_name, value: None } => type_name.clone(),
        DefinitionKind::Branch(branch) => {
            branch.cases.iter().map(|case| format!("{}: {}", case.name, case.text)).collect::<Vec<_>>().join(" · ")
        }
        DefinitionKind::Enum(variants) => variants.join(", "),
        DefinitionKind::Function(_) | DefinitionKind::Event(_) | DefinitionKind::Timeline(_) => String::new(),
    }
}

fn kind_name(kind: &DefinitionKind) -> String {
    tr!(match kind {
        DefinitionKind::Constant { .. } => "dialogue-kind-constant",
        DefinitionKind::Variable { .. } => "dialogue-kind-variable",
        DefinitionKind::Branch(_) => "dialogue-kind-branch",
        DefinitionKind::Enum(_) => "dialogue-kind-enum",
        DefinitionKind::Function(_) => "dialogue-kind-function",
        DefinitionKind::Event(_) => "dialogue-kind-event",
        DefinitionKind::Timeline(_) => "dialogue-kind-timeline",
    })
}

impl DialogueEditor {
    pub(super) fn definitions_ui(&mut self, ui: &mut Ui, host: &mut Host) {
        if self.outline.definitions.is_empty() {
            return controls::empty_state(ui, icons::ICON_TABLE_ROWS.codepoint, &tr!("dialogue-no-definitions"));
        }
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            Frame::new().inner_margin(12).show(ui, |ui| {
                for definition in self.outline.definitions.clone() {
                    // Rows differ in height, so one that is out of view stands in with the height that it last had.
                    let id = ui.scope_id().with(definition.id);
                    let height = ui.data(|data| data.get_temp(id.with("height"))).unwrap_or(ROW_HEIGHT);
                    let (top, view) = (ui.cursor().top(), ui.clip_rect().expand(2.0 * ROW_HEIGHT));
                    if (top + height < view.top() || top > view.bottom()) && !ui.memory(|memory| memory.has_focus(id)) {
                        ui.add_space(height);
                        continue;
                    }
                    ui.horizontal_top(|ui| self.definition_ui(ui, id, &definition, host));
                    let height = ui.cursor().top() - top;
                    ui.data_mut(|data| data.insert_temp(id.with("height"), height));
                }
            });
        });
    }

    fn definition_ui(&mut self, ui: &mut Ui, id: egui::Id, definition: &Definition, host: &mut Host) {
        let cell = |ui: &mut Ui, width: f32, text: egui::RichText| {
            let size = egui::vec2(width, ROW_HEIGHT);
            let content = |ui: &mut Ui| {
                ui.set_min_size(size);
                ui.add(egui::Label::new(text).truncate()).id
            };
            ui.allocate_ui_with_layout(size, egui::Layout::left_to_right(egui::Align::Center), content).inner
        };
        cell(ui, 56.0, egui::RichText::new(kind_name(&definition.kind)).small().weak());
        let label = cell(ui, ui.available_width() * 0.36, egui::RichText::new(&definition.name).monospace());
        if let DefinitionKind::Constant { value: Value::Text(text), .. } = &definition.kind {
            let (response, action) = property::text_field(ui, id, text, Lines::Many);
            response.labelled_by(label);
            self.perform(action, host, |text| Change::SetConstant { constant: definition.id, text });
        } else {
            cell(ui, ui.available_width(), summary(&definition.kind).into());
        }
    }
}
