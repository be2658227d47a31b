use std::sync::LazyLock;

use super::expert::most_valuable;
use super::leaves::Leaves;
use super::*;
use crate::subjects::games::board::Board;
use crate::subjects::games::cgp::Cgp;
use crate::subjects::games::play::Play;
use crate::subjects::games::position::{Move, Position, View};
use crate::subjects::games::simulate::simulate;
use crate::subjects::games::tests::ENABLE;
use crate::subjects::games::tiles::{self, Tiles};
use crate::subjects::words::everyday;
use crate::subjects::words::graph::WordGraph;

/// Positions with the number of plays, the sum of their scores and the top score, as the wolges engine finds them.
static POSITIONS: LazyLock<Vec<(Cgp, [i32; 3])>> = LazyLock::new(|| {
    let rows = include_str!("../../../../tests/data/positions.tsv")
        .lines()
        .skip(1)
        .map(|row| {
            let fields: Vec<_> = row.split('\t').collect();
            (
                Cgp::parse(&fields[..2].join(" ")).unwrap(),
                [2, 3, 4].map(|field| fields[field].parse().unwrap()),
            )
        });
    rows.collect()
});

fn assert_legal(play: &Play, board: &Board, rack: &Tiles) {
    assert_eq!(
        Play::parse(board, play.start(), &play.dotted()).unwrap(),
        *play
    );
    assert!(
        rack.holds(&play.tiles())
            && play
                .words(board)
                .iter()
                .all(|word| ENABLE.graph().contains(word)),
        "{play}"
    );
}

#[test]
fn both_searches_agree_with_another_engine() {
    let mut searcher = ENABLE.searcher();
    for (position, wanted) in &*POSITIONS {
        let scores: Vec<_> = all_plays(&position.board, position.racks[0], ENABLE.graph())
            .iter()
            .map(|play| play.1)
            .collect();
        let best = searcher.best_play(&position.board, &position.racks[0], None);
        let top = best.map_or(0, |(play, _)| play.score(&position.board));
        assert_eq!(
            [scores.len() as i32, scores.iter().sum(), top],
            *wanted,
            "{position}"
        );
    }
}

#[test]
fn the_pruned_search_finds_the_full_searchs_best_and_tiles_are_conserved() {
    let mut searcher = ENABLE.searcher();
    for seed in 0..6 {
        let (mut random, players) = (tiles::random(seed, 0), 2 + seed as usize % 3);
        let mut position = Position::deal(players, &mut random);
        for seat in (0..players).cycle() {
            let view = position.view(seat);
            let everything = advice(view, ENABLE.graph());
            let scores = everything
                .iter()
                .filter(|each| matches!(each.choice, Move::Play(_)))
                .map(|each| each.score);
            let greediest = searcher
                .best_play(view.board, &view.rack, None)
                .map(|(play, _)| play);
            assert_eq!(
                greediest.map(|play| play.score(view.board)),
                scores.max(),
                "seed {seed}"
            );
            let (chosen, tenths) = most_valuable(&mut searcher, Leaves::learned(), view);
            assert_eq!(
                f64::from(tenths) / 10.0,
                everything.first().map_or(0.0, |best| best.value),
                "seed {seed}"
            );
            greediest
                .iter()
                .for_each(|play| assert_legal(play, view.board, &view.rack));

            position.make(seat, &chosen, &mut random);
            let all = position
                .racks
                .iter()
                .fold(position.bag.with(&position.board.tiles()), |all, rack| {
                    all.with(rack)
                });
            assert_eq!(all, Tiles::FULL_SET);
            if position.is_over() {
                break;
            }
        }
    }
}

#[test]
fn a_word_of_fifteen_letters_is_found_with_two_blanks() {
    let position = Cgp::parse(&format!("1XY1HEN2TAZ3{} OPBON??", "/15".repeat(14))).unwrap();
    let knowledge = Knowledge::of(WordGraph::of(["oxyphenbutazone", "ox", "a"]));
    let (best, _) = knowledge
        .searcher()
        .best_play(&position.board, &position.racks[0], None)
        .unwrap();
    assert_eq!(best.word(), "OXYPHENBuTAZONe");
    assert_eq!(
        best,
        all_plays(&position.board, position.racks[0], knowledge.graph())[0].0
    );
}

#[test]
fn learners_play_only_everyday_words() {
    let (mut computer, mut random) = (ENABLE.computer(Level::Easy), tiles::random(1, 0));
    let (mut position, mut words) = (Position::deal(2, &mut random), Vec::new());
    for seat in [0, 1].repeat(10) {
        let chosen = computer.choose(position.view(seat), &mut random);
        if let Move::Play(play) = chosen {
            assert_legal(&play, &position.board, &position.racks[seat]);
            words.extend(play.words(&position.board));
        }
        position.make(seat, &chosen, &mut random);
    }
    assert!(words.len() > 15);
    let common = WordGraph::of(
        everyday::words()
            .filter(|&(_, count)| count >= 10)
            .map(|(word, _)| word),
    );
    assert!(words.iter().all(|word| common.contains(word)), "{words:?}");
}

#[test]
fn the_expert_exchanges_a_hopeless_rack_but_only_if_the_bag_allows() {
    let (board, mut expert) = (Board::default(), ENABLE.computer(Level::Expert));
    let view = View {
        board: &board,
        rack: Tiles::parse("UUVVWS?").unwrap(),
        in_bag: 7,
    };
    assert_eq!(
        expert.choose(view, &mut tiles::random(0, 0)).to_string(),
        "exchange UUVVW"
    );
    assert!(matches!(
        expert.choose(View { in_bag: 6, ..view }, &mut tiles::random(0, 0)),
        Move::Play(_)
    ));
}

#[test]
fn self_play_repeats_on_any_number_of_threads_and_stronger_levels_score_more() {
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap();
        pool.install(|| {
            simulate(
                &ENABLE,
                &[Level::Easy, Level::Medium, Level::Greedy],
                4,
                7,
                || (),
            )
            .unwrap()
        })
    };
    let tallies = on(1);
    assert_eq!(tallies, on(3));
    assert!(tallies.is_sorted_by_key(|tally| tally.points));
}

#[test]
fn even_a_little_self_play_teaches_that_a_blank_is_worth_keeping() {
    let learned = learn::learn(&ENABLE, 1, 2, 1).unwrap();
    let worth = |wanted: &str| learned.iter().find(|(name, _)| name == wanted).unwrap().1;
    assert!(worth("?") > worth("V").max(0), "{learned:?}");
}
