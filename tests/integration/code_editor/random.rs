use egui::{Event, ImeEvent, Modifiers, pos2};
use trowel::document::{AnyDocument, Place, Problem};

use super::driver::{Driver, key_events};
use crate::support::number_in;

const PIECES: &[&str] = &[
    "a",
    " ",
    "\t",
    "中文",
    "ệ",
    "e\u{323}\u{302}",
    "(",
    ")",
    "{",
    "}",
    "\"",
    "--",
    "end",
    " then",
    "if a then",
    "\n",
    "\n  ",
    "\n",
];
const KEYS: &str = "ArrowLeft ArrowRight ArrowUp ArrowDown Shift+ArrowLeft Shift+ArrowDown Shift+ArrowUp \
    Ctrl+ArrowLeft Ctrl+Shift+ArrowRight Home Shift+End Ctrl+Home Ctrl+End PageUp Shift+PageDown Backspace Delete \
    Ctrl+Backspace Ctrl+Delete Enter Tab Shift+Tab Ctrl+Slash Ctrl+M Ctrl+Shift+D Ctrl+Shift+K Alt+ArrowUp \
    Alt+ArrowDown Ctrl+F Ctrl+H Ctrl+G F3 Escape Ctrl+Enter Ctrl+D Ctrl+D Ctrl+F2 Ctrl+U Ctrl+Alt+ArrowDown \
    Ctrl+Alt+ArrowUp Alt+Shift+I Alt+Z Alt+Enter Ctrl+Period Ctrl+K";

fn some_text(random: &mut fastrand::Rng, most_pieces: usize) -> String {
    let mut text: String = (0..random.usize(..most_pieces))
        .map(|_| PIECES[random.usize(..PIECES.len())])
        .collect();
    if random.u8(..8) == 0 {
        text += &"long 行 ".repeat(80);
    }
    text
}

fn some_events(random: &mut fastrand::Rng) -> Vec<Event> {
    match random.u8(..16) {
        0..=2 => vec![Event::Text(some_text(random, 3).replace('\n', ""))],
        3 => vec![Event::Paste(some_text(random, 12))],
        4 => vec![Event::Cut],
        5 => vec![Event::Ime(ImeEvent::Preedit {
            text: "ni好".into(),
            active_range_chars: None,
        })],
        6 | 7 => vec![Event::Ime(ImeEvent::Commit("你".into()))],
        _ => key_events(
            random
                .choice(KEYS.split_whitespace().collect::<Vec<_>>())
                .unwrap(),
        )
        .to_vec(),
    }
}

#[test]
fn random_input_keeps_the_line_endings_and_a_valid_caret_and_undoes_to_the_original() {
    for seed in 0..number_in("TROWEL_EDITING_RUNS").unwrap_or(4) {
        let mut random = fastrand::Rng::with_seed(seed);
        let newline = if seed % 2 == 0 { "\r\n" } else { "\n" };
        let some_file = |random: &mut fastrand::Rng| {
            format!("\n{}", some_text(random, 200)).replace('\n', newline)
        };
        let original = some_file(&mut random);
        let mut driver = if seed % 4 < 2 {
            Driver::new(&original)
        } else {
            Driver::lua(&original)
        };
        for step in 0..500 {
            let place = pos2(random.f32() * 700.0, 70.0 + random.f32() * 380.0);
            let bytes = random.usize(..400)..random.usize(..400);
            match random.u8(..40) {
                0 | 1 => _ = driver.undo(),
                2 => _ = driver.redo(),
                3 => _ = driver.reload(&some_file(&mut random)),
                4..=6 => _ = driver.button(place, random.bool(), Modifiers::NONE),
                7 | 8 => _ = driver.button(place, random.bool(), Modifiers::ALT),
                9 => driver.page().code.reveal(bytes),
                10 => {
                    let place = Place::Text {
                        line: random.usize(..30),
                        column: 1,
                        bytes,
                    };
                    driver
                        .page()
                        .problems
                        .push(Problem::warning("test", place, "Odd".to_owned()));
                }
                _ => {
                    _ = driver.send((0..random.usize(1..4)).flat_map(|_| some_events(&mut random)));
                }
            }
            let text = driver.text();
            assert!(
                !text.replace(newline, "").contains(['\r', '\n']),
                "seed {seed}, step {step}: {text:?}"
            );
            for end in driver
                .code()
                .selections()
                .flat_map(|bytes| [bytes.start, bytes.end])
            {
                assert!(
                    text.get(..end)
                        .is_some_and(|before| !before.ends_with('\r')),
                    "seed {seed}, step {step}"
                );
            }
        }
        assert!(driver.page().document.steps_done() > 20);
        while driver.page().document.steps_done() > 0 {
            driver.undo();
        }
        assert_eq!(driver.text(), original, "seed {seed}");
    }
}
