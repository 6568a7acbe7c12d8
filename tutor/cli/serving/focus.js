// Give the terminal the keyboard as soon as the app has drawn, so that no click is needed first.
new MutationObserver((_, observer) => {
  if (document.body.classList.contains("-first-byte")) {
    document.querySelector("#terminal textarea").focus();
    observer.disconnect();
  }
}).observe(document.body, { attributeFilter: ["class"] });
