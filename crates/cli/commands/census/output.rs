//! Where a census goes: standard output, a file and a contact sheet.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use ca_census::Tally;
use ca_render::Style;
use ca_workbench::census::Report;
use ca_workbench::{Error, check_writable, parse_count, write_file};

use super::summary;
use crate::context::Context;
use crate::output::{check_report_name, file_of, json_conflict};
use crate::ui;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    Json,
    Csv,
}

#[derive(clap::Args)]
pub struct Output {
    /// Write the census here. A JSON file is also a checkpoint, and is continued if it exists
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The format of that file, or else of standard output [default: by extension]
    #[arg(short, long, ignore_case = true)]
    format: Option<Format>,
    /// Draw the objects on a contact sheet, PNG or SVG
    #[arg(long, value_name = "FILE")]
    sheet: Option<PathBuf>,
    /// How many of the commonest objects the table shows
    #[arg(long, value_name = "N", default_value = "25", value_parser = parse_count::<usize>)]
    top: usize,
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

impl Output {
    /// Finds before the work what would fail after it.
    pub fn check(&self, context: &Context) -> Result<(), Error> {
        if context.json && self.printed_format() == Some(Format::Csv) {
            return Err(json_conflict());
        }
        if let Some(path) = self.file() {
            check_report_name(path, "--sheet draws the objects as PNG or SVG")?;
        }
        if let Some(sheet) = &self.sheet
            && !has_extension(sheet, "png")
            && !has_extension(sheet, "svg")
        {
            let name = sheet.display().to_string();
            return Err(Error::input("a contact sheet is a .png or .svg file").about(&name));
        }
        self.tally_file().map(check_writable).transpose()?;
        let mut others = self.file_in(Format::Csv).into_iter().chain(self.sheet.as_deref());
        others.try_for_each(|path| context.claim_output(path))
    }

    fn file(&self) -> Option<&Path> {
        file_of(self.output.as_deref())
    }

    /// The format that `--format` or `-o -` asks for on standard output.
    fn printed_format(&self) -> Option<Format> {
        let format = self.format.or(self.output.is_some().then_some(Format::Json));
        format.filter(|_| self.file().is_none())
    }

    /// The file that takes the tally as JSON. The caller writes it.
    pub fn tally_file(&self) -> Option<&Path> {
        self.file_in(Format::Json)
    }

    fn file_in(&self, format: Format) -> Option<&Path> {
        let path = self.file()?;
        let by_name = if has_extension(path, "csv") { Format::Csv } else { Format::Json };
        (self.format.unwrap_or(by_name) == format).then_some(path)
    }

    /// Prints the census, and writes the CSV file and the sheet. One failure stops no other.
    ///
    /// `source` is a file that already holds the tally.
    pub fn deliver(
        &self,
        tally: &Tally,
        rate: Option<f64>,
        source: Option<&Path>,
        context: &Context,
    ) -> anyhow::Result<()> {
        let report = Report::new(tally);
        let table = self.file_in(Format::Csv).map(|path| write_file(path, |out| csv(&report, out)));
        let sheet = self.sheet.as_ref().map(|path| write_sheet(&report, path));
        let printed = self.print(&report, rate, self.tally_file().or(source), context.json);
        table.transpose()?;
        sheet.transpose()?;
        Ok(printed?)
    }

    fn print(
        &self,
        report: &Report,
        rate: Option<f64>,
        file: Option<&Path>,
        json: bool,
    ) -> io::Result<()> {
        match if json { Some(Format::Json) } else { self.printed_format() } {
            Some(Format::Json) => ui::print_json(report.tally),
            Some(Format::Csv) => ui::print_with(|out| csv(report, out)),
            None => ui::print(summary::sections(report, self.top, rate, file).join("\n\n")),
        }
    }
}

fn csv(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    // A soup of a stream cannot be made again from its number.
    let is_streamed = report.tally.recipe().is_streamed;
    let last = if is_streamed { ",first_sample" } else { "" };
    writeln!(out, "apgcode,name,count,frequency,per_soup,samples{last}")?;
    report.objects.iter().try_for_each(|row| {
        let samples: Vec<_> = row.samples.iter().map(u64::to_string).collect();
        let cells = [
            row.apgcode.to_owned(),
            row.name.unwrap_or_default().to_owned(),
            row.count.to_string(),
            row.frequency.to_string(),
            row.per_soup.to_string(),
            samples.join(" "),
        ];
        let soup = is_streamed.then(|| report.tally.soup(row.samples[0])).flatten();
        writeln!(out, "{}", ui::csv_row(cells.into_iter().chain(soup.map(|it| it.to_rle()))))
    })
}

fn write_sheet(report: &Report, path: &Path) -> anyhow::Result<()> {
    let picture = report.contact_sheet(&Style::default())?;
    let bytes = if has_extension(path, "svg") { picture.svg().into() } else { picture.png() };
    Ok(write_file(path, |out| out.write_all(&bytes))?)
}
