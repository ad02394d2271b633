"use strict";
// The pad. It walks a tree of choices that the judge has made, and knows no rules of its own.
const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("pad-data").textContent);

function make(tag, text, properties = {}) {
  return Object.assign(document.createElement(tag), { textContent: text }, properties);
}

function button(text, onclick, className = "") {
  return make("button", text, { type: "button", onclick, className });
}

function* linesUnder(choices) {
  for (const choice of choices) {
    if (choice.order) yield choice.order;
    else yield* linesUnder(choice.next);
  }
}

// The map: what may be tapped, the arrows, and how much of the board is in view.
function openBoard(tapped) {
  const NEAR = 24; // Of a unit's middle, in the map's own pixels.
  const MARGIN = 75;
  const LEGIBLE = 0.62; // Screen pixels to each of the map's.
  const svg = byId("map").querySelector("svg");
  const [width, height] = data.size;
  const shape = (tag, attributes) => {
    const made = document.createElementNS(svg.namespaceURI, tag);
    for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
    return made;
  };
  const [ground, arrows] = [shape("g", { id: "areas" }), shape("g", { id: "arrows" })];
  for (const [code, d] of Object.entries(data.areas)) {
    ground.append(shape("path", { d, class: "area", "data-at": code }));
  }
  const frame = shape("rect", { width, height });
  svg.append(ground, arrows, shape("clipPath", { id: "frame" }));
  svg.lastChild.append(frame);
  for (const part of svg.children) {
    if (part.matches("g:not([transform]), path, text")) part.setAttribute("clip-path", "url(#frame)");
  }
  let [offered, chosen, whole] = [[], [], false];

  function fit() {
    const { width: across, height: down } = svg.getBoundingClientRect();
    const spots = [...offered, ...chosen].map((one) => one.spot).filter(Boolean);
    const least = Math.min(across / width, down / height);
    let [scale, middle] = [least, [width / 2, height / 2]];
    if (!whole && spots.length && least < LEGIBLE * 0.8) {
      const ends = [0, 1].map((n) => [Math.min, Math.max].map((f) => f(...spots.map((s) => s[n]))));
      const [wide, tall] = ends.map(([low, high]) => high - low + 2 * MARGIN);
      scale = Math.max(least, Math.min(across / wide, down / tall, LEGIBLE * 1.25));
      middle = ends.map(([low, high]) => (low + high) / 2);
    }
    if (!scale) return;
    const size = [across / scale, down / scale];
    const corner = size.map((span, n) => {
      const spare = data.size[n] - span;
      return spare < 0 ? spare / 2 : Math.max(0, Math.min(spare, middle[n] - span / 2));
    });
    svg.setAttribute("viewBox", [...corner, ...size].join(" "));
    byId("zoom").hidden = least >= LEGIBLE * 0.8 || !spots.length;
    byId("zoom").textContent = whole ? "Zoom in" : "Whole map";
  }

  svg.onclick = (event) => {
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(
      svg.getScreenCTM().inverse(),
    );
    // A piece may overhang its province, or stand beside it when dislodged.
    const far = (one) => Math.hypot(one.spot[0] - x, one.spot[1] - y);
    const [near] = offered.filter((one) => one.spot && far(one) < NEAR).sort((a, b) => far(a) - far(b));
    const at = near?.at ?? event.target.dataset.at;
    if (at) tapped(at);
  };
  byId("zoom").onclick = () => {
    whole = !whole;
    fit();
  };
  new ResizeObserver(fit).observe(svg);

  return (nowOffered, nowChosen, orders) => {
    [offered, chosen] = [nowOffered, nowChosen];
    for (const area of ground.children) {
      const isHere = (one) => one.at === area.dataset.at;
      area.classList.toggle("offered", offered.some(isHere));
      area.classList.toggle("chosen", chosen.some(isHere));
    }
    const marks = orders.flatMap((order) => order.marks);
    const targets = chosen.length ? offered.filter((one) => one.spot) : [];
    arrows.replaceChildren(
      ...targets.map(({ spot: [cx, cy] }) => shape("circle", { cx, cy, r: NEAR, class: "target" })),
      ...marks.map(([, d]) => shape("path", { d, class: "halo" })),
      ...marks.map(([kind, d]) => shape("path", { d, class: `mark ${kind}` })),
    );
    fit();
  };
}

