// What counts as a word, and the one spelling under which each is indexed and looked up.

// In the order of Unicode, from α.
const GREEK = `alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho
  sigma sigma tau upsilon phi chi psi omega`.split(/\s+/);
const SIGNS = { "∑": "sum", "∏": "product", "∫": "integral", "√": "sqrt", "∞": "infinity" };
const ACCENTS = { "\u0302": "hat", "\u0304": "bar", "\u0303": "tilde" };
const SHORT_FORMS = new Map(
  Object.entries({
    alg: "algorithm",
    ch: "lecture",
    chapter: "lecture",
    cor: "corollary",
    def: "definition",
    defn: "definition",
    eps: "epsilon",
    ex: "exercise",
    fig: "figure",
    infty: "infinity",
    lec: "lecture",
    lem: "lemma",
    prop: "proposition",
    tab: "table",
    thm: "theorem",
  }),
);
// The text and the query are both respelled, so a rule may make a word that nobody writes.
const SPELLINGS = [
  [/([iy])z/g, "$1s"], // realizable, analyze
  [/(?<=..)our/, "or"], // colour, but not four
  [/(?<=...)ll(?!y)/, "l"], // labelling, fulfill
  [/(?<=..[bt])r(?:e(s?)$|(?=ed$|ing$))/, "er$1"], // centre, centred, fibres
  [/^(def|lic|off|pret)ense/, "$1ence"],
  [/^practis/, "practic"],
  [/ogue(s?)$/, "og$1"],
  [/^programme(s?)$/, "program$1"],
  [/dgement/, "dgment"],
  [/^grey/, "gray"],
  [/^artefact/, "artifact"],
  [/^sceptic/, "skeptic"],
  [/^maths$/, "math"],
  [/^(learn|spel)t$/, "$1ed"],
];

export const WORD = new RegExp(
  [
    String.raw`(?:[a-z]\.){2,}(?!\d)`, // i.i.d.
    String.raw`(?:[a-z]\.)?\d+(?:\.\d+|,\d{3})*`, // 6.2, A.1, 2,120
    String.raw`\p{Script=Greek}\p{M}*`, // εm is a product
    String.raw`(?:[^\P{L}\p{Script=Greek}]\p{M}*)+(?:['’]s\b)?`,
    `[${Object.keys(SIGNS).join("")}]`,
  ].join("|"),
  "giu",
);

export function words(text) {
  return text.match(WORD) ?? [];
}

/** The word's spellings in the index. R̂ is "r" and "hat", and HalfPlane "half" and "plane". */
export function spellings(word) {
  return word.split(/(?<=[a-z]{3})(?=[A-Z][a-z]{3})/).flatMap(spellingsOfPart);
}

function spellingsOfPart(word) {
  const decomposed = word.normalize("NFKD").toLowerCase();
  const bare = decomposed.replace(/\p{M}|['’]s$|,|\.(?!\d)/gu, "");
  const accent = bare.length === 1 && ACCENTS[decomposed[1]];
  return [respelled(named(bare)), ...(accent ? [accent] : [])];
}

function named(word) {
  const place = word.charCodeAt(0) - "α".charCodeAt(0);
  if (word.length === 1) return GREEK[place] ?? SIGNS[word] ?? word;
  const letter = word.replace(/^var/, "");
  return GREEK.includes(letter) ? letter : (SHORT_FORMS.get(word) ?? word);
}

function respelled(word) {
  return SPELLINGS.reduce((spelling, rule) => spelling.replace(...rule), word);
}
