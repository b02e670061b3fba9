//! Two-state rules of range 1, and the finite grids that they may name.

mod counts;
mod edges;
pub(crate) mod file;
mod grid;
mod hensel;
mod map;
mod names;
mod orientation;
mod parse;
mod ranged;
mod refusal;
mod states;
mod table;
mod transitions;
mod tree;

use std::fmt;
use std::hash::{Hash, Hasher};

use crate::error::Result;
pub use edges::Edges;
pub(crate) use edges::Surface;
pub use grid::Grid;
pub(crate) use orientation::Orientation;
pub(crate) use refusal::two_states_only;
pub(crate) use states::States;

/// What decides the next state of a cell, and the finite grid that it runs on, if any.
///
/// A rule is parsed from any usual spelling, and prints in Golly's canonical form. Two rules are
/// equal when they do the same, however they were spelt.
///
/// | Kind | Examples |
/// |---|---|
/// | Birth and survival counts | `B36/S23`, `b36s23`, `23/36` |
/// | Von Neumann or hexagonal neighbours | `B2/S013V`, `B2/S34H` |
/// | Hensel's isotropic letters | `B2-a/S12` |
/// | Hexagonal letters | `B2o/S2m34H` |
/// | Larger than Life, at range 1 | `R1,C0,M0,S2..3,B3..3,NM`, `R1,C2,S2-3,B3,N+`, `1,3,3,3,4` |
/// | Wolfram's rules | `W30` |
/// | Any table | `MAPAAD//w`, or the text of a two-state `.rule` file of Golly's |
/// | Names | `Life`, `HighLife`, `Day & Night`, `Seeds` |
/// | A finite plane, torus, strip or tube | `B3/S23:P30,20`, `Life:T30+5,20`, `Life:T0,20` |
/// | A Klein bottle, cross-surface or sphere | `Life:K30*,20`, `Life:C30,20`, `Life:S30` |
///
/// ```
/// use lifeplane::Rule;
///
/// let rule: Rule = "highlife".parse()?;
/// assert_eq!(rule.to_string(), "B36/S23");
/// assert_eq!("23/3".parse::<Rule>()?, Rule::LIFE);
/// # Ok::<(), lifeplane::Error>(())
/// ```
///
/// # Birth on 0
///
/// Such a rule brings the whole plane to life. As in Golly, the cells that are held, counted and saved
/// are then those that differ from the background. If a cell with all its neighbours alive survives,
/// the background is alive in every generation. If not, it *alternates*: it is alive in the odd ones.
#[derive(Clone, Copy)]
pub struct Rule {
    table: [u64; 8],
    notation: Notation,
    grid: Option<Grid>,
}

/// How a rule prints. As in Golly, a MAP rule stays one even where counts could say the same.
#[derive(Clone, Copy)]
enum Notation {
    Counts(Neighbours),
    Map(Neighbours),
    Wolfram(u8),
}

/// The cells around the centre that a rule looks at.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Neighbours {
    Moore,
    Hexagonal,
    VonNeumann,
}

impl Neighbours {
    /// Their bits in a neighbourhood.
    const fn mask(self) -> u16 {
        match self {
            Self::Moore => 0b111_101_111,
            Self::Hexagonal => 0b110_101_011,
            Self::VonNeumann => 0b010_101_010,
        }
    }

    /// The same one by one, from north.
    pub const fn clockwise(self) -> &'static [u16] {
        match self {
            Self::Moore => &[7, 6, 3, 0, 1, 2, 5, 8],
            Self::Hexagonal => &[7, 3, 0, 1, 5, 8],
            Self::VonNeumann => &[7, 3, 1, 5],
        }
    }
}

/// The bit of a neighbourhood that is the cell itself.
pub(crate) const CENTRE: u16 = 1 << 4;

impl Rule {
    /// Conway's Game of Life, B3/S23.
    pub const LIFE: Self = Self::from_counts(1 << 3, 1 << 2 | 1 << 3, Neighbours::Moore);

    /// Bit n of `birth` or `survival` stands for n live neighbours.
    const fn from_counts(birth: u16, survival: u16, neighbours: Neighbours) -> Self {
        let mut table = [0; 8];
        let mut cells: u16 = 0;
        while cells < 512 {
            let counts = if cells & CENTRE == 0 { birth } else { survival };
            let alive = counts >> (cells & neighbours.mask()).count_ones() & 1;
            table[cells as usize / 64] |= (alive as u64) << (cells % 64);
            cells += 1;
        }
        Self {
            table,
            notation: Notation::Counts(neighbours),
            grid: None,
        }
    }

    fn from_fn(notation: Notation, next_state: impl Fn(u16) -> bool) -> Self {
        let mut table = [0; 8];
        for cells in 0..512 {
            table[usize::from(cells / 64)] |= u64::from(next_state(cells)) << (cells % 64);
        }
        Self {
            table,
            notation,
            grid: None,
        }
    }

