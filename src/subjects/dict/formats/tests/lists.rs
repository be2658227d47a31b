//! Word lists as people type them.

use super::*;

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
