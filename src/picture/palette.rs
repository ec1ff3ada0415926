//! The colours of each theme.
//!
//! Whatever must be told apart differs in lightness, or as blue-green does from orange, so that it also
//! works with the common kinds of colour blindness.

use serde::{Deserialize, Serialize};

/// A set of colours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Theme {
    /// Mint on near-black.
    #[default]
    Dark,
    /// Teal on white.
    Light,
    /// Cyan and white on black, with strong outlines.
    HighContrast,
}

/// An sRGB colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rgb(pub [u8; 3]);

pub(super) const fn rgb(hex: u32) -> Rgb {
    let [_, red, green, blue] = hex.to_be_bytes();
    Rgb([red, green, blue])
}

impl Rgb {
    /// The colour that is `share` of the way to `other`.
    pub fn towards(self, other: Self, share: f32) -> Self {
        let mix =
            |from: u8, to: u8| (f32::from(from) + (f32::from(to) - f32::from(from)) * share).round() as u8;
        Self(std::array::from_fn(|channel| mix(self.0[channel], other.0[channel])))
    }

    /// The contrast ratio that the Web Content Accessibility Guidelines define.
    pub fn contrast(self, other: Self) -> f32 {
        let a = self.luminance() + 0.05;
        let b = other.luminance() + 0.05;
        (a / b).max(b / a)
    }

    fn luminance(self) -> f32 {
        let [red, green, blue] = self.0.map(|value| ((f32::from(value) / 255.0 + 0.055) / 1.055).powf(2.4));
        0.2126 * red + 0.7152 * green + 0.0722 * blue
    }

    /// Whether black shows better on it than white.
    pub fn is_light(self) -> bool {
        self.contrast(Self([0; 3])) > self.contrast(Self([255; 3]))
    }

    /// A strong orange or gold for a light board, if this is a bright orange or yellow. Darkened, it would be brown.
    pub(super) fn as_orange_on_light(self) -> Option<Self> {
        const RED: f32 = 235.0;
        let [red, green, blue] = self.0.map(f32::from);
        let yellowness = (green - blue) / (red - blue);
        let is_orange = red >= 240.0 && blue <= 110.0 && (0.25..=1.0).contains(&yellowness);
        is_orange.then_some(Self([RED as u8, (RED * (0.3 + 0.5 * yellowness)) as u8, 0]))
    }

    /// The same hue and strength, as near to black as this is to white.
    pub(super) fn with_lightness_reversed(self) -> Self {
        let [red, green, blue] = self.0;
        let most = red.max(green).max(blue);
        let least = red.min(green).min(blue);
        Self(self.0.map(|channel| channel - least + (255 - most)))
    }
}

pub(crate) struct Palette {
    /// Behind the cells, and in text fields.
    pub board: Rgb,
    pub grid_line: Rgb,
    pub panel: Rgb,
    #[cfg_attr(not(feature = "game"), expect(dead_code, reason = "only the game reads it"))]
    pub button: Rgb,
    #[cfg_attr(not(feature = "game"), expect(dead_code, reason = "only the game reads it"))]
    pub outline: Rgb,
    pub text: Rgb,
    #[cfg_attr(not(feature = "game"), expect(dead_code, reason = "only the game reads it"))]
    pub quiet_text: Rgb,
    /// Live cells, and whatever is on or comes first.
    pub alive: Rgb,
    pub newborn: Rgb,
    /// Deaths, faults and warnings. For words, see `Palette::warning_inks`.
    pub warm: Rgb,
    /// Seams, selections and the oldest dying cells.
    pub cool: Rgb,
    /// Stars and targets. It is never the colour of words.
    #[cfg_attr(not(feature = "game"), expect(dead_code, reason = "only the game reads it"))]
    pub gold: Rgb,
}

