//! What a script's lints have taken from the rest of the game, so that a change elsewhere has them
//! sought again only if it can bear on them.

use std::collections::BTreeSet;
use std::path::Path;

use super::Analysis;
use super::program::Program;
use super::survey::{Recency, Survey};

/// What the lints have asked, other than about the script's own values.
#[derive(Clone, Default)]
pub(crate) struct Inquiries {
    /// Those of which they have looked for every mention.
    pub(super) names: BTreeSet<String>,
    /// Whether they have asked which files there are.
    pub has_sought_file: bool,
    /// Whether they have used what a language's file or a sprite sheet holds.
    pub has_read_json: bool,
}

pub(crate) struct Dependence {
    pub inquiries: Inquiries,
    digests: Vec<u64>,
}

fn digests(program: &Program, file: usize, inquiries: &Inquiries) -> Vec<u64> {
    let symbols = inquiries.names.iter().map(|name| program.symbol(name));
    program.circles().digests(file, symbols)
}

impl Dependence {
    pub fn of(analysis: &Analysis) -> Self {
        Self {
            digests: digests(&analysis.program, analysis.file, &analysis.inquiries),
            inquiries: analysis.inquiries.clone(),
        }
    }

    /// Whether the scripts on disk still say what they did, as far as the lints of the one at `path`
    /// can tell.
    pub fn do_scripts_agree(&self, root: Option<&Path>, path: &str) -> bool {
        let program = Survey::of(root, Recency::Lately).saved_program();
        let now = program
            .and_then(|program| Some(digests(&program, program.file_at(path)?, &self.inquiries)));
        now.is_some_and(|now| now == self.digests)
    }
}
