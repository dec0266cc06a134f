//! Prints the apgcode of each Life object in a file that has one RLE on each line.
//!
//!     cargo run --release -p ca-workbench-classify --example apgcodes -- objects.rle

use std::error::Error;
use std::io::{BufWriter, Write};

use ca_classify::Catalogue;
use ca_pattern::Cells;
use ca_rule::Rule;

const MAX_PERIOD: u64 = 1000;

fn main() -> Result<(), Box<dyn Error>> {
    let text = std::fs::read_to_string(std::env::args().nth(1).ok_or("give a file")?)?;
    let mut catalogue = Catalogue::new(&Rule::life());
    let mut out = BufWriter::new(std::io::stdout().lock());
    for line in text.lines().filter(|line| line.ends_with('!')) {
        let object = catalogue.identify(&Cells::from_rle(line)?, false, MAX_PERIOD);
        writeln!(out, "{}", object.ok_or_else(|| format!("{line} does not recur"))?.apgcode())?;
    }
    Ok(out.flush()?)
}
