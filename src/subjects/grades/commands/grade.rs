//! `grade`: its verbs.

use clap::Subcommand;

use super::flags::PlaceArgs;
use super::scope::Scope;
use super::{
    conflicts, enter, history, imports, list, missing, need, remarks, report, retake, scoring,
    sheet, show, stats,
};
use crate::base::error::Result;
use crate::cli::filters::Period;
use crate::store::ChangeId;

#[derive(Subcommand)]
#[command(defer = true)]
pub enum GradeVerb {
    /// Give a student their next numbered grade, out of 100
    #[command(after_help = "Example:\n  grade add Moe 85")]
    Add(scoring::AddGradeArgs),
    /// Set a student's score, lateness or comment on an assignment
    #[command(after_help = "Examples:\n  \
                      grade set Moe Midterm 72.5\n  \
                      grade set Moe \"HW 3\" 18 --late 25h --comment \"see me\"\n  \
                      grade set Larry Quiz excused")]
    Set(scoring::SetGradeArgs),
    /// The class as a grid; on a terminal, type into it
    #[command(after_help = "Examples:\n  grade sheet\n  grade sheet --term Q1 -o q1.xlsx")]
    Sheet(sheet::SheetArgs),
    /// Type an assignment's scores, down the roster or from a pile of papers
    #[command(
        after_help = "Examples:\n  grade enter Midterm --section A\n  grade enter Essay --handed-in mon"
    )]
    Enter(enter::EnterArgs),
    /// Give a score to everyone who has none on an assignment
    #[command(after_help = "Example:\n  grade fill \"HW 3\" missing")]
    Fill(scoring::FillArgs),
    /// Give a student more time on an assignment
    #[command(after_help = "Examples:\n  \
                      grade extend Moe \"HW 3\" --until 2026-10-05\n  \
                      grade extend Moe \"HW 3\" --by 2d")]
    Extend(scoring::ExtendArgs),
    /// Add another attempt, keeping the first
    #[command(after_help = "Examples:\n  \
                      grade retake Moe Midterm 41/50 --cap 80%\n  \
                      grade retake Moe Midterm none")]
    Retake(retake::RetakeArgs),
    /// Say something of a student's term or course, for their report
    #[command(after_help = "Example:\n  grade comment Moe \"Asks good questions\" --term Q1")]
    Comment(remarks::CommentArgs),
    /// Give a student a letter, whatever their scores
    #[command(after_help = "Examples:\n  \
                      grade override Moe B --reason \"appeal upheld\"\n  \
                      grade override Moe none")]
    Override(remarks::OverrideArgs),
    /// Explain a student's grade line by line
    #[command(after_help = "Examples:\n  grade show Moe\n  grade show Moe --if Final=85%")]
    Show(show::ShowArgs),
    /// List every score, student by student
    #[command(
        after_help = "Examples:\n  grade list\n  grade list --assignment \"HW 3\" --sort -score"
    )]
    List(list::ListArgs),
    /// Everyone's current and final grade
    #[command(after_help = "Examples:\n  \
                      grade report --below C --sort current\n  \
                      grade report --term S1 --by term\n  \
                      grade report --course * --below D")]
    Report(report::ReportArgs),
    /// List work that is marked missing, or is ungraded and not still to come
    #[command(after_help = "Example:\n  grade missing --section A")]
    Missing(missing::MissingArgs),
    /// What a student needs on the remaining work
    #[command(after_help = "Examples:\n  grade need Moe B\n  grade need Moe --on Final")]
    Need(need::NeedArgs),
    /// Mean, median, quartiles, deviation and a histogram
    #[command(after_help = "Examples:\n  grade stats Midterm\n  grade stats --by section")]
    Stats(stats::StatsArgs),
    /// When scores changed, from what, and by which command or file
    #[command(after_help = "Examples:\n  grade history Moe Midterm\n  grade history --since 7d")]
    History(history::HistoryArgs),
    /// List scores that were changed both here and in a file
    #[command(after_help = "Example:\n  grade conflicts")]
    Conflicts(PlaceArgs),
    /// Settle conflicts: all, a student's, or one
    #[command(after_help = "Examples:\n  \
                      grade resolve --keep file\n  \
                      grade resolve Moe Midterm --keep mine")]
    Resolve(conflicts::ResolveArgs),
    /// List the files that a course has taken in
    #[command(after_help = "Example:\n  grade imports")]
    Imports(Period),
    /// Take back one import, leaving later work alone
    #[command(after_help = "Example:\n  grade revert 12")]
    Revert {
        /// Its number in `grade imports` or `log`
        change_id: i64,
    },
}

pub fn run(scope: &mut Scope<'_>, verb: GradeVerb) -> Result<()> {
    match verb {
        GradeVerb::Add(args) => scoring::add(scope, &args),
        GradeVerb::Set(args) => scoring::set(scope, args),
        GradeVerb::Sheet(args) => sheet::run(scope, &args),
        GradeVerb::Enter(args) => enter::run(scope, &args),
        GradeVerb::Fill(args) => scoring::fill(scope, &args),
        GradeVerb::Extend(args) => scoring::extend(scope, &args),
        GradeVerb::Retake(args) => retake::run(scope, &args),
        GradeVerb::Comment(args) => remarks::comment(scope, &args),
        GradeVerb::Override(args) => remarks::override_letter(scope, &args),
        GradeVerb::Show(args) => scope.ask_each(|scope| show::run(scope, &args)),
        GradeVerb::List(args) => scope.ask_each(|scope| list::run(scope, &args)),
        GradeVerb::Report(args) => scope.ask_each(|scope| report::run(scope, &args)),
        GradeVerb::Missing(args) => scope.ask_each(|scope| missing::run(scope, &args)),
        GradeVerb::Need(args) => scope.ask_each(|scope| need::run(scope, &args)),
        GradeVerb::Stats(args) => stats::run(scope, &args),
        GradeVerb::History(args) => scope.ask_each(|scope| history::run(scope, &args)),
        GradeVerb::Conflicts(place) => scope.ask_each(|scope| conflicts::list(scope, &place)),
        GradeVerb::Resolve(args) => conflicts::resolve(scope, &args),
        GradeVerb::Imports(period) => scope.ask_each(|scope| imports::list(scope, period)),
        GradeVerb::Revert { change_id } => imports::revert(scope.session, ChangeId(change_id)),
    }
}
