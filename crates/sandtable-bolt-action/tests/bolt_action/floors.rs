use std::path::Path;

use sandtable_core::testing::floor_faults;

#[test]
fn each_floor_uses_only_those_beneath_it() {
    assert_eq!(floor_faults(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src")), [""; 0]);
}
