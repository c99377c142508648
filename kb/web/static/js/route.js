// The address after the `#`, such as `#/review?name=climate&to=es`.

import { queryString } from "./api.js";

export const href = (screen, parameters) => `#/${screen}${queryString(parameters)}`;

export function currentRoute() {
  const [, screen = "", query = ""] = location.hash.match(/^#\/([^?]*)\??(.*)$/) ?? [];
  return { screen, parameters: Object.fromEntries(new URLSearchParams(query)) };
}

export function go(screen, parameters) {
  history.pushState(null, "", href(screen, parameters));
  dispatchEvent(new HashChangeEvent("hashchange"));
}

/** Keeps the address true to a screen that has changed itself, for a reload or a bookmark. */
export function note(parameters, { asStep = false } = {}) {
  const address = href(currentRoute().screen || "lookup", parameters);
  if (address !== location.hash) history[asStep ? "pushState" : "replaceState"](null, "", address);
}
