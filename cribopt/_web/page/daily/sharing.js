// The hand as a link and as a picture. Neither has the answer.

import { download, fromBase64 } from "../core/files.js";
import { mention } from "../core/notices.js";
import { AS_TEXT } from "../parts/cards.js";

/**
 * @typedef {import("./state.js").Daily} Daily
 * @typedef {{x: number, y: number, colour: string}} Shape
 *
 * @typedef {object} Picture
 * @property {number} width
 * @property {number} height
 * @property {(Shape & {width: number, height: number, radius: number})[]} boxes
 * @property {(Shape & {text: string, size: number, is_bold: boolean})[]} words
 */

/** @param {Daily} hand */
export const linkTo = (hand) => new URL(hand.link, location.href).href;

export const isOnThisComputer = () => /^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);

/** It is made in one go, since a share sheet opens only just after a tap. @param {Daily} hand */
function pictureFile({ date, picture: { width, height, boxes, words } }) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  for (const box of boxes) {
    pen.fillStyle = box.colour;
    pen.beginPath();
    pen.roundRect(box.x, box.y, box.width, box.height, box.radius);
    pen.fill();
  }
  pen.textAlign = "center";
  for (const { x, y, text, size, colour, is_bold } of words) {
    pen.fillStyle = colour;
    pen.font = `${is_bold ? "bold " : ""}${size}px system-ui, sans-serif`;
    pen.fillText(text.replace(/[♣♦♥♠]/g, `$&${AS_TEXT}`), x, y);
  }
  const bytes = fromBase64(canvas.toDataURL("image/png").split(",")[1] ?? "");
  return new File([bytes], `cribopt-daily-${date}.png`, { type: "image/png" });
}

/** @param {Daily} hand */
export function savePicture(hand) {
  const file = pictureFile(hand);
  download(file.name, [file], file.type);
}

export const canShare = () => Boolean(navigator.share);

/** @param {Daily} hand */
export async function share(hand) {
  const [text, files] = [`${hand.message}\n${linkTo(hand)}`, [pictureFile(hand)]];
  try {
    await navigator.share(navigator.canShare?.({ files }) ? { text, files } : { text });
  } catch (error) {
    if (/** @type {Error} */ (error).name !== "AbortError") await copyLink(hand);
  }
}

/** A page that is not on HTTPS has no clipboard. @param {Daily} hand */
export async function copyLink(hand) {
  try {
    await navigator.clipboard.writeText(linkTo(hand));
    mention("daily", "The link is copied.", {});
  } catch {
    mention("daily", "This browser will not copy it. Select the link, and copy that.", {});
  }
}
