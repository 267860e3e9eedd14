//! The page that lists every option and output.

use clap::{Arg, Command};
use landbridge_analyses::{ANALYSES, Entry, MASK, Reading, ZONES, with_flags};

use crate::{options_of, sentence};

/// The headings of the options that several analyses take.
const SHARED: [&str; 5] = ["Sources", "Sites", "Ground", ZONES, MASK];

const OPENING: &str = "\
<!-- Generated from crates/analyses by scripts/generate. -->

# Options and outputs

Every analysis, with what it takes and what it writes. [The command line](command-line.md) explains the values, the
formats and the JSON. In [Python](python.md) an option is a keyword, with `_` for `-`, and an output is an attribute of
the result and a keyword of its `write()`. `--site` and `--cell` may be repeated, and are `sites` and `cells` there.
";

pub fn page() -> String {
    let mut page = OPENING.to_owned() + &ANALYSES.iter().map(section).collect::<String>();
    let commands: Vec<Command> = ANALYSES.iter().map(options_of).collect();
    for heading in SHARED {
        let with_heading = commands.iter().map(|command| under(command, |other| other == Some(heading)));
        page += &format!("\n## {heading}\n\n{}", table(with_heading.max_by_key(Vec::len).unwrap()));
    }
    let reading = Reading::add_options(Command::new("reading"), false);
    page + &format!("\n## Reading\n\nIn Python these go to `landbridge.open`.\n\n{}", table(under(&reading, |_| true)))
}

fn section(entry: &Entry) -> String {
    let (about, command) = (&entry.about, options_of(entry));
    let shared = SHARED.into_iter().filter(|&heading| !under(&command, |other| other == Some(heading)).is_empty());
    let links: Vec<_> = shared.chain(["Reading"]).map(|name| format!("[{name}](#{})", name.to_lowercase())).collect();
    let opening = format!(
        "[{}]({}.md). It prints {}. It also takes the options of {}.",
        about.headline(),
        about.name,
        with_code_flags(about.answer),
        links.join(", ")
    );
    let own = under(&command, |heading| !SHARED.contains(&heading.unwrap_or_default()));
    let mut section = format!("\n## {}\n\n{}\n\n{}", about.name, textwrap::fill(&opening, 120), table(own));
    section += "\n| output | in Python | holds |\n| --- | --- | --- |\n";
    for output in entry.outputs() {
        let flag = format!("`--{} {}`", output.option.replace('_', "-"), output.form.value_name());
        let holds = format!("{} {}", with_code_flags(&sentence(output.what)), output.details);
        section += &row(&[&flag, &format!("`{}`", output.attribute), holds.trim_end()]);
    }
    section
}

fn under(command: &Command, is_wanted: impl Fn(Option<&str>) -> bool) -> Vec<&Arg> {
    command.get_arguments().filter(|option| is_wanted(option.get_help_heading())).collect()
}

fn table(options: Vec<&Arg>) -> String {
    let mut table = "| option | default | effect |\n| --- | --- | --- |\n".to_owned();
    for option in options {
        let choices: Vec<_> = option.get_possible_values().iter().map(|value| value.get_name().to_owned()).collect();
        let value = match option.get_value_names() {
            _ if !option.get_action().takes_values() => String::new(),
            Some([name]) if choices.is_empty() => format!(" {name}"),
            _ => format!(" {}", choices.join("|")),
        };
        let default = option.get_default_values().first().map(|value| value.to_string_lossy()).unwrap_or_default();
        let effect = with_code_flags(&sentence(&option.get_help().unwrap().to_string()));
        table += &row(&[&format!("`--{}{value}`", option.get_long().unwrap()), &default, &effect]);
    }
    table
}

fn row(cells: &[&str]) -> String {
    format!("| {} |\n", cells.iter().map(|cell| cell.replace('|', "\\|")).collect::<Vec<_>>().join(" | "))
}

/// Spells the options in a text as flags, and keeps their backticks.
fn with_code_flags(text: &str) -> String {
    let spell = |(place, part): (usize, &str)| match place % 2 {
        0 => part.to_owned(),
        _ => format!("`{}`", with_flags(&format!("`{part}`")).trim_matches('`')),
    };
    text.split('`').enumerate().map(spell).collect()
}
