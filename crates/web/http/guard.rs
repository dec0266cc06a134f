//! Keeps other sites out: those that point their name at loopback, and those that post from afar.

use oxhttp::model::{HeaderMap, Method, header};

/// The page may load and contact nothing but this server, and no other page may embed it.
pub const HEADERS: [(&str, &str); 4] = [
    (
        "content-security-policy",
        "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    ("cross-origin-resource-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
    ("cache-control", "no-store"),
];

pub fn check(method: &Method, headers: &HeaderMap) -> Result<(), &'static str> {
    let host = headers.get(header::HOST).and_then(|host| host.to_str().ok());
    let host = host.filter(|host| is_loopback(host)).ok_or("the Host is not this machine\n")?;
    match headers.get(header::ORIGIN) {
        Some(origin) if *origin == format!("http://{host}") => Ok(()),
        None if [Method::GET, Method::HEAD].contains(method) => Ok(()),
        _ => Err("the Origin is not this page\n"),
    }
}

/// Any port will do, since a tunnel may change it.
fn is_loopback(host: &str) -> bool {
    let with_port = host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok());
    let name = with_port.map_or(host, |(name, _)| name);
    ["127.0.0.1", "localhost", "[::1]"].iter().any(|own| name.eq_ignore_ascii_case(own))
}
