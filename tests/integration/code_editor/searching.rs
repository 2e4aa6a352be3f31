use egui_kittest::kittest::Queryable;
use trowel::document::AnyDocument;
use trowel::widgets::code_editor::commands::{CodeCommand, NavigationCommand};

use super::driver::{Driver, key_events, numbered_lines};

#[test]
fn find_selects_as_you_type_goes_round_the_ends_and_leaves_on_escape() {
    let mut driver = Driver::new("Über |x über überall");
    assert_eq!(
        driver.press("Ctrl+F").type_text("über").marked(),
        "Über x |über| überall"
    );
    driver.harness.get_by_label("2 of 3");
    assert_eq!(
        driver.press("Enter Enter").marked(),
        "|Über| x über überall"
    );
    assert_eq!(
        driver.press("Shift+Enter").marked(),
        "Über x über |über|all"
    );
    assert_eq!(
        driver.click_on("Whole word").marked(),
        "|Über| x über überall"
    );
    assert_eq!(
        driver.click_on("Match case").marked(),
        "Über x |über| überall"
    );
    assert_eq!(
        driver.press("Escape").type_text("y").marked(),
        "Über x y| überall"
    );
    assert!(driver.harness.query_by_label("Match case").is_none());
}

#[test]
fn replace_takes_one_match_or_all_in_one_step_and_its_text_is_literal() {
    let mut driver = Driver::new("|a.| ab a. a.");
    driver.press("Ctrl+H Tab").type_text("$1a.");
    assert_eq!(driver.press("Enter").marked(), "$1a. ab |a.| a.");
    assert_eq!(driver.click_on("Replace All").text(), "$1$1a. ab $1a. $1a.");
    assert_eq!(driver.undo().text(), "$1a. ab a. a.");
}

#[test]
fn what_is_typed_into_the_bar_in_the_frame_that_closes_it_stays_out_of_the_text() {
    let mut driver = Driver::new("a\nb");
    driver.press("Ctrl+G").send(
        [egui::Event::Text("2".into())]
            .into_iter()
            .chain(key_events("Enter")),
    );
    assert_eq!(driver.marked(), "a\n|b");
}

#[test]
fn go_to_line_runs_from_a_menu_and_takes_a_column_or_a_line_past_the_end() {
    let mut driver = Driver::new(&numbered_lines(500));
    let context = driver.harness.ctx.clone();
    let page = driver.page();
    let actions = page.code.run_command(
        CodeCommand::Navigation(NavigationCommand::GoToLine),
        &context,
        &page.document.model().0,
        page.document.version(),
    );
    assert!(actions.is_empty());
    assert!(
        driver
            .send([])
            .type_text("300:3")
            .press("Enter")
            .marked()
            .contains("li|ne300\n")
    );
    assert!((150.0..300.0).contains(&driver.caret_position().y));
    assert!(
        driver
            .press("Ctrl+G")
            .type_text("99999")
            .press("Enter")
            .marked()
            .ends_with("line500\n|")
    );
}

fn with_pattern(marked: &str, pattern: &str, replacement: &str) -> Driver {
    let mut driver = Driver::new(marked);
    driver.press("Ctrl+H").click_on("Regular expression");
    driver
        .type_text(pattern)
        .press("Tab")
        .type_text(replacement);
    driver
}

#[test]
fn a_pattern_is_replaced_with_its_groups_in_the_files_line_ending() {
    for (text, pattern, replacement, expected) in [
        ("a = 1\nb = 2", r"(\w) = (\d)", "$2_$1", "1_a\n2_b"),
        ("ab", "(?<first>a)", r"${first}\1$0$$", "aaa$b"),
        ("ab", "(?<x>a)|(?<y>b)", "${y}$x$z", "a$zb$z"),
        ("a\r\nb", "^", "- ", "- a\r\n- b"),
        ("a\r\nb", "$", ";", "a;\r\nb;"),
        ("a\r\nb\r\nc", r"a\nb", r"b\na", "b\r\na\r\nc"),
        ("a \r\nb", r" +$", "", "a\r\nb"),
        ("价格", "价", "$5", "$5格"),
    ] {
        let mut driver = with_pattern(text, pattern, replacement);
        assert_eq!(driver.press("Ctrl+Enter").text(), expected, "{pattern}");
        assert_eq!(driver.undo().text(), text);
    }
}

#[test]
fn a_bad_pattern_is_explained_and_changes_nothing() {
    let mut driver = with_pattern("f(a)", "f(", "g");
    driver.harness.get_by_label("Bad pattern: unclosed group");
    assert_eq!(driver.press("Enter Ctrl+Enter").text(), "f(a)");
}

#[test]
fn alt_enter_puts_a_caret_at_each_match() {
    let mut driver = Driver::new("x1 y22");
    driver.press("Ctrl+F").click_on("Regular expression");
    driver.type_text(r"\d+").press("Alt+Enter").type_text("0");
    assert_eq!(driver.marked(), "x0| y0|");
}
