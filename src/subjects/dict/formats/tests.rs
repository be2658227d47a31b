use proptest::prelude::*;

use super::*;
use crate::subjects::dict::{Pair, library};

fn read_with(text: &str, options: &Options<'_>) -> Result<(Vec<Pair>, Notices)> {
    let mut notices = Notices::default();
    let collection = read(
        &Source::from_bytes("list.txt", text),
        options,
        Direction::Forward,
        &mut notices,
    )?;
    Ok((collection.pairs().map(Pair::owned).collect(), notices))
}

/// The pairs as `word=translation|...`.
#[track_caller]
fn pairs_with(text: &str, options: &Options<'_>) -> String {
    let (pairs, _) = read_with(text, options).unwrap_or_else(|error| panic!("{text:?}: {error}"));
    pairs
        .iter()
        .map(|pair| format!("{}={}", pair.word.text, pair.translation.text))
        .collect::<Vec<_>>()
        .join("|")
}

#[track_caller]
fn pairs(text: &str) -> String {
    pairs_with(text, &Options::default())
}

fn refusal(text: &str, options: &Options<'_>) -> String {
    read_with(text, options)
        .map(|(pairs, _)| pairs)
        .expect_err(text)
        .to_string()
}

fn layout(layout: Layout) -> Options<'static> {
    Options {
        layout: Some(layout),
        ..Options::default()
    }
}

const THREE: &str = "the=el|fox=zorro|tree=árbol";

#[test]
fn any_common_divider_will_do() {
    for mark in [
        "\t",
        "=",
        " = ",
        ":",
        ": ",
        ",",
        ", ",
        ";",
        "|",
        " | ",
        " - ",
        " – ",
        "—",
        "-",
        " -> ",
        " => ",
        " → ",
        " ",
        "    ",
        "\t\t",
        " / ",
        " :: ",
        " ... ",
        " ....... ",
        " == ",
        " ==> ",
        " ---> ",
    ] {
        assert_eq!(
            pairs(&format!("the{mark}el\nfox{mark}zorro\ntree{mark}árbol")),
            THREE,
            "{mark:?}"
        );
    }
}

#[test]
fn a_labelled_list_is_refused_at_a_line_with_another_label() {
    let refusal = refusal(
        "Q: the\nA: el\nQ: fox\nA: zorro\ntree: árbol\n",
        &Options::default(),
    );
    assert!(
        refusal.starts_with("list.txt, line 5: \"tree\" is not one of the labels"),
        "{refusal}"
    );
}

