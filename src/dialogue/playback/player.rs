//! One run through the nodes.

use std::collections::HashSet;

use xxhash_rust::xxh3::xxh3_64;

use super::order::as_compiled;
use super::truth::{Answer, Remembered, truth};
use super::{Entry, Firing, Offer, Playthrough, Prompt, Scene, Step};
use crate::dialogue::model::MAX_DEPTH;
use crate::dialogue::model::condition::{Call, Condition, Value};
use crate::dialogue::model::names::Names;
use crate::dialogue::model::outline::{
    Choice, Cue, Index, Item, ItemKind, Node, Operand, Run, Speech, Target, TimelineStep,
};
use crate::dialogue::model::symbols::Use;
use crate::document::ObjectId;

/// Nodes passed between two choices, beyond which the dialogue is taken to be in a loop.
const MAX_JUMPS: usize = 100_000;
/// Limits the steps of one run, since timelines may run one another without end.
const MAX_TIMELINE_STEPS: usize = 2_000;

/// Why a node stops before its last item.
enum Leave<'a> {
    For(&'a Target),
    Wait(Prompt),
}

/// What the latest step can still take in.
#[derive(Clone, Copy, PartialEq)]
enum Open {
    Nothing,
    /// More runs, and a page.
    Runs,
    Lines,
}

pub(super) struct Player<'a> {
    playthrough: &'a Playthrough,
    pub names: &'a Names<'a>,
    scene: Scene,
    /// The scene at the last page that the player has turned to.
    paused: Option<Scene>,
    pub node: Option<&'a Node>,
    open: Open,
    /// What has been passed since the latest step, and will belong to the next.
    passed: Vec<(ObjectId, ObjectId)>,
    stale: Vec<String>,
    remembered: Remembered<'a>,
    /// Runs with an index, which wait for the next text.
    attached: Vec<Cue>,
    /// How long the latest run holds, if another follows it.
    hold_seconds: f64,
    /// A hash of the variables' values, kept up as they change.
    state: u64,
    visits: HashSet<(ObjectId, u64)>,
}

impl<'a> Player<'a> {
    pub fn new(playthrough: &'a Playthrough, names: &'a Names<'a>) -> Self {
        Self {
            playthrough,
            names,
            scene: Scene::default(),
            paused: None,
            node: None,
            open: Open::Nothing,
            passed: Vec::new(),
            stale: Vec::new(),
            remembered: Remembered::default(),
            attached: Vec::new(),
            hold_seconds: 0.0,
            state: 0,
            visits: HashSet::new(),
        }
    }

    pub fn play(mut self, first: &'a Node) -> Scene {
        let prompt = self.nodes(first);
        self.settle();
        let paused = self.paused.filter(|_| prompt == Prompt::Continue);
        // What the next page asks may decide whether there is one, so it must be there to be
        // answered.
        let asked = std::mem::take(&mut self.scene.asked);
        let unanswered = self.scene.unanswered.take();
        Scene {
            prompt,
            asked,
            unanswered,
            ..paused.unwrap_or(self.scene)
        }
    }

    fn nodes(&mut self, mut node: &'a Node) -> Prompt {
        loop {
            if !self.visits.insert((node.id, self.state)) || self.visits.len() > MAX_JUMPS {
                return Prompt::Loop(node.name.clone());
            }
            self.node = Some(node);
            self.attached.clear();
            if self.open == Open::Lines {
                self.open = Open::Nothing;
            }
            self.scene.path.push(node.id);
            if self.scene.steps.is_empty() {
                self.scene.node = Some(node.id);
            }
            let target = match self.items(&node.items, true) {
                Ok(()) => {
                    self.scene.exits.push(node.id);
                    &node.next
                }
                Err(Leave::For(target)) => target,
                Err(Leave::Wait(prompt)) => return prompt,
            };
            let Some(name) = target.node() else {
                return Prompt::Finished;
            };
            let Some(index) = self.names.node(name) else {
                return Prompt::MissingNode(name.to_owned());
            };
            node = &self.names.outline.nodes[index];
        }
    }

