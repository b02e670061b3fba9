//! A pattern that is moved by a huge offset evolves as it does at the origin, through every view.

use lifeplane::big::{BigInt, BigRect, BigUint};
use lifeplane::format::{Format, Loader};
use lifeplane::{BigUniverse, Pattern, Rect, Rule, Universe};
use quickcheck::{Gen, QuickCheck};

use crate::views::assert_looks_like;
use crate::{Cells, assert_holds, far, moved, naive, of_cells};

const RULES: [&str; 6] = [
    "B3/S23",
    "B36/S23",
    "B2-a/S12",
    "B2/S34H",
    "B03/S23",
    "B0123478/S01234678",
];

/// The exponent, the sign and some low bits of an offset.
type Offset = (u16, bool, i64, bool);

/// An offset at or beside a power of two: the old limit, those of the integer types, or any other.
fn offset((exponent, is_negative, low, is_beside): Offset) -> BigInt {
    let exponent = [62, 63, 64, 127, 128]
        .get(usize::from(exponent % 11))
        .copied()
        .unwrap_or(u32::from(exponent % 300));
    let power = far(exponent) * if is_negative { -1 } else { 1 };
    power + if is_beside { low % 20 } else { low }
}

fn property(dots: Vec<(u8, u8)>, x: Offset, y: Offset, rule: u8, start: (u8, bool), steps: u8) {
    let rule: Rule = RULES[usize::from(rule) % RULES.len()].parse().unwrap();
    let dots = dots
        .iter()
        .map(|&(x, y)| (i64::from(x % 9), i64::from(y % 9)));
    let (mut cells, dx, dy) = (dots.collect::<Pattern>(), offset(x), offset(y));
    let first: BigUint = (BigUint::from(start.0) << if start.1 { 200 } else { 0 }) + start.0;

    let mut life = BigUniverse::from(Universe::from(&cells));
    life.set_rule(rule).unwrap();
    life.set_generation(first.clone()).unwrap();
    life = life.translated(dx.clone(), dy.clone()).unwrap();
    let steps = steps % 40;
    life.advance(steps).unwrap();
    for step in 0..steps {
        cells = naive::step(&cells, &rule, u128::from(start.0) + u128::from(step));
    }
    assert_eq!(life.generation(), first + steps);
    assert_every_view(&life, &cells, &dx, &dy);
}

/// The universe holds `cells` at an offset.
#[track_caller]
fn assert_every_view(life: &BigUniverse, cells: &Pattern, dx: &BigInt, dy: &BigInt) {
    let expected = moved(cells, dx, dy);
    assert_holds(life, &expected);
    assert_eq!(*life, of_cells(&expected));
    let there = |area: Rect| {
        let corner = area.top_left();
        BigRect::new(dx + corner.x, dy + corner.y, area.width(), area.height())
    };

    let (all, part) = (Rect::new(-50, -50, 120, 120), Rect::new(-7, 3, 11, 40));
    let window = life.window(&there(all)).unwrap();
    assert_looks_like(&window, &cells.translated(50, 50).unwrap());
    let home = life.translated(-dx, -dy).unwrap();
    assert_eq!(home.as_universe().unwrap().to_pattern().unwrap(), *cells);
    let offset = (!cells.is_empty()).then(|| (dx.clone(), dy.clone()));
    assert_eq!(
        life.offset_from(&home).unwrap(),
        Some(offset.unwrap_or_default())
    );
    let view = life.overview(Some(&there(part))).unwrap();
    let board = Universe::from(cells).window(part).unwrap();
    assert_eq!(view.universe.window(view.area.unwrap()).unwrap(), board);

    let (inside, mut rest) = (life.cropped(&there(part)).unwrap(), life.clone());
    let within = moved(&cells.cropped(part), dx, dy);
    assert_holds(&inside, &within);
    rest.erase(&there(part)).unwrap();
    assert_holds(&rest, &(&expected - &within));
    type Combine = fn(&mut BigUniverse, &BigUniverse) -> lifeplane::Result<()>;
    let dot = Cells::from([(0.into(), 0.into())]);
    let other = &within | &dot;
    for (combine, result) in [
        (BigUniverse::union_with as Combine, &expected | &other),
        (BigUniverse::intersect_with, &expected & &other),
        (BigUniverse::xor_with, &expected ^ &other),
        (BigUniverse::subtract, &expected - &other),
    ] {
        let mut copy = life.clone();
        combine(&mut copy, &of_cells(&other)).unwrap();
        assert_holds(&copy, &result);
    }
    for is_alive in [true, false] {
        rest.set((dx - 1, dy + 5), is_alive).unwrap();
        assert_eq!(rest.contains((dx - 1, dy + 5)), is_alive);
    }

    // With a cell at the origin too, the counts of RLE are as large as the offset.
    let mut wide = life.clone();
    wide.set((0, 0), true).unwrap();
    for (life, expected) in [(life, &expected), (&wide, &(&expected | &dot))] {
        for format in [Format::Macrocell, Format::Rle, Format::Life106] {
            let text = life.to_text(format).unwrap();
            let copy = Loader::new().read_big(text.as_bytes()).unwrap().universe;
            assert_holds(&copy, expected);
            let is_same = (copy.rule(), copy.generation()) == (life.rule(), life.generation());
            assert!(is_same || format == Format::Life106, "{text}");
        }
    }
    for format in [Format::PlainRle, Format::Plaintext, Format::Json] {
        assert_eq!(life.to_text(format).unwrap(), home.to_text(format).unwrap());
    }
}

#[test]
fn a_moved_pattern_evolves_as_it_does_at_the_origin() {
    let property: fn(_, _, _, _, _, _) = property;
    let random = Gen::from_size_and_seed(60, 23);
    QuickCheck::new().rng(random).tests(40).quickcheck(property);
}
