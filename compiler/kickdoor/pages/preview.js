// Follows the server, and changes only those parts of the page that differ from its next one.

const PARTS = ["title", "account", "count", "folded", "few", "trouble", "languages", "kind", "tag"];
const PATIENCE = 15000; // milliseconds; the server answers sooner, if only to say "no news"
const NAMED = 5;

// Each part as the server sent it, before any script had touched it.
const sent = new WeakMap([...PARTS.map(part), ...all("article")].map((each) => [each, each.outerHTML]));
const pictures = (card) => all("img", card).map((each) => each.getAttribute("src")).join();
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

function renewPart(old, fresh) {
  if (sent.get(old) === fresh.outerHTML) return;
  sent.set(old, fresh.outerHTML);
  const choice = old.selectedOptions?.[0];
  old.replaceChildren(...fresh.childNodes);
  if (!choice) return;
  // A filter stays even when its last card goes, since that may be a slip.
  if (![...old.options].some((option) => option.value === choice.value)) old.add(choice);
  old.value = choice.value;
}

// Gives the cards that look different, and those that are gone.
function renewCards(page) {
  const [gone, changed] = [new Map(all("article").map((card) => [card.id, card])), []];
  const cards = all("article", page).map((fresh) => {
    const old = gone.get(fresh.id);
    gone.delete(fresh.id);
    if (old && sent.get(old) === fresh.outerHTML) return old;
    sent.set(fresh, fresh.outerHTML);
    if (old && pictures(old) === pictures(fresh)) {
      fresh.querySelector(".sides").replaceWith(old.querySelector(".sides"));
      fresh.classList.toggle("changed", old.classList.contains("changed"));
    } else changed.push(fresh);
    old?.remove();
    return fresh;
  });
  for (const card of gone.values()) card.remove();
  let next = part("cards").firstElementChild;
  for (const card of cards) {
    if (card === next) next = next.nextElementSibling;
    else part("cards").insertBefore(card, next);
  }
  return [changed, [...gone.values()]];
}

// The part of the window that neither the header nor the footer covers.
function opening() {
  const top = Math.max(0, document.querySelector("header").getBoundingClientRect().bottom);
  return [top, part("status").getBoundingClientRect().top];
}

// Gives a function that puts the card at the top of the window back where it is now.
function place() {
  const [top] = opening();
  const card = all("article:not([hidden])").find((each) => each.getBoundingClientRect().bottom > top);
  const before = card?.getBoundingClientRect().top;
  return () => {
    const now = card && part(card.id);
    if (now && !now.hidden && scrollY > 0) scrollBy(0, now.getBoundingClientRect().top - before);
  };
}

function bringIntoView(cards) {
  const [top, bottom] = opening();
  const boxes = cards.map((card) => card.getBoundingClientRect());
  if (!cards.length || boxes.some((box) => box.top >= top && box.bottom <= bottom)) return;
  const distance = (box) => Math.abs(box.top - top);
  const nearest = boxes.reduce((one, other) => (distance(other) < distance(one) ? other : one));
  scrollBy(0, nearest.top - top - Math.max(12, (bottom - top - nearest.height) / 2));
}

function listed(what, cards) {
  const names = cards.length > NAMED ? `${cards.length} cards` : cards.map((card) => card.dataset.name).join(", ");
  return cards.length ? `${what}: ${names}. ` : "";
}

function mark(changed, gone) {
  for (const card of all(".changed")) card.classList.remove("changed");
  for (const card of changed) card.classList.add("changed");
  const [shown, hidden] = [false, true].map((state) => changed.filter((card) => card.hidden === state));
  part("changes").textContent =
    listed("Changed", shown) + listed("Changed, but hidden by the search or a filter", hidden) + listed("Removed", gone);
  bringIntoView(shown);
}

function renew(page) {
  const [restore, hadCards] = [place(), document.querySelector("article")];
  document.title = page.title;
  part("status").dataset.version = page.getElementById("status").dataset.version;
  part("many").hidden = page.getElementById("many").hidden;
  for (const id of PARTS) renewPart(part(id), page.getElementById(id));
  const [changed, gone] = renewCards(page);
  nameLanguages();
  filter();
  restore();
  if (hadCards && changed.length + gone.length) mark(changed, gone);
}

// Those that were wanted while the server was away.
function askAgainForPictures() {
  for (const each of all("img")) {
    if (each.complete && !each.naturalWidth) each.setAttribute("src", each.getAttribute("src"));
  }
}

async function nextPage() {
  const answer = await fetch(`/?after=${part("status").dataset.version}`, { signal: AbortSignal.timeout(PATIENCE) });
  return answer.text();
}

async function follow() {
  for (;;) {
    document.querySelector("main").classList.toggle("stale", !part("stopped").hidden || part("trouble").textContent !== "");
    // A browser has few connections for one server, so a tab that nobody sees holds none.
    while (document.hidden) await new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));
    if (!part("stopped").hidden) await pause(1000);
    const html = await nextPage().catch(() => null);
    if (html !== null && !part("stopped").hidden) askAgainForPictures();
    part("stopped").hidden = html !== null;
    if (html) renew(new DOMParser().parseFromString(html, "text/html"));
  }
}

addEventListener("DOMContentLoaded", follow);
