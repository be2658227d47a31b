//! The board in the terminal, with a panel beside it. With the rack and a prompt, it fits 80
//! columns by 24 lines.

use anstyle::{Ansi256Color, Style};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::narration;
use crate::base::error::Result;
use crate::cli::Session;
use crate::report::{Styled, Tone};
use crate::subjects::games::model::board::{CENTRE, Premium, SIZE, column_letter, premiums};
use crate::subjects::games::model::diagram::{Diagram, Face};
use crate::subjects::games::model::game::{Game, GameId};
use crate::subjects::games::rules::referee::Referee;

/// Three columns for a row's number, and three for each square.
const BOARD_WIDTH: usize = 3 + 3 * SIZE;
/// A line of letters, and one for each row.
const BOARD_HEIGHT: usize = 1 + SIZE;
const GUTTER: &str = "  ";
const PANEL_WIDTH: usize = 29;
/// How many of the latest turns the panel lists.
const RECENT_TURNS: usize = 6;

/// What the marks mean, where there is no colour.
const KEY_TO_MARKS: [&str; 2] = [
    "  letter: ' double  \" triple",
    "  word:   - double  = triple",
];

// Colours, by their numbers in the terminal's palette of 256.
const LETTER_INK: u8 = 16;
const BLANK_INK: u8 = 160;
const POINTS_INK: u8 = 94;
const TILE_GROUND: u8 = 223;
const LAST_PLAY_GROUND: u8 = 220;

/// The lines beside the board.
#[derive(Default)]
pub struct Panel(Vec<(Tone, String)>);

impl Panel {
    pub fn headed(heading: &str) -> Self {
        Self(vec![(Tone::Faint, format!("  {heading}"))])
    }

    /// Each seat's score after some turns, with a mark at the one to move.
    pub fn add_scores(&mut self, game: &Game, turn_count: usize, to_move: Option<usize>) {
        for (index, seat) in game.seats.iter().enumerate() {
            let score = game.score_after(index, turn_count).to_string();
            if to_move == Some(index) {
                self.add_figure(Tone::Strong, &format!("> {}", seat.player), &score);
            } else {
                self.add_figure(Tone::Plain, &format!("  {}", seat.player), &score);
            }
        }
    }

    fn add_recent_turns(&mut self, game: &Game) {
        let first = game.turns.len().saturating_sub(RECENT_TURNS);
        for turn in &game.turns[first..] {
            let short_name: String = game.player_of(turn).graphemes(true).take(4).collect();
            let label = format!("  {short_name:<4} {}", narration::briefly(game, turn));
            self.add_figure(Tone::Plain, &label, &format!("{:+}", turn.score));
        }
    }

    /// The figure goes at the right edge, and the label is cut to fit.
    fn add_figure(&mut self, tone: Tone, label: &str, figure: &str) {
        let room = PANEL_WIDTH.saturating_sub(figure.len() + 1);
        let label = cut_to_width(label, room);
        let padding = " ".repeat(room.saturating_sub(label.width()));
        self.0.push((tone, format!("{label}{padding} {figure}")));
    }

    fn add_gap(&mut self) {
        self.0.push((Tone::Plain, String::new()));
    }

    /// Beside the board, the key is level with its last rows.
    fn add_key(&mut self, is_beside_board: bool) {
        while is_beside_board && self.0.len() < BOARD_HEIGHT - KEY_TO_MARKS.len() {
            self.add_gap();
        }
        for line in KEY_TO_MARKS {
            self.0.push((Tone::Plain, line.into()));
        }
    }
}

fn cut_to_width(text: &str, width: usize) -> &str {
    let mut used = 0;
    for (start, grapheme) in text.grapheme_indices(true) {
        used += grapheme.width();
        if used > width {
            return &text[..start];
        }
    }
    text
}

/// The game as anyone in the room may see it.
pub fn game_in_play(session: &mut Session, id: GameId, referee: &Referee) -> Result<()> {
    let game = &referee.game;
    let to_move = if game.finished {
        None
    } else {
        Some(referee.replay.to_move)
    };
    let in_bag = referee.replay.table.in_bag.to_string();
    let mut panel = Panel::headed(&format!("Game {id}"));
    panel.add_scores(game, game.turns.len(), to_move);
    panel.add_figure(Tone::Faint, "  In the bag", &in_bag);
    panel.add_gap();
    panel.add_recent_turns(game);
    board(session, &Diagram::after(game, game.turns.len()), panel)
}

