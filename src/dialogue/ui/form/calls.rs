//! Calls of the game's functions, and runs of events.

use egui::{Id, Ui};

use super::picker::Picker;
use super::{Form, unseen_label};
use crate::dialogue::model::condition::{Argument, Call, Value};
use crate::dialogue::model::outline::{DefinitionKind, Function, Parameter, Run, numbered};
use crate::dialogue::playback::effects::Effect;
use crate::tr;
use crate::widgets::property;

impl Form<'_> {
    pub(super) fn action(&mut self, ui: &mut Ui, label: Id, call: &mut Call) {
        if let Some(name) = Picker::new(ui, label, &call.name)
            .creating()
            .show(ui, || self.draft.functions(|_| true))
        {
            let fresh = self.draft.call_of(&name, None);
            self.set(call, fresh);
        }
        self.arguments(ui, call);
    }

    /// A field for each parameter of the function.
    pub(super) fn arguments(&mut self, ui: &mut Ui, call: &mut Call) {
        let Some(&function) = self.names.functions.get(&*call.name) else {
            return self.loose_arguments(ui, &mut call.arguments);
        };
        let mut sound = match Effect::of(call) {
            Some(Effect::Sound(name)) => Some(name),
            Some(Effect::Colour(_)) | None => None,
        };
        for (parameter, argument) in function.parameters.iter().zip(&mut call.arguments) {
            property::row(ui, &parameter.name, |ui, label| match argument {
                Argument::Value(Value::Text(name)) if sound.as_ref() == Some(name) => {
                    sound = None;
                    self.sound(ui, label, name);
                }
                other => self.argument(ui, label, other),
            });
        }
        if function.parameters.len() != call.arguments.len()
            && ui.button(tr!("dialogue-form-fit-arguments")).clicked()
        {
            let defaults = self.draft.call_of(&call.name, None).arguments;
            call.arguments.truncate(defaults.len());
            call.arguments
                .extend(defaults.into_iter().skip(call.arguments.len()));
            self.changed();
        }
    }

    /// Gives the function one more parameter, and this call an argument for it.
    pub(super) fn add_parameter(&mut self, call: &mut Call) {
        let declared = self.names.outline.definitions.iter().find(|definition| {
            definition.name == call.name && matches!(definition.kind, DefinitionKind::Function(_))
        });
        let copy = declared.and_then(|declared| {
            self.draft
                .revision
                .definition_mut(self.names.outline, declared.id)
        });
        if let Some(DefinitionKind::Function(function)) = copy.map(|copy| &mut copy.kind) {
            function.parameters.push(Self::new_parameter(function));
        }
        call.arguments
            .push(Argument::Value(Value::Text(String::new())));
    }

    pub(super) fn new_parameter(function: &Function) -> Parameter {
        let name = numbered("value", &|name| {
            function
                .parameters
                .iter()
                .any(|parameter| parameter.name == name)
        });
        Parameter {
            name,
            type_name: "String".to_owned(),
        }
    }

    fn argument(&mut self, ui: &mut Ui, label: Id, argument: &mut Argument) {
        match argument {
            Argument::Value(value) => {
                self.value(ui, label, "", value);
            }
            Argument::Name(name) => self.local_name(ui, label, name),
            Argument::Call(call) => {
                ui.vertical(|ui| self.action(ui, label, call));
            }
        }
    }

    /// Fields for arguments that no declaration describes.
    pub(super) fn loose_arguments(&mut self, ui: &mut Ui, arguments: &mut Vec<Argument>) {
        self.list(ui, arguments, |form, ui, argument| {
            form.argument(
                ui,
                unseen_label(ui, &tr!("dialogue-form-argument")),
                argument,
            );
        });
    }

    pub(super) fn run_target(
        &mut self,
        ui: &mut Ui,
        label: Id,
        run: &mut Run,
        with_timelines: bool,
    ) {
        let Some(name) = Picker::new(ui, label, &run.name)
            .creating()
            .show(ui, || self.draft.events(with_timelines))
        else {
            return;
        };
        let is_timeline = self.names.timelines.contains_key(&*name);
        if !is_timeline && !self.names.events.contains_key(&*name) {
            self.draft.declare_event(&name);
        }
        run.is_timeline &= is_timeline;
        self.set(&mut run.name, name);
    }
}
