use proptest::prelude::*;

use super::intake::Intake;
use super::{DictionaryLayout, ReadOptions, anki, dictd, likeness, read, stardict};
use crate::base::error::{Notices, Result};
use crate::base::names::tidy;
use crate::base::seeded;
use crate::files::{BadLines, Likeness, Reading, Source};
use crate::subjects::dict::model::{BySide, Direction, Pair, Side};

fn read_with(text: &str, options: &ReadOptions<'_>) -> Result<Vec<Pair>> {
    let source = Source::from_bytes("list.txt", text);
    let collection = read(&source, options, &mut Notices::default())?;
    Ok(collection.pairs().map(Pair::owned).collect())
}

/// As `word=translation|word=translation`.
fn written_out(pairs: &[Pair]) -> String {
    let written: Vec<String> = pairs
        .iter()
        .map(|pair| format!("{}={}", pair.word.text, pair.translation.text))
        .collect();
    written.join("|")
}

#[track_caller]
fn pairs_with(text: &str, options: &ReadOptions<'_>) -> String {
    match read_with(text, options) {
        Ok(pairs) => written_out(&pairs),
        Err(error) => panic!("{text:?}: {error}"),
    }
}

#[track_caller]
fn pairs(text: &str) -> String {
    pairs_with(text, &ReadOptions::default())
}

fn notes_of(pair: &Pair) -> [&str; 2] {
    [&pair.word.note, &pair.translation.note]
}

#[track_caller]
fn refusal(text: &str, options: &ReadOptions<'_>) -> String {
    read_with(text, options).expect_err(text).to_string()
}

fn layout(layout: DictionaryLayout) -> ReadOptions<'static> {
    ReadOptions {
        layout: Some(layout),
        ..ReadOptions::default()
    }
}

fn likeness_of(text: &str) -> Likeness {
    likeness(&Source::from_bytes("file.txt", text)).unwrap()
}

const THREE_PAIRS: &str = "the=el|fox=zorro|tree=árbol";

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
            THREE_PAIRS,
            "{mark:?}"
        );
    }
}

