//! The server that has a data folder, and the host's and the members' links to it.

use std::io::{self, IsTerminal};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::path::Path;

use clap::Args;
use sandtable_core::{Pack, Problem};
use sandtable_server::{FolderLock, HostKey};
use serde::{Deserialize, Serialize};

use crate::failure::Failure;
use crate::output::{self, Format};
use crate::serve::DataFolder;

pub const EXAMPLES: &str = "\
Examples:
  sandtable link
  sandtable link --data /srv/sandtable
  sandtable link --new-members-link
  sandtable link --members

Whoever opens the host's link is the host, so keep it to yourself.";

#[derive(Args)]
pub struct Link {
    /// Print the members' link, by which anyone joins the club
    #[arg(long)]
    members: bool,
    /// Make a members' link in place of any other, and print it. Those who have joined stay
    #[arg(long)]
    new_members_link: bool,
    #[command(flatten)]
    data: DataFolder,
    #[command(flatten)]
    format: Format,
}

/// What a server posts on its folder's lock.
#[derive(Serialize, Deserialize)]
pub struct Running {
    pub address: SocketAddr,
    pub origin: Option<String>,
    pub host_key: HostKey,
    pub packs: Vec<Pack>,
    pub opening_page: String,
}

#[derive(Serialize)]
struct Addresses {
    url: String,
    host_link: String,
}

impl Link {
    pub fn run(self) -> Result<(), Failure> {
        let data = self.data.path()?;
        let server = FolderLock::notice(&data)?.as_deref().and_then(Running::read);
        let server = server.ok_or_else(|| {
            let cause = "no Sandtable is serving this folder; start one, or name its folder \
                         with --data";
            Problem::new(cause).at(data.display())
        })?;
        if self.members || self.new_members_link {
            return self.print_members_link(&server, &data);
        }
        let addresses = server.addresses();
        self.format.print(&addresses, || addresses.host_link.clone())?;
        if let Some(origin) = server.origin.filter(|_| !self.format.json) {
            output::print(host_link(&format!("{origin}/"), &server.host_key.0))?;
        }
        Ok(())
    }

    fn print_members_link(&self, server: &Running, data: &Path) -> Result<(), Failure> {
        let none = || Problem::new("there is no members' link; --new-members-link makes one");
        let key = sandtable_server::members_key(data, self.new_members_link)?.ok_or_else(none)?;
        let url = server.origin.as_ref().map_or_else(|| server.url(), |it| format!("{it}/"));
        let link = format!("{url}#/join/{key}");
        self.format.print(&serde_json::json!({ "members_link": link }), || link.clone())?;
        if server.origin.is_none() {
            output::remark("It works only on this machine, until you serve with --host or --url.");
        }
        Ok(())
    }
}

impl Running {
    pub fn read(notice: &str) -> Option<Running> {
        serde_json::from_str(notice).ok()
    }

    pub fn notice(&self) -> String {
        serde_json::to_string(self).expect("it is plain data")
    }

    pub fn url(&self) -> String {
        format!("http://{}/", for_this_machine(self.address))
    }

    /// Says where it is. Output that is not a terminal may be a log, so there the key is left out
    /// unless JSON was asked for.
    pub fn announce(&self, format: &Format, data: &DataFolder) -> Result<(), Failure> {
        let addresses = self.addresses();
        format.print(&addresses, || {
            let mut lines = vec![format!("Sandtable is at {}", addresses.url)];
            lines.extend(self.origin.iter().map(|origin| format!("Others reach it at {origin}/")));
            lines.push(match io::stdout().is_terminal() {
                true => format!("The host's link, for you alone: {}", addresses.host_link),
                false => format!("For the host's link, run: sandtable link{}", data.as_flag()),
            });
            lines.join("\n")
        })
    }

    fn addresses(&self) -> Addresses {
        Addresses { url: self.url(), host_link: host_link(&self.url(), &self.host_key.0) }
    }
}

pub fn host_link(url: &str, key: &str) -> String {
    format!("{url}#/host/{key}")
}

pub fn for_this_machine(listening: SocketAddr) -> SocketAddr {
    let ip = match listening.ip() {
        IpAddr::V4(Ipv4Addr::UNSPECIFIED) => Ipv4Addr::LOCALHOST.into(),
        IpAddr::V6(Ipv6Addr::UNSPECIFIED) => Ipv6Addr::LOCALHOST.into(),
        named => named,
    };
    SocketAddr::new(ip, listening.port())
}
