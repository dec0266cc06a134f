//! Rule strings: what they mean, how they are spelled back, and what is said of bad ones.

use ca_rule::{Counts, IsotropicClass, Markings, Neighbourhood, Rule, RuleErrorKind, Table};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn rule(text: &str) -> Rule {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

const LIFE_AS_MAP: &str =
    "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA";

#[test]
fn every_spelling_has_one_canonical_form() {
    let padded = format!("{LIFE_AS_MAP}==");
    let life = [
        "b3s23",
        "S23/B3",
        "B3/23",
        "23/3",
        "23/B3",
        "S23/3",
        "s23b3",
        "B33/S32",
        " B3 / S23 ",
        "B3_S23",
        "23/3/2",
        "B3/S23:T0,0",
        "R1,C2,S2-3,B3",
        "1,3,3,3,4",
        "R1,C0,M1,S3..4,B3..3,NM",
        LIFE_AS_MAP,
        &padded,
    ];
    let spellings: &[(&str, &[&str])] = &[
        ("B3/S23", &life),
        ("B2/S", &["/2", "b2s", "B2"]),
        ("B/S", &["/", "bs"]),
        ("B2/S34H", &["34/2h", "b2s34h"]),
        ("B2/S013V", &["013/2V", "R1,C2,S0-1,3,B2,NN"]),
        ("B2ae/S", &["B2a2e/S", "B2EA/S"]),
        ("B23/S", &["B2-3/S", "B2aceikn3/S"]),
        ("B4aceikny/S", &["B4-qjrtwz/S"]),
        ("B2-a/S12", &["B2ceikn/S12", "12/2-a"]),
        ("B2/S345/4", &["345/2/4", "B2/S345/C4", "g4b2s345", "B2/S345/G4"]),
        ("B2/S34/3H", &["34/2/3H", "g3b2s34h"]),
        ("W30", &["w30"]),
        (
            "R5,C0,M1,S34..58,B34..45,NM",
            &[
                "5,34,45,34,58",
                "r5b34t45s34t58",
                "R5,C2,S33-57,B34-45",
                "r5,c1,m0,s33..57,b34..45,nm",
            ],
        ),
        ("R2,C3,S2-4,7,B3,5,NN", &["R2,C3,S7,4,2-3,B5,3,NN"]),
        ("R2,C2,S,B", &[]),
        ("B3/S23:T30,30", &["b3s23:t30", "B3/S23:T30+30,30"]),
        ("B3/S23:T30-2,20", &["B3/S23:T30+28,20"]),
        ("B3/S23:K30,20*", &["B3/S23:K30,20"]),
        ("B3/S23:K30*+1,20", &["B3/S23:K30*+7,20"]),
        ("B3/S23:K31*,20", &["B3/S23:K31*+1,20"]),
        ("B3/S23:C4,5", &[]),
        ("B3/S23:S9", &[]),
        ("B3/S23:P0,9", &[]),
    ];
    for (canonical, others) in spellings {
        for text in others.iter().chain([canonical]) {
            assert_eq!(rule(text).to_string(), *canonical, "{text}");
            assert_eq!(rule(text), rule(canonical), "{text}");
        }
    }
}

#[test]
fn catagolue_names() {
    let name = |text| rule(text).catagolue_name();
    assert_eq!(name("23/36:T9,9").unwrap(), "b36s23");
    assert_eq!(name("B3/S2-i34q").unwrap(), "b3s2-i34q");
    assert_eq!(name("345/2/4").unwrap(), "g4b2s345");
    assert_eq!(name("B2/S34H").unwrap(), "b2s34h");
    assert_eq!(name("5,34,45,34,58").unwrap(), "r5b34t45s34t58");
    assert_eq!(name("W30"), None);
}

/// `^` stands before the offending character.
#[test]
fn errors_point_at_the_character() {
    use RuleErrorKind::{Name, Syntax, Unsupported};
    let cases = [
        ("^", Syntax, "expected a rule"),
        ("B3^9/S23", Syntax, "from 0 to 8, found '9'"),
        (" B3 / S2 ^9", Syntax, "found '9'"),
        ("23^", Syntax, "expected '/'"),
        ("B3/^B23", Syntax, "expected S"),
        ("B1^a/S", Syntax, "letters ce after 1"),
        ("B5^z/S", Syntax, "letters aceijknqry after 5"),
        ("B0^c/S", Syntax, "takes no letters"),
        ("B2a^-e/S", Syntax, "straight after"),
        ("B3/S23^é", Syntax, "found 'é'"),
        ("B3/S23^\u{1b}", Syntax, "found '\\u{1b}'"),
        ("B2/S^5V", Syntax, "from 0 to 4"),
        ("B^7/S2H", Syntax, "from 0 to 6"),
        ("B2/S/^257", Syntax, "from 2 to 256"),
        ("B3/S23:^X9", Syntax, "T (torus)"),
        ("B3/S23:T^", Syntax, "a grid size"),
        ("B3/S23:T^99999999999999999999", Syntax, "to 2000000000"),
        ("B3/S23:S9^,9", Syntax, "one size"),
        ("B3/S23:K9*,9^*", Syntax, "one '*'"),
        ("B3/S23:K8*,8^+1", Syntax, "on the side with the '*'"),
        ("B3/S23:T8+1,8^+1", Syntax, "only one side"),
        ("B3/S23:T8^+1,0", Syntax, "tube"),
        ("B3/S23:C8,^0", Syntax, "unlimited"),
        ("MAPabc^", Syntax, "86, 22 or 6"),
        ("MAPab^?def", Syntax, "base64"),
        ("W^256", Syntax, "0 to 255"),
        ("R^501,C0,M0,S1..2,B1..2,NM", Syntax, "1 to 500"),
        ("R2,C0,M0,S^1..25,B1..2,NM", Syntax, "0 to 24"),
        ("R2,C0,M0,S^5..2,B1..2,NM", Syntax, "lower limit first"),
        ("B2^o/S2V", Unsupported, "MAP"),
        ("B2^a/S2H", Syntax, "omp"),
        ("M0,1,2^", Syntax, "16 blocks"),
        ("M^1,2,8,3,1,5,6,7,4,9,10,11,12,13,14,15", Unsupported, "empty block"),
        ("M0,2,8,3,1,5,6,7,4,9,10,11,12,13,14,15^:T9,8", Unsupported, "even sides"),
        ("^B3/S23|B03/S23", Unsupported, "alternate"),
        ("R2,C2,S1,B3,N@^89189", Syntax, "6 hexadecimal digits"),
        ("W^31", Unsupported, "even"),
        ("^B0/S/3", Unsupported, "B0"),
        ("R2,C2,S1,B3,N^Q", Syntax, "a neighbourhood"),
        ("R2,C2,S1,B3^:S9", Unsupported, "range 1"),
        ("^WireWorld", Name, "a name"),
        ("^Banks-I", Name, "a name"),
        ("^seeds", Name, "a name"),
    ];
    for (marked, kind, says) in cases {
        let error = marked.replace('^', "").parse::<Rule>().expect_err(marked);
        let offset = marked.chars().position(|c| c == '^').unwrap();
        assert_eq!((error.kind(), error.offset()), (kind, offset), "{marked}: {error}");
        assert!(error.to_string().contains(says), "{marked}: {error}");
    }
}

#[test]
fn hensel_classes_have_the_published_sizes() {
    let births = |count| {
        IsotropicClass::all().filter(|class| !class.is_survival() && class.count() == count).count()
    };
    assert_eq!((0..=8).map(births).collect::<Vec<_>>(), [1, 2, 6, 10, 13, 10, 6, 2, 1]);
    assert!(
        (0..Table::LEN)
            .all(|index| IsotropicClass::of(index).count() == Neighbourhood::Moore.count(index))
    );
    assert_eq!(IsotropicClass::of(0b010_010_010).to_string(), "S2i");
}

#[test]
fn edges_are_joined_as_in_golly() {
    // A 6x4 grid's columns are -3 to 2 and its rows -2 to 1. Above (-2, -2), then left of (-3, -1).
    let cases = [
        ("P6,4", None, None),
        ("T6,4", Some((-2, 1)), Some((2, -1))),
        ("T6+2,4", Some((2, 1)), Some((2, -1))),
        ("T6,4+1", Some((-2, 1)), Some((2, -2))),
        ("K6*,4", Some((1, 1)), Some((2, -1))),
        ("K6*+1,4", Some((0, 1)), Some((2, -1))),
        ("C6,4", Some((1, 1)), Some((2, 0))),
    ];
    for (suffix, above, left) in cases {
        let grid = *rule(&format!("B3/S23:{suffix}")).grid();
        assert_eq!((grid.resolve(-2, -3), grid.resolve(-4, -1)), (above, left), "{suffix}");
    }
    let sphere = *rule("B3/S23:S4").grid();
    assert_eq!(
        [(0, -3), (2, -1), (-3, -3)].map(|(x, y)| sphere.resolve(x, y).unwrap()),
        [(-2, 0), (-1, 1), (-2, -2)]
    );
}

#[test]
fn symmetries_and_reversals() {
    let counts = ["B3/S23", "B2-a/S12", "B2/S34H", "B2/S0V", "W30", "W90"]
        .map(|text| rule(text).symmetries().len());
    assert_eq!(counts, [8, 8, 12, 8, 1, 2]);
    assert_eq!(Rule::from(Rule::life().table().unwrap().reversed()), rule("B0123478/S01234678"));
    assert_eq!(rule("B0123478/S01234678").stored_tables(), Rule::life().stored_tables());
}

#[test]
fn markings_come_off_any_rule() {
    assert_eq!(Markings::strip("LifeHistory:T8,8"), Some(("Life:T8,8".into(), Markings::History)));
    assert_eq!(Markings::strip("b36s23super"), Some(("b36s23".into(), Markings::Super)));
    assert_eq!([Markings::strip("History"), Markings::strip("ééééé")], [None, None]);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::with_cases(600) })]

    #[test]
    fn every_table_is_spelled_so_that_it_parses_back(classes: u128, words: [u64; 8], birth in 0..512_u16, survival in 0..512_u16) {
        let counts = Counts { birth, survival };
        let neighbourhoods = [Neighbourhood::Moore, Neighbourhood::Hexagonal, Neighbourhood::VonNeumann];
        let others = [Table::from_classes(classes), Table::from_fn(|index| words[index / 64] >> (index % 64) & 1 == 1)];
        for table in neighbourhoods.map(|shape| Table::from_counts(counts, shape)).into_iter().chain(others) {
            for rule in [Rule::from(table), self::rule("B/S/7:K8*,3").with_table(table)] {
                prop_assert_eq!(self::rule(&rule.to_string()), rule);
            }
        }
    }

    #[test]
    fn any_text_is_refused_within_itself_or_parses_back(text in "([BSbs/0-9acekHVé:TKP*+,-]{0,12}|R[0-3],C[0-3],(M[01],)?S[0-9,-]{0,4},B[0-9,-]{0,4}(,N[MNC])?)(:[TKPCS][0-9*+,-]{1,6})?") {
        match text.parse::<Rule>() {
            Ok(parsed) => prop_assert_eq!(rule(&parsed.to_string()), parsed),
            Err(error) => prop_assert!(error.offset() <= text.chars().count()),
        }
    }
}
