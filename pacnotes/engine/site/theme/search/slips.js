// The words that a misspelt one may stand for.

// Spellings that sound alike, as in a name that was only heard: Rademaker, Hefding, Koshi.
const SOUNDS = [
  [/ph/g, "f"],
  [/s?ch|sh|ck|[cq]/g, "k"],
  [/w/g, "v"],
  [/z/g, "s"],
  [/[aeiouy]+/g, "a"],
  [/(.)\1+/g, "$1"],
];
// In letters. A shorter word is a slip away from too many others, and a longer one is no word.
const [SHORTEST, LONGEST] = [4, 30];
// From this length on, a word may have two slips.
const LONG = 7;

const sound = (word) => SOUNDS.reduce((said, rule) => said.replace(...rule), word);

/** The likeliest of the known words: one slip away, or else alike in sound, or else two away. */
export function corrections(typed, known) {
  if (typed.length < SHORTEST || typed.length > LONGEST) return [];
  const all = lunr.TokenSet.fromArray(known.toSorted());
  const within = (slips) => all.intersect(lunr.TokenSet.fromFuzzyString(typed, slips)).toArray();
  const heard = sound(typed);
  const guesses = [
    () => within(1),
    () => (heard.length >= SHORTEST ? known.filter((each) => sound(each) === heard) : []),
    () => (typed.length >= LONG ? within(2).filter((each) => each[0] === typed[0]) : []),
  ];
  return guesses.reduce((found, guess) => (found.length ? found : guess()), []);
}