#[cfg(feature = "game")]
impl Palette {
    /// The colour of a warning's words, and any colour behind them. An orange that is dark enough to read on white is
    /// brown, so there the words are plain and have orange behind them.
    pub fn warning_inks(&self) -> (Rgb, Option<Rgb>) {
        const HIGHLIGHT_TINT: f32 = 0.25;
        if self.board.is_light() {
            (self.text, Some(self.board.towards(self.warm, HIGHLIGHT_TINT)))
        } else {
            (self.warm, None)
        }
    }
}

impl Theme {
    pub(crate) const fn palette(self) -> &'static Palette {
        match self {
            Self::Dark => &DARK,
            Self::Light => &LIGHT,
            Self::HighContrast => &HIGH_CONTRAST,
        }
    }
}

#[expect(clippy::unreadable_literal, reason = "colours are read as RRGGBB")]
const DARK: Palette = Palette {
    board: rgb(0x0b0f14),
    grid_line: rgb(0x151b23),
    panel: rgb(0x121821),
    button: rgb(0x1d2533),
    outline: rgb(0x283242),
    text: rgb(0xe6edf3),
    quiet_text: rgb(0x8d9bb0),
    alive: rgb(0x4fd6b0),
    newborn: rgb(0xd6fff3),
    warm: rgb(0xff9466),
    cool: rgb(0x7aa2ff),
    gold: rgb(0xffd166),
};

#[expect(clippy::unreadable_literal, reason = "colours are read as RRGGBB")]
const LIGHT: Palette = Palette {
    board: rgb(0xffffff),
    grid_line: rgb(0xe9edf2),
    panel: rgb(0xf3f5f8),
    button: rgb(0xe0e5ec),
    outline: rgb(0xccd4de),
    text: rgb(0x16202c),
    quiet_text: rgb(0x536174),
    alive: rgb(0x087a68),
    newborn: rgb(0x03302b),
    warm: rgb(0xe56b00),
    cool: rgb(0x2f5bd0),
    gold: rgb(0xdba400),
};

#[expect(clippy::unreadable_literal, reason = "colours are read as RRGGBB")]
const HIGH_CONTRAST: Palette = Palette {
    board: rgb(0x000000),
    grid_line: rgb(0x303030),
    panel: rgb(0x000000),
    button: rgb(0x262626),
    outline: rgb(0xb0b0b0),
    text: rgb(0xffffff),
    quiet_text: rgb(0xdadada),
    alive: rgb(0x00d5ff),
    newborn: rgb(0xffffff),
    warm: rgb(0xffb000),
    cool: rgb(0xb9a6ff),
    gold: rgb(0xffee00),
};

#[cfg(test)]
#[cfg(feature = "game")]
mod tests {
    use super::*;

    #[test]
    fn every_theme_can_be_read_by_lightness_alone() {
        for theme in [Theme::Dark, Theme::Light, Theme::HighContrast] {
            let palette = theme.palette();
            let (warning, highlight) = palette.warning_inks();
            assert!(highlight.is_none_or(|behind| warning.contrast(behind) >= 4.5), "{theme:?}");
            for ink in [palette.text, palette.quiet_text, palette.alive, warning, palette.cool] {
                assert!(
                    ink.contrast(palette.panel).min(ink.contrast(palette.board)) >= 4.5,
                    "{theme:?} {ink:?}"
                );
            }
            assert!(palette.newborn.contrast(palette.alive) >= 1.6, "{theme:?}");
        }
    }

    #[test]
    fn orange_and_gold_are_bright_in_every_theme_and_show_on_its_board() {
        for theme in [Theme::Dark, Theme::Light, Theme::HighContrast] {
            let Palette { warm, gold, board, .. } = *theme.palette();
            let least = if theme == Theme::Light { [3.0, 2.2] } else { [4.5, 4.5] };
            assert!(warm.contrast(board) >= least[0] && gold.contrast(board) >= least[1], "{theme:?}");
            assert!(warm.0[0] > 210 && warm.0[1] > 100, "{theme:?}: orange is neither red nor brown");
            assert!(gold.0[0] > 210 && gold.0[1] > 160, "{theme:?}: gold is not brown");
        }
    }
}
