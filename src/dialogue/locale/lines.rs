//! The translatable lines of a file, their lasting ids, and which line of one language is which of
//! another.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::Arc;

use similar::{Algorithm, capture_diff_slices};
use unicode_segmentation::UnicodeSegmentation;
use xxhash_rust::xxh3::xxh3_64;

use crate::dialogue::Revision;
use crate::dialogue::model::condition::Value;
use crate::dialogue::model::outline::{
    Branch, Cue, Definition, DefinitionKind, Element, Item, ItemKind, Node, Outline,
};
use crate::dialogue::model::side::{LineId, Side};
use crate::dialogue::model::wording::{Part, Wording};
use crate::document::ObjectId;
use crate::tr;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Text,
    Option,
    Constant,
    /// The case of a branch that has this index.
    Case(usize),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    pub kind: Kind,
    /// A node or a definition.
    pub declaration: ObjectId,
    /// An item or an option, or the definition again.
    pub element: ObjectId,
    pub wording: Wording,
    /// The conditions that it appears under.
    pub when: String,
    pub cues: Vec<Cue>,
}

/// One line in every language.
#[derive(Clone, Debug)]
pub struct Row {
    pub id: String,
    /// The name of the node or the definition.
    pub owner: String,
    pub lines: Vec<Option<Line>>,
}

impl Line {
    pub fn text(&self) -> String {
        self.wording.typed()
    }

    /// Each Chinese or Japanese character counts as a word. Placeholders do not count.
    pub(crate) fn word_count(&self) -> usize {
        let words = |part: &Part| {
            if let Part::Literal(text) = part {
                text.unicode_words().count()
            } else {
                0
            }
        };
        self.wording.parts.iter().map(words).sum()
    }

    /// The same line after edits.
    pub(crate) fn as_in(&self, outline: &Outline) -> Option<Self> {
        let lines = match self.element == self.declaration {
            true => of_definition(outline.definition(self.declaration)?)
                .into_iter()
                .map(|(_, line)| line)
                .collect(),
            false => of_node(outline.node(self.declaration)?),
        };
        lines
            .into_iter()
            .find(|line| (line.element, line.kind) == (self.element, self.kind))
    }

    /// Has `revision` give this line of `outline` other words. Its cues stay with the characters
    /// that stay.
    pub(crate) fn reword(
        &self,
        wording: Wording,
        outline: &Outline,
        revision: &mut Revision,
    ) -> Option<()> {
        let in_branch = |branch: &mut Branch| {
            let Kind::Case(index) = self.kind else {
                return None;
            };
            let case = branch.cases.get_mut(index)?;
            let moved = self.wording.cue_mover(&wording);
            for cue in &mut case.cues {
                cue.index = cue.index.map(&moved);
            }
            case.text = wording.typed();
            Some(())
        };
        if self.element == self.declaration {
            return match &mut revision.definition_mut(outline, self.declaration)?.kind {
                DefinitionKind::Constant { value, .. } => {
                    *value = Value::Text(wording.typed());
                    Some(())
                }
                DefinitionKind::Branch(branch) => in_branch(branch),
                _ => None,
            };
        }
        let node = revision.node_mut(outline, self.declaration)?;
        if self.kind == Kind::Option {
            return node
                .option_mut(self.element)
                .map(|option| option.text = wording.typed());
        }
        match &mut node.item_mut(self.element)?.kind {
            ItemKind::Speech(speech) => {
                speech.reword(wording);
                Some(())
            }
            ItemKind::Branch { branch, .. } => in_branch(branch),
            _ => None,
        }
    }
}

/// The names in braces. Games also fill them in themselves, in strings that Mortar takes as plain.
fn placeholders(text: &str) -> BTreeSet<String> {
    let name = |part| {
        if let Part::Placeholder(inner) = part {
            Some(format!("{{{}}}", inner.trim()))
        } else {
            None
        }
    };
    Wording::from_typed(text, true)
        .parts
        .into_iter()
        .filter_map(name)
        .collect()
}

