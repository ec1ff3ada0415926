//! The colour of each state of a rule, fitted to a theme.

use super::palette::{Palette, Rgb};
use crate::life::{Rule, StateLook};

/// The least contrast with the board of a state that counts as alive, and of any other.
const LIVE_CONTRAST: f32 = 3.0;
const LEAST_CONTRAST: f32 = 1.5;
/// A step round the circle of hues that keeps any few states in a row far apart.
const GOLDEN_ANGLE: f32 = 137.508;

impl Palette {
    /// How a cell in this state is drawn.
    pub fn state_colour(&self, rule: &Rule, state: u8) -> Rgb {
        if state == 0 {
            return self.board;
        }
        match rule.look_of(state) {
            StateLook::Alive => self.alive,
            StateLook::Dying => self.dying(state, rule.states()),
            StateLook::Coloured { colour, is_alive } => self.fitted(rule, Rgb(colour), is_alive),
            StateLook::Distinct => self.fitted(rule, hue(f32::from(state) * GOLDEN_ANGLE + 110.0), true),
        }
    }

    /// One of a rule's colours, changed as far as it must be to show on this board.
    pub(super) fn fitted(&self, rule: &Rule, colour: Rgb, is_live: bool) -> Rgb {
        let was_on_light = rule.background().is_some_and(|ground| Rgb(ground).is_light());
        let colour = match (was_on_light, self.board.is_light()) {
            (false, true) => colour.as_orange_on_light().unwrap_or(colour.with_lightness_reversed()),
            (true, false) => colour.with_lightness_reversed(),
            _ => colour,
        };
        self.legible(colour, if is_live { LIVE_CONTRAST } else { LEAST_CONTRAST })
    }

    fn dying(&self, state: u8, states: u16) -> Rgb {
        let decay = (f32::from(state - 2) / f32::from(states.max(4) - 3)).min(1.0);
        self.warm.towards(self.cool, decay).towards(self.board, 0.2 + 0.45 * decay)
    }

    /// The colour, made lighter or darker until it has this contrast with the board.
    fn legible(&self, colour: Rgb, contrast: f32) -> Rgb {
        const STEPS: u8 = 32;
        let far = Rgb([if self.board.is_light() { 0 } else { 255 }; 3]);
        let mut steps = (0..STEPS).map(|step| colour.towards(far, f32::from(step) / f32::from(STEPS)));
        steps.find(|colour| colour.contrast(self.board) >= contrast).unwrap_or(far)
    }
}

/// A bright colour, by its angle in degrees from red.
fn hue(angle: f32) -> Rgb {
    Rgb([0.0, 120.0, 240.0].map(|peak: f32| (165.0 + 90.0 * (angle - peak).to_radians().cos()) as u8))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::picture::palette::Theme;

    #[test]
    fn the_duels_orange_is_orange_on_a_light_board() {
        let orange = Theme::Light.palette().state_colour(&"Immigration".parse().unwrap(), 2);
        assert_eq!(orange, Rgb([235, 103, 0]));
    }

    #[test]
    fn every_state_shows_on_every_board_and_differs_from_the_others() {
        for theme in [Theme::Dark, Theme::Light, Theme::HighContrast] {
            for name in ["LifeHistory", "LifeSuper", "LifeInvestigator", "WireWorld", "QuadLife"] {
                let palette = theme.palette();
                let rule: Rule = name.parse().unwrap();
                let colours: Vec<Rgb> =
                    (1..rule.states()).map(|state| palette.state_colour(&rule, state as u8)).collect();
                for (index, colour) in colours.iter().enumerate() {
                    assert!(
                        colour.contrast(palette.board) >= LEAST_CONTRAST,
                        "{theme:?} {name} {}",
                        index + 1
                    );
                    for (other_index, other) in colours[..index].iter().enumerate() {
                        let apart: u32 = (0..3).map(|at| u32::from(colour.0[at].abs_diff(other.0[at]))).sum();
                        assert!(apart >= 30, "{theme:?} {name} {} and {}", other_index + 1, index + 1);
                    }
                }
            }
        }
    }
}
