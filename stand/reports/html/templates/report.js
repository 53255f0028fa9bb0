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

// The explorer shows stored answers. Each list holds the items of the one chosen before it.
const form = document.querySelector("#explorer");
if (form) {
  const lists = [...form.querySelectorAll("select")];
  const output = form.querySelector("output");
  const algorithms = stored(document.querySelector("#points"));
  // A list keeps what the reader chose, or the nearest to it, while the others change.
  const wished = new Map();
  const answer = () => {
    let chosen = { items: algorithms };
    for (const list of lists) {
      const { items } = chosen;
      const wish = wished.get(list);
      const gap = (item) => (item.name === wish.name ? -1 : Math.abs(Math.log(item.value / wish.value)) || 0);
      chosen = wish ? least(items, gap) : (items.find((item) => item.start) ?? items[0]);
      list.replaceChildren(...items.map((item) => new Option(item.name, item.name, false, item === chosen)));
      list.onchange = () => {
        wished.set(list, items[list.selectedIndex]);
        answer();
      };
    }
    const [strong, command] = ["b", "code"].map((tag) => document.createElement(tag));
    strong.textContent = chosen.headline;
    for (const word of chosen.command.split(" ")) {
      const className = word.startsWith("--") ? "option" : "";
      command.append(Object.assign(document.createElement("span"), { className, textContent: word }), " ");
    }
    output.replaceChildren(strong, chosen.text, command);
    output.classList.toggle("estimate", chosen.estimate);
  };
  // After Back, a browser may put old values into the lists.
  addEventListener("pageshow", () => {
    wished.clear();
    answer();
  });
  answer();
  form.hidden = false;
}

// A link into a folded part opens it.
addEventListener("click", ({ target }) => {
  const id = target.closest("a[href^='#']")?.hash.slice(1);
  const part = id && document.getElementById(id);
  for (const details of part ? document.querySelectorAll("details") : []) {
    if (details.contains(part) || (details.parentElement === part && details.querySelector("h2"))) details.open = true;
  }
});

// Nothing on paper can be unfolded. Extras stay as the reader left them, and say so.
let folded = [];
addEventListener("beforeprint", () => {
  folded = [...document.querySelectorAll("details:not([open], .more)")];
  for (const details of folded) details.open = true;
});
addEventListener("afterprint", () => {
  for (const details of folded) details.open = false;
});
