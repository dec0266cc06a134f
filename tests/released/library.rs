//! A program written for the libraries of version 0.1.0. It must compile and pass as it stands.

use ca_classify::{Classifier, Kind, Limits};
use ca_pattern::{Cells, Format, Metadata, Writer};
use ca_rule::{Markings, Rule};
use ca_stepper::{Budget, Options, Stepper};
use ca_workbench::census::{Ending, Job, Request};
use ca_workbench::render::{self, ImageFormat};
use ca_workbench::{ErrorKind, OutputFormat, Resolver, Summary};

#[test]
fn a_pattern_is_read_run_classified_drawn_and_written() {
    let (options, budget) = (Options::default(), Budget::default());
    let input = Resolver::new().with_rule("highlife").unwrap().pattern("glider").unwrap();
    let stepper = Stepper::new(&input.rule, options);
    let mut universe = input.universe(&stepper).unwrap();
    universe.advance(&ca_workbench::parse_count("1e3").unwrap(), &budget).unwrap();
    assert_eq!(Summary::of_universe(&universe, &input.rule).bounds.unwrap().x, 250.into());

    let fate =
        Classifier::new(&stepper).classify(&input.pattern, false, Limits::default(), &budget);
    assert_eq!(fate.unwrap().kind, Kind::Spaceship);
    let image = render::render(&input, &stepper, &render::Request::new(ImageFormat::Gif), &budget);
    assert_eq!(image.unwrap().period, Some(4));
    let code = input.encode(OutputFormat::Apgcode, options, &budget, |encoded| encoded.to_text());
    assert_eq!(code.unwrap(), "xq4_153\n");

    let (mut file, metadata) = (Vec::new(), Metadata::default());
    Writer::new(Format::Cells, &input.pattern, &metadata).unwrap().write_to(&mut file).unwrap();
    let read = ca_pattern::read(&file).remove(0).unwrap().pattern.to_cells().unwrap();
    assert_eq!(read, Cells::from_rle("bo$2bo$3o!").unwrap());
}

#[test]
fn names_resolve_as_they_did() {
    let named = Resolver::new().rule("LifeHistory").unwrap();
    assert_eq!((named.rule, named.markings), (Rule::life(), Some(Markings::History)));
    assert_eq!(Resolver::new().with_rule("mase").unwrap_err().kind(), ErrorKind::Input);
}

#[test]
fn a_census_counts_as_it_did() {
    let mut request = Request::new(Rule::life(), 0..3);
    request.seed = Some("released".into());
    let mut job = Job::open(request).unwrap();
    assert_eq!(job.run(Options::default(), &Budget::default(), |_| ()), Ok(Ending::Complete));
    assert_eq!(serde_json::to_value(job.tally()).unwrap()["objects"]["xs4_33"], 30);
}
