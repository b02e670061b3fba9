use std::collections::BTreeMap;
use std::fmt::Display;
use std::hash::Hash;
use std::ops::Range;

use lifeplane::analysis::{
    self, Ash, Census, CensusProgress, Fate, Finder, Identity, Kind, Lifespan, Limits, Match,
    Object, Soups, Tally,
};
use lifeplane::{Pattern, Rect, Result, Rule, Symmetry, Universe, patterns};

use crate::{Observer, Plain, names};

fn list<T>(items: impl ExactSizeIterator<Item = T> + Send + Sync) -> Vec<T> {
    items.collect()
}

#[test]
fn limits() {
    signatures! {
        Limits::generations => fn(Limits) -> u64;
        Limits::period => fn(Limits) -> u64;
        Limits::population => fn(Limits) -> u64;
        Limits::with_generations => fn(Limits, u64) -> Limits;
        Limits::with_period => fn(Limits, u64) -> Limits;
        Limits::with_population => fn(Limits, u64) -> Limits;
    }
    implements!(Limits => Plain + Default);
    const OWN: Limits = Census::DEFAULT_LIMITS
        .with_generations(1)
        .with_period(2)
        .with_population(3);
    assert_eq!(const { (OWN.generations(), OWN.population()) }, (1, 3));
}

