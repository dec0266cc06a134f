//! A report in plain words.

use ca_classify::{Kind, Stability};

use super::Report;

impl Report {
    /// What to say after the pattern's name: `is a gun of period 30`, or `becomes a still life at
    /// generation 4`.
    pub fn verdict(&self) -> String {
        let generations = &self.generations;
        let engines = self.engines.iter().flatten().count();
        match (self.kind, self.preperiod) {
            _ if self.period_holds == Some(false) => {
                format!("does not recur after {generations} generations")
            }
            (Kind::Extinct, Some(0)) => "is empty".into(),
            (_, Some(0)) => format!("is {}", self.noun_phrase()),
            (_, Some(preperiod)) => {
                format!("becomes {} at generation {preperiod}", self.noun_phrase())
            }
            (Kind::Growing, _) if engines > 1 => {
                format!("grows linearly for ever, by {engines} engines")
            }
            (Kind::Growing, _) if self.proven => "grows for ever".into(),
            (Kind::Growing, _) => {
                let exponent = self.growth_exponent.unwrap_or_default();
                format!("is growing like t^{exponent:.1} at generation {generations}")
            }
            _ => format!("is undecided after {generations} generations"),
        }
    }

    fn noun_phrase(&self) -> String {
        let period = self.period.clone().unwrap_or_default();
        let speed = self.speed.as_deref().unwrap_or_default();
        let engines = self.engines.iter().flatten().count();
        match self.kind {
            Kind::Gun if engines > 1 => format!("{engines} guns of common period {period}"),
            _ if engines > 1 => {
                format!("{engines} engines of common period {period} and speed {speed}")
            }
            Kind::Extinct => "extinct".into(),
            Kind::StillLife => match self.stability {
                None => "a still life".into(),
                Some(Stability::Constellation) => "a constellation of still lifes".into(),
                Some(stability) => format!("a {} still life", stability.as_str()),
            },
            Kind::Oscillator => format!("an oscillator of period {period}"),
            Kind::Gun => format!("a gun of period {period}"),
            Kind::Escaping => {
                let objects = self.objects.iter().flat_map(|counts| counts.iter());
                let (ships, core): (Vec<_>, Vec<_>) =
                    objects.partition(|(object, _)| object.kind() == Kind::Spaceship);
                let ships = match ships.iter().map(|(_, count)| count).sum() {
                    1_u64 => "an escaping spaceship".into(),
                    count => format!("{count} escaping spaceships"),
                };
                match period.bits() {
                    _ if core.is_empty() => format!("a set of {ships}"),
                    1 => format!("a still core with {ships}"),
                    _ => format!("a core of period {period} with {ships}"),
                }
            }
            kind => format!("a {kind} of period {period} and speed {speed}"),
        }
    }
}
