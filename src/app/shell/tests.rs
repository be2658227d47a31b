use clap::{Arg, ArgAction, Command};
use proptest::prelude::*;

use super::offers::{Completion, offers};
use super::value_names::no_names;
use super::{highlight, parse, words};
use crate::app::help;
use crate::base::names;
use crate::cli::AS_TYPED;

/// A small grammar with one of each kind of argument.
fn grammar() -> Command {
    let value = |id: &'static str, name: &'static str| Arg::new(id).value_name(name);
    let set = Command::new("set").args([
        value("student", "STUDENT"),
        value("assignment", "ASSIGNMENT"),
        value("score", "SCORE"),
    ]);
    let say = Command::new("say").args([
        value("text", "TEXT").num_args(1..).value_hint(AS_TYPED),
        value("dict", "DICT").long("dict"),
        Arg::new("reverse")
            .long("reverse")
            .action(ArgAction::SetTrue),
    ]);
    let mut root = Command::new("homeroom")
        .arg(
            value("output", "FILE")
                .short('o')
                .long("output")
                .global(true),
        )
        .subcommands([
            Command::new("grade").subcommand(set),
            say,
            Command::new("count").args([
                value("files", "FILE").num_args(1..),
                value("who", "STUDENT").long("who").num_args(1..),
            ]),
        ]);
    root.build();
    root
}

fn stored(kind: &str) -> Vec<String> {
    let names: &[&str] = match kind {
        "STUDENT" => &["Moe Howard", "Mona", "Zoë O'Brien"],
        "ASSIGNMENT" => &["Quiz 1"],
        _ => &[],
    };
    names.iter().map(ToString::to_string).collect()
}

fn arguments(line: &str) -> Vec<String> {
    parse::arguments(&grammar(), line, &mut stored).unwrap()
}

/// The line as each offer would leave it.
fn completed(line: &str) -> Vec<String> {
    let Completion::Offers(offers) = offers(&grammar(), line, &mut stored) else {
        panic!("not words")
    };
    offers
        .choices
        .iter()
        .map(|offer| format!("{}{}", &line[..offers.start], offer.typed))
        .collect()
}

#[test]
fn every_example_in_the_help_parses() {
    let root = crate::app::grammar::grammar();
    for named in help::runnable_commands(&root) {
        for example in help::examples(named.command) {
            if let Err(error) = parse::parse(&root, &example, &mut no_names) {
                panic!("`{example}`: {error}");
            }
        }
    }
}

#[test]
fn apostrophes_backslashes_and_hashes_are_just_letters() {
    let split = |line| {
        words::split(line)
            .into_iter()
            .map(|word| word.text)
            .collect::<Vec<_>>()
    };
    assert_eq!(
        split(r"O'Brien D'Arcy C:\Users #ff0000 'tis"),
        ["O'Brien", "D'Arcy", r"C:\Users", "#ff0000", "'tis"]
    );
    assert_eq!(
        split("“Ann Lee” 'Pat O'Neil' \"\" --name=\"a b\" \"Al \"\"B\"\"\""),
        ["Ann Lee", "Pat O'Neil", "", "--name=a b", "Al \"B\""]
    );
    assert!(parse::arguments(&grammar(), "grade set \"Moe 1 2", &mut stored).is_err());
}

#[test]
fn free_text_is_taken_as_typed_less_its_flags() {
    assert_eq!(
        arguments("say --reverse \"Hi,\"  he's -- \"in --dict \"my words\""),
        [
            "say",
            "--reverse",
            "--dict",
            "my words",
            "--",
            "\"Hi,\"  he's -- \"in"
        ]
    );
    assert_eq!(
        arguments("SAY 3 -o 4 - 1 --other"),
        ["say", "--", "3 -o 4 - 1 --other"]
    );
}

#[test]
fn stored_names_need_no_quotes() {
    assert_eq!(
        arguments("grade set moe howard Quiz 1 -5"),
        ["grade", "set", "moe howard", "Quiz 1", "-5"]
    );
    assert_eq!(
        arguments("count --who Mona Moe Howard -o x"),
        ["count", "--who", "Mona", "Moe Howard", "-o", "x"]
    );
}

#[test]
fn the_exercises_file_names_need_no_quotes() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder
        .path()
        .join("1030 Project 04 02 Sentences.txt")
        .display()
        .to_string();
    std::fs::write(&file, "").unwrap();
    let output = "AnnLee (03) 04 02 Output.txt";
    assert_eq!(
        arguments(&format!("count {file} {file} -o {output}")),
        ["count", &file, &file, "-o", output]
    );
    assert_eq!(
        completed(&format!(
            "count {}",
            file.trim_end_matches("ject 04 02 Sentences.txt")
        )),
        [format!("count \"{file}\" ")]
    );
}

#[test]
fn tab_offers_commands_flags_and_names_quoted_where_needed() {
    assert_eq!(completed("gr"), ["grade "]);
    assert_eq!(completed("say --r"), ["say --reverse "]);
    assert_eq!(
        completed("grade set mo"),
        ["grade set \"Moe Howard\"", "grade set \"Mona\""]
    );
    assert_eq!(completed("grade set mon"), ["grade set Mona "]);
    assert_eq!(
        completed("grade set \"zoe o"),
        ["grade set \"Zoë O'Brien\" "]
    );
    assert_eq!(completed("grade set how"), ["grade set \"Moe Howard\" "]);
    assert_eq!(completed("grade set Mona "), ["grade set Mona \"Quiz 1\" "]);
}

proptest! {
    #![proptest_config(crate::base::seeded::cases(500))]

    #[test]
    fn any_word_survives_quoting(text in "[a é\"'\\\\=]{0,8}") {
        let split = words::split(&format!("{} next", names::quoted(&text)));
        prop_assert_eq!(split.iter().map(|word| &*word.text).collect::<Vec<_>>(), [&*text, "next"]);
    }

    #[test]
    fn no_line_panics_and_colouring_keeps_it_whole(line in "(say |grade set |count )?(--dict|-o|--|[a é\"'“”/=-]){0,14}") {
        let _ = parse::arguments(&grammar(), &line, &mut stored);
        offers(&grammar(), &line, &mut stored);
        prop_assert_eq!(highlight::coloured(&grammar(), &line).render(false), line);
    }
}
