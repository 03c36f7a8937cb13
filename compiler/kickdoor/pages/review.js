// The search, the filters and the choice of languages.

const part = (id) => document.getElementById(id);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];

// Letters that Unicode does not take apart, as people type them on a keyboard that lacks them.
const PLAIN = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ı: "i", ς: "σ" };

// Words and numbers, each between single spaces. A `·` keeps two facts from reading as one.
function folded(text) {
  const words = text
    .replace(/['"`´ʼ‚„\p{Pi}\p{Pf}\p{Cf}]/gu, "")
    .normalize("NFKD")
    .toLowerCase()
    .replace(/\p{M}/gu, "")
    .replace(/./g, (letter) => PLAIN[letter] ?? letter)
    .replace(/(\d)[., ](?=\d{3}(?!\d))/g, "$1")
    .replace(/[−\p{Pd}]/gu, "-")
    .match(/[+-]?\d+|[\p{L}\p{So}]+|·/gu);
  return ` ${(words ?? []).join(" ")} `;
}

// What a card must hold. A number counts only whole, and goes with the word before it, or else
// the one after, if any card has the two together: "level 1" is not "Level 18" or "lose 1 level".
function wanted(query, texts) {
  const words = folded(query).split(" ").filter((word) => word && word !== "·");
  return words.map((word, at) => {
    if (!/\d/.test(word)) return new RegExp(word);
    const number = /^\d/.test(word) ? `[+-]?${word}` : `\\${word}`;
    const [before, after] = [words[at - 1], words[at + 1]].map((each) => (/^\P{N}+$/u.test(each ?? "") ? each : null));
    const pairs = [before && `${before} ${number} `, after && ` ${number} ${after}`];
    const found = pairs.filter(Boolean).map((pair) => new RegExp(pair));
    return found.find((pair) => texts.some((text) => pair.test(text))) ?? new RegExp(` ${number} `);
  });
}

const foldings = new WeakMap();

// All that a card shows, in the languages that are chosen.
function said(card) {
  const parts = all(".said", card).filter((each) => !each.closest(".side[hidden]"));
  for (const each of parts) {
    if (!foldings.has(each)) foldings.set(each, folded(each.alt ?? each.textContent));
  }
  return parts.map((each) => foldings.get(each)).join("·");
}

function filter() {
  const [cards, boxes] = [all("article"), all("#languages input")];
  const chosen = boxes.filter((box) => box.checked).map((box) => box.value);
  for (const box of boxes) box.disabled = box.checked && chosen.length === 1;
  for (const side of all(".side")) side.hidden = chosen.length > 0 && !chosen.includes(side.lang);
  part("cards").style.setProperty("--sides", chosen.length || 1);

  const [query, kind, tag] = ["search", "kind", "tag"].map((id) => part(id).value);
  const texts = query ? cards.map(said) : [];
  const patterns = wanted(query, texts);
  cards.forEach((card, at) => {
    card.hidden = !(
      patterns.every((pattern) => pattern.test(texts[at])) &&
      (!kind || card.dataset.kind === kind) &&
      (!tag || JSON.parse(card.dataset.tags).includes(tag)) &&
      (!part("flagged").checked || card.querySelector(".finding"))
    );
  });
  part("shown").textContent = `${cards.filter((card) => !card.hidden).length} of ${cards.length}`;
}

const ownNames = new Map();

// Each language by its own name, if the browser knows the code.
function nameLanguages() {
  for (const label of all("[data-language]")) {
    const code = label.dataset.language;
    try {
      if (!ownNames.has(code)) ownNames.set(code, new Intl.DisplayNames([code], { type: "language" }).of(code));
    } catch {
      ownNames.set(code, code);
    }
    if (label.textContent === code) label.textContent = ownNames.get(code);
  }
}

// A phone has room for two.
if (matchMedia("(max-width: 40rem)").matches) {
  for (const box of all("#languages input").slice(2)) box.checked = false;
}
for (const event of ["input", "change", "pageshow"]) addEventListener(event, filter);
addEventListener("DOMContentLoaded", nameLanguages);
addEventListener("DOMContentLoaded", filter);
