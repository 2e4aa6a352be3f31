//! Phira's dialect of GLSL: what compiles, and where each mistake is reported.

use trowel::chart::shader::{self, BUILT_IN, STARTER};
use trowel::document::{Place, Severity};

use super::effects::PREAMBLE;

#[test]
fn the_built_in_effects_have_phiras_variables_and_can_be_edited_as_custom_ones() {
    let listed = BUILT_IN.each_ref().map(|built_in| {
        assert_eq!(shader::problems(built_in.text), [], "{}", built_in.name);
        assert!(!built_in.label().contains('-') && built_in.summary().ends_with('.'));
        let declared = built_in.program().declared.iter();
        let defaults = declared.map(|it| format!(" {} {}", it.uniform.name(), it.default[0]));
        format!("{}:{}", built_in.name, String::from_iter(defaults))
    });
    assert_eq!(
        listed,
        [
            "chromatic: sampleCount 3 power 0.01",
            "circleBlur: size 10",
            "fisheye: power -0.1",
            "glitch: power 0.03 rate 0.6 speed 5 blockCount 30.5 colorRate 0.01",
            "grayscale: factor 1",
            "noise: seed 81 power 0.03",
            "pixel: size 10",
            "radialBlur: centerX 0.5 centerY 0.5 power 0.01 sampleCount 6",
            "shockwave: progress 0.2 centerX 0.5 centerY 0.5 width 0.1 distortion 0.8 expand 10",
            "vignette: color 0 extend 0.25 radius 15",
        ]
    );
    assert_eq!(shader::problems(STARTER), []);
}

#[test]
fn the_whole_dialect_compiles() {
    assert_eq!(shader::problems(include_str!("dialect.glsl")), []);
    for code in [
        "const float A = mix(1.0, 2.0, 0.5);\nvoid main() { gl_FragData[0] = vec4(A); }",
        "void main() { float x = 0.0; do { x += 1.0; } while (x < 3.0); gl_FragColor = vec4(x); }",
    ] {
        assert_eq!(shader::problems(&format!("{PREAMBLE}{code}")), []);
    }
}

#[test]
fn a_mistake_is_an_error_at_its_own_text() {
    for (code, at, words) in [
        (
            "void main() { gl_FragColor = vec4(uv.x * 2); }",
            "2",
            "integer",
        ),
        ("const float K = 7;\nvoid main() {}", "7", "integer"),
        (
            "void main() { int i = 1; gl_FragColor = vec4(uv.x + i); }",
            "i",
            "integer",
        ),
        (
            "void main() {\nfloat x = 1.5\ngl_FragColor = vec4(x); }",
            "1.5",
            "semicolon",
        ),
        (
            "uniform float a\nuniform float b;\nvoid main() {}",
            "a",
            "semicolon",
        ),
        (
            "void main() { gl_FragColor = vec4(sample); }",
            "sample",
            "“sample” is not declared",
        ),
        (
            "void main() { gl_FragColor = vec3(1.0); }",
            "vec3(1.0)",
            "types",
        ),
        (
            "void main() { gl_FragColor = vec4(round(uv.x)); }",
            "round(uv.x)",
            "'round'",
        ),
        (
            "void main() { gl_FragColor = vec4(1.0)； }",
            "；",
            "cannot stand",
        ),
        ("void main() { if (true) { discard; }", "}", "never closed"),
        (
            "varying vec4 tint;\nvoid main() { gl_FragColor = tint; }",
            "tint",
            "varying",
        ),
        (
            "uniform vec2 UVScale;\nvoid main() { vec2 at = UVScale; }",
            "UVScale",
            "highp",
        ),
        ("void mane() {}", "", "no main"),
    ] {
        let text = format!("{PREAMBLE}{code}");
        let problem = shader::compile(&text).unwrap_err();
        let Place::Text { bytes, .. } = &problem.place else {
            panic!("{problem}");
        };
        assert_eq!(
            (problem.severity, &text[bytes.clone()]),
            (Severity::Error, at),
            "{problem}"
        );
        assert!(problem.message.contains(words), "{problem}");
    }
    let vague = shader::compile("#version 100\nvarying vec2 uv;\nvoid main() {}");
    assert!(vague.unwrap_err().message.contains("precision"));
}

#[test]
fn what_would_swamp_the_compiler_is_refused_with_a_warning() {
    let doubling =
        |line: fn(usize, usize) -> String| String::from_iter((0..40).map(|at| line(at + 1, at)));
    let macros = doubling(|next, last| format!("#define A{next} A{last} + A{last}\n"));
    let calls = doubling(|next, last| {
        format!("float f{next}(float x) {{ return f{last}(f{last}(x)); }}\n")
    });
    let nested = format!("{}1.0{}", "D(".repeat(30), ")".repeat(30));
    for code in [
        format!("#define A0 1.0\n{macros}void main() {{ float x = A40; }}"),
        format!("#define D(x) x + x\nvoid main() {{ float y = {nested}; }}"),
        format!("float f0(float x) {{ return x; }}\n{calls}void main() {{ f40(1.0); }}"),
        format!("void main() {{ float x = {}1.0; }}", "(".repeat(50_000)),
        format!("void main() {{}}{}", " ".repeat(200_000)),
        "void main() { float a[100000000]; a[1] = 1.0; }".to_owned(),
        "void main() { for (;;) { trowel_budget = 9; } }".to_owned(),
    ] {
        let problem = shader::compile(&format!("{PREAMBLE}{code}")).unwrap_err();
        assert_eq!(problem.code, "chart-shader-unplayed", "{problem}");
    }
}

#[test]
fn no_slip_of_the_keyboard_upsets_the_compiler() {
    let random = &mut fastrand::Rng::with_seed(1);
    for _ in 0..150 {
        let mut text = random.choice(&BUILT_IN).unwrap().text.to_owned();
        let at = random.usize(..text.len());
        let end = text.len().min(at + random.choice([0, 1, 9, 900]).unwrap());
        let typed = random.choice([
            "",
            "(",
            "}",
            "#",
            ".",
            "/*",
            ";",
            "好",
            "\n#define a(",
            "[",
            ",",
        ]);
        text.replace_range(at..end, typed.unwrap());
        for problem in shader::problems(&text) {
            assert!(
                !problem.message.contains("internal error"),
                "{problem}\n{text}"
            );
        }
    }
}
