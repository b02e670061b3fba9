//! The names by which people know rules.

/// Names in lower case, with nothing but their letters and digits.
const NAMES: &[(&str, &str)] = &[
    ("2x2", "b36/s125"),
    ("34life", "b34/s34"),
    ("amoeba", "b357/s1358"),
    ("anneal", "b4678/s35678"),
    ("antilife", "b0123478/s01234678"),
    ("assimilation", "b345/s4567"),
    ("coagulations", "b378/s235678"),
    ("conway", "b3/s23"),
    ("conwaylife", "b3/s23"),
    ("conwaysgameoflife", "b3/s23"),
    ("conwayslife", "b3/s23"),
    ("coral", "b3/s45678"),
    ("dayandnight", "b3678/s34678"),
    ("daynight", "b3678/s34678"),
    ("diamoeba", "b35678/s5678"),
    ("dotlife", "b3/s023"),
    ("drylife", "b37/s23"),
    ("eightlife", "b3/s238"),
    ("flock", "b3/s12"),
    ("fredkin", "b1357/s02468"),
    ("gameoflife", "b3/s23"),
    ("gnarl", "b1/s1"),
    ("highlife", "b36/s23"),
    ("honeylife", "b38/s238"),
    ("inverselife", "b0123478/s34678"),
    ("justfriends", "b2-a/s12"),
    ("life", "b3/s23"),
    ("lifewithoutdeath", "b3/s012345678"),
    ("livefreeordie", "b2/s0"),
    ("longlife", "b345/s5"),
    ("maze", "b3/s12345"),
    ("mazectric", "b3/s1234"),
    ("morley", "b368/s245"),
    ("move", "b368/s245"),
    ("pedestrianlife", "b38/s23"),
    ("pseudolife", "b357/s238"),
    ("replicator", "b1357/s1357"),
    ("seeds", "b2/s"),
    ("serviettes", "b234/s"),
    ("stains", "b3678/s235678"),
    ("tlife", "b3/s2-i34q"),
    ("vote", "b5678/s45678"),
    ("walledcities", "b45678/s2345"),
];

/// The counts of the rule that has this lower-case name.
pub(super) fn counts_of(name: &str) -> Option<&'static str> {
    let name = name.replace(['&', '-', '_', '\'', '’'], "");
    let found = NAMES.iter().find(|(known, _)| *known == name);
    found.map(|(_, counts)| *counts)
}
