use std::path::PathBuf;

use super::{Failure, open, print, refuse_over};
use crate::dialogue::Dialogue;
use crate::dialogue::model::names::Names;
use crate::dialogue::model::outline::ItemKind;
use crate::dialogue::playback::{Entry, Playthrough, Prompt};
use crate::document::{Place, Problem};
use crate::tr;

#[derive(clap::Args)]
pub struct Arguments {
    file: PathBuf,
    #[arg(long, value_name = "NODE", help = tr!("help-play-start"))]
    start: Option<String>,
    #[arg(long, value_name = "N,N,...", value_delimiter = ',', help = tr!("help-play-choose"))]
    choose: Vec<usize>,
}

pub(super) fn run(
    Arguments {
        file,
        start,
        choose,
    }: &Arguments,
) -> Result<(), Failure> {
    let opened = open(file)?;
    let unusable = |message: String| Failure::Unusable(format!("{}: {message}", file.display()));
    let dialogue = Dialogue::new(opened.document)
        .ok_or_else(|| unusable(tr!("play-wrong-kind", kind = opened.format.name())))?;
    refuse_over(file, &dialogue.syntax_errors())?;
    let outline = dialogue.outline();
    for item in outline.nodes.iter().flat_map(|node| &node.items) {
        if let ItemKind::Unknown(kind) = &item.kind {
            eprintln!(
                "{}: {}",
                file.display(),
                tr!("dialogue-unknown-item", kind = kind)
            );
        }
    }
    if outline.nodes.is_empty() {
        return Err(unusable(tr!("dialogue-nothing-to-play")));
    }
    let missing = |name: &String| unusable(tr!("dialogue-missing-node", name = name));
    let start = start
        .as_ref()
        .map(|name| {
            outline
                .node_named(name)
                .map(|node| node.id)
                .ok_or_else(|| missing(name))
        })
        .transpose()?;

    let (names, mut playthrough) = (
        Names::of(&outline),
        Playthrough {
            start,
            ..Playthrough::default()
        },
    );
    let (mut numbers, mut printed) = (choose.iter(), 0);
    loop {
        playthrough.skip_to_choice();
        let scene = playthrough.run_with(&names);
        for entry in &scene.log[printed..] {
            match entry {
                Entry::Page(text) => print(text)?,
                Entry::Chosen(text) => print(&format!("> {text}"))?,
                Entry::Ran(_) => {}
            }
        }
        printed = scene.log.len();
        let offers = if let Prompt::Choose(offers) = &scene.prompt {
            &offers[..]
        } else {
            &[]
        };
        for (offer, number) in offers.iter().zip(1..) {
            let unmet = offer
                .unmet
                .as_ref()
                .map(|test| format!(" ({})", tr!("dialogue-play-unmet", condition = test)));
            print(&format!(
                "  {number}. {}{}",
                offer.text,
                unmet.unwrap_or_default()
            ))?;
        }
        refuse_over(
            file,
            &Vec::from_iter(
                scene
                    .prompt
                    .fault()
                    .map(|fault| Problem::error("mortar-play", Place::WholeFile, fault)),
            ),
        )?;
        let Some(&number) = numbers.next() else {
            return Ok(());
        };
        match offers.get(number.wrapping_sub(1)) {
            Some(offer) if offer.unmet.is_none() => playthrough.choose(&scene, offer),
            Some(offer) => {
                return Err(unusable(tr!(
                    "play-option-closed",
                    number = number,
                    text = &offer.text
                )));
            }
            None if offers.is_empty() => return Err(unusable(tr!("play-ended", number = number))),
            None => {
                return Err(unusable(tr!(
                    "play-no-such-option",
                    number = number,
                    count = offers.len()
                )));
            }
        }
    }
}
