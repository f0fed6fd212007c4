//! Finding the very value that each problem is about.
//!
//! A game places a problem by its line, and one line may hold a whole list of objectives. So the
//! game is given the scenario with every value on a line of its own.

use std::fmt::Write;

use sandtable_core::{Location, PathKey, Problem, ProblemKind, Problems, Rule, Side};
use serde::Serialize;
use toml_edit::Key;
use ts_rs::TS;

use super::document::{Document, Node};
use super::layout;

#[derive(Debug, Serialize, TS)]
pub struct PlacedProblem {
    /// The way to the value at fault. It is empty for the scenario as a whole, or for a pack.
    pub path: Vec<PathKey>,
    /// Any narrower place, such as `hex C4`.
    pub names: Vec<String>,
    pub cause: String,
    pub rule: Option<Rule>,
}

impl PlacedProblem {
    pub(super) fn nowhere(Problem { place, cause, rule, .. }: Problem) -> PlacedProblem {
        let names = place.iter().map(Location::to_string).collect();
        PlacedProblem { path: Vec::new(), names, cause, rule }
    }

    /// Where its own path says, if it has one.
    pub(super) fn at_its_path(problem: Problem) -> Option<PlacedProblem> {
        let path = problem.path().0;
        (!path.is_empty()).then(|| placed(path, problem))
    }

    /// Whether it is about one of these fields, or about none.
    pub(super) fn is_within(&self, document: &Document) -> bool {
        !matches!(self.path.first(), Some(PathKey::Field(key)) if document.get(key).is_none())
    }
}

/// What `judge` finds wrong with `document`.
pub fn problems_of<T>(
    document: &Document,
    judge: impl Fn(&str) -> Result<T, Problems>,
) -> Vec<PlacedProblem> {
    let mut spread = Spread { text: "\n".into(), lines: vec![None] };
    for (key, node) in &document.0 {
        spread.write(0, PathKey::Field(key.clone()), node, "");
    }
    let problems = judge(&spread.text).err().unwrap_or_default();
    problems.0.into_iter().map(|problem| spread.place(problem)).collect()
}

struct Spread {
    text: String,
    /// For each line but the first, which stands for the whole file: the line that opens what
    /// holds its value, and the step from there.
    lines: Vec<Option<(usize, PathKey)>>,
}

impl Spread {
    fn write(&mut self, parent: usize, step: PathKey, node: &Node, comma: &str) {
        let own = self.lines.len();
        let key = match &step {
            PathKey::Field(key) => format!("{} = ", Key::new(key)),
            PathKey::Index(_) => String::new(),
        };
        let place = (parent, step);
        match node {
            Node::List(nodes) => {
                self.add(&place, format!("{key}["));
                for (index, node) in nodes.iter().enumerate() {
                    self.write(own, PathKey::Index(index), node, ",");
                }
                self.add(&place, format!("]{comma}"));
            }
            Node::Table(fields) => {
                self.add(&place, format!("{key}{{"));
                for (key, node) in &fields.0 {
                    self.write(own, PathKey::Field(key.clone()), node, ",");
                }
                self.add(&place, format!("}}{comma}"));
            }
            _ => self.add(&place, format!("{key}{}{comma}", layout::value(node))),
        }
    }

    fn add(&mut self, place: &(usize, PathKey), text: String) {
        self.lines.extend(text.split('\n').map(|_| Some(place.clone())));
        writeln!(self.text, "{text}").expect("a string takes any text");
    }

    fn path_at(&self, line: usize) -> Vec<PathKey> {
        let place = |index: usize| self.lines.get(index)?.as_ref();
        let upward = std::iter::successors(place(line.saturating_sub(1)), |it| place(it.0));
        let mut path: Vec<_> = upward.map(|(_, step)| step.clone()).collect();
        path.reverse();
        path
    }

    fn place(&self, problem: Problem) -> PlacedProblem {
        let mut path = match problem.place.first() {
            Some(&Location::Line(line)) => self.path_at(line),
            Some(Location::Named(name)) => {
                let mut sides = Side::BOTH.into_iter().zip(["a", "b"]);
                return match sides.find(|(side, _)| side.to_string() == *name) {
                    Some((_, key)) => placed(vec![PathKey::Field(key.into())], problem.unplaced()),
                    None => PlacedProblem::nowhere(problem),
                };
            }
            _ => Vec::new(),
        };
        let stated = problem.path().0;
        if stated.len() > path.len() {
            path = stated;
        }
        if let ProblemKind::MissingField(key) = &problem.kind {
            path.push(PathKey::Field(key.clone()));
        }
        placed(path, problem)
    }
}

fn placed(path: Vec<PathKey>, mut problem: Problem) -> PlacedProblem {
    problem.place.retain(|location| matches!(location, Location::Named(_)));
    PlacedProblem { path, ..PlacedProblem::nowhere(problem) }
}
