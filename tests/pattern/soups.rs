use lifeplane::{Board, ErrorKind, Pattern};

#[test]
fn a_half_full_soup_is_splitmix64_in_reading_order() {
    // The first outputs of the reference implementation from seed 0.
    let outputs: [u64; 3] = [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4, 0x06C45D188009454F];
    for (width, height) in [(64, 3), (192, 1), (10, 19), (1, 130)] {
        let expected: Pattern = (0..width * height)
            .filter(|place| outputs[*place as usize / 64] >> (place % 64) & 1 == 1)
            .map(|place| (place % width, place / width))
            .collect();
        let soup = Pattern::soup(width as u64, height as u64, 0.5, 0).unwrap();
        assert_eq!(soup, expected);
    }
}

#[test]
fn the_population_follows_the_density_on_sets_and_boards_alike() {
    for density in [0.0, 0.001, 0.1, 0.375, 0.5, 0.9, 1.0] {
        let soup = Pattern::soup(301, 199, density, 9).unwrap();
        let mean = 301.0 * 199.0 * density;
        let deviation = (mean * (1.0 - density)).sqrt();
        assert!(
            (soup.len() as f64 - mean).abs() <= 4.0 * deviation,
            "{density}"
        );
        let board = Board::soup(301, 199, density, 9).unwrap();
        assert_eq!(board.to_pattern((0, 0)).unwrap(), soup);
    }
}

#[test]
fn senseless_and_oversized_soups_are_refused() {
    let kind = |side, density| Pattern::soup(side, side, density, 0).unwrap_err().kind();
    for density in [-0.1, 1.1, f64::NAN, f64::INFINITY] {
        assert_eq!(kind(4, density), ErrorKind::InvalidInput);
    }
    assert_eq!(kind(u64::MAX, 0.0), ErrorKind::LimitExceeded);
    assert_eq!(kind(1 << 15, 0.5), ErrorKind::LimitExceeded);
    assert!(Pattern::soup(0, u64::MAX, 0.5, 0).unwrap().is_empty());
}
