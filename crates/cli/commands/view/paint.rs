//! Painting the viewer: a status line, the field, and a line of keys or a prompt.

use ca_render::{TextArea, TextPicture};
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Clear, Padding, Paragraph, Wrap};

use super::app::{App, Notice, Panel, Prompt, Question};
use super::speed::power_of_two;
use super::worker::Scene;
use crate::ui::{self, safe};

/// The keys on the bottom line, of which a narrow terminal drops the middle ones.
const HINTS: [(&str, &str); 11] = [
    ("space", "play"),
    ("n", "step"),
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

const KEYS: [(&str, &str); 14] = [
    ("space", "play or pause"),
    ("n", "one step"),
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

/// The room for cells in a terminal of this size.
pub fn field_area(columns: u16, rows: u16) -> TextArea {
    TextArea::new(columns, rows.saturating_sub(2)).with_colour(ui::has_colour())
}

pub fn paint(frame: &mut Frame, app: &App) {
    let heights = [Constraint::Length(1), Constraint::Fill(1), Constraint::Length(1)];
    let [top, field, bottom] = Layout::vertical(heights).areas(frame.area());
    if let Some(scene) = &app.scene {
        paint_cells(frame, field, &scene.picture);
        paint_status(frame, top, app, scene);
    }
    if let Some(panel) = &app.panel {
        paint_panel(frame, field, panel);
    }
    match (&app.prompt, &app.notice) {
        (Some(prompt), _) => paint_prompt(frame, bottom, prompt),
        (None, _) => frame.render_widget(hints(bottom.width), bottom),
    }
    if let Some(notice) = &app.notice {
        paint_notice(frame, field, notice);
    }
}

fn tinted(colour: Color) -> Style {
    if ui::has_colour() { Style::new().fg(colour) } else { Style::new() }
}

fn paint_cells(frame: &mut Frame, area: Rect, picture: &TextPicture) {
    let colour = |index: Option<u8>| index.map_or(Color::Reset, Color::Indexed);
    for (y, line) in (area.top()..area.bottom()).zip(picture.lines()) {
        for (x, glyph) in (area.left()..area.right()).zip(line) {
            let cell = frame.buffer_mut()[(x, y)].set_char(glyph.symbol);
            cell.set_fg(colour(glyph.foreground)).set_bg(colour(glyph.background));
        }
    }
}

fn paint_status(frame: &mut Frame, area: Rect, app: &App, scene: &Scene) {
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
    let mut line = Line::default().reversed();
    for (index, fact) in facts.into_iter().enumerate() {
        let span =
            if index == 0 { format!(" {fact:7} ").bold() } else { format!("│ {fact} ").into() };
        if index > 2 && line.width() + span.width() > area.width.into() {
            break;
        }
        line.push_span(span);
    }
    frame.render_widget(line, area);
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

fn hints(width: u16) -> Line<'static> {
    let spans = |(key, action): &(&str, &str)| {
        [Span::styled(format!(" {key}"), tinted(Color::Cyan).bold()), format!(" {action}").into()]
    };
    let line = |shown: usize| HINTS[..shown].iter().chain(&LAST_HINTS).flat_map(spans).collect();
    let fits = |line: &Line| line.width() <= width.into();
    (0..=HINTS.len()).rev().map(line).find(fits).unwrap_or_else(|| line(0))
}

fn paint_prompt(frame: &mut Frame, area: Rect, prompt: &Prompt) {
    let question = match &prompt.question {
        Question::Rule => " Rule or preset: ".to_owned(),
        Question::Generation => " Go to generation: ".to_owned(),
        Question::FileName => " Save as (.rle .cells .mc .png .svg .gif): ".to_owned(),
        Question::Replace(path) => format!(" Replace {}? (y/n) ", safe(path.display())),
    };
    let question = Span::styled(question, tinted(Color::Cyan).bold());
    let line = Line::from(vec![question, safe(&prompt.answer).into()]);
    let end = u16::try_from(line.width()).unwrap_or(u16::MAX / 2);
    let hidden = (end + 1).saturating_sub(area.width);
    frame.render_widget(Paragraph::new(line).scroll((0, hidden)), area);
    frame.set_cursor_position((area.x + end.saturating_sub(hidden), area.y));
}

/// Over the field's last rows, as many as it needs.
fn paint_notice(frame: &mut Frame, field: Rect, notice: &Notice) {
    let colour = if notice.is_error { Color::Red } else { Color::Green };
    let line = Line::styled(format!(" {}", safe(&notice.text)), tinted(colour));
    let rows = rows_for(&line, field.width);
    let [_, area] = Layout::vertical([Constraint::Fill(1), Constraint::Length(rows)]).areas(field);
    frame.render_widget(Clear, area);
    frame.render_widget(Paragraph::new(line).wrap(Wrap { trim: false }), area);
}

/// Enough rows for a line that is wrapped at its spaces.
fn rows_for(line: &Line, width: u16) -> u16 {
    let rows = line.width().div_ceil(usize::from(width).max(1)).clamp(1, 100) as u16;
    rows + u16::from(rows > 1)
}

fn paint_panel(frame: &mut Frame, field: Rect, panel: &Panel) {
    let (title, lines) = match panel {
        Panel::Keys => ("Keys".to_owned(), table(KEYS.into_iter())),
        Panel::Identifying(inquiry) => {
            let seconds = inquiry.elapsed().as_secs();
            ("Classifying".to_owned(), vec![format!("{seconds} s so far; esc stops").into()])
        }
        Panel::Identified(verdict) => {
            let facts = verdict.facts.iter().map(|(name, value)| (*name, value.as_str()));
            let mut lines = vec![safe(&verdict.headline).bold().into()];
            lines.extend(table(facts));
            (format!("From generation {}", short(&verdict.generation)), lines)
        }
    };
    let widest = lines.iter().map(Line::width).chain([title.len()]).max().unwrap_or(0).min(60);
    let width = (widest as u16 + 4).min(field.width);
    let rows: u16 = lines.iter().map(|line| rows_for(line, width.saturating_sub(4))).sum();
    let area = Rect::new(field.right() - width, field.y, width, (rows + 2).min(field.height));
    let block = Block::bordered().border_type(BorderType::Rounded).padding(Padding::horizontal(1));
    let block = block.title(format!(" {title} ")).border_style(tinted(Color::Cyan));
    frame.render_widget(Clear, area);
    frame.render_widget(Paragraph::new(lines).wrap(Wrap { trim: false }).block(block), area);
}

fn table<'a>(rows: impl Iterator<Item = (&'a str, &'a str)> + Clone) -> Vec<Line<'static>> {
    let width = rows.clone().map(|(name, _)| name.chars().count()).max().unwrap_or(0);
    let name = |name: &str| Span::styled(format!("{name:width$}  "), tinted(Color::Cyan));
    rows.map(|row| Line::from(vec![name(row.0), safe(row.1).into()])).collect()
}
