//! The referee, and the records that it writes.

use rand::RngExt;

use super::referee::{self, Referee, Waiting};
use crate::base::error::Result;
use crate::subjects::games::engine::tests::{ENABLE, made_up_lexicon};
use crate::subjects::games::engine::{Knowledge, all_plays};
use crate::subjects::games::formats::gcg;
use crate::subjects::games::formats::gcg::tests::{SAMPLE, read, scores};
use crate::subjects::games::model::game::{Game, Outcome, Seat};
use crate::subjects::games::model::settings::{
    ChallengeRule, EndingRule, GameKind, GameOrigin, Level,
};
use crate::subjects::games::model::tiles::{Random, Tiles, random_stream};
use crate::subjects::games::model::turn::{Action, Turn, TurnIdentity};
use crate::subjects::words::graph::WordGraph;
use crate::subjects::words::tiles::TileSet;

fn new_game(challenge: ChallengeRule, players: usize) -> Game {
    let names = &["Ann", "Bo", "Cy", "Di"][..players];
    let seats = names.iter().map(|name| Seat::of(name).unwrap()).collect();
    let mut game = Game::new(GameKind::Board, GameOrigin::Played, seats).unwrap();
    game.challenge = challenge;
    game
}

/// A game that we deal, with a seat for each rack.
fn dealt(challenge: ChallengeRule, racks: &[&str]) -> Referee<'static> {
    let mut game = new_game(challenge, racks.len());
    game.seed = Some(1);
    for (seat, &rack) in game.seats.iter_mut().zip(racks) {
        seat.rack = rack.into();
    }
    Referee::of(game, &ENABLE).unwrap()
}

fn score_keeper() -> Referee<'static> {
    Referee::of(new_game(ChallengeRule::Single, 2), &ENABLE).unwrap()
}

fn racks(texts: [&str; 2]) -> [Tiles; 2] {
    texts.map(Tiles::english)
}

#[test]
fn an_illegal_play_says_why_and_costs_nothing() {
    let mut referee = dealt(ChallengeRule::Void, &["AEINRST", "DGO"]);
    let before = referee.game.clone();

    let lacking = referee.play("8D", "RETINZ").unwrap_err();
    assert_eq!(lacking.to_string(), "the rack AEINRST lacks Z");
    let phony = referee.play("8D", "RTSAE").unwrap_err();
    assert_eq!(phony.to_string(), "RTSAE is not in the chosen lexicon");
    assert!(referee.exchange("Q").is_err());
    assert!(referee.exchange("3").is_err());
    assert!(referee.challenge().is_err());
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
        let mut referee = dealt(ChallengeRule::Void, &["IQTU?", "A"]);
        referee.play("8F", typed).unwrap();
        assert_eq!(referee.game.turns[0].word, laid);
    }
}

#[test]
fn a_phony_that_is_challenged_goes_back_to_its_rack() {
    let mut referee = dealt(ChallengeRule::Single, &["AEINRST", "DGO"]);
    referee.play("8D", "RTSAE").unwrap();

    assert_eq!(referee.challenge().unwrap(), ["RTSAE"]);
    assert_eq!(scores(&referee.game), [0, 0]);
    assert_eq!(referee.waiting(), Waiting::Move(1));
    assert_eq!(referee.game.seats[0].rack, "AEINRST");
    assert!(referee.replay.table.board.is_empty());
}

#[test]
fn a_wrong_challenge_costs_what_the_rule_says() {
    for (rule, score, next) in [
        (ChallengeRule::Single, 66, 1),
        (ChallengeRule::Double, 66, 0),
        (ChallengeRule::FivePoint, 71, 1),
    ] {
        let mut referee = dealt(rule, &["AEINRST", "DGO"]);
        referee.play("8D", "RETAINS").unwrap();

        assert!(referee.challenge().unwrap().is_empty());
        assert_eq!(scores(&referee.game), [score, 0]);
        assert_eq!(referee.waiting(), Waiting::Move(next));
    }
}

#[test]
fn the_computer_challenges_a_phony_and_its_reply_is_taken_back_with_it() {
    let mut referee = dealt(ChallengeRule::Double, &["AEINRST", "ADEGOPS"]);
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
    let mut referee = dealt(ChallengeRule::Void, &["QI", "E?"]);
    for _ in 0..6 {
        referee.pass().unwrap();
    }
    assert_eq!(scores(&referee.game), [-11, -1]);
    assert_eq!(referee.waiting(), Waiting::Nothing);
}

#[test]
fn after_six_scoreless_turns_a_score_keeper_must_give_the_racks() {
    let mut keeper = score_keeper();
    for _ in 0..6 {
        keeper.exchange("3").unwrap();
    }
    assert_eq!(keeper.waiting(), Waiting::Racks);
    assert!(keeper.finish(&racks(["QQ", ""])).is_err());
    keeper.finish(&racks(["QI", "E?"])).unwrap();
    assert_eq!(scores(&keeper.game), [-11, -1]);
}

