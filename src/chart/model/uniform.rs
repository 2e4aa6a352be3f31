//! The name and type of a shader's variable.

use std::collections::HashMap;
use std::sync::{LazyLock, Mutex, MutexGuard};

use serde::{Deserialize, Serialize};

use super::Value;
use crate::document::locking::lock;

/// What `extra.json` can give a shader.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum UniformKind {
    Number,
    Pair,
    /// Red, green, blue and alpha, as whole numbers from 0 to 255.
    Colour,
}

impl UniformKind {
    pub(crate) fn channel_count(self) -> usize {
        match self {
            Self::Number => 1,
            Self::Pair => 2,
            Self::Colour => 4,
        }
    }

    /// The value with these channels, as the file can hold it.
    pub fn value(self, channels: [f64; 4]) -> Value {
        match self {
            Self::Number => Value::Number(channels[0]),
            Self::Pair => Value::Vector(channels[..2].to_vec().into()),
            Self::Colour => {
                let levels = channels.map(|level| level.round().clamp(0.0, 255.0));
                Value::Vector(levels.to_vec().into())
            }
        }
    }
}

/// Its name is interned, so that a lane which it names is as small and as cheap to copy as any
/// other. Journals hold the name itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "StoredUniform", into = "StoredUniform")]
pub struct Uniform {
    name_index: u32,
    pub kind: UniformKind,
}

#[derive(Serialize, Deserialize)]
struct StoredUniform {
    name: String,
    kind: UniformKind,
}

#[derive(Default)]
struct Names {
    all: Vec<&'static str>,
    indices: HashMap<&'static str, u32>,
}

fn names() -> MutexGuard<'static, Names> {
    static NAMES: LazyLock<Mutex<Names>> = LazyLock::new(Mutex::default);
    lock(&NAMES)
}

impl Uniform {
    pub fn new(name: &str, kind: UniformKind) -> Self {
        let mut names = names();
        let known = names.indices.get(name).copied();
        let name_index = known.unwrap_or_else(|| {
            let index = names.all.len() as u32;
            let name: &'static str = name.to_owned().leak();
            names.all.push(name);
            names.indices.insert(name, index);
            index
        });
        Self { name_index, kind }
    }

    pub fn name(self) -> &'static str {
        names().all[self.name_index as usize]
    }

    pub(crate) fn is_namesake_of(self, other: Self) -> bool {
        self.name_index == other.name_index
    }
}

impl From<StoredUniform> for Uniform {
    fn from(stored: StoredUniform) -> Self {
        Self::new(&stored.name, stored.kind)
    }
}

impl From<Uniform> for StoredUniform {
    fn from(uniform: Uniform) -> Self {
        Self {
            name: uniform.name().to_owned(),
            kind: uniform.kind,
        }
    }
}
