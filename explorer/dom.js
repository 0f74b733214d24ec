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

/** Whether the focus is where the keyboard put it. After a click, the keys keep their meaning for the page. */
export let isTabbing = true;
addEventListener("pointerdown", () => (isTabbing = false), { capture: true });
addEventListener("keydown", ({ key }) => key === "Tab" && (isTabbing = true), { capture: true });

// The first click of a double click may put something else under the pointer, and the second must not press that.
// `detail` alone will not do: Firefox counts afresh on a new element.
let firstClick = null;
addEventListener(
  "click",
  (event) => {
    const { clientX, clientY, detail, timeStamp, target } = event;
    if (detail === 0) return; // This click came from the keyboard or from a script.
    if (target.matches("[data-shape]")) return; // A press on a piece always picks it.
    const isNear = firstClick && Math.hypot(clientX - firstClick.clientX, clientY - firstClick.clientY) < 14;
    const isSecond = isNear && (detail > 1 || timeStamp - firstClick.timeStamp < 400);
    if (isSecond && (target !== firstClick.target || target.matches(".chip, #action"))) {
      event.stopPropagation();
      event.preventDefault();
    } else firstClick = { clientX, clientY, timeStamp, target };
  },
  { capture: true },
);
