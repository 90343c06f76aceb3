const unpackedStories = new Map();

async function storyOf(row) {
  if (!byId(`stories-${row.part}`)) return null;
  if (!unpackedStories.has(row.part)) unpackedStories.set(row.part, unpackData(`stories-${row.part}`));
  return (await unpackedStories.get(row.part)).find((story) => story.company_id === row.company_id);
}

function outsideLink(url, text) {
  if (!url) return element("span", {}, text);
  return element("a", { href: url, target: "_blank", rel: "noopener noreferrer" }, text);
}

function section(title, className, items, whenEmpty) {
  if (!items.length && !whenEmpty) return null;
  const body = items.length
    ? element("ul", { className }, items.map((item) => element("li", {}, item)))
    : element("p", { className: "muted" }, whenEmpty);
  return element("section", {}, element("h3", {}, title), body);
}

function outlook(row) {
  if (row.rank === null) return null;
  const figure = (value, label) => element("div", {}, element("b", {}, value), label);
  const horizons = [[row.probability, 12], [row.probability_6m, 6], [row.probability_3m, 3]];
  const chances = row.probability === null
    ? [figure(row.tier, "tier")]
    : horizons.map(([share, months]) => figure(percent(share), `in ${months} months`));
  return element("div", { className: "figures" }, chances, figure(`#${count(row.rank)}`, `of ${count(settings.scored)}`));
}

function reasons(story) {
  const strongest = Math.max(...story.reasons.map(({ weight }) => weight)) || 1;
  const side = (direction) => story.reasons
    .filter((reason) => reason.direction === direction)
    .map(({ reason, weight }) => [bar(weight / strongest, `bar ${direction}`), element("span", {}, reason)]);
  return [section("For", "reasons", side("for")), section("Against", "reasons", side("against"))];
}

function timelineEntry({ day, kind, text, links }) {
  const sources = links.map(({ source, url }) => outsideLink(url, source));
  const what = element("div", { className: kind }, text, element("small", { className: "sources" }, sources));
  return [element("time", {}, day), what];
}

function storySections(story, rowsById) {
  const similar = story.similar.map((other) => {
    const row = rowsById.get(other.company_id);
    if (!row) return other.name;
    const about = row.description ?? [row.sector, row.stage, row.place].filter(Boolean).join(" · ");
    return [companyLink(row), element("small", {}, about)];
  });
  const freshness = story.freshness.map(({ source, state }) => [element("span", {}, source), element("small", {}, state)]);
  return [
    ...reasons(story),
    section("Timeline", "timeline", story.timeline.map(timelineEntry), "No round or signal is known."),
    section("Current investors", "tags", story.investors, "None is known."),
    section("Likely next investors", "tags", story.next_investors),
    section("Similar companies", "similar", similar),
    section("How fresh its sources are", "freshness", freshness, "No source has been read for it."),
  ];
}

async function storyView(row, rowsById) {
  const story = await storyOf(row);
  const leftOut = ["Its story did not fit in this file. Run ", element("code", {}, `fundcast explain ${row.company_id}`)];
  const profile = [row.sector, row.stage, row.place].filter(Boolean).map((text) => element("span", {}, text));
  return element("article", {},
    element("h2", { id: "story-title" }, row.name, row.flag && element("span", { className: "tag flag" }, row.flag)),
    element("p", { className: "profile muted" }, profile, row.domain && outsideLink(`https://${row.domain}`, row.domain)),
    row.description && element("p", {}, row.description),
    outlook(row),
    row.note && element("p", { className: "warning" }, row.note),
    story ? storySections(story, rowsById) : element("p", { className: "muted" }, leftOut),
    row.model && element("p", { className: "muted model" }, `Scored by ${settings.models[row.model]}.`),
  );
}
