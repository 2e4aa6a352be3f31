use egui::{Event, ImeEvent};
use egui_kittest::kittest::Queryable;
use trowel::document::AnyDocument;

use super::driver::{Driver, assert_keys, key_events};

#[test]
fn deleting_takes_a_grapheme_a_word_a_level_or_a_whole_crlf() {
    assert_keys(&[
        ("Vie\u{323}\u{302}|t", "Backspace", "Vi|t"),
        ("a|\r\nb", "Delete", "a|b"),
        ("a\r\n|b", "Backspace", "a|b"),
        ("say größe_2|", "Ctrl+Backspace", "say |"),
        ("|one two", "Ctrl+Delete", "| two"),
        ("a\n  b\n    |c", "Backspace", "a\n  b\n  |c"),
        ("|", "Backspace Delete", "|"),
    ]);
}

#[test]
fn enter_and_tab_use_the_files_own_indentation_and_line_ending() {
    assert_keys(&[
        ("a\r\n\tif x then|", "Enter", "a\r\n\tif x then\r\n\t\t|"),
        (
            "a\n  if x then -- why|",
            "Enter",
            "a\n  if x then -- why\n    |",
        ),
        ("-- and then|", "Enter", "-- and then\n|"),
        ("t = {|}", "Enter", "t = {\n    |\n}"),
        ("  |a", "Enter", "  \n  |a"),
        ("a\n   b\nc|", "Tab", "a\n   b\nc  |"),
        ("a\n\tb\n|c\n\nd\n|e", "Tab", "a\n\tb\n|\tc\n\n\td\n|e"),
        ("|a\n  b\n    c|", "Shift+Tab", "|a\nb\n  c|"),
    ]);
}

#[test]
fn a_line_steps_out_while_it_reads_as_the_end_of_a_block() {
    let mut driver = Driver::new("if x then\n  y()|");
    assert_eq!(
        driver.press("Enter").type_text("end").marked(),
        "if x then\n  y()\nend|"
    );
    assert_eq!(
        driver.type_text("ing").marked(),
        "if x then\n  y()\n  ending|"
    );
}

#[test]
fn whole_lines_are_commented_copied_moved_and_deleted() {
    assert_keys(&[
        ("|  a\n\n    b|\nc", "Ctrl+Slash", "|  -- a\n\n  --   b|\nc"),
        ("|  -- a\n  --b|", "Ctrl+Slash", "|  a\n  b|"),
        ("|-- a\nb|", "Ctrl+Slash Ctrl+Slash", "|-- a\nb|"),
        ("a\r\nb|c", "Ctrl+Shift+D", "a\r\nbc\r\nb|c"),
        ("a\r\nb|c", "Alt+ArrowUp Alt+ArrowUp", "b|c\r\na"),
        ("a|b\r\nc", "Alt+ArrowDown", "c\r\na|b"),
        ("a\r\nb|c", "Ctrl+Shift+K", "a|"),
    ]);
}

#[test]
fn the_clipboard_takes_the_selection_or_the_line_and_pasted_line_endings_are_converted() {
    let mut driver = Driver::new("one |two|\r\nthree");
    assert_eq!(driver.send([Event::Cut]).marked(), "one |\r\nthree");
    assert_eq!(driver.clipboard, "two");
    assert_eq!(driver.send([Event::Copy]).clipboard, "one \r\n");
    assert_eq!(
        driver.send([Event::Paste("a\nb\r\nc\rd".into())]).marked(),
        "one a\r\nb\r\nc\r\nd|\r\nthree"
    );
    assert_eq!(
        Driver::new("\n|")
            .send([Event::Paste("a\r\nb".into())])
            .marked(),
        "\na\nb|"
    );
}

#[test]
fn a_line_copied_with_nothing_selected_is_pasted_as_a_line() {
    let mut driver = Driver::new("o|ne\r\ntwo");
    driver.send([Event::Cut]).press("ArrowRight");
    assert_eq!(
        driver.send([Event::Paste("one\n".into())]).marked(),
        "one\r\nt|wo"
    );
}

#[test]
fn keys_that_arrive_in_one_frame_see_one_another() {
    let mut driver = Driver::new("|");
    let typed = |text: &str| [Event::Text(text.into())];
    driver.send(
        typed("ab")
            .into_iter()
            .chain(key_events("ArrowLeft"))
            .chain(typed("中"))
            .chain(key_events("Delete")),
    );
    assert_eq!(driver.marked(), "a中|");
}

#[test]
fn composed_text_is_drawn_in_place_and_reaches_the_document_only_when_committed() {
    let mut driver = Driver::new("say(|rest)");
    let rest_before = driver.find_drawn("rest").unwrap().pos.x;
    driver
        .compose("ni")
        .compose("nihao")
        .press("Backspace Enter");
    assert_eq!(
        (driver.marked(), driver.page().document.version()),
        ("say(|rest)".to_owned(), 0)
    );
    let composed = driver.find_drawn("nihao").unwrap();
    assert!((composed.pos.x - rest_before).abs() < 1.0);
    assert!(
        driver.find_drawn("rest").unwrap().pos.x > composed.pos.x + composed.galley.size().x - 1.5
    );
    let candidates_at = driver
        .harness
        .output()
        .platform_output
        .ime
        .unwrap()
        .cursor_rect;
    assert_eq!(Some(candidates_at), driver.code().caret_rect());

    driver
        .compose("")
        .send([Event::Ime(ImeEvent::Commit("你好".into()))]);
    assert_eq!(
        (driver.marked(), driver.page().document.step_count()),
        ("say(你好|rest)".to_owned(), 1)
    );
}

#[test]
fn a_vietnamese_input_method_can_rewrite_the_letter_before_the_caret() {
    let rewrite = [
        ImeEvent::DeleteSurrounding {
            before_chars: 1,
            after_chars: 0,
        },
        ImeEvent::Commit("ệ".into()),
    ];
    assert_eq!(
        Driver::new("|")
            .type_text("Viê")
            .send(rewrite.map(Event::Ime))
            .marked(),
        "Việ|"
    );
}

#[test]
fn the_context_menu_acts_on_the_selection_and_gives_the_keyboard_back() {
    let mut driver = Driver::new("|a\nb|\nc");
    let pos = driver.caret_position();
    let button = egui::PointerButton::Secondary;
    let modifiers = egui::Modifiers::NONE;
    driver.send([Event::PointerMoved(pos)]);
    for pressed in [true, false] {
        driver.send([Event::PointerButton {
            pos,
            button,
            pressed,
            modifiers,
        }]);
    }
    driver.harness.run();
    assert_eq!(
        driver.click_on("Toggle Comment").marked(),
        "|-- a\n-- b|\nc"
    );
    assert_eq!(driver.type_text("x").marked(), "x|\nc");
}

#[test]
fn it_counts_as_a_text_field_with_a_name_and_a_value_and_escape_does_not_leave_it() {
    let mut driver = Driver::new("a|");
    driver.press("Tab ArrowUp ArrowDown");
    assert!(driver.harness.ctx.text_edit_focused());
    assert_eq!(
        driver.harness.get_by_label("Source").value().as_deref(),
        Some("a   ")
    );
    assert_eq!(driver.press("Escape").type_text("x").text(), "a   x");
    assert!(driver.harness.ctx.text_edit_focused());
}
