//! Soups against apgsearch's, and random fields.

use ca_census::{Recipe, SoupSymmetry, random_field, soup};
use ca_pattern::{Cells, Rect, Transform};

/// Seed, symmetry, population and [`fingerprint`] of soup 7, from lifelib 2.5.6's `hashsoup`.
const LIFELIB: [(&str, &str, u64, i64); 24] = [
    ("abc", "C1", 121, 6075950),
    ("abc", "C2_1", 242, 26794600),
    ("abc", "C2_2", 242, 26725766),
    ("abc", "C2_4", 242, 26713962),
    ("abc", "C4_1", 472, 106435088),
    ("abc", "C4_4", 484, 111675732),
    ("abc", "D2_+1", 232, 24526008),
    ("abc", "D2_+2", 242, 26691684),
    ("abc", "D2_x", 127, 6720088),
    ("abc", "D4_+1", 452, 97587528),
    ("abc", "D4_+2", 464, 102649772),
    ("abc", "D4_+4", 484, 111735300),
    ("abc", "D4_x1", 472, 106514800),
    ("abc", "D4_x4", 484, 111558912),
    ("abc", "D8_1", 468, 104357972),
    ("abc", "D8_4", 508, 122882224),
    ("abc", "8x32", 121, 6192820),
    ("abc", "4x64", 121, 6536442),
    ("abc", "2x128", 121, 6513444),
    ("abc", "1x256", 121, 6718700),
    ("abc", "iC1", 484, 111291770),
    ("abc", "iiD2_+1", 3712, 6867859132),
    ("l_abc", "C2_1", 239, 26114332),
    ("l_abc", "C2_2", 240, 26218230),
];

/// A sum over the distances between cells, which no rotation, reflection or shift changes.
fn fingerprint(cells: &Cells) -> i64 {
    let cells: Vec<_> = cells.iter().collect();
    let pairs = cells.iter().flat_map(|a| cells.iter().map(move |b| (a.x - b.x, a.y - b.y)));
    pairs.map(|(dx, dy)| (dx * dx + dy * dy).pow(2) % 1009).sum()
}

#[test]
fn every_symmetry_gives_the_soup_of_lifelib() {
    for (seed, name, population, expected) in LIFELIB {
        let symmetry: SoupSymmetry = name.parse().unwrap();
        assert_eq!(symmetry.to_string(), name);
        let cells = soup(seed, 7, symmetry);
        assert_eq!((cells.population(), fingerprint(&cells)), (population, expected), "{name}");
    }
}

/// Symmetry, population and a sum over the cells of soup 7 of `abc`, from lifelib 2.5.6's `hashsoup`.
const ORIENTED: [(&str, u64, i64); 18] = [
    ("C1", 121, 51536),
    ("C2_1", 242, 120064),
    ("C2_4", 242, 123956),
    ("C3_1", 363, 175692),
    ("C6", 708, 332508),
    ("D2_x", 127, 53118),
    ("D2_xo", 127, 59906),
    ("D4_x1", 472, 226114),
    ("D4_x4", 484, 237580),
    ("D6_1", 381, 185783),
    ("D6_1o", 351, 174714),
    ("D12", 744, 371726),
    ("8x32", 121, 58053),
    ("1x256", 121, 63393),
    ("D2_+1_gO1s0", 242, 116881),
    ("D2_+1_gO1s1", 242, 112452),
    ("D2_+1_gO1s2", 242, 116978),
    ("iD2_+1_gO1s1", 968, 486290),
];

#[test]
fn a_hexagonal_rule_gets_the_soup_of_lifelib_the_same_way_round() {
    let mut recipe = Recipe::new("B2/S34H".parse().unwrap(), "abc");
    for (name, population, expected) in ORIENTED {
        recipe.symmetry = name.parse().unwrap();
        let cells = recipe.soup(7).at_origin();
        let sum = cells.iter().map(|at| (31 * at.x + 7 * at.y * at.y + at.x * at.x * at.y) % 1009);
        assert_eq!((cells.population(), sum.sum()), (population, expected), "{name}");
    }
    recipe.symmetry = "mC1".parse().unwrap();
    assert_eq!(recipe.soup(7), soup("abc", 7, SoupSymmetry::default()));
}

#[test]
fn hexagonal_soups_have_their_symmetries() {
    let symmetries = "B2/S34H".parse::<ca_rule::Rule>().unwrap().symmetries();
    for (name, order) in
        [("C3_1", 3), ("C6", 6), ("D6_1o", 6), ("D6_1_centred", 6), ("D12_centred", 12)]
    {
        let cells = soup("abc", 7, name.parse().unwrap()).at_origin();
        let images = symmetries.iter().map(|&it| cells.transformed(Transform::from_matrix(it)));
        assert_eq!(images.filter(|image| image.at_origin() == cells).count(), order, "{name}");
    }
}

#[test]
fn the_high_bit_is_leftmost() {
    // The SHA-256 of "abc0" starts 56 ab.
    let cells = soup("abc", 0, SoupSymmetry::default());
    let row: String = (0..16).map(|x| if cells.get(x, 0) == 1 { 'O' } else { '.' }).collect();
    assert_eq!(row, ".O.O.OO.O.O.O.OO");
}

#[test]
fn soups_fill_their_box() {
    for symmetry in SoupSymmetry::all().chain(["iD4_+2".parse().unwrap()]) {
        let boxes = (0..40).filter_map(|index| soup("box", index, symmetry).bounds());
        let (width, height) = symmetry.size();
        assert_eq!(boxes.reduce(Rect::union), Some(Rect { x: 0, y: 0, width, height }));
    }
}

#[test]
fn unknown_symmetries_are_refused() {
    for name in ["", "i", "C3", "G1", "iiiiiC1", "mC6"] {
        assert!(name.parse::<SoupSymmetry>().unwrap_err().to_string().contains("D4_+2"));
    }
}

#[test]
fn a_soup_must_fit_a_bounded_grid() {
    let recipe = |rule: &str| Recipe::new(rule.parse().unwrap(), "s");
    assert!(recipe("B3/S23:T15,16").check().is_err());
    assert!(recipe("B3/S23:T16,16").check().is_ok());
    let centred = Rect { x: -8, y: -8, width: 16, height: 16 };
    assert_eq!(recipe("B3/S23:T16,16").soup(0).bounds(), Some(centred));
}

#[test]
fn a_field_is_splitmix64_seeded_by_the_digest() {
    // Computed in Python from the generator's definition.
    let words = random_field("abc", 0, 64, 2, 0.5);
    let bits: Vec<_> = words.words().iter().map(|word| word.bits()).collect();
    assert_eq!(bits, [0x460a_daa4_f987_3bea, 0xbf43_9007_0c0a_9a7c]);
}

#[test]
fn a_field_has_its_size_and_density() {
    for density in [0.01, 0.375, 0.5, 0.9] {
        let field = random_field("s", 0, 1000, 300, density);
        assert!((field.population() as f64 / 300_000.0 - density).abs() < 0.004, "{density}");
    }
    assert!(random_field("s", 0, 70, 3, 0.0).is_empty());
    let full = random_field("s", 0, 70, 3, 1.0);
    let whole = Rect { x: 0, y: 0, width: 70, height: 3 };
    assert_eq!((full.population(), full.bounds()), (210, Some(whole)));
}
