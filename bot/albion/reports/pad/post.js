// The published pad: which power this is, and the mail that Send opens.
(() => {
  // Not URLSearchParams, which would read the plus in an address as a space.
  function fromLink(name) {
    const pair = location.hash.slice(1).split("&").find((one) => one.startsWith(`${name}=`));
    try {
      return pair && decodeURIComponent(pair.slice(name.length + 1));
    } catch {
      return "?";
    }
  }

  // Only a key is taken from the link. The rest of the address is always the judge's own.
  const { judge, plus_addressing: plus } = data.post;
  const [mailbox, domain] = judge.split("@");
  const withKey = (key) => `${mailbox}+${key}@${domain}`;
  const [to, bare] = [fromLink("to"), fromLink("key")];
  const claimed = (to ? /\+([^+@]*)@/.exec(to)?.[1] : bare) ?? "";
  const isOurs = !to || to.toLowerCase() === withKey(claimed).toLowerCase();
  const key = isOurs && /^[a-z2-9]{16}$/.test(claimed) ? claimed : "";
  byId("bad-link").hidden = Boolean(key) || !(to || bare);
  byId(key ? "keyed" : "keyless").hidden = false;
  addEventListener("hashchange", () => location.reload());

  const notation = fromLink("notation");
  const postal = notation ? notation === "postal" : data.post.postal;
  for (const label of postal ? byId("map").querySelectorAll("text") : []) {
    label.textContent = data.postal_names[label.textContent] ?? label.textContent;
  }

  // The deadline is written in the game's time zone. How far off it is reads the same in any.
  function showTimeLeft() {
    const minutes = Math.floor((Date.parse(data.post.deadline) - Date.now()) / 60_000);
    const [size, unit] = minutes < 120 ? [1, "minute"] : minutes < 2880 ? [60, "hour"] : [1440, "day"];
    const count = Math.floor(minutes / size);
    const left = new Intl.RelativeTimeFormat("en", { numeric: "auto" });
    byId("left").textContent = minutes < 0 ? ", which has passed" : `, ${left.format(count, unit)}`;
    byId("due").classList.toggle("failed", minutes < 0);
    setTimeout(showTimeLeft, 20_000);
  }
  if (data.post.deadline) showTimeLeft();

  function write(power, orders) {
    const lines = [...(key ? [] : [`GAME ${data.game}`]), `PHASE ${data.phase}`, ...orders];
    const about = `[${data.game}] ${data.sheets[power].name}, ${data.title}`;
    const subject = key && !plus ? `${about} [key ${key}]` : about;
    const address = (key && plus ? withKey(key) : judge).split("@").map(encodeURIComponent);
    const fields = Object.entries({ subject, body: `${lines.join("\r\n")}\r\n` });
    const query = fields.map(([name, text]) => `${name}=${encodeURIComponent(text)}`).join("&");
    byId("send").href = `mailto:${address.join("@").replaceAll("%2B", "+")}?${query}`;
    byId("text").value = lines.join("\n");
    byId("text").rows = lines.length;
    byId("sending").hidden = !orders.length;
    byId("copy").textContent = "Copy the text";
  }

  byId("copy").onclick = async () => {
    byId("as-text").open = true;
    byId("text").select();
    try {
      await navigator.clipboard.writeText(byId("text").value);
      byId("copy").textContent = "Copied";
    } catch {
      byId("copy").textContent = "Selected below: copy it";
    }
  };

  function begin(power) {
    byId("powers").hidden = true;
    byId("power").textContent = `${data.sheets[power].name}, `;
    const draft = `${data.game} ${data.phase} ${power}`;
    openPad(data.sheets[power], draft, [], (orders) => write(power, orders), postal);
  }

  const named = fromLink("power");
  if (Object.hasOwn(data.sheets, named)) return begin(named);
  byId("powers").hidden = false;
  for (const [power, sheet] of Object.entries(data.sheets)) {
    const kept = location.hash.slice(1).split("&").filter((one) => /^(to|key|notation)=/.test(one));
    const link = make("a", sheet.name, { className: "button", href: `#power=${power}` });
    link.onclick = (event) => {
      event.preventDefault();
      location.hash = [`power=${encodeURIComponent(power)}`, ...kept].join("&");
    };
    byId("powers").append(link);
  }
})();
