// Shows the screen that the address names.

import { icon, notice, toast } from "./controls.js";
import { fill, h } from "./dom.js";
import { currentRoute } from "./route.js";

const SCREENS = {
  lookup: "Look up",
  complete: "Complete a file",
  review: "Review",
  terminologies: "Terminologies",
  graph: "Graph",
};
const main = document.querySelector("main");
let leaving = new AbortController();

async function show(event) {
  const { screen: asked, parameters } = currentRoute();
  const screen = Object.hasOwn(SCREENS, asked) ? asked : "lookup";
  leaving.abort();
  const { signal } = (leaving = new AbortController());
  document.title = `${SCREENS[screen]} · yamtg`;
  for (const link of document.querySelectorAll(".top nav a")) {
    link.ariaCurrent = link.hash === `#/${screen}` ? "page" : null;
  }
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  const view = h(`.screen.${screen}`);
  fill(main, view);
  if (event) main.focus({ preventScroll: true });
  scrollTo(0, 0);
  try {
    await (await import(`./${screen}/screen.js`)).default(view, parameters, signal);
  } catch (error) {
    if (!signal.aborted) fill(view, h("h1", SCREENS[screen]), notice("error", error.message));
  }
}

function setUpTheme() {
  const button = fill(document.getElementById("theme"), icon("moon"));
  const system = matchMedia("(prefers-color-scheme: dark)");
  const isDark = () => (localStorage.theme ? localStorage.theme === "dark" : system.matches);
  const apply = () => {
    document.documentElement.style.colorScheme = localStorage.theme ?? "";
    button.ariaPressed = isDark();
  };
  button.addEventListener("click", () => {
    if (isDark() !== system.matches) localStorage.removeItem("theme");
    else localStorage.theme = isDark() ? "light" : "dark";
    apply();
  });
  system.addEventListener("change", apply);
  apply();
}

addEventListener("unhandledrejection", (event) => {
  if (event.reason?.name === "AbortError") event.preventDefault();
  else toast(event.reason?.message ?? "Something failed.");
});
// A file dropped beside its target would replace the page.
for (const type of ["dragover", "drop"]) {
  addEventListener(type, (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
}
addEventListener("hashchange", show);
document.getElementById("skip").addEventListener("click", () => main.focus());
setUpTheme();
show();
