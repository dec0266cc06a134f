use ca_pattern::{Cell, Cells, Point, Rect};
use ca_render::{Colour, Picture, RenderError, Style, Theme, snapshot};
use proptest::prelude::*;

use crate::support::*;

fn draw(rule: &str, cells: &Cells, style: &Style) -> Result<Picture, RenderError> {
    let stepper = stepper(rule);
    snapshot(&universe(&stepper, cells), stepper.rule(), style)
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_png_shows_every_cell(cells in any_cells(6), size in 1..9_u32, margin in 0..3_u32, grid: bool) {
        let picture = draw("B2/S345/C6", &cells, &style(size, margin, grid)).unwrap();
        let expected = cells.at_origin().translated(margin.into(), margin.into());
        prop_assert_eq!(Pixels::of(&picture).cells(size as usize, 6), expected);
    }

    #[test]
    fn an_svg_shows_every_cell(cells in any_cells(2)) {
        let svg = draw("B3/S23", &cells, &style(1, 0, false)).unwrap().svg();
        let path = svg.split(" d=\"").nth(1).unwrap().split('"').next().unwrap();
        let run = |run: &str| {
            let numbers: Vec<i64> = run.split([' ', 'h', 'v']).take(3).map(|n| n.parse().unwrap()).collect();
            (0..numbers[2]).map(move |offset| (numbers[0] + offset, numbers[1]))
        };
        prop_assert_eq!(path.split('M').skip(1).flat_map(run).collect::<Cells>(), cells.at_origin());
    }

    #[test]
    fn no_hexagon_is_cut_off(cells in any_cells(2), half_size in 1..8_u32) {
        let picture = draw("B2/S34H", &cells, &style(2 * half_size, 0, false)).unwrap();
        let area = 2 * half_size * (half_size as f32 * 3_f32.sqrt()).round() as u32;
        let inked = Pixels::of(&picture).count(Theme::light().foreground);
        prop_assert_eq!(inked as u64, cells.population() * u64::from(area));
    }

    #[test]
    fn a_picture_keeps_to_its_size(cells in any_cells(2), width in 30..200_u32, height in 30..200_u32) {
        let mut style = Style::default();
        style.size = Some((width, height));
        let picture = draw("B3/S23", &cells, &style).unwrap();
        prop_assert!(picture.width() <= width && picture.height() <= height);
    }
}

#[test]
fn a_finite_grid_is_shown_whole() {
    let pixels = Pixels::of(&draw("B3/S23:T7,4", &cells("1"), &style(1, 1, false)).unwrap());
    let theme = Theme::light();
    assert_eq!((pixels.width, pixels.at(4, 3)), (9, theme.foreground));
    assert_eq!((pixels.count(theme.background), pixels.count(theme.surround)), (27, 9 * 6 - 28));
}

#[test]
fn a_region_and_chosen_colours_are_obeyed() {
    let (black, red) = (Colour([0, 0, 0]), Colour([255, 0, 0]));
    let mut style = style(1, 5, false);
    style.region = Some(Rect { x: -1, y: 2, width: 3, height: 1 }.at(&Point::default()));
    style.theme.states = vec![black, red];
    assert_eq!(
        Pixels::of(&draw("B3/S23", &cells(GLIDER), &style).unwrap()).colours,
        [black, red, red]
    );
}

#[test]
fn each_of_256_states_stands_out() {
    let ramp: Cells = (1..=255).map(|state| Cell { x: state.into(), y: 0, state }).collect();
    let pixels = Pixels::of(&draw("B2/S/C256", &ramp, &style(1, 0, false)).unwrap());
    for (state, shown) in (1..=255).zip(pixels.colours) {
        let wanted = Theme::light().state(state, 256);
        assert!(shown.0.iter().zip(wanted.0).all(|(a, b)| a.abs_diff(b) < 8), "state {state}");
    }
}

#[test]
fn a_vast_pattern_is_shrunk_or_refused() {
    for distance in [100_000, 1 << 50] {
        let far_apart: Cells = [(0, 0), (distance, distance)].into_iter().collect();
        let pixels = Pixels::of(&draw("B3/S23", &far_apart, &Style::default()).unwrap());
        assert_eq!(pixels.colours.len() - pixels.count(Theme::light().background), 2);
        let refusal = draw("B3/S23", &far_apart, &style(1, 0, false));
        assert!(matches!(refusal, Err(RenderError::TooLarge { .. })));
    }
    let refusal = draw("B3/S23", &cells("1"), &style(256, u32::MAX, true));
    assert!(matches!(refusal, Err(RenderError::TooLarge { .. })));
    assert!(matches!(draw("B3/S23", &cells("1"), &style(0, 0, true)), Err(RenderError::CellSize)));
}
