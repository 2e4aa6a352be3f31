use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use unicode_width::UnicodeWidthStr;

use super::{Failure, open, print};
use crate::document::job::Cancellation;
use crate::level::playback::rating::Rating;
use crate::level::playback::solver::{DEFAULT_BUDGET_BYTES, Effort, Report, Verdict, solve};
use crate::level::{Level, pack};
use crate::tr;

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(required = true, help = tr!("help-solve-paths"))]
    paths: Vec<PathBuf>,
    #[arg(long, help = tr!("help-solve-json"))]
    json: bool,
    #[arg(long, value_name = "MB", default_value_t = DEFAULT_BUDGET_BYTES as u64 >> 20, value_parser = clap::value_parser!(u64).range(1..=4096), help = tr!("help-solve-memory"))]
    memory: u64,
}

struct Answer {
    file: PathBuf,
    level: Level,
    report: Report,
}

impl Answer {
    fn for_file(file: &Path, effort: Effort) -> Result<Self, Failure> {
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
        if let Some(problem) = opened.document.side_problem() {
            return Err(Failure::of_file(file, problem));
        }
        Ok(Self {
            file: file.to_owned(),
            level: level.clone(),
            report: solve(level, effort, &Cancellation::default()),
        })
    }

    fn json(&self) -> Value {
        let report = &self.report;
        let moves = report.moves.iter().map(
            |step| json!({ "player": step.player + 1, "direction": step.direction, "picks": step.picks }),
        );
        json!({
            "verdict": report.verdict,
            "moves": moves.collect::<Value>(),
            "is_shortest": report.is_shortest,
            "rules": self.level.rules,
            "states": report.state_count,
            "skipped_actions": report.has_skipped_actions,
        })
    }

    fn json_with_file(&self) -> Value {
        let mut entry = self.json();
        entry["file"] = self.file.display().to_string().into();
        entry
    }

    fn text(&self) -> String {
        let report = &self.report;
        let mut lines = vec![format!("{} {}", report.summary(), tr!("level-under-rules"))];
        lines.extend(
            self.level
                .rules
                .describe()
                .iter()
                .map(|rule| format!("  {rule}")),
        );
        lines.extend(
            report
                .has_skipped_actions
                .then(|| tr!("level-skipped-actions")),
        );
        for step in &report.moves {
            let direction = format!("{:?}", step.direction);
            let mut line = tr!(
                "solve-move",
                player = step.player + 1,
                direction = direction
            );
            line.extend(
                step.picks
                    .iter()
                    .map(|cell| tr!("solve-pick", x = cell.x, y = cell.y)),
            );
            lines.push(line);
        }
        lines.join("\n")
    }

    fn row(&self) -> [String; 5] {
        let rating = Rating::of(&self.level, &self.report, &Cancellation::default());
        let shortest = rating.length.map(|_| match rating.is_shortest {
            true => tr!("solve-proved"),
            false => tr!("solve-not-proved"),
        });
        let verdict = match rating.verdict {
            Verdict::Solved => tr!("solve-solved"),
            Verdict::Unsolvable | Verdict::GaveUp => rating.summary(),
        };
        [
            Some(self.file.display().to_string()),
            Some(verdict),
            rating.length.map(|length| length.to_string()),
            shortest,
            rating.difficulty.map(|difficulty| difficulty.label()),
        ]
        .map(|cell| cell.unwrap_or_else(|| "-".to_owned()))
    }
}

/// The columns line up in a terminal, where a Chinese character takes two.
fn table(answers: &[Answer]) -> String {
    let headings = ["file", "verdict", "moves", "shortest", "difficulty"];
    let mut rows = vec![headings.map(|name| tr!(&format!("solve-column-{name}")))];
    rows.extend(answers.iter().map(Answer::row));
    let widest = |column: usize| {
        rows.iter()
            .map(|row| row[column].width())
            .max()
            .unwrap_or(0)
    };
    let widths: [usize; 5] = std::array::from_fn(widest);
    let line = |row: &[String; 5]| {
        let padded =
            |(text, width): (&String, usize)| text.clone() + &" ".repeat(width + 2 - text.width());
        let line: String = row.iter().zip(widths).map(padded).collect();
        line.trim_end().to_owned()
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}

/// A folder stands for its pack.
fn files_at(path: &Path) -> Result<Vec<PathBuf>, Failure> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let folder = path.display().to_string();
    match pack::levels_in(path) {
        Ok(files) if files.is_empty() => {
            Err(Failure::Unusable(tr!("solve-no-levels", folder = folder)))
        }
        Ok(files) => Ok(files),
        Err(error) => Err(Failure::Unusable(format!("{folder}: {error}"))),
    }
}

fn exit_for(answers: &[Answer]) -> Result<(), Failure> {
    let is_solved = |answer: &Answer| answer.report.verdict == Verdict::Solved;
    if answers.iter().all(is_solved) {
        Ok(())
    } else {
        Err(Failure::Content)
    }
}

pub(super) fn run(
    Arguments {
        paths,
        json,
        memory,
    }: &Arguments,
) -> Result<(), Failure> {
    let effort = Effort::with_memory((*memory as usize) << 20);
    if let [file] = &paths[..]
        && !file.is_dir()
    {
        let answer = Answer::for_file(file, effort)?;
        print(&if *json {
            answer.json().to_string()
        } else {
            answer.text()
        })?;
        return exit_for(&[answer]);
    }

    // One damaged level does not hide the verdicts on the others.
    let (mut answers, mut refusals) = (Vec::new(), Vec::new());
    for path in paths {
        let results = match files_at(path) {
            Ok(files) => files
                .iter()
                .map(|file| Answer::for_file(file, effort))
                .collect(),
            Err(failure) => vec![Err(failure)],
        };
        for result in results {
            match result {
                Ok(answer) => answers.push(answer),
                Err(Failure::Unusable(message)) => refusals.push(message),
                Err(Failure::Content) => return Err(Failure::Content),
            }
        }
    }
    if *json {
        print(
            &answers
                .iter()
                .map(Answer::json_with_file)
                .collect::<Value>()
                .to_string(),
        )?;
    } else if !answers.is_empty() {
        print(&table(&answers))?;
        eprintln!("{}", tr!("solve-under-rules"));
    }
    if refusals.is_empty() {
        exit_for(&answers)
    } else {
        Err(Failure::Unusable(refusals.join("\n")))
    }
}
