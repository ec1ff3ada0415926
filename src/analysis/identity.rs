//! What Identify answers, and its words.

use std::fmt;

use super::error::AnalysisError;
use super::figures::Figures;
use super::objects::Kind;
use crate::life::{Grid, Lattice, Rule, Velocity};
use crate::number_text::{counted, grouped};

/// The answer of [`identify`](super::identify()). Its `Display` is one line for people.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Identity {
    /// What sort of pattern it is.
    pub kind: Kind,
    /// The period, and how far it moves in one. A still life, oscillator, spaceship, gun, puffer or rake has this.
    pub velocity: Option<Velocity>,
    /// The code that is the same for all its phases and orientations, unless it is vast or needs the board's edges.
    pub apgcode: Option<String>,
    /// Why a still life, an oscillator or a spaceship has no apgcode, if that is because none is agreed for its rule.
    pub why_no_apgcode: Option<AnalysisError>,
    /// Its name, if it is a known object of Life.
    pub name: Option<String>,
    /// The generation at which it settles or dies.
    pub settles_at: Option<u128>,
    /// How many generations were looked at, if the kind is unknown.
    pub looked_at: Option<u128>,
    /// The population at the first and at the last of those generations.
    pub populations_seen: Option<[u128; 2]>,
    /// The figures of a still life, an oscillator or a spaceship, unless it is vast.
    pub figures: Option<Figures>,
    /// The isotropic rule with the fewest births and survivals under which such a pattern goes through the same phases.
    /// There is none unless its own rule is isotropic, with the nearest neighbours and with two states or dying ones.
    pub min_rule: Option<Rule>,
    /// The same with the most. It goes through those phases under every isotropic rule between the two, and no other.
    pub max_rule: Option<Rule>,
    lattice: Lattice,
}

impl Identity {
    /// A pattern of this kind under the rule of `grid`, of which nothing else is known.
    pub(super) fn of(kind: Kind, grid: &Grid) -> Self {
        Self {
            kind,
            velocity: None,
            apgcode: None,
            why_no_apgcode: None,
            name: None,
            settles_at: None,
            looked_at: None,
            populations_seen: None,
            figures: None,
            min_rule: None,
            max_rule: None,
            lattice: Lattice::of(grid.rule()),
        }
    }

    /// Its speed, such as `c/4 diagonal`, if it moves. On hexagons, a way towards a neighbour is orthogonal.
    pub fn speed(&self) -> Option<String> {
        self.velocity.filter(|velocity| velocity.is_moving()).map(|velocity| velocity.speed_on(self.lattice))
    }

    /// The lines that follow its apgcode: its figures, or what was seen of a pattern that is unknown.
    pub(crate) fn details(&self) -> Option<String> {
        if let Some([first, last]) = self.populations_seen {
            return Some(format!("It went from {} to {}", grouped(first), counted(last, "cell")));
        }
        if self.kind == Kind::StillLife {
            return None;
        }
        let figures = self.figures.as_ref()?;
        let mut parts = vec![format!("Population {}", grouped(figures.min_population))];
        if figures.min_population != figures.max_population {
            parts[0] = format!("{} to {}", parts[0], grouped(figures.max_population));
        }
        parts.extend(figures.modulus.map(|modulus| format!("mod {}", grouped(modulus.into()))));
        parts.push(format!("heat {}", (figures.heat() * 100.0).round() / 100.0));
        parts.extend(figures.stator_cells.map(|cells| format!("stator {}", grouped(cells))));
        parts.extend(figures.rotor_cells.map(|cells| format!("rotor {}", grouped(cells))));
        Some(parts.join(", "))
    }

    /// A line with the range of rules, if it has one.
    pub(crate) fn rule_range(&self) -> Option<String> {
        Some(format!("Rules from {} to {}", self.min_rule?, self.max_rule?))
    }

    /// All that is known, in up to four lines.
    pub(crate) fn report(&self) -> String {
        let mut lines = vec![self.to_string()];
        lines.extend(self.apgcode.as_ref().map(|apgcode| format!("apgcode: {apgcode}")));
        lines.extend(self.why_no_apgcode.map(|reason| format!("No apgcode: {reason}")));
        lines.extend(self.details());
        lines.extend(self.rule_range());
        lines.join("\n")
    }

    /// What it is or does, without its name.
    fn description(&self) -> String {
        let period = grouped(self.velocity.map_or(1, |velocity| velocity.period).into());
        let speed = self.speed().unwrap_or_default();
        let generation = grouped(self.settles_at.unwrap_or(0));
        match self.kind {
            Kind::StillLife => "a still life".into(),
            Kind::Oscillator => format!("an oscillator of period {period}"),
            Kind::Spaceship => format!("a spaceship of period {period}, {speed}"),
            Kind::Gun => format!("a gun of period {period}"),
            Kind::Puffer => format!("a puffer of period {period}, {speed}"),
            Kind::Rake => format!("a rake of period {period}, {speed}"),
            Kind::Settles => format!("settles at generation {generation}"),
            Kind::Dies => format!("dies at generation {generation}"),
            Kind::Unknown => format!("unknown after {}", counted(self.looked_at.unwrap_or(0), "generation")),
        }
    }
}

impl fmt::Display for Identity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let description = self.description();
        match &self.name {
            Some(name) => write!(f, "{name}: {description}"),
            None => write!(f, "{}{}", description[..1].to_uppercase(), &description[1..]),
        }
    }
}
