//! Writing frames as a GIF, each as its difference from the one before.

use std::ops::Range;
use std::time::Duration;

use crate::board::Palette;

const CANNOT_FAIL: &str = "frames of a checked size encode into memory";

pub(super) struct Encoder {
    gif: gif::Encoder<Vec<u8>>,
    width: usize,
    /// The transparent index, one past the palette's colours.
    unchanged: u8,
    /// The picture so far. Before the first frame, every pixel differs from it.
    shown: Vec<u8>,
}

impl Encoder {
    pub fn new(width: u32, height: u32, palette: &Palette) -> Self {
        let mut colours = palette.bytes();
        colours.extend_from_within(..3);
        let mut gif = gif::Encoder::new(Vec::new(), width as u16, height as u16, &colours)
            .expect(CANNOT_FAIL);
        gif.set_repeat(gif::Repeat::Infinite).expect(CANNOT_FAIL);
        let (width, unchanged) = (width as usize, palette.colours.len() as u8);
        Self { gif, width, unchanged, shown: vec![unchanged; width * height as usize] }
    }

    pub fn add(&mut self, pixels: Vec<u8>, time: Duration) {
        let (columns, rows) = self.changed(&pixels);
        let indices = rows.clone().flat_map(|y| columns.clone().map(move |x| (x, y)));
        let indices = indices.map(|(x, y)| y * self.width + x);
        let whole = indices.clone().map(|at| pixels[at]).collect();
        let masked =
            |at: usize| if pixels[at] == self.shown[at] { self.unchanged } else { pixels[at] };
        // Masking what is unchanged helps a calm pattern, and breaks up the runs of a busy one.
        let candidates = [whole, indices.map(masked).collect()].map(|buffer: Vec<u8>| {
            let mut frame = gif::Frame {
                // Browsers slow anything under two hundredths down to ten.
                delay: ((time.as_millis() + 5) / 10).clamp(2, u16::MAX.into()) as u16,
                transparent: Some(self.unchanged),
                left: columns.start as u16,
                top: rows.start as u16,
                width: columns.len() as u16,
                height: rows.len() as u16,
                buffer: buffer.into(),
                ..gif::Frame::default()
            };
            frame.make_lzw_pre_encoded();
            frame
        });
        let smaller =
            &candidates[usize::from(candidates[1].buffer.len() < candidates[0].buffer.len())];
        self.gif.write_lzw_pre_encoded_frame(smaller).expect(CANNOT_FAIL);
        self.shown = pixels;
    }

    /// The length of the file so far.
    pub fn bytes(&self) -> usize {
        self.gif.get_ref().len()
    }

    pub fn finish(self) -> Vec<u8> {
        self.gif.into_inner().expect(CANNOT_FAIL)
    }

    /// The columns and rows of a box around the changes, of at least a pixel.
    fn changed(&self, pixels: &[u8]) -> (Range<usize>, Range<usize>) {
        let mut found: Option<(Range<usize>, Range<usize>)> = None;
        for (y, (new, old)) in
            pixels.chunks(self.width).zip(self.shown.chunks(self.width)).enumerate()
        {
            let differs = |x: &usize| new[*x] != old[*x];
            let Some(first) = (0..self.width).find(differs) else { continue };
            let end = (first..self.width).rfind(differs).unwrap_or(first) + 1;
            let (columns, rows) = found.unwrap_or((first..end, y..y));
            found = Some((columns.start.min(first)..columns.end.max(end), rows.start..y + 1));
        }
        found.unwrap_or((0..1, 0..1))
    }
}