#[test]
fn a_labelled_list_is_refused_at_a_line_with_another_label() {
    let refusal = refusal(
        "Q: the\nA: el\nQ: fox\nA: zorro\ntree: árbol\n",
        &ReadOptions::default(),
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
        "English: the\nNote: short\nSpanish: el\n\
         English: fox\nNote: sly\nSpanish: zorro\n\
         english: tree\nspanish: árbol",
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
        assert_eq!(pairs(text), THREE_PAIRS, "{text}");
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
    let pairs = read_with(
        "fox (n)\tzorro {m} (sly, red)\tanimals\n:(\t(triste)\tfaces\n",
        &ReadOptions::default(),
    )
    .unwrap();
    let Pair { word, translation } = &pairs[0];
    assert_eq!(
        [&word.text, &word.note, &translation.text, &translation.note],
        ["fox", "(n)", "zorro", "{m} (sly, red) (animals)"]
    );
    assert_eq!(
        [&pairs[1].word.text, &pairs[1].translation.text],
        [":(", "(triste)"]
    );
}

#[test]
fn whatever_is_left_out_or_assumed_is_reported() {
    let source = Source::from_bytes("list.txt", "Animals\nfox;zorro;renard\nthe;;le\nan;;un\n");
    let mut notices = Notices::default();
    read(&source, &ReadOptions::default(), &mut notices).unwrap();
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
    let usual = ReadOptions::default();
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
    let alternating = layout(DictionaryLayout::Alternating);
    assert_eq!(
        pairs_with("the\nel\n\nfox\nzorro\n\ntree\nárbol\n", &alternating),
        THREE_PAIRS
    );
    assert!(refusal("the\nel\nfox\n", &alternating).contains("line 3"));
    assert!(refusal("the\nel\n\nfox\n\ntree\nárbol\n\nup\n", &alternating).contains("line 4"));
    let spanish = Source::from_bytes("es.txt", "el\nzorro\nárbol\n\n");
    let parallel = ReadOptions {
        translations: Some(&spanish),
        ..ReadOptions::default()
    };
    assert_eq!(pairs_with("the\nfox\ntree", &parallel), THREE_PAIRS);
    assert!(refusal("the\nfox\n", &parallel).starts_with("es.txt, line 3"));
}

#[test]
fn dividers_and_columns_can_be_named() {
    let custom = ReadOptions {
        between_sides: Some("~~"),
        between_cards: Some("\n\n"),
        ..ReadOptions::default()
    };
    assert_eq!(
        pairs_with("the~~el\n\nfox~~\nzorro\n\ntree~~árbol", &custom),
        THREE_PAIRS
    );
    let third = ReadOptions {
        columns: Some(BySide {
            word: 0,
            translation: 2,
        }),
        ..ReadOptions::default()
    };
    assert_eq!(
        pairs_with("the,le,el\nfox,renard,zorro\ntree,arbre,árbol\n", &third),
        THREE_PAIRS
    );
}

#[test]
fn anki_notes_lose_their_markup_and_bookkeeping() {
    let text = "#separator:Comma,,,\n#html:true,,,\n#guid column:1,,,\n#deck column:2,,,\n\
                #x1,Deck,<b>fox</b>,\"zorro[sound:z.mp3]\n<div>raposa&nbsp;</div>\"\n\
                x2,Deck,{{c1::el}} zorro,\n\
                x3,Deck,tree<img src=t.png>,&aacute;rbol\n";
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
    let pairs = read_with(text, &ReadOptions::default()).unwrap();
    assert_eq!(notes_of(&pairs[1]), ["{m} [ugs.]", ""]);
    assert_eq!(notes_of(&pairs[3]), ["(etw.)", "{ate; eaten} (sth.)"]);
    assert_eq!(notes_of(&pairs[5]), ["{m} <Hr.>", "<Mr; Mr.>"]);
    assert!(
        refusal("a {m} :: b\nc | d :: e\n", &ReadOptions::default())
            .starts_with("list.txt, line 2")
    );
}

/// Reads entries through an index made for them, in which each has two keys.
fn dictd_pairs(title: &str, entries: &[impl AsRef<[u8]>]) -> Result<Vec<Pair>> {
    let mut body = title.as_bytes().to_vec();
    let mut index = dictd_index_line("00databaseshort", 0, title.len());
    for entry in entries {
        let entry = entry.as_ref();
        index += &dictd_index_line("key", body.len(), entry.len());
        index += &dictd_index_line("other key", body.len(), entry.len());
        body.extend(entry);
    }
    read_dictd(&index, &body)
}

fn dictd_index_line(key: &str, start: usize, length: usize) -> String {
    format!("{key}\t{}\t{}\n", two_digits(start), two_digits(length))
}

fn two_digits(number: usize) -> String {
    let digits = [dictd::DIGITS[number / 64], dictd::DIGITS[number % 64]];
    digits.into_iter().map(char::from).collect()
}

fn read_dictd(index: &str, body: &[u8]) -> Result<Vec<Pair>> {
    let source = Source::from_bytes("x.index", index);
    let mut notices = Notices::default();
    let mut intake = Intake::new(&source, &mut notices, BadLines::default());
    dictd::read_entries(&mut intake, &source, body, &Reading::default())?;
    let collection = intake.finish(Direction::Forward)?;
    Ok(collection.pairs().map(Pair::owned).collect())
}

#[test]
fn dictd_entries_give_clean_headwords_and_translations() {
    let entries = [
        "X-rays /eks reiz/ <pl>\n1. rayos x <m, pl>, radiografía\n2. placa\n",
        "dollar /dolə/\n [Am.] Dollar <masc>$,  /d/ , Taler\n   Note: money\n   \
         \"a dollar\"  - ein Dollar\n   Synonym: {buck}\n\n see: {dollars}\n",
    ];
    let pairs = dictd_pairs("Test\n", &entries).unwrap();
    assert_eq!(
        written_out(&pairs),
        "X-rays=rayos x|X-rays=radiografía|X-rays=placa|dollar=Dollar|dollar=Taler"
    );
    assert_eq!(pairs[0].word.note, "<pl>");
    assert_eq!(pairs[3].word.note, "(money)");
}

#[test]
fn wikdicts_definitions_are_not_translations() {
    let entry = "Haus /haus/\n1. casa 2.\nein Bau\n 3.\nein Heim\n2. cámara\nein Parlament\n";
    let pairs = dictd_pairs("WikDict\n", &[entry]).unwrap();
    assert_eq!(written_out(&pairs), "Haus=casa|Haus=cámara");
}

#[test]
fn a_dictd_body_need_not_be_utf8() {
    let entries: [&[u8]; 2] = [b"tree\n\xe1rbol\n", b"year\na\xf1o\n"];
    let pairs = dictd_pairs("Test\n", &entries).unwrap();
    assert_eq!(written_out(&pairs), "tree=árbol|year=año");
}

#[test]
fn a_dictd_index_that_points_beyond_its_body_is_refused() {
    let refusal = read_dictd("a\tA\tZZ\n", b"a\nb\n").unwrap_err().to_string();
    assert!(refusal.contains("line 1: this entry lies beyond"));
}

#[test]
fn other_kinds_of_file_are_not_claimed() {
    for text in [
        "the el\nfox zorro\n",
        "Hello! = ¡Hola!\n",
        "Animals:\nfox: zorro\ndog: perro\n\nPlants:\ntree: árbol\n",
        "{'fox': 'zorro'}",
        "word,translation,frequency\nfox,,3\nup,arriba,2\n",
    ] {
        assert!(likeness_of(text) >= Likeness::Likely, "{text}");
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
        assert_eq!(likeness_of(text), Likeness::Unlike, "{text}");
    }
    assert_eq!(
        likeness_of("Howard, Moe\nFine, Larry\n"),
        Likeness::Possible
    );
}

#[test]
fn a_textbooks_endings_and_genders_become_notes() {
    for (line, pair, note) in [
        ("der Hund, -e\tdog", "der Hund=dog", "{-e}"),
        ("der Hund -e = dog", "der Hund=dog", "{-e}"),
        ("der Lehrer, - = teacher", "der Lehrer=teacher", "{-}"),
        (
            "das Buch, die Bücher = book",
            "das Buch=book",
            "{die Bücher}",
        ),
        (
            "das Museum, Museen = museum",
            "das Museum=museum",
            "{Museen}",
        ),
        ("Haus, das = house", "Haus=house", "{das}"),
        ("bonito, -a = pretty", "bonito=pretty", "{-a}"),
        ("bonito, -a, pretty", "bonito=pretty", "{-a}"),
        ("bonito/a = pretty", "bonito=pretty", "{/a}"),
        ("bonito(a) = pretty", "bonito=pretty", "(a)"),
        ("maison f. = house", "maison=house", "{f.}"),
    ] {
        let read = read_with(line, &ReadOptions::default()).unwrap();
        assert_eq!(written_out(&read), pair);
        assert_eq!(read[0].word.note, note);
    }
    assert_eq!(
        pairs("pretty = bonito, -a, lindo, -a"),
        "pretty=bonito|pretty=lindo"
    );
    assert_eq!(
        pairs("the = el, la, los\nand/or = y/o"),
        "the=el|the=la|the=los|and/or=y/o"
    );
}

#[test]
fn numbered_senses_are_translations_without_their_numbers() {
    for senses in [
        "1) Tor, 2) Tür",
        "1. Tor 2. Tür",
        "(1) Tor; (2) Tür",
        "a) Tor b) Tür",
    ] {
        assert_eq!(pairs(&format!("porta = {senses}")), "porta=Tor|porta=Tür");
    }
    assert_eq!(
        pairs("porta;1) Tor;2) Tür\nvia;1) Weg"),
        "porta=Tor|porta=Tür|via=Weg"
    );
    assert_eq!(pairs("May 1 = 1. Mai"), "May 1=1. Mai");
}

#[test]
fn columns_of_numbers_are_no_side_and_show_a_header() {
    let table = "chapt,sec,de,span\n1,1,Apfel,manzana\n1,x,Brot,pan\n2,1,Haus,casa\n";
    assert_eq!(pairs(table), "Apfel=manzana|Brot=pan|Haus=casa");
    assert_eq!(
        pairs("My list,,\n,fox,zorro\n,sun,sol\n"),
        "fox=zorro|sun=sol"
    );
}

#[test]
fn a_stray_quote_is_text_but_a_quoted_line_break_or_hash_is_a_cells_own() {
    assert_eq!(pairs("a\t\"\nb\tc\nd\t\"\n"), "a=\"|b=c|d=\"");
    assert_eq!(pairs("a,\"x\nb,y\nc,z\"\n"), "a=\"x|b=y|c=z\"");
    assert_eq!(
        pairs("\"ice\ncream\",helado\nsun,sol\n"),
        "ice cream=helado|sun=sol"
    );
    assert_eq!(
        pairs("cat,gato\n\"#blessed\",bendito\n"),
        "cat=gato|#blessed=bendito"
    );
}

#[test]
fn anki_fields_lose_comments_and_readings_and_can_be_chosen() {
    let deck = "#html:true\n1\tbird\t<!--Start-->ave<!--End-->\n\
                2\ttree\t<ruby>木<rt>き</rt></ruby>\n3\ttable\t<td>mesa</td><td>tabla</td>\n\
                4\tgate\t1. puerta<br>2. verja\n";
    assert_eq!(
        pairs(deck),
        "bird=ave|tree=木|table=mesa|table=tabla|gate=puerta|gate=verja"
    );
    let options = ReadOptions {
        columns: Some(BySide {
            word: 1,
            translation: 0,
        }),
        ..ReadOptions::default()
    };
    assert!(pairs_with(deck, &options).starts_with("bird=1|"));
}

#[test]
fn a_dictd_phrase_under_its_first_word_ranks_below_the_word() {
    for entries in [
        [
            "and /andsoon/\netc\n",
            "and /and/\ny\n",
            "and /andsoforth/\netc\n",
        ],
        ["and\ny\n", "and\netc\n", "and\netc\n"],
    ] {
        let read = dictd_pairs("", &entries).unwrap();
        let best = read.iter().max_by_key(|pair| pair.translation.priority);
        assert_eq!(best.unwrap().translation.text, "y");
    }
}

#[test]
fn a_dictd_headwords_feminine_is_a_note() {
    let entries = ["hermoso, hermosa /ermoso/\nschön\n", "sí, señor\nja\n"];
    let read = dictd_pairs("", &entries).unwrap();
    assert_eq!(written_out(&read), "hermoso=schön|sí, señor=ja");
}

#[test]
fn roman_numerals_are_no_part_of_a_dictd_translation() {
    let entry = "paint\nI.  <N> 1.  pintura\n 2.  color\nII.  <V>  pintar\n";
    let read = dictd_pairs("", &[entry]).unwrap();
    assert_eq!(written_out(&read), "paint=pintura|paint=color|paint=pintar");
}

#[test]
fn cedict_gives_both_scripts_with_their_pinyin() {
    let text = "# CC-CEDICT\n貓 猫 [mao1] /cat/CL:隻|只[zhi1]/\n人 人 [ren2] /person; people/\n";
    let read = read_with(text, &ReadOptions::default()).unwrap();
    assert_eq!(written_out(&read), "猫=cat|貓=cat|人=person|人=people");
    assert_eq!(read[0].word.note, "<mao1>");
}

/// A line of kaikki's, for a noun with one sense.
fn kaikki_line(word: &str, language: &str, sense: serde_json::Value) -> String {
    let entry =
        serde_json::json!({"word": word, "pos": "noun", "lang_code": language, "senses": [sense]});
    format!("{entry}\n")
}

#[test]
fn kaikki_gives_glosses_and_genders_but_no_forms_or_other_languages() {
    use serde_json::json;
    let text = [
        kaikki_line(
            "gato",
            "es",
            json!({"glosses": ["cat, tomcat (animal)"], "tags": ["masculine"]}),
        ),
        kaikki_line(
            "gatos",
            "es",
            json!({"glosses": ["plural"], "form_of": [{"word": "gato"}]}),
        ),
        kaikki_line("chat", "fr", json!({"glosses": ["cat"]})),
        kaikki_line("sol", "es", json!({"glosses": ["Sun; day."]})),
    ]
    .concat();
    let read = read_with(&text, &ReadOptions::default()).unwrap();
    assert_eq!(written_out(&read), "gato=cat|gato=tomcat|sol=sun|sol=day");
    assert_eq!(notes_of(&read[1]), ["{m}", "(animal)"]);
    let cut_short = refusal(&text[..text.len() - 9], &ReadOptions::default());
    assert!(cut_short.contains("line 4"), "{cut_short}");
}

fn read_stardict(settings: &str, index: &[u8], body: &[u8]) -> Result<Vec<Pair>> {
    let source = Source::from_bytes("x.ifo", settings);
    let mut notices = Notices::default();
    let mut intake = Intake::new(&source, &mut notices, BadLines::default());
    stardict::read_entries(&mut intake, settings, index, body)?;
    let collection = intake.finish(Direction::Forward)?;
    Ok(collection.pairs().map(Pair::owned).collect())
}

/// The one entry of a dictionary is for `fox`.
fn stardict_pairs(types: &str, article: &[u8]) -> Result<Vec<Pair>> {
    let index = [&b"fox\0\0\0\0\0"[..], &(article.len() as u32).to_be_bytes()].concat();
    read_stardict(&format!("sametypesequence={types}"), &index, article)
}

#[test]
fn a_stardict_article_gives_the_text_of_any_type_of_field() {
    for (types, article) in [
        ("m", &b"zorro, raposa"[..]),
        ("tm", b"foks\0 1. zorro 2. raposa"),
        (
            "h",
            b"<b>fox</b> /foks/<br><i>noun</i><ol><li>zorro<li>raposa</ol>",
        ),
        (
            "x",
            b"<k>fox</k><dtrn>zorro</dtrn><ex>a fox</ex><dtrn>raposa</dtrn>",
        ),
        ("", b"W\0\0\0\x02\xff\0mzorro\0mraposa\0"),
    ] {
        let read = stardict_pairs(types, article).unwrap();
        assert_eq!(written_out(&read), "fox=zorro|fox=raposa", "{types}");
    }
    let wide_index = b"a\0\0\0\0\0\0\0\0\x01\0\0\0\x01";
    let read = read_stardict("idxoffsetbits=64\nsametypesequence=m", wide_index, b"xy").unwrap();
    assert_eq!(written_out(&read), "a=y");
    assert!(read_stardict("", b"a\0\0\0\0\0\0\0\0\x09", b"mx").is_err());
}

/// Fewer than `limit` scraps, end to end.
fn jumble(scraps: &'static [&'static str], limit: usize) -> impl Strategy<Value = String> {
    prop::collection::vec(prop::sample::select(scraps), 1..limit).prop_map(|picked| picked.concat())
}

