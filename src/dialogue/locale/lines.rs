//! The translatable lines of a file.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use unicode_segmentation::UnicodeSegmentation;

use crate::dialogue::model::condition::Value;
use crate::dialogue::model::outline::{
    Branch, Choice, Cue, Definition, DefinitionKind, Element, ItemKind, Node, Outline,
};
use crate::dialogue::model::revise::{Revision, each_item};
use crate::dialogue::model::speakers::Cast;
use crate::dialogue::model::symbols::Use;
use crate::dialogue::model::translating::{Spot, Translation};
use crate::dialogue::model::wording::{Part, Wording};
use crate::document::ObjectId;
use crate::tr;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Text,
    Option,
    /// A string constant, or what a string variable starts as.
    Constant,
    Case,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    /// The same in every language, and through edits.
    pub id: String,
    pub kind: Kind,
    /// A node or a definition, and its name.
    pub declaration: ObjectId,
    pub owner: String,
    /// The name of its node or, in a definition, `=name` or `=name.case`.
    pub(super) home: String,
    /// An item or an option, or the definition again.
    pub element: ObjectId,
    pub case: Option<usize>,
    /// As the writer types it.
    pub text: String,
    pub is_interpolated: bool,
    /// The conditions that it appears under.
    pub when: String,
    /// What the comment on its row says.
    pub comment: String,
    pub cues: Vec<Cue>,
}

/// What a line is to say.
pub(super) struct Said {
    pub wording: Wording,
    pub cues: Vec<Cue>,
}

impl Said {
    /// Changes nothing unless the positions are as many as the cues, and so can be meant for them.
    pub fn with_cues_at(mut self, positions: &[Option<f64>]) -> Self {
        if self.cues.len() == positions.len() {
            for (cue, position) in self.cues.iter_mut().zip(positions) {
                cue.index = cue.index.and(position.or(cue.index));
            }
        }
        self
    }
}

/// Those who speak in these lines.
pub(crate) fn cast_of(lines: &[Line]) -> Cast {
    let spoken = lines.iter().filter(|line| line.kind == Kind::Text);
    Cast::of(spoken.map(|line| &*line.text))
}

impl Line {
    pub fn spot(&self) -> Spot {
        Spot {
            element: self.element,
            case: self.case,
        }
    }

    pub(crate) fn place(&self) -> Use {
        Use {
            declaration: self.declaration,
            element: self.element,
        }
    }

    pub(super) fn is_defined(&self) -> bool {
        self.element == self.declaration
    }

    pub(super) fn wording(&self) -> Wording {
        Wording::from_typed(&self.text, self.is_interpolated)
    }

    pub(super) fn cue_positions(&self) -> Vec<Option<f64>> {
        self.cues.iter().map(|cue| cue.index).collect()
    }

    /// `from` is what the source read when it was translated.
    pub(super) fn as_translation(&self, from: &str) -> Translation {
        Translation {
            text: self.text.clone(),
            from: from.to_owned(),
            cues: self.cue_positions(),
            comment: String::new(),
        }
    }

    /// The name of its speaker, which is empty if it names none, and what they say.
    pub(crate) fn speaker_and_words(&self, cast: &Cast) -> (&str, &str) {
        let split = cast.split(&self.text).filter(|_| self.kind == Kind::Text);
        split.unwrap_or(("", &self.text))
    }

    /// Each Chinese or Japanese character counts as a word. The speaker's name and placeholders do
    /// not count.
    pub(crate) fn word_count(&self, cast: &Cast) -> usize {
        let words = |part: &Part| match part {
            Part::Literal(text) => text.unicode_words().count(),
            Part::Placeholder(_) => 0,
        };
        let (_, said) = self.speaker_and_words(cast);
        let wording = Wording::from_typed(said, self.is_interpolated);
        wording.parts.iter().map(words).sum()
    }

    /// Whether it has any letters. A line such as "…" needs no translating.
    pub(super) fn has_words(&self) -> bool {
        let letters = Wording::from_typed(&self.text, true).counted();
        letters.into_iter().any(char::is_alphabetic)
    }

