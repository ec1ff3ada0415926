//! `petri parent` and `petri find`.

use std::path::Path;

use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

use super::args::{Find, Parent, Reading, Solving};
use super::failure::Failure;
use super::patterns::{open_with, read_options};
use super::run::{QUIET_TIME, output_file, print_json, write_or_print};
use super::terminal_text::tell;
use crate::format::{self, Format, Info, Pattern, ReadOptions};
use crate::life::{Edges, Grid, Rect, Rule, Velocity};
use crate::number_text::counted;
use crate::signals::StopSignals;
use crate::solver::{Answer, Budget, Goal, Problem, Progress, Question, Room, Scope, Stop};

pub(super) fn parent(arguments: &Parent) -> Result<(), Failure> {
    let pattern = read(&arguments.source.pattern, &arguments.source.reading, &arguments.solving)?;
    if arguments.margin.is_some() && pattern.edges().board().is_some() {
        tell("warning", "--margin is not used, since a board with edges is searched whole");
    }
    let generations = arguments.generations.try_into().unwrap_or(u64::MAX);
    solve(pattern, Goal::Parent { generations, margin: arguments.margin }, &arguments.solving)
}

pub(super) fn find(arguments: &Find) -> Result<(), Failure> {
    let pattern = if let Some(name) = &arguments.pattern {
        read(name, &arguments.reading, &arguments.solving)?
    } else {
        let (rule, edges) =
            read_options(&arguments.reading, None)?.world.unwrap_or((Rule::LIFE, Edges::PLANE));
        if arguments.size.is_none() && edges.board().is_none() {
            return Err(Failure::Usage("give a --box, such as 8x8, or a pattern to add cells to".into()));
        }
        Grid::new(rule, edges)
    };
    let room = match (arguments.size, arguments.margin) {
        (Some(size), _) => Room::Box(box_around(&pattern, size)),
        (None, Some(margin)) => Room::Margin(margin),
        (None, None) => Room::Anywhere,
    };
    let (dx, dy) = arguments.shift;
    let velocity = Velocity { dx, dy, period: arguments.period };
    solve(pattern, Goal::Repeat { velocity, room, dead: None }, &arguments.solving)
}

fn read(name: &Path, reading: &Reading, solving: &Solving) -> Result<Grid, Failure> {
    let options = ReadOptions { memory_mib: solving.memory, ..read_options(reading, Some(name))? };
    Ok(open_with(name, &options)?.grid)
}

/// A box about the middle of the pattern or else of the board, moved onto the board if it fits there.
fn box_around(pattern: &Grid, (width, height): (u64, u64)) -> Rect {
    let edges = pattern.edges();
    let middle = pattern.bounds().or(edges.board()).unwrap_or(Rect::at((0, 0), width, height));
    let start = |first: i64, inner: u64, length: u64, side: Option<u32>| {
        let centred = i128::from(first) - (i128::from(length) - i128::from(inner)) / 2;
        side.map_or(centred, |side| centred.min(i128::from(side) - i128::from(length)).max(0)) as i64
    };
    let x = start(middle.min().x, middle.width(), width, edges.width());
    let y = start(middle.min().y, middle.height(), height, edges.height());
    Rect::at((x, y), width, height)
}

fn solve(pattern: Grid, goal: Goal, solving: &Solving) -> Result<(), Failure> {
    let file = output_file(solving.output.as_deref(), false, solving.json)?;
    let question = Question {
        symmetry: solving.symmetry.into(),
        wants_fewest: solving.fewest,
        ..Question::new(pattern, goal)
    };
    let problem = Problem::new(question)?;
    let answer = solve_with_progress(&problem, solving)?;
    if solving.json {
        print_json(&Report::of(&answer)?)?;
    }
    if let Answer::Found { cells, .. } = &answer
        && (file.is_some() || !solving.json)
    {
        let pattern = Pattern::new(cells.clone(), Info::default());
        write_or_print(&pattern, None, file, solving.json)?;
    }
    if !solving.json {
        tell("note", summary(&answer, problem.question()));
    }
    Ok(())
}

fn solve_with_progress(problem: &Problem, solving: &Solving) -> Result<Answer, Failure> {
    let usual = Budget::default();
    let threads = solving.threads.unwrap_or(usual.threads);
    let budget = Budget { time: solving.time, threads, memory_mib: solving.memory, ..usual };
    let stop = StopSignals::listen(|| {})?;
    let style = ProgressStyle::with_template("{spinner} {elapsed}  {wide_msg}");
    let spinner =
        ProgressBar::new_spinner().with_style(style.unwrap_or_else(|_| ProgressStyle::default_spinner()));
    let answer = problem.solve(budget, |progress: &Progress| {
        if progress.time > QUIET_TIME {
            spinner.set_message(progress.to_string());
            spinner.inc(1);
        }
        !stop.has_arrived()
    });
    spinner.finish_and_clear();
    Ok(answer?)
}

fn summary(answer: &Answer, question: &Question) -> String {
    match answer {
        Answer::Found { cells, is_fewest } => {
            let claim = match (is_fewest, question.wants_fewest) {
                (true, _) => ", which is the fewest",
                (false, true) => "; that none has fewer is not proved",
                (false, false) => "",
            };
            format!("found, with {}{claim}", counted(cells.population(), "cell"))
        }
        Answer::None(scope) if question.is_garden_of_eden(*scope) => {
            "none: this is a Garden of Eden, which has no parent of any size".into()
        }
        Answer::None(Scope::AnySize) => "none, at any size".into(),
        Answer::None(Scope::Board) => "none on this board".into(),
        Answer::None(Scope::Room | Scope::Crowded) => match question.goal {
            Goal::Repeat { room: Room::Box(_), .. } => "none fits the box; try a larger --box".into(),
            _ => "none within the margin; try a larger --margin, or leave it out".into(),
        },
        Answer::Unknown(Stop::Time) => "unknown: the time ran out; try a longer --time".into(),
        Answer::Unknown(Stop::Asked) => "unknown: the search was stopped".into(),
        Answer::Unknown(Stop::Memory) => "unknown: the search needs more --memory".into(),
        Answer::Unknown(Stop::Size) => "unknown: none was found up to the limit on the problem's size".into(),
    }
}

#[derive(Serialize)]
#[serde(tag = "answer", rename_all = "lowercase")]
enum Report {
    Found { population: u64, is_fewest: bool, rle: String },
    None,
    Unknown,
}

impl Report {
    fn of(answer: &Answer) -> Result<Self, Failure> {
        Ok(match answer {
            Answer::Found { cells, is_fewest } => {
                let mut rle = Vec::new();
                format::write(&Pattern::new(cells.clone(), Info::default()), Format::Rle, &mut rle)
                    .map_err(|source| Failure::Write { name: "standard output".into(), source })?;
                let mut rle = String::from_utf8_lossy(&rle).into_owned();
                // The writer leaves out a position of 0,0. A script can count on this one having it.
                if !rle.starts_with("#CXRLE") {
                    rle.insert_str(0, "#CXRLE Pos=0,0\n");
                }
                Self::Found { population: cells.population() as u64, is_fewest: *is_fewest, rle }
            }
            Answer::None(_) => Self::None,
            Answer::Unknown(_) => Self::Unknown,
        })
    }
}
