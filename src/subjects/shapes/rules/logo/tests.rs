use std::rc::Rc;

use proptest::prelude::*;
use proptest::sample::select;

use super::{Logo, Origin, memory, mistakes, outline, primitives};
use crate::base::error::{Error, Result};
use crate::picture::{self, Fills, Sheet, Window};
use crate::subjects::shapes::rules::library::Library;
use crate::subjects::shapes::rules::limits::RunLimits;
use crate::subjects::shapes::rules::settings::DrawSettings;
use crate::subjects::shapes::tests::rows;

const TIGHT: RunLimits = RunLimits {
    steps: 100_000,
    depth: 1_000,
    ink: 10_000,
    list: 5_000,
};

const PROBES: &str = include_str!("../../../../../tests/data/shapes/probes.tsv");

fn run_within(limits: RunLimits, text: &str) -> (Logo, Result<()>) {
    let settings = DrawSettings {
        limits,
        ..DrawSettings::default()
    };
    let mut logo = Logo::new(Rc::new(Library::default()), settings);
    let outcome = logo.run(&Origin::Named("p.logo".into()), text);
    (logo, outcome)
}

/// What was printed, and then any error, as the table of probes writes them.
fn answer(text: &str) -> String {
    let (mut logo, outcome) = run_within(RunLimits::USUAL, text);
    let mut lines: Vec<_> = logo.take_printed().lines().map(String::from).collect();
    if let Err(error) = outcome {
        lines.push(format!("ERROR: {}", error.cause()));
    }
    lines.join(" / ")
}

fn failure(text: &str) -> Error {
    run_within(TIGHT, text).1.expect_err(text)
}

fn svg(text: &str) -> String {
    let (logo, outcome) = run_within(RunLimits::USUAL, text);
    outcome.unwrap();
    picture::svg(logo.scene(), Sheet::default()).unwrap()
}

/// The probes that get neither UCBLogo's answer, by reason.
const ON_PURPOSE: &[(&str, &str)] = &[
    // Other dialects' words and colours are accepted.
    ("show abs -3", "3"),
    ("show pi", "3.14159265358979"),
    ("show tan 45", "1"),
    ("circle 10", ""),
    ("backward 10", ""),
    ("setpc 1.5 show pencolor", "1.5"),
    ("setpc \"red show pencolor", "red"),
    (
        "setpc [255 128 0] show pencolor",
        "[100 50.1960784313725 0]",
    ),
    ("setpensize 0.5 show pensize", "[0.5 0.5]"),
    // So are the layouts that jslogo takes.
    ("repeat 2\\n[type \"x]\\npr \"", "xx"),
    ("to f\\nifelse 1 = 1 [pr \"a]\\n[pr \"b]\\nend\\nf", "a"),
    ("to f fd 10 end\\nf show pos", "[0 10]"),
    ("to f\\nfd 10 end\\nf show pos", "[0 10]"),
    ("make \"n 3 for [i 0 :n - 1] [type :i] pr \"", "012"),
    ("make \"n 3 for [i 0 (:n - 1)] [type :i] pr \"", "012"),
    // Only the core of the language is reserved.
    ("to step\\npr 1\\nend\\nstep", "1"),
    // `stop` leaves exactly one procedure.
    (
        "to f\\nrepeat 1 [stop]\\ntype \"z\\nend\\n\
         to g\\nf\\ntype \"a\\nf\\ntype \"b\\nend\\ng pr \"!",
        "ab!",
    ),
    (
        "to f\\nrepeat 5 [if repcount = 3 [stop] type repcount]\\ntype \"z\\nend\\nf pr \"!",
        "12!",
    ),
    (
        "to f\\nforever [if repcount > 2 [stop] type repcount]\\nend\\nf pr \"!",
        "12!",
    ),
    // There is no NaN.
    ("show sqrt -1", "ERROR: sqrt doesn't like -1 as input"),
    // The same refusals, in plainer words.
    (
        "pr \"a\\nstop\\npr \"b",
        "a / ERROR: stop and output work only inside a procedure",
    ),
    (
        "to fd :x\\npr 1\\nend",
        "ERROR: fd is already defined by Logo",
    ),
    (
        "to f\\nrepeat 2 [fd 10\\nend\\nf show pos",
        "ERROR: this [ is never closed",
    ),
    (
        "make \"i 0 while :i < 3 [make \"i :i+1 if :i > 5 [throw \"error]] show :i",
        "ERROR: while doesn't like true as input",
    ),
];