/// How the placeholders of a translation differ from those of its source.
pub(crate) fn placeholder_fault(source: &str, translation: &str) -> Option<String> {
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

impl Row {
    pub fn any_line(&self) -> &Line {
        self.lines
            .iter()
            .flatten()
            .next()
            .expect("a row is made for a line")
    }

    /// What is wrong with this language's line.
    pub fn fault(&self, column: usize) -> Option<String> {
        match (&self.lines[0], &self.lines[column]) {
            (_, None) if self.any_line().kind == Kind::Constant => {
                Some(tr!("locale-constant-missing"))
            }
            (_, None) => Some(tr!("locale-line-missing")),
            (Some(source), Some(translated)) if column > 0 => {
                let places = |line: &Line| {
                    line.cues
                        .iter()
                        .filter_map(|cue| cue.index)
                        .filter(|index| *index > 0.0)
                        .collect::<Vec<_>>()
                };
                // A single word that is the same in both may well be a name, so it is not flagged.
                let is_untranslated =
                    source.wording == translated.wording && source.word_count() > 1;
                let has_old_cues = source.wording != translated.wording
                    && !places(translated).is_empty()
                    && places(translated) == places(source);
                let other = is_untranslated
                    .then_some("locale-untranslated")
                    .or(has_old_cues.then_some("locale-cues-unmoved"));
                placeholder_fault(&source.text(), &translated.text()).or(other.map(|key| tr!(key)))
            }
            _ => None,
        }
    }
}

fn cases(branch: &Branch, declaration: ObjectId, element: ObjectId) -> impl Iterator<Item = Line> {
    branch.cases.iter().enumerate().map(move |(index, case)| {
        let wording = Wording::plain(&case.text);
        let when = case.name.clone();
        let cues = case.cues.clone();
        Line {
            kind: Kind::Case(index),
            declaration,
            element,
            wording,
            when,
            cues,
        }
    })
}

fn of_definition(definition: &Definition) -> Vec<(String, Line)> {
    let id = definition.id;
    let name = &definition.name;
    match &definition.kind {
        DefinitionKind::Constant {
            value: Value::Text(text),
            type_name,
            ..
        } if type_name == "String" => {
            let wording = Wording::plain(text);
            let when = String::new();
            let cues = Vec::new();
            vec![(
                name.clone(),
                Line {
                    kind: Kind::Constant,
                    declaration: id,
                    element: id,
                    wording,
                    when,
                    cues,
                },
            )]
        }
        DefinitionKind::Branch(branch) => cases(branch, id, id)
            .map(|line| (format!("{name}.{}", line.when), line))
            .collect(),
        _ => Vec::new(),
    }
}

fn of_node(node: &Node) -> Vec<Line> {
    let (mut lines, mut conditions) = (Vec::new(), HashMap::<ObjectId, Vec<String>>::new());
    let mut is_assignment = false;
    for found in node.elements() {
        let declaration = node.id;
        let element = found.element.id();
        // An empty text there only carries the assignment.
        let follows_assignment = std::mem::replace(
            &mut is_assignment,
            matches!(
                found.element,
                Element::Item(Item {
                    kind: ItemKind::Assign { .. },
                    ..
                })
            ),
        );
        let when = conditions.remove(&element).unwrap_or_default();
        match found.element {
            Element::Choice(option) => {
                let wording = Wording::plain(&option.text);
                let when = option.condition.iter().map(ToString::to_string).collect();
                lines.push(Line {
                    kind: Kind::Option,
                    declaration,
                    element,
                    wording,
                    when,
                    cues: Vec::new(),
                });
            }
            Element::Item(Item {
                kind: ItemKind::Speech(speech),
                ..
            }) if !(follows_assignment && speech.wording.parts.is_empty()) => {
                let wording = speech.wording.clone();
                let when = when.join(" && ");
                let cues = speech.cues.clone();
                lines.push(Line {
                    kind: Kind::Text,
                    declaration,
                    element,
                    wording,
                    when,
                    cues,
                });
            }
            Element::Item(Item {
                kind: ItemKind::Branch { branch, .. },
                ..
            }) => lines.extend(cases(branch, declaration, element)),
            Element::Item(Item {
                kind:
                    ItemKind::If {
                        condition,
                        then,
                        otherwise,
                    },
                ..
            }) => {
                for (block, test) in [
                    (then, condition.to_string()),
                    (otherwise, format!("!({condition})")),
                ] {
                    conditions.extend(
                        block.iter().map(|item| {
                            (item.id, [&when[..], std::slice::from_ref(&test)].concat())
                        }),
                    );
                }
            }
            Element::Item(_) => {}
        }
    }
    lines
}

/// The ids that these lines had when they were stored: by their text, or else by their place among
/// those that changed.
fn recall(lines: &[Line], stored: &[LineId]) -> Vec<Option<String>> {
    let (old, new): (Vec<_>, Vec<_>) = (
        stored.iter().map(|line| line.text.clone()).collect(),
        lines.iter().map(Line::text).collect(),
    );
    let runs = capture_diff_slices(Algorithm::Myers, &old, &new);
    let mut found = vec![None; new.len()];
    let mut is_taken = vec![false; old.len()];
    let in_place = |is_same: bool| {
        let alike = runs
            .iter()
            .filter(move |run| (run.tag() == similar::DiffTag::Equal) == is_same);
        alike.map(|run| (run.old_range(), run.new_range()))
    };
    let unchanged = in_place(true).flat_map(|(was, is)| was.zip(is));
    let moved = (0..old.len())
        .flat_map(|was| (0..new.len()).map(move |is| (was, is)))
        .filter(|&(was, is)| old[was] == new[is]);
    for (was, is) in unchanged.chain(moved) {
        if found[is].is_none() && !std::mem::replace(&mut is_taken[was], true) {
            found[is] = Some(was);
        }
    }
    for (was, is) in in_place(false) {
        // A line that was edited next to one that was added is the one that has more in common with
        // its old text.
        for was in was.filter(|&was| !is_taken[was]) {
            let shared = |&is: &usize| {
                old[was]
                    .unicode_words()
                    .filter(|word| new[is].contains(word))
                    .count()
            };
            if let Some(is) = is
                .clone()
                .rev()
                .filter(|&is| found[is].is_none())
                .max_by_key(shared)
            {
                found[is] = Some(was);
            }
        }
    }
    found
        .into_iter()
        .map(|was| Some(stored[was?].id.clone()))
        .collect()
}

/// A row for each line of any language, in script order. The first language is the one translated
/// from.
pub(crate) fn compare(versions: &[Option<(Arc<Outline>, Side)>]) -> Vec<Row> {
    let mut groups = Vec::<Vec<Row>>::new();
    let mut group_of = HashMap::new();
    let stored = |side: &Side, node: &Node| side.lines.get(node.id).cloned().unwrap_or_default();
    let mut taken: HashSet<String> = HashSet::new();
    for (column, (outline, side)) in versions
        .iter()
        .enumerate()
        .filter_map(|(column, version)| Some((column, version.as_ref()?)))
    {
        let defined = outline.definitions.iter().map(|definition| {
            let lines = of_definition(definition)
                .into_iter()
                .map(|(id, line)| (Some(id), line));
            ((false, &definition.name), lines.collect::<Vec<_>>())
        });
        let in_nodes = outline.nodes.iter().map(|node| {
            let lines = of_node(node);
            (
                (true, &node.name),
                recall(&lines, &stored(side, node))
                    .into_iter()
                    .zip(lines)
                    .collect(),
            )
        });
        for (key, lines) in defined.chain(in_nodes) {
            let group = *group_of.entry(key).or_insert_with(|| {
                groups.push(Vec::new());
                groups.len() - 1
            });
            let rows = &mut groups[group];
            let known: Vec<String> = lines.iter().filter_map(|(id, _)| id.clone()).collect();
            let mut next = 0;
            for (id, line) in lines {
                let is_alike = |row: &Row| {
                    std::mem::discriminant(&row.any_line().kind)
                        == std::mem::discriminant(&line.kind)
                };
                let is_free = |row: &Row| row.lines[column].is_none();
                let partner = match &id {
                    Some(id) => rows.iter().position(|row| row.id == *id && is_free(row)),
                    None => rows
                        .iter()
                        .position(|row| is_free(row) && is_alike(row) && !known.contains(&row.id)),
                };
                let at = partner.unwrap_or_else(|| {
                    let hashed = |salt: u32| {
                        format!(
                            "{}-{:06x}",
                            key.1,
                            xxh3_64(format!("{salt}{}", line.text()).as_bytes()) >> 40
                        )
                    };
                    let fresh = (0..).map(hashed).filter(|id| !known.contains(id));
                    let id = id
                        .into_iter()
                        .chain(fresh)
                        .find(|id| taken.insert(id.clone()))
                        .unwrap_or_default();
                    rows.insert(
                        next,
                        Row {
                            id,
                            owner: key.1.clone(),
                            lines: vec![None; versions.len()],
                        },
                    );
                    next
                });
                rows[at].lines[column] = Some(line);
                next = at + 1;
            }
        }
    }
    groups.concat()
}

/// What the side file of one language keeps, so that its lines are known again after edits.
pub(super) fn ids_by_node(rows: &[Row], column: usize) -> HashMap<ObjectId, Arc<[LineId]>> {
    let mut by_node: HashMap<ObjectId, Vec<LineId>> = HashMap::new();
    for (row, line) in rows
        .iter()
        .filter_map(|row| Some((row, row.lines[column].as_ref()?)))
    {
        if line.element != line.declaration {
            by_node.entry(line.declaration).or_default().push(LineId {
                id: row.id.clone(),
                text: line.text(),
            });
        }
    }
    by_node
        .into_iter()
        .map(|(node, ids)| (node, ids.into()))
        .collect()
}
