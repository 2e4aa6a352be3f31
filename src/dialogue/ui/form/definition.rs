//! The fields of everything that a file declares besides nodes.

use egui::{Id, TextStyle, TextWrapMode, Ui, WidgetText};

use super::picker::Picker;
use super::{Form, cell, room, unseen_label};
use crate::dialogue::editing::Candidate;
use crate::dialogue::model::condition::Value;
use crate::dialogue::model::outline::{
    Branch, Case, Definition, DefinitionKind, Event, Function, numbered,
};
use crate::dialogue::model::symbols::{Kind, Symbol};
use crate::dialogue::model::wording::Wording;
use crate::tr;
use crate::widgets::property;

const TYPE_WIDTH: f32 = 96.0;

fn checkbox_width(ui: &Ui, name: &str) -> f32 {
    let name = WidgetText::from(name).into_galley(
        ui,
        Some(TextWrapMode::Extend),
        f32::MAX,
        TextStyle::Body,
    );
    ui.spacing().icon_width + ui.spacing().icon_spacing + name.size().x.ceil()
}

impl Form<'_> {
    /// The fields for all of a definition but its name. `label` names the field of its value.
    pub fn definition(&mut self, ui: &mut Ui, label: Id, definition: &mut Definition) {
        match &mut definition.kind {
            DefinitionKind::Variable { type_name, value } => {
                let mut shown = value
                    .clone()
                    .unwrap_or_else(|| self.names.default_of(type_name));
                if ui
                    .horizontal_top(|ui| self.typed_value(ui, label, type_name, &mut shown, 0.0))
                    .inner
                {
                    *value = Some(shown);
                }
            }
            DefinitionKind::Constant {
                type_name,
                value,
                is_public,
            } => {
                ui.horizontal_top(|ui| {
                    let name = tr!("dialogue-form-public");
                    let spare = checkbox_width(ui, &name) + ui.spacing().item_spacing.x;
                    self.typed_value(ui, label, type_name, value, spare);
                    let public = ui.checkbox(is_public, name);
                    if public
                        .on_hover_text(tr!("dialogue-form-public-hint"))
                        .changed()
                    {
                        self.changed();
                    }
                });
            }
            DefinitionKind::Enum(variants) => {
                let kind = Kind::Variant(definition.name.clone());
                self.list(ui, variants, |form, ui, name| {
                    form.symbol(
                        ui,
                        unseen_label(ui, &tr!("dialogue-form-variant")),
                        Symbol {
                            kind: kind.clone(),
                            name: name.clone(),
                        },
                    );
                });
                if self.add_button(ui, "dialogue-form-variant") {
                    variants.push(numbered("variant", &|name| {
                        variants.iter().any(|variant| variant == name)
                    }));
                }
            }
            DefinitionKind::Function(function) => self.function(ui, function),
            DefinitionKind::Event(event) => self.event(ui, event),
            DefinitionKind::Timeline(steps) => self.timeline(ui, steps),
            DefinitionKind::Branch(branch) => self.branch(ui, branch),
        }
    }

    fn typed_value(
        &mut self,
        ui: &mut Ui,
        label: Id,
        type_name: &mut String,
        value: &mut Value,
        spare: f32,
    ) -> bool {
        let is_retyped = cell(ui, TYPE_WIDTH, |ui| {
            self.type_name(
                ui,
                unseen_label(ui, &tr!("dialogue-form-type")),
                type_name,
                false,
            )
        });
        if is_retyped {
            *value = self.names.default_of(type_name);
        }
        cell(ui, ui.available_width() - spare, |ui| {
            self.value(ui, label, type_name, value)
        }) || is_retyped
    }

    fn function(&mut self, ui: &mut Ui, function: &mut Function) {
        self.list(ui, &mut function.parameters, |form, ui, parameter| {
            ui.horizontal_top(|ui| {
                cell(ui, TYPE_WIDTH, |ui| {
                    form.type_name(
                        ui,
                        unseen_label(ui, &tr!("dialogue-form-type")),
                        &mut parameter.type_name,
                        false,
                    )
                });
                form.local_name(
                    ui,
                    unseen_label(ui, &tr!("dialogue-form-parameter")),
                    &mut parameter.name,
                );
            });
        });
        ui.horizontal(|ui| {
            if self.add_button(ui, "dialogue-form-parameter") {
                function.parameters.push(Self::new_parameter(function));
            }
            let label = ui.weak(tr!("dialogue-form-returns")).id;
            let mut returns = function.returns.clone().unwrap_or_default();
            if cell(ui, TYPE_WIDTH, |ui| {
                self.type_name(ui, label, &mut returns, true)
            }) {
                function.returns = Some(returns).filter(|name| !name.is_empty());
            }
        });
    }

    fn event(&mut self, ui: &mut Ui, event: &mut Event) {
        for (index, action) in event.actions.iter_mut().enumerate() {
            ui.push_id(index, |ui| {
                self.action(ui, unseen_label(ui, &tr!("dialogue-form-action")), action);
            });
        }
        for (key, slot, speed) in [
            ("dialogue-form-duration", &mut event.duration_seconds, 0.01),
            ("dialogue-form-index", &mut event.index, 0.05),
        ] {
            let mut number = slot.unwrap_or_default();
            if property::row(ui, &tr!(key), |ui, label| {
                self.number(ui, label, &mut number, speed)
            }) {
                *slot = Some(number);
            }
        }
    }

    pub(super) fn branch(&mut self, ui: &mut Ui, branch: &mut Branch) {
        let names = self.names;
        let by_flags = tr!("dialogue-form-by-flags");
        let variants_of = |selector: &str| {
            names
                .enums
                .get(names.enum_selecting(selector))
                .copied()
                .unwrap_or_default()
        };
        let candidates = || {
            [
                vec![Candidate::new(&by_flags, "")],
                self.draft
                    .variables(|type_name, _| names.enums.contains_key(type_name)),
            ]
            .concat()
        };
        let shown = branch.selector.as_deref().unwrap_or(&by_flags);
        let picked = property::row(ui, &tr!("dialogue-form-selector"), |ui, label| {
            Picker::new(ui, label, shown).show(ui, candidates)
        });
        if let Some(picked) = picked {
            self.set(
                &mut branch.selector,
                Some(picked).filter(|picked| *picked != by_flags),
            );
            match branch.selector.as_deref().map(variants_of) {
                Some(variants) => {
                    branch
                        .cases
                        .resize_with(branch.cases.len().max(variants.len()), Case::default);
                    for (case, variant) in branch.cases.iter_mut().zip(variants) {
                        case.name.clone_from(variant);
                    }
                }
                None => {
                    let flag = self.draft.any_variable("Boolean", "flag");
                    for case in &mut branch.cases {
                        case.name.clone_from(&flag);
                    }
                }
            }
        }
        let variants = branch.selector.as_deref().map(variants_of);
        self.list(ui, &mut branch.cases, |form, ui, case| {
            ui.horizontal_top(|ui| {
                cell(ui, TYPE_WIDTH, |ui| {
                    match (unseen_label(ui, &tr!("dialogue-form-case")), variants) {
                        (label, Some(variants)) => form.combo(
                            ui,
                            label,
                            &mut case.name,
                            variants.iter().cloned(),
                            String::clone,
                        ),
                        (label, None) => form.variable(ui, label, &mut case.name, Some("Boolean")),
                    }
                });
                let old = Wording::plain(&case.text);
                if cell(ui, room(ui, 1), |ui| {
                    form.text(
                        ui,
                        unseen_label(ui, &tr!("dialogue-field-text")),
                        &mut case.text,
                        property::Lines::Few,
                    )
                }) {
                    let moved = old.cue_mover(&Wording::plain(&case.text));
                    for cue in &mut case.cues {
                        cue.index = cue.index.map(&moved);
                    }
                }
                if super::button(ui, crate::widgets::icons::ICON_FLAG, "dialogue-add-cue") {
                    form.add_cue(&mut case.cues, 0.0);
                }
            });
            if !case.cues.is_empty() {
                form.cues(ui, &Wording::plain(&case.text), &mut case.cues, false);
            }
        });
        if self.add_button(ui, "dialogue-form-case") {
            let all = variants.unwrap_or_default();
            let free = all
                .iter()
                .find(|variant| branch.cases.iter().all(|case| case.name != **variant))
                .or(all.first());
            branch.cases.push(Case {
                name: free
                    .cloned()
                    .unwrap_or_else(|| self.draft.any_variable("Boolean", "flag")),
                ..Case::default()
            });
        }
    }
}
