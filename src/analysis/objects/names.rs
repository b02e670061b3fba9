//! What people call the common objects of Life.

use crate::pattern::COMMON_NAMES;
use crate::rule::Rule;

/// The most cells in any phase of an object with a name, the pulsar's, and the longest period.
const MAX_POPULATION: u128 = 72;
const MAX_PERIOD: u64 = 30;

/// What people call the object with this canonical apgcode, if it is a common one of Life.
///
/// ```
/// use lifeplane::{Rule, analysis};
///
/// assert_eq!(analysis::common_name("xs6_696", &Rule::LIFE), Some("beehive"));
/// ```
pub fn common_name(apgcode: &str, rule: &Rule) -> Option<&'static str> {
    let entry = COMMON_NAMES.iter().find(|entry| entry.0 == apgcode)?;
    (*rule == Rule::LIFE).then_some(entry.1)
}

/// Whether an object's apgcode, which may take long to spell, is worth looking up.
pub(crate) fn may_have_name(population: u128, period: u64) -> bool {
    population <= MAX_POPULATION && period <= MAX_PERIOD
}
