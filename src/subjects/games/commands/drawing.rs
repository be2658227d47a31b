//! The board in the terminal, with a panel beside it. It fits 80 columns by 24 lines with the rack and a prompt.

use anstyle::{Ansi256Color, Style};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::narration;
use crate::base::error::Result;
use crate::cli::Session;
use crate::report::{Styled, Tone};
use crate::subjects::games::board::{CENTRE, Premium, SIZE, premiums};
use crate::subjects::games::diagram::{Diagram, Face};
use crate::subjects::games::record::Game;
use crate::subjects::games::referee::{Referee, Waiting};
use crate::subjects::games::tiles::{kind_points, kind_symbol};

const BOARD_WIDTH: usize = 3 + 3 * SIZE;
const PANEL_WIDTH: usize = 29;
/// The panel's lines that the latest turns may take.
const RECENT_TURNS: usize = 6;

/// Both colours are set, so that the board looks the same on a dark screen and a light one.
fn paint(text: u8, ground: u8) -> Style {
    Ansi256Color(text).on(Ansi256Color(ground))
}

fn tile_style(face: &Face) -> Style {
    paint(
        if face.is_blank() { 160 } else { 16 },
        if face.fresh { 220 } else { 223 },
    )
    .bold()
}

/// Without colour, premiums are marks that cannot be taken for tiles, and the last play is in brackets.
fn square(face: Option<&Face>, row: usize, column: usize, colour: bool) -> (Style, String) {
    if let Some(face) = face {
        let text = if face.fresh && !colour && face.text.width() == 1 {
            format!("[{}]", face.text)
        } else {
            format!("{:^3.3}", face.text)
        };
        return (tile_style(face), text);
    }
    let (style, label, mark) = match premiums(row)[column] {
        Premium::DoubleWord if (row, column) == (CENTRE, CENTRE) => (paint(224, 132), " * ", " * "),
        Premium::None => (paint(243, 236), " · ", " . "),
        Premium::DoubleLetter => (paint(153, 67), "2L ", " ' "),
        Premium::TripleLetter => (paint(153, 25), "3L ", " \" "),
        Premium::DoubleWord => (paint(224, 132), "2W ", " - "),
        Premium::TripleWord => (paint(224, 124), "3W ", " = "),
    };
    (style, if colour { label } else { mark }.to_owned())
}

/// Text and then a number, in the panel's width.
fn entry(text: &str, number: impl ToString) -> String {
    let number = number.to_string();
    let room = PANEL_WIDTH.saturating_sub(number.len() + 1);
    let mut used = 0;
    let fits = |part: &&str| {
        used += part.width();
        used <= room
    };
    let text: String = text.graphemes(true).take_while(fits).collect();
    format!(
        "{text}{} {number}",
        " ".repeat(room.saturating_sub(text.width()))
    )
}

/// Each seat's score after some turns, with a mark at the one to move.
pub fn score_panel(game: &Game, turns: usize, to_move: Option<usize>) -> Vec<(Tone, String)> {
    let lines = game.seats.iter().enumerate().map(|(index, seat)| {
        let score: i64 = game
            .turns
            .iter()
            .take(turns)
            .filter(|turn| turn.seat == index)
            .map(|turn| turn.score)
            .sum();
        let (tone, mark) = if to_move == Some(index) {
            (Tone::Strong, '>')
        } else {
            (Tone::Plain, ' ')
        };
        (tone, entry(&format!("{mark} {}", seat.player), score))
    });
    lines.collect()
}

/// In a narrow window the panel goes under the board.
pub fn board(
    session: &mut Session,
    diagram: &Diagram,
    mut panel: Vec<(Tone, String)>,
) -> Result<()> {
    let (colour, width) = (session.console().has_colour(), session.console().size().0);
    let beside = width >= BOARD_WIDTH + 2 + PANEL_WIDTH;
    if !colour {
        panel.resize(
            if beside { SIZE - 1 } else { panel.len() },
            (Tone::Plain, String::new()),
        );
        panel.extend(
            [
                "  letter: ' double  \" triple",
                "  word:   - double  = triple",
            ]
            .map(|key| (Tone::Plain, key.into())),
        );
    }
    let letters: Vec<_> = ('A'..).take(SIZE).map(String::from).collect();
    let rows = diagram.rows.iter().enumerate().map(|(row, faces)| {
        let squares = faces
            .iter()
            .enumerate()
            .map(|(column, face)| square(face.as_ref(), row, column, colour));
        [(Tone::Faint.into(), format!("{:>2} ", row + 1))]
            .into_iter()
            .chain(squares)
            .collect::<Styled>()
    });
    let mut panel = panel.into_iter();
    for mut line in [Styled::new(
        Tone::Faint,
        format!("    {} ", letters.join("  ")),
    )]
    .into_iter()
    .chain(rows)
    {
        if let Some((tone, text)) = beside
            .then(|| panel.next())
            .flatten()
            .filter(|(_, text)| !text.is_empty())
        {
            line.push(tone, format!("  {text}"));
        }
        session.say(if colour {
            line
        } else {
            line.render(false).trim_end().into()
        })?;
    }
    panel.try_for_each(|(tone, text)| session.say(Styled::new(tone, text)))
}

/// The game as anyone in the room may see it.
pub fn table(session: &mut Session, id: i64, referee: &Referee) -> Result<()> {
    let game = &referee.game;
    let gap = (Tone::Plain, String::new());
    let mut panel = vec![(Tone::Faint, format!("  Game {id}"))];
    panel.extend(score_panel(
        game,
        usize::MAX,
        (!game.finished).then_some(referee.replay.to_move),
    ));
    panel.extend([
        (
            Tone::Faint,
            entry("  In the bag", referee.replay.state.in_bag),
        ),
        gap,
    ]);
    panel.extend(
        game.turns
            .iter()
            .skip(game.turns.len().saturating_sub(RECENT_TURNS))
            .map(|turn| {
                let short_name: String = game.seats[turn.seat]
                    .player
                    .graphemes(true)
                    .take(4)
                    .collect();
                (
                    Tone::Plain,
                    entry(
                        &format!("  {short_name:<4} {}", narration::briefly(game, turn)),
                        format!("{:+}", turn.score),
                    ),
                )
            }),
    );
    board(session, &Diagram::after(game, usize::MAX), panel)
}

/// The rack of the player to move, if we deal the tiles, each with its value.
pub fn rack(session: &mut Session, referee: &Referee) -> Result<()> {
    let (Waiting::Move(seat) | Waiting::LastWord(seat)) = referee.waiting() else {
        return Ok(());
    };
    let Some(rack) = referee.rack(seat) else {
        return Ok(());
    };
    let mut line = Styled::from(format!("{}'s rack:", referee.game.seats[seat].player));
    if !session.console().has_colour() {
        return session.say(rack.kinds().fold(line, |line, kind| {
            line.then(Tone::Plain, format!(" {}", kind_symbol(kind)))
        }));
    }
    for kind in rack.kinds() {
        line.push(Tone::Plain, " ");
        line.push(paint(16, 223).bold(), format!(" {}", kind_symbol(kind)));
        let digits = kind_points(kind).to_string();
        line.push(
            paint(94, 223),
            digits
                .bytes()
                .filter_map(|digit| ('₀'..).nth(usize::from(digit - b'0')))
                .collect::<String>(),
        );
    }
    session.say(line)
}
