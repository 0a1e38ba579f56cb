// Loads the index and answers queries, away from the page so that typing stays smooth.
// It is no module, because lunr is not one.

const SHOWN = 40;

async function load() {
  const parts = Promise.all([
    fetch("../../../search/search_index.json", { cache: "no-cache" }).then((reply) => reply.json()),
    import("./ranking.js"),
    import("./excerpts.js"),
    import("./words.js"),
  ]);
  importScripts("lunr.js");
  const [{ docs }, { Ranking }, { excerpt }, { words }] = await parts;
  const ranking = new Ranking(docs);

  return (query) => {
    const { entries, stems, renamed, isPartial } = ranking.find(query);
    const wantedIn = (word) => ranking.vocabulary.stemsOf(word).filter((stem) => stems.has(stem));
    const results = entries.slice(0, SHOWN).map((entry) => {
      const all = words([entry.title, entry.terms, entry.text].join(" "));
      const found = all.filter((word) => wantedIn(word).length);
      const marks = [...new Set(found.map((word) => word.toLowerCase()))];
      return { ...entry, marks, text: excerpt(entry.text, wantedIn) };
    });
    return { query, results, total: entries.length, renamed, isPartial };
  };
}

const answer = load();
answer.catch(reportError);
onmessage = ({ data }) => answer.then((to) => postMessage(to(data))).catch(reportError);
