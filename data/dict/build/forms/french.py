"""French verbs, nouns and adjectives. The lists are model-written."""

from .paradigm import WORD_START, Forms, Paradigms, Slot, anchored, persons

# The infinitive, the present, the stem of the future, the simple past's first person, the
# participle and, if it is not the present's, the subjunctive's stem. `-venir` is an ending.
VERBS = """
    -er       e es e ons ez ent                         er ai é
    -cer      ce ces ce çons cez cent                   cer çai cé
    -ger      ge ges ge geons gez gent                  ger geai gé
    -yer      ie ies ie yons yez ient                   ier yai yé
    -envoyer  envoie envoies envoie envoyons envoyez envoient  enverr envoyai envoyé
    -ir       is is it issons issez issent              ir is i
    -dre      ds ds d dons dez dent                     dr dis du
    -rompre   romps romps rompt rompons rompez rompent  rompr rompis rompu
    -indre    ins ins int ignons ignez ignent           indr ignis int
    -uire     uis uis uit uisons uisez uisent           uir uisis uit
    -aître    ais ais aît aissons aissez aissent        aîtr us u
    -cevoir   çois çois çoit cevons cevez çoivent       cevr çus çu
    -venir    viens viens vient venons venez viennent   viendr vins venu
    -tenir    tiens tiens tient tenons tenez tiennent   tiendr tins tenu
    -prendre  prends prends prend prenons prenez prennent  prendr pris pris
    -mettre   mets mets met mettons mettez mettent      mettr mis mis
    -battre   bats bats bat battons battez battent      battr battis battu
    -faire    fais fais fait faisons faites font        fer fis fait fass
    -dire     dis dis dit disons dites disent           dir dis dit
    -crire    cris cris crit crivons crivez crivent     crir crivis crit
    -lire     lis lis lit lisons lisez lisent           lir lus lu
    -rire     ris ris rit rions riez rient              rir ris ri
    -suivre   suis suis suit suivons suivez suivent     suivr suivis suivi
    -vivre    vis vis vit vivons vivez vivent           vivr vécus vécu
    -courir   cours cours court courons courez courent  courr courus couru
    -partir   pars pars part partons partez partent     partir partis parti
    -sortir   sors sors sort sortons sortez sortent     sortir sortis sorti
    -sentir   sens sens sent sentons sentez sentent     sentir sentis senti
    -mentir   mens mens ment mentons mentez mentent     mentir mentis menti
    -dormir   dors dors dort dormons dormez dorment     dormir dormis dormi
    -servir   sers sers sert servons servez servent     servir servis servi
    -vrir     vre vres vre vrons vrez vrent             vrir vris vert
    -ffrir    ffre ffres ffre ffrons ffrez ffrent       ffrir ffris ffert
    -cueillir cueille cueilles cueille cueillons cueillez cueillent  cueiller cueillis cueilli
    -quérir   quiers quiers quiert quérons quérez quièrent  querr quis quis
    -fuir     fuis fuis fuit fuyons fuyez fuient        fuir fuis fui
    -plaire   plais plais plaît plaisons plaisez plaisent  plair plus plu
    -clure    clus clus clut cluons cluez cluent        clur clus clu
    -vaincre  vaincs vaincs vainc vainquons vainquez vainquent  vaincr vainquis vaincu
    être      suis es est sommes êtes sont              ser fus été soi
    avoir     ai as a avons avez ont                    aur eus eu ai
    aller     vais vas va allons allez vont             ir allai allé aill
    pouvoir   peux peux peut pouvons pouvez peuvent     pourr pus pu puiss
    vouloir   veux veux veut voulons voulez veulent     voudr voulus voulu veuill
    savoir    sais sais sait savons savez savent        saur sus su sach
    devoir    dois dois doit devons devez doivent       devr dus dû
    valoir    vaux vaux vaut valons valez valent        vaudr valus valu vaill
    falloir   faut faut faut fallons fallez faillent    faudr fallus fallu
    pleuvoir  pleut pleut pleut pleuvons pleuvez pleuvent  pleuvr plus plu
    voir      vois vois voit voyons voyez voient        verr vis vu
    revoir    revois revois revoit revoyons revoyez revoient  reverr revis revu
    prévoir   prévois prévois prévoit prévoyons prévoyez prévoient  prévoir prévis prévu
    croire    crois crois croit croyons croyez croient  croir crus cru
    boire     bois bois boit buvons buvez boivent       boir bus bu
    mourir    meurs meurs meurt mourons mourez meurent  mourr mourus mort
    naître    nais nais naît naissons naissez naissent  naîtr naquis né
    taire     tais tais tait taisons taisez taisent     tair tus tu
    suffire   suffis suffis suffit suffisons suffisez suffisent  suffir suffis suffi
    coudre    couds couds coud cousons cousez cousent   coudr cousis cousu
    résoudre  résous résous résout résolvons résolvez résolvent  résoudr résolus résolu
    asseoir   assieds assieds assied asseyons asseyez asseyent  assiér assis assis
"""
# Verbs in -er whose stem changes before a silent ending.
SILENT_STEMS = """ever:èv ener:èn eser:ès emer:èm eter:èt eler:èl jeter:jett ppeler:ppell
    nouveler:nouvell érer:èr éder:èd éter:èt éler:èl écher:èch égler:ègl ébrer:èbr étrer:ètr
    égner:ègn éger:èg"""

