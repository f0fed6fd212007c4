use std::fmt;

/// Something wrong with a file, flag or request: the place, where there is one, and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct Problem {
    /// Such as "line 4, column 7" or "unit 2 of side A". Whoever opened the file adds its name.
    pub place: Option<String>,
    pub cause: String,
}

impl Problem {
    pub fn new(cause: impl Into<String>) -> Problem {
        Problem { place: None, cause: cause.into() }
    }

    /// Says where the problem is, ahead of any narrower place that it has already.
    pub fn at(self, place: impl fmt::Display) -> Problem {
        let place = match self.place {
            Some(narrower) => format!("{place}, {narrower}"),
            None => place.to_string(),
        };
        Problem { place: Some(place), cause: self.cause }
    }

    /// Places the problem, whose own place is a path of fields, under the path `outer`.
    pub fn under(self, outer: &str) -> Problem {
        let place = self.place.map_or(outer.to_owned(), |inner| format!("{outer}.{inner}"));
        Problem { place: Some(place), cause: self.cause }
    }

    /// Places the problem at the line that holds byte `offset` of `text`.
    pub fn at_line_of(self, text: &str, offset: usize) -> Problem {
        let breaks = text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
        self.at(format_args!("line {}", breaks + 1))
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.place {
            Some(place) => write!(f, "{place}: {}", self.cause),
            None => f.write_str(&self.cause),
        }
    }
}

/// Every fault found in one input, so that they can be mended in one go. Shown one to a line.
#[derive(Clone, Debug, Default, PartialEq, Eq, thiserror::Error)]
pub struct Problems(pub Vec<Problem>);

impl Problems {
    /// Nobody reads more than this many, and each takes time to place and to find a suggestion for.
    pub const MOST: usize = 100;

    /// Whether there are more than will be shown, so that a search for others can stop.
    pub fn is_full(&self) -> bool {
        self.0.len() > Problems::MOST
    }

    /// The first [`MOST`](Self::MOST), and then a word that there are more.
    pub fn abridged(mut self) -> Problems {
        if self.is_full() {
            self.0.truncate(Problems::MOST);
            self.push(Problem::new(format!("only the first {} problems are shown", Self::MOST)));
        }
        self
    }

    pub fn push(&mut self, problem: Problem) {
        self.0.push(problem);
    }

    /// Keeps the problem in `result`, if it has one, and carries on.
    pub fn keep<T>(&mut self, result: Result<T, Problem>) -> Option<T> {
        result.map_err(|problem| self.push(problem)).ok()
    }

    /// Fails if any problem was found.
    pub fn finish(self) -> Result<(), Problems> {
        if self.0.is_empty() { Ok(()) } else { Err(self) }
    }
}

impl From<Problem> for Problems {
    fn from(problem: Problem) -> Problems {
        Problems(vec![problem])
    }
}

impl fmt::Display for Problems {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines: Vec<String> = self.0.iter().map(Problem::to_string).collect();
        f.write_str(&lines.join("\n"))
    }
}
