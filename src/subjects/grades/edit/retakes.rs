//! Adding and removing attempts after the first.

use rusqlite::Connection;

use crate::base::decimal::Decimal;
use crate::base::error::{Error, Notices, Result};
use crate::base::names::quoted;
use crate::store::Tx;
use crate::subjects::grades::model::{
    Amount, Assignment, GivenScore, HUNDRED, KeepAttempt, Retake, Score, ScorePlace, Student,
    rescaled,
};
use crate::subjects::grades::rules::{Marks, may_be_retaken};
use crate::subjects::grades::sql;

/// A retake as it is typed.
pub struct NewRetake<'a> {
    pub score: &'a str,
    pub keep: KeepAttempt,
    pub cap: Option<Amount>,
    pub late_seconds: i64,
}

pub fn add(
    tx: &Tx<'_>,
    student: &Student,
    assignment: &Assignment,
    marks: &Marks,
    new: &NewRetake<'_>,
    notices: &mut Notices,
) -> Result<Retake> {
    let place = ScorePlace::new(student.id, assignment.id);
    let first = sql::scores::at(tx, place)?.work.score;
    if !may_be_retaken(first) {
        let name = &student.person.name;
        let cause = format!(
            "{name}'s {} is {first}, so there is nothing to retake",
            assignment.title
        );
        let set = format!(
            "grade set {} {} SCORE",
            quoted(name),
            quoted(&assignment.title)
        );
        return Err(Error::new(cause).hint(format!("`{set}` gives the first attempt")));
    }

    let given = read_score(marks, assignment, new.score)?;
    let Score::Graded(earned) = given.score else {
        return Err(Error::new(format!(
            "a retake needs a score, and {given} is none"
        )));
    };
    if let Some(doubt) = assignment.doubt_about(given.score) {
        notices.warn(doubt);
    }
    let retake = Retake {
        earned,
        mark: given.mark,
        late_seconds: new.late_seconds,
        keep: new.keep,
        cap: new
            .cap
            .map(|cap| cap_percent(assignment, cap))
            .transpose()?,
    };
    sql::retakes::add(tx, place, retake)?;
    Ok(retake)
}

/// A retake is often another paper, so `41/50` is taken by its percent.
fn read_score(marks: &Marks, assignment: &Assignment, typed: &str) -> Result<GivenScore> {
    if let Some((earned, out_of)) = typed.split_once('/')
        && let Ok(out_of) = out_of.parse::<Decimal>()
        && out_of > Decimal::ZERO
    {
        return Ok(Score::Graded(rescaled(earned.parse()?, out_of, assignment.points)).into());
    }
    marks.read_score(assignment, typed)
}

/// More points than are possible were probably meant as a percent.
fn cap_percent(assignment: &Assignment, cap: Amount) -> Result<Decimal> {
    let Assignment { title, points, .. } = assignment;
    match cap {
        Amount::Percent(percent) if percent > Decimal::ZERO => Ok(percent),
        Amount::Points(most) if most > Decimal::ZERO && most <= *points => {
            Ok(rescaled(most, *points, HUNDRED))
        }
        _ => Err(
            Error::new(format!("{title} is out of {points}, so {cap} is no cap"))
                .hint("give points, or a percent with its sign, as in 80%"),
        ),
    }
}

pub fn remove_last(db: &Connection, student: &Student, assignment: &Assignment) -> Result<()> {
    if sql::retakes::remove_last(db, ScorePlace::new(student.id, assignment.id))? {
        return Ok(());
    }
    let name = &student.person.name;
    Err(Error::new(format!(
        "{name} has not retaken {}",
        assignment.title
    )))
}
