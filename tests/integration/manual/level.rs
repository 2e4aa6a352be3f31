//! The first job of `docs/level.md`, and the pictures of the level editor's pages.

use trowel::level::ui::KIND;

use super::open_sample;
use super::pictures::take_picture;
use crate::support::Scratch;

#[test]
fn a_pack_can_be_pictured() {
    let scratch = Scratch::default();
    let mut window = open_sample(&scratch, &KIND, "light-bridge.json");
    for command in ["Show Level Pack", "Sort by Difficulty"] {
        window.click(command);
        window.settle();
    }
    take_picture(&mut window, "level-pack");
}
