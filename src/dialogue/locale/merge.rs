//! Gives a translation the structure of its source.
//!
//! It compares the source as it was with the source as it is, so it does not matter how a change
//! was made. Whatever the source has not changed stays as the translation has it. A line that is
//! new to the translation arrives in the source's words.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::comments::Comments;
use super::ledger::GoneComment;
use super::lines::{Line, Lines, cue_scaler, string_in};
use super::ordering::{Entries, Sign, Slot, Three, entries, merged_order};
use super::renames::subject_of;
use super::signs::{
    self, Declaration, blocks_in, options_in, remove_from, run_index_in, speech_in,
};
use crate::dialogue::model::outline::{
    Branch, Case, Choice, Cue, Definition, DefinitionKind, Element, Index, Item, ItemKind, Node,
    Outline, Speech,
};
use crate::dialogue::model::symbols::Symbol;
use crate::dialogue::model::translating::{Spot, Subject};
use crate::dialogue::model::wording::Wording;
use crate::document::ObjectId;

/// `local` after the changes from `base` to `new`. It also gets the `wanted` lines that it lacks.
/// Comments leave with their rows into `gone_comments`, and come back from there.
pub(super) fn following(
    base: &Lines,
    new: &Lines,
    local: &Lines,
    wanted: &HashSet<&str>,
    gone_comments: &mut Vec<GoneComment>,
) -> Lines {
    Merger::new(Three { base, new, local }, wanted, None).run(Some(gone_comments))
}

/// `local` with the structure of `source`, in the declarations that are meant.
pub(super) fn in_line(source: &Lines, local: &Lines, is_meant: &dyn Fn(&Subject) -> bool) -> Lines {
    let (base, new) = (local, source);
    Merger::new(Three { base, new, local }, &HashSet::new(), Some(is_meant)).run(None)
}

struct Merger<'a> {
    lines: Three<&'a Lines>,
    /// The texts and options of the old source and of the translation, wherever they are.
    base_elements: HashMap<ObjectId, Element<'a>>,
    own_elements: HashMap<ObjectId, Element<'a>>,
    wanted: &'a HashSet<&'a str>,
    /// Set while differences are removed, when the translation stands in for the old source.
    brought_in_line: Option<&'a dyn Fn(&Subject) -> bool>,
    /// Declarations that the translation lacks and that the result mentions.
    needed: HashSet<Symbol>,
    /// Of the lines that are not at their spot in the translation.
    ids: HashMap<Spot, &'a str>,
    /// Texts and options of the translation that are to leave the place where it has them.
    displaced: HashSet<ObjectId>,
    comments: Comments<'a>,
}

