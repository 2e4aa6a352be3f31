//! Mortar source.

use fastrand::Rng;
use trowel::dialogue::file::compiler;
use trowel::document::text::Text;

const DEFINITIONS: &str =
    "let coins: Number = 0\nlet has_key: Bool = false\nfn shake()\nfn sfx(file: String)\n";

pub fn sentence(random: &mut Rng) -> String {
    let words = [
        "harbour", "the", "keeper", "says", "a", "storm", "is", "near", "灯塔", "tonight",
    ];
    (0..random.usize(4..10))
        .map(|_| words[random.usize(..words.len())])
        .collect::<Vec<_>>()
        .join(" ")
}

/// Each node has four texts, two cues, an `if` and three options. One in five assigns what others
/// test.
pub fn story(random: &mut Rng, nodes: usize) -> String {
    let mut text = DEFINITIONS.to_owned();
    for node in 0..nodes {
        let [first, second, third, fourth] = [(); 4].map(|()| sentence(random));
        // Mostly onward within a scene, and now and then anywhere.
        let far = if random.u8(..50) == 0 {
            random.usize(..nodes)
        } else {
            1 + random.usize(..30)
        };
        let [a, b] = [1 + random.usize(..3), far].map(|step| (node + step) % nodes);
        let assignment = if node % 5 == 4 {
            format!("    has_key = {}\n", random.bool())
        } else {
            String::new()
        };
        let test = if node % 2 == 0 {
            "coins > 2"
        } else {
            "has_key"
        };
        text += &format!(
            "\nnode N{node} {{\n    text: \"{first}\"\n    with events: [0, sfx(\"a.ogg\") 4, shake()]\n{assignment}    \
             text: \"{second}\"\n    if {test} {{\n        text: \"{third}\"\n    }} else {{\n        text: \"{fourth}\"\n    }}\n    \
             choice: [\n        \"Go on\" -> N{a},\n        \"Wait\" -> N{b},\n        \"Leave\" -> return\n    ]\n}}\n"
        );
    }
    text
}

/// One node, in Chinese.
pub fn monologue(random: &mut Rng, texts: usize) -> String {
    let mut line = |_| {
        let words: String = (0..random.usize(8..30))
            .map(|_| random.char('\u{4e00}'..'\u{5600}'))
            .collect();
        format!("    text: \"{words}。\"\n")
    };
    format!(
        "node Start {{\n{}}}\n",
        (0..texts).map(&mut line).collect::<String>()
    )
}

pub fn compiled(source: &str) -> String {
    compiler::compile(&Text::new(&source.into()))
        .json
        .expect("it compiles")
}
