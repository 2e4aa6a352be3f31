//! The one description of what edit scripts can use, which feeds completion, the check for mistyped
//! keys and the manual.

use std::sync::LazyLock;

use crate::formats;

/// The written reference, in which each line such as `note.*` is replaced by the fields that the
/// format of its section describes.
static TEXT: LazyLock<String> = LazyLock::new(|| {
    let mut text = String::new();
    let mut global = "";
    for line in include_str!("../../assets/automation/reference.txt").lines() {
        global = line.strip_prefix('#').map_or(global, str::trim);
        let Some(owner) = line.strip_suffix(".*") else {
            text += &format!("{line}\n");
            continue;
        };
        for field in described_fields(global, owner).unwrap_or_default().lines() {
            text += &format!("{owner}.{field}\n");
        }
    }
    text
});

fn described_fields(global: &str, owner: &str) -> Option<&'static str> {
    let scripting = formats::all()
        .filter_map(|format| format.abilities.scripting)
        .find(|scripting| scripting.global == global)?;
    let (_, fields) = scripting.fields.iter().find(|(name, _)| *name == owner)?;
    Some(fields)
}

pub struct Member {
    /// The global that its section is about; empty for what every script has.
    pub global: &'static str,
    /// Such as `level` or `note`; empty for a global function.
    pub owner: &'static str,
    pub name: &'static str,
    pub signature: &'static str,
    pub help: &'static str,
}

pub fn members() -> impl Iterator<Item = Member> {
    let mut global = "";
    TEXT.lines().filter_map(move |line| {
        global = line.strip_prefix('#').map_or(global, str::trim);
        let (signature, help) = line.split_once(" -- ")?;
        let path = signature.split(['(', '{']).next()?;
        let (owner, name) = path.split_once(['.', ':']).unwrap_or(("", path));
        Some(Member {
            global,
            owner,
            name,
            signature,
            help,
        })
    })
}

/// The names of an owner's fields that a script can set.
pub(super) fn member_names(owner: &str) -> Vec<&'static str> {
    let is_field =
        |member: &Member| !member.signature.contains(':') && !member.help.starts_with("Read only");
    members()
        .filter(|member| member.owner == owner && is_field(member))
        .map(|member| member.name)
        .collect()
}

/// What may follow `before` in a script that edits `global`.
pub fn candidates(global: &str, before: &str) -> Vec<Member> {
    let sign = before
        .chars()
        .next_back()
        .filter(|sign| ".:".contains(*sign));
    let path = before.trim_end_matches(['.', ':']);
    // In `line.notes[i].` it is the list that says what the item is.
    let path = path
        .strip_suffix(']')
        .and_then(|path| path.rsplit_once('['))
        .map_or(path, |(list, _)| list);
    let word = path
        .rsplit(|letter: char| !letter.is_alphanumeric() && letter != '_')
        .next()
        .unwrap_or_default();
    let owner = match word {
        "BPMList" => "tempo",
        "eventLayers" => "layer",
        "judgeLineList" => "line",
        _ if word.ends_with("Events") => "event",
        _ if word.ends_with("Control") => "control",
        _ => word.strip_suffix('s').unwrap_or(word),
    };
    let offered = || members().filter(|member| ["", global].contains(&member.global));
    let is_known = offered().any(|member| member.owner == owner);
    let fits = |member: &Member| match sign {
        None => member.owner.is_empty(),
        Some(sign) => {
            member.signature[member.owner.len()..].starts_with(sign)
                && (member.owner == owner || !is_known)
        }
    };
    let mut found: Vec<Member> = offered().filter(fits).collect();
    found.sort_by_key(|member| member.name);
    found.dedup_by_key(|member| member.name);
    found
}

/// `docs/automation-api.md`.
pub fn page() -> String {
    let mut page = String::from(
        "# What edit scripts can use\n\n[Automation](automation.md) says how to run them.\n",
    );
    let mut global = None;
    for member in members() {
        if global.replace(member.global) != Some(member.global) {
            let title = if member.global.is_empty() {
                "Every script"
            } else {
                member.global
            };
            page += &format!("\n## {title}\n\n| Name | Meaning |\n|---|---|\n");
        }
        page += &format!("| `{}` | {} |\n", member.signature, member.help);
    }
    page
}
