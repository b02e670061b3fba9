use std::ops::{BitAnd, BitOr, BitXor, Sub};

use lifeplane::analysis::{Finder, Match};
use lifeplane::format::{Format, Warning};
use lifeplane::{Board, Pattern, Point, Rect, Result, Rule, Symmetry, Universe};

use crate::{Pair, count, names};

#[test]
fn editing_a_universe() {
    signatures! {
        Universe::translated => fn(&Universe, i64, i64) -> Result<Universe>;
        Universe::transformed => fn(&Universe, Symmetry) -> Result<Universe>;
        Universe::normalized => fn(&Universe) -> Result<Universe>;
        Universe::canonical => fn(&Universe) -> Result<Universe>;
        Universe::digest => fn(&Universe) -> Result<[u8; 32]>;
        Universe::cropped => fn(&Universe, Rect) -> Result<Universe>;
        Universe::crop => fn(&mut Universe, Rect) -> Result<()>;
        Universe::erase => fn(&mut Universe, Rect) -> Result<()>;
        Universe::fill => fn(&mut Universe, Rect) -> Result<()>;
        Universe::union_with => fn(&mut Universe, &Universe) -> Result<()>;
        Universe::intersect_with => fn(&mut Universe, &Universe) -> Result<()>;
        Universe::xor_with => fn(&mut Universe, &Universe) -> Result<()>;
        Universe::subtract => fn(&mut Universe, &Universe) -> Result<()>;
        Universe::is_subset => fn(&Universe, &Universe) -> bool;
        Universe::is_disjoint => fn(&Universe, &Universe) -> bool;
        Universe::is_translation_of => fn(&Universe, &Universe) -> Result<bool>;
        Universe::offset_from => fn(&Universe, &Universe) -> Result<Option<(i64, i64)>>;
        Universe::advanced => fn(&Universe, u128) -> Result<Universe>;
        Universe::rewound => fn(&Universe, u128) -> Result<Universe>;
        Universe::metafied => fn(&Universe, &Universe, &Universe, (u64, u64)) -> Result<Universe>;
    }
    assert_eq!(
        count::<Result<Pattern>>(Universe::new().components(1_u8)),
        0
    );
    implements!(Universe => From<Board> + for<'a> From<&'a Board>);

    fn has_operators<A, B>()
    where
        A: BitOr<B, Output = Result<Universe>> + BitAnd<B, Output = Result<Universe>>,
        A: BitXor<B, Output = Result<Universe>> + Sub<B, Output = Result<Universe>>,
    {
    }
    has_operators::<Universe, Universe>();
    has_operators::<Universe, &Universe>();
    has_operators::<&Universe, Universe>();
    has_operators::<&Universe, &Universe>();
}

#[test]
fn searching_a_universe() {
    signatures! {
        Finder::find_in => fn(&Finder, &Universe) -> Result<Vec<Match>>;
        Finder::count_in => fn(&Finder, &Universe) -> Result<u128>;
        Finder::cells_in => fn(&Finder, &Universe) -> Result<Universe>;
        Finder::replace_in => fn(&Finder, &mut Universe, &Pattern) -> Result<u128>;
    }
    fields!(Match { displacement: Option<(i64, i64)> });
}

#[test]
fn building_from_parts() {
    signatures! {
        Pattern::advanced => fn(&Pattern, u128) -> Result<Pattern>;
        Pattern::advanced_under => fn(&Pattern, u128, &Rule) -> Result<Pattern>;
        Pattern::rewound => fn(&Pattern, u128) -> Result<Pattern>;
        Pattern::load => fn(String) -> Result<Pattern>;
        Pattern::save => fn(&Pattern, String) -> Result<Vec<Warning>>;
        Pattern::to_text => fn(&Pattern, Format) -> Result<String>;
        Pattern::parse_with_rule => fn(&str) -> Result<(Pattern, Rule)>;
        Symmetry::then => fn(Symmetry, Symmetry) -> Symmetry;
        Symmetry::apply => fn(Symmetry, Pair) -> Result<Point>;
        Rule::symmetries => fn(&Rule) -> Vec<Symmetry>;
    }
    assert_eq!(names(&[Format::PlainRle]), ["plain-rle"]);
    assert_eq!("plain-rle".parse::<Format>().unwrap(), Format::PlainRle);
}
