use lifeplane::render::{ImageFormat, Plot, Sampling, Scale};
use lifeplane::{ErrorKind, Universe, patterns};

use crate::decode;

fn encoded(plot: &Plot, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Vec::new();
    plot.write(&mut bytes, format).unwrap();
    bytes
}

fn svg(plot: &Plot) -> String {
    String::from_utf8(encoded(plot, ImageFormat::Svg)).unwrap()
}

/// The text of each label, with its x and y.
fn labels(svg: &str) -> Vec<(&str, f64, f64)> {
    let lines = svg.lines().filter(|line| line.starts_with("<text"));
    let labels = lines.map(|line| {
        let quoted = |index| line.split('"').nth(index).unwrap().parse().unwrap();
        (line.split(['<', '>']).nth(2).unwrap(), quoted(1), quoted(3))
    });
    labels.collect()
}

fn texts(plot: &Plot) -> String {
    let svg = svg(plot);
    let texts: Vec<_> = labels(&svg).iter().map(|label| label.0).collect();
    texts.join("|")
}

#[test]
fn each_sampling_starts_and_ends_with_the_run() {
    for (sampling, samples) in [
        (Sampling::Linear, 1303),
        (Sampling::Logarithmic, 150),
        (Sampling::Every(1000), 7),
    ] {
        let mut acorn = Universe::from(patterns::acorn());
        let plot = Plot::record(&mut acorn, 5206, sampling).unwrap();
        let series = plot.series();
        assert_eq!([series[0], series[series.len() - 1]], [(0, 7), (5206, 633)]);
        assert_eq!(series.len(), samples);
    }
}

#[test]
fn senseless_sampling_is_refused_before_the_run() {
    let mut life = Universe::from(patterns::acorn());
    let mut kind = |every| {
        Plot::record(&mut life, u128::MAX, Sampling::Every(every))
            .unwrap_err()
            .kind()
    };
    assert_eq!(kind(0), ErrorKind::InvalidInput);
    assert_eq!(kind(1), ErrorKind::LimitExceeded);
}

#[test]
fn axes_have_round_labels() {
    let linear = Plot::new([(0, 5), (3000, 35)]);
    assert_eq!(
        texts(&linear),
        "0|500|1,000|1,500|2,000|2,500|3,000|0|5|10|15|20|25|30|35|generation|population"
    );
    let far = 10u128.pow(18);
    let late = Plot::new([(far, 5), (far + 2, 20_000)]).population_scale(Scale::Logarithmic);
    assert_eq!(
        texts(&late),
        "0|1|2|1|10|100|1,000|10,000|100,000|\
         generations after 1,000,000,000,000,000,000|population (log scale)"
    );
}

#[test]
fn a_sample_lies_at_its_labels_in_both_formats() {
    for scale in [Scale::Linear, Scale::Logarithmic] {
        let plot = Plot::new([(1, 3), (200, 20), (800, 70)]).population_scale(scale);
        let svg = svg(&plot);
        let label = |text| *labels(&svg).iter().find(|label| label.0 == text).unwrap();
        let (x, y) = (label("200").1, label("20").2 - 5.0);
        assert!(svg.contains(&format!(" {x:.1},{y:.1} ")), "{svg}");
        let image = decode::png(&encoded(&plot, ImageFormat::Png));
        let green = |y: f64| image.at(x as usize + 1, y as usize)[1];
        assert!(green(y) > 180 && green(y - 8.0) < 80 && green(y + 8.0) < 80);
    }
}

#[test]
fn any_series_draws() {
    let max = u128::MAX;
    let series: [&[(u128, u128)]; 7] = [
        &[],
        &[(0, 0)],
        &[(1, 1)],
        &[(max, max)],
        &[(0, 4), (9, 0), (10, 4)],
        &[(max, 0), (0, max)],
        &[(max - 1, max - 1), (max, max)],
    ];
    for series in series {
        for scale in [Scale::Linear, Scale::Logarithmic] {
            let plot = Plot::new(series.iter().copied());
            let plot = plot.generation_scale(scale).population_scale(scale);
            let svg = svg(&plot);
            assert!(!svg.contains("NaN") && !svg.contains("inf"), "{series:?}");
            let image = decode::png(&encoded(&plot, ImageFormat::Png));
            assert_eq!(image.size(), (1200, 675));
        }
    }
}

#[test]
fn a_title_stays_text() {
    let plot = Plot::new([(0, 1)]).title("</text><b>&\x1b");
    assert!(texts(&plot).ends_with(r"|&lt;/text&gt;&lt;b&gt;&amp;\u{1b}"));
    assert!(!svg(&plot).contains("<b>"));
}

#[test]
fn a_short_period_is_drawn_as_a_band() {
    // The pentadecathlon has from 12 to 40 cells. The samples are 16 generations apart.
    let mut life = Universe::from(patterns::pentadecathlon());
    let plot = Plot::record(&mut life, 30_000, Sampling::Linear).unwrap();
    let (svg, image) = (svg(&plot), decode::png(&encoded(&plot, ImageFormat::Png)));
    for population in ["15", "35"] {
        let y = labels(&svg)
            .iter()
            .find(|label| label.0 == population)
            .unwrap()
            .2 as usize;
        assert!((100..1100).all(|x| image.at(x, y)[1] > 180), "{population}");
    }
}
