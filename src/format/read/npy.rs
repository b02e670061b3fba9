//! NumPy's `.npy`: a header that is a Python dictionary, and then the numbers as they lie in memory.

use std::io::Read;

use super::array::{self, Array, Pairs};
use super::builder::Builder;
use super::lines::excerpt;
use super::tokens::{Token, Tokens};
use crate::error::{Error, ErrorKind, Place, Result};
use crate::limits::{self, MAX_TEXT_BYTES};
use crate::memory::MakeRoom;
use crate::progress::{Meter, Unit};

/// NumPy itself refuses longer ones.
const LONGEST_HEADER: u64 = 10_000;

const CHUNK: usize = 1 << 16;

struct Header {
    element: Element,
    is_by_columns: bool,
    rows: usize,
    columns: usize,
}

#[derive(Clone, Copy)]
struct Element {
    /// `b` for booleans, `u` and `i` for integers, `f` for floats.
    kind: u8,
    size: usize,
    is_big_endian: bool,
}

fn damaged(why: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::Syntax, format!("the .npy file {why}"))
}

pub(super) fn read(
    source: &mut dyn Read,
    builder: &mut Builder,
    meter: &mut Meter<'_>,
) -> Result<()> {
    let start = read_bytes(source, 8, meter)?;
    let length = read_bytes(source, if start[6] == 1 { 2 } else { 4 }, meter)?;
    let length = length
        .iter()
        .rfold(0, |length, &byte| length << 8 | usize::from(byte));
    limits::check(length as u128, LONGEST_HEADER, "bytes in a .npy header")?;
    let header = Header::parse(&String::from_utf8_lossy(&read_bytes(
        source, length, meter,
    )?))?;
    let Header {
        element,
        is_by_columns,
        rows,
        columns,
    } = header;
    let bytes = (rows as u128 * columns as u128).saturating_mul(element.size as u128);
    limits::check(bytes, MAX_TEXT_BYTES, "bytes in a file")?;
    let data = read_bytes(source, bytes as usize, meter)?;

    let mut array = Array::new(builder.pairs);
    for row in (0..rows).take_while(|_| columns > 0) {
        for column in 0..columns {
            let index = if is_by_columns {
                column * rows + row
            } else {
                row * columns + column
            };
            let place = Place::Array { row, column };
            let value = element.value(&data[index * element.size..][..element.size]);
            array.push(
                value.map_err(|float| array::no_cell(&float.to_string(), place))?,
                || place,
                builder,
            )?;
        }
        array.end_row(builder)?;
        meter.charge(columns as u64)?;
    }
    array.finish(Pairs::Cells, builder)
}

/// Takes memory only as the bytes come, whatever the header has claimed.
fn read_bytes(source: &mut dyn Read, length: usize, meter: &mut Meter<'_>) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    while let wanted @ 1.. = CHUNK.min(length - bytes.len()) {
        bytes.make_room(wanted)?;
        if source.take(wanted as u64).read_to_end(&mut bytes)? < wanted {
            return Err(damaged("ends early: was it cut short?"));
        }
        meter.count(Unit::Bytes, || wanted as u128);
        meter.report()?;
    }
    Ok(bytes)
}

impl Header {
    fn parse(text: &str) -> Result<Self> {
        let after = |key| {
            Tokens(text)
                .skip_while(move |&token| token != (Token::Key, key))
                .skip(1)
        };
        let word = |key| {
            after(key)
                .next()
                .map(|(_, text)| text)
                .ok_or_else(|| damaged(format_args!("has no `{key}`")))
        };
        word("shape")?;
        let sides = after("shape")
            .skip(1)
            .take_while(|(token, _)| *token == Token::Word);
        let shape: Result<Vec<usize>, _> = sides
            .map(|(_, side)| side.trim_end_matches('L').parse())
            .collect();
        let shape = shape.map_err(|_| damaged("has a shape that is no list of sizes"))?;
        let [rows, columns] = shape[..] else {
            let message = format!(
                "the array has {} dimensions, and a board has two",
                shape.len()
            );
            return Err(Error::new(ErrorKind::Unsupported, message));
        };
        Ok(Self {
            element: Element::parse(word("descr")?)?,
            is_by_columns: word("fortran_order")? == "True",
            rows,
            columns,
        })
    }
}

impl Element {
    fn parse(name: &str) -> Result<Self> {
        match *name.as_bytes() {
            [
                order,
                kind @ (b'b' | b'u' | b'i'),
                size @ (b'1' | b'2' | b'4' | b'8'),
            ]
            | [order, kind @ b'f', size @ (b'2' | b'4' | b'8')] => Ok(Self {
                kind,
                size: usize::from(size - b'0'),
                is_big_endian: order == b'>',
            }),
            _ => {
                let message = format!(
                    "the array's type is `{}`: save booleans, integers or floats",
                    excerpt(name)
                );
                Err(Error::new(ErrorKind::Unsupported, message))
            }
        }
    }

    /// The whole number in some bytes, or else the float that is none.
    #[inline]
    fn value(self, bytes: &[u8]) -> Result<i128, f64> {
        let add = |bits: u64, &byte: &u8| bits << 8 | u64::from(byte);
        let bits = if self.is_big_endian {
            bytes.iter().fold(0, add)
        } else {
            bytes.iter().rfold(0, add)
        };
        let spare = 64 - 8 * self.size;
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
        array::whole(float).ok_or(float)
    }
}
