const PAGE = 20;
const WORD = /([\p{L}\p{M}\p{N}]+)/u;
const byId = (id) => document.getElementById(id);

// Strings become text nodes, so the corpus is never read as markup.
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const bytes = Uint8Array.from(atob(byId("data").textContent), (letter) => letter.charCodeAt(0));
const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
const corpora = await new Response(unpacked).json();
let corpus, order, page;

function marked(text, reference) {
  const wanted = new Set(reference.toLowerCase().split(WORD));
  const isShared = (part, index) => index % 2 && wanted.has(part.toLowerCase());
  return text.split(WORD).map((part, index) => (isShared(part, index) ? element("mark", {}, part) : part));
}

function article(index) {
  const reference = corpus.references[index];
  const box = (title, text) =>
    element("section", {}, element("h3", {}, title), element("p", { lang: corpus.language }, ...text));
  const summaries = corpus.systems
    .filter((system) => system.chosen)
    .map(({ name, scores, texts }) =>
      index < texts.length
        ? box(`${name} · ${scores[index].toFixed(3)}`, marked(texts[index], reference))
        : box(name, ["Not run on this article."]),
    );
  return element(
    "article", {},
    element("h2", {}, corpus.ids[index]),
    element("details", {}, element("summary", {}, "The document"), element("p", {}, corpus.documents[index])),
    element("div", { className: "texts" }, box("Reference", [reference]), ...summaries),
  );
}

function show(wanted) {
  page = wanted;
  const shown = order.slice(page * PAGE, (page + 1) * PAGE);
  byId("articles").replaceChildren(...shown.map(article));
  const range = shown.length ? `${page * PAGE + 1}–${page * PAGE + shown.length} of ` : "";
  byId("count").textContent = `${range}${order.length.toLocaleString("en")} articles`;
  byId("previous").disabled = page === 0;
  byId("next").disabled = (page + 1) * PAGE >= order.length;
}

function arrange() {
  const query = byId("search").value.normalize().toLowerCase();
  const chosen = corpus.systems.filter((system) => system.chosen);
  const columns = [corpus.ids, corpus.references, corpus.documents, ...chosen.map((system) => system.texts)];
  order = [...corpus.ids.keys()].filter((index) => !query || columns.some((texts) => texts[index]?.toLowerCase().includes(query)));
  const [first, second] = ["sort", "minus"].map((id) => corpus.systems[byId(id).value]);
  byId("minus").disabled = !first;
  if (first) {
    const key = (index) => first.scores[index] - (second ? second.scores[index] : 0);
    order = order.filter((index) => !Number.isNaN(key(index))).sort((a, b) => key(b) - key(a));
  }
  if (byId("ascending").checked) order.reverse();
  show(0);
}

function openCorpus() {
  corpus = corpora[byId("corpus").value];
  const boxes = corpus.systems.map((system) => {
    const onchange = ({ target }) => ((system.chosen = target.checked), arrange());
    system.box = element("input", { type: "checkbox", checked: system.chosen, onchange });
    return element("label", { title: system.about }, system.box, ` ${system.name}`);
  });
  byId("systems").replaceChildren(element("legend", {}, "Systems, best first"), ...boxes);
  for (const [id, none] of [["sort", "the corpus's order"], ["minus", "nothing"]]) {
    const options = corpus.systems.map((system, index) => new Option(system.name, index));
    byId(id).replaceChildren(new Option(none, "none"), ...options);
    byId(id).onchange = () => {
      const system = corpus.systems[byId(id).value];
      if (system) system.chosen = system.box.checked = true;
      arrange();
    };
  }
  arrange();
}

byId("corpus").append(...corpora.map(({ name }, index) => new Option(name, index)));
byId("corpus").parentElement.hidden = corpora.length < 2;
byId("corpus").onchange = openCorpus;
byId("search").oninput = byId("ascending").onchange = arrange;
byId("previous").onclick = () => show(page - 1);
byId("next").onclick = () => show(page + 1);
openCorpus();