#[test]
fn titles_headers_numbers_and_decoration_are_not_pairs() {
    for text in [
        "Spanish words\n\nthe = el\nfox = zorro\ntree = árbol\n",
        "My English to Spanish dictionary\nthe el\nfox zorro\ntree árbol\n",
        "Unit 3: Nature\n\nthe: el\nfox: zorro\ntree: árbol\n",
        "Vocabulary,,\n,,\nEnglish,Spanish,\nthe,el,\nfox,zorro,\n,,\ntree,árbol,\n",
        "English Spanish\n------- -------\nthe el\nfox zorro\ntree árbol\n",
        "| Term | Definition |\n|---|---|\n| the | el |\n| fox | zorro |\n| tree | árbol |\n",
        "# from the book\n1. the - el\n2. fox - zorro\n\nPlants\n3. tree- árbol",
        "- the: el\n- fox: zorro\nPlants:\n- tree: árbol\n",
        "a) the = el\nb) fox = zorro\nc) tree = árbol\n",
        "•\tthe - el\n•\tfox - zorro\n•\ttree - árbol\n",
        "1.the = el\n2.fox = zorro\n(3) tree = árbol\n",
        "Name: ______\nDate: 3/4/2025\nthe: el\nfox: zorro\ntree: árbol\n",
        ",English,Spanish,,English,Spanish\n,the,el,,fox,zorro\n,tree,árbol,,,\n",
        "1 - the - el\n2 - fox - zorro\n3 - tree - árbol\n",
        "the   art.  el\nfox   n.    zorro\ntree  n.    árbol\n",
        "- **the**: el\n- **fox**: zorro\n- **tree**: árbol\n",
        "Our cards\n\nQ: the\nA: el\n\nQ: fox\nA: zorro\n\nQ: tree\nA: árbol\n",
        "English: the\nNote: short\nSpanish: el\nEnglish: fox\nNote: sly\nSpanish: zorro\nenglish: tree\nspanish: árbol",
        "1.\tthe - el\n2.\tfox - zorro\n3.\ttree - árbol\n",
        "1.\tthe\tel\n2.\tfox\tzorro\n3.\ttree\tárbol\n",
        "1,the,el\n2,fox,zorro\n3,tree,árbol\n",
        "the,art,el\nfox,n,zorro\ntree,n,árbol\n",
        "Translation,Notes,Word\nel,,the\nzorro,sly,fox\nárbol,,tree\n",
        "\"the\": \"el\",\n\"fox\": \"zorro\",\n\"tree\": \"árbol\"\n",
        "the = el, fox = zorro,\ntree = árbol\nfox = zorro",
        "```csv\nthe,el\nfox,zorro\ntree,árbol\n```",
        "the\tel\n<b>fox</b>\tzorro[sound:z.mp3]\ntree\t&aacute;rbol<br>\n",
        "the,el;fox,zorro;tree,árbol;",
        "the\tel;fox\tzorro;tree\tárbol",
        "words = {\n 'the': 'el', \"fox\": ['zorro'],\n 'tree': '\\u00e1rbol'}",
        "[('the', 'el'), ('fox', 'zorro'), ('tree', 'árbol')]",
        r#"[{"en":"the","es":"el"},{"en":"fox","es":"zorro"},{"en":"tree","es":"árbol"}]"#,
    ] {
        assert_eq!(pairs(text), THREE, "{text}");
    }
}

#[test]
fn a_first_pair_that_looks_like_a_header_is_kept() {
    for first in [
        "word=palabra",
        "English=inglés",
        "back=espalda",
        "it=es",
        "no=no",
        "question=pregunta",
        "type=tipo",
    ] {
        assert_eq!(
            pairs(&format!("{first}\nfox=zorro\n")),
            format!("{first}|fox=zorro")
        );
    }
    assert_eq!(pairs("week=semana\n\nfox=zorro\n"), "week=semana|fox=zorro");
}

#[test]
fn a_number_belongs_to_its_word_unless_the_list_is_numbered() {
    assert_eq!(
        pairs("Mai\tMay\n1. Mai\tMay Day\n"),
        "Mai=May|1. Mai=May Day"
    );
}

#[test]
fn commas_divide_alternatives_but_not_sentences() {
    assert_eq!(
        pairs("wide = ancho, amplio; vasto / lato"),
        "wide=ancho|wide=amplio|wide=vasto|wide=lato"
    );
    assert_eq!(pairs("big, large = grande"), "big=grande|large=grande");
    assert_eq!(
        pairs("wide,ancho,amplio\nfox,zorro"),
        "wide=ancho|wide=amplio|fox=zorro"
    );
    assert_eq!(
        pairs("wide: ancho, amplio\nbig: gran, grande"),
        "wide=ancho|wide=amplio|big=gran|big=grande"
    );
    for whole in [
        "yes, please=sí, por favor",
        "I think that it is=ich denke, dass es ist",
        "a thousand=1,000",
    ] {
        assert_eq!(pairs(whole), whole);
    }
}

#[test]
fn notes_are_kept_beside_the_words() {
    let (pairs, _) = read_with(
        "fox (n)\tzorro {m} (sly, red)\tanimals\n:(\t(triste)\tfaces\n",
        &Options::default(),
    )
    .unwrap();
    let Pair { word, translation } = pairs[0].borrowed();
    assert_eq!(
        [word.text, word.note, translation.text, translation.note],
        ["fox", "(n)", "zorro", "{m} (sly, red) (animals)"]
    );
    assert_eq!(
        [&pairs[1].word.text, &pairs[1].translation.text],
        [":(", "(triste)"]
    );
}

