// The game that this page shows. It is fixed while the page is open, and every link and request names it.

export const ALL_RULES = ["standard", "no-repeats"];

const linked = new URLSearchParams(location.search).get("rules");
export const RULES = ALL_RULES.includes(linked) ? linked : document.body.dataset.rules;

for (const part of document.querySelectorAll("[data-only]")) if (part.dataset.only !== RULES) part.remove();
for (const name of document.querySelectorAll(".rules-name")) name.textContent = RULES;
