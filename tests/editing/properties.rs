//! Random scripts of edits and runs, replayed on a universe and on a pattern.

use lifeplane::analysis::Finder;
use lifeplane::{Engine, Pattern, Point, Rect, Symmetry, Universe, patterns};
use quickcheck::{Arbitrary, Gen, QuickCheck};

use crate::views::{assert_holds, assert_looks_like};
use crate::{ENGINES, full, on, under};

/// The reference is slow, so a script ends when its pattern has grown past this.
const MOST_CELLS: usize = 4000;

struct Dice<'a>(&'a mut Gen);

impl Dice<'_> {
    /// Quickcheck favours a few extreme numbers, which this spreads.
    fn below(&mut self, limit: u64) -> u64 {
        let [a, b] = [(); 2].map(|()| u64::arbitrary(self.0));
        (a ^ b.rotate_left(17))
            .wrapping_mul(0x9E37_79B9_7F4A_7C15)
            .rotate_left(32)
            % limit
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len() as u64) as usize].clone()
    }

    /// Any small offset, or one at or beside the side of a leaf or a tile.
    fn offset(&mut self) -> i64 {
        match self.below(3) {
            0 => self.pick(&[-96, -64, -32, 0, 32, 48, 64]) + self.pick(&[-1, 0, 0, 1]),
            _ => self.below(140) as i64 - 70,
        }
    }

    fn area(&mut self, largest: u64) -> Rect {
        Rect::new(
            self.offset(),
            self.offset(),
            self.below(largest),
            self.below(largest),
        )
    }

    fn cells(&mut self) -> Pattern {
        let mut cells = Pattern::new();
        for _ in 0..self.below(6) {
            let part = match self.below(5) {
                0 => Pattern::soup(1 + self.below(70), 1 + self.below(40), 0.2, self.below(99))
                    .unwrap(),
                1 => (0..5).map(|i| (2 * i, 0)).collect(),
                _ => self.pick(&[patterns::glider, patterns::block, patterns::lwss])(),
            };
            let part = part.transformed(self.pick(&Symmetry::ALL)).unwrap();
            cells |= part.translated(self.offset(), self.offset()).unwrap();
        }
        cells
    }
}

#[derive(Clone, Debug)]
enum Action {
    Shift(i64, i64),
    Turn(Symmetry),
    Normalize,
    Crop {
        area: Rect,
        in_place: bool,
    },
    Erase(Rect),
    Fill(Rect),
    /// The operator, whether in place, and the other universe's engine and cells.
    Combine(char, bool, Engine, Pattern),
    Advance(u8),
    Replace {
        target: Pattern,
        replacement: Pattern,
    },
}

impl Arbitrary for Action {
    fn arbitrary(g: &mut Gen) -> Self {
        let mut dice = Dice(g);
        match dice.below(20) {
            0..3 => Self::Shift(dice.offset(), dice.offset()),
            3..6 => Self::Turn(dice.pick(&Symmetry::ALL)),
            6 => Self::Normalize,
            7 => Self::Crop {
                area: dice.area(200),
                in_place: dice.below(2) == 0,
            },
            8..10 => Self::Erase(dice.area(100)),
            10 => Self::Fill(dice.area(40)),
            11..16 => {
                let operator = dice.pick(&['|', '|', '|', '^', '^', '-', '&']);
                Self::Combine(
                    operator,
                    dice.below(2) == 0,
                    dice.pick(&ENGINES),
                    dice.cells(),
                )
            }
            16..18 => Self::Advance(dice.below(20) as u8),
            _ => {
                let pair = Pattern::from([(0, 0), (2, 0)]);
                let wide = Pattern::from([(0, 0), (37, 1)]);
                let target = dice.pick(&[patterns::glider(), patterns::block(), pair, wide]);
                let boat = patterns::boat()
                    .translated(dice.offset(), dice.offset())
                    .unwrap();
                Self::Replace {
                    target,
                    replacement: dice.pick(&[boat, Pattern::new()]),
                }
            }
        }
    }
}

/// Each match by the definition: its cells, and the symmetry and shift that give them.
fn matches(cells: &Pattern, target: &Pattern) -> Vec<(Pattern, Symmetry, (i64, i64))> {
    let mut firsts: Vec<Point> = cells.iter().collect();
    firsts.sort();
    let mut found: Vec<(Pattern, Symmetry, (i64, i64))> = Vec::new();
    let forms = Symmetry::ALL.map(|symmetry| (symmetry, target.transformed(symmetry).unwrap()));
    for (first, (symmetry, form)) in firsts
        .iter()
        .flat_map(|at| forms.iter().map(move |form| (at, form)))
    {
        let own = form.iter().min().unwrap();
        let (dx, dy) = (first.x - own.x, first.y - own.y);
        if form
            .iter()
            .all(|cell| cells.contains((cell.x + dx, cell.y + dy)))
        {
            let placed = form.translated(dx, dy).unwrap();
            let mut near = placed
                .iter()
                .flat_map(|at| full(Rect::from_corners(at, at).expanded(1)));
            if near.all(|cell| cells.contains(cell) == placed.contains(cell))
                && found
                    .iter()
                    .rev()
                    .take(8)
                    .all(|(earlier, ..)| *earlier != placed)
            {
                found.push((placed, *symmetry, (dx, dy)));
            }
        }
    }
    found
}

