//! Named classics of Life, each with the top-left corner of its bounds at (0, 0).
//!
//! ```
//! use lifeplane::patterns;
//!
//! assert_eq!(patterns::by_name("gosper-gun"), Some(patterns::gosper_gun()));
//! assert_eq!(patterns::by_name("Gosper_gun"), Some(patterns::gosper_gun()));
//! assert!(patterns::names().any(|name| name == "r-pentomino"));
//! ```

use super::names::{COMMON_NAMES, SHORTER_NAMES};
use super::{Pattern, apgcode};

/// The names of the classics, such as `gosper-gun`. Later releases may add more.
pub fn names() -> impl ExactSizeIterator<Item = &'static str> + Clone {
    CLASSICS.iter().map(|classic| classic.name)
}

/// The classic of that name, which is its function's, or the object of any
/// [common name](crate::analysis::common_name), such as `long boat`. The name may be in any letter
/// case, and have `-`, `_`, a space or nothing between the words.
pub fn by_name(name: &str) -> Option<Pattern> {
    fn letters(name: &str) -> impl Iterator<Item = char> {
        let kept = name.chars().filter(|letter| !"-_ ".contains(*letter));
        kept.map(|letter| letter.to_ascii_lowercase())
    }
    let is_meant = |known: &str| letters(known).eq(letters(name));
    if let Some(classic) = CLASSICS.iter().find(|classic| is_meant(classic.name)) {
        return Some((classic.build)());
    } else if let Some((_, shorter)) = SHORTER_NAMES.iter().find(|entry| is_meant(entry.0)) {
        return by_name(shorter);
    }
    let (code, _) = COMMON_NAMES.iter().find(|entry| is_meant(entry.1))?;
    let mut cells = Pattern::new();
    let add = |cell| {
        cells.insert(cell);
        Ok(())
    };
    apgcode::decode(code.split_once('_')?.1, add).ok()?;
    Some(cells)
}

struct Classic {
    name: &'static str,
    build: fn() -> Pattern,
}

fn from_picture(rows: &[&str]) -> Pattern {
    let cells = (0..).zip(rows).flat_map(|(y, row)| {
        let live = row.match_indices('O');
        live.map(move |(x, _)| (x as i64, y))
    });
    cells.collect()
}

