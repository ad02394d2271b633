// A phase's map: a tap enlarges it, and a tap on an order lights that order's arrow.
(() => {
  const map = document.querySelector(".map");
  if (!map) return;
  const [lit, closeUp, large] = ["#lit", ".close-up", ".large"].map((s) => document.querySelector(s));
  const traces = new Map([...lit.querySelectorAll(".trace")].map((one) => [one.dataset.order, one]));
  const frame = lit.ownerSVGElement.viewBox.baseVal;
  const LEAST_SHOWN = 480; // The close-up's width on the map, at which names can be read.
  let chosen = null;
  let centre = null;

  function light(line) {
    chosen?.setAttribute("aria-pressed", false);
    chosen = line;
    const trace = line && traces.get(line.dataset.order);
    for (const one of traces.values()) one.setAttribute("display", one === trace ? "inline" : "none");
    lit.setAttribute("display", line ? "inline" : "none");
    closeUp.hidden = !line;
    if (!line) return;
    line.setAttribute("aria-pressed", true);
    closeUp.querySelector("b").textContent = line.dataset.order;
    const box = trace.getBBox();
    centre = { x: box.x + box.width / 2, y: box.y + box.height / 2 };
    if (closeUp.offsetHeight) frameCloseUp(box); // A wide screen has none: its map stays in sight.
    line.scrollIntoView({ block: "nearest" });
  }

  function frameCloseUp(box) {
    const svg = closeUp.querySelector("svg");
    const shape = svg.clientWidth / svg.clientHeight;
    const width = Math.max(LEAST_SHOWN, box.width + 80, (box.height + 80) * shape);
    const height = width / shape;
    const within = (start, size, first, whole) =>
      size > whole ? first + (whole - size) / 2 : Math.max(first, Math.min(start, first + whole - size));
    const x = within(centre.x - width / 2, width, frame.x, frame.width);
    const y = within(centre.y - height / 2, height, frame.y, frame.height);
    svg.setAttribute("viewBox", `${x} ${y} ${width} ${height}`);
  }

  function enlarge(at = { x: frame.width / 2, y: frame.y + frame.height / 2 }) {
    large.showModal();
    const pane = large.querySelector(".wide");
    const scale = pane.querySelector("svg").clientWidth / frame.width;
    pane.scrollTo(at.x * scale - pane.clientWidth / 2, (at.y - frame.y) * scale - pane.clientHeight / 2);
  }

  for (const line of document.querySelectorAll(".story .order")) {
    const order = line.firstChild.textContent.trim();
    if (!traces.has(order)) continue;
    line.dataset.order = order;
    line.tabIndex = 0;
    line.setAttribute("role", "button");
    line.setAttribute("aria-pressed", false);
    line.addEventListener("click", () => light(line === chosen ? null : line));
    line.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      line.click();
    });
  }
  addEventListener("keydown", (event) => event.key === "Escape" && !large.open && light(null));
  closeUp.querySelector("button").addEventListener("click", () => {
    chosen.focus({ preventScroll: true });
    light(null);
  });
  closeUp.querySelector("svg").addEventListener("click", () => enlarge(centre));
  map.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    const toMap = lit.ownerSVGElement.getScreenCTM().inverse();
    const tapped = new DOMPoint(event.clientX, event.clientY).matrixTransform(toMap);
    enlarge(event.detail ? tapped : undefined); // A key points at no place.
  });
  for (const hint of document.querySelectorAll(".needs-script")) hint.hidden = false;
})();
