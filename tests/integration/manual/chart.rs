//! The pictures of the chart editor's pages.

use trowel::chart::ui::KIND;

use super::open_sample;
use super::pictures::take_picture;
use crate::support::Scratch;

#[test]
fn the_sample_can_be_pictured() {
    let scratch = Scratch::default();
    let mut window = open_sample(&scratch, &KIND, "first-light.json");
    window.click("Position in the song");
    take_picture(&mut window, "chart");
}
