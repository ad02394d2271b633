// Each variant has its own list of powers. Only the chosen variant's is shown, and sent.
const variant = document.getElementById("variant");
function showPowers() {
  for (const label of document.querySelectorAll("[data-variant]")) {
    label.hidden = label.querySelector("select").disabled = label.dataset.variant !== variant.value;
  }
}
variant.onchange = showPowers;
addEventListener("pageshow", showPowers);
