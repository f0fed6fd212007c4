//! Looking things up by the names that people type.

use crate::Problem;

/// No real name is longer, and comparing a huge one would be slow.
const LONGEST: usize = 80;

/// The form in which names are compared: lower case, with spaces and underscores as hyphens.
pub fn normalise(name: &str) -> String {
    let words = name.split(|c: char| c.is_whitespace() || c == '_' || c == '-');
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-").to_lowercase()
}

/// The one of `items` that answers to `name`, or a problem that suggests the nearest.
///
/// ```
/// # use sandtable_core::names::find;
/// let weapons = ["rifle", "assault-rifle"];
/// assert_eq!(find("weapon", "Assault Rifle", &weapons, |w| [*w]), Ok(&"assault-rifle"));
/// let typo = find("weapon", "rifel", &weapons, |w| [*w]).unwrap_err();
/// assert_eq!(typo.cause, "unknown weapon `rifel`; did you mean `rifle`?");
/// ```
pub fn find<'a, T, N: IntoIterator<Item = &'a str>>(
    kind: &str,
    name: &str,
    items: &'a [T],
    names_of: impl Fn(&'a T) -> N,
) -> Result<&'a T, Problem> {
    let wanted = normalise(name);
    let found =
        items.iter().find(|item| names_of(item).into_iter().any(|name| normalise(name) == wanted));
    found.ok_or_else(|| unknown(kind, name, items.iter().flat_map(names_of)))
}

/// The problem with a `name` that is not among `known`.
pub fn unknown<'a>(kind: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Problem {
    let name: String = name.chars().take(LONGEST).collect();
    Problem::new(match nearest(&name, known) {
        Some(nearest) => format!("unknown {kind} `{name}`; did you mean `{nearest}`?"),
        None => format!("unknown {kind} `{name}`; there are none to choose from"),
    })
}

/// The one of `known` that is most like `name`.
pub fn nearest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let wanted = normalise(&name.chars().take(LONGEST).collect::<String>());
    let likeness = |known: &str| strsim::jaro_winkler(&wanted, &normalise(known));
    known.into_iter().min_by(|x, y| likeness(y).total_cmp(&likeness(x)))
}
