//! Links lead to a file and a heading, and no page or picture is out of reach.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use trowel::shell::anchor_of;

use super::{pages, root};
use crate::support::{files_below, read};

fn has_heading(page: &str, anchor: &str) -> bool {
    let mut headings = page.lines().filter(|line| line.starts_with('#'));
    headings.any(|line| anchor_of(line.trim_start_matches('#').trim()) == anchor)
}

/// Where each link or picture of a page leads, and its anchor, which may be empty.
fn links_of(page: &Path) -> Vec<(PathBuf, String)> {
    let text = read(page);
    let links = text.split("](").skip(1);
    links
        .filter_map(|rest| rest.split(')').next())
        .filter(|link| !link.contains(':'))
        .map(|link| {
            let (name, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if name.is_empty() {
                page.to_owned()
            } else {
                page.with_file_name(name)
            };
            (target, anchor.to_owned())
        })
        .collect()
}

fn reached_from(pages: &[PathBuf]) -> BTreeSet<PathBuf> {
    let links = pages.iter().flat_map(|page| links_of(page));
    links
        .filter_map(|(target, _)| dunce::canonicalize(target).ok())
        .collect()
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let mut broken = Vec::new();
    for page in pages() {
        for (target, anchor) in links_of(&page) {
            if !target.exists() || !(anchor.is_empty() || has_heading(&read(&target), &anchor)) {
                broken.push(format!("{}: {}#{anchor}", page.display(), target.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}

#[test]
fn the_readme_of_its_language_lists_every_page() {
    for page in files_below(&root().join("docs"), "md") {
        let readme = if page.starts_with(root().join("docs/zh-CN")) {
            "README.zh-CN.md"
        } else {
            "README.md"
        };
        assert!(
            reached_from(&[root().join(readme)]).contains(&dunce::canonicalize(&page).unwrap()),
            "{readme} leaves out {}",
            page.display()
        );
    }
}

#[test]
fn every_picture_is_on_a_page() {
    let shown = reached_from(&pages());
    let mut pictures = files_below(&root().join("docs"), "png");
    pictures.retain(|picture| !shown.contains(&dunce::canonicalize(picture).unwrap()));
    assert!(pictures.is_empty(), "{pictures:#?}");
}
