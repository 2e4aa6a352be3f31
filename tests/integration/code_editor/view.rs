use egui::{Event, Modifiers, MouseWheelUnit, TouchPhase, pos2, vec2};
use std::sync::atomic::Ordering;

use egui_kittest::kittest::Queryable;
use trowel::document::{Place, Problem};
use trowel::widgets::code_editor::Token;
use trowel::widgets::theme::DARK;

use super::driver::{Driver, numbered_lines};

#[test]
fn twenty_thousand_lines_cost_a_screenful() {
    let mut driver = Driver::new(&numbered_lines(20_000));
    assert!(driver.lines_highlighted.load(Ordering::Relaxed) < 30);
    driver.press("Ctrl+End ArrowUp").harness.run();
    assert!(driver.find_drawn("line20000").is_some() && driver.drawn().len() < 60);
    driver.lines_highlighted.store(0, Ordering::Relaxed);
    driver.type_text("x").harness.run_steps(5);
    assert!(driver.lines_highlighted.load(Ordering::Relaxed) < 10);
}

#[test]
fn one_very_long_line_costs_a_screenful_and_can_be_edited_at_its_end() {
    let mut driver = Driver::new(&"word 中文,\t".repeat(30_000));
    driver.press("End").type_text("tail");
    assert!(
        driver
            .drawn()
            .iter()
            .map(|shape| shape.galley.text().chars().count())
            .sum::<usize>()
            < 100
    );
    let tail = driver.find_drawn("tail").unwrap();
    assert!((tail.pos.x + tail.galley.size().x - driver.caret_position().x).abs() < 2.0);
    let start_of_tail = pos2(tail.pos.x, driver.caret_position().y);
    assert!(driver.click(start_of_tail).marked().ends_with("\t|tail"));
}

#[test]
fn a_string_opened_far_above_colours_the_lines_in_view() {
    let mut driver = Driver::new(&numbered_lines(6000));
    let colour_at_the_end = |driver: &mut Driver| {
        driver.press("Ctrl+End").harness.run();
        driver.find_drawn("line6000").unwrap().fallback_color
    };
    assert_eq!(colour_at_the_end(&mut driver), DARK.text);
    assert_eq!(
        colour_at_the_end(driver.press("Ctrl+Home").type_text("\"")),
        Token::String.colour(&DARK)
    );
    assert_eq!(colour_at_the_end(driver.undo()), DARK.text);
}

#[test]
fn the_wheel_scrolls_away_from_the_caret_and_reveal_scrolls_to_a_range() {
    let mut driver = Driver::new(&numbered_lines(500));
    let unit = MouseWheelUnit::Point;
    let phase = TouchPhase::Move;
    let modifiers = Modifiers::NONE;
    driver.send([Event::PointerMoved(pos2(300.0, 200.0))]);
    driver
        .send([Event::MouseWheel {
            unit,
            delta: vec2(0.0, -2000.0),
            phase,
            modifiers,
            source: egui::MouseWheelSource::Wheel,
        }])
        .harness
        .run();
    assert!(driver.find_drawn("line110").is_some() && driver.code().caret_rect().is_none());
    let start = driver.text().find("line400").unwrap();
    driver.page().code.reveal(start..start + 7);
    assert!(
        driver.send([]).marked().contains("|line400|") && driver.find_drawn("line400").is_some()
    );
}

#[test]
fn a_problem_shows_beside_its_line_moves_with_it_and_is_told_in_full_on_hover() {
    let mut driver = Driver::new("|good\nbad");
    let place = Place::in_text(&driver.text(), 5..8);
    driver.page().problems = vec![Problem::error(
        "test",
        place,
        "Unknown name\nDid you mean bag?".to_owned(),
    )];
    driver.send([]).press("Enter Enter");
    let word = driver.find_drawn("bad").unwrap().visual_bounding_rect();
    let message = driver
        .find_drawn("Unknown name")
        .unwrap()
        .visual_bounding_rect();
    assert!(message.left() > word.right() && message.y_range().contains(word.center().y));
    driver
        .send([Event::PointerMoved(word.center())])
        .harness
        .run_steps(60);
    driver
        .harness
        .get_by_label("Unknown name\nDid you mean bag?");
}

#[test]
fn a_problem_that_is_found_again_in_the_same_place_returns_there() {
    let mut driver = Driver::new("|bad\n|next");
    driver.page().problems = vec![Problem::error(
        "test",
        Place::in_text("bad", 0..3),
        "Unknown".to_owned(),
    )];
    let place = driver.send([]).find_drawn("Unknown").unwrap().pos;
    driver
        .send([Event::Paste("dab\n".into())])
        .harness
        .run_steps(100);
    assert_eq!(driver.find_drawn("Unknown").unwrap().pos, place);
}
