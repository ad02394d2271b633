// The map: what may be tapped, and the arrows.
function openBoard(units, tapped) {
  const PIECE = 24; // A piece's reach, in the map's own pixels.
  const DOUBLE_TAP_MS = 400;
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
  const [veil, gaps] = [shape("rect", { id: "veil", width, height }), shape("mask", { id: "gaps" })];
  svg.append(gaps, veil, ground, arrows, shape("clipPath", { id: "frame" }));
  svg.lastChild.append(shape("rect", { width, height }));
  for (const part of svg.children) {
    if (part.matches("g:not([transform]), path, text")) part.setAttribute("clip-path", "url(#frame)");
  }
  let [offered, last] = [[], null];

  function meant(event, [x, y], thumb) {
    // The first of two quick taps may have moved the map from under the finger.
    const again = last && event.timeStamp - last.time < DOUBLE_TAP_MS;
    if (again && Math.hypot(event.x - last.x, event.y - last.y) < 12) return last.at;
    const far = (one) => Math.hypot(one.spot[0] - x, one.spot[1] - y);
    const [near] = offered.filter((one) => one.spot).sort((a, b) => far(a) - far(b));
    // A piece may overhang its province, or stand beside it when dislodged.
    if (near && far(near) < PIECE) return near.at;
    const under = event.target.dataset.at;
    if ([...offered, ...units].some((one) => one.at && one.at === under)) return under;
    // However small a province is drawn, it is a thumb wide to tap.
    return near && far(near) < thumb ? near.at : under;
  }

  function tap(event, ...where) {
    const at = meant(event, ...where);
    last = null;
    if (at && tapped(at)) last = { at, x: event.x, y: event.y, time: event.timeStamp };
  }

  const view = openView(svg, data.size, tap, (isWhole) => (byId("whole").ariaDisabled = isWhole));
  byId("whole").onclick = view.whole;
  byId("closer").onclick = view.closer;
  byId("tools").hidden = false;

  function mark(name, some) {
    for (const area of ground.children) {
      area.classList.toggle(name, some.some((one) => one.at === area.dataset.at));
    }
  }

  // `ringed` are the choices that ask for a tap.
  function draw(nowOffered, chosen, ringed, orders) {
    offered = nowOffered;
    mark("offered", offered);
    mark("chosen", chosen);
    mark("lit", []);
    veil.style.display = chosen.some((one) => one.at) ? "" : "none";
    const bright = [...offered, ...chosen].filter((one) => one.at);
    gaps.replaceChildren(
      shape("rect", { width, height, fill: "#fff" }),
      ...bright.map((one) => shape("path", { d: data.areas[one.at], fill: "#000" })),
    );
    const marks = orders.flatMap((order) => order.marks);
    const spotsOf = (some) => some.map((one) => one.spot).filter(Boolean);
    arrows.replaceChildren(
      ...spotsOf(ringed).map(([cx, cy]) => shape("circle", { cx, cy, r: PIECE + 3, class: "target" })),
      ...marks.map(([, d]) => shape("path", { d, class: "halo" })),
      ...marks.map(([kind, d]) => shape("path", { d, class: `mark ${kind}` })),
    );
    const tips = chosen.length ? [] : marks.map(([, d]) => d.split(/[M ]/).slice(-2).map(Number));
    // Only the first list of places is framed, or a long convoy would leave the neighbours tiny.
    const first = offered.find((one) => one.spot && one.under)?.under;
    const framed = offered.filter((one) => !one.under || one.under === first);
    view.follow([...spotsOf([...framed, ...chosen]), ...tips]);
  }

  return { draw, light: (some) => mark("lit", some) };
}
