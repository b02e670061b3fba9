//! Alan Hensel's letters for the ways to arrange a number of neighbours.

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

/// The bit in a neighbourhood of each neighbour, clockwise from north.
const CLOCKWISE: [u16; 8] = [7, 6, 3, 0, 1, 2, 5, 8];

/// The letters of a count in alphabetical order, each with the neighbourhoods that it covers.
pub(super) fn letters(count: u32) -> impl Iterator<Item = (char, [u16; 8])> {
    let arrangements = ARRANGEMENTS[count.min(8 - count) as usize].iter();
    arrangements.map(move |&(letter, ring)| (letter, images(if count > 4 { !ring } else { ring })))
}

/// The rotations and reflections of a ring of neighbours, as neighbourhoods.
fn images(ring: u8) -> [u16; 8] {
    let mirrored = ring.reverse_bits().rotate_left(1);
    std::array::from_fn(|i| {
        let image = [ring, mirrored][i / 4].rotate_left(2 * i as u32);
        (0..8).fold(0, |cells, n| {
            cells | u16::from(image >> n & 1) << CLOCKWISE[n]
        })
    })
}
