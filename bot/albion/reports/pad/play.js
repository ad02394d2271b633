// The pad in a practice game, whose orders go with the page's form.
const [sheet] = Object.values(data.sheets);
// An order on file that was typed, and has no taps, is listed all the same.
const typedOnly = data.on_file.map((text) => ({ text, words: text, marks: [], slot: 0 }));
openPad(sheet, data.draft, typedOnly, (orders) => {
  byId("tapped").value = orders.join("\n");
});
// A page with problems answers a form. Without this, Back and Reload would need the form again.
history.replaceState(null, "", location.href);
// The computer may take a while, and a second press would be for a phase that is over.
byId("form").onsubmit = (event) => {
  if (!byId("waiting").hidden) event.preventDefault();
  byId("waiting").hidden = false;
};
addEventListener("pageshow", () => (byId("waiting").hidden = true));

// The last move's arrows lie over the map until the player turns to the next orders.
const flip = byId("flip");
if (flip) {
  const svg = byId("map").querySelector("svg");
  const picture = document.createElementNS(svg.namespaceURI, "image");
  const [width, height] = data.size;
  for (const [name, value] of Object.entries({ href: flip.dataset.map, width, height })) {
    picture.setAttribute(name, value);
  }
  const show = (shown) => {
    flip.ariaPressed = String(shown);
    if (shown) byId("areas").before(picture);
    else picture.remove();
  };
  flip.onclick = () => show(!picture.isConnected);
  for (const part of [svg, byId("pad")]) part.addEventListener("click", () => show(false));
  show(Boolean(byId("own")) && !byId("tapped").value);
}
