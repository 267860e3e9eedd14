//! The command of any analysis: its arguments come from its entry in the list.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use anyhow::{Context as _, Result, ensure};
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches, Id, value_parser};
use landbridge_analyses::{Answer, Entry, FOR_RASTERS, Input, Job, Printing, Problem, Reading, named, with_flags};
use landbridge_map::{Context, Files, InputFile, Inputs};
use landbridge_messages::{Wording, say};
use same_file::Handle;

use crate::arguments::{Running, Seeing};
use crate::contest::{ContestArguments, is_contest_text};
use crate::exit::{ANSWERED, NO_ANSWER, print};
use crate::language::Worded;
use crate::terminal::Terminal;
use crate::{interrupt, memory};

const INPUT: &str = "input";
const RASTERS: &str = "A raster (.tif .tiff .hgt .asc .npy .png .csv .tsv .vrt .zip), or several tiles of one map";

/// Its arguments are added only if it is the command that was given.
pub(crate) fn command(entry: &Entry) -> Command {
    let command = Command::new(entry.about.name).about(entry.about.headline());
    let command = command.aliases(entry.about.problem.map(|problem| problem.number));
    command.defer(|command| {
        let entry = named(command.get_name()).expect("the command has an entry's name");
        with_arguments(command, entry)
    })
}

fn with_arguments(command: Command, entry: &Entry) -> Command {
    let about = &entry.about;
    let mut command = entry.add_options(command);
    let has_stand_in = command.get_arguments().any(|option| option.get_id() == "cost");
    let input = Arg::new(INPUT).value_name("INPUT").action(ArgAction::Append).value_parser(value_parser!(PathBuf));
    command = command.next_help_heading(None::<&str>).arg(match about.problem {
        Some(_) => input.help(format!("{RASTERS}; any other file, or standard input, is contest text")),
        None => input.help(RASTERS).required(!has_stand_in),
    });
    command = command.next_help_heading("Writing").args(entry.outputs().into_iter().map(|output| {
        let file = Arg::new(output.option).long(output.option.replace('_', "-")).value_parser(value_parser!(PathBuf));
        file.value_name(output.form.value_name()).help(format!("Write {} ({})", output.what, output.form.extensions()))
    }));
    command = Reading::add_options(command, about.runs_in_strips);
    if about.problem.is_some() {
        command = ContestArguments::augment_args(command);
    }
    command = Seeing::augment_args(Running::augment_args(command)).mut_args(|option| match option.get_help() {
        Some(help) => {
            let help = with_flags(&help.to_string());
            option.help(help)
        }
        None => option,
    });

    let description = format!("{}.\n\n{} It prints {}.", about.headline(), about.description, about.answer);
    let examples =
        about.examples.iter().map(|example| broken_for_a_shell(&format!("landbridge {} {example}", about.name)));
    let form = about.problem.map_or(String::new(), |problem| format!(" {}", problem.form));
    command
        .about(about.headline())
        .long_about(with_flags(&description) + &form)
        .after_help(format!("Examples:{}", examples.collect::<String>()))
}

/// Help would break a long line where a shell cannot join it again.
fn broken_for_a_shell(example: &str) -> String {
    const LONGEST: usize = 94;
    match example.get(..LONGEST).and_then(|start| start.rfind(" --")) {
        Some(end) => format!("\n  {} \\\n     {}", &example[..end], &example[end..]),
        None => format!("\n  {example}"),
    }
}

