//! Making new items and definitions that are valid as they stand. Each uses a name that the
//! dialogue already has where one fits, and declares one where none does.

use crate::dialogue::Revision;
use crate::dialogue::model::condition::{Argument, Call, Condition, Value};
use crate::dialogue::model::names::Names;
use crate::dialogue::model::outline::{
    Branch, Case, Category, Cue, Definition, DefinitionKind, Event, Function, Parameter, Run,
    TimelineStep, numbered,
};
use crate::dialogue::model::symbols::Symbol;
use crate::dialogue::playback::effects::Effect;
use crate::tr;

/// A revision that is being put together.
pub(crate) struct Draft<'a> {
    names: &'a Names<'a>,
    pub revision: Revision,
    /// What it declares under a name that the user has not chosen.
    pub made_up: Vec<Symbol>,
}

/// A name that the user may pick, with a few words about it.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Candidate {
    pub name: String,
    pub detail: String,
}

impl Candidate {
    pub fn new(name: &str, detail: &str) -> Self {
        Self {
            name: name.to_owned(),
            detail: detail.to_owned(),
        }
    }
}

fn sorted(candidates: impl Iterator<Item = Candidate>) -> Vec<Candidate> {
    let mut all: Vec<_> = candidates.collect();
    all.sort();
    all
}

impl<'a> Draft<'a> {
    /// `label` is the Fluent key of the undo step.
    pub fn new(names: &'a Names<'a>, label: &'static str) -> Self {
        Self {
            names,
            revision: Revision::new(label),
            made_up: Vec::new(),
        }
    }

    /// `is_wanted` is given each one's type and whether it is a constant.
    pub fn variables(&self, is_wanted: impl Fn(&str, bool) -> bool) -> Vec<Candidate> {
        let values = self.names.values.iter();
        let wanted =
            values.filter(|(_, declared)| is_wanted(declared.type_name, declared.is_constant));
        sorted(wanted.map(|(name, declared)| Candidate::new(name, declared.type_name)))
    }

    pub fn functions(&self, is_wanted: impl Fn(&Function) -> bool) -> Vec<Candidate> {
        let wanted = self
            .names
            .functions
            .iter()
            .filter(|(_, function)| is_wanted(function));
        sorted(wanted.map(|(name, function)| Candidate::new(name, &function.to_string())))
    }

    pub fn events(&self, with_timelines: bool) -> Vec<Candidate> {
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
        sorted(events.chain(timelines.filter(|_| with_timelines)))
    }

    /// All that can stand between the braces of a placeholder, as it is written there.
    pub(crate) fn placeholders(&self) -> Vec<Candidate> {
        let branches = self.names.branches.keys();
        let branches = branches.map(|name| Candidate::new(name, &tr!("dialogue-kind-branch")));
        let mut calls =
            self.functions(|function| function.returns.is_some() && function.parameters.is_empty());
        for call in &mut calls {
            call.name += "()";
            call.detail = call.detail.replace("() ", "");
        }
        [self.variables(|_, _| true), sorted(branches), calls].concat()
    }

    /// Notes that the latest declaration has a name that was made up.
    fn note_made_up(&mut self) {
        let latest = self.revision.definitions.last();
        self.made_up.extend(latest.map(Definition::symbol));
    }

    /// Gives a variable another type, and that type's default to start with.
    pub fn retype(&mut self, variable: &str, type_name: &str) {
        let outline = self.names.outline;
        let declared = outline.definitions.iter().find(|definition| {
            definition.name == variable && definition.kind.category() == Category::Variable
        });
        if let Some(copy) =
            declared.and_then(|found| self.revision.definition_mut(outline, found.id))
        {
            copy.kind = DefinitionKind::Variable {
                type_name: type_name.to_owned(),
                value: Some(self.names.default_of(type_name)),
            };
        }
    }

    /// The first of `stem`, `stem2` and so on that no definition has.
    pub fn unused_name(&self, stem: &str) -> String {
        let declared = self
            .names
            .outline
            .definitions
            .iter()
            .map(|definition| &**definition);
        let all = declared.chain(&self.revision.definitions);
        numbered(stem, &|name| {
            all.clone().any(|definition| definition.name == name)
        })
    }

    fn declare(&mut self, name: &str, kind: DefinitionKind) {
        self.revision
            .definitions
            .push(Definition::new(name.to_owned(), kind));
    }

    /// Does nothing if the name is declared already.
    pub(crate) fn declare_variable(&mut self, name: &str, type_name: &str) {
        if !self.names.values.contains_key(name) {
            let value = Some(self.names.default_of(type_name));
            self.declare(
                name,
                DefinitionKind::Variable {
                    type_name: type_name.to_owned(),
                    value,
                },
            );
        }
    }

    pub(crate) fn declare_event(&mut self, name: &str) {
        let event = self.any_event();
        self.declare(name, DefinitionKind::Event(event));
    }

