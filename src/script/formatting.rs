//! Formatting Lua with StyLua. It runs in a child process, because deep nesting can overflow its
//! stack or keep it busy for hours, and a thread could be neither guarded against that nor ended.

use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use stylua_lib::{Config, IndentType, LineEndings, OutputVerification, format_code};

use super::{Script, check};
use crate::document::job::{Cancellation, Job, Waker, guarded};
use crate::document::pipe::{self, PipedChild, read_message, write_message};
use crate::document::{Model, Place, Problem, Source, disk, project};
use crate::tr;

const TIME_ALLOWED: Duration = Duration::from_secs(20);
const POLLING_INTERVAL: Duration = Duration::from_millis(2);
const STYLE_FILE_NAMES: [&str; 2] = ["stylua.toml", ".stylua.toml"];

#[derive(Serialize, Deserialize)]
struct Request {
    code: String,
    /// The text of a `stylua.toml`.
    style: String,
}

/// Lays out `code`, whose lines end in LF, as the nearest `stylua.toml` above `file` says, or else
/// in StyLua's style with this indentation. `executable` is the `trowel` binary. Blocks.
pub(crate) fn format(
    code: &str,
    file: Option<&Path>,
    indent_unit: &str,
    executable: &Path,
    cancellation: &Cancellation,
) -> Result<String, Problem> {
    let script = Script::parse(code.into())?;
    if script.text.is_blank() {
        return Ok(code.to_owned());
    }
    if let Some(error) = check::syntax_problems(&script).pop() {
        return Err(error);
    }
    let style = match file.and_then(style_file_for) {
        Some(path) => read_style(&path)?,
        None if indent_unit == "\t" => format!("indent_type = \"{:?}\"", IndentType::Tabs),
        None => format!(
            "indent_type = \"{:?}\"\nindent_width = {}",
            IndentType::Spaces,
            indent_unit.len()
        ),
    };
    let code = code.to_owned();
    ask_child(executable, Request { code, style }, cancellation)
}

fn failure(message: String) -> Problem {
    Problem::error("format-failed", Place::WholeFile, message)
}

/// The search ends at the root of the project.
fn style_file_for(file: &Path) -> Option<PathBuf> {
    for folder in file.ancestors().skip(1) {
        let mut candidates = STYLE_FILE_NAMES.iter().map(|name| folder.join(name));
        let found = candidates.find(|path| path.is_file());
        if found.is_some() || project::file_in(folder).is_some() {
            return found;
        }
    }
    None
}

fn read_style(path: &Path) -> Result<String, Problem> {
    let in_file = |problem: Problem| failure(format!("{}: {problem}", path.display()));
    let source = disk::read_bytes(path)
        .and_then(Source::from_bytes)
        .map_err(in_file)?;
    let text = source.without_bom();
    toml::from_str::<Config>(text).map_err(|error| {
        let place = error
            .span()
            .map_or(Place::WholeFile, |bytes| Place::in_text(text, bytes));
        in_file(Problem::error(
            "bad-style",
            place,
            error.message().to_owned(),
        ))
    })?;
    Ok(text.to_owned())
}

fn ask_child(
    executable: &Path,
    request: Request,
    cancellation: &Cancellation,
) -> Result<String, Problem> {
    let PipedChild {
        mut child,
        mut input,
        mut output,
    } = pipe::spawn(executable, "format-process")
        .map_err(|error| failure(tr!("format-not-started", cause = error.to_string())))?;
    let answer = Job::spawn(&Waker::none(), move |_| {
        write_message(&mut input, &request)?;
        read_message::<Result<String, String>>(&mut output)
    });
    let deadline = Instant::now() + TIME_ALLOWED;
    let answer = loop {
        let answer = answer.poll();
        if answer.is_some() || cancellation.is_requested() || Instant::now() > deadline {
            break answer;
        }
        std::thread::sleep(POLLING_INTERVAL);
    };
    let _ = child.kill();
    let _ = child.wait();
    match answer.transpose()? {
        Some(Ok(Ok(formatted))) => Ok(formatted),
        Some(Ok(Err(cause))) => Err(failure(tr!("format-refused", cause = cause))),
        Some(Err(_)) => Err(failure(tr!("format-crashed"))),
        None => Err(failure(tr!(
            "format-too-slow",
            seconds = TIME_ALLOWED.as_secs()
        ))),
    }
}

/// The child's side.
pub(crate) fn serve() -> io::Result<()> {
    let request = read_message(&mut io::stdin().lock())?;
    pipe::end_with_window();
    write_message(&mut io::stdout().lock(), &run_stylua(&request))
}

fn run_stylua(Request { code, style }: &Request) -> Result<String, String> {
    let mut config: Config = toml::from_str(style).map_err(|error| error.to_string())?;
    config.line_endings = LineEndings::Unix;
    let run = |verification| {
        format_code(code, config, None, verification).map_err(|error| error.to_string())
    };
    // StyLua's proof that the code still means the same panics on a hexadecimal number that is no
    // `i64`, such as the constants of a hash.
    guarded(|| run(OutputVerification::Full)).unwrap_or_else(|_| run(OutputVerification::None))
}
