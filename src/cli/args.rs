//! The command line's grammar and help.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::{ArgAction, Args, Parser, Subcommand, ValueEnum, ValueHint};
use serde::{Deserialize, Serialize};

use crate::format::Format;
use crate::life::{DEFAULT_MEMORY_MIB, Engine, Rect};
use crate::picture::Theme;
use crate::search::SoupSymmetry;

pub(super) const EXAMPLES: &str = "\
Examples:
  petri                                     play
  petri gun.rle                             play, starting from a file
  petri gun.rle acorn                       play, with a tab for each pattern
  petri --reuse-window gun.rle              add a tab to the running game
  petri watch acorn                         animate a library pattern in the terminal
  petri run gun.rle -g 1e12 --json          the population after a trillion generations
  petri run old.lif -o new.rle.gz           convert a file
  petri run soup.rle --rule B36/S23:T64,64  run under HighLife on a torus
  petri census acorn                        what the acorn leaves behind
  petri search --soups 1e5                  what random soups leave behind
  petri parent word.rle -g 2                a board that becomes this in two generations
  petri find --box 7x7 --period 3           an oscillator that fits a box
  petri script oscar.lua acorn              run one of Golly's scripts, with no window
  petri render pulsar -o pulsar.gif         an animation that loops";

/// Conway's Game of Life. Without a command, Petri opens its window.
#[derive(Parser)]
#[command(name = "petri", version, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
pub(super) struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    /// Files, - for standard input, library names or apgcodes; the window has a tab for each
    #[arg(value_name = "PATTERN", value_hint = ValueHint::FilePath)]
    pub patterns: Vec<PathBuf>,
    /// Open the patterns as tabs of the running game, if there is one
    #[arg(long)]
    pub reuse_window: bool,
    #[command(flatten)]
    pub reading: Reading,
}

#[derive(Subcommand)]
pub(super) enum Command {
    /// Animate a pattern in the terminal
    Watch(Watch),
    /// Advance a pattern, and print or save the result
    Run(RunArguments),
    /// Say what a pattern is: its period, speed, apgcode and name, or when it settles
    Identify(Analyse),
    /// Run a pattern until it settles, and count its objects
    Census(Analyse),
    /// Draw a pattern as a PNG, or as a GIF that loops if the pattern does
    Render(Render),
    /// Run random soups, and count the objects that they leave
    Search(Search),
    /// Find a board that becomes the pattern, or prove that there is none
    Parent(Parent),
    /// Find a still life, oscillator or spaceship that fits a box
    Find(Find),
    /// Run one of Golly's Lua or Python scripts, and print or save the board that it leaves
    Script(ScriptArguments),
    /// Print a completion script for a shell
    Completions {
        /// The shell to complete in
        shell: clap_complete::Shell,
    },
    /// Write a manual page for each command
    Manual {
        /// The folder to write them in, such as ~/.local/share/man/man1
        #[arg(value_hint = ValueHint::DirPath)]
        folder: PathBuf,
    },
}

#[derive(Args, Clone, Serialize, Deserialize)]
pub(super) struct Reading {
    /// Use this rule and board in place of the pattern's, such as B36/S23, B3/S23:T30,20 or WireWorld
    #[arg(long, value_name = "RULE")]
    pub rule: Option<String>,
    /// Also look in this folder for .rule files; may be repeated
    #[arg(long = "rules", value_name = "FOLDER", value_hint = ValueHint::DirPath)]
    pub rule_folders: Vec<PathBuf>,
    /// Keep the states of History and Super rules; with =false only the live cells are read
    #[arg(long, value_name = "BOOL", action = ArgAction::Set, num_args = 0..=1, require_equals = true)]
    #[arg(default_value_t = true, default_missing_value = "true")]
    pub keep_marks: bool,
    /// Which of a typed grid's two marks is a live cell; for a picture, dark or light
    #[arg(long, value_name = "MARK", allow_hyphen_values = true)]
    pub alive: Option<String>,
    /// The pixels from one cell of a picture to the next; 1 makes a cell of each pixel
    #[arg(long, value_name = "PIXELS", value_parser = cell_size)]
    pub cell_size: Option<f64>,
}

#[derive(Args)]
pub(super) struct Writing {
    /// Save the result, in the format that the extension names; .gz compresses it
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// The format to write [default: rle]
    #[arg(long, value_name = "FORMAT")]
    pub to: Option<FormatName>,
    /// Print the generation, population, rule and bounds as JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub(super) struct Source {
    /// A file, - for standard input, a library name or an apgcode
    #[arg(value_hint = ValueHint::FilePath)]
    pub pattern: PathBuf,
    #[command(flatten)]
    pub reading: Reading,
}

#[derive(Args)]
pub(super) struct Watch {
    /// A file, - for standard input, a library name or an apgcode [default: the 40x40 demo]
    #[arg(value_hint = ValueHint::FilePath)]
    pub pattern: Option<PathBuf>,
    /// End after this many generations
    #[arg(short, long, value_name = "N", value_parser = generations, allow_hyphen_values = true)]
    pub generations: Option<u128>,
    #[command(flatten)]
    pub reading: Reading,
}

