const stored = (element) => JSON.parse(element.textContent);
const least = (items, measure) => items.reduce((a, b) => (measure(b) < measure(a) ? b : a));

// A chart says which point is under the pointer, or has been reached with the arrow keys.
for (const chart of document.querySelectorAll(".chart")) {
  const [plot, pointer, readout] = [".plot", ".pointer", ".readout"].map((s) => chart.querySelector(s));
  const series = stored(chart.querySelector("script")).filter((each) => each.places.length);
  const points = series.flatMap((each, line) => each.places.map((place, at) => ({ line, at, place })));
  let current = { line: 0, at: -1 };
  const show = (line, at) => {
    const { name, places, notes } = series[line];
    current = { line, at: Math.max(0, Math.min(at, places.length - 1)) };
    const [x, y] = places[current.at];
    for (const [key, value] of [["cx", `${x}%`], ["cy", `${y}%`], ["visibility", "visible"]]) {
      pointer.setAttribute(key, value);
    }
    readout.textContent = `${name}, ${(notes ?? series[0].notes)[current.at]}`;
  };
  const point = (event) => {
    const box = plot.getBoundingClientRect();
    const { line, at } = least(points, ({ place: [x, y] }) =>
      Math.hypot(box.left + (x * box.width) / 100 - event.clientX, box.top + (y * box.height) / 100 - event.clientY));
    show(line, at);
  };
  plot.addEventListener("pointermove", point);
  plot.addEventListener("pointerdown", point);
  plot.addEventListener("keydown", (event) => {
    const { places } = series[current.line];
    const rightwards = places.at(-1)[0] >= places[0][0] ? 1 : -1;
    const step = { ArrowRight: rightwards, ArrowLeft: -rightwards }[event.key] ?? 0;
    const turn = { ArrowDown: 1, ArrowUp: series.length - 1 }[event.key] ?? 0;
    if (!step && !turn) return;
    event.preventDefault();
    show((current.line + turn) % series.length, current.at + step * (event.shiftKey ? 10 : 1));
  });
}

// The explorer only ever picks one of the stored points: [threshold, FAR, FRR, their texts, a note].
const form = document.querySelector("#explorer");
if (form) {
  const source = document.querySelector("#points");
  const algorithms = stored(source);
  const { algorithm, scene, far, threshold, place } = form.elements;
  const output = form.querySelector("output");
  const own = () => algorithms[algorithm.selectedIndex];
  const shown = () => own().scenes[scene.selectedIndex];
  const number = (text) => (text.trim() ? Number(text.replace(",", ".").replace("%", "")) : NaN);
  const say = (headline, rest) => {
    const strong = document.createElement("b");
    strong.textContent = headline;
    output.replaceChildren(strong, rest);
  };
  let limit = Number(source.dataset.far);

  const rates = ([text, , , letIn, turnedAway]) => `${text} lets in ${letIn} and turns away ${turnedAway}`;
  const show = (point, typed, aside = "") => {
    const [text, , , letIn, turnedAway, note] = point;
    const { points, terms } = shown();
    place.max = points.length - 1;
    place.value = points.indexOf(point);
    place.setAttribute("aria-valuetext", `threshold ${text}`);
    if (typed !== threshold) threshold.value = text;
    if (typed === threshold || typed === place) [far.value, limit] = [letIn, point[1]];
    say(
      `Threshold ${text} lets in ${letIn} (${terms[0]}) and turns away ${turnedAway} of the right people's tries (${terms[1]}).`,
      `Accept what lies ${own().rule} it. ${note || "These rates are counted on the tested photos; on new people they may be higher."} ${aside}`,
    );
  };
  const byLimit = (typed) => {
    const { points } = shown();
    const within = points.filter((point) => point[1] <= limit * (1 + 1e-9) && point[2] < 1);
    if (!within.length) {
      return say("No stored point lets in so few without turning everyone away.", "Try a higher limit or fewer people.");
    }
    const best = least(within, (point) => point[2]);
    const next = points.find((point) => point[2] < best[2]);
    const room = best[1] < 0.8 * limit && best[2] > 0;
    const beyond = next ? `The next, ${rates(next)}.` : "It is the laxest that is stored.";
    show(best, typed, room ? `A better threshold may lie beyond this stored one. ${beyond}` : "");
  };
  const byThreshold = (typed) => {
    const { points } = shown();
    const exact = points.find((point) => Number(point[0]) === typed);
    if (exact) return show(exact, threshold);
    const isStricter = (point) => (own().rule === "above") === Number(point[0]) > typed;
    const [strict, lax] = [points.findLast(isStricter), points.find((point) => !isStricter(point))];
    const between = (at) => (strict[at] === lax[at] ? strict[at] : `between ${strict[at]} and ${lax[at]}`);
    let headline = `Threshold ${typed} is stricter than any stored point, and turns away at least ${lax?.[4]}.`;
    if (strict && lax) headline = `Threshold ${typed} lets in ${between(3)}, and turns away ${between(4)}.`;
    else if (strict) headline = `Threshold ${typed} is laxer than any stored point, and lets in at least ${strict[3]}, perhaps far more.`;
    far.value = "";
    say(headline, `Stored: ${[strict, lax].filter(Boolean).map(rates).join("; ")}.`);
  };
  const listScenes = () => {
    const before = scene.value;
    scene.replaceChildren(...own().scenes.map((each) => new Option(each.name)));
    const kept = own().scenes.findIndex((each) => (before ? each.name === before : each.start));
    scene.selectedIndex = Math.max(0, kept);
  };

  algorithm.append(...algorithms.map((each) => new Option(each.name)));
  algorithm.addEventListener("change", () => (listScenes(), byLimit()));
  scene.addEventListener("change", () => byLimit());
  place.addEventListener("input", () => show(shown().points[place.value], place));
  far.addEventListener("input", () => {
    const typed = number(far.value) / (far.value.includes("%") ? 100 : 1);
    if (typed >= 0 && (typed < 1 || (typed === 1 && far.value.includes("%")))) (limit = typed), byLimit(far);
    else say("Write the limit like 0.1% or 0.001.", "");
  });
  threshold.addEventListener("input", () => {
    const typed = number(threshold.value);
    if (Number.isFinite(typed)) byThreshold(typed);
    else say("Write the threshold as a number.", "");
  });
  form.addEventListener("submit", (event) => event.preventDefault());
  listScenes();
  const chosen = shown().points.find((point) => point[0] === shown().start);
  if (chosen) show(chosen);
  else byLimit();
  form.hidden = false;
}

// Nothing on paper can be unfolded. Long lists of extras stay as the reader left them.
let folded = [];
addEventListener("beforeprint", () => {
  folded = [...document.querySelectorAll("details:not([open], .more)")];
  for (const details of folded) details.open = true;
});
addEventListener("afterprint", () => {
  for (const details of folded) details.open = false;
});