    fn items(&mut self, items: &'a [Item], is_outermost: bool) -> Result<(), Leave<'a>> {
        // What the compiler drops is still passed, so that the preview can say so.
        let order = as_compiled(items, is_outermost);
        if order.len() < items.len() {
            let kept = HashSet::<ObjectId>::from_iter(order.iter().map(|item| item.id));
            for item in items.iter().filter(|item| !kept.contains(&item.id)) {
                self.pass(item.id);
            }
        }
        for item in order {
            self.pass(item.id);
            match &item.kind {
                ItemKind::Speech(speech) => self.speak(item.id, speech)?,
                ItemKind::Choice(options) => self.offer(options)?,
                ItemKind::If {
                    condition,
                    then,
                    otherwise,
                } => {
                    let holds = self.holds(condition);
                    if is_outermost && self.remembered.misleads(condition, then, otherwise, holds) {
                        self.stale.push(condition.to_string());
                    }
                    self.items(if holds { then } else { otherwise }, false)?;
                }
                ItemKind::Assign { name, value } => self.assign(name, value),
                ItemKind::Run(run) => self.run(item.id, run)?,
                ItemKind::Branch { .. } | ItemKind::Unknown(_) => {}
            }
        }
        Ok(())
    }

    fn pass(&mut self, element: ObjectId) {
        self.passed.extend(self.node.map(|node| (node.id, element)));
    }

    fn settle(&mut self) {
        self.scene.step.passed.append(&mut self.passed);
        self.scene.step.stale.append(&mut self.stale);
    }

    /// Whether the latest step is the one that the player is at.
    fn has_caught_up(&self) -> bool {
        self.scene.choices_made == self.playthrough.choices.len()
            && self.scene.steps.len() > self.playthrough.pages_turned
    }

    /// Starts a step, unless the latest so far has only runs.
    fn begin_step(&mut self, item: ObjectId) -> Result<(), Leave<'a>> {
        if self.open != Open::Runs {
            if self.has_caught_up() {
                return Err(Leave::Wait(Prompt::Continue));
            }
            self.scene.steps.push(item);
            self.scene.step = Step::default();
            self.hold_seconds = 0.0;
        }
        self.scene.node = self.node.map(|node| node.id);
        self.scene.item = Some(item);
        Ok(())
    }

    fn log(&mut self, entry: Entry, element: ObjectId) {
        self.scene.log.push(entry);
        self.scene.log_places.push(Use {
            declaration: self.node.map_or(element, |node| node.id),
            element,
        });
    }