#[test]
fn whoever_resigns_loses_even_when_ahead_and_the_others_play_on() {
    let mut referee = dealt(ChallengeRule::Void, &["AEINRST", "DGO", "E"]);
    referee.play("8D", "RETAINS").unwrap();
    referee.resign(0).unwrap();
    referee.pass().unwrap();
    referee.pass().unwrap();
    assert_eq!(referee.waiting(), Waiting::Move(1));
    referee.resign(1).unwrap();

    let expected = [Outcome::Loss, Outcome::Loss, Outcome::Win].map(Some);
    assert_eq!(referee.game.outcomes(), expected);
    let (read_back, _) = read(&gcg::write(&referee.game)).unwrap();
    assert_eq!(read_back.outcomes(), expected);
}

/// Mostly a good play, but now and then every other kind of turn, legal or not.
fn act_at_random(
    referee: &mut Referee,
    seat: usize,
    graph: &WordGraph,
    random: &mut Random,
) -> Result<()> {
    // A short rack keeps the search quick.
    let few: Tiles = referee.rack(seat).unwrap().kinds().take(5).collect();
    let plays = all_plays(&referee.replay.table.board, few, graph);
    match (random.random_range(0..16), plays.first()) {
        (0, _) => referee.exchange(&few.written(graph.tile_set())),
        (1 | 2, _) => referee.challenge().map(drop),
        (3, _) => referee.take_back().map(drop),
        (4 | 5, Some((play, _))) => {
            let backwards: String = play.word().chars().rev().collect();
            referee.play(&play.start().to_string(), &backwards)
        }
        (7.., Some((play, _))) => referee.play(&play.start().to_string(), &play.word()),
        _ => referee.pass(),
    }
}

fn assert_tiles_are_conserved(referee: &Referee) {
    let table = &referee.replay.table;
    let mut held = Tiles::default();
    for (seat, &count) in table.held.iter().enumerate() {
        let rack = referee.rack(seat).unwrap();
        assert_eq!(rack.len(), count);
        held = held.with(&rack);
    }
    assert!(referee.replay.off_board().holds(&held));
    let all = Tiles::full_set(referee.game.tile_set).len();
    assert_eq!(table.board.tiles().len() + held.len() + table.in_bag, all);
}

fn play_at_random(knowledge: &Knowledge, seed: usize) -> Game {
    let rules = [
        ChallengeRule::Void,
        ChallengeRule::Single,
        ChallengeRule::Double,
        ChallengeRule::FivePoint,
    ];
    let mut game = new_game(rules[seed % 4], 2 + seed % 3);
    game.ending = [EndingRule::Double, EndingRule::Transfer][seed % 2];
    game.tile_set = knowledge.graph().tile_set();
    referee::deal(&mut game, seed as u64);

    let mut referee = Referee::of(game, knowledge).unwrap();
    let mut random = random_stream(seed as u64, 0);
    while let Some(seat) = referee.waiting().seat() {
        let before = referee.game.clone();
        if act_at_random(&mut referee, seat, knowledge.graph(), &mut random).is_err() {
            assert_eq!(referee.game, before);
        }
        assert_tiles_are_conserved(&referee);
    }
    referee.game
}

fn identities(game: &Game) -> Vec<TurnIdentity<'_>> {
    game.turns.iter().map(Turn::identity).collect()
}

#[test]
fn any_game_conserves_its_tiles_and_comes_back_from_gcg_the_same() {
    let mut games: Vec<Game> = (0..12).map(|seed| play_at_random(&ENABLE, seed)).collect();
    for (seed, tile_set) in TileSet::all().enumerate().skip(1) {
        games.push(play_at_random(&made_up_lexicon(tile_set), seed));
    }
    for game in games {
        let (read_back, warnings) = read(&gcg::write(&game)).unwrap();
        assert_eq!(identities(&read_back), identities(&game));
        assert_eq!(read_back.tile_set, game.tile_set);
        assert!(read_back.finished);
        assert_eq!(warnings, "");
    }
}

#[test]
fn a_score_keeper_needs_no_racks_to_reach_the_same_result() {
    let (game, _) = read(SAMPLE).unwrap();
    let mut keeper = score_keeper();
    for turn in &game.turns {
        match turn.action {
            Action::Play => keeper.play(&turn.square, &turn.word).unwrap(),
            Action::Exchange => keeper.exchange(&turn.tiles.len().to_string()).unwrap(),
            _ => keeper.pass().unwrap(),
        }
    }
    assert_eq!(scores(&keeper.game), scores(&game));
    assert!(keeper.game.finished);
}

#[test]
fn a_c_and_an_h_never_stand_for_the_spanish_ch() {
    let spanish = "spanish".parse().unwrap();
    let knowledge = Knowledge::of(WordGraph::of(spanish, ["ocho", "oc"]));
    let mut game = new_game(ChallengeRule::Void, 2);
    game.tile_set = spanish;
    let mut keeper = Referee::of(game, &knowledge).unwrap();

    keeper.play("8G", "oc").unwrap();
    let phony = keeper.play("8I", "ho").unwrap_err();
    assert_eq!(phony.to_string(), "OCHO is not in the chosen lexicon");
    keeper.play("G8", "ocho").unwrap();
    assert_eq!(keeper.game.turns[1].tiles, ".[CH]O");
    assert_eq!(keeper.game.turns[1].score, 12);
}
