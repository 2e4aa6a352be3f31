//! Long lines in several rows, and the settings that change the grid.

use egui::{Event, ImeEvent, Pos2};

use super::driver::Driver;

fn wrapped(marked: &str) -> Driver {
    let mut driver = Driver::new(marked);
    driver.press("Alt+Z");
    driver
}

fn candidates_position(driver: &Driver) -> Pos2 {
    let ime = driver.harness.output().platform_output.ime.unwrap();
    assert_eq!(ime.rect, ime.cursor_rect);
    ime.rect.center()
}

#[test]
fn a_long_line_breaks_between_words_under_its_indentation_and_the_text_is_unchanged() {
    let line = format!("    {}last", "word ".repeat(40));
    let mut driver = wrapped(&format!("|{line}\nnext"));
    let rows = |driver: &Driver, text: &str| {
        let shapes = driver.drawn().into_iter();
        Vec::from_iter(
            shapes
                .filter(|shape| shape.galley.text() == text)
                .map(|shape| shape.pos),
        )
    };
    let words = rows(&driver, "word");
    assert_eq!(words.len(), 40);
    let row_starts = words.iter().filter(|at| (at.x - words[0].x).abs() < 1.0);
    assert_eq!(row_starts.count(), 3);
    assert!(rows(&driver, "next")[0].y > rows(&driver, "last")[0].y);
    assert_eq!(driver.text(), format!("{line}\nnext"));
    assert!(rows(driver.press("Alt+Z"), "last").is_empty());
}

#[test]
fn arrows_and_clicks_go_by_rows() {
    let line = "文字".repeat(50);
    let mut driver = wrapped(&format!("文|{line}\nnext"));
    let start = driver.caret_position();
    let below = driver.press("ArrowDown").caret_position();
    assert!(below.x == start.x && below.y > start.y);
    let in_second_row = driver.code().caret();
    assert!(in_second_row < line.len());
    assert!(
        driver
            .press("ArrowDown ArrowDown")
            .marked()
            .ends_with("ne|xt")
    );
    assert_eq!(driver.click(below).code().caret(), in_second_row);
}

#[test]
fn the_input_methods_candidates_stay_at_the_caret_wrapped_or_not() {
    for wraps in [false, true] {
        let mut driver = Driver::new(&format!("{}|", "汉字 and words ".repeat(300)));
        driver.set(|settings| settings.wraps = wraps);
        // Enough to reach the end of a row, wherever in it the caret began.
        for _ in 0..24 {
            driver.compose("zhong'wen'shu'ru");
            let composed = driver.find_drawn("ru").unwrap();
            let end = composed.pos + composed.galley.rect.right_center().to_vec2();
            let candidates = candidates_position(&driver);
            assert!(
                candidates.distance(end) < 3.0 && candidates.x < 700.0,
                "{candidates} {end}"
            );
            driver.send([Event::Ime(ImeEvent::Commit("中文".into()))]);
            assert_eq!(candidates_position(&driver), driver.caret_position());
        }
    }
}

#[test]
fn one_huge_wrapped_line_costs_a_screenful() {
    let mut driver = wrapped(&format!("|{}", "some words ".repeat(50_000)));
    assert!(driver.drawn().len() < 600);
    driver.press("Ctrl+End").type_text("fin");
    assert!(driver.find_drawn("fin").is_some() && driver.drawn().len() < 600);
}

#[test]
fn the_font_size_scales_rows_and_columns() {
    let mut driver = Driver::new("a\n0123456789|");
    let small = driver.code().caret_rect().unwrap();
    let large = driver
        .set(|settings| settings.font_size = 26)
        .code()
        .caret_rect()
        .unwrap();
    assert_eq!(large.height(), 2.0 * small.height());
    assert!(large.left() > small.left() + 70.0);
}

#[test]
fn the_indent_settings_apply_to_a_file_without_a_way_of_its_own_or_when_asked() {
    let mut fresh = Driver::new("|");
    assert_eq!(
        fresh
            .set(|settings| settings.indent_width = 2)
            .press("Tab")
            .text(),
        "  "
    );
    let mut indented = Driver::new("a\n   b\n|");
    indented.set(|settings| settings.indents_with_tabs = true);
    assert_eq!(indented.press("Tab").text(), "a\n   b\n   ");
    indented.undo().set(|settings| {
        settings.indents_with_tabs = true;
        settings.follows_files_indentation = false;
    });
    assert_eq!(indented.press("Tab").text(), "a\n   b\n\t");
}
