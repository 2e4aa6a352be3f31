//! A dialogue as the njin engine's dialog JSON, in which each node is one page.

use std::collections::HashMap;

use serde::Serialize;

use super::model::condition::{Call, Condition, Value};
use super::model::names::Names;
use super::model::outline::{
    Choice, DefinitionKind, Element, Item, ItemKind, Node, Operand, Outline, Run, Speech, Target,
    TimelineStep,
};
use super::model::speakers::Cast;
use super::model::strings::quoted;
use super::model::wording::Part;
use super::playback::order::as_compiled;
use crate::document::Export;
use crate::document::losses::Losses;

const START_NODE: &str = "Start";
/// The engine wraps a text only at spaces, and about this many narrow letters fit on a line.
const LONGEST_WORD: usize = 60;

#[derive(Default, Serialize)]
struct Page {
    id: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    speaker: String,
    text: String,
    #[serde(rename = "if", skip_serializing_if = "Option::is_none")]
    condition: Option<String>,
    #[serde(skip_serializing_if = "String::is_empty")]
    event: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    choices: Vec<Answer>,
    /// Always written, since without the key the engine would go on to the page below.
    next: Option<String>,
}

#[derive(Serialize)]
struct Answer {
    text: String,
    #[serde(rename = "if", skip_serializing_if = "Option::is_none")]
    condition: Option<String>,
    next: Option<String>,
}

/// The `next` of a page, or of one of its answers, that leads to whatever follows.
#[derive(Clone, Copy, PartialEq)]
struct LooseEnd {
    page: usize,
    answer: Option<usize>,
}

struct Writer<'a> {
    names: Names<'a>,
    cast: Cast,
    pages: Vec<Page>,
    losses: Losses,
    /// The name of the node that is being written, and the index of its first page.
    node: &'a str,
    first_page: usize,
    loose_ends: Vec<LooseEnd>,
    /// These wait for the next page.
    assignments: Vec<String>,
    runs: Vec<String>,
    follows_line: bool,
}

pub(super) fn export(outline: &Outline) -> Export {
    let rows = outline.nodes.iter().flat_map(|node| node.elements());
    let items = rows.filter(|row| matches!(row.element, Element::Item(_)));
    let texts: Vec<String> = items.filter_map(|row| row.element.text()).collect();
    let mut writer = Writer {
        cast: Cast::of(texts.iter().map(String::as_str)),
        names: Names::of(outline),
        pages: Vec::new(),
        losses: Losses::default(),
        node: "",
        first_page: 0,
        loose_ends: Vec::new(),
        assignments: Vec::new(),
        runs: Vec::new(),
        follows_line: false,
    };
    // Where each node that has no page leads.
    let mut silent: HashMap<&str, Option<&str>> = HashMap::new();
    for (index, node) in outline.nodes.iter().enumerate() {
        if writer.names.node(&node.name) == Some(index) && !writer.add_node(node) {
            silent.insert(&node.name, node.next.node());
            writer.lose("njin-lost-silent-nodes");
        }
    }
    for definition in outline.definitions.iter().chain(&outline.node_variables) {
        if matches!(definition.kind, DefinitionKind::Variable { .. }) {
            writer.losses.add("njin-lost-variables", &definition.name);
        }
    }
    let Writer {
        mut pages, losses, ..
    } = writer;
    let past_silent = |name: &str| {
        let mut chain =
            std::iter::successors(Some(name), |name| *silent.get(name)?).take(silent.len() + 1);
        chain
            .find(|name| !silent.contains_key(name))
            .map(str::to_owned)
    };
    for page in &mut pages {
        let of_answers = page.choices.iter_mut().map(|answer| &mut answer.next);
        for next in of_answers.chain([&mut page.next]) {
            *next = next.as_deref().and_then(past_silent);
        }
    }
    let first = outline
        .nodes
        .iter()
        .find(|node| node.name == START_NODE)
        .or(outline.nodes.first());
    let start = first.and_then(|node| past_silent(&node.name));
    let file = serde_json::json!({"start": start, "nodes": pages});
    Export {
        bytes: format!("{file:#}\n").into_bytes().into(),
        losses: losses.into_sentences(),
    }
}

fn both(outer: Option<&Condition>, inner: Condition) -> Condition {
    match outer {
        Some(outer) => Condition::Binary(outer.clone().into(), "&&".to_owned(), inner.into()),
        None => inner,
    }
}

