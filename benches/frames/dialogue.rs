//! 10,000 nodes of four texts, two cues, an `if` and three options each.

use std::time::Instant;

use egui::{Event, vec2};
use fastrand::Rng;
use trowel::dialogue::card::WIDTH;
use trowel::dialogue::compiler;
use trowel::dialogue::ui::DialogueEditor;
use trowel::document::text::Text;

use crate::driver::Driver;

const NODES: usize = 10_000;

fn source(random: &mut Rng) -> String {
    let words = ["harbour", "the", "keeper", "says", "a", "storm", "is", "near", "灯塔", "tonight"];
    let mut text = "let coins: Number = 0\nfn shake()\nfn sfx(file: String)\n".to_owned();
    for node in 0..NODES {
        let mut sentence =
            || (0..random.usize(4..10)).map(|_| words[random.usize(..words.len())]).collect::<Vec<_>>().join(" ");
        let [first, second, third, fourth] = [(); 4].map(|()| sentence());
        // Mostly onward within a scene, and now and then anywhere.
        let [a, b] =
            [1 + random.usize(..3), if random.u8(..50) == 0 { random.usize(..NODES) } else { 1 + random.usize(..30) }]
                .map(|step| (node + step) % NODES);
        text += &format!(
            "\nnode N{node} {{\n    text: \"{first}\"\n    with events: [0, sfx(\"a.ogg\") 4, shake()]\n    text: \"{second}\"\n    \
             if coins > 2 {{\n        text: \"{third}\"\n    }} else {{\n        text: \"{fourth}\"\n    }}\n    \
             choice: [\n        \"Go on\" -> N{a},\n        \"Wait\" -> N{b},\n        \"Leave\" -> return\n    ]\n}}\n"
        );
    }
    text
}

pub fn run(seed: u64) {
    let source = source(&mut Rng::with_seed(seed));
    let started = Instant::now();
    let json = compiler::compile(&Text::new(&source.as_str().into())).json.expect("it compiles");
    let compiling = started.elapsed();
    for (subject, name, text) in
        [("Dialogue, source", "large.mortar", &source), ("Dialogue, compiled", "large.mortared", &json)]
    {
        let mut driver = Driver::open(subject, name, text.as_bytes());
        if *text == source {
            driver.print("a full compile, for comparison (wall time)", &mut [compiling]);
        }
        measure(&mut driver);
        if *text == source {
            driver.press("Ctrl+1");
            driver.press("Ctrl+1");
            let pane = driver.editor::<DialogueEditor>().viewport().right_center() + vec2(200.0, 0.0);
            [true, false].into_iter().for_each(|is_pressed| _ = driver.button(pane, is_pressed));
            measure_typing(&mut driver, "keystroke in the source");
        }
    }
}

fn measure(driver: &mut Driver) {
    let centre = driver.editor::<DialogueEditor>().viewport().center();
    driver.measure_pan("pan, all in view", centre, vec2(3.0, 1.0));
    for (work, range) in [("pan, close", None), ("zoom, close", Some(8.0)), ("zoom, far", Some(300.0))] {
        // Among the cards in the middle of the story, where they lie thickest.
        driver.press("F");
        let editor = driver.editor::<DialogueEditor>();
        let card = editor.screen_rect(editor.outline().nodes[NODES / 2].id, None).expect("it has a card");
        driver.act(vec![Event::PointerMoved(card.center()), Event::Zoom(WIDTH / card.width())]);
        match range {
            None => driver.measure_pan(work, card.center(), vec2(-30.0, -10.0)),
            Some(range) => driver.measure_zoom(work, card.center(), range),
        }
    }
    driver.press("ArrowDown");
    driver.press("Shift+F");
    let title = |driver: &Driver| {
        let editor = driver.editor::<DialogueEditor>();
        editor.screen_rect(editor.outline().nodes[0].id, None).expect("it has a card").center()
    };
    assert!(driver.measure_drag("drag a card", title(driver), vec2(60.0, 40.0)));
    driver.press("Ctrl+A");
    assert!(driver.measure_drag("drag all cards", title(driver), vec2(60.0, 40.0)));

    for keys in ["ArrowDown", "ArrowDown", "Enter"] {
        driver.press(keys);
    }
    measure_typing(driver, "keystroke on a card");
    assert!(driver.editor::<DialogueEditor>().scene().page().is_some_and(|page| page.ends_with("xxx")));
    driver.press("Enter");
}

/// The frame that takes the key, and the next, by which graph and preview both show it.
fn measure_typing(driver: &mut Driver, work: &str) {
    let version = driver.version();
    let mut times: Vec<_> =
        (0..100).map(|_| driver.frame(vec![Event::Text("x".into())]) + driver.frame(Vec::new())).collect();
    assert!(driver.version() >= version + 100);
    driver.print(work, &mut times);
}
