//! The referee, and records going out to GCG and coming back.

use std::sync::LazyLock;

use rand::RngExt;

use super::engine::{Knowledge, Level, all_plays};
use super::gcg;
use super::position::Ending;
use super::record::{Action, Challenge, Equipment, Game, Kind, Origin, Outcome, Seat, Turn};
use super::referee::{self, Referee, Waiting};
use super::tiles::{self, Tiles};
use crate::base::error::{Notice, Notices, Result};
use crate::subjects::words::graph::WordGraph;

pub static ENABLE: LazyLock<Knowledge> = LazyLock::new(|| Knowledge::of(WordGraph::enable()));

/// With no racks, a score-keeper's game for two.
fn table(challenge: Challenge, racks: &[&str]) -> Referee<'static> {
    let seats = ["Ann", "Bo", "Cy", "Di"]
        .iter()
        .take(racks.len().max(2))
        .map(|name| Seat::of(name).unwrap())
        .collect();
    let mut game = Game {
        challenge,
        ..Game::new(Kind::Board, Origin::Played, seats).unwrap()
    };
    game.seed = (!racks.is_empty()).then_some(1);
    game.seats
        .iter_mut()
        .zip(racks)
        .for_each(|(seat, rack)| seat.rack = (*rack).into());
    Referee::of(game, &ENABLE).unwrap()
}

fn scores(game: &Game) -> Vec<i64> {
    game.seats.iter().map(|seat| seat.score).collect()
}

#[test]
fn an_illegal_play_says_why_and_costs_nothing() {
    let mut referee = table(Challenge::Void, &["AEINRST", "DGO"]);
    let before = referee.game.clone();
    assert_eq!(
        referee.play("8D", "RETINZ").unwrap_err().to_string(),
        "the rack AEINRST lacks Z"
    );
    assert!(
        referee
            .play("8D", "RTSAE")
            .unwrap_err()
            .to_string()
            .starts_with("RTSAE is not in")
    );
    assert!(
        referee.exchange("Q").is_err()
            && referee.exchange("3").is_err()
            && referee.challenge().is_err()
    );
    assert_eq!(referee.game, before);
}

#[test]
fn case_matters_only_to_say_which_letter_is_the_blank() {
    for (typed, laid) in [
        ("quiet", "QUIeT"),
        ("Quiet", "QUIeT"),
        ("QUIT", "QUIT"),
        ("QUiT", "QUiT"),
    ] {
        let mut referee = table(Challenge::Void, &["IQTU?", "A"]);
        referee.play("8F", typed).unwrap();
        assert_eq!(referee.game.turns[0].word, laid);
    }
}

#[test]
fn a_phony_that_is_challenged_goes_back_to_its_rack() {
    let mut referee = table(Challenge::Single, &["AEINRST", "DGO"]);
    referee.play("8D", "RTSAE").unwrap();
    assert_eq!(referee.challenge().unwrap(), ["RTSAE"]);
    assert_eq!(
        (scores(&referee.game), referee.waiting()),
        (vec![0, 0], Waiting::Move(1))
    );
    assert!(referee.game.seats[0].rack == "AEINRST" && referee.replay.state.board.is_empty());
}

#[test]
fn a_wrong_challenge_costs_what_the_rule_says() {
    for (rule, score, next) in [
        (Challenge::Single, 66, 1),
        (Challenge::Double, 66, 0),
        (Challenge::FivePoint, 71, 1),
    ] {
        let mut referee = table(rule, &["AEINRST", "DGO"]);
        referee.play("8D", "RETAINS").unwrap();
        assert!(referee.challenge().unwrap().is_empty());
        assert_eq!(
            (scores(&referee.game), referee.waiting()),
            (vec![score, 0], Waiting::Move(next))
        );
    }
}

