use std::path::{Path, PathBuf};

use super::output::{self, Force};
use super::{Failure, open, print};
use crate::document::abilities::Grain;
use crate::document::project::{Project, file_in, is_project_file};
use crate::document::{Place, Problem, disk};
use crate::script::Script;
use crate::script::model::SceneFile;
use crate::script::playback::setting::{Preferences, Setting};
use crate::stage::log::Log;
use crate::stage::render::Renderer;
use crate::stage::scene::Scene;
use crate::stage::{self, FIXED_STEP_SECONDS, Setup, Stage};
use crate::{bridge, tr};

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(help = tr!("help-run-script"))]
    script: PathBuf,
    #[arg(long, value_name = "N", help = tr!("help-run-frames"))]
    frames: u64,
    #[arg(long, value_name = "OUT.json", help = tr!("help-run-save-state"))]
    save_state: Option<PathBuf>,
    #[arg(long, value_name = "OUT.png", help = tr!("help-run-screenshot"))]
    screenshot: Option<PathBuf>,
    #[arg(long, value_name = "DIR", help = tr!("help-run-root"))]
    root: Option<PathBuf>,
    #[arg(long, help = tr!("help-run-allow-io"))]
    allow_io: bool,
    #[arg(long, value_name = "NAME", help = tr!("help-run-start-in"))]
    start_in: Option<String>,
    #[command(flatten)]
    force: Force,
}

pub(super) fn run(arguments: &Arguments) -> Result<(), Failure> {
    let path = &arguments.script;
    let (setting, scene) = find_scene(arguments)?;
    let mut taken = vec![disk::resolve(path)];
    for output in arguments.save_state.iter().chain(&arguments.screenshot) {
        if taken.contains(&disk::resolve(output)) {
            return Err(Failure::Unusable(tr!(
                "script-run-output-taken",
                file = output.display().to_string()
            )));
        }
        taken.push(disk::resolve(output));
    }

    let log = Log::default();
    let last_words = log.clone();
    let on_stuck = Box::new(move || {
        let _ = print_log(&last_words);
        std::process::exit(1);
    });
    let setup = Setup {
        asset_root: setting.root,
        allows_io: arguments.allow_io,
        log: log.clone(),
        on_stuck,
        extension: bridge::extension(),
        ..Setup::default()
    };
    let mut stage = Stage::new(setup).map_err(Failure::unusable)?;
    if let Some(name) = &arguments.start_in {
        let known = &scene.scene().scenes;
        if !known.contains(name) {
            let (count, known) = (known.len(), known.join(", "));
            let cause = tr!(
                "script-run-no-such-scene",
                name = name,
                count = count,
                known = known
            );
            return Err(Failure::Unusable(cause));
        }
        stage.start_in(name);
    }
    stage.set_scene(Scene::clone(scene.scene()));
    if print_log(&log)? {
        return Err(content_failure(path, &tr!("script-run-not-loaded")));
    }
    let mut has_raised = false;
    while stage.frame_count() < arguments.frames && !stage.is_halted() {
        stage.advance(FIXED_STEP_SECONDS);
        has_raised |= print_log(&log)?;
    }
    if stage.is_halted() {
        return Err(content_failure(
            path,
            &tr!("script-run-stopped", frame = stage.frame_count()),
        ));
    }
    let mut batch = output::batch().made_from(path);
    if let Some(file) = &arguments.save_state {
        batch.add_file(file, saved_state(&stage, file)?, arguments.force.rule())?;
    }
    if let Some(file) = &arguments.screenshot {
        batch.add_file(
            file,
            output::png_of(&screenshot(&stage)?, Grain::Smooth)?,
            arguments.force.rule(),
        )?;
    }
    output::write(batch)?;
    if has_raised {
        Err(content_failure(path, &tr!("script-run-raised")))
    } else {
        Ok(())
    }
}

pub(super) fn serve_window() -> Result<(), Failure> {
    stage::process::serve(bridge::extension).map_err(Failure::unusable)
}

fn content_failure(path: &Path, message: &str) -> Failure {
    eprintln!("{}: {message}", path.display());
    Failure::Content
}

/// A scene that is named but missing is left for opening it to report.
fn start_scene_of(project_file: &Path) -> Result<PathBuf, Problem> {
    let project = Project::open(project_file)?;
    if project.settings.start_scene.is_empty() {
        let message = tr!("project-no-start-scene");
        return Err(Problem::error(
            "project-no-start-scene",
            Place::WholeFile,
            message,
        ));
    }
    project.path(&project.settings.start_scene)
}

fn find_scene(
    Arguments {
        script: path, root, ..
    }: &Arguments,
) -> Result<(Setting, SceneFile), Failure> {
    let of_file = |problem| Failure::of_file(path, &problem);
    let project_file = file_in(path).or_else(|| is_project_file(path).then(|| path.clone()));
    let start = project_file
        .map(|file| start_scene_of(&file).map_err(|problem| Failure::of_file(&file, &problem)))
        .transpose()?;
    let path = start.as_ref().unwrap_or(path);
    let opened = open(path)?;
    let root = root.as_deref().map(disk::resolve);
    if root
        .as_ref()
        .is_some_and(|root| !disk::resolve(path).starts_with(root))
    {
        return Err(Failure::Unusable(tr!("script-root-elsewhere")));
    }
    let preferences = Preferences {
        roots: root
            .map(|root| (stage::asset_root_of(path), root))
            .into_iter()
            .collect(),
        ..Default::default()
    };
    match (
        opened.document.model::<SceneFile>(),
        opened.document.model::<Script>(),
    ) {
        (Some(scene), _) => Ok((Setting::of_scene(path, &preferences), scene.clone())),
        (_, Some(script)) if script.text.is_blank() => Err(of_file(Problem::empty_file())),
        (_, Some(script)) => {
            let setting = Setting::of_script(path, &preferences, &Default::default());
            setting
                .load(&script.code())
                .map(|scene| (setting, scene))
                .map_err(of_file)
        }
        _ => Err(of_file(Problem::error(
            "wrong-kind",
            Place::WholeFile,
            tr!("script-run-wrong-kind", kind = opened.format.name()),
        ))),
    }
}

/// Returns whether any of the lines reports that the script failed.
fn print_log(log: &Log) -> Result<bool, Failure> {
    let lines = log.take();
    // What Trowel adds is no part of the engine's log.
    for line in lines.iter().filter(|line| line.advice.is_some()) {
        eprintln!("{line}");
    }
    lines
        .iter()
        .filter(|line| line.advice.is_none())
        .try_for_each(|line| print(&line.to_string()))?;
    Ok(lines.iter().any(|line| line.fault.is_some()))
}

fn saved_state(stage: &Stage, output: &Path) -> Result<Vec<u8>, Failure> {
    let saved = stage.save_state();
    print_log(stage.log())?;
    let saved = saved.map_err(|cause| content_failure(output, &cause))?;
    if saved.entity_count == 0 {
        eprintln!("{}", tr!("script-nothing-saved"));
    }
    Ok(saved.json.into_bytes())
}

fn screenshot(stage: &Stage) -> Result<image::RgbaImage, Failure> {
    let drawing = stage.drawing(Default::default());
    let mut picture = image::RgbaImage::new(drawing.screen.x, drawing.screen.y);
    Renderer::default()
        .render(&drawing, drawing.screen, &mut picture)
        .map_err(Failure::unusable)?;
    Ok(picture)
}
