//! The list of places where a translation is built otherwise than its source.

use egui::text::LayoutJob;
use egui::{
    Align, CollapsingHeader, FontId, Layout, RichText, ScrollArea, TextFormat, TextStyle, Ui, vec2,
};

use super::LanguageCommand;
use crate::dialogue::locale::{Comparison, Difference, LanguageDifference};
use crate::dialogue::model::translating::{Subject, Verdict};
use crate::document::Severity;
use crate::tr;
use crate::widgets::controls;
use crate::widgets::editor::Host;
use crate::widgets::theme::{Hue, SMALL_TEXT_SIZE, Theme};

const ENTRY_HEIGHT: f32 = 36.0;
/// A tooltip shows this many lines of each side.
const MAX_SHOWN: usize = 12;

/// Returns the difference that the user has decided.
pub(super) fn show<'a>(
    ui: &mut Ui,
    comparison: &'a Comparison,
    host: &mut Host,
) -> Option<(&'a LanguageDifference, Verdict)> {
    let all = &comparison.differences;
    if all.is_empty() {
        return None;
    }
    let open = all.partition_point(|listed| !listed.difference.is_kept);
    let source = &comparison.project.locales[0];
    let title = tr!(
        "locale-differences",
        count = open,
        kept = all.len() - open,
        source = source
    );
    let mut decided = None;
    let header = CollapsingHeader::new(title).id_salt(("differences", open > 0));
    header.default_open(open > 0).show(ui, |ui| {
        let list = ScrollArea::vertical()
            .id_salt("differences")
            .auto_shrink([false, true]);
        let height = (ui.available_height() * 0.3).max(2.0 * ENTRY_HEIGHT);
        list.max_height(height)
            .show_rows(ui, ENTRY_HEIGHT, all.len(), |ui, shown| {
                for (index, listed) in all.iter().enumerate().take(shown.end).skip(shown.start) {
                    let verdict = ui
                        .push_id(index, |ui| entry_ui(ui, comparison, listed))
                        .inner;
                    decided = verdict.map(|verdict| (listed, verdict)).or(decided);
                }
            });
        if open > 1
            && ui
                .button(LanguageCommand::BringAllInLine.command().label())
                .clicked()
        {
            host.run(LanguageCommand::BringAllInLine);
        }
    });
    ui.separator();
    decided
}

fn entry_ui(ui: &mut Ui, comparison: &Comparison, listed: &LanguageDifference) -> Option<Verdict> {
    let theme = Theme::of(ui);
    let difference = &listed.difference;
    let source = &comparison.project.locales[0];
    let locale = &comparison.story.translations[listed.language].locale;
    let mut verdict = None;
    let size = vec2(ui.available_width() - 12.0, ENTRY_HEIGHT);
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        ui.set_min_size(size);
        let mut button = |key: &str, chosen| {
            if ui
                .button(tr!(key))
                .on_hover_text(tr!(&format!("{key}-tip")))
                .clicked()
            {
                verdict = Some(chosen);
            }
        };
        if difference.is_kept {
            button("locale-list-again", Verdict::Undecided);
        } else if difference.subject != Subject::WholeFile {
            button("locale-keep", Verdict::Keep);
        }
        button("locale-bring-in-line", Verdict::BringInLine);
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            let (severity, colour) = match difference.is_kept {
                true => (Severity::Note, theme.text_weak),
                false => (Severity::Warning, theme.text),
            };
            let (icon, icon_colour) = theme.severity(severity);
            ui.label(controls::icon(icon).color(icon_colour));
            let mut job = LayoutJob::default();
            let words = TextFormat::simple(TextStyle::Body.resolve(ui.style()), colour);
            let code = TextFormat {
                font_id: FontId::monospace(SMALL_TEXT_SIZE),
                background: theme.raised,
                ..words.clone()
            };
            let message = difference.message(locale, source);
            for (piece, format) in message.split('`').zip([words, code].iter().cycle()) {
                job.append(
                    piece,
                    0.0,
                    TextFormat {
                        valign: Align::Center,
                        ..format.clone()
                    },
                );
            }
            job.wrap.max_width = ui.available_width();
            job.wrap.max_rows = 2;
            let galley = ui.fonts_mut(|fonts| fonts.layout_job(job));
            let label = ui.add(egui::Label::new(galley).show_tooltip_when_elided(false));
            if difference.subject != Subject::WholeFile {
                label.on_hover_ui(|ui| sides_ui(ui, difference, locale, source));
            }
        });
    });
    verdict
}

fn sides_ui(ui: &mut Ui, difference: &Difference, locale: &str, source: &str) {
    let sides = [
        (locale, &difference.local, Hue::Red),
        (source, &difference.source, Hue::Green),
    ];
    for (name, lines, hue) in sides.into_iter().filter(|(_, lines, _)| !lines.is_empty()) {
        ui.weak(tr!("locale-only-in", locale = name));
        for line in lines.iter().take(MAX_SHOWN) {
            ui.label(
                RichText::new(line)
                    .monospace()
                    .color(Theme::of(ui).hue(hue)),
            );
        }
        if lines.len() > MAX_SHOWN {
            ui.weak(tr!("locale-import-more", count = lines.len() - MAX_SHOWN));
        }
    }
}
