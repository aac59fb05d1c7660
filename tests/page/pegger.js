// Pegs 2 on the board at each load, and tells the host once the score is what it should be.

async function until(find) {
  while (!find()) await new Promise((resolve) => setTimeout(resolve, 100));
  return find();
}

const score = performance.getEntriesByType("navigation")[0].type === "reload" ? 4 : 2;
const buttons = () => [...document.querySelectorAll("button:not([aria-disabled=true])")];

(await until(() => buttons().find((button) => button.textContent === "2"))).click();
await until(() => document.querySelector("main").textContent.includes(`${score}–0`));
await navigator.serviceWorker.ready;
await fetch(`pegger.js?${score}`);
