//! A plot of population over time.

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::ToPrimitive;

use crate::picture::Font;
use crate::{Picture, RenderError, Style, group_digits};

const DEFAULT_SIZE: (u32, u32) = (800, 420);
const LEAST_SIZE: (u32, u32) = (320, 200);
const MARGIN: f32 = 24.0;

/// A line through samples of (generation, population), which are in order of generation.
///
/// Of the style, the theme and the size apply. The least size is 320 by 200.
pub fn population_plot(
    title: &str,
    samples: &[(BigUint, BigUint)],
    style: &Style,
) -> Result<Picture, RenderError> {
    let theme = &style.theme;
    let (width, height) = style.size.unwrap_or(DEFAULT_SIZE);
    let (width, height) = (width.max(LEAST_SIZE.0), height.max(LEAST_SIZE.1));
    let mut picture = Picture::new(width, height, theme.background)?;
    let heading = Font { size: 16.0, colour: theme.foreground };
    let small = Font { size: 12.0, colour: theme.muted };

    let generations = || samples.iter().map(|sample| &sample.0);
    let first = generations().min().cloned().unwrap_or_default();
    let span = generations().max().map_or(BigUint::ZERO, |last| last - &first).max(1_u32.into());
    let peak =
        samples.iter().map(|sample| &sample.1).max().cloned().unwrap_or_default().max(1_u32.into());

    let (top, bottom) = (MARGIN + 58.0, height as f32 - MARGIN - 38.0);
    let rise = round_step(&peak, ((bottom - top) / 44.0) as u32);
    let ceiling = peak.next_multiple_of(&rise);
    let levels: Vec<BigUint> = ticks(&BigUint::ZERO, &ceiling, &rise).collect();
    let widest =
        levels.iter().map(|level| small.width(&label(level, &ceiling))).fold(0.0, f32::max);
    let (left, right) = ((MARGIN + widest + 10.0).round(), width as f32 - MARGIN - 16.0);
    let x = |elapsed: &BigUint| left + (right - left) * ratio(elapsed, &span);
    let y = |population: &BigUint| bottom - (bottom - top) * ratio(population, &ceiling);

    let title = heading.clip(title, width as f32 - 2.0 * MARGIN);
    picture.text(MARGIN, MARGIN + 14.0, &title, heading);
    picture.text(MARGIN, top - 18.0, "population", small);
    let point =
        |(generation, population): &(BigUint, BigUint)| (x(&(generation - &first)), y(population));
    let mut line: Vec<_> = samples.iter().map(point).collect();
    line = line.chunk_by(|a, b| a.0.floor() == b.0.floor()).flat_map(extremes).collect();
    if let [(_, only)] = line[..] {
        line.push((right, only));
    }
    let under = line.iter().copied().chain([(right, bottom), (left, bottom)]).collect();
    picture.polygon(under, theme.background.mix(theme.accent, 0.12));
    for level in &levels {
        let (text, y) = (label(level, &ceiling), y(level).round());
        let colour = if *level == BigUint::ZERO { theme.muted } else { theme.grid() };
        picture.rectangle(left, y, right - left, 1.0, colour);
        picture.text(left - 10.0 - small.width(&text), y + 4.0, &text, small);
    }

    // Long after generation 0, whole generation numbers would be too long to tell apart.
    let is_late = first > &span * 1000_u32 && first.bits() > 20;
    let start = if is_late { BigUint::ZERO } else { first.clone() };
    let end = &start + &span;
    let stride = round_step(&span, ((right - left) / 80.0) as u32);
    for tick in ticks(&start, &end, &stride) {
        let (text, x) = (label(&tick, &end), x(&(&tick - &start)).round());
        picture.rectangle(x, bottom, 1.0, 6.0, theme.muted);
        picture.text(x - small.width(&text) / 2.0, bottom + 20.0, &text, small);
    }
    let name = if is_late {
        format!("generations after {}", group_digits(&first))
    } else {
        "generation".into()
    };
    let name = small.clip(&name, right - left);
    picture.text((left + right - small.width(&name)) / 2.0, bottom + 42.0, &name, small);
    picture.line(line, if samples.len() > 300 { 1.25 } else { 2.0 }, theme.accent);
    Ok(picture)
}

/// Of the points in one column of pixels, the highest and the lowest, which draw the same line.
fn extremes(points: &[(f32, f32)]) -> Vec<(f32, f32)> {
    let by_height = |a: &usize, b: &usize| points[*a].1.total_cmp(&points[*b].1);
    let ends = [(0..points.len()).min_by(by_height), (0..points.len()).max_by(by_height)];
    (0..points.len()).filter(|&at| ends.contains(&Some(at))).map(|at| points[at]).collect()
}

/// The least of 1, 2, 5, 10, 20… that covers the span in this many steps.
fn round_step(span: &BigUint, steps: u32) -> BigUint {
    let least = span.div_ceil(&steps.max(1).into());
    let power = BigUint::from(10_u32).pow(least.to_string().len() as u32 - 1);
    let rounds = [1_u32, 2, 5].map(|digit| &power * digit);
    rounds.into_iter().find(|step| *step >= least).unwrap_or(power * 10_u32)
}

/// The multiples of the step from `first` to `last`.
fn ticks(first: &BigUint, last: &BigUint, step: &BigUint) -> impl Iterator<Item = BigUint> {
    std::iter::successors(Some(first.next_multiple_of(step)), move |tick| Some(tick + step))
        .take_while(move |tick| tick <= last)
}

fn ratio(part: &BigUint, whole: &BigUint) -> f32 {
    ((part << 20_u32) / whole).to_f32().unwrap_or_default() / (1 << 20) as f32
}

/// A round number on an axis that runs to `most`: in full, or like 2.5e12.
fn label(number: &BigUint, most: &BigUint) -> String {
    if *most < 10_000_000_u32.into() || *number == BigUint::ZERO {
        return group_digits(number);
    }
    let digits = number.to_string();
    let (first, rest) = digits.trim_end_matches('0').split_at(1);
    format!("{first}{}{rest}e{}", if rest.is_empty() { "" } else { "." }, digits.len() - 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn axes_have_round_steps_and_short_labels() {
        let step = |span: u32, steps| round_step(&span.into(), steps).to_string();
        assert_eq!(
            [step(1, 5), step(319, 6), step(1103, 8), step(1000, 5)],
            ["1", "100", "200", "200"]
        );
        let label = |number: u64, most: u64| label(&number.into(), &most.into());
        assert_eq!(label(1_200_000, 2_000_000), "1,200,000");
        assert_eq!(label(2_500_000_000_000, 1 << 50), "2.5e12");
        assert_eq!(label(10_000_000, 1 << 50), "1e7");
    }
}