#[test]
fn identify() {
    signatures! {
        analysis::identify => fn(Pattern, Limits) -> Result<Identity>;
        analysis::identify_with => fn(&'static Universe, Limits, Observer) -> Result<Identity>;
        analysis::common_name => fn(&str, &Rule) -> Option<&'static str>;
        Identity::kind => fn(&Identity) -> Kind;
        Identity::generation => fn(&Identity) -> Option<u128>;
        Identity::period => fn(&Identity) -> Option<u64>;
        Identity::displacement => fn(&Identity) -> Option<(i64, i64)>;
        Identity::speed => fn(&Identity) -> Option<String>;
        Identity::apgcode => fn(&Identity) -> Option<&str>;
        Identity::name => fn(&Identity) -> Option<&str>;
    }
    implements!(Identity => Clone + Eq);
    implements!(Kind => Plain + Display);
    let gun = analysis::identify(patterns::gosper_gun(), Limits::default()).unwrap();
    assert_eq!(list(Identity::emits(&gun)), [("xq4_153", 1_u64)]);
    use Kind::*;
    assert_eq!(
        names(&[Dies, StillLife, Oscillator, Spaceship, Gun, Puffer, Unknown]),
        [
            "dies",
            "still life",
            "oscillator",
            "spaceship",
            "gun",
            "puffer",
            "unknown"
        ]
    );
}

#[test]
fn settle() {
    signatures! {
        analysis::settle => fn(Pattern, Limits) -> Result<Fate>;
        analysis::settle_with => fn(&'static Universe, Limits, Observer) -> Result<Fate>;
        Fate::Settles => fn(Ash) -> Fate;
        Fate::Grows => fn(Identity) -> Fate;
        Fate::Unknown => Fate;
        Fate::ash => fn(Fate) -> Option<Ash>;
        Ash::generation => fn(&Ash) -> u128;
        Ash::population => fn(&Ash) -> u128;
        Ash::objects => fn(&Ash) -> &[Object];
        Ash::counts => fn(&Ash) -> BTreeMap<&str, u64>;
        Object::apgcode => fn(&Object) -> &str;
        Object::name => fn(&Object) -> Option<&str>;
        Object::period => fn(&Object) -> u64;
        Object::displacement => fn(&Object) -> (i64, i64);
        Object::pattern => fn(&Object) -> &Pattern;
        Object::bounds => fn(&Object) -> Rect;
    }
    implements!(Fate, Ash, Object => Clone + Eq);
}

#[test]
fn find() {
    signatures! {
        Finder::new => fn(Pattern) -> Result<Finder>;
        Finder::any_phase => fn(Pattern, Limits) -> Result<Finder>;
        Finder::find => fn(&Finder, &Pattern) -> Vec<Match>;
        Finder::replace => fn(&Finder, &mut Pattern, &Pattern) -> Result<usize>;
    }
    implements!(Finder => Clone);
    implements!(Match => Plain);
    fields!(Match {
        bounds: Rect,
        phase: u64,
        symmetry: Symmetry
    });
}

#[test]
fn census() {
    signatures! {
        Census::DEFAULT_LIMITS => Limits;
        Census::new => fn(&'static str) -> Census;
        Census::with_rule => fn(&'static str, Rule, Limits) -> Result<Census>;
        Census::seed => fn(&Census) -> &str;
        Census::rule => fn(&Census) -> &Rule;
        Census::limits => fn(&Census) -> Limits;
        Census::threads => fn(&Census) -> usize;
        Census::set_threads => fn(&mut Census, usize);
        Census::soup => fn(&Census, u64) -> Pattern;
        Census::search => fn(&mut Census, Range<u64>) -> Result<()>;
        Census::search_with => fn(&mut Census, Range<u64>, Observer<CensusProgress>) -> Result<()>;
        Census::merge => fn(&mut Census, &Census) -> Result<()>;
        Census::searched => fn(&Census) -> &[Range<u64>];
        Census::soups => fn(&Census) -> u64;
        Census::get => fn(&Census, &str) -> Option<Tally>;
        Census::longest_lived => fn(&Census) -> &[Lifespan];
        Census::growing => fn(&Census) -> &Soups;
        Census::unsettled => fn(&Census) -> &Soups;
    }
    assert_eq!(
        list::<(&str, Tally)>(Census::objects(&Census::new("demo"))),
        []
    );
    implements!(Census => Clone + Eq);
    implements!(CensusProgress => Copy + Eq);
    implements!(Tally, Lifespan => Plain);
    implements!(Soups => Clone + Default + Eq + Hash);
    fields!(CensusProgress {
        done: u64,
        total: u64
    });
    fields!(Tally {
        count: u64,
        sample: u64
    });
    fields!(Lifespan {
        soup: u64,
        generations: u64
    });
    fields!(Soups { count: u64, samples: Vec<u64> });
}

#[test]
fn reasons_growth_and_statistics() {
    use analysis::{Growth, Reason, Statistics};
    signatures! {
        analysis::check_period => fn(Pattern, u64) -> Result<Identity>;
        analysis::check_period_with => fn(&'static Universe, u64, Observer) -> Result<Identity>;
        analysis::settle_or_identify => fn(Pattern, Limits, Observer) -> Result<Result<Ash, Identity>>;
        analysis::statistics => fn(Pattern, &Identity) -> Result<Statistics>;
        analysis::statistics_with => fn(Pattern, &Identity, Observer) -> Result<Statistics>;
        Identity::reason => fn(&Identity) -> Option<Reason>;
        Identity::growth => fn(&Identity) -> Option<Growth>;
        Reason::Generations => Reason;
        Reason::Period => Reason;
        Reason::Population => Reason;
        Reason::Settles => Reason;
        Reason::WrongPeriod => Reason;
        Census::symmetry => fn(&Census) -> &str;
        Census::set_symmetry => fn(&mut Census, &str) -> Result<()>;
        Census::search_own => fn(&mut Census, Range<u64>, fn(u64) -> Pattern, Observer<CensusProgress>) -> Result<()>;
    }
    implements!(Reason => Plain);
    implements!(Growth => Plain + Display);
    implements!(Statistics => Clone + PartialEq);
    fields!(Statistics {
        heat: f64,
        volatility: f64,
        rotor: u128,
        stator: u128,
        least_population: u128,
        most_population: u128,
        mod_period: u64,
        envelope: Universe
    });
    assert_eq!(
        names(&[Growth::Linear, Growth::Quadratic, Growth::Other]),
        ["linear", "quadratic", "other"]
    );
    assert_eq!(names(&[Kind::Wickstretcher]), ["wickstretcher"]);
}

#[test]
fn what_front_ends_share() {
    signatures! {
        Limits::AUTO => Limits;
        Limits::with_options => fn(Limits, Option<u64>, Option<u64>, Option<u64>) -> Limits;
        Fate::name_of => fn(&Result<Ash, Identity>) -> &'static str;
    }
}

#[test]
fn ranges_lanes_and_batches() {
    signatures! {
        Identity::rule_range => fn(&Identity) -> Result<(Rule, Rule)>;
        analysis::heading => fn((i64, i64)) -> &'static str;
        analysis::settle_all => fn(&[Universe], Limits, usize, Observer) -> Result<Vec<Result<Ash, Identity>>>;
        Census::samples => for<'a> fn(&'a Census, &str) -> &'a [u64];
        Finder::with_dead => fn(Finder, &Pattern) -> Result<Finder>;
        Finder::find_in_with => fn(&Finder, &Universe, Observer) -> Result<Vec<Match>>;
        Finder::count_in_with => fn(&Finder, &Universe, Observer) -> Result<u128>;
        Finder::cells_in_with => fn(&Finder, &Universe, Observer) -> Result<Universe>;
        Finder::replace_in_with => fn(&Finder, &mut Universe, &Pattern, Observer) -> Result<u128>;
        Universe::rewound_with => fn(&Universe, u128, Observer) -> Result<Universe>;
    }
    fields!(Match { lane: Option<i128>, timing: Option<i128> });
    implements!(Identity => std::panic::UnwindSafe + std::panic::RefUnwindSafe);
    let gun = analysis::identify(patterns::gosper_gun(), Limits::default()).unwrap();
    assert_eq!(crate::count::<(&str, (i64, i64), u64)>(gun.streams()), 1);
}
