//! Everything a user reads comes from the Fluent files in `assets/locales/`.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicU8, Ordering};

use fluent_bundle::FluentResource;
use fluent_bundle::concurrent::FluentBundle;
pub use fluent_bundle::{FluentArgs, FluentValue};
use serde::{Deserialize, Serialize};

/// Names a language in place of the system's.
pub const LANGUAGE_VARIABLE: &str = "TROWEL_LANGUAGE";

macro_rules! sources {
    ($tag:literal) => {
        sources!($tag:
            "audio" "automation" "chart" "chart-batch" "chart-effects" "chart-events" "chart-files"
            "chart-notes" "chart-passages" "chart-phira" "chart-playability" "chart-playing"
            "chart-preview" "chart-sound" "cli" "code-editor" "dialogue" "dialogue-check"
            "dialogue-localise" "dialogue-revising" "document" "level" "level-packs" "level-solving"
            "project" "scene" "script" "script-code" "script-maps" "script-reloading" "settings" "shell"
        )
    };
    ($tag:literal: $($name:literal)+) => {
        &[$(include_str!(concat!("../assets/locales/", $tag, "/", $name, ".ftl"))),+]
    };
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Language {
    #[default]
    English,
    SimplifiedChinese,
    German,
}

/// One for the whole process, since messages are made on every thread.
static CURRENT: AtomicU8 = AtomicU8::new(Language::English as u8);

impl Language {
    pub const ALL: [Self; 3] = [Self::English, Self::SimplifiedChinese, Self::German];

    pub fn current() -> Self {
        Self::ALL[usize::from(CURRENT.load(Ordering::Relaxed))]
    }

    pub fn make_current(self) {
        CURRENT.store(self as u8, Ordering::Relaxed);
    }

    /// The first of the user's languages that Trowel has.
    pub fn of_system() -> Self {
        let mut tags = std::env::var(LANGUAGE_VARIABLE)
            .into_iter()
            .chain(sys_locale::get_locales());
        tags.find_map(|tag| Self::tagged(&tag)).unwrap_or_default()
    }

    /// Whatever the region: `zh-TW` and `zh_CN.UTF-8` both give Simplified Chinese.
    pub fn tagged(tag: &str) -> Option<Self> {
        let primary = |tag: &str| {
            tag.split(['-', '_', '.'])
                .next()
                .map(str::to_ascii_lowercase)
        };
        Self::ALL
            .into_iter()
            .find(|language| primary(language.tag()) == primary(tag))
    }

    pub fn tag(self) -> &'static str {
        match self {
            Self::English => "en",
            Self::SimplifiedChinese => "zh-CN",
            Self::German => "de",
        }
    }

    /// The text of its Fluent files.
    pub fn sources(self) -> &'static [&'static str] {
        match self {
            Self::English => sources!("en"),
            Self::SimplifiedChinese => sources!("zh-CN"),
            Self::German => sources!("de"),
        }
    }

    fn load(self) -> FluentBundle<FluentResource> {
        let mut bundle =
            FluentBundle::new_concurrent(vec![self.tag().parse().expect("a valid language tag")]);
        // Isolation marks would end up in terminal output and in copied messages.
        bundle.set_use_isolating(false);
        for source in self.sources() {
            let resource =
                FluentResource::try_new((*source).to_owned()).map_err(|(_, errors)| errors);
            bundle
                .add_resource(resource.expect("embedded Fluent files parse"))
                .expect("message keys are unique");
        }
        bundle
    }

    fn bundle(self) -> &'static FluentBundle<FluentResource> {
        static BUNDLES: [LazyLock<FluentBundle<FluentResource>>; Language::ALL.len()] = [
            LazyLock::new(|| Language::ALL[0].load()),
            LazyLock::new(|| Language::ALL[1].load()),
            LazyLock::new(|| Language::ALL[2].load()),
        ];
        &BUNDLES[self as usize]
    }

    /// Use [`tr!`]. A missing message or argument fails in tests; a user sees the key instead of a
    /// crash.
    pub fn message(self, key: &str, arguments: Option<&FluentArgs>) -> String {
        let pattern = self
            .bundle()
            .get_message(key)
            .and_then(|message| message.value());
        debug_assert!(pattern.is_some(), "no message is named `{key}`");
        let Some(pattern) = pattern else {
            return key.to_owned();
        };
        let mut errors = Vec::new();
        let text = self
            .bundle()
            .format_pattern(pattern, arguments, &mut errors);
        debug_assert!(errors.is_empty(), "message `{key}`: {errors:?}");
        text.into_owned()
    }
}

/// The message named `key`, with its arguments filled in: `tr!("file-too-large", limit = "1 GB")`.
#[macro_export]
macro_rules! tr {
    ($key:expr $(,)?) => {
        $crate::i18n::Language::current().message($key, None)
    };
    ($key:expr, $($name:ident = $value:expr),+ $(,)?) => {{
        let mut arguments = $crate::i18n::FluentArgs::new();
        $(arguments.set(stringify!($name), $crate::i18n::FluentValue::from($value));)+
        $crate::i18n::Language::current().message($key, Some(&arguments))
    }};
}

pub fn has_message(key: &str) -> bool {
    Language::current().bundle().has_message(key)
}
