//! Which scripts can know of one another's values.
//!
//! Values pass from one script to another only through `require`, or through what all scripts see:
//! the globals, the library's tables and the types of annotations. Scripts that are joined in that way
//! are a *circle*, and those that give something to all are in the library's.

use super::chunk::Rule;
use super::program::{LIBRARY, Program, Value};
use crate::document::disk::Fingerprint;

/// A digest changes whenever one of its scripts does, or comes or goes.
pub(super) struct Circles {
    /// For each file, the digest of its circle.
    by_file: Vec<u64>,
    /// For each symbol, the digest of the circles whose scripts have that name.
    by_symbol: Vec<u64>,
}

/// For each file, another of its circle that is nearer to the one that stands for it.
struct Leaders(Vec<usize>);

impl Leaders {
    fn of(&mut self, mut file: usize) -> usize {
        while self.0[file] != file {
            self.0[file] = self.0[self.0[file]];
            file = self.0[file];
        }
        file
    }

    fn join(&mut self, one: usize, other: usize) {
        let (one, other) = (self.of(one), self.of(other));
        self.0[one] = other;
    }
}

fn leaders_in(program: &Program) -> Leaders {
    let mut leaders = Leaders(Vec::from_iter(0..program.files.len()));
    for (index, file) in program.files.iter().enumerate().skip(LIBRARY + 1) {
        let chunk = &file.chunk;
        let declares_type = |rule: &Rule| matches!(rule, Rule::DeclareType { .. });
        // Anything may have been said in a broken line.
        if program.publishers.contains(&index)
            || !chunk.gaps.is_empty()
            || chunk.rules.iter().any(declares_type)
        {
            leaders.join(index, LIBRARY);
        }
        for (_, name) in &chunk.requires {
            if let Some(module) = program.module(&chunk.names[*name]) {
                leaders.join(index, module);
            }
        }
        for value in program.values[file.first_cell..][..chunk.slot_count]
            .iter()
            .flatten()
        {
            let home = match *value {
                Value::Table(table) => program.tables[table].file,
                Value::Function(function) => program.functions[function].0,
                Value::Number | Value::String | Value::Boolean => continue,
            };
            if home != LIBRARY {
                leaders.join(index, home);
            }
        }
    }
    leaders
}

impl Circles {
    pub fn of(program: &Program) -> Self {
        let mut leaders = leaders_in(program);
        let mut by_leader = vec![0_u64; program.files.len()];
        for (index, file) in program.files.iter().enumerate() {
            let code = Fingerprint::of(file.chunk.code.as_bytes());
            let digest = &mut by_leader[leaders.of(index)];
            *digest = digest.wrapping_add(code.with_side(Some(file.path.as_bytes())).value());
        }
        let files = 0..program.files.len();
        let by_file = Vec::from_iter(files.map(|file| by_leader[leaders.of(file)]));
        let mut by_symbol = vec![0_u64; program.names.len()];
        for (file, digest) in program.files.iter().zip(&by_file) {
            for &symbol in &file.symbols {
                by_symbol[symbol] = by_symbol[symbol].wrapping_add(*digest);
            }
        }
        Self { by_file, by_symbol }
    }

    /// The digests of all that can bear on a script, if it asks who else has these symbols.
    pub fn digests(&self, file: usize, symbols: impl Iterator<Item = Option<usize>>) -> Vec<u64> {
        let of_names = symbols.map(|symbol| symbol.map_or(0, |symbol| self.by_symbol[symbol]));
        let of_values = [self.by_file[file], self.by_file[LIBRARY]];
        of_values.into_iter().chain(of_names).collect()
    }
}