#[derive(Args)]
pub(super) struct RunArguments {
    #[command(flatten)]
    pub source: Source,
    /// How far to advance, such as 1000, 1e12 or 2^20
    #[arg(short, long, value_name = "N", default_value = "0", value_parser = generations, allow_hyphen_values = true)]
    pub generations: u128,
    #[command(flatten)]
    pub writing: Writing,
    /// How to compute it; all give the same cells
    #[arg(long, default_value = "auto")]
    pub engine: EngineName,
    /// The most threads to use [default: one for each core]
    #[arg(long, value_name = "N")]
    pub threads: Option<NonZeroUsize>,
    /// The most memory to use, for the pattern and the engine
    #[arg(long, value_name = "MIB", default_value_t = DEFAULT_MEMORY_MIB)]
    pub memory: usize,
}

#[derive(Args)]
pub(super) struct Analyse {
    /// Each a file, - for standard input, a library name or an apgcode
    #[arg(required = true, value_name = "PATTERN", value_hint = ValueHint::FilePath)]
    pub patterns: Vec<PathBuf>,
    #[command(flatten)]
    pub reading: Reading,
    /// How far to look
    #[arg(short, long, value_name = "N", default_value = "100000", value_parser = generations, allow_hyphen_values = true)]
    pub generations: u128,
    /// Print the answer as JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub(super) struct Render {
    #[command(flatten)]
    pub source: Source,
    /// The file to write, ending in .png or .gif
    #[arg(short, long, value_name = "FILE")]
    pub output: PathBuf,
    /// How far to advance first
    #[arg(short, long, value_name = "N", default_value = "0", value_parser = generations, allow_hyphen_values = true)]
    pub generations: u128,
    /// The generations in a GIF [default: one period, or else 100]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=100_000))]
    pub frames: Option<u32>,
    /// The colours
    #[arg(long, default_value = "dark")]
    pub theme: ThemeName,
    /// In a GIF, make newborn cells bright and let dead ones fade
    #[arg(long)]
    pub trails: bool,
}

#[derive(Args)]
pub(super) struct Search {
    /// Any rule whose objects have apgcodes: one with two states, or Generations [default: B3/S23]
    #[arg(long, value_name = "RULE")]
    pub rule: Option<String>,
    #[arg(long, default_value = "C1", help = "One of Catagolue's, such as C2_4, D2_x or D8_1")]
    pub symmetry: SoupSymmetry,
    /// The text that the soups are made from [default: a random one]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub seed: Option<String>,
    /// How many to search; Ctrl+C ends the search early, and prints what it has
    #[arg(long, value_name = "N", default_value = "1000000", value_parser = soup_number, allow_hyphen_values = true)]
    pub soups: u64,
    /// The number of the first one
    #[arg(long, value_name = "I", default_value = "0", value_parser = soup_number, allow_hyphen_values = true)]
    pub first: u64,
    /// The threads to use [default: one for each core]
    #[arg(long, value_name = "N")]
    pub threads: Option<NonZeroUsize>,
    /// Print the findings as JSON
    #[arg(long)]
    pub json: bool,
    /// Print soup I of the seed as RLE, and search nothing
    #[arg(long, value_name = "I", value_parser = soup_number, requires = "seed", conflicts_with = "json")]
    pub show: Option<u64>,
    /// Add up the JSON of several searches, and search nothing
    #[arg(long, value_name = "FILE", num_args = 1.., value_hint = ValueHint::FilePath)]
    #[arg(conflicts_with_all = ["rule", "symmetry", "seed", "soups", "first", "show"])]
    pub merge: Vec<PathBuf>,
}

#[derive(Args)]
pub(super) struct Parent {
    #[command(flatten)]
    pub source: Source,
    /// How far to go back
    #[arg(short, long, value_name = "N", default_value = "1", value_parser = generations, allow_hyphen_values = true)]
    pub generations: u128,
    /// Keep every generation within so many cells of the pattern's bounds, where the board has no edge [default: widen as needed]
    #[arg(long, value_name = "M")]
    pub margin: Option<u32>,
    #[command(flatten)]
    pub solving: Solving,
}

#[derive(Args)]
pub(super) struct Find {
    /// Cells to keep alive: a file, - for standard input, a library name or an apgcode
    #[arg(value_hint = ValueHint::FilePath)]
    pub pattern: Option<PathBuf>,
    /// The width and height that every phase fits, such as 16x5
    #[arg(long = "box", value_name = "WxH", value_parser = box_size)]
    pub size: Option<(u64, u64)>,
    /// Keep every phase within so many cells of the pattern's bounds [default: widen as needed]
    #[arg(long, value_name = "M", requires = "pattern", conflicts_with = "size")]
    pub margin: Option<u32>,
    /// The generations after which it first comes back
    #[arg(long, value_name = "P", default_value_t = 1)]
    pub period: u64,
    /// The cells that it moves right and down in one period
    #[arg(long = "move", value_name = "DX,DY", default_value = "0,0", value_parser = shift, allow_hyphen_values = true)]
    pub shift: (i64, i64),
    #[command(flatten)]
    pub reading: Reading,
    #[command(flatten)]
    pub solving: Solving,
}

