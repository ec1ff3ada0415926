//! The colour of each state of a rule, fitted to a theme.

use super::palette::{Palette, Rgb, rgb};
use crate::life::{Marks, Rule};

/// The least contrast with the board of a state that counts as alive, and of any other.
const LIVE_CONTRAST: f32 = 3.0;
const LEAST_CONTRAST: f32 = 1.5;
/// A step round the circle of hues that keeps any few states in a row far apart.
const GOLDEN_ANGLE: f32 = 137.508;

/// From state 1, for a dark board. History has the first six. The hues are those that Golly's users know.
#[expect(clippy::unreadable_literal, reason = "colours are read as RRGGBB")]
const SUPER: [u32; 25] = [
    0x47dd7c, 0x24409a, 0xffc2dc, 0xd93a3f, 0xffe24d, 0x6f7680, 0xff5fae, 0x7136a8, 0x6fc0ff, 0x3f5675,
    0x2fe0cf, 0x17605c, 0xf6f8fa, 0xe0552f, 0xffa08a, 0xa85f62, 0xffa52e, 0xcdb583, 0x8df6ff, 0xa9b0b9,
    0xb9e03c, 0xd4a0b0, 0x96ff9c, 0x262a31, 0xf23c83,
];
const HISTORY_MARKED_ON: u32 = 0x00f2_fff6;

/// Likewise.
#[expect(clippy::unreadable_literal, reason = "colours are read as RRGGBB")]
const INVESTIGATOR: [u32; 20] = [
    0x47dd7c, 0x52e8f5, 0xe04048, 0xf6f8fa, 0x4b515a, 0xf055e8, 0x5f2a8c, 0xfff05a, 0xc9a227, 0x2c9e4b,
    0x1b5c2c, 0xffa040, 0xb05a14, 0x3f6df2, 0xc0c6ce, 0x858c96, 0xffadd0, 0x932a80, 0x6fb0b5, 0x176a72,
];

impl Palette {
    /// How a cell in this state is drawn.
    pub fn state_colour(&self, rule: &Rule, state: u8) -> Rgb {
        if state == 0 {
            return self.board;
        }
        if rule.states() == 2 {
            return self.alive;
        }
        let listed = |colours: &[u32]| rgb(colours[usize::from(state - 1) % colours.len()]);
        let fitted = |colour: Rgb, is_live: bool| self.fitted(rule, colour, is_live);
        match rule.marks() {
            Some(Marks::History) if state == 1 => self.alive,
            Some(Marks::History) if state == 3 => fitted(rgb(HISTORY_MARKED_ON), true),
            Some(Marks::History | Marks::Super) => fitted(listed(&SUPER), state % 2 == 1),
            Some(Marks::Investigator) => fitted(listed(&INVESTIGATOR), state == 1),
            None => match rule.state_colour(state) {
                Some(colour) => fitted(Rgb(colour), false),
                None if state == 1 => self.alive,
                None if rule.has_dying_states() => self.dying(state, rule.states()),
                None => fitted(hue(f32::from(state) * GOLDEN_ANGLE + 110.0), true),
            },
        }
    }

    /// One of a rule's colours, changed as far as it must be to show on this board.
    fn fitted(&self, rule: &Rule, colour: Rgb, is_live: bool) -> Rgb {
        // A table's colours were chosen against its own colour for state 0.
        let was_on_light = rule.state_colour(0).is_some_and(|ground| Rgb(ground).is_light());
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