/// A probe is a topic, a program, and the answers of UCBLogo 6.2.2 and of a later build.
fn right_answers(probe: &[&str]) -> Vec<String> {
    let [topic, program, released, later, ..] = *probe else {
        panic!("{probe:?} is too short");
    };
    if let Some((_, chosen)) = ON_PURPOSE.iter().find(|(source, _)| *source == program) {
        return vec![chosen.to_string()];
    }
    let mut answers = vec![released];
    // The two builds differ over colours, and the later one has a fault in `stop`.
    if topic == "colour" {
        answers.push(later);
    }
    answers
        .iter()
        .map(|answer| answer.replace("You don't", "you don't"))
        .collect()
}

#[test]
fn every_probe_gets_ucblogos_answer_or_one_chosen_on_purpose() {
    let probes = rows(PROBES);
    assert_eq!(probes.len(), 211);

    let mut wrong = Vec::new();
    for probe in &probes {
        let program = probe[1];
        let ours = answer(&program.replace("\\n", "\n"));
        let right = right_answers(probe);
        if !right.contains(&ours) {
            wrong.push(format!("{program}: got {ours:?}, wanted one of {right:?}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn the_wider_vocabulary_works() {
    for (program, printed) in [
        (
            "show reduce [?1 - ?2] [10 4 1] show reduce \"sum iseq 1 4",
            "7 / 10",
        ),
        (
            "show (map [?1 * ?2] [1 2] [3 4]) show map [[x] :x + 1] [1 2]",
            "[3 8] / [2 3]",
        ),
        (
            "show map [uppercase ?] \"abc show filter [? > 2] 1234",
            "ABC / 34",
        ),
        (
            "show apply \"sum [1 2 3] show (invoke [?1 + ?2] 1 2)",
            "6 / 3",
        ),
        (
            "make \"a {x y}@0 setitem 1 :a [z] show :a show item 0 :a show count array 3",
            "{x [z]}@0 / x / 3",
        ),
        (
            "show (list bitand 6 3 bitor 6 3 bitxor 6 3 ashift 1 4 ashift -5 -1)",
            "[2 7 5 16 -3]",
        ),
        (
            "show (list ln exp 2 arcsin 1 arccos 1 distance [3 4] difference 5 2)",
            "[2 90 0 5 3]",
        ),
        (
            "show (list member? \"B [a b] memberp 2 123 equal? [1 [A]] [1.0 [a]] empty? \")",
            "[true true true true]",
        ),
        (
            "show (list bl \"cat bl [a b] lput \"s \"cat reverse [1 2] char ascii \"é)",
            "[ca [a] cats [2 1] é]",
        ),
        (
            "make \"i 0 do.until [make \"i :i + 1] [:i = 3] show :i",
            "3",
        ),
        (
            "show or [1 = 2] [2 = 2] show not [1 = 2] show true",
            "true / true / true",
        ),
        (
            "to f\nif \"true [localmake \"x 1]\nfor [x 5 5] [local \"x]\nshow :x\nend\n\
             make \"x 9 f show :x",
            "1 / 9",
        ),
        ("to f [:a 1] [:b 2] 1\nshow :a + :b\nend\nf 5 (f)", "7 / 3"),
        ("f\nto f\npr 1\nend\nf\nto f\npr 2\nend\nf", "1 / 1 / 2"),
        (
            "show 1e20 * 10 show 1 / 3e6 show 0 * -1",
            "1e21 / 3.33333333333333e-7 / 0",
        ),
        (
            "to f :n\nifelse :n > 0 [if :n = 1 [pr \"a] [pr \"b]] [pr \"c stop]\npr 0\nend\n\
             f 1 f 2 f 0",
            "a / 0 / b / 0 / c",
        ),
        (
            "if 1 = 2 [fd] pr 1 if 1 = 1 [5] pr 2",
            "1 / ERROR: you don't say what to do with 5",
        ),
        ("to f\nrepeat 2 [pr 1 bye]\nend\nf pr 2\npr 3", "1"),
        ("make “a 5 show :a – 1 show −2", "4 / -2"),
        ("wrap rt 90 fd 1200 show pos", "[200 0]"),
        (
            "fence fd 501",
            "ERROR: the turtle would go through the fence",
        ),
        (
            "make \"a {1} setitem 1 :a (list :a)",
            "ERROR: setitem doesn't like [{1}] as input",
        ),
        ("to circle\npr \"mine\nend\ncircle", "mine"),
    ] {
        assert_eq!(answer(program), printed, "{program}");
    }
}

/// A line of 40 throws, and another after `rerandom`.
fn throws(seed: u64) -> String {
    let settings = DrawSettings {
        seed,
        ..DrawSettings::default()
    };
    let mut logo = Logo::new(Rc::new(Library::default()), settings);
    let program = "repeat 40 [type random 3] pr \" rerandom repeat 40 [type random 3]";
    logo.run(&Origin::Typed, program).unwrap();
    logo.take_printed()
}

#[test]
fn random_numbers_follow_the_seed() {
    let first = throws(1);
    assert_eq!(first, throws(1));
    assert_ne!(first, throws(2));
    assert_eq!(first[..40], first[41..]);
    assert!(['0', '1', '2'].iter().all(|&face| first.contains(face)) && !first.contains('3'));
}

#[test]
fn an_error_marks_its_place_and_suggests_a_near_name() {
    let error = failure("to box :side\n  repeat 4 [fd :sid rt 90]\nend\nbox 5");
    assert_eq!(error.to_string(), "p.logo, line 2: sid has no value");
    assert_eq!(
        error.excerpt(),
        Some("repeat 4 [fd :sid rt 90]\n             ^^^^")
    );
    assert_eq!(error.hints(), ["did you mean `:side`?"]);
    assert_eq!(failure("forwrad 10").hints(), ["did you mean `forward`?"]);
}

#[test]
fn a_fault_in_instructions_that_were_built_is_shown_at_the_call_that_ran_them() {
    assert_eq!(
        failure("pu\nrun (list \"fd [a])").to_string(),
        "p.logo, line 2: fd doesn't like [a] as input"
    );
}

#[test]
fn each_runaway_names_its_file_limit_and_flag() {
    for (program, limit, flag) in [
        ("forever [rt 1]", "100,000 steps", "--max-steps"),
        ("forever []", "100,000 steps", "--max-steps"),
        ("for [i 1 2 0] []", "100,000 steps", "--max-steps"),
        (
            "make \"a [] repeat 99 [make \"a list :a :a] show :a = :a",
            "100,000 steps",
            "--max-steps",
        ),
        (
            "to f\noutput 1 + f\nend\nfd f",
            "1,000 calls deep",
            "--max-depth",
        ),
        (
            "make \"a [run :a] run :a",
            "1,000 calls deep",
            "--max-depth",
        ),
        ("forever [fill]", "10,000 strokes of ink", "--max-ink"),
        ("wrap fd 1e30", "10,000 strokes of ink", "--max-ink"),
        (
            "make \"a [] repeat 99 [make \"a list :a :a] show :a",
            "10,000 strokes of ink",
            "--max-ink",
        ),
        (
            "make \"a [1] forever [make \"a se :a :a]",
            "5,000 list items",
            "--max-list",
        ),
        ("make \"a array 1e15", "5,000 list items", "--max-list"),
    ] {
        let error = failure(program);
        assert!(
            error.to_string().starts_with("p.logo, line") && error.cause().ends_with(limit),
            "{program}: {error}"
        );
        assert!(error.hints()[0].contains(flag), "{program}");
    }
}

#[test]
fn the_library_answers_as_ucblogo_does() {
    for row in rows(include_str!(
        "../../../../../tests/data/shapes/library-probes.tsv"
    )) {
        assert_eq!(answer(&row[0].replace("\\n", "\n")), row[1], "{}", row[0]);
    }
}

#[test]
fn a_throw_restores_variables_and_needs_a_catch() {
    let thrower = "to f :a\nrepeat 2 [throw \"x]\nend\nmake \"a 1";
    assert_eq!(
        answer(&format!("{thrower} catch \"x [f 2] show list :a repcount")),
        "[1 -1]"
    );
    assert_eq!(
        answer(&format!("{thrower} f 2")),
        "ERROR: there is no catch for x"
    );
    assert_eq!(
        answer("pr 1 (throw \"error [too big]) pr 2"),
        "1 / ERROR: too big"
    );
    assert_eq!(answer("pr 1 throw \"toplevel\npr 2"), "1");
}

#[test]
fn no_program_can_catch_a_limit_or_dodge_it() {
    for (program, limit) in [
        ("catch \"error [forever [rt 1]]", "steps"),
        ("forever [catch \"error [oops]]", "steps"),
        ("to f\nf\nend\nf", "steps"),
        ("show cascade [1 = 2] [?] 1", "steps"),
        ("make \"s [] forever [push \"s 1]", "list items"),
        ("forever [pprop \"p repcount 1]", "list items"),
        ("show mdarray [99 99 99]", "list items"),
        ("show (crossmap \"sum iseq 1 99 iseq 1 99)", "list items"),
    ] {
        let error = failure(program);
        assert!(error.cause().ends_with(limit), "{program}: {error}");
    }
}

#[test]
fn tail_calls_do_not_count_towards_the_depth() {
    let shallow = RunLimits {
        depth: 6,
        list: 2_000,
        ..RunLimits::USUAL
    };
    let commands = [
        "if :n = 0 [stop]\nf :n - 1",
        "if :n > 0 [f :n - 1 stop]\npr 0",
        "ifelse :n > 0 [localmake \"a :n f :n - 1] [pr 0]",
        "if not :n = 0 [run [f :n - 1]]",
        "if [:n > 0] [g :n - 1]",
        "cond [[[:n = 0] stop] [else f :n - 1]]",
    ];
    let operations = [
        "if :n = 0 [op 0]\nop f :n - 1",
        "op ifelse :n = 0 [0] [f :n - 1]",
        "case :n [[[0] op 0] [else op f :n - 1]]",
    ];
    let calls = commands.map(|body| (body, "f")).into_iter();
    for (body, call) in calls.chain(operations.map(|body| (body, "pr f"))) {
        let program = format!("to f :n\n{body}\nend\nto g :m\nf :m\nend\n{call} 9000");
        run_within(shallow, &program).1.expect(body);
    }
    let looping = "to f :n\nrepeat 1 [f :n - 1]\nend\nf 9000";
    assert!(run_within(shallow, looping).1.is_err());
}

#[test]
fn a_tail_call_is_still_checked_for_its_output() {
    let unwanted = failure("to f\ng\nend\nto g\nop h\nend\nto h\nop 1\nend\nshow f");
    assert_eq!(
        unwanted.to_string(),
        "p.logo, line 2: you don't say what to do with 1"
    );
    let missing = failure("to f\nop g\nend\nto g\nh\nend\nto h\nend\nf");
    assert_eq!(missing.to_string(), "p.logo, line 2: g didn't output to op");
}

#[test]
fn in_wrap_mode_a_move_starts_from_the_place_last_asked_for() {
    let (logo, _) = run_within(
        TIGHT,
        "wrap pu setx 490 pd setx 510 setxy 520 0 sety 5 setx 480",
    );
    assert_eq!(logo.pose().position, picture::Point::new(480.0, 5.0));
    assert_eq!(logo.finish().measurements.length, 75.0);
}

#[test]
fn deep_programs_and_deep_data_stay_off_the_rust_stack() {
    let nested = "make \"a [] repeat 30000 [make \"a fput :a :a] \
                  make \"b [] repeat 30000 [make \"b list \"run :b]";
    assert_eq!(answer(&format!("{nested} run :b show :b = :b")), "true");
    for opener in ["(", "[", "- ", "minus "] {
        let unclosed = failure(&format!("fd ({}1", opener.repeat(20_000)));
        assert!(unclosed.line().is_some());
        let closed = failure(&format!("fd ({}1{}", opener.repeat(300), ")".repeat(301)));
        assert!(closed.cause().contains("nested deeper"));
    }
}

#[test]
fn a_run_gives_back_all_that_it_held() {
    let before = memory::items_held();
    drop(run_within(
        TIGHT,
        "to f :a\nforeach :a [f fput {1 [2]} :a]\nend\nf [x]",
    ));
    assert_eq!(memory::items_held(), before);
}

#[test]
fn programs_cannot_reach_files_or_commands() {
    for program in ["shell [ls]", "openwrite \"x", "load \"x", "erasefile \"x"] {
        assert!(
            failure(program).hints()[0].contains("no files"),
            "{program}"
        );
    }
}

#[test]
fn pens_fills_and_labels_reach_the_picture() {
    assert!(svg("setpc 4 fd 10").contains("stroke=\"#ff0000\""));
    assert!(svg("setpalette 20 [0 0 100] setpc 20 fd 10").contains("stroke=\"#0000ff\""));
    assert!(svg("setbg 0 fd 10").contains("stroke=\"#ffffff\""));
    assert!(svg("setpensize 10 fd 82").contains("stroke-width=\"80\""));
    assert!(svg("label [two words]").contains(">two words</text>"));
    assert!(svg("fd 10 pe bk 5").contains("stroke=\"#ffffff\""));
    assert!(svg("px fd 10 bk 10").contains("stroke=\"#ffffff\""));
    let filled = svg("to f\nfilled \"blue [repeat 3 [fd 10 rt 120] stop]\nend\nf");
    let fill = filled.find("<path fill=\"#0000ff\"").unwrap();
    let outline = filled.rfind("stroke=\"#000000\"").unwrap();
    assert!(fill < outline, "the outline is drawn over the fill");
}

#[test]
fn no_two_primitives_share_a_name() {
    let mut names = primitives::table().names().to_vec();
    names.sort_unstable();
    assert_eq!(names.windows(2).find(|pair| pair[0] == pair[1]), None);
}

/// Separated by spaces.
const ODD_WORDS: &str = "[ ] [ ] ( ) { } \n \nto\tf\t:a\n \nend\n f :a \"a \"|é| \\ ~ ; - + * = \
                         -1 0 1 2 .5 1e300 -1e18 ?2 [] [1\t2] {a}@0";
/// Separated by bars.
const ODD_INPUTS: &str = "0|1|-1|3|.5|1e300|-1e300|9.3e18|-9.3e18|1e-300|\"|\"é|\"true|\"fd|\
                          []|[1 2]|[[a] :a]|[i 1 2]|[fd 1]|[?]|{}|{a}@0";

/// Primitives and odd words, mostly with spaces between them.
fn jumbled_program() -> impl Strategy<Value = String> {
    let word = prop_oneof![
        select(primitives::table().names()),
        select(ODD_WORDS.split(' ').collect::<Vec<_>>())
    ];
    let gap = select(&[" ", " ", " ", ""]);
    proptest::collection::vec((word, gap), 0..14)
        .prop_map(|pieces| pieces.iter().flat_map(|&(word, gap)| [word, gap]).collect())
}

/// Any but `fill`, which takes too long to draw so many times.
fn quick_primitive() -> impl Strategy<Value = &'static str> {
    let mut names = primitives::table().names().to_vec();
    names.retain(|&name| name != "fill");
    select(names)
}

fn odd_input() -> impl Strategy<Value = &'static str> {
    select(ODD_INPUTS.split('|').collect::<Vec<_>>())
}

proptest! {
    #![proptest_config(crate::base::seeded::cases(1000))]

    #[test]
    fn no_text_makes_logo_panic_or_hang(text in prop_oneof![jumbled_program(), "\\PC{0,30}"]) {
        let (_, outcome) = run_within(TIGHT, &text);
        prop_assert!(outcome.err().is_none_or(|error| error.line().is_some()));
        outline::possible_calls(&text);
        mistakes(&text, Rc::new(Library::default()));
    }

    #[test]
    fn no_input_makes_a_primitive_or_its_picture_panic(
        name in quick_primitive(),
        inputs in proptest::collection::vec(odd_input(), 5),
    ) {
        let arity = primitives::table().find(name).unwrap().arity;
        let inputs = inputs[..arity.usual].join(" ");
        let (logo, outcome) = run_within(TIGHT, &format!("fd 1 {name} {inputs} fd 1 label \"a"));
        prop_assert!(outcome.err().is_none_or(|error| error.line() == Some(1)));

        let window = Window { columns: 6, rows: 2, background: None, fills: Fills::Solid };
        picture::braille(logo.scene(), window).unwrap();
    }
}