    /// A call with an argument for each parameter. If the function is new, it is declared with the
    /// result type `returns`.
    pub(crate) fn call_of(&mut self, name: &str, returns: Option<&str>) -> Call {
        let Some(function) = self.names.functions.get(name) else {
            let function = Function {
                parameters: Vec::new(),
                returns: returns.map(str::to_owned),
            };
            self.declare(name, DefinitionKind::Function(function));
            return Call {
                name: name.to_owned(),
                arguments: Vec::new(),
            };
        };
        let argument = |parameter: &Parameter| match self.names.default_of(&parameter.type_name) {
            // A member of an enum cannot be an argument.
            Value::Text(_) => Argument::Value(Value::Text(String::new())),
            other => Argument::Value(other),
        };
        Call {
            name: name.to_owned(),
            arguments: function.parameters.iter().map(argument).collect(),
        }
    }

    /// The first variable of this type. If there is none, one is named after `stem`.
    pub(crate) fn any_variable(&mut self, type_name: &str, stem: &str) -> String {
        let fitting = self.variables(|other, is_constant| other == type_name && !is_constant);
        if let Some(first) = fitting.into_iter().next() {
            return first.name;
        }
        let name = self.unused_name(stem);
        self.declare_variable(&name, type_name);
        self.note_made_up();
        name
    }

    pub(crate) fn any_test(&mut self) -> Condition {
        Condition::Name(self.any_variable("Boolean", "flag"))
    }

    pub(crate) fn any_branch(&mut self) -> Branch {
        let case = Case {
            name: self.any_variable("Boolean", "flag"),
            ..Case::default()
        };
        Branch {
            selector: None,
            cases: vec![case],
        }
    }

    /// A call of the first function that has no result.
    pub(crate) fn any_action(&mut self) -> Call {
        if let Some(first) = self
            .functions(|function| function.returns.is_none())
            .first()
        {
            return self.call_of(&first.name, None);
        }
        self.new_sound_action(String::new())
    }

    /// A call that plays this file, of a function that is named for sound and takes one string.
    pub(crate) fn sound_action(&mut self, file: String) -> Call {
        let takes_a_file = |function: &Function| matches!(&function.parameters[..], [only] if only.type_name == "String");
        let calls = self
            .functions(takes_a_file)
            .into_iter()
            .map(|function| Call {
                name: function.name,
                arguments: Vec::new(),
            });
        let playing = calls.filter(|call| matches!(Effect::of(call), Some(Effect::Sound(_))));
        // Music goes on after its text, so a function for it is the last resort.
        let is_for_music = |call: &Call| call.name.contains("music") || call.name.contains("bgm");
        match playing.min_by_key(is_for_music) {
            Some(call) => Call {
                arguments: vec![Argument::Value(Value::Text(file))],
                ..call
            },
            None => self.new_sound_action(file),
        }
    }

    fn new_sound_action(&mut self, file: String) -> Call {
        let name = self.unused_name("play_sound");
        let parameters = vec![Parameter {
            name: "file".into(),
            type_name: "String".into(),
        }];
        self.declare(
            &name,
            DefinitionKind::Function(Function {
                parameters,
                returns: None,
            }),
        );
        self.note_made_up();
        Call {
            name,
            arguments: vec![Argument::Value(Value::Text(file))],
        }
    }

    fn any_event(&mut self) -> Event {
        Event {
            actions: vec![self.any_action()],
            ..Event::default()
        }
    }

    /// A run of the first event or timeline.
    pub(crate) fn any_run(&mut self, with_timelines: bool) -> Run {
        if let Some(first) = self.events(with_timelines).into_iter().next() {
            return Run {
                name: first.name,
                ..Run::default()
            };
        }
        let name = self.unused_name("Event");
        self.declare_event(&name);
        self.note_made_up();
        Run {
            name,
            ..Run::default()
        }
    }

    pub(crate) fn any_cue(&mut self, index: f64) -> Cue {
        Cue {
            index: Some(index),
            actions: vec![self.any_action()],
            ..Cue::default()
        }
    }

    pub(crate) fn any_definition(&mut self, category: Category) -> Definition {
        let (stem, kind) = match category {
            Category::Variable => (
                "flag",
                DefinitionKind::Variable {
                    type_name: "Boolean".into(),
                    value: Some(Value::Bool(false)),
                },
            ),
            Category::Constant => (
                "LABEL",
                DefinitionKind::Constant {
                    type_name: "String".into(),
                    value: Value::Text(String::new()),
                    is_public: true,
                },
            ),
            Category::Enum => (
                "Kind",
                DefinitionKind::Enum(vec!["first".into(), "second".into()]),
            ),
            Category::Branch => ("phrase", DefinitionKind::Branch(self.any_branch())),
            Category::Function => (
                "do_something",
                DefinitionKind::Function(Function::default()),
            ),
            Category::Event => ("Event", DefinitionKind::Event(self.any_event())),
            Category::Timeline => (
                "Timeline",
                DefinitionKind::Timeline(vec![TimelineStep::Wait { seconds: 1.0 }]),
            ),
        };
        Definition::new(self.unused_name(stem), kind)
    }

    /// In a list of cues, source can only name an event. One that has been given another index
    /// therefore becomes a copy of that event.
    pub(crate) fn make_sayable(&self, cues: &mut [Cue]) {
        if cues.len() < 2 {
            return;
        }
        for cue in cues {
            if cue.event.is_some() && cue.index.is_some() {
                *cue = self.names.inlined(cue);
            }
        }
    }
}
