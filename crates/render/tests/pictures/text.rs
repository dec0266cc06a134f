use ca_pattern::Cells;
use ca_render::{TextArea, TextCamera, TextPicture};
use proptest::prelude::*;

use crate::support::*;

fn text(rule: &str, cells: &Cells, area: TextArea) -> String {
    TextPicture::of_cells(cells, &rule.parse().unwrap(), area).to_string()
}

#[test]
fn braille_takes_over_when_half_blocks_do_not_fit() {
    assert_eq!(text("B3/S23", &cells(GLIDER), TextArea::new(3, 2)), " ▀▄\n▀▀▀\n");
    // Dots 3, 4 and 6, and then dots 2 and 3.
    assert_eq!(text("B3/S23", &cells(GLIDER), TextArea::new(2, 1)), "\u{282c}\u{2806}\n");
    assert_eq!(text("B3/S23", &Cells::default(), TextArea::new(80, 24)), "");
}

#[test]
fn a_dense_pattern_is_shaded_and_a_sparse_one_dotted() {
    let square = (0..64).flat_map(|y| (0..64).map(move |x| (x, y)));
    let halves: Cells = square.filter(|(x, y)| *x < 32 || x % 4 == 3 && y % 4 == 3).collect();
    assert_eq!(text("B3/S23", &halves, TextArea::new(4, 2)), "██░░\n██░░\n");
    let far_apart: Cells = [(0, 0), ((1 << 40) - 1, 0)].into_iter().collect();
    assert_eq!(text("B3/S23", &far_apart, TextArea::new(4, 2)), "⠁  ⠈\n");
}

#[test]
fn only_dying_cells_have_colour_and_only_if_allowed() {
    let (ship, area) = (cells("12/22"), TextArea::new(9, 9));
    assert_eq!(text("B2/S/C3", &ship, area), "██\n");
    let coloured = "\x1b[48;5;208m▀\x1b[0m\x1b[38;5;208m█\x1b[0m\n";
    assert_eq!(text("B2/S/C3", &ship, area.with_colour(true)), coloured);
    assert_eq!(text("B3/S23", &cells("11/11"), area.with_colour(true)), "██\n");
}

#[test]
fn a_white_state_takes_the_text_colour_from_state_one() {
    let table = "@RULE Wire\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n\
                 1,0,0,0,0,2\n@COLORS\n1 255 0 0\n2 255 255 255\n";
    let rule = ca_rule::Rule::from_rule_file("Wire", table).unwrap();
    let picture = TextPicture::of_cells(&cells("12"), &rule, TextArea::new(9, 9).with_colour(true));
    assert_eq!(picture.to_string(), "\x1b[38;5;196m▀\x1b[0m▀\n");
}

#[test]
fn a_hexagonal_ring_is_round() {
    let ring = text("B2/S34H", &cells("11./1.1/.11"), TextArea::new(80, 24));
    assert_eq!(ring, " ████\n██  ██\n ████\n");
}

#[test]
fn the_camera_pans_zooms_and_shows_the_edge_of_a_grid() {
    let stepper = stepper("B3/S23:P2,2");
    let universe = universe(&stepper, &cells("1"));
    let see = |camera: &TextCamera| {
        TextPicture::through(camera, &universe, stepper.rule(), TextArea::new(8, 4)).to_string()
    };
    let mut camera = TextCamera::default();
    camera.zoom_by(1);
    assert_eq!(see(&camera), "········\n··    ··\n··  ██··\n········\n");
    camera.pan(2, 1, stepper.rule());
    assert_eq!(see(&camera), "    ····\n  ██····\n········\n········\n");
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_area_is_enough(cells in any_cells(2), columns in 0..30_u16, rows in 0..12_u16, hex: bool) {
        let text = text(if hex { "B2/S34H" } else { "B3/S23" }, &cells, TextArea::new(columns, rows));
        prop_assert!(text.lines().count() <= rows.max(1).into() && !text.trim().is_empty());
        prop_assert!(text.lines().all(|line| line.chars().count() <= columns.max(1).into()));
    }

    #[test]
    fn a_camera_that_keeps_cells_in_sight_shows_them_all(cells in any_cells(2), hex: bool) {
        let stepper = stepper(if hex { "B2/S34H" } else { "B3/S23" });
        let (universe, area) = (universe(&stepper, &cells), TextArea::new(40, 12));
        let mut camera = TextCamera::default();
        camera.zoom_by(1);
        camera.keep_in_sight(&universe, stepper.rule(), area);
        let text = TextPicture::through(&camera, &universe, stepper.rule(), area).to_string();
        prop_assert_eq!(text.matches('█').count() as u64, 2 * cells.population());
    }
}
