// The browser's history has an entry for each open screen and dialog, so that Back closes the last.

let level = history.state?.level ?? 0;
let rewinding = false;
let wanted = { level, route: "" };

export const routeInAddress = () => routeOf(location.hash);

/** @param {string} hash */
export function routeOf(hash) {
  const route = hash.replace(/^#\/?/, "");
  try {
    return decodeURIComponent(route);
  } catch {
    return route;
  }
}

/** @param {string} route */
const addressOf = (route) =>
  route ? `#/${encodeURI(route)}` : location.pathname + location.search;

/** @param {number} depth @param {string} route */
export function showInAddress(depth, route) {
  wanted = { level: depth, route };
  if (rewinding) return;
  if (depth < level) {
    rewinding = true;
    history.go(depth - level);
    return;
  }
  if (depth > level && level === 0) history.replaceState({ level }, "", addressOf(""));
  while (level < depth) history.pushState({ level: ++level }, "", addressOf(route));
  const unchanged = route && history.state?.level === level && location.hash === addressOf(route);
  if (!unchanged) history.replaceState({ level }, "", addressOf(route));
}

/** @param {() => void} back @param {(route: string) => void} go */
export function followHistory(back, go) {
  addEventListener("popstate", () => {
    const was = level;
    level = history.state?.level ?? was + 1;
    if (rewinding) {
      rewinding = false;
      showInAddress(wanted.level, wanted.route);
    } else if (level < was) {
      back();
    } else {
      go(routeInAddress());
    }
  });
}
