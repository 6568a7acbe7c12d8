// Sending something as a link and a QR code, and looking at what has been received.

import { button, choice, list } from "../controls.js";
import { notify } from "../device.js";
import { h, svg } from "../dom.js";
import { prose } from "../text.js";

/** @template {import("../types").Scene["kind"]} Kind @typedef {import("../types").View<Kind>} View */

/** The light squares that a camera needs round a QR code. */
const MARGIN = 4;

/** @param {string[]} rows */
function qrCode(rows) {
  const size = rows.length + 2 * MARGIN;
  const runs = rows.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map((run) => `M${run.index} ${y + 0.5}h${run[0].length}`),
  );
  const viewBox = `${-MARGIN} ${-MARGIN} ${size} ${size}`;
  const attributes = { class: "qr", viewBox, role: "img", "aria-label": "QR code" };
  return svg("svg", attributes, svg("path", { d: runs.join("") }));
}

/** A page on plain HTTP has no clipboard, so there the text is selected and copied the old way.
 * @param {string} text @param {HTMLElement} shown */
async function copy(text, shown) {
  let copied = true;
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    getSelection()?.selectAllChildren(shown);
    copied = document.execCommand("copy");
  }
  notify({ text: copied ? "Copied." : "Select it and copy it.", bad: !copied, lasting: false });
}

/** @type {View<"sending.send">} */
export const send = ({ about, code, link, qr, options }, page) => {
  const text = link || code;
  const shown = h("p", { class: "sent-code" }, text);
  const canShare = Boolean(link && navigator.share);
  // Closing the device's sheet without sending counts as an error, and is none.
  const share = () => navigator.share({ url: link }).catch(() => {});
  return {
    body: [prose(about), qr.length > 0 && qrCode(qr), list(options, page), shown],
    bar: [
      canShare && button("Share", "share", share, { class: "first" }),
      button("Copy", "copy", () => copy(text, shown), { class: [!canShare && "first"] }),
    ],
  };
};

/** Whatever comes with cards has the table's usual layout. @type {View<"sending.received">} */
export const received = ({ rows, text, options: [first, ...others] }, page) =>
  rows.length
    ? {}
    : {
        body: [prose(text), list(others, page, () => null)],
        bar: choice(first, page, { class: "first" }),
      };

/** @type {View<"sending.side_by_side">} */
export const sideBySide = ({ text, options }, page) => {
  const back = options.find(({ id }) => id === "send-back");
  const tricks = options.filter((each) => each !== back);
  return {
    body: [prose(text, "side-by-side"), list(tricks, page)],
    bar: back && choice(back, page, { class: "first" }),
  };
};
