//! The pictures of the dialogue editor's pages.

use trowel::dialogue::ui::KIND;

use super::open_sample;
use super::pictures::take_picture;
use crate::support::Scratch;

#[test]
fn the_sample_can_be_pictured() {
    let scratch = Scratch::default();
    let mut window = open_sample(&scratch, &KIND, "en/lighthouse.mortar");
    take_picture(&mut window, "dialogue");
}