    fn speak(&mut self, id: ObjectId, speech: &Speech) -> Result<(), Leave<'a>> {
        let attached = std::mem::take(&mut self.attached);
        let (text, mut cues) = self.render(speech, &attached);
        if text.is_empty() {
            return Ok(());
        }
        if speech.is_line && self.open == Open::Lines {
            self.scene.log.pop();
            self.scene.log_places.pop();
            self.scene.step.text.push('\n');
            let before = self.scene.step.text.chars().count() as f64;
            for cue in &mut cues {
                cue.at += before;
            }
        } else {
            self.begin_step(id)?;
        }
        self.open = if speech.is_line {
            Open::Lines
        } else {
            Open::Nothing
        };
        let step = &mut self.scene.step;
        step.text.push_str(&text);
        step.cues.append(&mut cues);
        // Stable, since those that are due with the same character fire in the order of their list.
        step.cues
            .sort_by(|a, b| a.at.ceil().total_cmp(&b.at.ceil()));
        let page = Entry::Page(step.text.clone());
        self.log(page, id);
        self.settle();
        if self.has_caught_up() {
            self.paused = Some(self.scene.clone());
        }
        Ok(())
    }

    fn run(&mut self, id: ObjectId, run: &Run) -> Result<(), Leave<'a>> {
        if let Some(index) = &run.index {
            let event = Some(Call {
                name: run.name.clone(),
                arguments: Vec::new(),
            });
            self.attached.push(match index {
                Index::Value(index) => Cue {
                    index: Some(*index),
                    event,
                    ..Cue::default()
                },
                Index::Variable(name) => Cue {
                    index_variable: Some(name.clone()),
                    event,
                    ..Cue::default()
                },
            });
            return Ok(());
        }
        self.begin_step(id)?;
        self.open = Open::Runs;
        self.log(Entry::Ran(run.name.clone()), id);
        self.schedule(run, 0, &mut 0);
        Ok(())
    }

    fn schedule(&mut self, run: &Run, depth: usize, steps_taken: &mut usize) {
        let timeline = self.names.timelines.get(&*run.name).copied();
        let event = self
            .names
            .events
            .get(&*run.name)
            .copied()
            .filter(|_| !run.is_timeline || timeline.is_none());
        let Some(steps) = timeline.filter(|_| event.is_none()) else {
            let hold = event
                .and_then(|event| event.duration_seconds)
                .filter(|_| !run.ignores_duration);
            let at = self.hold_for(hold.unwrap_or_default());
            let actions = event.map(|event| event.actions.clone()).unwrap_or_default();
            return self.scene.step.runs.push(Firing {
                at,
                event: Some(run.name.clone()),
                actions,
            });
        };
        for step in steps {
            *steps_taken += 1;
            match step {
                _ if depth >= MAX_DEPTH || *steps_taken > MAX_TIMELINE_STEPS => return,
                TimelineStep::Run(run) => self.schedule(run, depth + 1, steps_taken),
                TimelineStep::Wait { seconds } => {
                    self.hold_for(*seconds);
                }
            }
        }
    }

    /// Lets the step before this one hold, which the last never does. Returns the time at which
    /// this one begins.
    fn hold_for(&mut self, seconds: f64) -> f64 {
        self.scene.step.seconds += std::mem::replace(&mut self.hold_seconds, seconds.max(0.0));
        self.scene.step.seconds
    }

    fn offer(&mut self, options: &'a [Choice]) -> Result<(), Leave<'a>> {
        if options.is_empty() {
            return Ok(());
        }
        let mut offers = Vec::new();
        for (
            position,
            Choice {
                id,
                text,
                condition,
                ..
            },
        ) in options.iter().enumerate()
        {
            self.pass(*id);
            let unmet = condition
                .as_ref()
                .filter(|condition| !self.holds(condition))
                .map(Condition::to_string);
            offers.push(Offer {
                id: *id,
                position,
                text: text.clone(),
                unmet,
            });
        }
        let taken = self
            .playthrough
            .choices
            .get(self.scene.choices_made)
            .and_then(|pick| {
                let alike = offers
                    .iter()
                    .filter(|offer| offer.text == pick.text || Some(offer.id) == pick.id);
                alike.min_by_key(|offer| {
                    (
                        offer.text != pick.text,
                        Some(offer.id) != pick.id,
                        offer.unmet.is_some(),
                        offer.position != pick.position,
                    )
                })
            });
        self.scene.node = self.node.map(|node| node.id);
        let Some(option) = taken
            .filter(|offer| offer.unmet.is_none())
            .map(|offer| &options[offer.position])
        else {
            return Err(Leave::Wait(Prompt::Choose(offers)));
        };
        self.log(Entry::Chosen(option.text.clone()), option.id);
        self.scene.exits.push(option.id);
        self.scene.choices_made += 1;
        self.settle();
        self.scene.steps.clear();
        self.scene.step = Step::default();
        self.scene.item = None;
        self.open = Open::Nothing;
        self.attached = Vec::new();
        self.visits = HashSet::new();
        match &option.target {
            _ if !option.nested.is_empty() => self.offer(&option.nested),
            Target::Break => Ok(()),
            target => Err(Leave::For(target)),
        }
    }

    /// Of a variable or a constant, or the stand-in for a name that the dialogue does not declare.
    pub(crate) fn value_of(&self, name: &str) -> Option<Value> {
        let set = self
            .scene
            .assigned
            .get(name)
            .or_else(|| self.playthrough.values.get(name));
        set.cloned().or_else(|| self.names.initial(name))
    }

    /// As [`Self::value_of`], and notes a name that the game has to supply. `like` is of the kind
    /// expected.
    pub fn ask(&mut self, name: &str, like: &Value) -> Option<Value> {
        if !self.names.values.contains_key(name) && !self.scene.assigned.contains_key(name) {
            self.scene
                .asked
                .entry(name.to_owned())
                .or_insert_with(|| blank(like));
        }
        self.value_of(name)
    }

    /// The stand-in for a call, which is `written` with its arguments.
    pub fn call(&mut self, call: &Call, written: String, like: &Value) -> Value {
        let returns = self
            .names
            .functions
            .get(call.name.as_str())
            .and_then(|function| function.returns.as_deref());
        let unbound = match returns {
            Some(type_name) if !self.names.enums.contains_key(type_name) => {
                self.names.default_of(type_name)
            }
            Some(_) => Value::Text(String::new()),
            None => blank(like),
        };
        let occasion = (
            self.scene.choices_made,
            self.scene.steps.len(),
            written.clone(),
        );
        let answer = self.playthrough.answers.get(&occasion);
        if answer.is_none() && self.scene.unanswered.is_none() {
            self.scene.unanswered = Some((occasion, call.clone()));
        }
        let value = answer
            .and_then(Option::as_ref)
            .or(self.playthrough.values.get(&written))
            .unwrap_or(&unbound)
            .clone();
        self.scene.asked.insert(written, unbound);
        value
    }

    fn assign(&mut self, name: &str, operand: &Operand) {
        let value = match operand {
            Operand::Value(value) => value.clone(),
            Operand::Name(other) => self
                .value_of(other)
                .unwrap_or_else(|| Value::Text(other.clone())),
        };
        let hash = |value: &Value| xxh3_64(format!("{name}={value:?}").as_bytes());
        self.state ^= hash(&value) ^ self.value_of(name).as_ref().map_or(0, hash);
        self.scene.assigned.insert(name.to_owned(), value);
    }

    fn holds(&mut self, condition: &Condition) -> bool {
        let mut look_up = |operand: &Condition, like: &Value| match self.names.call_in(operand) {
            Some(call) => Answer::Is(self.call(&call, call.to_string(), like)),
            None => self
                .ask(&operand.to_string(), like)
                .map_or(Answer::Unset, Answer::Is),
        };
        truth(condition, &mut look_up) == Some(true)
    }
}

fn blank(like: &Value) -> Value {
    match like {
        Value::Bool(_) => Value::Bool(false),
        Value::Number(_) => Value::Number(0.0),
        Value::Text(_) => Value::Text(String::new()),
    }
}
