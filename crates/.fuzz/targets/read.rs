//! Any bytes are read without a panic, and each pattern in them survives a round trip.

#![no_main]

use ca_pattern::{Format, Loss, Metadata, Writer};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // A long run is valid, and takes more time and memory than a fuzzer allows.
    let is_long = |count: &[u8]| {
        let digits = count.iter().filter(|byte| byte.is_ascii_digit());
        (6..11).contains(&digits.skip_while(|&&digit| digit == b'0').count())
    };
    let counts = bytes.split_inclusive(|byte| byte.is_ascii_alphabetic() || b"$.,".contains(byte));
    if counts.filter(|count| count.last().is_some_and(u8::is_ascii_alphabetic)).any(is_long) {
        return;
    }
    let format = Format::ALL[bytes.len() % Format::ALL.len()];
    for mut document in ca_pattern::read(bytes).into_iter().flatten() {
        document.place_on_grid(64, 0);
        let Some(bounds) = document.pattern.bounds() else { continue };
        let is_sparse = matches!(format, Format::Rle | Format::Macrocell);
        if document.pattern.population().bits() > 12
            || !is_sparse && (&bounds.width * &bounds.height).bits() > 14
        {
            continue;
        }
        let mut metadata = Metadata::default();
        metadata.rule = Some("B3/S23/C256".into());
        metadata.notes = document.notes;
        let Ok(writer) = Writer::new(format, &document.pattern, &metadata) else { continue };
        let mut file = Vec::new();
        writer.write_to(&mut file).unwrap();

        let [again] = ca_pattern::read(&file).try_into().unwrap();
        let again = again.unwrap();
        // A table can look as if it had row numbers, and the reader then says so.
        if again.warnings.is_empty() || format != Format::Csv {
            assert_eq!(again.pattern.population(), document.pattern.population());
            if !writer.losses().contains(&Loss::Position) {
                assert_eq!(again.pattern.bounds(), Some(bounds));
                assert_eq!(again.pattern.to_cells(), document.pattern.to_cells());
            }
        }
    }
});
