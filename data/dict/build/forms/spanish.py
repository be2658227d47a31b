"""Spanish verbs, nouns and adjectives. The lists are model-written."""

from .paradigm import NO_FORM, WORD_START, Forms, Paradigms, Slot, anchored, persons

# Endings of verbs that change only their spelling, or nothing.
REGULAR = "ar er ir car gar zar guar ger gir guir ncer rcer ncir rcir eer ñer ñir llir"

# By the vowel of the stem, and what it becomes under stress.
STEM_CHANGES = {
    ("e", "ie"): """acertar acrecentar alentar apacentar apretar arrendar asentar aserrar atravesar
        aventar calentar cegar cerrar cimentar comenzar concertar confesar denegar desalentar
        desconcertar desenterrar deshelar despertar desplegar desterrar emparentar empezar encerrar
        encomendar enmendar ensangrentar enterrar escarmentar fregar gobernar helar herrar
        manifestar mentar merendar negar nevar pensar plegar quebrar recalentar recomendar regar
        remendar renegar repensar replegar restregar reventar segar sembrar sentar serrar sosegar
        temblar tentar tropezar -scender encender defender atender desatender contender -entender
        -extender distender tender heder perder verter cerner cernir discernir concernir
        -sentir -mentir -ferir -vertir -gerir -herir hervir -querir arrepentir""",
    ("i", "ie"): "adquirir inquirir",
    ("o", "ue"): """acordar acostar almorzar amolar apostar aprobar asolar avergonzar colar colgar
        comprobar concordar consolar contar costar degollar demostrar desaprobar descolgar
        desconsolar descontar descollar desollar despoblar encontrar engrosar esforzar forzar holgar
        hollar mostrar poblar probar recontar recordar recostar reencontrar reforzar renovar
        reprobar resollar resonar revolcar rodar rogar soldar soltar sonar soñar tostar trocar
        tronar volar sobrevolar volcar -cocer -torcer -doler -moler -morder -mover llover soler
        -olver -dormir -morir""",
    ("u", "ue"): "jugar",
    ("e", "i"): """-pedir -medir -petir -vestir servir rendir -cebir -seguir -egir gemir derretir
        henchir -eñir embestir""",
    ("i", "í"): """aliar ampliar ansiar arriar ataviar averiar chirriar -confiar contrariar criar
        desafiar desvariar desviar enfriar enviar espiar esquiar expiar extasiar extraviar fiar
        -grafiar guiar hastiar liar malcriar piar porfiar reenviar resfriar rociar vaciar variar
        aislar prohibir cohibir""",
    ("u", "ú"): "-tuar -nuar -luar -duar -ptuar aullar maullar rehusar reunir",
}

STRONG_PAST = "e iste o imos isteis ieron"

# The first person of the present, the stems of the past and the future, the participle and the
# command. A dot is the regular form.
IRREGULAR = """
    -tener     tengo     tuv    tendr   .         ten
    -venir     vengo     vin    vendr   .         ven
    -poner     pongo     pus    pondr   puesto    pon
    -hacer     hago      hic    har     hecho     haz
    -facer     fago      fic    far     fecho     .
    -decir     digo      dij    dir     dicho     di
    bendecir   bendigo   bendij .       .         .
    maldecir   maldigo   maldij .       .         .
    -traer     traigo    traj   .       .         .
    -caer      caigo     .      .       .         .
    -salir     salgo     .      saldr   .         sal
    -valer     valgo     .      valdr   .         .
    -ducir     duzco     duj    .       .         .
    -lucir     luzco     .      .       .         .
    -ecer      ezco      .      .       .         .
    -acer      azco      .      .       .         .
    -nocer     nozco     .      .       .         .
    mecer      mezo      .      .       .         .
    caber      quepo     cup    cabr    .         .
    saber      sepo      sup    sabr    .         .
    haber      hayo      hub    habr    .         .
    poder      .         pud    podr    .         .
    querer     .         quis   querr   .         .
    andar      .         anduv  .       .         .
    estar      .         estuv  .       .         .
    -olver     .         .      .       uelto     .
    -morir     .         .      .       muerto    .
    -abrir     .         .      .       abierto   .
    -cubrir    .         .      .       cubierto  .
    -scribir   .         .      .       scrito    .
    romper     .         .      .       roto      .
    -imprimir  .         .      .       impreso   .
    -uir       uyo       .      .       .         .
"""
IRREGULAR_STEM_CHANGES = {
    ("e", "ie"): "-tener -venir querer",
    ("e", "i"): "-decir bendecir maldecir",
    ("o", "ue"): "poder",
}

