//! One generation for a person to look at.

use ca_render::{TextArea, TextPicture};
use ca_stepper::Universe;
use ca_workbench::{Preset, Summary};

use crate::ui;

/// The command above, the summary and the next prompt stay in view.
const SPARE_ROWS: u16 = 4;

/// A line of figures; on a terminal, below a picture that fits the window.
pub fn text(universe: &Universe, summary: &Summary) -> String {
    let Some((columns, rows)) = ui::terminal_size() else { return figures(summary, 0, true) };
    let area = TextArea::new(columns, rows.saturating_sub(SPARE_ROWS));
    let picture =
        TextPicture::of_universe(universe, &summary.rule, area.with_colour(ui::has_colour()));
    let fits = console::measure_text_width(&figures(summary, picture.shrink(), true))
        <= usize::from(columns);
    format!("{picture}{}", figures(summary, picture.shrink(), fits))
}

/// In full it has the rule's name and the position too.
fn figures(summary: &Summary, shrink: u32, in_full: bool) -> String {
    let Summary { rule, generation, population, bounds, .. } = summary;
    let name = Preset::of(rule).filter(|_| in_full).map(|preset| format!(" ({})", preset.name));
    let mut parts = vec![
        ui::accent(rule) + &name.unwrap_or_default(),
        format!("generation {}", ui::strong(ui::count(generation))),
        ui::strong(ui::plural(population, "cell")),
    ];
    parts.extend(bounds.as_ref().map(|bounds| match in_full {
        true => format!("{}x{} at ({}, {})", bounds.width, bounds.height, bounds.x, bounds.y),
        false => format!("{}x{}", bounds.width, bounds.height),
    }));
    parts.extend(match shrink {
        0 => None,
        1..20 => Some(ui::dim(format!("scale 1:{}", 1 << shrink))),
        _ => Some(ui::dim(format!("scale 1:2^{shrink}"))),
    });
    parts.join(&ui::dim(" · "))
}
