//! Everything a user reads comes from the Fluent files in `assets/locales/`.

use std::sync::LazyLock;

use fluent_bundle::FluentResource;
use fluent_bundle::concurrent::FluentBundle;
pub use fluent_bundle::{FluentArgs, FluentValue};

const ENGLISH: &[&str] = &[
    include_str!("../assets/locales/en/audio.ftl"),
    include_str!("../assets/locales/en/automation.ftl"),
    include_str!("../assets/locales/en/chart.ftl"),
    include_str!("../assets/locales/en/chart-events.ftl"),
    include_str!("../assets/locales/en/chart-files.ftl"),
    include_str!("../assets/locales/en/chart-notes.ftl"),
    include_str!("../assets/locales/en/chart-preview.ftl"),
    include_str!("../assets/locales/en/chart-sound.ftl"),
    include_str!("../assets/locales/en/cli.ftl"),
    include_str!("../assets/locales/en/code-editor.ftl"),
    include_str!("../assets/locales/en/dialogue.ftl"),
    include_str!("../assets/locales/en/dialogue-check.ftl"),
    include_str!("../assets/locales/en/dialogue-localise.ftl"),
    include_str!("../assets/locales/en/document.ftl"),
    include_str!("../assets/locales/en/level.ftl"),
    include_str!("../assets/locales/en/project.ftl"),
    include_str!("../assets/locales/en/scene.ftl"),
    include_str!("../assets/locales/en/script.ftl"),
    include_str!("../assets/locales/en/shell.ftl"),
];

static BUNDLE: LazyLock<FluentBundle<FluentResource>> = LazyLock::new(|| {
    let mut bundle = FluentBundle::new_concurrent(vec!["en".parse().expect("a valid language tag")]);
    // Isolation marks would end up in terminal output and in copied messages.
    bundle.set_use_isolating(false);
    for source in ENGLISH {
        let resource = FluentResource::try_new((*source).to_owned()).map_err(|(_, errors)| errors);
        bundle.add_resource(resource.expect("embedded Fluent files parse")).expect("message keys are unique");
    }
    bundle
});

/// The message named `key`, with its arguments filled in: `tr!("file-too-large", limit = "1 GB")`.
#[macro_export]
macro_rules! tr {
    ($key:expr $(,)?) => {
        $crate::i18n::message($key, None)
    };
    ($key:expr, $($name:ident = $value:expr),+ $(,)?) => {{
        let mut arguments = $crate::i18n::FluentArgs::new();
        $(arguments.set(stringify!($name), $crate::i18n::FluentValue::from($value));)+
        $crate::i18n::message($key, Some(&arguments))
    }};
}

/// Use [`tr!`]. A missing message or argument fails in tests; a user sees the key instead of a crash.
pub fn message(key: &str, arguments: Option<&FluentArgs>) -> String {
    let pattern = BUNDLE.get_message(key).and_then(|message| message.value());
    debug_assert!(pattern.is_some(), "no message is named `{key}`");
    let Some(pattern) = pattern else { return key.to_owned() };
    let mut errors = Vec::new();
    let text = BUNDLE.format_pattern(pattern, arguments, &mut errors);
    debug_assert!(errors.is_empty(), "message `{key}`: {errors:?}");
    text.into_owned()
}

pub fn has_message(key: &str) -> bool {
    BUNDLE.has_message(key)
}