# The present, and then any of the present subjunctive, the preterite and the imperfect.
WRITTEN_OUT = {
    "ser": (
        "soy eres es somos sois son",
        "sea seas sea seamos seáis sean",
        "fui fuiste fue fuimos fuisteis fueron",
        "era eras era éramos erais eran",
    ),
    "ir": (
        "voy vas va vamos vais van",
        "vaya vayas vaya vayamos vayáis vayan",
        "fui fuiste fue fuimos fuisteis fueron",
        "iba ibas iba íbamos ibais iban",
    ),
    "estar": ("estoy estás está estamos estáis están", "esté estés esté estemos estéis estén"),
    "dar": (
        "doy das da damos dais dan",
        "dé des dé demos deis den",
        "di diste dio dimos disteis dieron",
    ),
    "ver": (
        "veo ves ve vemos veis ven",
        "vea veas vea veamos veáis vean",
        "vi viste vio vimos visteis vieron",
        "veía veías veía veíamos veíais veían",
    ),
    "haber": ("he has ha hemos habéis han",),
    "saber": ("sé sabes sabe sabemos sabéis saben",),
    "oír": ("oigo oyes oye oímos oís oyen", "oiga oigas oiga oigamos oigáis oigan"),
    "oler": ("huelo hueles huele olemos oléis huelen", "huela huelas huela olamos oláis huelan"),
    "errar": ("yerro yerras yerra erramos erráis yerran",),
    "erguir": (
        "yergo yergues yergue erguimos erguís yerguen",
        "yerga yergas yerga irgamos irgáis yergan",
        "erguí erguiste irguió erguimos erguisteis irguieron",
    ),
    "-eír": (
        "ío íes íe eímos eís íen",
        "ía ías ía iamos iáis ían",
        "eí eíste ió eímos eísteis ieron",
    ),
}
WRITTEN_GERUNDS = {"ir": "yendo", "poder": "pudiendo", "erguir": "irguiendo", "-eír": "iendo"}
WRITTEN_PARTICIPLES = {"ver": "visto", "-eír": "eído"}

ACCENTED = dict(zip("aeiou", "áéíóú"))
RAISED = {"e": "i", "o": "u"}


def joined(infinitive: str, stem: str, ending: str) -> str:
    """With the changes of spelling that keep the stem's sound."""
    if infinitive.endswith("ar"):
        changes = {"gu": "gü", "c": "qu", "g": "gu", "z": "c"} if ending[0] in "eé" else {}
    else:
        changes = {"gu": "g", "c": "z", "g": "j"} if ending[0] in "aáo" else {}
    for old, new in changes.items():
        if stem.endswith(old):
            return stem.removesuffix(old) + new + ending

    is_glide = ending[:2] in ("ió", "ie", "ié")
    if is_glide and stem.endswith(("ñ", "ll")):
        return stem + ending[1:]
    ends_in_a_vowel = stem.endswith(("a", "e", "o", "u")) and not stem.endswith("gu")
    if is_glide and ends_in_a_vowel:
        return stem + "y" + ending[1:]
    if ending[0] == "i" and stem.endswith(("a", "e", "o")):
        return stem + "í" + ending[1:]
    return stem + ending


def with_last(text: str, old: str, new: str) -> str:
    before, _, after = text.rpartition(old)
    return before + new + after


