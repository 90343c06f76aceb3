let plotlyLoaded;

async function loadPlotly() {
  const src = await unpackScript("plotly");
  await new Promise((onload, onerror) => document.head.append(element("script", { src, onload, onerror })));
}

async function drawCharts(view) {
  for (const chart of view.querySelectorAll("[data-figure]")) {
    await (plotlyLoaded ??= loadPlotly());
    if (view.hidden) return;
    const { data, layout } = JSON.parse(chart.dataset.figure);
    await window.Plotly.newPlot(chart, data, layout, { displayModeBar: false, responsive: true });
  }
}
