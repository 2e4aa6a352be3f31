//! Code that compiles, but is likely to be a mistake.

mod loading;
mod names;
mod njin;

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use emmylua_parser::{LuaAstNode, LuaCallExpr, LuaSyntaxKind as Kind, LuaSyntaxNode};

use super::Analysis;
use super::annotations::Silences;
use super::program::Site;
use super::syntax::{kind_of, name_in};
use crate::stage::files::Files;
use crate::tr;

const MOST_LINTS: usize = 500;

#[derive(Clone, Debug, PartialEq)]
pub enum Fix {
    /// The bytes of the lint become this.
    Spell(String),
    /// Takes the place of a test for a held key.
    AlsoPressed(String),
    /// `local` goes before this byte.
    MakeLocal(usize),
    /// The arguments that `load` lacks, and the byte at which they go.
    PassGlobals(usize, &'static str),
    DropBom,
    StandIn {
        name: String,
        is_function: bool,
    },
}

#[derive(Clone, Debug)]
pub struct Lint {
    pub code: &'static str,
    pub bytes: Range<usize>,
    pub message: String,
    pub fix: Option<Fix>,
}

impl Fix {
    pub fn label(&self) -> String {
        match self {
            Self::AlsoPressed(_) => tr!("lua-fix-press"),
            Self::Spell(text) => tr!("lua-fix-spell", text = text),
            Self::MakeLocal(_) => tr!("lua-fix-local"),
            Self::PassGlobals(..) => tr!("lua-fix-globals"),
            Self::DropBom => tr!("lua-fix-bom"),
            Self::StandIn { name, .. } => tr!("lua-fix-stand-in", name = name),
        }
    }
}

fn closest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<String> {
    let lower = word.to_lowercase();
    let distances = known.into_iter().map(|candidate| {
        (
            strsim::osa_distance(&lower, &candidate.to_lowercase()),
            candidate,
        )
    });
    distances
        .min()
        .filter(|(distance, _)| *distance <= (word.len() / 4).min(2))
        .map(|(_, candidate)| candidate.to_owned())
}

struct Linter<'a> {
    analysis: &'a Analysis,
    files: &'a mut Files,
    silences: Silences,
    /// The index of each of the script's mentions, by its first byte.
    mentions: HashMap<usize, usize>,
    /// The dotted global names that the script tests for nil.
    tested: HashSet<&'a str>,
    /// The last names of all that it tests for nil.
    tested_members: HashSet<&'a str>,
    /// The globals whose first assignment has been looked at.
    assigned_globals: HashSet<&'a str>,
    lints: Vec<Lint>,
}

/// `root` is the tree of the analysed script.
pub(super) fn find(
    analysis: &Analysis,
    root: &LuaSyntaxNode,
    has_bom: bool,
    files: &mut Files,
) -> Vec<Lint> {
    let chunk = analysis.chunk();
    let mut linter = Linter {
        analysis,
        files,
        silences: Silences::of(chunk),
        mentions: chunk
            .mentions
            .iter()
            .map(|mention| mention.bytes.start)
            .zip(0..)
            .collect(),
        tested: HashSet::new(),
        tested_members: HashSet::new(),
        assigned_globals: HashSet::new(),
        lints: Vec::new(),
    };
    if has_bom {
        linter.add("lua-bom", 0..0, tr!("lua-bom"), Some(Fix::DropBom));
    }
    let is_name = |node: &LuaSyntaxNode| matches!(kind_of(node), Kind::NameExpr | Kind::IndexExpr);
    for node in root.descendants().filter(is_name) {
        linter.note_test(&node);
    }
    for node in root.descendants() {
        if linter.lints.len() >= MOST_LINTS {
            break;
        } else if let Some(call) = LuaCallExpr::cast(node.clone()) {
            linter.call(&call);
            linter.loading(&node);
        } else if is_name(&node) {
            linter.unknown_global(&node);
            linter.stray_global(&node);
            linter.unknown_member(&node);
            linter.snapshot_member(&node);
        }
    }
    linter.unknown_callbacks();
    linter.unused_locals();
    linter.lints.sort_by_key(|lint| lint.bytes.start);
    linter.lints
}

impl<'a> Linter<'a> {
    /// Nothing is said of a broken line, which has its error.
    fn add(&mut self, code: &'static str, bytes: Range<usize>, message: String, fix: Option<Fix>) {
        let chunk = self.analysis.chunk();
        let lines = |bytes: &Range<usize>| chunk.line_of(bytes.start)..=chunk.line_of(bytes.end);
        let is_broken = chunk
            .gaps
            .iter()
            .any(|gap| lines(&bytes).contains(lines(gap).start()));
        if !is_broken
            && !self.silences.cover(code, *lines(&bytes).start())
            && self.lints.len() < MOST_LINTS
        {
            self.lints.push(Lint {
                code,
                bytes,
                message,
                fix,
            });
        }
    }

    /// The mention of the name with which an expression ends.
    fn site_of(&self, node: &LuaSyntaxNode) -> Option<Site> {
        let mention = *self
            .mentions
            .get(&usize::from(name_in(node)?.text_range().start()))?;
        Some(Site {
            file: self.analysis.file,
            mention,
        })
    }

    /// The whole dotted name of an expression, if it is reached from a global.
    fn global_of(&self, node: &LuaSyntaxNode) -> Option<&'a str> {
        let chunk = self.analysis.chunk();
        Some(&chunk.names[chunk.mentions[self.site_of(node)?.mention].dotted?])
    }
}
