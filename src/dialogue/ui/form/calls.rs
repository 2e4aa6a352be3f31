//! Calls of the game's functions, and runs of events.

use egui::{Id, Ui};

use super::picker::{Candidate, Picker};
use super::{Form, unseen_label};
use crate::dialogue::model::condition::{Argument, Call, Value};
use crate::dialogue::model::outline::{DefinitionKind, Event, Function, Parameter, Run, numbered};
use crate::tr;
use crate::widgets::property;

impl Form<'_> {
    pub(super) fn functions(&self, is_wanted: impl Fn(&Function) -> bool) -> Vec<Candidate> {
        let wanted = self
            .names
            .functions
            .iter()
            .filter(|(_, function)| is_wanted(function));
        let mut all: Vec<_> = wanted
            .map(|(name, function)| Candidate::new(name, &function.to_string()))
            .collect();
        all.sort();
        all
    }

    pub(super) fn events(&self, with_timelines: bool) -> Vec<Candidate> {
        let events = self
            .names
            .events
            .keys()
            .map(|name| Candidate::new(name, &tr!("dialogue-kind-event")));
        let timelines = self
            .names
            .timelines
            .keys()
            .map(|name| Candidate::new(name, &tr!("dialogue-kind-timeline")));
        let mut all: Vec<_> = events.chain(timelines.filter(|_| with_timelines)).collect();
        all.sort();
        all
    }

    /// With an argument for each parameter. A new function is declared, with a result of this type.
    pub(super) fn call_of(&mut self, name: &str, returns: Option<&str>) -> Call {
        let function = self.names.functions.get(name);
        if function.is_none() {
            self.declare(
                name,
                DefinitionKind::Function(Function {
                    parameters: Vec::new(),
                    returns: returns.map(str::to_owned),
                }),
            );
        }
        let parameters = function
            .into_iter()
            .flat_map(|function| &function.parameters);
        let argument = |parameter: &Parameter| match self.names.default_of(&parameter.type_name) {
            // A member cannot be an argument.
            Value::Text(_) => Argument::Value(Value::Text(String::new())),
            other => Argument::Value(other),
        };
        Call {
            name: name.to_owned(),
            arguments: parameters.map(argument).collect(),
        }
    }

    /// Of the first function without a result, which is declared if there is none.
    pub fn any_action(&mut self) -> Call {
        if let Some(first) = self
            .functions(|function| function.returns.is_none())
            .first()
        {
            return self.call_of(&first.name, None);
        }
        let (name, parameters) = (
            self.unused_name("play_sound"),
            vec![Parameter {
                name: "file".into(),
                type_name: "String".into(),
            }],
        );
        self.declare(
            &name,
            DefinitionKind::Function(Function {
                parameters,
                returns: None,
            }),
        );
        Call {
            name,
            arguments: vec![Argument::Value(Value::Text(String::new()))],
        }
    }

    pub(super) fn declare_event(&mut self, name: &str) {
        let actions = vec![self.any_action()];
        self.declare(
            name,
            DefinitionKind::Event(Event {
                actions,
                ..Event::default()
            }),
        );
    }

    /// Of the first event or timeline, which is declared if there is none.
    pub fn any_run(&mut self, with_timelines: bool) -> Run {
        let name = self
            .events(with_timelines)
            .into_iter()
            .next()
            .map(|first| first.name)
            .unwrap_or_else(|| {
                let name = self.unused_name("Event");
                self.declare_event(&name);
                name
            });
        Run {
            name,
            ..Run::default()
        }
    }

    pub(super) fn action(&mut self, ui: &mut Ui, label: Id, call: &mut Call) {
        if let Some(name) = Picker::new(ui, label, &call.name)
            .creating()
            .show(ui, || self.functions(|_| true))
        {
            let fresh = self.call_of(&name, None);
            self.set(call, fresh);
        }
        self.arguments(ui, call);
    }

    /// A field for each parameter of the function.
    pub(super) fn arguments(&mut self, ui: &mut Ui, call: &mut Call) {
        let Some(&function) = self.names.functions.get(&*call.name) else {
            return self.loose_arguments(ui, &mut call.arguments);
        };
        for (parameter, argument) in function.parameters.iter().zip(&mut call.arguments) {
            property::row(ui, &parameter.name, |ui, label| {
                self.argument(ui, label, argument)
            });
        }
        if function.parameters.len() != call.arguments.len()
            && ui.button(tr!("dialogue-form-fit-arguments")).clicked()
        {
            let defaults = self.call_of(&call.name, None).arguments;
            call.arguments.truncate(defaults.len());
            call.arguments
                .extend(defaults.into_iter().skip(call.arguments.len()));
            self.changed();
        }
    }

    /// Gives the function one more parameter, and this call an argument for it.
    pub(super) fn add_parameter(&mut self, call: &mut Call) {
        let declared =
            self.names.outline.definitions.iter().find(|own| {
                own.name == call.name && matches!(own.kind, DefinitionKind::Function(_))
            });
        let copy =
            declared.and_then(|own| self.revision.definition_mut(self.names.outline, own.id));
        if let Some(DefinitionKind::Function(function)) = copy.map(|copy| &mut copy.kind) {
            function.parameters.push(Self::new_parameter(function));
        }
        call.arguments
            .push(Argument::Value(Value::Text(String::new())));
    }

    pub(super) fn new_parameter(function: &Function) -> Parameter {
        let name = numbered("value", &|name| {
            function.parameters.iter().any(|own| own.name == name)
        });
        Parameter {
            name,
            type_name: "String".to_owned(),
        }
    }

    fn argument(&mut self, ui: &mut Ui, label: Id, argument: &mut Argument) {
        match argument {
            Argument::Value(value) => drop(self.value(ui, label, "", value)),
            Argument::Name(name) => self.local_name(ui, label, name),
            Argument::Call(call) => drop(ui.vertical(|ui| self.action(ui, label, call))),
        }
    }

    /// Where no declaration says what they are.
    pub(super) fn loose_arguments(&mut self, ui: &mut Ui, arguments: &mut Vec<Argument>) {
        self.list(ui, arguments, |form, ui, argument| {
            form.argument(
                ui,
                unseen_label(ui, &tr!("dialogue-form-argument")),
                argument,
            )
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
            .show(ui, || self.events(with_timelines))
        else {
            return;
        };
        let is_timeline = self.names.timelines.contains_key(&*name);
        if !is_timeline && !self.names.events.contains_key(&*name) {
            self.declare_event(&name);
        }
        run.is_timeline &= is_timeline;
        self.set(&mut run.name, name);
    }
}
