//! Any run of commands, followed by as many undos, restores the data exactly, and redo brings it back.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};

use crate::desk::Desk;

/// In each, `a/b` stands for either. Many will be refused where they fall, and must then change nothing.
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

fn command() -> impl Strategy<Value = String> {
    (
        select(COMMANDS.lines().collect::<Vec<_>>()),
        any::<[Index; 8]>(),
    )
        .prop_map(|(pattern, picks)| {
            let words = pattern
                .split_whitespace()
                .zip(picks)
                .map(|(word, pick)| *pick.get(&word.split('/').collect::<Vec<_>>()));
            words.collect::<Vec<_>>().join(" ")
        })
}

fn steps(desk: &Desk) -> usize {
    desk.db()
        .query_row("SELECT count(*) FROM undo_step", [], |row| {
            row.get::<_, u32>(0)
        })
        .unwrap() as usize
}

proptest! {
    #![proptest_config(Config { cases: 5, rng_seed: RngSeed::Fixed(1030), failure_persistence: None, max_shrink_iters: 50, ..Config::default() })]

    #[test]
    fn any_run_of_commands_is_undone_and_redone_exactly(commands in prop::collection::vec(command(), 50)) {
        let desk = Desk::new();
        desk.copy_in("data/samples", "");
        desk.write("week2.txt", "Moe,51,90\nLarry,80,44,60\n");
        desk.write("parts.txt", "shapes\nengSpan\n");
        let mut states = vec![Vec::new()];
        for command in std::iter::once("import csci150.txt engSpan.txt shapes.txt").chain(commands.iter().map(String::as_str)) {
            let (run, now) = (desk.run(command), desk.data());
            prop_assert!(matches!(run.status, Some(0 | 1)), "`{}`: {:?}", command, run);
            if run.status == Some(0) {
                // A game's turn may have joined the step before it.
                states.truncate(steps(&desk));
                states.push(now);
            } else {
                prop_assert_eq!(states.last(), Some(&now), "`{}` was refused", command);
            }
        }
        prop_assert!(states.len() > 10);
        desk.ok("check");
        for (command, state) in states.iter().rev().skip(1).map(|state| ("undo", state)).chain(states[1..].iter().map(|state| ("redo", state))) {
            let said = desk.run(command).err;
            prop_assert_eq!(&desk.data(), state, "{}", said);
        }
    }
}
