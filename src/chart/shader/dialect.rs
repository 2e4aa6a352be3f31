//! Rewrites GLSL ES 1.00 as the GLSL 4.50 that naga reads, and remembers where each token came
//! from.

use std::collections::HashSet;
use std::fmt::Write as _;
use std::ops::Range;

use super::declared::{Declared, MOST_UNIFORMS};
use super::tokens::{Declaration, Kind, PRECISIONS, Token, statements};

/// All that is added has a name which starts with this, and a shader may use no such name.
pub(super) const OWN_PREFIX: &str = "trowel_";
/// The global that [`super::budget`] counts down.
pub(super) const BUDGET: &str = "trowel_budget";
/// About how many operations the loops of a shader may spend on one pixel.
const OPERATIONS_PER_PIXEL: i32 = 150_000;

/// Ordinary names in the dialect, which later versions of GLSL took for themselves.
const TAKEN_LATER: &str = "layout buffer shared noperspective smooth centroid sample restrict \
    readonly writeonly coherent patch case uint uvec2 uvec3 uvec4 sampler texture textureLod \
    textureSize texelFetch round roundEven trunc inverse transpose determinant outerProduct sinh \
    cosh tanh asinh acosh atanh isnan isinf modf fma frexp ldexp";

/// naga has no combined samplers, so a `sampler2D` becomes a number that nothing reads: there is
/// only one picture. Its rows run from the top, and the dialect's from the bottom.
fn prelude() -> String {
    format!(
        "#version 450
#define GL_ES 1
#define GL_FRAGMENT_PRECISION_HIGH 1
layout(set = 0, binding = 0) uniform texture2D trowel_picture;
layout(set = 0, binding = 1) uniform sampler trowel_sampler;
layout(set = 0, binding = 2) uniform trowel_Block {{
    vec4 trowel_screen;
    vec4 trowel_frame;
    vec4 trowel_values[{MOST_UNIFORMS}];
}};
layout(location = 0) in vec2 trowel_uv;
layout(location = 0) out vec4 trowel_result;
int {BUDGET};
vec4 trowel_data[1];
vec4 trowel_place;
vec4 trowel_read(int unused, vec2 at) {{
    return textureLod(sampler2D(trowel_picture, trowel_sampler), vec2(at.x, 1.0 - at.y), 0.0);
}}
vec4 trowel_read(int unused, vec2 at, float bias) {{ return trowel_read(unused, at); }}
vec4 texture2DProj(int unused, vec3 at) {{ return trowel_read(unused, at.xy / at.z); }}
vec4 texture2DProj(int unused, vec4 at) {{ return trowel_read(unused, at.xy / at.w); }}
mat2 matrixCompMult(mat2 a, mat2 b) {{ return mat2(a[0] * b[0], a[1] * b[1]); }}
mat3 matrixCompMult(mat3 a, mat3 b) {{ return mat3(a[0] * b[0], a[1] * b[1], a[2] * b[2]); }}
mat4 matrixCompMult(mat4 a, mat4 b) {{
    return mat4(a[0] * b[0], a[1] * b[1], a[2] * b[2], a[3] * b[3]);
}}
"
    )
}

pub(super) struct Translation {
    pub text: String,
    /// The bytes of each token in `text`, in order, with its index among the shader's own.
    origins: Vec<(Range<usize>, usize)>,
    /// How many functions there are that give globals their values.
    starter_count: usize,
}

/// Who works out a global constant that is not a whole number.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Constants {
    Compiler,
    /// For a shader whose constants call functions that naga cannot run.
    Device,
}

impl Translation {
    pub fn of(tokens: &[Token], declared: &[Declared], constants: Constants) -> Self {
        let mut translation = Self {
            text: prelude(),
            origins: Vec::new(),
            starter_count: 0,
        };
        let mut writing = Writing {
            out: &mut translation,
            tokens,
            matrices: tokens
                .windows(2)
                .filter(|pair| ["mat2", "mat3", "mat4"].contains(&pair[0].text))
                .map(|pair| pair[1].text)
                .collect(),
        };
        for statement in statements(tokens) {
            let is_dropped = |token: &Token| {
                token.is_in_directive && ["version", "extension", "pragma"].contains(&token.text)
            };
            let is_variable = |declaration: &Declaration| {
                declaration.storage != Some("const")
                    || constants == Constants::Device && declaration.type_name.text != "int"
            };
            match Declaration::of(statement).filter(is_variable) {
                Some(declaration) => {
                    writing.globals(&declaration, declared);
                }
                None if statement.get(1).is_some_and(is_dropped) => {}
                None => writing.copy(statement),
            }
        }
        translation.add_main();
        translation
    }

    /// A pixel whose loops ran out of budget keeps its colour, and says so by its alpha.
    fn add_main(&mut self) {
        let _ = write!(
            self.text,
            "\nvoid main() {{\n{BUDGET} = {OPERATIONS_PER_PIXEL};
trowel_place = vec4(trowel_uv * trowel_screen.xy, 0.5, 1.0);\n"
        );
        for index in 0..self.starter_count {
            let _ = writeln!(
                self.text,
                "#ifdef trowel_has_{index}\ntrowel_start_{index}();\n#endif"
            );
        }
        let _ = writeln!(
            self.text,
            "trowel_main();
trowel_result = vec4(trowel_data[0].rgb, 0.0);
if ({BUDGET} < 0) {{ trowel_result = vec4(trowel_read(0, trowel_uv).rgb, 1.0); }}\n}}"
        );
    }

    /// The indices of the shader's tokens that lie in these bytes of the translation. For bytes
    /// that were added, it is the token before them.
    pub(crate) fn tokens_in(&self, bytes: Range<usize>) -> Option<Range<usize>> {
        let last_before = |end: usize| {
            let count = self.origins.partition_point(|(at, _)| at.start < end);
            Some(self.origins[count.checked_sub(1)?].1)
        };
        let first = last_before(bytes.start + 1)?;
        Some(first..last_before(bytes.end).map_or(first, |last| last.max(first)) + 1)
    }

    /// The index of the shader's token that these bytes of the translation are, if they are one.
    pub(crate) fn token_at(&self, bytes: Range<usize>) -> Option<usize> {
        let index = self
            .origins
            .partition_point(|(at, _)| at.start < bytes.start);
        let (at, token) = self.origins.get(index)?;
        (at.start == bytes.start && bytes.end <= at.end).then_some(*token)
    }
}

