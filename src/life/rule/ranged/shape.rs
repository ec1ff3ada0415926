//! The neighbourhoods, as Golly's help page "Larger than Life" draws them.

/// The tiling that a neighbourhood is meant for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tiling {
    Square,
    Hexagonal,
    /// Every second cell has the neighbourhood upside down.
    Triangular,
}

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Shape {
    Moore,
    VonNeumann,
    Circular,
    Euclidean,
    Checkerboard,
    AlignedCheckerboard,
    Cross,
    Saltire,
    Star,
    Hash,
    Hexagonal,
    Asterisk,
    Tripod,
    Triangular,
    Gaussian,
    /// A weight for each cell of the square, in reading order.
    Weighted(Vec<i8>),
}

impl Shape {
    /// Reads what follows `N`, in capitals.
    pub fn parse(text: &str, range: i64) -> Result<(Self, Tiling), String> {
        let shape = match text {
            "M" => Self::Moore,
            "N" => Self::VonNeumann,
            "C" => Self::Circular,
            "2" => Self::Euclidean,
            "B" => Self::Checkerboard,
            "D" => Self::AlignedCheckerboard,
            "+" => Self::Cross,
            "X" => Self::Saltire,
            "*" => Self::Star,
            "#" => Self::Hash,
            "G" if range > 50 => return Err("a Gaussian neighbourhood's range is at most 50".into()),
            "G" => Self::Gaussian,
            "H" => return Ok((Self::Hexagonal, Tiling::Hexagonal)),
            "A" => return Ok((Self::Asterisk, Tiling::Hexagonal)),
            "3" => return Ok((Self::Tripod, Tiling::Hexagonal)),
            "L" if range > 250 => return Err("a triangular neighbourhood's range is at most 250".into()),
            "L" => return Ok((Self::Triangular, Tiling::Triangular)),
            _ if text.starts_with(['@', 'W']) => return Self::parse_listed(text, range),
            _ => return Err("the neighbourhood after N is one of M N C 2 B D + X * # H A 3 L G W @".into()),
        };
        Ok((shape, Tiling::Square))
    }

    fn parse_listed(text: &str, range: i64) -> Result<(Self, Tiling), String> {
        let tiling = match text.chars().last() {
            Some('H') => Tiling::Hexagonal,
            Some('L') => Tiling::Triangular,
            _ => Tiling::Square,
        };
        let digits = hexadecimal(&text.strip_suffix(['H', 'L']).unwrap_or(text)[1..])?;
        let cells = ((2 * range + 1) * (2 * range + 1)) as usize;
        let signed =
            |value: u8, sign: u8| if value & sign == 0 { value as i8 } else { -((value ^ sign) as i8) };
        let weights = if text.starts_with('@') {
            if digits.len() != cells / 4 {
                return Err(format!("N@ takes {} hexadecimal digits at this range", cells / 4));
            }
            let mut bits: Vec<i8> =
                digits.iter().flat_map(|digit| [3, 2, 1, 0].map(|bit| (digit >> bit & 1) as i8)).collect();
            // The middle cell has no bit.
            bits.insert(cells / 2, 0);
            bits
        } else if digits.len() == cells {
            digits.iter().map(|&digit| signed(digit, 8)).collect()
        } else if digits.len() == 2 * cells {
            digits.chunks(2).map(|pair| signed(pair[0] << 4 | pair[1], 128)).collect()
        } else {
            return Err(format!("NW takes {cells} or {} hexadecimal digits at this range", 2 * cells));
        };
        Ok((Self::Weighted(weights), tiling))
    }

    pub fn weight(&self, dx: i64, dy: i64, range: i64) -> i32 {
        let across = dx.abs();
        let down = dy.abs();
        let is_in = match self {
            Self::Triangular => down <= range && across + down <= 2 * range + i64::from(dy < 0),
            _ if across.max(down) > range => false,
            Self::Weighted(weights) => {
                return weights[((dy + range) * (2 * range + 1) + dx + range) as usize].into();
            }
            Self::Gaussian => {
                return ((range + 1 - across) * (range + 1 - down)) as i32;
            }
            Self::Moore => true,
            Self::VonNeumann => across + down <= range,
            Self::Circular => dx * dx + dy * dy <= range * range + range,
            Self::Euclidean => dx * dx + dy * dy <= range * range,
            Self::Checkerboard => (across + down) % 2 == 1,
            Self::AlignedCheckerboard => (across + down) % 2 == 0,
            Self::Cross => dx == 0 || dy == 0,
            Self::Saltire => across == down,
            Self::Star => dx == 0 || dy == 0 || across == down,
            Self::Hash => across == 1 || down == 1,
            Self::Hexagonal => (dx - dy).abs() <= range,
            Self::Asterisk => dx == 0 || dy == 0 || dx == dy,
            Self::Tripod => dx == 0 && dy < 0 || dy == 0 && dx < 0 || dx == dy && dx > 0,
        };
        (is_in && (dx, dy) != (0, 0)).into()
    }
}

pub(super) fn hexadecimal(text: &str) -> Result<Vec<u8>, String> {
    let digit =
        |c: char| c.to_digit(16).map(|value| value as u8).ok_or(format!("'{c}' is not a hexadecimal digit"));
    text.chars().map(digit).collect()
}
