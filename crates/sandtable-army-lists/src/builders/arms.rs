//! Finds our weapon for one that another builder names or describes.

use super::first_number;
use crate::Index;
use crate::words::name_words;

/// A weapon as a file gives it. Any part but its name may be empty.
#[derive(Default)]
pub struct Described {
    pub name: String,
    pub range: String,
    pub shots: String,
    pub pen: String,
}

impl Described {
    /// The id of the weapon that it names, or else of ours with the nearest profile.
    pub fn ours(&self, index: &Index, warnings: &mut Vec<String>) -> Option<String> {
        let (name, weapons) = (&self.name, &index.catalogue.weapons);
        let shots = first_number(&self.shots);
        if let Some(id) = weapon_in(name, index) {
            let ours = &weapons[&id];
            // A flamethrower's "D6" is its hits.
            let differs =
                shots.filter(|&shots| shots != ours.shots && !self.shots.contains(['D', 'd']));
            warnings.extend(differs.map(|shots| {
                format!(
                    "the file gives the {} {shots} shots; our rules give {}",
                    ours.name, ours.shots
                )
            }));
            return Some(id);
        }
        let (shots, range) = shots.zip(first_number(&self.range))?;
        let pen = first_number(&self.pen).unwrap_or(0);
        let (id, nearest) = weapons.iter().min_by_key(|(_, ours)| {
            (ours.pen.abs_diff(pen), ours.shots.abs_diff(shots), ours.range.abs_diff(range))
        })?;
        warnings.push(format!("we do not know `{name}`, so it fires as the {}", nearest.name));
        Some(id.clone())
    }
}

/// The id of the weapon that `text` mentions last, taking the longest name.
pub fn weapon_in(text: &str, index: &Index) -> Option<String> {
    let said = name_words(text.split(" instead ").next().unwrap_or(text));
    let ends = index.weapons.iter().filter_map(|(name, id)| {
        let start = said.windows(name.len()).rposition(|window| window == name)?;
        Some((start + name.len(), name.len(), *id))
    });
    ends.max().map(|(.., id)| id.to_owned())
}
