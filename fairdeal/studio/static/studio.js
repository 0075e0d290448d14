// Conveniences only. The server decides everything.

const address = new URL(location);
if (address.searchParams.has("token")) {
  address.searchParams.delete("token");
  history.replaceState(null, "", address);
}

// Choosing cards spells the word in the box, and choosing one again takes it back.
let chosen = [];
const box = () => document.querySelector("input[name=typed]");
function choose(cards) {
  chosen.forEach((card) => card.setAttribute("aria-pressed", "false"));
  chosen = cards;
  chosen.forEach((card) => card.setAttribute("aria-pressed", "true"));
}
document.addEventListener("click", (event) => {
  const card = event.target.closest("[data-types]");
  if (card) {
    const spelled = () => chosen.map((each) => each.dataset.types).join("");
    const typed = box().value.slice(0, box().value.length - spelled().length);
    choose(chosen.includes(card) ? chosen.filter((each) => each !== card) : [...chosen, card]);
    box().value = typed + spelled();
    if (!card.dataset.types) box().focus(); // a blank: its letter must be typed
  }
  const copy = event.target.closest("[data-copy]");
  if (copy) {
    const text = document.getElementById(copy.dataset.copy).textContent;
    navigator.clipboard.writeText(text).then(() => (copy.textContent = "Copied"));
  }
});
document.addEventListener("input", (event) => event.target === box() && choose([]));

document.addEventListener("htmx:afterSettle", (event) => {
  if (event.target.id !== "game") return;
  choose([]);
  const turn = document.getElementById("turn");
  if (!turn.contains(document.activeElement)) turn.focus({ preventScroll: true });
  turn.querySelector("[role=alert]")?.scrollIntoView({ block: "nearest" });
  document.getElementById("spoken").textContent = turn.querySelector(".lately")?.textContent ?? "";
});
document.addEventListener("htmx:afterRequest", (event) => {
  const status = event.detail.xhr.status;
  document.getElementById("closed").hidden = status !== 0 && status !== 403;
});

// A second click would start a second run.
document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.querySelector(".waiting")) return;
  if (form.classList.contains("sent")) event.preventDefault();
  form.classList.add("sent");
});
addEventListener("pageshow", () => {
  document.querySelectorAll(".sent").forEach((form) => form.classList.remove("sent"));
  document.querySelector("[aria-invalid]")?.focus();
});
