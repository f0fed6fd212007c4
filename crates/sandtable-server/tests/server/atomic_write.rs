#![cfg(unix)]

use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};

use sandtable_server::atomic_write;
use tempfile::TempDir;

#[test]
fn a_file_gets_the_usual_permissions_and_keeps_its_own_and_its_links() {
    let folder = TempDir::new().unwrap();
    let [usual, ours, link] = ["usual", "ours", "link"].map(|name| folder.path().join(name));
    let mode = |path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
    fs::write(&usual, "").unwrap();
    atomic_write(&ours, b"first").unwrap();
    assert_eq!(mode(&ours), mode(&usual));

    fs::set_permissions(&ours, Permissions::from_mode(0o640)).unwrap();
    symlink(&ours, &link).unwrap();
    atomic_write(&link, b"second").unwrap();
    assert_eq!((mode(&ours), link.is_symlink()), (0o640, true));

    fs::set_permissions(&ours, Permissions::from_mode(0o440)).unwrap();
    assert!(atomic_write(&ours, b"third").is_err());
    assert_eq!(fs::read(&ours).unwrap(), b"second");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 3);
}
