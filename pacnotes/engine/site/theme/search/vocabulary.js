// The stems of the site's words, and the stems that a reader's words may mean.

import { spellings, words } from "./words.js";

// Far fewer than lunr's, which would drop "least", "most" and "no".
const FILLERS = new Set(
  "a an and are by do does for how i in is it of on the to what when which why with".split(" "),
);

const stem = (spelling) => lunr.stemmer(new lunr.Token(spelling)).toString();

export class Vocabulary {
  #byWord = new Map();
  #spellings = new Set();
  #stems = new Set();
  #pairs = new Set();

  /** The stems of a text of the site, which become known. */
  learn(text) {
    const stems = words(text).flatMap((word) => this.stemsOf(word));
    stems.forEach((each, place) => this.#pairs.add(`${stems[place - 1]} ${each}`));
    return stems;
  }

  stemsOf(word) {
    if (!this.#byWord.has(word)) {
      const kept = spellings(word).filter((each) => !FILLERS.has(each));
      for (const each of kept) {
        this.#spellings.add(each);
        this.#stems.add(stem(each));
      }
      this.#byWord.set(word, kept.map(stem));
    }
    return this.#byWord.get(word);
  }

  /** For each word of the query that matters, the stems that would answer it. */
  interpret(query) {
    // "\hat R" is said "R hat", and the other commands of TeX that name no symbol say nothing.
    const said = query
      .replace(/\\(?:wide)?(hat|bar|tilde)\W*(\w+)/g, "$2 $1")
      .replace(/\\(math\w+|operatorname|text|frac|left|right)\b/g, " ");
    return this.#joined(words(said).flatMap(spellings))
      .filter((each) => !FILLERS.has(each))
      .flatMap((each) => this.#readings(each));
  }

  #knows(spelling) {
    return this.#stems.has(stem(spelling));
  }

  /** "over fitting" is "overfitting", if the site writes only that. */
  #joined(typed) {
    const joined = [];
    for (const word of typed) {
      const last = joined.at(-1);
      const isOne =
        /^\D{3,} \D{3,}$/.test(`${last ?? ""} ${word}`) &&
        this.#knows(last + word) &&
        !this.#pairs.has(`${stem(last)} ${stem(word)}`);
      joined.push(isOne ? joined.pop() + word : word);
    }
    return joined;
  }

  /** An unknown word may be unfinished, inflected, two words run together, or mistyped. */
  #readings(spelling) {
    if (this.#spellings.has(spelling) || /\d/.test(spelling)) return [[stem(spelling)]];
    const known = [...this.#spellings];
    const stems = (found) => [...new Set(found.map(stem))];
    const longer = known.filter((each) => each.startsWith(spelling));
    if (longer.length || this.#knows(spelling)) return [stems([spelling, ...longer])];
    for (const first of known.filter((each) => spelling.startsWith(each))) {
      const pair = [stem(first), stem(spelling.slice(first.length))];
      if (this.#pairs.has(pair.join(" "))) return pair.map((each) => [each]);
    }
    if (spelling.length < 5 || spelling.length > 30) return [[]];
    const near = lunr.TokenSet.fromFuzzyString(spelling, 1);
    return [stems(lunr.TokenSet.fromArray(known.sort()).intersect(near).toArray())];
  }
}