#[test]
fn whatever_is_left_out_or_assumed_is_reported() {
    let (_, notices) = read_with(
        "Animals\nfox;zorro;renard\nthe;;le\nan;;un\n",
        &Options::default(),
    )
    .unwrap();
    let said = format!("{notices:?}");
    assert!(
        said.contains("column 1")
            && said.contains("Animals")
            && said.contains("and 1 more with no translation"),
        "{said}"
    );
}

#[test]
fn a_line_that_could_be_misread_is_refused_by_number() {
    let usual = Options::default();
    assert!(
        refusal("the el\nfox zorro\nice cream helado\n", &usual)
            .starts_with("list.txt, line 3: \"ice cream helado\"")
    );
    assert!(refusal("the=el\nfox zorro\ntree=árbol\n", &usual).starts_with("list.txt, line 2:"));
    assert!(refusal("the=el\n=zorro\n", &usual).starts_with("list.txt, line 2:"));
    assert!(refusal("the\nel\nfox\nzorro\n", &usual).contains("do not divide"));
    assert!(
        refusal("the,fox,tree,up,sun\nel,zorro,árbol,arriba,sol\n", &usual)
            .contains("across the page")
    );
    assert!(refusal("the,el,fox,zorro,tree,árbol\n", &usual).contains("across the page"));
    assert!(refusal("{'Moe': [50, 90]}", &usual).contains("line 1"));
    assert!(refusal("English,Spanish\n", &usual).contains("no word"));
}

#[test]
fn one_side_to_a_line_must_come_out_even() {
    let alternating = layout(Layout::Alternating);
    assert_eq!(
        pairs_with("the\nel\n\nfox\nzorro\n\ntree\nárbol\n", &alternating),
        THREE
    );
    assert!(refusal("the\nel\nfox\n", &alternating).contains("line 3"));
    assert!(refusal("the\nel\n\nfox\n\ntree\nárbol\n\nup\n", &alternating).contains("line 4"));
    let spanish = Source::from_bytes("es.txt", "el\nzorro\nárbol\n\n");
    let parallel = Options {
        translations: Some(&spanish),
        ..Options::default()
    };
    assert_eq!(pairs_with("the\nfox\ntree", &parallel), THREE);
    assert!(refusal("the\nfox\n", &parallel).starts_with("es.txt, line 3"));
}

#[test]
fn dividers_and_columns_can_be_named() {
    let custom = Options {
        between_sides: Some("~~"),
        between_cards: Some("\n\n"),
        ..Options::default()
    };
    assert_eq!(
        pairs_with("the~~el\n\nfox~~\nzorro\n\ntree~~árbol", &custom),
        THREE
    );
    let third = Options {
        columns: Some([0, 2]),
        ..Options::default()
    };
    assert_eq!(
        pairs_with("the,le,el\nfox,renard,zorro\ntree,arbre,árbol\n", &third),
        THREE
    );
}

#[test]
fn anki_notes_lose_their_markup_and_bookkeeping() {
    let text = "#separator:Comma,,,\n#html:true,,,\n#guid column:1,,,\n#deck column:2,,,\n#x1,Deck,<b>fox</b>,\"zorro[sound:z.mp3]\n\
                <div>raposa&nbsp;</div>\"\nx2,Deck,{{c1::el}} zorro,\nx3,Deck,tree<img src=t.png>,&aacute;rbol\n";
    assert_eq!(pairs(text), "fox=zorro|fox=raposa|tree=árbol");
    assert_eq!(
        pairs("#separator:tab\n#html:false\nless\ta <b &amp\n"),
        "less=a <b &amp"
    );
}

