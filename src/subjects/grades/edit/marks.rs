//! Setting marks, and keeping the scores that were given as marks at what those are worth.

use foldhash::HashMap;
use rusqlite::Connection;

use crate::base::decimal::Decimal;
use crate::base::error::{Error, Notices, Result};
use crate::base::names::{self, counted};
use crate::store::Tx;
use crate::subjects::grades::book::{load_calendar, load_marks};
use crate::subjects::grades::model::{
    AssignmentId, Course, GivenScore, MarkText, MarkValue, Score, ScoreMark, mark_key,
};
use crate::subjects::grades::rules::{Marks, could_be_a_mark};
use crate::subjects::grades::sql;

const RESERVED_WORDS: [&str; 4] = ["excused", "missing", "ungraded", "none"];

/// From `check=85` or `abs=missing`.
pub fn read_setting(typed: &str) -> Result<ScoreMark> {
    let Some((text, value)) = typed.rsplit_once('=') else {
        return Err(Error::usage(format!("\"{typed}\" has no value"))
            .hint("write it like check=85 or abs=missing"));
    };
    let mark = ScoreMark::new(text, read_value(value)?)?;
    if !could_be_a_mark(text) {
        let cause = format!("{text} would be taken for a number of points");
        return Err(Error::new(cause).hint(format!("start it with a letter, as in L{text}")));
    }
    if RESERVED_WORDS.contains(&mark_key(text).as_str()) {
        return Err(Error::new(format!("{text} already has a meaning")));
    }
    Ok(mark)
}

fn read_value(typed: &str) -> Result<MarkValue> {
    if let Some(state) = Score::of_word(typed.trim()) {
        return Ok(MarkValue::of(state));
    }
    let hint = "a mark is worth a percent, or missing, excused or ungraded";
    match typed.trim().trim_end_matches('%').parse::<Decimal>() {
        Ok(percent) if percent >= Decimal::ZERO => Ok(MarkValue::Percent(percent)),
        Ok(percent) => Err(Error::new(format!("{percent} is below zero")).hint(hint)),
        Err(error) => Err(error.hint(hint)),
    }
}

pub fn set(tx: &Tx<'_>, course: &Course, new: &[ScoreMark], notices: &mut Notices) -> Result<()> {
    for (position, &mark) in new.iter().enumerate() {
        if own_mark(&new[..position], mark.text.as_str()).is_some() {
            return Err(Error::new(format!("{} is given twice", mark.text)));
        }
        match own_mark(&sql::marks::all(tx, course.id)?, mark.text.as_str()) {
            Some(old) => sql::marks::replace(tx, course.id, old.text, mark)?,
            None => sql::marks::add(tx, course.id, mark)?,
        }
    }
    regrade(tx, course, notices)
}

/// Returns the mark as it was spelled.
pub fn remove(
    tx: &Tx<'_>,
    course: &Course,
    typed: &str,
    notices: &mut Notices,
) -> Result<MarkText> {
    let marks = load_marks(tx, course)?;
    let Some(mark) = own_mark(marks.own(), typed) else {
        if marks.is_letter(typed) {
            let cause = format!("{typed} is a letter of the scale");
            return Err(Error::new(cause).hint("`scale set` changes the letters"));
        }
        let texts = marks.own().iter().map(|mark| mark.text.as_str());
        return Err(names::unknown("mark", typed, texts));
    };
    sql::marks::remove(tx, course.id, mark.text)?;

    let uses = count_uses(tx, course, mark.text)?;
    if uses > 0 && load_marks(tx, course)?.get(typed).is_none() {
        let cause = format!("{} is the mark of {}", mark.text, counted(uses, "score"));
        return Err(
            Error::new(cause).hint("give those other scores first; `grade list` shows them")
        );
    }
    regrade(tx, course, notices)?;
    Ok(mark.text)
}

fn own_mark(marks: &[ScoreMark], typed: &str) -> Option<ScoreMark> {
    let key = mark_key(typed);
    let mut marks = marks.iter().copied();
    marks.find(|mark| mark_key(mark.text.as_str()) == key)
}

fn count_uses(db: &Connection, course: &Course, text: MarkText) -> Result<usize> {
    let given = sql::marks::given(db, course.id)?;
    let retakes = sql::retakes::all(db, course.id)?;
    let of_scores = given.iter().map(|(_, given)| given.mark);
    let marks = of_scores.chain(retakes.iter().map(|stored| stored.retake.mark));
    Ok(marks.filter(|&mark| mark == Some(text)).count())
}

/// After a change of scale: a letter that scores were given as, and that the scale has lost, stays
/// as a mark of the teacher's.
pub fn keep_lost_letters(
    db: &Connection,
    course: &Course,
    before: &Marks,
    notices: &mut Notices,
) -> Result<()> {
    let after = load_marks(db, course)?;
    for &letter in before.letters() {
        if after.get(letter.text.as_str()).is_none() && count_uses(db, course, letter.text)? > 0 {
            sql::marks::add(db, course.id, letter)?;
            notices.note(format!(
                "some scores are {}, so it stays as a mark worth {}",
                letter.text, letter.value
            ));
        }
    }
    Ok(())
}

/// Brings the marked scores of open terms to what their marks are worth. Call it after any change
/// to a mark, the scale, points possible or what is closed.
pub fn regrade(tx: &Tx<'_>, course: &Course, notices: &mut Notices) -> Result<()> {
    let scores = sql::marks::given(tx, course.id)?;
    let retakes = sql::retakes::all(tx, course.id)?;
    if scores.is_empty() && retakes.is_empty() {
        return Ok(());
    }
    let valuer = MarkValuer::load(tx, course)?;

    let mut regraded = 0;
    for (place, old) in scores {
        if let Some(new) = valuer.revalued(place.assignment, old) {
            let mut stored = sql::scores::at(tx, place)?;
            stored.set_work(new.late_by(stored.work.late_seconds), tx);
            sql::scores::put(tx, &stored)?;
            regraded += 1;
        }
    }
    for mut stored in retakes {
        if let Some(new) = valuer.revalued(stored.place.assignment, stored.retake.work().given())
            && let Score::Graded(earned) = new.score
        {
            stored.retake.earned = earned;
            stored.retake.mark = new.mark;
            sql::retakes::regrade(tx, &stored)?;
            regraded += 1;
        }
    }
    if regraded > 0 {
        notices.note(format!("regraded {}", counted(regraded, "mark")));
    }
    Ok(())
}

struct MarkValuer {
    marks: Marks,
    /// Of the assignments that are not closed.
    points: HashMap<AssignmentId, Decimal>,
}

impl MarkValuer {
    fn load(db: &Connection, course: &Course) -> Result<Self> {
        let calendar = load_calendar(db, course)?;
        let all = sql::assignments::all(db, course.id)?.into_iter();
        let open = all.filter(|assignment| !calendar.is_closed(assignment));
        Ok(Self {
            marks: load_marks(db, course)?,
            points: open.map(|one| (one.id, one.points)).collect(),
        })
    }

    /// None if it stays as it is.
    fn revalued(&self, assignment: AssignmentId, old: GivenScore) -> Option<GivenScore> {
        let mark = self.marks.get(old.mark?.as_str())?;
        let new = mark.given(*self.points.get(&assignment)?);
        (new != old).then_some(new)
    }
}
