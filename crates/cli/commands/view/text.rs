//! Styled text, measured and wrapped in a terminal's columns.

use console::measure_text_width;
use crossterm::style::{Color, ContentStyle, StyledContent, Stylize};

use crate::ui;

pub type Span = StyledContent<String>;

#[derive(Clone, Default)]
pub struct Line(pub Vec<Span>);

pub fn plain(text: impl Into<String>) -> Span {
    ContentStyle::new().apply(text.into())
}

pub fn tinted(text: impl Into<String>, colour: Color) -> Span {
    if ui::has_colour() { plain(text).with(colour) } else { plain(text) }
}

fn width_of(character: char) -> usize {
    measure_text_width(character.encode_utf8(&mut [0; 4]))
}

impl Line {
    pub fn width(&self) -> usize {
        self.0.iter().map(|span| measure_text_width(span.content())).sum()
    }

    /// Exactly `width` columns from column `from` on. A wide character that is cut becomes a blank.
    pub fn window(&self, from: usize, width: usize) -> Self {
        let mut column = 0;
        let mut cut = |span: &Span| {
            let mut text = String::new();
            for character in span.content().chars() {
                let (left, right) = (column, column + width_of(character));
                if left >= from && right <= from + width {
                    text.push(character);
                } else {
                    text += &" ".repeat(right.min(from + width).saturating_sub(left.max(from)));
                }
                column = right;
            }
            span.style().apply(text)
        };
        let mut spans: Vec<_> = self.0.iter().map(&mut cut).collect();
        spans.push(plain(" ".repeat((from + width).saturating_sub(column.max(from)))));
        Self(spans)
    }

    /// Rows of exactly this width, broken after a space wherever there is one.
    pub fn wrapped(&self, width: usize) -> Vec<Self> {
        let (mut starts, mut column, mut word) = (vec![0], 0, 0);
        for character in self.0.iter().flat_map(|span| span.content().chars()) {
            let (start, end) = (starts[starts.len() - 1], column + width_of(character));
            if character == ' ' {
                word = end;
            } else if end - start > width && column > start {
                starts.push(if word > start { word } else { column });
            }
            column = end;
        }
        starts.push(column);
        let row = |ends: &[usize]| self.window(ends[0], ends[1] - ends[0]).window(0, width);
        starts.windows(2).map(row).collect()
    }

    /// With the codes that style it.
    pub fn encoded(&self) -> String {
        self.0.iter().filter(|span| !span.content().is_empty()).map(Span::to_string).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_wrap_at_spaces_and_by_columns() {
        let rows = |text: &str, width| -> Vec<_> {
            Line(vec![plain(text)]).wrapped(width).iter().map(Line::encoded).collect()
        };
        assert_eq!(rows("a glider and xq4_153", 8), ["a glider", "and     ", "xq4_153 "]);
        assert_eq!(rows("xq4_153", 3), ["xq4", "_15", "3  "]);
        assert_eq!(rows("生命游戏", 5), ["生命 ", "游戏 "]);
        assert_eq!(Line(vec![plain("生命"), plain("x")]).window(1, 5).encoded(), " 命x ");
    }
}
