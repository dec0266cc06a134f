//! What is written reads back the same, and any text is read without a panic.

use ca_pattern::{Cell, Cells, Format, Loss, Metadata, Pattern, Point, Rect, WriteError, Writer};
use num_bigint::BigInt;
use proptest::prelude::*;

use crate::samples::{any_cells, cells, read, rule, seeded, write};

fn formats() -> impl Strategy<Value = Format> {
    prop::sample::select(Format::ALL)
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn all_is_kept_but_the_stated_losses(
        cells in any_cells(),
        format in formats(),
        generation in prop_oneof![Just(0), any::<u128>()],
        comment in "[ -~é\n]{0,60}",
        gzip in any::<bool>(),
    ) {
        let pattern = Pattern::from(cells.clone());
        let mut metadata = Metadata::default();
        metadata.rule = Some("B2-a/S12:T900,900".into());
        metadata.generation = generation.into();
        metadata.notes.comments = comment;
        let writer = match Writer::new(format, &pattern, &metadata) {
            Err(WriteError::States(_, 2..)) => return Ok(()),
            writer => writer.unwrap(),
        };
        let mut file = Vec::new();
        if gzip { writer.write_gzip_to(&mut file) } else { writer.write_to(&mut file) }.unwrap();

        let (document, losses) = (read(&file), writer.losses());
        let kept = |what| !losses.contains(&what);
        let found = document.pattern.to_cells().unwrap();
        prop_assert_eq!(found.at_origin(), cells.at_origin());
        prop_assert_eq!(found == cells, kept(Loss::Position));
        prop_assert_eq!(rule(&document) == metadata.rule.as_deref(), kept(Loss::Rule));
        prop_assert_eq!(document.generation == metadata.generation, kept(Loss::Generation));
        let words = |text: &str| text.split_whitespace().collect::<String>();
        if kept(Loss::Notes) {
            prop_assert_eq!(words(&document.notes.comments), words(&metadata.notes.comments));
        }
        prop_assert_eq!(document.warnings, [""; 0]);
    }

    #[test]
    fn any_position_is_kept(
        cells in any_cells(),
        format in prop::sample::select(&[Format::Rle, Format::Macrocell][..]),
        (x, y, scale) in (any::<i16>(), any::<i16>(), 0_u32..40),
    ) {
        let by = Point::new(BigInt::from(x).pow(scale), BigInt::from(y) << scale);
        let pattern = Pattern::from(cells.clone()).translated(&by);
        let once = read(write(format, &pattern, &Metadata::default())).pattern;
        let twice = read(write(Format::Macrocell, &once.translated(&Point::new(x, y)), &Metadata::default()));
        let back = Point::new(-by.x - x, -by.y - y);
        prop_assert_eq!(twice.pattern.translated(&back).to_cells().unwrap(), cells);
    }

    #[test]
    fn a_whole_grid_keeps_its_place(cells in cells(2), (width, height) in (700_i64..702, 25_i64..27), json in any::<bool>()) {
        let mut metadata = Metadata::default();
        metadata.grid = Some(Rect { x: -(width / 2), y: -(height / 2), width, height });
        let format = if json { Format::Matrix } else { Format::Csv };
        let mut document = read(write(format, &cells.clone().into(), &metadata));
        document.place_on_grid(width as u64, height as u64);
        prop_assert_eq!(document.pattern.to_cells().unwrap(), cells);
    }

    #[test]
    fn runs_mean_the_same_however_they_are_broken(
        runs in prop::collection::vec((prop_oneof![8 => 1_i64..10, 1 => 10_i64..130], 0_usize..21), 0..200),
        width in 1_usize..80,
    ) {
        let (mut text, mut expected, mut x, mut y) = (String::new(), Vec::new(), 0, 0);
        for (count, letter) in runs {
            let (letter, state) = [("b", 0), ("o", 1)].repeat(8).into_iter()
                .chain([(".", 0), ("A", 1), ("C", 3), ("qB", 50), ("$", 0)]).nth(letter).unwrap();
            text += &if count == 1 { letter.into() } else { format!("{count}{letter}") };
            expected.extend((x..x + count).map(|x| Cell { x, y, state }));
            (x, y) = if letter == "$" { (0, y + count) } else { (x + count, y) };
        }
        let lines: Vec<_> = text.as_bytes().chunks(width).map(String::from_utf8_lossy).collect();
        let document = read(format!("x = 0, y = 0\n{}!", lines.join("\n")));
        prop_assert_eq!(document.pattern.to_cells().unwrap(), Cells::from_iter(expected));
    }

    #[test]
    fn damaged_files_cause_no_panic(
        cells in cells(1),
        format in formats(),
        edits in prop::collection::vec((any::<prop::sample::Index>(), "[0-9a-zA-Z#!$*.,\\[\\]=\n\t `>é−-]{0,3}"), 1..6),
    ) {
        let mut file = write(format, &cells.into(), &Metadata::default()).into_bytes();
        for (at, text) in edits {
            let at = at.index(file.len().min(90) + 1);
            file.splice(at..file.len().min(at + 1), text.bytes());
        }
        prop_assert!(!ca_pattern::read(&file).is_empty());
    }
}
