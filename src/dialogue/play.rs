//! Playback by the language's intended flow. A playthrough is only what the player did; it is run again from the
//! start whenever it or the dialogue changes, which is what makes stepping back and live edits work.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use xxhash_rust::xxh3::xxh3_64;

use super::condition::{Condition, Value};
use super::outline::{Branch, Choice, DefinitionKind, Item, ItemKind, Node, Operand, Outline, Speech, Target};
use super::wording::Part;
use crate::document::ObjectId;

/// Nodes passed between two choices, beyond which the dialogue is taken to be in a loop.
const MAX_JUMPS: usize = 100_000;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Playthrough {
    /// Without one, `Start` or else the first node.
    pub start: Option<ObjectId>,
    /// Each option taken, with its text to know it by if its id is gone.
    pub choices: Vec<(ObjectId, String)>,
    /// Pages turned since the last choice.
    pub pages_turned: usize,
    /// Calls and undeclared names that stand in as true.
    pub true_tests: BTreeSet<String>,
}

/// What the player has before them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scene {
    pub log: Vec<Entry>,
    pub prompt: Prompt,
    pub node: Option<ObjectId>,
    /// The text of the latest page.
    pub item: Option<ObjectId>,
    pub variables: BTreeMap<String, Value>,
    /// The tests met so far that only the game can answer.
    pub open_tests: BTreeSet<String>,
    choices_made: usize,
    pages_shown: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Entry {
    Page(String),
    Chosen(String),
    Ran(String),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Prompt {
    Continue,
    Choose(Vec<Offer>),
    #[default]
    Finished,
    MissingNode(String),
    /// The named node was reached again with nothing changed and nothing asked.
    Loop(String),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Offer {
    pub id: ObjectId,
    pub text: String,
    /// The condition that fails, if the option is unavailable.
    pub unmet: Option<String>,
}

impl Scene {
    /// The latest page.
    pub fn page(&self) -> Option<&str> {
        self.log.iter().rev().find_map(|entry| match entry {
            Entry::Page(text) => Some(text.as_str()),
            _ => None,
        })
    }

    pub fn can_step_back(&self) -> bool {
        self.choices_made > 0 || self.pages_shown > 1
    }
}

impl Playthrough {
    /// Choices that an edit has put out of reach are kept until the player acts, so that undoing it returns there.
    pub fn run(&self, outline: &Outline) -> Scene {
        let chosen = self.start.and_then(|id| outline.node(id));
        let Some(first) = chosen.or(outline.node_named("Start")).or(outline.nodes.first()) else {
            return Scene::default();
        };
        let mut player = Player::new(self, outline);
        let prompt = player.play(first, outline);
        let mut scene = player.scene;
        if let Some(paused) = player.paused.filter(|_| prompt == Prompt::Continue) {
            scene = paused;
        }
        Scene { prompt, ..scene }
    }

    /// `scene` is the result of [`Self::run`], here and below.
    pub fn turn_page(&mut self, scene: &Scene) {
        self.choices.truncate(scene.choices_made);
        self.pages_turned = scene.pages_shown;
    }

    pub fn choose(&mut self, scene: &Scene, offer: &Offer) {
        self.choices.truncate(scene.choices_made);
        self.choices.push((offer.id, offer.text.clone()));
        self.pages_turned = 0;
    }

    pub fn step_back(&mut self, scene: &Scene) {
        let is_first_page = scene.pages_shown <= 1;
        self.choices.truncate(scene.choices_made.saturating_sub(usize::from(is_first_page)));
        self.pages_turned =
            if is_first_page && scene.choices_made > 0 { usize::MAX } else { scene.pages_shown.saturating_sub(2) };
    }

    pub fn restart(&mut self) {
        self.choices.clear();
        self.pages_turned = 0;
    }
}

/// Why a node stops before its last item.
enum Leave<'a> {
    For(&'a Target),
    Wait(Prompt),
}

struct Player<'a> {
    playthrough: &'a Playthrough,
    scene: Scene,
    /// The scene at the last page that the player has turned to.
    paused: Option<Scene>,
    constants: HashMap<&'a str, &'a Value>,
    branches: HashMap<&'a str, &'a Branch>,
    node: Option<&'a Node>,
    /// The page that a further `line` would join, by its index in the log.
    open_page: Option<usize>,
    /// A hash of the variables' values, kept up as they change.
    state: u64,
    visits: HashSet<(ObjectId, u64)>,
}

impl<'a> Player<'a> {
    fn new(playthrough: &'a Playthrough, outline: &'a Outline) -> Self {
        let (mut scene, mut constants, mut branches) = (Scene::default(), HashMap::new(), HashMap::new());
        let first_variant = |type_name: &str| {
            outline.definitions.iter().find_map(|definition| match &definition.kind {
                DefinitionKind::Enum(variants) if definition.name == type_name => variants.first(),
                _ => None,
            })
        };
        for definition in &outline.definitions {
            match &definition.kind {
                DefinitionKind::Constant { value, .. } => drop(constants.insert(definition.name.as_str(), value)),
                DefinitionKind::Branch(branch) => drop(branches.insert(definition.name.as_str(), branch)),
                DefinitionKind::Variable { type_name, value } => {
                    let value = value.clone().unwrap_or_else(|| match type_name.as_str() {
                        "Number" => Value::Number(0.0),
                        "Bool" | "Boolean" => Value::Bool(false),
                        other => Value::Text(
                            first_variant(other).map(|first| format!("{other}.{first}")).unwrap_or_default(),
                        ),
                    });
                    scene.variables.insert(definition.name.clone(), value);
                }
                _ => {}
            }
        }
        let visits = HashSet::new();
        Self { playthrough, scene, paused: None, constants, branches, node: None, open_page: None, state: 0, visits }
    }

    fn play(&mut self, mut node: &'a Node, outline: &'a Outline) -> Prompt {
        let indices = outline.indices_by_name();
        loop {
            if !self.visits.insert((node.id, self.state)) || self.visits.len() > MAX_JUMPS {
                return Prompt::Loop(node.name.clone());
            }
            (self.node, self.open_page) = (Some(node), None);
            self.scene.node = self.scene.node.filter(|_| self.scene.pages_shown > 0).or(Some(node.id));
            let target = match self.items(&node.items) {
                Ok(()) => &node.next,
                Err(Leave::For(target)) => target,
                Err(Leave::Wait(prompt)) => return prompt,
            };
            let Some(name) = target.node() else { return Prompt::Finished };
            let Some(&index) = indices.get(name) else { return Prompt::MissingNode(name.to_owned()) };
            node = &outline.nodes[index];
        }
    }

    fn items(&mut self, items: &'a [Item]) -> Result<(), Leave<'a>> {
        for item in items {
            match &item.kind {
                ItemKind::Speech(speech) => self.speak(item.id, speech)?,
                ItemKind::Choice(options) => self.offer(options)?,
                ItemKind::If { condition, then, otherwise } => {
                    let block = if self.holds(condition) { then } else { otherwise };
                    self.items(block)?;
                }
                ItemKind::Assign { name, value } => self.assign(name, value),
                ItemKind::Run(run) => {
                    self.open_page = None;
                    self.scene.log.push(Entry::Ran(run.name.clone()));
                }
                ItemKind::Branch { .. } | ItemKind::Unknown(_) => {}
            }
        }
        Ok(())
    }

    fn speak(&mut self, id: ObjectId, speech: &Speech) -> Result<(), Leave<'a>> {
        let text: String = speech.wording.parts.iter().map(|part| self.render(part)).collect();
        if text.is_empty() {
            return Ok(());
        }
        let is_live = self.scene.choices_made == self.playthrough.choices.len();
        if let Some(Entry::Page(page)) = self.open_page.filter(|_| speech.is_line).map(|at| &mut self.scene.log[at]) {
            page.extend(["\n", &text]);
        } else if is_live && self.scene.pages_shown > self.playthrough.pages_turned {
            return Err(Leave::Wait(Prompt::Continue));
        } else {
            self.open_page = speech.is_line.then_some(self.scene.log.len());
            self.scene.log.push(Entry::Page(text));
            self.scene.pages_shown += 1;
            (self.scene.node, self.scene.item) = (self.node.map(|node| node.id), Some(id));
        }
        if is_live && self.scene.pages_shown > self.playthrough.pages_turned {
            self.paused = Some(self.scene.clone());
        }
        Ok(())
    }

    fn offer(&mut self, options: &'a [Choice]) -> Result<(), Leave<'a>> {
        if options.is_empty() {
            return Ok(());
        }
        let mut offers = Vec::new();
        for Choice { id, text, condition, .. } in options {
            let unmet = condition.as_ref().filter(|condition| !self.holds(condition)).map(Condition::to_string);
            offers.push(Offer { id: *id, text: text.clone(), unmet });
        }
        let taken = self.playthrough.choices.get(self.scene.choices_made).and_then(|(id, text)| {
            let same = offers.iter().position(|offer| offer.id == *id && offer.text == *text);
            let by_text = || offers.iter().position(|offer| offer.text == *text);
            same.or_else(by_text).or_else(|| offers.iter().position(|offer| offer.id == *id))
        });
        self.scene.node = self.node.map(|node| node.id);
        let Some(option) = taken.filter(|&index| offers[index].unmet.is_none()).map(|index| &options[index]) else {
            return Err(Leave::Wait(Prompt::Choose(offers)));
        };
        self.scene.log.push(Entry::Chosen(option.text.clone()));
        self.scene.choices_made += 1;
        (self.scene.pages_shown, self.scene.item, self.open_page) = (0, None, None);
        self.visits.clear();
        match &option.target {
            _ if !option.nested.is_empty() => self.offer(&option.nested),
            Target::Break => Ok(()),
            target => Err(Leave::For(target)),
        }
    }

    fn value_of(&self, name: &str) -> Option<&Value> {
        self.scene.variables.get(name).or(self.constants.get(name).copied())
    }

    fn assign(&mut self, name: &str, operand: &Operand) {
        let value = match operand {
            Operand::Value(value) => value.clone(),
            Operand::Name(other) => self.value_of(other).cloned().unwrap_or_else(|| Value::Text(other.clone())),
        };
        let hash = |value: &Value| xxh3_64(format!("{name}={value:?}").as_bytes());
        self.state ^= hash(&value) ^ self.scene.variables.insert(name.to_owned(), value).as_ref().map_or(0, hash);
    }

    fn holds(&mut self, condition: &Condition) -> bool {
        condition.holds(&mut |operand| {
            let test = operand.to_string();
            self.value_of(&test).cloned().or_else(|| {
                let is_true = self.playthrough.true_tests.contains(&test);
                self.scene.open_tests.insert(test);
                (is_true || matches!(operand, Condition::Call(_))).then_some(Value::Bool(is_true))
            })
        })
    }

    /// What only the game can fill in is shown as it is written.
    fn render(&self, part: &Part) -> String {
        let name = match part {
            Part::Literal(text) => return text.clone(),
            Part::Placeholder(inner) => inner.trim(),
        };
        let local = self.node.iter().flat_map(|node| &node.items).find_map(|item| match &item.kind {
            ItemKind::Branch { name: own, branch } if own == name => Some(branch),
            _ => None,
        });
        let branch = || self.case_of(local.or(self.branches.get(name).copied())?);
        self.value_of(name).map(Value::to_string).or_else(branch).unwrap_or_else(|| format!("{{{name}}}"))
    }

    fn case_of(&self, branch: &Branch) -> Option<String> {
        let member = match &branch.selector {
            Some(selector) => {
                // `branch<Mood>` names the enum, and means the variable that holds one of its members.
                let is_member =
                    |value: &&Value| value.to_string().split_once('.').is_some_and(|(of, _)| of == selector);
                Some(self.value_of(selector).or_else(|| self.scene.variables.values().find(is_member))?.to_string())
            }
            None => None,
        };
        let applies = |case: &str| match &member {
            Some(member) => member.rsplit('.').next() == Some(case),
            None => self.value_of(case) == Some(&Value::Bool(true)),
        };
        branch.cases.iter().find(|case| applies(&case.name)).map(|case| case.text.clone())
    }
}