impl<'a> Merger<'a> {
    fn new(
        lines: Three<&'a Lines>,
        wanted: &'a HashSet<&'a str>,
        brought_in_line: Option<&'a dyn Fn(&Subject) -> bool>,
    ) -> Self {
        let elements = |lines: &'a Lines| {
            let located = lines.outline.nodes.iter().flat_map(|node| node.elements());
            HashMap::from_iter(located.map(|found| (found.element.id(), found.element)))
        };
        Self {
            comments: Comments::new(lines),
            base_elements: elements(lines.base),
            own_elements: elements(lines.local),
            lines,
            wanted,
            brought_in_line,
            needed: HashSet::new(),
            ids: HashMap::new(),
            displaced: HashSet::new(),
        }
    }

    fn run(mut self, gone_comments: Option<&mut Vec<GoneComment>>) -> Lines {
        let mut outline = self.declarations();
        self.needed = signs::needed(&outline, self.lines.local, self.lines.new);
        if !self.needed.is_empty() {
            outline = self.declarations();
        }
        let Three { base, new, local } = self.lines;
        if self.brought_in_line.is_none() {
            let deleted =
                (local.all.iter()).filter(|line| base.has(&line.id) && !new.has(&line.id));
            let elements = deleted.filter(|line| line.case.is_none());
            self.displaced.extend(elements.map(|line| line.element));
        }
        for node in outline.nodes.iter_mut() {
            let is_displaced = |id| self.displaced.contains(&id);
            if (node.elements().iter()).any(|found| is_displaced(found.element.id())) {
                remove_from(Arc::make_mut(node), &self.displaced);
            }
        }
        self.comments.settle(&mut outline, gone_comments);
        Lines::with_ids(outline, |spot| {
            let id = self.ids.get(&spot).copied();
            Some(id.or_else(|| Some(&*local.at(spot)?.id))?.to_owned())
        })
    }

    fn order(&self, signs: &Three<Vec<Sign>>) -> Vec<Slot> {
        merged_order(signs, |sign, was_lacking| {
            // A line that the translation leaves out stays out, wherever the source moves it.
            let is_left_out = |id| self.lines.base.has(id) && !self.lines.local.has(id);
            sign.holds.iter().any(|id| self.wanted.contains(id))
                || !was_lacking && !sign.line.is_some_and(is_left_out)
        })
    }

    fn signs<T>(
        &self,
        lists: Three<&'a [T]>,
        sign: impl Fn(&'a T, &'a Lines) -> Sign<'a>,
    ) -> Three<Vec<Sign<'a>>> {
        let of = |list: &'a [T], lines| list.iter().map(|entry| sign(entry, lines)).collect();
        Three {
            base: of(lists.base, self.lines.base),
            new: of(lists.new, self.lines.new),
            local: of(lists.local, self.lines.local),
        }
    }

    fn declarations(&mut self) -> Outline {
        let Three { base, new, local } = self.lines;
        let nodes = Three {
            base: base.outline.nodes.iter(),
            new: new.outline.nodes.iter(),
            local: local.outline.nodes.iter(),
        };
        let definitions = Three {
            base: base.outline.definitions.iter(),
            new: new.outline.definitions.iter(),
            local: local.outline.definitions.iter(),
        };
        Outline {
            nodes: self.declared(nodes, Self::node).into(),
            definitions: self.declared(definitions, Self::definition),
            node_variables: local.outline.node_variables.clone(),
        }
    }

    fn declared<T: Declaration + PartialEq + 'a>(
        &mut self,
        lists: Three<impl Iterator<Item = &'a Arc<T>>>,
        merge: fn(&mut Self, &Entries<'a, T>) -> T,
    ) -> Vec<Arc<T>> {
        let brought_in_line = self.brought_in_line;
        let is_meant = |declaration: &T| {
            brought_in_line.is_none_or(|is_meant| is_meant(&subject_of(&declaration.declares())))
        };
        // What is not to be brought in line is left out of the comparison, and so is not missed.
        let base = Vec::from_iter(lists.base.filter(|declaration| is_meant(declaration)));
        let is_compared = |new: &&Arc<T>| is_meant(new) || self.needed.contains(&new.declares());
        let new = Vec::from_iter(lists.new.filter(is_compared));
        let local = Vec::from_iter(lists.local);
        let signs = Three {
            base: signs::of_declarations(&base, self.lines.base),
            new: signs::of_declarations(&new, self.lines.new),
            local: signs::of_declarations(&local, self.lines.local),
        };
        let needed = HashSet::<String>::from_iter(self.needed.iter().map(signs::of_symbol));
        let slots = merged_order(&signs, |sign, was_lacking| {
            !was_lacking
                || needed.contains(&sign.exact)
                || sign.holds.iter().any(|id| self.wanted.contains(id))
        });
        let merged = slots.into_iter().map(|slot| {
            let local = slot.local.map(|index| local[index]);
            let Some(index) = slot.new else {
                return local.expect("a slot is made for an entry").clone();
            };
            let entries = Entries {
                base: slot.base.map(|index| &**base[index]),
                new: &**new[index],
                local: local.map(|local| &**local),
            };
            let merged = merge(self, &entries);
            (local.filter(|local| ***local == merged).cloned()).unwrap_or_else(|| merged.into())
        });
        merged.collect()
    }

    fn node(&mut self, node: &Entries<'a, Node>) -> Node {
        let variables = |node: &Node| signs::of_variables(&node.variables);
        let is_unchanged = node.base.map(variables) == Some(variables(node.new))
            || node.local.map(variables) == Some(variables(node.new));
        let id = node.local.map_or_else(ObjectId::fresh, |local| local.id);
        self.comments.place_node(id, node.new.id);
        Node {
            id,
            name: node.new.name.clone(),
            items: self.items(node.lists(|node| &node.items)),
            next: node.field(|node| &node.next),
            comments: (node.local.map(|local| local.comments.clone())).unwrap_or_default(),
            variables: match node.local.filter(|_| is_unchanged) {
                Some(local) => local.variables.clone(),
                None => Vec::from_iter(node.new.variables.iter().map(|new| new.copied().into())),
            },
        }
    }

    fn items(&mut self, lists: Three<&'a [Item]>) -> Vec<Item> {
        let slots = self.order(&self.signs(lists, signs::of_item));
        let merged = slots.into_iter().map(|slot| match entries(slot, lists) {
            Ok(item) => self.item(&item),
            Err(local) => local.clone(),
        });
        merged.collect()
    }

    /// Notes that the result has the source's line under this id, and finds that line in the old
    /// source and in the translation.
    fn place(&mut self, line: &'a Line, id: ObjectId) -> [Option<Element<'a>>; 2] {
        let local = self.lines.local.get(&line.id).map(|local| local.element);
        let base = self.lines.base.get(&line.id).map(|base| base.element);
        self.displaced.extend(local.filter(|local| *local != id));
        let (element, case) = (id, None);
        self.ids.insert(Spot { element, case }, &line.id);
        [
            base.and_then(|id| self.base_elements.get(&id).copied()),
            local.and_then(|id| self.own_elements.get(&id).copied()),
        ]
    }

    /// The id in the result of the source's item or option `new`. `local` is its counterpart in the
    /// same list of the translation.
    fn row_id(&mut self, new: Element<'a>, local: Option<ObjectId>) -> ObjectId {
        let id = local.unwrap_or_else(ObjectId::fresh);
        self.comments.place_row(id, new);
        id
    }

    fn item(&mut self, item: &Entries<'a, Item>) -> Item {
        let id = self.row_id(Element::Item(item.new), item.local.map(|local| local.id));
        let kind = match &item.new.kind {
            ItemKind::Speech(new) if let Some(line) = self.lines.new.of(item.new.id) => {
                let [base, local] = self.place(line, id).map(|found| match found? {
                    Element::Item(item) => speech_in(item),
                    Element::Choice(_) => None,
                });
                ItemKind::Speech(self.speech(&Entries { base, new, local }))
            }
            ItemKind::Choice(_) => ItemKind::Choice(self.options(item.lists(options_in))),
            ItemKind::If { condition, .. } => ItemKind::If {
                condition: (item.parts(|item| match &item.kind {
                    ItemKind::If { condition, .. } => Some(condition),
                    _ => None,
                }))
                .map_or_else(|| condition.clone(), |all| all.field(|condition| condition)),
                then: self.items(item.lists(|item| blocks_in(item)[0])),
                otherwise: self.items(item.lists(|item| blocks_in(item)[1])),
            },
            ItemKind::Branch { name, branch } => {
                let branch_in = |item: &'a Item| match &item.kind {
                    ItemKind::Branch { branch, .. } => Some(branch),
                    _ => None,
                };
                let branches = Entries {
                    base: item.base.and_then(branch_in),
                    new: branch,
                    local: item.local.and_then(branch_in),
                };
                let owners = [item.base, Some(item.new), item.local].map(|item| Some(item?.id));
                ItemKind::Branch {
                    name: name.clone(),
                    branch: self.branch(&branches, owners, id),
                }
            }
            _ => {
                let mut kind = item.field(|item| &item.kind);
                if let ItemKind::Run(run) = &mut kind
                    && let Some(Index::Value(index)) = &mut run.index
                    && let Some(local) = item.parts(run_index_in).and_then(|all| self.moved(&all))
                {
                    *index = local;
                }
                kind
            }
        };
        Item { id, kind }
    }

    /// The position that the translation has given to an event, if it has one of its own.
    fn moved(&self, index: &Entries<f64>) -> Option<f64> {
        let is_own = self.brought_in_line.is_some() || index.local != index.base;
        index.local.copied().filter(|_| is_own)
    }

    fn speech(&self, speech: &Entries<'a, Speech>) -> Speech {
        let Some(local) = speech.local else {
            return speech.new.clone();
        };
        let was_plain = speech
            .base
            .is_some_and(|base| !base.wording.is_interpolated);
        let gains_placeholders = was_plain
            && speech.new.wording.is_interpolated
            && (self.brought_in_line.is_none() || local.wording.typed().contains('{'));
        let wording = match gains_placeholders && !local.wording.is_interpolated {
            true => Wording::from_typed(&local.wording.typed(), true),
            false => local.wording.clone(),
        };
        Speech {
            is_line: speech.field(|speech| &speech.is_line),
            cues: self.cues(
                speech.lists(|speech| &speech.cues),
                [&speech.new.wording, &wording],
            ),
            branches: local.branches.clone(),
            wording,
        }
    }

    /// The source says what the cues do, and the translation where they are.
    fn cues(&self, cues: Three<&[Cue]>, [source, translated]: [&Wording; 2]) -> Vec<Cue> {
        let deed = |cue: &Cue| Cue {
            index: None,
            ..cue.clone()
        };
        if self.brought_in_line.is_none() && cues.local == cues.base && source == translated {
            return cues.new.to_vec();
        }
        if cues.base.iter().map(deed).eq(cues.new.iter().map(deed)) {
            return cues.local.to_vec();
        }
        let scaled = cue_scaler(source, translated);
        let mut free = Vec::from_iter(cues.local.iter().map(Some));
        let placed = cues.new.iter().enumerate().map(|(at, new)| {
            let same =
                (free.iter()).position(|local| local.is_some_and(|local| deed(local) == deed(new)));
            let edited = Some(at).filter(|_| cues.local.len() == cues.new.len());
            let local = same.or(edited).and_then(|at| free[at].take()?.index);
            Cue {
                index: new.index.map(|index| match new.index_variable {
                    Some(_) => index,
                    None => local.unwrap_or_else(|| scaled(index)),
                }),
                ..new.clone()
            }
        });
        placed.collect()
    }

    fn options(&mut self, lists: Three<&'a [Choice]>) -> Vec<Choice> {
        let slots = self.order(&self.signs(lists, signs::of_option));
        let merged = slots.into_iter().map(|slot| {
            let Entries { new, local, .. } = match entries(slot, lists) {
                Ok(option) => option,
                Err(local) => return local.clone(),
            };
            let id = self.row_id(Element::Choice(new), local.map(|local| local.id));
            let found = self.lines.new.of(new.id).map(|line| self.place(line, id));
            let [base, local] = found.unwrap_or_default().map(|found| match found? {
                Element::Choice(option) => Some(option),
                Element::Item(_) => None,
            });
            let option = Entries { base, new, local };
            Choice {
                id,
                text: local.unwrap_or(new).text.clone(),
                condition: option.field(|option| &option.condition),
                target: option.field(|option| &option.target),
                nested: self.options(option.lists(|option| &option.nested)),
            }
        });
        merged.collect()
    }

    /// `owners` hold the three branches, and `id` is to hold the result.
    fn branch(
        &mut self,
        branch: &Entries<'a, Branch>,
        [base, new, local]: [Option<ObjectId>; 3],
        id: ObjectId,
    ) -> Branch {
        let lists = branch.lists(|branch| &branch.cases);
        let signs = Three {
            base: signs::of_cases(lists.base, base, self.lines.base),
            new: signs::of_cases(lists.new, new, self.lines.new),
            local: signs::of_cases(lists.local, local, self.lines.local),
        };
        let mut cases = Vec::new();
        for slot in self.order(&signs) {
            let sign =
                (slot.new.map(|at| &signs.new[at])).or(slot.local.map(|at| &signs.local[at]));
            let (element, case) = (id, Some(cases.len()));
            let line = sign.and_then(|sign| sign.line);
            self.ids.extend(line.map(|id| (Spot { element, case }, id)));
            cases.push(match entries(slot, lists) {
                Err(local) => local.clone(),
                Ok(
                    case @ Entries {
                        local: Some(local), ..
                    },
                ) => Case {
                    name: case.field(|case| &case.name),
                    text: local.text.clone(),
                    cues: self.cues(
                        case.lists(|case| &case.cues),
                        [
                            &Wording::plain(&case.new.text),
                            &Wording::plain(&local.text),
                        ],
                    ),
                },
                Ok(case) => case.new.clone(),
            });
        }
        Branch {
            selector: branch.field(|branch| &branch.selector),
            cases,
        }
    }

    fn definition(&mut self, definition: &Entries<'a, Definition>) -> Definition {
        let id = definition
            .local
            .map_or_else(ObjectId::fresh, |local| local.id);
        let name = definition.new.name.clone();
        let branches = definition.parts(|definition| match &definition.kind {
            DefinitionKind::Branch(branch) => Some(branch),
            _ => None,
        });
        if let Some(branches) = branches {
            let all = [definition.base, Some(definition.new), definition.local];
            let branch = self.branch(&branches, all.map(|found| Some(found?.id)), id);
            let kind = DefinitionKind::Branch(branch);
            return Definition { id, name, kind };
        }
        let mut kind = definition.field(|definition| &definition.kind);
        if let Some(line) = self.lines.new.of(definition.new.id)
            && let Some(text) = string_in(&mut kind)
        {
            let (element, case) = (id, None);
            self.ids.insert(Spot { element, case }, &line.id);
            if let Some(local) = definition
                .local
                .and_then(|local| self.lines.local.of(local.id))
            {
                text.clone_from(&local.text);
            }
        }
        let indices = definition.parts(|definition| match &definition.kind {
            DefinitionKind::Event(event) => event.index.as_ref(),
            _ => None,
        });
        if let DefinitionKind::Event(event) = &mut kind {
            event.index = indices.and_then(|all| self.moved(&all)).or(event.index);
        }
        Definition { id, name, kind }
    }
}
