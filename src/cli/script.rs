//! `petri script`.

use std::path::{Path, PathBuf, absolute};

use super::args::{ScriptArguments, Writing};
use super::failure::Failure;
use super::patterns::{open_with, read_options};
use super::run::{RunReport, output_file, print_json, write_or_print};
use super::script_host::Shell;
use crate::format::{Format, Pattern};
use crate::life::{Grid, Point, Rect};
use crate::script::{Folders, Interpreter, Outcome, Script, Session, Setup, Stopper, Tab};
use crate::signals::StopSignals;
use crate::user_folders::UserFolders;

pub(super) fn script(arguments: &ScriptArguments) -> Result<(), Failure> {
    let Writing { output, to, json } = &arguments.writing;
    // The script runs in its own folder, so no path may stay relative.
    let output = output_file(output.as_deref(), to.is_some(), *json)?;
    let output = output.map(absolute).transpose()?;
    let script = Script::read(&arguments.file)
        .map_err(|error| Failure::Script(format!("cannot read {}: {error}", arguments.file.display())))?;
    let real = |path: &Path| path.canonicalize().ok();
    if output.as_deref().and_then(real).is_some_and(|output| Some(output) == real(&arguments.file)) {
        return Err(Failure::Usage("-o names the script itself, which the board would replace".into()));
    }
    let golly = arguments.golly.as_deref().map(golly_folder).transpose()?;
    let tab = first_tab(arguments, golly.as_deref())?;
    let name = tab.file.as_deref().and_then(Path::file_name).map(|name| name.to_string_lossy().into_owned());
    let temp = tempfile::Builder::new().prefix("petri-script-").tempdir()?;
    let setup = Setup {
        names: vec![name.or(tab.info.name.clone()).unwrap_or("untitled".into())],
        current: 0,
        folders: Folders::new(UserFolders::usual().as_ref(), temp.path(), golly),
        rule_folders: arguments.reading.rule_folders.iter().map(absolute).collect::<Result<_, _>>()?,
        drawing_state: 1,
    };
    let tab = run(script, setup, tab, &arguments.answers)?;
    let pattern = Pattern::new(tab.grid, tab.info);
    if output.is_some() || !json {
        write_or_print(&pattern, to.map(Format::from), output.as_deref(), *json)?;
    }
    if *json {
        print_json(&RunReport::of(&pattern.grid))?;
    }
    Ok(())
}

/// Returns the layer that the script leaves in front.
fn run(script: Script, setup: Setup, tab: Tab, answers: &[String]) -> Result<Tab, Failure> {
    let stopper = Stopper::default();
    let on_signal = stopper.clone();
    StopSignals::listen(move || on_signal.stop())?;
    let shell = Shell::new(answers);
    let interpreter = Interpreter::new(Session::new(&script, setup, tab, Box::new(shell.clone()), stopper))?;
    let outcome = interpreter.run(script);
    shell.finish(outcome == Outcome::Finished);
    match outcome {
        Outcome::Finished => Ok(interpreter.session().front_tab()),
        Outcome::Stopped => Err(Failure::Script("the script was stopped".into())),
        Outcome::Failed(cause) => Err(Failure::Script(cause)),
    }
}

fn golly_folder(given: &Path) -> Result<PathBuf, Failure> {
    Folders::golly_around(&absolute(given)?).filter(|_| given.is_dir()).ok_or_else(|| {
        let given = given.display();
        Failure::Usage(format!(
            "--golly {given}: that folder has no Scripts/Lua/gplus or Scripts/Python/glife"
        ))
    })
}

fn first_tab(arguments: &ScriptArguments, golly: Option<&Path>) -> Result<Tab, Failure> {
    let name = arguments.pattern.as_deref();
    let mut reading = arguments.reading.clone();
    reading.rule_folders.extend(golly.map(|golly| golly.join("Rules")).filter(|rules| rules.is_dir()));
    let options = read_options(&reading, name)?;
    let pattern = match (name, options.world) {
        (Some(name), _) => open_with(name, &options)?,
        (None, Some((rule, edges))) => Grid::new(rule, edges).into(),
        (None, None) => Pattern::default(),
    };
    let selection = arguments.select.map(|area| selection_on(&pattern.grid, area)).transpose()?;
    let file = name.filter(|name| name.is_file()).map(absolute).transpose()?;
    Ok(Tab { file, selection, ..Tab::of(pattern) })
}

fn selection_on(grid: &Grid, given: Rect) -> Result<[Point; 2], Failure> {
    let origin = grid.edges().golly_origin();
    let area = given.translated(origin.x, origin.y);
    if grid.edges().area().covers(area) {
        Ok([area.min(), area.max()])
    } else {
        Err(Failure::Usage("--select reaches outside the board, whose middle is 0,0".into()))
    }
}
