//! Opens the browser as the host.
//!
//! Every user of a machine can read a program's arguments, so the browser is given only the name
//! of a private file, which leads on to the app. Even that holds a ticket rather than the key.

use std::fs;
use std::io::{self, Write};
use std::path::{self, Path, PathBuf};
use std::time::SystemTime;

use sandtable_server::HostKey;
use tempfile::NamedTempFile;

use crate::link::{Running, host_link};
use crate::output;

/// Where that file goes. A sandboxed browser on Linux, such as Ubuntu's, can read neither hidden
/// folders nor the system's temporary one, so there it is in the home folder for a moment.
pub fn page_for(data: &Path, key: &HostKey) -> PathBuf {
    let home = std::env::home_dir().filter(|home| cfg!(target_os = "linux") && home.is_dir());
    let page = home.as_deref().unwrap_or(data).join(format!("sandtable-{}.html", key.server_id()));
    path::absolute(&page).unwrap_or(page)
}

pub fn open(server: &Running) {
    let page = Path::new(&server.opening_page);
    let link = host_link(&server.url(), &server.host_key.ticket(SystemTime::now()));
    if write(page, &link).and_then(|()| open::that_detached(page)).is_err() {
        let _ = fs::remove_file(page);
        output::remark("No browser could be opened; paste the host's link into one.");
    }
}

fn write(page: &Path, link: &str) -> io::Result<()> {
    // A temporary file is private from its first byte.
    let mut draft = NamedTempFile::new_in(page.parent().unwrap_or(page))?;
    writeln!(
        draft,
        r#"<!doctype html>
<meta charset="utf-8">
<meta http-equiv="refresh" content="0; url={link}">
<title>Sandtable</title>
<a href="{link}">Open Sandtable</a>"#
    )?;
    draft.persist(page)?;
    Ok(())
}
