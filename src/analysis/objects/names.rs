//! What people call the common objects of Life.

use crate::rule::Rule;

/// The most cells in any phase of an object with a name, the pulsar's, and the longest period.
const MAX_POPULATION: u128 = 72;
const MAX_PERIOD: u64 = 30;

const NAMES: &[(&str, &str)] = &[
    ("xs4_33", "block"),
    ("xs4_252", "tub"),
    ("xs5_253", "boat"),
    ("xs6_696", "beehive"),
    ("xs6_356", "ship"),
    ("xs6_25a4", "barge"),
    ("xs6_39c", "aircraft carrier"),
    ("xs6_bd", "snake"),
    ("xs7_2596", "loaf"),
    ("xs7_25ac", "long boat"),
    ("xs7_178c", "eater 1"),
    ("xs7_3lo", "long snake"),
    ("xs8_6996", "pond"),
    ("xs8_69ic", "mango"),
    ("xs8_35ac", "long ship"),
    ("xs8_25ak8", "long barge"),
    ("xs8_3pm", "shillelagh"),
    ("xs8_178k8", "tub with tail"),
    ("xs8_312ko", "canoe"),
    ("xs9_31ego", "integral sign"),
    ("xs9_4aar", "hat"),
    ("xs10_g8o652z01", "boat-tie"),
    ("xs12_g8o653z11", "ship-tie"),
    ("xs14_g88m952z121", "half bakery"),
    ("xs14_g88b96z123", "big S"),
    ("xs14_69bqic", "paperclip"),
    ("xs16_g88m996z1221", "bi-pond"),
    ("xp2_7", "blinker"),
    ("xp2_7e", "toad"),
    ("xp2_318c", "beacon"),
    ("xp2_2a54", "clock"),
    ("xp3_co9nas0san9oczgoldlo0oldlogz1047210127401", "pulsar"),
    ("xp8_gk2gb3z11", "figure-8"),
    ("xp15_4r4z4r4", "pentadecathlon"),
    ("xp30_32aczw8kqrqk8zzzy033", "queen bee shuttle"),
    ("xq4_153", "glider"),
    ("xq4_6frc", "lightweight spaceship"),
    ("xq4_27dee6", "middleweight spaceship"),
    ("xq4_27deee6", "heavyweight spaceship"),
    ("xq7_3nw17862z6952", "loafer"),
    ("xq10_o5995ozes88sezw33", "copperhead"),
];

/// What people call the object with this canonical apgcode, if it is a common one of Life.
///
/// ```
/// use lifeplane::{Rule, analysis};
///
/// assert_eq!(analysis::common_name("xs6_696", &Rule::LIFE), Some("beehive"));
/// ```
pub fn common_name(apgcode: &str, rule: &Rule) -> Option<&'static str> {
    let entry = NAMES.iter().find(|entry| entry.0 == apgcode)?;
    (*rule == Rule::LIFE).then_some(entry.1)
}

/// Whether an object's apgcode, which may take long to spell, is worth looking up.
pub(crate) fn may_have_name(population: u128, period: u64) -> bool {
    population <= MAX_POPULATION && period <= MAX_PERIOD
}