#[test]
fn ding_aligns_forms_crosses_synonyms_and_keeps_notes_apart() {
    let text = "# Version :: 1\nHund {m}; Köter {m} [ugs.] | | Hunde {pl} :: dog | a gap | dogs\n\
                etw. essen | er/sie isst :: to eat sth. {ate; eaten} <> | he/she eats\n\
                Herr {m} /Hr./ :: Mister /Mr; Mr./\nein/aus (a (b) c) :: on / off [Br.]\n";
    assert_eq!(
        pairs(text),
        "Hund=dog|Köter=dog|Hunde=dogs|essen=to eat|isst=eats|Herr=Mister|ein/aus=on / off"
    );
    let (pairs, _) = read_with(text, &Options::default()).unwrap();
    let notes = |at: usize| [&*pairs[at].word.note, &*pairs[at].translation.note];
    assert_eq!(
        [notes(1), notes(3), notes(5)],
        [
            ["{m} [ugs.]", ""],
            ["(etw.)", "{ate; eaten} (sth.)"],
            ["{m} <Hr.>", "<Mr; Mr.>"]
        ]
    );
    assert!(
        refusal("a {m} :: b\nc | d :: e\n", &Options::default()).starts_with("list.txt, line 2")
    );
}

/// Reads entries through an index made for them, in which each has two keys.
fn dictd(title: &str, entries: &[&str]) -> Result<Vec<Pair>> {
    let number = |n: usize| {
        String::from_iter([n / 64, n % 64].map(|digit| char::from(dictd::DIGITS[digit])))
    };
    let (mut body, mut index) = (
        title.to_owned(),
        format!("00databaseshort\tA\t{}\n", number(title.len())),
    );
    for entry in entries {
        index += &format!("key\t{}\t{}\n", number(body.len()), number(entry.len())).repeat(2);
        body += entry;
    }
    read_dictd(&index, body.as_bytes())
}

fn read_dictd(index: &str, body: &[u8]) -> Result<Vec<Pair>> {
    let (source, notices) = (
        &Source::from_bytes("x.index", index),
        &mut Notices::default(),
    );
    let mut intake = Intake {
        source,
        collection: Collection::default(),
        passed_over: Vec::new(),
        notices,
    };
    dictd::read_both(&mut intake, source, body)?;
    Ok(intake
        .finish(Direction::Forward)?
        .pairs()
        .map(Pair::owned)
        .collect())
}

#[test]
fn dictd_entries_give_clean_headwords_and_translations() {
    let translations = |pairs: &[Pair]| {
        pairs
            .iter()
            .map(|pair| &*pair.translation.text)
            .collect::<Vec<_>>()
            .join("|")
    };
    let entries = [
        "X-rays /eks reiz/ <pl>\n1. rayos x <m, pl>, radiografía\n2. placa\n",
        "dollar /dolə/\n [Am.] Dollar <masc>$,  /d/ , Taler\n   Note: money\n   \"a dollar\"  - ein Dollar\n   Synonym: {buck}\n\n see: {dollars}\n",
    ];
    let pairs = dictd("Test\n", &entries).unwrap();
    assert_eq!(
        translations(&pairs),
        "rayos x|radiografía|placa|Dollar|Taler"
    );
    assert_eq!(
        [
            &pairs[0].word.text,
            &pairs[0].word.note,
            &pairs[3].word.note
        ],
        ["X-rays", "<pl>", "(money)"]
    );
    let defined = dictd(
        "WikDict\n",
        &["Haus /haus/\n1. casa 2.\nein Bau\n 3.\nein Heim\n2. cámara\nein Parlament\n"],
    );
    assert_eq!(translations(&defined.unwrap()), "casa|cámara");
    assert!(
        read_dictd("a\tA\tZZ\n", b"a\nb\n")
            .unwrap_err()
            .to_string()
            .contains("line 1: this entry lies beyond")
    );
}

