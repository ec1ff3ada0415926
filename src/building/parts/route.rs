//! What goes into a part, and what comes out.

use crate::analysis::Cell;
use crate::building::lane::{cross, dot};
use crate::building::pose::Pose;
use crate::building::ship::Ship;
use crate::life::Point;
use crate::number_text;

/// What a part takes or gives.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Signal {
    /// A spaceship.
    Ship(Ship),
    /// A Herschel's cells, in reading order. It lasts only for one generation.
    Herschel(Vec<(Point, u8)>),
}

impl Signal {
    /// Its cells and their states, in reading order.
    pub fn cells(&self) -> Vec<(Point, u8)> {
        match self {
            Self::Ship(ship) => ship.cells(),
            Self::Herschel(cells) => cells.clone(),
        }
    }

    /// The spaceship, if it is one.
    pub fn ship(&self) -> Option<&Ship> {
        match self {
            Self::Ship(ship) => Some(ship),
            Self::Herschel(_) => None,
        }
    }

    /// What it is called within a sentence.
    pub fn noun(&self) -> String {
        self.ship().map_or("Herschel".into(), |ship| ship.name().to_lowercase())
    }

    pub(in crate::building) fn posed(&self, pose: Pose) -> Self {
        match self {
            Self::Ship(ship) => Self::Ship(ship.posed(pose)),
            Self::Herschel(cells) => Self::Herschel(pose.cells(cells)),
        }
    }
}

/// A signal that a part gives.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Output {
    /// The signal, as it first appears.
    pub signal: Signal,
    /// The generations from the input until then.
    pub delay: u64,
}

/// One way in which a part takes a signal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    /// The signal, in the last generation before it touches the part.
    pub input: Signal,
    /// The part's phase then.
    pub phase: usize,
    /// What comes out.
    pub outputs: Vec<Output>,
    /// The generations from the input until there are only the part and what came out.
    pub duration: u64,
    /// Every cell that is alive meanwhile.
    pub(in crate::building) trail: Vec<Cell>,
}

impl Route {
    /// Whether a glider comes out with the colour that it went in with, if that is all that comes out.
    pub fn keeps_colour(&self) -> Option<bool> {
        let [only] = &self.outputs[..] else { return None };
        Some(self.input.ship()?.lane().colour? == only.signal.ship()?.lane().colour?)
    }

    /// The Herschel that comes out, if one does.
    pub fn herschel(&self) -> Option<&Output> {
        self.outputs.iter().find(|output| output.signal.ship().is_none())
    }

    /// What it does, such as `turns a glider by 90°`.
    pub fn effect(&self) -> String {
        let noun = self.input.noun();
        if let [only] = &self.outputs[..]
            && let Some((before, after)) = self.input.ship().zip(only.signal.ship())
            && before.name() == after.name()
        {
            let (before, after) = (before.speed(), after.speed());
            return match cross(before, after).abs().atan2(dot(before, after)).to_degrees().round() as u32 {
                0 => format!("passes a {noun} on"),
                180 => format!("sends a {noun} back"),
                degrees => format!("turns a {noun} by {degrees}°"),
            };
        }
        let mut nouns: Vec<String> = self.outputs.iter().map(|output| output.signal.noun()).collect();
        nouns.sort();
        let counted = |same: &[String]| match same {
            [only] => format!("a {only}"),
            _ => number_text::counted(same.len() as u128, &same[0]),
        };
        let given: Vec<String> = nouns.chunk_by(String::eq).map(counted).collect();
        if given.is_empty() {
            format!("eats a {noun}")
        } else {
            format!("takes a {noun} and gives {}", given.join(" and "))
        }
    }
}