struct Writing<'a, 'b> {
    out: &'a mut Translation,
    tokens: &'a [Token<'b>],
    /// The names that are declared as matrices.
    matrices: HashSet<&'b str>,
}

impl Writing<'_, '_> {
    fn copy(&mut self, tokens: &[Token]) {
        let mut is_in_precision = false;
        for token in tokens {
            is_in_precision |= token.text == "precision";
            let index = self
                .tokens
                .partition_point(|other| other.bytes.start < token.bytes.start);
            let touches = index > 0 && self.tokens[index - 1].bytes.end == token.bytes.start;
            let row = self.matrix_row_at(index);
            let text = &mut self.out.text;
            if token.starts_line {
                text.push('\n');
            } else if !touches {
                text.push(' ');
            }
            let start = text.len();
            if let Some(row) = row {
                text.truncate(text.rfind('.').unwrap_or(start));
                let _ = write!(text, "[{row}]");
            } else if !is_in_precision {
                push_renamed(text, token);
            }
            is_in_precision &= token.text != ";";
            self.out.origins.push((start..text.len(), index));
        }
    }

    /// The number of the row, if this token is the `y` of `matrix[0].y`. naga takes only
    /// `matrix[0][1]`.
    fn matrix_row_at(&self, index: usize) -> Option<usize> {
        let [.., name, open, _, close, dot, row] = &self.tokens[..=index] else {
            return None;
        };
        let is_of_matrix = [open.text, close.text, dot.text] == ["[", "]", "."]
            && self.matrices.contains(name.text)
            && row.text.len() == 1;
        "xyzwrgbastpq"
            .find(row.text)
            .filter(|_| is_of_matrix)
            .map(|at| at % 4)
    }

    /// Declares plain globals, and a function that gives them their values. naga would silently
    /// drop a first value that is no constant.
    fn globals(&mut self, declaration: &Declaration, declared: &[Declared]) {
        let has_value =
            |declarator: &[Token]| declarator.get(1).is_some_and(|next| next.text == "=");
        for declarator in &declaration.declarators {
            self.out.text.push('\n');
            self.copy(std::slice::from_ref(declaration.type_name));
            self.copy(if has_value(declarator) {
                &declarator[..1]
            } else {
                declarator
            });
            self.out.text.push(';');
        }
        let index = self.out.starter_count;
        self.out.starter_count += 1;
        let _ = write!(
            self.out.text,
            "\n#define trowel_has_{index}\nvoid trowel_start_{index}() {{ "
        );
        for declarator in &declaration.declarators {
            if has_value(declarator) {
                self.copy(declarator);
                self.out.text.push(';');
            } else if let [name] = declarator
                && let Some(value) = given_value(declaration, name.text, declared)
            {
                self.copy(declarator);
                let _ = write!(self.out.text, " = {value};");
            }
        }
        self.out.text.push_str("}\n");
    }
}

/// The expression for what the player puts in a uniform or a varying. Any other stays 0.
fn given_value(declaration: &Declaration, name: &str, declared: &[Declared]) -> Option<String> {
    let type_name = declaration.type_name.text;
    Some(match (declaration.storage?, type_name, name) {
        ("varying", "vec2", "uv") => "trowel_uv".to_owned(),
        ("uniform", "vec2", "screenSize") => "trowel_screen.xy".to_owned(),
        ("uniform", "vec2", "UVScale") => "trowel_screen.zw".to_owned(),
        ("uniform", "float", "time") => "trowel_frame.x".to_owned(),
        ("uniform", "float" | "vec2" | "vec4", _) => {
            let slot = declared
                .iter()
                .position(|known| known.uniform.name() == name)?;
            format!("{type_name}(trowel_values[{slot}])")
        }
        _ => return None,
    })
}

fn push_renamed(text: &mut String, token: &Token) {
    text.push_str(match token.text {
        "main" => "trowel_main",
        "gl_FragColor" => "trowel_data[0]",
        "gl_FragData" => "trowel_data",
        // It is the default, and naga does not take it after `const`.
        "in" => "",
        "gl_FragCoord" => "trowel_place",
        "texture2D" => "trowel_read",
        "sampler2D" => "int",
        "__VERSION__" => "100",
        word if PRECISIONS.contains(&word) => "",
        word => word,
    });
    if token.kind == Kind::Word && TAKEN_LATER.split(' ').any(|word| word == token.text) {
        text.push_str(RENAMED_SUFFIX);
    }
}

const RENAMED_SUFFIX: &str = "_trowel";

/// One of naga's messages, with the names that the shader's author knows.
pub(super) fn in_own_words(message: &str) -> String {
    message
        .replace(RENAMED_SUFFIX, "")
        .replace("trowel_read", "texture2D")
        .replace(OWN_PREFIX, "")
}