#[rustfmt::skip]
const SCRAPS: &[&str] = &[
    "fox", "é", "狐", "English", "word", "to ", "sb.", "1", ". ", " ", "  ", "\n", "\n", "\t", ",",
    ";", ":", "=", " - ", "-", "|", " :: ", "\"", "'", "(", ")", "[", "]", "{", "}", "<", ">", "/",
    " /", "#", "#html:true\n", "#tags:homeroom\n", "<br>", "&amp;", "[sound:", "{{c1::",
    "word,translation,word_note,translation_note\n", "sep=", "1) ", "2) ", "-a", "der ", "<!--", "] /",
];
const INDEX_SCRAPS: &[&str] = &["A", "B", "/", "\t", "\n", "é"];

const LAYOUTS: [Option<DictionaryLayout>; 7] = [
    None,
    Some(DictionaryLayout::Alternating),
    Some(DictionaryLayout::Literal),
    Some(DictionaryLayout::Anki),
    Some(DictionaryLayout::Ding),
    Some(DictionaryLayout::Cedict),
    Some(DictionaryLayout::Kaikki),
];

/// A refusal has none.
fn has_an_empty_side(pairs: Result<Vec<Pair>>) -> bool {
    let mut pairs = pairs.into_iter().flatten();
    pairs.any(|pair| pair.word.text.is_empty() || pair.translation.text.is_empty())
}