/// Gives each picture a function, which shows the picture in its documentation, and a name.
macro_rules! classics {
    ($($(#[$doc:meta])* $function:ident $name:literal [$($row:literal)+])+) => {
        $(
            $(#[$doc])*
            #[doc = concat!("\n```text\n", $($row, "\n",)+ "```")]
            pub fn $function() -> Pattern {
                from_picture(&[$($row),+])
            }
        )+

        const CLASSICS: &[Classic] = &[$(Classic { name: $name, build: $function }),+];
    };
}

classics! {
    /// The commonest still life.
    block "block" [
        "OO"
        "OO"
    ]

    /// The second commonest still life.
    beehive "beehive" [
        ".OO."
        "O..O"
        ".OO."
    ]

    /// A still life of seven cells.
    loaf "loaf" [
        ".OO."
        "O..O"
        ".O.O"
        "..O."
    ]

    /// The only still life of five cells.
    boat "boat" [
        "OO."
        "O.O"
        ".O."
    ]

    /// A still life of four cells.
    tub "tub" [
        ".O."
        "O.O"
        ".O."
    ]

    /// The fishhook, a still life that swallows gliders from the upper left, as Bill Gosper found
    /// in 1971.
    eater "eater" [
        "OO.."
        "O.O."
        "..O."
        "..OO"
    ]

    /// The smallest oscillator, of period 2. John Conway, 1970.
    blinker "blinker" [
        "OOO"
    ]

    /// An oscillator of period 2. Simon Norton, 1970.
    toad "toad" [
        ".OOO"
        "OOO."
    ]

    /// An oscillator of period 2. John Conway, 1970.
    beacon "beacon" [
        "OO.."
        "O..."
        "...O"
        "..OO"
    ]

    /// An oscillator of period 3. John Conway.
    pulsar "pulsar" [
        "..OOO...OOO.."
        "............."
        "O....O.O....O"
        "O....O.O....O"
        "O....O.O....O"
        "..OOO...OOO.."
        "............."
        "..OOO...OOO.."
        "O....O.O....O"
        "O....O.O....O"
        "O....O.O....O"
        "............."
        "..OOO...OOO.."
    ]

    /// An oscillator of period 15. John Conway, 1970.
    pentadecathlon "pentadecathlon" [
        "..O....O.."
        "OO.OOOO.OO"
        "..O....O.."
    ]

    /// An oscillator of period 30. Bill Gosper, 1970.
    queen_bee_shuttle "queen-bee-shuttle" [
        ".........O............"
        ".......O.O............"
        "......O.O............."
        "OO...O..O............."
        "OO....O.O............."
        ".......O.O........OO.."
        ".........O........O.O."
        "....................O."
        "....................OO"
    ]

    /// The smallest spaceship: one cell right and one down in 4 generations. Richard Guy, 1970.
    glider "glider" [
        ".O."
        "..O"
        "OOO"
    ]

    /// The lightweight spaceship: two cells left in 4 generations. John Conway, 1970.
    lwss "lwss" [
        ".O..O"
        "O...."
        "O...O"
        "OOOO."
    ]

    /// The middleweight spaceship: two cells left in 4 generations. John Conway, 1970.
    mwss "mwss" [
        "...O.."
        ".O...O"
        "O....."
        "O....O"
        "OOOOO."
    ]

    /// The heavyweight spaceship: two cells left in 4 generations. John Conway, 1970.
    hwss "hwss" [
        "...OO.."
        ".O....O"
        "O......"
        "O.....O"
        "OOOOOO."
    ]

    /// A spaceship: one cell left in 7 generations. Josh Ball, 2013.
    loafer "loafer" [
        ".OO..O.OO"
        "O..O..OO."
        ".O.O....."
        "..O......"
        "........O"
        "......OOO"
        ".....O..."
        "......O.."
        ".......OO"
    ]

    /// A spaceship: one cell up in 10 generations. zdr, 2016.
    copperhead "copperhead" [
        ".OOOO."
        "......"
        ".O..O."
        "O.OO.O"
        "O....O"
        "......"
        "O....O"
        "OO..OO"
        "OOOOOO"
        ".O..O."
        "..OO.."
        "..OO.."
    ]

    /// The first gun: a glider to the lower right every 30 generations. Bill Gosper, 1970.
    gosper_gun "gosper-gun" [
        "........................O..........."
        "......................O.O..........."
        "............OO......OO............OO"
        "...........O...O....OO............OO"
        "OO........O.....O...OO.............."
        "OO........O...O.OO....O.O..........."
        "..........O.....O.......O..........."
        "...........O...O...................."
        "............OO......................"
    ]

    /// A gun of 36 cells: a glider every 120 generations. Michael Simkin, 2015.
    simkin_gun "simkin-gun" [
        "OO.....OO........................"
        "OO.....OO........................"
        "................................."
        "....OO..........................."
        "....OO..........................."
        "................................."
        "................................."
        "................................."
        "................................."
        "......................OO.OO......"
        ".....................O.....O....."
        ".....................O......O..OO"
        ".....................OOO...O...OO"
        "..........................O......"
        "................................."
        "................................."
        "................................."
        "....................OO..........."
        "....................O............"
        ".....................OOO........."
        ".......................O........."
    ]

    /// Two ships escort a B-heptomino upwards at half the speed of light, trailing debris. Bill
    /// Gosper.
    puffer_train "puffer-train" [
        ".OOO...........OOO"
        "O..O..........O..O"
        "...O....OOO......O"
        "...O....O..O.....O"
        "..O....O........O."
    ]

    /// Five cells that settle at generation 1,103 as 116.
    r_pentomino "r-pentomino" [
        ".OO"
        "OO."
        ".O."
    ]

    /// Seven cells that settle at generation 148.
    b_heptomino "b-heptomino" [
        "O.OO"
        "OOO."
        ".O.."
    ]

    /// Seven cells that settle at generation 173.
    pi_heptomino "pi-heptomino" [
        "OOO"
        "O.O"
        "O.O"
    ]

    /// Six cells that settle at generation 243.
    thunderbird "thunderbird" [
        "OOO"
        "..."
        ".O."
        ".O."
        ".O."
    ]

    /// Seven cells that vanish at generation 130.
    diehard "diehard" [
        "......O."
        "OO......"
        ".O...OOO"
    ]

    /// Seven cells that settle at generation 5,206 as 633. Charles Corderman.
    acorn "acorn" [
        ".O....."
        "...O..."
        "OO..OOO"
    ]

    /// Nine cells that settle at generation 17,331. Andrew Trevorrow, 1986.
    rabbits "rabbits" [
        "O...OOO"
        "OOO..O."
        ".O....."
    ]

    /// Thirteen cells that settle at generation 29,055: David Bell's predecessor of Andrzej
    /// Okrasinski's Lidka, 2005.
    lidka "lidka" [
        ".O......."
        "O.O......"
        ".O......."
        "........."
        "........."
        "........."
        "........."
        "........."
        "........."
        "........."
        "........O"
        "......O.O"
        ".....OO.O"
        "........."
        "....OOO.."
    ]
}
