//! Any run of commands, followed by as many undos, restores the data exactly, and redo brings it
//! back.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use crate::desk::Desk;

const FIRST_COMMAND: &str = "import csci150.txt engSpan.txt shapes.txt";

/// In each, `a/b` stands for either. Many will be refused where they fall, and must then change
/// nothing.
const COMMANDS: &str = "\
    course add Art/Music --like csci150
    course use/remove Art/csci150
    course rename Art Music
    grade add Moe/Larry/Shemp 0/72.5/excused
    grade set Moe/Larry/Curly 1/2/Quiz 55/missing/ungraded --late 0/2d
    grade fill 1/2/Quiz 0/missing
    grade override Moe/Larry B/none --reason appeal
    grade extend Moe/Curly 1/Quiz --by 1d
    grade resolve --keep mine/file
    grade revert 1/4/8
    student add/remove/withdraw/reinstate Moe/Larry/Shemp
    student merge Moe/Shemp Larry/Curly --keep higher
    student rename Moe Moses
    assignment add/remove Quiz/2
    assignment set 1/Quiz --points 20/50
    assignment merge 1 2 --keep first
    category add/set Tests --weight 40/100 --match */Q*
    category remove Tests
    scale set ten-point/canvas
    late set --per-day 5/10
    curve remove
    import grades week2.txt/csci150.txt --course csci150
    import engSpan.txt/shapes.txt/garden.logo/week2.txt --replace
    dict entry add/set/remove fox/owl zorra/buho
    dict use/remove engSpan
    dict rename engSpan Spanish
    shape define box/square fd 10/20
    shape remove box/square --force
    freq count week2.txt/shapes.txt --name notes --quiet --by letters/words
    freq remove notes
    concat parts.txt
    joined remove parts
    wordlist add/remove spelling cat/dog
    import lexicon parts.txt --name club
    lexicon allow/ban zyzzle/cat
    lexicon use/remove enable/club
    game new Ann Bo --seed 1/2
    game pass/takeback/resign
    game record Ann 300/312 Bo/Cy 287
    game remove 1/2/3
    player merge/rename Ann/Cy Bo/Di";

fn any_command() -> impl Strategy<Value = String> {
    let patterns: Vec<&str> = COMMANDS.lines().collect();
    select(patterns).prop_flat_map(|pattern| {
        let words: Vec<_> = pattern.split_whitespace().map(any_alternative).collect();
        words.prop_map(|words| words.join(" "))
    })
}

fn any_alternative(word: &'static str) -> impl Strategy<Value = &'static str> {
    let alternatives: Vec<&str> = word.split('/').collect();
    select(alternatives)
}

fn desk_with_files() -> Desk {
    let desk = Desk::new();
    desk.copy_in("data/samples", "");
    desk.write("week2.txt", "Moe,51,90\nLarry,80,44,60\n");
    desk.write("parts.txt", "shapes\nengSpan\n");
    desk
}

fn step_count(desk: &Desk) -> usize {
    let sql = "SELECT count(*) FROM undo_step";
    let count: u32 = desk.db().query_row(sql, [], |row| row.get(0)).unwrap();
    count as usize
}

/// Few cases, since each runs the program some hundred times.
fn few_cases() -> Config {
    Config {
        cases: 5,
        rng_seed: RngSeed::Fixed(1030),
        failure_persistence: None,
        max_shrink_iters: 50,
        ..Config::default()
    }
}

proptest! {
    #![proptest_config(few_cases())]

    #[test]
    fn any_run_of_commands_is_undone_and_redone_exactly(commands in vec(any_command(), 50)) {
        let desk = desk_with_files();
        desk.ok(FIRST_COMMAND);

        // The data after no steps, after one, and so on.
        let mut states = vec![Vec::new(), desk.data()];
        for command in &commands {
            let run = desk.run(command);
            if run.status == Some(0) {
                // It may have made no step, or joined the last one, as a game's turn does.
                states.truncate(step_count(&desk));
                states.push(desk.data());
            } else {
                prop_assert_eq!(run.status, Some(1), "`{}`: {:?}", command, run);
                prop_assert_eq!(&desk.data(), states.last().unwrap(), "`{}` was refused", command);
            }
        }
        prop_assert!(states.len() > 10, "too few commands succeeded to test much");
        desk.ok("check");

        for state in states.iter().rev().skip(1) {
            let run = desk.run("undo");
            prop_assert_eq!(&desk.data(), state, "{}", run.err);
        }
        for state in &states[1..] {
            let run = desk.run("redo");
            prop_assert_eq!(&desk.data(), state, "{}", run.err);
        }
    }
}
