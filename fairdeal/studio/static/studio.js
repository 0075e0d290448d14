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
  event.target.closest("[data-waits]")?.parentElement.classList.add("sent");
  const copy = event.target.closest("[data-copy]");
  if (copy) {
    const text = document.getElementById(copy.dataset.copy).textContent;
    navigator.clipboard.writeText(text).then(() => (copy.textContent = "Copied"));
  }
});
document.addEventListener("input", (event) => event.target === box() && choose([]));

// The second half of a double click, or a key held down, would land on the next move or the next person's hand.
const repeated = (event) => {
  const sends = event.target.closest("#game form :is(button:not([type=button]), input[name=typed])");
  if (sends && (event.detail > 1 || (event.repeat && event.key === "Enter"))) event.preventDefault();
};
document.addEventListener("click", repeated);
document.addEventListener("keydown", repeated);

// Back and Reload open a form as it was left, since its address holds what was typed.
function keepAddress() {
  const reading = document.getElementById("reading");
  if (reading) history.replaceState(null, "", reading.dataset.address + location.hash);
}
// A form that is checked as it is typed in keeps its boxes, and takes over the marks on them.
function copyMistakes(page) {
  const checked = new DOMParser().parseFromString(page, "text/html");
  for (const old of document.querySelectorAll("form .mistake, form [id][name], form fieldset")) {
    const now = checked.getElementById(old.id);
    if (now?.matches(".mistake")) old.replaceWith(now);
    else if (now) old.ariaInvalid = now.ariaInvalid;
  }
}
document.addEventListener("htmx:afterSettle", (event) => {
  if (event.target.id === "reading") {
    copyMistakes(event.detail.xhr.response);
    keepAddress();
  }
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
  const wrong = document.querySelector("[aria-invalid]");
  wrong?.focus();
  wrong?.scrollIntoView({ block: "center" });
  keepAddress();
  // The browser may put back something that was typed too late for the address.
  if (performance.getEntriesByType("navigation")[0]?.type === "back_forward")
    document.getElementById("reading")?.dispatchEvent(new Event("input", { bubbles: true }));
});
