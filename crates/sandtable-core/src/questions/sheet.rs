//! What a game can be asked, so that the Odds page and the command line need know none of it.
//!
//! A path names a field of a question, with dots between the steps: `target.down`.

use serde::Serialize;
use serde_json::Value;
use ts_rs::TS;

#[derive(Clone, Debug, Serialize, TS)]
pub struct Sheet {
    /// The first is the usual one.
    pub topics: Vec<Topic>,
    /// Units to start from.
    pub units: Vec<Preset>,
    /// The fields of a unit that say which of `units` it is.
    pub unit_named_by: &'static [&'static str],
}

/// One action that can be asked about.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Topic {
    pub action: &'static str,
    pub label: &'static str,
    /// A question to start from.
    pub example: Value,
    pub inputs: Vec<Input>,
    pub contrasts: Vec<Contrast>,
}

#[derive(Clone, Debug, Serialize, TS)]
#[ts(rename = "UnitPreset")]
pub struct Preset {
    pub group: String,
    pub label: String,
    pub unit: Value,
}

#[derive(Clone, Debug, Serialize, TS)]
#[ts(rename = "OddsInput")]
pub struct Input {
    pub path: String,
    /// The heading that it stands under.
    pub group: &'static str,
    pub label: &'static str,
    pub widget: Widget,
    /// It is shown only while the question has, or lacks, the field at this path.
    pub only: Option<(String, bool)>,
    /// It is folded away until it is asked for.
    pub rare: bool,
}

/// Each list pairs a value with its label.
#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "lowercase", tag = "is", content = "of")]
pub enum Widget {
    /// One of the sheet's units.
    Unit,
    /// A list of the sheet's units.
    Units,
    Flag,
    /// The first is what leaving it out means.
    Choice(Vec<(Value, String)>),
    /// `usual` is what leaving it out means, if that is one of the numbers.
    Number {
        least: u8,
        most: u8,
        usual: Option<u8>,
    },
    /// A number with a slider.
    Distance {
        most: u8,
    },
    /// A list without repeats.
    Set(Vec<(Value, String)>),
    /// A list with repeats.
    List(Vec<(Value, String)>),
    /// A table of how many there are of each.
    Counts(Vec<(Value, String)>),
}

/// A choice that a player has, to be answered both ways.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Contrast {
    pub path: &'static str,
    pub sides: [(Value, &'static str); 2],
}

/// A field that the command line reaches by a short name, such as `cover`.
#[derive(Clone, Debug)]
pub struct Shorthand {
    pub name: &'static str,
    pub path: &'static str,
    /// What a sweep over it tries.
    pub values: Vec<Value>,
}

impl Shorthand {
    /// One whose values are the names in `names`, which has spaces between them.
    pub fn named(name: &'static str, path: &'static str, names: &str) -> Shorthand {
        Shorthand { name, path, values: names.split_whitespace().map(Value::from).collect() }
    }
}

impl Input {
    pub fn new(
        path: impl Into<String>,
        group: &'static str,
        label: &'static str,
        widget: Widget,
    ) -> Input {
        Input { path: path.into(), group, label, widget, only: None, rare: false }
    }

    pub fn situation(path: &str, label: &'static str, widget: Widget) -> Input {
        Input::new(path, "Situation", label, widget)
    }

    /// Those of `all` whose fields are named in `shown` or, folded away, in `rare`.
    pub fn chosen(all: impl IntoIterator<Item = Input>, shown: &str, rare: &str) -> Vec<Input> {
        let among = |fields: &str, input: &Input| {
            fields.split(' ').any(|field| input.path.rsplit('.').next() == Some(field))
        };
        let wanted = all.into_iter().filter_map(|input| match among(shown, &input) {
            true => Some(input),
            false => among(rare, &input).then(|| input.rare()),
        });
        wanted.collect()
    }

    pub fn rare(self) -> Input {
        Input { rare: true, ..self }
    }

    pub fn only_with(self, path: impl Into<String>) -> Input {
        Input { only: Some((path.into(), true)), ..self }
    }

    pub fn only_without(self, path: impl Into<String>) -> Input {
        Input { only: Some((path.into(), false)), ..self }
    }
}

impl Widget {
    /// Options from their ids. `hard-cover` is labelled "Hard cover", and `-` stands for none.
    pub fn options<'a>(ids: impl IntoIterator<Item = &'a str>) -> Vec<(Value, String)> {
        let option = |id: &str| match id {
            "-" => (Value::Null, "None".to_owned()),
            _ => (id.into(), id[..1].to_uppercase() + &id[1..].replace('-', " ")),
        };
        ids.into_iter().map(option).collect()
    }

    /// A choice among the ids in `ids`, which has spaces between them.
    pub fn choice(ids: &str) -> Widget {
        Widget::Choice(Widget::options(ids.split_whitespace()))
    }

    pub fn number(usual: u8, most: u8) -> Widget {
        Widget::Number { least: usual, most, usual: Some(usual) }
    }
}
