use std::collections::HashMap;
use std::sync::LazyLock;

use rand::RngExt;

use super::*;
use crate::subjects::games::engine::duel::Duel;
use crate::subjects::games::engine::{Knowledge, all_plays};
use crate::subjects::games::model::board::{Line, SIZE};
use crate::subjects::games::model::position::SCORELESS_LIMIT;
use crate::subjects::games::model::tiles::random_stream;
use crate::subjects::words::tiles::TileSet;

/// A sixth of ENABLE's short words, so that brute force is quick and tiles are often stuck.
static SPARSE: LazyLock<Knowledge> = LazyLock::new(|| {
    let mut words = Vec::new();
    WordGraph::enable().for_each_word(4, |letters| words.push(TileSet::english().spell(letters)));
    let some = words.iter().step_by(6).map(String::as_str);
    Knowledge::of(WordGraph::of(TileSet::english(), some))
});

/// A board of a few plays, and small racks from the tiles that are left.
fn small_endgame(seed: u64) -> (Board, [Tiles; 2]) {
    let mut random = random_stream(seed, 0);
    let mut duel = Duel::deal(TileSet::english(), &mut random);
    let mut searcher = SPARSE.searcher();
    for _ in 0..6 {
        if !duel.is_over() {
            duel.make_plain_move(&mut searcher);
        }
    }
    let mut left = duel.board.off_board();
    let sizes = [random.random_range(2..=4), random.random_range(1..=3)];
    (duel.board, sizes.map(|size| left.draw(size, &mut random)))
}

type BruteForceKey = (Vec<Line>, [Vec<u8>; 2], u32);

/// Tries every move at every turn.
struct BruteForce {
    passes_to_end: u32,
    known: HashMap<BruteForceKey, i32>,
}

impl BruteForce {
    fn ending_after(passes_to_end: u32) -> Self {
        Self {
            passes_to_end,
            known: HashMap::new(),
        }
    }

    fn moves(board: &Board, rack: Tiles) -> Vec<Move> {
        let plays = all_plays(board, rack, SPARSE.graph());
        let plays = plays.into_iter().map(|(play, _)| Move::Play(play));
        plays.chain([Move::Pass]).collect()
    }

    fn value(&mut self, board: &Board, racks: [Tiles; 2], passes: u32) -> i32 {
        let rows = (0..SIZE).map(|row| *board.line(row)).collect();
        let key = (rows, racks.map(|rack| rack.kinds().collect()), passes);
        if let Some(&value) = self.known.get(&key) {
            return value;
        }
        let moves = Self::moves(board, racks[0]);
        let values = moves
            .iter()
            .map(|choice| self.value_of(choice, board, racks, passes));
        let value = values.max().unwrap();
        self.known.insert(key, value);
        value
    }

    fn value_of(
        &mut self,
        choice: &Move,
        board: &Board,
        [own, other]: [Tiles; 2],
        passes: u32,
    ) -> i32 {
        let tile_set = board.tile_set();
        let Move::Play(play) = choice else {
            if passes + 1 == self.passes_to_end {
                return other.points(tile_set) - own.points(tile_set);
            }
            return -self.value(board, [other, own], passes + 1);
        };
        let kept = own.without(&play.tiles());
        if kept.is_empty() {
            return play.score(board) + 2 * other.points(tile_set);
        }
        let mut after = board.clone();
        play.lay_on(&mut after);
        play.score(board) - self.value(&after, [other, kept], 0)
    }
}

/// Plays a line to its end, and returns the spread that the first mover gains.
fn spread_of_line(endgame: Endgame, line: &[Move]) -> i32 {
    let mut board = endgame.board.clone();
    let mut racks = endgame.racks;
    let mut scores = [0, 0];
    for (turn, choice) in line.iter().enumerate() {
        let seat = turn % 2;
        assert!(BruteForce::moves(&board, racks[seat]).contains(choice));
        if let Move::Play(play) = choice {
            scores[seat] += play.score(&board);
            racks[seat] = racks[seat].without(&play.tiles());
            play.lay_on(&mut board);
        }
    }
    let [own, other] = racks.map(|rack| rack.points(board.tile_set()));
    let went_out = racks.iter().any(Tiles::is_empty);
    assert!(went_out || line.last() == Some(&Move::Pass));
    scores[0] - scores[1] + (other - own) * if went_out { 2 } else { 1 }
}

