//! Names that have changed between two states of a dialogue.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::lines::Lines;
use super::signs::declarations;
use crate::dialogue::model::names::Names;
use crate::dialogue::model::outline::{Definition, DefinitionKind, Node, Outline};
use crate::dialogue::model::symbols::{self, Kind, Symbol};
use crate::dialogue::model::translating::Subject;
use crate::document::ObjectId;

#[derive(Clone, Default)]
pub(super) struct Renames(HashMap<Symbol, String>);

/// Each node and definition, with the name that it declares.
fn declared(outline: &Outline) -> impl Iterator<Item = (ObjectId, Symbol)> {
    declarations(outline).map(|declaration| (declaration.id(), declaration.declares()))
}

fn symbols_of(outline: &Outline) -> HashSet<Symbol> {
    declared(outline).map(|(_, symbol)| symbol).collect()
}

impl Renames {
    /// Between two states of one open document.
    pub(crate) fn in_document(old: &Outline, new: &Outline) -> Self {
        let now: HashMap<ObjectId, Symbol> = declared(new).collect();
        let mut renames = HashMap::new();
        // Of two with one name, only the first is ever meant.
        let mut seen = HashSet::new();
        for (id, was) in declared(old).filter(|(_, symbol)| seen.insert(symbol.clone())) {
            if let Some(is) = now.get(&id).filter(|is| is.kind == was.kind && **is != was) {
                renames.insert(was, is.name.clone());
            }
        }
        for definition in &old.definitions {
            if let DefinitionKind::Enum(was) = &definition.kind
                && let Some(DefinitionKind::Enum(is)) =
                    new.definition(definition.id).map(|new| &new.kind)
                && was.len() == is.len()
            {
                let changed = was.iter().zip(is);
                for (old, new) in
                    changed.filter(|(old, new)| !is.contains(old) && !was.contains(new))
                {
                    let (kind, name) = (Kind::Variant(definition.name.clone()), old.clone());
                    renames.insert(Symbol { kind, name }, new.clone());
                }
            }
        }
        Self(renames)
    }

    /// Adds each declaration that `new` lacks, if most of its lines are in one that `old` lacks.
    pub(crate) fn with_those_told_by_lines(mut self, old: &Lines, new: &Lines) -> Self {
        let [was, is] =
            [old, new].map(|lines| HashMap::<_, _>::from_iter(declared(&lines.outline)));
        let [old_names, new_names] = [old, new].map(|lines| symbols_of(&lines.outline));
        let mut taken: HashSet<String> = self.0.values().cloned().collect();
        for lines in old.all.chunk_by(|a, b| a.declaration == b.declaration) {
            let symbol = &was[&lines[0].declaration];
            if new_names.contains(symbol) || self.0.contains_key(symbol) {
                continue;
            }
            let mut votes = HashMap::<&Symbol, usize>::new();
            for line in lines.iter().filter_map(|line| new.get(&line.id)) {
                *votes.entry(&is[&line.declaration]).or_default() += 1;
            }
            let best = (votes.into_iter())
                .filter(|(other, _)| other.kind == symbol.kind && !old_names.contains(other))
                .max_by_key(|(other, count)| (*count, &other.name));
            if let Some((other, count)) = best
                && count * 2 >= lines.len()
                && taken.insert(other.name.clone())
            {
                self.0.insert(symbol.clone(), other.name.clone());
            }
        }
        self
    }

    /// Without those that would give `outline` one name twice.
    pub(crate) fn possible_in(&self, outline: &Outline) -> Self {
        let taken = symbols_of(outline);
        let mut possible = self.0.clone();
        possible.retain(|old, name| {
            let (kind, name) = (old.kind.clone(), name.clone());
            let new = Symbol { kind, name };
            !taken.contains(&new) || self.0.contains_key(&new) && taken.contains(old)
        });
        Self(possible)
    }

    /// The way back, for the new names that `is_wanted`.
    pub fn reversed(&self, is_wanted: impl Fn(&Symbol) -> bool) -> Self {
        let back = self.0.iter().map(|(old, name)| {
            let (kind, name) = (old.kind.clone(), name.clone());
            (Symbol { kind, name }, old.name.clone())
        });
        Self(back.filter(|(new, _)| is_wanted(new)).collect())
    }

    pub fn get(&self, symbol: &Symbol) -> Option<&String> {
        self.0.get(symbol)
    }

    pub(crate) fn of_subject(&self, subject: &Subject) -> Subject {
        let renamed = (self.0.iter()).find(|(symbol, _)| subject_of(symbol) == *subject);
        renamed.map_or(subject.clone(), |(symbol, name)| {
            let (kind, name) = (symbol.kind.clone(), name.clone());
            subject_of(&Symbol { kind, name })
        })
    }

    /// Changes all the names at once, in their declarations and wherever they are used.
    pub fn applied_to(&self, lines: &Lines) -> Lines {
        if self.0.is_empty() {
            return lines.clone();
        }
        let names = Names::of(&lines.outline);
        let rename = &mut |_, kind: &Kind, name: &mut String| {
            let symbol = Symbol {
                kind: kind.clone(),
                name: name.clone(),
            };
            if let Some(new) = self.0.get(&symbol) {
                name.clone_from(new);
            }
        };
        let mut outline = Outline::clone(&lines.outline);
        for definition in &mut outline.definitions {
            let definition: &mut Definition = Arc::make_mut(definition);
            symbols::in_definition(definition, &names, rename);
            symbols::declared_by_definition(definition, rename);
        }
        for node in outline.nodes.iter_mut() {
            let node: &mut Node = Arc::make_mut(node);
            symbols::in_node(node, &names, rename);
            symbols::declared_by_node(node, rename);
        }
        lines.revised(outline)
    }
}

pub(super) fn subject_of(symbol: &Symbol) -> Subject {
    match &symbol.kind {
        Kind::Node => Subject::Node(symbol.name.clone()),
        Kind::Variant(owner) => Subject::Definition(format!("{owner}.{}", symbol.name)),
        _ => Subject::Definition(symbol.name.clone()),
    }
}
