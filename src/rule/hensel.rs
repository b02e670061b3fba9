//! Alan Hensel's letters for the ways to arrange a number of neighbours.

use super::Neighbours;

/// One arrangement for each letter of the counts 0 to 4, clockwise from north, which is bit 0.
/// The counts 5 to 8 take the complements of 3 to 0.
const ARRANGEMENTS: [&[(char, u8)]; 5] = [
    &[],
    &[('c', 0b10), ('e', 0b1)],
    &[
        ('a', 0b11),
        ('c', 0b1010),
        ('e', 0b101),
        ('i', 0b1_0001),
        ('k', 0b1001),
        ('n', 0b10_0010),
    ],
    &[
        ('a', 0b111),
        ('c', 0b10_1010),
        ('e', 0b1_0101),
        ('i', 0b1110),
        ('j', 0b1101),
        ('k', 0b10_0101),
        ('n', 0b1011),
        ('q', 0b10_0011),
        ('r', 0b1_0011),
        ('y', 0b10_1001),
    ],
    &[
        ('a', 0b1111),
        ('c', 0b1010_1010),
        ('e', 0b101_0101),
        ('i', 0b1_1011),
        ('j', 0b11_0101),
        ('k', 0b10_1101),
        ('n', 0b10_1110),
        ('q', 0b10_0111),
        ('r', 0b1_0111),
        ('t', 0b11_1001),
        ('w', 0b11_0110),
        ('y', 0b10_1011),
        ('z', 0b11_0011),
    ],
];

/// The same for the counts 0 to 3 of a hexagonal rule, whose letters are a chemist's: ortho, meta and para.
const HEXAGONAL: [&[(char, u8)]; 4] = [
    &[],
    &[],
    &[('o', 0b11), ('m', 0b101), ('p', 0b1001)],
    &[('o', 0b111), ('m', 0b1011), ('p', 0b1_0101)],
];

/// The letters of a count in their usual order, each with the neighbourhoods that it covers.
pub(super) fn letters(
    count: u32,
    neighbours: Neighbours,
) -> impl Iterator<Item = (char, Vec<u16>)> {
    let ring = neighbours.clockwise();
    let (size, count) = (ring.len(), count as usize);
    let fewer = count.min(size - count);
    let (arrangements, turn) = match neighbours {
        Neighbours::Moore => (ARRANGEMENTS[fewer], 2),
        Neighbours::Hexagonal => (HEXAGONAL[fewer], 1),
        Neighbours::VonNeumann => (&[][..], 1),
    };
    arrangements.iter().map(move |&(letter, cells)| {
        let cells = if count > fewer { !cells } else { cells };
        (letter, images(cells.into(), ring, turn, true).collect())
    })
}

/// The neighbourhoods that some cells of a ring make after each turn by a multiple of `turn` places,
/// and perhaps after a reflection through its first place.
pub(super) fn images(
    cells: u16,
    ring: &[u16],
    turn: usize,
    reflects: bool,
) -> impl Iterator<Item = u16> {
    let size = ring.len();
    let directions = [1, size - 1].into_iter().take(1 + usize::from(reflects));
    directions.flat_map(move |direction| {
        (0..size).step_by(turn).map(move |start| {
            let image =
                |place: usize| (cells >> place & 1) << ring[(start + direction * place) % size];
            (0..size).map(image).sum()
        })
    })
}
