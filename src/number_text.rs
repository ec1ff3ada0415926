//! Large numbers as people type and read them.

/// Why some text is not a count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CountError {
    /// There is no text.
    #[error("Type a number")]
    Empty,
    /// It is below zero.
    #[error("Cannot be negative")]
    Negative,
    /// It has a fraction.
    #[error("Use a whole number")]
    Fraction,
    /// It does not fit in 128 bits.
    #[error("Over the limit of 2^128")]
    TooLarge,
    /// It is a coordinate beyond the limit.
    #[error("Over the limit of 2^62")]
    #[cfg(feature = "game")]
    TooFar,
    /// It is something else.
    #[error("Use digits, like 1,000, 1e6 or 2^10")]
    NotANumber,
}

/// Reads `1000`, `1,000`, `1 000`, `1e3`, `2.5e6` or `2^20`, exactly.
pub fn parse(text: &str) -> Result<u128, CountError> {
    let text = text.split_whitespace().collect::<String>().to_lowercase().replace('_', "");
    if let Some(rest) = text.strip_prefix(['-', '−']) {
        return Err(if rest.starts_with(|c: char| c.is_ascii_digit()) {
            CountError::Negative
        } else {
            CountError::NotANumber
        });
    }
    if text.is_empty() {
        return Err(CountError::Empty);
    }
    let power = |base: u128, exponent: u128| base.checked_pow(exponent.try_into().ok()?);
    let text = text.strip_prefix('+').unwrap_or(&text);
    if let Some((base, exponent)) = text.split_once('^') {
        return power(digits(base)?, digits(exponent)?).ok_or(CountError::TooLarge);
    }
    let (mantissa, exponent) = text.split_once('e').unwrap_or((text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    // `1,5` and `1.000` mean different things in different countries, so neither is guessed at.
    let has_odd_group = whole.split(',').skip(1).any(|group| group.len() != 3);
    let may_be_thousands = fraction == "000" && !text.contains('e');
    if has_odd_group || may_be_thousands {
        return Err(CountError::NotANumber);
    }
    let fraction = fraction.trim_end_matches('0');
    let mantissa = digits(&(whole.replace(',', "") + fraction))?;
    let exponent = digits(exponent.trim_start_matches('+'))?;
    let zeros = exponent.checked_sub(fraction.len() as u128).ok_or(CountError::Fraction)?;
    power(10, zeros).and_then(|scale| mantissa.checked_mul(scale)).ok_or(CountError::TooLarge)
}

/// Like [`parse`], with a sign if it has one.
#[cfg(feature = "game")]
pub fn parse_coordinate(text: &str) -> Result<i64, CountError> {
    let negative = text.trim_start().strip_prefix(['-', '−']);
    let size = parse(negative.unwrap_or(text))?;
    if size >= 1 << 62 {
        return Err(CountError::TooFar);
    }
    let size = size as i64;
    Ok(if negative.is_some() { -size } else { size })
}

fn digits(text: &str) -> Result<u128, CountError> {
    if text.is_empty() || !text.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(CountError::NotANumber);
    }
    text.parse().map_err(|_| CountError::TooLarge)
}

/// Every digit, in groups of three: `1,234,567`.
pub fn grouped(count: u128) -> String {
    match count {
        0..1000 => count.to_string(),
        _ => format!("{},{:03}", grouped(count / 1000), count % 1000),
    }
}

/// At most about thirteen characters: `123,456,789`, `1.23 trillion`, `1.23e21`.
pub fn readable(count: u128) -> String {
    let Some(exponent @ 9..) = count.checked_ilog10() else { return grouped(count) };
    let leading = count / 10_u128.pow(exponent - 2);
    let figure = |decimals: u32| leading as f64 / f64::from(10_u32.pow(decimals));
    match exponent {
        9..12 => format!("{} billion", figure(11 - exponent)),
        12..15 => format!("{} trillion", figure(14 - exponent)),
        _ => format!("{}e{exponent}", figure(2)),
    }
}

/// A rate in at most about six characters: `0.25`, `2,500`, `12.3k`, `1M`, `4.5e15`.
pub fn brief(rate: f64) -> String {
    let exponent = rate.max(f64::MIN_POSITIVE).log10().floor() as i32;
    let figure = |shift: i32| {
        let decimals = (2 + shift - exponent).clamp(0, 2);
        (rate / 10_f64.powi(shift - decimals)).round() / 10_f64.powi(decimals)
    };
    match exponent {
        ..3 => figure(0).to_string(),
        3 => grouped(rate.round() as u128),
        4..6 => format!("{}k", figure(3)),
        6..9 => format!("{}M", figure(6)),
        _ => format!("{:.1}e{exponent}", figure(exponent)),
    }
}

/// Two significant digits: `3.2`, `460`, `19,000`, `2.3 million`.
pub fn rounded(number: f64) -> String {
    let unit = 10_f64.powi(number.max(1.0).log10().floor() as i32 - 1);
    let number = (number / unit).round() * unit;
    let written = |figure: f64| {
        if figure < 10.0 {
            ((figure * 10.0).round() / 10.0).to_string()
        } else {
            grouped(figure.round() as u128)
        }
    };
    for (scale, name) in [(1e12, "trillion"), (1e9, "billion"), (1e6, "million")] {
        if number >= scale {
            return format!("{} {name}", written(number / scale));
        }
    }
    written(number)
}

/// `1 cell`, `1,200 cells`.
pub fn counted(count: u128, noun: &str) -> String {
    format!("{} {noun}{}", readable(count), if count == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn usual_spellings_are_understood() {
        for text in ["1000", "1,000", " 1 000 ", "1e3", "1E+3", "0.1e4", "10^3", "+1_000", "1000.0"] {
            assert_eq!(parse(text), Ok(1000), "{text}");
        }
        assert_eq!(parse("1.000000000000000000001e30"), Ok(10_u128.pow(30) + 10_u128.pow(9)));
    }

    #[test]
    fn rarities_are_rounded_to_two_digits() {
        let numbers = [3.2, 11.4, 457.0, 19_470.0, 999_999.0, 2_345_678.0, 8.83e13];
        assert_eq!(
            numbers.map(rounded),
            ["3.2", "11", "460", "19,000", "1 million", "2.3 million", "88 trillion"]
        );
    }

    #[test]
    fn each_fault_is_named() {
        use CountError::*;
        let faults =
            [(" ", Empty), ("-5", Negative), ("2.5", Fraction), ("1e39", TooLarge), ("2^128", TooLarge)];
        let nonsense = ["ten", "1,5", "1.000", "e5", "1e", "1e-3", "٣"].map(|text| (text, NotANumber));
        for (text, fault) in faults.into_iter().chain(nonsense) {
            assert_eq!(parse(text), Err(fault), "{text}");
        }
    }

    #[test]
    #[cfg(feature = "game")]
    fn coordinates_have_a_sign_and_a_limit() {
        let read = ["-1,000", " −5", "1e3", "-2^62", "--1"].map(parse_coordinate);
        assert_eq!(read, [Ok(-1000), Ok(-5), Ok(1000), Err(CountError::TooFar), Err(CountError::Negative)]);
    }

    #[test]
    fn rates_are_brief() {
        let texts = [0.0, 0.254, 15.0, 123.4, 2500.0, 10_000.0, 12_345.0, 1e6, 4.52e15].map(brief);
        assert_eq!(texts, ["0", "0.25", "15", "123", "2,500", "10k", "12.3k", "1M", "4.5e15"]);
    }

    #[test]
    fn large_counts_are_short() {
        assert_eq!(readable(999_999_999), "999,999,999");
        assert_eq!(readable(12_345_678_901), "12.3 billion");
        assert_eq!(readable(10_u128.pow(12)), "1 trillion");
        assert_eq!(readable(u128::MAX), "3.4e38");
    }
}
