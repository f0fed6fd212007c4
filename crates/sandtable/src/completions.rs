use clap::{Args, CommandFactory};
use clap_complete::Shell;

use crate::failure::Failure;
use crate::{Cli, output};

const EXAMPLES: &str = "\
Examples:
  sandtable completions bash > ~/.local/share/bash-completion/completions/sandtable
  sandtable completions zsh > ~/.zfunc/_sandtable
  sandtable completions fish > ~/.config/fish/completions/sandtable.fish";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Completions {
    /// The shell that will read the script
    #[arg(ignore_case = true)]
    shell: Shell,
}

impl Completions {
    pub fn run(self) -> Result<(), Failure> {
        // Written to memory first, since the generator panics at a closed pipe.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "sandtable", &mut script);
        output::print(String::from_utf8_lossy(&script).trim_end())
    }
}