    /// The same line after edits, without its id.
    pub(crate) fn as_in(&self, outline: &Outline) -> Option<Self> {
        let lines = match self.is_defined() {
            true => of_definition(outline.definition(self.declaration)?),
            false => of_node(outline.node(self.declaration)?),
        };
        lines.into_iter().find(|line| line.spot() == self.spot())
    }

    /// This line with other words. Its cues stay with the characters that stay.
    pub(super) fn edited(&self, wording: Wording) -> Said {
        let moved = self.wording().cue_mover(&wording);
        self.with_cues_moved(wording, moved)
    }

    /// This line in another language. Each cue stays as far through the text as it was.
    pub(super) fn translated(&self, wording: Wording) -> Said {
        let scaled = cue_scaler(&self.wording(), &wording);
        self.with_cues_moved(wording, scaled)
    }

    fn with_cues_moved(&self, wording: Wording, moved: impl Fn(f64) -> f64) -> Said {
        let mut cues = self.cues.clone();
        for cue in cues.iter_mut().filter(|cue| cue.index_variable.is_none()) {
            cue.index = cue.index.map(&moved);
        }
        Said { wording, cues }
    }

    /// The revision of `outline` that gives this line other words.
    pub(crate) fn retyped(&self, text: &str, outline: &Outline) -> Revision {
        let said = self.edited(Wording::from_typed(text, self.is_interpolated));
        let words = HashMap::from([(self.spot(), said)]);
        let mut revision = Revision::new("dialogue-step-text");
        if let Some(definition) = revision.definition_mut(outline, self.declaration) {
            say_in_definition(definition, &words);
        } else if let Some(node) = revision.node_mut(outline, self.declaration) {
            say_in_node(node, &words);
        }
        revision
    }
}

/// Maps a cue's index in one wording to the same share of the other.
pub(super) fn cue_scaler(from: &Wording, to: &Wording) -> impl Fn(f64) -> f64 + use<> {
    let [from, to] = [from, to].map(|wording| wording.counted().len() as f64);
    move |index| match from == to || from == 0.0 {
        true => index,
        false => (index * to / from).round(),
    }
}

/// A dialogue in one language, with an id for each of its lines.
#[derive(Clone, Default)]
pub struct Lines {
    pub outline: Arc<Outline>,
    /// The definitions' first, and then in the order of the script.
    pub all: Vec<Line>,
    by_spot: HashMap<Spot, usize>,
    by_id: HashMap<String, usize>,
}

impl Lines {
    /// `all` are the lines of `outline`, each with its id.
    pub(super) fn new(outline: Arc<Outline>, all: Vec<Line>) -> Self {
        Self {
            by_spot: all.iter().map(Line::spot).zip(0..).collect(),
            by_id: all.iter().map(|line| line.id.clone()).zip(0..).collect(),
            outline,
            all,
        }
    }

    /// Lists the lines of `outline`. One for which `id_at` has no id is left out.
    pub(super) fn with_ids(outline: Outline, id_at: impl Fn(Spot) -> Option<String>) -> Self {
        let named = of_outline(&outline).into_iter().filter_map(|line| {
            let id = id_at(line.spot())?;
            Some(Line { id, ..line })
        });
        let all = named.collect();
        Self::new(outline.into(), all)
    }

    /// For an outline whose lines are all at the spots that they have here.
    pub(super) fn revised(&self, outline: Outline) -> Self {
        Self::with_ids(outline, |spot| Some(self.at(spot)?.id.clone()))
    }

    pub fn get(&self, id: &str) -> Option<&Line> {
        self.by_id.get(id).map(|&index| &self.all[index])
    }

    pub(super) fn has(&self, id: &str) -> bool {
        self.by_id.contains_key(id)
    }

    pub(super) fn at(&self, spot: Spot) -> Option<&Line> {
        self.by_spot.get(&spot).map(|&index| &self.all[index])
    }

