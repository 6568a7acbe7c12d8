// Give the terminal the keyboard as soon as the app has drawn, so that no click is needed first.
new MutationObserver((_, observer) => {
  if (document.body.classList.contains("-first-byte")) {
    document.querySelector("#terminal textarea").focus();
    observer.disconnect();
  }
}).observe(document.body, { attributeFilter: ["class"] });

// A name that outlasts a reload, by which the server knows whose tab this is.
try {
  sessionStorage.tab ??= Math.random().toString(36).slice(2);
  document.querySelector("#terminal").dataset.sessionWebsocketUrl += `/${sessionStorage.tab}`;
} catch {
  // Storage is blocked, so a reload opens as the profile last chosen.
}

// Leave copying and pasting to the browser: the terminal would take both keys for the app.
addEventListener("keydown", (event) => {
  if (event.ctrlKey && ["c", "v"].includes(event.key.toLowerCase())) event.stopPropagation();
}, true);

// Textual fetches a download in a new window, which a pop-up blocker may refuse.
const openWindow = window.open.bind(window);
window.open = (address, ...rest) => {
  if (!String(address).startsWith(`${location.origin}/download/`)) return openWindow(address, ...rest);
  Object.assign(document.createElement("a"), { href: address, download: "" }).click();
  return null;
};
