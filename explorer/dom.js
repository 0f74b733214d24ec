// Building the page. Text always goes in as text, never as markup.

export const byId = (id) => document.getElementById(id);

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node[name] = value;
    else node.setAttribute(name, value);
  }
  node.append(...children);
  return node;
}

export const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** Give a button its action, or none. Unlike `disabled`, this lets it keep the focus. */
export function setAction(id, action) {
  byId(id).onclick = action || null;
  byId(id).setAttribute("aria-disabled", !action);
}

/** The line under the headline. `tone` is "good", "bad" or neither. */
export function setDetail(text, tone = "") {
  byId("detail").textContent = text;
  byId("detail").className = tone;
}

export function setStatus(headline, detail = "", tone = "") {
  byId("verdict").textContent = headline;
  setDetail(detail, tone);
}

/** Whether the focus is where the keyboard put it. After a click, the keys keep their meaning for the page. */
export let isTabbing = true;
addEventListener("pointerdown", () => (isTabbing = false), { capture: true });
addEventListener("keydown", ({ key }) => key === "Tab" && (isTabbing = true), { capture: true });