    /// The line of a text, an option or a constant.
    pub(super) fn of(&self, element: ObjectId) -> Option<&Line> {
        let case = None;
        self.at(Spot { element, case })
    }

    pub(super) fn saying(&self, words: &HashMap<Spot, Said>) -> Self {
        let lines = words.keys().filter_map(|spot| self.at(*spot));
        let changed: HashSet<ObjectId> = lines.map(|line| line.declaration).collect();
        let mut outline = Outline::clone(&self.outline);
        for node in outline.nodes.iter_mut() {
            if changed.contains(&node.id) {
                say_in_node(Arc::make_mut(node), words);
            }
        }
        for definition in &mut outline.definitions {
            if changed.contains(&definition.id) {
                say_in_definition(Arc::make_mut(definition), words);
            }
        }
        self.revised(outline)
    }
}

fn say_in_node(node: &mut Node, words: &HashMap<Spot, Said>) {
    each_item(&mut node.items, &mut |item| {
        let (element, case) = (item.id, None);
        match &mut item.kind {
            ItemKind::Speech(speech) => {
                if let Some(said) = words.get(&Spot { element, case }) {
                    speech.wording = said.wording.clone();
                    speech.cues = said.cues.clone();
                }
            }
            ItemKind::Choice(options) => say_in_options(options, words),
            ItemKind::Branch { branch, .. } => say_in_branch(branch, element, words),
            _ => {}
        }
    });
}

fn say_in_options(options: &mut [Choice], words: &HashMap<Spot, Said>) {
    for option in options {
        let (element, case) = (option.id, None);
        if let Some(said) = words.get(&Spot { element, case }) {
            option.text = said.wording.typed();
        }
        say_in_options(&mut option.nested, words);
    }
}

fn say_in_branch(branch: &mut Branch, element: ObjectId, words: &HashMap<Spot, Said>) {
    for (index, entry) in branch.cases.iter_mut().enumerate() {
        let case = Some(index);
        if let Some(said) = words.get(&Spot { element, case }) {
            entry.text = said.wording.typed();
            entry.cues = said.cues.clone();
        }
    }
}

fn say_in_definition(definition: &mut Definition, words: &HashMap<Spot, Said>) {
    let (element, case) = (definition.id, None);
    if let DefinitionKind::Branch(branch) = &mut definition.kind {
        say_in_branch(branch, element, words);
    } else if let Some(said) = words.get(&Spot { element, case })
        && let Some(text) = string_in(&mut definition.kind)
    {
        *text = said.wording.typed();
    }
}

/// The value of a string constant or variable.
pub(super) fn string_in(definition: &mut DefinitionKind) -> Option<&mut String> {
    match definition {
        DefinitionKind::Constant {
            type_name,
            value: Value::Text(text),
            ..
        }
        | DefinitionKind::Variable {
            type_name,
            value: Some(Value::Text(text)),
        } if type_name == "String" => Some(text),
        _ => None,
    }
}

/// The names in braces. Games also fill them in themselves, in strings that Mortar takes as plain.
fn placeholders(text: &str) -> BTreeSet<String> {
    let name = |part| match part {
        Part::Placeholder(inner) => Some(format!("{{{}}}", inner.trim())),
        Part::Literal(_) => None,
    };
    let parts = Wording::from_typed(text, true).parts;
    parts.into_iter().filter_map(name).collect()
}

/// How the placeholders of a translation differ from those of its source.
pub(super) fn placeholder_fault(source: &str, translation: &str) -> Option<String> {
    let wanted = placeholders(source);
    let found = placeholders(translation);
    let listed = |these: &BTreeSet<String>, but: &BTreeSet<String>| {
        these.difference(but).cloned().collect::<Vec<_>>().join(" ")
    };
    match (listed(&wanted, &found), listed(&found, &wanted)) {
        (missing, _) if !missing.is_empty() => {
            Some(tr!("locale-placeholder-missing", names = missing))
        }
        (_, extra) if !extra.is_empty() => Some(tr!("locale-placeholder-extra", names = extra)),
        _ => None,
    }
}

