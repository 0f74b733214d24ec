// Scrolling our own page. `scrollIntoView` would also scroll the page that has ours in a frame.

/** How far to scroll down to bring a part to the top of the screen, and how far to bring it to the bottom. */
function distancesOf(part) {
  const { top, bottom } = part.getBoundingClientRect();
  const { scrollMarginTop, scrollMarginBottom } = getComputedStyle(part);
  const bottomOfScreen = visualViewport.offsetTop + visualViewport.height; // A phone's keyboard lies below this.
  return {
    toTop: top - Number.parseFloat(scrollMarginTop),
    toBottom: bottom + Number.parseFloat(scrollMarginBottom) - bottomOfScreen,
  };
}

export const scrollToTopOf = (part) => scrollBy(0, distancesOf(part).toTop);

/** Scroll as little as is needed to show a part. */
export function reveal(part) {
  const { toTop, toBottom } = distancesOf(part);
  const distance = Math.min(toTop, Math.max(toBottom, 0));
  if (distance) scrollBy(0, distance);
}
