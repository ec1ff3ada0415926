//! `petri manual`: the manual pages, made from the command line's own help.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use clap::CommandFactory;
use clap_mangen::Man;

use super::args::{Arguments, EXAMPLES};

const DESCRIPTION: &str = "\
Without a command, Petri opens its window. Click some cells, and press Start. Ctrl+K finds any action, and F1 lists \
the keys. The commands run, identify and draw patterns with no window.";

const LAST_SECTIONS: &str = "\
.SH EXIT STATUS
0 on success, 1 for bad input or a limit, and 2 for bad usage.
.SH FILES
.TP
.I ~/.local/share/petri
Tabs, progress, your own patterns and rules, and the logs of crashes.
.TP
.I ~/.config/petri
The settings.
";

pub(super) fn write_pages(folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    let page = |command| Man::new(command).source(concat!("Petri ", env!("CARGO_PKG_VERSION")));
    let mut petri = Arguments::command().disable_help_subcommand(true);
    petri.build();
    for command in petri.get_subcommands() {
        page(command.clone()).generate_to(folder)?;
    }
    // The generator would reflow the examples as one paragraph, so they are written below instead.
    let petri = petri.about("Conway's Game of Life").long_about(DESCRIPTION).after_help(None::<&str>);
    let mut file = File::create(folder.join("petri.1"))?;
    page(petri).render(&mut file)?;
    writeln!(file, ".SH EXAMPLES")?;
    for (command, purpose) in EXAMPLES.lines().filter_map(|line| line.trim().split_once("  ")) {
        writeln!(file, ".TP\n.B {}\n{}", command.replace('-', r"\-"), purpose.trim())?;
    }
    file.write_all(LAST_SECTIONS.as_bytes())
}
