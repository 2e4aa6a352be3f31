//! Finding the way in a long story.

use glam::Vec2;
use trowel::dialogue::board::Board;
use trowel::dialogue::board::card::{Card, RowKind};

use super::moving_rows::{click_row, enter};
use super::restructuring::FERRY;
use super::window::{editor, open, outline, row, title};
use super::{ENGLISH, find};
use crate::support::Window;

const PLACES: [&str; 10] = [
    "Harbour", "Market", "Marsh", "Abbey", "Mines", "Pass", "Keep", "Crypt", "Tower", "Dawn",
];

/// Ten chapters of thirty nodes: a way in, a hub with five errands that return to it, and a way
/// out. One errand of each may end the game.
fn saga(name: impl Fn(usize, usize) -> String) -> String {
    let mut source = String::new();
    for chapter in 0..10 {
        for number in 0..30 {
            let to = |number| name(chapter, number);
            let ending = match number {
                2 => {
                    let options = (0..6).map(|errand| format!("\"Go\" -> {}", to(3 + 5 * errand)));
                    format!("choice: [{}] }}", Vec::from_iter(options).join(", "))
                }
                4 => format!("choice: [\"On\" -> {}, \"Jump\" -> GameOver] }}", to(5)),
                7 | 12 | 17 | 22 | 27 => format!("}} -> {}", to(2)),
                29 if chapter == 9 => "}".to_owned(),
                29 => format!("}} -> {}", name(chapter + 1, 0)),
                _ => format!("}} -> {}", to(number + 1)),
            };
            source += &format!(
                "node {} {{ text: \"Line {chapter}.{number}\" text: \"And so on.\" {ending}\n",
                to(number)
            );
        }
    }
    source + &format!("node GameOver {{ text: \"Again?\" }} -> {}\n", name(0, 0))
}

fn named_saga() -> String {
    saga(|chapter, number| format!("{}Scene{number}", PLACES[chapter]))
}

fn size_of(board: &Board) -> Vec2 {
    let corners = board
        .cards
        .iter()
        .map(|placed| placed.position + placed.size());
    corners.fold(Vec2::ZERO, Vec2::max)
}

fn selected_name(window: &Window) -> &str {
    let part = editor(window).state().selection().part().unwrap();
    &outline(window).node(part.node).unwrap().name
}

#[test]
fn chapters_are_found_by_names_or_by_the_graph_alone_and_lie_compactly() {
    let numbered = saga(|chapter, number| format!("N{}", 30 * chapter + number));
    for (source, is_named) in [(named_saga(), true), (numbered, false)] {
        let board = Board::arranged(&super::open(&source).outline());
        assert_eq!(board.chapters.len(), 10);
        for (number, chapter) in board.chapters.iter().enumerate() {
            assert!(
                !is_named || chapter.title == PLACES[number],
                "{}",
                chapter.title
            );
            let hub = 30 * number + 2;
            assert!((hub..hub + 26).all(|card| chapter.cards.contains(&card)));
        }
        let size = size_of(&board);
        let covered: f32 = board
            .cards
            .iter()
            .map(|placed| placed.size().element_product())
            .sum();
        assert!((0.8..2.5).contains(&(size.x / size.y)), "{size}");
        assert!(covered / size.element_product() > 0.12, "{size}");
    }
}

#[test]
fn the_targets_of_a_large_hub_fill_several_columns() {
    let options: String = (0..200).map(|n| format!("\"o\" -> T{n}\n")).collect();
    let targets: String = (0..200)
        .map(|n| format!("node T{n} {{ text: \"t\" }} -> Hub\n"))
        .collect();
    let source = format!("node Hub {{ choice: [{options}] }}\n{targets}");
    let board = Board::arranged(&super::open(&source).outline());
    let size = size_of(&board);
    assert!(size.y < 5.0 * size.x && board.chapters.is_empty(), "{size}");
}

#[test]
fn a_card_has_no_end_row_that_no_player_reaches_and_no_spare_line() {
    let source = "node Hub { text: \"Mara: The lighthouse is dark.\\n\" choice: [\"a\" -> Hub] }\n\
                  node On { choice: [\"a\" -> break] }";
    let outline = super::open(source).outline();
    let [hub, on] = [0, 1].map(|index| Card::new(&outline.nodes[index]));
    assert_eq!(hub.rows[0].lines, 1);
    assert_eq!(hub.rows.last().unwrap().kind, RowKind::Choice);
    assert_eq!(on.rows.last().unwrap().kind, RowKind::Next);
}

