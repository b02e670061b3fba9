//! Numbers on the command line, read exactly.

use std::time::Duration;

use lifeplane::big::{BigInt, BigRect, BigUint};
use lifeplane::limits::MAX_BIG_BITS;

/// A count such as `1000`, `1_000`, `1e12`, `2.5e6` or `2^40`.
pub fn big_count(text: &str) -> Result<BigUint, String> {
    const FORMS: &str = "write a whole number as 1000, 1_000, 1e12 or 2^40";
    let text = text.trim().replace('_', "").to_ascii_lowercase();
    let number = if let Some((base, exponent)) = text.split_once('^').or(text.split_once("**")) {
        power(digits(base, FORMS)?, digits(exponent, FORMS)?)?
    } else {
        let (mantissa, exponent) = text.split_once('e').unwrap_or((&text, "0"));
        // Without an exponent, the dot in 1.000 may separate thousands.
        if mantissa == text && text.contains('.') {
            return Err(FORMS.to_owned());
        }
        let (mantissa, decimals) = decimal(mantissa, FORMS)?;
        let exponent = digits(exponent.strip_prefix('+').unwrap_or(exponent), FORMS)?;
        if exponent < decimals.into() {
            return Err("it is not a whole number".to_owned());
        }
        mantissa * power(10_u8.into(), exponent - decimals)?
    };
    within_limit(number.bits()).map(|()| number)
}

/// Refuses a power that is far too large before it is worked out.
fn power(base: BigUint, exponent: BigUint) -> Result<BigUint, String> {
    let exponent = u32::try_from(exponent).unwrap_or(u32::MAX);
    within_limit(base.bits().saturating_sub(1) * u64::from(exponent))?;
    Ok(base.pow(exponent))
}

fn within_limit(bits: u64) -> Result<(), String> {
    match bits <= MAX_BIG_BITS.into() {
        true => Ok(()),
        false => Err(format!("it passes the limit of 2^{MAX_BIG_BITS} - 1")),
    }
}

/// A [`big_count`] of at least 1.
pub fn positive_big_count(text: &str) -> Result<BigUint, String> {
    Some(big_count(text)?)
        .filter(|count| *count != BigUint::ZERO)
        .ok_or_else(|| "it must be at least 1".to_owned())
}

/// A [`big_count`] below 2^128.
pub fn count(text: &str) -> Result<u128, String> {
    narrow(big_count(text)?)
}

/// A [`count`] of at least 1.
pub fn positive_count(text: &str) -> Result<u128, String> {
    narrow(positive_big_count(text)?)
}

fn narrow(count: BigUint) -> Result<u128, String> {
    (count.try_into()).map_err(|_| "it passes the limit of 2^128 - 1".to_owned())
}

/// A [`positive_count`] that fits in `T`.
pub fn positive<T: TryFrom<u128>>(text: &str) -> Result<T, String> {
    T::try_from(positive_count(text)?).map_err(|_| format!("{text} is too large"))
}

/// A [`big_count`] with a sign.
fn coordinate(text: &str) -> Result<BigInt, String> {
    let (sign, digits) = (text.trim().strip_prefix('-')).map_or((1, text), |digits| (-1, digits));
    Ok(sign * BigInt::from(big_count(digits)?))
}

/// `DX,DY`.
pub fn offset(text: &str) -> Result<(BigInt, BigInt), String> {
    let (dx, dy) = (text.split_once(',')).ok_or("write an offset as right and down: -4,11")?;
    Ok((coordinate(dx)?, coordinate(dy)?))
}

/// `X,Y,W,H`.
pub fn rectangle(text: &str) -> Result<BigRect, String> {
    let [x, y, width, height] = text.split(',').collect::<Vec<_>>()[..] else {
        return Err("write a rectangle as left, top, width and height: -10,-10,80,40".into());
    };
    let (x, y) = (coordinate(x)?, coordinate(y)?);
    let (width, height) = (positive_big_count(width)?, positive_big_count(height)?);
    Ok(BigRect::new(x, y, width, height))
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
    match usize::try_from((mantissa << shift) / BigUint::from(10_u8).pow(decimals)) {
        Ok(0) => Err("it must be more than 0".to_owned()),
        Ok(size) => Ok(size),
        _ => Err("it is more than this machine can address".to_owned()),
    }
}

/// The digits of a number such as `2.5`, and how many of them follow the point.
fn decimal(text: &str, forms: &str) -> Result<(BigUint, u32), String> {
    let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
    let fraction = fraction.trim_end_matches('0');
    Ok((
        digits(&format!("{whole}{fraction}"), forms)?,
        fraction.len() as u32,
    ))
}

fn digits(text: &str, forms: &str) -> Result<BigUint, String> {
    if text.is_empty() || !text.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(forms.to_owned());
    }
    // A decimal digit has over three bits.
    within_limit(3 * text.trim_start_matches('0').len() as u64)?;
    text.parse().map_err(|_| forms.to_owned())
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
    fn big_counts_go_up_to_the_limit() {
        let ten_to_the_40 = format!("1{}", "0".repeat(40));
        assert_eq!(big_count("1e40").unwrap().to_string(), ten_to_the_40);
        assert_eq!(big_count("10^40").unwrap().to_string(), ten_to_the_40);
        assert_eq!(big_count("1^99999999999"), Ok(1_u8.into()));
        let most = (BigUint::from(1_u8) << MAX_BIG_BITS) - 1_u8;
        assert_eq!(big_count(&most.to_string()).as_ref(), Ok(&most));
        let past = (most + 1_u8).to_string();
        for text in [&past, "2^99999999", "1e99999999999", &"9".repeat(100_000)] {
            assert!(big_count(text).unwrap_err().contains("limit"), "{text}");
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
