"use strict";
// How much of the board is in view. It follows the choices, and a finger or a wheel may move it.
function openView(svg, size, tapped, changed) {
  const LEGIBLE = 0.5; // A scale: screen pixels to each of the map's.
  const CLOSE = 0.7; // The nearest that it goes by itself.
  const NEAREST = 2.5;
  const MARGIN = 42; // Screen pixels, as are the next two.
  const THUMB = 22;
  const JITTER = 8;
  const GLIDE_MS = 220;
  const still = matchMedia("(prefers-reduced-motion: reduce)");
  let [view, shown, glide, spots] = [null, null, 0, []];

  const room = () => (({ width, height }) => [width, height])(svg.getBoundingClientRect());
  const least = () => Math.min(...room().map((span, n) => span / size[n]));
  const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

  function paint(now) {
    shown = now;
    const spans = room().map((span) => span / now.scale);
    svg.setAttribute("viewBox", [...spans.map((span, n) => now.middle[n] - span / 2), ...spans].join(" "));
  }

  function go(scale, middle, gently = true) {
    if (!least()) return;
    scale = clamp(scale, least(), NEAREST);
    middle = room().map((span, n) => {
      const half = Math.min(span / scale, size[n]) / 2;
      return clamp(middle[n], half, size[n] - half);
    });
    view = { scale, middle };
    changed(scale <= least() * 1.01);
    cancelAnimationFrame(glide);
    if (!gently || !shown || still.matches) return paint(view);
    const [from, began] = [shown, performance.now()];
    (function step() {
      const done = Math.min(1, (performance.now() - began) / GLIDE_MS);
      const mix = (a, b) => a + (b - a) * done * (2 - done);
      paint({ scale: mix(from.scale, scale), middle: middle.map((to, n) => mix(from.middle[n], to)) });
      if (done < 1) glide = requestAnimationFrame(step);
    })();
  }

  // The scale and the middle at which all the spots are in view.
  function around(nearest) {
    if (!spots.length) return [nearest, view?.middle ?? size.map((span) => span / 2)];
    const ends = [0, 1].map((n) => [Math.min, Math.max].map((f) => f(...spots.map((s) => s[n]))));
    const scales = ends.map(([low, high], n) => (room()[n] - 2 * MARGIN) / (high - low || 1));
    return [Math.min(nearest, ...scales), ends.map(([low, high]) => (low + high) / 2)];
  }

  // A map that moves between two taps invites a wrong one, so it stays if it can.
  function follow(fresh = spots) {
    spots = fresh;
    const small = least() < LEGIBLE && spots.length;
    const [scale, middle] = around(Math.max(small ? CLOSE : 0, view?.scale ?? 0));
    const inView = (spot) =>
      room().every((span, n) => Math.abs(spot[n] - view.middle[n]) * view.scale < span / 2 - THUMB);
    if (view && spots.every(inView) && view.scale >= Math.min(scale, LEGIBLE)) return;
    go(scale, middle, Boolean(view));
  }

  const onMap = (x, y) => {
    const point = new DOMPoint(x, y).matrixTransform(svg.getScreenCTM().inverse());
    return [point.x, point.y];
  };

  // Puts the map's point `held` under the screen's point (x, y).
  function hold(held, x, y, scale) {
    const box = svg.getBoundingClientRect();
    const off = [x - box.left - box.width / 2, y - box.top - box.height / 2];
    scale = clamp(scale, least(), NEAREST);
    go(scale, held.map((at, n) => at - off[n] / scale), false);
  }

  const fingers = new Map();
  let [grip, dragged] = [null, false];
  function hand() {
    const [a, b = a] = fingers.values();
    return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, gap: Math.hypot(a.x - b.x, a.y - b.y) || 1 };
  }
  function takeHold() {
    grip = fingers.size ? { ...hand(), held: onMap(hand().x, hand().y), scale: shown.scale } : null;
  }
  svg.onpointerdown = (event) => {
    if (event.button) return;
    if (event.isPrimary) fingers.clear();
    dragged = fingers.size > 0;
    fingers.set(event.pointerId, event);
    takeHold();
  };
  addEventListener("pointermove", (event) => {
    if (!fingers.has(event.pointerId)) return;
    fingers.set(event.pointerId, event);
    const { x, y, gap } = hand();
    dragged ||= Math.hypot(x - grip.x, y - grip.y) > JITTER;
    if (dragged) hold(grip.held, x, y, (grip.scale * gap) / grip.gap);
  });
  for (const name of ["pointerup", "pointercancel"]) {
    addEventListener(name, (event) => fingers.delete(event.pointerId) && takeHold());
  }
  svg.onclick = (event) => dragged || tapped(event, onMap(event.clientX, event.clientY), THUMB / shown.scale);
  svg.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const factor = Math.exp(-clamp(event.deltaY, -30, 30) / 150);
      hold(onMap(event.x, event.y), event.x, event.y, view.scale * factor);
    },
    { passive: false },
  );
  let laidOut = String(room());
  new ResizeObserver(() => {
    if (laidOut === (laidOut = String(room()))) return;
    view = null;
    follow();
  }).observe(svg);

  return {
    follow,
    whole: () => go(0, view.middle),
    closer: () => go(Math.max(CLOSE, view.scale * 1.5), view.scale <= least() * 1.01 ? around(0)[1] : view.middle),
  };
}
