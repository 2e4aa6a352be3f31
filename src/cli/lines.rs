use std::path::{Path, PathBuf};

use super::output::{self, Force};
use super::{Failure, print};
use crate::dialogue::locale::Project;
use crate::dialogue::locale::table::{Export, Import, Watch, export};
use crate::tr;

#[derive(clap::Subcommand)]
pub enum Task {
    #[command(about = tr!("help-lines-export"))]
    Export {
        #[arg(help = tr!("help-lines-path"))]
        path: PathBuf,
        #[arg(short, long, value_name = "TABLE", help = tr!("help-lines-table"))]
        output: PathBuf,
        #[arg(long, value_name = "LANG", help = tr!("help-lines-source"))]
        source: Option<String>,
        #[command(flatten)]
        force: Force,
    },
    #[command(about = tr!("help-lines-import"))]
    Import {
        #[arg(help = tr!("help-lines-path"))]
        path: PathBuf,
        #[arg(help = tr!("help-lines-table"))]
        table: PathBuf,
        #[arg(long, help = tr!("help-lines-dry-run"))]
        dry_run: bool,
    },
}

pub(super) fn run(task: &Task) -> Result<(), Failure> {
    match task {
        Task::Export {
            path,
            output,
            source,
            force,
        } => {
            let wanted = Export {
                table: output,
                first: source.as_deref(),
                may_replace: force.is_given,
            };
            let project = Project::at(path).map_err(Failure::Unusable)?;
            let count = export(&project, &wanted, output::batch(), &Watch::default())
                .map_err(Failure::Unusable)?;
            let file = output.display().to_string();
            eprintln!("{}", tr!("locale-exported", count = count, file = file));
            Ok(())
        }
        Task::Import {
            path,
            table,
            dry_run,
        } => import(path, table, *dry_run),
    }
}

fn import(path: &Path, table: &Path, is_dry_run: bool) -> Result<(), Failure> {
    let project = Project::at(path).map_err(Failure::Unusable)?;
    let import = Import::plan(&project, table, &Watch::default()).map_err(Failure::Unusable)?;
    if !is_dry_run {
        import.apply(output::batch()).map_err(Failure::Unusable)?;
    }
    let mut left_out = import.left_out.clone();
    for offer in &import.offers {
        let new = offer.new.replace('\n', "\\n");
        if offer.is_ticked {
            print(&format!("{} {}: {new}", offer.file, offer.id))?;
            for remark in &offer.remarks {
                eprintln!("{} {}: {remark}", offer.file, offer.id);
            }
        } else {
            left_out.push(tr!(
                "locale-row-doubtful",
                row = offer.row,
                file = &offer.file,
                id = &offer.id,
                text = new,
                doubts = offer.doubts.join(" ")
            ));
        }
    }
    for message in import.remarks.iter().chain(&left_out) {
        eprintln!("{}: {message}", table.display());
    }
    let key = if is_dry_run {
        "locale-dry-run-summary"
    } else {
        "locale-import-summary"
    };
    let count = import.ticked().count();
    eprintln!(
        "{}",
        tr!(
            key,
            count = count,
            notes = import.noted(),
            left = left_out.len()
        )
    );
    if left_out.is_empty() {
        Ok(())
    } else {
        Err(Failure::Content)
    }
}