/// In a narrow window the panel goes under the board.
pub fn board(session: &mut Session, diagram: &Diagram, mut panel: Panel) -> Result<()> {
    let has_colour = session.console().has_colour();
    let (width, _) = session.console().size();
    let is_beside = width >= BOARD_WIDTH + GUTTER.len() + PANEL_WIDTH;
    if !has_colour {
        panel.add_key(is_beside);
    }

    let mut panel_lines = panel.0.into_iter();
    for mut line in board_lines(diagram, has_colour) {
        if is_beside
            && let Some((tone, text)) = panel_lines.next()
            && !text.is_empty()
        {
            line.push(tone, format!("{GUTTER}{text}"));
        }
        if has_colour {
            session.say(line)?;
        } else {
            session.say(line.render(false).trim_end())?;
        }
    }
    for (tone, text) in panel_lines {
        session.say(Styled::new(tone, text))?;
    }
    Ok(())
}

fn board_lines(diagram: &Diagram, has_colour: bool) -> Vec<Styled> {
    let mut letters = String::from("   ");
    for column in 0..SIZE {
        letters.extend([' ', column_letter(column), ' ']);
    }
    let mut lines = vec![Styled::new(Tone::Faint, letters)];
    for (row, faces) in diagram.rows.iter().enumerate() {
        let mut line = Styled::new(Tone::Faint, format!("{:>2} ", row + 1));
        for (column, face) in faces.iter().enumerate() {
            let (style, text) = match face {
                Some(face) => tile(face, has_colour),
                None => empty_square(row, column, has_colour),
            };
            line.push(style, text);
        }
        lines.push(line);
    }
    lines
}

/// Both colours are set, so that the board looks the same on a dark screen and a light one.
fn paint(ink: u8, ground: u8) -> Style {
    Ansi256Color(ink).on(Ansi256Color(ground))
}

/// Without colour, the last play is in brackets.
fn tile(face: &Face, has_colour: bool) -> (Style, String) {
    let ink = if face.is_blank() {
        BLANK_INK
    } else {
        LETTER_INK
    };
    let ground = if face.is_in_last_play {
        LAST_PLAY_GROUND
    } else {
        TILE_GROUND
    };
    let text = if face.is_in_last_play && !has_colour && face.text.width() == 1 {
        format!("[{}]", face.text)
    } else {
        format!("{:^3.3}", face.text)
    };
    (paint(ink, ground).bold(), text)
}

/// Without colour, premiums are marks that cannot be taken for tiles.
fn empty_square(row: usize, column: usize, has_colour: bool) -> (Style, String) {
    let is_centre = row == CENTRE && column == CENTRE;
    let (style, label, mark) = match premiums(row)[column] {
        Premium::None => (paint(243, 236), " · ", " . "),
        Premium::DoubleLetter => (paint(153, 67), "2L ", " ' "),
        Premium::TripleLetter => (paint(153, 25), "3L ", " \" "),
        Premium::DoubleWord if is_centre => (paint(224, 132), " * ", " * "),
        Premium::DoubleWord => (paint(224, 132), "2W ", " - "),
        Premium::TripleWord => (paint(224, 124), "3W ", " = "),
    };
    let text = if has_colour { label } else { mark };
    (style, text.to_owned())
}

/// The rack of the player to move, if we deal the tiles. In colour, each tile shows its value.
pub fn rack(session: &mut Session, referee: &Referee) -> Result<()> {
    let Some(seat) = referee.waiting().seat() else {
        return Ok(());
    };
    let Some(rack) = referee.rack(seat) else {
        return Ok(());
    };
    let mut line = Styled::from(format!("{}'s rack:", referee.game.seats[seat].player));
    let tile_set = referee.game.tile_set;
    for kind in rack.kinds() {
        let letter = format!(" {}", tile_set.face(kind));
        if session.console().has_colour() {
            line.push(Tone::Plain, " ");
            line.push(paint(LETTER_INK, TILE_GROUND).bold(), letter);
            line.push(
                paint(POINTS_INK, TILE_GROUND),
                subscript(tile_set.points(kind)),
            );
        } else {
            line.push(Tone::Plain, letter);
        }
    }
    session.say(line)
}

fn subscript(number: i32) -> String {
    number
        .to_string()
        .bytes()
        .filter_map(|digit| ('₀'..='₉').nth(usize::from(digit - b'0')))
        .collect()
}
