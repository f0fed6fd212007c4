//! Stands in for a browser: its database, and the workers of `web/src/site`, on one thread.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, VecDeque};

use sandtable_wasm::Host;
use serde_json::{Value, json};

/// By group, and then by key.
pub type Rows = BTreeMap<String, BTreeMap<String, String>>;

#[derive(Default)]
pub struct Database {
    pub rows: RefCell<Rows>,
    versions: RefCell<BTreeMap<String, String>>,
    pub is_full: Cell<bool>,
    clock: Cell<u32>,
}

impl Database {
    pub fn holding(rows: Rows) -> Database {
        let versions = rows.keys().map(|group| (group.clone(), "stored".into())).collect();
        Database { rows: rows.into(), versions: RefCell::new(versions), ..Database::default() }
    }

    fn version(&self, group: &str) -> String {
        self.versions.borrow().get(group).cloned().unwrap_or_default()
    }

    fn perform(&self, host: &mut Host, task: &Value, body: &str) -> Value {
        let held: BTreeMap<String, String> = serde_json::from_str(&host.held()).unwrap();
        held.iter().filter(|(it, at)| self.version(it) != **at).for_each(|it| host.forget(it.0));
        let mut refusal = None;
        let now = self.clock.replace(self.clock.get() + 100);
        for _ in 0..20 {
            let given = json!({ "now": now, "entropy": [now, 1, 2, 3], "refusal": refusal });
            let outcome = host.perform(&task.to_string(), body.as_bytes(), &given.to_string());
            let outcome: Value = serde_json::from_str(&outcome).unwrap();
            let writes = outcome["writes"].as_array().unwrap();
            if let Some(group) = outcome["wanted"].as_str() {
                let rows = self.rows.borrow().get(group).cloned().unwrap_or_default();
                let (keys, values) = rows.into_iter().unzip();
                host.load(group, self.version(group), keys, values);
            } else if self.is_full.get() && !writes.is_empty() {
                assert!(refusal.replace("it is full").is_none(), "it wrote after a refusal");
                writes.iter().for_each(|it| host.forget(it["group"].as_str().unwrap()));
            } else {
                writes.iter().for_each(|write| self.commit(write));
                return outcome;
            }
        }
        panic!("{task} is tried again and again");
    }

    fn commit(&self, write: &Value) {
        let [group, from, to] = ["group", "from", "to"].map(|it| write[it].as_str().unwrap());
        assert_eq!(from, self.version(group));
        self.versions.borrow_mut().insert(group.into(), to.into());
        let mut rows = self.rows.borrow_mut();
        let changes: Vec<(String, Option<String>)> =
            serde_json::from_value(write["rows"].clone()).unwrap();
        let stored = rows.entry(group.into()).or_default();
        for (key, row) in changes {
            match row {
                Some(row) => stored.insert(key, row),
                None => stored.remove(&key),
            };
        }
        rows.retain(|_, rows| !rows.is_empty());
    }
}

pub struct Tab<'a> {
    database: &'a Database,
    keeper: Host,
    worker: Host,
    /// Handed out, and not yet done.
    pub jobs: VecDeque<Value>,
    /// All that the page has been told of the games that it follows.
    pub updates: Vec<Value>,
}

impl Tab<'_> {
    pub fn open(database: &Database) -> Tab<'_> {
        let [keeper, worker] = [(); 2].map(|()| Host::new(Some(1)));
        Tab { database, keeper, worker, jobs: VecDeque::new(), updates: Vec::new() }
    }

    pub fn tell(&mut self, task: Value, body: &str) -> Value {
        let outcome = self.database.perform(&mut self.keeper, &task, body);
        let all = |name: &str| outcome[name].as_array().unwrap().clone();
        self.jobs.extend([all("jobs"), all("background")].concat());
        let updates = all("events").into_iter().filter_map(|it| it["update"].as_str().map(parse));
        self.updates.extend(updates);
        if task != "look" {
            self.tell(json!("look"), "");
        }
        outcome
    }

    pub fn work(&mut self, job: Value, body: &str) -> Value {
        let done = self.database.perform(&mut self.worker, &json!({ "work": job }), body);
        assert_eq!(done["writes"], json!([]), "only the keeper writes");
        self.tell(json!({ "done": { "job": job, "reply": done["reply"] } }), "")
    }

    pub fn finish_jobs(&mut self) {
        while let Some(job) = self.jobs.pop_back() {
            self.work(job, "");
        }
    }

    /// The status and the body of the reply to a request such as `GET games`.
    pub fn send(&mut self, line: &str, body: Value) -> (u64, Value) {
        let (method, path) = line.split_once(' ').unwrap();
        let request = json!({ "method": method, "path": path, "query": {}, "stream": 1 });
        let mut outcome = self.tell(json!({ "request": request }), &body.to_string());
        if outcome["deferred"].is_object() {
            outcome = self.work(outcome["deferred"].take(), &body.to_string());
        }
        let reply = &outcome["reply"];
        (reply["status"].as_u64().unwrap(), parse(reply["body"].as_str().unwrap()))
    }

    #[track_caller]
    pub fn ask(&mut self, line: &str, body: Value) -> Value {
        let (status, reply) = self.send(line, body);
        assert_eq!(status, 200, "{line}: {reply}");
        reply
    }

    #[track_caller]
    pub fn get(&mut self, path: &str) -> Value {
        self.ask(&format!("GET {path}"), Value::Null)
    }
}

fn parse(json: &str) -> Value {
    serde_json::from_str(json).unwrap()
}