#[test]
fn the_computer_challenges_a_phony_and_its_reply_is_taken_back_with_it() {
    let mut referee = table(Challenge::Double, &["AEINRST", "ADEGOPS"]);
    referee.game.seats[1].level = Some(Level::Greedy);
    let before = referee.game.clone();
    referee.play("8D", "RTSAE").unwrap();
    let actions: Vec<_> = referee.game.turns.iter().map(|turn| turn.action).collect();
    assert_eq!(actions, [Action::Play, Action::Withdrawn, Action::Play]);
    referee.take_back().unwrap();
    assert_eq!(referee.game, before);
}

#[test]
fn six_scoreless_turns_end_the_game_and_cost_each_their_rack() {
    let mut referee = table(Challenge::Void, &["QI", "E?"]);
    (0..6).for_each(|_| referee.pass().unwrap());
    assert_eq!(
        (scores(&referee.game), referee.waiting()),
        (vec![-11, -1], Waiting::Nothing)
    );

    let mut keeper = table(Challenge::Single, &[]);
    (0..6).for_each(|_| keeper.exchange("3").unwrap());
    assert_eq!(keeper.waiting(), Waiting::Racks);
    assert!(
        keeper
            .finish(&[Tiles::parse("QQ").unwrap(), Tiles::default()])
            .is_err()
    );
    keeper
        .finish(&["QI", "E?"].map(|rack| Tiles::parse(rack).unwrap()))
        .unwrap();
    assert_eq!(scores(&keeper.game), [-11, -1]);
}

#[test]
fn whoever_resigns_loses_even_when_ahead_and_the_others_play_on() {
    let mut referee = table(Challenge::Void, &["AEINRST", "DGO", "E"]);
    referee.play("8D", "RETAINS").unwrap();
    referee.resign(0).unwrap();
    (0..2).for_each(|_| referee.pass().unwrap());
    assert_eq!(referee.waiting(), Waiting::Move(1));
    referee.resign(1).unwrap();
    assert_eq!(
        referee.game.outcomes(),
        [Outcome::Loss, Outcome::Loss, Outcome::Win].map(Some)
    );
    assert_eq!(
        read(&gcg::write(&referee.game)).unwrap().0.outcomes(),
        referee.game.outcomes()
    );
}

/// Mostly good plays, with every other kind of turn now and then, and tiles counted after each.
fn play_at_random(seed: u64) -> Game {
    let mut random = tiles::random(seed, 0);
    let rule = [
        Challenge::Void,
        Challenge::Single,
        Challenge::Double,
        Challenge::FivePoint,
    ][seed as usize % 4];
    let mut referee = table(rule, &["", "", "", ""][..2 + seed as usize % 3]);
    referee.game.ending = [Ending::Double, Ending::Transfer][seed as usize % 2];
    referee::deal(&mut referee.game, seed.cast_signed());
    while let Waiting::Move(seat) | Waiting::LastWord(seat) = referee.waiting() {
        let (rack, before) = (referee.rack(seat).unwrap(), referee.game.clone());
        let few: Tiles = rack.kinds().take(5).collect();
        let play = all_plays(&referee.replay.state.board, few, ENABLE.graph())
            .first()
            .map(|play| play.0);
        let outcome = match (random.random_range(0..16), play) {
            (0, _) => referee.exchange(&few.to_string()),
            (1 | 2, _) => referee.challenge().map(drop),
            (3, _) => referee.take_back().map(drop),
            (4 | 5, Some(play)) => referee.play(
                &play.start().to_string(),
                &play.word().chars().rev().collect::<String>(),
            ),
            (7.., Some(play)) => referee.play(&play.start().to_string(), &play.word()),
            _ => referee.pass(),
        };
        assert!(outcome.is_ok() || referee.game == before);
        let racks: Vec<_> = (0..before.seats.len())
            .map(|seat| referee.rack(seat).unwrap())
            .collect();
        let held = racks
            .iter()
            .fold(Tiles::default(), |all, rack| all.with(rack));
        assert!(referee.replay.off_board().holds(&held));
        assert_eq!(
            racks.iter().map(Tiles::len).collect::<Vec<_>>(),
            referee.replay.state.held
        );
        assert_eq!(
            referee.replay.state.board.tiles().len() + held.len() + referee.replay.state.in_bag,
            100
        );
    }
    referee.game
}

