//! Least squares through [`squash`], by Gauss and Newton's method, with limits on each weight.

use std::ops::RangeInclusive;

use sandtable_bolt_action::appraisal::{ByStage, STAGES, squash};

/// How hard each weight is drawn toward 0, and toward its neighbours in time.
const SHRINKING: f64 = 3.0;
const SMOOTHING: f64 = 10.0;
const SWEEPS: usize = 2_000;

pub struct Regression {
    /// For each input. After those come the biases of the set-ups, if there are several: they
    /// soak up how lopsided each one is, which no move can change, and are not kept.
    limits: Vec<RangeInclusive<f64>>,
    /// For each input in turn, its weight at each stage.
    weights: Vec<f64>,
    /// The normal equations of the next step, each with its right-hand side last.
    equations: Vec<Vec<f64>>,
}

impl Regression {
    pub fn new(inputs: impl Iterator<Item = RangeInclusive<f64>>, set_ups: usize) -> Regression {
        let bias = if set_ups > 1 { f64::MIN..=f64::MAX } else { 0.0..=0.0 };
        let limits: Vec<_> = inputs.chain(vec![bias; set_ups]).collect();
        let size = limits.len() * STAGES.len();
        Regression { limits, weights: vec![0.0; size], equations: vec![vec![0.0; size + 1]; size] }
    }

    /// Each sample's target is the `carry` share of the next one's, and the rest its guess.
    pub fn add_game<const N: usize>(
        &mut self,
        set_up: usize,
        samples: impl DoubleEndedIterator<Item = (ByStage, [f32; N])>,
        end: f32,
        carry: f32,
    ) {
        let (mut target, mut terms) = (end, Vec::new());
        for (stage, inputs) in samples.rev() {
            terms.clear();
            for (index, input) in inputs.into_iter().enumerate().chain([(N + set_up, 1.0)]) {
                let products = (index * STAGES.len()..).zip(stage.map(|it| f64::from(input * it)));
                terms.extend(products.filter(|it| it.1 != 0.0));
            }
            let lead: f64 = terms.iter().map(|&(index, term)| self.weights[index] * term).sum();
            let (guess, slope) = (squash(lead as f32), (1.0 + lead * lead).powf(-1.5));
            for &(row, term) in &terms {
                let equation = &mut self.equations[row];
                terms
                    .iter()
                    .for_each(|&(column, other)| equation[column] += slope * slope * term * other);
                equation[self.weights.len()] += slope * term * f64::from(target - guess);
            }
            target = carry * target + (1.0 - carry) * guess;
        }
    }

    /// Solves the equations one weight at a time, which makes the limits easy to keep.
    pub fn step(&mut self) {
        let size = self.weights.len();
        let mut rows = std::mem::replace(&mut self.equations, vec![vec![0.0; size + 1]; size]);
        for (index, row) in rows.iter_mut().enumerate() {
            row[index] += SHRINKING;
            row[size] -= SHRINKING * self.weights[index];
            let is_beside = |&other: &usize| {
                other.abs_diff(index) == 1 && other / STAGES.len() == index / STAGES.len()
            };
            for other in (0..size).filter(is_beside) {
                row[index] += SMOOTHING;
                row[other] -= SMOOTHING;
                row[size] -= SMOOTHING * (self.weights[index] - self.weights[other]);
            }
        }
        let mut wanted: Vec<f64> = rows.iter().map(|row| row[size]).collect();
        for index in (0..SWEEPS).flat_map(|_| 0..size) {
            let (old, limits) = (self.weights[index], &self.limits[index / STAGES.len()]);
            let new =
                (old + wanted[index] / rows[index][index]).clamp(*limits.start(), *limits.end());
            self.weights[index] = new;
            wanted.iter_mut().zip(&rows[index]).for_each(|(left, it)| *left -= it * (new - old));
        }
    }

    /// The weights of the inputs that count for anything.
    pub fn rows<T>(&self, names: impl IntoIterator<Item = T>) -> Vec<(T, ByStage)> {
        let weights = self
            .weights
            .chunks(STAGES.len())
            .map(|it| std::array::from_fn(|stage| it[stage] as f32));
        names.into_iter().zip(weights).filter(|it| it.1 != ByStage::default()).collect()
    }
}
