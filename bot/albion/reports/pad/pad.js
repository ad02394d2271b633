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

// `changed` is given the orders' texts. What is tapped lasts, under `draft`, as long as the tab.
function openPad(sheet, draft, onFile, changed, postal = false) {
  const written = (order) => (postal ? order.postal : order.text);
  const lines = new Map([...linesUnder(sheet.choices)].map((line) => [line.text, line]));
  const board = openBoard(sheet.choices, tapped);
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

  // True if a second tap there would mean something too.
  function tapped(at) {
    const among = (choices) => choices.filter((one) => one.at === at);
    let found = among(offered());
    if (!found.length && (found = among(sheet.choices)).length) trail = [];
    if (found.length === 1) choose(found[0]);
    else if (found.length) choose({ label: data.names[at], next: found });
    else byId("news").textContent = `${data.names[at]} is not one of the choices.`;
    return trail.length > 0 && among(offered()).length > 0;
  }

  function back() {
    trail.pop();
    show();
  }

  function isGiven(choice) {
    return [...linesUnder([choice])].some((line) => line.slot && orders.includes(line));
  }

  function showChoices() {
    const groups = new Map([["", []]]);
    for (const choice of offered()) {
      const given = isGiven(choice);
      const made = button(choice.label, () => choose(choice), given ? "given" : "");
      if (given) made.setAttribute("aria-description", "has an order");
      made.onfocus = made.onmouseenter = () => board.light([choice]);
      made.onblur = made.onmouseleave = () => board.light([]);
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
        const code = make("code", written(order), { ariaHidden: "true" });
        if (order.words !== order.text) both.append(code);
        both.append(make("span", order.words));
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
    const wasMidway = !byId("back").hidden;
    byId("back").hidden = !trail.length;
    byId("news").textContent = news;
    showChoices();
    showOrders();
    const ringed = offered().filter((one) => trail.length || !(done || isGiven(one)));
    board.draw(offered(), trail, ringed, orders);
    changed(orders.map(written));
    if (first) return;
    // The button that had the focus has gone. From here, Tab leads to the new ones.
    byId("step").focus({ preventScroll: true });
    const [map, step] = [byId("map"), byId("step")].map((one) => one.getBoundingClientRect());
    const covered = step.left < map.right ? Math.max(0, map.bottom) + 12 : 0;
    const hidden = step.top < covered || byId("choices").getBoundingClientRect().bottom > innerHeight;
    if (hidden && (trail.length || wasMidway)) scrollBy(0, step.top - covered - 4);
  }

  byId("back").onclick = back;
  addEventListener("keydown", (event) => event.key === "Escape" && trail.length && back());
  byId("pad").hidden = false;
  show("", true);
}
