use ca_pattern::Cells;
use ca_render::{
    Card, MAX_CARDS, Picture, RenderError, Style, Theme, contact_sheet, period_map, population_plot,
};
use ca_rule::Rule;
use ca_stepper::Budget;
use num_bigint::BigUint;

use crate::support::*;

/// The SVG's lines of text, with `|` between them.
fn texts(picture: &Picture) -> String {
    let svg = picture.svg();
    let lines = svg.lines().filter_map(|line| line.strip_suffix("</text>")?.split_once('>'));
    lines.map(|(_, text)| text).collect::<Vec<_>>().join("|")
}

fn map(cells: &Cells, period: u64) -> Result<Picture, RenderError> {
    let (pattern, style) = (cells.clone().into(), style(1, 0, false));
    period_map(&stepper("B3/S23"), &pattern, &0_u32.into(), period, &style, &Budget::default())
}

#[test]
fn a_period_map_gives_each_cell_its_least_period() {
    // A blinker has a stator of 1 cell and a rotor of 4, and a pentadecathlon a rotor of 80.
    let both = cells("111///////........1....1/......11.1111.11/........1....1");
    for multiple in [30, 120] {
        assert_eq!(texts(&map(&both, multiple).unwrap()), "period|cells|1|1|2|4|15|80");
    }
    assert!(matches!(map(&both, 15), Err(RenderError::NotPeriodic(15))));
    assert_eq!(texts(&map(&Cells::default(), 1).unwrap()), "period|cells");
}

#[test]
fn a_plot_has_round_axes_at_any_scale() {
    let plot = |samples: &[(BigUint, BigUint)]| {
        let mut style = Style::default();
        style.size = Some((1, 1));
        let picture = population_plot("t", samples, &style).unwrap();
        assert_eq!(Pixels::of(&picture).count(style.theme.accent) > 0, !samples.is_empty());
        texts(&picture)
    };
    let small = [(0_u32, 5_u32), (100, 19)].map(|(x, y)| (x.into(), y.into()));
    assert_eq!(plot(&small), "t|population|0|20|0|50|100|generation");
    let vast = BigUint::from(10_u32).pow(400);
    let growing = [(BigUint::ZERO, BigUint::ZERO), (vast.clone(), vast)];
    assert_eq!(plot(&growing), "t|population|0|1e400|0|5e399|1e400|generation");
    let late = small.map(|(x, y)| (x + 10_000_000_u32, y));
    assert_eq!(plot(&late), "t|population|0|20|0|50|100|generations after 10,000,000");
    assert_eq!(plot(&[]), "t|population|0|1|0|1|generation");
}

#[test]
fn a_sheet_shows_each_card_and_keeps_labels_as_text() {
    let cards = [
        Card::new(cells(GLIDER), "<b>&\u{1b}\u{ffff}x").with_note("note"),
        Card::new(cells("11/11"), "abcdefghijklmnopqrstuvwxyz"),
        Card::new(Cells::default(), "none"),
    ];
    let mut style = style(5, 0, false);
    style.theme.states = ["fff", "f00"].map(|colour| colour.parse().unwrap()).into();
    let sheet = contact_sheet("</svg>", &cards, &Rule::life(), &style).unwrap();
    assert_eq!(texts(&sheet), "&lt;/svg&gt;|&lt;b&gt;&amp;��x|note|abcdefghijklmnopqrstuvw…|none");
    let pixels = Pixels::of(&sheet);
    assert_eq!(pixels.count(style.theme.states[1]), (5 + 4) * 25);
    assert!(pixels.count(Theme::light().foreground) > 0, "the title is drawn");
}

#[test]
fn the_fullest_sheet_is_within_the_size_limit() {
    let sheet = |count| {
        let card = Card::new(cells("1"), "w".repeat(99)).with_note("note");
        contact_sheet("title", &vec![card; count], &Rule::life(), &Style::default())
    };
    assert!(sheet(0).is_ok() && sheet(MAX_CARDS).is_ok());
    assert!(matches!(sheet(MAX_CARDS + 1), Err(RenderError::TooManyCards(_))));
}