/// Every line, as yet without its id.
pub(crate) fn of_outline(outline: &Outline) -> Vec<Line> {
    one_by_one(outline).collect()
}

/// For what need not keep them, since a long story's lines take tens of megabytes.
pub(crate) fn one_by_one(outline: &Outline) -> impl Iterator<Item = Line> {
    let definitions = outline.definitions.iter();
    let defined = definitions.flat_map(|definition| of_definition(definition));
    let in_nodes = outline.nodes.iter().flat_map(|node| of_node(node));
    defined.chain(in_nodes)
}

/// What all lines of one declaration have in common.
fn blank(declaration: ObjectId, owner: &str) -> Line {
    Line {
        id: String::new(),
        kind: Kind::Text,
        declaration,
        owner: owner.to_owned(),
        home: owner.to_owned(),
        element: declaration,
        case: None,
        text: String::new(),
        is_interpolated: false,
        when: String::new(),
        comment: String::new(),
        cues: Vec::new(),
    }
}

fn cases(branch: &Branch, blank: Line) -> impl Iterator<Item = Line> {
    let cases = branch.cases.iter().enumerate();
    cases.map(move |(index, case)| Line {
        kind: Kind::Case,
        case: Some(index),
        text: case.text.clone(),
        when: case.name.clone(),
        cues: case.cues.clone(),
        ..blank.clone()
    })
}

fn of_definition(definition: &Definition) -> Vec<Line> {
    let blank = blank(definition.id, &definition.name);
    if let DefinitionKind::Branch(branch) = &definition.kind {
        let named = cases(branch, blank).map(|line| Line {
            home: format!("={}.{}", line.owner, line.when),
            ..line
        });
        return named.collect();
    }
    let text = string_in(&mut definition.kind.clone()).cloned();
    Vec::from_iter(text.map(|text| Line {
        kind: Kind::Constant,
        home: format!("={}", definition.name),
        text,
        ..blank
    }))
}

fn of_node(node: &Node) -> Vec<Line> {
    let mut lines = Vec::new();
    let mut conditions = HashMap::<ObjectId, Vec<String>>::new();
    let mut follows_assignment = false;
    for found in node.elements() {
        let element = found.element.id();
        let blank = Line {
            element,
            comment: node.comment_on(element).unwrap_or_default().to_owned(),
            ..blank(node.id, &node.name)
        };
        let when = conditions.remove(&element).unwrap_or_default();
        let may_be_carrier = std::mem::take(&mut follows_assignment);
        let item = match found.element {
            Element::Item(item) => item,
            Element::Choice(option) => {
                lines.push(Line {
                    kind: Kind::Option,
                    text: option.text.clone(),
                    when: option.condition.iter().map(ToString::to_string).collect(),
                    ..blank
                });
                continue;
            }
        };
        match &item.kind {
            // An empty text there only carries the assignment.
            ItemKind::Speech(speech) if may_be_carrier && speech.wording.parts.is_empty() => {}
            ItemKind::Speech(speech) => lines.push(Line {
                text: speech.wording.typed(),
                is_interpolated: speech.wording.is_interpolated,
                when: when.join(" && "),
                cues: speech.cues.clone(),
                ..blank
            }),
            ItemKind::Branch { branch, .. } => lines.extend(cases(branch, blank)),
            ItemKind::If {
                condition,
                then,
                otherwise,
            } => {
                let tests = [condition.to_string(), format!("!({condition})")];
                for (block, test) in [then, otherwise].into_iter().zip(tests) {
                    let all = [&when[..], &[test]].concat();
                    conditions.extend(block.iter().map(|item| (item.id, all.clone())));
                }
            }
            ItemKind::Assign { .. } => follows_assignment = true,
            ItemKind::Choice(_) | ItemKind::Run(_) | ItemKind::Unknown(_) => {}
        }
    }
    lines
}
