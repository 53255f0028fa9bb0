const charts = [...document.querySelectorAll(".chart")];
for (const chart of charts) {
  const { data, layout } = JSON.parse(chart.firstElementChild.textContent);
  chart.replaceChildren();
  Plotly.newPlot(chart, data, layout, { responsive: true, displayModeBar: false });
}

// Paper has its own width, and nothing on it can be unfolded.
addEventListener("beforeprint", () => {
  for (const details of document.querySelectorAll("details")) details.open = true;
  document.body.classList.add("paper");
  for (const chart of charts) Plotly.relayout(chart, { autosize: true });
});
addEventListener("afterprint", () => {
  document.body.classList.remove("paper");
  for (const chart of charts) Plotly.relayout(chart, { autosize: true });
});
