//! The positions that a game's history keeps, so that it outlives a correction to the rules.
//!
//! One is kept whenever the game comes to rest. Most are kept as a patch to the one before, and
//! every so often one is kept whole, so that any is quick to reach.

use std::sync::Arc;

use json_patch::{Patch, PatchOperation, ReplaceOperation};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use sha2::{Digest, Sha256};

use crate::record::newer_or_unknown;
use crate::{Json, Problem, Step, Storage, text};

const MOST_PATCHES_IN_A_ROW: u32 = 49;
/// Far deeper than any position. Patches could otherwise nest one until the stack overflowed.
const DEEPEST_PATH: usize = 16;
const DEEPEST_VALUE: usize = 16;

/// A game's canonical position, with the version of its layout.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Snapshot {
    pub version: u32,
    pub position: Json,
}

impl Snapshot {
    pub fn of<G: Storage>(setup: &G::Setup, state: &G::State) -> Snapshot {
        Snapshot { version: G::POSITION_VERSION, position: Json::of(&G::position(setup, state)) }
    }

    /// The state that it describes, whichever release stored it.
    pub fn restore<G: Storage>(&self, setup: &G::Setup) -> Result<G::State, Problem> {
        G::restore(
            setup,
            text::from_value(&migrated::<G>(self.version, self.position.to_value())?)?,
        )
    }

    /// SHA-256, in hex, of the snapshot as compact JSON with sorted keys.
    pub fn digest(&self) -> String {
        let hash = Sha256::digest(Json::of(self).as_str());
        hash.iter().map(|byte| format!("{byte:02x}")).collect()
    }
}

/// `position`, which has the layout of `version`, in today's layout.
pub(crate) fn migrated<G: Storage>(version: u32, position: Value) -> Result<Value, Problem> {
    if !(1..=G::POSITION_VERSION).contains(&version) {
        return Err(newer_or_unknown("position", version, G::POSITION_VERSION));
    }
    (version..G::POSITION_VERSION).try_fold(position, |old, from| G::migrate_position(from, old))
}

/// Decides how each new position is kept. It is cheap to clone.
#[derive(Clone, Default)]
pub struct PositionWriter {
    latest: Option<Arc<Snapshot>>,
    patches: u32,
}

impl PositionWriter {
    /// Has `step` keep `snapshot`, whole or as a patch.
    pub fn write(&mut self, snapshot: Snapshot, step: &mut Step) {
        let base = (self.latest.as_ref())
            .filter(|it| it.version == snapshot.version && self.patches < MOST_PATCHES_IN_A_ROW);
        step.patch =
            base.map(|base| diff(&base.position.to_value(), &snapshot.position.to_value()));
        step.snapshot = step.patch.is_none().then(|| snapshot.clone());
        self.patches = if step.patch.is_some() { self.patches + 1 } else { 0 };
        self.latest = Some(Arc::new(snapshot));
    }

    /// Shrinks a step that was stored when every position was kept whole.
    pub fn compact(&mut self, step: &mut Step) {
        if let Some(snapshot) = step.snapshot.take() {
            self.write(snapshot, step);
        }
    }

    pub(crate) fn latest(&self) -> Option<&Snapshot> {
        self.latest.as_deref()
    }
}

/// Follows the positions of stored steps, in order.
#[derive(Default)]
pub(crate) struct PositionReader {
    /// The latest position, with its version.
    pub latest: Option<(u32, Value)>,
    patches: u32,
}

impl PositionReader {
    pub fn read(&mut self, step: &Step) -> Result<(), Problem> {
        match (&step.snapshot, &step.patch, &mut self.latest) {
            (None, None, _) => {}
            (Some(whole), None, latest) => {
                *latest = Some((whole.version, whole.position.to_value()));
                self.patches = 0;
            }
            (None, Some(patch), Some((_, position))) => {
                apply(patch, position).map_err(|problem| problem.at("patch"))?;
                self.patches = self.patches.saturating_add(1);
            }
            (None, Some(_), None) => return Err(Problem::new("its patch follows no snapshot")),
            (Some(_), Some(_), _) => return Err(Problem::new("it has a snapshot and a patch")),
        }
        Ok(())
    }
}

impl From<&PositionWriter> for PositionReader {
    fn from(writer: &PositionWriter) -> PositionReader {
        let latest = writer.latest().map(|it| (it.version, it.position.to_value()));
        PositionReader { latest, patches: writer.patches }
    }
}

impl From<PositionReader> for PositionWriter {
    fn from(PositionReader { latest, patches }: PositionReader) -> PositionWriter {
        let snapshot =
            |(version, position): (u32, Value)| Snapshot { version, position: position.into() };
        PositionWriter { latest: latest.map(snapshot).map(Arc::new), patches }
    }
}

/// The library patches each number by itself, and a squad that moves changes twenty. So changes
/// within one part of the position become one replacement of that part, wherever that is shorter.
fn diff(old: &Value, new: &Value) -> Json {
    let length =
        |operations: &[PatchOperation]| serde_json::to_string(operations).map_or(0, |it| it.len());
    let mut operations = json_patch::diff(old, new).0;
    let deepest = operations.iter().map(|it| it.path().count()).max().unwrap_or(0);
    for depth in (1..deepest).rev() {
        let part = |it: &PatchOperation| {
            Some(it.path().get(..depth).filter(|_| it.path().count() > depth)?.to_buf())
        };
        let shortest = |changes: &[PatchOperation]| {
            let whole = part(&changes[0]).filter(|_| changes.len() > 1).and_then(|path| {
                let value = new.pointer(path.as_str())?.clone();
                Some(vec![PatchOperation::Replace(ReplaceOperation { path, value })])
            });
            whole.filter(|whole| length(whole) < length(changes)).unwrap_or_else(|| changes.into())
        };
        operations = operations.chunk_by(|a, b| part(a) == part(b)).flat_map(shortest).collect();
    }
    Json::of(&operations)
}

/// Takes only what [`PositionWriter`] writes. A few `copy` operations could fill any memory.
fn apply(patch: &Json, position: &mut Value) -> Result<(), Problem> {
    let patch: Patch = patch.read()?;
    for operation in patch.iter() {
        let value = match operation {
            PatchOperation::Add(add) => &add.value,
            PatchOperation::Replace(replace) => &replace.value,
            PatchOperation::Remove(_) => &Value::Null,
            _ => return Err(Problem::new("only `add`, `remove` and `replace` are allowed")),
        };
        if operation.path().count() > DEEPEST_PATH || depth(value) > DEEPEST_VALUE {
            return Err(Problem::new("it is nested more deeply than any position"));
        }
    }
    json_patch::patch_unsafe(position, &patch).map_err(|why| Problem::new(why.to_string()))
}

fn depth(value: &Value) -> usize {
    match value {
        Value::Array(items) => 1 + items.iter().map(depth).max().unwrap_or(0),
        Value::Object(fields) => 1 + fields.values().map(depth).max().unwrap_or(0),
        _ => 0,
    }
}