// `changed` is given the orders' texts. What is tapped lasts, under `draft`, as long as the tab.
function openPad(sheet, draft, onFile, changed) {
  const lines = new Map([...linesUnder(sheet.choices)].map((line) => [line.text, line]));
  const draw = openBoard(tapped);
  let trail = [];
  const known = (text) => lines.get(text) ?? onFile.find((order) => order.text === text);
  let orders = (recall() ?? onFile.map((order) => order.text)).map(known).filter(Boolean);
  const offered = () => trail.at(-1)?.next ?? sheet.choices;
  const tally = (some) => some.filter((order) => order.counts).length;

  function recall() {
    try {
      const kept = JSON.parse(sessionStorage.getItem(draft));
      return Array.isArray(kept) ? kept : null;
    } catch {
      return null;
    }
  }

  function keep(fresh, news) {
    [orders, trail] = [fresh, []];
    try {
      sessionStorage.setItem(draft, JSON.stringify(orders.map((order) => order.text)));
    } catch {
      // The browser allows no storage, so a reload starts afresh.
    }
    show(news);
  }

  function give(line) {
    const added = [...(line.needs ?? []).map((text) => lines.get(text)), line];
    const others = orders.filter((old) => !added.some((one) => one.slot && one.slot === old.slot));
    const fresh = [...others, ...added];
    if (sheet.limited && tally(fresh) > sheet.due) {
      keep(orders, `That would be more than the ${sheet.due} due. Remove an order first.`);
    } else keep(fresh, `${line.words}.`);
  }

  function remove(place) {
    const gone = orders[place];
    const left = orders.filter((one, n) => n !== place && !one.needs?.includes(gone.text));
    keep(left, `Removed: ${gone.words}.`);
  }

  function choose(choice) {
    if (choice.order) return give(choice.order);
    trail.push(choice);
    show();
  }

  function tapped(at) {
    const among = (choices) => choices.filter((one) => one.at === at);
    let found = among(offered());
    if (!found.length && (found = among(sheet.choices)).length) trail = [];
    if (found.length === 1) choose(found[0]);
    else if (found.length) choose({ label: data.names[at], next: found });
    else byId("news").textContent = `${data.names[at]} is not one of the choices.`;
  }

  function back() {
    trail.pop();
    show();
  }

  function showChoices() {
    const groups = new Map([["", []]]);
    for (const choice of offered()) {
      const given = [...linesUnder([choice])].some((line) => line.slot && orders.includes(line));
      const made = button(choice.label, () => choose(choice), given ? "given" : "");
      if (given) made.setAttribute("aria-description", "has an order");
      const under = choice.under ?? "";
      groups.set(under, [...(groups.get(under) ?? []), made]);
    }
    const rows = [...groups].filter(([, buttons]) => buttons.length);
    if (!trail.length) rows.sort(([a], [b]) => !a - !b); // The units come first.
    byId("choices").replaceChildren(
      ...rows.map(([under, buttons]) => {
        const row = make("fieldset", "");
        row.append(...(under ? [make("legend", under)] : []), ...buttons);
        return row;
      }),
    );
  }

  function showOrders() {
    byId("orders").replaceChildren(
      ...orders.map((order, place) => {
        const [item, both] = [make("li", ""), make("div", "")];
        const code = make("code", order.text, { ariaHidden: "true" });
        both.append(code, make("span", order.words));
        const cross = button("Remove", () => remove(place));
        cross.ariaLabel = `Remove: ${order.words}`;
        item.append(both, cross);
        return item;
      }),
    );
    byId("count").textContent = sheet.due ? `${tally(orders)} of ${sheet.due}` : "";
    const idle = [...lines.values()].filter(
      (line) => line.usual && !orders.some((order) => order.slot === line.slot),
    );
    byId("rest").hidden = !idle.length;
    byId("rest").textContent = tally(orders) ? "Hold the rest" : "Hold all";
    byId("rest").onclick = () => keep([...orders, ...idle], "The other units hold.");
  }

  function show(news = "", first = false) {
    const labels = trail.map((choice) => choice.label.replace("…", ""));
    const done = sheet.due && tally(orders) >= sheet.due;
    byId("step").textContent = labels.join(" › ") || (done ? "That is all that is due." : sheet.task);
    document.body.classList.toggle("done", Boolean(done) && !trail.length);
    document.body.classList.toggle("midway", trail.length > 1);
    byId("back").hidden = !trail.length;
    byId("news").textContent = news;
    showChoices();
    showOrders();
    draw(offered(), trail, orders);
    changed(orders.map((order) => order.text));
    if (first) return;
    // The button that had the focus has gone. From here, Tab leads to the new ones.
    byId("step").focus({ preventScroll: true });
    const [map, step] = [byId("map"), byId("step")].map((one) => one.getBoundingClientRect());
    const covered = step.left < map.right ? map.bottom + 12 : 0;
    const hidden = step.top < covered || byId("choices").getBoundingClientRect().bottom > innerHeight;
    if (trail.length && hidden) scrollBy(0, step.top - covered - 4);
  }

  byId("back").onclick = back;
  addEventListener("keydown", (event) => event.key === "Escape" && trail.length && back());
  byId("pad").hidden = false;
  show("", true);
}
