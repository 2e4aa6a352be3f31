//! The effects that Phira has by name.

use std::sync::{Arc, OnceLock};

use super::compiling::{Program, compile_trusted};
use crate::tr;

/// What a new custom shader holds.
pub const STARTER: &str = include_str!("../../../assets/shaders/starter.glsl");

pub struct BuiltIn {
    /// As `extra.json` has it.
    pub name: &'static str,
    pub text: &'static str,
    program: OnceLock<Arc<Program>>,
}

macro_rules! built_in {
    ($($name:literal),+) => {
        [$(BuiltIn {
            name: $name,
            text: include_str!(concat!("../../../assets/shaders/", $name, ".glsl")),
            program: OnceLock::new(),
        }),+]
    };
}

pub static BUILT_IN: [BuiltIn; 10] = built_in![
    "chromatic",
    "circleBlur",
    "fisheye",
    "glitch",
    "grayscale",
    "noise",
    "pixel",
    "radialBlur",
    "shockwave",
    "vignette"
];

impl BuiltIn {
    pub fn named(name: &str) -> Option<&'static Self> {
        BUILT_IN.iter().find(|effect| effect.name == name)
    }

    pub fn label(&self) -> String {
        tr!(&format!("chart-effect-{}", self.name))
    }

    /// One sentence on what it does.
    pub fn summary(&self) -> String {
        tr!(&format!("chart-effect-{}-summary", self.name))
    }

    /// The first call blocks.
    pub fn program(&self) -> &Arc<Program> {
        self.program.get_or_init(|| {
            Arc::new(compile_trusted(self.text).expect("a built-in shader compiles"))
        })
    }
}
