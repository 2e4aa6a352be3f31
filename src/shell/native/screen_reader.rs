//! Tidies the accessibility tree on its way to a screen reader.

use egui::accesskit::{Node, Role};
use egui::{Context, FullOutput, Plugin};

pub(super) struct Tidying;

impl Plugin for Tidying {
    fn debug_name(&self) -> &'static str {
        "tidying for screen readers"
    }

    fn output_hook(&mut self, _: &Context, output: &mut FullOutput) {
        let updates = output.platform_output.accesskit_update.iter_mut();
        for (_, node) in updates.flat_map(|update| &mut update.nodes) {
            if node.role() == Role::Window && node.label().is_none() {
                node.set_label("Trowel");
            } else if is_ornament(node) {
                node.set_hidden();
            }
        }
    }
}

/// An icon beside a text is a character for private use, which would be read out as a number.
fn is_ornament(node: &Node) -> bool {
    let is_icon = |sign: char| matches!(sign, '\u{e000}'..='\u{f8ff}' | '\u{f0000}'..);
    let text = node.value().unwrap_or_default().trim();
    node.role() == Role::Label && !text.is_empty() && text.chars().all(is_icon)
}
