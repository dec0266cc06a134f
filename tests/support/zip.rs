//! Zip files for tests.

use std::io::Write;

/// An archive of these names and texts.
pub fn zip(files: &[(&str, &str)]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut archive = rawzip::ZipArchiveWriter::new(&mut bytes);
    for &(name, text) in files {
        let file = archive.new_file(name).compression_method(rawzip::CompressionMethod::DEFLATE);
        let (mut entry, config) = file.start().unwrap();
        let deflated = flate2::write::DeflateEncoder::new(&mut entry, Default::default());
        let mut writer = config.wrap(deflated);
        writer.write_all(text.as_bytes()).unwrap();
        let (deflated, descriptor) = writer.finish().unwrap();
        deflated.finish().unwrap();
        entry.finish(descriptor).unwrap();
    }
    archive.finish().unwrap();
    bytes
}
