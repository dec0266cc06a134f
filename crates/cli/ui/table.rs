//! Results in columns: for a terminal, and for a spreadsheet.

use std::fmt;

use console::measure_text_width as width;

use super::{dim, safe};

/// Columns that fit their cells, which may be styled. It displays without a final line end.
pub struct Table {
    right_aligned: Vec<bool>,
    rows: Vec<Vec<String>>,
}

impl Table {
    /// A heading that starts with `>` makes its column right-aligned, as numbers should be.
    pub fn new(headings: &[&str]) -> Self {
        Self {
            right_aligned: headings.iter().map(|heading| heading.starts_with('>')).collect(),
            rows: vec![headings.iter().map(|text| dim(text.trim_start_matches('>'))).collect()],
        }
    }

    pub fn row(&mut self, cells: impl IntoIterator<Item = String>) {
        self.rows.push(cells.into_iter().collect());
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let widest = |column: usize| {
            self.rows.iter().filter_map(|row| row.get(column)).map(|cell| width(cell)).max()
        };
        let widths: Vec<_> = (0..self.right_aligned.len()).map(widest).collect();
        for (index, row) in self.rows.iter().enumerate() {
            let mut line = String::new();
            for ((cell, widest), &right) in row.iter().zip(&widths).zip(&self.right_aligned) {
                let padding = " ".repeat(widest.unwrap_or(0) - width(cell));
                line.extend(if right { [&padding, cell, "  "] } else { [cell, &padding, "  "] });
            }
            write!(f, "{}{}", if index > 0 { "\n" } else { "" }, line.trim_end())?;
        }
        Ok(())
    }
}

/// Labelled values, one to a line and indented, to follow a headline.
pub fn fields<L: fmt::Display>(fields: impl IntoIterator<Item = (L, String)>) -> Table {
    let row = |(label, value)| vec![format!("  {}", dim(label)), value];
    Table { right_aligned: vec![false; 2], rows: fields.into_iter().map(row).collect() }
}

/// One line of CSV, without its line end, in which a spreadsheet finds no formula.
pub fn csv_row<T: fmt::Display>(cells: impl IntoIterator<Item = T>) -> String {
    let cell = |cell: T| {
        let mut text = safe(cell);
        let is_number = text.parse::<f64>().is_ok_and(f64::is_finite);
        if !is_number && text.trim_start().starts_with(['=', '+', '-', '@']) {
            text.insert(0, '\'');
        }
        text
    };
    // Naming `;` as the comment mark has it quoted, for the spreadsheets that split at it.
    let mut format = csv::WriterBuilder::new();
    let mut writer = format.comment(Some(b';')).buffer_capacity(256).from_writer(Vec::new());
    writer.write_record(cells.into_iter().map(cell)).expect("a vector takes every byte");
    let line = writer.into_inner().expect("a vector takes every byte");
    String::from_utf8_lossy(&line).trim_end_matches('\n').to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn csv_is_quoted_and_holds_no_formula() {
        let row = csv_row(["-3", "=A1", " @x", "-1+2", "B3/S23:T8,8", "a \"b\"", ""]);
        assert_eq!(row, r#"-3,'=A1,' @x,'-1+2,"B3/S23:T8,8","a ""b""","#);
    }
}