fn replace(life: &mut Universe, cells: &mut Pattern, target: &Pattern, replacement: &Pattern) {
    let (finder, expected) = (Finder::new(target).unwrap(), matches(cells, target));
    let found = finder.find_in(life).unwrap();
    assert_eq!(
        Vec::from_iter(
            found
                .iter()
                .map(|found| (Some(found.bounds), found.symmetry))
        ),
        Vec::from_iter(
            expected
                .iter()
                .map(|(cells, symmetry, _)| (cells.bounds(), *symmetry))
        )
    );
    assert_eq!(finder.find(cells), found);
    assert_eq!(finder.count_in(life).unwrap(), found.len() as u128);
    let matched: Pattern = expected.iter().flat_map(|(cells, ..)| cells).collect();
    assert!(finder.cells_in(life).unwrap().to_pattern().unwrap() == matched);

    let (mut added, mut count) = (Pattern::new(), 0);
    for (matched, symmetry, (dx, dy)) in expected {
        if matched.is_subset(cells) {
            *cells -= matched;
            added |= replacement
                .transformed(symmetry)
                .unwrap()
                .translated(dx, dy)
                .unwrap();
            count += 1;
        }
    }
    *cells |= added;
    assert_eq!(finder.replace_in(life, replacement).unwrap(), count);
}

fn combine(life: &mut Universe, operator: char, in_place: bool, other: &Universe) {
    let outcome = match (operator, in_place) {
        ('|', true) => life.union_with(other),
        ('&', true) => life.intersect_with(other),
        ('^', true) => life.xor_with(other),
        ('-', true) => life.subtract(other),
        ('|', _) => (&*life | other).map(|result| *life = result),
        ('&', _) => (&*life & other).map(|result| *life = result),
        ('^', _) => (&*life ^ other).map(|result| *life = result),
        _ => (&*life - other).map(|result| *life = result),
    };
    outcome.unwrap();
}

fn apply(action: Action, life: &mut Universe, cells: &mut Pattern) {
    match action {
        Action::Shift(dx, dy) => {
            let moved = life.translated(dx, dy).unwrap();
            let offset = if cells.is_empty() { (0, 0) } else { (dx, dy) };
            assert_eq!(moved.offset_from(life).unwrap(), Some(offset));
            (*life, *cells) = (moved, cells.translated(dx, dy).unwrap());
        }
        Action::Turn(symmetry) => {
            let turned = (
                life.transformed(symmetry).unwrap(),
                cells.transformed(symmetry).unwrap(),
            );
            assert_eq!(
                turned.0.is_translation_of(life).unwrap(),
                turned.1.is_translation_of(cells)
            );
            assert_eq!(turned.0.digest().unwrap(), life.digest().unwrap());
            assert_eq!(turned.0.canonical().unwrap(), life.canonical().unwrap());
            (*life, *cells) = turned;
        }
        Action::Normalize => {
            (*life, *cells) = (life.normalized().unwrap(), cells.normalized().unwrap())
        }
        Action::Crop { area, in_place } => {
            match in_place {
                true => life.crop(area).unwrap(),
                false => *life = life.cropped(area).unwrap(),
            }
            *cells = cells.cropped(area);
        }
        Action::Erase(area) => {
            life.erase(area).unwrap();
            cells.retain(|cell| !area.contains(cell));
        }
        Action::Fill(area) => {
            life.fill(area).unwrap();
            *cells |= full(area);
        }
        Action::Combine(operator, in_place, engine, others) => {
            // Half of the pattern's own cells are among the others, so that the two overlap.
            let others = others | Pattern::from_iter(cells.iter().filter(|cell| cell.x & 8 == 0));
            let other = on(engine, &others);
            for _ in 0..2 {
                assert_eq!(life.is_subset(&other), cells.is_subset(&others));
                assert_eq!(other.is_subset(life), others.is_subset(cells));
                assert_eq!(life.is_disjoint(&other), cells.is_disjoint(&others));
                assert_eq!(*life == other, *cells == others);
                combine(life, operator, in_place, &other);
                *cells = match operator {
                    '|' => &*cells | &others,
                    '&' => &*cells & &others,
                    '^' => &*cells ^ &others,
                    _ => &*cells - &others,
                };
                assert!(life.to_pattern().unwrap() == *cells);
            }
            if operator == '^' {
                life.xor_with(&other).unwrap();
                *cells ^= others;
            }
        }
        Action::Advance(generations) => {
            let by_pattern = cells.advanced(generations.into()).unwrap();
            match generations % 2 {
                0 => life.advance(generations.into()).unwrap(),
                _ => *life = life.advanced(generations.into()).unwrap(),
            }
            (0..generations).for_each(|_| cells.step().unwrap());
            assert!(by_pattern == *cells);
        }
        Action::Replace {
            target,
            replacement,
        } => replace(life, cells, &target, &replacement),
    }
}