fn essence(game: &Game) -> Vec<(usize, &str, &str, i64)> {
    game.turns.iter().map(Turn::essence).collect()
}

#[test]
fn any_game_conserves_its_tiles_and_comes_back_from_gcg_the_same() {
    for game in (0..12).map(play_at_random) {
        let (again, warnings) = read(&gcg::write(&game)).unwrap();
        assert_eq!(
            (essence(&again), again.finished, &*warnings),
            (essence(&game), true, "")
        );
    }
}

#[test]
fn a_score_keeper_needs_no_racks_to_reach_the_same_result() {
    let (game, _) = read(SAMPLE).unwrap();
    let mut keeper = table(Challenge::Single, &[]);
    for turn in &game.turns {
        match turn.action {
            Action::Play => keeper.play(&turn.square, &turn.word).unwrap(),
            Action::Exchange => keeper.exchange(&turn.tiles.len().to_string()).unwrap(),
            _ => keeper.pass().unwrap(),
        }
    }
    assert_eq!(
        (scores(&keeper.game), keeper.game.finished),
        (scores(&game), true)
    );
}

const SAMPLE: &str = include_str!("../../../data/samples/club final.gcg");
const OPENING: &str = "#player1 ann Ann Lee\n#player2 bo_b\n>ann: IQTU?AB 8D QUIeT +46 46\n";

fn read(text: &str) -> Result<(Game, String)> {
    let mut notices = Notices::default();
    let game = gcg::read("game.gcg", text, &mut notices)?;
    let warnings = notices.into_iter().filter_map(|notice| {
        if let Notice::Warning(text) = notice {
            Some(text)
        } else {
            None
        }
    });
    Ok((game, warnings.collect()))
}

#[test]
fn every_way_of_writing_a_play_reads_the_same() {
    for line in [
        ">bo_b: BD G7 B.D +10 10",
        ">bo_b:\tDBAAAOO   g7   BED  +10  10  BE, ET",
        ">bo_b: G7 B(e)D +10 10 ",
    ] {
        let (game, warnings) = read(&format!("{OPENING}\n{line}")).unwrap();
        assert_eq!(
            (&*game.turns[1].word, &*game.turns[1].tiles, &*warnings),
            ("BeD", "B.D", ""),
            "{line}"
        );
        assert_eq!((&*game.seats[1].player, game.finished), ("bo b", false));
    }
}

#[test]
fn turns_with_no_play_are_told_apart_with_or_without_a_rack() {
    for (line, action, score) in [
        (">bo_b: - +0 0", Action::Pass, 0),
        (">bo_b: AB -0 +0 0", Action::Pass, 0),
        (">bo_b: -4 +0 0", Action::Exchange, 0),
        (">bo_b: AUV -UV +0 0", Action::Exchange, 0),
        (">ann: IQTU?AB -- -46 0", Action::Withdrawn, -46),
        (">ann: -- +0 0", Action::Withdrawn, -46),
        (">ann: UNKNOWN (challenge) +5 51", Action::ChallengeBonus, 5),
        (">ann:  (time) -10 36", Action::Time, -10),
        (">ann:  (ZA) +22 68", Action::WentOut, 22),
        (">bo_b: ZA (ZA) +-11 -11", Action::TilesLeft, -11),
    ] {
        let (game, warnings) = read(&format!("{OPENING}{line}")).unwrap();
        assert_eq!(
            (game.turns[1].action, game.turns[1].score, &*warnings),
            (action, score, ""),
            "{line}"
        );
        assert_eq!(
            game.finished,
            matches!(action, Action::WentOut | Action::TilesLeft)
        );
    }
}