def regular_forms(infinitive: str, change: tuple[str, str] | None) -> Forms:
    stem = infinitive[:-2]
    vowel = infinitive[-2].replace("í", "i")
    stressed = with_last(stem, *change) if change else stem
    raised = stem
    if change and vowel == "i" and change[0] in RAISED:
        raised = with_last(stem, change[0], RAISED[change[0]])
    if infinitive.endswith("uir") and not infinitive.endswith("guir"):
        stressed += "y"
    if infinitive == "avergonzar" or infinitive == "degollar":
        stressed = stressed.replace("gue", "güe")

    def tense(stems: list[str], endings: str) -> str:
        return " ".join(joined(infinitive, *pair) for pair in zip(stems, endings.split()))

    boot = [stressed] * 3 + [stem] * 2 + [stressed]
    subjunctive_stems = [stressed] * 3 + [raised] * 2 + [stressed]
    past_stems = [stem, stem, raised, stem, stem, raised]
    if vowel == "a":
        present = tense(boot, "o as a amos áis an")
        subjunctive = tense(subjunctive_stems, "e es e emos éis en")
        past = tense(past_stems, "é aste ó amos asteis aron")
        imperfect = "aba abas aba ábamos abais aban"
        gerund = stem + "ando"
    else:
        present = tense(boot, "o es e emos éis en" if vowel == "e" else "o es e imos ís en")
        subjunctive = tense(subjunctive_stems, "a as a amos áis an")
        past = tense(past_stems, "í iste ió imos isteis ieron")
        imperfect = "ía ías ía íamos íais ían"
        gerund = joined(infinitive, raised, "iendo")
    return {
        **persons("present", present),
        **persons("subjunctive", subjunctive),
        **past_forms(past),
        **persons("past", imperfect, "imperfect", stem),
        **future_forms(stem + vowel + "r"),
        **participles(joined(infinitive, stem, "ado" if vowel == "a" else "ido")),
        Slot("gerund"): gerund,
        Slot("command", 5): infinitive[:-1] + "d",
    }


def past_forms(preterite: str) -> Forms:
    """The past subjunctives are made from the preterite's last person."""
    stem = preterite.split()[-1].removesuffix("ron")
    stressed = stem[:-1] + ACCENTED[stem[-1]]
    forms = persons("past", preterite)
    for end in ("ra", "se"):
        plain = stem + end
        six = f"{plain} {plain}s {plain} {stressed}{end}mos {plain}is {plain}n"
        forms |= persons("past", six, end)
    return forms


def future_forms(stem: str) -> Forms:
    return {
        **persons("future", "é ás á emos éis án", stem=stem),
        **persons("conditional", "ía ías ía íamos íais ían", stem=stem),
    }


def participles(masculine: str) -> Forms:
    forms = {Slot("participle"): masculine}
    for end in ("a", "os", "as"):
        forms[Slot("adjectival", 0, end)] = masculine[:-1] + end
    return forms


def irregular_forms(first: str, past: str, future: str, participle: str, command: str) -> Forms:
    forms: Forms = {}
    if first != ".":
        forms[Slot("present", 1)] = first
        forms |= persons("subjunctive", "a as a amos áis an", stem=first[:-1])
    if past != ".":
        preterite = " ".join(past + ending for ending in STRONG_PAST.split())
        forms |= past_forms(preterite.replace("jieron", "jeron").replace("ico ", "izo "))
    if future != ".":
        forms |= future_forms(future)
    if participle != ".":
        forms |= participles(participle)
    if command != ".":
        forms[Slot("command", 2)] = command
    return forms


def written_forms(name: str) -> Forms:
    tenses = dict(enumerate(WRITTEN_OUT.get(name, ())))
    forms = persons("present", tenses.get(0, "")) | persons("subjunctive", tenses.get(1, ""))
    if 2 in tenses:
        forms |= past_forms(tenses[2])
    forms |= persons("past", tenses.get(3, ""), "imperfect")
    if name in WRITTEN_GERUNDS:
        forms[Slot("gerund")] = WRITTEN_GERUNDS[name]
    if name in WRITTEN_PARTICIPLES:
        forms |= participles(WRITTEN_PARTICIPLES[name])
    return forms


def verbs() -> Paradigms:
    """In the lists, `-poner` is an ending and `poder` a whole word."""
    changes = {
        name: change
        for table in (STEM_CHANGES, IRREGULAR_STEM_CHANGES)
        for change, names in table.items()
        for name in names.split()
    }
    irregular = {line.split()[0]: line.split()[1:] for line in IRREGULAR.strip().splitlines()}
    names = ["-" + ending for ending in REGULAR.split()] + [*changes, *irregular, *WRITTEN_OUT]

    paradigms: Paradigms = {}
    for name in names:
        infinitive = name.removeprefix("-")
        forms = regular_forms(infinitive, changes.get(name))
        if name in irregular:
            forms |= irregular_forms(*irregular[name])
        forms |= written_forms(name)
        if name.startswith("-"):
            paradigms["v", infinitive] = forms
        else:
            paradigms["v", WORD_START + infinitive] = anchored(forms)

    # The spelling of before 1959.
    for infinitive, third in (("ser", "fué"), ("ir", "fué"), ("dar", "dió"), ("ver", "vió")):
        paradigms["v", WORD_START + infinitive][Slot("past", 3, "old")] = WORD_START + third
    return paradigms


