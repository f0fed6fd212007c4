//! Reading, checking and writing the lists that players bring.

mod builders;
mod custom_battle;
mod exports;
mod fuzz;
mod limits;
mod typed;

use std::io::{Cursor, Write};
use std::sync::LazyLock;

use sandtable_army_lists::{Checker, Remark, Sheet};
use sandtable_core::{ListTerms, Selection};
use zip::write::SimpleFileOptions;

const EASY_ARMY: &str = include_str!("files/easy-army.json");
/// Its platoons are forces, and each cost covers only its own selection.
const ROSTER: &str = include_str!("files/roster.ros");
/// Its platoons are categories, and its costs are rolled up.
const JSON_ROSTER: &str = include_str!("files/roster.json");

fn under(preset: &str) -> Checker {
    let rules = Selection { preset: Some(preset.into()), ..Selection::default() };
    Checker::new(&ListTerms { rules, ..ListTerms::default() }).unwrap()
}

fn check(list: impl AsRef<[u8]>) -> Result<Sheet, String> {
    static CHECKER: LazyLock<Checker> = LazyLock::new(|| under("3e"));
    CHECKER.check(list.as_ref()).map_err(|why| why.to_string())
}

fn prices(sheet: &Sheet) -> Vec<i32> {
    sheet.units.iter().map(|unit| unit.points).collect()
}

fn messages(remarks: &[Remark]) -> String {
    remarks.iter().map(|remark| &*remark.message).collect::<Vec<_>>().join("\n")
}

fn zipped(files: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        archive.start_file(*name, SimpleFileOptions::default()).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}
