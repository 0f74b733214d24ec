// The page's state lives in its URL, so that Back, reload and sharing work.

import { queryString } from "./api.js";
import { EMPTY_QFEN } from "./words.js";

export const currentState = () => Object.fromEntries(new URLSearchParams(location.search));

export const freshSeed = () => Math.floor(Math.random() * 1e6);

function urlOf(state) {
  return location.pathname + queryString({ ...state, qfen: state.qfen === EMPTY_QFEN ? null : state.qfen });
}

/** Record a state without showing it anew. */
export const remember = (state) => history.replaceState(null, "", urlOf(state));

export function go(state, { replace = false } = {}) {
  if (replace) remember(state);
  else history.pushState(null, "", urlOf(state));
  dispatchEvent(new PopStateEvent("popstate"));
}
