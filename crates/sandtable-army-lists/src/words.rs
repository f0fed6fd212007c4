//! Turns what people type into words that can be compared.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use sandtable_bolt_action::model::{Characteristic, Nation, Quality};
use sandtable_core::{Problem, names};

/// Stands for a comma, a bracket, a tab and whatever else ends a phrase.
pub const BREAK: &str = ",";
/// Starts a word that is a count, however it was written: `x2`, `2x` or `2 ×`.
pub const TIMES: char = '×';
/// What a message offers in place of a grade that we do not know.
pub const GRADES: [&str; 3] = ["Inexperienced", "Regular", "Veteran"];

const NATIONS: [(&str, Nation); 5] = [
    ("us", Nation::Us),
    ("germany", Nation::Germany),
    ("britain", Nation::GreatBritain),
    ("soviet", Nation::SovietUnion),
    ("japan", Nation::Japan),
];
const CHARACTERISTICS: [(&str, Characteristic); 6] = [
    ("upandatem", Characteristic::UpAndAtEm),
    ("upatem", Characteristic::UpAndAtEm),
    ("bloodcurdlingcharge", Characteristic::BloodCurdlingCharge),
    ("oldboot", Characteristic::ToughAsOldBoots),
    ("rapidfire", Characteristic::RapidFire),
    ("vengeance", Characteristic::Vengeance),
];
const NUMBERS: [&str; 16] = [
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
    "eleven", "twelve", "thirteen", "fourteen", "fifteen",
];
/// The words that leave a name meaning the same.
const FILLER: &[&str] = &[
    "squad", "team", "the", "of", "an", "and", "or", "army", "mm", "ausf", "mounted", "on",
    "special", "facing", "su",
];

/// Each phrase with the words that it stands for, the longest first.
static SYNONYMS: LazyLock<Vec<(Vec<String>, Vec<String>)>> = LazyLock::new(|| {
    let table: BTreeMap<String, Vec<String>> =
        toml::from_str(include_str!("../data/synonyms.toml")).expect("the synonyms are valid");
    let mut all = Vec::new();
    for (usual, phrases) in table {
        all.extend(phrases.iter().map(|phrase| (split(phrase), split(&usual))));
    }
    all.sort_by_key(|(phrase, _)| std::cmp::Reverse(phrase.len()));
    all
});

/// The words of `text`: in lower case, in the singular, and one for each set of synonyms.
pub fn words(text: &str) -> Vec<String> {
    let (typed, mut all) = (split(text), Vec::new());
    let mut rest = &typed[..];
    while let Some(first) = rest.first() {
        let synonym = SYNONYMS.iter().find(|(phrase, _)| rest.starts_with(phrase));
        let as_typed = (1, std::slice::from_ref(first));
        let (length, usual) = synonym.map_or(as_typed, |(phrase, usual)| (phrase.len(), usual));
        all.extend_from_slice(usual);
        rest = &rest[length..];
    }
    all
}

/// As [`words`], for a name, in which nothing is a break.
pub fn name_words(text: &str) -> Vec<String> {
    words(text).into_iter().filter(|word| word != BREAK).collect()
}

fn split(text: &str) -> Vec<String> {
    let mut plain = String::new();
    for letter in text.to_lowercase().replace(" - ", BREAK).replace(" / ", BREAK).chars() {
        match letter {
            'ä' => plain.push('a'),
            'ö' => plain.push('o'),
            'ü' => plain.push('u'),
            TIMES => plain.push_str(" x "),
            '\'' | '’' | '\u{300}'..='\u{36f}' => {}
            ',' | ';' | ':' | '|' | '\t' | '\n' | '(' | ')' | '[' | ']' | '+' | '=' | '—' | '–' =>
            {
                plain.push_str(" , ");
            }
            _ if letter.is_alphanumeric() => plain.push(letter),
            _ => plain.push(' '),
        }
    }
    let mut all: Vec<String> = Vec::new();
    let mut rest = plain.split_whitespace().flat_map(apart).peekable();
    while let Some(word) = rest.next() {
        let is_number = |word: &str| word.parse::<u32>().is_ok();
        if word != "x" {
            all.push(singular(&word).to_owned());
        } else if let Some(count) = rest.next_if(|next| is_number(next)) {
            all.push(format!("{TIMES}{count}"));
        } else if let Some(count) = all.last_mut().filter(|last| is_number(last)) {
            count.insert(0, TIMES);
        }
    }
    all
}

/// Parts a number from what is written against it, as in `x2`, `2xbar` and `116pts`.
fn apart(word: &str) -> Vec<String> {
    let bare = word.strip_prefix('x').unwrap_or(word);
    let (number, rest) = bare.split_at(bare.bytes().take_while(u8::is_ascii_digit).count());
    if number.is_empty() || ["st", "nd", "rd", "th"].contains(&rest) {
        let counted = word.rsplit_once('x').filter(|(_, count)| count.parse::<u8>().is_ok());
        return counted.map_or(vec![word.into()], |(name, count)| {
            vec![name.into(), format!("{TIMES}{count}")]
        });
    }
    let (first, rest) = match rest.strip_prefix('x') {
        Some(rest) => (format!("{TIMES}{number}"), rest),
        None if bare != word => (format!("{TIMES}{number}"), rest),
        None => (number.to_owned(), rest),
    };
    [first, rest.to_owned()].into_iter().filter(|part| !part.is_empty()).collect()
}

fn singular(word: &str) -> &str {
    word.strip_suffix('s').filter(|stem| stem.len() > 1).unwrap_or(word)
}

/// The words that tell one name from another.
pub fn telling(words: &[String]) -> Vec<&str> {
    let tells = |word: &&str| !FILLER.contains(word) && nation(word).is_none();
    words.iter().map(String::as_str).filter(tells).collect()
}

pub fn has(words: &[String], any_of: &[&str]) -> bool {
    words.iter().any(|word| any_of.contains(&word.as_str()))
}

pub fn number(word: &str) -> Option<u32> {
    word.parse()
        .ok()
        .or_else(|| NUMBERS.iter().zip(0..).find(|(name, _)| **name == word).map(|(_, n)| n))
}

pub fn times(word: &str) -> Option<u32> {
    word.strip_prefix(TIMES)?.parse().ok()
}

pub fn quality(word: &str) -> Option<Quality> {
    match word {
        "inexperienced" => Some(Quality::Inexperienced),
        "regular" => Some(Quality::Regular),
        "veteran" => Some(Quality::Veteran),
        _ => None,
    }
}

pub fn nation(word: &str) -> Option<Nation> {
    NATIONS.iter().find(|(name, _)| *name == word).map(|(_, nation)| *nation)
}

/// The one nation that `words` mention.
pub fn nation_in(words: &[String]) -> Option<Nation> {
    let mut all = words.iter().filter_map(|word| nation(word));
    all.next().filter(|first| all.all(|other| other == *first))
}

pub fn nation_called(name: &str) -> Result<Nation, Problem> {
    let known = ["us", "soviet-union", "great-britain", "germany", "japan"];
    nation_in(&words(name)).ok_or_else(|| names::unknown("nation", name, known))
}

pub fn characteristic_in(words: &[String]) -> Option<Characteristic> {
    let letters = words.concat();
    CHARACTERISTICS.iter().find(|(name, _)| letters.contains(name)).map(|(_, found)| *found)
}
