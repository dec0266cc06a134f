//! Painting the viewer: a status line, the field, and a line of keys or a prompt.

use ca_render::Glyph;
use crossterm::style::{Color, ContentStyle, Stylize};

use super::app::{App, Panel, Prompt, Question};
use super::event::Scene;
use super::screen::Frame;
use super::speed::power_of_two;
use super::text::{Line, plain, tinted};
use crate::ui::{self, safe};

/// The keys on the bottom line, of which a narrow terminal drops the middle ones.
const HINTS: [(&str, &str); 12] = [
    ("space", "play"),
    ("n", "step"),
    ("b", "back"),
    ("+-", "speed"),
    ("io", "zoom"),
    ("f", "fit"),
    ("r", "rule"),
    ("c", "classify"),
    ("s", "save"),
    ("←↑↓→", "pan"),
    ("g", "go to"),
    ("0", "restart"),
];
const LAST_HINTS: [(&str, &str); 2] = [("?", "keys"), ("q", "quit")];

const KEYS: [(&str, &str); 15] = [
    ("space", "play or pause"),
    ("n", "one step"),
    ("b", "one step back"),
    ("+ -", "double or halve the speed"),
    ("g", "go to a generation"),
    ("0", "start again"),
    ("←↑↓→ hjkl", "pan"),
    ("i o", "zoom in or out"),
    ("f", "fit, and keep the pattern in sight"),
    ("r", "change the rule"),
    ("c", "classify"),
    ("s", "save a pattern or a picture"),
    ("esc", "close this, or stop a long step"),
    ("ctrl-z", "suspend"),
    ("q", "quit"),
];

pub fn paint(app: &App, columns: usize, rows: usize) -> Frame {
    let mut field = vec![Line::default(); rows.saturating_sub(2)];
    let lines = app.scene.iter().flat_map(|scene| scene.picture.lines());
    field.iter_mut().zip(lines).for_each(|(row, glyphs)| *row = cells(glyphs));
    if let Some(panel) = &app.panel {
        for (row, over) in field.iter_mut().zip(boxed(panel, columns)) {
            *row = row.window(0, columns.saturating_sub(over.width()));
            row.0.extend(over.0);
        }
    }
    if let Some(notice) = &app.notice {
        let colour = if notice.is_error { Color::DarkRed } else { Color::DarkGreen };
        let over = Line(vec![tinted(format!(" {}", safe(&notice.text)), colour)]).wrapped(columns);
        let first = field.len().saturating_sub(over.len());
        field[first..].iter_mut().zip(over).for_each(|(row, over)| *row = over);
    }
    let top = app.scene.as_ref().map(|scene| status(app, scene, columns)).unwrap_or_default();
    let (bottom, caret) = match &app.prompt {
        Some(prompt) => asking(prompt, columns),
        None => (hints(columns), None),
    };
    let rows = [top].into_iter().chain(field).chain([bottom]);
    Frame { rows: rows.map(|row| row.window(0, columns)).collect(), caret }
}

fn cells(glyphs: &[Glyph]) -> Line {
    let colours = |glyph: &Glyph| (glyph.foreground, glyph.background);
    let span = |run: &[Glyph]| {
        let mut style = ContentStyle::new();
        style.foreground_color = run[0].foreground.map(Color::AnsiValue);
        style.background_color = run[0].background.map(Color::AnsiValue);
        style.apply(run.iter().map(|glyph| glyph.symbol).collect())
    };
    Line(glyphs.chunk_by(|a, b| colours(a) == colours(b)).map(span).collect())
}

fn status(app: &App, scene: &Scene, columns: usize) -> Line {
    let state = match (app.is_working(), scene.is_playing) {
        (true, _) => "working",
        (false, true) => "playing",
        (false, false) => "paused",
    };
    let scale = match scene.camera.zoom() {
        zoom @ 0.. => format!("{}:1", 1 << zoom),
        zoom => format!("1:{}", power_of_two(zoom.unsigned_abs())),
    };
    let centre = scene.camera.centre();
    let facts = [
        state.to_owned(),
        format!("gen {}", short(&scene.generation)),
        format!("pop {}", short(&scene.population)),
        scene.speed.to_string(),
        clipped(&scene.rule.to_string(), 32),
        format!("zoom {scale}"),
        clipped(&safe(&app.label), 32),
        format!("at {}, {}", short(&centre.x), short(&centre.y)),
    ];
    let mut line = Line(vec![plain(format!(" {:7} ", facts[0])).bold()]);
    for (index, fact) in facts.iter().enumerate().skip(1) {
        let text = format!("│ {fact} ");
        if index > 2 && line.width() + console::measure_text_width(&text) > columns {
            break;
        }
        line.0.push(plain(text));
    }
    Line(line.window(0, columns).0.into_iter().map(Stylize::reverse).collect())
}

