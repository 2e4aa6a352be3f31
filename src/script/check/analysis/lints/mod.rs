//! Code that compiles, but is likely to be a mistake.

mod loading;
mod names;
mod njin;

use std::cell::RefCell;
use std::ops::Range;

use emmylua_parser::LuaSyntaxKind as Kind;
use foldhash::{HashMap, HashSet};

use super::Analysis;
use super::annotations::Silences;
use super::dependence::Inquiries;
use super::program::Site;
use super::syntax::Node;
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
    let most = (word.len() / 4).min(2);
    let may_be_near = |candidate: &&str| {
        candidate.len().abs_diff(word.len()) <= most || !candidate.is_ascii() || !word.is_ascii()
    };
    let distances = known.into_iter().filter(may_be_near).map(|candidate| {
        (
            strsim::osa_distance(&lower, &candidate.to_lowercase()),
            candidate,
        )
    });
    distances
        .min()
        .filter(|(distance, _)| *distance <= most)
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
    inquiries: RefCell<Inquiries>,
}

/// Also says what was asked about the rest of the game.
pub(super) fn find(
    analysis: &Analysis,
    has_bom: bool,
    files: &mut Files,
) -> (Vec<Lint>, Inquiries) {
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
        tested: HashSet::default(),
        tested_members: HashSet::default(),
        assigned_globals: HashSet::default(),
        lints: Vec::new(),
        inquiries: RefCell::default(),
    };
    if has_bom {
        linter.add("lua-bom", 0..0, tr!("lua-bom"), Some(Fix::DropBom));
    }
    let is_name = |node: &Node| matches!(node.kind(), Kind::NameExpr | Kind::IndexExpr);
    for node in chunk.tree.nodes().filter(is_name) {
        linter.note_test(node);
    }
    for node in chunk.tree.nodes() {
        if linter.lints.len() >= MOST_LINTS {
            break;
        } else if node.is_call() {
            linter.call(node);
            linter.loading(node);
        } else if is_name(&node)
            && let Some(site) = linter.site_of(node)
        {
            linter.unknown_global(node, site);
            linter.stray_global(node, site);
            linter.unknown_member(node, site);
            linter.snapshot_member(node, site);
        }
    }
    linter.unknown_callbacks();
    linter.unused_locals();
    linter.lints.sort_by_key(|lint| lint.bytes.start);
    (linter.lints, linter.inquiries.into_inner())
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

    /// Every mention of this name in any script. Lints ask only through here, so that it is known
    /// whose changes bear on them.
    fn sites_named(&self, name: &str) -> &'a [Site] {
        let asked = &mut self.inquiries.borrow_mut().names;
        if !asked.contains(name) {
            asked.insert(name.to_owned());
        }
        self.analysis.program.sites_named(name)
    }

    /// The mention of the name with which an expression ends.
    fn site_of(&self, node: Node) -> Option<Site> {
        let mention = *self.mentions.get(&node.name()?.bytes().start)?;
        Some(Site {
            file: self.analysis.file,
            mention,
        })
    }

    /// The whole dotted name of an expression, if it is reached from a global.
    fn global_of(&self, node: Node) -> Option<&'a str> {
        let chunk = self.analysis.chunk();
        Some(&chunk.names[chunk.mentions[self.site_of(node)?.mention].dotted?])
    }
}
