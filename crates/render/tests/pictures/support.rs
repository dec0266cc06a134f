use ca_pattern::{Cell, Cells};
use ca_render::{Colour, Picture, Style, Theme};
use ca_stepper::{Options, Stepper, Universe};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

pub const GLIDER: &str = ".1./..1/111";

pub fn seeded() -> Config {
    Config {
        cases: 32,
        rng_seed: RngSeed::Fixed(9),
        failure_persistence: None,
        ..Config::default()
    }
}

/// Rows of states, with `.` for dead and `/` between rows.
pub fn cells(rows: &str) -> Cells {
    let row = |(y, row): (i64, &str)| -> Vec<Cell> {
        let cell = |(x, state): (i64, char)| Some(Cell { x, y, state: state.to_digit(10)? as u8 });
        (0..).zip(row.chars()).filter_map(cell).collect()
    };
    (0..).zip(rows.split('/')).flat_map(row).collect()
}

/// Up to 60 cells with states below `states`, in a box of 12 by 9 somewhere near the origin.
pub fn any_cells(states: u8) -> impl Strategy<Value = Cells> {
    let placed = prop::collection::btree_map((0..12_i64, 0..9_i64), 1..states, 1..60);
    (placed, -99..99_i64, -99..99_i64).prop_map(|(placed, dx, dy)| {
        placed.into_iter().map(|((x, y), state)| Cell { x: x + dx, y: y + dy, state }).collect()
    })
}

pub fn stepper(rule: &str) -> Stepper {
    Stepper::new(&rule.parse().unwrap(), Options::default())
}

pub fn universe(stepper: &Stepper, cells: &Cells) -> Universe {
    stepper.universe(&cells.clone().into(), 0_u32.into()).unwrap()
}

pub fn style(cell_size: u32, margin: u32, grid: bool) -> Style {
    let mut style = Style::default();
    (style.cell_size, style.margin, style.grid) = (Some(cell_size), Some(margin), Some(grid));
    style
}

#[derive(Clone, Debug, PartialEq)]
pub struct Pixels {
    pub width: usize,
    pub colours: Vec<Colour>,
}

impl Pixels {
    pub fn of(picture: &Picture) -> Self {
        let mut decoder = png::Decoder::new(std::io::Cursor::new(picture.png()));
        decoder.set_transformations(png::Transformations::EXPAND);
        let mut reader = decoder.read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        let info = reader.next_frame(&mut bytes).unwrap();
        assert_eq!((info.width, info.height), (picture.width(), picture.height()));
        Self {
            width: info.width as usize,
            colours: bytes.as_chunks().0.iter().copied().map(Colour).collect(),
        }
    }

    /// Each frame of a GIF as a viewer shows it, with its delay.
    pub fn frames(gif: &[u8]) -> Vec<(Self, u16)> {
        let mut options = gif::DecodeOptions::new();
        options.set_color_output(gif::ColorOutput::RGBA);
        let decoder = options.read_info(gif).unwrap();
        assert_eq!(decoder.repeat(), gif::Repeat::Infinite);
        let (width, height) = (usize::from(decoder.width()), usize::from(decoder.height()));
        let mut shown = Self { width, colours: vec![Colour([255, 0, 255]); width * height] };
        let show = |frame: gif::Frame| {
            let [left, top, across] = [frame.left, frame.top, frame.width].map(usize::from);
            for (index, &[r, g, b, alpha]) in frame.buffer.as_chunks().0.iter().enumerate() {
                if alpha > 0 {
                    shown.colours[(top + index / across) * width + left + index % across] =
                        Colour([r, g, b]);
                }
            }
            (shown.clone(), frame.delay)
        };
        decoder.into_iter().map(Result::unwrap).map(show).collect()
    }

    pub fn at(&self, x: usize, y: usize) -> Colour {
        self.colours[y * self.width + x]
    }

    pub fn count(&self, colour: Colour) -> usize {
        self.colours.iter().filter(|&&pixel| pixel == colour).count()
    }

    /// The square cells that it shows in the light theme, judged by their middles.
    pub fn cells(&self, cell_size: usize, states: u8) -> Cells {
        let theme = Theme::light();
        let middles = |pixels: usize| {
            (0..).zip((cell_size / 2..pixels - pixels % cell_size).step_by(cell_size))
        };
        let mut cells = Vec::new();
        for (y, down) in middles(self.colours.len() / self.width) {
            for (x, across) in middles(self.width) {
                let is_shown =
                    |&state: &u8| theme.state(state, states.into()) == self.at(across, down);
                cells.extend((1..states).find(is_shown).map(|state| Cell { x, y, state }));
            }
        }
        cells.into_iter().collect()
    }
}
