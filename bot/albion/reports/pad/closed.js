// The open phase's pad is for the same seat.
const onward = document.getElementById("onward");
if (onward) onward.onclick = (event) => {
  event.preventDefault();
  location.href = onward.href + location.hash;
};