fn whole_line(solver: &mut Solver, solution: &Solution) -> Vec<Move> {
    let mut line = vec![solution.choice];
    line.extend(
        solver
            .line_after(solution)
            .iter()
            .map(|&(choice, _)| choice),
    );
    line
}

#[test]
fn the_best_moves_their_values_and_their_lines_are_those_of_brute_force() {
    let mut stuck_opponents = 0;
    let mut passes_by_choice = 0;
    for seed in 0..60 {
        let (board, racks) = small_endgame(seed);
        let passes = u32::from(seed % 4 == 3);
        let endgame = Endgame {
            board: &board,
            racks,
            pass_ends_game: passes == 1,
        };
        let mut brute_force = BruteForce::ending_after(2);
        let mut value_of = |choice: &Move| brute_force.value_of(choice, &board, racks, passes);
        let mut values: Vec<i32> = BruteForce::moves(&board, racks[0])
            .iter()
            .map(&mut value_of)
            .collect();
        values.sort_by_key(|value| -value);

        let mut solver = Solver::new(SPARSE.graph(), endgame, 1 << 14);
        for (rank, &expected) in values.iter().take(3).enumerate() {
            let solution = solver.next_best(NEVER).unwrap();
            assert!(solution.is_proved(), "seed {seed}");
            assert_eq!(solution.value(), expected, "seed {seed}");
            assert_eq!(value_of(&solution.choice), expected, "seed {seed}");
            let line = whole_line(&mut solver, &solution);
            assert_eq!(spread_of_line(endgame, &line), expected, "seed {seed}");
            passes_by_choice +=
                u32::from(rank == 0 && solution.choice == Move::Pass && values.len() > 1);
        }
        stuck_opponents += u32::from(BruteForce::moves(&board, racks[1]).len() == 1);
    }
    assert!(stuck_opponents >= 5, "{stuck_opponents}");
    assert!(passes_by_choice >= 1, "{passes_by_choice}");
}

#[test]
fn best_play_gains_the_same_under_the_full_rule_of_six_scoreless_turns() {
    for seed in 0..24 {
        let (board, racks) = small_endgame(seed);
        let passes = seed as u32 % SCORELESS_LIMIT;
        let endgame = Endgame {
            board: &board,
            racks,
            pass_ends_game: passes + 1 == SCORELESS_LIMIT,
        };
        let best = Solver::new(SPARSE.graph(), endgame, 1 << 14)
            .next_best(NEVER)
            .unwrap();
        let mut brute_force = BruteForce::ending_after(SCORELESS_LIMIT);
        assert_eq!(
            best.value(),
            brute_force.value(&board, racks, passes),
            "seed {seed}"
        );
        let of_its_move = brute_force.value_of(&best.choice, &board, racks, passes);
        assert_eq!(best.value(), of_its_move, "seed {seed}");
    }
}

/// Racks too large for brute force, which take the solver some hundreds of positions.
fn larger_endgame(board: &Board) -> Endgame<'_> {
    Endgame {
        board,
        racks: ["AEILNS", "DEORTU"].map(Tiles::english),
        pass_ends_game: false,
    }
}

#[test]
fn several_threads_prove_what_one_does_after_a_first_search_was_cut_short() {
    let (board, _) = small_endgame(1);
    let endgame = larger_endgame(&board);
    let alone = Solver::new(SPARSE.graph(), endgame, 1 << 16)
        .next_best(NEVER)
        .unwrap();
    assert!(alone.is_proved());

    let mut solver = Solver::new(SPARSE.graph(), endgame, 3);
    let guess = solver.next_best(NEVER).unwrap();
    assert!(!guess.is_proved());
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(3)
        .build()
        .unwrap();
    let together = pool.install(|| solver.insist(guess, NEVER));
    assert!(together.is_proved());
    assert_eq!(together.value(), alone.value());
    let line = whole_line(&mut solver, &together);
    assert_eq!(spread_of_line(endgame, &line), alone.value());
}

#[test]
fn running_out_of_memory_for_plays_changes_no_value() {
    let (board, _) = small_endgame(1);
    let endgame = larger_endgame(&board);
    let roomy = Solver::new(SPARSE.graph(), endgame, 1 << 16)
        .next_best(NEVER)
        .unwrap();

    let mut solver = Solver::new(SPARSE.graph(), endgame, 1 << 16);
    solver.scratches = vec![Scratch::within(2000)];
    solver.table = Table::new(16, 1);
    let cramped = solver.next_best(NEVER).unwrap();
    assert!(cramped.is_proved());
    assert_eq!(cramped.value(), roomy.value());
}
