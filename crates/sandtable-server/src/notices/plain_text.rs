//! Players' words, made so that a chat service finds no mention, link or markup in them.
//!
//! Discord and Slack escape in different ways, and neither can escape everything. So whatever may
//! mean something to either is swapped for a character that looks like it, and means nothing.

const LONGEST: usize = 60;
/// From an ASCII character to its full-width form.
const TO_FULL_WIDTH: u32 = 0xFEE0;
/// A dot that is no part of a domain name, as the full-width one may be.
const DOT: char = '·';

pub fn plain(text: &str) -> String {
    let spaced = text.chars().map(|it| if it.is_whitespace() { ' ' } else { it });
    let mut letters = Vec::from_iter(spaced.filter(|&it| !is_invisible(it)));
    if letters.len() > LONGEST {
        letters.truncate(LONGEST - 1);
        letters.push('…');
    }
    let swap = |(index, &letter): (usize, &char)| match letter {
        '\'' | ',' | '-' | '(' | ')' | '!' | '?' => letter,
        '.' | ':' if letters.get(index + 1) == Some(&' ') => letter,
        '.' | '．' | '。' | '｡' | '․' | '﹒' => DOT,
        _ if letter.is_ascii_punctuation() => {
            char::from_u32(u32::from(letter) + TO_FULL_WIDTH).unwrap_or(' ')
        }
        _ => letter,
    };
    letters.iter().enumerate().map(swap).collect()
}

/// Controls, and what hides in a text or turns its direction. The joiners are left, since some
/// scripts are written with them.
pub fn is_invisible(letter: char) -> bool {
    letter.is_control()
        || matches!(
            letter,
            '\u{AD}' | '\u{61C}' | '\u{200B}' | '\u{200E}' | '\u{200F}' | '\u{FEFF}'
        )
        || matches!(letter, '\u{202A}'..='\u{202E}' | '\u{2060}'..='\u{206F}')
}

#[test]
fn ordinary_names_stay_and_nothing_else_keeps_its_meaning() {
    for name in ["J. O'Neill-Grün (2)", "Stalingrad: the Mill", "山田 太郎"] {
        assert_eq!(plain(name), name);
    }
    assert_eq!(plain("@everyone <!here> <@U1>"), "＠everyone ＜!here＞ ＜＠U1＞");
    assert_eq!(plain("[a](https://b.example)"), "［a］(https：／／b·example)");
    assert_eq!(plain("*a* _b_ `c` :d: &lt;"), "＊a＊ ＿b＿ ｀c｀ ：d: ＆lt；");
    assert_eq!(plain("a\n# b\u{202E}c．d"), "a ＃ bc·d");
    assert_eq!(plain(&"é".repeat(500)).chars().count(), LONGEST);
}