fn replay(mut life: Universe, script: Vec<Action>) {
    let (rule, engine) = (*life.rule(), life.active_engine());
    life.metadata_mut().name = Some("kept".to_owned());
    let (mut cells, mut generation) = (life.to_pattern().unwrap(), life.generation());
    for action in script {
        // The edges of a finite grid are out of reach of what is in here.
        let middle = Rect::new(-150, -150, 300, 300);
        life.crop(middle).unwrap();
        cells = cells.cropped(middle);
        if let Action::Advance(generations) = action {
            generation += u128::from(generations);
        }
        apply(action, &mut life, &mut cells);
        assert_holds(&life, &cells);
        assert_eq!((*life.rule(), life.generation()), (rule, generation));
        assert_eq!(life.metadata().name.as_deref(), Some("kept"));
        assert!(life.engine() == Engine::Auto || life.active_engine() == engine);
        if cells.len() > MOST_CELLS {
            break;
        }
    }
    assert_looks_like(&life, &cells);
}

fn check(seed: u64, property: fn(Vec<Action>)) {
    let random = Gen::from_size_and_seed(30, seed);
    QuickCheck::new().rng(random).tests(60).quickcheck(property);
}

fn start() -> Pattern {
    patterns::gosper_gun().translated(-35, -3).unwrap()
        | patterns::block().translated(-1, 30).unwrap()
}

#[test]
fn on_auto() {
    check(1, |script| replay(on(Engine::Auto, &start()), script));
}

#[test]
fn on_the_set() {
    check(2, |script| replay(on(Engine::Set, &start()), script));
}

#[test]
fn on_tiles() {
    check(3, |script| replay(on(Engine::Tiles, &start()), script));
}

#[test]
fn on_hashlife() {
    check(4, |script| replay(on(Engine::HashLife, &start()), script));
}

#[test]
fn on_a_finite_grid() {
    check(5, |script| {
        let mut life = under("B3/S23:P701,700", &start());
        life.set_engine(Engine::Board).unwrap();
        replay(life, script);
    });
}

#[test]
fn metafying_places_a_tile_for_every_cell_of_the_bounds() {
    let mut random = Gen::from_size_and_seed(1, 6);
    let mut dice = Dice(&mut random);
    for _ in 0..60 {
        let mut soup = |largest: u64| {
            let cells = Pattern::soup(dice.below(largest), 1 + dice.below(9), 0.3, dice.below(99));
            cells
                .unwrap()
                .translated(dice.offset(), dice.offset())
                .unwrap()
        };
        let (cells, off, on_tile) = (soup(50), soup(12), soup(40));
        let pitch =
            [(); 2].map(|()| dice.pick(&[1, 2, 7, 32, 33, 64, 64, 256, 1 << 40, (1 << 40) + 1]));
        let pitch = [pitch[0], dice.pick(&pitch)];
        let mut expected = Pattern::new();
        for at in full(cells.bounds().unwrap_or_default()) {
            let tile = if cells.contains(at) { &on_tile } else { &off };
            expected |= tile.translated(at.x * pitch[0], at.y * pitch[1]).unwrap();
        }
        let [cells, off, on_tile] =
            [cells, off, on_tile].map(|cells| on(dice.pick(&ENGINES), &cells));
        let metafied = cells.metafied(&off, &on_tile, (pitch[0] as u64, pitch[1] as u64));
        assert!(
            metafied.unwrap().to_pattern().unwrap() == expected,
            "{cells:?} at {pitch:?}"
        );
    }
}

#[test]
fn components_are_the_groups_within_reach() {
    let mut random = Gen::from_size_and_seed(1, 7);
    let mut dice = Dice(&mut random);
    for _ in 0..60 {
        let (cells, reach) = (dice.cells(), dice.pick(&[0, 1, 1, 2, 2, 5, 70]));
        let is_near =
            |a: Point, b: Point| a.x.abs_diff(b.x).max(a.y.abs_diff(b.y)) <= u64::from(reach);
        let mut expected: Vec<Vec<Point>> = Vec::new();
        for cell in &cells {
            let near = expected.extract_if(.., |group| group.iter().any(|&at| is_near(at, cell)));
            let joined = near.flatten().chain([cell]).collect();
            expected.push(joined);
        }
        let life = on(dice.pick(&ENGINES), &cells);
        let mut found: Vec<Vec<Point>> = (life
            .components(reach)
            .map(|cells| cells.unwrap().into_iter().collect()))
        .collect();
        for groups in [&mut expected, &mut found] {
            groups.iter_mut().for_each(|group| group.sort());
            groups.sort();
        }
        assert!(found == expected, "{life:?} within {reach}");
    }
}
