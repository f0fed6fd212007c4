//! The army lists that a command is given, as files or by the ids of built-in armies.

use std::path::{Path, PathBuf};

use sandtable_core::{ArmyLists, BySide, ListTerms, Problem, Problems, Selection, names};
use sandtable_lab::AnyLab;

use crate::failure::Failure;
use crate::input::{self, name_of};
use crate::{games, output};

/// The built-in army that `argument` names, unless it is a file.
pub fn built_in(argument: &Path) -> Result<Option<&'static str>, Problem> {
    if input::is_file(argument) {
        return Ok(None);
    }
    let offered = games::library().0.into_iter().filter_map(|game| game.list_matches());
    let armies: Vec<_> = offered.flat_map(|list_matches| (list_matches.armies)()).collect();
    let name = name_of(argument);
    let army = names::find("file or built-in army", &name, &armies, |army| [army.id])?;
    Ok(Some(army.text))
}

/// The list that `argument` names, in its game's own format. Its faults are printed as warnings.
pub fn open(lists: &dyn ArmyLists, argument: &Path, rules: &Selection) -> Result<String, Failure> {
    let name = name_of(argument);
    if let Some(text) = built_in(argument).map_err(|problem| problem.at(&name))? {
        return Ok(text.into());
    }
    let terms = ListTerms { rules: rules.clone(), ..ListTerms::default() };
    let file = input::read(argument).map_err(Problems::from);
    let opened = file.and_then(|file| lists.open(&file, &terms));
    let opened = opened.map_err(|problems| Failure::in_file(&name, problems))?;
    for remark in &opened.remarks {
        output::remark(format_args!("warning: {name}, {remark}"));
    }
    Ok(opened.text)
}

/// `scenario` with `armies` as its forces, if any are given.
pub fn field(
    game: &dyn AnyLab,
    scenario: String,
    armies: &[PathBuf],
    rules: &Selection,
) -> Result<String, Failure> {
    let cause = match (game.lists(), armies) {
        (_, []) => return Ok(scenario),
        (Some(lists), [a, b]) => {
            let (a, b) = (&*open(lists, a, rules)?, &*open(lists, b, rules)?);
            return Ok(lists.field(&scenario, BySide { a, b }, rules)?);
        }
        (Some(_), _) => "name two lists with a comma between them".into(),
        (None, _) => format!("{} has no army lists", game.title()),
    };
    Err(Problem::new(cause).at("--armies").into())
}
