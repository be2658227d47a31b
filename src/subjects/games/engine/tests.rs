use std::collections::HashMap;
use std::sync::LazyLock;

use super::advice::advice;
use super::best::Searcher;
use super::expert::most_valuable;
use super::leaves::Leaves;
use super::*;
use crate::subjects::games::formats::cgp::Cgp;
use crate::subjects::games::model::board::Board;
use crate::subjects::games::model::play::Play;
use crate::subjects::games::model::position::{Move, PlayerView, Position};
use crate::subjects::games::model::settings::Level;
use crate::subjects::games::model::tiles::{Tiles, random_stream};
use crate::subjects::words::everyday;
use crate::subjects::words::graph::WordGraph;
use crate::subjects::words::tiles::TileSet;

pub static ENABLE: LazyLock<Knowledge> = LazyLock::new(|| Knowledge::of(WordGraph::enable()));

/// A row has a board and a rack, and then what the wolges engine finds: the number of plays, the
/// sum of their scores and the top score.
const POSITIONS: &str = include_str!("../../../../tests/data/positions.tsv");

fn assert_legal(play: &Play, board: &Board, rack: &Tiles, graph: &WordGraph) {
    let read_back = Play::parse(board, play.start(), &play.dotted()).unwrap();
    assert_eq!(read_back, *play);
    assert!(rack.holds(&play.tiles()), "{play}");
    for word in play.words(board) {
        assert!(graph.spells(&word), "{play}");
    }
}

#[test]
fn both_searches_agree_with_another_engine() {
    let mut searcher = ENABLE.searcher();
    for row in POSITIONS.lines().skip(1) {
        let fields: Vec<&str> = row.split('\t').collect();
        let Cgp { board, racks, .. } =
            Cgp::parse(&fields[..2].join(" "), TileSet::english()).unwrap();
        let expected: [i32; 3] = [2, 3, 4].map(|field| fields[field].parse().unwrap());

        let plays = all_plays(&board, racks[0], ENABLE.graph());
        let sum = plays.iter().map(|(_, score)| score).sum();
        let best = searcher.top_scoring_play(&board, &racks[0]);
        let top = best.map_or(0, |play| play.score(&board));
        assert_eq!([plays.len() as i32, sum, top], expected, "{row}");
    }
}

/// Returns the most valuable move.
fn assert_searches_agree(searcher: &mut Searcher, view: PlayerView) -> Move {
    let everything = advice(view, searcher.graph());
    let top_score = everything
        .iter()
        .filter(|advice| matches!(advice.choice, Move::Play(_)))
        .map(|advice| advice.score)
        .max();
    let greediest = searcher.top_scoring_play(view.board, &view.rack);
    assert_eq!(greediest.map(|play| play.score(view.board)), top_score);
    if let Some(play) = greediest {
        assert_legal(&play, view.board, &view.rack, searcher.graph());
    }

    let (chosen, tenths) = most_valuable(searcher, Leaves::learned(view.tile_set()), view);
    assert_eq!(tenths, everything.first().map_or(0, |best| best.tenths));
    chosen
}

fn play_checking_each_search(knowledge: &Knowledge, seed: u64) {
    let tile_set = knowledge.graph().tile_set();
    let mut searcher = knowledge.searcher();
    let mut random = random_stream(seed, 0);
    let players = 2 + seed as usize % 3;
    let mut position = Position::deal(tile_set, players, &mut random);
    for seat in (0..players).cycle() {
        let chosen = assert_searches_agree(&mut searcher, position.view(seat));
        position.make(seat, &chosen, &mut random);

        let held = Tiles::together(&position.racks);
        let all = Tiles::together(&[held, position.bag, position.board.tiles()]);
        assert_eq!(all, Tiles::full_set(tile_set), "seed {seed}");
        if position.is_over() {
            break;
        }
    }
}

#[test]
fn the_pruned_search_finds_the_full_searchs_best_and_tiles_are_conserved() {
    for seed in 0..6 {
        play_checking_each_search(&ENABLE, seed);
    }
}

