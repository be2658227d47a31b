//! What a file's word does to one stored score.

use foldhash::HashMap;

use super::placed::PlacedSheet;
use super::request::Repeat;
use super::speaker::Speaker;
use super::written::ScoresByCell;
use crate::base::error::{Error, Result};
use crate::store::Tx;
use crate::subjects::grades::formats::{SheetEntry, System};
use crate::subjects::grades::model::{GivenScore, Score, ScorePlace, WordSource, Work};
use crate::subjects::grades::rules::merging::{self, Echoes, Verdict};
use crate::subjects::grades::sql;
use crate::subjects::grades::sql::conflicts::ScoreConflict;
use crate::subjects::grades::sql::scores::StoredScore;

pub(super) enum Outcome {
    Unchanged,
    Added,
    Changed {
        from: Work,
        to: Work,
    },
    Conflict {
        mine: Work,
        theirs: Work,
    },
    /// It is a score that we exported curved or penalised.
    HandedBack,
    /// We wrote a score in our sheet, and someone has emptied its cell.
    Emptied,
}

/// What has been decided about one score, before anything is stored.
struct Ruling {
    /// This source's last word, if it has given a score here.
    base: Option<Work>,
    /// That, or the nearest thing to it.
    was: Work,
    /// None if the file gives no score that could take the place of ours.
    given: Option<GivenScore>,
    theirs: Work,
    on_score: Verdict,
    on_lateness: Verdict,
    is_handed_back: bool,
}

impl Ruling {
    fn is_a_conflict(&self) -> bool {
        self.on_score == Verdict::Conflict || self.on_lateness == Verdict::Conflict
    }

    fn merged_with(&self, mine: Work) -> Work {
        let mut merged = mine;
        if self.on_score == Verdict::TakeTheirs {
            merged = self.theirs.given().late_by(mine.late_seconds);
        }
        if self.on_lateness == Verdict::TakeTheirs {
            merged.late_seconds = self.theirs.late_seconds;
        }
        merged
    }

    fn outcome(&self, mine: Work) -> Outcome {
        match self.merged_with(mine) {
            merged if merged == mine && self.is_handed_back => Outcome::HandedBack,
            merged if merged == mine => Outcome::Unchanged,
            _ if mine.score.is_ungraded() => Outcome::Added,
            to => Outcome::Changed { from: mine, to },
        }
    }
}

pub(super) struct Hearing<'a> {
    pub tx: &'a Tx<'a>,
    pub placed: &'a PlacedSheet<'a>,
    pub speaker: &'a Speaker,
    pub file: &'a str,
    /// It is one of several in a workbook.
    pub is_a_sheet: bool,
    pub repeat: Repeat,
    /// What the dialog wrote in this file, where the user has since changed that.
    pub overwritten: &'a ScoresByCell,
    /// Since before this import.
    pub conflicts: HashMap<ScorePlace, Vec<ScoreConflict>>,
}

