use std::path::PathBuf;

use serde_json::json;

use super::{Failure, open, print};
use crate::document::job::Cancellation;
use crate::level::Level;
use crate::level::playback::Move;
use crate::level::playback::solver::{DEFAULT_BUDGET_BYTES, Search, Verdict};
use crate::tr;

#[derive(clap::Args)]
pub struct Arguments {
    file: PathBuf,
    #[arg(long, help = tr!("help-solve-json"))]
    json: bool,
    #[arg(long, value_name = "MB", default_value_t = DEFAULT_BUDGET_BYTES as u64 >> 20, value_parser = clap::value_parser!(u64).range(1..=4096), help = tr!("help-solve-memory"))]
    memory: u64,
}

pub(super) fn run(Arguments { file, json, memory }: &Arguments) -> Result<(), Failure> {
    let opened = open(file)?;
    let wrong_kind = || {
        Failure::Unusable(tr!(
            "solve-wrong-kind",
            file = file.display().to_string(),
            kind = opened.format.name()
        ))
    };
    let level = opened.document.model::<Level>().ok_or_else(wrong_kind)?;
    // Its rules may be in there, and a verdict under other rules would be wrong.
    opened
        .document
        .side_problem()
        .map_or(Ok(()), |problem| Err(Failure::of_file(file, problem)))?;
    let report = Search::new(level.clone(), (*memory as usize) << 20).run(&Cancellation::default());
    let moves = report.moves.iter().map(|step| Move {
        player: step.player + 1,
        ..step.clone()
    });
    if *json {
        let (moves, skipped) = (moves.collect::<Vec<_>>(), report.has_skipped_actions);
        print(&json!({ "verdict": report.verdict, "moves": moves, "rules": level.rules, "states": report.state_count, "skipped_actions": skipped }).to_string())?;
    } else {
        print(&format!(
            "{} {}",
            report.summary(),
            tr!("level-under-rules")
        ))?;
        level
            .rules
            .describe()
            .iter()
            .try_for_each(|rule| print(&format!("  {rule}")))?;
        report
            .has_skipped_actions
            .then(|| print(&tr!("level-skipped-actions")))
            .transpose()?;
        for step in moves {
            let picks: String = step
                .picks
                .iter()
                .map(|cell| tr!("solve-pick", x = cell.x, y = cell.y))
                .collect();
            print(
                &(tr!(
                    "solve-move",
                    player = step.player,
                    direction = format!("{:?}", step.direction)
                ) + &picks),
            )?;
        }
    }
    if report.verdict == Verdict::Solved {
        Ok(())
    } else {
        Err(Failure::Content)
    }
}
