use std::io::ErrorKind;
use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{fs, thread};

use clap::Args;
use directories::ProjectDirs;
use sandtable_core::{Pack, Problem};
use sandtable_server::{Claim, FolderLock, Hosting, Phase, Server, private};

use crate::failure::Failure;
use crate::input::PackFlags;
use crate::link::{Running, for_this_machine};
use crate::output::Format;
use crate::{games, launcher, output};

pub const EXAMPLES: &str = "\
Examples:
  sandtable serve                              play on this machine
  sandtable serve --host 0.0.0.0               host games for others on your network
  sandtable serve --url https://club.example   host them behind a proxy on this machine";

const USUAL_PORT: u16 = 1944;
const ANY_FREE_PORT: u16 = 0;
/// How long to wait for another Sandtable that has the folder to finish starting or stopping.
const LONGEST_WAIT: Duration = Duration::from_secs(15);
const PAUSE: Duration = Duration::from_millis(50);

#[derive(Args)]
pub struct Serve {
    /// The port to listen on; 0 picks a free one [default: 1944]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// The address to listen on. Any but a loopback one opens the server to others [default: 127.0.0.1]
    #[arg(long, value_name = "H", value_parser = parse_host)]
    host: Option<IpAddr>,
    /// Where others reach the server, if by a name or through a proxy. It opens the server to them
    #[arg(long, value_parser = parse_url)]
    url: Option<String>,
    /// Replace the host's link, and sign out every browser that was the host's
    #[arg(long)]
    new_host_link: bool,
    #[command(flatten)]
    data: DataFolder,
    /// Do not open the browser
    #[arg(long)]
    no_open: bool,
    /// For tests: make each game's dice follow from N and from how many games came before it
    #[arg(long, value_name = "N", hide = true)]
    test_seed: Option<u64>,
    #[command(flatten)]
    packs: PackFlags,
    #[command(flatten)]
    format: Format,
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

    /// What another command needs in order to mean the same folder.
    pub fn as_flag(&self) -> String {
        let Some(data) = &self.data else { return String::new() };
        let whole = std::path::absolute(data).unwrap_or_else(|_| data.clone());
        format!(" --data \"{}\"", whole.display())
    }
}

impl Serve {
    pub fn run(self) -> Result<(), Failure> {
        let data = self.data.path()?;
        let packs = self.packs.read()?;
        let began = Instant::now();
        while began.elapsed() < LONGEST_WAIT {
            match FolderLock::claim(&data)? {
                Claim::Won(lock) => return self.serve(lock, &data, packs),
                Claim::Lost(notice) => match notice.as_deref().and_then(Running::read) {
                    Some(first) => return self.join(&first, &data, &packs),
                    None => thread::sleep(PAUSE),
                },
            }
        }
        self.serve(FolderLock::take(&data)?, &data, packs)
    }

    fn serve(&self, lock: FolderLock, data: &Path, packs: Vec<Pack>) -> Result<(), Failure> {
        // A folder that the user named may hold other things, and is theirs to set.
        if self.data.data.is_none() {
            private::tighten(data);
        }
        let listener = self.listen()?;
        let address =
            listener.local_addr().map_err(|why| Problem::new(format!("cannot listen: {why}")))?;
        let guess = || self.is_open().then(|| format!("http://{}", for_others(address)));
        let origin = self.url.clone().or_else(guess);
        let host_key = sandtable_server::host_key(data, self.new_host_link)?;
        let page = launcher::page_for(data, &host_key);
        let hosting = Hosting {
            origin: origin.clone(),
            host_key: host_key.clone(),
            opening_page: Some(page.clone()),
            test_seed: self.test_seed,
        };
        let server = Server::open(games::library(), packs.clone(), data, hosting)?;
        if self.test_seed.is_some() {
            output::remark(
                "WARNING: --test-seed is set, so every die and secret can be foreseen. \
                 It is for tests, never for play.",
            );
        }
        let opening_page = page.to_string_lossy().into();
        let running = Running { address, origin, host_key, packs, opening_page };

        // A full disk must not keep the host from the app, where games can be deleted.
        let post = |notice: &str| lock.post(notice).unwrap_or_else(output::remark);
        let served = sandtable_server::serve(server, listener, |phase| {
            match phase {
                Phase::Ready => {
                    post(&running.notice());
                    self.show(&running)?;
                    let data = data.display();
                    output::remark(format_args!("Games are kept in {data}. Ctrl+C stops it."));
                }
                Phase::Stopping => post(""),
            }
            Ok(())
        });
        let _ = fs::remove_file(page);
        served
    }

    /// Opens the app of the server that has the folder, if that is the server that was asked for.
    fn join(&self, first: &Running, data: &Path, packs: &[Pack]) -> Result<(), Failure> {
        let is_other_port = |port| port != ANY_FREE_PORT && port != first.address.port();
        let flags = [
            ("--port", self.port.is_some_and(is_other_port)),
            ("--host", self.host.is_some_and(|host| host != first.address.ip())),
            ("--url", self.url.is_some() && self.url != first.origin),
            ("--new-host-link", self.new_host_link),
            ("--test-seed", self.test_seed.is_some()),
            ("--data-pack", !packs.is_empty() && packs != first.packs),
        ];
        let unmet: Vec<_> = flags.iter().filter(|flag| flag.1).map(|flag| flag.0).collect();
        if !unmet.is_empty() {
            let cause = format!(
                "Sandtable is already serving this folder at {}, so {} cannot take effect; \
                 stop it with Ctrl+C, and run this again",
                first.url(),
                unmet.join(" and ")
            );
            return Err(Problem::new(cause).at(data.display()).into());
        }
        output::remark(format_args!("Sandtable is already serving {}.", data.display()));
        self.show(first)
    }

    fn show(&self, server: &Running) -> Result<(), Failure> {
        server.announce(&self.format, &self.data)?;
        if !self.no_open {
            launcher::open(server);
        }
        Ok(())
    }

    fn host(&self) -> IpAddr {
        self.host.unwrap_or(Ipv4Addr::LOCALHOST.into())
    }

    fn is_open(&self) -> bool {
        !self.host().is_loopback() || self.url.is_some()
    }

    fn listen(&self) -> Result<TcpListener, Problem> {
        let port = self.port.unwrap_or(USUAL_PORT);
        // The links that others hold name the port, so an open server must keep it.
        let may_move = self.port.is_none() && !self.is_open();
        let listener = match TcpListener::bind((self.host(), port)) {
            Err(why) if why.kind() == ErrorKind::AddrInUse && may_move => {
                TcpListener::bind((self.host(), ANY_FREE_PORT))
            }
            other => other,
        };
        listener.map_err(|why| {
            Problem::new(format!("cannot listen on port {port} of {}: {why}", self.host()))
        })
    }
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
