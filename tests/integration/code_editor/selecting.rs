use egui::{Event, Modifiers, pos2, vec2};

use super::driver::{Driver, assert_keys, numbered_lines};

#[test]
fn the_caret_moves_by_graphemes_words_and_lines() {
    assert_keys(&[
        (
            "|e\u{323}\u{302}\r\n中",
            "ArrowRight ArrowRight",
            "e\u{323}\u{302}\r\n|中",
        ),
        (
            "|self.größe = 1",
            "Ctrl+ArrowRight Ctrl+ArrowRight Ctrl+Shift+ArrowRight",
            "self.|größe| = 1",
        ),
        (
            "one\r\n  |two",
            "Ctrl+ArrowLeft Ctrl+ArrowLeft",
            "one|\r\n  two",
        ),
        ("  ab|\r\n", "Home", "  |ab\r\n"),
        ("  ab|\r\n", "Home Home Shift+End", "|  ab|\r\n"),
        (
            "abcd|e\n\n中文字\n\tx",
            "ArrowDown ArrowDown",
            "abcde\n\n中文|字\n\tx",
        ),
        ("abcd|e\n\tx", "ArrowDown", "abcde\n\t|x"),
        ("a|bc|d", "ArrowRight", "abc|d"),
        ("a|b\nc", "Ctrl+A", "|ab\nc|"),
    ]);
}

#[test]
fn a_bracket_finds_its_partner_past_strings_and_comments() {
    assert_keys(&[
        ("f|(g(), \")\", -- )\n)", "Ctrl+M", "f(g(), \")\", -- )\n|)"),
        ("{ \"a\n{\" }|", "Ctrl+M", "|{ \"a\n{\" }"),
        ("|( [", "Ctrl+M", "|( ["),
    ]);
}

#[test]
fn a_page_key_moves_the_view_and_the_caret_together() {
    let mut driver = Driver::new(&numbered_lines(200).replace("line5\n", "line|5\n"));
    let place = driver.caret_position();
    assert!(
        driver
            .press("PageDown PageDown")
            .marked()
            .contains("line|45\n")
    );
    assert_eq!(driver.caret_position(), place);
}

#[test]
fn clicks_select_a_place_a_word_and_then_a_line() {
    let mut driver = Driver::new("top\r\n中文 sec|ond word\r\nlast");
    let place = driver.caret_position() + vec2(2.0, 0.0);
    assert_eq!(
        driver.press("Escape").click(pos2(400.0, 300.0)).marked(),
        "top\r\n中文 second word\r\nlast|"
    );
    assert_eq!(
        driver.click(place).marked(),
        "top\r\n中文 sec|ond word\r\nlast"
    );
    assert_eq!(
        driver.click(place).marked(),
        "top\r\n中文 |second| word\r\nlast"
    );
    assert_eq!(
        driver.click(place).marked(),
        "top\r\n|中文 second word\r\n|last"
    );
    let far_right = place + vec2(300.0, -20.0);
    driver
        .button(far_right, true, Modifiers::SHIFT)
        .button(far_right, false, Modifiers::SHIFT);
    assert_eq!(driver.marked(), "top|\r\n|中文 second word\r\nlast");
    assert_eq!(
        driver
            .click(pos2(30.0, far_right.y))
            .type_text("x")
            .marked(),
        "x|中文 second word\r\nlast"
    );
}

#[test]
fn a_drag_past_the_edge_scrolls_on_until_the_button_is_released() {
    let mut driver = Driver::new(&numbered_lines(500).replace("line2\n", "li|ne2\n"));
    let start = driver.caret_position();
    let below = pos2(300.0, 520.0);
    driver
        .button(start, true, Modifiers::NONE)
        .send([Event::PointerMoved(below)])
        .harness
        .run_steps(60);
    let selection = driver
        .button(below, false, Modifiers::NONE)
        .code()
        .selection();
    assert_eq!(selection.start, 8);
    assert!((50..90).contains(&driver.text()[selection.clone()].lines().count()));
    driver.harness.run();
    assert_eq!(driver.code().selection(), selection);
}
