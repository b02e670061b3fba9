//! What is run: the inputs, their generations, and the populations that bgolly gives.

use std::fmt::{self, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use lifeplane::{Board, Rect, patterns};

use crate::install::Peers;
use crate::process::output;
use crate::roster::Contestant::{self, GolEngines, Golly, Lifelib};
use crate::table::{Entry, text};
use crate::{Bench, Result};
use Input::{Collection, Gun, Machine, Soup};
use Kind::{Chaotic, Regular};

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Chaotic,
    Regular,
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Chaotic => "chaotic",
            Regular => "regular",
        })
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Input {
    /// A file in Golly's `Patterns` folder.
    Collection(&'static str),
    /// A file in the folder that `--machines` names.
    Machine(&'static str),
    /// A half-full square of this side, from seed 1.
    Soup(u64),
    Gun,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Workload {
    pub kind: Kind,
    input: Input,
    pub rule: &'static str,
    pub generations: u64,
    pub population: u128,
    /// The peer that usually wins. It sets the first limit in the heats, and is always in the final.
    pub favourite: Contestant,
}

const LIFE: &str = "B3/S23";
const TILE44: Contestant = Lifelib("tile44");
const GOL_SERIAL: Contestant = GolEngines {
    engine: "hashlife-st",
    workers: 1,
};
const GOL_PARALLEL: Contestant = GolEngines {
    engine: "hashlife",
    workers: 2,
};
const STREAM_SERIAL: Contestant = GolEngines {
    engine: "streamlife-st",
    workers: 1,
};
const STREAM_PARALLEL: Contestant = GolEngines {
    engine: "streamlife",
    workers: 2,
};

pub const LARGE_SOUP: Workload = soup(4096, LIFE, 10, 735_529);

#[rustfmt::skip]
pub const SUITE: [Workload; 12] = [
    life(Chaotic, Collection("Life/Methuselahs/lidka-predecessor.rle"), 15, 1623, Lifelib("tile28")),
    soup(256, LIFE, 13, 2991),
    soup(1024, LIFE, 13, 35_351),
    LARGE_SOUP,
    life(Chaotic, Collection("Life/Puffers/line-puffer-unstable.rle"), 13, 16_114, TILE44),
    life(Regular, Gun, 40, 183_251_938_004, Golly("HashLife")),
    life(Regular, Collection("Life/Breeders/breeder.lif"), 40, 1_574_122_161_887_697_318_401, Lifelib("hash")),
    life(Regular, Collection("Life/Signal-Circuitry/Turing-Machine-3-state.rle"), 24, 36_550, Lifelib("hash")),
    life(Regular, Collection("HashLife/metapixel-galaxy.mc.gz"), 20, 6_835_194, GOL_PARALLEL),
    life(Regular, Collection("HashLife/metacatacryst.mc"), 32, 96_610_819_553, GOL_SERIAL),
    life(Regular, Collection("Life/Miscellaneous/twinprimes.rle"), 19, 2_038_905, GOL_SERIAL),
    life(Regular, Collection("HashLife/linear-propagator-p237228340.mc.gz"), 22, 290_152, Lifelib("stream")),
];

/// The long suite: great machines, most of whose cells are ships in flight.
#[rustfmt::skip]
pub const MACHINES: [Workload; 7] = [
    life(Regular, Machine("0hd-demonoid-p438852.mc.gz"), 19, 27_599, STREAM_PARALLEL),
    life(Regular, Machine("10hd-demonoid-c12700.mc.gz"), 20, 48_403, STREAM_PARALLEL),
    life(Regular, Collection("HashLife/linear-propagator-p237228340.mc.gz"), 26, 292_182, STREAM_SERIAL),
    life(Regular, Machine("camelship-p3948264.mc.gz"), 23, 274_479, GOL_PARALLEL),
    life(Regular, Machine("gemini.mc.gz"), 18, 847_143, GOL_PARALLEL),
    life(Regular, Machine("pi.mc.gz"), 30, 1_189_483, GOL_SERIAL),
    life(Regular, Machine("caterpillar.mc.gz"), 8, 11_976_812, GOL_PARALLEL),
];

/// HighLife, and five Hensel rules: one that stays active, Snowflakes, tlife, Just Friends and LeapLife.
pub const OTHER_RULES: [Workload; 6] = [
    soup(1024, "B36/S23", 10, 30_531),
    soup(1024, "B3-n4w/S234c", 10, 130_556),
    soup(1024, "B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e", 10, 42_678),
    soup(1024, "B3/S2-i34q", 10, 22_538),
    soup(1024, "B2-a/S12", 10, 34_861),
    soup(1024, "B2n3/S23-q", 10, 24_937),
];

/// A sparse torus, full grids, and birth on 0 with a steady background and with one that alternates.
pub const GRIDS: [Workload; 8] = [
    soup(256, "B3/S23:T60000,60000", 13, 2_991),
    soup(1024, "B3/S23:T1024,1024", 10, 44_318),
    soup(256, "B3/S23:T256,256", 12, 1_807),
    soup(1024, "B3/S23:P1024,1024", 10, 43_934),
    soup(1024, "B3/S23:K1024*,1024", 10, 44_399),
    soup(1024, "B0123478/S34678", 10, 134_064),
    soup(1024, "B0134/S01235", 10, 22_983),
    soup(256, "B03/S23", 10, 175_850),
];

pub const SINGLE_STEPS: Workload = soup(1024, LIFE, 10, 50_123);

pub const TENTH_OF_LARGE_SOUP: Workload = soup(1295, LIFE, 10, 77_750);

/// Soups stopped so young that hardly any part of them is at rest.
pub const YOUNG_SOUPS: [Workload; 2] = [soup(256, LIFE, 7, 6888), soup(1024, LIFE, 7, 95_243)];

const fn life(
    kind: Kind,
    input: Input,
    exponent: u32,
    population: u128,
    favourite: Contestant,
) -> Workload {
    Workload {
        kind,
        input,
        rule: LIFE,
        generations: 1 << exponent,
        population,
        favourite,
    }
}

const fn soup(side: u64, rule: &'static str, exponent: u32, population: u128) -> Workload {
    Workload {
        rule,
        ..life(Chaotic, Soup(side), exponent, population, TILE44)
    }
}

impl Workload {
    /// A file of Golly's, with a population that is still to be found.
    pub fn of_collection(path: &'static str, generations: u64) -> Self {
        Self {
            generations,
            ..life(Regular, Collection(path), 0, 0, TILE44)
        }
    }

    /// The same for a soup.
    pub fn of_soup(side: u64, generations: u64) -> Self {
        Self {
            generations,
            ..soup(side, LIFE, 0, 0)
        }
    }

    pub fn name(&self) -> String {
        match self.input {
            Collection(path) | Machine(path) => {
                let file = path.rsplit_once('/').map_or(path, |(_, file)| file);
                file.split_once('.')
                    .map_or(file, |(stem, _)| stem)
                    .to_owned()
            }
            Soup(side) if self.rule == LIFE => format!("soup:{side}:1"),
            Soup(side) => format!("soup:{side}:1 {}", self.rule),
            Gun => "gun".to_owned(),
        }
    }

    /// The generations, for a table.
    pub fn length(&self) -> Entry {
        match self.generations.is_power_of_two() {
            true => text(format_args!("2^{}", self.generations.ilog2())),
            false => text(self.generations),
        }
    }

    /// The cells of an input that is generated.
    pub fn board(&self) -> Result<Board> {
        Ok(match self.input {
            Soup(side) => Board::soup(side, side, 0.5, 1)?,
            Gun => patterns::gosper_gun().window(Rect::new(0, 0, 36, 9))?,
            Collection(path) | Machine(path) => {
                return Err(format!("{path} is not generated").into());
            }
        })
    }

    /// Whether the input can be had with the options given.
    pub fn is_at_hand(&self, bench: &Bench) -> bool {
        !matches!(self.input, Machine(name) if bench.machine(name).is_none())
    }

    /// The input as it is published, or as RLE.
    pub fn file(&self, bench: &Bench) -> Result<PathBuf> {
        match self.input {
            Collection(path) => golly_pattern(path),
            Machine(name) => Ok(bench.machine(name).ok_or("--machines is needed")?),
            Soup(_) | Gun => {
                let write = |file: &Path| Ok(fs::write(file, rle(&self.board()?, self.rule)?)?);
                cached(&bench.peers, &self.name(), "rle", write)
            }
        }
    }

    /// The input as bgolly converts it, for the peers that read only macrocell files well.
    pub fn macrocell(&self, bench: &Bench) -> Result<PathBuf> {
        plain_macrocell(&self.file(bench)?, &bench.peers)
    }
}

/// A file in Golly's `Patterns` folder.
pub fn golly_pattern(path: &str) -> Result<PathBuf> {
    let folder = env::var_os("GOLLY_PATTERNS").unwrap_or("/usr/share/golly/Patterns".into());
    let file = Path::new(&folder).join(path);
    if !file.exists() {
        let advice = "install Debian's `golly`, or set GOLLY_PATTERNS";
        return Err(format!("{} is missing: {advice}", file.display()).into());
    }
    Ok(file)
}

/// A pattern file as bgolly converts it to macrocell text.
pub fn plain_macrocell(file: &Path, peers: &Peers) -> Result<PathBuf> {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    let stem = name.split('.').next().unwrap_or_default();
    cached(peers, stem, "mc", |converted| {
        let mut convert = Command::new("bgolly");
        convert.args(["-a", "HashLife", "-m", "0", "-o"]);
        output(convert.arg(converted).arg(file)).map(drop)
    })
}

fn cached(
    peers: &Peers,
    name: &str,
    extension: &str,
    write: impl Fn(&Path) -> Result<()>,
) -> Result<PathBuf> {
    let stem = name.replace([':', ' ', '/'], "-");
    let file = peers.path(&format!("{stem}.{extension}"));
    if !file.exists() {
        let partial = peers.path(&format!("partial.{extension}"));
        write(&partial)?;
        fs::rename(partial, &file)?;
    }
    Ok(file)
}

/// Plain RLE, written here so that the peers' input does not rest on the writer under test.
fn rle(board: &Board, rule: &str) -> Result<String> {
    let mut text = format!(
        "x = {}, y = {}, rule = {rule}\n",
        board.width(),
        board.height()
    );
    let mut line_start = text.len();
    for row in board.to_rows::<bool>()? {
        for run in row.chunk_by(bool::eq) {
            if run.len() > 1 {
                write!(text, "{}", run.len())?;
            }
            text.push(if run[0] { 'o' } else { 'b' });
            if text.len() - line_start > 66 {
                text.push('\n');
                line_start = text.len();
            }
        }
        text.push('$');
    }
    text.pop();
    Ok(text + "!\n")
}
