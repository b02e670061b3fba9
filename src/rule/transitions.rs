//! A rule as a set of *transitions*: the arrangements of neighbours that leave a cell alive.

use std::ops::{BitAnd, BitOr, Sub};
use std::sync::LazyLock;

use sha2::{Digest, Sha256};

use super::refusal::unsupported;
use super::{CENTRE, Neighbours, Notation, Rule, hensel};
use crate::error::{Error, ErrorKind, Result};

/// The neighbourhoods that an isotropic rule cannot tell apart, and their name, such as `B3a`.
struct Transition {
    name: String,
    cases: Vec<u16>,
}

/// All 102, in the order in which a rule is spelt.
static TRANSITIONS: LazyLock<Vec<Transition>> = LazyLock::new(|| {
    let mut all = Vec::new();
    for (kind, centre) in [('B', 0), ('S', CENTRE)] {
        let mut add = |name: String, cases: &[u16]| {
            let cases = cases.iter().map(|cells| cells | centre).collect();
            all.push(Transition { name, cases });
        };
        add(format!("{kind}0"), &[0]);
        for count in 1..8 {
            for (letter, cases) in hensel::letters(count, Neighbours::Moore) {
                add(format!("{kind}{count}{letter}"), &cases);
            }
        }
        add(format!("{kind}8"), &[Neighbours::Moore.mask()]);
    }
    all
});

impl Rule {
    /// The transitions of an isotropic rule in Hensel's notation, from `B0` to `S8`.
    ///
    /// Each parses as a rule, so `|` adds one and `-` takes one away. Those and `&` work on any two
    /// rules, and keep the finite grid of the left one.
    ///
    /// ```
    /// use lifeplane::Rule;
    ///
    /// let rule = (Rule::LIFE | "B6n".parse()?) - "S2-a3".parse()?;
    /// assert_eq!(rule.to_string(), "B36n/S2a");
    /// assert_eq!(rule.transitions()?[9..], ["B3y", "B6n", "S2a"]);
    /// # Ok::<(), lifeplane::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the rule is not the same in all eight orientations, as a hexagonal one is not.
    pub fn transitions(&self) -> Result<Vec<&'static str>> {
        self.require_isotropy()?;
        let own = TRANSITIONS.iter().filter(|one| self.has(one));
        Ok(own.map(|one| one.name.as_str()).collect())
    }

    /// Whether `other` has every birth and every survival of this rule. A finite grid is not taken
    /// into account.
    pub fn is_subset(&self, other: &Self) -> bool {
        (self.table.iter().zip(other.table)).all(|(own, theirs)| own & !theirs == 0)
    }

    /// A rule with the transitions of `min`, and with even odds each other one of `max`. It has the
    /// finite grid of `min`. The same arguments give the same rule in every release.
    ///
    /// # Errors
    /// If either is not isotropic, or `min` has a transition that `max` lacks.
    pub fn random_between(min: &Self, max: &Self, seed: u64) -> Result<Self> {
        min.require_isotropy()?;
        max.require_isotropy()?;
        if let Some(one) = TRANSITIONS.iter().find(|one| min.has(one) && !max.has(one)) {
            let name = &one.name;
            let message = format!("no rule lies from {min} to {max}: only the first has {name}");
            return Err(Error::new(ErrorKind::InvalidInput, message));
        }
        let bits = Sha256::digest(seed.to_le_bytes());
        let drawn = Self::from_transitions(|index, one| {
            min.has(one) || (max.has(one) && bits[index / 8] >> (index % 8) & 1 == 1)
        });
        Ok(Self {
            grid: min.grid,
            ..drawn
        })
    }

    /// The least and the greatest isotropic rule that do what this one does to the neighbourhoods
    /// that occur. This one must be isotropic.
    pub(crate) fn range(&self, occurs: &[bool; 512]) -> (Self, Self) {
        let matters = |one: &Transition| one.cases.iter().any(|&cells| occurs[usize::from(cells)]);
        (
            Self::from_transitions(|_, one| self.has(one) && matters(one)),
            Self::from_transitions(|_, one| self.has(one) || !matters(one)),
        )
    }

    pub(crate) fn require_isotropy(&self) -> Result<()> {
        let is_whole = |one: &Transition| {
            (one.cases.iter()).all(|&cells| self.next_state(cells) == self.has(one))
        };
        match TRANSITIONS.iter().all(is_whole) {
            true => Ok(()),
            false => Err(unsupported(format!(
                "{self} is not isotropic on the square grid, so Hensel's letters cannot spell it"
            ))),
        }
    }

    fn has(&self, transition: &Transition) -> bool {
        self.next_state(transition.cases[0])
    }

    fn from_transitions(is_chosen: impl Fn(usize, &Transition) -> bool) -> Self {
        let mut lives = [false; 512];
        for (index, one) in TRANSITIONS.iter().enumerate() {
            if is_chosen(index, one) {
                (one.cases.iter()).for_each(|&cells| lives[usize::from(cells)] = true);
            }
        }
        Self::from_fn(Notation::Counts(Neighbours::Moore), |cells| {
            lives[usize::from(cells)]
        })
    }

    fn combined(self, other: Self, operation: fn(bool, bool) -> bool) -> Self {
        let lives = |cells| operation(self.next_state(cells), other.next_state(cells));
        let rule = match (self.notation, other.notation) {
            (notation @ Notation::Counts(own), Notation::Counts(theirs)) if own == theirs => {
                Self::from_fn(notation, lives)
            }
            _ => Self::from_table(lives),
        };
        Self {
            grid: self.grid,
            ..rule
        }
    }
}

impl BitOr for Rule {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.combined(other, |own, theirs| own || theirs)
    }
}

impl BitAnd for Rule {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        self.combined(other, |own, theirs| own && theirs)
    }
}

impl Sub for Rule {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.combined(other, |own, theirs| own && !theirs)
    }
}
