//! The calls that the page makes. Those of version 0.1.0 still work, for a tab that is left open.

use ca_workbench::{Error, Result};
use serde::Deserialize;
use serde_json::{Value, json};

use super::export::Export;
use super::inquiry::{Forecast, Inquiry};
use super::session::{Command, FrameRequest};
use super::settings::Settings;
use super::source::Reader;
use super::tabs::Tabs;
use super::task::{Tasks, lock};
use super::wire::{self, Area, Reply, Status};
use super::{library, rules};

/// One pane or inquiry may use this part of the memory.
const MEMORY_SHARES: usize = 8;

pub struct Api {
    /// Its options hold one share of the memory.
    settings: Settings,
    tabs: Tabs,
    tasks: Tasks,
}

#[derive(Deserialize)]
struct Envelope {
    /// The id that the tab chose for its session.
    #[serde(alias = "bench")]
    tab: String,
    /// The id that it had before it was reloaded or duplicated.
    former: Option<String>,
    /// The pane that the call is about.
    pane: usize,
    /// What a later call may watch or stop this one by.
    ticket: Option<String>,
    call: Call,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Call {
    Library,
    Attach,
    Leave,
    Watch {
        ticket: String,
        stop: bool,
    },
    Command(Command),
    Frame(FrameRequest),
    Export(Export),
    /// Texts from which another session reads the panes' rules.
    Rules,
    Inquire {
        area: Option<Area>,
        inquiry: Inquiry,
        /// Stands in for the envelope's.
        ticket: Option<String>,
    },
    Forecast(Forecast),
}

impl Api {
    pub fn new(mut settings: Settings) -> Self {
        settings.options.max_memory /= MEMORY_SHARES;
        Self { settings, tabs: Tabs::default(), tasks: Tasks::default() }
    }

    pub fn answer(&self, message: &[u8]) -> Reply {
        self.dispatch(message).unwrap_or_else(|error| Reply::refusal(Status::Refused, &error))
    }

    fn dispatch(&self, message: &[u8]) -> Result<Reply> {
        let (Envelope { tab, former, pane, ticket, call }, bytes) = wire::split(message)?;
        let (settings, options) = (&self.settings, self.settings.options);
        let ticket = match &call {
            Call::Inquire { ticket: own, .. } => ticket.or(own.clone()),
            _ => ticket,
        };
        let budget = self.tasks.begin(&tab, ticket, settings.time_limit);
        let session = self.tabs.session(&tab);
        Ok(match (call, session.as_deref()) {
            (Call::Library, _) => library::describe(settings)?.into(),
            (Call::Attach, _) => {
                json!({ "isNew": self.tabs.attach(&tab, former.as_deref(), options)? }).into()
            }
            (Call::Leave, _) => {
                self.tasks.stop_all_of(&tab);
                self.tabs.close(&tab);
                json!({}).into()
            }
            (Call::Watch { ticket, stop }, _) => {
                let watched = self.tasks.find(&ticket);
                watched.iter().filter(|_| stop).for_each(|task| task.stop());
                json!({ "share": watched.map(|task| task.share_done()) }).into()
            }
            (_, None) => {
                let error = Error::input("the server no longer has this tab's pattern");
                Reply::refusal(Status::NoSession, &error)
            }
            (Call::Command(command), Some(session)) => {
                let mut session = lock(session);
                let reader = Reader::new(settings, session.tables(), &budget);
                json!(command.apply(&mut session, pane, bytes, &reader, &budget)?).into()
            }
            (Call::Frame(request), Some(session)) => request.answer(&mut lock(session), &budget)?,
            (Call::Export(export), Some(session)) => {
                let input = export.subject(&lock(session), pane)?;
                export.write(&input, options, &budget)?
            }
            (Call::Rules, Some(session)) => {
                lock(session).rules().iter().map(rules::portable).collect::<Value>().into()
            }
            (Call::Inquire { area, inquiry, .. }, Some(session)) => {
                let input = lock(session).subject(pane, area.as_ref())?;
                let reader = Reader::new(settings, lock(session).tables(), &budget);
                inquiry.answer(&input, &reader, options, &budget)?.into()
            }
            (Call::Forecast(forecast), Some(session)) => {
                let (input, stepper) = forecast.subject(&lock(session), pane)?;
                forecast.answer(&input, &stepper, &budget)?
            }
        })
    }
}