#[derive(Args)]
pub(super) struct Solving {
    #[arg(
        long,
        value_name = "NAME",
        default_value = "C1",
        help = "One of Catagolue's, such as C2_4, D2_+1 or D8_1"
    )]
    pub symmetry: SoupSymmetry,
    /// Go on until the first generation has the fewest cells
    #[arg(long)]
    pub fewest: bool,
    /// Stop after this long, or at Ctrl+C, and print the best so far
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds, allow_hyphen_values = true)]
    pub time: Duration,
    /// The most threads to use [default: one for each core]
    #[arg(long, value_name = "N")]
    pub threads: Option<NonZeroUsize>,
    /// The most memory to use
    #[arg(long, value_name = "MIB", default_value_t = DEFAULT_MEMORY_MIB)]
    pub memory: usize,
    /// Save what is found, in the format that the extension names
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Print the answer as JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub(super) struct ScriptArguments {
    /// The script, ending in .lua or .py
    #[arg(value_hint = ValueHint::FilePath)]
    pub file: PathBuf,
    /// The board to start from: a file, - for standard input, a library name or an apgcode [default: an empty plane]
    #[arg(value_hint = ValueHint::FilePath)]
    pub pattern: Option<PathBuf>,
    /// Start with this rectangle selected, in Golly's coordinates
    #[arg(long, value_name = "X,Y,W,H", value_parser = rectangle, allow_hyphen_values = true)]
    pub select: Option<Rect>,
    /// The answer to the script's next question; may be repeated
    #[arg(long = "answer", value_name = "TEXT", allow_hyphen_values = true)]
    pub answers: Vec<String>,
    /// Golly's folder, for its libraries gplus and glife and its rules
    #[arg(long, value_name = "FOLDER", value_hint = ValueHint::DirPath)]
    pub golly: Option<PathBuf>,
    #[command(flatten)]
    pub writing: Writing,
    #[command(flatten)]
    pub reading: Reading,
}

fn rectangle(text: &str) -> Result<Rect, &'static str> {
    let numbers: Option<Vec<i64>> = text.split(',').map(|number| number.trim().parse().ok()).collect();
    match numbers.as_deref() {
        Some(&[x, y, width, height]) if width > 0 && height > 0 => {
            Ok(Rect::at((x, y), width as u64, height as u64))
        }
        _ => Err("expected x, y, a width and a height, such as -5,0,20,10"),
    }
}

fn box_size(text: &str) -> Result<(u64, u64), &'static str> {
    let side = |text: &str| text.trim().parse().ok().filter(|&side| side > 0);
    text.split_once(['x', 'X', '×', ','])
        .and_then(|(width, height)| side(width).zip(side(height)))
        .ok_or("expected a width and a height of at least 1, such as 16x5")
}

fn shift(text: &str) -> Result<(i64, i64), &'static str> {
    let cells = |text: &str| text.trim().parse().ok();
    text.split_once(',')
        .and_then(|(dx, dy)| cells(dx).zip(cells(dy)))
        .ok_or("expected two whole numbers, such as 0,-1")
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.trim().parse::<f64>().ok().filter(|&seconds| seconds > 0.0);
    let seconds = seconds.ok_or("expected a number of seconds above 0")?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}

fn cell_size(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|size| (1.0..=32_768.0).contains(size))
        .ok_or("expected a number from 1 to 32768")
}

fn soup_number(text: &str) -> Result<u64, String> {
    generations(text)?.try_into().map_err(|_| "over the limit of 2^64".into())
}

fn generations(text: &str) -> Result<u128, String> {
    crate::number_text::parse(text).map_err(|error| error.to_string().to_lowercase())
}

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum FormatName {
    Rle,
    Cells,
    Life106,
    Mc,
}

impl From<FormatName> for Format {
    fn from(name: FormatName) -> Self {
        match name {
            FormatName::Rle => Self::Rle,
            FormatName::Mc => Self::Macrocell,
            FormatName::Cells => Self::Plaintext,
            FormatName::Life106 => Self::Life106,
        }
    }
}

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum EngineName {
    Auto,
    Tiles,
    Hashlife,
    Streams,
}

impl From<EngineName> for Engine {
    fn from(name: EngineName) -> Self {
        match name {
            EngineName::Auto => Self::Auto,
            EngineName::Tiles => Self::Tiles,
            EngineName::Hashlife => Self::HashLife,
            EngineName::Streams => Self::Streams,
        }
    }
}

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum ThemeName {
    Dark,
    Light,
    HighContrast,
}

impl From<ThemeName> for Theme {
    fn from(name: ThemeName) -> Self {
        match name {
            ThemeName::Dark => Self::Dark,
            ThemeName::Light => Self::Light,
            ThemeName::HighContrast => Self::HighContrast,
        }
    }
}