PLURALS = """:es a:as e:es o:os u:us i:is é:és ó:ós á:ás í:íes ú:úes z:ces s:s ón:ones án:anes
    én:enes ín:ines ún:unes és:eses ás:ases ús:uses ós:oses ís:íses ^mes:^meses ^dios:^dioses
    ^gas:^gases ^res:^reses ^as:^ases ^gris:^grises ^tos:^toses ^joven:^jóvenes orden:órdenes
    ^examen:^exámenes ^imagen:^imágenes ^origen:^orígenes ^margen:^márgenes ^virgen:^vírgenes
    ^crimen:^crímenes ^volumen:^volúmenes ^resumen:^resúmenes ^carácter:^caracteres
    ^régimen:^regímenes t:ts p:ps b:bs m:ms c:cs k:ks g:gs"""
FEMININES = "o:a or:ora ón:ona án:ana ín:ina és:esa ol:ola uz:uza"
FEMININE_NOUNS = "o:a or:ora ón:ona és:esa"
# The stem to which `ito`, `illo` or `ísimo` is added.
SMALL_STEMS = """: o: a: e:ec co:qu ca:qu go:gu ga:gu zo:c za:c io: ia: n:nc ón:onc ín:inc r:rc z:cec
    ^pie:^piecec ^agua:^agü ^árbol:^arbol ^ángel:^angel ^pájaro:^pajar ^flor:^florec"""
INTENSIVE_STEMS = ": o: e: co:qu go:gu z:c ble:bil io: guo:qu ^fácil:^facil ^rápido:^rapid"


def pairs(text: str) -> dict[str, str]:
    return {pair.split(":")[0]: pair.split(":")[1] for pair in text.split()}


def nouns_and_adjectives() -> Paradigms:
    paradigms: Paradigms = {}

    def add(part: str, ending: str, slot: Slot, form: str) -> None:
        paradigms.setdefault((part, ending), {})[slot] = form

    for part, feminines in (("n", FEMININE_NOUNS), ("a", FEMININES)):
        for ending, plural in pairs(PLURALS).items():
            add(part, ending, Slot("plural"), plural)
        for ending, feminine in pairs(feminines).items():
            add(part, ending, Slot("feminine"), feminine)
            add(part, ending, Slot("feminine-plural"), feminine + "s")
        for ending, stem in pairs(SMALL_STEMS).items():
            for end in ("ito", "ita", "illo", "illa"):
                fits = not ending.endswith("a") or end.endswith("a")
                if part == "n" and ending.endswith("o"):
                    fits = end.endswith("o")
                add(part, ending, Slot("diminutive", 0, end), stem + end if fits else NO_FORM)
                plural = stem + end + "s" if fits else NO_FORM
                add(part, ending, Slot("diminutive-plural", 0, end), plural)

    for ending, stem in pairs(INTENSIVE_STEMS).items():
        for end in ("ísimo", "ísima", "ísimos", "ísimas"):
            add("a", ending, Slot("intensive", 0, end), stem + end)
    add("a", "", Slot("adverb"), "mente")
    add("a", "o", Slot("adverb"), "amente")
    add("a", "or", Slot("adverb"), "oramente")
    add("a", "ior", Slot("adverb"), "iormente")
    for full, short in pairs("bueno:buen malo:mal grande:gran primero:primer santo:san").items():
        add("a", WORD_START + full, Slot("other"), WORD_START + short)
    return paradigms


# Articles and the like, for a list that has only the masculine singular.
GRAMMAR_WORDS = """el:la,los,las un:una,unos,unas este:esta,estos,estas ese:esa,esos,esas
    aquel:aquella,aquellos,aquellas alguno:algún ninguno:ningún tercero:tercer haber:hay"""


def paradigms() -> Paradigms:
    all_paradigms = verbs() | nouns_and_adjectives()
    for base, forms in pairs(GRAMMAR_WORDS).items():
        all_paradigms["x", WORD_START + base] = anchored(
            {Slot("other", 0, form): form for form in forms.split(",")}
        )
    return all_paradigms
