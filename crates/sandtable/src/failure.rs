use std::process::ExitCode;

use sandtable_core::{Problem, Problems};

use crate::output;

/// Why a command did not succeed.
pub enum Failure {
    /// The input was understood, and the answer is no. Exit 1.
    Verdict(String),
    /// Bad input or usage. Exit 2.
    Input(Problems),
}

impl Failure {
    pub fn report(self) -> ExitCode {
        let (messages, code) = match self {
            Failure::Verdict(message) => (vec![message], 1),
            Failure::Input(problems) => (problems.0.iter().map(Problem::to_string).collect(), 2),
        };
        for message in messages {
            output::remark(format_args!("error: {message}"));
        }
        ExitCode::from(code)
    }

    /// Blames the file `name` for each of `problems`.
    pub fn in_file(name: &str, problems: impl Into<Problems>) -> Failure {
        Failure::Input(problems.into().map(|problem| problem.at(name)))
    }
}

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Failure {
        Failure::Input(problem.into())
    }
}

impl From<Problems> for Failure {
    fn from(problems: Problems) -> Failure {
        Failure::Input(problems)
    }
}
