//! Typing into a game's text field through an input method.

use egui::{Event, ImeEvent, Rect};

use super::flows::{field, open, play_on};
use crate::support::{Scratch, Window};

const GAME: &str = "local M = {}
function M:on_ui()
  njin.ui_begin({ id = 'form' })
  self.name = select(2, njin.ui_input('Name', self.name or ''))
  njin.ui_end()
end
return M
";

fn candidates_place(window: &Window) -> Option<Rect> {
    let ime = window.harness.output().platform_output.ime;
    ime.map(|ime| ime.cursor_rect)
}

#[test]
fn the_input_method_is_on_only_while_a_field_of_the_game_is_typed_in() {
    let scratch = Scratch::default();
    let (mut window, _) = open(&scratch, GAME);
    window.press("F6");
    play_on(&mut window);
    assert_eq!(candidates_place(&window), None);

    window.press("Enter");
    window.wait_until("the field takes typing", |window| {
        candidates_place(window).is_some()
    });
    let caret = candidates_place(&window).unwrap();
    assert!(window.node("Game").rect().contains_rect(caret));
    window.send(Event::Ime(ImeEvent::Preedit {
        text: "nihao".into(),
        active_range_chars: None,
    }));
    window.send(Event::Ime(ImeEvent::Commit("你好".into())));
    window.wait_until("the game has the text", |window| {
        field(window, "name") == "\"你好\""
    });

    window.press("Enter");
    window.wait_until("letters are keys again", |window| {
        candidates_place(window).is_none()
    });
}
