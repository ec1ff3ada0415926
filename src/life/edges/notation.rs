//! Golly's spelling of a board, such as `T30,20` or `K30*+1,20` (Golly's help page "Bounded Grids").

use std::fmt;
use std::str::FromStr;

use super::EdgePair::{LeftAndRight, TopAndBottom};
use super::EdgesError::Notation;
use super::{Edges, EdgesError, Topology};

/// One side's size, with the marks that may follow it.
#[derive(Clone, Copy)]
struct Side {
    size: u32,
    twisted: bool,
    shift: i32,
}

impl Side {
    fn parse(text: &str) -> Result<Self, EdgesError> {
        let (size, marks) = text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()));
        let size = if size.is_empty() { 0 } else { size.parse().map_err(|_| EdgesError::TooLarge)? };
        let twisted = marks.starts_with('*');
        let shift = marks.strip_prefix('*').unwrap_or(marks);
        let shift = if shift.is_empty() { Ok(0) } else { shift.parse() };
        let shift =
            shift.map_err(|_| Notation("a side is a number, then perhaps * and a shift such as +1"))?;
        Ok(Self { size, twisted, shift })
    }
}

impl FromStr for Edges {
    type Err = EdgesError;

    fn from_str(text: &str) -> Result<Self, EdgesError> {
        let text: String = text.split_whitespace().collect();
        let mut letters = text.chars();
        let Some(kind) = letters.next().map(|kind| kind.to_ascii_uppercase()) else {
            return Ok(Self::PLANE);
        };
        if !"PTKCS".contains(kind) {
            return Err(Notation("a board starts with P, T, K, C or S, as in T30,20"));
        }
        let sides = letters.as_str();
        let width;
        let height;
        if let Some((first, second)) = sides.split_once(',') {
            width = Side::parse(first)?;
            height = Side::parse(second)?;
        } else {
            width = Side::parse(sides)?;
            height = Side { size: width.size, twisted: false, shift: 0 };
        }
        let topology = match (kind, width.shift, height.shift) {
            ('K', ..) => klein_bottle(width, height)?,
            _ if width.twisted || height.twisted => {
                return Err(Notation("only a Klein bottle takes a twist (*)"));
            }
            ('P', 0, 0) => Topology::Box,
            ('C', 0, 0) => Topology::CrossSurface,
            ('S', 0, 0) => Topology::Sphere,
            ('T', shift, 0) => Topology::ShiftedTorus { edges: TopAndBottom, shift },
            ('T', 0, shift) => Topology::ShiftedTorus { edges: LeftAndRight, shift },
            ('T', ..) => return Err(Notation("only one pair of edges can have a shift")),
            _ => return Err(Notation("only a torus or a Klein bottle can have a shift")),
        };
        Self::new(topology, width.size, height.size)
    }
}

fn klein_bottle(width: Side, height: Side) -> Result<Topology, EdgesError> {
    let twisted = if width.twisted { TopAndBottom } else { LeftAndRight };
    let twisted_side = if width.twisted { width } else { height };
    let plain_side = if width.twisted { height } else { width };
    if plain_side.twisted {
        return Err(Notation("a Klein bottle has one twist; with two it is a cross-surface, C"));
    }
    if plain_side.shift != 0 {
        return Err(Notation("a Klein bottle's shift must be on its twisted edges"));
    }
    Ok(Topology::KleinBottle { twisted, shifted: twisted_side.shift != 0 })
}

/// Golly's spelling. The plane's is empty.
impl fmt::Display for Edges {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { topology, width, height } = *self;
        match topology {
            Topology::Box if *self == Self::PLANE => Ok(()),
            Topology::Box => write!(f, "P{width},{height}"),
            Topology::Torus => write!(f, "T{width},{height}"),
            Topology::CrossSurface => write!(f, "C{width},{height}"),
            Topology::Sphere => write!(f, "S{width}"),
            Topology::ShiftedTorus { edges: TopAndBottom, shift } => write!(f, "T{width}{shift:+},{height}"),
            Topology::ShiftedTorus { edges: LeftAndRight, shift } => write!(f, "T{width},{height}{shift:+}"),
            Topology::KleinBottle { twisted, shifted } => {
                let marks = if shifted { "*+1" } else { "*" };
                match twisted {
                    TopAndBottom => write!(f, "K{width}{marks},{height}"),
                    LeftAndRight => write!(f, "K{width},{height}{marks}"),
                }
            }
        }
    }
}
