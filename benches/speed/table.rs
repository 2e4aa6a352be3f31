//! The table, in Markdown: a line for each case, and under it one for each piece of work at both
//! sizes.

use crate::Case;
use crate::row::{Figure, Row, number, verdict};

pub fn print_head() {
    println!(
        "| Work | Usual: p50 ms | p99 ms | MiB | Large: p50 ms | p99 ms | MiB | Growth | Targets |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|--:|---|");
}

/// `sizes` has the rows of the usual input and perhaps those of the large one.
pub fn print_case(case: &Case, sizes: &[Vec<Row>]) {
    println!("| **{}**: {} |||||||||", case.name, case.inputs.join("; "));
    let mut works: Vec<&str> = Vec::new();
    for row in sizes.iter().rev().flatten() {
        works.extend((!works.contains(&&*row.work)).then_some(&*row.work));
    }
    for work in works {
        let rows = [0, 1].map(|size| sizes.get(size)?.iter().find(|row| row.work == work));
        println!("| {work} | {} |", cells(rows).join(" | "));
    }
}

fn cells(rows: [Option<&Row>; 2]) -> Vec<String> {
    let [usual, large] = rows;
    let growth = |figure| Some(large?.figure(figure)? / usual?.figure(figure)?);
    let figure_cell =
        |row: Option<&Row>, figure| match (row.and_then(|row| row.figure(figure)), figure) {
            (None, _) => String::new(),
            (Some(mebibytes), Figure::Memory) => format!("{mebibytes:.0}"),
            (Some(milliseconds), _) => number(milliseconds),
        };
    let mut cells = Vec::from_iter(
        rows.iter()
            .flat_map(|row| Figure::ALL.map(|figure| figure_cell(*row, figure))),
    );
    cells.push(
        growth(Figure::P50)
            .map(|times| format!("{}x", number(times)))
            .unwrap_or_default(),
    );

    let [of_usual, of_large] = rows.map(|row| row.map_or(&[][..], |row| &row.remarks));
    let prefix = if large.is_some() { "usual " } else { "" };
    let only_usual = of_usual.iter().filter(|remark| !of_large.contains(remark));
    let mut remarks = Vec::from_iter(
        only_usual
            .map(|remark| format!("{prefix}{remark}"))
            .chain(of_large.to_vec()),
    );
    if let Some((figure, most)) = large.and_then(|row| row.most_growth)
        && let Some(times) = growth(figure)
    {
        remarks.push(verdict(
            &format!(
                "{} grows {}x, at most {most}x",
                figure.name(),
                number(times)
            ),
            times <= most,
        ));
    }
    cells.push(remarks.join("; "));
    cells
}