/// ENABLE's short words, some with other letters put in, so that every tile of any set has a use.
pub fn made_up_lexicon(tile_set: TileSet) -> Knowledge {
    let mut words = Vec::new();
    ENABLE.graph().for_each_word(4, |letters| {
        let word = TileSet::english().spell(letters);
        let changes = [
            ("n", "ñ"),
            ("a", "ä"),
            ("o", "ö"),
            ("u", "ü"),
            ("s", "ç"),
            ("t", "l·l"),
        ];
        words.extend(changes.map(|(from, to)| word.replace(from, to)));
        words.push(word);
    });
    Knowledge::of(WordGraph::of(tile_set, words.iter().map(String::as_str)))
}

#[test]
fn the_searches_agree_with_any_tile_set() {
    for (tile_set, seed) in TileSet::all().zip(0..).skip(1) {
        play_checking_each_search(&made_up_lexicon(tile_set), seed);
    }
}

#[test]
fn a_word_of_fifteen_letters_is_found_with_two_blanks() {
    let text = format!("1XY1HEN2TAZ3{} OPBON??", "/15".repeat(14));
    let Cgp { board, racks, .. } = Cgp::parse(&text, TileSet::english()).unwrap();
    let knowledge = Knowledge::of(WordGraph::of(
        TileSet::english(),
        ["oxyphenbutazone", "ox", "a"],
    ));

    let mut searcher = knowledge.searcher();
    let best = searcher.top_scoring_play(&board, &racks[0]).unwrap();
    assert_eq!(best.word(), "OXYPHENBuTAZONe");
    let (first_of_all, _) = all_plays(&board, racks[0], knowledge.graph())[0];
    assert_eq!(best, first_of_all);
}

fn level_at(view: PlayerView) -> Situation {
    Situation {
        view,
        lead: 0,
        scoreless: 0,
        opponent_holds: None,
    }
}

#[test]
fn learners_play_only_everyday_words() {
    let mut computer = ENABLE.computer(Level::Easy);
    let mut random = random_stream(1, 0);
    let mut position = Position::deal(TileSet::english(), 2, &mut random);
    let mut words = Vec::new();
    for seat in [0, 1].repeat(10) {
        let chosen = computer.choose(&level_at(position.view(seat)), &mut random);
        if let Move::Play(play) = chosen {
            assert_legal(
                &play,
                &position.board,
                &position.racks[seat],
                ENABLE.graph(),
            );
            words.extend(play.words(&position.board));
        }
        position.make(seat, &chosen, &mut random);
    }

    assert!(words.len() > 15);
    let common = everyday::words().filter(|&(_, count)| count >= 10);
    let common = WordGraph::of(TileSet::english(), common.map(|(word, _)| word));
    assert!(words.iter().all(|word| common.spells(word)), "{words:?}");
}

fn experts_opening(rack: &str, in_bag: usize) -> Move {
    let view = PlayerView {
        board: &Board::default(),
        rack: Tiles::english(rack),
        in_bag,
    };
    let mut expert = ENABLE.computer(Level::Expert);
    expert.choose(&level_at(view), &mut random_stream(0, 0))
}

#[test]
fn the_expert_exchanges_a_hopeless_rack_but_only_if_the_bag_allows() {
    assert_eq!(
        experts_opening("UUVVWS?", 7),
        Move::Exchange(Tiles::english("UUVVW"))
    );
    assert!(matches!(experts_opening("UUVVWS?", 6), Move::Play(_)));
}

fn self_play_on(threads: usize) -> Vec<SeatTally> {
    let levels = [Level::Easy, Level::Medium, Level::Greedy];
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(threads)
        .build()
        .unwrap();
    pool.install(|| simulate(&ENABLE, &levels, 4, 7, || ()))
        .unwrap()
}

#[test]
fn self_play_repeats_on_any_number_of_threads_and_stronger_levels_score_more() {
    let tallies = self_play_on(1);
    assert_eq!(tallies, self_play_on(3));
    assert!(tallies.is_sorted_by_key(|tally| tally.points));
}

#[test]
fn even_a_little_self_play_teaches_that_a_blank_is_worth_keeping() {
    let learned = learn_leaves(&ENABLE, 1, 2, 1).unwrap();
    let worth: HashMap<String, i32> = learned.into_iter().collect();
    assert!(worth["?"] > worth["V"].max(0), "{worth:?}");
}
