use std::io::ErrorKind;
use std::net::{IpAddr, Ipv4Addr, TcpListener};
use std::path::PathBuf;

use clap::Args;
use directories::ProjectDirs;
use sandtable_core::{AnyGame, Library, Problem};

use crate::failure::Failure;
use crate::input::PackFlags;
use crate::{games, output};

const USUAL_PORT: u16 = 1944;
const ANY_FREE_PORT: u16 = 0;

#[derive(Args)]
pub struct Serve {
    /// The port to listen on; 0 picks a free one [default: 1944, or a free one if that is taken]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// The loopback address to listen on
    #[arg(long, value_name = "H", default_value = "127.0.0.1", value_parser = parse_host)]
    host: IpAddr,
    /// The folder that holds your games [default: this platform's folder for application data]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    /// Do not open the browser
    #[arg(long)]
    no_open: bool,
    #[command(flatten)]
    packs: PackFlags,
}

impl Serve {
    pub fn run(self) -> Result<(), Failure> {
        let data = self.data.clone().map_or_else(usual_folder, Ok)?;
        let games = games::library().0.into_iter().map(|game| game as &dyn AnyGame);
        let app = sandtable_server::app(Library(games.collect()), self.packs.read()?, &data)?;
        let listener = self.listen()?;
        let stopped = |why| Problem::new(format!("the server stopped: {why}"));
        let url = format!("http://{}/", listener.local_addr().map_err(stopped)?);
        output::print(format_args!("Sandtable is at {url}"))?;
        output::remark(format_args!("Games are kept in {}. Ctrl+C stops it.", data.display()));
        if !self.no_open && open::that_detached(&url).is_err() {
            output::remark("No browser could be opened; paste the address into one.");
        }
        Ok(sandtable_server::serve(app, listener).map_err(stopped)?)
    }

    fn listen(&self) -> Result<TcpListener, Problem> {
        let port = self.port.unwrap_or(USUAL_PORT);
        let listener = match TcpListener::bind((self.host, port)) {
            Err(why) if why.kind() == ErrorKind::AddrInUse && self.port.is_none() => {
                TcpListener::bind((self.host, ANY_FREE_PORT))
            }
            other => other,
        };
        listener.map_err(|why| {
            Problem::new(format!("cannot listen on port {port} of {}: {why}", self.host))
        })
    }
}

fn usual_folder() -> Result<PathBuf, Problem> {
    let folders = ProjectDirs::from("", "", "Sandtable")
        .ok_or_else(|| Problem::new("there is no home folder; name a folder with --data"))?;
    Ok(folders.data_local_dir().into())
}

/// Whoever can reach the server can play and delete every game, so only this machine may.
fn parse_host(name: &str) -> Result<IpAddr, Problem> {
    match name.parse::<IpAddr>() {
        Ok(address) if address.is_loopback() => Ok(address),
        _ if name.eq_ignore_ascii_case("localhost") => Ok(Ipv4Addr::LOCALHOST.into()),
        _ => {
            Err(Problem::new("Sandtable serves this machine only: use 127.0.0.1, ::1 or localhost"))
        }
    }
}

#[test]
fn only_loopback_hosts_are_accepted() {
    assert!(["127.0.0.1", "::1", "LocalHost"].iter().all(|name| parse_host(name).is_ok()));
    assert!(["0.0.0.0", "::", "club.example"].iter().all(|name| parse_host(name).is_err()));
}
