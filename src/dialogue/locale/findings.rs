//! What the checker says about a dialogue's translations.

use std::path::Path;

use super::Project;
use super::language::{Language, State};
use super::lines::placeholder_fault;
use super::story::{Draft, Story};
use crate::dialogue::check::{DIFFERENCE_CODE, Finding};
use crate::dialogue::model::translating::Subject;
use crate::document::{ObjectId, Severity};
use crate::tr;

/// No part of a dialogue has this id, so the finding is about the whole file.
fn whole_file() -> ObjectId {
    ObjectId::loaded(u64::MAX)
}

fn finding(severity: Severity, code: &'static str, message: String, at: ObjectId) -> Finding {
    Finding {
        severity,
        code,
        message: message.replace('\n', " "),
        at,
    }
}

/// A translation is told of each of its lines. The source is told how each translation stands.
pub(crate) fn of_draft(draft: impl FnOnce() -> Draft, path: &Path) -> Vec<Finding> {
    let mut project = Project::around(path);
    if project.locales.len() < 2 || !project.keeps_ids() {
        return Vec::new();
    }
    let is_source = project.own_index() == 0;
    if !is_source {
        project = project.with_own_translation_only();
        if !project.path(0, &project.own_file).exists() {
            return Vec::new();
        }
    }
    match Story::drafted(&project, &draft()) {
        Ok(story) if is_source => {
            let of_each = story.translations.iter();
            Vec::from_iter(of_each.flat_map(|language| for_source(&story, language)))
        }
        Ok(story) => for_translation(&story, &story.translations[0]),
        Err(cause) => vec![not_compared(&cause)],
    }
}

fn not_compared(cause: &str) -> Finding {
    let message = tr!("locale-not-compared", cause = cause);
    finding(
        Severity::Warning,
        "mortar-language-unreadable",
        message,
        whole_file(),
    )
}

fn differences(
    story: &Story,
    language: &Language,
    place: impl Fn(&super::Difference) -> Option<ObjectId>,
) -> Vec<Finding> {
    let all = language.differences(&story.source).into_iter();
    let findings = all.filter(|found| !found.is_kept).map(|difference| {
        let message = difference.message(&language.locale, &story.source_locale);
        let at = place(&difference).unwrap_or_else(whole_file);
        finding(Severity::Warning, DIFFERENCE_CODE, message, at)
    });
    findings.collect()
}

fn for_source(story: &Story, language: &Language) -> Vec<Finding> {
    if let Some(fault) = &language.fault {
        return vec![not_compared(fault)];
    }
    if !language.has_file() {
        return Vec::new();
    }
    let outline = &story.source.outline;
    let mut findings = differences(story, language, |difference| match &difference.subject {
        Subject::WholeFile => None,
        Subject::Node(name) => Some(outline.node_named(name)?.id),
        Subject::Definition(name) => {
            Some((outline.definitions.iter().find(|found| found.name == *name))?.id)
        }
    });
    let states = Vec::from_iter(story.source.all.iter().map(|line| language.state(line)));
    let count = |word| states.iter().filter(|state| state.word() == word).count();
    let (missing, outdated) = (count("missing"), count("outdated"));
    if missing + outdated > 0 {
        let message = tr!(
            "locale-left",
            locale = &language.locale,
            missing = missing,
            outdated = outdated
        );
        findings.push(finding(
            Severity::Note,
            "mortar-translation-left",
            message,
            whole_file(),
        ));
    }
    findings
}

fn for_translation(story: &Story, language: &Language) -> Vec<Finding> {
    if let Some(fault) = &language.fault {
        return vec![not_compared(fault)];
    }
    let mut findings = differences(story, language, |difference| difference.declaration);
    for source in &story.source.all {
        let local = language.lines.get(&source.id);
        let at = local.map_or_else(whole_file, |local| local.element);
        let warning = |code, message| finding(Severity::Warning, code, message, at);
        match language.state(source) {
            State::Missing => {
                let message = tr!("locale-check-missing", text = &source.text);
                findings.push(finding(
                    Severity::Note,
                    "mortar-translation-missing",
                    message,
                    at,
                ));
                continue;
            }
            State::Outdated(old) => {
                let message = match old.is_empty() {
                    true => tr!("locale-source-changed", text = &source.text),
                    false => tr!("locale-check-outdated", old = old, new = &source.text),
                };
                findings.push(warning("mortar-translation-outdated", message));
            }
            State::Done => {}
        }
        let fault = local.and_then(|local| placeholder_fault(&source.text, &local.text));
        findings.extend(fault.map(|fault| warning("mortar-translation-placeholder", fault)));
    }
    findings
}
