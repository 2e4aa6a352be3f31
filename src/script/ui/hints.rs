//! What the code editor offers while the user types or points: completions, signatures and help.

use std::ops::Range;

use egui::Ui;

use crate::document::text::Text;
use crate::script::check::analysis::{Analysis, Help, Offer};
use crate::tr;
use crate::widgets::code_editor::{CodeEditor, Completion, Hint};

fn hint_of(help: Help) -> Hint {
    Hint {
        code: help.code,
        emphasis: help.emphasis,
        help: help.text,
    }
}

/// Gives the editor its completions and the signature of the open call. `edition` changes with
/// `analysis`.
pub(super) fn assist_typing(
    ui: &Ui,
    editor: &mut CodeEditor,
    text: &Text,
    analysis: Option<&Analysis>,
    edition: u64,
) {
    let Some(analysis) = analysis else {
        return;
    };
    // The analysis may be a few keystrokes behind, which have left the text after the caret alone.
    let after_caret = text.rope().len_bytes().saturating_sub(editor.caret());
    let at = analysis.code().len().saturating_sub(after_caret);
    editor.complete_anywhere_with(ui, edition, |before| {
        let offers = analysis.offers(before, at).into_iter();
        offers
            .map(|Offer { word, detail }| Completion { word, detail })
            .collect()
    });
    editor.explain_completion_with(ui, |before, word| {
        analysis.help_for_offer(before, at, word).map(hint_of)
    });
    editor.sign_with(ui, |before| analysis.signature(before, at).map(hint_of));
}

/// Help for the word at these bytes. The code of `analysis` ends with `text` as that is now.
pub(super) fn explanation(
    text: &Text,
    analysis: Option<&Analysis>,
    word: Range<usize>,
) -> Option<Hint> {
    let name = text.rope().get_byte_slice(word.clone())?.to_string();
    if !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_digit()) {
        return Some(hint_of(Help {
            text: tr!("code-number-hint"),
            ..Help::default()
        }));
    }
    let analysis = analysis?;
    let start = (analysis.code().len() + word.start).checked_sub(text.rope().len_bytes())?;
    analysis
        .name_at(start)
        .filter(|name| name.contains(&start))?;
    let help = analysis.help_at(start)?;
    let text = format!("{}\n{}", help.text, help.place).trim().to_owned();
    Some(hint_of(Help { text, ..help }))
}