impl<'a> Writer<'a> {
    /// Of the present node.
    fn lose(&mut self, key: &'static str) {
        self.losses.add(key, self.node);
    }

    /// Returns whether it has any page.
    fn add_node(&mut self, node: &'a Node) -> bool {
        self.node = &node.name;
        self.first_page = self.pages.len();
        self.follows_line = false;
        self.add_items(&node.items, None);
        self.add_waiting_runs();
        self.tie_loose_ends(node.next.node());
        self.pages.len() > self.first_page
    }

    fn tie_loose_ends(&mut self, id: Option<&str>) {
        for LooseEnd { page, answer } in self.loose_ends.drain(..) {
            let page = &mut self.pages[page];
            *answer.map_or(&mut page.next, |answer| &mut page.choices[answer].next) =
                id.map(str::to_owned);
        }
    }

    /// Nothing leads to it yet. Returns its index.
    fn push_page(&mut self, page: Page) -> usize {
        let id = match self.pages.len() - self.first_page {
            0 => self.node.to_owned(),
            count => format!("{}.{}", self.node, count + 1),
        };
        self.pages.push(Page { id, ..page });
        self.pages.len() - 1
    }

    /// It follows whatever came before.
    fn add_page(&mut self, page: Page) -> usize {
        let index = self.push_page(page);
        self.tie_loose_ends(Some(&self.pages[index].id.clone()));
        self.loose_ends.push(LooseEnd {
            page: index,
            answer: None,
        });
        index
    }

    /// The latest page if every way through the node ends on it, or else a new and empty one.
    fn certain_page(&mut self) -> usize {
        if let [LooseEnd { page, answer: None }] = self.loose_ends[..]
            && self.pages[page].condition.is_none()
            && self.pages[page].choices.is_empty()
        {
            return page;
        }
        self.lose("njin-lost-empty-pages");
        self.add_page(Page::default())
    }

    fn add_events(&mut self, page: usize, events: Vec<String>) {
        for event in events {
            let joined = &mut self.pages[page].event;
            if !joined.is_empty() {
                joined.push_str("; ");
            }
            joined.push_str(&event);
            self.lose("njin-lost-events");
        }
    }

    fn add_waiting_runs(&mut self) {
        if !self.runs.is_empty() {
            let page = self.certain_page();
            let runs = std::mem::take(&mut self.runs);
            self.add_events(page, runs);
        }
    }

    fn add_items(&mut self, items: &[Item], condition: Option<&Condition>) {
        let played = as_compiled(items, condition.is_none());
        if played.len() < items.len() {
            self.lose("njin-lost-discarded");
        }
        for item in played {
            match &item.kind {
                ItemKind::Speech(speech) => self.add_speech(speech, condition),
                ItemKind::Choice(options) => {
                    self.add_waiting_runs();
                    let page = self.certain_page();
                    self.add_answers(page, options);
                    self.follows_line = false;
                }
                ItemKind::If {
                    condition: test,
                    then,
                    otherwise,
                } => {
                    self.add_items(then, Some(&both(condition, test.clone())));
                    self.add_items(
                        otherwise,
                        Some(&both(condition, Condition::Not(test.clone().into()))),
                    );
                }
                ItemKind::Assign { name, value } => {
                    let value = match value {
                        Operand::Name(other) => other.clone(),
                        Operand::Value(Value::Text(text)) => quoted(text),
                        Operand::Value(value) => value.to_string(),
                    };
                    self.assignments.push(format!("{name} = {value}"));
                }
                ItemKind::Run(run) => self.add_run(run),
                // What it would put into a text is listed with the placeholders.
                ItemKind::Branch { .. } => {}
                ItemKind::Unknown(_) => self.lose("njin-lost-discarded"),
            }
        }
        // Those of an `if` that has no text.
        if !self.assignments.is_empty() {
            self.add_speech(&Speech::plain(""), condition);
        }
    }

