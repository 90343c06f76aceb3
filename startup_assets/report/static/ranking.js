const DOWNLOADED = [
  "rank", "name", "probability", "probability_6m", "probability_3m", "tier", "rank_week_ago", "sector", "stage", "country",
  "last_round_on", "last_amount_usd", "top_reason", "note", "status", "model", "domain", "company_id",
];

const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

function nameCell(row) {
  const flag = row.flag && element("span", { className: "tag flag" }, row.flag);
  return element("div", {}, companyLink(row), flag, element("small", {}, row.top_reason ?? row.note));
}

function lastRoundCell(row) {
  const headline = [row.stage, row.last_amount].filter(Boolean).join(" · ");
  return element("div", {}, headline || "–", element("small", {}, row.last_round_on));
}

function chanceCell(row) {
  if (row.probability === null) return element("span", { className: "muted" }, row.tier ?? "Not scored");
  return element("div", { className: "chance" }, bar(row.probability), element("b", {}, percent(row.probability)));
}

function moveCell({ week_change: change }) {
  if (!change) return "";
  const [className, arrow] = change > 0 ? ["up", "▲"] : ["down", "▼"];
  return element("span", { className }, `${arrow} ${count(Math.abs(change))}${settings.has_probabilities ? " pt" : ""}`);
}

function rankingColumns() {
  const column = (title, className, type, sortKey, cell, orderSequence = ["desc", "asc"]) => ({
    title, className, type, orderSequence,
    data: null,
    searchable: false, // the form's filter does it, without an index of every cell
    render: { display: (row) => element("div", {}, cell(row)), _: sortKey },
  });
  const upwards = ["asc", "desc"];
  const place = (row) => row.rank ?? Number.MAX_SAFE_INTEGER;
  const words = (title, key) => column(title, "wide-only", "string", (row) => row[key] ?? "", (row) => row[key] ?? "–", upwards);
  const sooner = (title, key) => column(title, "number wide-only", "num", (row) => row[key] ?? -1, (row) => percent(row[key]));
  return [
    column("Rank", "number rank", "num", place, (row) => (row.rank ? count(row.rank) : "–"), upwards),
    column("Company", "name", "string", (row) => row.name, nameCell, upwards),
    words("Sector", "sector"),
    words("Country", "country"),
    column("Last round", "last-round wide-only", "string", (row) => row.last_round_on ?? "0", lastRoundCell),
    ...(settings.has_probabilities ? [sooner("3 months", "probability_3m"), sooner("6 months", "probability_6m")] : []),
    column(settings.has_probabilities ? "12 months" : "Tier", "outlook", "num", (row) => -place(row), chanceCell),
    column("Week", "number wide-only", "num", (row) => row.week_change ?? 0, moveCell),
  ];
}

function fillChoices(select, rows) {
  const counts = new Map();
  for (const { [select.name]: value } of rows) if (value) counts.set(value, (counts.get(value) ?? 0) + 1);
  const values = select.name === "tier" ? [...counts.keys()] : [...counts.keys()].sort((a, b) => a.localeCompare(b));
  select.append(...values.map((value) => new Option(`${value} (${count(counts.get(value))})`, value)));
}

function filterOf(form) {
  const { search, chance, ...choices } = Object.fromEntries(new FormData(form));
  const wanted = folded(search).split(/\s+/);
  const chosen = Object.entries(choices).filter(([, value]) => value);
  return (row) =>
    chosen.every(([key, value]) => row[key] === value) &&
    (!chance || (chance === "unscored" ? row.rank === null : row.probability >= Number(chance))) &&
    wanted.every((word) => row.searched.includes(word));
}

function csvCell(value) {
  if (typeof value !== "string") return value ?? "";
  // A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first.
  return `"${value.replace(/^(\s*[=+\-@]|[\t\r])/, "'$1").replaceAll('"', '""')}"`;
}

function download(rows) {
  const lines = [DOWNLOADED, ...rows.map((row) => DOWNLOADED.map((key) => csvCell(row[key])))];
  // The byte order mark tells Excel that this is UTF-8.
  const file = new Blob(["\ufeff", lines.map((cells) => `${cells.join(",")}\r\n`).join("")], { type: "text/csv" });
  element("a", { href: URL.createObjectURL(file), download: settings.download_name }).click();
}

// Returns a function that gives the rows as they are filtered and sorted at that moment.
async function startRanking(rows) {
  const { jQuery } = await import(await unpackScript("datatables"));
  const form = byId("filters");
  for (const row of rows) {
    row.searched = folded([row.name, row.domain, row.description, row.sector, row.place].join(" "));
  }
  for (const select of form.querySelectorAll("select[data-choices]")) fillChoices(select, rows);

  const table = jQuery(byId("companies")).DataTable({
    data: rows,
    columns: rankingColumns(),
    order: [[0, "asc"]],
    pageLength: 50,
    autoWidth: false,
    layout: { topStart: null, topEnd: null, bottomStart: "info", bottomEnd: { paging: { firstLast: false, buttons: 5 } } },
    language: {
      info: "_START_ to _END_ of _TOTAL_",
      infoEmpty: "",
      infoFiltered: "",
      zeroRecords: "No company matches. Clear a filter to see more.",
    },
  });
  const shownRows = () => table.rows({ search: "applied", order: "current" }).data().toArray();

  function applyFilters() {
    const keeps = filterOf(form);
    table.search.fixed("form", (text, row) => keeps(row)).draw();
    const shown = table.page.info().recordsDisplay;
    byId("shown").textContent = shown === rows.length ? `All ${count(shown)}` : `${count(shown)} of ${count(rows.length)}`;
    byId("clear").hidden = ![...new FormData(form).values()].some(Boolean);
  }
  form.addEventListener("input", applyFilters);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    byId("companies").querySelector("a.company")?.click();
  });
  byId("clear").addEventListener("click", () => {
    form.reset();
    form.elements.search.focus();
    applyFilters();
  });
  byId("download").addEventListener("click", () => download(shownRows()));
  byId("companies").addEventListener("click", ({ target }) => {
    if (!target.closest("a") && getSelection().isCollapsed) target.closest("tbody tr")?.querySelector("a")?.click();
  });
  table.on("page", () => form.scrollIntoView());
  applyFilters();
  return shownRows;
}
