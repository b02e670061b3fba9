//! NumPy's `.npy`: a header that is a Python dictionary, and then the numbers as they lie in memory.

use std::io::Read;

use super::array::{self, Array};
use super::builder::{Builder, Pairs};
use super::faults::{excerpt, syntax, unsupported};
use super::fields;
use super::tokens::{Token, Tokens};
use crate::error::{Place, Result};
use crate::limits::{self, MAX_TEXT_BYTES};
use crate::memory::MakeRoom;
use crate::work::progress::{Meter, Unit};

/// NumPy itself refuses longer ones.
const LONGEST_HEADER: u64 = 10_000;

const CHUNK: usize = 1 << 16;

pub(super) fn read(
    source: &mut dyn Read,
    builder: &mut Builder,
    meter: &mut Meter<'_>,
) -> Result<()> {
    let version = read_bytes(source, 8, meter)?[6];
    let length = little_endian(&read_bytes(
        source,
        if version == 1 { 2 } else { 4 },
        meter,
    )?);
    limits::check(length.into(), LONGEST_HEADER, "bytes in a .npy header")?;
    let header = read_bytes(source, length as usize, meter)?;
    let header = &String::from_utf8_lossy(&header);
    let (rows, columns) = shape(header)?;
    let element = Element::parse(value_of(header, "descr")?.0)?;
    let is_by_columns = value_of(header, "fortran_order")?.0 == "True";
    let steps = if is_by_columns {
        (1, rows)
    } else {
        (columns, 1)
    };
    let bytes = (rows as u128 * columns as u128).saturating_mul(element.size as u128);
    limits::check(bytes, MAX_TEXT_BYTES, "bytes in a file")?;
    let data = read_bytes(source, bytes as usize, meter)?;

    let mut array = Array::new(builder.pairs);
    for row in (0..rows).take_while(|_| columns > 0) {
        for column in 0..columns {
            let place = Place::Array { row, column };
            let start = (row * steps.0 + column * steps.1) * element.size;
            let value = (element.value(&data[start..][..element.size]))
                .map_err(|float| array::no_cell(&float.to_string(), place))?;
            array.push(value, || place, builder)?;
        }
        array.end_row(builder)?;
        meter.charge(columns as u64)?;
    }
    array.finish(Pairs::Matrix, builder)
}

/// Takes memory only as the bytes come, whatever the header has claimed.
fn read_bytes(source: &mut dyn Read, length: usize, meter: &mut Meter<'_>) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    while let wanted @ 1.. = CHUNK.min(length - bytes.len()) {
        bytes.make_room(wanted)?;
        if source.take(wanted as u64).read_to_end(&mut bytes)? < wanted {
            return Err(syntax("the .npy file ends early: was it cut short?"));
        }
        meter.count(Unit::Bytes, || wanted as u128);
        meter.report()?;
    }
    Ok(bytes)
}

#[inline]
fn little_endian(bytes: &[u8]) -> u64 {
    (bytes.iter()).rfold(0, |bits, &byte| bits << 8 | u64::from(byte))
}

/// The token after a key, and those that follow.
fn value_of<'a>(header: &'a str, key: &str) -> Result<(&'a str, Tokens<'a>)> {
    let mut tokens = Tokens(header);
    tokens.find(|&token| token == (Token::Key, key));
    let value = tokens.next().map(|(_, text)| (text, tokens));
    value.ok_or_else(|| syntax(format!("the .npy file has no `{key}`")))
}

fn shape(header: &str) -> Result<(usize, usize)> {
    let sides = (value_of(header, "shape")?.1).take_while(|(token, _)| *token == Token::Word);
    // Python 2 marked its long integers.
    let sides = sides.map(|(_, side)| side.trim_end_matches('L').parse());
    match sides.collect::<Result<Vec<usize>, _>>().as_deref() {
        Ok(&[rows, columns]) => Ok((rows, columns)),
        Ok(sides) => Err(unsupported(format!(
            "the array has {} dimensions, and a board has two",
            sides.len()
        ))),
        Err(_) => Err(syntax("the .npy file has a shape that is no list of sizes")),
    }
}

#[derive(Clone, Copy)]
struct Element {
    /// `b` for booleans, `u` and `i` for integers, `f` for floats.
    kind: u8,
    size: usize,
    is_big_endian: bool,
}

impl Element {
    fn parse(name: &str) -> Result<Self> {
        match *name.as_bytes() {
            [order, kind @ (b'b' | b'u' | b'i'), size @ b'1']
            | [
                order,
                kind @ (b'u' | b'i' | b'f'),
                size @ (b'2' | b'4' | b'8'),
            ] => Ok(Self {
                kind,
                size: usize::from(size - b'0'),
                is_big_endian: order == b'>',
            }),
            _ => Err(unsupported(format!(
                "the array's type is `{}`: save booleans, integers or floats",
                excerpt(name)
            ))),
        }
    }

    /// The whole number in some bytes, or else the float that is none.
    #[inline]
    fn value(self, bytes: &[u8]) -> Result<i128, f64> {
        if let [cell @ (0 | 1)] = *bytes {
            return Ok(cell.into());
        }
        let (bits, spare) = (little_endian(bytes), 64 - 8 * self.size);
        let bits = if self.is_big_endian {
            bits.swap_bytes() >> spare
        } else {
            bits
        };
        let float = match (self.kind, self.size) {
            // NumPy takes any byte but 0 for true, and Pillow writes 255.
            (b'b', _) => return Ok((bits != 0).into()),
            (b'i', _) => return Ok(((bits << spare) as i64 >> spare).into()),
            (b'f', 8) => f64::from_bits(bits),
            (b'f', 4) => f32::from_bits(bits as u32).into(),
            (b'f', _) if bits & 0x7C00 == 0x7C00 => f64::NAN,
            // Half precision is single precision with fewer digits, and an exponent that is 112 less.
            (b'f', _) => {
                let single = f32::from_bits(((bits & 0x8000) << 16 | (bits & 0x7FFF) << 13) as u32);
                f64::from(single) * (1_u128 << 112) as f64
            }
            _ => return Ok(bits.into()),
        };
        fields::whole(float).ok_or(float)
    }
}
