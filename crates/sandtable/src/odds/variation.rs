//! One question asked several ways: under other rules, or over a field's values.

use clap::Args;
use sandtable_core::questions::{Answer, Question};
use sandtable_core::{Problem, Rejection, Selection};
use sandtable_lab::same_rules;
use serde_json::{Value, json};

use super::Context;
use super::asking::{shorthand, value};
use super::intervals::Sample;
use super::printer::{complaint, in_json};
use crate::trying::TryFlags;

const MOST_VALUES: usize = 500;

#[derive(Args)]
#[command(next_help_heading = "Comparisons")]
pub struct Variation {
    /// Put the answer under this preset beside it
    #[arg(long, value_name = "PRESET", conflicts_with = "toggle")]
    against: Option<String>,
    /// Put the answer with this switch flipped beside it
    #[arg(long, value_name = "SWITCH")]
    toggle: Option<String>,
    #[command(flatten)]
    pub trying: TryFlags,
    /// Tabulate over range, cover, facing or order, or over FIELD=A,B,C or FIELD=FROM..TO[:STEP]
    #[arg(long, value_name = "FIELD")]
    sweep: Option<String>,
}

/// What sets one way of asking apart: each field that varies, with its value.
pub type Label = Vec<(String, Value)>;

#[derive(Clone)]
pub struct Variant {
    pub label: Label,
    pub question: Question,
    /// Whether it is asked with the change of `--try` and `--change`.
    pub is_tried: bool,
}

#[derive(Clone)]
pub struct Column {
    pub label: Label,
    pub answer: Result<Answer, Rejection>,
}

impl Variation {
    pub fn is_sweep(&self) -> bool {
        self.sweep.is_some()
    }

    /// Every way in which `question` is to be asked; none if it is only asked as it stands.
    pub fn variants(
        &self,
        question: &Question,
        context: &mut Context,
    ) -> Result<Vec<Variant>, Problem> {
        let rules = self.rules(question, context)?;
        let Some(sweep) = &self.sweep else { return Ok(rules) };
        let plain = || Variant { label: Label::new(), question: question.clone(), is_tried: false };
        let rules = if rules.is_empty() { vec![plain()] } else { rules };
        let (name, path, values) =
            swept(sweep, question, context).map_err(|it| it.at("--sweep"))?;
        let mut variants = Vec::new();
        for value in values {
            for mut variant in rules.iter().cloned() {
                variant.question.set(&path, value.clone())?;
                variant.label.insert(0, (name.to_owned(), value.clone()));
                variants.push(variant);
            }
        }
        Ok(variants)
    }

    fn rules(&self, question: &Question, context: &mut Context) -> Result<Vec<Variant>, Problem> {
        if self.against.is_none() && self.toggle.is_none() && !self.trying.is_given() {
            return Ok(Vec::new());
        }
        let rulebook = context.dispatcher.rulebook(&question.game)?;
        let own = &question.rules;
        let sides = if let Some(preset) = &self.against {
            let other = Selection { preset: Some(preset.clone()), ..Selection::default() };
            let on = rulebook.select(&other).map_err(|problem| problem.at("--against"))?;
            if on == rulebook.select(own)? {
                return Err(same_rules(&format!("`{preset}`"), &context.flags.packs));
            }
            let usual = rulebook.presets[0].name;
            let changed = own
                .with
                .iter()
                .map(|it| format!(" +{it}"))
                .chain(own.without.iter().map(|it| format!(" -{it}")));
            let name =
                own.preset.as_deref().unwrap_or(usual).to_owned() + &changed.collect::<String>();
            [(name, own.clone()), (preset.clone(), other)]
        } else if let Some(name) = &self.toggle {
            let (other, flipped) = rulebook.toggled(own, name).map_err(|it| it.at("--toggle"))?;
            let was_on = rulebook.select(own)?.contains(&flipped[0]);
            let name = |on: bool| {
                format!("{} {}", if on { "with" } else { "without" }, flipped.join(" + "))
            };
            [(name(was_on), own.clone()), (name(!was_on), other)]
        } else {
            let title = &context.tried.rules_for(question)?.title;
            [("unchanged".into(), own.clone()), (format!("with {title}"), own.clone())]
        };
        let variant = |((name, rules), is_second): ((String, Selection), bool)| Variant {
            label: vec![("rules".to_owned(), name.into())],
            question: Question { rules, ..question.clone() },
            is_tried: is_second && self.trying.is_given(),
        };
        Ok(sides.into_iter().zip([false, true]).map(variant).collect())
    }

    /// `{before, after}` for two sets of rules, and `{sweep: [...]}` for a sweep.
    pub fn json(&self, columns: &[Column], sample: Option<Sample>) -> Value {
        let labelled = |Column { label, answer }: &Column| {
            let mut answer =
                answer.as_ref().map_or_else(complaint, |answer| in_json(answer, sample));
            answer["given"] = label.iter().cloned().collect();
            answer
        };
        match columns {
            [before, after] if !self.is_sweep() => {
                json!({ "before": labelled(before), "after": labelled(after) })
            }
            _ => json!({ "sweep": columns.iter().map(labelled).collect::<Value>() }),
        }
    }
}

/// The name, the path and the values of the field that `sweep` asks for.
fn swept<'a>(
    sweep: &'a str,
    question: &Question,
    context: &mut Context,
) -> Result<(&'a str, String, Vec<Value>), Problem> {
    let (name, listed) = sweep.split_once('=').map_or((sweep, None), |(name, it)| (name, Some(it)));
    let shorthand = shorthand(name, question, context)?;
    let path = shorthand.as_ref().map_or(name, |shorthand| shorthand.path).to_owned();
    let values = match (listed, shorthand) {
        (Some(listed), _) => values(listed)?,
        (None, Some(shorthand)) => shorthand.values,
        (None, None) => {
            let known = context.dispatcher.calculator(question)?.shorthands();
            let unknown =
                sandtable_core::names::unknown("sweep", name, known.iter().map(|it| it.name));
            return Err(Problem::new(format!(
                "{unknown} Any other field needs its values: FIELD=A,B,C"
            )));
        }
    };
    Ok((name, path, values))
}

fn values(listed: &str) -> Result<Vec<Value>, Problem> {
    let Some((from, rest)) = listed.split_once("..") else {
        if listed.split(',').count() > MOST_VALUES {
            return Err(Problem::new(format!("a sweep has at most {MOST_VALUES} values")));
        }
        return Ok(listed.split(',').map(value).collect());
    };
    let (to, step) = rest.split_once(':').unwrap_or((rest, "1"));
    match [from, to, step].map(|number| number.trim().parse::<u16>()) {
        [Ok(from), Ok(to), Ok(step @ 1..)]
            if (1..=MOST_VALUES).contains(&(from..=to).step_by(step.into()).len()) =>
        {
            Ok((from..=to).step_by(step.into()).map(Value::from).collect())
        }
        _ => Err(Problem::new(format!(
            "`{listed}` is not a rising run of 1 to {MOST_VALUES} whole numbers, such as 6..36:6"
        ))),
    }
}
