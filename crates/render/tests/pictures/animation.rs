use std::time::Duration;

use ca_pattern::{Cells, Point, Rect};
use ca_render::{Animation, Gif, RenderError, Style, Theme, animate};
use ca_stepper::Budget;
use proptest::prelude::*;

use crate::support::*;

fn film(
    rule: &str,
    cells: &Cells,
    animation: &Animation,
    style: &Style,
) -> Result<Gif, RenderError> {
    animate(
        &stepper(rule),
        &cells.clone().into(),
        &0_u32.into(),
        animation,
        style,
        &Budget::default(),
    )
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn each_frame_is_its_generation(
        cells in any_cells(2),
        (rule, states) in prop::sample::select(&[("B3/S23", 2), ("B2/S345/C4", 4), ("B013/S2", 2)][..]),
        step in 1..4_u32,
    ) {
        let mut animation = Animation::new(5_u32);
        animation.step = step.into();
        let gif = film(rule, &cells, &animation, &style(3, 0, true)).unwrap();
        let frames = Pixels::frames(&gif.bytes);
        prop_assert_eq!(frames.len(), 5);
        let (shown, given) = (frames[0].0.cells(3, states).bounds().unwrap(), cells.bounds().unwrap());
        let mut universe = universe(&stepper(rule), &cells.translated(shown.x - given.x, shown.y - given.y));
        for (pixels, _) in frames {
            prop_assert_eq!(pixels.cells(3, states), universe.pattern().to_cells().unwrap());
            universe.advance(&step.into(), &Budget::default()).unwrap();
        }
    }
}

#[test]
fn a_followed_glider_comes_round_to_its_first_frame() {
    let mut animation = Animation::new(5_u32);
    animation.camera = Some((1, 1, 4));
    let mut cropped = style(8, 0, true);
    cropped.region = Some(Rect { x: -1, y: -1, width: 6, height: 6 }.at(&Point::default()));
    for style in [style(8, 0, true), cropped] {
        let frames =
            Pixels::frames(&film("B3/S23", &cells(GLIDER), &animation, &style).unwrap().bytes);
        assert_eq!(frames[4], frames[0]);
        for (generation, (pixels, _)) in frames.iter().enumerate() {
            assert_eq!(pixels.count(Theme::light().foreground), 5 * 7 * 7);
            // The grid slides by a quarter of a cell each generation.
            let is_line = |&x: &usize| (0..9).all(|y| pixels.at(x, y) == Theme::light().grid());
            assert_eq!((0..8).find(is_line), Some((8 - 2 * generation) % 8));
        }
    }
}

#[test]
fn frames_that_do_not_change_still_take_their_time() {
    let mut animation = Animation::new(3_u32);
    (animation.frame_time, animation.pause) = (Duration::from_millis(1), Duration::from_secs(1));
    let gif = film("B3/S23", &cells("11/11"), &animation, &Style::default()).unwrap();
    let delays: Vec<u16> = Pixels::frames(&gif.bytes).iter().map(|frame| frame.1).collect();
    assert_eq!(delays, [2, 2, 100]);
}

#[test]
fn a_long_animation_is_refused() {
    let refusal = |frames: u64| {
        film("B3/S23", &cells("11/11"), &Animation::new(frames), &style(256, 9, true))
    };
    assert!(matches!(refusal(1 << 40), Err(RenderError::TooManyFrames(_))));
    assert!(matches!(refusal(200), Err(RenderError::TooLong { .. })));
}