/// A number in full, or if it is long like 1.234e56.
fn short(number: &impl ToString) -> String {
    let text = number.to_string();
    let (sign, digits) = text.split_at(usize::from(text.starts_with('-')));
    match digits.len() {
        ..=13 => ui::count(&text),
        length => format!("{sign}{}.{}e{}", &digits[..1], &digits[1..4], length - 1),
    }
}

fn clipped(text: &str, width: usize) -> String {
    console::truncate_str(text, width, "…").into_owned()
}

fn hints(columns: usize) -> Line {
    let spans = |(key, action): &(&str, &str)| {
        [tinted(format!(" {key}"), Color::DarkCyan).bold(), plain(format!(" {action}"))]
    };
    let line = |shown| Line(HINTS.iter().take(shown).chain(&LAST_HINTS).flat_map(spans).collect());
    (0..=HINTS.len()).rev().map(line).find(|it| it.width() <= columns).unwrap_or_else(|| line(0))
}

/// The end of the prompt, and the column after it.
fn asking(prompt: &Prompt, columns: usize) -> (Line, Option<u16>) {
    let question = match &prompt.question {
        Question::Rule => " Rule or preset: ".to_owned(),
        Question::Generation => " Go to generation: ".to_owned(),
        Question::FileName => " Save as (.rle .cells .mc .png .svg .gif): ".to_owned(),
        Question::Replace(path) => format!(" Replace {}? (y/n) ", safe(path.display())),
    };
    let line = Line(vec![tinted(question, Color::DarkCyan).bold(), plain(safe(&prompt.answer))]);
    let hidden = (line.width() + 1).saturating_sub(columns);
    (line.window(hidden, columns), line.width().saturating_sub(hidden).try_into().ok())
}

/// The panel's rows, with its border.
fn boxed(panel: &Panel, columns: usize) -> Vec<Line> {
    let (title, lines) = match panel {
        Panel::Keys => ("Keys".to_owned(), table(KEYS.into_iter())),
        Panel::Identifying(classification) => {
            let text = format!("{} s so far; esc stops", classification.elapsed().as_secs());
            ("Classifying".to_owned(), vec![Line(vec![plain(text)])])
        }
        Panel::Identified(verdict) => {
            let facts = verdict.facts.iter().map(|(name, value)| (*name, value.as_str()));
            let mut lines = vec![Line(vec![plain(safe(&verdict.headline)).bold()])];
            lines.extend(table(facts));
            (format!("From generation {}", short(&verdict.generation)), lines)
        }
    };
    let widest = lines.iter().map(Line::width).chain([title.len()]).max().unwrap_or(0);
    let width = widest.min(60).min(columns.saturating_sub(4)).max(1);
    let border = |text: &str| tinted(text, Color::DarkCyan);
    let edge = |text: String| Line(vec![border(&text)]);
    let framed = |row: Line| Line([vec![border("│ ")], row.0, vec![border(" │")]].concat());
    let (span, title) = (width + 2, format!(" {title} "));
    let mut rows = vec![edge(format!("╭{title:─<span$.span$}╮"))];
    rows.extend(lines.iter().flat_map(|line| line.wrapped(width)).map(framed));
    rows.push(edge(format!("╰{}╯", "─".repeat(span))));
    rows
}

fn table<'a>(rows: impl Iterator<Item = (&'a str, &'a str)> + Clone) -> Vec<Line> {
    let width = rows.clone().map(|(name, _)| name.chars().count()).max().unwrap_or(0);
    let name = |name: &str| tinted(format!("{name:width$}  "), Color::DarkCyan);
    rows.map(|row| Line(vec![name(row.0), plain(safe(row.1))])).collect()
}
