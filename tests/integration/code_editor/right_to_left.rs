//! Arabic and Hebrew within code. The tests have no font for them, so each letter is a box.

use super::driver::Driver;

const LINE: &str = "x = \"שלום עולם\", \"لا بأس 120 مرة\" .. y";

/// With the caret at its start.
fn showing(code: &str) -> Driver {
    let mut driver = Driver::lua("");
    let context = &driver.harness.ctx;
    context.set_missing_glyph_policy(egui::MissingGlyphPolicy::Tofu);
    driver
        .send([egui::Event::Paste(code.to_owned())])
        .press("Ctrl+Home");
    driver
}

fn left_of(driver: &Driver, text: &str) -> f32 {
    let drawn = driver.find_drawn(text);
    drawn
        .unwrap_or_else(|| panic!("{text} is not drawn whole"))
        .pos
        .x
}

#[test]
fn words_go_from_the_right_within_their_quotes_and_the_code_keeps_its_order_and_columns() {
    let driver = showing(LINE);
    let from_the_left = ["x", "עולם", "שלום", "مرة", "120", "بأس", "لا", "y"];
    assert!(from_the_left.map(|text| left_of(&driver, text)).is_sorted());
    let in_latin = LINE.replace(|letter: char| !letter.is_ascii(), "a");
    assert_eq!(left_of(&driver, "y"), left_of(&showing(&in_latin), "y"));
}

#[test]
fn the_caret_goes_left_through_a_word_and_a_click_at_any_caret_gives_that_caret() {
    let mut driver = showing(LINE);
    let mut places = Vec::new();
    for _ in 0..=LINE.chars().count() {
        places.push((driver.code().caret(), driver.caret_position()));
        driver.press("ArrowRight");
    }
    // From before the first Hebrew letter to after the last.
    let [before, inner @ .., after] =
        &Vec::from_iter(places[5..=14].iter().map(|(_, at)| at.x))[..]
    else {
        unreachable!()
    };
    assert!(inner.is_sorted_by(|one, next| one > next));
    assert!(inner.iter().all(|x| before < x && x < after));

    for (caret, position) in places {
        // Lest it count as a double click.
        for _ in 0..40 {
            driver.send([]);
        }
        assert_eq!(driver.click(position).code().caret(), caret);
    }
}

#[test]
fn the_view_follows_the_caret_to_the_right_end_of_a_run_that_is_wider_than_it() {
    let mut driver = showing(&format!("-- {}", "שלום ".repeat(40)));
    driver.press("ArrowRight ArrowRight ArrowRight ArrowRight");
    let second = driver.caret_position();
    driver.press("ArrowRight");
    assert!(driver.caret_position().x < second.x);
}