#[test]
fn the_outline_leads_to_a_node_and_the_way_is_retraced() {
    let (_scratch, _, mut window) = open("a.mortar", &named_saga());
    window.click("Marsh");
    assert!(
        editor(&window)
            .viewport()
            .contains(title(&window, "MarshScene29"))
    );
    assert!(
        !editor(&window)
            .viewport()
            .contains(title(&window, "DawnScene9"))
    );
    window.click("Scene2");
    window.click("Filter nodes");
    window.type_text("keepscene7");
    window.press("Enter");
    assert_eq!(selected_name(&window), "KeepScene7");
    assert!(window.shows("Scene6"), "the filter is cleared");
    window.press("Alt+ArrowLeft");
    assert_eq!(selected_name(&window), "MarshScene2");
    assert!(
        editor(&window)
            .viewport()
            .contains(title(&window, "MarshScene2"))
    );
    window.press("Alt+ArrowRight");
    assert_eq!(selected_name(&window), "KeepScene7");
}

#[test]
fn a_focus_shows_only_the_neighbours_and_follows_the_selection() {
    let (_scratch, _, mut window) = open("a.mortar", &named_saga());
    window.click("Filter nodes");
    window.type_text("MarketScene0");
    window.press("Enter");
    let shown = |window: &Window| -> Vec<String> {
        let cards = editor(window).state().shown_board().cards.iter();
        cards.map(|placed| placed.card.node.name.clone()).collect()
    };
    window.press("Z");
    assert_eq!(
        shown(&window),
        ["MarketScene0", "HarbourScene29", "MarketScene1"]
    );
    window.press("ArrowRight");
    assert_eq!(
        shown(&window),
        ["MarketScene1", "MarketScene0", "MarketScene2"]
    );
    window.click("Show All");
    assert_eq!(shown(&window).len(), 301);
    assert!(
        editor(&window)
            .viewport()
            .contains(title(&window, "MarketScene1"))
    );
    assert!(!window.document().is_dirty());
}

#[test]
fn a_folded_group_hides_its_cards_and_stays_folded() {
    let (_scratch, path, mut window) = open("a.mortar", FERRY);
    window.click_at(title(&window, "Dock"));
    enter(&mut window, "Ctrl+G", "Opening");
    window.press("G");
    window.save();
    let mut window = Window::open(&[&path]);
    click_row(&mut window, "Leave");
    assert_eq!(editor(&window).state().selection().part(), None);
    window.press("Shift+G");
    click_row(&mut window, "Leave");
    assert_eq!(selected_name(&window), "Dock");
}

#[test]
fn cards_lie_where_they_did_on_reopening() {
    let (_scratch, path, mut window) = open("a.mortar", ENGLISH);
    window.click_at(title(&window, "Shed"));
    enter(&mut window, "O", "Leave");
    enter(&mut window, "ArrowRight", "Yard");
    window.save();
    let places = |window: &Window| -> Vec<Vec2> {
        let cards = editor(window).state().board().cards.iter();
        cards.map(|placed| placed.position).collect()
    };
    assert_eq!(places(&Window::open(&[&path])), places(&window));
}

#[test]
fn adding_a_row_keeps_a_zoom_at_which_rows_can_be_read() {
    let (_scratch, _, mut window) = open("a.mortar", FERRY);
    // The file tree takes enough of the width that the story no longer fits at full size.
    window.press("Ctrl+B");
    window.press("F");
    window.frames(30);
    let width = row(&window, "The rope drops.").width();
    assert!(
        width < 220.0,
        "the story is too small for this test: {width}"
    );
    click_row(&mut window, "The rope drops.");
    enter(&mut window, "T", "Splash.");
    assert!((row(&window, "Splash.").width() - width).abs() < 0.1);
}

#[test]
fn variables_stay_in_view_and_a_past_line_leads_to_its_row() {
    let (_scratch, _, mut window) = open("a.mortar", ENGLISH);
    window.click("Variables, and answers that the game would give");
    window.click("Search the shed");
    window.press("Space");
    assert!(window.shows("Variables start as"));
    window.click("Variables, and answers that the game would give");
    window.frames(30);
    assert!(window.shows("fuel\u{a0}=\u{a0}Fuel.oil"));
    window.click("› Search the shed");
    let (start, option) = find(outline(&window), "Search the shed");
    let selected = editor(&window).state().selection().part().unwrap();
    assert_eq!((selected.node, selected.element), (start, Some(option)));
}
