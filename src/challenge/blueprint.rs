//! A level that a player is making from a board.

use super::answer::Answer;
use super::goal::Goal;
use super::level::Level;
use super::reader::{LONGEST_SIDE, LevelError};
use crate::life::{Edges, Grid, Point, Rect};

/// The empty cells around all that the map must show.
const MARGIN: u32 = 2;

/// The kinds of goal that can be chosen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Aim {
    /// Nothing is left.
    #[default]
    DieOut,
    /// Nothing changes.
    StillLife,
    /// It is back after the level's generations.
    Oscillator,
    /// A spaceship reaches the target.
    Reach,
    /// The fixed cells in the target are undisturbed.
    Protect,
    /// The target is full at the end.
    Fill,
    /// The target is empty at the end.
    Empty,
}

impl Aim {
    /// Each, with its name.
    pub const ALL: [(Self, &str); 7] = [
        (Self::DieOut, "Leave nothing alive"),
        (Self::StillLife, "Make it still"),
        (Self::Oscillator, "Make it oscillate"),
        (Self::Reach, "Reach the target"),
        (Self::Protect, "Protect the target"),
        (Self::Fill, "Fill the target"),
        (Self::Empty, "Empty the target"),
    ];

    /// Whether it is about a target.
    pub fn has_target(self) -> bool {
        !matches!(self, Self::DieOut | Self::StillLife | Self::Oscillator)
    }
}

/// What has been chosen so far, in the board's coordinates.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Blueprint {
    /// The level's name.
    pub title: String,
    /// Its first hint.
    pub hint: String,
    /// Where cells may be placed.
    pub area: Option<Rect>,
    /// Live cells in that area that are the player's to place. All others are fixed.
    pub loose: Answer,
    /// The kind of goal.
    pub aim: Aim,
    /// The cells that the goal is about.
    pub target: Option<Rect>,
    /// The time limit, or an oscillator's period.
    pub generations: u32,
    /// The most cells.
    pub budget: u32,
}

impl Default for Blueprint {
    fn default() -> Self {
        Self {
            title: "My level".into(),
            hint: String::new(),
            area: None,
            loose: Answer::new(),
            aim: Aim::default(),
            target: None,
            generations: 60,
            budget: 5,
        }
    }
}

impl Blueprint {
    /// The level, with no stored answer, and the maker's own cells on its map.
    ///
    /// # Errors
    /// With what is missing or wrong, in words.
    pub fn level(&self, board: &Grid) -> Result<(Level, Answer), String> {
        let area = self.area.ok_or("mark the area in which cells may be placed")?;
        let target = if self.aim.has_target() { Some(self.target.ok_or("mark the target")?) } else { None };
        let shown = [board.bounds(), target].into_iter().flatten().fold(area, Rect::union).grown(MARGIN);
        if shown.longer_side() > LONGEST_SIDE as u64 {
            return Err(format!("a level's map is at most {LONGEST_SIDE} cells a side"));
        }
        let corner = shown.min();
        let on_map = |cell: Point| cell.offset(-corner.x, -corner.y);
        let own: Answer = self
            .loose
            .iter()
            .filter(|&&cell| area.contains(cell) && board.is_alive(cell))
            .map(|&cell| on_map(cell))
            .collect();
        let mut fixed = board.with_edges(Edges::PLANE).translated(-corner.x, -corner.y).with_generation(0);
        fixed.set_cells(own.iter().map(|&cell| (cell, 0)));
        let target =
            target.map_or(shown, |target| Rect::at(on_map(target.min()), target.width(), target.height()));
        let level = Level {
            title: self.title.clone(),
            hint: self.hint.clone(),
            build_area: area.points().map(on_map).filter(|&cell| fixed.state(cell) == 0).collect(),
            frame: Rect::at((0, 0), shown.width(), shown.height()),
            budget: self.budget,
            par: self.budget,
            generations: self.generations,
            horizon: Some(self.generations),
            ..Level::bare(self.goal(target), self.task(), fixed)
        };
        // The reader makes every check that a shared level must pass.
        let level: Level = level.to_string().parse().map_err(|error: LevelError| error.problem)?;
        level.cost(&own).map_err(|_| {
            format!("your own answer has {}, which is over the budget", level.pieces(own.len() as u32))
        })?;
        Ok((level, own))
    }

    fn goal(&self, target: Rect) -> Goal {
        match self.aim {
            Aim::DieOut => Goal::DieOut {},
            Aim::StillLife => Goal::StillLife { cells: None },
            Aim::Oscillator => Goal::Oscillator { period: self.generations },
            Aim::Reach => Goal::Reach { target },
            Aim::Protect => Goal::Protect { target, most_cells: None },
            Aim::Fill => Goal::Alive { target, only: false },
            Aim::Empty => Goal::Empty { target },
        }
    }

    /// The goal in one sentence.
    fn task(&self) -> String {
        let time = self.generations;
        match self.aim {
            Aim::DieOut => "Leave nothing alive.".into(),
            Aim::StillLife => "Make it a still life.".into(),
            Aim::Oscillator => format!("Make it an oscillator of period {time}."),
            Aim::Reach => "Send a spaceship to the target.".into(),
            Aim::Protect => "Keep the cells in the ring undisturbed.".into(),
            Aim::Fill => format!("Have every ringed cell alive at generation {time}."),
            Aim::Empty => format!("Have the ring empty at generation {time}."),
        }
    }
}
