//! Populations from the literature and from bgolly.

use lifeplane::{Backend, Engine, patterns};

use crate::{ALL, FAST, advanced, large_soup, soup, universe};

#[test]
fn methuselahs_end_as_published() {
    for engine in ALL {
        assert_eq!(
            advanced(&patterns::r_pentomino(), engine, 1103).population(),
            116
        );
        assert!(!advanced(&patterns::diehard(), engine, 129).is_empty());
        assert!(advanced(&patterns::diehard(), engine, 130).is_empty());
    }
    for engine in FAST {
        assert_eq!(advanced(&patterns::acorn(), engine, 5206).population(), 633);
        assert_eq!(
            advanced(&patterns::rabbits(), engine, 17331).population(),
            1744
        );
        assert_eq!(
            advanced(&patterns::lidka(), engine, 32768).population(),
            1623
        );
    }
}

#[test]
fn a_soup_ends_as_in_bgolly_on_every_back_end() {
    for &backend in Backend::ALL {
        for engine in FAST {
            let mut life = universe(&soup(256), engine);
            assert_eq!(life.set_backend(backend).is_ok(), backend.is_supported());
            life.advance(8192).unwrap();
            assert_eq!(life.population(), 2991, "{engine} on {backend}");
        }
    }
}

#[test]
fn a_large_soup_ends_as_in_bgolly_with_any_number_of_threads() {
    let runs = [
        (Engine::Tiles, 1),
        (Engine::Tiles, 2),
        (Engine::Auto, 3),
        (Engine::HashLife, 2),
        (Engine::HashLife, 4),
    ];
    let ends = runs.map(|(engine, threads)| {
        let mut life = large_soup(1024);
        life.set_engine(engine).unwrap();
        life.set_threads(threads);
        life.advance(8192).unwrap();
        life
    });
    assert_eq!(ends[0].population(), 35351);
    assert!(ends.iter().all(|end| *end == ends[0]));
}

#[test]
fn a_gun_gains_a_glider_every_thirty_generations() {
    for engine in [Engine::HashLife, Engine::Auto] {
        assert_eq!(
            advanced(&patterns::gosper_gun(), engine, 1 << 40).population(),
            183_251_938_004
        );
        for periods in [1, 1001, 33_333_333_333_333_333] {
            assert_eq!(
                advanced(&patterns::gosper_gun(), engine, 30 * periods).population(),
                36 + 5 * periods
            );
        }
    }
}

#[test]
fn equality_sees_one_cell_among_billions() {
    let far = advanced(&patterns::gosper_gun(), Engine::HashLife, 1 << 40);
    let mut other = advanced(&patterns::gosper_gun(), Engine::HashLife, (1 << 40) - 12345);
    assert_ne!(far, other);
    other.advance(12345).unwrap();
    assert_eq!(far, other);
    assert!(other.insert((1 << 30, 5)).unwrap());
    assert_ne!(far, other);
    assert!(other.remove((1 << 30, 5)).unwrap());
    assert_eq!(far, other);

    let block = patterns::block();
    for (own, theirs) in ALL
        .into_iter()
        .flat_map(|own| ALL.map(|theirs| (own, theirs)))
    {
        assert_eq!(universe(&block, own), universe(&block, theirs));
        assert_ne!(
            universe(&block, own),
            universe(&block.translated(0, 1).unwrap(), theirs)
        );
        assert_ne!(universe(&block, own), far);
    }
}