PLURALS = ":s al:aux au:aux eu:eux ail:aux s:s x:x z:z ^œil:^yeux ^ciel:^cieux ^genou:^genoux"
FEMININES = """:e e:e er:ère f:ve eux:euse eur:euse teur:trice el:elle eil:eille en:enne on:onne
    et:ette eau:elle ^blanc:^blanche ^long:^longue ^doux:^douce ^faux:^fausse ^vieux:^vieille
    ^frais:^fraîche ^sec:^sèche ^gros:^grosse ^bas:^basse ^gentil:^gentille ^fou:^folle
    ^public:^publique ^complet:^complète ^secret:^secrète ^inquiet:^inquiète
    ^meilleur:^meilleure ieur:ieure"""
GRAMMAR_WORDS = """le:la,les,l' la:l' un:une,des de:d',du,des à:au,aux je:j' me:m' te:t' se:s' ne:n'
    que:qu' ce:c',cet,cette,ces mon:ma,mes ton:ta,tes son:sa,ses notre:nos votre:vos tout:tous
    jusque:jusqu' lorsque:lorsqu' puisque:puisqu' beau:bel vieux:vieil nouveau:nouvel
    être:sois,soit,soyons,soyez avoir:ait,ayant,ayons,ayez"""


def pairs(text: str) -> list[list[str]]:
    return [pair.split(":") for pair in text.split()]


def simple_past(first: str) -> str:
    if first.endswith("ai"):
        stem = first[:-2]
        before_e = stem.replace("ç", "c").removesuffix("e")
        return f"{first} {stem}as {stem}a {stem}âmes {stem}âtes {before_e}èrent"
    stem = first[:-1]
    return f"{first} {first} {stem}t - - {stem}rent"


def conjugated(present: list[str], future: str, past: str, participle: str, *rest: str) -> Forms:
    imperfect = "ét" if present[3] == "sommes" else present[3].removesuffix("ons")
    subjunctive = rest[0] if rest else present[5].removesuffix("ent")
    forms = {
        **persons("present", " ".join(present)),
        **persons("past", "ais ais ait ions iez aient", "imperfect", imperfect),
        **persons("future", "ai as a ons ez ont", stem=future),
        **persons("conditional", "ais ais ait ions iez aient", stem=future),
        **persons("past", simple_past(past)),
        **persons("subjunctive", "e es e ions iez ent", stem=subjunctive),
        Slot("gerund"): imperfect + "ant",
    }
    for end in ("", "e", "s", "es"):
        forms[Slot("participle", 0, end)] = participle + end
    return forms


def paradigms() -> Paradigms:
    found: Paradigms = {}
    for line in VERBS.strip().splitlines():
        name, *parts = line.split()
        forms = conjugated(parts[:6], *parts[6:])
        if name.startswith("-"):
            found["v", name[1:]] = forms
        else:
            found["v", WORD_START + name] = anchored(forms)
    for ending, stem in pairs(SILENT_STEMS):
        found["v", ending] = persons("present", "e es e - - ent", "silent", stem)
        found["v", ending] |= persons("future", "ai as a ons ez ont", "silent", stem + "er")
        found["v", ending] |= persons(
            "conditional", "ais ais ait ions iez aient", "silent", stem + "er"
        )

    for ending, plural in pairs(PLURALS):
        found["n", ending] = {Slot("plural"): plural}
    found["n", "ail"][Slot("plural", 0, "regular")] = "ails"
    for ending, feminine in pairs(FEMININES):
        found["a", ending] = {Slot("feminine"): feminine, Slot("feminine-plural"): feminine + "s"}
        found["a", ending][Slot("adverb")] = feminine + "ment"
    for base, others in pairs(GRAMMAR_WORDS):
        slots = {Slot("other", 0, form): form for form in others.split(",")}
        found["x", WORD_START + base] = anchored(slots)
    return found