impl Hearing<'_> {
    fn source(&self) -> &WordSource {
        &self.speaker.source
    }

    fn echoes(&self) -> Echoes {
        if self.placed.sheet.system.takes_uploads() {
            return Echoes::Possible;
        }
        Echoes::Impossible
    }

    pub fn hear(&self, entry: &SheetEntry, old: &StoredScore) -> Result<Outcome> {
        let ruling = self.judge(entry, old)?;
        self.check_agrees_with_earlier_sheets(entry, old, &ruling)?;
        let mut new = old.clone();
        self.note_word(&mut new, entry, ruling.given, ruling.theirs);
        if ruling.is_a_conflict() {
            self.store(old, new)?;
            return self.note_conflict(old, ruling.was, ruling.theirs);
        }

        let merged = ruling.merged_with(old.work);
        if merged != old.work {
            new.set_work(merged, self.tx);
        }
        self.note_stand_in(&mut new, entry, ruling.base);
        if new.comment.is_none() {
            new.comment = entry.comment.as_deref().map(String::from);
        }
        if ruling.given.is_some() {
            self.note_agreement(old, ruling.theirs, merged)?;
        }
        self.store(old, new)?;
        Ok(ruling.outcome(old.work))
    }

    /// Of several files the later is the newer, but a workbook's sheets are as likely two terms' or
    /// two classes'.
    fn check_agrees_with_earlier_sheets(
        &self,
        entry: &SheetEntry,
        old: &StoredScore,
        ruling: &Ruling,
    ) -> Result<()> {
        let is_from_this_import = self.is_a_sheet && old.change == self.tx.change_id();
        let earlier = old.work.given();
        let Some(given) = ruling.given.filter(|_| is_from_this_import) else {
            return Ok(());
        };
        if earlier.is_blank() || given == earlier {
            return Ok(());
        }
        let student = &self.placed.students[entry.cell().person].person.name;
        let title = &self.placed.assignment(entry).title;
        let cause =
            format!("{student} has {given} for {title} here, and {earlier} on an earlier sheet");
        Err(Error::new(cause).at_line(entry.line as usize).hint(
            "import a sheet at a time, with --term, --assignment or --name to keep them apart",
        ))
    }

    fn judge(&self, entry: &SheetEntry, old: &StoredScore) -> Result<Ruling> {
        let mine = old.work;
        let base = self.base(entry, old);
        let was = base.unwrap_or_else(|| self.nearest_base(old));
        let given =
            Some(self.placed.given(entry)).filter(|&given| gives_a_score(entry, given, mine));
        let theirs = work_in_file(entry, was, given);

        let mut on_score = Verdict::KeepMine;
        let mut is_handed_back = false;
        if let Some(given) = given {
            on_score = self.judge_score(entry, old, base, given)?;
            is_handed_back =
                on_score != Verdict::KeepMine && self.was_exported_adjusted(old, given)?;
        }
        if is_handed_back {
            on_score = Verdict::KeepMine;
        }
        Ok(Ruling {
            base,
            was,
            given,
            theirs,
            on_score,
            on_lateness: merging::judge_lateness(
                mine.late_seconds,
                was.late_seconds,
                theirs.late_seconds,
            ),
            is_handed_back,
        })
    }

    /// For a place that the file has, and leaves empty. That erases no score.
    pub fn hear_blank(&self, old: &StoredScore) -> Result<Outcome> {
        if let Some(exported) = self.speaker.exported_at(old.place) {
            // The dialog's own scores have been taken out of its file.
            let is_emptied = self.repeat != Repeat::Follow
                && !exported.given().is_blank()
                && !old.work.given().is_blank();
            return Ok(if is_emptied {
                Outcome::Emptied
            } else {
                Outcome::Unchanged
            });
        }
        if self.echoes() == Echoes::Impossible {
            return Ok(Outcome::Unchanged);
        }

        let mut new = old.clone();
        // Work that was not set for them has been since, so it is owed.
        if old.stand_in_for.as_ref() == Some(self.source()) && old.work.score == Score::Excused {
            new.set_work(
                GivenScore::default().late_by(old.work.late_seconds),
                self.tx,
            );
            new.words.forget_source(self.source());
        }
        new.words
            .note(self.source(), self.tx.change_id(), Work::default());
        let to = new.work;
        self.store(old, new)?;
        if to == old.work {
            return Ok(Outcome::Unchanged);
        }
        Ok(Outcome::Changed { from: old.work, to })
    }

    /// What this source is measured against. None if it has never given a score here.
    fn base(&self, entry: &SheetEntry, old: &StoredScore) -> Option<Work> {
        let said = self.own_conflict(old.place).map(|conflict| conflict.was);
        let said = said.or(old.words.base(self.source()));
        if let Some(&written) = self.overwritten.get(&entry.cell()) {
            return Some(
                GivenScore::from(written).late_by(said.map_or(0, |work| work.late_seconds)),
            );
        }
        match self.speaker.exported_at(old.place) {
            Some(exported) => said.or(Some(exported)),
            None => said.filter(|work| !work.given().is_blank()),
        }
    }

    /// For a first word: the latest score that any source gave, with this one's own lateness.
    fn nearest_base(&self, old: &StoredScore) -> Work {
        let own = old.words.base(self.source());
        let own = own
            .or(old.words.base(&WordSource::unknown()))
            .unwrap_or_default();
        let latest = old.words.scored_bases().next_back().unwrap_or_default();
        latest.given().late_by(own.late_seconds)
    }

    fn own_conflict(&self, place: ScorePlace) -> Option<&ScoreConflict> {
        let mut conflicts = self.conflicts.get(&place)?.iter();
        conflicts.find(|conflict| conflict.source == *self.source())
    }

    fn judge_score(
        &self,
        entry: &SheetEntry,
        old: &StoredScore,
        base: Option<Work>,
        theirs: GivenScore,
    ) -> Result<Verdict> {
        let mine = old.work.given();
        let verdict = match base {
            Some(base) => merging::judge(mine, base.given(), theirs, self.echoes()),
            None => merging::judge_first_word(mine, &old.words, theirs, self.echoes()),
        };
        let is_only_filled = old.stand_in_for.is_some() && !entry.only_fills;
        match verdict {
            Verdict::Conflict if is_only_filled => Ok(Verdict::TakeTheirs),
            // Work that the teacher has made ungraded again stays so.
            Verdict::Conflict if entry.only_fills => Ok(Verdict::KeepMine),
            Verdict::TakeTheirs if base.is_none() && self.may_be_stale(old, theirs)? => {
                Ok(Verdict::Conflict)
            }
            verdict => Ok(verdict),
        }
    }

    /// A source that we have not heard before may be behind the times.
    fn may_be_stale(&self, old: &StoredScore, theirs: GivenScore) -> Result<bool> {
        if self.repeat == Repeat::Again || old.work.score.number().is_none() {
            return Ok(false);
        }
        Ok(old.work.score != theirs.score
            && sql::history::was_replaced(self.tx, old.place, theirs.score)?)
    }

    fn was_exported_adjusted(&self, old: &StoredScore, theirs: GivenScore) -> Result<bool> {
        let system = self.placed.sheet.system;
        // What our own sheet held is known exactly.
        if self.speaker.exported.is_some() || !(system == System::Plain || system.takes_uploads()) {
            return Ok(false);
        }
        let exported = sql::history::exported(self.tx, old.place)?;
        let mut sent = exported.into_iter().map(Score::Graded);
        Ok(sent.any(|sent| merging::is_echo(sent, theirs.score)))
    }

    fn note_word(
        &self,
        new: &mut StoredScore,
        entry: &SheetEntry,
        given: Option<GivenScore>,
        theirs: Work,
    ) {
        let last = new.words.last(self.source());
        let exported = self.speaker.exported_at(new.place);
        let held = last.or(exported).unwrap_or_default();
        // N/A hides what the system holds, and a blank beside a comment shows that it holds none.
        let unspoken = if entry.only_fills || self.echoes() == Echoes::Impossible {
            held.given()
        } else {
            GivenScore::default()
        };
        let word = given.unwrap_or(unspoken).late_by(theirs.late_seconds);
        if word != held {
            new.words.note(self.source(), self.tx.change_id(), word);
        }
    }

    fn note_stand_in(&self, new: &mut StoredScore, entry: &SheetEntry, base: Option<Work>) {
        let rests_on_this_source =
            new.change == self.tx.change_id() || base.is_some_and(|base| base.score == entry.score);
        if new.work.score != entry.score {
            return;
        }
        if !entry.only_fills {
            new.stand_in_for = None;
        } else if rests_on_this_source {
            new.stand_in_for = Some(self.source().clone());
        }
    }

    /// Ends the conflicts that are over, and notes a score that this import gives again.
    fn note_agreement(&self, old: &StoredScore, theirs: Work, merged: Work) -> Result<()> {
        for conflict in self.conflicts.get(&old.place).into_iter().flatten() {
            if conflict.source == *self.source() || conflict.theirs == merged {
                sql::conflicts::remove(self.tx, conflict)?;
            }
        }
        // Reverting the import that first gave this score must now leave it.
        let is_repeat = theirs == old.work
            && self.speaker.exported.is_none()
            && merging::is_unedited(old.work.given(), &old.words);
        if is_repeat && old.change != self.tx.change_id() {
            sql::imports::note_repeat(self.tx, old.place, old.change)?;
        }
        Ok(())
    }

    fn note_conflict(&self, old: &StoredScore, was: Work, theirs: Work) -> Result<Outcome> {
        let conflict = ScoreConflict {
            place: old.place,
            source: self.source().clone(),
            was,
            theirs,
            file: self.file.to_owned(),
        };
        sql::conflicts::put(self.tx, &conflict)?;
        Ok(Outcome::Conflict {
            mine: old.work,
            theirs,
        })
    }

    fn store(&self, old: &StoredScore, mut new: StoredScore) -> Result<()> {
        if new == *old {
            return Ok(());
        }
        // A place that had no row needs its change, even if it gains only a word.
        new.set_work(new.work, self.tx);
        sql::scores::put(self.tx, &new)
    }
}

/// N/A, or a mark such as `inc`, takes no score's place.
fn gives_a_score(entry: &SheetEntry, given: GivenScore, mine: Work) -> bool {
    if given.is_blank() {
        return false;
    }
    let only_fills = entry.only_fills || given.score.is_ungraded();
    !only_fills || mine.score.is_ungraded()
}

/// Where the file is silent, it is taken to say what it said last.
fn work_in_file(entry: &SheetEntry, base: Work, given: Option<GivenScore>) -> Work {
    let mut work = given.unwrap_or(base.given()).late_by(base.late_seconds);
    // A lateness of 0 beside no score is only a blank.
    if let Some(seconds) = entry.late_seconds
        && (given.is_some() || seconds > 0)
    {
        work.late_seconds = seconds.into();
    }
    work
}
