// Orders the passages for a query. lunr scores the words, and what a passage is does the rest.

import { Aliases } from "./aliases.js";
import { Vocabulary } from "./vocabulary.js";
import { spellings, words } from "./words.js";

const FIELDS = { heading: 3, terms: 3, text: 1, page: 0.3 };
// What a score is multiplied by, at most, when the query is a passage's term, title or phrase.
const TERM = 30;
const TITLE = 5;
const PHRASE = 2;
// A lighter passage, such as a hint or a glossary's entry, only repeats what is taught elsewhere.
const TEACHING = 0.5;
// How many passages may come before the API entry for a word that is also a topic: "threshold".
const BEFORE_NAME = 5;
// These share their numbers, and a reader may remember the number but not the kind.
const KINDS = "theorem lemma proposition corollary definition algorithm remark example false claim";
// These come before any score. Definitions come in the order of the course.
const [LABELLED, DEFINED, DEFINED_BY_STEM, SCORED] = [0, 1, 2, 3];

const spelled = (text) => words(text).flatMap(spellings).join(" ");
// A headword may end in a gloss, as in "weight (of a feature)".
const headwords = (entry) => (entry.terms ?? []).map((term) => term.replace(/ \(.*/, ""));

export class Ranking {
  vocabulary = new Vocabulary();
  #passages;
  #index;
  #asking;
  #kinds;
  #anyKind;
  #aliases;

  constructor(entries) {
    const stems = (text = "") => this.vocabulary.learn(text);
    // Words that ask for a definition, which seldom has them.
    this.#asking = stems("define definition");
    this.#kinds = stems(KINDS);
    this.#anyKind = [...this.#kinds, ...stems("statement result")];
    this.#passages = entries.map((entry) => ({
      entry,
      label: stems(entry.label),
      title: stems(entry.title),
      terms: headwords(entry).map(stems),
      text: stems(entry.text),
    }));
    this.#learnNames(entries);
    const builder = new lunr.Builder();
    for (const [name, boost] of Object.entries(FIELDS)) builder.field(name, { boost });
    this.#passages.forEach(({ entry, label, title, text }, id) =>
      builder.add({
        id,
        heading: [...label, ...title, ...stems(entry.name)],
        terms: entry.terms ? [...stems(entry.terms.join(" ")), ...this.#asking] : [],
        text,
        page: stems(`${entry.page} ${entry.location.split("/")[0]}`),
      }),
    );
    this.#index = builder.build();
  }

  #learnNames(entries) {
    const { vocabulary } = this;
    const teaching = entries.filter(({ weight }) => weight >= TEACHING);
    const aliases = entries.flatMap((entry) => Object.entries(entry.aliases ?? {}));
    const terms = teaching.flatMap(headwords);
    const titles = teaching.filter(({ label }) => label).map(({ title }) => title);
    const texts = teaching.flatMap(({ label, title, text }) => [label, title, text]);
    vocabulary.teach([...texts, ...terms, ...aliases.flat()].join(" "));
    for (const phrase of [...terms, ...titles]) vocabulary.abbreviate(phrase);
    const stems = (text) => vocabulary.learn(text);
    this.#aliases = new Aliases(aliases, [...terms, ...titles].map(stems), stems);
  }

  /** The entries that have the most of the query's words, best first. */
  find(query) {
    const typed = this.#ofAnyKind(this.vocabulary.interpret(query));
    const { wanted, renamed } = this.#aliases.translate(typed);
    const { ranked, isPartial } = this.#ranked(wanted, renamed[0]?.ours ?? query);
    // What has the reader's own words comes after what they mean.
    const literal = renamed.length ? this.#ranked(typed, query) : { isPartial: true };
    const all = literal.isPartial ? ranked : [...(isPartial ? [] : ranked), ...literal.ranked];
    // A section and its code share an address.
    const seen = new Set();
    const entries = withNamesRaised(all, query)
      .map((each) => each.entry)
      .filter(({ location }) => !seen.has(location) && seen.add(location));
    const stems = new Set([...wanted, ...typed].flat());
    return { entries, stems, renamed, isPartial: isPartial && literal.isPartial };
  }

  /** "Theorem 13.2" is statement 13.2, and so is a bare "13.2". */
  #ofAnyKind(typed) {
    const isNumber = ([stem = ""] = []) => /^\w+\.\d+$/.test(stem);
    if (typed.length === 1 && isNumber(typed[0])) return [this.#kinds, ...typed];
    const isKind = (stems) => stems.some((stem) => this.#anyKind.includes(stem));
    return typed.map((each, at) => (isKind(each) && isNumber(typed[at + 1]) ? this.#kinds : each));
  }

  #ranked(wanted, query) {
    const stems = new Set(wanted.flat());
    const matches = stems.size ? this.#index.query((lookup) => lookup.term([...stems])) : [];
    const covered = ({ matchData }) =>
      wanted.filter((each) => each.some((stem) => stem in matchData.metadata)).length;
    const most = Math.max(0, ...matches.map(covered));
    const ranked = matches
      .filter((match) => covered(match) === most)
      .map((match) => this.#judged(match, wanted, query))
      .sort((a, b) => a.tier - b.tier || b.score - a.score);
    return { ranked, isPartial: most < wanted.length };
  }

  #judged({ ref, score }, wanted, query) {
    const { entry, label, title, terms, text } = this.#passages[ref];
    const subject = wanted.filter(([stem]) => !this.#asking.includes(stem));
    const asTerm = Math.max(0, ...terms.map((term) => likeness(subject, term)));
    const asTitle = Math.max(likeness(wanted, title), likeness(wanted, label));
    const teaches = entry.weight >= TEACHING;
    const judged = { entry, isTopic: teaches && asTerm + asTitle > 0 };
    if (teaches && asTerm === 1) {
      const isExact = headwords(entry).map(spelled).includes(spelled(query));
      return { ...judged, tier: isExact ? DEFINED : DEFINED_BY_STEM, score: -ref };
    }
    const isLabel = /\d/.test(label.at(-1) ?? "") && likeness(wanted, label) === 1;
    const asPhrase = hasPhrase(text, wanted) || hasPhrase(title, wanted) ? PHRASE : 1;
    const factor = entry.weight * (1 + TERM * asTerm) * (1 + TITLE * asTitle) * asPhrase;
    return { ...judged, tier: isLabel ? LABELLED : SCORED, score: score * factor };
  }
}

/** The API weighs little, yet a name has to find its entry. */
function withNamesRaised(ranked, query) {
  const name = `.${query.replace(/\(.*/, "").trim()}`;
  const named = ranked.filter(({ entry }) => entry.name && `.${entry.name}`.endsWith(name));
  const others = ranked.filter((each) => !named.includes(each));
  const isCode = /[._(]|[a-z][A-Z]/.test(query);
  const place = isCode || !others.some((each) => each.isTopic) ? 0 : BEFORE_NAME;
  return others.toSpliced(place, 0, ...named);
}

/** 1 for the same words in any order, and falling fast as either has others. */
function likeness(wanted, stems) {
  const found = wanted.filter((each) => each.some((stem) => stems.includes(stem))).length;
  const used = stems.filter((stem) => wanted.some((each) => each.includes(stem))).length;
  return found && ((found / wanted.length) ** 2 * (used / stems.length)) ** 3;
}

function hasPhrase(stems, wanted) {
  return stems.some((_, start) => wanted.every((each, step) => each.includes(stems[start + step])));
}
