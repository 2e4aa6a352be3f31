//! What each part of a dialogue is known by when two languages are lined up, and the small ways
//! into an outline that this takes.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::lines::Lines;
use super::ordering::Sign;
use crate::dialogue::model::names::Names;
use crate::dialogue::model::outline::{
    Case, Choice, Definition, Index, Item, ItemKind, Node, Outline, Run, Speech,
};
use crate::dialogue::model::revise::each_item;
use crate::dialogue::model::symbols::{self, Kind, Symbol, Visit};
use crate::dialogue::model::translating::Spot;
use crate::document::ObjectId;

/// A node or a definition.
pub(super) trait Declaration {
    fn id(&self) -> ObjectId;
    fn declares(&self) -> Symbol;
    fn visit_uses(&self, names: &Names, visit: &mut Visit);
}

impl Declaration for Node {
    fn id(&self) -> ObjectId {
        self.id
    }

    fn declares(&self) -> Symbol {
        let (kind, name) = (Kind::Node, self.name.clone());
        Symbol { kind, name }
    }

    fn visit_uses(&self, names: &Names, visit: &mut Visit) {
        symbols::in_node(&mut self.clone(), names, visit);
    }
}

impl Declaration for Definition {
    fn id(&self) -> ObjectId {
        self.id
    }

    fn declares(&self) -> Symbol {
        self.symbol()
    }

    fn visit_uses(&self, names: &Names, visit: &mut Visit) {
        symbols::in_definition(&mut self.clone(), names, visit);
    }
}

pub(super) fn declarations(outline: &Outline) -> impl Iterator<Item = &dyn Declaration> {
    let definitions = (outline.definitions.iter()).map(|found| &**found as &dyn Declaration);
    definitions.chain(outline.nodes.iter().map(|found| &**found as _))
}

/// The declarations of `source` that `merged` lacks and that its changed parts lead to, directly or
/// through one another. Without them it would not compile.
pub(super) fn needed(merged: &Outline, local: &Lines, source: &Lines) -> HashSet<Symbol> {
    let present = HashSet::<Symbol>::from_iter(declarations(merged).map(Declaration::declares));
    let mut lacking: HashMap<Symbol, &dyn Declaration> = declarations(&source.outline)
        .map(|declaration| (declaration.declares(), declaration))
        .filter(|(symbol, _)| !present.contains(symbol))
        .collect();
    let address = |declaration: &dyn Declaration| std::ptr::from_ref(declaration).addr();
    let unchanged = HashSet::<usize>::from_iter(declarations(&local.outline).map(address));
    let changed = declarations(merged).filter(|found| !unchanged.contains(&address(*found)));
    let mut waiting = Vec::from_iter(changed);
    let names = Names::of(&source.outline);
    let mut needed = HashSet::new();
    while let Some(declaration) = waiting.pop().filter(|_| !lacking.is_empty()) {
        declaration.visit_uses(&names, &mut |_, kind, name| {
            let (kind, name) = (kind.clone(), name.clone());
            if let Some((symbol, found)) = lacking.remove_entry(&Symbol { kind, name }) {
                needed.insert(symbol);
                waiting.push(found);
            }
        });
    }
    needed
}

pub(super) fn of_symbol(symbol: &Symbol) -> String {
    format!("{:?} {}", symbol.kind, symbol.name)
}

pub(super) fn of_declarations<'a, T: Declaration>(
    list: &[&Arc<T>],
    lines: &'a Lines,
) -> Vec<Sign<'a>> {
    let mut held = HashMap::<ObjectId, Vec<&str>>::new();
    for line in &lines.all {
        held.entry(line.declaration).or_default().push(&line.id);
    }
    let signs = list.iter().map(|declaration| {
        let name = of_symbol(&declaration.declares());
        Sign {
            line: None,
            holds: held.remove(&declaration.id()).unwrap_or_default(),
            exact: name.clone(),
            loose: name,
        }
    });
    signs.collect()
}

pub(super) fn of_variables(variables: &[Arc<Definition>]) -> Vec<String> {
    let said = |variable: &Arc<Definition>| format!("{} {:?}", variable.name, variable.kind);
    variables.iter().map(said).collect()
}