#[test]
fn notes_tags_and_current_racks_survive_a_round_trip() {
    let text = format!(
        "#title Our final\n#rack1 IQTU?AB\n{OPENING}#note One *\n\n#1 choice\n> said Bo\n#note Two\n#rack2 BD\n"
    );
    let (game, _) = read(&text).unwrap();
    assert_eq!(game.turns[0].note, "One *\n\n#1 choice\n> said Bo\nTwo");
    assert_eq!([&game.seats[0].rack, &game.seats[1].rack], ["", "BD"]);
    assert_eq!(read(&gcg::write(&game)).unwrap().0, game);
}

#[test]
fn players_who_share_a_nickname_are_told_apart_by_turn_order() {
    let (game, _) =
        read("#player1 X Ann\n#player2 X Bo\n>X: - +0 0\n>X: AT 8G AT +4 4\n>X: S 8G ..S +3 3\n")
            .unwrap();
    assert_eq!(scores(&game), [3, 4]);
}

#[test]
fn other_tiles_are_kept_as_recorded() {
    let (game, warnings) =
        read("#player1 1 Ala\n#player2 2 Ola\n>1: ĆŁ[CH]A 8G [CH]AŁ +99 99\n>2: Ó I7 Ó. +7 7\n")
            .unwrap();
    assert_eq!(
        (game.equipment, &*game.turns[1].word, &*warnings),
        (Equipment::Other, "ÓŁ", "")
    );
}

#[test]
fn a_score_that_the_board_contradicts_stands_with_a_warning() {
    let (game, warnings) = read(&format!("{OPENING}>bo_b: BD G7 B.D +12 12")).unwrap();
    assert_eq!(scores(&game), [46, 12]);
    assert!(
        warnings
            .starts_with("game.gcg, line 4: G7 B(e)D is recorded as 12, but the board makes it 10")
    );
}

#[test]
fn an_impossible_record_is_refused_with_its_line() {
    for (line, cause) in [
        (">ann: BD G7 B.D +10 56", "it is bo b's turn"),
        (">bo_b: BD G7 B.D +10 11", "the total is 11"),
        (">bo_b: BE G7 B.D +10 10", "has no D"),
        (">bo_b: BDQ G7 B.D +10 10", "the set has left: Q"),
        (">bo_b: BD 1A BD +10 10", "must touch"),
        (">bo_b: -- -46 -46", "withdraws a play"),
        (">cy: - +0 0", "nickname cy"),
        (">bo_b: BD G7 B.D", "no score"),
        ("#player1 cy Cy", "comes twice"),
    ] {
        let error = read(&format!("{OPENING}{line}")).unwrap_err().to_string();
        assert!(
            error.starts_with("game.gcg, line 4: ") && error.contains(cause),
            "{error}"
        );
    }
    assert!(
        read(&format!("{SAMPLE}>Ann: - +0 0"))
            .unwrap_err()
            .to_string()
            .contains("after the game has ended")
    );
}

#[test]
fn no_record_panics() {
    let pieces = [
        "\n>ann: ",
        "\n>bo_b: ",
        "\n#note ",
        "\n#player3 c",
        "\n#rack4 ",
        "\n#note Resigned here: ann",
        "G7 B.D ",
        "O15 ",
        "[",
        "é",
        "-",
        "-- ",
        "(time) ",
        "(Q) ",
        "(",
        "+0 0",
        "+0 46",
        "-46 0",
        "-9223372036854775808 ",
        " ",
        "AB ",
    ];
    for text in crate::subjects::words::jumbles(&pieces, 5000) {
        if let Ok((game, _)) = read(&format!("{OPENING}{text}")) {
            assert_eq!(
                read(&gcg::write(&game))
                    .map(|(again, _)| scores(&again))
                    .ok(),
                Some(scores(&game)),
                "{text}"
            );
        }
    }
}
