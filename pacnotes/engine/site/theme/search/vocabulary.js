// The stems of the site's words, and the stems that a reader's words may mean.

import { corrections } from "./slips.js";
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
  // The spellings that the teaching uses, and not only its code and its hints.
  #taught = new Set();
  #byInitials = new Map();

  /** The stems of a text of the site, which become known. */
  learn(text) {
    const stems = words(text).flatMap((word) => this.stemsOf(word));
    stems.forEach((each, place) => this.#pairs.add(`${stems[place - 1]} ${each}`));
    return stems;
  }

  /** Marks the words of a text as the course's own, which are never taken for abbreviations. */
  teach(text) {
    for (const word of new Set(words(text))) {
      for (const each of this.#keptOf(word)) this.#taught.add(each);
    }
  }

  /** Lets the initials of a phrase stand for it, unless an earlier phrase has them. */
  abbreviate(phrase) {
    const kept = words(phrase).flatMap((word) => this.#keptOf(word));
    const initials = kept.map((each) => each[0]).join("");
    if (kept.length > 1 && !this.#byInitials.has(initials)) {
      this.#byInitials.set(initials, kept.map(stem));
    }
  }

  stemsOf(word) {
    return this.#read(word).stems;
  }

  #keptOf(word) {
    return this.#read(word).kept;
  }

  #read(word) {
    if (!this.#byWord.has(word)) {
      const kept = spellings(word).filter((each) => !FILLERS.has(each));
      for (const each of kept) {
        this.#spellings.add(each);
        this.#stems.add(stem(each));
      }
      this.#byWord.set(word, { kept, stems: kept.map(stem) });
    }
    return this.#byWord.get(word);
  }

  /** For each word of the query that matters, the stems that would answer it. */
  interpret(query) {
    // "\hat R" is said "R hat", and the other commands of TeX that name no symbol say nothing.
    const said = query
      .replace(/\\(?:wide)?(hat|bar|tilde)\W*(\w+)/g, "$2 $1")
      .replace(/\\(math\w+|operatorname|text|frac|left|right)\b/g, " ");
    const capitals = (said.match(/\b[A-Z]{2,}(?=s?\b)/g) ?? []).flatMap(spellings);
    const typed = this.#joined(words(said).flatMap(spellings)).filter((each) => !FILLERS.has(each));
    return typed.flatMap(
      (each, place) => this.#expanded(each, capitals) ?? this.#readings(each, typed[place - 1]),
    );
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

  /** "MDL" is a phrase's initials. In small letters, it must not be the start of a word. */
  #expanded(spelling, capitals) {
    const initials = [spelling, spelling.replace(/s$/, "")].find((it) => this.#byInitials.has(it));
    if (!initials || this.#taught.has(spelling) || this.#taught.has(initials)) return undefined;
    if (!capitals.includes(initials) && startingWith(spelling, this.#taught).length) return undefined;
    return this.#byInitials.get(initials).map((each) => [each]);
  }

  /** A word may be cut short, inflected, two words run together, or mistyped. */
  #readings(spelling, before = "") {
    if (/\d/.test(spelling)) return [[stem(spelling)]];
    const follows = (each) => this.#pairs.has(`${stem(before)} ${stem(each)}`);
    const known = (found) => [...new Set(found.map(stem))].filter((each) => this.#stems.has(each));
    if (this.#spellings.has(spelling)) {
      // "dim" is a word of the code, and "comp" after "sample" would be cut short in any case.
      const longer = spelling.length > 2 ? startingWith(spelling, this.#taught) : [];
      const isOwn = this.#taught.has(spelling);
      const meant = isOwn ? longer.filter((each) => follows(each) && !follows(spelling)) : longer;
      return [known([spelling, ...meant])];
    }
    const longer = startingWith(spelling, this.#spellings);
    if (longer.length || this.#knows(spelling)) return [known([spelling, ...longer])];
    for (const first of [...this.#spellings].filter((each) => spelling.startsWith(each))) {
      const pair = [stem(first), stem(spelling.slice(first.length))];
      if (this.#pairs.has(pair.join(" "))) return pair.map((each) => [each]);
    }
    const taught = corrections(spelling, [...this.#taught]);
    return [known(taught.length ? taught : corrections(spelling, [...this.#spellings]))];
  }
}

function startingWith(start, all) {
  return [...all].filter((each) => each.startsWith(start));
}
