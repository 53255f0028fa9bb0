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

// The explorer only ever picks among stored points: [threshold, FAR, FRR, their texts, note, basis].
const form = document.querySelector("#explorer");
if (form) {
  const source = document.querySelector("#points");
  const algorithms = stored(source);
  const { algorithm, size, far, threshold, place } = form.elements;
  const output = form.querySelector("output");
  const own = () => algorithms[algorithm.selectedIndex];
  const whole = (text) => Number(text.replace(/[,_ .](?=\d{3}\b)/g, ""));
  const number = (text) => (text.trim() ? Number(text.replace(",", ".")) : NaN);
  const count = (value) => value.toLocaleString("en");
  const rates = ([text, , , letIn, turnedAway]) => `${text} lets in ${letIn} and turns away ${turnedAway}`;

  // A bare number is a percentage, as the field's label says.
  const limitOf = (text) => {
    const odds = text.match(/^\s*1\s*(?:in|:|\/)\s*(.+)$/i);
    const share = odds ? 1 / whole(odds[1].trim()) : number(text.replace("%", "")) / 100;
    return share >= 0 && share <= 1 ? Number(share.toPrecision(12)) : NaN;
  };
  const asPercent = (share) => `${Number((100 * share).toPrecision(6))}%`;
  const people = () => (size.value.trim() ? whole(size.value.trim()) : 0);
  // A size that is not stored gets the next larger one, whose thresholds are safe for it too.
  const scene = () => own().scenes.find((each) => (people() ? each.size >= people() : !each.size));

  const say = (headline, rest, option, estimate = false) => {
    const [strong, command] = ["b", "code"].map((tag) => document.createElement(tag));
    const result = [source.dataset.folder, own().name].filter(Boolean).join("/");
    const name = /^[\w./-]+$/.test(result) ? result : `"${result}"`;
    const terms = people() ? `--gallery ${people()}` : `--rates ${own().rates}`;
    strong.textContent = headline;
    command.textContent = option ? `stand threshold ${name} ${option} ${terms}` : "";
    output.replaceChildren(strong, rest, command);
    output.classList.toggle("estimate", estimate);
  };
  const sizeNote = () =>
    scene().size > people() ? ` This is for ${count(scene().size)} enrolled, the next size that is stored; ${count(people())} need no stricter a threshold.` : "";
  const show = (point, option, aside = "") => {
    const [text, , , letIn, turnedAway, note, basis] = point;
    const { points, terms } = scene();
    place.max = points.length - 1;
    place.value = points.indexOf(point);
    place.setAttribute("aria-valuetext", `threshold ${text}`);
    const estimate = basis === "extrapolated";
    const found = estimate ? "These rates are extrapolated: an estimate, not a measurement." : basis && `These rates are ${basis}.`;
    say(
      `Threshold ${text} lets in ${estimate ? "an estimated " : ""}${letIn} (${terms[0]}) and turns away ${turnedAway} of the right people's tries (${terms[1]}).`,
      `Accept what lies ${own().rule} it. ${found} ${note || "On new people they may be higher."}${sizeNote()} ${aside}`,
      option,
      estimate,
    );
  };
  const byLimit = () => {
    const limit = limitOf(far.value);
    threshold.value = "";
    if (Number.isNaN(limit)) return say("Write the limit like 0.1% or 1 in 1000.", "");
    const option = `--far ${asPercent(limit)}`;
    const within = scene()?.points.filter((point) => point[1] <= limit * (1 + 1e-9) && point[2] < 1);
    if (!within?.length) {
      return say(`The page has stored no threshold for ${asPercent(limit)} here.`, "There may be one. This command works it out:", option);
    }
    const best = least(within, (point) => point[2]);
    const next = scene().points.find((point) => point[2] < best[2]);
    const room = best[1] < 0.8 * limit && best[2] > 0;
    const beyond = next ? `The next, ${rates(next)}.` : "It is the laxest that is stored.";
    threshold.value = best[0];
    show(best, option, `The limit is ${asPercent(limit)}. ${room ? `A better threshold may lie beyond this stored one. ${beyond}` : ""}`);
  };
  const byThreshold = () => {
    const typed = number(threshold.value);
    far.value = "";
    if (!Number.isFinite(typed)) return say("Write the threshold as a number.", "");
    const [points, option] = [scene()?.points, `--at ${typed}`];
    if (!points) return say("The page has stored no rates for this gallery.", "This command works them out:", option);
    const exact = points.find((point) => Number(point[0]) === typed);
    if (exact) return show(exact, option);
    const isStricter = (point) => (own().rule === "above") === Number(point[0]) > typed;
    const [strict, lax] = [points.findLast(isStricter), points.find((point) => !isStricter(point))];
    const between = (at) => (strict[at] === lax[at] ? strict[at] : `between ${strict[at]} and ${lax[at]}`);
    let headline = `Threshold ${typed} is stricter than any stored point, and turns away at least ${lax?.[4]}.`;
    if (strict && lax) headline = `Threshold ${typed} lets in ${between(3)}, and turns away ${between(4)}.`;
    else if (strict) headline = `Threshold ${typed} is laxer than any stored point, and lets in at least ${strict[3]}, perhaps far more.`;
    const near = [strict, lax].filter(Boolean);
    say(headline, `Stored: ${near.map(rates).join("; ")}.${sizeNote()}`, option, near.some((point) => point[6] === "extrapolated"));
  };
  // The answer is always worked out from what the fields hold, so the two cannot part.
  const answer = () => {
    size.placeholder = own().tested ? `${count(own().tested)}, as tested` : "one-to-one checks";
    if (!Number.isInteger(people()) || people() < 0) return say("Write the number of people like 5000.", "");
    (far.value || !threshold.value ? byLimit : byThreshold)();
  };
  const restart = () => {
    algorithm.selectedIndex = Math.max(0, algorithms.findIndex((each) => each.name === source.dataset.algorithm));
    [size.value, far.value] = [source.dataset.gallery, source.dataset.far];
    answer();
    const chosen = scene()?.points.find((point) => point[0] === own().start);
    if (chosen && threshold.value !== chosen[0]) {
      threshold.value = chosen[0];
      byThreshold();
    }
  };

  algorithm.append(...algorithms.map((each) => new Option(each.name)));
  algorithm.addEventListener("change", () => {
    far.value ||= source.dataset.far; // a threshold is in one algorithm's units
    answer();
  });
  size.addEventListener("input", answer);
  far.addEventListener("input", byLimit);
  threshold.addEventListener("input", byThreshold);
  place.addEventListener("input", () => {
    threshold.value = scene()?.points[place.value]?.[0] ?? "";
    byThreshold();
  });
  form.addEventListener("submit", (event) => event.preventDefault());
  // After Back, a browser may put old values into the fields.
  addEventListener("pageshow", restart);
  restart();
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