#[test]
fn other_kinds_of_file_are_not_claimed() {
    let judged = |text: &str| likeness(&Source::from_bytes("file.txt", text)).unwrap();
    for text in [
        "the el\nfox zorro\n",
        "Hello! = ¡Hola!\n",
        "Animals:\nfox: zorro\ndog: perro\n\nPlants:\ntree: árbol\n",
        "{'fox': 'zorro'}",
        "word,translation,frequency\nfox,,3\nup,arriba,2\n",
    ] {
        assert!(judged(text) >= Likeness::Likely, "{text}");
    }
    for text in [
        "Moe,50,90\nLarry,80,40\n",
        "Moe Howard 50\nLarry Fine 80\n",
        "{'Moe': [50, 90]}",
        "square: repeat 4 [fd 100 rt 90]\n",
        "See Spot run.\nRun, Spot, run!\n",
        "It was late, and the rain had not stopped\nfalling on the roof, or on the long road\n",
        "cat\ndog\n",
        "part one.txt\npart two.txt\n",
        "Moe Howard,moe@example.org\n",
    ] {
        assert_eq!(judged(text), Likeness::Unlike, "{text}");
    }
    assert_eq!(judged("Howard, Moe\nFine, Larry\n"), Likeness::Possible);
}

fn jumble(pieces: &'static [&'static str], most: usize) -> impl Strategy<Value = String> {
    prop::collection::vec(prop::sample::select(pieces), 1..most).prop_map(|pieces| pieces.concat())
}

#[rustfmt::skip]
const PIECES: &[&str] = &[
    "fox", "é", "狐", "English", "word", "to ", "sb.", "1", ". ", " ", "  ", "\n", "\n", "\t", ",", ";", ":", "=", " - ", "-", "|",
    " :: ", "\"", "'", "(", ")", "[", "]", "{", "}", "<", ">", "/", " /", "#", "#html:true\n", "#tags:homeroom\n", "<br>", "&amp;",
    "[sound:", "{{c1::", "word,translation,word_note,translation_note\n", "sep=",
];

proptest! {
    #![proptest_config(crate::base::seeded::cases(300))]

    #[test]
    fn no_file_makes_a_reader_panic_or_give_an_empty_side(text in jumble(PIECES, 30)) {
        let _ = likeness(&Source::from_bytes("list.txt", &text));
        for layout in [None, Some(Layout::Alternating), Some(Layout::Literal), Some(Layout::Anki), Some(Layout::Ding)] {
            let (pairs, _) = read_with(&text, &Options { layout, ..Options::default() }).unwrap_or_default();
            prop_assert!(pairs.iter().all(|pair| !pair.word.text.is_empty() && !pair.translation.text.is_empty()));
        }
    }

    #[test]
    fn no_index_or_entry_makes_the_dictd_reader_panic(body in jumble(PIECES, 30), index in jumble(&["A", "B", "/", "\t", "\n", "é"], 30)) {
        let pairs = [dictd("", &[&body]), dictd("WikDict", &[&body]), read_dictd(&index, body.as_bytes())];
        prop_assert!(pairs.iter().flatten().flatten().all(|pair| !pair.word.text.is_empty() && !pair.translation.text.is_empty()));
    }

    #[test]
    fn cards_for_anki_read_back_the_same(texts in prop::array::uniform4(jumble(PIECES, 6))) {
        let [word, translation, word_note, note] = texts.map(|text| crate::base::names::tidy(&text));
        prop_assume!(!word.is_empty() && !translation.is_empty());
        let side = |text, note| crate::subjects::dict::Side { text, note, ..Default::default() };
        let pairs = library::by_word(vec![Pair { word: side(word, word_note), translation: side(translation, note) }]);
        let mut file = Vec::new();
        anki::write("deck", &pairs, &mut file).unwrap();
        prop_assert_eq!(read_with(str::from_utf8(&file).unwrap(), &Options::default()).unwrap().0, pairs);
    }
}
