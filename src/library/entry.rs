//! The patterns of `assets/library.toml`, and what is known about each.

#![expect(missing_docs, reason = "it is no part of the API, and the names say it all")]

use std::sync::LazyLock;

use serde::{Deserialize, Deserializer};

use crate::format::{self, Info, Pattern};
use crate::life::{Grid, Velocity};
use crate::number_text;

/// A group of patterns that behave alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Category {
    Spaceship,
    Oscillator,
    Gun,
    Part,
    Methuselah,
    #[serde(rename = "still life")]
    StillLife,
    Growth,
    Machine,
    #[serde(rename = "other rule")]
    OtherRule,
}

impl Category {
    pub fn title(self) -> &'static str {
        match self {
            Self::Spaceship => "Spaceships",
            Self::Oscillator => "Oscillators",
            Self::Gun => "Guns",
            Self::Part => "Parts",
            Self::Methuselah => "Methuselahs",
            Self::StillLife => "Still lifes",
            Self::Growth => "Puffers and growth",
            Self::Machine => "Machines and curios",
            Self::OtherRule => "Other rules",
        }
    }
}

/// One built-in pattern.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entry {
    pub name: String,
    pub category: Category,
    pub finder: Option<String>,
    pub period: Option<u64>,
    /// Cells right and down in one period.
    #[serde(default)]
    pub moves: (i64, i64),
    pub settles_at: Option<u128>,
    pub repeat_time: Option<u64>,
    pub keeps_colour: Option<bool>,
    /// The generation at which a Herschel comes out of a part.
    pub herschel_at: Option<u64>,
    /// Those of a part's cells that are the glider or Herschel on its way in.
    #[serde(default, deserialize_with = "from_rle")]
    pub signal: Grid,
    /// Why it is interesting.
    pub about: String,
    #[serde(rename = "cells", deserialize_with = "from_rle")]
    pub grid: Grid,
}

fn from_rle<'de, D: Deserializer<'de>>(input: D) -> Result<Grid, D::Error> {
    let cells = String::deserialize(input)?;
    let text = if cells.starts_with("x =") { cells } else { format!("x = 0, y = 0\n{cells}") };
    Ok(format::read(text.as_bytes()).map_err(serde::de::Error::custom)?.grid)
}

/// Every built-in pattern, grouped by category.
pub fn entries() -> &'static [Entry] {
    #[derive(Deserialize)]
    struct File {
        pattern: Vec<Entry>,
    }
    static FILE: LazyLock<File> = LazyLock::new(|| {
        toml::from_str(include_str!("../../assets/library.toml")).expect("the tests load the library")
    });
    &FILE.pattern
}

impl Entry {
    pub fn pattern(&self) -> Pattern {
        let info = Info {
            name: Some(self.name.clone()),
            author: self.finder.clone(),
            comments: vec![self.about.clone()],
        };
        Pattern::new(self.grid.clone(), info)
    }

    /// What is taken in hand, which for a part leaves out its signal.
    pub fn stamp(&self) -> Pattern {
        Pattern { grid: self.grid.without(&self.signal), ..self.pattern() }
    }

    /// Its chief figure, in a few words.
    pub fn summary(&self) -> String {
        if let Some(repeat_time) = self.repeat_time {
            return part_summary(repeat_time, self.keeps_colour);
        }
        match (self.category, self.period, self.settles_at) {
            (Category::Spaceship, Some(period), _) => {
                Velocity { dx: self.moves.0, dy: self.moves.1, period }.to_string()
            }
            (Category::Oscillator | Category::Gun, Some(period), _) => format!("Period {period}"),
            (Category::OtherRule, ..) => self.grid.rule().to_string(),
            (.., Some(generation)) => format!("Settles at {}", number_text::grouped(generation)),
            _ => number_text::counted(self.grid.population(), "cell"),
        }
    }
}

/// A part's chief figures, in a few words.
pub fn part_summary(repeat_time: u64, keeps_colour: Option<bool>) -> String {
    match keeps_colour {
        Some(true) => format!("Repeat {repeat_time}, same colour"),
        Some(false) => format!("Repeat {repeat_time}, other colour"),
        None => format!("Repeat {repeat_time}"),
    }
}
