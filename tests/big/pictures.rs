//! Densities and plots past the limits of an ordinary universe.

use std::ops::ControlFlow;

use lifeplane::big::{BigRect, BigUint};
use lifeplane::render::{ImageFormat, Plot, Sampling, Scale, Viewport};
use lifeplane::{BigUniverse, patterns};

use crate::{SPACEFILLER, big, far, two_to};

/// It fills a diamond at half density, and its tips move at c/2.
#[test]
fn the_densities_of_the_spacefiller() {
    let filler = SPACEFILLER.parse::<BigUniverse>().unwrap();
    let later = filler.advanced(two_to(201)).unwrap();
    let area = BigRect::new(-far(200), -far(200), two_to(201), two_to(201));
    let view = later.overview(Some(&area)).unwrap();
    let viewport = Viewport::new(view.area.unwrap(), 1 << (199 - view.halvings)).unwrap();
    let mut densities = [0.0; 16];
    viewport
        .read_densities(&view.universe, &mut densities)
        .unwrap();
    let quarters = [0, 1, 1, 0, 1, 2, 2, 1, 1, 2, 2, 1, 0, 1, 1, 0];
    for (density, quarters) in densities.into_iter().zip(quarters) {
        assert!(
            (density - f64::from(quarters) / 4.0).abs() < 1e-6,
            "{densities:?}"
        );
    }
}

fn labels(mut life: BigUniverse, generations: BigUint, sampling: Sampling) -> Vec<String> {
    let scale = match sampling {
        Sampling::Logarithmic => Scale::Logarithmic,
        _ => Scale::Linear,
    };
    let go_on = |_: &BigUint| ControlFlow::Continue(());
    let plot = Plot::record_big_with(&mut life, generations, sampling, go_on).unwrap();
    let (plot, mut svg) = (
        plot.generation_scale(scale).population_scale(scale),
        Vec::new(),
    );
    plot.write(&mut svg, ImageFormat::Svg).unwrap();
    let svg = String::from_utf8(svg).unwrap();
    let texts = svg
        .split("</text>")
        .filter_map(|part| part.rsplit_once('>'));
    texts
        .map(|(_, text)| text.trim().to_owned())
        .filter(|text| !text.is_empty())
        .collect()
}

#[test]
fn plots_have_the_true_numbers_on_their_axes() {
    let mut gun = big(patterns::gosper_gun());
    let across = "0 5e36 1e37 1.5e37 2e37 2.5e37 3e37 3.5e37 4e37";
    // It adds a cell every six generations.
    let up = "0 1e36 2e36 3e36 4e36 5e36 6e36 7e36";
    let total = BigUint::from(10_u8).pow(37) * 4_u8;
    assert_eq!(
        labels(gun.clone(), total, Sampling::Every(10_u128.pow(37))).join(" "),
        format!("{across} {up} generation population")
    );

    let logarithmic = labels(big(patterns::block()), two_to(140), Sampling::Logarithmic);
    let across = "1e0 1e10 1e20 1e30 1e40";
    assert!(logarithmic.join(" ").starts_with(across), "{logarithmic:?}");
    assert!(logarithmic.contains(&"generation (log scale)".to_owned()));

    gun.set_generation(two_to(200)).unwrap();
    let late = labels(gun, 100_u8.into(), Sampling::Linear);
    assert!(
        late.contains(&format!("generations after {}", two_to(200))),
        "{late:?}"
    );
}
