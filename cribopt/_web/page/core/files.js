import { notify } from "./notices.js";

/**
 * Hand the user a file. From an iPhone's home screen a download has nowhere to go, so there it is
 * offered through the share sheet.
 * @param {string} name
 * @param {BlobPart[]} parts
 * @param {string} type
 * @param {() => void} onTaken
 */
export function download(name, parts, type, onTaken = () => {}) {
  const file = new File(parts, name, { type });
  const isOnHomeScreen = "standalone" in navigator && navigator.standalone;
  if (isOnHomeScreen && navigator.canShare?.({ files: [file] })) return share(file, onTaken);
  const link = document.createElement("a");
  link.href = URL.createObjectURL(file);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  onTaken();
}

/** @param {File} file @param {() => void} onTaken */
function share(file, onTaken) {
  notify("share", "");
  navigator.share({ files: [file] }).then(onTaken, (error) => {
    if (error.name === "AbortError") return;
    // The sheet opens only just after a tap, and the file may have taken longer to make.
    notify("share", `${file.name} is ready.`, { action: ["Share", () => share(file, onTaken)] });
  });
}

/** @param {string} text */
export const fromBase64 = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));

/** @param {Blob} file @returns {Promise<string>} */
export function toBase64(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).replace(/^[^,]*,?/, ""));
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(new Blob([file]));
  });
}
