use std::io::ErrorKind;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener};
use std::path::PathBuf;

use clap::Args;
use directories::ProjectDirs;
use sandtable_core::Problem;
use sandtable_server::Hosting;

use crate::failure::Failure;
use crate::input::PackFlags;
use crate::{games, output};

pub const EXAMPLES: &str = "\
Examples:
  sandtable serve                              play on this machine
  sandtable serve --host 0.0.0.0               host games for others on your network
  sandtable serve --url https://club.example   host them behind a proxy on this machine";

const USUAL_PORT: u16 = 1944;
const ANY_FREE_PORT: u16 = 0;

#[derive(Args)]
pub struct Serve {
    /// The port to listen on; 0 picks a free one [default: 1944]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// The address to listen on. Any but a loopback one opens the server to others
    #[arg(long, value_name = "H", default_value = "127.0.0.1", value_parser = parse_host)]
    host: IpAddr,
    /// Where others reach the server, if by a name or through a proxy. It opens the server to them
    #[arg(long, value_parser = parse_url)]
    url: Option<String>,
    /// Replace the host's link, so that the old one no longer works
    #[arg(long)]
    new_host_link: bool,
    #[command(flatten)]
    data: DataFolder,
    /// Do not open the browser
    #[arg(long)]
    no_open: bool,
    #[command(flatten)]
    packs: PackFlags,
}

#[derive(Args)]
pub struct DataFolder {
    /// The folder that holds your games [default: this platform's folder for application data]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
}

impl DataFolder {
    pub fn path(&self) -> Result<PathBuf, Problem> {
        let usual = || Some(ProjectDirs::from("", "", "Sandtable")?.data_local_dir().into());
        (self.data.clone().or_else(usual))
            .ok_or_else(|| Problem::new("there is no home folder; name a folder with --data"))
    }
}

impl Serve {
    pub fn run(self) -> Result<(), Failure> {
        if self.new_host_link && !self.is_open() {
            let cause = "a server has a host's link only with --url, or --host such as 0.0.0.0";
            return Err(Problem::new(cause).at("--new-host-link").into());
        }
        let (data, packs, listener) = (self.data.path()?, self.packs.read()?, self.listen()?);
        let stopped = |why| Problem::new(format!("the server stopped: {why}"));
        let address = listener.local_addr().map_err(stopped)?;
        let hosting = match self.is_open() {
            true => Some(Hosting {
                origin: self.url.clone().unwrap_or(format!("http://{}", for_others(address))),
                host_key: sandtable_server::host_key(&data, self.new_host_link)?,
            }),
            false => None,
        };
        let app = sandtable_server::app(games::library(), packs, &data, hosting.clone())?;

        let mut url = format!("http://{}/", for_this_machine(address));
        output::print(format_args!("Sandtable is at {url}"))?;
        if let Some(Hosting { origin, host_key }) = hosting {
            url = format!("{url}#/host/{host_key}");
            output::print(format_args!("Others reach it at {origin}/"))?;
            output::print(format_args!("The host's link, for you alone: {url}"))?;
        }
        output::remark(format_args!("Games are kept in {}. Ctrl+C stops it.", data.display()));
        if !self.no_open && open::that_detached(&url).is_err() {
            output::remark("No browser could be opened; paste the address into one.");
        }
        Ok(sandtable_server::serve(app, listener).map_err(stopped)?)
    }

    fn is_open(&self) -> bool {
        !self.host.is_loopback() || self.url.is_some()
    }

    fn listen(&self) -> Result<TcpListener, Problem> {
        let port = self.port.unwrap_or(USUAL_PORT);
        // The links that others hold name the port, so an open server must not wander.
        let may_move = self.port.is_none() && !self.is_open();
        let listener = match TcpListener::bind((self.host, port)) {
            Err(why) if why.kind() == ErrorKind::AddrInUse && may_move => {
                TcpListener::bind((self.host, ANY_FREE_PORT))
            }
            other => other,
        };
        listener.map_err(|why| {
            Problem::new(format!("cannot listen on port {port} of {}: {why}", self.host))
        })
    }
}

fn for_this_machine(listening: SocketAddr) -> SocketAddr {
    let ip = match listening.ip() {
        IpAddr::V4(Ipv4Addr::UNSPECIFIED) => Ipv4Addr::LOCALHOST.into(),
        IpAddr::V6(Ipv6Addr::UNSPECIFIED) => Ipv6Addr::LOCALHOST.into(),
        named => named,
    };
    SocketAddr::new(ip, listening.port())
}

/// Where it listens on every network, the first of them is a guess that `--url` overrules.
fn for_others(listening: SocketAddr) -> SocketAddr {
    let networks = if_addrs::get_if_addrs().unwrap_or_default().into_iter();
    let mut usable = networks.filter(|it| !it.is_loopback() && !it.is_link_local());
    match usable.find(|it| it.ip().is_ipv4() == listening.is_ipv4()) {
        Some(first) if listening.ip().is_unspecified() => (first.ip(), listening.port()).into(),
        _ => for_this_machine(listening),
    }
}

fn parse_host(name: &str) -> Result<IpAddr, Problem> {
    match name.parse() {
        Ok(address) => Ok(address),
        _ if name.eq_ignore_ascii_case("localhost") => Ok(Ipv4Addr::LOCALHOST.into()),
        _ => Err(Problem::new("use an address such as 127.0.0.1 or 0.0.0.0; a name goes in --url")),
    }
}

/// The URL as a browser writes it in `Origin`.
fn parse_url(url: &str) -> Result<String, Problem> {
    let url = url.trim_end_matches('/').to_ascii_lowercase();
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "-.:[]".contains(c);
    match url.split_once("://") {
        Some((scheme @ ("http" | "https"), host))
            if !host.is_empty() && host.chars().all(is_plain) =>
        {
            let usual_port = if scheme == "http" { ":80" } else { ":443" };
            Ok(url.strip_suffix(usual_port).unwrap_or(&url).into())
        }
        _ => Err(Problem::new(
            "write it like https://club.example or http://club.example:1944, with no path",
        )),
    }
}

#[test]
fn a_url_is_kept_as_an_origin_and_may_have_no_path() {
    assert_eq!(parse_url("HTTPS://Club.example:443/").unwrap(), "https://club.example");
    assert_eq!(parse_url("http://[::1]:1944").unwrap(), "http://[::1]:1944");
    let bad = ["club.example", "ftp://club.example", "https://", "https://club.example/games"];
    assert!(bad.iter().all(|url| parse_url(url).is_err()));
}
