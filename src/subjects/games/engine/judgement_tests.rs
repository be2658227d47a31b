use super::chances::movers_chance;
use super::duel::Duel;
use super::effort::NEVER;
use super::rollout::round_of_deals;
use super::self_play::PairedMatch;
use super::tests::ENABLE;
use super::*;
use crate::subjects::games::model::position::Move;
use crate::subjects::games::model::settings::Level;
use crate::subjects::games::model::tiles::{Tiles, random_stream};
use crate::subjects::words::tiles::TileSet;

/// One round of rollouts.
const A_LITTLE: Effort = Effort {
    work: 1,
    ..Effort::QUICK
};

fn duel_with_at_most(in_bag: usize, seed: u64) -> Duel {
    let mut duel = Duel::deal(TileSet::english(), &mut random_stream(seed, 0));
    let mut searcher = ENABLE.searcher();
    while duel.in_bag() > in_bag {
        duel.make_plain_move(&mut searcher);
    }
    duel
}

fn wins_on(threads: usize, situation: &Situation) -> Vec<(Move, Option<f64>)> {
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(threads)
        .build()
        .unwrap();
    let moves = pool.install(|| ENABLE.judge(A_LITTLE).judge(situation, 12, None).moves);
    moves
        .iter()
        .map(|appraisal| (appraisal.choice, appraisal.win))
        .collect()
}

#[test]
fn a_simulation_is_the_same_on_any_number_of_threads_and_lists_the_likeliest_winner_first() {
    let duel = duel_with_at_most(20, 1);
    let wins = wins_on(1, &duel.situation());
    assert_eq!(wins, wins_on(3, &duel.situation()));
    assert!(wins.is_sorted_by(|(_, one), (_, next)| one >= next));
    assert!(wins[0].1 > wins[11].1);
}

#[test]
fn a_move_that_was_played_is_rated_as_the_hint_rates_it_and_a_pass_far_lower() {
    let duel = duel_with_at_most(20, 1);
    let situation = Situation {
        lead: 0,
        ..duel.situation()
    };
    let judge = ENABLE.judge(A_LITTLE);
    let with_pass = judge.judge(&situation, 3, Some(&Move::Pass));
    let third = &with_pass.moves[2];
    assert!(with_pass.played.unwrap().win < third.win);

    let with_third = judge.judge(&situation, 1, Some(&third.choice));
    assert_eq!(with_third.played.unwrap().win, third.win);
    assert_eq!(with_third.moves[0].choice, with_pass.moves[0].choice);
}

#[test]
fn a_simulation_that_is_stopped_at_once_goes_by_value() {
    let duel = duel_with_at_most(60, 2);
    let stopped = Judge {
        should_stop: &|| true,
        ..ENABLE.judge(Effort::USUAL)
    };
    let quick = Judge {
        should_stop: NEVER,
        ..ENABLE.judge(Effort::QUICK)
    };
    assert_eq!(
        stopped.best_move(&duel.situation()),
        quick.best_move(&duel.situation())
    );
}

#[test]
fn with_three_players_moves_have_values_but_no_chances() {
    let duel = duel_with_at_most(60, 2);
    let situation = Situation {
        opponent_holds: None,
        ..duel.situation()
    };
    let moves = ENABLE.judge(Effort::USUAL).judge(&situation, 5, None).moves;
    assert!(moves.is_sorted_by(|one, next| one.value >= next.value));
    assert!(moves.iter().all(|appraisal| appraisal.win.is_none()));
}

#[test]
fn in_a_round_of_deals_every_tile_comes_once_in_every_place() {
    let unseen = Tiles::english("AAEIQRSZ?");
    let deals = round_of_deals(&unseen, 3);
    for place in 0..unseen.len() {
        let there: Tiles = deals.iter().map(|deal| deal[place]).collect();
        assert_eq!(there, unseen);
        assert_eq!(deals[place].iter().copied().collect::<Tiles>(), unseen);
    }
}

#[test]
fn a_lead_is_safer_the_fewer_tiles_are_left_and_the_turn_is_worth_something() {
    let fifty_ahead = [80, 40, 10].map(|in_bag| movers_chance(500, in_bag));
    assert!(fifty_ahead.is_sorted(), "{fifty_ahead:?}");
    for in_bag in 0..=100 {
        assert!((0.5..0.8).contains(&movers_chance(0, in_bag)), "{in_bag}");
    }
}

#[test]
fn even_a_little_self_play_teaches_that_a_lead_counts_for_more_near_the_end() {
    let curves = learn_chances(&ENABLE, 24, 1).unwrap();
    assert_eq!(curves.len(), 87);
    assert!(curves[0].scale < curves[70].scale, "{curves:?}");
}

#[test]
fn a_level_paired_with_itself_wins_exactly_half() {
    let paired = simulate_pairs(&ENABLE, [Level::Greedy; 2], 3, 1, || ()).unwrap();
    assert_eq!(paired.tallies[0], paired.tallies[1]);
    assert_eq!((paired.share(), paired.margin()), (0.5, Some(0.0)));
}

#[test]
fn the_margin_comes_from_the_spread_of_the_pairs() {
    let paired = PairedMatch {
        tallies: Vec::new(),
        pairs_by_result: [10, 0, 60, 0, 30],
    };
    // The variance is 0.09, and 1.96 * sqrt(0.09 / 99) is 0.0591.
    assert_eq!(paired.share(), 0.6);
    assert!((paired.margin().unwrap() - 0.0591).abs() < 0.0001);
}
