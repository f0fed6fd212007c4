//! Another program at the table, started by `--players exec:COMMAND`.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel, sync_channel};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use sandtable_core::Problem;
use sandtable_lab::guest::{Channel, Guest};
use wait_timeout::ChildExt;

pub const PREFIX: &str = "exec:";
/// No decision is a thousandth as long.
const LONGEST_LINE: u64 = 1 << 20;
/// How long a program has to end by itself once its input is closed.
const GRACE: Duration = Duration::from_secs(1);

/// One copy of it runs for each game that is being played, and goes on to the next.
pub struct Program {
    name: String,
    words: Vec<String>,
    patience: Duration,
    idle: Mutex<Vec<Process>>,
}

/// Threads do its reading and writing, so that a program which does neither cannot hang the run.
struct Process {
    child: Child,
    /// `None` once its input is closed.
    to: Option<Sender<String>>,
    from: Receiver<String>,
}

struct Sitting<'a> {
    program: &'a Program,
    process: Process,
}

/// The program and its arguments. A command is split as a shell would, but no shell runs it.
pub fn words(command: &str) -> Result<Vec<String>, Problem> {
    // A backslash there is part of a path.
    let command = if cfg!(windows) { command.replace('\\', "/") } else { command.into() };
    match shlex::split(&command) {
        Some(words) if !words.is_empty() => Ok(words),
        Some(_) => Err(Problem::new("name a command after exec:, such as exec:./my-bot")),
        None => Err(Problem::new(format!("a quotation mark is not closed in exec:{command}"))),
    }
}

impl Program {
    /// It is given up on if an answer takes longer than `patience`.
    pub fn new(name: String, words: Vec<String>, patience: Duration) -> Program {
        Program { name, words, patience, idle: Mutex::default() }
    }

    fn start(&self) -> std::io::Result<Process> {
        let mut command = Command::new(&self.words[0]);
        let mut child =
            command.args(&self.words[1..]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let mut input = child.stdin.take().expect("it is piped");
        let mut output = BufReader::new(child.stdout.take().expect("it is piped"));
        let ((to, outgoing), (incoming, from)) = (channel::<String>(), sync_channel(0));
        thread::spawn(move || {
            outgoing.iter().try_for_each(|line| input.write_all(line.as_bytes()))
        });
        thread::spawn(move || {
            let mut line = Vec::new();
            while output
                .by_ref()
                .take(LONGEST_LINE)
                .read_until(b'\n', &mut line)
                .is_ok_and(|read| read > 0)
                && incoming.send(String::from_utf8_lossy(&line).into_owned()).is_ok()
            {
                line.clear();
            }
        });
        Ok(Process { child, to: Some(to), from })
    }
}

impl Guest for Program {
    fn name(&self) -> &str {
        &self.name
    }

    fn join(&self) -> Result<Box<dyn Channel + '_>, String> {
        let idle = self.idle.lock().unwrap_or_else(PoisonError::into_inner).pop();
        let process = idle
            .map_or_else(|| self.start(), Ok)
            .map_err(|why| format!("cannot be started: {why}"))?;
        Ok(Box::new(Sitting { program: self, process }))
    }
}

impl Channel for Sitting<'_> {
    fn say(&mut self, line: &str) -> Result<(), String> {
        // It would be taken for the answer to this question, and every answer after would be stale.
        if self.process.from.try_recv().is_ok() {
            return Err("wrote a line that answers no question. It must give each `decide` one \
                        answer; anything else belongs on standard error"
                .into());
        }
        // If it has gone, that is found out, with how it ended, when its answer is wanted.
        let _ = self.process.to.as_ref().map(|to| to.send(format!("{line}\n")));
        Ok(())
    }

    fn hear(&mut self) -> Result<String, String> {
        let Sitting { program: Program { patience, .. }, process } = self;
        process.from.recv_timeout(*patience).map_err(|why| match why {
            RecvTimeoutError::Timeout => format!(
                "gave no answer in {} s. It must end each answer with a newline and flush it; if it \
                 needs longer, raise --answer-time",
                patience.as_secs_f64()
            ),
            RecvTimeoutError::Disconnected => match process.child.wait_timeout(GRACE) {
                Ok(Some(status)) => format!("ended without answering ({status})"),
                _ => "closed its output without answering".into(),
            },
        })
    }

    fn release(self: Box<Self>) {
        self.program.idle.lock().unwrap_or_else(PoisonError::into_inner).push(self.process);
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.to = None;
        if !matches!(self.child.wait_timeout(GRACE), Ok(Some(_))) {
            // These fail only if it has just ended after all.
            let _ = self.child.kill().and_then(|()| self.child.wait());
        }
    }
}
