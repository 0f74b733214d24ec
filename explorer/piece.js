// A piece as a picture.

import { svg } from "./dom.js";
import { colourOf } from "./game/notation.js";

export function piece(letter, extraClass = "") {
  const attributes = { class: `colour-${colourOf(letter)} ${extraClass}`, "aria-hidden": true };
  return svg("svg", attributes, svg("use", { href: `#quantik-${letter.toUpperCase()}` }));
}
