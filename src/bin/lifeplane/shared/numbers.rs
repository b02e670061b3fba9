//! Numbers on the command line, read exactly.

use std::time::Duration;

use lifeplane::Rect;

const TOO_LARGE: &str = "it passes the limit of 2^128 - 1";

/// A count such as `1000`, `1_000`, `1e12`, `2.5e6` or `2^40`.
pub fn count(text: &str) -> Result<u128, String> {
    const FORMS: &str = "write a whole number as 1000, 1_000, 1e12 or 2^40";
    let text = text.trim().replace('_', "").to_ascii_lowercase();
    let number = if let Some((base, exponent)) = text.split_once('^').or(text.split_once("**")) {
        let (base, exponent) = (digits(base, FORMS)?, digits(exponent, FORMS)?);
        base.checked_pow(exponent.try_into().unwrap_or(u32::MAX))
    } else {
        let (mantissa, exponent) = text.split_once('e').unwrap_or((&text, "0"));
        // Without an exponent, the dot in 1.000 may separate thousands.
        if mantissa == text && text.contains('.') {
            return Err(FORMS.to_owned());
        }
        let (mantissa, decimals) = decimal(mantissa, FORMS)?;
        let exponent = digits(exponent.strip_prefix('+').unwrap_or(exponent), FORMS)?;
        let zeros = exponent
            .checked_sub(decimals.into())
            .ok_or("it is not a whole number")?;
        let scale = 10_u128.checked_pow(zeros.try_into().unwrap_or(u32::MAX));
        scale.and_then(|scale| mantissa.checked_mul(scale))
    };
    number.ok_or_else(|| TOO_LARGE.to_owned())
}

/// A [`count`] of at least 1.
pub fn positive_count(text: &str) -> Result<u128, String> {
    match count(text)? {
        0 => Err("it must be at least 1".to_owned()),
        count => Ok(count),
    }
}

/// A [`positive_count`] that fits in `T`.
pub fn positive<T: TryFrom<u128>>(text: &str) -> Result<T, String> {
    T::try_from(positive_count(text)?).map_err(|_| format!("{text} is too large"))
}

/// A [`count`] with a sign.
fn coordinate(text: &str) -> Result<i64, String> {
    let (sign, digits) = (text.trim().strip_prefix('-')).map_or((1, text), |digits| (-1, digits));
    let distance = i64::try_from(count(digits)?);
    Ok(sign * distance.map_err(|_| format!("{text} is too far"))?)
}

/// `DX,DY`.
pub fn offset(text: &str) -> Result<(i64, i64), String> {
    let (dx, dy) = (text.split_once(',')).ok_or("write an offset as right and down: -4,11")?;
    Ok((coordinate(dx)?, coordinate(dy)?))
}

/// `X,Y,W,H`.
pub fn rectangle(text: &str) -> Result<Rect, String> {
    let [x, y, width, height] = text.split(',').collect::<Vec<_>>()[..] else {
        return Err("write a rectangle as left, top, width and height: -10,-10,80,40".into());
    };
    let (x, y) = (coordinate(x)?, coordinate(y)?);
    Ok(Rect::new(x, y, positive(width)?, positive(height)?))
}

/// `WxH`, or one number for both.
pub fn size<T: TryFrom<u128>>(text: &str) -> Result<(T, T), String> {
    let (width, height) = (text.split_once(['x', 'X', '×', ','])).unwrap_or((text, text));
    Ok((positive(width)?, positive(height)?))
}

/// A time in seconds such as `600` or `0.5`.
pub fn seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.trim().parse().ok().filter(|&seconds| seconds > 0.0);
    (seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()))
        .ok_or_else(|| "write a number of seconds above 0, such as 600 or 0.5".to_owned())
}

/// A size in bytes such as `512M`, `1.5G` or `64MiB`. The units are powers of 1024.
pub fn bytes(text: &str) -> Result<usize, String> {
    const FORMS: &str = "write a size as 512M or 2G";
    let text = text.replace(['_', ' '], "").to_ascii_lowercase();
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let shift = match unit {
        "" | "b" => 0,
        "k" | "kb" | "kib" => 10,
        "m" | "mb" | "mib" => 20,
        "g" | "gb" | "gib" => 30,
        "t" | "tb" | "tib" => 40,
        _ => return Err(FORMS.to_owned()),
    };
    let (mantissa, decimals) = decimal(number, FORMS)?;
    let scaled = mantissa
        .checked_mul(1 << shift)
        .zip(10_u128.checked_pow(decimals));
    match scaled.map(|(size, divisor)| usize::try_from(size / divisor)) {
        Some(Ok(0)) => Err("it must be more than 0".to_owned()),
        Some(Ok(size)) => Ok(size),
        _ => Err("it is more than this machine can address".to_owned()),
    }
}

/// The digits of a number such as `2.5`, and how many of them follow the point.
fn decimal(text: &str, forms: &str) -> Result<(u128, u32), String> {
    let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
    let fraction = fraction.trim_end_matches('0');
    Ok((
        digits(&format!("{whole}{fraction}"), forms)?,
        fraction.len() as u32,
    ))
}

fn digits(text: &str, forms: &str) -> Result<u128, String> {
    if text.is_empty() || !text.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(forms.to_owned());
    }
    text.parse().map_err(|_| TOO_LARGE.to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_are_exact() {
        for (text, value) in [
            ("0", 0),
            ("1_000", 1000),
            ("1e12", 1_000_000_000_000),
            ("1E+3", 1000),
            ("2.50e1", 25),
            ("1e23", 100_000_000_000_000_000_000_000),
            ("9007199254740993", (1 << 53) + 1),
            ("2^40", 1 << 40),
            ("2^127", 1 << 127),
            ("340282366920938463463374607431768211455", u128::MAX),
        ] {
            assert_eq!(count(text), Ok(value), "{text}");
        }
        for text in [
            "", "-1", "1.5", "1.000", "1,000", "1.25e1", "1e-3", "2^128", "1e39", "2^", "e3",
            "0x10",
        ] {
            assert!(count(text).is_err(), "{text}");
        }
    }

    #[test]
    fn sizes_are_powers_of_1024() {
        for (text, value) in [
            ("4096", 4096),
            ("64M", 64 << 20),
            ("1.5g", 3 << 29),
            ("2 KiB", 2048),
        ] {
            assert_eq!(bytes(text), Ok(value), "{text}");
        }
        for text in ["", "0", "M", "-1M", "1X", "99999999999T"] {
            assert!(bytes(text).is_err(), "{text}");
        }
    }
}