pub(crate) fn run(entry: &Entry, matches: &ArgMatches) -> Result<u8> {
    memory::share_heaps_under_a_cap();
    let analysis = entry.options(matches)?;
    let (running, seeing) = (Running::from_arg_matches(matches)?, Seeing::from_arg_matches(matches)?);
    let reading = Reading::from_arg_matches(matches)?.options();
    let mut paths: Vec<PathBuf> = matches.get_many(INPUT).into_iter().flatten().cloned().collect();
    let stand_in = analysis.stand_in_for_input().filter(|_| paths.is_empty());
    let reads_contest_text = entry.about.problem.is_some() && stand_in.is_none() && is_contest_text(&paths);
    let wording = match reads_contest_text {
        true => ContestArguments::from_arg_matches(matches)?.language.wording(),
        false => Wording::Maps,
    };
    let files = plan_files(entry, matches, &seeing, &paths, wording).map_err(|error| Worded::of(wording, error))?;
    paths.extend(stand_in.map(|file| file.path.clone()));

    let mut terminal = Terminal::new(running.quiet);
    let mut contest = None;
    if let Some(problem) = entry.about.problem {
        let arguments = ContestArguments::from_arg_matches(matches)?;
        if reads_contest_text {
            let (path, flag) = (paths.first().map(PathBuf::as_path), flag_for_rasters(entry, problem, matches));
            contest = Some(arguments.read(problem, path, flag, &reading, analysis.needs_a_grid(&files))?);
            terminal.wording = wording;
        } else {
            arguments.check_with_raster(&paths, Context::new(None, &terminal))?;
        }
    }
    let input = match &contest {
        Some(contest) => Input::Contest(contest),
        None => {
            paths.first().map(|_| Input::Rasters(&paths, &reading)).context("give a raster as INPUT, or as --cost")?
        }
    };
    let (json, steps) = (running.json, seeing.explain);
    let printing = Printing { json, summary: terminal.is_watched(), steps, colour: steps && wants_colour() };
    let context = Context::new(running.threads, &terminal);
    let inputs = Inputs::default();
    let answer = analysis.answer(&Job { files: &files, printing, ..Job::new(input, &inputs, context) });
    let answer = answer.map_err(|error| Worded::of(wording, error))?;
    let remarks = inputs.remarks();
    let (json, summary) =
        (answer.json.map(|json| remarks.added_to(json)), answer.summary.map(|words| remarks.after(words)));
    print_answer(Answer { json, summary, ..answer }, terminal)
}

/// Checks that each output can be written and would destroy no other file of the run.
fn plan_files(
    entry: &Entry,
    matches: &ArgMatches,
    seeing: &Seeing,
    rasters: &[PathBuf],
    wording: Wording,
) -> Result<Files> {
    let outputs = entry.outputs();
    let mut wanted = Vec::new();
    for (option, path) in
        outputs.iter().map(|output| (output.option, matches.get_one(output.option))).chain(seeing.files())
    {
        let Some(path) = path else { continue };
        let is_standard_input = path.is_file() && Handle::from_path(path).ok() == Handle::stdin().ok();
        ensure!(!is_standard_input, say!(wording, "output.is-input", file = path.display()));
        wanted.push((option.to_owned(), path.clone()));
    }
    if !wanted.is_empty() {
        interrupt::clean_up_first();
    }
    let others = matches.ids().filter_map(|id| matches.try_get_many::<InputFile>(id.as_str()).ok().flatten()).flatten();
    let inputs: Vec<PathBuf> = rasters.iter().chain(others.map(|file| &file.path)).cloned().collect();
    inputs.iter().for_each(|input| interrupt::before_reading(input));
    Ok(Files::plan(&outputs, &wanted, &inputs, wording)?)
}

/// The first flag that was given though contest text has no use for it.
fn flag_for_rasters(entry: &Entry, problem: Problem, matches: &ArgMatches) -> Option<String> {
    let of_any_problem = matches.get_many::<Id>(FOR_RASTERS).into_iter().flatten().map(Id::as_str);
    let of_reading = Reading::OF_FILES.iter().chain(problem.refuses).copied().filter(|id| matches.contains_id(id));
    let id = of_any_problem.chain(of_reading).next()?;
    let command = with_arguments(Command::new(entry.about.name), entry);
    Some(format!("--{}", command.get_arguments().find(|option| option.get_id() == id)?.get_long()?))
}

fn print_answer(Answer { number, json, summary, afterword, steps }: Answer, terminal: Terminal) -> Result<u8> {
    match summary {
        Some(summary) => {
            let afterword = afterword.map_or(String::new(), |more| format!("\n{}", with_flags(&more)));
            terminal.finish(&(summary + &afterword), number.is_some());
        }
        None => drop(terminal),
    }
    print(steps)?;
    match (json, number) {
        (Some(json), _) => print(format!("{json}\n"))?,
        (None, Some(number)) => print(format!("{number}\n"))?,
        (None, None) => {}
    }
    Ok(if number.is_some() { ANSWERED } else { NO_ANSWER })
}

fn wants_colour() -> bool {
    // A console on Windows shows colours only once it is asked to.
    io::stdout().is_terminal()
        && !anstyle_query::no_color()
        && anstyle_query::windows::enable_ansi_colors() != Some(false)
}