    fn add_run(&mut self, run: &Run) {
        let steps = self
            .names
            .timelines
            .get(&*run.name)
            .filter(|_| !self.names.events.contains_key(&*run.name));
        let names: Vec<&String> = match steps {
            Some(steps) => (steps.iter())
                .filter_map(|step| match step {
                    TimelineStep::Run(run) => Some(&run.name),
                    TimelineStep::Wait { .. } => None,
                })
                .collect(),
            None => vec![&run.name],
        };
        for name in names {
            let action = self
                .names
                .events
                .get(&**name)
                .and_then(|event| event.actions.first());
            self.runs
                .push(action.map_or_else(|| name.clone(), Call::to_string));
        }
        self.lose("njin-lost-timing");
    }

    fn text_of(&mut self, speech: &Speech) -> String {
        let mut text = String::new();
        for part in &speech.wording.parts {
            match part {
                Part::Literal(literal) => text.push_str(literal),
                Part::Placeholder(inner) => {
                    let constant = self
                        .names
                        .values
                        .get(inner.trim())
                        .filter(|declared| declared.is_constant);
                    match constant.and_then(|declared| declared.value) {
                        Some(value) => text.push_str(&value.to_string()),
                        None => {
                            let spelt = format!("{{{inner}}}");
                            self.losses.add("njin-lost-placeholders", &spelt);
                            text.push_str(&spelt);
                        }
                    }
                }
            }
        }
        text
    }

    fn check_words(&mut self, text: &str) {
        if text.starts_with('@') {
            self.lose("njin-lost-keys");
        }
        if text
            .split_whitespace()
            .any(|word| unicode_width::UnicodeWidthStr::width(word) > LONGEST_WORD)
        {
            self.lose("njin-lost-wrapping");
        }
    }

    fn spell(&mut self, condition: Option<&Condition>) -> Option<String> {
        let spelt = condition?.to_string();
        self.lose("njin-lost-conditions");
        Some(spelt)
    }

    fn add_speech(&mut self, speech: &Speech, condition: Option<&Condition>) {
        let whole = self.text_of(speech);
        let mut events = std::mem::take(&mut self.assignments);
        for cue in &speech.cues {
            events.extend(self.names.resolve(cue).1.iter().map(Call::to_string));
            self.lose("njin-lost-timing");
        }
        // Mortar skips an empty text, where the engine would wait.
        if whole.is_empty() && events.is_empty() {
            return;
        }
        let condition = self.spell(condition);
        if condition.is_some() {
            self.add_waiting_runs();
        }
        let shares_page =
            std::mem::replace(&mut self.follows_line, speech.is_line) && speech.is_line;
        let page = match self.pages.last_mut().filter(|_| shares_page) {
            Some(page) if page.condition == condition => {
                page.text.extend(["\n", &whole]);
                self.check_words(whole.trim_start_matches('@'));
                self.pages.len() - 1
            }
            _ => {
                if shares_page {
                    self.lose("njin-lost-lines");
                }
                if whole.is_empty() {
                    self.lose("njin-lost-empty-pages");
                }
                let (speaker, text) = self
                    .cast
                    .split(&whole)
                    .map_or(("", &*whole), |(speaker, said)| {
                        (speaker, said.trim_start())
                    });
                self.check_words(text);
                self.add_page(Page {
                    speaker: speaker.to_owned(),
                    text: text.to_owned(),
                    condition,
                    ..Page::default()
                })
            }
        };
        let runs = std::mem::take(&mut self.runs);
        self.add_events(page, [runs, events].concat());
    }

    fn add_answers(&mut self, page: usize, options: &[Choice]) {
        for (index, option) in options.iter().enumerate() {
            self.check_words(&option.text);
            let mut next = option.target.node().map(str::to_owned);
            if !option.nested.is_empty() {
                // The engine has no list within a list, so a page of its own asks again.
                let Page { speaker, text, .. } = &self.pages[page];
                let inner = self.push_page(Page {
                    speaker: speaker.clone(),
                    text: text.clone(),
                    ..Page::default()
                });
                self.lose("njin-lost-nesting");
                self.loose_ends.push(LooseEnd {
                    page: inner,
                    answer: None,
                });
                self.add_answers(inner, &option.nested);
                next = Some(self.pages[inner].id.clone());
            } else if option.target == Target::Break {
                self.loose_ends.push(LooseEnd {
                    page,
                    answer: Some(index),
                });
            }
            let condition = self.spell(option.condition.as_ref());
            self.pages[page].choices.push(Answer {
                text: option.text.clone(),
                condition,
                next,
            });
        }
    }
}
