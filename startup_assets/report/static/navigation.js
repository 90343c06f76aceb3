const rows = await unpackData("rows");
const rowsById = new Map(rows.map((row) => [row.company_id, row]));
const shownRows = rows.length ? await startRanking(rows) : () => [];
const dialog = byId("story");
const views = [...document.querySelectorAll("main > section")];
let view = views[0];

const addressedRow = () => rowsById.get(new URLSearchParams(location.hash.slice(1)).get("company"));

// The address names a view or a company, so that bookmarks and the back button work.
async function followAddress() {
  const row = addressedRow();
  if (row) {
    const article = await storyView(row, rowsById);
    if (row !== addressedRow()) return;
    byId("story-body").replaceChildren(article);
    if (!dialog.open) dialog.showModal();
    dialog.scrollTop = 0;
    dialog.focus();
    return;
  }
  dialog.close();
  const wanted = views.find((each) => `#${each.dataset.view}` === location.hash) ?? views[0];
  if (wanted !== view) scrollTo(0, 0);
  view = wanted;
  for (const each of views) each.hidden = each !== view;
  for (const tab of document.querySelectorAll("header nav a")) {
    tab.ariaCurrent = tab.hash === `#${view.dataset.view}` ? "page" : null;
  }
  await drawCharts(view);
}

function stepThroughStories(step) {
  const listed = view === views[0] ? shownRows() : [...view.querySelectorAll("a.company")].map(rowOfLink);
  const order = [...new Set(listed)];
  const next = order[order.indexOf(addressedRow()) + step];
  if (next) location.replace(companyLink(next).href);
}

const rowOfLink = (link) => rowsById.get(new URLSearchParams(link.hash.slice(1)).get("company"));

function stepThroughLinks(step) {
  const links = [...view.querySelectorAll("input[type=search], a.company")];
  const at = links.indexOf(document.activeElement);
  links[at + step]?.focus();
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches("select")) return;
  const typing = event.target.matches("input");
  const arrows = dialog.open ? { ArrowRight: 1, ArrowLeft: -1 } : { ArrowDown: 1, ArrowUp: -1 };
  const onList = dialog.open || typing || event.target.matches("a.company");
  const step = (onList && arrows[event.key]) || (!typing && { j: 1, k: -1 }[event.key]);
  if (step) {
    (dialog.open ? stepThroughStories : stepThroughLinks)(step);
  } else if (event.key === "/" && !typing && !dialog.open && rows.length) {
    history.pushState(null, "", "#ranking");
    followAddress();
    byId("filters").elements.search.select();
  } else {
    return;
  }
  event.preventDefault();
}

function closeStory() {
  history.replaceState(null, "", `#${view.dataset.view}`);
  dialog.close();
}

dialog.addEventListener("cancel", closeStory);
dialog.addEventListener("click", ({ target }) => target === dialog && closeStory());
byId("close").addEventListener("click", closeStory);
byId("previous").addEventListener("click", () => stepThroughStories(-1));
byId("next").addEventListener("click", () => stepThroughStories(1));
addEventListener("keydown", onKey);
addEventListener("hashchange", followAddress);
await followAddress();
document.body.dataset.ready = "";
