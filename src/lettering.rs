//! Turns a few words into cells.

use std::convert::Infallible;

use embedded_graphics::mono_font::{self as fonts, MonoFont, MonoTextStyle, mapping};
use embedded_graphics::pixelcolor::BinaryColor;
use embedded_graphics::prelude::{DrawTarget, Drawable, OriginDimensions, Pixel, Point, Size};
use embedded_graphics::text::Text;

use crate::life::Grid;

/// In characters.
const LONGEST_TEXT: usize = 80;

/// How large the letters are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum LetterSize {
    /// Capitals are 7 cells high.
    #[default]
    Small,
    /// They are 9.
    Medium,
    /// They are 13, with thick strokes.
    Large,
}

/// Why a text cannot be written in cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LetteringError {
    /// No font has this character.
    #[error("there is no letter for “{0}”: Latin, Greek and Cyrillic ones can be written")]
    NoLetter(char),
    /// It has too many characters.
    #[error("the text is over the limit of {LONGEST_TEXT} characters")]
    TooLong,
}

/// The characters of one alphabet, with its font in each size.
struct Alphabet {
    characters: &'static mapping::StrGlyphMapping<'static>,
    fonts: [&'static MonoFont<'static>; 3],
}

macro_rules! alphabet {
    ($characters:ident, $module:ident) => {
        Alphabet {
            characters: &mapping::$characters,
            fonts: [&fonts::$module::FONT_6X10, &fonts::$module::FONT_7X13, &fonts::$module::FONT_10X20],
        }
    };
}

fn font_with(letter: char, size: LetterSize) -> Option<&'static MonoFont<'static>> {
    let alphabets = [
        alphabet!(ISO_8859_1, iso_8859_1),
        alphabet!(ISO_8859_2, iso_8859_2),
        alphabet!(ISO_8859_5, iso_8859_5),
        alphabet!(ISO_8859_7, iso_8859_7),
        alphabet!(ISO_8859_9, iso_8859_9),
        alphabet!(ISO_8859_13, iso_8859_13),
        alphabet!(ISO_8859_16, iso_8859_16),
    ];
    let alphabet = alphabets.into_iter().find(|alphabet| alphabet.characters.contains(letter))?;
    Some(alphabet.fonts[size as usize])
}

/// The text on one line, as live cells on the plane.
///
/// # Errors
/// If it is too long, or has a character that cannot be written.
pub fn lettering(text: &str, size: LetterSize) -> Result<Grid, LetteringError> {
    if text.chars().nth(LONGEST_TEXT).is_some() {
        return Err(LetteringError::TooLong);
    }
    let mut cells = InkedCells(Vec::new());
    let mut pen = Point::zero();
    for letter in text.chars() {
        let font = font_with(letter, size).ok_or(LetteringError::NoLetter(letter))?;
        let style = MonoTextStyle::new(font, BinaryColor::On);
        let Ok(next) = Text::new(&letter.to_string(), pen, style).draw(&mut cells);
        pen = next;
    }
    Ok(Grid::from_cells(cells.0))
}

/// The first lines of any text, centred one under another, with `?` for each character that cannot be written.
#[cfg(feature = "game")]
pub(crate) fn paragraph(text: &str, size: LetterSize) -> Grid {
    const MOST_LINES: usize = 8;
    let writable = |letter| if font_with(letter, size).is_some() { letter } else { '?' };
    let height = font_with('?', size).map_or(0, |font| i64::from(font.character_size.height));
    let mut cells = Grid::default();
    for (row, line) in (0..).zip(text.lines().take(MOST_LINES)) {
        let line: String = line.chars().take(LONGEST_TEXT).map(writable).collect();
        let letters = lettering(&line, size).unwrap_or_default();
        let middle = letters.bounds().map_or(0, |bounds| bounds.centre().x);
        cells = cells.overlaid(&letters.translated(-middle, row * height));
    }
    cells
}

/// Collects the pixels that a font draws.
struct InkedCells(Vec<(i64, i64)>);

impl OriginDimensions for InkedCells {
    fn size(&self) -> Size {
        Size::new_equal(u16::MAX.into())
    }
}

impl DrawTarget for InkedCells {
    type Color = BinaryColor;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<BinaryColor>>>(&mut self, pixels: I) -> Result<(), Infallible> {
        self.0.extend(pixels.into_iter().map(|Pixel(at, _)| (at.x.into(), at.y.into())));
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_letter_has_its_shape_and_each_size_its_height() {
        let shape = "OOOOO\n".to_owned() + &"..O..\n".repeat(6);
        assert_eq!(lettering("T", LetterSize::Small).unwrap().to_string(), shape);
        let height = |size| lettering("HI", size).unwrap().bounds().unwrap().height();
        assert_eq!([LetterSize::Small, LetterSize::Medium, LetterSize::Large].map(height), [7, 9, 13]);
    }

    #[test]
    fn names_in_other_alphabets_are_written_and_the_rest_is_refused() {
        let question_mark = lettering("?", LetterSize::Medium).unwrap();
        for letter in "ëŁЖΩğė".chars() {
            let cells = lettering(&letter.to_string(), LetterSize::Medium).unwrap();
            assert!(cells.population() > 0 && cells != question_mark, "{letter}");
        }
        assert_eq!(lettering("a雪", LetterSize::Small), Err(LetteringError::NoLetter('雪')));
        assert_eq!(lettering(&"a".repeat(81), LetterSize::Small), Err(LetteringError::TooLong));
    }
}