fn of_line<'a>(element: ObjectId, case: Option<usize>, lines: &'a Lines) -> Option<Sign<'a>> {
    let id = &*lines.at(Spot { element, case })?.id;
    Some(Sign {
        line: Some(id),
        holds: vec![id],
        ..Sign::default()
    })
}

pub(super) fn of_option<'a>(option: &'a Choice, lines: &'a Lines) -> Sign<'a> {
    let mut sign = of_line(option.id, None, lines).unwrap_or_default();
    for nested in &option.nested {
        sign.holds.extend(of_option(nested, lines).holds);
    }
    sign
}

pub(super) fn of_cases<'a>(
    cases: &[Case],
    owner: Option<ObjectId>,
    lines: &'a Lines,
) -> Vec<Sign<'a>> {
    let sign = |index| of_line(owner?, Some(index), lines);
    Vec::from_iter((0..cases.len()).map(|index| sign(index).unwrap_or_default()))
}

pub(super) fn of_item<'a>(item: &'a Item, lines: &'a Lines) -> Sign<'a> {
    let held = |signs: Vec<Sign<'a>>| signs.into_iter().flat_map(|sign| sign.holds).collect();
    let sign = |loose: String, detail: String, holds| Sign {
        line: None,
        holds,
        exact: format!("{loose} {detail}"),
        loose,
    };
    match &item.kind {
        ItemKind::Speech(_) => of_line(item.id, None, lines)
            .unwrap_or_else(|| sign("text".to_owned(), String::new(), Vec::new())),
        ItemKind::Choice(options) => {
            let options = options.iter().map(|option| of_option(option, lines));
            sign("choice".to_owned(), String::new(), held(options.collect()))
        }
        ItemKind::If { condition, .. } => {
            let inner = blocks_in(item).into_iter().flatten();
            let inner = inner.map(|item| of_item(item, lines)).collect();
            sign("if".to_owned(), condition.to_string(), held(inner))
        }
        ItemKind::Branch { name, branch } => {
            let cases = of_cases(&branch.cases, Some(item.id), lines);
            sign("branch".to_owned(), name.clone(), held(cases))
        }
        ItemKind::Assign { name, value } => {
            sign(format!("{name} ="), format!("{value:?}"), Vec::new())
        }
        ItemKind::Run(run) => sign("run".to_owned(), run.name.clone(), Vec::new()),
        ItemKind::Unknown(source) => sign("unknown".to_owned(), source.clone(), Vec::new()),
    }
}

pub(super) fn speech_in(item: &Item) -> Option<&Speech> {
    match &item.kind {
        ItemKind::Speech(speech) => Some(speech),
        _ => None,
    }
}

pub(super) fn options_in(item: &Item) -> &[Choice] {
    match &item.kind {
        ItemKind::Choice(options) => options,
        _ => &[],
    }
}

/// The two blocks of an `if`.
pub(super) fn blocks_in(item: &Item) -> [&[Item]; 2] {
    match &item.kind {
        ItemKind::If {
            then, otherwise, ..
        } => [then, otherwise],
        _ => [&[], &[]],
    }
}

pub(super) fn run_index_in(item: &Item) -> Option<&f64> {
    match &item.kind {
        ItemKind::Run(Run {
            index: Some(Index::Value(index)),
            ..
        }) => Some(index),
        _ => None,
    }
}

/// Removes texts and options at any depth, and a choice that is left without any.
pub(super) fn remove_from(node: &mut Node, removed: &HashSet<ObjectId>) {
    fn from_options(options: &mut Vec<Choice>, removed: &HashSet<ObjectId>) {
        options.retain(|option| !removed.contains(&option.id));
        for option in options {
            from_options(&mut option.nested, removed);
        }
    }
    let from_block = |block: &mut Vec<Item>| {
        block.retain_mut(|item| match &mut item.kind {
            ItemKind::Choice(options) if !options.is_empty() => {
                from_options(options, removed);
                !options.is_empty()
            }
            _ => !removed.contains(&item.id),
        });
    };
    from_block(&mut node.items);
    each_item(&mut node.items, &mut |item| {
        if let ItemKind::If {
            then, otherwise, ..
        } = &mut item.kind
        {
            from_block(then);
            from_block(otherwise);
        }
    });
}
