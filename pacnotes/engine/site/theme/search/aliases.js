// Puts the course's name for a thing in place of the name that other books give it.

export class Aliases {
  #names;

  /** `aliases` are pairs of another name and ours. `own` are the stems of the course's phrases. */
  constructor(aliases, own, stemsOf) {
    const others = aliases
      .map(([other, ours]) => ({ stems: stemsOf(other), other, ours, meaning: stemsOf(ours) }))
      .filter(({ meaning }) => meaning.length);
    // The longest name wins, so that "risk" is left alone in "structural risk minimisation".
    this.#names = [...own.map((stems) => ({ stems })), ...others]
      .filter(({ stems }) => stems.length)
      .sort((a, b) => b.stems.length - a.stems.length);
  }

  /** The query's words in the course's language, and each name that was replaced. */
  translate(typed) {
    const wanted = [];
    const renamed = [];
    for (let place = 0; place < typed.length; ) {
      const rest = typed.slice(place);
      const name = this.#names.find(({ stems }) => opens(rest, stems));
      const length = name?.stems.length ?? 1;
      wanted.push(...(name?.meaning?.map((stem) => [stem]) ?? rest.slice(0, length)));
      if (name?.meaning) renamed.push({ other: name.other, ours: name.ours });
      place += length;
    }
    return { wanted, renamed };
  }
}

/** An unfinished word that could be many is no name on its own. */
function opens(typed, stems) {
  if (stems.length === 1 && typed[0].length > 1) return false;
  return stems.every((stem, place) => typed[place]?.includes(stem));
}
