//! Who can take part in a race.

#[derive(Clone, Copy, PartialEq)]
pub enum Contestant {
    /// `lifeplane run` with these options.
    Ours(&'static [&'static str]),
    /// `lifeplane run` as it was at the commit of this number in `--against`.
    Earlier(usize),
    /// `Universe::step` once for each generation, in this process.
    OurSteps,
    /// `lifeplane run` for no generation, timed from outside: start-up and exit count too.
    OurLoad,
    /// One of bgolly's algorithms, in a single step.
    Golly(&'static str),
    /// QuickLife, a generation at a time.
    GollySteps,
    /// The time at which one of bgolly's algorithms is ready to step.
    GollyLoad(&'static str),
    Lifelib(&'static str),
    GolEngines {
        engine: &'static str,
        workers: u32,
    },
}