proptest! {
    #![proptest_config(seeded::cases(300))]

    #[test]
    fn no_file_makes_a_reader_panic_or_give_an_empty_side(text in jumble(SCRAPS, 30)) {
        let _ = likeness(&Source::from_bytes("list.txt", &text));
        for layout in LAYOUTS {
            let options = ReadOptions { layout, ..ReadOptions::default() };
            prop_assert!(!has_an_empty_side(read_with(&text, &options)));
        }
    }

    #[test]
    fn no_index_or_entry_makes_the_dictd_reader_panic(
        body in jumble(SCRAPS, 30),
        index in jumble(INDEX_SCRAPS, 30),
    ) {
        prop_assert!(!has_an_empty_side(dictd_pairs("", &[&body])));
        prop_assert!(!has_an_empty_side(dictd_pairs("WikDict", &[&body])));
        prop_assert!(!has_an_empty_side(read_dictd(&index, body.as_bytes())));
    }

    #[test]
    fn no_index_or_article_makes_the_stardict_reader_panic(
        article in jumble(SCRAPS, 30),
        bytes in prop::collection::vec(prop::sample::select(&b"\0\0\0\x01\x02mhW\xff"[..]), 0..40),
    ) {
        for types in ["", "m", "h", "Wx"] {
            prop_assert!(!has_an_empty_side(stardict_pairs(types, article.as_bytes())));
            prop_assert!(!has_an_empty_side(stardict_pairs(types, &bytes)));
        }
        prop_assert!(!has_an_empty_side(read_stardict("", &bytes, article.as_bytes())));
    }

    #[test]
    fn no_gloss_makes_the_kaikki_or_cedict_reader_panic(word in jumble(SCRAPS, 3), gloss in jumble(SCRAPS, 12)) {
        let kaikki = kaikki_line(&word, "es", serde_json::json!({"glosses": [gloss]}));
        prop_assert!(!has_an_empty_side(read_with(&kaikki, &ReadOptions::default())));
        let cedict = format!("{word} {word} [a] /{gloss}/");
        prop_assert!(!has_an_empty_side(read_with(&cedict, &layout(DictionaryLayout::Cedict))));
    }

    #[test]
    fn no_bytes_make_the_reader_of_anki_packages_panic(bytes in prop::collection::vec(any::<u8>(), 0..80)) {
        let source = Source::from_bytes("deck.apkg", [&b"PK\x03\x04"[..], &bytes].concat());
        prop_assert!(read(&source, &ReadOptions::default(), &mut Notices::default()).is_err());
    }

    #[test]
    fn cards_for_anki_read_back_the_same(texts in prop::array::uniform4(jumble(SCRAPS, 6))) {
        let [word, translation, word_note, translation_note] = texts.map(|text| tidy(&text));
        prop_assume!(!word.is_empty() && !translation.is_empty());
        let pairs = vec![Pair {
            word: Side { note: word_note, ..Side::plain(word) },
            translation: Side { note: translation_note, ..Side::plain(translation) },
        }];

        let mut file = Vec::new();
        anki::write("deck", &pairs, &mut file).unwrap();
        let text = String::from_utf8(file).unwrap();
        prop_assert_eq!(read_with(&text, &ReadOptions::default()).unwrap(), pairs);
    }
}