    /// The rule of any table, in the notation that spells it most briefly.
    pub(crate) fn from_table(next_state: impl Fn(u16) -> bool) -> Self {
        let rule = Self::from_fn(Notation::Map(Neighbours::Moore), next_state);
        let all = [
            Neighbours::Moore,
            Neighbours::VonNeumann,
            Neighbours::Hexagonal,
        ];
        let notations = all
            .map(Notation::Counts)
            .into_iter()
            .chain(all.map(Notation::Map));
        let exact = (notations.map(|notation| Self { notation, ..rule })).filter(|spelt| {
            spelt
                .to_string()
                .parse::<Self>()
                .is_ok_and(|read| read == rule)
        });
        let length = |spelt: &Self| {
            (
                matches!(spelt.notation, Notation::Map(_)),
                spelt.to_string().len(),
            )
        };
        exact.min_by_key(length).unwrap_or(rule)
    }

    /// Whether the centre of a 3×3 neighbourhood is alive in the next generation.
    ///
    /// The low nine bits of `neighbourhood` are, from high to low: NW N NE W centre E SW S SE.
    pub const fn next_state(&self, neighbourhood: u16) -> bool {
        self.table[neighbourhood as usize / 64 % 8] >> (neighbourhood % 64) & 1 == 1
    }

    /// Whether the background is alive in odd generations and dead in even ones.
    pub(crate) fn alternates(&self) -> bool {
        self.next_state(0) && !self.next_state(511)
    }

    /// The neighbourhood of a cell that is far from any pattern: all alive, or all dead.
    pub(crate) fn background(&self, generation: u128) -> u16 {
        let is_alive = self.next_state(0) && (self.next_state(511) || generation % 2 == 1);
        if is_alive { 511 } else { 0 }
    }

    /// What a generation does to the cells that differ from the background. It has no birth on 0.
    pub(crate) fn as_stored(&self, generation: u128) -> Self {
        if !self.next_state(0) {
            return *self;
        }
        let before = self.background(generation);
        let stored = |cells| self.next_state(cells ^ before) != self.next_state(before);
        Self {
            grid: self.grid,
            ..Self::from_fn(self.notation, stored)
        }
    }

    /// Fails if the rule [alternates](Self::alternates), for a `task` that cannot follow that.
    pub(crate) fn refuse_alternation(&self, task: &str) -> Result<()> {
        if !self.alternates() {
            return Ok(());
        }
        Err(refusal::unsupported(format!(
            "under {self} the background is alive in every other generation, {task}"
        )))
    }

    /// Whether it prints as `B2o/S2m34H` does.
    pub(crate) fn has_hexagonal_letters(&self) -> bool {
        matches!(self.notation, Notation::Counts(Neighbours::Hexagonal))
            && counts::spell(self, Neighbours::Hexagonal).contains(['o', 'm', 'p'])
    }

    /// Whether it prints as a MAP rule on the square grid, and tells north from south.
    pub(crate) fn is_map_without_vertical_symmetry(&self) -> bool {
        let flipped = |cells: u16| (cells & 0o7) << 6 | cells & 0o70 | cells >> 6;
        matches!(
            self.notation,
            Notation::Map(Neighbours::Moore | Neighbours::VonNeumann)
        ) && (0..512).any(|cells| self.next_state(cells) != self.next_state(flipped(cells)))
    }

    /// The same rule, which prints as a MAP rule.
    pub(crate) fn as_map(&self) -> Self {
        let notation = match self.notation {
            Notation::Counts(neighbours) | Notation::Map(neighbours) => Notation::Map(neighbours),
            Notation::Wolfram(_) => Notation::Map(Neighbours::Moore),
        };
        Self { notation, ..*self }
    }

    /// How it is spelt with the states of LifeHistory.
    pub(crate) fn history_name(&self) -> String {
        let plain = self.without_grid();
        let table = match self.notation {
            _ if plain == Self::LIFE => "Life".to_owned(),
            Notation::Counts(_) => plain.to_string(),
            // A hexagonal table has another order under these states.
            _ => map::spell(self, Neighbours::Moore),
        };
        let grid = self.grid.map(|grid| format!(":{grid}"));
        format!("{table}History{}", grid.unwrap_or_default())
    }

    /// The finite grid that the rule names, or `None` on the plane without borders.
    pub const fn grid(&self) -> Option<Grid> {
        self.grid
    }

    /// The same rule on a finite grid.
    #[must_use]
    pub const fn with_grid(mut self, grid: Grid) -> Self {
        self.grid = Some(grid);
        self
    }

    /// The same rule on the plane without borders.
    #[must_use]
    pub const fn without_grid(mut self) -> Self {
        self.grid = None;
        self
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self::LIFE
    }
}

impl PartialEq for Rule {
    fn eq(&self, other: &Self) -> bool {
        self.table == other.table && self.grid == other.grid
    }
}

impl Eq for Rule {}

impl Hash for Rule {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.table, self.grid).hash(state);
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let table = match self.notation {
            Notation::Counts(neighbours) => counts::spell(self, neighbours),
            Notation::Map(neighbours) => map::spell(self, neighbours),
            Notation::Wolfram(number) => format!("W{number}"),
        };
        match self.grid {
            Some(grid) => f.pad(&format!("{table}:{grid}")),
            None => f.pad(&table),
        }
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rule({self})")
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Rule {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Rule {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        text.parse().map_err(serde::de::Error::custom)
    }
}
